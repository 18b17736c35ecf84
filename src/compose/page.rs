//! What the pages show: a row for each field, with its value or all its legal ones.

use super::steps::Asking;
use super::{Ask, Draft, Stage, Step, Topic};
use crate::model::text::{capital, plural};
use crate::model::{Field, Finding, GrantField, Kind, Record};
use crate::rules::{Judge, describe};

/// How a row is answered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manner {
    Typed,
    /// Its few values stand side by side.
    InLine,
    /// Its values open in a list beneath it.
    Listed,
    /// It has one legal value.
    Fixed,
}

pub struct PageRow {
    pub step: Step,
    pub label: String,
    pub manner: Manner,
    /// Empty where it has none.
    pub value: String,
    /// For a row in line: the legal values, and which of them it has.
    pub values: Vec<String>,
    pub current: Option<usize>,
    /// What those values count.
    pub unit: String,
    /// The first row of a group of fields that belong together.
    pub starts_group: bool,
    pub finding: Option<Finding>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    Open,
    Done,
    Wrong,
}

fn unit_of(field: Option<Field>) -> String {
    match field {
        Some(Field::Grant(_, GrantField::Charges)) => String::new(),
        Some(Field::Grant(_, field)) => field.unit().map(plural).unwrap_or_default(),
        Some(Field::Surcharge) => "points".into(),
        _ => String::new(),
    }
}

impl Draft {
    pub fn manner(&self, step: Step) -> Manner {
        if self.typed_field(step).is_some() {
            return Manner::Typed;
        }
        match step.topic() {
            None | Some(Topic::Pick) => Manner::Listed,
            Some(Topic::Field(Field::Look | Field::Faction | Field::Icon | Field::Grant(_, GrantField::Buff))) => {
                Manner::Listed
            }
            Some(_) => Manner::InLine,
        }
    }

    pub fn stage_name(&self, judge: Judge, stage: Stage) -> String {
        match stage {
            Stage::Own => capital(judge.rules.kind_word(self.record.kind())),
            Stage::Slot(slot) => judge.slots()[slot].name.clone(),
            Stage::Review => "Review".into(),
        }
    }

    /// A page is wrong only once the user has been past the fault.
    pub fn progress(&self, judge: Judge, stage: Stage) -> Progress {
        let is_behind = stage == Stage::Own && self.at.stage() > stage;
        let mut progress = if is_behind { Progress::Done } else { Progress::Open };
        for row in self.rows(judge).into_iter().filter(|row| row.step.stage() == stage) {
            match (self.problem(judge, row.step), self.is_answered(row.step)) {
                (Some(_), true) => return Progress::Wrong,
                (Some(_), false) => return Progress::Open,
                (None, true) => progress = Progress::Done,
                (None, false) => {}
            }
        }
        progress
    }

    fn row_label(&self, judge: Judge, step: Step) -> String {
        match step.topic() {
            None | Some(Topic::Pick) => "Ability".into(),
            Some(Topic::ConfirmSlot) => " Sure?".into(),
            Some(Topic::Field(Field::Grant(index, GrantField::Buff))) => format!("Grant {}", index + 1),
            Some(Topic::Field(Field::Grant(_, field))) => format!(" {}", field.label()),
            Some(Topic::Field(Field::Tags)) if self.record.kind() == Kind::Icon => "Used for".into(),
            Some(Topic::Field(field)) => field.label(&judge.rules.terms),
        }
    }

    fn pick_value(&self, judge: Judge, slot: usize) -> String {
        let key = &judge.slots()[slot].key;
        match (self.parts.get(key), self.borrowed.get(key)) {
            (Some(Record::Platform(_)), None) => "a new platform ability".into(),
            (Some(_), None) => "a new one".into(),
            _ => self.picks(judge)[slot].map(|pick| pick.title()).unwrap_or_default(),
        }
    }

    fn shown_value(&self, judge: Judge, step: Step) -> String {
        if let Step::Slot(slot, Topic::Pick) = step {
            return self.pick_value(judge, slot);
        }
        let Some(field) = step.field() else {
            return String::new();
        };
        let text = self.text(judge, step, field);
        match (field, self.subject(judge, step)) {
            (Field::Look | Field::Icon, _) => match judge.icon(&text) {
                Some(icon) => format!("{} {}", icon.glyph.trim(), icon.label()),
                None => judge.look_name(&text).to_owned(),
            },
            (Field::Faction, subject) => judge.shown(subject, &field.into()),
            (Field::Grant(index, field), Record::Ability(ability)) => match (ability.grants.get(index), field) {
                (None, _) => String::new(),
                (Some(grant), GrantField::Buff) => describe::buff(judge.rules, grant),
                (Some(grant), GrantField::Target) => judge.rules.target_name(&grant.target).to_owned(),
                (Some(grant), _) => describe::field(grant, field),
            },
            (Field::BpCost | Field::Cooldown, Record::Ability(ability)) if text.is_empty() => {
                let cost = field.as_use_cost();
                let number = cost.and_then(|cost| describe::use_cost(judge.rules, ability, cost));
                number.map(|number| number.to_string()).unwrap_or_default()
            }
            _ => text,
        }
    }

    /// A fixed row that would say nothing: no radius, no BP cost, or the value, which stands beside the buff.
    fn is_idle(&self, judge: Judge, step: Step) -> bool {
        let is_value = matches!(step.field(), Some(Field::Grant(_, GrantField::Value)));
        is_value || matches!(self.shown_value(judge, step).as_str(), "" | "none" | "0")
    }

    fn page_row(&self, judge: Judge, step: Step, manner: Manner) -> PageRow {
        let mut row = PageRow {
            step,
            label: self.row_label(judge, step),
            manner,
            value: self.shown_value(judge, step),
            values: Vec::new(),
            current: None,
            unit: unit_of(step.field()),
            starts_group: false,
            finding: self.finding(judge, step),
        };
        if manner == Manner::InLine
            && let Ask::Choose(choices) = self.ask(judge, step)
        {
            let is_legal = !row.finding.as_ref().is_some_and(Finding::is_error);
            for (index, choice) in choices.all.into_iter().enumerate() {
                if index == choices.start && is_legal {
                    row.current = Some(row.values.len());
                }
                if choice.is_offered() {
                    row.values.push(choice.label);
                }
            }
        }
        row
    }

    /// The rows of the page that the draft is at. The review has none.
    pub fn page(&self, judge: Judge) -> Vec<PageRow> {
        let mut page: Vec<PageRow> = Vec::new();
        for row in self.rows(judge) {
            let is_fixed = row.asking == Asking::Never && row.step != self.at;
            if row.step.stage() != self.at.stage() || (is_fixed && self.is_idle(judge, row.step)) {
                continue;
            }
            let manner = if is_fixed { Manner::Fixed } else { self.manner(row.step) };
            page.push(PageRow {
                starts_group: page.last().is_some_and(|last| group(last.step) != group(row.step)),
                ..self.page_row(judge, row.step, manner)
            });
        }
        page
    }
}

#[derive(PartialEq)]
enum Group {
    Origin,
    Grants,
    UseCosts,
    Appearance,
    Private,
}

fn group(step: Step) -> Group {
    match step.field() {
        None | Some(Field::Slot) => Group::Origin,
        Some(Field::Grant(..)) => Group::Grants,
        Some(Field::BpCost | Field::Cooldown) => Group::UseCosts,
        Some(Field::Tags | Field::Notes) => Group::Private,
        Some(_) => Group::Appearance,
    }
}
