//! Which records the home screen lists, and which cell is selected.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

use super::search::{Search, Subset};
use super::tab::Tab;
use crate::model::{Place, Record, Verdict};
use crate::notation::search::{Query, SearchIndex};
use crate::roster::view::column::{Column, Direction, NAME};
use crate::roster::view::facets::{self, Facet};
use crate::rules::Judge;
use crate::store::drafts::Kept;
use crate::tui::drafts;
use crate::tui::keys::Action;
use crate::tui::screen::Highlight;
use crate::tui::session::{Session, Wanted};
use crate::tui::widgets::canvas::Hit;
use crate::tui::widgets::cursor::{self, Cursor};
use crate::tui::widgets::text_field::Typing;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ListRow {
    /// The draft with this index in `List::drafts`.
    Draft(usize),
    Saved(Place),
}

impl ListRow {
    pub fn place(self) -> Option<Place> {
        match self {
            ListRow::Saved(place) => Some(place),
            ListRow::Draft(_) => None,
        }
    }
}

pub struct TabCount {
    pub tab: Tab,
    /// How many of its records the search finds.
    pub found: usize,
    pub illegal: usize,
}

#[derive(Default)]
pub struct List {
    library: PathBuf,
    pub tabs: Vec<TabCount>,
    /// For each record in the file's order, the index of the tab that lists it.
    record_tabs: Vec<Option<usize>>,
    pub tab: Tab,
    pub search: Search,
    /// The categories after "All".
    pub categories: Vec<Facet>,
    pub category: Option<Facet>,
    pub columns: Vec<Column>,
    pub column: usize,
    /// With none, the order is the file's, or the search's.
    pub sorted: Option<(Column, Direction)>,
    /// How each of the other lists was sorted when it was left.
    sorts_elsewhere: Vec<(Tab, (Column, Direction))>,
    pub drafts: Vec<Kept>,
    pub rows: Vec<ListRow>,
    cursor: Cursor,
    /// The record under the cursor, by which its row is found again after the library changes.
    selected: Option<Record>,
    /// The ids of the marked records.
    pub marked: BTreeSet<String>,
    /// Judging every record waits until the list is on screen.
    pub is_judged: bool,
    /// Of the rows that have been drawn since the library was read.
    judgements: RefCell<BTreeMap<Place, (Verdict, bool)>>,
    /// The same for their cells, which would otherwise be most of a frame's work.
    pub cells: RefCell<BTreeMap<Place, Rc<[String]>>>,
}

impl List {
    pub fn new(session: &Session) -> Self {
        let mut list = List {
            library: session.store.path.clone(),
            ..List::default()
        };
        list.read_library(session);
        list
    }

    pub fn selected(&self) -> Option<Place> {
        self.rows.get(self.cursor.at)?.place()
    }

    pub fn selected_draft(&self) -> Option<&Kept> {
        match self.rows.get(self.cursor.at)? {
            ListRow::Draft(index) => self.drafts.get(*index),
            ListRow::Saved(_) => None,
        }
    }

    pub fn selected_column(&self) -> Column {
        self.columns.get(self.column).copied().unwrap_or(NAME)
    }

    pub fn selected_row(&self) -> usize {
        self.cursor.at
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.rows.iter().filter_map(|row| row.place())
    }

