//! The fewest swaps that mend a unit. A swap gives one slot another existing ability, or empties it if it is optional.

use foldhash::HashMap;

use super::{Judge, Pick, unit};
use crate::model::{Unit, Verdict};

/// Enough alternatives to choose among.
const MOST_FIXES: usize = 9;

#[derive(Clone, Debug)]
pub struct UnitFix {
    pub unit: Unit,
    pub swaps: usize,
    /// Legal, or unchecked where a pick that stays depends on a fact that we lack.
    pub verdict: Verdict,
}

struct Search<'a> {
    judge: Judge<'a>,
    /// What each slot could be given.
    candidates: Vec<Vec<Option<Pick<'a>>>>,
    goal: Verdict,
    found: Vec<Vec<Option<Pick<'a>>>>,
}

impl<'a> Search<'a> {
    /// No rule is ever met by adding an ability, so emptying an optional slot is as good as any other swap.
    /// Of abilities that the rules cannot tell apart only a few are kept, which keeps a large library quick.
    fn candidates(judge: Judge<'a>, slot: usize) -> Vec<Option<Pick<'a>>> {
        if judge.slots()[slot].optional {
            return vec![None];
        }
        let mut alike: HashMap<_, usize> = HashMap::default();
        let mut picks: Vec<Pick> = (judge
            .all_picks()
            .filter(|pick| judge.objection(slot, pick, &[]).is_none()))
        .filter(|pick| {
            let limited: Vec<bool> = judge.options.limits.keys().map(|tag| pick.has_tag(tag)).collect();
            let seen = alike
                .entry((
                    pick.surcharge(),
                    limited,
                    judge.has_rivals(pick.id()).then(|| pick.id()),
                ))
                .or_default();
            *seen += 1;
            *seen <= MOST_FIXES.max(judge.slots().len())
        })
        .collect();
        // The dearest that fits changes the unit's total least.
        picks.sort_by_key(|pick| std::cmp::Reverse(pick.surcharge()));
        picks.into_iter().map(Some).collect()
    }

    fn fill(&mut self, picks: &mut [Option<Pick<'a>>], open: &[usize]) {
        // A partial unit that already misses the goal can only get worse.
        if unit::verdict(&self.judge.check_together(picks)) > self.goal {
            return;
        }
        let Some((&slot, rest)) = open.split_first() else {
            return self.found.push(picks.to_vec());
        };
        for n in 0..self.candidates[slot].len() {
            let candidate = self.candidates[slot][n];
            if self.found.len() < MOST_FIXES
                && candidate.is_none_or(|pick| self.judge.objection(slot, &pick, picks).is_none())
            {
                picks[slot] = candidate;
                self.fill(picks, rest);
            }
        }
        picks[slot] = None;
    }

    /// The number of swaps in the smallest fixes, which are left in `found`.
    fn run(&mut self, unit: &Unit) -> Option<usize> {
        let (judge, picks) = (self.judge, self.judge.picks(unit));
        (0..=picks.len()).find(|&size| {
            for mask in (0..1u32 << picks.len())
                .rev()
                .filter(|mask| mask.count_ones() as usize == size)
            {
                let open: Vec<usize> = (0..picks.len()).filter(|n| mask >> n & 1 == 1).collect();
                let mut kept = picks.clone();
                open.iter().for_each(|n| kept[*n] = None);
                let stands = |n: usize| match &kept[n] {
                    Some(pick) => judge.objection(n, pick, &kept[..n]).is_none(),
                    None => {
                        open.contains(&n) || judge.check_vacancy(n, unit.slots.get(&judge.slots()[n].key)).is_none()
                    }
                };
                if (0..kept.len()).all(stands) {
                    self.fill(&mut kept, &open);
                }
            }
            !self.found.is_empty()
        })
    }
}

impl Judge<'_> {
    /// The smallest fixes that make a unit legal, led by any smaller ones that leave it unchecked; or why there is none.
    pub fn unit_fixes(&self, unit: &Unit) -> Result<Vec<UnitFix>, String> {
        if let Some(error) = self
            .unit_findings(unit)
            .into_iter()
            .find(|own| own.is_error() && !own.path.starts_with("/slots"))
        {
            return Err(format!("No swap mends this. {}", error.message));
        }
        // A slot that does not exist is emptied by every fix.
        let strays = unit
            .slots
            .0
            .iter()
            .filter(|(key, _)| self.slots().iter().all(|slot| slot.key != *key))
            .count();
        let candidates = (0..self.slots().len())
            .map(|slot| Search::candidates(*self, slot))
            .collect();
        let mut search = Search {
            judge: *self,
            candidates,
            goal: Verdict::Legal,
            found: Vec::new(),
        };
        let mut fixes: Vec<UnitFix> = Vec::new();
        for goal in [Verdict::Legal, Verdict::Unchecked] {
            search.goal = goal;
            let Some(swaps) = search.run(unit).map(|swaps| swaps + strays) else {
                continue;
            };
            let smaller = fixes.iter().all(|fix| swaps < fix.swaps);
            let found = search.found.drain(..).filter(|_| smaller).map(|picks| {
                let filled = self
                    .slots()
                    .iter()
                    .zip(picks)
                    .filter_map(|(slot, pick)| Some((&slot.key, pick?.id())));
                UnitFix {
                    unit: Unit {
                        slots: filled.collect(),
                        ..unit.clone()
                    },
                    swaps,
                    verdict: goal,
                }
            });
            fixes.splice(0..0, found);
        }
        if fixes.is_empty() {
            Err("No swap among the library's abilities makes this legal.".into())
        } else {
            Ok(fixes)
        }
    }
}
