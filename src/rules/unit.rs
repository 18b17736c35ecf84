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

#[derive(Clone, Debug)]
pub enum Offer {
    Legal,
    Unchecked(Finding),
    Refused(Objection),
}

fn filled<'p, 'a>(picks: &'p [Option<Pick<'a>>]) -> impl Iterator<Item = (usize, &'p Pick<'a>)> + Clone {
    picks
        .iter()
        .enumerate()
        .filter_map(|(n, pick)| Some((n, pick.as_ref()?)))
}

/// Findings that stand for a fact that we lack.
pub fn verdict(findings: &[Finding]) -> Verdict {
    let of = |finding: &Finding| match finding.code {
        _ if finding.is_error() => Verdict::Illegal,
        code::UNKNOWN_SURCHARGE | code::UNKNOWN_TYPE => Verdict::Unchecked,
        _ => Verdict::Legal,
    };
    findings.iter().map(of).max().unwrap_or(Verdict::Legal)
}

impl<'a> Judge<'a> {
    /// One entry a slot; `None` where it is empty or names nothing.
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
            let cost = unit
                .slots
                .get(&slot.key)
                .and_then(|id| self.pick(id))
                .map(|pick| pick.surcharge().unwrap_or(0).saturating_add(slot.cost));
            total.surcharge = total.surcharge.saturating_add(cost.unwrap_or(0));
        }
        total
    }

    pub fn unit_findings(&self, unit: &Unit) -> Vec<Finding> {
        let mut found = Vec::new();
        found.extend(TextRule::unit_name(self.rules).check(&unit.name));
        found.extend(TextRule::flavour(self.rules).check(&unit.flavour));
        found.extend(self.check_look(&unit.look));
        for (key, _) in unit
            .slots
            .0
            .iter()
            .filter(|(key, _)| self.slots().iter().all(|slot| slot.key != *key))
        {
            let keys = self.slots().iter().map(|slot| slot.key.as_str());
            let message = format!("There is no slot {}; the slots are {}.", quote(key), join(keys, "and"));
            found.push(code::UNKNOWN_SLOT.says(message).under(key).under("slots"));
        }
        let picks = self.picks(unit);
        for (n, slot) in self.slots().iter().enumerate() {
            let finding = match &picks[n] {
                Some(pick) => self.objection(n, pick, &picks[..n]).map(|objection| objection.finding),
                None => self.check_vacancy(n, unit.slots.get(&slot.key)),
            };
            found.extend(finding.map(|finding| finding.under(&slot.key).under("slots")));
        }
        found.extend(
            self.check_together(&picks)
                .into_iter()
                .map(|finding| finding.under("slots")),
        );
        found
    }

    /// A slot without a pick: empty, or with an id that nothing has.
    pub fn check_vacancy(&self, slot: usize, id: Option<&str>) -> Option<Finding> {
        let slot = &self.slots()[slot];
        match id.filter(|id| !id.trim().is_empty()) {
            Some(id) => {
                // A look through every ability for each dangling id would take quadratic time in a huge library.
                let known = self
                    .all_picks()
                    .take(100_000 / self.library.units.len().max(20))
                    .filter(|pick| pick.fits(slot))
                    .map(|pick| pick.id());
                Some(code::UNKNOWN_ABILITY.says(format!(
                    "There is no ability {}.{}",
                    quote(id),
                    did_you_mean(id, known)
                )))
            }
            None if slot.optional => None,
            None => Some(code::EMPTY_SLOT.says(format!(
                "{} needs {}.",
                capital(&a(&self.rules.terms.unit)),
                a(&slot.name)
            ))),
        }
    }

    pub fn check_look(&self, id: &str) -> Option<Finding> {
        let (listed, word) = (!self.rules.looks.is_empty(), &self.rules.terms.look);
        if id.trim().is_empty() {
            return listed.then(|| {
                code::MISSING_FIELD
                    .says(format!("{} is required.", capital(&a(word))))
                    .under("look")
            });
        }
        let unknown = match self.rules.look(id) {
            Some(_) => None,
            None if listed && self.icon(id).is_none() => {
                Some(code::UNKNOWN_ICON.says(format!("There is no {word} {}.", quote(id))))
            }
            None => self.check_icon(id, Icon::FOR_UNITS),
        };
        let banned = || {
            let name = self.look_name(id);
            code::BANNED.says(format!("The {} {} is banned.", self.rules.terms.look, quote(name)))
        };
        let finding = unknown.or_else(|| self.is_banned(id).then(banned));
        finding.map(|finding| finding.under("look"))
    }

    /// The first reason why `pick` cannot fill `slot` beside `others`. The entry for `slot` itself is ignored.
    pub fn objection(&self, slot: usize, pick: &Pick, others: &[Option<Pick>]) -> Option<Objection> {
        if let Some(finding) = self.check_alone(slot, pick) {
            return Some(finding.into());
        }
        let others = filled(others).filter(|(n, _)| *n != slot);
        // Abilities that are still being written have no id, and so no history with any other.
        for (n, other) in others.clone().filter(|_| !pick.id().is_empty()) {
            let finding = if pick.id() == other.id() {
                code::DUPLICATE_ABILITY.says(format!("{} is already in {}.", pick.title(), self.slots()[n].name))
            } else if self.is_combo(pick.id(), other.id()) {
                code::BANNED_COMBINATION.says(format!(
                    "{}: {} with {}.",
                    capital(&self.rules.terms.combo),
                    pick.title(),
                    other.title()
                ))
            } else if self.exclude_each_other(pick.id(), other.id()) {
                code::EXCLUSIVE.says(format!(
                    "{} cannot go with {}: one exclusive group.",
                    pick.title(),
                    other.title()
                ))
            } else {
                continue;
            };
            return Some(Objection { finding, with: vec![n] });
        }
        self.options
            .limits
            .iter()
            .filter(|(tag, _)| pick.has_tag(tag))
            .find_map(|(tag, most)| {
                let holders = others.clone().filter(|(_, other)| other.has_tag(tag));
                (holders.clone().count() as i64 >= *most).then(|| {
                    let names = join(
                        holders.clone().map(|(_, other)| other.title()).chain([pick.title()]),
                        "and",
                    );
                    let message = format!("At most {} may be {}: {names}.", count(*most, "ability"), quote(tag));
                    Objection {
                        finding: code::OVER_LIMIT.says(message),
                        with: holders.map(|(n, _)| n).collect(),
                    }
                })
            })
    }

    fn check_alone(&self, slot: usize, pick: &Pick) -> Option<Finding> {
        let slot = &self.slots()[slot];
        if pick.broken {
            Some(code::ILLEGAL_ABILITY.says(format!("{} breaks a rule of its own; mend it first.", pick.title())))
        } else if !pick.fits(slot) {
            let own = a(self.rules.slot_name(pick.slot_word()));
            Some(code::WRONG_SLOT.says(format!("{} is {own}, not {}.", pick.title(), a(&slot.name))))
        } else {
            self.check_ban(pick)
        }
    }

    pub fn check_ban(&self, pick: &Pick) -> Option<Finding> {
        if self.is_banned(pick.id()) {
            return Some(code::BANNED.says(format!("{} is banned.", pick.title())));
        }
        if self.options.enforce_budget && matches!(pick.source, Source::Listed(listed, _) if listed.banned_under_budget)
        {
            let mode = self.rules.terms.enforce.as_ref().unwrap_or(&self.rules.terms.budget);
            return Some(code::BANNED.says(format!("{} is banned while {mode} is on.", pick.title())));
        }
        let tag = self.options.banned_tags.iter().find(|tag| pick.has_tag(tag))?;
        Some(code::BANNED_TAG.says(format!("{} has the banned tag {}.", pick.title(), quote(tag))))
    }

    /// What only the picks as a whole can tell: the points, and the facts that we lack.
    pub fn check_together(&self, picks: &[Option<Pick>]) -> Vec<Finding> {
        let mut found = self.check_points(picks);
        found.extend(self.check_opposites(picks));
        if !found.iter().any(Finding::is_error) {
            found.extend(self.check_open_tags(picks));
        }
        found.sort_by_key(|finding| finding.severity);
        found
    }

    fn check_points(&self, picks: &[Option<Pick>]) -> Vec<Finding> {
        let total = self.total(picks);
        match self.options.cap() {
            Some(cap) if total.known() > cap => vec![self.over_budget(total, cap)],
            Some(_) if total.open => {
                let open = filled(picks)
                    .filter(|(_, pick)| pick.surcharge().is_none())
                    .map(|(_, pick)| pick.title());
                vec![
                    code::UNKNOWN_SURCHARGE
                        .says(format!("Unchecked: no surcharge is recorded for {}.", join(open, "or"))),
                ]
            }
            _ => Vec::new(),
        }
    }

    fn over_budget(&self, total: Total, cap: i64) -> Finding {
        let (over, budget) = (total.known().saturating_sub(cap), &self.rules.terms.budget);
        code::OVER_BUDGET.says(format!("{total} points is {over} over the {budget} of {cap}."))
    }

    /// Whether a wizard may offer `pick` for `slot`: it must stand, and the unit must be one that can be finished.
    pub fn offer(&self, companions: &[Option<Pick<'a>>], slot: usize, pick: Pick<'a>) -> Offer {
        if let Some(objection) = self.objection(slot, &pick, companions) {
            return Offer::Refused(objection);
        }
        let mut picks = companions.to_vec();
        picks[slot] = Some(pick);
        let doubt = self.check_together(&picks).into_iter().next();
        if let Some(mut finding) = doubt.clone().filter(Finding::is_error) {
            let dear = filled(companions)
                .filter(|(n, other)| *n != slot && other.surcharge() > Some(0) && finding.code == code::OVER_BUDGET);
            let with: Vec<usize> = dear.clone().map(|(n, _)| n).collect();
            if !with.is_empty() {
                let names = join(dear.map(|(_, other)| other.title()), "and");
                finding.message = format!("With {names}, {}", finding.message);
            }
            return Offer::Refused(Objection { finding, with });
        }
        match (self.dead_end(&mut picks), doubt) {
            (Some(finding), _) => Offer::Refused(finding.into()),
            (None, Some(finding)) => Offer::Unchecked(finding),
            (None, None) => Offer::Legal,
        }
    }

    /// Why the required slots that are still empty cannot all be filled. A composable slot always can,
    /// at its base cost, which the total already counts.
    pub fn dead_end(&self, picks: &mut [Option<Pick<'a>>]) -> Option<Finding> {
        let total = self.total(picks);
        if let Some(cap) = self.options.cap().filter(|cap| total.known() > *cap) {
            return Some(self.over_budget(total, cap));
        }
        let mut slots = self.slots().iter().enumerate();
        let (n, slot) = slots.find(|(n, slot)| picks[*n].is_none() && !slot.optional && slot.compose.is_none())?;
        let works = self.all_picks().any(|pick| {
            picks[n] = Some(pick);
            self.objection(n, &pick, picks).is_none() && self.dead_end(picks).is_none()
        });
        picks[n] = None;
        (!works).then(|| code::EMPTY_SLOT.says(format!("No ability would be left that can fill {}.", slot.name)))
    }

    /// The picks that a choice for `slot` must go with: the other slots', less any that cannot stay
    /// whatever is chosen. Without that, a unit that is illegal twice over could never be mended.
    pub fn companions(&self, picks: &[Option<Pick<'a>>], slot: usize) -> Vec<Option<Pick<'a>>> {
        let mut companions = vec![None; picks.len()];
        for (n, pick) in filled(picks).filter(|(n, _)| *n != slot) {
            if !matches!(self.offer(&companions, n, *pick), Offer::Refused(_)) {
                companions[n] = Some(*pick);
            }
        }
        companions
    }
}
