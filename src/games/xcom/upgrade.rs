//! Rewriting a file's 1.x entries in today's form, each in its place, where that keeps the effect.

use foldhash::{HashMap, HashSet};

use super::keys::{EDITS, ENTRY, HEADER, LEGACY_EDITS, LEGACY_ENTRY, LEGACY_HEADER, SCHEMA};
use super::{File, Sdk, check, code, legacy};
use crate::model::{Finding, Severity};
use crate::notation::edits::{self, Edit, line_break_of, line_start};
use crate::notation::ini::Collector;
use crate::notation::ini::entries::{self, Assignment, Section};
use crate::notation::ini::schema::Typed;

pub struct Upgraded {
    pub text: String,
    pub entries: usize,
    pub left: Vec<Left>,
}

/// An entry that stays as it is.
pub struct Left {
    pub line: usize,
    pub ability: String,
    pub reason: String,
}

fn is(assignment: &Assignment, key: &str) -> bool {
    assignment.key.name.eq_ignore_ascii_case(key)
}

fn is_legacy(section: &Section) -> bool {
    section.name.trim().eq_ignore_ascii_case(LEGACY_HEADER)
}

fn read(collector: &mut Collector, kind: &str, assignment: &Assignment) -> Option<Typed> {
    Some(SCHEMA.read(collector, kind, assignment.group.as_ref()?))
}

/// What the file's other entries have to do with an old one. The mod applies every old entry first, then creates
/// abilities, and then applies today's entries in their order. Abilities are in lower case.
#[derive(Default)]
struct Order {
    /// Some line empties one of the two lists, or takes from it.
    is_reset: bool,
    old_entries: HashMap<String, usize>,
    /// Where each ability's first entry of today's form starts.
    first_edit: HashMap<String, usize>,
    created: HashSet<String>,
    cloned: HashSet<String>,
}

impl Order {
    fn of(collector: &mut Collector, sections: &[Section]) -> Order {
        let mut order = Order::default();
        for section in sections {
            for assignment in &section.entries {
                let (kind, key) = match is(assignment, EDITS) {
                    true => (ENTRY, "Ability"),
                    false if is_legacy(section) && is(assignment, LEGACY_EDITS) => (LEGACY_ENTRY, "AbilityName"),
                    false => continue,
                };
                order.is_reset |= !assignment.appends();
                let Some(entry) = read(collector, kind, assignment) else {
                    continue;
                };
                let ability = entry.text(key).unwrap_or_default().to_ascii_lowercase();
                if kind == LEGACY_ENTRY {
                    *order.old_entries.entry(ability).or_default() += 1;
                    continue;
                }
                if entry.is_true("Create") {
                    order.created.insert(ability.clone());
                    order
                        .cloned
                        .extend(entry.text("CloneFrom").map(str::to_ascii_lowercase));
                }
                order.first_edit.entry(ability).or_insert(assignment.span.start);
            }
        }
        order
    }

    fn objection(&self, ability: &str, at: usize) -> Option<&'static str> {
        let ability = ability.to_ascii_lowercase();
        if self.is_reset {
            Some("An entry of this file has no + or empties its list, so the order of the others matters.")
        } else if self.old_entries.get(&ability).is_some_and(|count| *count > 1) {
            Some("Another old entry is for the same ability. Join the two first.")
        } else if self.created.contains(&ability) {
            Some("The ability is created only after the old entries are applied, so this does nothing today.")
        } else if self.cloned.contains(&ability) {
            Some("A clone of this ability has these changes today, and would lose them.")
        } else if self.first_edit.get(&ability).is_some_and(|first| *first < at) {
            Some("An entry above edits the same ability, and this would undo that. Move it below this one.")
        } else {
            None
        }
    }
}

/// Today's form keeps one element for each ability, where the old kept them all.
fn repeats_an_ability(entry: &Typed) -> bool {
    let mut lists = [
        ("SharedCooldowns", "AbilityName"),
        ("BonusChargeWith", "BonusAbilityName"),
    ]
    .into_iter();
    lists.any(|(list, key)| {
        let mut seen = HashSet::default();
        let mut elements = entry.list(list).unwrap_or_default().iter();
        elements.any(|element| !seen.insert(element.text(key).map(str::to_ascii_lowercase)))
    })
}

/// A mistake in an entry may hide what its writer wanted, so that is mended first.
fn first_mistake(file: &File, assignment: &Assignment) -> Option<Finding> {
    let alone = format!(
        "[{LEGACY_HEADER}]\n+{LEGACY_EDITS}={}",
        &file.text[assignment.span.clone()]
    );
    let mut findings = check(&File::of("".as_ref(), alone.as_bytes()), &Sdk::default()).into_iter();
    findings.find(|finding| {
        finding.severity != Severity::Note && ![code::LEGACY_ENTRY, code::NOT_ASCII].contains(&finding.code)
    })
}

/// Where the comment lines just above the line at `at` start.
fn start_with_comments(text: &str, at: usize) -> usize {
    let mut start = line_start(text, at);
    while start > 0 && text[line_start(text, start - 1)..start].trim_start().starts_with(';') {
        start = line_start(text, start - 1);
    }
    start
}

/// `only` is where the value of the one entry to upgrade starts; `None` is for all of them.
pub fn upgrade(file: &File, only: Option<usize>) -> Upgraded {
    let text = &file.text;
    let line_break = line_break_of(text);
    let mut collector = Collector::new(text);
    let sections = entries::parse(&mut collector);
    let order = Order::of(&mut collector, &sections);
    let (mut changes, mut entries, mut left) = (Vec::new(), 0, Vec::new());
    for section in sections.iter().filter(|section| is_legacy(section)) {
        let is_header_sound =
            text[line_start(text, section.span.start)..].lines().next() == Some(&format!("[{}]", section.name));
        let mut header = LEGACY_HEADER;
        for (index, assignment) in section.entries.iter().enumerate() {
            let mut needed = LEGACY_HEADER;
            let is_wanted = is(assignment, LEGACY_EDITS) && only.is_none_or(|start| start == assignment.span.start);
            if is_wanted && !assignment.removes() {
                let entry = legacy::read(&text[assignment.span.clone()]);
                let ability = entry.text("AbilityName").unwrap_or_default();
                let reason = match first_mistake(file, assignment) {
                    Some(finding) => Some(finding.message),
                    None if !is_header_sound => Some("Its header is spoilt, so it does nothing today.".into()),
                    None if repeats_an_ability(&entry) => Some("One of its lists names an ability twice.".into()),
                    None => order.objection(ability, assignment.span.start).map(String::from),
                };
                match (reason, &assignment.group) {
                    (None, Some(group)) => {
                        let value = legacy::translate(&entry).ini(line_break);
                        changes.push(Edit::replace(
                            assignment.key.span.start..group.span.end,
                            format!("{EDITS}={value}"),
                        ));
                        entries += 1;
                        needed = HEADER;
                    }
                    (reason, _) => left.push(Left {
                        line: collector.line_of(assignment.key.span.start),
                        ability: ability.to_owned(),
                        reason: reason.unwrap_or_default(),
                    }),
                }
            }
            // A header may stand in a file more than once, so no entry has to move.
            if needed != header && index == 0 {
                changes.push(Edit::replace(section.span.clone(), format!("[{needed}]")));
            } else if needed != header {
                let at = start_with_comments(text, assignment.key.span.start);
                changes.push(Edit::insert(at, format!("[{needed}]{line_break}")));
            }
            header = needed;
        }
    }
    Upgraded {
        text: edits::apply(text, changes),
        entries,
        left,
    }
}
