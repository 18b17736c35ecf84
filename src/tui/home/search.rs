//! Which records a search finds, in all the lists at once.

use std::collections::BTreeSet;

use crate::model::Place;
use crate::notation::search::{self, Query, Searchable};
use crate::roster::view::facets::{self, Facet, Facets};
use crate::roster::view::listing;
use crate::rules::Judge;
use crate::tui::widgets::text_field::TextField;

/// Some records that another screen has asked to see alone.
#[derive(Clone)]
pub struct Subset {
    pub label: String,
    pub ids: BTreeSet<String>,
}

#[derive(Default)]
pub struct Search {
    pub query: TextField,
    /// What is wrong with a filter in it.
    pub problem: Option<String>,
    pub subset: Option<Subset>,
    /// Best first.
    pub found: Vec<Place>,
    /// Every record, in the file's order.
    all: Vec<Place>,
    /// Their words, made at the first key.
    texts: Vec<Searchable>,
    /// Their facets, made when a category or a filter first asks.
    facets: Vec<Facets>,
}

impl Search {
    pub fn narrows(&self) -> bool {
        !self.query.value().is_empty() || self.subset.is_some()
    }

    pub fn read_library(&mut self, judge: Judge) {
        self.all = judge.library.places().collect();
        self.texts.clear();
        self.facets.clear();
        self.run(judge);
    }

    pub fn clear(&mut self, judge: Judge) {
        self.query = TextField::default();
        self.subset = None;
        self.run(judge);
    }

    fn facets_of(&mut self, judge: Judge, place: Place) -> &Facets {
        if self.facets.is_empty() {
            self.facets = self.all.iter().map(|place| facets::of(judge, *place)).collect();
        }
        &self.facets[self.all.binary_search(&place).unwrap_or(0)]
    }

    pub fn has(&mut self, judge: Judge, place: Place, facet: &Facet) -> bool {
        self.facets_of(judge, place).has(facet)
    }

    pub fn run(&mut self, judge: Judge) {
        let text = self.query.value().to_owned();
        let query = Query::parse(&text);
        let mut found = self.all.clone();
        if !query.fuzzy.is_empty() {
            if self.texts.is_empty() {
                self.texts = listing::searchables(judge, &self.all);
            }
            let indices = search::find_closely(&query.fuzzy, &self.texts);
            found = indices.into_iter().map(|index| self.all[index]).collect();
        }
        if query.has_filters() {
            found.retain(|place| self.facets_of(judge, *place).satisfy(&query));
        }
        if let Some(subset) = &self.subset {
            found.retain(|place| subset.ids.contains(&**judge.library.id(*place)));
        }
        self.found = found;

        let mistake = facets::problem(judge, &query);
        self.query.mistake = mistake.as_ref().map(|mistake| mistake.span.clone());
        self.problem = mistake.map(|mistake| mistake.message);
    }
}
