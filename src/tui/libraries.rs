//! Moving between libraries.

use std::path::Path;

use super::dialog::{self, item};
use super::keys::Action;
use super::screen::{Host, Nav};
use super::session::Session;
use super::{backups, drafts};
use crate::model::Library;
use crate::model::ruleset::DEFAULT;
use crate::model::text::{capital, plural, quote};
use crate::notation;
use crate::roster::change::settings::Tweak;
use crate::rules::text::TextRule;
use crate::store::{self, Home, Location, Store};

/// What a library that has just been opened must ask, if anything.
pub fn greeting(session: &mut Session) -> Nav<Session> {
    if session.trouble.is_some() {
        backups::menu(session)
    } else {
        drafts::menu(session)
    }
}

fn switch(session: &mut Session, store: Result<Store, store::Error>) -> Nav<Session> {
    match store {
        Ok(store) => {
            session.switch_to(store);
            session.poll();
            greeting(session)
        }
        Err(error) => session.refuse(error),
    }
}

/// The user's copy of the example, made first if there is none.
fn example(home: &Home) -> Result<Store, store::Error> {
    let example = notation::library::parse(notation::library::EXAMPLE.as_bytes());
    let example = example.map_err(store::Error::unreadable(Path::new("the example")))?;
    for location in home.libraries() {
        if location.name == *example.name
            && let Ok(store) = Store::open(home, &location.path)
            && store
                .library()
                .platform_abilities
                .iter()
                .any(|platform| platform.example)
        {
            return Ok(store);
        }
    }
    Store::create(home, example)
}

pub fn open_example(session: &mut Session) -> Nav<Session> {
    let key = Action::Libraries.key();
    session.notices.say(format!(
        "This is a copy to play with, apart from your own work. {key} switches back."
    ));
    let store = example(&session.store.home);
    switch(session, store)
}

/// `renamed` is the library that is to get the name, unless it is for a new one.
fn check_name(home: &Home, name: &str, renamed: Option<&Path>) -> Result<(), String> {
    let name = name.trim();
    for other in home.libraries() {
        if Some(&*other.path) != renamed && other.name.to_lowercase() == name.to_lowercase() {
            return Err(format!("There already is one named {}.", quote(name)));
        }
    }
    Ok(())
}

fn create(ruleset: String) -> Nav<Session> {
    dialog::prompt(
        "Name it",
        "",
        "",
        TextRule::LABEL,
        move |session: &mut Session, name| {
            check_name(&session.store.home, name, None)?;
            let store = Store::create(&session.store.home, Library::new(name.trim(), &ruleset));
            Ok(switch(session, store))
        },
    )
}

fn rename(session: &mut Session) -> Nav<Session> {
    dialog::prompt(
        "Rename",
        "",
        &session.store.name(),
        TextRule::LABEL,
        |session: &mut Session, name| {
            check_name(&session.store.home, name, Some(&session.store.path))?;
            session.perform(format!("Renamed it to {}", quote(name.trim())), |rules, library| {
                Tweak::Name(name.into()).apply(rules, library);
                Ok(())
            });
            Ok(Nav::Stay)
        },
    )
}

/// Every library to offer, the open one last.
fn locations(store: &Store) -> Vec<Location> {
    let mut all = store.home.libraries();
    // The first library has no file until something is saved in it.
    let first = store.home.first_library();
    if !first.path.exists() {
        all.push(first);
    }
    let open = Location::of_file(&store.path);
    if all.iter().all(|location| location.path != open.path) {
        all.push(open);
    }
    all.sort_by_key(|location| location.path == store.path);
    all
}

pub fn menu(session: &mut Session) -> Nav<Session> {
    let store = &session.store;
    let mut items = Vec::new();
    for location in locations(store) {
        let detail = if location.path == store.path { "open now" } else { "" };
        let open = item(location.name.clone(), move |session: &mut Session| {
            switch(session, Store::open_or_stand_in(&session.store.home, &location))
        });
        items.push(open.detail(detail));
    }
    items.push(item("New dimension", |_| create(DEFAULT.into())).glyph("+"));
    for ruleset in store.home.rulesets() {
        let label = format!("New library with the {ruleset} rules");
        items.push(item(label, move |_| create(ruleset.clone())).glyph("+"));
    }
    items.push(item(format!("Rename {}", quote(&store.name())), rename).glyph("·"));
    items.push(item("Open the example", open_example).glyph("·"));
    dialog::menu(capital(&plural(&store.rules().terms.library)), "", items)
}
