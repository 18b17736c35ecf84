//! Taking back one earlier change, or bringing back one earlier record, while all that came later stays.

use foldhash::{HashMap, HashSet};

use super::delta::{Change, RecordChange};
use super::three_way::{Clash, carry_over};
use crate::model::game::Game;
use crate::model::text::quote;
use crate::model::{Kind, Library, Place, Record};
use crate::roster::{Refusal, results};
use crate::rules::Judge;

fn changed_since(what: &str, Clash(key): Clash) -> Refusal {
    let field = key.replace('_', " ");
    Refusal::Because(format!("A later step changed the {field} of {what} again."))
}

fn id_is_taken(judge: Judge, record: &Record, holder: Place) -> Refusal {
    let (id, name) = (quote(record.id()), quote(record.label()));
    Refusal::Because(format!(
        "{name} cannot come back: its “id” in the file, {id}, now belongs to {}.",
        quote(&judge.title(holder))
    ))
}

/// What to do to the library's lists. Places are those before any of it.
#[derive(Default)]
struct Plan {
    replace: Vec<(Place, Record)>,
    remove: HashSet<Place>,
    insert: Vec<(Place, Record)>,
}

impl Plan {
    fn add(&mut self, judge: Judge, change: RecordChange) -> Result<(), Refusal> {
        match (change.old, change.new) {
            (Some(deleted), None) => self.insert.push(deleted),
            (None, Some((_, created))) => self.take_back_creation(judge, &created)?,
            (Some((_, old)), Some((_, new))) if old != new => self.take_back_edit(judge, &old, &new)?,
            _ => {}
        }
        Ok(())
    }

    fn take_back_creation(&mut self, judge: Judge, created: &Record) -> Result<(), Refusal> {
        if let Some(place) = judge.find(created) {
            self.remove.insert(place);
        } else if let Some(place) = judge.place_of(created.kind(), created.id()) {
            return Err(Refusal::Because(format!(
                "A later step changed {}, which this one made.",
                quote(judge.library.label(place))
            )));
        }
        Ok(())
    }

    fn take_back_edit(&mut self, judge: Judge, old: &Record, new: &Record) -> Result<(), Refusal> {
        let Some(place) = judge.find(new).or_else(|| judge.place_of(new.kind(), new.id())) else {
            return Err(Refusal::Because(format!(
                "A later step deleted {}.",
                quote(new.label())
            )));
        };
        let current = judge.library.record(place);
        let reverted = carry_over(new, old, &current).map_err(|clash| changed_since(&quote(current.label()), clash))?;
        self.replace.push((place, reverted));
        Ok(())
    }

    /// A deleted record that is there again needs nothing. One whose id another has taken cannot come back.
    fn check_insertions(&mut self, judge: Judge) -> Result<(), Refusal> {
        self.insert.retain(|(_, record)| judge.find(record).is_none());
        for (_, record) in &self.insert {
            if let Some(holder) = judge.place(record.id())
                && !self.remove.contains(&holder)
            {
                return Err(id_is_taken(judge, record, holder));
            }
        }
        Ok(())
    }

    fn carry_out(self, library: &mut Library) {
        for (place, record) in self.replace {
            library.put(Some(place.index), record);
        }
        library.retain(|place| !self.remove.contains(&place));
        for (place, record) in self.insert {
            library.insert(place.index, record);
        }
    }
}

fn id_of(change: &RecordChange) -> &str {
    change
        .new
        .as_ref()
        .or(change.old.as_ref())
        .map_or("", |(_, record)| record.id())
}

/// A game that the change recorded goes, even if it has been corrected since.
fn take_back_results(change: &Change, library: &mut Library) -> Result<(), Refusal> {
    let key = |game: &Game| match game.id.as_str() {
        "" => serde_json::to_string(game).unwrap_or_default(),
        id => id.to_owned(),
    };
    let mut indices: HashMap<String, usize> = library.results.iter().map(key).zip(0..).collect();
    let mut games: Vec<Option<Game>> = library.results.drain(..).map(Some).collect();
    // A game that has only moved was removed and then added, so it has to go before it comes back.
    for [old, new] in change.games().into_iter().rev() {
        match (old, new) {
            (None, Some(recorded)) => {
                if let Some(index) = indices.remove(&key(recorded)) {
                    games[index] = None;
                }
            }
            (Some(deleted), None) if !indices.contains_key(&key(deleted)) => games.push(Some(deleted.clone())),
            (Some(old), Some(new)) => {
                if let Some(game) = indices.get(&key(new)).and_then(|index| games[*index].as_mut()) {
                    *game = carry_over(new, old, game).map_err(|clash| changed_since("a game", clash))?;
                }
            }
            _ => {}
        }
    }
    library.results = games.into_iter().flatten().collect();
    change.take_back_kits(library);
    results::drop_unused_kits(library);
    Ok(())
}

