//! A record's whole card, which leads on to its history.

use ratatui::layout::Rect;

use super::sheet::Sheet;
use crate::model::Place;
use crate::rules::Judge;
use crate::tui::history::{HistoryScreen, Subject};
use crate::tui::keys::{Action, Scope};
use crate::tui::pager::Pager;
use crate::tui::screen::{Highlight, Nav, Screen};
use crate::tui::session::Session;
use crate::tui::widgets::canvas::Canvas;

pub struct Details {
    subject: Subject,
    pager: Pager,
}

impl Details {
    pub fn of(judge: Judge, place: Place) -> Self {
        let sheet = Sheet::of(judge, place);
        Details {
            subject: Subject {
                id: judge.library.id(place).to_string(),
                name: judge.library.label(place).to_owned(),
            },
            pager: Pager::new(sheet.title.clone(), move |width| sheet.lines(width, usize::MAX)),
        }
    }
}

impl Screen<Session> for Details {
    fn scope(&self) -> Scope {
        Scope::Pager
    }

    fn enabled(&self, action: Action, session: &Session) -> bool {
        match action {
            Action::History => !self.subject.id.is_empty(),
            _ => self.pager.enabled(action, session),
        }
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Nav<Session> {
        match action {
            Action::History => Nav::push(HistoryScreen::new(session, Some(self.subject.clone()))),
            _ => self.pager.act(action, session),
        }
    }

    fn refresh(&mut self, session: &mut Session) -> Highlight {
        let judge = session.judge();
        match judge.place(&self.subject.id) {
            Some(_) if judge.is_repeated_id(&self.subject.id) => {}
            Some(place) => *self = Details::of(judge, place),
            None if self.subject.id.is_empty() => {}
            None => self.pager = Pager::of_text(self.subject.name.clone(), vec!["It has been deleted.".into()]),
        }
        Highlight::Kept
    }

    fn arrange(&mut self, area: Rect, session: &Session) {
        self.pager.arrange(area, session);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, session: &Session) {
        self.pager.draw(canvas, area, session);
    }
}
