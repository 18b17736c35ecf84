//! Moving between a draft's steps.

use super::steps::Asking;
use super::{Answer, Ask, Draft, Step, Topic};
use crate::model::Field;
use crate::rules::Judge;

/// Steps that the progress line shows as one.
pub struct Stage {
    pub label: String,
    pub first: Step,
}

#[derive(Clone, Copy, PartialEq)]
enum Group {
    Slot(usize),
    Grants,
    UseCosts,
    Alone(Step),
}

impl Group {
    fn of(step: Step) -> Group {
        match step {
            Step::Slot(slot, _) => Group::Slot(slot),
            Step::Own(Topic::Field(Field::Grant(..))) => Group::Grants,
            Step::Own(Topic::Field(Field::BpCost | Field::Cooldown)) => Group::UseCosts,
            Step::Own(Topic::ConfirmSlot) => Group::Alone(Step::of(Field::Slot)),
            _ => Group::Alone(step),
        }
    }
}

impl Draft {
    /// Goes on from the step just answered. After a jump from the review, only what that answer opened up is asked.
    pub(super) fn advance(&mut self, judge: Judge) {
        let from = self.at;
        self.answered.insert(from);
        let was_opened_up =
            |step: Step| step.slot() == from.slot() && (!self.is_answered(step) || self.problem(judge, step).is_some());
        let mut later = self.walk(judge).into_iter().filter(|step| *step > from);
        let next = later.find(|step| !self.returning || was_opened_up(*step));
        self.go_to(next.unwrap_or(Step::Review));
    }

    pub fn go_to(&mut self, step: Step) {
        if self.at == Step::Review && step != Step::Review {
            self.returning = true;
        }
        self.at = step;
    }

    /// One step back, keeping everything. False where there is nowhere to go but out.
    pub fn back(&mut self, judge: Judge) -> bool {
        let previous = if self.pending_slot.take().is_some() {
            Some(Step::of(Field::Slot))
        } else if !self.returning {
            self.walk(judge).into_iter().rfind(|step| *step < self.at)
        } else if self.at != Step::Review {
            Some(Step::Review)
        } else {
            None
        };
        self.at = previous.unwrap_or(self.at);
        previous.is_some()
    }

    /// Takes the default of each step until one needs the user.
    pub fn hurry(&mut self, judge: Judge) {
        while let Some(answer) = self.default_answer(judge) {
            if self.answer(judge, answer).is_err() {
                return;
            }
        }
    }

    /// `None` where the user is needed: for a text that is wanted, a slot to fill, or a confirmation.
    fn default_answer(&self, judge: Judge) -> Option<Answer> {
        match self.at.topic()? {
            Topic::ConfirmSlot => None,
            Topic::Pick if self.problem(judge, self.at).is_some() => None,
            Topic::Pick => Some(Answer::Keep),
            Topic::Field(_) => match self.question(judge).ask {
                Ask::Choose(choices) => {
                    let start = choices.all.into_iter().nth(choices.start);
                    Some(start.map_or(Answer::Keep, |choice| choice.answer))
                }
                Ask::Text { value, .. } => {
                    let finding = self.finding(judge, self.at);
                    let is_wanted = finding.is_some_and(|finding| finding.is_error() || value.trim().is_empty());
                    if is_wanted { None } else { Some(Answer::Keep) }
                }
            },
        }
    }

    pub fn stages(&self, judge: Judge) -> Vec<Stage> {
        let shown = self
            .rows(judge)
            .into_iter()
            .filter(|row| row.asking == Asking::Always || row.step == self.at);
        let mut steps: Vec<Step> = shown.map(|row| row.step).collect();
        steps.push(Step::Review);
        steps.dedup_by_key(|step| Group::of(*step));

        let mut stages = Vec::new();
        for first in steps {
            let label = match Group::of(first) {
                Group::Grants => "Grants".into(),
                Group::UseCosts => "Cost".into(),
                Group::Slot(_) | Group::Alone(_) => self.label(judge, first),
            };
            stages.push(Stage { label, first });
        }
        stages
    }

    /// Leaves a stage without answering, for slots that may be filled in any order.
    pub fn skip_to_next_stage(&mut self, judge: Judge) {
        if let Some(stage) = self.stages(judge).into_iter().find(|stage| stage.first > self.at) {
            self.at = stage.first;
        }
    }

    pub fn skip_to_previous_stage(&mut self, judge: Judge) {
        if let Some(stage) = self.stages(judge).into_iter().rfind(|stage| stage.first < self.at) {
            self.at = stage.first;
        }
    }

    pub fn is_answered(&self, step: Step) -> bool {
        self.answered.contains(&step)
    }
}
