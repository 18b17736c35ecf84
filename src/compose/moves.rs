//! Moving between a draft's rows and pages.

use super::steps::Asking;
use super::{Answer, Ask, Draft, Stage, Step, Topic};
use crate::model::{Field, GrantField};
use crate::rules::Judge;

impl Draft {
    /// Goes on from the row just answered, past the rows that need no answer.
    pub(super) fn advance(&mut self, judge: Judge) {
        let from = self.at;
        let has_saved_ability = from.topic() == Some(Topic::Pick) && self.is_borrowed(judge, from);
        let is_settled =
            |step: &Step| self.written.contains(step) || (has_saved_ability && step.stage() == from.stage());
        let mut later = self.asked_steps(judge).into_iter().filter(|step| *step > from);
        // A draft that began in the middle goes round to what it still lacks.
        let lacking = || {
            self.first_problem(judge)
                .map(|(step, _)| step)
                .filter(|step| !self.is_answered(*step))
        };
        self.at = later
            .find(|step| !is_settled(step))
            .or_else(lacking)
            .unwrap_or(Step::Review);
    }

    fn is_borrowed(&self, judge: Judge, step: Step) -> bool {
        let slot = step.slot().and_then(|slot| judge.slots().get(slot));
        slot.is_some_and(|slot| self.borrowed.contains_key(&slot.key))
    }

    /// A new slot that waits to be confirmed is not left behind.
    pub fn go_to(&mut self, step: Step) {
        self.written.clear();
        self.at = match self.pending_slot {
            Some(_) => Step::Own(Topic::ConfirmSlot),
            None => step,
        };
    }

    /// Where the current row has gone, moves to the one before it.
    pub fn stay_on_a_row(&mut self, judge: Judge) {
        let mut steps = self.rows(judge).into_iter().map(|row| row.step).chain([Step::Review]);
        self.at = steps.rfind(|step| *step <= self.at).unwrap_or(Step::Review);
    }

    /// Every row that can be changed, in order.
    fn reachable(&self, judge: Judge) -> impl DoubleEndedIterator<Item = Step> + use<> {
        let rows = self.rows(judge).into_iter().filter(|row| row.asking != Asking::Never);
        rows.map(|row| row.step).chain([Step::Review])
    }

    pub fn row_below(&self, judge: Judge) -> Option<Step> {
        self.reachable(judge).find(|step| *step > self.at)
    }

    pub fn row_above(&self, judge: Judge) -> Option<Step> {
        self.reachable(judge).rfind(|step| *step < self.at)
    }

    /// The first row of each page.
    pub fn page_tops(&self, judge: Judge) -> Vec<Step> {
        let mut tops: Vec<Step> = self.reachable(judge).collect();
        tops.dedup_by_key(|step| step.stage());
        tops
    }

    pub fn next_page(&self, judge: Judge) -> Option<Step> {
        let mut tops = self.page_tops(judge).into_iter();
        tops.find(|top| top.stage() > self.at.stage())
    }

    pub fn previous_page(&self, judge: Judge) -> Option<Step> {
        let mut tops = self.page_tops(judge).into_iter();
        tops.rfind(|top| top.stage() < self.at.stage())
    }

    /// Takes the default of each row until one needs the user.
    pub fn hurry(&mut self, judge: Judge) {
        while let Some(answer) = self.default_answer(judge) {
            if self.answer(judge, answer).is_err() {
                return;
            }
        }
        if self.at.stage() == Stage::Review
            && let Some((step, _)) = self.first_problem(judge)
        {
            self.go_to(step);
        }
    }

    /// `None` where the user is needed: for a text that is wanted, a slot to fill, what an ability does, or a confirmation.
    fn default_answer(&self, judge: Judge) -> Option<Answer> {
        let is_wrong = self.problem(judge, self.at).is_some();
        match self.at.topic()? {
            Topic::ConfirmSlot => None,
            Topic::Pick if is_wrong => None,
            Topic::Pick => Some(Answer::Keep),
            Topic::Field(Field::Grant(0, GrantField::Buff)) if !self.is_answered(self.at) => None,
            Topic::Field(_) => match self.ask(judge, self.at) {
                Ask::Choose(choices) => {
                    let start = choices.all.into_iter().nth(choices.start);
                    Some(start.map_or(Answer::Keep, |choice| choice.answer))
                }
                Ask::Text { value, .. } => {
                    let is_missing = value.trim().is_empty() && self.finding(judge, self.at).is_some();
                    if is_wrong || is_missing {
                        None
                    } else {
                        Some(Answer::Keep)
                    }
                }
            },
        }
    }

    pub fn is_answered(&self, step: Step) -> bool {
        self.answered.contains(&step)
    }
}
