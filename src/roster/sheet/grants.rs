//! An ability's grants from a sheet: in plain words, or with a column for each field.

use std::collections::BTreeSet;

use super::apply::{Cells, Mistake};
use crate::model::{Ability, Field, Grant, GrantField, Ruleset, Text};
use crate::notation::grant_words;
use crate::notation::sheet::column::{GRANTS, Part};
use crate::notation::sheet::value;
use crate::rules::grant::GrantRules;

fn with_fixed_fields(rules: &Ruleset, slot_word: &str, grant: Grant) -> Grant {
    match GrantRules::of(rules, slot_word) {
        Some(slot) => slot.with_fixed_fields(grant),
        None => grant,
    }
}

/// Text that cannot be read leaves the grants as they are. Text that leaves a choice open is taken as far as it goes.
pub fn set_from_words(rules: &Ruleset, ability: &mut Ability, text: &str) -> Result<(), String> {
    if value::means_nothing(text) {
        ability.grants.clear();
        return Ok(());
    }
    let parsed = grant_words::read(rules, text).map_err(|mistake| mistake.message)?;
    ability.grants = parsed
        .grants()
        .map(|grant| with_fixed_fields(rules, &ability.slot, grant.clone()))
        .collect();
    for (cost, number) in parsed.costs() {
        cost.set(ability, Some(number));
    }
    match GrantRules::of(rules, &ability.slot) {
        Some(slot) if parsed.judge(slot, &[]).is_ok() => {
            parsed.judge_whole(slot, &[]).map(drop).map_err(|gap| gap.message)
        }
        // The judge will flag it, with the reason.
        _ => Ok(()),
    }
}

fn target_id<'a>(rules: &'a Ruleset, text: &'a str) -> &'a str {
    if value::means_nothing(text) {
        ""
    } else {
        grant_words::target(rules, text).unwrap_or(text)
    }
}

fn set_field(rules: &Ruleset, grant: &mut Grant, field: GrantField, text: &str) -> Result<(), String> {
    match field {
        GrantField::Buff if value::means_nothing(text) => grant.buff = Text::default(),
        GrantField::Buff => {
            let parsed = grant_words::read(rules, text).map_err(|mistake| mistake.message)?;
            let [given] = parsed.grants().collect::<Vec<_>>()[..] else {
                return Err("This column takes one buff.".into());
            };
            // The cell may say more than the buff: `tier +1`.
            grant.buff = given.buff.clone();
            if !given.target.is_blank() {
                grant.target = given.target.clone();
            }
            for field in GrantField::numbers() {
                grant.set_number(field, given.number(field).or(grant.number(field)));
            }
        }
        GrantField::Target => grant.target = Text::from(target_id(rules, text)).trimmed(),
        _ => grant.set_number(field, value::number(text)?),
    }
    Ok(())
}

pub fn set_from_columns(rules: &Ruleset, ability: &mut Ability, changed: &Cells, row: &Cells) -> Vec<Mistake> {
    let mut touched = BTreeSet::new();
    for part in changed.0.keys() {
        if let Part::Field(Field::Grant(index, _)) = part {
            touched.insert(*index);
        }
    }
    let Some(&last) = touched.last() else { return Vec::new() };
    ability
        .grants
        .resize(ability.grants.len().max(last + 1), Grant::default());

    let mut mistakes = Vec::new();
    for index in touched {
        let part_for = |field| Part::Field(Field::Grant(index, field));
        let mut grant = ability.grants[index].clone();
        // Where the row restates the grant, a number that it leaves out has nothing to do with the old one.
        let is_restated = [GrantField::Buff, GrantField::Target]
            .map(part_for)
            .iter()
            .any(|part| changed.0.contains_key(part));
        for field in GrantField::numbers() {
            let is_left_out = row
                .0
                .get(&part_for(field))
                .map_or(field == GrantField::Value, String::is_empty);
            if is_restated && is_left_out {
                grant.set_number(field, None);
            }
        }
        for field in GrantField::all() {
            if let Some(text) = changed.0.get(&part_for(field))
                && !(is_restated && text.is_empty() && field.as_number().is_some())
                && let Err(message) = set_field(rules, &mut grant, field, text)
            {
                mistakes.push((part_for(field), message));
            }
        }
        let is_removed = grant.buff.is_blank() && !ability.grants[index].buff.is_blank();
        ability.grants[index] = if is_removed {
            Grant::default()
        } else {
            with_fixed_fields(rules, &ability.slot, grant)
        };
    }
    ability.grants.retain(|grant| *grant != Grant::default());
    mistakes
}

/// Whether the words could be read, and other columns have given whatever they left open.
pub fn has_gaps_filled(rules: &Ruleset, ability: &Ability, row: &Cells) -> bool {
    let has_columns = row.0.keys().any(|part| matches!(part, Part::Field(Field::Grant(..))));
    let is_legal = |slot: GrantRules| ability.grants.iter().all(|grant| slot.findings(grant).next().is_none());
    has_columns
        && grant_words::read(rules, row.get(GRANTS)).is_ok()
        && GrantRules::of(rules, &ability.slot).is_some_and(is_legal)
}
