//! The legal abilities that differ from an illegal one in the fewest fields.

use foldhash::HashSet;

use super::grant::GrantRules;
use super::text::{TextRule, length};
use super::{Judge, describe};
use crate::model::text::shorten;
use crate::model::{Ability, Finding, Grant, GrantField, Icon, Kind, Platform, Slot, Text, UseCost};

/// Grants past this many in a hand-edited file are dropped without being weighed.
const MOST_WEIGHED: usize = 6;
/// Of the versions of one grant, and of the whole ability.
const MOST_WAYS: usize = 20;

#[derive(Clone, Copy, PartialEq)]
enum Buffs {
    Kept,
    Any,
}

/// A legal version of something, and how many fields had to change for it.
struct Mended<T> {
    changes: usize,
    result: T,
}

fn distance(one: &Grant, other: &Grant) -> usize {
    let numbers = GrantField::numbers().filter(|field| one.number(*field) != other.number(*field));
    usize::from(one.buff != other.buff) + usize::from(one.target != other.target) + numbers.count()
}

/// The legal grants nearest to `grant`, nearest first: of enough buffs that the ability's other grants leave one.
fn neighbours(slot: GrantRules, grant: &Grant, buffs: Buffs) -> Vec<Mended<Grant>> {
    let mut all = Vec::new();
    let is_free = buffs == Buffs::Any || slot.targets_of(&grant.buff).is_empty();
    for pair in slot.pairs().filter(|pair| is_free || pair.buff == grant.buff) {
        let result = slot.nearest_legal(&Grant {
            buff: pair.buff,
            target: pair.target,
            ..grant.clone()
        });
        all.push(Mended {
            changes: distance(grant, &result),
            result,
        });
    }
    // On a tie the buff stays, since it is what the author meant; a misspelt one goes to its likeliest spelling.
    let typed = shorten(&grant.buff, 60);
    all.sort_by_cached_key(|mended| (mended.changes, strsim::osa_distance(&mended.result.buff, &typed)));
    let mut seen = HashSet::default();
    let firsts = all.iter().filter(|mended| seen.insert(&*mended.result.buff));
    let furthest = firsts
        .take(slot.rules.grants.max as usize)
        .last()
        .map(|mended| mended.changes);
    all.retain(|mended| Some(mended.changes) <= furthest);
    // The search grows as a power of the number of grants.
    all.truncate(if slot.rules.grants.max > 2 { 6 } else { MOST_WAYS });
    all
}

fn smallest<T>(mut ways: Vec<Mended<T>>) -> Vec<Mended<T>> {
    let fewest = ways.iter().map(|way| way.changes).min();
    ways.retain(|way| Some(way.changes) == fewest);
    ways.truncate(MOST_WAYS);
    ways
}

/// The cheapest ways to finish `chosen` from `rest`: each grant is mended or dropped, and blanks make up the number.
fn best_grants(slot: GrantRules, chosen: &[Grant], rest: &[Grant], buffs: Buffs) -> Vec<Mended<Vec<Grant>>> {
    let limit = slot.rules.grants;
    if rest.is_empty() && chosen.len() as i64 >= limit.min {
        return vec![Mended {
            changes: 0,
            result: chosen.to_vec(),
        }];
    }
    let blank = Grant::default();
    let (grant, later) = rest.split_first().unwrap_or((&blank, &[]));

    let mut ways = Vec::new();
    if (chosen.len() as i64) < limit.max {
        for Mended { changes, result } in neighbours(slot, grant, buffs) {
            if chosen.iter().all(|other| other.buff != result.buff) {
                ways.push(Mended {
                    changes,
                    result: [chosen, &[result]].concat(),
                });
            }
        }
    }
    if !rest.is_empty() {
        ways.push(Mended {
            changes: distance(grant, &blank),
            result: chosen.to_vec(),
        });
    }

    let mut finished = Vec::new();
    for way in ways {
        for mut whole in best_grants(slot, &way.result, later, buffs) {
            whole.changes += way.changes;
            finished.push(whole);
        }
    }
    smallest(finished)
}

/// The text itself if it is legal; otherwise cleaned and cut, with `filler` where too little is left.
fn mend_text(rule: TextRule, text: &Text, filler: &str) -> Text {
    if !rule.check(text).is_some_and(|finding| finding.is_error()) {
        return text.clone();
    }
    let mut cleaned = text.replace(|c| rule.forbids(c), " ");
    if length(&cleaned) < rule.limit.min {
        cleaned = format!("{} {filler}", cleaned.trim());
    }
    shorten(cleaned.trim(), rule.limit.max as usize).into_owned().into()
}

