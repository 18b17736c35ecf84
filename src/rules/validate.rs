//! What a ruleset must satisfy for the judge and the wizard to work: sane sizes, no dangling word, no dead end.

use std::fmt::Display;

use foldhash::HashSet;

use super::grant::GrantRules;
use crate::model::ruleset::{Buff, Range};
use crate::model::text::{did_you_mean, is_unsafe, quote};
use crate::model::{Grant, GrantField, Icon, Ruleset, Slot, UseCost};

/// A JSON pointer into the ruleset, and what is wrong there.
pub type Fault = (String, String);

fn require(holds: bool, path: impl Display, cause: impl Display) -> Result<(), Fault> {
    if holds {
        Ok(())
    } else {
        Err((path.to_string(), cause.to_string()))
    }
}

fn within(number: i64, min: i64, max: i64, path: impl Display) -> Result<(), Fault> {
    let range = Range { min, max };
    require(
        range.contains(number),
        path,
        format_args!("must be {range}, not {number}"),
    )
}

fn range_within(range: Range, least: i64, most: i64, path: impl Display) -> Result<(), Fault> {
    within(range.min, least, most, format_args!("{path}/min"))?;
    within(range.max, range.min, most, format_args!("{path}/max"))
}

/// Ids must differ in more than letter case, since files may spell them in any.
fn distinct<'a>(ids: impl Iterator<Item = &'a str>, most: usize, list: &str, key: &str) -> Result<(), Fault> {
    let mut seen = HashSet::default();
    for (index, id) in ids.enumerate() {
        let path = format_args!("/{list}/{index}/{key}");
        require(index < most, path, format_args!("there may be at most {most} {list}"))?;
        let plain = !id.is_empty() && id.trim() == id && !id.contains(is_unsafe);
        require(plain, path, "must be text without outer spaces or control characters")?;
        require(
            seen.insert(id.to_lowercase()),
            path,
            format_args!("{} is there twice", quote(id)),
        )?;
    }
    Ok(())
}

fn known(word: &str, words: &[&str], what: &str, path: impl Display) -> Result<(), Fault> {
    if words.contains(&word) {
        return Ok(());
    }
    let hint = did_you_mean(word, words.iter().copied());
    Err((path.to_string(), format!("there is no {what} {}.{hint}", quote(word))))
}

fn check_sizes(rules: &Ruleset) -> Result<(), Fault> {
    let text = &rules.text;
    range_within(text.unit_name, 1, 2000, "/text/unit_name")?;
    range_within(text.ability_name, 1, 2000, "/text/ability_name")?;
    range_within(text.flavour, 0, 2000, "/text/flavour")?;
    range_within(text.description, 0, 2000, "/text/description")?;
    range_within(rules.grants, 1, 4, "/grants")?;
    distinct(
        rules.targets.iter().map(|target| target.id.as_str()),
        20,
        "targets",
        "id",
    )?;
    distinct(rules.buffs.iter().map(|buff| buff.id.as_str()), 200, "buffs", "id")
}

fn check_icons(rules: &Ruleset) -> Result<(), Fault> {
    distinct(rules.icons.iter().map(|icon| &*icon.id), 2000, "icons", "id")?;
    for (index, icon) in rules.icons.iter().enumerate() {
        for (position, tag) in icon.tags.iter().enumerate() {
            let path = format_args!("/icons/{index}/tags/{position}");
            known(
                &tag.trim().to_lowercase(),
                &[Icon::FOR_UNITS, Icon::FOR_ABILITIES],
                "use",
                path,
            )?;
        }
    }
    Ok(())
}

fn check_targets(rules: &Ruleset) -> Result<(), Fault> {
    for (index, target) in rules.targets.iter().enumerate() {
        if let Some(least) = target.min_radius {
            within(least, 1, 99, format_args!("/targets/{index}/min_radius"))?;
        }
    }
    Ok(())
}

fn check_options(rules: &Ruleset) -> Result<(), Fault> {
    if let Some(budget) = rules.options.budget {
        within(budget, 0, 1_000_000, "/options/budget")?;
    }
    if let Some(key) = rules.options.extra.keys().next() {
        return Err((format!("/options/{key}"), "there is no such option".into()));
    }
    Ok(())
}

fn check_catalog(rules: &Ruleset) -> Result<(), Fault> {
    distinct(rules.looks.iter().map(|look| look.id.as_str()), 2000, "looks", "id")?;
    distinct(
        rules.catalog.iter().map(|listed| listed.id.as_str()),
        100_000,
        "catalog",
        "id",
    )?;
    for (index, listed) in rules.catalog.iter().enumerate() {
        if listed.cost < 0 {
            within(listed.cost, 0, 1_000_000, format_args!("/catalog/{index}/cost"))?;
        }
    }
    let ids: HashSet<&str> = rules.catalog.iter().map(|listed| listed.id.as_str()).collect();
    for (index, pair) in rules.combos.iter().enumerate() {
        let both_listed = pair.iter().all(|id| ids.contains(id.as_str()));
        require(
            both_listed,
            format_args!("/combos/{index}"),
            "both must be ids in the catalog",
        )?;
    }
    match rules.budgets {
        Some(budgets) => range_within(budgets, 0, 9999, "/budgets"),
        None => Ok(()),
    }
}

