//! Rules for one grant, field by field. `check` is the only place that knows them;
//! the lists of legal values below are found by asking it.

use super::code;
use crate::model::ruleset::{Buff, Envelope, Target};
use crate::model::text::{a, capital, count, did_you_mean, join, quote};
use crate::model::{Finding, Grant, GrantField, Ruleset, Slot};

/// The rules as they apply in one composable slot.
#[derive(Clone, Copy)]
pub struct GrantRules<'a> {
    pub rules: &'a Ruleset,
    pub slot: &'a Slot,
    pub envelope: &'a Envelope,
}

impl<'a> GrantRules<'a> {
    pub fn of(rules: &'a Ruleset, slot_word: &str) -> Option<Self> {
        rules
            .envelope(slot_word)
            .map(|(slot, envelope)| GrantRules { rules, slot, envelope })
    }

    /// `An Active`.
    pub fn subject(&self) -> String {
        capital(&a(&self.slot.name))
    }

    pub fn findings(&self, grant: &Grant) -> impl Iterator<Item = Finding> {
        GrantField::ALL
            .into_iter()
            .filter_map(move |field| self.check(grant, field))
    }

    pub fn check(&self, grant: &Grant, field: GrantField) -> Option<Finding> {
        let finding = match field {
            GrantField::Buff => self.check_buff(grant),
            GrantField::Target => self.check_target(grant),
            _ => self.check_number(grant, field, grant.number(field)),
        };
        finding.map(|finding| finding.under(field.key()))
    }

    pub fn check_number(&self, grant: &Grant, field: GrantField, n: Option<i64>) -> Option<Finding> {
        let (buff, target) = (self.rules.buff(&grant.buff), self.rules.target(&grant.target));
        match field {
            GrantField::Buff | GrantField::Target => None,
            GrantField::Radius => self.check_radius(buff, target?, n.unwrap_or(0)),
            GrantField::Duration => self.check_duration(buff, target, n),
            GrantField::Charges => self.check_charges(buff?, n),
            GrantField::Value => check_value(buff?, target?, n),
        }
    }

    fn check_buff(&self, grant: &Grant) -> Option<Finding> {
        let Some(buff) = self.rules.buff(&grant.buff) else {
            let known = self.rules.buffs.iter().map(|buff| buff.id.as_str());
            return Some(unknown_word(code::UNKNOWN_BUFF, "buff", &grant.buff, known));
        };
        buff.targets_in(self.slot).is_empty().then(|| {
            let homes = self.rules.slot_kinds().filter(|slot| !buff.targets_in(slot).is_empty());
            let homes = join(homes.map(|slot| a(&slot.name)), "or");
            code::BUFF_NOT_ALLOWED.says(format!("{} needs {homes}, not {}.", buff.id, a(&self.slot.name)))
        })
    }

    fn check_target(&self, grant: &Grant) -> Option<Finding> {
        let Some(target) = self.rules.target(&grant.target) else {
            let known = self.rules.targets.iter().map(|target| target.id.as_str());
            return Some(unknown_word(code::UNKNOWN_TARGET, "target", &grant.target, known));
        };
        let buff = self.rules.buff(&grant.buff)?;
        let allowed = buff.targets_in(self.slot);
        (!allowed.is_empty() && !allowed.contains(&target.id)).then(|| {
            let (slot, allowed) = (a(&self.slot.name), join(allowed, "or"));
            code::TARGET_NOT_ALLOWED.says(format!("On {slot}, {} targets only {allowed}.", buff.id))
        })
    }

