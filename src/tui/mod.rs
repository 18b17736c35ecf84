//! The terminal app: key → action → state → draw.

mod dialog;
mod drafts;
mod entry;
mod home;
pub mod keys;
mod libraries;
mod options;
mod pager;
mod session;
mod sharing;
mod shell;
mod terminal;
mod theme;
mod widgets;
mod wizard;

#[cfg(test)]
mod tests;

pub use theme::no_colour;

use crate::store::Store;
use session::Session;
use shell::Shell;

fn start(store: Store) -> Shell<Session> {
    let mut session = Session::new(store);
    if session.store.progress().is_some() {
        session.notices.say("You were entering records into the game. E goes on where you stopped.");
    }
    let offer = drafts::menu(&mut session);
    let home = home::Home::new(&session);
    let mut shell = Shell::new(session, Box::new(home));
    shell.go(offer);
    shell
}

pub fn run(store: Store) -> std::io::Result<()> {
    terminal::run(&mut start(store))
}
