//! Holding what was written against a slot's rules, and saying what would be legal where it goes wrong.

use super::{Jotted, Jotting};
use crate::model::text::join;
use crate::model::{Ability, Finding, Grant, GrantField, UseCost};
use crate::notation::grant_line::number_text;
use crate::notation::unique::Mistake;
use crate::rules::ability::check_repeat;
use crate::rules::describe;
use crate::rules::grant::GrantRules;

/// A legal grant.
#[derive(Clone, Debug, PartialEq)]
pub struct Completed {
    pub grant: Grant,
    /// The fields that the text leaves open. The grant has a default in each, for someone to confirm.
    pub gaps: Vec<GrantField>,
}

/// A text that is legal in its slot.
#[derive(Clone, Debug, PartialEq)]
pub struct Understood {
    pub grants: Vec<Completed>,
    pub costs: Vec<(UseCost, i64)>,
}

impl Understood {
    /// Adds the grants to the ability's, and sets the costs that were given.
    pub fn add_to(&self, ability: &mut Ability) {
        ability
            .grants
            .extend(self.grants.iter().map(|completed| completed.grant.clone()));
        for (cost, number) in &self.costs {
            cost.set(ability, Some(*number));
        }
    }
}

/// What could stand in a field, given the fields before it.
fn legal_here(slot: GrantRules, grant: &Grant, field: GrantField, others: &[Grant]) -> String {
    let mut choices = Vec::new();
    match field {
        GrantField::Buff => {
            for buff in &slot.rules.buffs {
                if !buff.targets_in(slot.slot).is_empty() && check_repeat(&buff.id, others).is_none() {
                    choices.push(buff.id.clone());
                }
            }
        }
        GrantField::Target => choices.extend_from_slice(slot.targets_of(&grant.buff)),
        _ => {
            for number in slot.legal_numbers(grant, field) {
                choices.push(number.map_or(format!("no {}", field.key()), |number| number_text(field, number)));
            }
        }
    }
    join(choices, "or")
}

fn error_in(slot: GrantRules, grant: &Grant, field: GrantField, others: &[Grant]) -> Option<Finding> {
    match slot.check(grant, field) {
        None if field == GrantField::Buff => check_repeat(&grant.buff, others),
        finding => finding.filter(Finding::is_error),
    }
}

impl Jotted {
    /// The first target with which the numbers that were given are legal, or else the first.
    fn likeliest_target<'r>(&self, slot: GrantRules<'r>) -> &'r str {
        let suits = |target: &&String| {
            let trial = Grant {
                target: target.as_str().into(),
                ..self.grant.clone()
            };
            let mut given = self.spans.keys();
            given.all(|field| slot.allows(&trial, *field, trial.number(*field)))
        };
        let targets = slot.targets_of(&self.grant.buff);
        targets
            .iter()
            .find(suits)
            .or(targets.first())
            .map_or("", String::as_str)
    }

    /// Gives a field that the text leaves out its default. True if there was a choice.
    fn fill(&self, slot: GrantRules, grant: &mut Grant, field: GrantField) -> bool {
        match field {
            GrantField::Buff => return false,
            GrantField::Target => grant.target = self.likeliest_target(slot).into(),
            _ if slot.allows(grant, field, None) => return false,
            _ => grant.set_number(field, slot.nearest_number(grant, field)),
        }
        slot.ways(grant, field) > 1
    }

    fn judge(&self, slot: GrantRules, others: &[Grant]) -> Result<Completed, Mistake> {
        let mut grant = self.grant.clone();
        let mut gaps = Vec::new();
        for field in GrantField::all() {
            let span = self.spans.get(&field);
            if span.is_none() {
                let waits_for_the_target = field == GrantField::Radius && gaps.contains(&GrantField::Target);
                if self.fill(slot, &mut grant, field) || waits_for_the_target {
                    gaps.push(field);
                }
            }
            let Some(error) = error_in(slot, &grant, field, others) else {
                continue;
            };
            let mut message = error.message;
            let legal = legal_here(slot, &grant, field, others);
            let lists_them_already = field == GrantField::Target && message.contains(&legal);
            if !lists_them_already {
                message += &format!(" Legal here: {legal}.");
            }
            return Err(Mistake::new(span.unwrap_or(&self.whole).clone(), message));
        }
        Ok(Completed {
            grant: describe::plain_grant(slot.rules, &slot.slot.takes, &grant),
            gaps,
        })
    }

    fn gap_mistake(&self, slot: GrantRules, grant: &Grant, field: GrantField) -> Mistake {
        let modifiers = slot.rules.lines.all_modifiers();
        let placeholder = format!("[{}]", field.key());
        let modifier = modifiers.iter().find(|modifier| modifier.contains(&placeholder));
        let example = match (modifier, field.as_number()) {
            (Some(modifier), _) if self.is_bracketed => format!(" Add <{modifier}>."),
            (_, Some(wording)) => format!(
                " Add it, as in “{}{}”.",
                wording.lead.trim_start(),
                describe::field(grant, field)
            ),
            (_, None) => String::new(),
        };
        let legal = legal_here(slot, grant, field, &[]);
        let message = format!("{} needs a {}.{example} Legal here: {legal}.", grant.buff, field.key());
        Mistake::new(self.whole.clone(), message)
    }
}

impl Jotting {
    /// Legal grants for the slot, beside the `others` that the ability keeps. Gaps are left for the caller to ask.
    pub fn judge(&self, slot: GrantRules, others: &[Grant]) -> Result<Understood, Mistake> {
        let mut so_far = others.to_vec();
        let mut grants = Vec::new();
        for jotted in &self.grants {
            if so_far.len() as i64 >= slot.rules.grants.max
                && let Some(finding) = slot.check_grant_count(others.len() + self.grants.len())
            {
                return Err(Mistake::new(jotted.whole.clone(), finding.message));
            }
            let completed = jotted.judge(slot, &so_far)?;
            so_far.push(completed.grant.clone());
            grants.push(completed);
        }
        let mut costs = Vec::new();
        for jotted in &self.costs {
            if let Some(finding) = slot.check_use_cost(jotted.cost, Some(jotted.number)) {
                return Err(Mistake::new(jotted.span.clone(), finding.message));
            }
            costs.push((jotted.cost, jotted.number));
        }
        Ok(Understood { grants, costs })
    }

    /// The same where nobody can be asked, so that a gap is a mistake.
    pub fn judge_whole(&self, slot: GrantRules, others: &[Grant]) -> Result<Understood, Mistake> {
        let understood = self.judge(slot, others)?;
        for (jotted, completed) in self.grants.iter().zip(&understood.grants) {
            if let Some(gap) = completed.gaps.first() {
                return Err(jotted.gap_mistake(slot, &completed.grant, *gap));
            }
        }
        Ok(understood)
    }
}
