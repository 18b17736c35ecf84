//! The terminal app: key → action → state → draw.

mod burst;
pub mod busy;
mod clipboard;
mod commands;
mod dialog;
mod drafts;
mod entry;
mod export;
mod footer;
mod help;
mod history;
mod home;
mod import;
mod input;
pub mod keys;
mod libraries;
mod map;
mod options;
mod pager;
mod patch;
mod paths;
mod proposal;
mod screen;
mod session;
mod settle;
mod shell;
mod terminal;
mod theme;
mod trouble;
pub mod unciv;
mod waiting;
mod widgets;
mod wizard;
pub mod xcom;

#[cfg(test)]
mod tests;

pub use terminal::is_dumb;
pub use theme::no_colour;

use crate::store::{Error, Home, Location, Store};
use keys::Action;
use session::Session;
use shell::Shell;

fn start(home: &Home, location: &Location) -> Result<Shell<Session>, Error> {
    let mut session = Session::new(Store::unread(home, location)?);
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

pub fn run(home: &Home, location: &Location) -> Result<(), String> {
    let mut shell = start(home, location).map_err(|error| error.to_string())?;
    terminal::run(&mut shell).map_err(|error| format!("The terminal failed: {error}"))?;
    // Freeing a large library piece by piece would only delay the prompt.
    std::mem::forget(shell);
    Ok(())
}
