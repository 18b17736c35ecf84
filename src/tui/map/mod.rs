//! The map: what the roster has and lacks. A count opens its rows, and a gap opens the wizard.

mod draw;

use ratatui::layout::Rect;

use super::dialog::{self, item};
use super::glossary;
use super::keys::{Action, Scope};
use super::screen::{AppState, Highlight, Nav, Screen};
use super::session::{Session, Wanted};
use super::widgets::canvas::{Canvas, Hit};
use super::widgets::cursor::{self, Cursor};
use super::widgets::text_field::Typing;
use super::wizard::Wizard;
use crate::compose::Draft;
use crate::model::text::a;
use crate::roster::view::map::{Chart, Heading, Lead, Page, Reading, Seed};
use crate::rules::Judge;

/// Where the map was left, to open there again.
#[derive(Clone)]
pub struct Spot {
    page: Page,
    row: usize,
    column: usize,
}

pub struct Map {
    pages: Vec<Page>,
    page: usize,
    chart: Box<dyn Chart>,
    headings: Vec<Heading>,
    rows: usize,
    cursor: Cursor,
    column: usize,
    /// Of the highlighted cell; `None` on an empty chart.
    reading: Option<Reading>,
}

fn compose(session: &mut Session, seed: &Seed) -> Nav<Session> {
    Wizard::start(session, |judge| Draft::seeded(judge, seed))
}

fn ask_slot(judge: Judge, question: &str, seeds: &[Seed]) -> Nav<Session> {
    let mut items = Vec::new();
    for (digit, seed) in (1..).zip(seeds.iter().cloned()) {
        let slot = a(judge.rules.slot_name(&seed.slot_word));
        let label = format!("A new {} that has it in {slot}", judge.rules.terms.unit);
        items.push(item(label, move |session| compose(session, &seed)).key(digit));
    }
    dialog::menu("In which slot?", question, items)
}

impl Map {
    /// It opens where it was left, or else on the `marked` units if there are several.
    pub fn new(session: &Session, marked: Vec<String>) -> Map {
        match &session.map_spot {
            None if marked.len() > 1 => Map::on(session.judge(), Page::Marked(marked)),
            spot => Map::at(session.judge(), Page::all(session.judge()), spot.as_ref()),
        }
    }

    pub fn on(judge: Judge, page: Page) -> Map {
        Map::at(
            judge,
            Page::all(judge),
            Some(&Spot {
                page,
                row: 0,
                column: 0,
            }),
        )
    }

    fn at(judge: Judge, mut pages: Vec<Page>, spot: Option<&Spot>) -> Map {
        if let Some(Spot {
            page: page @ Page::Marked(_),
            ..
        }) = spot
            && !pages.contains(page)
        {
            pages.insert(0, page.clone());
        }
        let page = spot.and_then(|spot| pages.iter().position(|page| *page == spot.page));
        let chart = pages[page.unwrap_or(0)].chart(judge);
        let mut map = Map {
            headings: chart.headings(judge),
            rows: chart.row_count(judge),
            chart,
            page: page.unwrap_or(0),
            pages,
            cursor: Cursor::default(),
            column: 0,
            reading: None,
        };
        let (row, column) = spot.map_or((0, 0), |spot| (spot.row, spot.column));
        map.select(judge, row, column);
        if spot.is_none() {
            map.select_first_legal(judge);
        }
        map
    }

    fn spot(&self) -> Spot {
        Spot {
            page: self.pages[self.page].clone(),
            row: self.cursor.at,
            column: self.column,
        }
    }

    fn select(&mut self, judge: Judge, row: usize, column: usize) {
        self.cursor.at = row.min(self.rows.saturating_sub(1));
        self.column = column.min(self.headings.len().saturating_sub(1));
        let has_cells = self.rows > 0 && !self.headings.is_empty();
        self.reading = has_cells.then(|| self.chart.read(judge, self.cursor.at, self.column));
    }

    fn select_first_legal(&mut self, judge: Judge) {
        let is_legal = |row: &usize| !self.headings.is_empty() && !self.chart.cell(judge, *row, 0).is_empty();
        self.select(judge, (0..self.rows).find(is_legal).unwrap_or(0), 0);
    }

