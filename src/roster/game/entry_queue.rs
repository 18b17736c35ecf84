//! Which records are to be entered into the game, and in which order.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::entered::{self, Standing};
use crate::model::{Finding, Kind, Record, Verdict};
use crate::roster::view::diff::{Task, Verb};
use crate::rules::Judge;

pub const FORMAT: i64 = 1;

/// How far entry has got. It is also the progress file, format 1. Finished records are in the library.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub format: i64,
    /// Ids of the chosen records; `None` for everything.
    pub chosen: Option<Vec<String>>,
    pub finished: usize,
    /// The current record, and a checksum of its values: if they change, it starts again.
    pub record: (String, u32),
    pub field: usize,
    /// Whether `field` counts among all the fields of a changed record, which is made anew.
    pub whole: bool,
}

#[derive(Default)]
pub struct EntryQueue {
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

impl EntryQueue {
    /// Keeps the tasks for the chosen records and the abilities that they need, less whatever is illegal.
    /// Deletions must come last among `tasks`.
    fn of(judge: Judge, tasks: Vec<Task>, chosen: Option<&[String]>) -> EntryQueue {
        let chosen = match chosen {
            Some(ids) => Chosen::Only(ids.iter().map(String::as_str).collect()),
            None => Chosen::Everything,
        };
        let mut queue = EntryQueue::default();
        // The old version of a unit that is left out stays in the game, and with it the abilities that it uses.
        let mut still_used = HashSet::default();
        for task in tasks {
            let id: &str = task.record.id();
            if task.verb == Verb::Delete {
                if matches!(chosen, Chosen::Everything) && !still_used.contains(id) {
                    queue.tasks.push(task);
                }
                continue;
            }
            let is_asked_for = chosen.asks_for(judge, &task);
            let Some(error) = first_error(judge, &task.record) else {
                if is_asked_for || chosen.needs(judge, id) {
                    queue.tasks.push(task);
                }
                continue;
            };
            if is_asked_for {
                queue.refused.push(format!(
                    "{} is illegal, so it is left out: {}",
                    task.record.label(),
                    error.message
                ));
                if let Some(Record::Unit(old)) = judge.entered(Kind::Unit, id) {
                    still_used.extend(old.slots.ids().map(String::from));
                }
            }
        }
        queue
    }

    /// Only what the game does not have yet.
    pub fn remaining(judge: Judge, chosen: Option<&[String]>) -> EntryQueue {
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
        EntryQueue::of(judge, tasks, chosen)
    }

    /// Everything chosen, as for an empty game.
    pub fn whole(judge: Judge, chosen: Option<&[String]>) -> EntryQueue {
        let library = judge.library;
        let places = library
            .places_of(Kind::Ability)
            .chain(library.finished_units().map(|(place, _)| place));
        let tasks = places
            .map(|place| Task::new(Verb::Create, library.record(place)))
            .collect();
        EntryQueue::of(judge, tasks, chosen)
    }
}
