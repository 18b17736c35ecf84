//! An edit file's entries, checked against our schema.

use crate::model::text::{did_you_mean, quote};
use crate::model::{Kind, Ruleset, Slot};
use crate::notation::ini::schema::{Field, Schema, Typed};
use crate::notation::ini::{Collector, code, entries, value};

pub const SECTION: &str = "Kitsmith";
/// Each list's key, its struct, the key of its id, and what it edits.
const LISTS: [(&str, &str, &str, Kind); 2] = [
    ("AbilityEdits", "AbilityEdit", "Ability", Kind::Ability),
    ("UnitEdits", "UnitEdit", "Unit", Kind::Unit),
];

pub struct Edit {
    pub kind: Kind,
    /// `Ability` or `Unit`.
    pub key: &'static str,
    pub fields: Typed,
}

impl Edit {
    pub fn id(&self) -> Option<&str> {
        self.fields.text(self.key)
    }
}

/// `Passive`, or `Slot1` for "Slot 1".
pub fn slot_key(slot: &Slot) -> String {
    slot.name.chars().filter(|c| c.is_alphanumeric()).collect()
}

/// A unit's slots come from the ruleset, so they are added here.
fn schema(rules: &Ruleset) -> Schema {
    let mut schema: Schema =
        serde_json::from_str(include_str!("../../../../assets/schemas/kitsmith.json")).unwrap_or_default();
    let field = |key: String| {
        (
            key.clone(),
            Field {
                kind: "name".into(),
                guard: Some(format!("Set{key}")),
                ..Field::default()
            },
        )
    };
    schema
        .structs
        .entry("UnitEdit".into())
        .or_default()
        .extend(rules.slots.iter().map(slot_key).map(field));
    schema
}

fn has_target(collector: &mut Collector, edit: &Edit) -> bool {
    let given = |key| edit.fields.text(key).is_some_and(|text| !text.trim().is_empty());
    let (key, both) = (
        edit.key,
        edit.fields.get(edit.key).is_some() && edit.fields.get("Where").is_some(),
    );
    let fault = match (given(key), given("Where")) {
        _ if both => format!("An entry has {key} or Where, not both."),
        (false, true) if edit.fields.is_true("Create") => format!("Create needs {key}, the new record's id."),
        (false, false) => format!("This entry has no {key} or Where, so it edits nothing."),
        _ => return true,
    };
    collector.add(&edit.fields.span, code::NO_TARGET.says(fault));
    false
}

pub fn edits(collector: &mut Collector, rules: &Ruleset) -> Vec<Edit> {
    let sections = entries::parse(collector);
    let (ours, others): (Vec<_>, Vec<_>) = sections
        .iter()
        .partition(|section| section.name.trim().eq_ignore_ascii_case(SECTION));
    for (section, first) in others
        .iter()
        .filter_map(|section| Some((section, section.entries.first()?)))
    {
        let span = if section.name.is_empty() {
            &first.key.span
        } else {
            &section.span
        };
        collector.add(
            span,
            code::BAD_HEADER
                .says(format!("Only entries under [{SECTION}] are read."))
                .fix(format!("Put [{SECTION}] above them.")),
        );
    }
    let all = || ours.iter().flat_map(|section| &section.entries);
    for key in all()
        .map(|entry| &entry.key)
        .filter(|key| LISTS.iter().all(|list| !list.0.eq_ignore_ascii_case(key.name)))
    {
        let hint = did_you_mean(key.name, LISTS.map(|list| list.0));
        collector.add(
            &key.span,
            code::UNKNOWN_FIELD.says(format!(
                "The key {} is unknown, so it is skipped.{hint}",
                quote(key.name)
            )),
        );
    }
    let (schema, mut edits) = (schema(rules), Vec::new());
    for (list, name, key, kind) in LISTS {
        for entry in entries::in_effect(
            collector,
            all().filter(|entry| entry.key.name.eq_ignore_ascii_case(list)),
        ) {
            let fields = match &entry.group {
                Some(group) => schema.read(collector, name, group),
                None => {
                    let plain = value::parse(collector, entry.span.clone());
                    schema.read(collector, name, &plain)
                }
            };
            edits.extend(Some(Edit { kind, key, fields }).filter(|edit| has_target(collector, edit)));
        }
    }
    edits
}
