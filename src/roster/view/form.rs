//! A record as the game's form has it: a flat list of fields in the game's order and words.
//! Two versions are compared field by field.

use std::fmt;

use foldhash::HashMap;

use crate::model::{Ability, Field, FieldPath, GrantField, Record, UseCost};
use crate::rules::grant::GrantRules;
use crate::rules::{Judge, describe};

#[derive(Clone, Debug, PartialEq)]
pub struct FormField {
    pub path: FieldPath,
    pub label: String,
    /// What the record holds; for a reference, the id. Empty where the field is absent.
    pub raw: String,
    /// What a person reads or types; for a reference, the name.
    pub value: String,
    /// What to know when entering it.
    pub note: Option<&'static str>,
}

impl FormField {
    pub fn plain(path: FieldPath, label: impl Into<String>, value: impl ToString) -> Self {
        let value = value.to_string();
        FormField {
            path,
            label: label.into(),
            raw: value.clone(),
            value,
            note: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub path: FieldPath,
    pub label: String,
    /// Empty for absent.
    pub old: String,
    pub new: String,
}

pub fn or_none(value: &str) -> &str {
    if value.is_empty() { "none" } else { value }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} → {}", self.label, or_none(&self.old), or_none(&self.new))
    }
}

/// The record as the game would have it: with the use costs that its slot fixes, and no zeros that mean "none".
fn with_fixed_values(judge: Judge, record: &Record) -> Record {
    let mut record = record.clone();
    match &mut record {
        Record::Ability(ability) => {
            ability.grants = describe::plain_grants(judge.rules, ability);
            if let Some(slot) = GrantRules::of(judge.rules, &ability.slot) {
                for cost in UseCost::ALL {
                    cost.set(ability, slot.use_cost(ability, cost));
                }
            }
        }
        Record::Icon(icon) => icon.name = icon.label().into(),
        Record::Unit(_) | Record::Platform(_) => {}
    }
    record
}

fn has_one_legal_value(judge: Judge, ability: &Ability, field: Field) -> bool {
    let Some(slot) = GrantRules::of(judge.rules, &ability.slot) else {
        return false;
    };
    match field {
        Field::Grant(_, GrantField::Buff) => false,
        Field::Grant(index, field) => slot.ways(&ability.grants[index], field) == 1,
        _ => field.as_use_cost().is_some_and(|cost| slot.fixes(cost)),
    }
}

fn form_field(judge: Judge, record: &Record, path: FieldPath) -> FormField {
    let text = path.text(record);
    let mut value = text.trim().to_owned();
    let mut note = None;
    match (&path, record) {
        (FieldPath::Pick(_), _) => value = judge.pick(&text).map_or(text.clone(), |pick| pick.full_title()),
        (FieldPath::Field(Field::Look | Field::Icon), _) => {
            value = judge.shown(record, &path);
            note = judge.icon(&text).map(|_| "a hint for the grid");
        }
        (FieldPath::Field(field), Record::Ability(ability)) if has_one_legal_value(judge, ability, *field) => {
            note = Some("fixed");
        }
        _ => {}
    }
    FormField {
        label: path.label(judge.rules),
        path,
        raw: text.trim().to_owned(),
        value,
        note,
    }
}

/// The fields that the game's form has.
pub fn in_game(judge: Judge, record: &Record) -> Vec<FormField> {
    let record = with_fixed_values(judge, record);
    let mut fields = Vec::new();
    for path in FieldPath::all_in(judge.rules, &record) {
        if path.field().is_none_or(Field::is_in_game) {
            fields.push(form_field(judge, &record, path));
        }
    }
    fields
}

/// Those, and the ones that only Kitsmith knows.
pub fn all(judge: Judge, record: &Record) -> Vec<FormField> {
    let mut fields = in_game(judge, record);
    for &field in Field::of(record.kind()) {
        if !field.is_in_game() {
            fields.push(form_field(judge, record, field.into()));
        }
    }
    for name in record.own().into_iter().flat_map(|values| values.keys()) {
        fields.push(form_field(judge, record, FieldPath::Own(name.clone())));
    }
    if record.is_idea() {
        fields.push(form_field(judge, record, Field::Idea.into()));
    }
    fields
}

/// `named` is either version of the field.
fn difference(named: &FormField, old: Option<&FormField>, new: Option<&FormField>) -> Option<Difference> {
    fn raw_and_value(field: Option<&FormField>) -> (&str, &str) {
        field.map_or(("", ""), |field| (&field.raw, &field.value))
    }
    let (old_raw, old_value) = raw_and_value(old);
    let (new_raw, new_value) = raw_and_value(new);
    if old_raw == new_raw {
        return None;
    }
    // Two records may share a name; then only their ids show what changed.
    let (old, new) = if old_value == new_value {
        (old_raw, new_raw)
    } else {
        (old_value, new_value)
    };
    let absent = if named.path == Field::Idea { "no" } else { "" };
    let [old, new] = [old, new].map(|value| if value.is_empty() { absent } else { value });
    Some(Difference {
        path: named.path.clone(),
        label: named.label.clone(),
        old: old.to_owned(),
        new: new.to_owned(),
    })
}

pub fn differences(old: &[FormField], new: &[FormField]) -> Vec<Difference> {
    let mut unmatched: HashMap<&FieldPath, &FormField> = old.iter().map(|field| (&field.path, field)).collect();
    let mut found = Vec::new();
    for field in new {
        found.extend(difference(field, unmatched.remove(&field.path), Some(field)));
    }
    for field in old.iter().filter(|field| unmatched.contains_key(&field.path)) {
        found.extend(difference(field, Some(field), None));
    }
    found
}

pub fn between(judge: Judge, old: &Record, new: &Record) -> Vec<Difference> {
    differences(&all(judge, old), &all(judge, new))
}
