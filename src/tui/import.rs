//! Importing, from the app: what would arrive, and what that would break, is shown first.

use std::path::Path;
use std::rc::Rc;

use super::dialog::{self, Item, dismiss, item};
use super::proposal::{self, Proposal};
use super::screen::Nav;
use super::session::Session;
use crate::compose::Status;
use crate::model::text::{capital, join};
use crate::model::{Kind, Place};
use crate::notation::code;
use crate::roster::Refusal;
use crate::roster::change::breakage::{Identity, newly_illegal};
use crate::roster::change::merge::{Merged, OnConflict};
use crate::rules::{Judge, Roster};
use crate::store::backups::Occasion;
use crate::store::exchange::Arrival;
use crate::store::{Error, Label, Store};

pub fn ask(session: &Session) -> Nav<Session> {
    dialog::path_or_paste(
        "Import",
        "Paste a share code, or type the path of a Kitsmith file.",
        &session.working_folder,
        preview,
    )
}

/// `text` is a code, a whole library, or the path of a file with either.
pub fn preview(session: &mut Session, text: &str) -> Result<Nav<Session>, String> {
    let path = session.path_of(text);
    let is_content = !path.exists() && (code::looks_like_one(text) || text.contains(['{', '\n', '\r']));
    if !is_content {
        return preview_file(session, &path);
    }
    let arrival = Arrival::parse(&session.store.home, Path::new("the pasted text"), text.as_bytes());
    arrival
        .and_then(|arrival| menu(&session.store, arrival))
        .map_err(|error| error.to_string())
}

pub fn preview_file(session: &Session, path: &Path) -> Result<Nav<Session>, String> {
    let arrival = Arrival::read(&session.store.home, path);
    arrival
        .and_then(|arrival| menu(&session.store, arrival))
        .map_err(|error| error.to_string())
}

fn try_out(store: &Store, arrival: &Arrival, on_conflict: Option<OnConflict>) -> Result<(Merged, Roster), Error> {
    let mut library = store.library().clone();
    let merged = arrival.merge_into(store.rules(), &mut library, on_conflict)?;
    Ok((merged, store.roster_for(library)?))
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
            "! You have other versions of {}.",
            join(&merged.conflicts, "and")
        ));
    }
    lines.join("\n")
}

fn proposal(arrival: Rc<Arrival>, on_conflict: Option<OnConflict>) -> Proposal {
    let import = Proposal::edit(move |judge, library| {
        let merged = arrival.merge_into(judge.rules, library, on_conflict)?;
        if on_conflict.is_none() && !merged.conflicts.is_empty() {
            return Err(Refusal::Because(
                "Something has changed meanwhile; import it again.".into(),
            ));
        }
        Ok(merged.added.last().copied())
    });
    import.backed_up(Occasion::Import).named(Label::Led("Import".into()))
}

fn import_item(store: &Store, label: &str, arrival: &Rc<Arrival>, on_conflict: Option<OnConflict>) -> Item<Session> {
    let (merged, after) = match try_out(store, arrival, on_conflict) {
        Ok(outcome) => outcome,
        Err(error) => return dismiss(label).status(Status::refused(error.to_string())),
    };
    let mut broken = newly_illegal(store.judge(), after.judge());
    let named: Vec<Identity> = broken.iter().map(|broken| broken.identity.clone()).collect();
    // Those that arrive flagged are named above the choices.
    broken.retain(|broken| !broken.is_new);
    let summary = format!("{}.", capital(&merged.summary(store.rules())));
    let status = if broken.is_empty() {
        Status::Noted(summary)
    } else {
        Status::Warned(format!(
            "{summary} It breaks what you have: {}",
            proposal::describe(&broken).replace('\n', " ")
        ))
    };
    let import = proposal(arrival.clone(), on_conflict).having_named(named);
    item(label, move |session| import.perform(session)).status(status)
}

fn menu(store: &Store, arrival: Arrival) -> Result<Nav<Session>, Error> {
    let arrival = Rc::new(arrival);
    let (merged, after) = try_out(store, &arrival, Some(OnConflict::Rename))?;
    if merged.added.is_empty() && merged.conflicts.is_empty() {
        return Err(Refusal::Because("You have all of this already.".into()).into());
    }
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
    Ok(dialog::menu("Import", what_arrives(after.judge(), &merged), items))
}