fn check_slots(rules: &Ruleset) -> Result<(), Fault> {
    require(!rules.slots.is_empty(), "/slots", "a ruleset needs at least one slot")?;
    distinct(rules.slots.iter().map(|slot| slot.key.as_str()), 10, "slots", "key")?;
    if let Some(fewest) = rules.min_slots {
        within(fewest as i64, 1, rules.slots.len() as i64, "/min_slots")?;
    }
    for (index, slot) in rules.slots.iter().enumerate() {
        check_slot(rules, slot, &format!("/slots/{index}"))?;
    }
    Ok(())
}

fn check_slot(rules: &Ruleset, slot: &Slot, path: &str) -> Result<(), Fault> {
    within(slot.cost, 0, 9999, format_args!("{path}/cost"))?;
    let first_alike = rules.slot_taking(&slot.takes).unwrap_or(slot);
    let cause = "slots that take one word must compose alike";
    require(
        first_alike.compose == slot.compose,
        format_args!("{path}/compose"),
        cause,
    )?;
    let Some(envelope) = &slot.compose else { return Ok(()) };

    let cause = "a slot that composes needs a word of its own";
    require(!slot.takes.is_empty(), format_args!("{path}/takes"), cause)?;
    for cost in UseCost::ALL {
        range_within(
            envelope.range(cost),
            0,
            999,
            format_args!("{path}/compose/{}", cost.field().key()),
        )?;
    }
    for field in GrantField::numbers() {
        if let Some(most) = envelope.most(field) {
            within(most, 0, 99, format_args!("{path}/compose/max_{}", field.key()))?;
        }
    }
    let buffs = rules
        .buffs
        .iter()
        .filter(|buff| !buff.targets_in(slot).is_empty())
        .count();
    let cause = format!(
        "only {buffs} buffs have a target in {}, too few for an ability",
        slot.takes
    );
    require(buffs as i64 >= rules.grants.min, "/buffs", cause)?;
    let has_icon = rules.icons.iter().any(|icon| icon.suits(Icon::FOR_ABILITIES));
    require(has_icon, "/icons", "composing needs an icon tagged “ability”")
}

fn check_buff(rules: &Ruleset, buff: &Buff, path: &str) -> Result<(), Fault> {
    let composable = rules.slots.iter().filter(|slot| slot.compose.is_some());
    let slots: Vec<&str> = composable.map(|slot| slot.takes.as_str()).collect();
    let targets: Vec<&str> = rules.targets.iter().map(|target| target.id.as_str()).collect();
    for target in buff.value.keys() {
        known(target, &targets, "target", format_args!("{path}/value/{target}"))?;
    }
    for slot in buff.fixed_charges.keys() {
        known(slot, &slots, "slot", format_args!("{path}/fixed_charges/{slot}"))?;
    }
    for (slot, allowed) in &buff.targets {
        known(slot, &slots, "slot", format_args!("{path}/targets/{slot}"))?;
        for (index, target) in allowed.iter().enumerate() {
            let path = format!("{path}/targets/{slot}/{index}");
            known(target, &targets, "target", &path)?;
            require(
                !allowed[..index].contains(target),
                &path,
                format_args!("{target} is there twice"),
            )?;
            if let Some(field) = first_dead_end(rules, slot, &Grant::new(&buff.id, target)) {
                return Err((
                    path,
                    format!("no {} is legal for {} on {target} in {slot}", field.key(), buff.id),
                ));
            }
        }
    }
    Ok(())
}

/// A number for which the grant has no legal value.
fn first_dead_end(rules: &Ruleset, slot_word: &str, grant: &Grant) -> Option<GrantField> {
    let slot = GrantRules::of(rules, slot_word);
    GrantField::numbers().find(|field| slot.is_none_or(|slot| slot.ways(grant, *field) == 0))
}

pub fn validate(rules: &Ruleset) -> Result<(), Fault> {
    check_sizes(rules)?;
    check_icons(rules)?;
    check_targets(rules)?;
    check_options(rules)?;
    check_catalog(rules)?;
    check_slots(rules)?;
    for (index, buff) in rules.buffs.iter().enumerate() {
        check_buff(rules, buff, &format!("/buffs/{index}"))?;
    }
    Ok(())
}
