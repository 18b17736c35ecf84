//! Moving between libraries.

use super::dialog::{self, item};
use super::session::Session;
use super::shell::{Host, Nav};
use super::{backups, drafts};
use crate::model::Library;
use crate::model::ruleset::DEFAULT;
use crate::model::text::{capital, plural, quote};
use crate::notation;
use crate::roster::change::settings::Tweak;
use crate::rules::text::TextRule;
use crate::store::{self, Location, Store};

fn switch(session: &mut Session, store: Result<Store, store::Error>) -> Nav<Session> {
    match store {
        Ok(store) => {
            session.switch_to(store);
            session.poll();
            if session.trouble.is_some() {
                backups::menu(session)
            } else {
                drafts::menu(session)
            }
        }
        Err(error) => {
            session.notices.complain(error);
            Nav::Stay
        }
    }
}

/// Opens the user's copy of the example, making it first if there is none.
pub fn open_example(session: &mut Session) -> Nav<Session> {
    let home = session.store.home.clone();
    let open = || {
        let example = notation::library::parse(notation::library::EXAMPLE.as_bytes());
        let example = example.map_err(store::Error::unreadable("the example".as_ref()))?;
        let copy = |own: &Location| {
            Store::open(&home, &own.path)
                .ok()
                .filter(|store| store.library().platform_abilities.iter().any(|own| own.example))
        };
        if let Some(store) = home
            .libraries()
            .iter()
            .filter(|own| own.name == *example.name)
            .find_map(copy)
        {
            return Ok(store);
        }
        let mut store = Store::holding(&home, &home.unused(&example.name).path, example)?;
        store.update(|_, _| Ok(()))?;
        Ok(store)
    };
    session
        .notices
        .say("This is a copy to play with, apart from your own work. L switches back.");
    switch(session, open())
}

/// Why a name cannot be given to the library at `own`, if it cannot.
fn check_name(session: &Session, name: &str, own: Option<&std::path::Path>) -> Result<(), String> {
    let same = |other: &Location| Some(&*other.path) != own && other.name.to_lowercase() == name.trim().to_lowercase();
    let taken = session.store.home.libraries().iter().any(same);
    if taken {
        Err(format!("There already is one named {}.", quote(name.trim())))
    } else {
        Ok(())
    }
}

fn create(ruleset: String) -> Nav<Session> {
    dialog::prompt(
        "Name it",
        "",
        "",
        TextRule::LABEL,
        move |session: &mut Session, name| {
            check_name(session, name, None)?;
            let home = &session.store.home;
            let store = Store::holding(
                home,
                &home.unused(name.trim()).path,
                Library::new(name.trim(), &ruleset),
            );
            let store = store.and_then(|mut store| store.update(|_, _| Ok(())).map(|_| store));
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
            check_name(session, name, Some(&session.store.path))?;
            session.perform(format!("Renamed it to {}", quote(name.trim())), |rules, library| {
                Tweak::Name(name.into()).apply(rules, library);
                Ok(())
            });
            Ok(Nav::Stay)
        },
    )
}

pub fn menu(session: &mut Session) -> Nav<Session> {
    let home = &session.store.home;
    let mut all = home.libraries();
    // The first library has no file until something is saved in it.
    all.extend(Some(home.first_library()).filter(|first| !first.path.exists()));
    all.extend(Some(Location::of_file(&session.store.path)).filter(|open| all.iter().all(|own| own.path != open.path)));
    let choice = |location: Location| {
        let detail = if location.path == session.store.path {
            "open now"
        } else {
            ""
        };
        let open = item(location.name.clone(), move |session: &mut Session| {
            switch(session, Store::open_or_stand_in(&session.store.home, &location))
        });
        open.detail(detail)
    };
    let mut choices: Vec<_> = all.into_iter().map(choice).collect();
    choices.sort_by_key(|choice| !choice.detail.is_empty());
    choices.push(item("New dimension", |_| create(DEFAULT.into())).glyph("+"));
    for ruleset in home.rulesets() {
        choices.push(
            item(format!("New library with the {ruleset} rules"), move |_| {
                create(ruleset.clone())
            })
            .glyph("+"),
        );
    }
    choices.push(item(format!("Rename {}", quote(&session.store.name())), rename).glyph("·"));
    choices.push(item("Open the example", open_example).glyph("·"));
    dialog::menu(capital(&plural(&session.store.rules().terms.library)), "", choices)
}
