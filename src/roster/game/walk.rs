//! The walk through the game's forms: which records, in which order, and which values.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::entered::{self, Standing};
use crate::model::text::quote;
use crate::model::{Field, FieldPath, Finding, Holds, Kind, Mode, Record, Verdict};
use crate::roster::view::diff::{Task, Verb};
use crate::roster::view::form::{self, Difference, FormField};
use crate::rules::Judge;

pub const FORMAT: i64 = 1;

/// Where a walk stands. It is also the progress file, format 1. Finished records are in the library.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub format: i64,
    /// Ids of the chosen records; `None` for everything.
    pub chosen: Option<Vec<String>>,
    pub finished: usize,
    /// The record in hand, and a checksum of its values: if they change, it starts again.
    pub record: (String, u32),
    pub field: usize,
    /// Whether `field` counts among all the fields of a changed record, which is made anew.
    pub whole: bool,
}

#[derive(Default)]
pub struct Walk {
    pub tasks: Vec<Task>,
    /// Why some records are left out.
    pub refused: Vec<String>,
}

/// The records that the user asked to enter.
enum Chosen<'a> {
    Everything,
    Only(HashSet<&'a str>),
}

impl Chosen<'_> {
    fn includes(&self, id: &str) -> bool {
        match self {
            Chosen::Everything => true,
            Chosen::Only(ids) => ids.contains(id),
        }
    }

    /// Whether a task is wanted for its own sake. With everything chosen, a new ability that units use is
    /// wanted only for theirs.
    fn asks_for(&self, judge: Judge, task: &Task) -> bool {
        let id = task.record.id();
        match self {
            Chosen::Everything => {
                task.record.kind() == Kind::Unit || task.verb == Verb::Change || judge.users(id).is_empty()
            }
            Chosen::Only(_) => self.includes(id),
        }
    }

    /// Whether a chosen unit that will be entered uses this ability.
    fn needs(&self, judge: Judge, id: &str) -> bool {
        let mut users = judge.users(id).iter();
        users.any(|user| self.includes(judge.library.id(*user)) && judge.verdict(*user) != Verdict::Illegal)
    }
}

fn first_error(judge: Judge, record: &Record) -> Option<Finding> {
    let place = judge
        .place_of(record.kind(), record.id())
        .or_else(|| judge.find(record))?;
    judge.first_error(place)
}

impl Walk {
    /// Keeps the tasks for the chosen records and the abilities that they need, less whatever is illegal.
    /// Deletions must come last among `tasks`.
    fn of(judge: Judge, tasks: Vec<Task>, chosen: Option<&[String]>) -> Walk {
        let chosen = match chosen {
            Some(ids) => Chosen::Only(ids.iter().map(String::as_str).collect()),
            None => Chosen::Everything,
        };
        let mut walk = Walk::default();
        // The old version of a unit that is left out stays in the game, and with it the abilities that it uses.
        let mut still_used = HashSet::default();
        for task in tasks {
            let id: &str = task.record.id();
            if task.verb == Verb::Delete {
                if matches!(chosen, Chosen::Everything) && !still_used.contains(id) {
                    walk.tasks.push(task);
                }
                continue;
            }
            let is_asked_for = chosen.asks_for(judge, &task);
            let Some(error) = first_error(judge, &task.record) else {
                if is_asked_for || chosen.needs(judge, id) {
                    walk.tasks.push(task);
                }
                continue;
            };
            if is_asked_for {
                walk.refused.push(format!(
                    "{} is illegal, so it is left out: {}",
                    task.record.label(),
                    error.message
                ));
                if let Some(Record::Unit(old)) = judge.entered(Kind::Unit, id) {
                    still_used.extend(old.slots.ids().map(String::from));
                }
            }
        }
        walk
    }

    /// Only what the game does not have yet.
    pub fn left(judge: Judge, chosen: Option<&[String]>) -> Walk {
        let mut tasks = Vec::new();
        // An unused ability is no work by itself, but it is once it has been chosen.
        for id in chosen.unwrap_or_default() {
            if let Some(place) = judge.place_of(Kind::Ability, id)
                && judge.users(id).is_empty()
                && entered::standing(judge, place) == Some(Standing::New)
            {
                tasks.push(Task::new(Verb::Create, judge.library.record(place)));
            }
        }
        tasks.extend(entered::work(judge));
        Walk::of(judge, tasks, chosen)
    }

    /// Everything chosen, as for an empty game.
    pub fn whole(judge: Judge, chosen: Option<&[String]>) -> Walk {
        let library = judge.library;
        let places = library
            .places_of(Kind::Ability)
            .chain(library.finished_units().map(|(place, _)| place));
        let tasks = places
            .map(|place| Task::new(Verb::Create, library.record(place)))
            .collect();
        Walk::of(judge, tasks, chosen)
    }
}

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
    /// The rest is chosen or typed in a stroke.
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

/// What to call one stop of the walk.
pub fn stop_word<'a>(judge: Judge<'a>) -> &'a str {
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
