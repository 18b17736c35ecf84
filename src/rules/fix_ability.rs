//! The legal ability that differs from an illegal one in the fewest fields.

use super::ability::UseCost;
use super::grant::GrantRules;
use super::text::TextRule;
use super::{Judge, describe};
use crate::model::text::shorten;
use crate::model::{Ability, Grant, GrantField, Icon, Platform, Text};

/// Grants past this many in a hand-edited file are dropped without being weighed.
const MOST_WEIGHED: usize = 6;

fn distance(one: &Grant, other: &Grant) -> usize {
    let numbers = GrantField::NUMBERS
        .into_iter()
        .filter(|field| one.number(*field) != other.number(*field));
    usize::from(one.buff != other.buff) + usize::from(one.target != other.target) + numbers.count()
}

/// For each buff the legal grant nearest to `grant`, nearest first.
fn neighbours(slot: GrantRules, grant: &Grant) -> Vec<(usize, Grant)> {
    let settle = |pair: Grant| {
        slot.nearest_legal(&Grant {
            buff: pair.buff,
            target: pair.target,
            ..grant.clone()
        })
    };
    let mut all: Vec<(usize, Grant)> = slot
        .pairs()
        .map(settle)
        .map(|own| (distance(grant, &own), own))
        .collect();
    // On a tie the buff stays, since it is what the author meant; a misspelt one goes to its likeliest spelling.
    all.sort_by_cached_key(|(cost, own)| (*cost, strsim::osa_distance(&own.buff, &shorten(&grant.buff, 60))));
    let mut seen = foldhash::HashSet::default();
    all.retain(|(_, own)| seen.insert(own.buff.to_string()));
    all.truncate(slot.rules.grants.max as usize);
    all
}

/// The cheapest way to finish `chosen` from `rest`: each grant is mended or dropped, and blanks make up the number.
fn best_grants(slot: GrantRules, chosen: &[Grant], rest: &[Grant]) -> Option<(usize, Vec<Grant>)> {
    let blank = Grant::default();
    let (grant, rest, needed) = match rest.split_first() {
        Some((grant, rest)) => (grant, rest, false),
        None if (chosen.len() as i64) < slot.rules.grants.min => (&blank, rest, true),
        None => return Some((0, chosen.to_vec())),
    };
    let room = (chosen.len() as i64) < slot.rules.grants.max;
    let options = neighbours(slot, grant)
        .into_iter()
        .filter(|(_, own)| room && chosen.iter().all(|other| other.buff != own.buff));
    let kept = options.map(|(cost, own)| (cost, [chosen, &[own]].concat()));
    let dropped = (!needed).then(|| (distance(grant, &blank), chosen.to_vec()));
    let finish = |(cost, chosen): (usize, Vec<Grant>)| {
        best_grants(slot, &chosen, rest).map(|(more, grants)| (cost + more, grants))
    };
    kept.chain(dropped).filter_map(finish).min_by_key(|(cost, _)| *cost)
}

/// The text itself if it is legal; otherwise cleaned and cut, or `fallback` where too little is left.
fn mend_text(rule: TextRule, text: &Text, fallback: &str) -> Text {
    if !rule.check(text).is_some_and(|finding| finding.is_error()) {
        return text.clone();
    }
    let cleaned: String = text.chars().map(|c| if rule.forbids(c) { ' ' } else { c }).collect();
    let enough = super::text::length(&cleaned) >= rule.limit.min;
    let text = if enough {
        cleaned.trim().to_owned()
    } else {
        format!("{} {fallback}", cleaned.trim()).trim().to_owned()
    };
    shorten(&text, rule.limit.max as usize).into_owned().into()
}

impl Judge<'_> {
    fn mend_in(&self, slot: GrantRules, ability: &Ability) -> Option<(usize, Ability)> {
        let (weighed, dropped) = ability.grants.split_at(ability.grants.len().min(MOST_WEIGHED));
        let (mut cost, grants) = best_grants(slot, &[], weighed)?;
        let mut mended = Ability {
            slot: slot.slot.takes.as_str().into(),
            grants,
            ..ability.clone()
        };
        cost += usize::from(mended.slot != ability.slot) + dropped.len();
        for price in UseCost::ALL
            .into_iter()
            .filter(|price| slot.check_price(*price, price.of(ability)).is_some())
        {
            let range = slot.range(price);
            price.set(
                &mut mended,
                Some(price.of(ability).unwrap_or(range.min).clamp(range.min, range.max)),
            );
            cost += 1;
        }
        Some((cost, mended))
    }

    /// The slots that an ability may be moved to: any if nothing uses it, and else the one that it is used in.
    fn may_have_slot(&self, id: &str, own: &str, slot: &crate::model::Slot) -> bool {
        let users = self
            .users(id)
            .iter()
            .filter(|place| place.kind == crate::model::Kind::Unit);
        let mut units = users.map(|place| &self.library.units[place.index]).peekable();
        match self.rules.slot_taking(own) {
            _ if units.peek().is_none() => true,
            Some(_) => slot.takes == own,
            None => units.any(|unit| unit.slots.get(&slot.key) == Some(id)),
        }
    }

    pub fn ability_fix(&self, ability: &Ability) -> Option<Ability> {
        let slots = self
            .rules
            .slot_kinds()
            .filter(|slot| self.may_have_slot(&ability.id, &ability.slot, slot));
        let mended = slots.filter_map(|slot| self.mend_in(GrantRules::of(self.rules, &slot.takes)?, ability));
        let (_, mut mended) = mended.min_by_key(|(cost, own)| (*cost, own.slot != ability.slot))?;
        mended.name = mend_text(TextRule::ability_name(self.rules), &ability.name, "Ability");
        let drafted = describe::draft(self.rules, &mended);
        mended.description = mend_text(TextRule::description(self.rules), &ability.description, &drafted);
        if self.check_ability_icon(&ability.icon).is_some() {
            mended.icon = self.icons().find(|icon| icon.suits(Icon::FOR_ABILITIES))?.id.clone();
        }
        self.ability_findings(&mended)
            .iter()
            .all(|finding| !finding.is_error())
            .then_some(mended)
    }

    /// A wrong surcharge becomes "not known": only the game can say what it is.
    pub fn platform_fix(&self, platform: &Platform) -> Option<Platform> {
        let mut slots = self
            .rules
            .slot_kinds()
            .filter(|slot| self.may_have_slot(&platform.id, &platform.slot, slot));
        let slot = self.rules.slot_taking(&platform.slot).or_else(|| slots.next())?;
        Some(Platform {
            slot: slot.takes.as_str().into(),
            name: mend_text(TextRule::LABEL, &platform.name, "Ability"),
            surcharge: platform.surcharge.filter(|n| *n >= 0),
            ..platform.clone()
        })
    }
}
