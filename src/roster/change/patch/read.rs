//! A patch's edits, checked against our schema.

use super::keys::{self, LISTS, List, SECTION};
use crate::model::text::{did_you_mean, quote};
use crate::model::{Field, GrantField, Ruleset, UseCost};
use crate::notation::ini::entries::{self, Assignment, Section};
use crate::notation::ini::schema::{Typed, Value};
use crate::notation::ini::{Collector, code, value};

pub struct Edit {
    pub list: &'static List,
    pub fields: Typed,
}

impl Edit {
    pub fn id(&self) -> Option<&str> {
        self.fields.text(self.list.id_key)
    }

    /// Why it does not say which records it is for.
    fn target_fault(&self) -> Option<String> {
        let id_key = self.list.id_key;
        let is_given = |key| self.fields.text(key).is_some_and(|text| !text.trim().is_empty());
        if self.fields.get(id_key).is_some() && self.fields.get("Where").is_some() {
            Some(format!("An entry has {id_key} or Where, not both."))
        } else if is_given(id_key) {
            None
        } else if !is_given("Where") {
            Some(format!("This entry has no {id_key} or Where, so it edits nothing."))
        } else if self.fields.is_true("Create") {
            Some(format!("Create needs {id_key}, the new record's id."))
        } else {
            None
        }
    }
}

/// The assignments under our header. Any other section that has some draws a finding.
fn our_assignments<'s, 'a>(collector: &mut Collector, sections: &'s [Section<'a>]) -> Vec<&'s Assignment<'a>> {
    let mut ours = Vec::new();
    for section in sections {
        if section.name.trim().eq_ignore_ascii_case(SECTION) {
            ours.extend(&section.entries);
        } else if let Some(first) = section.entries.first() {
            let span = if section.name.is_empty() {
                &first.key.span
            } else {
                &section.span
            };
            let finding = code::BAD_HEADER.says(format!("Only entries under [{SECTION}] are read."));
            collector.add(span, finding.fix(format!("Put [{SECTION}] above them.")));
        }
    }
    ours
}

fn check_keys(collector: &mut Collector, assignments: &[&Assignment]) {
    for key in assignments.iter().map(|assignment| &assignment.key) {
        if !LISTS.iter().any(|list| list.key.eq_ignore_ascii_case(key.name)) {
            let hint = did_you_mean(key.name, LISTS.map(|list| list.key));
            let message = format!("The key {} is unknown, so it is skipped.{hint}", quote(key.name));
            collector.add(&key.span, code::UNKNOWN_FIELD.says(message));
        }
    }
}

/// `BpCost=+2` reads like a step, but sets 2. A grant's value is signed by nature.
fn note_plus_signs(collector: &mut Collector, key: &str, typed: &Typed) {
    match &typed.value {
        Value::Struct(fields) => {
            for (key, field) in fields {
                note_plus_signs(collector, key, field);
            }
        }
        Value::List(elements) => {
            for element in elements {
                note_plus_signs(collector, key, element);
            }
        }
        Value::Int(number)
            if key != keys::grant_key(GrantField::Value) && collector.text[typed.span.clone()].contains('+') =>
        {
            let finding =
                super::code::SIGNED_NUMBER.says(format!("This sets {key} to {number}; it does not add {number}."));
            let mut fields = UseCost::ALL
                .map(UseCost::field)
                .into_iter()
                .chain(GrantField::numbers().map(|field| Field::Grant(0, field)));
            let field = fields
                .find(|field| keys::field_key(*field) == key)
                .map_or("FIELD", Field::key);
            collector.add(
                &typed.span,
                finding.fix(format!("To add, run: kitsmith set QUERY {field}+={number}")),
            );
        }
        _ => {}
    }
}

pub fn edits(collector: &mut Collector, rules: &Ruleset) -> Vec<Edit> {
    let sections = entries::parse(collector);
    let assignments = our_assignments(collector, &sections);
    check_keys(collector, &assignments);
    let schema = keys::schema(rules);
    let mut edits = Vec::new();
    for list in LISTS {
        let of_list = assignments
            .iter()
            .copied()
            .filter(|assignment| assignment.key.name.eq_ignore_ascii_case(list.key));
        for assignment in entries::in_effect(collector, of_list) {
            let fields = match &assignment.group {
                Some(group) => schema.read(collector, list.structure, group),
                None => {
                    let plain = value::parse(collector, assignment.span.clone());
                    schema.read(collector, list.structure, &plain)
                }
            };
            note_plus_signs(collector, list.key, &fields);
            let edit = Edit { list, fields };
            match edit.target_fault() {
                Some(fault) => collector.add(&edit.fields.span, code::NO_TARGET.says(fault)),
                None => edits.push(edit),
            }
        }
    }
    edits
}