/// The library without what `change` did, field by field; with `only`, without what it did to those ids.
pub fn take_back(judge: Judge, change: &Change, only: Option<&[String]>) -> Result<Library, Refusal> {
    let meant: Option<HashSet<&str>> = only.map(|ids| ids.iter().map(String::as_str).collect());
    let is_meant = |id: &str| meant.as_ref().is_none_or(|ids| ids.contains(id));
    let mut plan = Plan::default();
    for record in change.records() {
        if is_meant(id_of(&record)) {
            plan.add(judge, record)?;
        }
    }
    plan.check_insertions(judge)?;
    let mut library = judge.library.clone();
    plan.carry_out(&mut library);
    change.take_back_notes(&mut library, is_meant);
    if only.is_some() {
        return Ok(library);
    }
    change.take_back_game_notes(&mut library);
    take_back_results(change, &mut library)?;
    if let Some([old, new]) = change.settings() {
        let settings = carry_over(new, old, &library.settings());
        library.adopt_settings(settings.map_err(|clash| changed_since("the settings", clash))?);
    }
    Ok(library)
}

/// The ids of the records whose part of `change` can still be taken back, and why that of each other cannot.
pub fn split_by_obstacle(judge: Judge, change: &Change) -> (Vec<String>, Vec<Refusal>) {
    let (mut ids, mut refusals) = (Vec::new(), Vec::new());
    for record in change.records() {
        let id = id_of(&record).to_owned();
        let mut plan = Plan::default();
        match plan.add(judge, record).and_then(|()| plan.check_insertions(judge)) {
            Ok(()) => ids.push(id),
            Err(refusal) => refusals.push(refusal),
        }
    }
    (ids, refusals)
}

/// The library with one record whole as it was before `change`. What that needs and the library lacks is
/// taken from `earlier`, the library of that time.
pub fn bring_back(judge: Judge, change: &Change, id: &str, earlier: &Library) -> Result<Library, Refusal> {
    let found = change.records().into_iter().find(|record| id_of(record) == id);
    let Some(RecordChange {
        old: Some((old_place, record)),
        new,
    }) = found
    else {
        return Err(Refusal::Because("It did not exist before that step.".into()));
    };
    let mut library = judge.library.clone();
    match judge.place(id) {
        None => library.insert(old_place.index, record.clone()),
        Some(_) if judge.find(&record).is_some() => {}
        Some(holder) if new.is_some() && holder.kind == record.kind() => {
            library.put(Some(holder.index), record.clone());
        }
        Some(holder) => return Err(id_is_taken(judge, &record, holder)),
    }
    change.take_back_notes(&mut library, |noted| noted == id);
    add_what_it_needs(judge, &mut library, &record, earlier);
    Ok(library)
}

fn add_what_it_needs(judge: Judge, library: &mut Library, record: &Record, earlier: &Library) {
    for id in record.references() {
        let is_there = judge.knows_id(id) || library.places().any(|place| **library.id(place) == *id);
        let mut needed = earlier
            .places()
            .filter(|place| place.kind != Kind::Unit && **earlier.id(*place) == *id);
        if !is_there && let Some(place) = needed.next() {
            let dependency = earlier.record(place);
            library.insert(place.index, dependency.clone());
            add_what_it_needs(judge, library, &dependency, earlier);
        }
    }
}

/// Each record that refers to an id which nothing has, with that id.
fn dangling(judge: Judge) -> Vec<(Record, String)> {
    let library = judge.library;
    let mut found = Vec::new();
    for place in library.places_of(Kind::Ability).chain(library.places_of(Kind::Unit)) {
        let record = library.record(place);
        for id in record.references().filter(|id| !judge.knows_id(id)) {
            found.push((record.clone(), id.to_owned()));
        }
    }
    found
}

/// Refuses a library that has a repeated id or a dangling reference which `before` did not.
pub fn check_references(before: Judge, after: Judge) -> Result<(), Refusal> {
    for place in after.library.places() {
        let id = after.library.id(place);
        if after.is_repeated_id(id) && !before.is_repeated_id(id) {
            return Err(Refusal::Because(format!(
                "The file would have the “id” {} twice.",
                quote(id)
            )));
        }
    }
    let known: HashSet<(String, String)> = dangling(before)
        .into_iter()
        .map(|(user, id)| (user.id().to_string(), id))
        .collect();
    for (user, id) in dangling(after) {
        if known.contains(&(user.id().to_string(), id.clone())) {
            continue;
        }
        let user = quote(user.label());
        return Err(Refusal::Because(match before.place(&id) {
            Some(place) => format!("{user} now uses {}, which would be gone.", quote(&before.title(place))),
            None => format!(
                "{user} needs {}, which is no longer there. Bringing back {user} brings that too.",
                quote(&id)
            ),
        }));
    }
    Ok(())
}
