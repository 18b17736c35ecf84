//! Grants that are typed or pasted on a page in plain words.

use super::answer::other_grants;
use super::{Draft, Step, Topic};
use crate::model::{Field, GrantField, Record};
use crate::notation::grant_words::{self, Understood};
use crate::notation::unique::Mistake;
use crate::rules::grant::GrantRules;
use crate::rules::{Judge, describe};

/// `velocity allies 1 turn`.
pub(super) fn example(slot: GrantRules) -> String {
    let pair = slot.pairs().take(2).last().unwrap_or_default();
    let grant = describe::brief_grant(slot.rules, &slot.slot.takes, &slot.nearest_legal(&pair));
    grant.to_lowercase().replace(',', "")
}

impl Draft {
    /// The rules for words at a step that takes them: a slot's pick, or a grant's buff.
    fn rules_for_words<'a>(&self, judge: Judge<'a>, step: Step) -> Option<GrantRules<'a>> {
        match (step, self.subject(judge, step)) {
            (Step::Slot(slot, Topic::Pick), _) => GrantRules::of(judge.rules, &judge.slots()[slot].takes),
            (_, Record::Ability(ability)) if matches!(step.field(), Some(Field::Grant(_, GrantField::Buff))) => {
                GrantRules::of(judge.rules, &ability.slot)
            }
            _ => None,
        }
    }

    pub fn takes_words(&self, judge: Judge) -> bool {
        self.rules_for_words(judge, self.at).is_some()
    }

    /// Where words go that are pasted on a row which takes none: to its own grant, or else the first.
    pub fn step_for_words(&self, judge: Judge) -> Option<Step> {
        let index = self.at.grant().unwrap_or(0);
        let step = self.at.with(Field::Grant(index, GrantField::Buff));
        self.rules_for_words(judge, step).map(|_| step)
    }

    /// The grant that the words replace; `None` where they are the whole ability.
    fn replaced_grant(&self, grants_written: usize) -> Option<usize> {
        if grants_written == 1 { self.at.grant() } else { None }
    }

    /// `None` at a step that takes no words.
    pub fn read_words(&self, judge: Judge, text: &str) -> Option<Result<Understood, Mistake>> {
        let slot = self.rules_for_words(judge, self.at)?;
        Some(grant_words::read(judge.rules, text).and_then(|jotting| {
            let others = match (self.replaced_grant(jotting.grant_count()), self.subject(judge, self.at)) {
                (Some(index), Record::Ability(ability)) => other_grants(ability, index),
                _ => Vec::new(),
            };
            jotting.judge(slot, &others)
        }))
    }

    /// Puts the grants in. Of their rows, only those that the words leave open are still to be asked.
    pub(super) fn answer_words(&mut self, judge: Judge, words: &Understood) {
        let replaced = self.replaced_grant(words.grants.len());

        let first = self.at.with(Field::Grant(replaced.unwrap_or(0), GrantField::Buff));
        self.at = first;
        let Record::Ability(ability) = self.subject_mut(judge, first) else {
            return;
        };
        let mut kept = std::mem::take(&mut ability.grants);
        words.add_to(ability);
        if let Some(index) = replaced {
            let old = index.min(kept.len())..(index + 1).min(kept.len());
            kept.splice(old, ability.grants.drain(..));
            ability.grants = kept;
        }

        let mut settled: Vec<Field> = words.costs.iter().map(|(cost, _)| cost.field()).collect();
        for (index, completed) in (replaced.unwrap_or(0)..).zip(&words.grants) {
            for field in GrantField::all() {
                if completed.gaps.contains(&field) {
                    self.answered.remove(&first.with(Field::Grant(index, field)));
                } else {
                    settled.push(Field::Grant(index, field));
                }
            }
        }
        if replaced.is_none() {
            settled.push(Field::Grant(words.grants.len(), GrantField::Buff));
        }
        self.written = settled.into_iter().map(|field| first.with(field)).collect();
        self.answered.extend(&self.written);
    }
}
