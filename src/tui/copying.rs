//! Copying records to another of the user's libraries.

use std::rc::Rc;

use super::dialog::{self, item};
use super::home::Selection;
use super::keys::Action;
use super::proposal::Proposal;
use super::screen::{AppState, Nav};
use super::session::Session;
use super::{export, libraries};
use crate::model::text::{join, quote};
use crate::model::{Kind, Library, Verdict};
use crate::roster::change::breakage::Identity;
use crate::roster::change::merge::{OnConflict, copy_into, extract, pictures_for};
use crate::store::{Label, Location, Store};

struct Copied {
    records: Library,
    /// What is flagged here already is no news when it arrives flagged.
    illegal: Vec<Identity>,
}

pub fn ask_where(session: &mut Session, selection: &Selection) -> Nav<Session> {
    let store = &session.store;
    let mut source = extract(store.judge(), export::places_of(session, selection).as_deref());
    source.pictures = pictures_for(store.library(), &source);
    source.name = store.name().into();
    let judge = store.judge();
    let illegal = judge
        .library
        .places()
        .filter(|place| judge.verdict(*place) == Verdict::Illegal);
    let source = Rc::new(Copied {
        records: source,
        illegal: illegal.map(|place| Identity::of(judge, place)).collect(),
    });

    let mut items = Vec::new();
    for location in store
        .home
        .libraries()
        .into_iter()
        .filter(|location| location.path != store.path)
    {
        let source = source.clone();
        let name = location.name.clone();
        items.push(item(name, move |session| {
            look_for_conflicts(session, &location, &source).unwrap_or_else(|reason| session.refuse(reason))
        }));
    }
    let text = format!("That is {}, counting what they need.", source.records.size_in_words());
    let library = &store.rules().terms.library;
    let create = move |_: &mut Session| {
        let source = source.clone();
        libraries::ask_for_a_name("", move |session, name| {
            let created = session.store.create_alike(Library::new(name, ""));
            let path = created.map_err(|error| error.to_string())?.path;
            Ok(copy(
                session,
                &session.store.home.location_of(&path),
                source.clone(),
                None,
            ))
        })
        .follow_up()
    };
    items.push(item(format!("A new {library}…"), create).glyph("+"));
    dialog::menu(format!("Copy {} to", selection.label), text, items)
}

fn look_for_conflicts(session: &mut Session, location: &Location, source: &Rc<Copied>) -> Result<Nav<Session>, String> {
    let target = Store::open(&session.store.home, location).map_err(|error| error.to_string())?;
    let name = quote(&target.name());
    if target.rules().id != session.store.rules().id {
        return Err(format!("{name} is for another game's rules."));
    }
    if target.library().is_admin() {
        return Err(format!("You are an admin of {name}, and only its owner may add to it."));
    }
    let trial = copy_into(target.rules(), &mut target.library().clone(), &source.records, None);
    let conflicts = trial.map_or_else(|_| Vec::new(), |merged| merged.conflicts);
    if conflicts.is_empty() {
        return Ok(copy(session, location, source.clone(), None));
    }
    let mut items = Vec::new();
    for (label, note, way) in [
        (
            "Keep both versions",
            "Nothing that is there changes.",
            OnConflict::Rename,
        ),
        (
            "Use the versions that are there",
            "Only what is missing there is copied.",
            OnConflict::Keep,
        ),
        (
            "Replace the versions that are there",
            "Whatever uses them there changes too.",
            OnConflict::Replace,
        ),
    ] {
        let (location, source) = (location.clone(), source.clone());
        items.push(
            item(label, move |session| {
                copy(session, &location, source.clone(), Some(way))
            })
            .note(note),
        );
    }
    let names = join(conflicts.iter().map(|name| quote(name)), "and");
    let text = format!("{name} has another version of {names}.");
    Ok(dialog::explained("Which version?", text, items).follow_up())
}

/// The other library opens, so that the copies are in view and undo takes them back.
fn copy(session: &mut Session, location: &Location, source: Rc<Copied>, way: Option<OnConflict>) -> Nav<Session> {
    let opened = libraries::open(session, location);
    if session.store.path != location.path || session.trouble.is_some() {
        return opened;
    }
    let origin = quote(&source.records.name);
    let illegal = source.illegal.clone();
    let hint = format!("{} goes back to {origin}.", Action::Libraries.key());
    let copy = Proposal::edit(move |judge, library| {
        let merged = copy_into(judge.rules, library, &source.records, way.or(Some(OnConflict::Rename)))?;
        Ok(merged.added.iter().find(|place| place.kind == Kind::Unit).copied())
    });
    let copy = copy
        .having_named(illegal)
        .named(Label::Led(format!("Copied from {origin}")))
        .then(move |session| {
            session.notices.add(&hint);
            Nav::Stay
        });
    Nav::RootThen(Box::new(copy.perform(session)))
}
