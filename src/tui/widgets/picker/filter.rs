//! Which of a picker's choices are listed, and in which order.

use super::Picker;
use crate::compose::question::{Presence, Shape};
use crate::compose::{Choice, Status};
use crate::model::text::fold;
use crate::notation::search::{self, Query, SearchIndex};
use crate::roster::view::facets::Facet;

#[derive(Default)]
pub struct Listing {
    /// Indices among all choices.
    pub shown: Vec<usize>,
    /// How many of the matches are refused, whether they are shown or not.
    pub refused: usize,
    /// The search found nothing, so whatever is listed is only pinned there.
    pub unmatched: bool,
}

impl<A> Picker<A> {
    /// Lists what matches, and puts the cursor on the choice `keep` or else on the best match.
    pub(super) fn filter(&mut self, keep: Option<usize>) {
        let text = self.query.value().to_owned();
        let query = Query::parse(&text);
        let mistake = query.problem(self.choices.iter().flat_map(|choice| choice.facets.words()));
        self.query.mistake = mistake.as_ref().map(|mistake| mistake.span.clone());
        self.problem = mistake.map(|mistake| mistake.message);

        self.listing = self.list(&query);
        self.cursor.at = self
            .listing
            .shown
            .iter()
            .position(|index| Some(*index) == keep)
            .unwrap_or(0);
    }

    /// Best done while no key waits.
    pub fn prepare_search(&self) {
        self.search_index();
    }

    fn search_index(&self) -> &SearchIndex {
        self.search_index.get_or_init(|| {
            let mut index = SearchIndex::default();
            index.skips_long_details = true;
            for choice in &self.choices {
                let mut details: Vec<&str> = choice.cells.iter().map(String::as_str).collect();
                if let Some(unseen) = &choice.unseen {
                    details.extend([choice.detail.as_str(), unseen]);
                    details.extend(choice.facets.descriptive_words());
                }
                if self.shape == Shape::Explained {
                    details.push(choice.status.text());
                }
                details.retain(|text| !text.is_empty());
                index.push(&choice.label, &details.join("\n"));
            }
            index
        })
    }

    fn folded_labels(&self) -> impl Iterator<Item = &str> {
        (0..self.choices.len()).map(|choice| self.search_index().name(choice))
    }

    /// Whether it is listed under the chosen tab only because it may belong there.
    pub(super) fn is_a_maybe(&self, choice: &Choice<A>) -> bool {
        self.category
            .as_ref()
            .is_some_and(|category| choice.facets.may_have(category))
    }

    fn is_searched(&self) -> bool {
        !self.query.value().trim().is_empty()
    }

    fn list(&self, query: &Query) -> Listing {
        let matches = self.matches(query);
        let unmatched = self.is_searched() && matches.is_empty();
        let (offered, mut refused): (Vec<usize>, Vec<usize>) =
            matches.into_iter().partition(|index| self.choices[*index].is_offered());
        // What an earlier pick rules out is news; what is banned outright is not.
        refused.sort_by_cached_key(
            |index| matches!(&self.choices[*index].status, Status::Refused { with, .. } if with.is_empty()),
        );

        let mut shown = Vec::new();
        if self.explaining || offered.is_empty() {
            shown.extend(&offered);
            shown.extend(&refused);
        } else {
            // A search that spells out only refused choices asks for exactly those. A loose match in their
            // place would hide the reason.
            if self.spelt_out(&offered, query).is_empty() && self.categories_named_in(query).is_empty() {
                shown.extend(self.spelt_out(&refused, query));
            }
            shown.extend(&offered);
        }
        self.add_pinned(&mut shown);
        shown.extend(self.offer_to_make(query));
        Listing {
            shown,
            refused: refused.len(),
            unmatched,
        }
    }

    /// The choices that the search and the category let through, best first.
    fn matches(&self, query: &Query) -> Vec<usize> {
        let mut matches = match (self.is_searched(), self.is_ranked) {
            (true, true) => self.matches_by_likelihood(&query.words),
            (true, false) => self.search_index().rank_with_loose(&query.words),
            (false, _) => (0..self.choices.len()).collect(),
        };
        let named = self.categories_named_in(query);
        if !named.is_empty() {
            matches.sort_by_cached_key(|index| !named.iter().all(|category| self.choices[*index].facets.has(category)));
        }
        if let Some(category) = &self.category {
            let facets = |index: &usize| &self.choices[*index].facets;
            matches.retain(|index| facets(index).has(category) || facets(index).may_have(category));
            if !self.is_searched() {
                matches.sort_by_cached_key(|index| facets(index).may_have(category));
            }
        }
        if query.has_filters() {
            matches.retain(|index| self.choices[*index].facets.satisfy(query));
        }
        if let Some(offer) = self.last_if_an_offer() {
            matches.retain(|index| *index != offer);
        }
        matches
    }

    /// For choices that come likeliest first: the labels that have every word keep that order, after any that is
    /// the very text up to its colon.
    fn matches_by_likelihood(&self, text: &str) -> Vec<usize> {
        let index = self.search_index();
        let mut matches = index.filter(text);
        if matches.is_empty() {
            return index.rank(text);
        }
        let text = fold(text.trim());
        matches.sort_by_cached_key(|choice| {
            let label = index.name(*choice);
            let is_the_text = label.split(':').next() == Some(&text);
            let has_words = text.split_whitespace().all(|word| label.contains(word));
            (!is_the_text, !has_words)
        });
        matches
    }

    /// Whoever types `stun` wants what stuns, before what only speaks of it.
    fn categories_named_in(&self, query: &Query) -> Vec<&Facet> {
        let is_named = |category: &&Facet| {
            query
                .words
                .split_whitespace()
                .any(|word| search::same_word(word, category.word()))
        };
        self.categories.iter().filter(is_named).collect()
    }

    /// Those of the choices whose label holds every searched word as it stands.
    fn spelt_out(&self, choices: &[usize], query: &Query) -> Vec<usize> {
        let wanted = fold(query.words.trim());
        if wanted.is_empty() {
            return Vec::new();
        }
        choices
            .iter()
            .copied()
            .filter(|index| {
                wanted
                    .split_whitespace()
                    .all(|word| self.search_index().name(*index).contains(word))
            })
            .collect()
    }

    /// Whether the typed text, as it stands, is a part of some choice's label.
    pub fn spells_out_a_choice(&self) -> bool {
        let wanted = fold(self.query.value().trim());
        self.folded_labels().any(|label| label.contains(&wanted))
    }

    fn last_if_an_offer(&self) -> Option<usize> {
        (self.choices.last()?.presence == Presence::WhenNoneIsNamedSo).then(|| self.choices.len() - 1)
    }

    fn offer_to_make(&self, query: &Query) -> Option<usize> {
        let offer = self.last_if_an_offer()?;
        let wanted = fold(query.words.trim());
        // A digit picks from most lists, so one that is typed here is a slip rather than a name.
        let is_a_name = wanted.chars().any(|c| !c.is_ascii_digit());
        let is_new = is_a_name && !query.has_filters() && self.folded_labels().all(|label| label != wanted);
        is_new.then_some(offer)
    }

    /// The actions that lead the choices stay listed, whatever narrows the rest.
    fn add_pinned(&self, shown: &mut Vec<usize>) {
        for (index, choice) in self
            .choices
            .iter()
            .take_while(|choice| choice.presence == Presence::Always)
            .enumerate()
        {
            if choice.is_offered() && !shown.contains(&index) {
                shown.push(index);
            }
        }
    }
}
