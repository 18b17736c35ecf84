//! Abilities and kits that another matches, or beats on every number.
//!
//! The game does not say what a buff is worth, so only abilities with the same buffs and targets are compared.

use std::cmp::Ordering;

use super::grant::GrantRules;
use super::{Judge, Pick, Source};
use crate::model::{Ability, Grant, GrantField, Kind, Place, Ruleset, UseCost};

pub const ASSUMPTION: &str = "More reach, turns and charges count as better, and so do less BP and a shorter \
                              cooldown. A grant with charges is not compared with one that has none.";

/// The closest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Twin,
    /// The other is no worse on any number, and better on one.
    Beaten,
    /// Only the BP cost or the cooldown differs, and not all in the other's favour.
    SameGrants,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lookalike {
    pub place: Place,
    pub likeness: Likeness,
}

/// Two comparisons as one; `None` where each side wins one.
fn both(one: Ordering, other: Ordering) -> Option<Ordering> {
    if one == other.reverse() && one != Ordering::Equal {
        None
    } else {
        Some(one.then(other))
    }
}

fn compare_numbers(ours: &Grant, theirs: &Grant) -> Option<Ordering> {
    let mut order = Ordering::Equal;
    for field in GrantField::numbers() {
        let (our, their) = (ours.number(field), theirs.number(field));
        let is_comparable = match field {
            GrantField::Value => our == their,
            GrantField::Charges => our.is_some() == their.is_some(),
            _ => true,
        };
        if !is_comparable {
            return None;
        }
        order = both(order, our.unwrap_or(0).cmp(&their.unwrap_or(0)))?;
    }
    Some(order)
}

fn compare_grants(ours: &Ability, theirs: &Ability) -> Option<Ordering> {
    if ours.slot != theirs.slot || ours.grants.len() != theirs.grants.len() {
        return None;
    }
    let mut order = Ordering::Equal;
    for grant in &ours.grants {
        let is_counterpart = |other: &&Grant| other.buff == grant.buff && other.target == grant.target;
        order = both(
            order,
            compare_numbers(grant, theirs.grants.iter().find(is_counterpart)?)?,
        )?;
    }
    Some(order)
}

/// `Less` where `theirs` beats `ours`, and `None` where neither is as good as the other on every number.
pub fn compare(rules: &Ruleset, ours: &Ability, theirs: &Ability) -> Option<Ordering> {
    let mut order = compare_grants(ours, theirs)?;
    let slot = GrantRules::of(rules, &ours.slot)?;
    for cost in UseCost::ALL {
        order = both(order, slot.use_cost(theirs, cost)?.cmp(&slot.use_cost(ours, cost)?))?;
    }
    Some(order)
}

fn compare_picks(rules: &Ruleset, ours: Option<Pick>, theirs: Option<Pick>) -> Option<Ordering> {
    let (Some(ours), Some(theirs)) = (ours, theirs) else {
        return (ours.is_none() && theirs.is_none()).then_some(Ordering::Equal);
    };
    match (ours.source, theirs.source) {
        _ if !ours.id().is_empty() && ours.id() == theirs.id() => Some(Ordering::Equal),
        (Source::Composed(ours), Source::Composed(theirs)) => compare(rules, ours, theirs),
        _ => None,
    }
}

fn likeness_of(order: Ordering) -> Option<Likeness> {
    match order {
        Ordering::Equal => Some(Likeness::Twin),
        Ordering::Less => Some(Likeness::Beaten),
        Ordering::Greater => None,
    }
}

impl Judge<'_> {
    /// The legal saved ability that is most like this one, apart from its own saved version.
    pub fn lookalike(&self, ability: &Ability, own: Option<Place>) -> Option<Lookalike> {
        let mut closest: Option<Lookalike> = None;
        for (place, other) in self.library.places_of(Kind::Ability).zip(&self.library.abilities) {
            let Some(grants) = compare_grants(ability, other) else {
                continue;
            };
            let likeness = match compare(self.rules, ability, other).and_then(likeness_of) {
                Some(likeness) => likeness,
                None if grants == Ordering::Equal => Likeness::SameGrants,
                None => continue,
            };
            let is_closer = closest.is_none_or(|closest| likeness < closest.likeness);
            if is_closer && Some(place) != own && self.pick_at(place).is_some_and(|pick| !pick.broken) {
                closest = Some(Lookalike { place, likeness });
            }
        }
        closest
    }

    fn compare_kit(&self, picks: &[Option<Pick>], place: Place) -> Option<Ordering> {
        let theirs = &self.library.units[place.index].slots;
        if self.rules.slots_are_alike() {
            let mut ours = picks.iter().flatten();
            let is_same =
                ours.clone().count() == theirs.ids().count() && ours.all(|pick| theirs.ids().any(|id| id == pick.id()));
            return is_same.then_some(Ordering::Equal);
        }
        let mut order = Ordering::Equal;
        for (slot, pick) in self.slots().iter().zip(picks) {
            let their_pick = theirs.get(&slot.key).and_then(|id| self.pick(id));
            order = both(order, compare_picks(self.rules, *pick, their_pick)?)?;
        }
        Some(order)
    }

    /// The saved unit whose kit is a twin of this one, or else beats it.
    pub fn kit_lookalike(&self, picks: &[Option<Pick>], own: Option<Place>) -> Option<Lookalike> {
        let mut slots = self.slots().iter().zip(picks);
        if picks.iter().all(Option::is_none) || slots.any(|(slot, pick)| pick.is_none() && !slot.optional) {
            return None;
        }
        let mut beaten = None;
        for (place, _) in self.library.finished_units().filter(|(place, _)| Some(*place) != own) {
            match self.compare_kit(picks, place).and_then(likeness_of) {
                Some(likeness @ Likeness::Twin) => return Some(Lookalike { place, likeness }),
                Some(likeness) => beaten = beaten.or(Some(Lookalike { place, likeness })),
                None => {}
            }
        }
        beaten
    }
}
