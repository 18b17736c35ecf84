//! A change that waits for another program to let go of the library.

use std::path::Path;

use ratatui::layout::Rect;

use super::keys::{Action, Scope};
use super::proposal::Proposal;
use super::screen::{Nav, Screen};
use super::session::Session;
use super::widgets::canvas::{Canvas, wrap};
use super::{dialog, theme};

pub struct Waiting {
    text: String,
    proposal: Proposal,
}

impl Waiting {
    pub fn new(locked: &Path, proposal: Proposal) -> Self {
        let file = locked.file_name().unwrap_or_default().display();
        let text = format!(
            "Another program has {file} locked. Your change is made as soon as it lets go; {} cancels it.",
            Action::Back.key()
        );
        Waiting { text, proposal }
    }
}

impl Screen<Session> for Waiting {
    fn scope(&self) -> Scope {
        Scope::Dialog
    }

    fn enabled(&self, action: Action, _: &Session) -> bool {
        action == Action::Back
    }

    fn act(&mut self, _: Action, session: &mut Session) -> Nav<Session> {
        session.notices.say("Cancelled; nothing was changed.");
        Nav::Pop
    }

    fn is_waiting(&self) -> bool {
        true
    }

    fn tick(&mut self, session: &mut Session) -> Nav<Session> {
        if session.store.is_locked_elsewhere() {
            return Nav::Stay;
        }
        Nav::PopThen(Box::new(self.proposal.perform(session)))
    }

    fn arrange(&mut self, _: Rect, _: &Session) {}

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Session) {
        let width = area.width.min(dialog::WIDTH);
        let lines = wrap(&self.text, width - 4, theme::PLAIN);
        let spot = dialog::box_in(area, width, lines.len());
        dialog::clear_behind(canvas, area, spot);
        let inside = canvas.frame(spot, "Waiting");
        canvas.lines(inside, lines);
    }

    fn is_popup(&self) -> bool {
        true
    }
}
