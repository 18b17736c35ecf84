//! Which records a search finds, in all the lists at once.

use std::collections::BTreeSet;

use crate::notation::search::Query;
use crate::roster::view::facets;
use crate::roster::view::listing::RecordSearch;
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
    pub records: RecordSearch,
    /// Positions in `records.places`, best first.
    pub found: Vec<usize>,
}

impl Search {
    pub fn narrows(&self) -> bool {
        !self.query.value().is_empty() || self.subset.is_some()
    }

    pub fn read_library(&mut self, judge: Judge) {
        self.records = RecordSearch::new(judge);
        self.run(judge);
    }

    pub fn clear(&mut self, judge: Judge) {
        self.query = TextField::default();
        self.subset = None;
        self.run(judge);
    }

    pub fn run(&mut self, judge: Judge) {
        let text = self.query.value().to_owned();
        let query = Query::parse(&text);
        self.found = self.records.find(judge, &query);
        if let Some(subset) = &self.subset {
            let id_at = |position: usize| judge.library.id(self.records.places[position]);
            self.found.retain(|position| subset.ids.contains(&**id_at(*position)));
        }

        let mistake = facets::problem(judge, &query);
        self.query.mistake = mistake.as_ref().map(|mistake| mistake.span.clone());
        self.problem = mistake.map(|mistake| mistake.message);
    }
}
