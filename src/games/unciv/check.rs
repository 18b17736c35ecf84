//! Every unique of a mod, put before the judge.

use serde::Serialize;

use super::files::{File, Written};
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

pub fn check(docs: &Docs, the_mod: &Mod, base: Option<&Mod>) -> CheckedMod {
    let names = Names::new(Some(the_mod), base);
    let words_per_search = 1 + docs.template_count() + word_count(the_mod) + base.map_or(0, word_count);
    let most_searches = MOST_WORDS_SEARCHED / words_per_search;

    let mut checked = CheckedMod {
        templates: docs.template_count(),
        ..CheckedMod::default()
    };
    for file in &the_mod.files {
        for unique in &file.uniques {
            let judge = Judge {
                docs,
                names: &names,
                suggests: checked.findings.len() < most_searches,
            };
            checked.add_unique(judge, file, unique);
        }
    }
    if names.lacks_base {
        checked.findings.push(base_missing(the_mod));
    }
    checked
}

impl CheckedMod {
    fn add_unique(&mut self, judge: Judge, file: &File, unique: &Written) {
        self.uniques += 1;
        let Some(text) = &unique.text else {
            let finding = code::SYNTAX.says("Uniques are a list in [ ], each one text in quotes.");
            self.findings.push(file.place(finding, unique, 0..0));
            return;
        };
        let ruling = judge.line(unique.location, text);
        if ruling.unchecked {
            self.unchecked += 1;
        }
        for (span, finding) in ruling.findings {
            self.findings.push(file.place(finding, unique, span));
        }
    }
}

/// How many names and tags a mod adds to a search.
fn word_count(layer: &Mod) -> usize {
    layer.defined.len() + layer.uniques().count()
}

fn base_missing(the_mod: &Mod) -> Finding {
    let mut note = code::BASE_MISSING
        .says("This mod extends a base ruleset, so names that it does not define are left unchecked.")
        .fix("Give the base's folder with --base, or set isBaseRuleset in ModOptions.json.");
    note.file = the_mod.folder.display().to_string();
    note
}
