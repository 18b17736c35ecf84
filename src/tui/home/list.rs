//! Which records the home screen lists, and which one is selected.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::PathBuf;

use crate::model::text::fold;
use crate::model::{Kind, Mode, Place, Record, Verdict};
use crate::notation::search::{self, Query};
use crate::roster::view::facets::{self, Facet, Facets};
use crate::roster::view::listing::{self, Order};
use crate::rules::Judge;
use crate::store::drafts::Kept;
use crate::tui::drafts;
use crate::tui::keys::Action;
use crate::tui::screen::Highlight;
use crate::tui::session::Session;
use crate::tui::widgets::canvas::Hit;
use crate::tui::widgets::cursor::{self, Cursor};
use crate::tui::widgets::text_field::{TextField, Typing};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tab {
    #[default]
    Units,
    Abilities,
    Icons,
}

impl Tab {
    const ALL: [Tab; 3] = [Tab::Units, Tab::Abilities, Tab::Icons];

    /// A game with a catalog has only its units to list.
    pub fn shown(judge: Judge) -> &'static [Tab] {
        let has_others = judge.library.places().any(|place| place.kind != Kind::Unit);
        if judge.rules.mode() == Mode::Compose || has_others {
            &Tab::ALL
        } else {
            &[Tab::Units]
        }
    }

    fn of(kind: Kind) -> Tab {
        match kind {
            Kind::Unit => Tab::Units,
            Kind::Ability | Kind::Platform => Tab::Abilities,
            Kind::Icon => Tab::Icons,
        }
    }

    /// The kind that gives it its name and columns.
    pub fn kind(self) -> Kind {
        match self {
            Tab::Units => Kind::Unit,
            Tab::Abilities => Kind::Ability,
            Tab::Icons => Kind::Icon,
        }
    }

    pub fn places(self, judge: Judge) -> impl Iterator<Item = Place> {
        let kinds = Kind::ALL.into_iter().filter(move |kind| Tab::of(*kind) == self);
        kinds.flat_map(move |kind| judge.library.places_of(kind))
    }
}

/// Records that the user may mean.
#[derive(Clone)]
pub struct Selection {
    pub label: String,
    /// `None` for everything.
    pub ids: Option<Vec<String>>,
}

