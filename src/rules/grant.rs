//! Rules for one grant, field by field. `check` is the only place that knows them.

use super::code;
use crate::model::ruleset::{Buff, Envelope, Target};
use crate::model::text::{a, capital, count, did_you_mean, join, quote};
use crate::model::{Code, Finding, Grant, GrantField, Ruleset, Slot};

/// The rules as they apply in one composable slot.
#[derive(Clone, Copy)]
pub struct GrantRules<'a> {
    pub rules: &'a Ruleset,
    pub slot: &'a Slot,
    pub envelope: &'a Envelope,
}

impl<'a> GrantRules<'a> {
    pub fn of(rules: &'a Ruleset, slot_word: &str) -> Option<Self> {
        let (slot, envelope) = rules.envelope(slot_word)?;
        Some(GrantRules { rules, slot, envelope })
    }

    /// `An Active`.
    pub fn subject(&self) -> String {
        capital(&a(&self.slot.name))
    }

    pub fn findings(&self, grant: &Grant) -> impl Iterator<Item = Finding> {
        GrantField::all().filter_map(move |field| self.check(grant, field))
    }

    pub fn check(&self, grant: &Grant, field: GrantField) -> Option<Finding> {
        let finding = match field {
            GrantField::Buff => self.check_buff(grant),
            GrantField::Target => self.check_target(grant),
            _ => self.check_number(grant, field, grant.number(field)),
        };
        finding.map(|finding| finding.under(field.key()))
    }

    /// What there would be to say if the grant had `given` in a number field.
    pub fn check_number(&self, grant: &Grant, field: GrantField, given: Option<i64>) -> Option<Finding> {
        let buff = self.rules.buff(&grant.buff);
        let target = self.rules.target(&grant.target);
        match field {
            GrantField::Buff | GrantField::Target => None,
            GrantField::Radius => self.check_radius(buff, target?, given.unwrap_or(0)),
            GrantField::Duration => self.check_duration(buff, target, given),
            GrantField::Charges => self.check_charges(buff?, given),
            GrantField::Value => check_value(buff?, target?, given),
        }
    }

    /// The numbers worth showing for a field, legal or not: all that any slot could take.
    pub(super) fn numbers_to_show(&self, grant: &Grant, field: GrantField) -> Vec<i64> {
        let envelopes = self.rules.slots.iter().filter_map(|slot| slot.compose.as_ref());
        let most = envelopes.filter_map(|envelope| envelope.most(field)).max().unwrap_or(0);
        match field {
            GrantField::Buff | GrantField::Target => Vec::new(),
            GrantField::Radius | GrantField::Charges => (1..=most).collect(),
            GrantField::Duration => (0..=most).collect(),
            GrantField::Value => {
                let fixed = self
                    .rules
                    .buff(&grant.buff)
                    .and_then(|buff| buff.value.get(&*grant.target));
                Vec::from_iter(fixed.copied())
            }
        }
    }

    fn check_buff(&self, grant: &Grant) -> Option<Finding> {
        let Some(buff) = self.rules.buff(&grant.buff) else {
            let known = self.rules.buffs.iter().map(|buff| buff.id.as_str());
            return Some(unknown_word(code::UNKNOWN_BUFF, "buff", &grant.buff, known));
        };
        if !buff.targets_in(self.slot).is_empty() {
            return None;
        }
        let homes = self.rules.slot_kinds().filter(|slot| !buff.targets_in(slot).is_empty());
        let homes = join(homes.map(|slot| a(&slot.name)), "or");
        let message = format!("{} needs {homes}, not {}.", buff.id, a(&self.slot.name));
        Some(code::BUFF_NOT_ALLOWED.says(message))
    }

    fn check_target(&self, grant: &Grant) -> Option<Finding> {
        let Some(target) = self.rules.target(&grant.target) else {
            let known = self.rules.targets.iter().map(|target| target.id.as_str());
            return Some(unknown_word(code::UNKNOWN_TARGET, "target", &grant.target, known));
        };
        let buff = self.rules.buff(&grant.buff)?;
        let allowed = buff.targets_in(self.slot);
        if allowed.is_empty() || allowed.contains(&target.id) {
            return None;
        }
        let message = format!(
            "On {}, {} targets only {}.",
            a(&self.slot.name),
            buff.id,
            join(allowed, "or")
        );
        Some(code::TARGET_NOT_ALLOWED.says(message))
    }

