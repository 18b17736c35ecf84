//! Finding records, and what every list shows of one.

use std::cell::OnceCell;

use foldhash::HashMap;

use super::card::{CardAbility, glyph};
use super::facets::{self, Facets};
use crate::model::text::fold;
use crate::model::{Kind, Place};
use crate::notation::search::{Query, SearchIndex};
use crate::rules::{Judge, Pick};

pub fn verdict_word(judge: Judge, place: Place) -> &'static str {
    if judge.library.is_idea(place) {
        "idea"
    } else {
        judge.verdict(place).word()
    }
}

pub fn row_glyph(judge: Judge, Place { kind, index }: Place) -> String {
    match kind {
        Kind::Unit => glyph(judge, &judge.library.units[index].look),
        Kind::Ability => glyph(judge, &judge.library.abilities[index].icon),
        Kind::Platform => String::new(),
        Kind::Icon => judge.library.icons[index].glyph.trim().into(),
    }
}

/// The search of the home screen and of `list`, over one version of a library.
#[derive(Default)]
pub struct RecordSearch {
    /// Every record, in the file's order.
    pub places: Vec<Place>,
    /// These two are made on first use, which the first frame does not wait for.
    index: OnceCell<SearchIndex>,
    facets: OnceCell<Vec<Facets>>,
}

impl RecordSearch {
    pub fn new(judge: Judge) -> Self {
        RecordSearch {
            places: judge.library.places().collect(),
            ..RecordSearch::default()
        }
    }

    pub fn index(&self, judge: Judge) -> &SearchIndex {
        self.index.get_or_init(|| index_records(judge, &self.places))
    }

    /// One for each of `places`.
    pub fn facets(&self, judge: Judge) -> &[Facets] {
        self.facets
            .get_or_init(|| self.places.iter().map(|place| facets::of(judge, *place)).collect())
    }

    /// Positions in `places`, best first.
    pub fn find(&self, judge: Judge, query: &Query) -> Vec<usize> {
        let mut found = if query.words.is_empty() {
            (0..self.places.len()).collect()
        } else {
            self.index(judge).rank(&query.words)
        };
        if query.has_filters() {
            let facets = self.facets(judge);
            found.retain(|position| facets[*position].satisfy(query));
        }
        found
    }
}

/// A record is found by every word that its row or its card shows.
fn index_records(judge: Judge, places: &[Place]) -> SearchIndex {
    let library = judge.library;
    let mut index = SearchIndex::default();
    let mut cards = HashMap::default();
    for (position, &place) in places.iter().enumerate() {
        let mut details = vec![library.notes(place)];
        let own_values: Vec<String> = library
            .own(place)
            .into_iter()
            .flat_map(|values| values.values())
            .map(ToString::to_string)
            .collect();
        details.extend(own_values.iter().map(String::as_str));
        let own_pick = judge.pick_at(place);
        let own_card = own_pick.as_ref().map(|pick| card_text(judge, pick));
        details.extend(own_card.as_deref());
        details.extend(own_pick.as_ref().map(|pick| judge.rules.slot_name(pick.slot_word())));
        if place.kind == Kind::Unit {
            let unit = &library.units[place.index];
            details.extend([&*unit.flavour, judge.look_name(&unit.look)]);
            details.extend(unit.tags().iter().map(String::as_str));
            if unit.is_idea() {
                details.push("idea");
            }
            for pick in unit.slots.ids().filter_map(|id| judge.pick(id)) {
                let card = cards
                    .entry(pick.id())
                    .or_insert_with(|| index.share(&card_text(judge, &pick)));
                index.link(position, *card);
            }
        } else {
            let users = judge.users(library.id(place));
            details.extend(users.iter().map(|user| library.label(*user)));
        }
        index.push(library.label(place), &details.join("\n"));
    }
    index
}

/// All that an ability's card says.
fn card_text(judge: Judge, pick: &Pick) -> String {
    let card = CardAbility::of(judge, pick, 0);
    let lines: Vec<&str> = [&*card.name].into_iter().chain(card.details()).collect();
    lines.join("\n")
}

fn words_of(text: &str) -> Vec<String> {
    let folded = fold(text);
    let words = folded
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty());
    words.map(String::from).collect()
}

/// For changing records unseen, where a loose match would do harm: the text is an id, or whole words of a name.
pub fn select(judge: Judge, kinds: &[Kind], query: &Query) -> Vec<Place> {
    let text = query.words.trim();
    let wanted = words_of(text);
    let is_named = |place: Place| {
        let name = words_of(judge.library.record_name(place));
        !wanted.is_empty() && wanted.iter().all(|word| name.contains(word))
    };
    // An id means its record alone, although it is often a word of other names.
    let by_id = judge.place(text).filter(|place| kinds.contains(&place.kind));
    let mut found: Vec<Place> = kinds.iter().flat_map(|kind| judge.library.places_of(*kind)).collect();
    found.retain(|place| text.is_empty() || by_id.map_or_else(|| is_named(*place), |only| only == *place));
    if query.has_filters() {
        found.retain(|place| facets::of(judge, *place).satisfy(query));
    }
    found
}
