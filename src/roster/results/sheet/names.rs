//! The units and factions that a cell names.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::model::Library;
use crate::model::game::{Game, Played};
use crate::model::text::fold;
use crate::notation::sheet::value::{means_nothing, name_key};

/// Between two sides in one cell.
pub const BETWEEN_SIDES: &str = " vs ";
const SEPARATORS: [&str; 8] = [",", ";", "\n", "+", "&", "/", " and ", BETWEEN_SIDES];
/// A name may have separators in it, as "Search and Rescue" does, but no more than these.
const MOST_PIECES: usize = 6;

/// Whatever its case, accents and spacing.
pub fn key(name: &str) -> String {
    fold(&name_key(name))
}

#[derive(Default)]
pub struct Names {
    by_key: HashMap<String, Vec<Played>>,
    /// What the user has said that other names mean, by their keys.
    answers: BTreeMap<String, Played>,
}

impl Names {
    /// Names of today come first, then ids, then the names that units had in `games`, then factions.
    pub fn of(libraries: &[&Library], games: &[Game]) -> Names {
        let units = || {
            libraries
                .iter()
                .flat_map(|library| &library.units)
                .filter(|unit| !unit.id.is_blank())
        };
        let factions = libraries.iter().flat_map(|library| &library.factions);
        let played = games
            .iter()
            .flat_map(|game| game.played())
            .filter(|played| !played.id.is_empty());
        let mut names = Names::default();
        names.add(units().map(|unit| (&*unit.name, Played::unit(&unit.id))));
        names.add(units().map(|unit| (&*unit.id, Played::unit(&unit.id))));
        names.add(played.map(|played| {
            let unit = Played {
                name: played.name.clone(),
                faction: played.faction.clone(),
                ..Played::unit(&played.id)
            };
            (played.name.as_str(), unit)
        }));
        names.add(factions.map(|faction| (faction.as_str(), Played::whole_faction(faction))));
        names
    }

    /// A name that was added earlier keeps its meaning.
    fn add<'n>(&mut self, names: impl Iterator<Item = (&'n str, Played)>) {
        let mut added: HashMap<String, Vec<Played>> = HashMap::default();
        for (name, played) in names {
            let namesakes = added.entry(key(name)).or_default();
            if namesakes.len() < 10 && namesakes.iter().all(|other| other.id != played.id) {
                namesakes.push(played);
            }
        }
        for (key, namesakes) in added {
            self.by_key.entry(key).or_insert(namesakes);
        }
    }

    pub fn answer(&mut self, name: &str, played: Played) {
        self.answers.insert(key(name), played);
    }

    /// `None` if nothing has the name, or several things do.
    pub fn find(&self, name: &str) -> Option<&Played> {
        let key = key(name);
        match self.by_key.get(&key).map(Vec::as_slice) {
            Some([only]) => Some(only),
            _ => self.answers.get(&key),
        }
    }

    pub fn is_known(&self, name: &str) -> bool {
        self.by_key.contains_key(&key(name))
    }

    /// The names on each side that a cell has.
    pub fn split<'c>(&self, cell: &'c str) -> Vec<Vec<&'c str>> {
        let pieces = pieces(cell);
        let mut sides = vec![Vec::new()];
        let mut first = 0;
        while first < pieces.len() {
            let text_up_to = |last: usize| cell[pieces[first].start..pieces[last].end].trim();
            let mut lasts = (first..pieces.len().min(first + MOST_PIECES)).rev();
            let last = lasts.find(|last| self.is_known(text_up_to(*last))).unwrap_or(first);
            if let Some(side) = sides.last_mut()
                && (self.is_known(text_up_to(last)) || !means_nothing(text_up_to(last)))
                && !text_up_to(last).is_empty()
            {
                side.push(text_up_to(last));
            }
            if cell[pieces[last].end..].starts_with(BETWEEN_SIDES) {
                sides.push(Vec::new());
            }
            first = last + 1;
        }
        sides.retain(|side| !side.is_empty());
        sides
    }
}

/// The stretches of text between separators.
fn pieces(cell: &str) -> Vec<std::ops::Range<usize>> {
    if means_nothing(cell) {
        return Vec::new();
    }
    let mut pieces = Vec::new();
    let mut start = 0;
    for (at, _) in cell.char_indices() {
        if at >= start
            && let Some(separator) = SEPARATORS.iter().find(|separator| cell[at..].starts_with(**separator))
        {
            pieces.push(start..at);
            start = at + separator.len();
        }
    }
    pieces.push(start..cell.len());
    pieces
}
