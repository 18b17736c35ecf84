//! Every unique of a mod, put before the judge.

use serde::Serialize;

use super::judge::Judge;
use super::{Docs, Mod, Names, code};
use crate::model::Finding;

/// A search for a near spelling reads every word. The searches stop after about this many, so the work stays linear.
const MOST_WORDS_SEARCHED: usize = 2_000_000;

#[derive(Debug, Default, Serialize)]
pub struct CheckedMod {
    pub findings: Vec<Finding>,
    /// How many the docs have.
    pub templates: usize,
    pub uniques: usize,
    /// How many of the uniques have a part that could not be checked.
    pub unchecked: usize,
}

pub fn check(docs: &Docs, own: &Mod, base: Option<&Mod>) -> CheckedMod {
    let names = Names::new(Some(own), base);
    let mut report = CheckedMod {
        templates: docs.entries.len(),
        ..CheckedMod::default()
    };
    let size = |layer: &Mod| layer.defined.len() + layer.files.iter().map(|file| file.uniques.len()).sum::<usize>();
    let searches = MOST_WORDS_SEARCHED / (1 + docs.entries.len() + size(own) + base.map_or(0, size));
    for file in &own.files {
        for unique in &file.uniques {
            report.uniques += 1;
            let Some(text) = &unique.text else {
                let finding = code::SYNTAX.says("Uniques are a list in [ ], each one text in quotes.");
                report.findings.push(file.place(finding, unique, 0..0));
                continue;
            };
            let judge = Judge {
                docs,
                names: &names,
                suggests: report.findings.len() < searches,
            };
            let ruling = judge.line(unique.location, text);
            report.unchecked += usize::from(ruling.unchecked);
            report.findings.extend(
                ruling
                    .findings
                    .into_iter()
                    .map(|(span, finding)| file.place(finding, unique, span)),
            );
        }
    }
    if names.lacks_base {
        let note = code::BASE_MISSING
            .says("This mod extends a base ruleset, so names that it does not define are left unchecked.")
            .fix("Give the base's folder with --base, or set isBaseRuleset in ModOptions.json.");
        report.findings.push(Finding {
            file: own.folder.display().to_string(),
            ..note
        });
    }
    report
}
