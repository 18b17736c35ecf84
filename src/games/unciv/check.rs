//! Checking every object and unique of a mod.

use std::ops::Range;

use encoding_rs::UTF_8;
use foldhash::{HashMap, HashSet};
use serde::Serialize;

use super::fields::Fault;
use super::files::{File, Written};
use super::judge::Judge;
use super::replacement::{Replacement, best_replacement, wording};
use super::ruleset::Ruleset;
use super::suppression::Suppression;
use super::{Docs, Mod, Names, code, fields, gather, validation};
use crate::model::Finding;
use crate::model::text::{count, nearest_within};
use crate::notation::edits::Edit;
use crate::notation::gdx::{self, Node, splice};

/// A search for a near spelling reads every word. The searches stop after about this many, so the work stays linear.
const MOST_WORDS_SEARCHED: usize = 4_000_000;

/// Of a mod's errors, and as many again of its other findings. Each takes far more memory than the text that it is about.
const MOST_FINDINGS: usize = 10_000;

/// The key, value or unique that a finding is about.
#[derive(Debug)]
pub struct Site {
    /// Its position among the mod's files.
    pub file: usize,
    /// Its bytes in that file, with any quotes.
    pub span: Range<usize>,
    pub text: String,
    /// What each choice of the finding's fix writes here, in words.
    pub suggestions: Vec<String>,
    /// A suggested line that still has an error, and so goes to the composer rather than into the file.
    pub unfinished: Option<String>,
}

impl Site {
    fn new(file: usize, span: Range<usize>, text: &str) -> Site {
        Site {
            file,
            span,
            text: text.to_owned(),
            suggestions: Vec::new(),
            unfinished: None,
        }
    }
}

#[derive(Debug, Default, Serialize)]
pub struct CheckedMod {
    pub findings: Vec<Finding>,
    /// One for each finding, but for the last ones, which are about no place in a file that was read.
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

pub fn check(docs: &Docs, the_mod: &Mod, bases: &[Mod]) -> CheckedMod {
    check_listing(MOST_FINDINGS, docs, the_mod, bases)
}

/// Lists at most `most` errors and `most` other findings.
pub(super) fn check_listing(most: usize, docs: &Docs, the_mod: &Mod, bases: &[Mod]) -> CheckedMod {
    let ruleset = Ruleset::new(Some(the_mod), bases);
    let names = Names::in_ruleset(&ruleset);
    let words_per_search =
        1 + docs.template_count() + word_count(the_mod) + bases.iter().map(word_count).sum::<usize>();
    let mut checker = Checker {
        judge: Judge::new(docs, &names),
        the_mod,
        searches_left: MOST_WORDS_SEARCHED / words_per_search,
        errors_left: most,
        others_left: most,
        left_out: 0,
        checked: CheckedMod {
            templates: docs.template_count(),
            ..CheckedMod::default()
        },
    };
    let suppression = Suppression::of_mod(the_mod);
    for (index, file) in the_mod.files.iter().enumerate() {
        checker.check_encoding(index, file);
        checker.check_name(index, file);
        for list in file.uniques.chunk_by(|one, next| one.list == next.list) {
            checker.check_uniques(index, list, &suppression);
        }
        checker.check_objects(index, file, &suppression);
    }
    for (file, fault) in validation::relation_faults(checker.judge, &ruleset, the_mod) {
        checker.add_fault(file, fault, &suppression);
    }
    checker.finish(&ruleset)
}

fn advice(replacement: &Replacement) -> String {
    let text = replacement.choices().map(wording).collect::<Vec<_>>().join(", or ");
    match &replacement.doubt {
        None => format!("`unciv fix` makes it {text}."),
        Some(doubt) => format!("Perhaps {text}, but {doubt}."),
    }
}

/// Equal for two ways to write one unique: the game reads `[+15]` and `[15]` alike.
fn without_plus_signs(line: &str) -> String {
    let is_a_number = |part: &str| {
        part.split_once(']')
            .is_some_and(|(value, _)| value.parse::<i32>().is_ok())
    };
    let parts = line.split('[').map(|part| match part.strip_prefix('+') {
        Some(rest) if is_a_number(part) => rest,
        _ => part,
    });
    parts.collect::<Vec<_>>().join("[")
}

/// A list of uniques while it is checked.
struct List<'a> {
    node: Option<&'a Node>,
    uniques: &'a [Written],
    suppression: Suppression,
    /// Its lines and their sure replacements, gathered at the first replacement.
    lines: Option<HashSet<String>>,
}

