//! Every unique of a mod, put before the judge.

use serde::Serialize;

use super::judge::Judge;
use super::{Docs, Mod, Names, code};
use crate::model::Finding;

/// Past this many findings the search for near spellings stops, which keeps the work linear.
const MOST_SUGGESTIONS: usize = 1000;

#[derive(Debug, Default, Serialize)]
pub struct Report {
    pub findings: Vec<Finding>,
    /// How many the docs have.
    pub templates: usize,
    pub uniques: usize,
    /// How many of the uniques have a part that could not be checked.
    pub unchecked: usize,
}

pub fn check(docs: &Docs, own: &Mod, base: Option<&Mod>) -> Report {
    let names = Names::new(Some(own), base);
    let mut report = Report { templates: docs.entries.len(), ..Report::default() };
    for file in &own.files {
        for unique in &file.uniques {
            report.uniques += 1;
            let Some(text) = &unique.text else {
                let finding = code::SYNTAX.says("Uniques are a list in [ ], each one text in quotes.");
                report.findings.push(file.place(finding, unique, 0..0));
                continue;
            };
            let judge = Judge { docs, names: &names, suggests: report.findings.len() < MOST_SUGGESTIONS };
            let ruling = judge.line(unique.location, text);
            report.unchecked += usize::from(ruling.unchecked);
            report
                .findings
                .extend(ruling.findings.into_iter().map(|(span, finding)| file.place(finding, unique, span)));
        }
    }
    if names.lacks_base {
        let note = code::BASE_MISSING
            .says("This mod extends a base ruleset, so names that it does not define are left unchecked.")
            .fix("Give the base's folder with --base, or set isBaseRuleset in ModOptions.json.");
        report.findings.push(Finding { file: own.folder.display().to_string(), ..note });
    }
    report
}
