//! Facts about a roster as a whole. No scores: the game does not say what a buff is worth.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::model::{Ability, Kind, Place, UseCost, Verdict};
use crate::rules::grant::GrantRules;
use crate::rules::{Judge, Source, describe};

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

fn unit_facts(judge: Judge<'_>, place: Place) -> UnitFacts<'_> {
    let unit = &judge.library.units[place.index];
    let total = judge.points(unit);
    let mut facts = UnitFacts {
        id: &unit.id,
        name: judge.library.label(place),
        points: total.known(),
        points_known: !total.open,
        verdict: judge.verdict(place),
        buffs: BTreeMap::new(),
        has_platform_ability: false,
    };
    for (slot, pick) in judge.slots().iter().zip(judge.picks(unit)) {
        match pick.map(|pick| pick.source) {
            Some(Source::Composed(ability)) => {
                for grant in &ability.grants {
                    facts.buffs.entry(&grant.buff).or_default().push(&slot.key);
                }
            }
            Some(Source::Platform(_)) => facts.has_platform_ability = true,
            Some(Source::Listed(..)) | None => {}
        }
    }
    facts
}

fn cost<'a>(slot: GrantRules, ability: &'a Ability) -> Option<Cost<'a>> {
    Some(Cost {
        id: &ability.id,
        slot: &ability.slot,
        bp_cost: slot.use_cost(ability, UseCost::BpCost)?,
        cooldown: slot.use_cost(ability, UseCost::Cooldown)?,
    })
}

/// The ids of abilities that grant the same, by their BP cost and cooldown.
type Alike<'a> = BTreeMap<(i64, i64), Vec<&'a str>>;

/// A slot allows few costs, so comparing them all is cheap.
fn outclassed<'a>(alike: &Alike<'a>) -> Vec<Outclassed<'a>> {
    let mut found = Vec::new();
    for (&(bp_cost, cooldown), ids) in alike {
        let mut no_dearer = alike.range(..(bp_cost, cooldown));
        let better = no_dearer.find(|((_, other_cooldown), _)| *other_cooldown <= cooldown);
        if let Some(by) = better.and_then(|(_, ids)| ids.first()) {
            found.extend(ids.iter().map(|id| Outclassed { id, by }));
        }
    }
    found
}

/// The units' ids, grouped by their abilities.
fn units_by_kit(judge: Judge<'_>) -> Vec<Vec<&str>> {
    let mut groups: BTreeMap<Vec<&str>, Vec<&str>> = BTreeMap::new();
    for unit in judge.library.units.iter().filter(|unit| !unit.slots.is_empty()) {
        let mut kit: Vec<&str> = unit.slots.ids().collect();
        if judge.rules.slots_are_alike() {
            kit.sort_unstable();
        }
        groups.entry(kit).or_default().push(&unit.id);
    }
    groups.into_values().collect()
}

impl<'a> Balance<'a> {
    pub fn of(judge: Judge<'a>) -> Self {
        let library = judge.library;
        let mut costs = Vec::new();
        let mut by_grants: BTreeMap<(&str, String), Alike> = BTreeMap::new();
        for (place, ability) in library.places_of(Kind::Ability).zip(&library.abilities) {
            if judge.verdict(place) == Verdict::Legal
                && let Some(slot) = GrantRules::of(judge.rules, &ability.slot)
                && let Some(cost) = cost(slot, ability)
            {
                let alike = by_grants
                    .entry((cost.slot, describe::grants_key(judge.rules, ability)))
                    .or_default();
                alike.entry((cost.bp_cost, cost.cooldown)).or_default().push(cost.id);
                if !UseCost::ALL.into_iter().all(|cost| slot.fixes(cost)) {
                    costs.push(cost);
                }
            }
        }
        let outclassed = by_grants.values().flat_map(outclassed).collect();

        let mut twins: Vec<Vec<&str>> = by_grants.into_values().flat_map(BTreeMap::into_values).collect();
        twins.extend(units_by_kit(judge));
        twins.retain(|group| group.len() > 1);

        let abilities = library
            .places_of(Kind::Ability)
            .chain(library.places_of(Kind::Platform));
        let ability_ids = abilities.map(|place| &**library.id(place));
        let stale = library
            .abilities
            .iter()
            .filter(|ability| judge.description_is_stale(ability));
        Balance {
            units: library
                .places_of(Kind::Unit)
                .map(|place| unit_facts(judge, place))
                .collect(),
            costs,
            unused: ability_ids.filter(|id| judge.users(id).is_empty()).collect(),
            twins,
            outclassed,
            stale_descriptions: stale.map(|ability| &*ability.id).collect(),
        }
    }
}