    fn check_radius(&self, buff: Option<&Buff>, target: &Target, n: i64) -> Option<Finding> {
        let Some(min) = target.min_radius else {
            return (n != 0).then(|| code::RADIUS_NOT_ALLOWED.says(format!("{} has no radius.", target.id)));
        };
        let too_long = |who: &str, max| {
            code::RADIUS_TOO_LONG.says(format!("{who} reaches at most {}, not {n}.", count(max, "hex")))
        };
        match buff.and_then(|buff| Some((buff, buff.max_radius?))) {
            _ if n < min => {
                Some(code::RADIUS_TOO_SHORT.says(format!("{} needs a radius of at least {min}.", target.id)))
            }
            Some((buff, max)) if n > max && max <= self.envelope.max_radius => Some(too_long(&buff.id, max)),
            _ => (n > self.envelope.max_radius).then(|| too_long(&self.subject(), self.envelope.max_radius)),
        }
    }

    fn check_duration(&self, buff: Option<&Buff>, target: Option<&Target>, n: Option<i64>) -> Option<Finding> {
        let Some(max) = self.envelope.max_duration else {
            return (n.unwrap_or(0) != 0).then(|| {
                code::DURATION_NOT_ALLOWED.says(format!("{} is always on, so it has no duration.", self.subject()))
            });
        };
        let Some(n) = n else {
            return Some(code::MISSING_FIELD.says(format!("{}'s grant needs a duration.", self.subject())));
        };
        let too_short = |who: &str, min| {
            Some(code::DURATION_TOO_SHORT.says(format!("{who} lasts at least {}, not {n}.", count(min, "turn"))))
        };
        match (buff, target) {
            _ if n > max => Some(code::DURATION_TOO_LONG.says(format!(
                "{} lasts at most {}, not {n}.",
                self.subject(),
                count(max, "turn")
            ))),
            (Some(buff), _) if buff.min_duration > n.max(0) => too_short(&buff.id, buff.min_duration),
            (_, Some(target)) if target.min_duration > n.max(0) => {
                too_short(&format!("A grant on {}", target.id), target.min_duration)
            }
            _ if n < 0 => too_short("A grant", 0),
            _ => (n == 0).then(|| code::DURATION_ZERO.says("The game's form may refuse a duration of 0.")),
        }
    }

    fn check_charges(&self, buff: &Buff, n: Option<i64>) -> Option<Finding> {
        if let Some(&fixed) = buff.fixed_charges.get(&self.slot.takes) {
            let code = if n > Some(fixed) {
                code::CHARGES_TOO_MANY
            } else {
                code::CHARGES_TOO_FEW
            };
            return (n != Some(fixed)).then(|| {
                code.says(format!(
                    "On {}, {} has exactly {}.",
                    a(&self.slot.name),
                    buff.id,
                    count(fixed, "charge")
                ))
            });
        }
        let max = self.envelope.max_charges;
        match n? {
            _ if !buff.charges => Some(code::CHARGES_NOT_ALLOWED.says(format!("{} has no charges.", buff.id))),
            n if n < 1 => Some(code::CHARGES_TOO_FEW.says(format!("Charges, where given, are at least 1, not {n}."))),
            n => (n > max).then(|| {
                code::CHARGES_TOO_MANY.says(format!(
                    "{} has at most {}, not {n}.",
                    self.subject(),
                    count(max, "charge")
                ))
            }),
        }
    }

    /// The values worth showing for a number field, legal or not: all that any slot could take.
    /// "None" is among them only where it is legal, and then stands for 0 as well.
    pub fn candidates(&self, grant: &Grant, field: GrantField) -> Vec<Option<i64>> {
        let envelopes = || self.rules.slots.iter().filter_map(|slot| slot.compose.as_ref());
        let buff = self.rules.buff(&grant.buff);
        let numbers: Vec<i64> = match field {
            GrantField::Buff | GrantField::Target => Vec::new(),
            GrantField::Radius => (1..=envelopes().map(|e| e.max_radius).max().unwrap_or(0)).collect(),
            GrantField::Duration => (0..=envelopes().filter_map(|e| e.max_duration).max().unwrap_or(0)).collect(),
            GrantField::Charges => (1..=envelopes().map(|e| e.max_charges).max().unwrap_or(0)).collect(),
            GrantField::Value => buff
                .and_then(|buff| buff.value.get(&*grant.target))
                .into_iter()
                .copied()
                .collect(),
        };
        let none = self.check_number(grant, field, None).is_none();
        let numbers = numbers.into_iter().filter(|n| !none || *n != 0).map(Some);
        none.then_some(None).into_iter().chain(numbers).collect()
    }

