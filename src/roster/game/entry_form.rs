//! What to type into the game's form for one task.

use crate::model::text::quote;
use crate::model::{Field, FieldPath, Holds, Kind, Mode};
use crate::roster::view::diff::{Task, Verb};
use crate::roster::view::form::{self, Difference, FormField};
use crate::rules::Judge;

/// One value to put into the game's form.
#[derive(Clone, Debug, PartialEq)]
pub struct FormValue {
    /// `None` for a unit's ability.
    pub field: Option<Field>,
    pub label: String,
    /// Empty where a field is to be cleared.
    pub value: String,
    pub note: String,
}

impl FormValue {
    /// Other values are chosen from a list, or are short enough to type.
    pub fn is_to_paste(&self) -> bool {
        !self.value.is_empty() && self.field.is_some_and(|field| field.holds() == Holds::Text)
    }
}

fn difference_in<'a>(task: &'a Task, field: &FormField) -> Option<&'a Difference> {
    task.differences.iter().find(|difference| difference.path == field.path)
}

fn needs_relinking(task: &Task, field: &FormField) -> bool {
    matches!(&field.path, FieldPath::Pick(key) if task.relink.contains(key))
}

fn form_value(task: &Task, field: &FormField) -> FormValue {
    let mut notes = Vec::new();
    match difference_in(task, field) {
        Some(difference) if difference.old.is_empty() => notes.push("was empty".into()),
        Some(difference) => notes.push(format!("was {}", difference.old)),
        None => {}
    }
    if needs_relinking(task, field) {
        notes.push("pick it again".into());
    }
    if let Some(note) = field.note {
        notes.push(note.into());
    }
    FormValue {
        field: field.path.field(),
        label: field.label.clone(),
        value: field.value.clone(),
        note: notes.join("; "),
    }
}

/// What it takes to make the record from nothing. For a deletion that is its name, to find it by.
pub fn all_values(judge: Judge, task: &Task) -> Vec<FormValue> {
    let mut fields = form::in_game(judge, &task.record);
    match task.verb {
        Verb::Delete => fields.retain(|field| field.path == Field::Name),
        _ => fields.retain(|field| !field.raw.is_empty()),
    }
    fields.iter().map(|field| form_value(task, field)).collect()
}

pub fn changes_something(task: &Task) -> bool {
    matches!(task.verb, Verb::Change | Verb::Relink)
}

/// A game with a catalog has none: a build is picked whole each time, and nothing of it stays to edit or delete.
pub fn has_forms(judge: Judge) -> bool {
    judge.rules.mode() == Mode::Compose
}

/// What to call one item of the queue.
pub fn item_word<'a>(judge: Judge<'a>) -> &'a str {
    if has_forms(judge) {
        "form"
    } else {
        &judge.rules.terms.unit
    }
}

/// Where the game's form cannot edit, a change means a new record in the place of the old.
pub fn is_made_anew(judge: Judge, task: &Task) -> bool {
    let is_edited_in_place = has_forms(judge) && judge.library.entered.is_edited_in_place();
    changes_something(task) && !is_edited_in_place
}

/// `Create ability “Jitter”`.
pub fn heading(judge: Judge, task: &Task) -> String {
    if !is_made_anew(judge, task) {
        return task.heading(judge);
    }
    format!(
        "Make anew: {} {}",
        judge.rules.kind_word(task.record.kind()),
        quote(task.record.label())
    )
}

/// Where in the game the task begins.
pub fn directions(judge: Judge, task: &Task) -> Option<String> {
    if !has_forms(judge) {
        return None;
    }
    let is_new = task.verb == Verb::Create || is_made_anew(judge, task);
    let what = match (is_new, task.record.kind()) {
        (true, Kind::Ability) => "press + COMPOSE ABILITY".into(),
        (true, _) => format!("start a new {}", judge.rules.terms.unit),
        (false, _) => format!("find {}", quote(task.record.label())),
    };
    Some(format!("On the dimension's UNITS tab, {what}."))
}

/// The least that it takes to do the task.
pub fn values(judge: Judge, task: &Task) -> Vec<FormValue> {
    if !changes_something(task) || is_made_anew(judge, task) {
        return all_values(judge, task);
    }
    let fields = form::in_game(judge, &task.record);
    let mut values = Vec::new();
    for field in &fields {
        if difference_in(task, field).is_some() || needs_relinking(task, field) {
            values.push(form_value(task, field));
        }
    }
    // The fields of a grant that was removed.
    for gone in &task.differences {
        if fields.iter().all(|field| field.path != gone.path) {
            values.push(FormValue {
                field: gone.path.field(),
                label: gone.label.clone(),
                value: String::new(),
                note: format!("was {}", gone.old),
            });
        }
    }
    values
}

/// What `Progress::record` holds for a task.
pub fn id_and_checksum(judge: Judge, task: &Task) -> (String, u32) {
    let values: Vec<String> = all_values(judge, task).into_iter().map(|field| field.value).collect();
    (
        task.record.id().to_string(),
        crc32fast::hash(values.join("\n").as_bytes()),
    )
}

/// What to know before typing: what is unchecked, and what is to be deleted.
pub fn cautions(judge: Judge, task: &Task) -> Vec<String> {
    let mut cautions = Vec::new();
    if task.verb != Verb::Delete {
        for finding in judge.record_findings(&task.record) {
            cautions.push(finding.message);
        }
    }
    if has_forms(judge) && is_made_anew(judge, task) {
        cautions.push(match task.users.as_slice() {
            [] => "Delete the old one in the game.".into(),
            users => format!("Delete the old one after remaking {}.", judge.names(users)),
        });
    }
    cautions
}
