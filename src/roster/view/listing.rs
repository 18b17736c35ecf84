//! Finding records, and what every list shows of one.

use foldhash::HashMap;

use super::card::{CardAbility, glyph};
use super::facets;
use crate::model::text::fold;
use crate::model::{Kind, Place};
use crate::notation::search::{self, Query, Searchable};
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

/// The records of these kinds whose names and facets a search finds, best first.
pub fn search(judge: Judge, kinds: &[Kind], query: &Query) -> Vec<Place> {
    let all: Vec<Place> = kinds.iter().flat_map(|kind| judge.library.places_of(*kind)).collect();
    let names: Vec<String> = all.iter().map(|place| fold(judge.library.label(*place))).collect();
    let mut found: Vec<Place> = search::fuzzy(&query.fuzzy, &names)
        .into_iter()
        .map(|index| all[index])
        .collect();
    if query.has_filters() {
        found.retain(|place| facets::of(judge, *place).satisfy(query));
    }
    found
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
    let text = query.fuzzy.trim();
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

/// All that an ability's card says.
fn card_text(judge: Judge, pick: &Pick) -> String {
    let card = CardAbility::of(judge, pick, 0);
    let lines: Vec<&str> = [&*card.name].into_iter().chain(card.details()).collect();
    fold(&lines.join("\n"))
}

/// Every word that each record's row or card shows.
pub fn searchables(judge: Judge, places: &[Place]) -> Vec<Searchable> {
    let library = judge.library;
    let mut cards: HashMap<&str, String> = HashMap::default();
    let mut all = Vec::with_capacity(places.len());
    for &place in places {
        let mut searchable = Searchable::new(library.label(place), library.notes(place));
        if let Some(pick) = judge.pick_at(place) {
            searchable.add_folded(&card_text(judge, &pick));
            searchable.add(judge.rules.slot_name(pick.slot_word()));
        }
        if place.kind != Kind::Unit {
            for user in judge.users(library.id(place)) {
                searchable.add(library.label(*user));
            }
            all.push(searchable);
            continue;
        }
        let unit = &library.units[place.index];
        for text in [
            &*unit.flavour,
            judge.look_name(&unit.look),
            if unit.is_idea() { "idea" } else { "" },
        ] {
            searchable.add(text);
        }
        for tag in unit.tags() {
            searchable.add(tag);
        }
        for pick in unit.slots.ids().filter_map(|id| judge.pick(id)) {
            searchable.add_folded(cards.entry(pick.id()).or_insert_with(|| card_text(judge, &pick)));
        }
        all.push(searchable);
    }
    all
}