    pub fn allows(&self, grant: &Grant, field: GrantField, n: Option<i64>) -> bool {
        !self
            .check_number(grant, field, n)
            .is_some_and(|finding| finding.is_error())
    }

    pub fn legal_numbers(&self, grant: &Grant, field: GrantField) -> Vec<Option<i64>> {
        self.candidates(grant, field)
            .into_iter()
            .filter(|n| self.allows(grant, field, *n))
            .collect()
    }

    /// How many legal values a field after the buff has, given the fields before it.
    pub fn ways(&self, grant: &Grant, field: GrantField) -> usize {
        match field {
            GrantField::Target => self
                .rules
                .buff(&grant.buff)
                .map_or(0, |buff| buff.targets_in(self.slot).len()),
            _ => self.legal_numbers(grant, field).len(),
        }
    }

    /// The grant's own value if that is legal; otherwise the closest one, avoiding any that draws a warning.
    pub fn nearest_number(&self, grant: &Grant, field: GrantField) -> Option<i64> {
        let own = grant.number(field);
        if self.allows(grant, field, own) {
            return own;
        }
        let rank = |n: &Option<i64>| {
            (
                self.check_number(grant, field, *n).is_some(),
                n.unwrap_or(0).abs_diff(own.unwrap_or(0)),
            )
        };
        self.legal_numbers(grant, field).into_iter().min_by_key(rank).flatten()
    }

    /// The legal grant of this buff that differs least from `grant`. A valid ruleset has no dead ends,
    /// so there is one whenever the slot offers the buff.
    pub fn nearest_legal(&self, grant: &Grant) -> Grant {
        let mut grant = grant.clone();
        let targets = self
            .rules
            .buff(&grant.buff)
            .map_or(&[][..], |buff| buff.targets_in(self.slot));
        if let Some(first) = targets
            .first()
            .filter(|_| !targets.iter().any(|id| **id == *grant.target))
        {
            grant.target = first.as_str().into();
        }
        for field in GrantField::NUMBERS {
            grant.set_number(field, self.nearest_number(&grant, field));
        }
        grant
    }

    /// Every buff with every target that it may have here, with no numbers yet.
    pub fn pairs(&self) -> impl Iterator<Item = Grant> {
        self.rules.buffs.iter().flat_map(|buff| {
            buff.targets_in(self.slot).iter().map(|target| Grant {
                buff: buff.id.as_str().into(),
                target: target.as_str().into(),
                ..Grant::default()
            })
        })
    }

    pub fn count_legal(&self) -> usize {
        let ways = |grant: Grant| GrantField::NUMBERS.map(|field| self.legal_numbers(&grant, field).len());
        self.pairs().map(|grant| ways(grant).iter().product::<usize>()).sum()
    }
}

fn check_value(buff: &Buff, target: &Target, n: Option<i64>) -> Option<Finding> {
    match buff.value.get(&target.id) {
        Some(&value) => (n != Some(value))
            .then(|| code::WRONG_VALUE.says(format!("On {}, {} has the value {value:+}.", target.id, buff.id))),
        None => n.map(|_| code::VALUE_NOT_ALLOWED.says(format!("{} has no value.", buff.id))),
    }
}

/// The finding for a word that is absent, or not among `known`.
pub fn unknown_word<'a>(
    code: &'static crate::model::Code,
    what: &str,
    word: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Finding {
    let choices = join(known.clone(), "or");
    if word.trim().is_empty() {
        return code::MISSING_FIELD.says(format!("A {what} is required: {choices}."));
    }
    let hint = Some(did_you_mean(word, known)).filter(|hint| !hint.is_empty());
    code.says(format!(
        "There is no {what} {}.{}",
        quote(word),
        hint.unwrap_or(format!(" Use {choices}."))
    ))
}
