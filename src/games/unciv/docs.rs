//! The vocabulary, read from the game's two pages of documentation and whichever of its other files lie beside them.

use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};

use super::kotlin::retired_in;
use super::retired::Retired;
use super::schema::Schemas;
use crate::notation::json::ParseError;
use crate::notation::unique::syntax;
use crate::notation::unique::template::Template;
use crate::store::{Error, Storage};

/// Types whose few values are listed only in a footnote.
const LISTED_IN_FOOTNOTES: [&str; 5] = [
    "beliefType",
    "civWideStat",
    "costOrStrength",
    "foundingOrEnhancing",
    "unitTriggerTarget",
];

#[derive(Clone, Copy, PartialEq)]
pub enum ModifierKind {
    Conditional,
    Trigger,
    UnitAction,
    Meta,
}

impl ModifierKind {
    /// The docs list these among a template's locations.
    fn named(name: &str) -> Option<ModifierKind> {
        match name {
            "Conditional" => Some(ModifierKind::Conditional),
            "TriggerCondition" | "UnitTriggerCondition" => Some(ModifierKind::Trigger),
            "UnitActionModifier" => Some(ModifierKind::UnitAction),
            "MetaModifier" => Some(ModifierKind::Meta),
            _ => None,
        }
    }
}

/// A template and what the docs say of it. It may be a unique, a modifier or both.
pub struct Documented {
    pub template: Template,
    /// The locations that it may stand in as a unique.
    pub targets: Vec<String>,
    /// The kinds of modifier that it is.
    pub kinds: Vec<ModifierKind>,
    pub takes_modifiers: bool,
    /// Identities of the modifiers that only some uniques take, and this one does.
    pub invites: Vec<String>,
    pub remark: String,
    pub example: String,
}

impl Documented {
    fn new(template: Template) -> Documented {
        Documented {
            template,
            targets: Vec::new(),
            kinds: Vec::new(),
            takes_modifiers: true,
            invites: Vec::new(),
            remark: String::new(),
            example: String::new(),
        }
    }

    pub fn is_unique(&self) -> bool {
        !self.targets.is_empty()
    }

    pub fn is_modifier(&self) -> bool {
        !self.kinds.is_empty()
    }

    pub fn has_target(&self, location: &str) -> bool {
        self.targets.iter().any(|target| target == location)
    }

    /// Takes in one line of the text under the template's title.
    fn describe(&mut self, line: &str) {
        if let Some(list) = line.strip_prefix("Applicable to:") {
            self.set_applicable(list);
        } else if line.contains("does not support conditionals") {
            self.takes_modifiers = false;
        } else if line.contains("can be modified with &lt;") {
            if let Ok(sentence) = syntax::parse(&unescape(line)) {
                for modifier in sentence.modifiers {
                    self.invites.push(modifier.identity);
                }
            }
        } else if let Some(example) = line.strip_prefix("Example:") {
            self.example = unescape(strip_pair(example.trim(), '"', '"'));
        } else if self.remark.is_empty() {
            self.remark = unescape(line);
        }
    }

    fn set_applicable(&mut self, list: &str) {
        self.kinds.clear();
        self.targets.clear();
        for name in list.split(',').map(str::trim) {
            match ModifierKind::named(name) {
                Some(kind) => self.kinds.push(kind),
                None => self.targets.push(name.to_owned()),
            }
        }
    }
}

#[derive(Default)]
pub struct Docs {
    /// In the order of the page.
    templates: Vec<Documented>,
    index_by_identity: HashMap<String, usize>,
    /// Identities of the modifiers that only some uniques take.
    by_invitation: HashSet<String>,
    /// The fixed words of each type.
    constants: HashMap<String, Vec<String>>,
    /// Values that have parameters of their own, such as `pre-[era]`.
    patterns: HashMap<String, Vec<Template>>,
    footnotes: HashMap<String, String>,
    /// By identity.
    retired: HashMap<String, Retired>,
    pub schemas: Schemas,
}

impl Docs {
    /// `source_folder` has the game's Kotlin files, if any.
    pub fn read(storage: &dyn Storage, folder: &Path, source_folder: &Path) -> Result<Docs, Error> {
        let uniques_page = folder.join("uniques.md");
        let parameters_page = folder.join("Unique-parameters.md");
        let mut docs = Docs::default();
        docs.read_templates(&storage.read_text(&uniques_page)?);
        docs.read_constants(&storage.read_text(&parameters_page)?);

        if docs.uniques().next().is_none() {
            return Err(lists_no("templates", uniques_page));
        }
        let mut kinds = docs.constants.keys();
        if kinds.all(|kind| LISTED_IN_FOOTNOTES.contains(&kind.as_str())) {
            return Err(lists_no("filter values", parameters_page));
        }
        docs.read_retired(storage, source_folder)?;
        docs.schemas = Schemas::read(storage, &folder.join("schemas"))?;
        Ok(docs)
    }

    /// The first file has what is dead, and the second what is only on its way out.
    fn read_retired(&mut self, storage: &dyn Storage, folder: &Path) -> Result<(), Error> {
        for (name, may_have_none) in [("DeprecatedUniques.kt", false), ("UniqueType.kt", true)] {
            let path = folder.join(name);
            if !storage.exists(&path) {
                continue;
            }
            let entries = retired_in(&storage.read_text(&path)?);
            if entries.is_empty() && !may_have_none {
                let cause = ParseError::new("it lists no retired templates; download the raw file");
                return Err(Error::Unreadable(path, cause));
            }
            for retired in entries {
                if self.find(&retired.template.identity).is_none() {
                    self.retired.insert(retired.template.identity.clone(), retired);
                }
            }
        }
        Ok(())
    }

