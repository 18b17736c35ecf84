//! One row a unit, an ability or a game, for a spreadsheet.

use super::grid::{Grants, Grid, ability_parts, is_number, own_parts};
use crate::model::text::clean;
use crate::model::{Kind, Place};
use crate::notation::sheet::column::{Column, Part};
use crate::notation::sheet::guard;
use crate::roster::results;
use crate::roster::view::listing;
use crate::rules::Judge;

const WORKED_OUT: [&str; 3] = ["Points", "Points known", "Verdict"];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Table {
    #[default]
    Units,
    Abilities,
    Results,
}

fn worked_out(judge: Judge, place: Place) -> [String; 3] {
    let total = judge.points(&judge.library.units[place.index]);
    let is_known = if total.open { "no" } else { "yes" };
    [
        total.known().to_string(),
        is_known.into(),
        listing::verdict_word(judge, place).into(),
    ]
}

/// A cell of numbers is left for the spreadsheet to read as one.
fn guarded(columns: &[Column], cells: Vec<String>) -> Vec<String> {
    let guard = |(column, cell): (&Column, String)| {
        if is_number(*column, &cell) {
            cell
        } else {
            guard::add(&cell)
        }
    };
    columns.iter().zip(cells).map(guard).collect()
}

fn headings(judge: Judge, columns: &[Column]) -> Vec<String> {
    columns
        .iter()
        .map(|column| guard::add(&clean(&column.heading_among(judge.rules, judge.own_columns()))))
        .collect()
}

/// What the unit has of its own, its points and verdict, and then each slot with all of its ability.
fn unit_rows(judge: Judge, places: &[Place], grid: &Grid) -> Vec<Vec<String>> {
    let mut columns: Vec<Column> = Part::of(Kind::Unit)
        .into_iter()
        .chain(own_parts(grid.judge))
        .map(Column::from)
        .collect();
    let first_worked_out = columns.len();
    for slot in 0..judge.slots().len() {
        columns.extend(grid.columns_in_slot(slot));
    }
    columns.push(Part::Stamp.into());

    let mut rows = vec![headings(grid.judge, &columns)];
    rows[0].splice(first_worked_out..first_worked_out, WORKED_OUT.map(String::from));
    for &place in places.iter().filter(|place| place.kind == Kind::Unit) {
        let mut row = guarded(&columns, grid.row(&judge.library.record(place), &columns, true));
        row.splice(first_worked_out..first_worked_out, worked_out(judge, place));
        rows.push(row);
    }
    rows
}

fn ability_rows(grid: &Grid) -> Vec<Vec<String>> {
    let library = grid.judge.library;
    let parts = ability_parts(grid.judge, Grants::InWords)
        .into_iter()
        .chain([Part::Stamp]);
    let columns: Vec<Column> = parts.map(Column::from).collect();
    let mut rows = vec![headings(grid.judge, &columns)];
    for place in library
        .places_of(Kind::Ability)
        .chain(library.places_of(Kind::Platform))
    {
        rows.push(guarded(&columns, grid.row(&library.record(place), &columns, true)));
    }
    rows
}

fn result_rows(judge: Judge) -> Vec<Vec<String>> {
    let mut rows = vec![results::sheet::HEADINGS.map(String::from).to_vec()];
    for row in results::sheet::rows(judge) {
        rows.push(row.iter().map(|cell| guard::add(cell)).collect());
    }
    rows
}

/// `outgoing` is the judge of the chosen records and what they need.
pub(super) fn file(judge: Judge, chosen: Option<&[Place]>, outgoing: Judge, table: Table) -> Vec<u8> {
    let grid = Grid::new(outgoing);
    let places = chosen.map_or_else(|| judge.library.places().collect(), <[Place]>::to_vec);
    let rows = match table {
        Table::Units => unit_rows(judge, &places, &grid),
        Table::Abilities => ability_rows(&grid),
        Table::Results => result_rows(outgoing),
    };
    // Excel reads UTF-8 only after a byte order mark.
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from("\u{feff}"));
    for row in rows {
        // Writing equal rows to memory cannot fail.
        let _ = writer.write_record(row);
    }
    writer.into_inner().unwrap_or_default()
}
