//! Entry mode: one value at a time, from here to the game's form.

mod draw;
mod menu;

pub use menu::menu;
use ratatui::layout::Rect;

use super::keys::{Action, Scope};
use super::proposal::Proposal;
use super::screen::{Highlight, Nav, Screen};
use super::session::Session;
use super::widgets::canvas::{Canvas, Hit, cut};
use super::widgets::cursor::Cursor;
use crate::model::Library;
use crate::model::text::quote;
use crate::roster::game::entered;
use crate::roster::game::walk::{self, FormValue, Progress, Walk};
use crate::roster::view::diff::{Task, Verb};
use crate::rules::Judge;
use crate::store::Label;

struct Entry {
    progress: Progress,
    /// The progress as it was last written to disk.
    kept: Option<Progress>,
    walk: Walk,
    /// The values of the task in hand. One row past them confirms the record.
    values: Vec<FormValue>,
    cursor: Cursor,
}

impl Entry {
    fn new(judge: Judge, progress: Progress) -> Self {
        let mut entry = Entry {
            progress,
            kept: None,
            walk: Walk::default(),
            values: Vec::new(),
            cursor: Cursor::default(),
        };
        entry.plan(judge);
        entry
    }

    fn task(&self) -> Option<&Task> {
        self.walk.tasks.first()
    }

    fn is_on_last_row(&self) -> bool {
        self.cursor.at == self.values.len()
    }

    fn plan(&mut self, judge: Judge) {
        self.walk = Walk::left(judge, self.progress.chosen.as_deref());
        let Some(task) = self.walk.tasks.first() else {
            self.values.clear();
            return;
        };
        let record = walk::id_and_checksum(judge, task);
        if record != self.progress.record {
            self.progress.record = record;
            self.progress.field = 0;
            self.progress.whole = false;
        }
        self.values = if self.progress.whole {
            walk::all_values(judge, task)
        } else {
            walk::needed_values(judge, task)
        };
        self.cursor.at = self.progress.field.min(self.values.len());
    }

    /// Sends the value in hand to the clipboard, or on the last row finishes the record.
    fn send(&mut self, session: &mut Session) -> Nav<Session> {
        let Some(FormValue { label, value, .. }) = self.values.get(self.cursor.at) else {
            return self.finish(session, entered::finish);
        };
        if value.is_empty() {
            session.notices.say(format!("Clear {label} in the form."));
        } else {
            session
                .notices
                .say(format!("Sent {label} to the clipboard: {}", cut(value, 48)));
            session.notices.clipboard = Some(value.clone());
        }
        self.cursor.at += 1;
        self.progress.field = self.cursor.at;
        Nav::Stay
    }

    fn finish(&self, session: &mut Session, note_as_done: fn(&mut Library, &[Task])) -> Nav<Session> {
        let Some(task) = self.task().cloned() else {
            return Nav::Stay;
        };
        let outcome = if task.verb == Verb::Delete {
            "deleted"
        } else {
            "entered"
        };
        let label = format!("Noted {} as {outcome}", quote(task.record.label()));
        let note = Proposal::edit(move |_, library| {
            note_as_done(library, std::slice::from_ref(&task));
            Ok(None)
        });
        note.saying(format!("{label}."))
            .named(Label::Exactly(label))
            .then(|_| Nav::Send(Action::Done))
            .perform(session)
    }

    /// True if it has failed, which the user is told.
    fn keep_progress(&mut self, session: &mut Session) -> bool {
        if self.kept.as_ref() == Some(&self.progress) {
            return false;
        }
        self.kept = Some(self.progress.clone());
        let unfinished = self.task().map(|_| &self.progress);
        let Err(error) = session.store.keep_progress(unfinished) else {
            return false;
        };
        session
            .notices
            .complain(format!("Your place is not being kept. {error}"));
        true
    }
}

impl Screen<Session> for Entry {
    fn scope(&self) -> Scope {
        Scope::Entry
    }

    fn enabled(&self, action: Action, _: &Session) -> bool {
        let task = self.task();
        match action {
            Action::Whole => task.is_some_and(|task| matches!(task.verb, Verb::Change | Verb::Relink)),
            Action::InPlace => self.is_on_last_row() && task.is_some_and(|task| !task.users.is_empty()),
            Action::Up | Action::Down | Action::Last => task.is_some(),
            _ => true,
        }
    }

    fn label(&self, action: Action, _: &Session) -> Option<String> {
        match action {
            Action::Confirm if self.task().is_none() => Some("close".into()),
            Action::Confirm if self.is_on_last_row() => Some("it is done".into()),
            Action::Whole if self.progress.whole => Some("changes only".into()),
            _ => None,
        }
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Nav<Session> {
        if action == Action::Done {
            self.progress.finished += 1;
            return Nav::Stay;
        }
        if action == Action::Back || self.task().is_none() {
            self.keep_progress(session);
            return Nav::Pop;
        }
        match action {
            Action::Confirm => return self.send(session),
            Action::InPlace => return self.finish(session, entered::finish_in_place),
            Action::Whole => {
                self.progress.whole = !self.progress.whole;
                self.progress.field = 0;
                self.plan(session.judge());
            }
            _ => self.cursor.step(action, self.values.len() + 1),
        }
        self.progress.field = self.cursor.at;
        Nav::Stay
    }

    fn click(&mut self, hit: Hit, session: &mut Session) -> Nav<Session> {
        let Hit::Row(row) = hit else { return Nav::Stay };
        if row == self.cursor.at {
            return self.act(Action::Confirm, session);
        }
        self.cursor.at = row;
        self.progress.field = row;
        Nav::Stay
    }

    fn refresh(&mut self, session: &mut Session) -> Highlight {
        let in_hand = self.task().map(|task| task.record.clone());
        self.plan(session.judge());
        match in_hand {
            Some(record) if self.task().is_none_or(|task| task.record != record) => Highlight::gone(record.label()),
            _ => Highlight::Kept,
        }
    }

    fn arrange(&mut self, area: Rect, session: &Session) {
        let rows = self.panes(area, session.judge()).rows;
        self.cursor.fit(self.values.len() + 1, rows.height.into(), 1);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, session: &Session) {
        self.draw_walk(canvas, area, session);
    }

    fn after_draw(&mut self, session: &mut Session) -> bool {
        self.keep_progress(session)
    }
}
