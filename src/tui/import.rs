//! Importing, from the app: what would arrive is shown first.

use std::path::Path;
use std::rc::Rc;

use super::dialog::{self, Item, dismiss, item, typed_path};
use super::screen::Nav;
use super::session::Session;
use crate::compose::Status;
use crate::model::text::{capital, join};
use crate::model::{Kind, Library, Place};
use crate::roster::Refusal;
use crate::roster::change::merge::{Merged, OnConflict};
use crate::rules::{Index, Judge};
use crate::store::exchange::Arrival;
use crate::store::{Error, Store};

pub fn ask() -> Nav<Session> {
    dialog::path_or_paste(
        "Import",
        "Paste a share code, or type the path of a library file.",
        preview,
    )
}

/// `text` is a code, a whole library, or the path of a file with either.
fn read(store: &Store, text: &str) -> Result<Arrival, Error> {
    let path = typed_path(text);
    let is_content = !path.exists() && (text.contains("ks1.") || text.contains(['{', '\n', '\r']));
    if is_content {
        Arrival::parse(&store.home, Path::new("the pasted text"), text.as_bytes())
    } else {
        Arrival::read(&store.home, &path)
    }
}

fn try_out(store: &Store, arrival: &Arrival, on_conflict: Option<OnConflict>) -> Result<(Merged, Library), Refusal> {
    let mut library = store.library().clone();
    let merged = arrival.merge_into(store.rules(), &mut library, on_conflict)?;
    Ok((merged, library))
}

fn what_arrives(judge: Judge, merged: &Merged) -> String {
    let (units, others): (Vec<Place>, Vec<Place>) = merged.added.iter().partition(|place| place.kind == Kind::Unit);
    let flagged: Vec<Place> = merged
        .added
        .iter()
        .copied()
        .filter(|place| judge.first_error(*place).is_some())
        .collect();
    let mut lines = Vec::new();
    if !units.is_empty() {
        lines.push(format!("Brings {}.", judge.names(&units)));
    }
    if !others.is_empty() {
        let lead = if units.is_empty() { "Brings" } else { "With" };
        lines.push(format!("{lead} {}.", judge.names(&others)));
    }
    if !flagged.is_empty() {
        lines.push(format!("✗ Will arrive flagged: {}.", judge.names(&flagged)));
    }
    if !merged.conflicts.is_empty() {
        lines.push(format!(
            "! You have other records with the ids of {}.",
            join(&merged.conflicts, "and")
        ));
    }
    lines.join("\n")
}

fn import(session: &mut Session, arrival: &Arrival, on_conflict: Option<OnConflict>) -> Nav<Session> {
    let merged = session.perform_for(Some("import"), "Imported".into(), |rules, library| {
        let merged = arrival.merge_into(rules, library, on_conflict)?;
        if on_conflict.is_none() && !merged.conflicts.is_empty() {
            return Err(Refusal::Because("The library has changed; import it again.".into()));
        }
        Ok(merged)
    });
    session.focus = merged.and_then(|merged| merged.added.last().copied());
    Nav::Stay
}

fn import_item(store: &Store, label: &str, arrival: &Rc<Arrival>, on_conflict: Option<OnConflict>) -> Item<Session> {
    let status = match try_out(store, arrival, on_conflict) {
        Ok((merged, _)) => Status::Noted(format!("{}.", capital(&merged.summary(store.rules())))),
        Err(refusal) => Status::refused(refusal.to_string()),
    };
    let arrival = arrival.clone();
    item(label, move |session| import(session, &arrival, on_conflict)).status(status)
}

pub fn preview(session: &mut Session, text: &str) -> Result<Nav<Session>, String> {
    let store = &session.store;
    let arrival = Rc::new(read(store, text).map_err(|error| error.to_string())?);
    let (merged, library) =
        try_out(store, &arrival, Some(OnConflict::Rename)).map_err(|refusal| refusal.to_string())?;
    if merged.added.is_empty() && merged.conflicts.is_empty() {
        return Err("You have all of this already.".into());
    }
    let rules = store
        .home
        .ruleset(&library.ruleset, &store.path)
        .map_err(|error| error.to_string())?;
    let index = Index::new(&rules, &library);
    let text = what_arrives(Judge::new(&rules, &library, &index), &merged);

    let mut items = if merged.conflicts.is_empty() {
        vec![import_item(store, "Import it", &arrival, None)]
    } else {
        vec![
            import_item(store, "Keep both versions", &arrival, Some(OnConflict::Rename)),
            import_item(store, "Keep mine", &arrival, Some(OnConflict::Keep)),
            import_item(store, "Take theirs", &arrival, Some(OnConflict::Replace)),
        ]
    };
    items.push(dismiss("Cancel"));
    Ok(dialog::menu("Import", text, items))
}
