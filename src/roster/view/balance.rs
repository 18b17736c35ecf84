//! Facts about a roster as a whole. No scores: the game does not say what a buff is worth.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::rivals::Rivals;
use super::side_by_side::SideBySide;
use crate::model::{Ability, Kind, Place, UseCost, Verdict};
use crate::rules::grant::GrantRules;
use crate::rules::{Judge, Source};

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
    /// For each faction, its `name`, its `units`, and each number of the side-by-side view.
    pub factions: Vec<Map<String, Value>>,
}

fn faction_facts(judge: Judge) -> Vec<Map<String, Value>> {
    let table = SideBySide::of_factions(judge);
    let mut factions = Vec::new();
    for (column, group) in table
        .groups
        .iter()
        .enumerate()
        .filter(|(_, group)| group.faction.is_some())
    {
        let ids: Vec<&str> = group.units.iter().map(|unit| &**judge.library.id(*unit)).collect();
        let mut facts = Map::from_iter([("name".into(), json!(group.name)), ("units".into(), json!(ids))]);
        for measure in table.measures.iter().filter(|measure| !measure.key.is_empty()) {
            facts.insert(measure.key.clone(), json!(measure.figures[column].number));
        }
        factions.push(facts);
    }
    factions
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

/// `by` has the same buffs and targets as `id`, and is no worse on any number and better on one.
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

impl<'a> Balance<'a> {
    pub fn of(judge: Judge<'a>) -> Self {
        let library = judge.library;
        let mut costs = Vec::new();
        for (place, ability) in library.places_of(Kind::Ability).zip(&library.abilities) {
            if judge.verdict(place) == Verdict::Legal
                && let Some(slot) = GrantRules::of(judge.rules, &ability.slot)
                && !UseCost::ALL.into_iter().all(|cost| slot.fixes(cost))
            {
                costs.extend(cost(slot, ability));
            }
        }
        let id = |place: Place| &**library.id(place);
        let rivals = Rivals::of(judge);
        let twins = rivals
            .twins
            .into_iter()
            .map(|group| group.into_iter().map(id).collect())
            .collect();
        let outclassed = rivals
            .beaten
            .into_iter()
            .map(|[worse, better]| Outclassed {
                id: id(worse),
                by: id(better),
            })
            .collect();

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
                .finished_units()
                .map(|(place, _)| unit_facts(judge, place))
                .collect(),
            costs,
            unused: ability_ids.filter(|id| judge.users(id).is_empty()).collect(),
            twins,
            outclassed,
            factions: faction_facts(judge),
            stale_descriptions: stale.map(|ability| &*ability.id).collect(),
        }
    }
}
