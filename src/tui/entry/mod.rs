//! Entry mode: one form at a time, with its texts put into the clipboard in turn.

mod draw;
mod menu;

pub use menu::menu;

use ratatui::layout::Rect;

use super::keys::{Action, Scope};
use super::proposal::Proposal;
use super::screen::{Highlight, Nav, Screen, Shown};
use super::session::Session;
use super::widgets::canvas::Canvas;
use super::widgets::cursor::Cursor;
use crate::model::text::quote;
use crate::roster::game::entered;
use crate::roster::game::entry_form::{self, FormValue};
use crate::roster::game::entry_queue::{EntryQueue, Progress};
use crate::roster::view::diff::{Task, Verb};
use crate::store::Label;

struct Entry {
    /// Its field is the text in the clipboard, or one past the last value where there is none.
    progress: Progress,
    /// The progress as it was last written to disk.
    kept: Option<Progress>,
    queue: EntryQueue,
    /// Those of the current task.
    values: Vec<FormValue>,
    highlighted: usize,
    /// Among the rows on screen, which may hold two values each.
    scroll: Cursor,
    /// The steps that this screen has made and that can still be undone, oldest first.
    own_steps: Vec<u64>,
}

impl Entry {
    fn open(session: &mut Session, progress: Progress) -> Nav<Session> {
        let mut entry = Entry {
            progress,
            kept: None,
            queue: EntryQueue::default(),
            values: Vec::new(),
            highlighted: 0,
            scroll: Cursor::default(),
            own_steps: Vec::new(),
        };
        entry.plan(session);
        entry.take_text_from(entry.progress.field, session);
        Nav::push(entry)
    }

    fn task(&self) -> Option<&Task> {
        self.queue.tasks.first()
    }

    fn text_from(&self, start: usize) -> Option<usize> {
        (start..self.values.len()).find(|index| self.values[*index].is_to_paste())
    }

    fn next_text(&self) -> Option<&FormValue> {
        Some(&self.values[self.text_from(self.progress.field + 1)?])
    }

    /// True if the current form has changed.
    fn plan(&mut self, session: &Session) -> bool {
        let judge = session.judge();
        self.queue = EntryQueue::remaining(judge, self.progress.chosen.as_deref());
        let Some(task) = self.queue.tasks.first() else {
            self.values.clear();
            self.progress.record = Default::default();
            return false;
        };
        self.values = entry_form::values(judge, task);
        let form = (
            entry_form::id_and_checksum(judge, task),
            entry_form::is_made_anew(judge, task),
        );
        let is_another = form != (self.progress.record.clone(), self.progress.whole);
        if is_another {
            (self.progress.record, self.progress.whole) = form;
            self.progress.field = 0;
        }
        self.highlighted = self.highlighted.min(self.values.len().saturating_sub(1));
        is_another
    }

    fn take_text_from(&mut self, start: usize, session: &mut Session) {
        // The clipboard may have changed since, and what it held belongs to no field of this form.
        session.notices.held = None;
        self.progress.field = self.text_from(start).unwrap_or(self.values.len());
        self.highlighted = self.text_from(start).unwrap_or(0);
        if self.progress.field < self.values.len() {
            self.copy_highlighted(session);
        }
    }

    fn copy_highlighted(&mut self, session: &mut Session) {
        let Some(value) = self.values.get(self.highlighted) else {
            return;
        };
        if value.value.is_empty() {
            return session.notices.complain(format!(
                "{} is to be cleared, so there is nothing to copy.",
                value.label
            ));
        }
        if value.is_to_paste() {
            self.progress.field = self.highlighted;
        }
        session.notices.copy(&value.label, &value.value, Shown::AsHeld);
    }

    fn finish(&self, session: &mut Session) -> Nav<Session> {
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
            entered::finish(library, std::slice::from_ref(&task));
            Ok(None)
        });
        note.named(Label::Exactly(label))
            .then(|_| Nav::Send(Action::Done))
            .perform(session)
    }

    /// Only while the newest step is this screen's, so that it never undoes other work.
    fn can_undo(&self, session: &Session) -> bool {
        session.next.undo.is_some() && session.next.undo == self.own_steps.last().copied()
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

    fn takes_the_mouse(&self) -> bool {
        false
    }

    fn enabled(&self, action: Action, session: &Session) -> bool {
        match action {
            Action::Undo => self.can_undo(session),
            Action::Up | Action::Down | Action::Copy => self.task().is_some(),
            Action::Submit => self.next_text().is_some(),
            Action::PreviousTab => false,
            _ => true,
        }
    }

    fn label(&self, action: Action, _: &Session) -> Option<String> {
        match (action, self.task(), self.next_text()) {
            (Action::Confirm, None, _) => Some("close".into()),
            (Action::Confirm, _, Some(next)) => Some(format!("copy the {}", next.label.to_lowercase())),
            _ => None,
        }
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Nav<Session> {
        match action {
            Action::Done => {
                self.progress.finished += 1;
                self.own_steps.extend(session.next.undo);
            }
            Action::Undo => return Proposal::undo().then(|_| Nav::Send(Action::Undone)).perform(session),
            Action::Undone => {
                self.own_steps.pop();
                self.progress.finished = self.progress.finished.saturating_sub(1);
            }
            _ if action == Action::Back || (action == Action::Confirm && self.task().is_none()) => {
                self.keep_progress(session);
                return Nav::Pop;
            }
            Action::Confirm if self.next_text().is_some() => self.take_text_from(self.progress.field + 1, session),
            Action::Confirm | Action::Submit => return self.finish(session),
            Action::Copy => self.copy_highlighted(session),
            movement => {
                let mut cursor = self.scroll;
                cursor.at = self.highlighted;
                cursor.step(movement, self.values.len());
                self.highlighted = cursor.at;
            }
        }
        Nav::Stay
    }

    fn refresh(&mut self, session: &mut Session) -> Highlight {
        let in_hand = self.task().map(|task| task.record.clone());
        if self.plan(session) {
            self.take_text_from(0, session);
        }
        match in_hand {
            Some(record) if self.task().is_none_or(|task| task.record != record) => Highlight::gone(record.label()),
            _ => Highlight::Kept,
        }
    }

    fn arrange(&mut self, area: Rect, session: &Session) {
        let room = self.panes(area, session).rows;
        let rows = self.rows(room.width);
        self.scroll.at = rows
            .iter()
            .position(|row| row.contains(&Some(self.highlighted)))
            .unwrap_or(0);
        self.scroll.fit(rows.len(), room.height.into(), 1);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, session: &Session) {
        self.draw_walk(canvas, area, session);
    }

    fn after_draw(&mut self, session: &mut Session) -> bool {
        self.keep_progress(session)
    }
}
