//! What is wrong with a draft, and its last page.

use super::{Answer, Ask, Choice, Draft, Stage, Status, Step, Topic};
use crate::model::text::{join, quote};
use crate::model::{Field, Finding, Kind, Record};
use crate::roster::view::form;
use crate::rules::{Judge, Offer, code, describe};

impl Draft {
    /// The error in one step's value, if it has one.
    pub fn problem(&self, judge: Judge, step: Step) -> Option<Finding> {
        self.finding(judge, step).filter(Finding::is_error)
    }

    /// The judge's word on one step's value.
    pub fn finding(&self, judge: Judge, step: Step) -> Option<Finding> {
        let field = match step.topic()? {
            Topic::Field(field) => field,
            Topic::Pick => return self.pick_finding(judge, step.slot()?),
            Topic::ConfirmSlot => return None,
        };
        let subject = self.subject(judge, step);
        match judge.check_field(subject, field) {
            Some(finding) if step.grant().is_some() => return Some(describe::finding_with_names(judge.rules, finding)),
            Some(finding) => return Some(finding),
            None => {}
        }
        match field {
            Field::Name => judge.check_name_is_free(subject, self.saved_version(judge, step)),
            Field::Description if self.description_lags(judge, step) => {
                Some(code::STALE_DESCRIPTION.says("The grants changed after this was written."))
            }
            _ => None,
        }
    }

    fn description_lags(&self, judge: Judge, step: Step) -> bool {
        let (Some(Record::Ability(old)), Record::Ability(new)) =
            (self.saved_version(judge, step), self.subject(judge, step))
        else {
            return false;
        };
        let borrowed = step.part_key(judge).and_then(|key| self.borrowed.get(key));
        if borrowed.map_or(self.described, |borrowed| borrowed.described) || old.description != new.description {
            return false;
        }
        let grants_changed = describe::grants_key(judge.rules, old) != describe::grants_key(judge.rules, new);
        grants_changed || judge.description_is_stale(old)
    }

    fn pick_finding(&self, judge: Judge, slot: usize) -> Option<Finding> {
        let Record::Unit(unit) = &self.record else { return None };
        let mut picks = self.picks(judge);
        let Some(pick) = *picks.get(slot)? else {
            return judge.check_vacancy(slot, unit.slots.get(&judge.slots()[slot].key));
        };
        // Of two picks that conflict, the later one is the one to change.
        picks[slot..].fill(None);
        match judge.offer(&judge.companions(&picks, slot), slot, pick) {
            Offer::Refused(objection) => Some(objection.finding),
            Offer::Legal | Offer::Unchecked(_) => None,
        }
    }

    pub fn first_problem(&self, judge: Judge) -> Option<(Step, Finding)> {
        self.rows(judge)
            .into_iter()
            .find_map(|row| Some((row.step, self.problem(judge, row.step)?)))
    }

    pub(super) fn review(&self, judge: Judge) -> Ask<Answer> {
        let mut choices = vec![Choice::new("Save", Answer::Save).status(self.save_status(judge))];
        for (number, top) in (1..).zip(self.page_tops(judge)) {
            if top != Step::Review {
                let choice = self.page_choice(judge, top);
                choices.push(if number <= 9 { choice.key(number) } else { choice });
            }
        }
        choices.push(Choice::new("Keep it as an idea", Answer::KeepAsIdea));
        let discard = if self.original.is_some() {
            "Discard these changes"
        } else {
            "Discard it"
        };
        choices.push(Choice::new(discard, Answer::Discard));
        Ask::list(choices, 0)
    }

    /// Leads to the page's gravest finding, or else its top.
    fn page_choice(&self, judge: Judge, top: Step) -> Choice<Answer> {
        let name = match top.stage() {
            Stage::Slot(slot) => self.picks(judge)[slot].map_or("–".into(), |pick| pick.title()),
            Stage::Own | Stage::Review => self.record.name().or("–").to_owned(),
        };
        let steps = self.rows(judge).into_iter().map(|row| row.step);
        let findings = steps
            .filter(|step| step.stage() == top.stage())
            .filter_map(|step| Some((step, self.finding(judge, step)?)));
        let (step, status) = match findings.min_by_key(|(_, finding)| finding.severity) {
            Some((step, finding)) if finding.is_error() => (step, Status::Broken(finding.message)),
            Some((step, finding)) => (step, Status::Warned(finding.message)),
            None => (top, Status::Open),
        };
        let label = format!("{:<9} {name}", self.stage_name(judge, top.stage()));
        Choice::new(label, Answer::Jump(step)).status(status)
    }

    fn save_status(&self, judge: Judge) -> Status {
        if let Some((_, problem)) = self.first_problem(judge) {
            return Status::Broken(problem.message);
        }
        if self.record.kind() == Kind::Unit
            && let Some(doubt) = judge.check_together(&self.picks(judge)).pop()
        {
            return Status::Unchecked(doubt.message);
        }
        Status::Open
    }

    /// What saving will do to a saved record.
    fn consequences(&self, judge: Judge, saved: &Record, changed: &Record) -> Vec<String> {
        let mut lines = Vec::new();
        for difference in form::between(judge, saved, changed) {
            lines.push(format!("{} · {difference}", saved.label()));
        }
        let others = self.other_users(judge, saved);
        if !lines.is_empty() && !others.is_empty() {
            lines.push(format!("That also changes {}.", judge.names(&others)));
        }
        lines
    }

    pub(super) fn review_hint(&self, judge: Judge) -> String {
        let mut lines = Vec::new();
        let mut added = Vec::new();
        match &self.original {
            Some(saved) => lines.extend(self.consequences(judge, saved, &self.with_parts_named())),
            None => added.push(&self.record),
        }
        for slot in judge.slots() {
            match (self.parts.get(&slot.key), self.borrowed.get(&slot.key)) {
                (Some(part), Some(borrowed)) => lines.extend(self.consequences(judge, &borrowed.saved, part)),
                (Some(part), None) => added.push(part),
                (None, _) => {}
            }
        }
        if !added.is_empty() {
            let names = added.iter().map(|record| quote(record.name().or("unnamed")));
            lines.push(format!("Saving adds {}.", join(names, "and")));
        }
        let names = self.spare.iter().map(|(_, part)| part.name().trim());
        let passed_over: Vec<&str> = names.filter(|name| !name.is_empty()).collect();
        if !passed_over.is_empty() {
            lines.push(format!("Not in a slot, so not saved: {}.", join(passed_over, "and")));
        }
        lines.join("\n")
    }

    /// The record with its new abilities' names where their ids will be.
    fn with_parts_named(&self) -> Record {
        let mut record = self.record.clone();
        if let Record::Unit(unit) = &mut record {
            unit.set_idea(false);
            for (key, part) in self.parts.iter().filter(|(key, _)| !self.borrowed.contains_key(*key)) {
                unit.slots.set(key, Some(part.name().or("a new one")));
            }
        }
        record
    }
}
