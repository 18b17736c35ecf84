//! The vocabulary, read from the game's two pages of documentation.

use std::path::Path;

use foldhash::HashMap;

use super::files::read_text;
use crate::notation::json::ParseError;
use crate::notation::unique::syntax;
use crate::notation::unique::template::Template;
use crate::store::Error;

const MODIFIER_KINDS: [&str; 5] = [
    "Conditional",
    "TriggerCondition",
    "UnitTriggerCondition",
    "UnitActionModifier",
    "MetaModifier",
];

/// Types whose few values are listed only in a footnote.
const LISTED_IN_FOOTNOTES: [&str; 5] = [
    "beliefType",
    "civWideStat",
    "costOrStrength",
    "foundingOrEnhancing",
    "unitTriggerTarget",
];

pub struct Documented {
    pub template: Template,
    /// The locations that it may stand in as a unique.
    pub targets: Vec<String>,
    /// The kinds of modifier that it is.
    pub kinds: Vec<String>,
    pub takes_modifiers: bool,
    /// Identities of the modifiers that only some uniques take, and this one does.
    pub invites: Vec<String>,
    pub remark: String,
}

#[derive(Default)]
pub struct Docs {
    pub entries: Vec<Documented>,
    by_identity: HashMap<String, usize>,
    /// Identities of the modifiers that need an invitation.
    pub by_invitation: Vec<String>,
    constants: HashMap<String, Vec<String>>,
    /// Values that have parameters of their own, such as `pre-[era]`.
    patterns: HashMap<String, Vec<Template>>,
    footnotes: HashMap<String, String>,
}

fn unescape(text: &str) -> String {
    html_escape::decode_html_entities(text).into_owned()
}

/// The backticked values that a bullet starts with. Later ones belong to its explanation.
fn leading_values(bullet: &str) -> Vec<&str> {
    let mut rest = bullet
        .split_once(" type: ")
        .filter(|(label, _)| !label.contains('`'))
        .map_or(bullet, |(_, rest)| rest);
    let mut values = Vec::new();
    while let Some((value, after)) = rest.strip_prefix('`').and_then(|rest| rest.split_once('`')) {
        values.push(value);
        rest = after.trim_start_matches([',', ' ']).trim_start_matches("or ");
    }
    values
}

impl Docs {
    pub fn read(folder: &Path) -> Result<Docs, Error> {
        let uniques = folder.join("uniques.md");
        let docs = Docs::parse(&read_text(&uniques)?, &read_text(&folder.join("Unique-parameters.md"))?);
        let lacking = |path, what| {
            Err(Error::Unreadable(
                path,
                ParseError::new(format!("it lists no {what}; download the page as Markdown")),
            ))
        };
        if docs.entries.iter().all(|entry| entry.targets.is_empty()) {
            return lacking(uniques, "templates");
        } else if docs
            .constants
            .keys()
            .all(|kind| LISTED_IN_FOOTNOTES.contains(&kind.as_str()))
        {
            return lacking(folder.join("Unique-parameters.md"), "filter values");
        }
        Ok(docs)
    }

    pub fn parse(uniques: &str, parameters: &str) -> Docs {
        let mut docs = Docs::default();
        docs.read_templates(uniques);
        docs.read_constants(parameters);
        docs
    }

    fn read_templates(&mut self, page: &str) {
        // A template repeats under each heading; only its first appearance is read.
        let mut reading = false;
        for line in page.lines() {
            if let Some(title) = line.strip_prefix("??? example") {
                let title = title.trim();
                reading = self.add(&unescape(
                    title
                        .strip_prefix('"')
                        .and_then(|own| own.strip_suffix('"'))
                        .unwrap_or(title),
                ));
            } else if let Some((kind, note)) = line.strip_prefix("*[").and_then(|rest| rest.split_once("]: ")) {
                self.add_footnote(kind, note);
            } else if line.starts_with(['#', '!']) {
                reading = false;
            } else if reading {
                self.describe_last(line.trim());
            }
        }
        self.by_invitation = self.entries.iter().flat_map(|entry| entry.invites.clone()).collect();
        self.by_invitation.sort();
        self.by_invitation.dedup();
    }

