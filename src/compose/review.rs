//! The last step: every field with its value, and what stands in the way of saving.

use super::steps::Asking;
use super::{Answer, Ask, Choice, Draft, Question, Status, Step, Topic};
use crate::model::text::{count, join};
use crate::model::{Field, Finding, GrantField, Kind, Record};
use crate::roster::view::card::icon_uses;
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
        if let Some(finding) = judge.check_field(subject, field) {
            return Some(finding);
        }
        match field {
            Field::Name => judge.check_name_is_free(subject, self.original.as_ref()),
            Field::Description if self.description_lags(judge) => {
                Some(code::STALE_DESCRIPTION.says("The grants changed after this was written."))
            }
            _ => None,
        }
    }

    fn description_lags(&self, judge: Judge) -> bool {
        let (Some(Record::Ability(old)), Record::Ability(new)) = (&self.original, &self.record) else {
            return false;
        };
        if self.described || old.description != new.description {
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

    pub(super) fn review(&self, judge: Judge) -> Question<Answer> {
        let mut choices = vec![Choice::new("Save", Answer::Save).status(self.save_status(judge))];
        for row in self.rows(judge) {
            if row.asking != Asking::Never {
                choices.push(self.review_row(judge, row.step));
            }
        }
        Question {
            title: "Review".into(),
            facts: Vec::new(),
            hint: self.review_hint(judge),
            ask: Ask::list(choices, 0),
        }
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

    fn review_row(&self, judge: Judge, step: Step) -> Choice<Answer> {
        let label = match step.field() {
            Some(Field::Grant(index, GrantField::Buff)) => format!("Grant {}", index + 1),
            Some(Field::Grant(_, field)) => format!(" {}", field.label()),
            _ => self.label(judge, step),
        };
        let indent = if step.part_key(judge).is_some() { " " } else { "" };
        let value = self.shown_value(judge, step);
        let value = if value.trim().is_empty() { "–" } else { &value };
        let status = match Status::from(self.finding(judge, step)) {
            // A row with an error is the very one to choose.
            Status::Refused { reason, .. } => Status::Broken(reason),
            other => other,
        };
        Choice::new(
            format!("{:<12} {value}", format!("{indent}{label}")),
            Answer::Jump(step),
        )
        .status(status)
    }

    fn shown_value(&self, judge: Judge, step: Step) -> String {
        if let Step::Slot(slot, Topic::Pick) = step {
            return self.picks(judge)[slot].map(|pick| pick.title()).unwrap_or_default();
        }
        let Some(field) = step.field() else {
            return String::new();
        };
        let text = self.text(judge, step, field);
        match (field, self.subject(judge, step)) {
            (Field::Slot, _) => judge.rules.slot_name(&text).to_owned(),
            (Field::Look | Field::Icon, _) => match judge.icon(&text) {
                Some(icon) => format!("{} {}", icon.glyph.trim(), icon.label()),
                None => judge.look_name(&text).to_owned(),
            },
            (Field::Tags, Record::Icon(icon)) => icon_uses(icon),
            (Field::Surcharge, Record::Platform(platform)) => platform
                .surcharge
                .map_or("not known".into(), |points| count(points, "point")),
            (Field::Grant(index, field), Record::Ability(ability)) => ability
                .grants
                .get(index)
                .map(|grant| describe::field(grant, field))
                .unwrap_or_default(),
            _ => text,
        }
    }

    fn review_hint(&self, judge: Judge) -> String {
        if let Some(original) = &self.original {
            let users = judge.users(original.id());
            if !users.is_empty() {
                return format!("A change here also changes {}.", judge.names(users));
            }
        }
        let names = self.spare.iter().map(|(_, part)| part.name().trim());
        let passed_over: Vec<&str> = names.filter(|name| !name.is_empty()).collect();
        if passed_over.is_empty() {
            return String::new();
        }
        format!("Not in a slot, so not saved: {}.", join(passed_over, "and"))
    }
}
