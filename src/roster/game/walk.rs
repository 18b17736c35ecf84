//! The walk through the game's forms: which records, in which order, and which values.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use crate::model::{Kind, Place, Record, Verdict};
use crate::roster::game::entered;
use crate::roster::view::diff::{Task, Verb};
use crate::roster::view::form;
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
    /// Walk every field of a changed record, to make it anew.
    pub whole: bool,
}

pub struct Walk {
    pub tasks: Vec<Task>,
    /// Why some records are left out.
    pub refused: Vec<String>,
}

/// One value to put into the game's form.
#[derive(Clone, Debug, PartialEq)]
pub struct Value {
    pub label: String,
    /// Empty where a field is to be cleared.
    pub value: String,
    pub note: String,
}

impl Walk {
    /// Keeps the tasks for the chosen records and the abilities that they need, less whatever is illegal.
    fn of(judge: Judge, mut tasks: Vec<Task>, chosen: Option<&[String]>) -> Walk {
        let chosen: Option<HashSet<&str>> = chosen.map(|ids| ids.iter().map(String::as_str).collect());
        let is_chosen = |id: &str| chosen.as_ref().is_none_or(|ids| ids.contains(id));
        let legal = |place: &Place| judge.verdict(*place) != Verdict::Illegal;
        let needed = |id: &str| {
            judge
                .users(id)
                .iter()
                .any(|user| is_chosen(judge.library.id(*user)) && legal(user))
        };
        let (mut refused, mut still_used) = (Vec::new(), HashSet::default());
        tasks.retain(|task| {
            let id: &str = task.record.id();
            if task.verb == Verb::Delete {
                return chosen.is_none() && !still_used.contains(id);
            }
            let asked = is_chosen(id)
                && (chosen.is_some()
                    || task.record.kind() == Kind::Unit
                    || task.verb == Verb::Change
                    || judge.users(id).is_empty());
            let place = judge
                .place(id)
                .filter(|place| place.kind == task.record.kind())
                .or_else(|| judge.library.find(&task.record));
            match place.and_then(|place| judge.first_error(place)) {
                Some(error) if asked => {
                    refused.push(format!(
                        "{} is illegal, so it is left out: {}",
                        task.record.label(),
                        error.message
                    ));
                    // Its old version stays in the game, and with it the abilities that it uses.
                    if let Some(Record::Unit(old)) = judge.entered(Kind::Unit, id) {
                        still_used.extend(old.slots.ids().map(String::from));
                    }
                    false
                }
                error => error.is_none() && (asked || needed(id)),
            }
        });
        Walk { tasks, refused }
    }

    /// Only what the game does not have yet.
    pub fn left(judge: Judge, chosen: Option<&[String]>) -> Walk {
        let mut tasks = entered::work(judge);
        let places = chosen
            .into_iter()
            .flatten()
            .filter_map(|id| judge.place(id).filter(|_| judge.users(id).is_empty()));
        let unused = places.filter(|place| {
            place.kind == Kind::Ability && entered::standing(judge, *place) == Some(entered::Standing::New)
        });
        tasks.splice(
            0..0,
            unused.map(|place| Task::new(Verb::Create, judge.library.record(place))),
        );
        Walk::of(judge, tasks, chosen)
    }

    /// Everything chosen, as for an empty game.
    pub fn whole(judge: Judge, chosen: Option<&[String]>) -> Walk {
        let places = [Kind::Ability, Kind::Unit]
            .into_iter()
            .flat_map(|kind| judge.library.places_of(kind));
        Walk::of(
            judge,
            places
                .map(|place| Task::new(Verb::Create, judge.library.record(place)))
                .collect(),
            chosen,
        )
    }
}

pub fn values(judge: Judge, task: &Task, whole: bool) -> Vec<Value> {
    let all = form::in_game(judge, &task.record);
    let value = |field: &form::Field| {
        let difference = task.differences.iter().find(|own| own.field == field.label);
        let relink = task.relink.contains(&field.label);
        let old = difference.map(|own| {
            if own.old.is_empty() {
                "was empty".into()
            } else {
                format!("was {}", own.old)
            }
        });
        let notes: Vec<String> = old
            .into_iter()
            .chain(relink.then(|| "pick it again".into()))
            .chain(field.note.map(String::from))
            .collect();
        let wanted = match task.verb {
            Verb::Delete => field.label == "Name",
            _ if whole || task.verb == Verb::Create => !field.raw.is_empty(),
            _ => difference.is_some() || relink,
        };
        wanted.then(|| Value {
            label: field.label.clone(),
            value: field.value.clone(),
            note: notes.join("; "),
        })
    };
    let gone = task
        .differences
        .iter()
        .filter(|own| !whole && all.iter().all(|field| field.label != own.field));
    let gone = gone.map(|own| Value {
        label: own.field.clone(),
        value: String::new(),
        note: format!("was {}", own.old),
    });
    all.iter().filter_map(value).chain(gone).collect()
}

/// What to know before typing: what is unchecked, and who must be relinked.
pub fn cautions(judge: Judge, task: &Task) -> Vec<String> {
    let findings = if task.verb == Verb::Delete {
        Vec::new()
    } else {
        judge.record_findings(&task.record)
    };
    let relink = (!task.users.is_empty()).then(|| format!("Then relink {}.", judge.names(&task.users)));
    findings
        .into_iter()
        .map(|finding| finding.message)
        .chain(relink)
        .collect()
}
