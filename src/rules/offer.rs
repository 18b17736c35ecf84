//! Whether an ability may be offered for a slot: it must be legal there, and leave a unit that can be finished.

use super::unit::{Objection, filled};
use super::{Judge, Pick, code};
use crate::model::Finding;
use crate::model::text::join;

#[derive(Clone, Debug)]
pub enum Offer {
    Legal,
    Unchecked(Finding),
    Refused(Objection),
}

/// Names the other picks whose surcharges help to break the budget.
fn blame_surcharges(mut finding: Finding, companions: &[Option<Pick>], slot: usize) -> Objection {
    let mut with = Vec::new();
    let mut names = Vec::new();
    for (index, other) in filled(companions) {
        if index != slot && other.surcharge() > Some(0) {
            with.push(index);
            names.push(other.title());
        }
    }
    if !names.is_empty() {
        finding.message = format!("With {}, {}", join(names, "and"), finding.message);
    }
    Objection { finding, with }
}

impl<'a> Judge<'a> {
    pub fn offer(&self, companions: &[Option<Pick<'a>>], slot: usize, pick: Pick<'a>) -> Offer {
        if let Some(objection) = self.objection(slot, &pick, companions) {
            return Offer::Refused(objection);
        }
        let mut picks = companions.to_vec();
        picks[slot] = Some(pick);
        let doubt = match self.check_together(&picks).into_iter().next() {
            Some(finding) if finding.code == code::OVER_BUDGET => {
                return Offer::Refused(blame_surcharges(finding, companions, slot));
            }
            Some(finding) if finding.is_error() => return Offer::Refused(finding.into()),
            doubt => doubt,
        };
        if let Some(finding) = self.dead_end(&picks) {
            return Offer::Refused(finding.into());
        }
        doubt.map_or(Offer::Legal, Offer::Unchecked)
    }

    /// The picks that a choice for `slot` must go with: the other slots', less any that cannot stay
    /// whatever is chosen. Without that, a unit that is illegal twice over could never be mended.
    pub fn companions(&self, picks: &[Option<Pick<'a>>], slot: usize) -> Vec<Option<Pick<'a>>> {
        let mut companions = vec![None; picks.len()];
        for (index, pick) in filled(picks) {
            if index != slot && !matches!(self.offer(&companions, index, *pick), Offer::Refused(_)) {
                companions[index] = Some(*pick);
            }
        }
        companions
    }
}
