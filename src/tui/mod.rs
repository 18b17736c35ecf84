//! The app: key → action → state → draw.

#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only the web page calls it"))]
pub mod browser;
pub mod burst;
mod columns;
mod commands;
mod copying;
mod dialog;
mod drafts;
mod entry;
pub mod event;
mod export;
mod factions;
mod footer;
mod glossary;
mod help;
mod history;
mod home;
mod import;
pub mod keys;
mod libraries;
mod map;
mod options;
mod pager;
mod patch;
mod paths;
mod pictures;
mod proposal;
mod results;
pub mod screen;
pub mod session;
mod settle;
pub mod shell;
mod theme;
mod trouble;
pub mod unciv;
mod waiting;
mod widgets;
mod wizard;
pub mod xcom;

#[cfg(test)]
mod tests;

use crate::store::{Error, Home, Location, Store};
use keys::Action;
use session::Session;
use shell::Shell;

/// `browser` is `None` on a desktop.
pub fn start(home: &Home, location: &Location, browser: Option<browser::Browser>) -> Result<Shell<Session>, Error> {
    let mut session = Session::new(Store::unread(home, location)?, browser);
    if session.store.progress().is_some() {
        let key = Action::Entry.key();
        session.notices.say(format!(
            "You were copying your work into the game. {key} goes on where you stopped."
        ));
    }
    let greeting = trouble::menu(&mut session);
    let home = home::Home::new(&session);
    let mut shell = Shell::new(session, Box::new(home));
    shell.go(greeting);
    Ok(shell)
}