impl Selection {
    fn of(judge: Judge, label: String, places: &[Place]) -> Selection {
        Selection {
            label,
            ids: Some(
                places
                    .iter()
                    .map(|place| judge.library.id(*place).to_string())
                    .collect(),
            ),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Row {
    /// The draft with this index in `List::drafts`.
    Draft(usize),
    Saved(Place),
}

impl Row {
    pub fn place(self) -> Option<Place> {
        match self {
            Row::Saved(place) => Some(place),
            Row::Draft(_) => None,
        }
    }
}

#[derive(Default)]
pub struct List {
    library: PathBuf,
    pub tab: Tab,
    pub query: TextField,
    /// What is wrong with a filter in the search.
    pub problem: Option<String>,
    /// Every record of the tab, in the order shown when nothing is searched for.
    all: Vec<Place>,
    /// Their names ready for searching, made at the first key.
    folded: Vec<String>,
    /// The facets of each, made when a category or a filter first asks.
    facets: Vec<Facets>,
    /// The categories after "All".
    pub categories: Vec<Facet>,
    pub category: Option<Facet>,
    pub order: Order,
    pub drafts: Vec<Kept>,
    pub rows: Vec<Row>,
    cursor: Cursor,
    /// The record under the cursor, by which its row is found again after the library changes.
    selected: Option<Record>,
    /// The ids of the marked records.
    pub marked: BTreeSet<String>,
    /// How many records of each tab are illegal. Judging every record waits until the list is on screen.
    illegal: Option<BTreeMap<Tab, usize>>,
}

impl List {
    pub fn new(session: &Session) -> Self {
        let mut list = List {
            library: session.store.path.clone(),
            drafts: session.drafts.clone(),
            ..List::default()
        };
        list.gather(session.judge());
        list
    }

    pub fn selected(&self) -> Option<Place> {
        self.rows.get(self.cursor.at)?.place()
    }

    pub fn selected_draft(&self) -> Option<&Kept> {
        match self.rows.get(self.cursor.at)? {
            Row::Draft(index) => self.drafts.get(*index),
            Row::Saved(_) => None,
        }
    }

    fn places(&self) -> impl Iterator<Item = Place> {
        self.rows.iter().filter_map(|row| row.place())
    }

    pub fn selected_row(&self) -> usize {
        self.cursor.at
    }

    pub fn fit(&mut self, height: usize) {
        self.cursor.fit(self.rows.len(), height, 1);
    }

    pub fn rows_in_view(&self) -> Range<usize> {
        self.cursor.window(self.rows.len())
    }

    pub fn is_searched(&self) -> bool {
        !self.query.value().is_empty()
    }

    /// Every move of the cursor goes through here, so that `selected` is never out of date.
    fn select_row(&mut self, judge: Judge, row: usize) {
        self.cursor.at = row.min(self.rows.len().saturating_sub(1));
        self.selected = self.selected().map(|place| judge.library.record(place));
    }

    /// Selects a record, or the first row if it is not listed.
    fn select(&mut self, judge: Judge, place: Option<Place>) {
        let row = self.rows.iter().position(|row| Some(*row) == place.map(Row::Saved));
        self.select_row(judge, row.unwrap_or(0));
    }

    /// Selects a record, wherever it is.
    fn reveal(&mut self, judge: Judge, place: Place) {
        if self.tab != Tab::of(place.kind) {
            self.tab = Tab::of(place.kind);
            self.gather(judge);
        }
        if !self.rows.contains(&Row::Saved(place)) {
            self.clear_search(judge);
        }
        self.select(judge, Some(place));
    }

    /// Reads the library afresh. The selection moves to `focus`, or stays with its record.
    pub fn reload(&mut self, session: &Session, focus: Option<Place>) -> Highlight {
        let judge = session.judge();
        if self.library != session.store.path {
            *self = List::new(session);
            self.count_illegal(judge);
            return Highlight::Kept;
        }
        if self.is_judged() {
            self.count_illegal(judge);
        }
        let old_row = self.cursor.at;
        let seen = self.selected().zip(self.selected.take());
        let seen_draft = self.selected_draft().cloned();
        self.drafts.clone_from(&session.drafts);
        self.gather(judge);
        if let Some(place) = focus {
            self.reveal(judge, place);
            return Highlight::Kept;
        }
        if let Some(index) = self.drafts.iter().position(|kept| Some(kept) == seen_draft.as_ref())
            && let Some(row) = self.rows.iter().position(|row| *row == Row::Draft(index))
        {
            self.select_row(judge, row);
            return Highlight::Kept;
        }
        let Some((old_place, record)) = seen else {
            return if self.rows.is_empty() {
                Highlight::Kept
            } else {
                Highlight::changed("The list")
            };
        };
        let row = self.row_of(judge, &record, old_place);
        self.select_row(judge, row.unwrap_or(old_row));
        if row.is_some() {
            Highlight::Kept
        } else {
            Highlight::gone(record.label())
        }
    }

    /// Finds a record again by its id. Where that is missing or repeated, only its content can tell.
    fn row_of(&self, judge: Judge, record: &Record, old_place: Place) -> Option<usize> {
        let library = judge.library;
        let id = record.id();
        let place = if old_place.index < library.count(old_place.kind) && library.record(old_place) == *record {
            old_place
        } else if id.is_empty() || judge.is_repeated_id(id) {
            library.find(record)?
        } else {
            judge.place_of(record.kind(), id)?
        };
        self.rows.iter().position(|row| *row == Row::Saved(place))
    }

    pub fn is_judged(&self) -> bool {
        self.illegal.is_some()
    }

    pub fn count_illegal(&mut self, judge: Judge) {
        let mut counts = BTreeMap::new();
        for kind in Kind::ALL {
            *counts.entry(Tab::of(kind)).or_default() += judge.count_with(kind, Verdict::Illegal);
        }
        self.illegal = Some(counts);
    }

    pub fn illegal_in(&self, tab: Tab) -> usize {
        self.illegal
            .as_ref()
            .and_then(|counts| counts.get(&tab))
            .copied()
            .unwrap_or(0)
    }

    pub fn has_illegal(&self) -> bool {
        Tab::ALL.into_iter().any(|tab| self.illegal_in(tab) > 0)
    }

    /// Lists the tab's records from the top.
    fn gather(&mut self, judge: Judge) {
        self.all = self.tab.places(judge).collect();
        self.order.sort(judge, &mut self.all);
        self.categories = facets::categories(judge, self.tab.kind());
        self.category.take_if(|category| !self.categories.contains(category));
        self.folded.clear();
        self.facets.clear();
        self.filter(judge);
    }

    fn filter(&mut self, judge: Judge) {
        let text = self.query.value().to_owned();
        let query = Query::parse(&text);
        let mut found: Vec<usize> = (0..self.all.len()).collect();
        if self.is_searched() {
            if self.folded.is_empty() {
                self.folded = self
                    .all
                    .iter()
                    .map(|place| listing::search_text(judge, *place))
                    .collect();
            }
            found = search::fuzzy(&query.fuzzy, &self.folded);
        }
        if self.category.is_some() || query.has_filters() {
            if self.facets.is_empty() {
                self.facets = self.all.iter().map(|place| facets::of(judge, *place)).collect();
            }
            found.retain(|index| self.facets[*index].satisfy(&query));
            if let Some(category) = &self.category {
                found.retain(|index| self.facets[*index].has(category));
            }
        }
        self.rows.clear();
        if self.tab == Tab::Units && self.category.is_none() && !query.has_filters() {
            let names: Vec<String> = self.drafts.iter().map(|kept| fold(drafts::name(kept))).collect();
            self.rows
                .extend(search::fuzzy(&query.fuzzy, &names).into_iter().map(Row::Draft));
        }
        self.rows
            .extend(found.into_iter().map(|index| Row::Saved(self.all[index])));
        self.select_row(judge, 0);

        let mistake = facets::problem(judge, &query);
        self.query.mistake = mistake.as_ref().map(|mistake| mistake.span.clone());
        self.problem = mistake.map(|mistake| mistake.message);
    }

    pub fn step(&mut self, judge: Judge, action: Action) {
        self.cursor.step(action, self.rows.len());
        self.select_row(judge, self.cursor.at);
    }

    pub fn tab_index(&self, judge: Judge) -> usize {
        Tab::shown(judge).iter().position(|tab| *tab == self.tab).unwrap_or(0)
    }

    fn choose_tab(&mut self, judge: Judge, index: usize) {
        self.tab = Tab::shown(judge).get(index).copied().unwrap_or_default();
        self.category = None;
        self.gather(judge);
    }

    pub fn next_tab(&mut self, judge: Judge) {
        self.choose_tab(judge, cursor::next(self.tab_index(judge), Tab::shown(judge).len()));
    }

    pub fn previous_tab(&mut self, judge: Judge) {
        self.choose_tab(judge, cursor::previous(self.tab_index(judge), Tab::shown(judge).len()));
    }

    pub fn category_index(&self) -> usize {
        Facet::tab_of(self.category.as_ref(), &self.categories)
    }

    fn choose_category(&mut self, judge: Judge, index: usize) {
        self.category = Facet::on_tab(index, &self.categories);
        self.filter(judge);
    }

    pub fn next_category(&mut self, judge: Judge) {
        self.choose_category(judge, cursor::next(self.category_index(), self.categories.len() + 1));
    }

    pub fn previous_category(&mut self, judge: Judge) {
        self.choose_category(
            judge,
            cursor::previous(self.category_index(), self.categories.len() + 1),
        );
    }

    pub fn sort_next(&mut self, judge: Judge) {
        let selected = self.selected();
        self.order = self.order.next();
        self.gather(judge);
        self.select(judge, selected);
    }

    pub fn typed(&mut self, judge: Judge, typing: Typing) {
        if self.query.take(typing) {
            self.filter(judge);
        }
    }

    /// Lists everything again, with the same record selected.
    pub fn clear_search(&mut self, judge: Judge) {
        let selected = self.selected();
        self.query = TextField::default();
        self.category = None;
        self.filter(judge);
        self.select(judge, selected);
    }

    /// True for a click on the row that was already selected.
    pub fn click(&mut self, judge: Judge, hit: Hit) -> bool {
        match hit {
            Hit::Row(row) if row == self.cursor.at => return true,
            Hit::Row(row) => self.select_row(judge, row),
            Hit::Tab(index) => self.choose_tab(judge, index),
            Hit::Category(index) => self.choose_category(judge, index),
            _ => {}
        }
        false
    }

    pub fn mark(&mut self, judge: Judge) {
        let Some(record) = &self.selected else { return };
        if !self.marked.remove(&**record.id()) {
            self.marked.insert(record.id().to_string());
        }
        self.step(judge, Action::Down);
    }

    /// What the user may want to enter or export, likeliest first.
    pub fn selections(&self, judge: Judge) -> Vec<Selection> {
        let mut selections = Vec::new();
        let marked: Vec<Place> = self.marked.iter().filter_map(|id| judge.place(id)).collect();
        if !marked.is_empty() {
            selections.push(Selection::of(judge, format!("The {} marked", marked.len()), &marked));
        }
        selections.push(Selection {
            label: "Everything".into(),
            ids: None,
        });
        let listed: Vec<Place> = self.places().collect();
        if listed.len() > 1 && listed.len() < self.all.len() {
            selections.push(Selection::of(judge, format!("The {} listed", listed.len()), &listed));
        }
        if let Some(place) = self.selected() {
            selections.push(Selection::of(
                judge,
                format!("Only {}", judge.library.label(place)),
                &[place],
            ));
        }
        selections
    }

    /// Selects the first illegal record from the selection on, going round, and out of the filter or the tab if need be.
    pub fn go_to_illegal(&mut self, judge: Judge) -> Option<Place> {
        if self.illegal_in(self.tab) == 0 {
            self.tab = Tab::ALL.into_iter().find(|tab| self.illegal_in(*tab) > 0)?;
            self.gather(judge);
        }
        let (before, after) = self.rows.split_at(self.cursor.at.min(self.rows.len()));
        let mut in_turn = after
            .iter()
            .chain(before)
            .filter_map(|row| row.place())
            .chain(self.all.iter().copied());
        let place = in_turn.find(|place| judge.verdict(*place) == Verdict::Illegal)?;
        self.reveal(judge, place);
        Some(place)
    }
}
