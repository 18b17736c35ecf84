//! Which records the home screen lists, and which one is selected.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::model::{Kind, Place, Verdict};
use crate::notation::search::{self, Query, Words};
use crate::roster::view::facets;
use crate::roster::view::listing::{self, Order};
use crate::rules::Judge;
use crate::tui::keys::Action;
use crate::tui::session::Session;
use crate::tui::sharing::Selection;
use crate::tui::widgets::canvas::Hit;
use crate::tui::widgets::cursor::{Cursor, turned};
use crate::tui::widgets::text_field::{TextField, Typing};

pub const TABS: [&[Kind]; 3] = [&[Kind::Unit], &[Kind::Ability, Kind::Platform], &[Kind::Icon]];

#[derive(Default)]
pub struct List {
    library: PathBuf,
    pub tab: usize,
    pub query: TextField,
    /// What is wrong with a filter in the search.
    pub problem: Option<String>,
    pub cursor: Cursor,
    /// Every record of the tab, in the order shown when nothing is searched for.
    all: Vec<Place>,
    /// Their names ready for searching, made at the first key.
    folded: Vec<String>,
    /// What describes each of them, made when a category first asks.
    words: Vec<Words>,
    pub categories: Vec<String>,
    pub category: usize,
    pub order: Order,
    pub rows: Vec<Place>,
    /// The ids of the marked records.
    pub marked: BTreeSet<String>,
    /// The selected record's id, by which it is found again after the library changes.
    selected_id: String,
    /// For each tab, how many of its records are illegal.
    pub illegal: [usize; 3],
    /// Whatever looks at every record waits until the list is on screen.
    pub counted: bool,
}

impl List {
    pub fn new(session: &Session) -> Self {
        let mut list = List {
            library: session.store.path.clone(),
            ..List::default()
        };
        list.reload(session, None);
        list
    }

    /// A game without composing has only its units to list.
    pub fn tab_count(judge: Judge) -> usize {
        if judge.rules.composes() || judge.library.places().any(|place| place.kind != Kind::Unit) {
            TABS.len()
        } else {
            1
        }
    }

    pub fn selected(&self) -> Option<Place> {
        self.rows.get(self.cursor.at).copied()
    }

    pub fn is_searched(&self) -> bool {
        !self.query.value().is_empty()
    }

    /// Reads the library afresh. The selection moves to `focus`, or stays with its record.
    pub fn reload(&mut self, session: &Session, focus: Option<Place>) {
        if self.library != session.store.path {
            *self = List::new(session);
            self.count_illegal(session.judge());
            return;
        }
        let judge = session.judge();
        if self.counted {
            self.count_illegal(judge);
        }
        self.tab = focus
            .and_then(|place| TABS.iter().position(|kinds| kinds.contains(&place.kind)))
            .unwrap_or(self.tab);
        let (at, same) = (self.cursor.at, self.selected());
        self.gather(judge);
        if focus.is_some_and(|place| !self.rows.contains(&place)) {
            self.clear_search(judge);
        }
        let has_id = |place: &Place| **judge.library.id(*place) == *self.selected_id;
        let row_of = |wanted: Option<Place>| self.rows.iter().position(|place| Some(*place) == wanted);
        let unmoved = row_of(same).filter(|row| has_id(&self.rows[*row]));
        let row = row_of(focus).or(unmoved).or_else(|| self.rows.iter().position(has_id));
        self.cursor.at = row.unwrap_or(at).min(self.rows.len().saturating_sub(1));
        self.note_selection(judge);
    }

    pub fn count_illegal(&mut self, judge: Judge) {
        let illegal = |kinds: &[Kind]| {
            let places = kinds.iter().flat_map(|kind| judge.library.places_of(*kind));
            places.filter(|place| judge.verdict(*place) == Verdict::Illegal).count()
        };
        (self.illegal, self.counted) = (TABS.map(illegal), true);
    }

    pub fn note_selection(&mut self, judge: Judge) {
        self.selected_id = self
            .selected()
            .map(|place| judge.library.id(place).to_string())
            .unwrap_or_default();
    }

    fn gather(&mut self, judge: Judge) {
        self.all = TABS[self.tab]
            .iter()
            .flat_map(|kind| judge.library.places_of(*kind))
            .collect();
        self.order.sort(judge, &mut self.all);
        let chosen = self.categories.get(self.category).cloned();
        self.categories = [vec!["All".into()], facets::categories(judge, TABS[self.tab][0])].concat();
        self.category = self
            .categories
            .iter()
            .position(|own| Some(own) == chosen.as_ref())
            .unwrap_or(0);
        (self.folded, self.words) = Default::default();
        self.filter(judge);
    }

