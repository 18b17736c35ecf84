//! One edit's fields laid over one record. Whatever the edit leaves out keeps its value.

use super::code;
use super::keys::{field_key, grant_key, patchable, slot_key};
use crate::model::text::{did_you_mean, quote};
use crate::model::{Ability, Field, FieldPath, Grant, GrantField, Record, Ruleset, Text, UseCost, Value};
use crate::notation::ini::Collector;
use crate::notation::ini::schema::Typed;
use crate::notation::library::spelling;
use crate::rules::ability::start_afresh;
use crate::rules::describe;
use crate::rules::grant::GrantRules;

/// One block of an edit's `Grants`, with the ruleset's spelling of its buff.
pub struct GrantEdit<'a> {
    buff: &'a str,
    fields: &'a Typed,
}

/// How an edit's grants meet the ability's.
#[derive(Clone, Copy, PartialEq)]
enum GrantsMode {
    Replace,
    Merge,
    /// Only for an ability that has none.
    AddOnly,
    Remove,
}

impl GrantsMode {
    fn of(edit: &Typed) -> GrantsMode {
        match edit.text("GrantsMode").map(|mode| mode.trim_start_matches("eNAEM_")) {
            Some("Merge") => GrantsMode::Merge,
            Some("AddOnly") => GrantsMode::AddOnly,
            Some("Remove") => GrantsMode::Remove,
            _ => GrantsMode::Replace,
        }
    }
}

/// A grant whose buff cannot be resolved skips its own block only.
pub fn known_grants<'a>(collector: &mut Collector, rules: &'a Ruleset, edit: &'a Typed) -> Vec<GrantEdit<'a>> {
    let buffs = || rules.buffs.iter().map(|buff| buff.id.as_str());
    let mut grants = Vec::new();
    for fields in edit.list("Grants").unwrap_or_default() {
        let word = fields.text("Buff").unwrap_or_default();
        if let Some(buff) = spelling(word, buffs()) {
            grants.push(GrantEdit { buff, fields });
            continue;
        }
        let cause = if word.is_empty() {
            "This grant has no Buff".into()
        } else {
            format!("There is no buff {}", quote(word))
        };
        let message = format!("{cause}, so it is skipped.{}", did_you_mean(word, buffs()));
        collector.add(
            &fields.get("Buff").unwrap_or(fields).span,
            code::SKIPPED_GRANT.says(message),
        );
    }
    grants
}

pub fn edit_record(rules: &Ruleset, record: &mut Record, edit: &Typed, grants: &[GrantEdit]) {
    for field in patchable(record.kind()) {
        // The slot and the numbers bear on other fields, so they have rules of their own.
        let is_plain = field != Field::Slot && field.as_use_cost().is_none();
        if is_plain && let Some(text) = edit.text(&field_key(field)) {
            field.set(record, Value::Text(Text::from(text).trimmed()));
        }
    }
    for slot in &rules.slots {
        if let Some(id) = edit.text(&slot_key(slot)) {
            FieldPath::Pick(slot.key.clone()).set(record, Value::Text(id.into()));
        }
    }
    if let Record::Ability(ability) = record {
        edit_ability(rules, ability, edit, grants);
    }
}

fn edit_ability(rules: &Ruleset, ability: &mut Ability, edit: &Typed, grants: &[GrantEdit]) {
    if let Some(word) = edit.text(&field_key(Field::Slot)) {
        let word = spelling(word, rules.slot_kinds().map(|slot| slot.takes.as_str())).unwrap_or(word);
        if *word != *ability.slot {
            start_afresh(rules, ability, word);
        }
    }
    for cost in UseCost::ALL {
        let Some(number) = edit.int(&field_key(cost.field())) else {
            continue;
        };
        // Where the slot fixes the number it is optional, so 0 clears it.
        let fixed = GrantRules::of(rules, &ability.slot).and_then(|slot| slot.envelope.range(cost).fixed());
        let clears = number == 0 && fixed.is_some_and(|fixed| fixed != 0);
        cost.set(ability, if clears { None } else { Some(number) });
    }
    if edit.get("Grants").is_some() {
        edit_grants(rules, ability, GrantsMode::of(edit), grants);
    }
    let sets_description = edit.get(&field_key(Field::Description)).is_some();
    if ability.description.is_absent() && !sets_description && !ability.grants.is_empty() {
        ability.description = describe::draft(rules, ability).into();
    }
}

fn edit_grants(rules: &Ruleset, ability: &mut Ability, mode: GrantsMode, edits: &[GrantEdit]) {
    let slot = GrantRules::of(rules, &ability.slot);
    let grants = &mut ability.grants;
    match mode {
        GrantsMode::Remove => {
            grants.retain(|grant| edits.iter().all(|edit| *edit.buff != *grant.buff));
            return;
        }
        GrantsMode::AddOnly if !grants.is_empty() => return,
        GrantsMode::Replace => grants.clear(),
        GrantsMode::AddOnly | GrantsMode::Merge => {}
    }
    for edit in edits {
        match grants.iter_mut().find(|grant| *grant.buff == *edit.buff) {
            Some(grant) if mode == GrantsMode::Merge => edit_grant(rules, slot, grant, edit.fields),
            _ => {
                let mut grant = Grant {
                    buff: edit.buff.into(),
                    ..Grant::default()
                };
                edit_grant(rules, slot, &mut grant, edit.fields);
                grants.push(grant);
            }
        }
    }
}

/// A field that is left out, and has one legal value, is given that value.
fn edit_grant(rules: &Ruleset, slot: Option<GrantRules>, grant: &mut Grant, edit: &Typed) {
    if let Some(word) = edit.text(&grant_key(GrantField::Target)) {
        grant.target = spelling(word, rules.targets.iter().map(|target| target.id.as_str()))
            .unwrap_or(word)
            .into();
    }
    if grant.target.is_absent()
        && let Some([only]) = slot.map(|slot| slot.targets_of(&grant.buff))
    {
        grant.target = only.as_str().into();
    }
    for field in GrantField::numbers() {
        let number = match (edit.int(&grant_key(field)), slot) {
            // 0 clears a number, unless the field is required and 0 is one of its values.
            (Some(0), Some(slot)) if !slot.allows(grant, field, None) && slot.allows(grant, field, Some(0)) => Some(0),
            (Some(0), _) => None,
            (Some(number), _) => Some(number),
            (None, Some(slot)) if grant.number(field).is_none() && slot.ways(grant, field) == 1 => {
                slot.nearest_number(grant, field)
            }
            (None, _) => continue,
        };
        grant.set_number(field, number);
    }
}
