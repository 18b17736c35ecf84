//! Two units side by side.

use std::rc::Rc;

use ratatui::text::Line;

use crate::export::compare::{self, Compared};
use crate::model::text::{plural, quote};
use crate::model::{Kind, Place, Record};
use crate::roster::view::facets;
use crate::rules::Judge;
use crate::tui::dialog::{self, item};
use crate::tui::pager::Pager;
use crate::tui::screen::{AppState, Nav};
use crate::tui::session::Session;
use crate::tui::theme;

/// Two marked units are compared at once.
pub fn compare_marked(session: &mut Session, [first, second]: [Place; 2]) -> Nav<Session> {
    let library = session.store.library();
    let (first, second) = (library.record(first), library.record(second));
    compare(session, &first, &second)
}

pub fn ask_to_compare(judge: Judge, place: Place) -> Nav<Session> {
    if place.kind != Kind::Unit {
        return Nav::Stay;
    }
    let library = judge.library;
    let first = Rc::new(library.record(place));
    let mut items = Vec::new();
    for (other, _) in library.finished_units().filter(|(other, _)| *other != place) {
        let first = first.clone();
        let second = library.record(other);
        let choice = item(library.label(other), move |session| compare(session, &first, &second));
        items.push(choice.facets(facets::of(judge, other)));
    }
    dialog::menu(format!("Compare {} with", quote(first.label())), "", items)
}

fn compare(session: &mut Session, first: &Record, second: &Record) -> Nav<Session> {
    let judge = session.judge();
    let (Some(first), Some(second)) = (judge.library.find_again(first), judge.library.find_again(second)) else {
        return session.refuse("One of the two was deleted elsewhere.");
    };
    let rows = compare::compare(judge, [first, second].map(|place| &judge.library.units[place.index]));
    let title = format!("Two {} · ≠ marks a difference", plural(&judge.rules.terms.unit));
    Nav::push(Pager::new(title, move |width| comparison_lines(&rows, width)))
}

fn comparison_lines(rows: &[Compared], width: u16) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for row in rows {
        let style = if row.differs { theme::STRONG } else { theme::FAINT };
        for line in row.lines(width.into()) {
            lines.push(Line::styled(line, style));
        }
    }
    lines
}