    fn filter(&mut self, judge: Judge) {
        self.cursor.at = 0;
        if self.is_searched() && self.folded.is_empty() {
            self.folded = self
                .all
                .iter()
                .map(|place| listing::search_text(judge, *place))
                .collect();
        }
        let query = Query::parse(self.query.value());
        if (self.category > 0 || query.has_filters()) && self.words.is_empty() {
            self.words = self.all.iter().map(|place| facets::of(judge, *place)).collect();
        }
        let found = if self.is_searched() {
            search::fuzzy(&query.fuzzy, &self.folded)
        } else {
            (0..self.all.len()).collect()
        };
        let in_category = |n: &usize| self.category == 0 || self.words[*n].has(&self.categories[self.category]);
        let admitted = |n: &usize| !query.has_filters() || query.admits(&self.words[*n]);
        self.rows = found
            .into_iter()
            .filter(in_category)
            .filter(admitted)
            .map(|n| self.all[n])
            .collect();
        (self.query.mistake, self.problem) = facets::problem(judge, &query)
            .map(|mistake| (mistake.span, mistake.message))
            .unzip();
    }

    fn select(&mut self, place: Option<Place>) {
        self.cursor.at = self.rows.iter().position(|own| Some(*own) == place).unwrap_or(0);
    }

    pub fn turn_category(&mut self, judge: Judge, forwards: bool) {
        self.category = turned(self.category, self.categories.len(), forwards);
        self.filter(judge);
    }

    pub fn mark(&mut self, judge: Judge) {
        let Some(id) = self.selected().map(|place| judge.library.id(place).to_string()) else {
            return;
        };
        if !self.marked.remove(&id) {
            self.marked.insert(id);
        }
        self.step(Action::Down);
    }

    /// What the user may want to enter or export, likeliest first.
    pub fn selections(&self, judge: Judge) -> Vec<Selection> {
        let ids = |places: &[Place]| {
            Some(
                places
                    .iter()
                    .map(|place| judge.library.id(*place).to_string())
                    .collect(),
            )
        };
        let marked: Vec<Place> = self.marked.iter().filter_map(|id| judge.place(id)).collect();
        let narrowed = self.rows.len() > 1 && self.rows.len() < self.all.len();
        let selections = [
            (!marked.is_empty()).then(|| (format!("The {} marked", marked.len()), ids(&marked))),
            Some(("Everything".into(), None)),
            narrowed.then(|| (format!("The {} listed", self.rows.len()), ids(&self.rows))),
            self.selected()
                .map(|place| (format!("Only {}", judge.library.label(place)), ids(&[place]))),
        ];
        selections
            .into_iter()
            .flatten()
            .map(|(label, ids)| Selection { label, ids })
            .collect()
    }

    pub fn sort_next(&mut self, judge: Judge) {
        let selected = self.selected();
        self.order = self.order.next();
        self.gather(judge);
        self.select(selected);
    }

    /// Selects the first illegal record from the selection on, going round, and out of the filter or the list if need be.
    pub fn go_to_illegal(&mut self, judge: Judge) -> Option<Place> {
        if self.illegal[self.tab] == 0 {
            self.tab = self.illegal.iter().position(|n| *n > 0)?;
            self.gather(judge);
        }
        let (before, after) = self.rows.split_at(self.cursor.at.min(self.rows.len()));
        let place = *after
            .iter()
            .chain(before)
            .chain(&self.all)
            .find(|place| judge.verdict(**place) == Verdict::Illegal)?;
        if !self.rows.contains(&place) {
            self.clear_search(judge);
        }
        self.select(Some(place));
        Some(place)
    }

    pub fn step(&mut self, action: Action) {
        self.cursor.step(action, self.rows.len(), 1);
    }

    pub fn turn(&mut self, judge: Judge, forwards: bool) {
        (self.tab, self.category) = (turned(self.tab, Self::tab_count(judge), forwards), 0);
        self.gather(judge);
    }

    pub fn typed(&mut self, judge: Judge, typing: Typing) {
        if self.query.take(typing) {
            self.filter(judge);
        }
    }

    /// Lists everything again, with the same record selected.
    pub fn clear_search(&mut self, judge: Judge) {
        let selected = self.selected();
        (self.query, self.category) = Default::default();
        self.filter(judge);
        self.select(selected);
    }

    /// True for a click on the row that was already selected.
    pub fn click(&mut self, judge: Judge, hit: Hit) -> bool {
        match hit {
            Hit::Row(n) => return std::mem::replace(&mut self.cursor.at, n) == n,
            Hit::Tab(n) => {
                (self.tab, self.category) = (n, 0);
                self.gather(judge);
            }
            Hit::Category(n) => {
                self.category = n;
                self.filter(judge);
            }
            Hit::Action(_) => {}
        }
        false
    }
}
