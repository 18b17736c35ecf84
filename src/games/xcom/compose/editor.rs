//! One ini file with its entries, and the drafts that are not in it yet.

use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::tree::{Tree, step};
use super::writing::value_of;
use crate::games::xcom::fix::{Fixed, MissingModes, fix};
use crate::games::xcom::keys::{EDITS, HEADER, LEGACY_EDITS, LEGACY_HEADER};
use crate::games::xcom::upgrade::upgrade;
use crate::games::xcom::{File, Sdk, check, code, legacy};
use crate::model::{Code, Finding, Severity};
use crate::notation::edits::{self, Edit, line_break_of, line_start};
use crate::notation::ini::{self, Collector, entries};
use crate::store::Error;
use crate::store::document::{Document, OpenDocument};
use crate::store::drafts::Unfinished;

/// Findings that the user may know better about.
const TOLERATED: [&Code; 3] = [code::UNKNOWN_ABILITY, code::UNKNOWN_CLASS, code::WRONG_FILE];

/// With one of these, writing the entry again would drop a part of it, or guess at it.
const NOT_EDITABLE: [&Code; 6] = [
    ini::code::COMMENT_IN_ENTRY,
    ini::code::UNBALANCED,
    ini::code::TOO_DEEP,
    ini::code::BAD_INDEX,
    ini::code::REPEATED_KEY,
    ini::code::NOT_A_LIST,
];

/// Both are an entry's value as ini text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    /// As the file has it; empty for a new entry.
    pub saved: String,
    pub text: String,
}

impl Unfinished for Draft {}

/// What is remembered for each file.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub sdk: Option<PathBuf>,
}

/// An entry of the file, or a draft of a new one.
pub struct Listed {
    pub draft: Draft,
    /// Empty if the text is no struct. For an entry in the 1.x form, it is today's with the same effect.
    pub entry: Tree,
    pub is_legacy: bool,
    /// Of what the file has.
    pub findings: Vec<Finding>,
}

impl Listed {
    pub fn is_unsaved(&self) -> bool {
        self.draft.saved != self.draft.text
    }

    pub fn ability(&self) -> String {
        self.entry.text_of("Ability")
    }

    pub fn creates(&self) -> bool {
        ["true", "1"].contains(&self.entry.text_of("Create").to_ascii_lowercase().as_str())
    }

    pub fn obstacle(&self) -> Option<String> {
        let mut finding = self
            .findings
            .iter()
            .find(|finding| NOT_EDITABLE.contains(&finding.code));
        if self.entry.fields().is_empty() {
            finding = finding.or(self.findings.first());
        }
        match finding {
            Some(finding) => Some(format!(
                "Mend line {} by hand first: {}",
                finding.line.unwrap_or(1),
                finding.message
            )),
            None => self
                .entry
                .fields()
                .is_empty()
                .then(|| "This entry cannot be read.".into()),
        }
    }
}

/// Where an entry stands in a file's text.
struct Located {
    is_legacy: bool,
    value: Range<usize>,
    /// With the last line's break.
    whole_lines: Range<usize>,
    line_numbers: RangeInclusive<usize>,
}

fn end_of_line(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |length| at + length + 1)
}

/// The entries, and where the mod's last section ends.
fn locate(text: &str) -> (Vec<Located>, Option<usize>) {
    let mut collector = Collector::new(text);
    let mut located = Vec::new();
    let mut end = None;
    for section in entries::parse(&mut collector) {
        if section.name.eq_ignore_ascii_case(HEADER) {
            end = Some(end_of_line(
                text,
                section.entries.last().map_or(section.span.end, |last| last.span.end),
            ));
        }
        let is_old_section = section.name.eq_ignore_ascii_case(LEGACY_HEADER);
        for entry in section.entries {
            let is_legacy = is_old_section && entry.key.name.eq_ignore_ascii_case(LEGACY_EDITS);
            if (is_legacy || entry.key.name.eq_ignore_ascii_case(EDITS)) && !entry.removes() {
                located.push(Located {
                    is_legacy,
                    value: entry
                        .group
                        .as_ref()
                        .map_or(entry.span.clone(), |group| group.span.clone()),
                    whole_lines: line_start(text, entry.key.span.start)..end_of_line(text, entry.span.end),
                    line_numbers: collector.line_of(entry.key.span.start)..=collector.line_of(entry.span.end),
                });
            }
        }
    }
    (located, end)
}

fn on_lines(findings: &[Finding], lines: &RangeInclusive<usize>) -> Vec<Finding> {
    let start = findings.partition_point(|finding| finding.line < Some(*lines.start()));
    let end = findings.partition_point(|finding| finding.line <= Some(*lines.end()));
    findings[start..end].to_vec()
}

