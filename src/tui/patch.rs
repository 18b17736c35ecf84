//! Previewing an edit file, and applying it as one change.

use std::path::Path;

use ratatui::layout::Rect;

use super::browser::{self, Purpose};
use super::dialog::{self};
use super::keys::{Action, Scope};
use super::pager::Pager;
use super::proposal::Proposal;
use super::screen::{Highlight, Nav, Screen};
use super::session::Session;
use super::widgets::canvas::Canvas;
use super::widgets::findings;
use crate::model::text::count;
use crate::roster::change::patch::{Patched, try_out};
use crate::store::Label;
use crate::store::storage::file_name;

#[derive(Clone)]
struct Source {
    text: String,
    name: String,
}

struct Preview {
    source: Source,
    lines: Vec<String>,
    pager: Pager,
    /// The footer's word for applying the patch, where it can be applied.
    offer: Option<&'static str>,
}

pub fn ask(session: &Session) -> Nav<Session> {
    const TITLE: &str = "Apply a patch";
    if session.browser.is_some() {
        return browser::ask_for_file(
            TITLE,
            "Choose an edit file, or paste its text.",
            Purpose::Patch,
            preview,
        );
    }
    let hint = "Type the path of an edit file, or paste its text.";
    dialog::path_or_paste(TITLE, hint, &session.working_folder, preview)
}

fn preview(session: &mut Session, given: &str) -> Result<Nav<Session>, String> {
    if !given.to_lowercase().contains("edits=") && session.browser.is_none() {
        return preview_file(session, &session.path_of(given));
    }
    // Terminals paste line breaks as carriage returns.
    let source = Source {
        text: given.replace("\r\n", "\n").replace('\r', "\n"),
        name: "pasted".into(),
    };
    Ok(Nav::push(Preview::new(session, source)))
}

pub fn preview_file(session: &Session, path: &Path) -> Result<Nav<Session>, String> {
    let text = session.store.home.storage.read_text(path);
    let source = Source {
        text: text.map_err(|error| error.to_string())?,
        name: file_name(path),
    };
    Ok(Nav::push(Preview::new(session, source)))
}

/// What to say first, and the offer that goes with it.
fn verdict(patched: &Patched) -> (String, Option<&'static str>) {
    if let Some(refusal) = patched.refusal(true) {
        (format!("✗ {refusal}"), None)
    } else if patched.tasks.is_empty() {
        ("This patch changes nothing.".into(), None)
    } else if patched.refusal(false).is_some() {
        let text = "! Read the warnings: each marks something that will be ignored or wiped.";
        (text.into(), Some("apply despite warnings"))
    } else {
        let changes = count(patched.tasks.len(), "change");
        (format!("✓ It makes {changes}, as one step to undo."), Some("apply"))
    }
}

impl Preview {
    fn new(session: &Session, source: Source) -> Self {
        let patched = try_out(session.judge(), &source.text, &source.name);
        let (verdict, offer) = verdict(&patched);
        let mut lines: Vec<String> = verdict.lines().map(String::from).collect();
        lines.push(String::new());
        lines.extend(findings::with_source(&patched.findings));
        lines.extend(patched.describe(session.judge()));
        Preview {
            source,
            pager: Pager::of_text("Patch", lines.clone()),
            lines,
            offer,
        }
    }

    fn apply(&self, session: &mut Session) -> Nav<Session> {
        let Source { text, name } = self.source.clone();
        let patch = Proposal::edit(move |judge, library| {
            let patched = try_out(judge, &text, &name);
            if let Some(refusal) = patched.refusal(true) {
                return Err(refusal);
            }
            *library = patched.library;
            Ok(None)
        });
        patch
            .named(Label::Led("Patch".into()))
            .then(|_| Nav::Pop)
            .perform(session)
    }
}

impl Screen<Session> for Preview {
    fn scope(&self) -> Scope {
        Scope::Pager
    }

    fn enabled(&self, action: Action, session: &Session) -> bool {
        if action == Action::Confirm {
            self.offer.is_some()
        } else {
            self.pager.enabled(action, session)
        }
    }

    fn label(&self, action: Action, _: &Session) -> Option<String> {
        match action {
            Action::Confirm => self.offer.map(String::from),
            _ => None,
        }
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Nav<Session> {
        match action {
            Action::Confirm => self.apply(session),
            _ => self.pager.act(action, session),
        }
    }

    fn refresh(&mut self, session: &mut Session) -> Highlight {
        let newer = Preview::new(session, self.source.clone());
        if newer.lines == self.lines {
            return Highlight::Kept;
        }
        *self = newer;
        Highlight::changed("What the patch edits")
    }

    fn arrange(&mut self, area: Rect, session: &Session) {
        self.pager.arrange(area, session);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, session: &Session) {
        self.pager.draw(canvas, area, session);
    }
}
