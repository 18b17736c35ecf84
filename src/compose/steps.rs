//! Which steps a draft has, and moving between them.

use serde::{Deserialize, Serialize};

use super::{Answer, Ask, Choices, Draft};
use crate::model::text::capital;
use crate::model::{Ability, GrantField, Record};
use crate::rules::Judge;
use crate::rules::ability::UseCost;
use crate::rules::grant::GrantRules;

/// The order of the variants is the order of the questions, for every kind of record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Field {
    Pick,
    Slot,
    ConfirmSlot,
    Grant(usize, GrantField),
    BpCost,
    Cooldown,
    Name,
    Flavour,
    Look,
    Glyph,
    Uses,
    Icon,
    Description,
    Surcharge,
    Tags,
}

impl Field {
    pub(super) fn price(self) -> Option<UseCost> {
        match self {
            Field::BpCost => Some(UseCost::BpCost),
            Field::Cooldown => Some(UseCost::Cooldown),
            _ => None,
        }
    }

    pub fn label(self, judge: Judge) -> String {
        match self {
            Field::Pick => "Ability".into(),
            Field::Slot | Field::ConfirmSlot => "Slot".into(),
            Field::Grant(n, field) => format!("Grant {} · {}", n + 1, field.label()),
            Field::BpCost => UseCost::BpCost.label().into(),
            Field::Look => capital(&judge.rules.terms.look),
            Field::Uses => "Used for".into(),
            other => format!("{other:?}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// A field of the draft's own record.
    Own(Field),
    /// The pick for a unit's slot, or a field of the new ability in it.
    Slot(usize, Field),
    Review,
}

impl Step {
    pub fn field(self) -> Option<Field> {
        match self {
            Step::Own(field) | Step::Slot(_, field) => Some(field),
            Step::Review => None,
        }
    }

    pub fn slot(self) -> Option<usize> {
        if let Step::Slot(n, _) = self { Some(n) } else { None }
    }

    /// Another field of the same record.
    pub(super) fn with(self, field: Field) -> Step {
        self.slot().map_or(Step::Own(field), |n| Step::Slot(n, field))
    }

    pub(super) fn part_key<'a>(self, judge: Judge<'a>) -> Option<&'a str> {
        let n = self.slot().filter(|_| self.field() != Some(Field::Pick))?;
        Some(&judge.slots().get(n)?.key)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mode {
    Asked,
    /// Reached from the review only.
    Optional,
    /// It has one legal value, which is filled in and shown.
    Fixed,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub step: Step,
    pub mode: Mode,
}

fn ability_fields(judge: Judge, ability: &Ability) -> Vec<(Field, Mode)> {
    let mut fields = Vec::new();
    // A wrong value from a file is asked even where there is one legal value, so that it can be mended.
    let mode = |legal: usize, wrong: bool| if legal > 1 || wrong { Mode::Asked } else { Mode::Fixed };
    if let Some(slot) = GrantRules::of(judge.rules, &ability.slot) {
        for (n, grant) in ability.grants.iter().enumerate() {
            let targets = slot.ways(grant, GrantField::Target);
            fields.push((Field::Grant(n, GrantField::Buff), Mode::Asked));
            for field in GrantField::ALL.into_iter().skip(1).filter(|_| targets > 0) {
                let legal = slot.ways(grant, field);
                let wrong = legal > 0 && slot.check(grant, field).is_some_and(|finding| finding.is_error());
                fields.push((Field::Grant(n, field), mode(legal, wrong)));
            }
        }
        let room = (ability.grants.len() as i64) < judge.rules.grants.max;
        if room
            && slot
                .pairs()
                .any(|pair| ability.grants.iter().all(|grant| grant.buff != pair.buff))
        {
            fields.push((Field::Grant(ability.grants.len(), GrantField::Buff), Mode::Asked));
        }
        for (field, price) in [Field::BpCost, Field::Cooldown].into_iter().zip(UseCost::ALL) {
            let legal = if slot.range(price).fixed().is_some() { 1 } else { 2 };
            fields.push((field, mode(legal, slot.check_price(price, price.of(ability)).is_some())));
        }
    }
    fields.extend([Field::Name, Field::Icon, Field::Description].map(|field| (field, Mode::Asked)));
    fields
}

fn fields(judge: Judge, record: &Record) -> Vec<(Field, Mode)> {
    let asked = |fields: &[Field]| fields.iter().map(|field| (*field, Mode::Asked)).collect::<Vec<_>>();
    match record {
        Record::Unit(unit) => {
            let flavour = judge.rules.text.flavour.max > 0 || !unit.flavour.is_blank();
            asked(if flavour {
                &[Field::Name, Field::Flavour, Field::Look]
            } else {
                &[Field::Name, Field::Look]
            })
        }
        Record::Ability(ability) => ability_fields(judge, ability),
        Record::Platform(_) => asked(&[Field::Name, Field::Surcharge]),
        Record::Icon(_) => asked(&[Field::Name, Field::Glyph, Field::Uses]),
    }
}

impl Draft {
    /// Every field as things stand, in order.
    pub(super) fn rows(&self, judge: Judge) -> Vec<Row> {
        let mut own = fields(judge, &self.record);
        if matches!(self.record, Record::Ability(_) | Record::Platform(_)) {
            own.extend([(Field::Slot, Mode::Asked), (Field::Tags, Mode::Optional)]);
            own.extend(self.pending_slot.as_ref().map(|_| (Field::ConfirmSlot, Mode::Asked)));
            own.sort_by_key(|(field, _)| *field);
        }
        let mut rows: Vec<Row> = own
            .into_iter()
            .map(|(field, mode)| Row {
                step: Step::Own(field),
                mode,
            })
            .collect();
        for (n, slot) in judge
            .slots()
            .iter()
            .enumerate()
            .filter(|_| matches!(self.record, Record::Unit(_)))
        {
            let inner = self
                .parts
                .get(&slot.key)
                .map(|part| fields(judge, part))
                .unwrap_or_default();
            let all = [(Field::Pick, Mode::Asked)].into_iter().chain(inner);
            rows.extend(all.map(|(field, mode)| Row {
                step: Step::Slot(n, field),
                mode,
            }));
        }
        rows
    }

    /// The steps that Enter goes through, the review aside.
    pub(super) fn walk(&self, judge: Judge) -> Vec<Step> {
        self.rows(judge)
            .into_iter()
            .filter(|row| row.mode == Mode::Asked)
            .map(|row| row.step)
            .collect()
    }

    /// Goes on from the step just answered. After a jump from the review, only what that answer opened up is asked.
    pub(super) fn advance(&mut self, judge: Judge) {
        let from = self.at;
        self.answered.insert(from);
        let opened = |step: &Step| {
            let near = step.slot() == from.slot() && !self.answered.contains(step);
            near || (step.slot() == from.slot() && self.problem(judge, *step).is_some())
        };
        let next = self
            .walk(judge)
            .into_iter()
            .find(|step| *step > from && (!self.returning || opened(step)));
        self.go_to(next.unwrap_or(Step::Review));
    }

    pub fn go_to(&mut self, step: Step) {
        self.returning |= self.at == Step::Review && step != Step::Review;
        self.at = step;
    }

    /// One step back, keeping everything. False where there is nowhere to go but out.
    pub fn back(&mut self, judge: Judge) -> bool {
        if self.pending_slot.take().is_some() {
            self.at = Step::Own(Field::Slot);
        } else if self.returning {
            return std::mem::replace(&mut self.at, Step::Review) != Step::Review;
        } else {
            let Some(step) = self.walk(judge).into_iter().rfind(|step| *step < self.at) else {
                return false;
            };
            self.at = step;
        }
        true
    }

    /// Takes the default of each step until one needs the user: a required text, or a slot to fill.
    pub fn hurry(&mut self, judge: Judge) {
        while let Some(field) = self.at.field() {
            let needs_user =
                matches!(field, Field::Pick | Field::ConfirmSlot) || self.text_rule(judge, self.at).is_some();
            let answer = match self.question(judge).ask {
                _ if needs_user && (field == Field::ConfirmSlot || self.problem(judge, self.at).is_some()) => return,
                Ask::Choose(Choices { mut all, start, .. }) if !needs_user && start < all.len() => {
                    all.swap_remove(start).answer
                }
                _ => Answer::Keep,
            };
            if self.answer(judge, answer).is_err() {
                return;
            }
        }
    }

    /// The stages for the progress line, each with its first step.
    pub fn stages(&self, judge: Judge) -> Vec<(String, Step)> {
        let mut stages: Vec<(String, Step)> = Vec::new();
        let shown = self
            .rows(judge)
            .into_iter()
            .filter(|row| row.mode == Mode::Asked || row.step == self.at);
        for step in shown.map(|row| row.step).chain([Step::Review]) {
            let label = match step {
                Step::Review => "Review".into(),
                Step::Slot(n, _) => judge.slots()[n].name.clone(),
                Step::Own(Field::Grant(..)) => "Grants".into(),
                Step::Own(Field::BpCost | Field::Cooldown) => "Cost".into(),
                Step::Own(field) => field.label(judge),
            };
            if stages.last().is_none_or(|(last, _)| *last != label) {
                stages.push((label, step));
            }
        }
        stages
    }

    /// Moves to the next or previous stage without answering, for slots that may be filled in any order.
    pub fn skip(&mut self, judge: Judge, forwards: bool) {
        let mut firsts = self.stages(judge).into_iter().map(|(_, step)| step);
        self.at = if forwards {
            firsts.find(|step| *step > self.at)
        } else {
            firsts.rfind(|step| *step < self.at)
        }
        .unwrap_or(self.at);
    }

    pub fn is_answered(&self, step: Step) -> bool {
        self.answered.contains(&step)
    }
}
