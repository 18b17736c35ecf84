//! Whether a unit's empty slots can still be filled. A composable slot always can, at its base cost, which the
//! total already counts; so this is about required slots that take existing abilities only.

use compact_str::CompactString;

use super::{Judge, Pick, code};
use crate::model::Finding;

/// A search that has tried this many abilities gives the unit the benefit of the doubt. Nothing illegal can be
/// saved either way.
const MOST_TRIES: usize = 5000;

struct Search<'a> {
    judge: Judge<'a>,
    picks: Vec<Option<Pick<'a>>>,
    tries: usize,
}

impl<'a> Search<'a> {
    fn is_unused(&self, pick: &Pick) -> bool {
        self.picks.iter().flatten().all(|used| used.id() != pick.id())
    }

    fn takes_the_same(&self, slot: usize, other: usize) -> bool {
        self.judge.slots()[slot].takes == self.judge.slots()[other].takes
    }

    /// Whether even the cheapest unused abilities would break the budget, or are too few.
    fn is_hopeless(&self, open: &[usize]) -> bool {
        let mut least = self.judge.total(&self.picks);
        for (position, &slot) in open.iter().enumerate() {
            let earlier_alike = open[..position]
                .iter()
                .filter(|other| self.takes_the_same(slot, **other))
                .count();
            let mut unused = self.judge.fillers(slot).filter(|pick| self.is_unused(pick));
            let Some(cheapest) = unused.nth(earlier_alike) else {
                return true;
            };
            least.surcharge = least.surcharge.saturating_add(cheapest.surcharge().unwrap_or(0));
        }
        self.judge.options.cap().is_some_and(|cap| least.known() > cap)
    }

    /// `skip` abilities are passed over for the first slot: alike slots need only be tried in one order.
    fn can_fill(&mut self, open: &[usize], skip: usize) -> bool {
        if self.is_hopeless(open) {
            return false;
        }
        let Some((&slot, rest)) = open.split_first() else {
            return true;
        };
        let next_is_alike = rest.first().is_some_and(|next| self.takes_the_same(slot, *next));
        for (position, pick) in self.judge.fillers(slot).enumerate().skip(skip) {
            self.tries += 1;
            if self.tries > MOST_TRIES {
                return true;
            }
            if self.judge.objection(slot, &pick, &self.picks).is_none() {
                self.picks[slot] = Some(pick);
                if self.can_fill(rest, if next_is_alike { position + 1 } else { 0 }) {
                    return true;
                }
                self.picks[slot] = None;
            }
        }
        false
    }
}

impl<'a> Judge<'a> {
    /// The abilities worth trying in a slot, cheapest first.
    fn fillers(&self, slot: usize) -> impl Iterator<Item = Pick<'a>> + use<'a> {
        let judge = *self;
        let ids = self.index.fillers[slot].get_or_init(|| {
            let mut picks = self.distinct_picks(self.all_picks(), slot, self.slots().len());
            picks.sort_by_key(|pick| pick.surcharge().unwrap_or(0));
            picks.iter().map(|pick| CompactString::from(pick.id())).collect()
        });
        ids.iter().filter_map(move |id| judge.pick(id))
    }

    /// Why the required slots that are still empty cannot all be filled.
    pub fn dead_end(&self, picks: &[Option<Pick<'a>>]) -> Option<Finding> {
        if let Some(finding) = self.check_over_budget(self.total(picks)) {
            return Some(finding);
        }
        let mut open = Vec::new();
        for (index, slot) in self.slots().iter().enumerate() {
            if picks[index].is_none() && !slot.optional && slot.compose.is_none() {
                open.push(index);
            }
        }
        let first = &self.slots()[*open.first()?];
        if (Search {
            judge: *self,
            picks: picks.to_vec(),
            tries: 0,
        })
        .can_fill(&open, 0)
        {
            return None;
        }
        Some(code::EMPTY_SLOT.says(format!("No ability would be left that can fill {}.", first.name)))
    }
}
