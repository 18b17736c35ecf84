//! What a ruleset must satisfy for the judge and the wizard to work: sane sizes, no dangling word, no dead end.

use foldhash::HashSet;

use super::grant::GrantRules;
use crate::model::ruleset::{Buff, Range};
use crate::model::text::{did_you_mean, is_unsafe, quote};
use crate::model::{GrantField, Icon, Ruleset};

/// A JSON pointer into the ruleset, and what is wrong there.
pub type Fault = (String, String);

fn require(holds: bool, path: impl ToString, cause: impl ToString) -> Result<(), Fault> {
    if holds {
        Ok(())
    } else {
        Err((path.to_string(), cause.to_string()))
    }
}

fn within(n: i64, min: i64, max: i64, path: String) -> Result<(), Fault> {
    require(
        (min..=max).contains(&n),
        path,
        format_args!("must be {}, not {n}", Range { min, max }),
    )
}

fn range(own: Range, least: i64, most: i64, path: &str) -> Result<(), Fault> {
    within(own.min, least, most, format!("{path}/min"))?;
    within(own.max, own.min, most, format!("{path}/max"))
}

/// Ids must differ in more than letter case, since files may spell them in any.
fn distinct<'a>(ids: impl Iterator<Item = &'a str>, most: usize, list: &str, key: &str) -> Result<(), Fault> {
    let mut seen = HashSet::default();
    for (n, id) in ids.enumerate() {
        let path = format_args!("/{list}/{n}/{key}");
        require(n < most, path, format_args!("there may be at most {most} {list}"))?;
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

fn known<'a>(word: &str, words: impl Iterator<Item = &'a str> + Clone, what: &str, path: String) -> Result<(), Fault> {
    if words.clone().any(|own| own == word) {
        return Ok(());
    }
    Err((
        path,
        format!("there is no {what} {}.{}", quote(word), did_you_mean(word, words)),
    ))
}

fn slots(rules: &Ruleset) -> Result<(), Fault> {
    require(!rules.slots.is_empty(), "/slots", "a ruleset needs at least one slot")?;
    distinct(rules.slots.iter().map(|slot| slot.key.as_str()), 10, "slots", "key")?;
    rules.min_slots.map_or(Ok(()), |n| {
        within(n as i64, 1, rules.slots.len() as i64, "/min_slots".into())
    })?;
    for (n, slot) in rules.slots.iter().enumerate() {
        within(slot.cost, 0, 9999, format!("/slots/{n}/cost"))?;
        let first = rules.slot_taking(&slot.takes).unwrap_or(slot);
        require(
            first.compose == slot.compose,
            format!("/slots/{n}/compose"),
            "slots that take one word must compose alike",
        )?;
        let Some(envelope) = &slot.compose else { continue };
        require(
            !slot.takes.is_empty(),
            format!("/slots/{n}/takes"),
            "a slot that composes needs a word of its own",
        )?;
        range(envelope.bp_cost, 0, 999, &format!("/slots/{n}/compose/bp_cost"))?;
        range(envelope.cooldown, 0, 999, &format!("/slots/{n}/compose/cooldown"))?;
        let most = [
            ("radius", envelope.max_radius),
            ("duration", envelope.max_duration.unwrap_or(0)),
            ("charges", envelope.max_charges),
        ];
        most.into_iter()
            .try_for_each(|(key, most)| within(most, 0, 99, format!("/slots/{n}/compose/max_{key}")))?;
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
        let icon = rules.icons.iter().any(|icon| icon.suits(Icon::FOR_ABILITIES));
        require(icon, "/icons", "composing needs an icon tagged “ability”")?;
    }
    Ok(())
}

fn buff(rules: &Ruleset, buff: &Buff, path: &str) -> Result<(), Fault> {
    let slots = || {
        rules
            .slots
            .iter()
            .filter(|slot| slot.compose.is_some())
            .map(|slot| slot.takes.as_str())
    };
    let targets = || rules.targets.iter().map(|target| target.id.as_str());
    buff.value
        .keys()
        .try_for_each(|target| known(target, targets(), "target", format!("{path}/value/{target}")))?;
    buff.fixed_charges
        .keys()
        .try_for_each(|slot| known(slot, slots(), "slot", format!("{path}/fixed_charges/{slot}")))?;
    for (word, ids) in &buff.targets {
        known(word, slots(), "slot", format!("{path}/targets/{word}"))?;
        for (n, id) in ids.iter().enumerate() {
            let path = format!("{path}/targets/{word}/{n}");
            known(id, targets(), "target", path.clone())?;
            require(!ids[..n].contains(id), &path, format_args!("{id} is there twice"))?;
            let grant = crate::model::Grant {
                buff: buff.id.as_str().into(),
                target: id.as_str().into(),
                ..Default::default()
            };
            let stuck = |field: &GrantField| {
                GrantRules::of(rules, word).is_none_or(|slot| slot.legal_numbers(&grant, *field).is_empty())
            };
            if let Some(field) = GrantField::NUMBERS.into_iter().find(stuck) {
                return Err((
                    path,
                    format!("no {} is legal for {} on {id} in {word}", field.key(), buff.id),
                ));
            }
        }
    }
    Ok(())
}

pub fn validate(rules: &Ruleset) -> Result<(), Fault> {
    let text = &rules.text;
    range(text.unit_name, 1, 2000, "/text/unit_name")?;
    range(text.ability_name, 1, 2000, "/text/ability_name")?;
    range(text.flavour, 0, 2000, "/text/flavour")?;
    range(text.description, 0, 2000, "/text/description")?;
    range(rules.grants, 1, 4, "/grants")?;
    distinct(
        rules.targets.iter().map(|target| target.id.as_str()),
        20,
        "targets",
        "id",
    )?;
    distinct(rules.buffs.iter().map(|buff| buff.id.as_str()), 200, "buffs", "id")?;
    distinct(rules.icons.iter().map(|icon| &*icon.id), 2000, "icons", "id")?;
    for (n, icon) in rules.icons.iter().enumerate() {
        let uses = || [Icon::FOR_UNITS, Icon::FOR_ABILITIES].into_iter();
        let mut tags = icon.tags.iter().enumerate();
        tags.try_for_each(|(k, tag)| {
            known(
                &tag.trim().to_lowercase(),
                uses(),
                "use",
                format!("/icons/{n}/tags/{k}"),
            )
        })?;
    }
    for (n, target) in rules.targets.iter().enumerate() {
        target
            .min_radius
            .map_or(Ok(()), |least| within(least, 1, 99, format!("/targets/{n}/min_radius")))?;
    }
    rules
        .options
        .budget
        .map_or(Ok(()), |n| within(n, 0, 1_000_000, "/options/budget".into()))?;
    if let Some(key) = rules.options.extra.keys().next() {
        return Err((format!("/options/{key}"), "there is no such option".into()));
    }
    distinct(rules.looks.iter().map(|look| look.id.as_str()), 2000, "looks", "id")?;
    distinct(
        rules.catalog.iter().map(|listed| listed.id.as_str()),
        100_000,
        "catalog",
        "id",
    )?;
    if let Some((n, listed)) = rules.catalog.iter().enumerate().find(|(_, listed)| listed.cost < 0) {
        within(listed.cost, 0, 1_000_000, format!("/catalog/{n}/cost"))?;
    }
    let ids: HashSet<&str> = rules.catalog.iter().map(|listed| listed.id.as_str()).collect();
    if let Some(n) = rules
        .combos
        .iter()
        .position(|pair| !pair.iter().all(|id| ids.contains(id.as_str())))
    {
        return Err((format!("/combos/{n}"), "both must be ids in the catalog".into()));
    }
    rules.budgets.map_or(Ok(()), |own| range(own, 0, 9999, "/budgets"))?;
    slots(rules)?;
    rules
        .buffs
        .iter()
        .enumerate()
        .try_for_each(|(n, own)| buff(rules, own, &format!("/buffs/{n}")))
}
