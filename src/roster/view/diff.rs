//! What differs between two versions of a library, as work to do, in an order that is safe to do it in.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::form::{self, Difference, FormField};
use crate::model::text::{join, quote};
use crate::model::{Kind, Place, Record};
use crate::rules::Judge;
use crate::rules::pick::EXAMPLE_MARK;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verb {
    Create,
    Change,
    /// A unit that is itself unchanged, but uses an ability that was made anew.
    Relink,
    Delete,
}

impl Verb {
    fn label(self) -> &'static str {
        match self {
            Verb::Create => "Create",
            Verb::Change => "Change",
            Verb::Relink => "Update",
            Verb::Delete => "Delete",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Task {
    pub verb: Verb,
    /// The new version; for a deletion, the old.
    pub record: Record,
    pub differences: Vec<Difference>,
    /// For a changed ability, the units that used it and still do.
    pub users: Vec<Place>,
    /// For a unit, the keys of the slots to point at their abilities again.
    pub relink: Vec<String>,
}

impl Task {
    pub fn new(verb: Verb, record: Record) -> Self {
        Task {
            verb,
            record,
            differences: Vec::new(),
            users: Vec::new(),
            relink: Vec::new(),
        }
    }

    /// `Create ability “Jitter”`.
    pub fn heading(&self, judge: Judge) -> String {
        let kind = judge.rules.kind_word(self.record.kind());
        let mut heading = format!("{} {kind} {}", self.verb.label(), quote(self.record.label()));
        if matches!(&self.record, Record::Platform(platform) if platform.example) {
            heading += EXAMPLE_MARK;
        }
        heading
    }
}

/// Which of a record's fields count.
pub type FieldsOf = fn(Judge, &Record) -> Vec<FormField>;

/// Where `other` has a record of `side`: by its id, or by its content where the id is missing or repeated.
fn counterpart(side: Judge, record: &Record, other: Judge) -> Option<Place> {
    let id = record.id();
    if (id.is_empty() || side.is_repeated_id(id))
        && let Some(equal) = other.find(record)
    {
        return Some(equal);
    }
    other.place_of(record.kind(), id)
}

/// Puts the grants that were removed last. Otherwise losing the first would read as every field of every grant changing.
fn align_grants(old: &mut Record, new: &Record) {
    if let (Record::Ability(old), Record::Ability(new)) = (old, new)
        && new.grants.len() < old.grants.len()
    {
        old.grants
            .sort_by_key(|grant| new.grants.iter().all(|kept| kept.buff != grant.buff));
    }
}

/// The units that use an ability in both versions.
fn lasting_users(old: Judge, new: Judge, id: &str) -> Vec<Place> {
    let mut users = Vec::new();
    for &user in new.users(id) {
        if let Some(before) = old.place_of(Kind::Unit, new.library.id(user))
            && old.library.units[before.index].slots.ids().any(|used| used == id)
        {
            users.push(user);
        }
    }
    users
}

/// What it takes to get one record of `new`; `None` if `old` has it as it is.
fn task_for(old: Judge, new: Judge, record: Record, fields_of: FieldsOf) -> Option<Task> {
    let Some(place) = counterpart(new, &record, old) else {
        return Some(Task::new(Verb::Create, record));
    };
    let mut before = old.library.record(place);
    if before == record {
        return None;
    }
    align_grants(&mut before, &record);
    let differences = form::differences(&fields_of(old, &before), &fields_of(new, &record));
    if differences.is_empty() {
        return None;
    }
    let users = lasting_users(old, new, record.id());
    Some(Task {
        differences,
        users,
        ..Task::new(Verb::Change, record)
    })
}

pub fn between(old: Judge, new: Judge, fields_of: FieldsOf) -> Vec<Task> {
    let places = |judge: Judge| -> Vec<Place> {
        Kind::NEEDED_FIRST
            .into_iter()
            .flat_map(|kind| judge.library.places_of(kind))
            .collect()
    };
    among(old, &places(old), new, &places(new), fields_of)
}

/// Looks only at the records in these places, which come with what is needed before what needs it.
/// So that is made first, and deleted last.
pub fn among(old: Judge, old_places: &[Place], new: Judge, new_places: &[Place], fields_of: FieldsOf) -> Vec<Task> {
    let mut tasks = Vec::new();
    for &place in new_places {
        tasks.extend(task_for(old, new, new.library.record(place), fields_of));
    }
    for kind in Kind::NEEDED_FIRST.into_iter().rev() {
        for &place in old_places.iter().filter(|place| place.kind == kind) {
            let record = old.library.record(place);
            if counterpart(old, &record, new).is_none() {
                tasks.push(Task::new(Verb::Delete, record));
            }
        }
    }
    tasks
}

/// Every one of them, however many: this is a list to work from.
pub fn all_names(judge: Judge, places: &[Place]) -> String {
    let names: Vec<&str> = places.iter().map(|place| judge.library.label(*place)).collect();
    names.join(", ")
}

/// `users_label` introduces the units of a changed ability.
pub fn list(judge: Judge, tasks: &[Task], users_label: &str) -> Vec<String> {
    let users = tasks.iter().flat_map(|task| &task.users);
    let named_as_users: HashSet<&str> = users.map(|place| &**judge.library.id(*place)).collect();
    let mut lines = Vec::new();
    for task in tasks {
        if task.verb == Verb::Relink && named_as_users.contains(&**task.record.id()) {
            continue;
        }
        lines.push(task.heading(judge));
        for difference in &task.differences {
            lines.push(format!("  {difference}"));
        }
        if !task.users.is_empty() {
            lines.push(format!("  {users_label}: {}", all_names(judge, &task.users)));
        }
        if !task.relink.is_empty() {
            let slots = judge.rules.slots.iter().filter(|slot| task.relink.contains(&slot.key));
            lines.push(format!("  Pick again: {}", join(slots.map(|slot| &slot.name), "and")));
        }
    }
    lines
}
