//! Checking every object and unique of a mod.

use std::ops::Range;

use encoding_rs::UTF_8;
use foldhash::HashMap;
use serde::Serialize;

use super::files::{File, Written};
use super::judge::Judge;
use super::replacement::{Replacement, best_replacement};
use super::{Docs, Mod, Names, code, fields};
use crate::model::Finding;
use crate::notation::edits::Edit;
use crate::notation::gdx;

/// A search for a near spelling reads every word. The searches stop after about this many, so the work stays linear.
const MOST_WORDS_SEARCHED: usize = 4_000_000;

/// The key, value or unique that a finding is about.
#[derive(Debug)]
pub struct Site {
    /// Its position among the mod's files.
    pub file: usize,
    /// Its bytes in that file, with any quotes.
    pub span: Range<usize>,
    pub text: String,
    /// What the finding's fix writes here, in quotes for a message.
    pub suggestion: Option<String>,
}

impl Site {
    fn new(file: usize, span: Range<usize>, text: &str) -> Site {
        Site {
            file,
            span,
            text: text.to_owned(),
            suggestion: None,
        }
    }
}

#[derive(Debug, Default, Serialize)]
pub struct CheckedMod {
    pub findings: Vec<Finding>,
    /// One for each finding, but for a last one about the whole mod.
    #[serde(skip)]
    pub sites: Vec<Site>,
    /// The positions of the findings, with the repeats of one mistake together.
    pub groups: Vec<Vec<usize>>,
    /// How many the docs have.
    pub templates: usize,
    pub uniques: usize,
    /// How many of the uniques have a part that could not be checked.
    pub unchecked: usize,
}

pub fn check(docs: &Docs, the_mod: &Mod, base: Option<&Mod>) -> CheckedMod {
    let names = Names::new(Some(the_mod), base);
    let words_per_search = 1 + docs.template_count() + word_count(the_mod) + base.map_or(0, word_count);
    let judge_for = |checked: &CheckedMod| Judge {
        suggests: checked.findings.len() < MOST_WORDS_SEARCHED / words_per_search,
        ..Judge::new(docs, &names)
    };

    let mut checked = CheckedMod {
        templates: docs.template_count(),
        ..CheckedMod::default()
    };
    for (index, file) in the_mod.files.iter().enumerate() {
        checked.add_storage(index, file);
        for unique in &file.uniques {
            checked.add_unique(judge_for(&checked), index, file, unique);
        }
        for object in &file.objects {
            for fault in fields::faults(judge_for(&checked), file, object) {
                let site = Site::new(index, fault.span.clone(), &fault.text);
                checked.add(file.place(fault.finding, fault.span), site, fault.replacement);
            }
        }
    }
    if names.lacks_base {
        checked.findings.push(base_missing(the_mod));
    }
    checked.group();
    checked
}

fn advice(replacement: &Replacement) -> String {
    match &replacement.doubt {
        None => format!("`unciv fix` makes it {}.", replacement.quoted()),
        Some(doubt) => format!("Perhaps {}, but {doubt}.", replacement.quoted()),
    }
}

impl CheckedMod {
    /// A replacement for the site becomes the finding's fix.
    fn add(&mut self, mut finding: Finding, mut site: Site, replacement: Option<Replacement>) {
        if let Some(replacement) = replacement {
            let strings: Vec<String> = replacement.texts.iter().map(|text| gdx::quoted(text)).collect();
            site.suggestion = Some(replacement.quoted());
            finding.fix.edits = vec![Edit::replace(site.span.clone(), strings.join(", "))];
            finding.fix.doubt = replacement.doubt;
        }
        self.findings.push(finding);
        self.sites.push(site);
    }

    /// The findings in the file with this position among the mod's.
    pub fn findings_in(&self, file: usize) -> impl Iterator<Item = &Finding> {
        let pairs = self.findings.iter().zip(&self.sites);
        pairs
            .filter(move |(_, site)| site.file == file)
            .map(|(finding, _)| finding)
    }

    /// The game reads every file as plain UTF-8.
    fn add_storage(&mut self, index: usize, file: &File) {
        let encoding = file.format.encoding;
        let (finding, at) = if file.format.has_byte_order_mark {
            let message = format!(
                "The game cannot load this file: it is {} with a byte order mark.",
                encoding.name()
            );
            (code::BYTE_ORDER_MARK.says(message), 0)
        } else if encoding != UTF_8 {
            let message = format!(
                "This file seems to be in {}, so the game garbles this letter.",
                encoding.name()
            );
            (
                code::NOT_UTF_8.says(message),
                file.text.find(|c: char| !c.is_ascii()).unwrap_or(0),
            )
        } else {
            return;
        };
        let span = at..file.text.ceil_char_boundary(at + 1);
        let site = Site::new(index, span.clone(), "");
        let finding = finding.fix("Save it as UTF-8, without a byte order mark.");
        self.add(file.place(finding, span), site, None);
    }

    fn add_unique(&mut self, judge: Judge, index: usize, file: &File, unique: &Written) {
        self.uniques += 1;
        let site = |text: &str| Site::new(index, unique.span.clone(), text);
        let Some(text) = &unique.text else {
            let finding = code::SYNTAX.says("Uniques are a list in [ ], each one text in quotes.");
            return self.add(file.place(finding, unique.span.clone()), site(""), None);
        };
        let ruling = judge.line(unique.location, text);
        if ruling.unchecked {
            self.unchecked += 1;
        }
        let is_retired = ruling.findings.iter().any(|(_, finding)| code::is_retirement(finding));
        let mut replacement = None;
        if is_retired || ruling.spelling_fix.is_some() {
            replacement = best_replacement(judge, unique.location, text);
        }
        for (span, mut finding) in ruling.findings {
            // The replacement is for the whole line, so only the first finding gets it.
            let replacement = replacement.take();
            finding.fix.advice = replacement
                .as_ref()
                .filter(|replacement| is_retired || replacement.doubt.is_none())
                .map(advice);
            let text = if replacement.is_some() {
                text
            } else {
                &text[span.clone()]
            };
            self.add(file.place(finding, unique.span_in_file(span)), site(text), replacement);
        }
    }

    fn group(&mut self) {
        let mut positions = HashMap::default();
        for (index, finding) in self.findings.iter().enumerate() {
            let text = self.sites.get(index).map(|site| &site.text);
            let next = self.groups.len();
            let position = *positions
                .entry((&finding.message, &finding.fix.advice, text))
                .or_insert(next);
            if position == next {
                self.groups.push(Vec::new());
            }
            self.groups[position].push(index);
        }
    }

    /// The first finding of each group, with word of its repeats.
    pub fn grouped(&self) -> Vec<Finding> {
        const MOST_PLACES: usize = 8;
        let place = |index: &usize| {
            let finding = &self.findings[*index];
            let name = std::path::Path::new(&finding.file).file_name().unwrap_or_default();
            format!("{}:{}", name.display(), finding.line.unwrap_or(1))
        };
        let mut firsts = Vec::new();
        for (first, repeats) in self.groups.iter().filter_map(|group| group.split_first()) {
            let mut finding = self.findings[*first].clone();
            if !repeats.is_empty() {
                let places: Vec<String> = repeats.iter().take(MOST_PLACES).map(place).collect();
                let more = if repeats.len() > MOST_PLACES { ", …" } else { "." };
                finding.repeats =
                    Some(format!("{} in all; also at {}{more}", repeats.len() + 1, places.join(", ")).into());
            }
            firsts.push(finding);
        }
        firsts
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
