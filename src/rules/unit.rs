//! Rules for a unit. `objection` judges one pick beside others; a whole unit is judged by
//! asking it of each pick in turn, and a wizard's choice by asking it of the candidate.

use super::text::TextRule;
use super::{Judge, Pick, Source, Total, code};
use crate::model::text::{a, capital, count, did_you_mean, join, quote};
use crate::model::{Finding, Icon, Unit, Verdict};

/// Why a pick cannot stand, and the slots whose picks it conflicts with.
#[derive(Clone, Debug)]
pub struct Objection {
    pub finding: Finding,
    pub with: Vec<usize>,
}

impl From<Finding> for Objection {
    fn from(finding: Finding) -> Self {
        Objection {
            finding,
            with: Vec::new(),
        }
    }
}

/// The picks with the indices of their slots.
pub(super) fn filled<'p, 'a>(picks: &'p [Option<Pick<'a>>]) -> impl Iterator<Item = (usize, &'p Pick<'a>)> {
    picks
        .iter()
        .enumerate()
        .filter_map(|(index, pick)| Some((index, pick.as_ref()?)))
}

/// The verdict that one finding leads to.
pub fn verdict_of(finding: &Finding) -> Verdict {
    if finding.is_error() {
        Verdict::Illegal
    } else if finding.code == code::UNKNOWN_SURCHARGE || finding.code == code::UNKNOWN_TYPE {
        Verdict::Unchecked
    } else {
        Verdict::Legal
    }
}

pub fn verdict(findings: &[Finding]) -> Verdict {
    findings.iter().map(verdict_of).max().unwrap_or(Verdict::Legal)
}