/// Fails with the first error or warning of a kind that `after` has more of.
fn no_worse(before: &[Finding], after: &[Finding], also_tolerated: &[&Code]) -> Result<(), String> {
    let count = |findings: &[Finding], code: &Code| findings.iter().filter(|finding| finding.code == code).count();
    for finding in after {
        let matters = finding.severity != Severity::Note
            && !TOLERATED.contains(&finding.code)
            && !also_tolerated.contains(&finding.code);
        if matters && count(after, finding.code) > count(before, finding.code) {
            return Err(finding.message.replace("; effect unknown", ""));
        }
    }
    Ok(())
}

pub struct Editor {
    pub sdk: Sdk,
    pub file: File,
    pub listed: Vec<Listed>,
    pub findings: Vec<Finding>,
    /// `None` until the file exists.
    bytes: Option<Vec<u8>>,
    pub document: Document,
}

impl OpenDocument for Editor {
    fn document(&mut self) -> &mut Document {
        &mut self.document
    }

    fn files(&self) -> Vec<PathBuf> {
        vec![self.file.path.clone()]
    }

    fn read(&mut self) -> Result<(), Error> {
        self.bytes = self.document.storage().read_if_there(&self.file.path)?;
        self.file = File::of(&self.file.path, self.bytes.as_deref().unwrap_or_default());
        self.findings = check(&self.file, &self.sdk);
        let mut drafts = self.document.drafts::<Draft>().all();
        let listed = |draft: Draft, is_legacy, findings| Listed {
            entry: if is_legacy {
                legacy::translate(&legacy::read(&draft.text))
            } else {
                Tree::parse(&draft.text).unwrap_or(Tree::Struct(Vec::new()))
            },
            is_legacy,
            draft,
            findings,
        };
        self.listed.clear();
        for located in locate(&self.file.text).0 {
            let saved = self.file.text[located.value].to_owned();
            let draft = match drafts.iter().position(|draft| draft.saved == saved) {
                Some(index) => drafts.remove(index),
                None => Draft {
                    text: saved.clone(),
                    saved,
                },
            };
            self.listed.push(listed(
                draft,
                located.is_legacy,
                on_lines(&self.findings, &located.line_numbers),
            ));
        }
        // A draft whose entry was changed elsewhere becomes a new one, so that neither is lost.
        self.listed
            .extend(drafts.into_iter().map(|draft| listed(draft, false, Vec::new())));
        Ok(())
    }
}

impl Editor {
    pub fn open(path: &Path, sdk: Sdk, document: Document) -> Result<Editor, Error> {
        let mut editor = Editor {
            sdk,
            file: File::of(path, &[]),
            listed: Vec::new(),
            findings: Vec::new(),
            bytes: None,
            document,
        };
        editor.reload()?;
        Ok(editor)
    }

    pub fn created(&self) -> impl Iterator<Item = &str> {
        let creations = self.listed.iter().filter(|listed| listed.creates());
        creations.filter_map(|listed| match listed.entry.get("Ability")? {
            Tree::Word(name) | Tree::Quoted(name) => Some(name.as_str()),
            _ => None,
        })
    }

    pub fn has_ability(&self, id: &str) -> bool {
        self.sdk.ability(id).is_some() || self.created().any(|name| name.eq_ignore_ascii_case(id))
    }

    /// Whether some entry gives the ability to the owners of another.
    pub fn grants(&self, id: &str) -> bool {
        let mut granted = self
            .listed
            .iter()
            .flat_map(|listed| listed.entry.elements("AdditionalAbilities"));
        granted.any(|name| name.text().eq_ignore_ascii_case(id))
    }

    fn alone(&self, entry: &Tree) -> File {
        self.file.with_text(format!("[{HEADER}]\n+{EDITS}={}", entry.ini("\n")))
    }

    /// Why an entry may not go from one state to the other. It may stay incomplete until it is saved.
    pub fn allows(&self, before: &Tree, after: &Tree) -> Result<(), String> {
        let findings = |entry| check(&self.alone(entry), &self.sdk);
        no_worse(&findings(before), &findings(after), &[code::INCOMPLETE_ABILITY])
    }

    /// The entry with its missing guards, quotes and perhaps modes added; `None` if it lacks none.
    pub fn fixed_entry(&self, entry: &Tree, modes: MissingModes) -> Option<Tree> {
        let Fixed { file: fixed, fixes } = fix(&self.alone(entry), modes);
        if fixes == 0 {
            return None;
        }
        let value = locate(&fixed.text).0.pop()?.value;
        Tree::parse(&fixed.text[value])
    }

    /// The file with `entry` in place of the one saved so, or else added, and where its value starts.
    fn holding(&self, saved: &str, entry: &Tree) -> (File, usize) {
        let text = &self.file.text;
        // The game runs on Windows.
        let line_break = if text.contains('\n') {
            line_break_of(text)
        } else {
            "\r\n"
        };
        let (located, end) = locate(text);
        let (span, before, after) = match located
            .into_iter()
            .find(|located| text[located.value.clone()] == *saved)
        {
            Some(located) if !saved.is_empty() => (located.value, String::new(), ""),
            _ => {
                let at = end.unwrap_or(text.len());
                let mut before = String::new();
                if at > 0 {
                    before += &line_break.repeat(if text[..at].ends_with('\n') { 1 } else { 2 });
                }
                if end.is_none() {
                    before += &format!("[{HEADER}]{line_break}");
                }
                (at..at, format!("{before}+{EDITS}="), line_break)
            }
        };
        let start = span.start + before.len();
        let edit = Edit::replace(span, format!("{before}{}{after}", entry.ini(line_break)));
        (self.file.with_text(edits::apply(text, vec![edit])), start)
    }

