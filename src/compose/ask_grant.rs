//! The questions whose answers the slot limits: a grant's fields, and the use costs.

use super::answer::other_grants;
use super::ask::word;
use super::question::Shape;
use super::words;
use super::{Answer, Ask, Choice, Status};
use crate::model::ruleset::Buff;
use crate::model::{Ability, Finding, Grant, GrantField, UseCost};
use crate::notation::grant_line::number_text;
use crate::roster::view::facets::{Facet, Facets};
use crate::rules::ability::check_repeat;
use crate::rules::describe;
use crate::rules::grant::GrantRules;

fn status(slot: GrantRules, finding: Option<Finding>) -> Status {
    Status::from(finding.map(|finding| describe::finding_with_names(slot.rules, finding)))
}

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
        choices.push(Choice::new("none", Answer::Nothing).key(0));
    }
    let one_too_many = if index as i64 >= limit.max {
        slot.check_grant_count(index + 1)
    } else {
        None
    };
    // A buff has the same digit in every slot, so that the hand can learn it.
    for (digit, buff) in (1..).zip(&slot.rules.buffs) {
        let finding = slot
            .check(&Grant::new(&buff.id, ""), GrantField::Buff)
            .or_else(|| check_repeat(&buff.id, &others))
            .or_else(|| one_too_many.clone());
        let choice = buff_choice(slot, buff).status(status(slot, finding));
        choices.push(if digit <= 9 { choice.key(digit) } else { choice });
    }
    let ask = Ask::choose(choices, current.map(|grant| word(&grant.buff)));
    ask.shaped(Shape::Grid)
        .prompting(format!("or type: {}", words::example(slot)))
}

fn buff_choice(slot: GrantRules, buff: &Buff) -> Choice<Answer> {
    let mut names = Vec::new();
    let mut facets = Facets::default();
    for target in buff.targets_in(slot.slot).iter().filter_map(|id| slot.rules.target(id)) {
        names.push(target.label());
        facets.add(Facet::Target(target.id.as_str().into()));
    }
    facets.add(Facet::Buff(buff.id.as_str().into()));
    Choice::new(buff.label(), word(&buff.id))
        .detail(names.join(", "))
        .facets(facets)
}

fn ask_target(slot: GrantRules, grant: &Grant) -> Ask<Answer> {
    let mut choices = Vec::new();
    for target in &slot.rules.targets {
        let trial = Grant {
            target: target.id.as_str().into(),
            ..grant.clone()
        };
        let finding = slot.check(&trial, GrantField::Target);
        choices.push(Choice::new(target.label(), word(&target.id)).status(status(slot, finding)));
    }
    Ask::choose(choices, Some(word(&grant.target)))
}

fn ask_number(slot: GrantRules, grant: &Grant, field: GrantField) -> Ask<Answer> {
    let mut choices = Vec::new();
    for number in slot.candidates(grant, field) {
        let finding = slot.check_number(grant, field, number);
        let label = number.map_or("none".into(), |number| number_text(field, number));
        let choice = Choice::new(label, Answer::Number(number)).key(number.unwrap_or(0).unsigned_abs());
        choices.push(choice.status(status(slot, finding)));
    }
    Ask::choose(choices, Some(Answer::Number(grant.number(field))))
}

/// One number past each end of the range is listed too, to carry the reason.
pub(super) fn ask_use_cost(slot: GrantRules, ability: &Ability, cost: UseCost) -> Ask<Answer> {
    let range = slot.envelope.range(cost);
    let mut choices = Vec::new();
    for number in (range.min - 1).max(0)..=range.max + 1 {
        let choice = Choice::new(number.to_string(), Answer::Number(Some(number))).key(number);
        choices.push(choice.status(slot.check_use_cost(cost, Some(number))));
    }
    Ask::choose(choices, Some(Answer::Number(cost.of(ability))))
}
