//! Moving between libraries, and working with variants of one.

use std::path::Path;

use super::browser::{Purpose, Request};
use super::dialog::{self, Item, item};
use super::keys::Action;
use super::options::Options;
use super::pager::Pager;
use super::screen::{AppState, Nav};
use super::session::Session;
use super::{import, trouble};
use crate::compose::Status;
use crate::compose::option_pages::Page;
use crate::games::lod;
use crate::model::ruleset::DEFAULT;
use crate::model::text::{capital, count, join, plural, quote};
use crate::model::{Kind, Library, Verdict};
use crate::notation;
use crate::roster::results;
use crate::roster::view::comparison::Comparison;
use crate::store::{self, Home, Location, Store};

fn switch(session: &mut Session, store: Result<Store, store::Error>) -> Nav<Session> {
    match store {
        Ok(store) => {
            session.switch_to(store);
            Nav::RootThen(Box::new(trouble::menu(session)))
        }
        Err(error) => session.refuse(error),
    }
}

pub fn open(session: &mut Session, location: &Location) -> Nav<Session> {
    switch(session, Store::unread(&session.store.home, location))
}

/// The user's copy of the example, made first if there is none.
fn example(home: &Home) -> Result<Store, store::Error> {
    let example = notation::library::parse(notation::library::EXAMPLE.as_bytes());
    let mut example = example.map_err(store::Error::unreadable(Path::new("the example")))?;
    for location in home.libraries() {
        if location.name == *example.name
            && let Ok(store) = Store::open(home, &location)
            && store
                .library()
                .platform_abilities
                .iter()
                .any(|platform| platform.example)
        {
            return Ok(store);
        }
    }
    // Its games are written with ids alone.
    let roster = home.roster(example.clone(), Path::new("the example"))?;
    results::note_kits(roster.judge(), &mut example.results, &mut example.kits);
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

/// In the open library if that is for builds, else in the first that is, else in a new one.
pub fn start_a_build(session: &mut Session) -> Nav<Session> {
    let is_for_builds = |store: &Store| store.rules().id == lod::RULESET;
    if !is_for_builds(&session.store) {
        let home = &session.store.home;
        let mut stores = home
            .libraries()
            .into_iter()
            .filter_map(|location| Store::open(home, &location).ok());
        let store = stores
            .find(is_for_builds)
            .map_or_else(|| Store::create(home, Library::new("Dota builds", lod::RULESET)), Ok);
        match store {
            Ok(store) => session.switch_to(store),
            Err(error) => return session.refuse(error),
        }
    }
    Nav::RootThen(Box::new(Nav::Send(Action::NewUnit)))
}

fn is_same_name(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

/// `renamed` is the library that is to get the name, unless it is for a new one.
pub fn check_name(home: &Home, name: &str, renamed: Option<&Path>) -> Result<(), String> {
    let name = name.trim();
    for other in home.libraries() {
        if Some(&*other.path) != renamed && is_same_name(&other.name, name) {
            return Err(format!("There already is one named {}.", quote(name)));
        }
    }
    Ok(())
}

/// For a new library.
pub fn ask_for_a_name(
    suggestion: &str,
    create: impl Fn(&mut Session, &str) -> Result<Nav<Session>, String> + 'static,
) -> Nav<Session> {
    dialog::suggest(
        "Name it",
        "What is the new one called? You can rename it later.",
        suggestion,
        move |session: &mut Session, name| {
            check_name(&session.store.home, name, None)?;
            create(session, name.trim())
        },
    )
}

/// What holds for the game as a whole, and so for a new library too. The example's made-up abilities do not.
fn knowledge_of_the_game(source: &Library, name: &str) -> Library {
    let mut platform_abilities = source.platform_abilities.clone();
    platform_abilities.retain(|platform| !platform.example);
    Library {
        platform_abilities,
        glossary: source.glossary.clone(),
        ..Library::new(name, "")
    }
}

fn create(ruleset: String) -> Nav<Session> {
    ask_for_a_name("", move |session, name| {
        let blank = Library::new(name, &ruleset);
        let start_empty =
            move |session: &mut Session| switch(session, Store::create(&session.store.home, blank.clone()));
        let known = knowledge_of_the_game(session.store.library(), name);
        let mut parts = Vec::new();
        if !known.platform_abilities.is_empty() {
            parts.push(count(known.platform_abilities.len(), "platform ability"));
        }
        if !known.glossary.is_empty() {
            parts.push(format!("what you wrote about {}", count(known.glossary.len(), "buff")));
        }
        if parts.is_empty() || session.store.rules().id != ruleset {
            return Ok(start_empty(session));
        }
        let label = format!("With what {} knows of the game", quote(&session.store.name()));
        let start_with = move |session: &mut Session| switch(session, session.store.create_alike(known.clone()));
        let items = vec![
            item(label, start_with).note(format!("{}.", capital(&join(parts, "and")))),
            item("Empty", start_empty).note("You can copy things to it later."),
        ];
        Ok(dialog::explained("How should it start?", "", items).follow_up())
    })
}

fn duplicate(session: &mut Session) -> Nav<Session> {
    let original = session.store.name();
    ask_for_a_name(&format!("{original} copy"), move |session, name| {
        let copy = session.store.create_alike(Library {
            name: name.into(),
            ..session.store.library().clone()
        });
        let key = Action::Libraries.key();
        session.notices.say(format!(
            "This is the copy. {key} compares it with {}, or switches back.",
            quote(&original)
        ));
        Ok(switch(session, copy))
    })
}

/// `Team: 10 legal, 2 illegal`.
fn standing(store: &Store) -> String {
    let mut counts = Vec::new();
    for verdict in Verdict::ALL {
        counts.push(format!(
            "{} {}",
            store.judge().count_with(Kind::Unit, verdict),
            verdict.word()
        ));
    }
    format!(
        "{} in {}: {}.",
        capital(&plural(&store.rules().terms.unit)),
        quote(&store.name()),
        counts.join(", ")
    )
}

fn compare_with(session: &mut Session, location: &Location) -> Nav<Session> {
    let other = match Store::open_file(&session.store.home, &location.path) {
        Ok(other) => other,
        Err(error) => return session.refuse(error),
    };
    let open = &session.store;
    let comparison = Comparison::between(other.judge(), open.judge());
    let mut lines = vec![standing(&other), standing(open), String::new()];
    if comparison.is_empty() {
        lines.push("Nothing differs.".into());
    }
    lines.extend(comparison.lines(open.judge(), "Affects"));
    Nav::push(Pager::of_text(format!("{} → {}", other.name(), open.name()), lines))
}

fn ask_to_compare(session: &mut Session, others: &[Location]) -> Nav<Session> {
    if let [only] = others {
        return compare_with(session, only);
    }
    let mut items = Vec::new();
    for other in others.iter().cloned() {
        let file = file_name(&other);
        items.push(item(other.name.clone(), move |session| compare_with(session, &other)).detail(file));
    }
    dialog::menu(format!("Compare {} with", quote(&session.store.name())), "", items)
}

pub fn file_name(location: &Location) -> String {
    location.path.file_name().unwrap_or_default().display().to_string()
}

/// Every library to offer, the open one last.
fn locations(store: &Store) -> Vec<Location> {
    let mut all = store.home.libraries();
    // The first library has no file until something is saved in it.
    let first = store.home.first_library();
    if !store.home.storage.exists(&first.path) {
        all.push(first);
    }
    let open = store.home.location_of(&store.path);
    if all.iter().all(|location| location.path != open.path) {
        all.push(open);
    }
    all.sort_by_key(|location| location.path == store.path);
    all
}

fn open_item(store: &Store, location: &Location, all: &[Location]) -> Item<Session> {
    let mut details = Vec::new();
    if all
        .iter()
        .any(|other| other.path != location.path && is_same_name(&other.name, &location.name))
    {
        details.push(file_name(location));
    }
    if location.path == store.path {
        details.push("open now".into());
    }
    let location = location.clone();
    let name = location.name.clone();
    item(name, move |session| open(session, &location)).detail(details.join(", "))
}

/// For another file with the open library's name, which is what a sync client makes of a conflict.
fn merge_item(twin: &Location) -> Item<Session> {
    let path = twin.path.clone();
    let merge = move |session: &mut Session| {
        import::preview_file(session, &path).unwrap_or_else(|reason| session.refuse(reason))
    };
    let note = "It has the same name. You are shown what it would bring first, and its file stays.";
    item(format!("Merge {} into this one", file_name(twin)), merge)
        .glyph("!")
        .status(Status::Noted(note.into()))
}

/// What can be done with the open library.
fn variant_items(store: &Store, all: &[Location]) -> Vec<Item<Session>> {
    let name = quote(&store.name());
    let others: Vec<Location> = all
        .iter()
        .filter(|other| other.path != store.path && store.home.storage.exists(&other.path))
        .cloned()
        .collect();
    let mut items: Vec<_> = others
        .iter()
        .filter(|other| is_same_name(&other.name, &store.name()))
        .map(merge_item)
        .collect();
    if store.is_on_disk() {
        items.push(item(format!("Duplicate {name}"), duplicate).glyph("+"));
    }
    if !others.is_empty() {
        items.push(
            item(format!("Compare {name} with another"), move |session| {
                ask_to_compare(session, &others)
            })
            .glyph("="),
        );
    }
    let rename = |session: &mut Session| Nav::push(Options::new(session, Page::Name));
    items.push(item(format!("Rename {name}"), rename).glyph("·"));
    items
}

pub fn menu(session: &mut Session) -> Nav<Session> {
    let store = &session.store;
    let all = locations(store);
    let mut items: Vec<_> = all.iter().map(|location| open_item(store, location, &all)).collect();
    items.push(
        item(
            if store.rules().id == DEFAULT {
                "New dimension"
            } else {
                "New one for Clash-IT"
            },
            |_| create(DEFAULT.into()),
        )
        .glyph("+"),
    );
    for ruleset in store.home.rulesets() {
        let label = format!("New one with the {ruleset} rules");
        items.push(item(label, move |_| create(ruleset.clone())).glyph("+"));
    }
    if session.trouble.is_none() {
        items.extend(variant_items(store, &all));
    }
    if session.browser.is_some() {
        let choose = |session: &mut Session| session.ask_the_browser(Request::ChooseFile(Purpose::Open));
        items.push(item("Open a file…", choose).glyph("·"));
    }
    items.push(item("Open the example", open_example).glyph("·"));
    let text = match session.browser {
        None if store.is_on_disk() => format!("The open one is saved in {}", store.path.display()),
        _ => String::new(),
    };
    dialog::menu(capital(&plural(&store.rules().terms.library)), text, items)
}
