//! What differs between two versions of a library, as work to do, in an order that is safe to do it in.

use serde::Serialize;

use crate::model::text::join;
use crate::model::{Kind, Place, Record};
use crate::roster::view::form::{self, Difference, Field};
use crate::rules::Judge;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verb {
    Create,
    Change,
    /// A unit that is itself unchanged, but uses an ability that was made anew.
    Relink,
    Delete,
}

#[derive(Clone, Debug)]
pub struct Task {
    pub verb: Verb,
    /// The new version; for a deletion, the old.
    pub record: Record,
    pub differences: Vec<Difference>,
    /// For a changed ability, the units that used it and still do.
    pub users: Vec<Place>,
    /// For a unit, the names of the slots to point at their abilities again.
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
        let example = if matches!(&self.record, Record::Platform(own) if own.example) {
            crate::rules::pick::EXAMPLE_MARK
        } else {
            ""
        };
        format!(
            "{:?} {} {}{example}",
            self.verb,
            judge.rules.kind_word(self.record.kind()),
            crate::model::text::quote(self.record.label())
        )
    }
}

/// What is needed comes before what needs it, and goes after it.
const ORDER: [Kind; 4] = [Kind::Icon, Kind::Platform, Kind::Ability, Kind::Unit];

/// Records are matched by id; `fields_of` says which of their fields count.
pub fn between(old: Judge, new: Judge, fields_of: fn(Judge, &Record) -> Vec<Field>) -> Vec<Task> {
    let counterpart = |side: Judge, kind: Kind, id: &str| side.place(id).filter(|place| place.kind == kind);
    let mut tasks = Vec::new();
    for place in ORDER.into_iter().flat_map(|kind| new.library.places_of(kind)) {
        let record = new.library.record(place);
        let ambiguous = record.id().is_empty() || new.is_repeated_id(record.id());
        let before = ambiguous
            .then(|| old.library.find(&record))
            .flatten()
            .or_else(|| counterpart(old, place.kind, record.id()));
        let Some(mut before) = before.map(|place| old.library.record(place)) else {
            tasks.push(Task::new(Verb::Create, record));
            continue;
        };
        if let (Record::Ability(was), Record::Ability(is)) = (&mut before, &record)
            && is.grants.len() < was.grants.len()
        {
            // Otherwise losing the first grant would read as every field of every grant changing.
            was.grants
                .sort_by_key(|grant| is.grants.iter().all(|kept| kept.buff != grant.buff));
        }
        let differences = if before == record {
            Vec::new()
        } else {
            form::differences(&fields_of(old, &before), &fields_of(new, &record))
        };
        if differences.is_empty() {
            continue;
        }
        let used_it = |user: &&Place| {
            let was = counterpart(old, Kind::Unit, new.library.id(**user)).map(|place| &old.library.units[place.index]);
            was.is_some_and(|unit| unit.slots.ids().any(|id| *id == **record.id()))
        };
        let users = new.users(record.id()).iter().filter(used_it).copied().collect();
        tasks.push(Task {
            differences,
            users,
            ..Task::new(Verb::Change, record)
        });
    }
    for place in ORDER.into_iter().rev().flat_map(|kind| old.library.places_of(kind)) {
        let id = old.library.id(place);
        let record = || old.library.record(place);
        let ambiguous = id.is_empty() || old.is_repeated_id(id);
        if counterpart(new, place.kind, id).is_none() && !(ambiguous && new.library.find(&record()).is_some()) {
            tasks.push(Task::new(Verb::Delete, record()));
        }
    }
    tasks
}

/// Every one of them, however many: this is a list to work from.
pub fn all_names(judge: Judge, places: &[Place]) -> String {
    places
        .iter()
        .map(|place| judge.library.label(*place))
        .collect::<Vec<_>>()
        .join(", ")
}

/// `users` is the word that introduces the units of a changed ability.
pub fn list(judge: Judge, tasks: &[Task], users: &str) -> Vec<String> {
    let named: foldhash::HashSet<&str> = tasks
        .iter()
        .flat_map(|task| &task.users)
        .map(|place| &**judge.library.id(*place))
        .collect();
    let mut lines = Vec::new();
    for task in tasks
        .iter()
        .filter(|task| task.verb != Verb::Relink || !named.contains(&**task.record.id()))
    {
        lines.push(task.heading(judge));
        lines.extend(task.differences.iter().map(|difference| format!("  {difference}")));
        lines.extend((!task.users.is_empty()).then(|| format!("  {users}: {}", all_names(judge, &task.users))));
        lines.extend((!task.relink.is_empty()).then(|| format!("  Pick again: {}", join(&task.relink, "and"))));
    }
    lines
}