    /// What the checker would say of the entry once it is saved.
    pub fn findings_of(&self, saved: &str, entry: &Tree) -> Vec<Finding> {
        let (file, start) = self.holding(saved, entry);
        let located = locate(&file.text)
            .0
            .into_iter()
            .find(|located| located.value.start == start);
        located
            .map(|located| on_lines(&check(&file, &self.sdk), &located.line_numbers))
            .unwrap_or_default()
    }

    /// Keeps `new` in place of `old`.
    pub fn keep(&mut self, old: &Draft, new: Option<&Draft>) -> Result<(), String> {
        let new = new.filter(|new| Tree::parse(&new.text) != Tree::parse(&new.saved));
        let result = self.document.drafts().replace(|draft| draft == old, new);
        self.reload_after(result)
    }

    fn write_text(&mut self, label: String, text: &str) -> Result<String, String> {
        let rewrite = self.file.rewrite(self.bytes.clone(), text)?;
        self.write(label, &[rewrite])
    }

    /// False also where writing it again would mend its layout, such as a broken continuation.
    pub fn is_saved(&self, saved: &str, entry: &Tree) -> bool {
        let in_file = self.listed.iter().find(|listed| listed.draft.saved == saved);
        Tree::parse(saved).as_ref() == Some(entry)
            && in_file.is_some_and(|listed| listed.findings.len() <= self.findings_of(saved, entry).len())
    }

    /// Gives an ability to the owners of another, in that one's entry.
    pub fn give(&mut self, ability: &str, other: &str) -> Result<String, String> {
        let is_its_entry = |listed: &&Listed| {
            listed.ability().eq_ignore_ascii_case(other)
                && !listed.is_legacy
                && !listed.is_unsaved()
                && listed.obstacle().is_none()
                && ["", "eNAEM_Merge"].contains(&listed.entry.text_of("AdditionalAbilitiesMode").as_str())
        };
        let saved = self
            .listed
            .iter()
            .find(is_its_entry)
            .map(|listed| listed.draft.saved.clone())
            .unwrap_or_default();
        let mut entry = Tree::parse(&saved).unwrap_or(Tree::Struct(Vec::new()));
        if saved.is_empty() {
            entry.put("Ability", value_of("Ability", "name", other)?);
        }
        entry.set(
            &[step("AdditionalAbilities", Some(usize::MAX))],
            Tree::Word(ability.into()),
        );
        self.save(&Draft {
            saved,
            text: entry.ini("\n"),
        })?;
        Ok(format!("Whoever has {other} gets {ability} too."))
    }

    pub fn save(&mut self, draft: &Draft) -> Result<String, String> {
        let entry = Tree::parse(&draft.text).ok_or("This entry cannot be read.")?;
        if self.is_saved(&draft.saved, &entry) {
            return Ok("Nothing was changed.".into());
        }
        let (file, start) = self.holding(&draft.saved, &entry);
        if !locate(&file.text).0.iter().any(|located| located.value.start == start) {
            return Err("A mistake above it would swallow this entry; `xcom check` shows where.".into());
        }
        no_worse(&self.findings, &check(&file, &self.sdk), &[])?;
        let said = self.write_text(format!("Saved {}", entry.text_of("Ability")), &file.text)?;
        self.keep(draft, None).map(|()| said)
    }

    /// Rewrites an entry of the 1.x form in today's.
    pub fn upgrade(&mut self, index: usize) -> Result<String, String> {
        let (Some(listed), Some(located)) = (self.listed.get(index), locate(&self.file.text).0.into_iter().nth(index))
        else {
            return Err("There is nothing to upgrade.".into());
        };
        let upgraded = upgrade(&self.file, Some(located.value.start));
        match upgraded.left.first() {
            Some(left) => Err(format!("It stays in the older form. {}", left.reason)),
            None => self.write_text(format!("Upgraded {}", listed.ability()), &upgraded.text),
        }
    }

    /// Discards an entry's draft or, if it has none, takes the entry out of the file.
    pub fn remove(&mut self, index: usize) -> Result<String, String> {
        let Some(listed) = self.listed.get(index) else {
            return Err("There is nothing to remove.".into());
        };
        let (draft, ability) = (listed.draft.clone(), listed.ability());
        match locate(&self.file.text).0.get(index) {
            Some(located) if !listed.is_unsaved() => {
                let text = edits::apply(&self.file.text, vec![Edit::replace(located.whole_lines.clone(), "")]);
                self.write_text(format!("Removed {ability}"), &text)
            }
            _ => self
                .keep(&draft, None)
                .map(|()| format!("Discarded the draft of {ability}.")),
        }
    }
}
