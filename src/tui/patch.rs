//! Previewing an edit file, and applying it as one change.

use std::rc::Rc;

use ratatui::layout::Rect;

use super::dialog;
use super::keys::{Action, Scope};
use super::pager::Pager;
use super::session::Session;
use super::sharing::{PATH, typed_path};
use super::shell::{Nav, Screen};
use super::widgets::canvas::Canvas;
use crate::model::text::count;
use crate::notation::underline;
use crate::roster::change::patch::try_out;
use crate::store::disk;

struct Preview {
    text: Rc<str>,
    name: String,
    pager: Pager,
    /// The footer's word for Enter, where the patch can be applied.
    offer: Option<&'static str>,
}

pub fn ask() -> Nav<Session> {
    dialog::paste_prompt(
        "Apply a patch",
        "Type the path of an edit file, or paste its text.",
        PATH,
        |session: &mut Session, given| {
            let path = typed_path(given);
            let (text, name) = match given.to_lowercase().contains("edits=") {
                // Terminals paste line breaks as carriage returns.
                true => (given.replace("\r\n", "\n").replace('\r', "\n"), "pasted".into()),
                false => (
                    disk::read_text(&path).map_err(|error| error.to_string())?,
                    path.display().to_string(),
                ),
            };
            Ok(Nav::push(Preview::new(session, text.into(), name)))
        },
    )
}

impl Preview {
    fn new(session: &Session, text: Rc<str>, name: String) -> Self {
        let rules = session.store.rules();
        let patched = try_out(rules, session.store.library(), &text, &name);
        let (verdict, offer) = match (patched.refusal(true), patched.refusal(false)) {
            (Some(refusal), _) => (format!("✗ {refusal}"), None),
            _ if patched.tasks.is_empty() => ("This patch changes nothing.".into(), None),
            (None, Some(_)) => (
                "! Read the warnings: each marks something that will be ignored or wiped.".into(),
                Some("apply despite warnings"),
            ),
            (None, None) => (
                format!(
                    "✓ {} will change, as one step to undo.",
                    count(patched.tasks.len(), "record")
                ),
                Some("apply"),
            ),
        };
        let findings: String = patched
            .findings
            .iter()
            .take(200)
            .map(|finding| underline::render(finding, false) + "\n")
            .collect();
        let lines = verdict
            .lines()
            .chain([""])
            .chain(findings.lines())
            .map(String::from)
            .chain(patched.describe(rules));
        Preview {
            text,
            name,
            pager: Pager::of_text("Patch", lines.collect()),
            offer,
        }
    }
}

impl Screen<Session> for Preview {
    fn scope(&self) -> Scope {
        Scope::Pager
    }

    fn enabled(&self, action: Action, _: &Session) -> bool {
        action != Action::Confirm || self.offer.is_some()
    }

    fn label(&self, action: Action, _: &Session) -> Option<String> {
        self.offer.filter(|_| action == Action::Confirm).map(String::from)
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Nav<Session> {
        if action != Action::Confirm {
            return self.pager.act(action, session);
        }
        let applied = session.perform_for(Some("patch"), "Applied the patch".into(), |rules, library| {
            let patched = try_out(rules, library, &self.text, &self.name);
            patched
                .refusal(true)
                .map_or(Ok(()), Err)
                .map(|()| *library = patched.library)
        });
        applied.map_or(Nav::Stay, |()| Nav::Pop)
    }

    fn refresh(&mut self, session: &mut Session) {
        *self = Preview::new(session, self.text.clone(), self.name.clone());
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, session: &Session) {
        self.pager.draw(canvas, area, session);
    }
}
