//! A searchable list or grid of choices. Refused ones are hidden until asked for, and can never be taken.

mod draw;
mod filter;
mod keyed;
mod row;

pub use keyed::Pressed;

use std::cell::OnceCell;

use super::canvas::Hit;
use super::cursor::{self, Cursor};
use super::text_field::{TextField, Typing};
use crate::compose::question::{Heading, Shape};
use crate::compose::{Choice, Choices, Status};
use crate::notation::search::SearchIndex;
use crate::notation::unique::Mistake;
use crate::roster::view::facets::Facet;
use crate::tui::keys::Action;
use crate::tui::screen::Highlight;
use filter::Listing;

/// A shorter list needs no search line until something is typed.
const LONG_LIST: usize = 9;

pub struct Picker<A> {
    choices: Vec<Choice<A>>,
    search_index: OnceCell<SearchIndex>,
    listing: Listing,
    cursor: Cursor,
    query: TextField,
    /// The categories after "All".
    categories: Vec<Facet>,
    category: Option<Facet>,
    shape: Shape,
    is_ranked: bool,
    prompt: String,
    headings: Vec<Heading>,
    /// The start of a key of several characters.
    begun: String,
    explaining: bool,
    /// Set while the typed text is a whole line of notation rather than a search: what to say about it.
    line: Option<Status>,
    /// What is wrong with a filter in the search.
    problem: Option<String>,
}

impl<A> Picker<A> {
    pub fn new(choices: Choices<A>) -> Self {
        let mut picker = Picker {
            choices: choices.all,
            search_index: OnceCell::new(),
            listing: Listing::default(),
            cursor: Cursor::default(),
            query: TextField::default(),
            categories: choices.tabs,
            category: None,
            shape: choices.shape,
            is_ranked: choices.is_ranked,
            prompt: choices.prompt,
            headings: choices.headings,
            begun: String::new(),
            explaining: false,
            line: None,
            problem: None,
        };
        picker.filter(Some(choices.start));
        picker
    }

    /// The index among all choices of the one under the cursor.
    fn current(&self) -> Option<usize> {
        self.listing.shown.get(self.cursor.at).copied()
    }

    pub fn highlighted(&self) -> Option<&Choice<A>> {
        if self.line.is_some() {
            return None;
        }
        Some(&self.choices[self.current()?])
    }

    /// The highlighted answer, or why it cannot be taken.
    pub fn chosen(&self) -> Result<&A, String> {
        match self.highlighted() {
            Some(choice) => choice.offered_answer(),
            None => Err(format!("Nothing matches; {} clears the search.", Action::Back.key())),
        }
    }

    pub fn listed(&self) -> impl Iterator<Item = &Choice<A>> {
        self.listing.shown.iter().map(|index| &self.choices[*index])
    }

    pub fn is_on_first_row(&self) -> bool {
        self.cursor.at < self.cursor.columns()
    }

    pub fn is_on_last_row(&self) -> bool {
        let columns = self.cursor.columns();
        self.cursor.at / columns >= self.listing.shown.len().saturating_sub(1) / columns
    }

    pub fn is_unmatched(&self) -> bool {
        self.listing.unmatched
    }

    pub fn scrolls(&self) -> bool {
        self.cursor.window(self.listing.shown.len()).len() < self.listing.shown.len()
    }

    pub fn is_table(&self) -> bool {
        !self.headings.is_empty() && self.line.is_none()
    }

    /// Makes a list of a grid if that takes no more than `rows`.
    pub fn list_if_it_fits(&mut self, rows: usize) {
        let offered = self.choices.iter().filter(|choice| choice.is_offered()).count();
        self.shape = if offered < rows { Shape::List } else { Shape::Grid };
    }

