//! Every group of twins in a roster, and every ability that another beats.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::model::{Ability, GrantField, Kind, Place, UseCost, Verdict};
use crate::rules::{Judge, describe, likeness};

pub struct Rivals {
    /// Abilities, then units, that differ only in name, text and picture.
    pub twins: Vec<Vec<Place>>,
    /// The worse, and then one that beats it.
    pub beaten: Vec<[Place; 2]>,
}

/// Equal for twins: the slot, the grants and the use costs.
type Signature<'a> = (&'a str, String, [Option<i64>; 2]);

fn signature<'a>(judge: Judge, ability: &'a Ability) -> Signature<'a> {
    let costs = UseCost::ALL.map(|cost| describe::use_cost(judge.rules, ability, cost));
    (&ability.slot, describe::grants_key(judge.rules, ability), costs)
}

/// Only for ordering the search: whatever beats an ability has a higher sum.
fn sum_of_numbers(judge: Judge, ability: &Ability) -> i64 {
    let grants = ability.grants.iter();
    let numbers = grants.flat_map(|grant| GrantField::numbers().filter_map(|field| grant.number(field)));
    let costs = UseCost::ALL
        .into_iter()
        .filter_map(|cost| describe::use_cost(judge.rules, ability, cost));
    numbers.sum::<i64>() - costs.sum::<i64>()
}

/// `groups` are twins. Each is held only against the unbeaten ones with its buffs and targets.
fn beaten(judge: Judge, groups: &[Vec<Place>]) -> Vec<[Place; 2]> {
    let ability = |group: &[Place]| &judge.library.abilities[group[0].index];
    let mut strongest_first: Vec<&Vec<Place>> = groups.iter().collect();
    strongest_first.sort_by_cached_key(|group| Reverse(sum_of_numbers(judge, ability(group))));
    let mut unbeaten: HashMap<Vec<(&str, &str)>, Vec<&Vec<Place>>> = HashMap::default();
    let mut found = Vec::new();
    for group in strongest_first {
        let ours = ability(group);
        let mut pairs: Vec<(&str, &str)> = ours.grants.iter().map(|grant| (&*grant.buff, &*grant.target)).collect();
        pairs.sort_unstable();
        let peers = unbeaten.entry(pairs).or_default();
        let beats_ours =
            |peer: &&&Vec<Place>| likeness::compare(judge.rules, ours, ability(peer)) == Some(Ordering::Less);
        match peers.iter().find(beats_ours) {
            Some(better) => found.extend(group.iter().map(|worse| [*worse, better[0]])),
            None => peers.push(group),
        }
    }
    found.sort_unstable();
    found
}

/// The units, grouped by their abilities. `first_twins` leads from an ability's id to that of its first twin.
fn units_by_kit<'a>(judge: Judge<'a>, first_twins: &HashMap<&'a str, &'a str>) -> Vec<Vec<Place>> {
    let mut groups: BTreeMap<Vec<&str>, Vec<Place>> = BTreeMap::new();
    for (place, unit) in judge
        .library
        .finished_units()
        .filter(|(_, unit)| !unit.slots.is_empty())
    {
        let mut kit: Vec<&str> = unit.slots.ids().map(|id| *first_twins.get(id).unwrap_or(&id)).collect();
        if judge.rules.slots_are_alike() {
            kit.sort_unstable();
        }
        groups.entry(kit).or_default().push(place);
    }
    groups.into_values().collect()
}

impl Rivals {
    pub fn of(judge: Judge) -> Rivals {
        let library = judge.library;
        let mut by_signature: BTreeMap<Signature, Vec<Place>> = BTreeMap::new();
        for (place, ability) in library.places_of(Kind::Ability).zip(&library.abilities) {
            if judge.verdict(place) == Verdict::Legal {
                by_signature.entry(signature(judge, ability)).or_default().push(place);
            }
        }
        let mut twins: Vec<Vec<Place>> = by_signature.into_values().collect();
        let beaten = beaten(judge, &twins);
        let mut first_twins = HashMap::default();
        for group in &twins {
            first_twins.extend(
                group[1..]
                    .iter()
                    .map(|twin| (&**library.id(*twin), &**library.id(group[0]))),
            );
        }
        twins.extend(units_by_kit(judge, &first_twins));
        twins.retain(|group| group.len() > 1);
        Rivals { twins, beaten }
    }
}
