//! Games as the rows of a sheet, and back.

mod names;
mod read;

pub use names::key as name_key;
pub use read::{Meaning, SheetAnswers, SheetGames, read};

use crate::model::game::{Game, Kits, Outcome, Played};
use crate::model::{Kind, Library, Ruleset};
use crate::notation::sheet::results::{Heading, headings_of};
use crate::notation::sheet::value::plain;
use crate::notation::sheet::{Sheet, SheetRow};
use crate::roster::sheet::stamp::cell_json;
use crate::rules::Judge;

pub const HEADINGS: [&str; 6] = ["Date", "Winners", "Losers", "Draw", "Note", "Kitsmith"];

/// A sheet of results, with only the columns that are read.
#[derive(Clone, Debug)]
pub struct ResultsTable {
    name: String,
    /// Each column's index, what it holds, and its heading.
    columns: Vec<(usize, Heading, String)>,
    rows: Vec<SheetRow>,
}

impl ResultsTable {
    /// `None` for any other sheet.
    pub fn of(rules: &Ruleset, sheet: &Sheet) -> Option<ResultsTable> {
        if sheet.is_hidden {
            return None;
        }
        let (above, headings) = headings_of(rules, sheet)?;
        let titles = &sheet.rows[above].cells;
        let mut columns = Vec::new();
        for (index, heading) in headings.iter().enumerate() {
            columns.extend(heading.map(|heading| (index, heading, titles[index].clone())));
        }
        let mut rows = sheet.rows[above + 1..].to_vec();
        rows.retain(|row| row.cells != *titles);
        Some(ResultsTable {
            name: sheet.name.clone(),
            columns,
            rows,
        })
    }

    fn spot(&self, row: Option<&SheetRow>) -> String {
        let mut parts = vec![self.name.clone()];
        parts.extend(row.map(|row| format!("row {}", row.number)));
        parts.retain(|part| !part.is_empty());
        parts.join(", ")
    }
}

/// The winners' cell, the losers' and whether it was a draw, by the names that the game itself holds.
fn result_cells(game: &Game) -> [String; 3] {
    let is_draw = game.sides.iter().all(|side| side.outcome != Outcome::Won);
    let (mut winners, mut losers) = (Vec::new(), Vec::new());
    for side in &game.sides {
        let names: Vec<&str> = side.units.iter().map(Played::label).collect();
        if side.outcome == Outcome::Won || (is_draw && winners.is_empty()) {
            winners.push(names.join(", "));
        } else {
            losers.push(names.join(", "));
        }
    }
    let [winners, losers] = [winners, losers].map(|sides| plain(&sides.join(names::BETWEEN_SIDES)));
    [winners, losers, if is_draw { "yes" } else { "" }.into()]
}

/// A game with its kits, so that its row brings those along and shows what a co-author has changed. Nobody reads this
/// cell, so it has no note.
fn stamp(game: &Game, kits: &Kits) -> String {
    let kits = game.played().filter_map(|played| kits.get_key_value(&played.kit));
    let library = Library {
        results: vec![Game {
            note: String::new(),
            ..game.clone()
        }],
        kits: kits.map(|(key, kit)| (key.clone(), kit.clone())).collect(),
        ..Library::default()
    };
    cell_json(&library)
}

/// A row of cells under `HEADINGS` for each of the judge's games.
pub fn rows(judge: Judge) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    for game in &judge.library.results {
        let mut named = game.clone();
        for played in named.played_mut() {
            if let Some(place) = judge.place_of(Kind::Unit, &played.id) {
                played.name = judge.title(place);
            }
        }
        let [winners, losers, draw] = result_cells(&named);
        rows.push(vec![
            game.date.clone(),
            winners,
            losers,
            draw,
            plain(&game.note),
            stamp(&named, &judge.library.kits),
        ]);
    }
    rows
}