    /// A word for the footer where the table's does not fit.
    pub fn label(&self, action: Action) -> Option<&'static str> {
        match action {
            Action::WhyNot if self.explaining => Some("hide reasons"),
            Action::Right if self.has_tabs() => Some("category"),
            _ => None,
        }
    }

    pub fn typed_text(&self) -> &str {
        self.query.value()
    }

    /// Shows the typed text as a line with its verdict in place of the choices, or with `None` goes back to them.
    pub fn show_line(&mut self, verdict: Option<Result<Status, Mistake>>) {
        match verdict {
            Some(Ok(status)) => {
                self.query.mistake = None;
                self.line = Some(status);
            }
            Some(Err(mistake)) => {
                self.query.mistake = Some(mistake.span);
                self.line = Some(Status::Broken(mistake.message));
            }
            None => self.line = None,
        }
    }

    pub fn is_explaining(&self) -> bool {
        self.explaining
    }

    /// Whether going back has something to undo here.
    pub fn is_narrowed(&self) -> bool {
        self.explaining || !self.query.value().is_empty()
    }

    pub fn has_tabs(&self) -> bool {
        !self.categories.is_empty()
    }

    fn is_grid(&self) -> bool {
        self.shape == Shape::Grid && !self.explaining && self.query.value().is_empty()
    }

    pub fn enabled(&self, action: Action) -> bool {
        if self.line.is_some() && (action.is_movement() || action == Action::WhyNot) {
            return false;
        }
        match action {
            Action::Left | Action::Right => self.is_grid() || self.has_tabs() || self.shape == Shape::InLine,
            Action::WhyNot => self.listing.refused > 0 || self.explaining,
            _ => true,
        }
    }

    /// True if the action was the picker's own. Going back first undoes a search and the explanations.
    pub fn act(&mut self, action: Action) -> bool {
        let tabs = self.categories.len() + 1;
        if action != Action::Confirm {
            self.begun.clear();
        }
        match action {
            Action::Left if self.has_tabs() => self.choose_tab(cursor::previous(self.tab(), tabs)),
            Action::Right if self.has_tabs() => self.choose_tab(cursor::next(self.tab(), tabs)),
            Action::WhyNot => self.set_explaining(!self.explaining),
            Action::Back if self.is_narrowed() => {
                self.explaining = false;
                self.clear_search();
            }
            movement if movement.is_movement() => self.cursor.step(movement, self.listing.shown.len()),
            _ => return false,
        }
        true
    }

    pub fn typed(&mut self, typing: Typing) {
        if self.query.take(typing) {
            self.filter(None);
        }
    }

    /// Highlights a row. True if it already was, which makes the click a confirmation.
    pub fn click(&mut self, hit: Hit) -> bool {
        match hit {
            Hit::Row(row) if row == self.cursor.at => return true,
            Hit::Row(row) if row < self.listing.shown.len() => self.cursor.at = row,
            Hit::Category(tab) => self.choose_tab(tab),
            _ => {}
        }
        false
    }

    fn tab(&self) -> usize {
        Facet::tab_of(self.category.as_ref(), &self.categories)
    }

    fn choose_tab(&mut self, tab: usize) {
        self.category = Facet::on_tab(tab, &self.categories);
        self.filter(None);
    }

    fn clear_search(&mut self) {
        self.query = TextField::default();
        self.line = None;
        self.filter(self.current());
    }

    fn set_explaining(&mut self, explaining: bool) {
        self.explaining = explaining;
        self.filter(self.current());
        let shown = &self.listing.shown;
        if explaining && shown.len() > LONG_LIST {
            // In a long list the reasons would be out of sight.
            self.cursor.at = shown
                .iter()
                .position(|index| !self.choices[*index].is_offered())
                .unwrap_or(0);
            self.cursor.bring_to_top();
        }
    }
}

impl<A: PartialEq> Picker<A> {
    pub fn offers(&self, answer: &A) -> bool {
        self.choices
            .iter()
            .any(|choice| choice.answer == *answer && choice.is_offered())
    }

    /// Takes a newer version of the same choices, and keeps the search, the category and the highlighted row.
    pub fn renew(&mut self, newer: Picker<A>, is_same_row: impl Fn(&A, &A) -> bool) -> Highlight {
        let current = self.current();
        let older = std::mem::replace(&mut self.choices, newer.choices);
        self.search_index.take();
        self.categories = newer.categories;
        self.headings = newer.headings;
        self.category.take_if(|category| !self.categories.contains(category));

        let seen = current.map(|index| &older[index]);
        let same_row = seen.and_then(|seen| {
            self.choices
                .iter()
                .position(|choice| is_same_row(&choice.answer, &seen.answer))
        });
        let line_mistake = self.query.mistake.clone();
        self.filter(same_row);
        if self.line.is_some() {
            self.query.mistake = line_mistake;
            return Highlight::Kept;
        }
        // What the next key would take, then and now.
        let was_offered = seen.and_then(|choice| choice.offered_answer().ok());
        let is_offered = self.highlighted().and_then(|choice| choice.offered_answer().ok());
        if was_offered == is_offered {
            return Highlight::Kept;
        }
        match seen {
            Some(choice) => Highlight::gone(&choice.label),
            None => Highlight::changed("The list"),
        }
    }
}