    fn turn_to(&mut self, judge: Judge, page: usize) {
        let Some(page) = self.pages.get(page).cloned() else {
            return;
        };
        *self = Map::at(
            judge,
            self.pages.clone(),
            Some(&Spot {
                page,
                row: 0,
                column: 0,
            }),
        );
        self.select_first_legal(judge);
    }

    /// The index of the buff that a row is about.
    fn buff_at(&self, row: usize) -> Option<usize> {
        if row < self.rows {
            row.checked_sub(self.chart.first_buff_row()?)
        } else {
            None
        }
    }

    fn lead(&self) -> &Lead {
        self.reading.as_ref().map_or(&Lead::Nowhere, |reading| &reading.lead)
    }

    fn follow(&self, session: &mut Session) -> Nav<Session> {
        let Some(reading) = &self.reading else { return Nav::Stay };
        match &reading.lead {
            Lead::Nowhere => session.refuse(&reading.text),
            Lead::Rows(places) => {
                session.map_spot = Some(self.spot());
                let key = Action::Map.key();
                session.notices.say(format!("{key} goes back to the map."));
                session.show(match places[..] {
                    [only] => Wanted::Record(only),
                    _ => Wanted::Several(reading.subject.clone(), places.clone()),
                })
            }
            Lead::Compose(seeds) => match &seeds[..] {
                [only] => compose(session, only),
                _ => ask_slot(session.judge(), &reading.text, seeds),
            },
        }
    }
}

impl Screen<Session> for Map {
    fn scope(&self) -> Scope {
        Scope::Map
    }

    fn enabled(&self, action: Action, _: &Session) -> bool {
        match action {
            Action::Take => self.chart.first_buff_row().is_some(),
            Action::Glossary => self.buff_at(self.cursor.at).is_some(),
            _ => true,
        }
    }

    fn advertised(&self, action: Action, _: &Session) -> bool {
        action != Action::Confirm || *self.lead() != Lead::Nowhere
    }

    fn label(&self, action: Action, _: &Session) -> Option<String> {
        matches!((action, self.lead()), (Action::Confirm, Lead::Compose(_))).then(|| "compose it".into())
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Nav<Session> {
        let judge = session.judge();
        match action {
            Action::Confirm => return self.follow(session),
            Action::Glossary if let Some(buff) = self.buff_at(self.cursor.at) => {
                let buff = judge.rules.buffs[buff].id.clone();
                return glossary::ask(session, &buff);
            }
            Action::Back => {
                session.map_spot = None;
                return Nav::Pop;
            }
            Action::NextTab => self.turn_to(judge, cursor::next(self.page, self.pages.len())),
            Action::PreviousTab => self.turn_to(judge, cursor::previous(self.page, self.pages.len())),
            Action::Left => self.select(judge, self.cursor.at, self.column.saturating_sub(1)),
            Action::Right => self.select(judge, self.cursor.at, self.column + 1),
            _ => {
                self.cursor.step(action, self.rows);
                self.select(judge, self.cursor.at, self.column);
            }
        }
        Nav::Stay
    }

    fn typed(&mut self, typing: Typing, session: &mut Session) -> Nav<Session> {
        if let Some(digit @ 1..) = typing.character().and_then(|key| key.to_digit(10))
            && let Some(first) = self.chart.first_buff_row()
        {
            self.select(session.judge(), first + digit as usize - 1, self.column);
        }
        Nav::Stay
    }

    fn click(&mut self, hit: Hit, session: &mut Session) -> Nav<Session> {
        match hit {
            Hit::Tab(page) => self.turn_to(session.judge(), page),
            Hit::Value(row, column) if (row, column) == (self.cursor.at, self.column) => return self.follow(session),
            Hit::Value(row, column) => self.select(session.judge(), row, column),
            _ => {}
        }
        Nav::Stay
    }

    fn refresh(&mut self, session: &mut Session) -> Highlight {
        let seen = self.reading.take().map(|reading| reading.text);
        *self = Map::at(session.judge(), Page::all(session.judge()), Some(&self.spot()));
        if seen.as_ref() == self.reading.as_ref().map(|reading| &reading.text) {
            Highlight::Kept
        } else {
            Highlight::changed("This part of the map")
        }
    }

    fn arrange(&mut self, area: Rect, session: &Session) {
        let rows_in_view = self.rows_in_view(area, session.judge());
        self.cursor.fit(self.rows, rows_in_view, 1);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, session: &Session) {
        self.draw_map(canvas, area, session);
    }
}