fn with_grants(slot: GrantRules, ability: &Ability, grants: Mended<Vec<Grant>>) -> Mended<Ability> {
    let dropped = ability.grants.len().saturating_sub(MOST_WEIGHED);
    let mut result = Ability {
        slot: slot.slot.takes.as_str().into(),
        grants: grants.result,
        ..ability.clone()
    };
    let mut changes = grants.changes + dropped + usize::from(result.slot != ability.slot);
    for cost in UseCost::ALL {
        if slot.check_use_cost(cost, cost.of(ability)).is_some() {
            let range = slot.envelope.range(cost);
            let nearest = cost.of(ability).unwrap_or(range.min).clamp(range.min, range.max);
            cost.set(&mut result, Some(nearest));
            changes += 1;
        }
    }
    Mended { changes, result }
}

impl Judge<'_> {
    /// The slots that an ability may be moved to: any if nothing uses it, and else the one that it is used in.
    fn may_have_slot(&self, id: &str, slot_word: &str, slot: &Slot) -> bool {
        let users = self.users(id).iter().filter(|place| place.kind == Kind::Unit);
        let mut units = users.map(|place| &self.library.units[place.index]).peekable();
        if units.peek().is_none() {
            true
        } else if self.rules.slot_taking(slot_word).is_some() {
            slot.takes == slot_word
        } else {
            units.any(|unit| unit.slots.get(&slot.key) == Some(id))
        }
    }

    fn versions(&self, ability: &Ability, buffs: Buffs) -> Vec<Mended<Ability>> {
        let weighed = &ability.grants[..ability.grants.len().min(MOST_WEIGHED)];
        let mut versions = Vec::new();
        for slot in self.rules.slot_kinds() {
            if self.may_have_slot(&ability.id, &ability.slot, slot)
                && let Some(slot) = GrantRules::of(self.rules, &slot.takes)
            {
                let ways = best_grants(slot, &[], weighed, buffs).into_iter();
                versions.extend(ways.map(|grants| with_grants(slot, ability, grants)));
            }
        }
        versions.sort_by_key(|version| (version.result.slot != ability.slot, version.changes));
        versions
    }

    fn with_legal_texts(&self, ability: &Ability, mut mended: Ability) -> Option<Ability> {
        mended.name = mend_text(TextRule::ability_name(self.rules), &ability.name, "Ability");
        let drafted = describe::draft(self.rules, &mended);
        mended.description = if describe::is_drafted(self.rules, ability) {
            drafted.into()
        } else {
            mend_text(TextRule::description(self.rules), &ability.description, &drafted)
        };
        if self.check_ability_icon(&ability.icon).is_some() {
            mended.icon = self.icons().find(|icon| icon.suits(Icon::FOR_ABILITIES))?.id.clone();
        }
        let is_legal = !self.ability_findings(&mended).iter().any(Finding::is_error);
        is_legal.then_some(mended)
    }

    /// Every fix with the fewest changes, led by the smallest that keeps the buffs, since they are what the author
    /// meant. A number goes to its nearest legal value.
    pub fn ability_fixes(&self, ability: &Ability) -> Vec<Ability> {
        let keeps_buffs = |version: &Mended<Ability>| {
            let buffs =
                |ability: &Ability| -> Vec<Text> { ability.grants.iter().map(|grant| grant.buff.clone()).collect() };
            buffs(&version.result) == buffs(ability)
        };
        let faithful = self.versions(ability, Buffs::Kept).into_iter().find(keeps_buffs);
        let mut fixes = Vec::new();
        for version in faithful.into_iter().chain(smallest(self.versions(ability, Buffs::Any))) {
            if let Some(fix) = self.with_legal_texts(ability, version.result)
                && !fixes.contains(&fix)
            {
                fixes.push(fix);
            }
        }
        fixes
    }

    /// A wrong surcharge becomes "not known": only the game can say what it is.
    pub fn platform_fix(&self, platform: &Platform) -> Option<Platform> {
        let mut possible = self
            .rules
            .slot_kinds()
            .filter(|slot| self.may_have_slot(&platform.id, &platform.slot, slot));
        let slot = self.rules.slot_taking(&platform.slot).or_else(|| possible.next())?;
        Some(Platform {
            slot: slot.takes.as_str().into(),
            name: mend_text(TextRule::LABEL, &platform.name, "Ability"),
            surcharge: platform.surcharge.filter(|points| *points >= 0),
            ..platform.clone()
        })
    }
}
