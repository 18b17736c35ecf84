//! One entry's fields laid over one record. Whatever the entry leaves out keeps its value.

use super::code;
use super::read::slot_key;
use crate::model::text::{did_you_mean, quote};
use crate::model::{Ability, Grant, GrantField, Ruleset, Text, Unit};
use crate::notation::ini::Collector;
use crate::notation::ini::schema::Typed;
use crate::notation::library::spelling;
use crate::rules::ability::{UseCost, start_afresh};
use crate::rules::grant::GrantRules;
use crate::rules::{Judge, describe};

pub const PRICES: [(&str, UseCost); 2] = [("BpCost", UseCost::BpCost), ("Cooldown", UseCost::Cooldown)];

fn set_text(field: &mut Text, edit: &Typed, key: &str) {
    if let Some(text) = edit.text(key) {
        *field = Text::from(text).trimmed();
    }
}

pub fn edit_unit(rules: &Ruleset, unit: &mut Unit, edit: &Typed) {
    set_text(&mut unit.name, edit, "Name");
    set_text(&mut unit.flavour, edit, "Flavour");
    set_text(&mut unit.look, edit, "Look");
    for slot in &rules.slots {
        if let Some(id) = edit.text(&slot_key(slot)) {
            unit.slots.set(&slot.key, Some(id).filter(|id| !id.is_empty()));
        }
    }
}

/// The entry's grants with the ruleset's spelling of each buff. One that cannot be resolved skips its block only.
pub fn known_grants<'a>(collector: &mut Collector, rules: &'a Ruleset, edit: &'a Typed) -> Vec<(&'a str, &'a Typed)> {
    let buffs = || rules.buffs.iter().map(|buff| buff.id.as_str());
    let resolve = |grant: &'a Typed| {
        let word = grant.text("Buff").unwrap_or_default();
        let buff = spelling(word, buffs());
        if buff.is_none() {
            let cause = if word.is_empty() {
                "This grant has no Buff".into()
            } else {
                format!("There is no buff {}", quote(word))
            };
            let message = format!("{cause}, so it is skipped.{}", did_you_mean(word, buffs()));
            collector.add(
                &grant.get("Buff").unwrap_or(grant).span,
                code::SKIPPED_GRANT.says(message),
            );
        }
        Some((buff?, grant))
    };
    edit.list("Grants")
        .unwrap_or_default()
        .iter()
        .filter_map(resolve)
        .collect()
}

fn edit_grant(rules: &Ruleset, slot: Option<GrantRules>, grant: &mut Grant, edit: &Typed) {
    if let Some(word) = edit.text("Target") {
        grant.target = spelling(word, rules.targets.iter().map(|target| target.id.as_str()))
            .unwrap_or(word)
            .into();
    }
    let targets = slot
        .zip(rules.buff(&grant.buff))
        .map(|(slot, buff)| buff.targets_in(slot.slot));
    if let (Some([only]), true) = (targets, grant.target.is_absent()) {
        grant.target = only.as_str().into();
    }
    for field in GrantField::NUMBERS {
        match (edit.int(field.label()), slot) {
            // 0 clears a number, unless the field is required and 0 is one of its values.
            (Some(0), Some(slot)) if !slot.allows(grant, field, None) && slot.allows(grant, field, Some(0)) => {
                grant.set_number(field, Some(0))
            }
            (Some(n), _) => grant.set_number(field, Some(n).filter(|n| *n != 0)),
            (None, Some(slot)) if grant.number(field).is_none() && slot.ways(grant, field) == 1 => {
                grant.set_number(field, slot.nearest_number(grant, field))
            }
            (None, _) => {}
        }
    }
}

fn edit_grants(rules: &Ruleset, ability: &mut Ability, mode: &str, edits: &[(&str, &Typed)]) {
    let (slot, grants) = (GrantRules::of(rules, &ability.slot), &mut ability.grants);
    match mode {
        "Remove" => return grants.retain(|grant| edits.iter().all(|(buff, _)| **buff != *grant.buff)),
        "AddOnly" if !grants.is_empty() => return,
        "Replace" => grants.clear(),
        _ => {}
    }
    for (buff, edit) in edits {
        let at = grants
            .iter()
            .position(|grant| mode == "Merge" && *grant.buff == **buff)
            .unwrap_or_else(|| {
                grants.push(Grant {
                    buff: (*buff).into(),
                    ..Grant::default()
                });
                grants.len() - 1
            });
        edit_grant(rules, slot, &mut grants[at], edit);
    }
}

pub fn edit_ability(judge: Judge, ability: &mut Ability, edit: &Typed, grants: &[(&str, &Typed)]) {
    let rules = judge.rules;
    let slot = edit
        .text("Slot")
        .map(|word| spelling(word, rules.slot_kinds().map(|slot| slot.takes.as_str())).unwrap_or(word));
    if let Some(word) = slot.filter(|word| **word != *ability.slot) {
        start_afresh(rules, ability, word);
    }
    set_text(&mut ability.name, edit, "Name");
    set_text(&mut ability.description, edit, "Description");
    set_text(&mut ability.icon, edit, "Icon");
    for (price, n) in PRICES
        .into_iter()
        .filter_map(|(key, price)| Some((price, edit.int(key)?)))
    {
        // Where the slot fixes the number it is optional, so 0 clears it.
        let fixed = GrantRules::of(rules, &ability.slot).and_then(|slot| slot.range(price).fixed());
        price.set(
            ability,
            Some(n).filter(|n| *n != 0 || fixed.is_none_or(|fixed| fixed == 0)),
        );
    }
    if edit.get("Grants").is_some() {
        edit_grants(
            rules,
            ability,
            edit.text("GrantsMode")
                .map_or("Replace", |mode| mode.trim_start_matches("eNAEM_")),
            grants,
        );
    }
    if ability.description.is_absent() && edit.get("Description").is_none() && !ability.grants.is_empty() {
        ability.description = describe::draft(rules, ability).into();
    }
}
