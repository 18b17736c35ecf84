//! Work to do as text: JSON, patch notes for players, and the entry sheet.

use serde_json::{Value, json};

use super::markdown::{self, escape};
use super::text::pad;
use crate::model::text::clean;
use crate::model::{Field, FieldPath, Kind};
use crate::roster::game::entry_form::{self, FormValue};
use crate::roster::game::entry_queue::EntryQueue;
use crate::roster::game::preparation::Preparation;
use crate::roster::view::card::Card;
use crate::roster::view::comparison::Comparison;
use crate::roster::view::diff::{Task, Verb, all_names};
use crate::rules::Judge;

pub fn json(judge: Judge, comparison: &Comparison) -> Value {
    json!({ "changes": comparison.summaries(judge) })
}

fn patch_note(judge: Judge, task: &Task) -> String {
    let card = Card::of(judge, &task.record);
    let name = format!("{} ({})", escape(&card.name), judge.rules.kind_word(task.record.kind()));
    if task.verb == Verb::Delete {
        return format!("- {name}\n");
    }
    let mut text = format!("\n### {name}\n\n");
    if task.verb == Verb::Create {
        text.extend(card.abilities.iter().map(markdown::ability));
    }
    for difference in &task.differences {
        text += &format!("- {}\n", escape(&difference.to_string()));
    }
    if !task.users.is_empty() {
        text += &format!("- Affects {}\n", escape(&all_names(judge, &task.users)));
    }
    text
}

/// The task as players may read it: with no notes, factions or own columns, and an idea only once it is finished.
fn for_players(task: &Task) -> Option<Task> {
    if task.record.is_idea() {
        return None;
    }
    if task.differences.iter().any(|difference| difference.path == Field::Idea) {
        return Some(Task::new(Verb::Create, task.record.clone()));
    }
    let mut task = task.clone();
    let is_unit = task.record.kind() == Kind::Unit;
    task.differences.retain(|difference| match difference.path.field() {
        Some(Field::Notes) => false,
        Some(Field::Tags) => !is_unit,
        _ => !matches!(difference.path, FieldPath::Own(_)),
    });
    (task.verb != Verb::Change || !task.differences.is_empty()).then_some(task)
}

pub fn patch_notes(judge: Judge, Comparison { settings, tasks, .. }: &Comparison) -> String {
    let tasks: Vec<Task> = tasks.iter().filter_map(for_players).collect();
    let mut body = String::new();
    if !settings.is_empty() {
        body += "\n## Options\n\n";
    }
    for difference in settings {
        body += &format!("- {}\n", escape(&difference.to_string()));
    }
    for (verb, heading) in [
        (Verb::Create, "## New\n"),
        (Verb::Change, "## Changed\n"),
        (Verb::Delete, "## Removed\n\n"),
    ] {
        let mut section: Vec<&Task> = tasks.iter().filter(|task| task.verb == verb).collect();
        section.retain(|task| task.record.kind() != Kind::Icon);
        section.sort_by_key(|task| task.record.kind());
        if !section.is_empty() {
            body += &format!("\n{heading}");
        }
        for task in section {
            body += &patch_note(judge, task);
        }
    }
    if body.is_empty() {
        body += "\nNothing has changed.\n";
    }
    format!("# {}: patch notes\n{body}", escape(judge.library.name.or("Kitsmith")))
}

fn value_lines(FormValue { label, value, note, .. }: &FormValue) -> Vec<String> {
    const LABEL_WIDTH: usize = 18;
    let note = if note.is_empty() {
        String::new()
    } else {
        format!("   ({note})")
    };
    let mut lead = label.as_str();
    let mut lines = Vec::new();
    for line in value.lines() {
        lines.push(format!("  {}{line}{note}", pad(lead, LABEL_WIDTH)));
        lead = "";
    }
    lines
}

pub(super) fn sheet(judge: Judge, title: &str, queue: &EntryQueue) -> String {
    let mut lines = vec![format!("Entry sheet for {title}")];
    for reason in &queue.refused {
        lines.push(format!("! {reason}"));
    }
    lines.extend(Preparation::of(judge, &queue.tasks).steps());
    for (number, task) in (1..).zip(&queue.tasks) {
        lines.push(String::new());
        lines.push(format!("{number} of {}. {}", queue.tasks.len(), task.heading(judge)));
        lines.extend(entry_form::directions(judge, task).map(|directions| format!("  {directions}")));
        for caution in entry_form::cautions(judge, task) {
            lines.push(format!("  ! {caution}"));
        }
        for value in entry_form::all_values(judge, task) {
            lines.extend(value_lines(&value));
        }
    }
    lines.iter().map(|line| clean(line).into_owned() + "\n").collect()
}
