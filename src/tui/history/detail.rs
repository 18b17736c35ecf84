//! A step of the history in full: each record's fields, before and after.

use ratatui::text::{Line, Span};

use crate::model::Record;
use crate::model::text::quote;
use crate::roster::change::delta::RecordChange;
use crate::roster::view::comparison::{FieldSummary, Part, Summary, field_summaries};
use crate::roster::view::diff::Verb;
use crate::roster::view::form;
use crate::rules::Judge;
use crate::store::Store;
use crate::store::log::Step;
use crate::tui::theme;
use crate::tui::widgets::canvas::{fit, wrap};

/// In a step with more records than this, those that were made or deleted are only named.
const MOST_SPELT_OUT: usize = 8;
const FIELD_COLUMN: u16 = 18;

#[derive(Clone, Default)]
pub struct Detail {
    note: String,
    records: Vec<(String, Summary)>,
}

fn heading(judge: Judge, summary: &Summary) -> String {
    let done = match summary.action {
        Verb::Create => "Created",
        Verb::Delete => "Deleted",
        Verb::Change | Verb::Relink => "Changed",
    };
    match (summary.list.kind(), summary.list, summary.action) {
        (Some(kind), ..) => format!("{done} {} {}", judge.rules.kind_word(kind), quote(&summary.name)),
        (None, Part::Results, Verb::Create) => "Recorded a game".into(),
        (None, Part::Results, _) => format!("{done} a game"),
        (None, ..) => "The options".into(),
    }
}

/// Every field of a record that came or went.
fn whole_record(judge: Judge, changes: &[RecordChange], summary: &Summary) -> Vec<FieldSummary> {
    let is_it = |record: &Record| **record.id() == summary.id && Part::of(record.kind()) == summary.list;
    for change in changes {
        match (&change.old, &change.new) {
            (Some((_, old)), None) if is_it(old) => {
                return field_summaries(&form::differences(&form::all(judge, old), &[]));
            }
            (None, Some((_, new))) if is_it(new) => {
                return field_summaries(&form::differences(&[], &form::all(judge, new)));
            }
            _ => {}
        }
    }
    Vec::new()
}

impl Detail {
    /// With `only`, what the step did to the record with that id.
    pub fn of(store: &Store, step: &Step, only: Option<&str>) -> Detail {
        let (judge, log) = (store.judge(), store.log());
        let mut summaries = store.summaries_of(&log, step);
        summaries.retain(|summary| only.is_none_or(|id| summary.id == id));
        if summaries.len() <= MOST_SPELT_OUT
            && let Some(change) = store.change_of(&log, step)
        {
            let changes = change.records();
            for summary in summaries.iter_mut().filter(|summary| summary.fields.is_empty()) {
                summary.fields = whole_record(judge, &changes, summary);
            }
        }
        let note = match (summaries.is_empty(), &step.operation) {
            (false, _) => "",
            (true, Some(_)) => "No fields changed in this step.",
            (true, None) => "What this step did is lost. The others can still be taken back.",
        };
        let records = summaries
            .into_iter()
            .map(|summary| (heading(judge, &summary), summary))
            .collect();
        Detail {
            note: note.into(),
            records,
        }
    }

    /// Stops soon after `most` lines.
    pub fn lines(&self, width: u16, most: usize) -> Vec<Line<'static>> {
        let mut lines = Vec::new();
        if !self.note.is_empty() {
            lines.extend(wrap(&self.note, width, theme::PLAIN));
        }
        for (heading, summary) in &self.records {
            if lines.len() > most {
                break;
            }
            lines.extend(wrap(heading, width, theme::STRONG));
            for field in &summary.fields {
                lines.extend(field_lines(summary.action, field, width));
            }
        }
        lines
    }
}

fn value_lines(action: Verb, FieldSummary { old, new, .. }: &FieldSummary, width: u16) -> Vec<Line<'static>> {
    match action {
        Verb::Create => return wrap(new, width, theme::PLAIN),
        Verb::Delete => return wrap(old, width, theme::PLAIN),
        Verb::Change | Verb::Relink => {}
    }
    let (old, new) = (form::or_none(old), form::or_none(new));
    let both = wrap(&format!("{old} → {new}"), width, theme::PLAIN);
    if both.len() == 1 {
        return both;
    }
    [
        wrap(old, width, theme::FAINT),
        wrap(&format!("→ {new}"), width, theme::PLAIN),
    ]
    .concat()
}

fn field_lines(action: Verb, field: &FieldSummary, width: u16) -> Vec<Line<'static>> {
    let mut name = field.field.as_str();
    let mut lines = Vec::new();
    for value in value_lines(action, field, width.saturating_sub(FIELD_COLUMN + 1)) {
        let lead = Span::styled(fit(&format!("  {name}"), FIELD_COLUMN.into()) + " ", theme::FAINT);
        lines.push(Line::from(vec![lead, Span::styled(value.to_string(), value.style)]));
        name = "";
    }
    lines
}
