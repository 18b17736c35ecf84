//! The fewest swaps that mend a unit. A swap gives one slot another existing ability, or empties it if it is optional.

use std::cmp::Reverse;

use super::{Judge, Pick, unit};
use crate::model::lenient::Slots;
use crate::model::{Finding, Unit, Verdict};

/// More than anyone looks through.
const MOST_FIXES: usize = 200;
/// Where several slots must change, this many alike abilities are tried in each, which keeps the search short.
const MOST_ALIKE: usize = 9;

#[derive(Clone, Debug)]
pub struct UnitFix {
    pub unit: Unit,
    pub swaps: usize,
    /// Legal, or unchecked where a pick that stays depends on a fact that we lack.
    pub verdict: Verdict,
}

/// What a swap could put into a slot. No rule is ever met by adding an ability, so emptying an optional slot is
/// as good as any other swap.
fn candidates(judge: Judge<'_>, slot: usize, most_alike: usize) -> Vec<Option<Pick<'_>>> {
    if judge.slots()[slot].optional {
        return vec![None];
    }
    // The least used comes first, so that mending many units does not give them all the same. Of those, the
    // dearest that fits changes the unit's total least.
    let mut all: Vec<Pick> = judge.all_picks().collect();
    all.sort_by_cached_key(|pick| (judge.users(pick.id()).len(), Reverse(pick.surcharge())));
    let picks = judge.distinct_picks(all.into_iter(), slot, most_alike.max(judge.slots().len()));
    picks.into_iter().map(Some).collect()
}

/// Every way to choose `size` of a unit's slots, later slots first.
fn slot_sets(slots: usize, size: usize) -> Vec<Vec<usize>> {
    let mut sets = Vec::new();
    for mask in (0..1u32 << slots).rev() {
        if mask.count_ones() as usize == size {
            sets.push((0..slots).filter(|slot| mask & (1 << slot) != 0).collect());
        }
    }
    sets
}

struct Search<'a, 's> {
    judge: Judge<'a>,
    unit: &'s Unit,
    /// For each slot: what to try where it alone changes, and where others do too.
    all_candidates: &'s [Vec<Option<Pick<'a>>>],
    few_candidates: &'s [Vec<Option<Pick<'a>>>],
    swaps: usize,
    goal: Verdict,
    found: Vec<Unit>,
}

impl<'a> Search<'a, '_> {
    /// The number of swaps in the smallest fixes, which are left in `found`.
    fn run(&mut self) -> Option<usize> {
        let picks = self.judge.picks(self.unit);
        for swaps in 0..=picks.len() {
            self.swaps = swaps;
            for open in slot_sets(picks.len(), swaps) {
                let mut kept = picks.clone();
                for slot in &open {
                    kept[*slot] = None;
                }
                if (0..kept.len()).all(|slot| open.contains(&slot) || self.can_stay(&kept, slot)) {
                    self.fill(&mut kept, &open);
                }
            }
            if !self.found.is_empty() {
                return Some(swaps);
            }
        }
        None
    }

    fn can_stay(&self, kept: &[Option<Pick>], slot: usize) -> bool {
        match &kept[slot] {
            Some(pick) => self.judge.objection(slot, pick, &kept[..slot]).is_none(),
            None => {
                let id = self.unit.slots.get(&self.judge.slots()[slot].key);
                self.judge.check_vacancy(slot, id).is_none()
            }
        }
    }

    fn fill(&mut self, picks: &mut [Option<Pick<'a>>], open: &[usize]) {
        // A partial unit that already misses the goal can only get worse.
        if unit::verdict(&self.judge.check_together(picks)) > self.goal || self.judge.dead_end(picks).is_some() {
            return;
        }
        let Some((&slot, rest)) = open.split_first() else {
            self.found.push(self.unit_with(picks));
            return;
        };
        let candidates = if self.swaps == 1 {
            self.all_candidates
        } else {
            self.few_candidates
        };
        for &candidate in &candidates[slot] {
            if self.found.len() >= MOST_FIXES {
                break;
            }
            if candidate.is_none_or(|pick| self.judge.objection(slot, &pick, picks).is_none()) {
                picks[slot] = candidate;
                self.fill(picks, rest);
            }
        }
        picks[slot] = None;
    }

    fn unit_with(&self, picks: &[Option<Pick>]) -> Unit {
        let mut slots = Slots::default();
        for (slot, pick) in self.judge.slots().iter().zip(picks) {
            slots.set(&slot.key, pick.map(|pick| pick.id()));
        }
        Unit {
            slots,
            ..self.unit.clone()
        }
    }
}

impl Judge<'_> {
    /// Among the first few only, since each takes a look at every unit.
    fn put_twins_last(&self, mended: &mut [Unit], unit: &Unit) {
        let own = self.place(&unit.id);
        let first_few = mended.len().min(MOST_ALIKE);
        mended[..first_few].sort_by_cached_key(|unit| self.kit_lookalike(&self.picks(unit), own).is_some());
    }

    /// The smallest fixes that make a unit legal, led by any smaller ones that leave it unchecked; or why there is none.
    pub fn unit_fixes(&self, unit: &Unit) -> Result<Vec<UnitFix>, String> {
        if let Some(error) = self.unit_field_findings(unit).into_iter().find(Finding::is_error) {
            return Err(format!("No swap mends this. {}", error.message));
        }
        // A slot that does not exist is emptied by every fix.
        let strays = unit.slots.keys().filter(|key| !self.has_slot(key)).count();
        let [all_candidates, few_candidates] = [MOST_FIXES, MOST_ALIKE].map(|most_alike| {
            let slots = 0..self.slots().len();
            slots
                .map(|slot| candidates(*self, slot, most_alike))
                .collect::<Vec<_>>()
        });
        let mut fixes: Vec<UnitFix> = Vec::new();
        for goal in [Verdict::Legal, Verdict::Unchecked] {
            let mut search = Search {
                judge: *self,
                unit,
                all_candidates: &all_candidates,
                few_candidates: &few_candidates,
                swaps: 0,
                goal,
                found: Vec::new(),
            };
            let Some(swaps) = search.run() else { continue };
            let swaps = swaps + strays;
            if fixes.iter().all(|fix| swaps < fix.swaps) {
                self.put_twins_last(&mut search.found, unit);
                let found = search.found.into_iter().map(|unit| UnitFix {
                    unit,
                    swaps,
                    verdict: goal,
                });
                fixes.splice(0..0, found);
            }
        }
        if fixes.is_empty() {
            return Err("No swap among your abilities makes this legal.".into());
        }
        Ok(fixes)
    }
}