    /// The faction, or the other tag of units, that the list is narrowed to.
    pub fn faction<'a>(&self, judge: Judge<'a>) -> Option<&'a str> {
        let mut tags = judge.library.unit_tags().into_iter();
        tags.find(|tag| self.category == Some(Facet::of_faction(judge.rules, tag, self.tab.kind())))
    }

    pub fn fit(&mut self, height: usize) {
        self.cursor.fit(self.rows.len(), height, 1);
    }

    pub fn rows_in_view(&self) -> Range<usize> {
        self.cursor.window(self.rows.len())
    }

    /// Every move of the cursor goes through here, so that `selected` is never out of date.
    fn select_row(&mut self, judge: Judge, row: usize) {
        self.cursor.at = row.min(self.rows.len().saturating_sub(1));
        self.selected = self.selected().map(|place| judge.library.record(place));
    }

    fn position(&self, row: ListRow) -> Option<usize> {
        self.rows.iter().position(|listed| *listed == row)
    }

    /// Lists the rows again, with the same one selected if it is still there.
    fn relist(&mut self, judge: Judge) {
        let seen = self.rows.get(self.cursor.at).copied();
        self.list_rows(judge);
        self.select_row(judge, seen.and_then(|row| self.position(row)).unwrap_or(0));
    }

    /// Selects a row, whatever hides it.
    fn reveal(&mut self, judge: Judge, row: ListRow) {
        let holds_it = |count: &TabCount| row.place().is_none_or(|place| count.tab.holds(judge, place));
        self.choose_tab(judge, self.tabs.iter().position(holds_it).unwrap_or(0));
        if self.position(row).is_none() {
            self.clear_search(judge);
        }
        self.select_row(judge, self.position(row).unwrap_or(0));
    }

    fn show(&mut self, judge: Judge, wanted: Wanted) {
        self.column = 0;
        match wanted {
            Wanted::Record(place) => self.reveal(judge, ListRow::Saved(place)),
            Wanted::Column(name) => {
                let is_it = |column: &Column| matches!(column, Column::Own(_)) && column.heading(judge) == name;
                self.column = self.columns.iter().position(is_it).unwrap_or(0);
            }
            Wanted::NewestDraft => self.reveal(judge, ListRow::Draft(0)),
            Wanted::Several(label, places) => {
                self.clear_search(judge);
                let ids = places
                    .iter()
                    .map(|place| judge.library.id(*place).to_string())
                    .collect();
                self.search.subset = Some(Subset { label, ids });
                self.search_again(judge);
                if let Some(first) = places.first() {
                    self.reveal(judge, ListRow::Saved(*first));
                }
            }
        }
    }

    /// Reads the library afresh. The selection moves to what is `wanted`, or stays with its record.
    pub fn reload(&mut self, session: &Session, wanted: Option<Wanted>) -> Highlight {
        let judge = session.judge();
        if self.library != session.store.path {
            *self = List::new(session);
            self.count_illegal(judge);
            return Highlight::Kept;
        }
        let (old_row, old_column) = (self.cursor.at, self.selected_column());
        let seen = self.selected().zip(self.selected.take());
        let seen_draft = self.selected_draft().cloned();
        self.read_library(session);
        // What another screen found may no longer be true of them.
        if let Some(subset) = &mut self.search.subset {
            subset.label = "Those from the map".into();
        }
        if let Some(wanted) = wanted {
            self.show(judge, wanted);
            return Highlight::Kept;
        }
        let row = match &seen {
            Some((old_place, record)) => find_again(judge, record, *old_place).map(ListRow::Saved),
            None => self
                .drafts
                .iter()
                .position(|kept| Some(kept) == seen_draft.as_ref())
                .map(ListRow::Draft),
        };
        let position = row.and_then(|row| self.position(row));
        self.select_row(judge, position.unwrap_or(old_row));
        match (position, seen) {
            (Some(_), _) if old_column != self.selected_column() => Highlight::changed("The table"),
            (Some(_), _) => Highlight::Kept,
            (None, Some((_, record))) => Highlight::gone(record.label()),
            (None, None) if self.rows.is_empty() => Highlight::Kept,
            (None, None) => Highlight::changed("The list"),
        }
    }

    fn read_library(&mut self, session: &Session) {
        let judge = session.judge();
        self.judgements.get_mut().clear();
        self.drafts.clone_from(&session.drafts);
        self.marked.retain(|id| judge.place(id).is_some());
        let blank = |tab| TabCount {
            tab,
            found: 0,
            illegal: 0,
        };
        self.tabs = Tab::all(judge).into_iter().map(blank).collect();
        if self.tabs.iter().all(|count| count.tab != self.tab) {
            self.tab = Tab::Units;
        }
        let tab_of = |place| self.tabs.iter().position(|count| count.tab.holds(judge, place));
        self.record_tabs = judge.library.places().map(tab_of).collect();
        if self.is_judged {
            self.count_illegal(judge);
        }
        self.search.read_library(judge);
        self.read_tab(judge);
    }

    fn read_tab(&mut self, judge: Judge) {
        let column = self.selected_column();
        self.cells.get_mut().clear();
        self.columns = self.tab.columns(judge);
        self.column = self.columns.iter().position(|listed| *listed == column).unwrap_or(0);
        self.sorted.take_if(|(column, _)| !self.columns.contains(column));
        self.categories = facets::categories(judge, self.tab.kind());
        self.category.take_if(|category| !self.categories.contains(category));
        self.list_rows(judge);
    }

    pub fn count_illegal(&mut self, judge: Judge) {
        for count in &mut self.tabs {
            count.illegal = 0;
        }
        for (place, tab) in judge.library.places().zip(&self.record_tabs) {
            if let Some(tab) = *tab
                && judge.verdict(place) == Verdict::Illegal
            {
                self.tabs[tab].illegal += 1;
            }
        }
        self.is_judged = true;
    }

    /// A record's verdict, and whether it has any finding. The first frame does without the findings.
    pub fn judgement(&self, judge: Judge, place: Place) -> (Verdict, bool) {
        if !self.is_judged {
            return (judge.verdict(place), false);
        }
        let mut judgements = self.judgements.borrow_mut();
        *judgements.entry(place).or_insert_with(|| {
            if judge.findings(place).is_empty() {
                (Verdict::Legal, false)
            } else {
                (judge.verdict(place), true)
            }
        })
    }

    pub fn has_illegal(&self) -> bool {
        self.tabs.iter().any(|count| count.illegal > 0)
    }

    /// Counts what the search found in each tab, lists that of this tab, and selects the first row.
    fn list_rows(&mut self, judge: Judge) {
        for count in &mut self.tabs {
            count.found = 0;
        }
        let this_tab = self.tab_index();
        let records = &self.search.records;
        let mut places = Vec::with_capacity(self.search.found.len());
        for &position in &self.search.found {
            let Some(tab) = self.record_tabs[position] else {
                continue;
            };
            self.tabs[tab].found += 1;
            let is_in_category = |category| records.facets(judge)[position].has(category);
            if tab == this_tab && self.category.as_ref().is_none_or(is_in_category) {
                places.push(records.places[position]);
            }
        }
        if let Some((column, direction)) = self.sorted {
            column.sort(judge, &mut places, direction);
        }
        self.rows.clear();
        self.rows.extend(self.found_drafts().into_iter().map(ListRow::Draft));
        self.rows.extend(places.into_iter().map(ListRow::Saved));
        self.select_row(judge, 0);
    }

    /// Drafts stand among the units. They have no facets, so any filter or category hides them.
    fn found_drafts(&self) -> Vec<usize> {
        let query = Query::parse(self.search.query.value());
        let is_filtered = self.category.is_some() || self.search.subset.is_some() || query.has_filters();
        if self.drafts.is_empty() || self.tab != Tab::Units || is_filtered {
            return Vec::new();
        }
        SearchIndex::from_iter(self.drafts.iter().map(drafts::name)).rank_with_loose(&query.words)
    }

    pub fn step(&mut self, judge: Judge, action: Action) {
        match action {
            Action::Left => self.column = self.column.saturating_sub(1),
            Action::Right => self.column = (self.column + 1).min(self.columns.len() - 1),
            _ => self.cursor.step(action, self.rows.len()),
        }
        self.select_row(judge, self.cursor.at);
    }

    pub fn tab_index(&self) -> usize {
        self.tabs.iter().position(|count| count.tab == self.tab).unwrap_or(0)
    }

    pub fn choose_tab(&mut self, judge: Judge, index: usize) {
        if let Some(count) = self.tabs.get(index).filter(|count| count.tab != self.tab) {
            let faction = self.faction(judge).and_then(|tag| judge.library.faction(tag));
            let left = std::mem::replace(&mut self.tab, count.tab.clone());
            if let Some(sorted) = self.sorted {
                self.sorts_elsewhere.push((left, sorted));
            }
            // A list that has no order of its own takes on that of the last, if it has the column.
            let its_own = self.sorts_elsewhere.extract_if(.., |(tab, _)| *tab == self.tab).last();
            self.sorted = its_own.map(|(_, sorted)| sorted).or(self.sorted);
            self.category = faction.map(|faction| Facet::of_faction(judge.rules, faction, self.tab.kind()));
            self.column = 0;
            self.read_tab(judge);
        }
    }

    /// During a search, lists in which it finds nothing are passed over.
    pub fn turn_tab(&mut self, judge: Judge, turn: fn(usize, usize) -> usize) {
        let skips = self.search.narrows() && !self.search.found.is_empty();
        let mut index = turn(self.tab_index(), self.tabs.len());
        while skips && self.tabs[index].found == 0 && index != self.tab_index() {
            index = turn(index, self.tabs.len());
        }
        self.choose_tab(judge, index);
    }

    pub fn category_index(&self) -> usize {
        Facet::tab_of(self.category.as_ref(), &self.categories)
    }

    fn choose_category(&mut self, judge: Judge, index: usize) {
        self.category = Facet::on_tab(index, &self.categories);
        self.list_rows(judge);
    }

    pub fn next_category(&mut self, judge: Judge) {
        self.choose_category(judge, cursor::next(self.category_index(), self.categories.len() + 1));
    }

    /// By the selected column: rising, then falling, then not at all.
    pub fn sort(&mut self, judge: Judge) {
        let column = self.selected_column();
        self.sorted = match self.sorted {
            Some(sorted) if sorted == (column, Direction::Rising) => Some((column, Direction::Falling)),
            Some(sorted) if sorted == (column, Direction::Falling) => None,
            _ => Some((column, Direction::Rising)),
        };
        self.relist(judge);
    }

    fn search_again(&mut self, judge: Judge) {
        self.search.run(judge);
        self.list_rows(judge);
    }

    pub fn typed(&mut self, judge: Judge, typing: Typing) {
        if self.search.query.take(typing) {
            self.search_again(judge);
        }
    }

    /// Lists everything again, with the same record selected.
    pub fn clear_search(&mut self, judge: Judge) {
        self.search.clear(judge);
        self.category = None;
        self.relist(judge);
    }

    /// True for a click on the cell that was already selected.
    pub fn click(&mut self, judge: Judge, hit: Hit) -> bool {
        match hit {
            Hit::Value(row, column) if (row, column) == (self.cursor.at, self.column) => return true,
            Hit::Value(row, column) => {
                self.column = column;
                self.select_row(judge, row);
            }
            Hit::Field(column) => {
                self.column = column;
                self.sort(judge);
            }
            Hit::Row(row) => self.select_row(judge, row),
            Hit::Tab(index) => self.choose_tab(judge, index),
            Hit::Category(index) => self.choose_category(judge, index),
            Hit::Action(_) => {}
        }
        false
    }

    /// Selects the first illegal record from the selection on, going round, and out of the filter or the tab if need be.
    pub fn go_to_illegal(&mut self, judge: Judge) -> Option<Place> {
        let (before, after) = self.rows.split_at(self.cursor.at.min(self.rows.len()));
        let listed = after.iter().chain(before).filter_map(|row| row.place());
        let in_tab = judge.library.places().filter(|place| self.tab.holds(judge, *place));
        let place = listed
            .chain(in_tab)
            .chain(judge.library.places())
            .filter(|place| self.marked.is_empty() || self.marked.contains(&**judge.library.id(*place)))
            .find(|place| judge.verdict(*place) == Verdict::Illegal)?;
        self.reveal(judge, ListRow::Saved(place));
        Some(place)
    }
}

/// By its id. Where that is missing or repeated, only its content can tell.
fn find_again(judge: Judge, record: &Record, old_place: Place) -> Option<Place> {
    let library = judge.library;
    let id = record.id();
    if old_place.index < library.count(old_place.kind) && library.record(old_place) == *record {
        Some(old_place)
    } else if id.is_empty() || judge.is_repeated_id(id) {
        library.find(record)
    } else {
        judge.place_of(record.kind(), id)
    }
}
