//! The History screen: every step, what it changed, and the ways back.

mod detail;
mod draw;
mod offers;

use ratatui::layout::Rect;

use super::keys::{Action, Scope};
use super::pager::Pager;
use super::proposal::Proposal;
use super::screen::{Highlight, Nav, Screen};
use super::session::Session;
use super::widgets::canvas::{Canvas, Hit};
use super::widgets::cursor::Cursor;
use super::widgets::text_field::{TextField, Typing};
use crate::notation::search::SearchIndex;
use crate::store::Store;
use crate::store::log::{Log, Step};
use detail::Detail;
use offers::Chosen;

/// The record whose steps alone are listed.
#[derive(Clone)]
pub struct Subject {
    pub id: String,
    pub name: String,
}

pub struct HistoryScreen {
    record: Option<Subject>,
    /// Newest first, each with its number in the whole history.
    steps: Vec<(usize, Step)>,
    /// Made at the first search, since it takes reading every step.
    index: Option<SearchIndex>,
    /// The indices of the steps that match the search.
    shown: Vec<usize>,
    cursor: Cursor,
    query: TextField,
    searching: bool,
    /// Of the highlighted step.
    detail: Detail,
}

/// Its label, and the records and fields that it changed.
fn searchable(store: &Store, log: &Log, step: &Step) -> String {
    let mut text = step.label();
    for summary in store.summaries_of(log, step) {
        text += &format!(" {} {}", summary.name, summary.id);
        for field in &summary.fields {
            text += &format!(" {}", field.field);
        }
    }
    text
}

impl HistoryScreen {
    pub fn new(session: &Session, record: Option<Subject>) -> Self {
        let mut screen = HistoryScreen {
            record,
            steps: Vec::new(),
            index: None,
            shown: Vec::new(),
            cursor: Cursor::default(),
            query: TextField::default(),
            searching: false,
            detail: Detail::default(),
        };
        screen.load(&session.store);
        screen
    }

    fn highlighted(&self) -> Option<&Step> {
        Some(&self.steps[*self.shown.get(self.cursor.at)?].1)
    }

    fn only(&self) -> Option<&str> {
        self.record.as_ref().map(|record| record.id.as_str())
    }

    fn is_searched(&self) -> bool {
        !self.query.value().is_empty()
    }

    fn load(&mut self, store: &Store) {
        let kept = self.highlighted().cloned();
        let log = store.log();
        let mut steps: Vec<(usize, Step)> = (1..).zip(log.steps()).collect();
        if let Some(id) = self.only() {
            steps.retain(|(_, step)| store.summaries_of(&log, step).iter().any(|summary| summary.id == id));
        }
        self.steps = steps;
        self.index = None;
        self.filter(store, kept);
    }

    /// The highlight goes to `kept` if that still shows, and else to the newest step.
    fn filter(&mut self, store: &Store, kept: Option<Step>) {
        self.shown = if self.is_searched() {
            let log = store.log();
            let texts = self.steps.iter().map(|(_, step)| searchable(store, &log, step));
            let index = self.index.get_or_insert_with(|| texts.collect());
            index.filter(self.query.value())
        } else {
            (0..self.steps.len()).collect()
        };
        self.cursor.at = self
            .shown
            .iter()
            .position(|index| Some(&self.steps[*index].1) == kept.as_ref())
            .unwrap_or(0);
        self.show_detail(store);
    }

    fn show_detail(&mut self, store: &Store) {
        self.detail = self
            .highlighted()
            .map(|step| Detail::of(store, step, self.only()))
            .unwrap_or_default();
    }

    fn act_on_step(&self, action: Action, session: &mut Session) -> Nav<Session> {
        let Some(step) = self.highlighted() else {
            return Nav::Stay;
        };
        let chosen = Chosen {
            step: step.clone(),
            later_steps: self.steps[self.shown[self.cursor.at]].0 - 1,
            only: self.only().map(String::from),
        };
        match action {
            Action::Open => chosen.menu(session),
            Action::Details => {
                let detail = self.detail.clone();
                Nav::push(Pager::new(step.label(), move |width| detail.lines(width, usize::MAX)))
            }
            _ => Nav::Stay,
        }
    }
}

impl Screen<Session> for HistoryScreen {
    fn scope(&self) -> Scope {
        if self.searching { Scope::Search } else { Scope::History }
    }

    fn enabled(&self, action: Action, _: &Session) -> bool {
        match action {
            Action::NextTab | Action::PreviousTab => false,
            Action::Search => !self.steps.is_empty(),
            _ if self.uses_highlight(action) => self.highlighted().is_some(),
            _ => true,
        }
    }

    fn label(&self, action: Action, _: &Session) -> Option<String> {
        if action == Action::Back && self.is_searched() {
            Some("clear".into())
        } else {
            None
        }
    }

    fn uses_highlight(&self, action: Action) -> bool {
        matches!(action, Action::Open | Action::Details)
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Nav<Session> {
        match action {
            Action::Search => self.searching = true,
            Action::Confirm => self.searching = false,
            Action::Back if self.searching || self.is_searched() => {
                self.searching = false;
                self.query = TextField::default();
                self.filter(&session.store, self.highlighted().cloned());
            }
            Action::Back => return Nav::Pop,
            Action::Undo => return Proposal::undo().perform(session),
            Action::Redo => return Proposal::redo().perform(session),
            movement if movement.is_movement() => {
                self.cursor.step(movement, self.shown.len());
                self.show_detail(&session.store);
            }
            _ => return self.act_on_step(action, session),
        }
        Nav::Stay
    }

    fn typed(&mut self, typing: Typing, session: &mut Session) -> Nav<Session> {
        if self.searching && self.query.take(typing) {
            self.filter(&session.store, None);
        }
        Nav::Stay
    }

    fn click(&mut self, hit: Hit, session: &mut Session) -> Nav<Session> {
        let Hit::Row(position) = hit else { return Nav::Stay };
        if position == self.cursor.at {
            return self.act_on_step(Action::Open, session);
        }
        self.cursor.at = position;
        self.show_detail(&session.store);
        Nav::Stay
    }

    fn refresh(&mut self, session: &mut Session) -> Highlight {
        let seen = self.highlighted().cloned();
        self.load(&session.store);
        if self.highlighted() == seen.as_ref() {
            Highlight::Kept
        } else {
            Highlight::changed("The history")
        }
    }

    fn arrange(&mut self, area: Rect, _: &Session) {
        self.cursor
            .fit(self.shown.len(), self.panes(area).list.height.into(), 1);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, session: &Session) {
        self.draw_panes(canvas, area, session);
    }
}
