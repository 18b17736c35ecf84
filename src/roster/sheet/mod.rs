//! Records as the cells of a spreadsheet, and back.
//!
//! A row is read over the version of its record that its author started from, and a cell counts only if it differs
//! from what Kitsmith would write for that version. So what a cell cannot express survives the trip.

mod apply;
pub mod cells;
mod grants;
mod matching;
mod omissions;
mod picks;
mod reader;
mod rows;
mod sections;
pub mod stamp;
mod tables;

pub use reader::read;
pub use tables::{Asking, Tables};

use std::fmt;

use foldhash::{HashMap, HashSet};

use crate::model::text::{quote, shorten};
use crate::model::{Field, FieldPath, Finding, Kind, Library, Record, Ruleset, Severity};
use crate::notation::sheet::column::{BUFF, Column, GRANTS, NAME, Part};
use crate::notation::sheet::layout::{Layout, Subject};
use crate::notation::sheet::{Sheet, SheetRow, column_letters};

/// A sheet whose headings have been read.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub sheet: Sheet,
    pub layout: Layout,
}

/// Where a record is described.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Origin {
    pub table: usize,
    pub row: usize,
    /// For an ability in a unit's row.
    pub slot: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub severity: Severity,
    /// Its sheet, row and column, in words.
    pub spot: String,
    pub message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.spot.is_empty() {
            f.write_str(&self.message)
        } else {
            write!(f, "{}: {}", self.spot, self.message)
        }
    }
}

/// What some tables say.
#[derive(Clone, Default)]
pub struct Reading {
    /// Every record that a row describes or uses, as the sheet has it.
    pub library: Library,
    pub origins: HashMap<(Kind, String), Origin>,
    pub problems: Vec<Problem>,
    /// The records of which it is not certain that their row means them. A problem says why.
    pub doubtful: HashSet<(Kind, String)>,
    /// For a row that found a record of mine by its name alone: the record without the texts that only mine has.
    pub on_their_own: HashMap<(Kind, String), Record>,
}

impl Table {
    /// Without the headings, which a long sheet may repeat, and the spare rows that hold only formulas.
    pub fn rows(&self) -> impl Iterator<Item = &SheetRow> {
        let (above, rows) = self.sheet.rows.split_at(self.layout.first_row);
        let headings = above.last().map(|row| &row.cells);
        rows.iter()
            .filter(move |row| Some(&row.cells) != headings && !self.is_spare(row))
    }

    fn is_spare(&self, row: &SheetRow) -> bool {
        let filled = (0..row.cells.len()).filter(|index| !row.cells[*index].is_empty());
        let mut used = filled.chain(row.errors.iter().map(|(index, _)| *index));
        used.all(|index| {
            self.layout
                .columns
                .get(index)
                .is_some_and(|column| column.part == Part::Derived)
        })
    }

    /// The first value in a column, to show what it holds.
    pub fn sample(&self, column: usize) -> &str {
        self.rows()
            .map(|row| row.cell(column))
            .find(|cell| !cell.is_empty())
            .unwrap_or_default()
    }

    /// The columns that have a heading or a value.
    pub fn used_columns(&self) -> impl Iterator<Item = usize> {
        let is_used = |index: &usize| !self.layout.headings[*index].is_empty() || !self.sample(*index).is_empty();
        (0..self.layout.columns.len()).filter(is_used)
    }

    /// `a row for each unit`.
    pub fn shape(&self, rules: &Ruleset) -> String {
        let each = match self.layout.subject() {
            Subject::Records(kind) => rules.kind_word(kind).to_owned(),
            Subject::Any => format!("{} or ability", rules.terms.unit),
            Subject::Glossary => "buff".to_owned(),
        };
        format!("a row for each {each}")
    }

    /// `Units, row 3, column F (Active effect)`.
    pub fn spot(&self, row: Option<usize>, column: Option<usize>) -> String {
        let mut parts = Vec::new();
        if !self.sheet.name.is_empty() {
            parts.push(shorten(&self.sheet.name, 31).into_owned());
        }
        if let Some(row) = row {
            parts.push(format!("row {row}"));
        }
        if let Some(column) = column {
            let letters = column_letters(column);
            parts.push(match self.layout.headings.get(column).map_or("", String::as_str) {
                "" => format!("column {letters}"),
                heading => format!("column {letters} {}", quote(&shorten(heading, 30))),
            });
        }
        parts.join(", ")
    }

    fn position(&self, column: Column) -> Option<usize> {
        self.layout.columns.iter().position(|other| *other == column)
    }

    /// The cell that a finding about the record is about, or else the record's name.
    pub fn spot_of(&self, rules: &Ruleset, kind: Kind, origin: Origin, finding: &Finding) -> String {
        let steps: Vec<&str> = finding.path.split('/').skip(1).collect();
        let here = |part| Column {
            slot: origin.slot,
            part,
        };
        let mut candidates = Vec::new();
        match FieldPath::in_record(kind, &steps) {
            FieldPath::Field(field) => candidates.push(here(Part::Field(field))),
            FieldPath::Pick(key) => {
                let slot = rules.slots.iter().position(|slot| slot.key == key);
                candidates.push(Column { slot, part: NAME });
            }
            FieldPath::Own(_) | FieldPath::Other(_) => {}
        }
        if steps.first() == Some(&Field::Grants.key()) {
            candidates.extend([GRANTS, Part::Details, BUFF].map(here));
        }
        candidates.push(here(NAME));
        self.spot(
            Some(origin.row),
            candidates.into_iter().find_map(|column| self.position(column)),
        )
    }
}
