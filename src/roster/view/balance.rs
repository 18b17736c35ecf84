//! Facts about a roster as a whole. No scores: the game does not say what a buff is worth.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::model::{Ability, Kind, Verdict};
use crate::rules::ability::UseCost;
use crate::rules::grant::GrantRules;
use crate::rules::{Judge, Pick, Source, describe};

/// Records are named by id throughout.
#[derive(Serialize)]
pub struct Balance<'a> {
    pub units: Vec<UnitFacts<'a>>,
    /// Abilities whose BP cost and cooldown are the author's choice.
    pub costs: Vec<Cost<'a>>,
    pub unused: Vec<&'a str>,
    /// Groups that differ only in name, text and picture.
    pub twins: Vec<Vec<&'a str>>,
    pub outclassed: Vec<Outclassed<'a>>,
    pub stale_descriptions: Vec<&'a str>,
}

#[derive(Serialize)]
pub struct UnitFacts<'a> {
    pub id: &'a str,
    pub name: &'a str,
    pub points: i64,
    pub points_known: bool,
    pub verdict: Verdict,
    /// Buff to the keys of the slots that grant it.
    pub buffs: BTreeMap<&'a str, Vec<&'a str>>,
    /// It has a platform ability, whose effects are not known.
    pub has_platform_ability: bool,
}

#[derive(Clone, Copy, Serialize)]
pub struct Cost<'a> {
    pub id: &'a str,
    pub slot: &'a str,
    pub bp_cost: i64,
    pub cooldown: i64,
}

/// `id` has the same grants as `by`, yet costs no less and waits no less.
#[derive(Serialize)]
pub struct Outclassed<'a> {
    pub id: &'a str,
    pub by: &'a str,
}

fn unit_facts(judge: Judge<'_>) -> Vec<UnitFacts<'_>> {
    let units = judge.library.places_of(Kind::Unit).zip(&judge.library.units);
    let facts = units.map(|(place, unit)| {
        let picks = judge.picks(unit);
        let total = judge.points(unit);
        let mut buffs: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for (slot, pick) in judge.slots().iter().zip(&picks) {
            if let Some(Pick {
                source: Source::Composed(ability),
                ..
            }) = pick
            {
                ability
                    .grants
                    .iter()
                    .for_each(|grant| buffs.entry(&grant.buff).or_default().push(&slot.key));
            }
        }
        UnitFacts {
            id: &unit.id,
            name: judge.library.label(place),
            points: total.known(),
            points_known: !total.open,
            verdict: judge.verdict(place),
            buffs,
            has_platform_ability: picks
                .iter()
                .flatten()
                .any(|pick| matches!(pick.source, Source::Platform(_))),
        }
    });
    facts.collect()
}

fn cost<'a>(judge: Judge, ability: &'a Ability) -> Option<Cost<'a>> {
    let slot = GrantRules::of(judge.rules, &ability.slot)?;
    let [bp_cost, cooldown] = UseCost::ALL.map(|price| slot.price(ability, price));
    Some(Cost {
        id: &ability.id,
        slot: &ability.slot,
        bp_cost: bp_cost?,
        cooldown: cooldown?,
    })
}

fn twin_units(judge: Judge<'_>) -> impl Iterator<Item = Vec<&str>> {
    let interchangeable = judge.rules.slots_are_alike();
    let mut groups: BTreeMap<Vec<&str>, Vec<&str>> = BTreeMap::new();
    for unit in judge.library.units.iter().filter(|unit| !unit.slots.is_empty()) {
        let mut ids: Vec<&str> = unit.slots.ids().collect();
        if interchangeable {
            ids.sort_unstable();
        }
        groups.entry(ids).or_default().push(&unit.id);
    }
    groups.into_values()
}

impl<'a> Balance<'a> {
    pub fn of(judge: Judge<'a>) -> Self {
        let library = judge.library;
        let sound = library
            .places_of(Kind::Ability)
            .filter(|place| judge.verdict(*place) == Verdict::Legal);
        // The abilities of each set of grants, by price. A slot allows few prices, so comparing them all is cheap.
        let mut kinds: BTreeMap<_, BTreeMap<(i64, i64), Vec<&str>>> = BTreeMap::new();
        let mut costs = Vec::new();
        for ability in sound.map(|place| &library.abilities[place.index]) {
            let Some(cost) = cost(judge, ability) else { continue };
            let prices = kinds
                .entry((cost.slot, describe::grants_key(judge.rules, ability)))
                .or_default();
            prices.entry((cost.bp_cost, cost.cooldown)).or_default().push(cost.id);
            let chosen = GrantRules::of(judge.rules, cost.slot)
                .is_some_and(|slot| UseCost::ALL.iter().any(|price| slot.range(*price).fixed().is_none()));
            costs.extend(chosen.then_some(cost));
        }
        let mut outclassed = Vec::new();
        for prices in kinds.values() {
            for (price, ids) in prices {
                let better = prices
                    .range(..price)
                    .find(|(other, _)| other.1 <= price.1)
                    .and_then(|(_, ids)| ids.first());
                outclassed.extend(
                    better
                        .into_iter()
                        .flat_map(|by| ids.iter().map(|id| Outclassed { id, by })),
                );
            }
        }
        let twins = kinds
            .into_values()
            .flat_map(BTreeMap::into_values)
            .chain(twin_units(judge));
        let own = library
            .places_of(Kind::Ability)
            .chain(library.places_of(Kind::Platform));
        let stale = library
            .abilities
            .iter()
            .filter(|ability| judge.description_is_stale(ability));
        Balance {
            units: unit_facts(judge),
            costs,
            unused: own
                .map(|place| &**library.id(place))
                .filter(|id| judge.users(id).is_empty())
                .collect(),
            twins: twins.filter(|group| group.len() > 1).collect(),
            outclassed,
            stale_descriptions: stale.map(|ability| &*ability.id).collect(),
        }
    }
}
