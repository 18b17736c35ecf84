//! The terminal app: key → action → state → draw.

mod backups;
pub mod busy;
mod dialog;
mod drafts;
mod entry;
mod home;
pub mod keys;
mod libraries;
mod options;
mod pager;
mod patch;
mod session;
mod sharing;
pub mod shell;
pub mod terminal;
pub mod theme;
pub mod unciv;
mod widgets;
mod wizard;

#[cfg(test)]
pub mod tests;

pub use theme::no_colour;

use crate::store::{Error, Home, Location, Store};
use session::Session;
use shell::{Host, Shell};

fn start(home: &Home, location: &Location) -> Result<Shell<Session>, Error> {
    let mut session = Session::new(Store::open_or_stand_in(home, location)?);
    session.poll();
    if session.store.progress().is_some() {
        session
            .notices
            .say("You were entering records into the game. E goes on where you stopped.");
    }
    let offer = if session.trouble.is_some() {
        backups::menu(&mut session)
    } else {
        drafts::menu(&mut session)
    };
    let home = home::Home::new(&session);
    let mut shell = Shell::new(session, Box::new(home));
    shell.go(offer);
    Ok(shell)
}

pub fn run(home: &Home, location: &Location) -> Result<(), String> {
    let mut shell = start(home, location).map_err(|error| error.to_string())?;
    terminal::run(&mut shell).map_err(|error| format!("The terminal failed: {error}"))?;
    // Freeing a large library piece by piece would only delay the prompt.
    std::mem::forget(shell);
    Ok(())
}
