//! Grants in words. Only what the record says: the game does not publish what a buff does.

use super::ability::UseCost;
use super::grant::GrantRules;
use crate::model::text::{count, shorten};
use crate::model::{Ability, Grant, GrantField, Ruleset};

/// `Velocity on allies within 1 hex for 2 turns`.
pub fn grant(rules: &Ruleset, grant: &Grant) -> String {
    let named =
        |name: Option<&String>, id: &str| name.filter(|name| !name.is_empty()).map_or(id, |name| name).to_owned();
    let mut text = named(rules.buff(&grant.buff).map(|buff| &buff.name), grant.buff.or("No buff"));
    text.extend(grant.value.map(|value| format!(" {value:+}")));
    text += &format!(
        " on {}",
        named(
            rules.target(&grant.target).map(|target| &target.name),
            grant.target.or("?")
        )
    );
    text.extend(
        grant
            .radius
            .filter(|n| *n != 0)
            .map(|n| format!(" within {}", count(n, "hex"))),
    );
    text.extend(grant.duration.map(|n| format!(" for {}", count(n, "turn"))));
    text.extend(grant.charges.map(|n| format!(", {}", count(n, "charge"))));
    text
}

/// The grant without zeros that only mean "none", so that equal meanings compare equal.
pub fn plain_grant(rules: &Ruleset, slot_word: &str, grant: &Grant) -> Grant {
    let always_on = rules
        .envelope(slot_word)
        .is_some_and(|(_, envelope)| envelope.max_duration.is_none());
    Grant {
        radius: grant.radius.filter(|n| *n != 0),
        duration: grant.duration.filter(|n| *n != 0 || !always_on),
        ..grant.clone()
    }
}

pub fn grants(rules: &Ruleset, ability: &Ability) -> Vec<String> {
    ability
        .grants
        .iter()
        .map(|own| grant(rules, &plain_grant(rules, &ability.slot, own)))
        .collect()
}

/// A first description, cut to the limit.
pub fn draft(rules: &Ruleset, ability: &Ability) -> String {
    let sentences: Vec<String> = grants(rules, ability).into_iter().map(|line| line + ".").collect();
    shorten(&sentences.join(" "), rules.text.description.max as usize).into_owned()
}

/// `4 BP · cooldown 3`, or nothing where both are 0.
pub fn price(rules: &Ruleset, ability: &Ability) -> Option<String> {
    let slot = GrantRules::of(rules, &ability.slot);
    let numbers = UseCost::ALL.map(|price| slot.map_or(price.of(ability), |slot| slot.price(ability, price)));
    let [bp_cost, cooldown] = numbers.map(|n| n.map_or("?".into(), |n| n.to_string()));
    (numbers != [Some(0); 2]).then(|| format!("{bp_cost} BP · cooldown {cooldown}"))
}

/// One field of a grant: `ALLIES`, `2 hexes`, `+1`, `none`.
pub fn field(grant: &Grant, field: GrantField) -> String {
    match field {
        GrantField::Buff => grant.buff.or("none").to_owned(),
        GrantField::Target => grant.target.or("none").to_owned(),
        _ => number(field, grant.number(field)),
    }
}

pub fn number(field: GrantField, n: Option<i64>) -> String {
    match (field, n) {
        (_, None) => "none".into(),
        (GrantField::Radius, Some(n)) => count(n, "hex"),
        (GrantField::Duration, Some(n)) => count(n, "turn"),
        (GrantField::Charges, Some(n)) => count(n, "charge"),
        (_, Some(n)) => format!("{n:+}"),
    }
}

/// Text that is equal for two abilities exactly when they grant the same, in whatever order.
pub fn grants_key(rules: &Ruleset, ability: &Ability) -> String {
    let key = |grant: &Grant| {
        let grant = plain_grant(rules, &ability.slot, grant);
        let numbers = GrantField::NUMBERS.map(|field| grant.number(field).map(|n| n.to_string()).unwrap_or_default());
        format!("{} {} {}", grant.buff, grant.target, numbers.join(","))
    };
    let mut keys: Vec<String> = ability.grants.iter().map(key).collect();
    keys.sort_unstable();
    keys.join(";")
}

/// Checksums of an ability's description and grants. Libraries store these, so the recipe is frozen.
pub fn description_checksum(rules: &Ruleset, ability: &Ability) -> String {
    let [text, grants] =
        [ability.description.trim(), &grants_key(rules, ability)].map(|own| crc32fast::hash(own.as_bytes()));
    format!("{text:08x}-{grants:08x}")
}
