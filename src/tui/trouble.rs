//! A library that cannot be worked on, and the ways out.

use super::dialog::{self, Item, item};
use super::history::HistoryScreen;
use super::libraries;
use super::proposal::Proposal;
use super::screen::Nav;
use super::session::Session;
use crate::model::Library;
use crate::store::{Error, Label, Refreshed, Store};

#[derive(Clone, Debug, PartialEq)]
pub enum Trouble {
    /// With the cause.
    Unreadable(String),
    /// The library itself is sound, so no earlier version of it would help.
    Ruleset(String),
    Removed,
}

impl Trouble {
    /// What a look at the store's files means.
    pub fn found(store: &Store, refreshed: Refreshed) -> Option<Trouble> {
        match refreshed {
            Refreshed::Failed(error @ Error::Ruleset(_)) => Some(Trouble::Ruleset(error.to_string())),
            Refreshed::Failed(error) => Some(Trouble::Unreadable(error.to_string())),
            // A library that was never saved has no file either.
            Refreshed::Removed if store.library().has_records() || store.removal().is_some() => Some(Trouble::Removed),
            _ => None,
        }
    }

    pub fn title(&self) -> &'static str {
        match self {
            Trouble::Unreadable(_) => "The file cannot be read",
            Trouble::Ruleset(_) => "The ruleset cannot be read",
            Trouble::Removed => "The file has been removed",
        }
    }

    pub fn explanation(&self, store: &Store) -> String {
        match self {
            Trouble::Unreadable(cause) => format!("{cause}. The file is left as it is."),
            Trouble::Ruleset(cause) => {
                format!("{cause}. Mend that file, or the “ruleset” key that names it. Your work is as it was.")
            }
            Trouble::Removed => format!("{} is no longer there.", store.path.display()),
        }
    }

    pub fn history_can_help(&self) -> bool {
        !matches!(self, Trouble::Ruleset(_))
    }
}

/// An offer that holds only while the trouble is the one that the user was shown.
fn remedy(label: &str, trouble: &Trouble, proposal: Proposal) -> Item<Session> {
    let shown = trouble.clone();
    let proposal = proposal.recovering();
    item(label, move |session: &mut Session| {
        if session.trouble.as_ref() == Some(&shown) {
            proposal.perform(session)
        } else {
            menu(session)
        }
    })
}

/// The offer of the newest version that is known to be sound.
fn last_state(store: &Store, trouble: &Trouble) -> Option<Item<Session>> {
    let offer = |library: &Library, proposal: Proposal| {
        let size = library.size_in_words();
        let proposal = proposal.saying(format!("It is back, with its {size}."));
        remedy("Bring back its last state", trouble, proposal).detail(size)
    };
    if let Some(library) = store.last_good_state() {
        return Some(offer(&library, Proposal::go_back(Store::recover)));
    }
    if *trouble == Trouble::Removed && store.library().has_records() {
        // With no history to ask, what this window holds is all that is left.
        let held = store.library().clone();
        let rewrite = Proposal::edit(move |_, library| {
            library.clone_from(&held);
            Ok(None)
        });
        return Some(offer(
            store.library(),
            rewrite.named(Label::Exactly("Wrote the file again".into())),
        ));
    }
    None
}

fn read_again(session: &mut Session) -> Nav<Session> {
    session.read_again();
    menu(session)
}

/// Nothing, where all is well.
pub fn menu(session: &mut Session) -> Nav<Session> {
    let Some(trouble) = &session.trouble else {
        return Nav::Stay;
    };
    let store = &session.store;
    let mut items = Vec::new();
    if *trouble == Trouble::Removed
        && let Some(renamed) = store.home.renamed_from(&store.path)
    {
        let label = format!("Open {}, which has its content", libraries::file_name(&renamed));
        items.push(item(label, move |session| libraries::open(session, &renamed)));
    }
    if trouble.history_can_help() {
        items.extend(last_state(store, trouble));
        if store.log().newest_step().is_some() {
            items.push(item("Look through its history", |session| {
                Nav::push(HistoryScreen::new(session, None))
            }));
        }
    }
    if *trouble == Trouble::Removed {
        let start = Proposal::edit(|_, _| Ok(None)).saying("Started again. The history keeps what was here.");
        items.push(remedy("Start again, empty", trouble, start));
    } else {
        items.push(item("I have mended it; read it again", read_again));
    }
    items.push(item(
        format!("Open another {}", store.rules().terms.library),
        libraries::menu,
    ));
    dialog::menu(trouble.title(), trouble.explanation(store), items)
}