impl<'a> Judge<'a> {
    /// One for each slot; `None` where it is empty or names nothing.
    pub fn picks(&self, unit: &Unit) -> Vec<Option<Pick<'a>>> {
        self.slots()
            .iter()
            .map(|slot| self.pick(unit.slots.get(&slot.key)?))
            .collect()
    }

    pub fn total(&self, picks: &[Option<Pick>]) -> Total {
        Total::of(self.slots(), picks)
    }

    /// A saved unit's points. An ability in a slot that the options have switched off still counts.
    pub fn points(&self, unit: &Unit) -> Total {
        let mut total = self.total(&self.picks(unit));
        for slot in &self.rules.slots[self.slots().len()..] {
            if let Some(pick) = unit.slots.get(&slot.key).and_then(|id| self.pick(id)) {
                let points = pick.surcharge().unwrap_or(0).saturating_add(slot.cost);
                total.surcharge = total.surcharge.saturating_add(points);
            }
        }
        total
    }

    /// The findings that have nothing to do with its abilities.
    pub(super) fn unit_field_findings(&self, unit: &Unit) -> Vec<Finding> {
        let mut found = Vec::new();
        found.extend(TextRule::unit_name(self.rules).check(&unit.name));
        found.extend(TextRule::flavour(self.rules).check(&unit.flavour));
        found.extend(self.check_look(&unit.look));
        found
    }

    pub fn unit_findings(&self, unit: &Unit) -> Vec<Finding> {
        let mut found = self.unit_field_findings(unit);
        for key in unit.slots.keys().filter(|key| !self.has_slot(key)) {
            let known = join(self.slots().iter().map(|slot| &slot.key), "and");
            let message = format!("There is no slot {}; the slots are {known}.", quote(key));
            found.push(code::UNKNOWN_SLOT.says(message).under(key).under("slots"));
        }
        let picks = self.picks(unit);
        for (index, slot) in self.slots().iter().enumerate() {
            let finding = match &picks[index] {
                Some(pick) => self
                    .objection(index, pick, &picks[..index])
                    .map(|objection| objection.finding),
                None => self.check_vacancy(index, unit.slots.get(&slot.key)),
            };
            if let Some(finding) = finding {
                found.push(finding.under(&slot.key).under("slots"));
            }
        }
        for finding in self.check_together(&picks) {
            found.push(finding.under("slots"));
        }
        found
    }

    /// A slot without a pick: empty, or with an id that nothing has.
    pub fn check_vacancy(&self, slot: usize, id: Option<&str>) -> Option<Finding> {
        let slot = &self.slots()[slot];
        let id = id.unwrap_or_default();
        if !id.trim().is_empty() {
            // A look through every ability for each dangling id would take quadratic time in a huge library.
            let affordable = 100_000 / self.library.units.len().max(20);
            let fitting = self.all_picks().take(affordable).filter(|pick| pick.fits(slot));
            let hint = did_you_mean(id, fitting.map(|pick| pick.id()));
            return Some(code::UNKNOWN_ABILITY.says(format!("There is no ability {}.{hint}", quote(id))));
        }
        if slot.optional {
            return None;
        }
        let unit = capital(&a(&self.rules.terms.unit));
        Some(code::EMPTY_SLOT.says(format!("{unit} needs {}.", a(&slot.name))))
    }

    pub fn check_look(&self, id: &str) -> Option<Finding> {
        Some(self.look_finding(id)?.under("look"))
    }

    fn look_finding(&self, id: &str) -> Option<Finding> {
        let word = &self.rules.terms.look;
        if id.trim().is_empty() {
            if !self.rules.requires_look() {
                return None;
            }
            return Some(code::MISSING_FIELD.says(format!("{} is required.", capital(&a(word)))));
        }
        if self.rules.look(id).is_none() {
            if self.rules.requires_look() && self.icon(id).is_none() {
                return Some(code::UNKNOWN_ICON.says(format!("There is no {word} {}.", quote(id))));
            }
            if let Some(finding) = self.check_icon(id, Icon::FOR_UNITS) {
                return Some(finding);
            }
        }
        if self.is_banned(id) {
            return Some(code::BANNED.says(format!("The {word} {} is banned.", quote(self.look_name(id)))));
        }
        None
    }

    /// The first reason why `pick` cannot fill `slot` beside `others`. What `others` has in `slot` itself is ignored.
    pub fn objection(&self, slot: usize, pick: &Pick, others: &[Option<Pick>]) -> Option<Objection> {
        if let Some(finding) = self.check_alone(slot, pick) {
            return Some(finding.into());
        }
        for (index, other) in filled(others) {
            if index != slot
                && let Some(finding) = self.check_pair(pick, other, index)
            {
                return Some(Objection {
                    finding,
                    with: vec![index],
                });
            }
        }
        self.check_limits(slot, pick, others)
    }

    fn check_alone(&self, slot: usize, pick: &Pick) -> Option<Finding> {
        let slot = &self.slots()[slot];
        if pick.broken {
            Some(code::ILLEGAL_ABILITY.says(format!("{} breaks a rule of its own; mend it first.", pick.title())))
        } else if !pick.fits(slot) {
            let its_slot = a(self.rules.slot_name(pick.slot_word()));
            Some(code::WRONG_SLOT.says(format!("{} is {its_slot}, not {}.", pick.title(), a(&slot.name))))
        } else {
            self.check_ban(pick)
        }
    }

    fn check_pair(&self, pick: &Pick, other: &Pick, others_slot: usize) -> Option<Finding> {
        // Abilities that are still being written have no id, and so no history with any other.
        if pick.id().is_empty() {
            None
        } else if pick.id() == other.id() {
            let slot = &self.slots()[others_slot].name;
            Some(code::DUPLICATE_ABILITY.says(format!("{} is already in {slot}.", pick.title())))
        } else if self.is_combo(pick.id(), other.id()) {
            let combo = capital(&self.rules.terms.combo);
            Some(code::BANNED_COMBINATION.says(format!("{combo}: {} with {}.", pick.title(), other.title())))
        } else if self.exclude_each_other(pick.id(), other.id()) {
            let message = format!(
                "{} cannot go with {}: one exclusive group.",
                pick.title(),
                other.title()
            );
            Some(code::EXCLUSIVE.says(message))
        } else {
            None
        }
    }

    fn check_limits(&self, slot: usize, pick: &Pick, others: &[Option<Pick>]) -> Option<Objection> {
        for (tag, most) in &self.options.limits {
            if !pick.has_tag(tag) {
                continue;
            }
            let (with, mut holders): (Vec<usize>, Vec<&Pick>) = filled(others)
                .filter(|(index, other)| *index != slot && other.has_tag(tag))
                .unzip();
            holders.push(pick);
            if holders.len() as i64 > *most {
                let names = join(holders.into_iter().map(Pick::title), "and");
                let message = format!("At most {} may be {}: {names}.", count(*most, "ability"), quote(tag));
                return Some(Objection {
                    finding: code::OVER_LIMIT.says(message),
                    with,
                });
            }
        }
        None
    }

    pub fn check_ban(&self, pick: &Pick) -> Option<Finding> {
        if self.is_banned(pick.id()) {
            return Some(code::BANNED.says(format!("{} is banned.", pick.title())));
        }
        if let Source::Listed(listed, _) = pick.source
            && listed.banned_under_budget
            && self.options.enforce_budget
        {
            let terms = &self.rules.terms;
            let switch = terms.enforce.as_ref().unwrap_or(&terms.budget);
            return Some(code::BANNED.says(format!("{} is banned while {switch} is on.", pick.title())));
        }
        let tag = self.options.banned_tags.iter().find(|tag| pick.has_tag(tag))?;
        Some(code::BANNED_TAG.says(format!("{} has the banned tag {}.", pick.title(), quote(tag))))
    }

    /// What only the picks as a whole can tell: the points, and the facts that we lack. Errors come first.
    pub fn check_together(&self, picks: &[Option<Pick>]) -> Vec<Finding> {
        let mut found = Vec::new();
        found.extend(self.check_points(picks));
        found.extend(self.check_opposites(picks));
        if !found.iter().any(Finding::is_error) {
            found.extend(self.check_open_tags(picks));
        }
        found.sort_by_key(|finding| finding.severity);
        found
    }

    fn check_points(&self, picks: &[Option<Pick>]) -> Option<Finding> {
        let total = self.total(picks);
        if let Some(finding) = self.check_over_budget(total) {
            return Some(finding);
        }
        if !total.open || !self.options.enforce_budget {
            return None;
        }
        let unknown = picks.iter().flatten().filter(|pick| pick.surcharge().is_none());
        let names = join(unknown.map(Pick::title), "or");
        Some(code::UNKNOWN_SURCHARGE.says(format!("Unchecked: no surcharge is recorded for {names}.")))
    }

    pub(super) fn check_over_budget(&self, total: Total) -> Option<Finding> {
        let cap = self.options.cap()?;
        if total.known() <= cap {
            return None;
        }
        let over = total.known().saturating_sub(cap);
        let budget = &self.rules.terms.budget;
        Some(code::OVER_BUDGET.says(format!("{total} points is {over} over the {budget} of {cap}.")))
    }
}