impl List<'_> {
    fn mind_copies(&mut self, replacement: &mut Replacement) {
        let written = self.uniques.iter().filter_map(|unique| unique.text.as_deref());
        let lines = self
            .lines
            .get_or_insert_with(|| written.map(without_plus_signs).collect());
        replacement.mind_copies(|text| lines.contains(&without_plus_signs(text)));
        if replacement.doubt.is_none() {
            lines.extend(replacement.texts.iter().map(|text| without_plus_signs(text)));
        }
    }
}

struct Checker<'a> {
    judge: Judge<'a>,
    the_mod: &'a Mod,
    searches_left: usize,
    errors_left: usize,
    others_left: usize,
    left_out: usize,
    checked: CheckedMod,
}

impl Checker<'_> {
    /// Counts a finding, and says whether it is to be listed.
    fn has_room_for(&mut self, finding: &Finding) -> bool {
        self.searches_left = self.searches_left.saturating_sub(1);
        self.judge.suggests = self.searches_left > 0;
        let room = if finding.is_error() {
            &mut self.errors_left
        } else {
            &mut self.others_left
        };
        if *room == 0 {
            self.left_out += 1;
            return false;
        }
        *room -= 1;
        true
    }

    /// `span` is what to underline. A replacement for the site becomes the finding's fix; `removal` gives the edits
    /// for one that is empty.
    fn add(
        &mut self,
        mut finding: Finding,
        span: Range<usize>,
        mut site: Site,
        replacement: Option<Replacement>,
        removal: impl Fn() -> Vec<Edit>,
    ) {
        if let Some(replacement) = replacement {
            let edits = |texts: &[String]| {
                let strings: Vec<String> = texts.iter().map(|text| gdx::quoted(text)).collect();
                if strings.is_empty() {
                    return removal();
                }
                vec![Edit::replace(site.span.clone(), strings.join(", "))]
            };
            if let (true, [line]) = (replacement.is_unfinished, &replacement.texts[..]) {
                site.unfinished = Some(line.clone());
            } else if !replacement.is_unfinished {
                let mut choices = replacement.choices().map(edits);
                finding.fix.edits = choices.next().unwrap_or_default();
                finding.fix.alternatives = choices.collect();
            }
            site.suggestions = replacement.choices().map(wording).collect();
            finding.fix.doubt = replacement.doubt;
        }
        self.checked
            .findings
            .push(self.the_mod.files[site.file].place(finding, span));
        self.checked.sites.push(site);
    }

    fn add_fault(&mut self, file: usize, fault: Fault, suppression: &Suppression) {
        if !suppression.hides(&fault.finding, "", &fault.text) && self.has_room_for(&fault.finding) {
            let site = Site::new(file, fault.span.clone(), &fault.text);
            self.add(fault.finding, fault.span, site, fault.replacement, Vec::new);
        }
    }

    fn add_at(&mut self, file: usize, at: usize, finding: Finding) {
        let span = at..self.the_mod.files[file].text.ceil_char_boundary(at + 1);
        self.add_fault(file, Fault::new(span, finding), &Suppression::default());
    }

    /// The game reads every file as plain UTF-8.
    fn check_encoding(&mut self, index: usize, file: &File) {
        let name = file.format.encoding.name();
        let advice = "Save it as UTF-8, without a byte order mark.";
        if file.format.has_byte_order_mark {
            let message = format!("The game cannot load this file: it is {name} with a byte order mark.");
            self.add_at(index, 0, code::BYTE_ORDER_MARK.says(message).fix(advice));
        } else if file.format.encoding != UTF_8 {
            let message = format!("This file seems to be in {name}, so the game garbles this letter.");
            let at = file.text.find(|c: char| !c.is_ascii()).unwrap_or(0);
            self.add_at(index, at, code::NOT_UTF_8.says(message).fix(advice));
        }
    }

    fn check_name(&mut self, index: usize, file: &File) {
        if gather::is_known_file(&file.name) || self.judge.docs.schemas.describe(&file.name) {
            return;
        }
        let mut finding = code::IGNORED_FILE.says(format!("The game never reads a file named {}.", file.name));
        if let Some(meant) = nearest_within(2, &file.name, gather::KINDS.iter().map(|(name, _)| *name)) {
            finding = finding.fix(format!("Did you mean {meant}?"));
        }
        self.add_at(index, 0, finding);
    }

    fn check_objects(&mut self, index: usize, file: &File, in_mod: &Suppression) {
        for object in &file.objects {
            let Some(node) = file.node(object) else { continue };
            let mut faults = fields::faults(self.judge, file, object, node);
            faults.extend(validation::object_faults(self.judge, object, node));
            if !faults.is_empty() {
                let suppression = in_mod.with_list(node.get("uniques"));
                for fault in faults {
                    self.add_fault(index, fault, &suppression);
                }
            }
        }
    }

    fn check_uniques(&mut self, index: usize, uniques: &[Written], in_mod: &Suppression) {
        let root = self.the_mod.files[index].root.as_ref();
        let node = root.zip(uniques.first()).and_then(|(root, first)| root.at(first.list));
        let mut list = List {
            node,
            uniques,
            suppression: in_mod.with_list(node),
            lines: None,
        };
        for position in 0..uniques.len() {
            self.check_unique(index, &mut list, position);
        }
    }

    fn check_unique(&mut self, index: usize, list: &mut List, position: usize) {
        let unique = &list.uniques[position];
        self.checked.uniques += 1;
        let Some(line) = &unique.text else {
            let finding = code::SYNTAX.says("Uniques are a list in [ ], each one text in quotes.");
            return self.add_fault(index, Fault::new(unique.span.clone(), finding), &list.suppression);
        };
        let mut ruling = self.judge.line(unique.location, line);
        if ruling.unchecked {
            self.checked.unchecked += 1;
        }
        for (_, finding) in &mut ruling.findings {
            if finding.code == code::UNKNOWN_NAME && validation::names_a_requirement(unique.location, line) {
                *finding = code::BROKEN_REFERENCE.says(finding.message.clone());
            }
        }
        ruling.findings.retain(|(span, finding)| {
            !list.suppression.hides(finding, line, &line[span.clone()]) && self.has_room_for(finding)
        });
        let is_retired = ruling.findings.iter().any(|(_, finding)| code::is_retirement(finding));
        let mut replacement = None;
        if is_retired || (ruling.spelling_fix.is_some() && !ruling.findings.is_empty()) {
            replacement = best_replacement(self.judge, unique.location, line);
        }
        if let Some(replacement) = &mut replacement {
            list.mind_copies(replacement);
        }
        let text = &self.the_mod.files[index].text;
        let removal = || {
            list.node
                .map_or(Vec::new(), |node| splice::remove(text, node, position))
        };
        for (span, mut finding) in ruling.findings {
            // The replacement is for the whole line, so only the first finding gets it.
            let replacement = replacement.take();
            let is_told =
                |replacement: &&Replacement| replacement.doubt.is_none() || !finding.message.contains("Did you mean");
            finding.fix.advice = replacement.as_ref().filter(is_told).map(advice);
            let about = if replacement.is_some() {
                line
            } else {
                &line[span.clone()]
            };
            let site = Site::new(index, unique.span.clone(), about);
            self.add(finding, unique.span_in_file(span), site, replacement, removal);
        }
    }

    /// Adds what is about the mod as a whole.
    fn finish(mut self, ruleset: &Ruleset) -> CheckedMod {
        let the_mod = self.the_mod;
        let mut general = Vec::new();
        for finding in validation::missing_essentials(self.judge, ruleset) {
            match the_mod.files.iter().position(|file| file.name == "ModOptions.json") {
                Some(options) => self.add_at(options, 0, finding),
                None => general.push(finding),
            }
        }
        if self.left_out > 0 {
            let message = format!("{} left out.", count(self.left_out, "more finding"));
            general.push(code::TOO_MANY.says(message).fix("Mend these, and check again."));
        }
        if self.judge.names.lacks_base {
            general.push(
                code::BASE_MISSING
                    .says("This mod extends a base ruleset, so names that it does not define are left unchecked.")
                    .fix("Name the base with --base, or set isBaseRuleset in ModOptions.json."),
            );
        }
        let mut checked = self.checked;
        checked.findings.extend(the_mod.file_findings.iter().cloned());
        let of_bases = ruleset.bases.iter().flat_map(|base| &base.file_findings);
        checked
            .findings
            .extend(of_bases.filter(|finding| finding.code != code::MISPLACED_FILE).cloned());
        for mut finding in general {
            finding.file = the_mod.folder.display().to_string();
            checked.findings.push(finding);
        }
        checked.group();
        checked
    }
}

impl CheckedMod {
    /// Those about a file as a whole, or about the mod.
    pub fn without_a_site(&self) -> &[Finding] {
        &self.findings[self.sites.len()..]
    }

    /// The findings in the file with this position among the mod's.
    pub fn findings_in(&self, file: usize) -> impl Iterator<Item = &Finding> {
        let pairs = self.findings.iter().zip(&self.sites);
        pairs
            .filter(move |(_, site)| site.file == file)
            .map(|(finding, _)| finding)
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
