//! Grants in words. Only what the record says: the game does not publish what a buff does.

use super::grant::GrantRules;
use crate::model::text::{capital, count, shorten};
use crate::model::{Ability, Finding, Grant, GrantField, Ruleset, UseCost};

/// `Question tier +1`.
pub fn buff(rules: &Ruleset, grant: &Grant) -> String {
    let mut text = rules.buff_name(grant.buff.or("No buff")).to_owned();
    for field in GrantField::numbers().filter(|field| field.unit().is_none()) {
        if let Some(amount) = grant.number(field) {
            text += &format!(" {amount:+}");
        }
    }
    text
}

/// The numbers that count something, where the grant has them.
fn measures(grant: &Grant) -> impl Iterator<Item = (GrantField, i64)> {
    let counting = GrantField::numbers().filter(|field| field.unit().is_some());
    counting
        .filter_map(|field| Some((field, grant.number(field)?)))
        .filter(|measure| *measure != (GrantField::Radius, 0))
}

/// `Question tier +1 on enemies within 1 hex for 2 turns, 2 charges`.
pub fn grant(rules: &Ruleset, grant: &Grant) -> String {
    let mut text = format!("{} on {}", buff(rules, grant), rules.target_name(grant.target.or("?")));
    for (field, value) in measures(grant) {
        text.extend(field.as_number().map(|wording| wording.lead));
        text += &number(field, Some(value));
    }
    text
}

/// `Question tier +1, enemies, 2 turns, ×2`, for a row of a table. A number that the slot fixes is left out.
pub fn brief_grant(rules: &Ruleset, slot_word: &str, grant: &Grant) -> String {
    let slot = GrantRules::of(rules, slot_word);
    let mut text = format!("{}, {}", buff(rules, grant), rules.target_name(grant.target.or("?")));
    for (field, value) in measures(grant) {
        if slot.is_some_and(|slot| slot.fixes_number(grant, field)) {
            continue;
        }
        match field {
            GrantField::Charges => text += &format!(", ×{value}"),
            _ => text += &format!(", {}", number(field, Some(value))),
        }
    }
    text
}

/// All of an ability's grants on one line.
pub fn brief_grants(rules: &Ruleset, ability: &Ability) -> String {
    let grants = plain_grants(rules, ability);
    let lines: Vec<String> = grants
        .iter()
        .map(|grant| brief_grant(rules, &ability.slot, grant))
        .collect();
    lines.join("; ")
}

/// A finding about a grant with the names that cards use, in place of the ids that files do.
pub fn with_names(rules: &Ruleset, message: &str) -> String {
    let mut text = String::new();
    for piece in message.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_') {
        let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '_');
        text += rules.target_name(rules.buff_name(word));
        text += &piece[word.len()..];
    }
    capital(&text)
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

/// Whether its description is still the first one, and so should follow its grants.
pub fn is_drafted(rules: &Ruleset, ability: &Ability) -> bool {
    ability.description.trim() == draft(rules, ability)
}

/// The ability's own number, or the one that its slot fixes.
pub fn use_cost(rules: &Ruleset, ability: &Ability, cost: UseCost) -> Option<i64> {
    match GrantRules::of(rules, &ability.slot) {
        Some(slot) => slot.use_cost(ability, cost),
        None => cost.of(ability),
    }
}

/// `4 BP · cooldown 3`, or nothing where both are 0.
pub fn use_costs(rules: &Ruleset, ability: &Ability) -> Option<String> {
    let bp_cost = use_cost(rules, ability, UseCost::BpCost);
    let cooldown = use_cost(rules, ability, UseCost::Cooldown);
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

pub fn finding_with_names(rules: &Ruleset, finding: Finding) -> Finding {
    Finding {
        message: with_names(rules, &finding.message),
        ..finding
    }
}
