//! Grants in words. Only what the record says: the game does not publish what a buff does.

use super::grant::GrantRules;
use crate::model::text::{count, shorten};
use crate::model::{Ability, Grant, GrantField, Ruleset, UseCost};

fn name_or_id<'a>(name: Option<&'a String>, id: &'a str) -> &'a str {
    match name {
        Some(name) if !name.is_empty() => name,
        _ => id,
    }
}

/// `Question tier +1 on enemies within 1 hex for 2 turns, 2 charges`.
pub fn grant(rules: &Ruleset, grant: &Grant) -> String {
    let mut amounts = String::new();
    let mut measures = String::new();
    for field in GrantField::all() {
        let (Some(wording), Some(value)) = (field.as_number(), grant.number(field)) else {
            continue;
        };
        if field == GrantField::Radius && value == 0 {
            continue;
        }
        let phrase = format!("{}{}", wording.lead, number(field, Some(value)));
        match wording.unit {
            Some(_) => measures += &phrase,
            None => amounts += &phrase,
        }
    }
    let buff = name_or_id(rules.buff(&grant.buff).map(|buff| &buff.name), grant.buff.or("No buff"));
    let target = name_or_id(
        rules.target(&grant.target).map(|target| &target.name),
        grant.target.or("?"),
    );
    format!("{buff}{amounts} on {target}{measures}")
}

/// The grant without zeros that only mean "none", so that equal meanings compare equal.
pub fn plain_grant(rules: &Ruleset, slot_word: &str, grant: &Grant) -> Grant {
    let always_on = rules
        .envelope(slot_word)
        .is_some_and(|(_, envelope)| envelope.max_duration.is_none());
    Grant {
        radius: grant.radius.filter(|hexes| *hexes != 0),
        duration: grant.duration.filter(|turns| *turns != 0 || !always_on),
        ..grant.clone()
    }
}

pub fn plain_grants(rules: &Ruleset, ability: &Ability) -> Vec<Grant> {
    ability
        .grants
        .iter()
        .map(|grant| plain_grant(rules, &ability.slot, grant))
        .collect()
}

pub fn grants(rules: &Ruleset, ability: &Ability) -> Vec<String> {
    plain_grants(rules, ability)
        .iter()
        .map(|plain| grant(rules, plain))
        .collect()
}

/// A first description, cut to the limit.
pub fn draft(rules: &Ruleset, ability: &Ability) -> String {
    let sentences: Vec<String> = grants(rules, ability).into_iter().map(|line| line + ".").collect();
    shorten(&sentences.join(" "), rules.text.description.max as usize).into_owned()
}

/// `4 BP · cooldown 3`, or nothing where both are 0.
pub fn use_costs(rules: &Ruleset, ability: &Ability) -> Option<String> {
    let number = |cost: UseCost| match GrantRules::of(rules, &ability.slot) {
        Some(slot) => slot.use_cost(ability, cost),
        None => cost.of(ability),
    };
    let bp_cost = number(UseCost::BpCost);
    let cooldown = number(UseCost::Cooldown);
    if bp_cost == Some(0) && cooldown == Some(0) {
        return None;
    }
    let shown = |number: Option<i64>| number.map_or("?".into(), |number| number.to_string());
    Some(format!("{} BP · cooldown {}", shown(bp_cost), shown(cooldown)))
}

/// One field of a grant: `ALLIES`, `2 hexes`, `+1`, `none`.
pub fn field(grant: &Grant, field: GrantField) -> String {
    match field {
        GrantField::Buff => grant.buff.or("none").to_owned(),
        GrantField::Target => grant.target.or("none").to_owned(),
        _ => number(field, grant.number(field)),
    }
}

pub fn number(field: GrantField, value: Option<i64>) -> String {
    match (value, field.unit()) {
        (None, _) => "none".into(),
        (Some(value), Some(unit)) => count(value, unit),
        (Some(value), None) => format!("{value:+}"),
    }
}

/// The numbers that have a fixed place in `grant_key`. Any other is named there, and only where it is given,
/// so that a new field leaves every stored checksum as it is.
const FORMAT_1_NUMBERS: [GrantField; 4] = [
    GrantField::Radius,
    GrantField::Duration,
    GrantField::Charges,
    GrantField::Value,
];

fn grant_key(grant: &Grant) -> String {
    let mut numbers = Vec::new();
    for field in FORMAT_1_NUMBERS {
        numbers.push(grant.number(field).map(|value| value.to_string()).unwrap_or_default());
    }
    for field in GrantField::numbers().filter(|field| !FORMAT_1_NUMBERS.contains(field)) {
        if let Some(value) = grant.number(field) {
            numbers.push(format!("{}={value}", field.key()));
        }
    }
    format!("{} {} {}", grant.buff, grant.target, numbers.join(","))
}

/// Text that is equal for two abilities exactly when they grant the same, in whatever order.
pub fn grants_key(rules: &Ruleset, ability: &Ability) -> String {
    let mut keys: Vec<String> = plain_grants(rules, ability).iter().map(grant_key).collect();
    keys.sort_unstable();
    keys.join(";")
}

/// Checksums of an ability's description and grants. Libraries store these, so the recipe is frozen.
pub fn description_checksum(rules: &Ruleset, ability: &Ability) -> String {
    let text = crc32fast::hash(ability.description.trim().as_bytes());
    let grants = crc32fast::hash(grants_key(rules, ability).as_bytes());
    format!("{text:08x}-{grants:08x}")
}
