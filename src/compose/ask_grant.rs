//! The questions whose answers the slot limits: a grant's fields, and the use costs.

use super::answer::other_grants;
use super::ask::word;
use super::question::Fact;
use super::{Answer, Ask, Choice};
use crate::model::ruleset::Buff;
use crate::model::text::count;
use crate::model::{Ability, Grant, GrantField, Ruleset, UseCost};
use crate::roster::view::facets::{Facet, Facets};
use crate::rules::ability::check_repeat;
use crate::rules::describe;
use crate::rules::grant::GrantRules;

pub(super) fn ask_grant(slot: GrantRules, ability: &Ability, index: usize, field: GrantField) -> Option<Ask<Answer>> {
    Some(match field {
        GrantField::Buff => ask_buff(slot, ability, index),
        GrantField::Target => ask_target(slot, ability.grants.get(index)?),
        _ => ask_number(slot, ability.grants.get(index)?, field),
    })
}

fn ask_buff(slot: GrantRules, ability: &Ability, index: usize) -> Ask<Answer> {
    let current = ability.grants.get(index);
    let others = other_grants(ability, index);
    let limit = slot.rules.grants;
    let mut choices = Vec::new();
    if others.len() as i64 >= limit.min {
        let label = if current.is_some() {
            "Remove this grant"
        } else {
            "No more grants"
        };
        choices.push(Choice::new(label, Answer::Nothing));
    }
    let one_too_many = if index as i64 >= limit.max {
        slot.check_grant_count(index + 1)
    } else {
        None
    };
    for buff in &slot.rules.buffs {
        let finding = slot
            .check(&Grant::new(&buff.id, ""), GrantField::Buff)
            .or_else(|| check_repeat(&buff.id, &others))
            .or_else(|| one_too_many.clone());
        choices.push(buff_choice(slot, buff).status(finding));
    }
    Ask::choose(choices, current.map(|grant| word(&grant.buff)))
}

fn buff_choice(slot: GrantRules, buff: &Buff) -> Choice<Answer> {
    let mut names = Vec::new();
    let mut facets = Facets::default();
    for target in buff.targets_in(slot.slot).iter().filter_map(|id| slot.rules.target(id)) {
        names.push(target.name.as_str());
        facets.add(Facet::Target(target.id.as_str().into()));
    }
    facets.add(Facet::Buff(buff.id.as_str().into()));
    let detail = if names.len() == slot.rules.targets.len() {
        "any target".into()
    } else {
        names.join(", ")
    };
    Choice::new(&buff.id, word(&buff.id)).detail(detail).facets(facets)
}

fn ask_target(slot: GrantRules, grant: &Grant) -> Ask<Answer> {
    let mut choices = Vec::new();
    for target in &slot.rules.targets {
        let trial = Grant {
            target: target.id.as_str().into(),
            ..grant.clone()
        };
        let radii: Vec<i64> = slot
            .legal_numbers(&trial, GrantField::Radius)
            .into_iter()
            .flatten()
            .collect();
        let reach = match radii[..] {
            [] => String::new(),
            [only] => format!("within {}", count(only, "hex")),
            [least, .., most] => format!("within {least}–{most} hexes"),
        };
        let finding = slot.check(&trial, GrantField::Target);
        choices.push(Choice::new(&target.id, word(&target.id)).detail(reach).status(finding));
    }
    Ask::choose(choices, Some(word(&grant.target)))
}

fn ask_number(slot: GrantRules, grant: &Grant, field: GrantField) -> Ask<Answer> {
    let mut choices = Vec::new();
    for number in slot.candidates(grant, field) {
        let finding = slot.check_number(grant, field, number);
        choices.push(Choice::new(describe::number(field, number), Answer::Number(number)).status(finding));
    }
    Ask::choose(choices, Some(Answer::Number(grant.number(field))))
}

/// One number past each end of the range is listed too, to carry the reason.
pub(super) fn ask_use_cost(slot: GrantRules, ability: &Ability, cost: UseCost) -> Ask<Answer> {
    let range = slot.envelope.range(cost);
    let mut choices = Vec::new();
    for number in (range.min - 1).max(0)..=range.max + 1 {
        let label = match cost {
            UseCost::BpCost => format!("{number} BP"),
            UseCost::Cooldown => count(number, "turn"),
        };
        choices.push(Choice::new(label, Answer::Number(Some(number))).status(slot.check_use_cost(cost, Some(number))));
    }
    Ask::choose(choices, Some(Answer::Number(cost.of(ability))))
}

/// What is decided by the time that a field of a grant is asked for.
pub(super) fn grant_facts(rules: &Ruleset, ability: &Ability, index: usize, asked: GrantField) -> Vec<Fact> {
    let mut facts = Vec::new();
    if asked == GrantField::Buff {
        for (earlier, line) in describe::grants(rules, ability).into_iter().take(index).enumerate() {
            facts.push(Fact::new(format!("Grant {}", earlier + 1), line));
        }
        return facts;
    }
    let Some(grant) = ability.grants.get(index) else {
        return facts;
    };
    for field in GrantField::all() {
        let is_given = field.as_number().is_none() || grant.number(field).is_some();
        // The value follows from the target, so it is known before its turn.
        let is_decided = field < asked || (field == GrantField::Value && asked > GrantField::Target);
        if is_given && is_decided {
            facts.push(Fact::new(field.label(), describe::field(grant, field)));
        }
    }
    facts
}