    fn check_radius(&self, buff: Option<&Buff>, target: &Target, hexes: i64) -> Option<Finding> {
        let Some(least) = target.min_radius else {
            if hexes == 0 {
                return None;
            }
            return Some(code::RADIUS_NOT_ALLOWED.says(format!("{} has no radius.", target.id)));
        };
        if hexes < least {
            return Some(code::RADIUS_TOO_SHORT.says(format!("{} needs a radius of at least {least}.", target.id)));
        }
        let too_long = |who: &str, most: i64| {
            code::RADIUS_TOO_LONG.says(format!("{who} reaches at most {}, not {hexes}.", count(most, "hex")))
        };
        // Of the buff's limit and the slot's, the tighter one is named.
        if let Some(buff) = buff
            && let Some(most) = buff.max_radius
            && hexes > most
            && most <= self.envelope.max_radius
        {
            return Some(too_long(&buff.id, most));
        }
        if hexes > self.envelope.max_radius {
            return Some(too_long(&self.subject(), self.envelope.max_radius));
        }
        None
    }

    fn check_duration(&self, buff: Option<&Buff>, target: Option<&Target>, given: Option<i64>) -> Option<Finding> {
        let Some(most) = self.envelope.max_duration else {
            if given.unwrap_or(0) == 0 {
                return None;
            }
            let message = format!("{} is always on, so it has no duration.", self.subject());
            return Some(code::DURATION_NOT_ALLOWED.says(message));
        };
        let Some(turns) = given else {
            return Some(code::MISSING_FIELD.says(format!("{}'s grant needs a duration.", self.subject())));
        };
        if turns > most {
            let message = format!("{} lasts at most {}, not {turns}.", self.subject(), count(most, "turn"));
            return Some(code::DURATION_TOO_LONG.says(message));
        }
        let too_short = |who: &str, least: i64| {
            code::DURATION_TOO_SHORT.says(format!("{who} lasts at least {}, not {turns}.", count(least, "turn")))
        };
        if let Some(buff) = buff
            && buff.min_duration > turns.max(0)
        {
            return Some(too_short(&buff.id, buff.min_duration));
        }
        if let Some(target) = target
            && target.min_duration > turns.max(0)
        {
            return Some(too_short(&format!("A grant on {}", target.id), target.min_duration));
        }
        match turns {
            ..0 => Some(too_short("A grant", 0)),
            0 => Some(code::DURATION_ZERO.says("The game's form may refuse a duration of 0.")),
            1.. => None,
        }
    }

    fn check_charges(&self, buff: &Buff, given: Option<i64>) -> Option<Finding> {
        if let Some(&fixed) = buff.fixed_charges.get(&self.slot.takes) {
            if given == Some(fixed) {
                return None;
            }
            let code = if given > Some(fixed) {
                code::CHARGES_TOO_MANY
            } else {
                code::CHARGES_TOO_FEW
            };
            let slot = a(&self.slot.name);
            return Some(code.says(format!(
                "On {slot}, {} has exactly {}.",
                buff.id,
                count(fixed, "charge")
            )));
        }
        let charges = given?;
        let most = self.envelope.max_charges;
        if !buff.charges {
            Some(code::CHARGES_NOT_ALLOWED.says(format!("{} has no charges.", buff.id)))
        } else if charges < 1 {
            Some(code::CHARGES_TOO_FEW.says(format!("Charges, where given, are at least 1, not {charges}.")))
        } else if charges > most {
            let message = format!(
                "{} has at most {}, not {charges}.",
                self.subject(),
                count(most, "charge")
            );
            Some(code::CHARGES_TOO_MANY.says(message))
        } else {
            None
        }
    }
}

fn check_value(buff: &Buff, target: &Target, given: Option<i64>) -> Option<Finding> {
    let fixed = buff.value.get(&target.id).copied();
    if given == fixed {
        return None;
    }
    Some(match fixed {
        Some(value) => code::WRONG_VALUE.says(format!("On {}, {} has the value {value:+}.", target.id, buff.id)),
        None => code::VALUE_NOT_ALLOWED.says(format!("{} has no value.", buff.id)),
    })
}

/// The finding for a word that is absent, or not among `known`.
pub fn unknown_word<'a>(
    code: &'static Code,
    what: &str,
    word: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Finding {
    let choices = join(known.clone(), "or");
    if word.trim().is_empty() {
        return code::MISSING_FIELD.says(format!("A {what} is required: {choices}."));
    }
    let mut hint = did_you_mean(word, known);
    if hint.is_empty() {
        hint = format!(" Use {choices}.");
    }
    code.says(format!("There is no {what} {}.{hint}", quote(word)))
}