    /// True if the template is new.
    fn add(&mut self, title: &str) -> bool {
        let bare = title
            .strip_prefix('<')
            .and_then(|own| own.strip_suffix('>'))
            .unwrap_or(title);
        let Some(template) = Template::parse(bare)
            .ok()
            .filter(|own| !self.by_identity.contains_key(&own.identity))
        else {
            return false;
        };
        self.by_identity.insert(template.identity.clone(), self.entries.len());
        let (targets, kinds, invites, remark) = Default::default();
        self.entries.push(Documented {
            template,
            targets,
            kinds,
            takes_modifiers: true,
            invites,
            remark,
        });
        true
    }

    fn describe_last(&mut self, line: &str) {
        let Some(entry) = self.entries.last_mut() else { return };
        if let Some(list) = line.strip_prefix("Applicable to:") {
            (entry.kinds, entry.targets) = list
                .split(',')
                .map(|own| own.trim().to_owned())
                .partition(|own| MODIFIER_KINDS.contains(&own.as_str()));
        } else if line.contains("does not support conditionals") {
            entry.takes_modifiers = false;
        } else if line.contains("can be modified with &lt;") {
            let line = unescape(line);
            let modifiers = syntax::parse(&line).map(|unique| unique.modifiers).unwrap_or_default();
            entry
                .invites
                .extend(modifiers.into_iter().map(|modifier| modifier.identity));
        } else if entry.remark.is_empty() && !line.starts_with("Example:") {
            entry.remark = unescape(line);
        }
    }

    fn add_footnote(&mut self, kind: &str, note: &str) {
        if LISTED_IN_FOOTNOTES.contains(&kind) {
            self.constants.insert(
                kind.into(),
                note.split(['`', '\'']).skip(1).step_by(2).map(String::from).collect(),
            );
        }
        self.footnotes.insert(kind.into(), note.replace('`', ""));
    }

    fn read_constants(&mut self, page: &str) {
        let mut kind = "";
        for line in page.lines() {
            // Two headings spell their type otherwise than the templates do.
            match line.strip_prefix("## ").map(str::trim) {
                Some("technologyFilter") => kind = "techFilter",
                Some("Stockpile") => kind = "stockpile",
                Some(heading) => kind = heading,
                None => {}
            }
            let Some(bullet) = line.trim_start().strip_prefix("- ") else {
                continue;
            };
            for value in leading_values(bullet.trim_start()) {
                // The page misspells this one.
                let value = if value == "foriegn" { "foreign" } else { value };
                match Template::parse(value) {
                    Ok(pattern) if !pattern.types.is_empty() => {
                        self.patterns.entry(kind.into()).or_default().push(pattern)
                    }
                    _ => self.constants.entry(kind.into()).or_default().push(value.into()),
                }
            }
        }
    }

    pub fn find(&self, identity: &str) -> Option<&Documented> {
        self.entries.get(*self.by_identity.get(identity)?)
    }

    pub fn uniques(&self) -> impl Iterator<Item = &Documented> {
        self.entries.iter().filter(|entry| !entry.targets.is_empty())
    }

    pub fn modifiers(&self) -> impl Iterator<Item = &Documented> {
        self.entries.iter().filter(|entry| !entry.kinds.is_empty())
    }

    pub fn constants(&self, kind: &str) -> &[String] {
        self.constants.get(kind).map_or(&[], Vec::as_slice)
    }

    pub fn patterns(&self, kind: &str) -> &[Template] {
        self.patterns.get(kind).map_or(&[], Vec::as_slice)
    }

    pub fn footnote(&self, kind: &str) -> &str {
        self.footnotes.get(kind).map_or("", String::as_str)
    }
}