    pub fn retired(&self, identity: &str) -> Option<&Retired> {
        self.retired.get(identity)
    }

    pub fn lists_retired(&self) -> bool {
        !self.retired.is_empty()
    }

    fn read_templates(&mut self, page: &str) {
        // The index of the template that the lines are about.
        let mut current = None;
        for line in page.lines() {
            if let Some(title) = line.strip_prefix("??? example") {
                current = self.add_template(title);
            } else if let Some((kind, note)) = split_footnote(line) {
                self.add_footnote(kind, note);
            } else if line.starts_with(['#', '!']) {
                current = None;
            } else if let Some(index) = current {
                self.templates[index].describe(line.trim());
            }
        }
        for documented in &self.templates {
            self.by_invitation.extend(documented.invites.iter().cloned());
        }
    }

    /// The index of the template, if it is new. One repeats under each heading; only its first appearance is read.
    fn add_template(&mut self, title: &str) -> Option<usize> {
        let title = unescape(strip_pair(title.trim(), '"', '"'));
        let template = Template::parse(strip_pair(&title, '<', '>')).ok()?;
        if self.index_by_identity.contains_key(&template.identity) {
            return None;
        }
        let index = self.templates.len();
        self.index_by_identity.insert(template.identity.clone(), index);
        self.templates.push(Documented::new(template));
        Some(index)
    }

    fn add_footnote(&mut self, kind: &str, note: &str) {
        if LISTED_IN_FOOTNOTES.contains(&kind) {
            // Every second part stands between quotes.
            let quoted = note.split(['`', '\'']).skip(1).step_by(2);
            self.constants.insert(kind.into(), quoted.map(String::from).collect());
        }
        self.footnotes.insert(kind.into(), note.replace('`', ""));
    }

    fn read_constants(&mut self, page: &str) {
        let mut kind = "";
        for line in page.lines() {
            if let Some(heading) = line.strip_prefix("## ") {
                kind = type_of_heading(heading.trim());
            } else if let Some(bullet) = line.trim_start().strip_prefix("- ") {
                for value in leading_values(bullet.trim_start()) {
                    self.add_value(kind, value);
                }
            }
        }
    }

    fn add_value(&mut self, kind: &str, value: &str) {
        // The page misspells this one.
        let value = if value == "foriegn" { "foreign" } else { value };
        if let Ok(pattern) = Template::parse(value)
            && !pattern.types.is_empty()
        {
            self.patterns.entry(kind.into()).or_default().push(pattern);
        } else {
            self.constants.entry(kind.into()).or_default().push(value.into());
        }
    }

    pub fn template_count(&self) -> usize {
        self.templates.len()
    }

    pub fn find(&self, identity: &str) -> Option<&Documented> {
        let index = self.index_by_identity.get(identity)?;
        self.templates.get(*index)
    }

    /// The types of a template's parameters; none if it is unknown.
    pub fn types_of(&self, identity: &str) -> &[String] {
        self.find(identity).map_or(&[], |known| &known.template.types)
    }

    pub fn find_unique(&self, identity: &str) -> Option<&Documented> {
        self.find(identity).filter(|documented| documented.is_unique())
    }

    pub fn find_modifier(&self, identity: &str) -> Option<&Documented> {
        self.find(identity).filter(|documented| documented.is_modifier())
    }

    pub fn uniques(&self) -> impl Iterator<Item = &Documented> {
        self.templates.iter().filter(|documented| documented.is_unique())
    }

    pub fn modifiers(&self) -> impl Iterator<Item = &Documented> {
        self.templates.iter().filter(|documented| documented.is_modifier())
    }

    /// Whether a modifier suits only the uniques that name it in their `invites`.
    pub fn needs_invitation(&self, identity: &str) -> bool {
        self.by_invitation.contains(identity)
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

fn lists_no(what: &str, page: PathBuf) -> Error {
    let cause = format!("it lists no {what}; download the page as Markdown");
    Error::Unreadable(page, ParseError::new(cause))
}

fn unescape(text: &str) -> String {
    html_escape::decode_html_entities(text).into_owned()
}

/// The text without the signs round it, if it has both.
fn strip_pair(text: &str, open: char, close: char) -> &str {
    let inside = text.strip_prefix(open).and_then(|rest| rest.strip_suffix(close));
    inside.unwrap_or(text)
}

/// The type and the note of a line such as `*[amount]: A whole number.`
fn split_footnote(line: &str) -> Option<(&str, &str)> {
    line.strip_prefix("*[")?.split_once("]: ")
}

/// Two headings spell their type otherwise than the templates do.
fn type_of_heading(heading: &str) -> &str {
    match heading {
        "technologyFilter" => "techFilter",
        "Stockpile" => "stockpile",
        _ => heading,
    }
}

/// The backticked values that a bullet starts with, after any label. Later ones belong to its explanation.
fn leading_values(bullet: &str) -> Vec<&str> {
    let mut rest = match bullet.split_once(" type: ") {
        Some((label, after_label)) if !label.contains('`') => after_label,
        _ => bullet,
    };
    let mut values = Vec::new();
    while let Some(opened) = rest.strip_prefix('`')
        && let Some((value, after)) = opened.split_once('`')
    {
        values.push(value);
        rest = after.trim_start_matches([',', ' ']).trim_start_matches("or ");
    }
    values
}
