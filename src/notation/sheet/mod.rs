//! Spreadsheets as rows of text, and what their headings mean.

pub mod column;
pub mod delimited;
pub mod encoding;
pub mod guard;
pub mod layout;
pub mod results;
pub mod stacked;
pub mod value;
pub mod workbook;

use std::collections::BTreeMap;

use super::json::ParseError;

pub const MOST_ROWS: usize = 100_000;
pub const MOST_COLUMNS: usize = 256;
/// The sheets of an exported workbook that are for reading only.
pub const RULES_SHEET: &str = "Rules";
pub const LISTS_SHEET: &str = "Dropdowns";
const UNSAVED_FORMULA: &str = "a formula with no saved value";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    /// Empty for a CSV file.
    pub name: String,
    pub is_hidden: bool,
    /// Those that hold something.
    pub rows: Vec<SheetRow>,
    /// By row number and column.
    pub comments: BTreeMap<(usize, usize), String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SheetRow {
    /// As a spreadsheet shows it, from 1.
    pub number: usize,
    pub cells: Vec<String>,
    /// The columns that have an error in place of a value, and which. Their cells are empty.
    pub errors: Vec<(usize, String)>,
    pub is_hidden: bool,
}

impl SheetRow {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// The cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    fn set(&mut self, column: usize, text: String) {
        self.cells.resize(self.cells.len().max(column + 1), String::new());
        self.cells[column] = text;
    }
}

fn too_many_rows() -> ParseError {
    ParseError::new(format!("it is over the limit of {MOST_ROWS} rows"))
}

impl Sheet {
    /// Cells must come in the order of their rows.
    fn put(&mut self, row: usize, column: usize, text: &str) -> Result<(), ParseError> {
        let mut text = value::plain(text);
        if text.is_empty() {
            return Ok(());
        }
        if value::is_error(&text) {
            return self.put_error(row, column, &text);
        }
        if text.contains('\'') {
            text = guard::remove(&text);
        }
        self.store(row, column, text)
    }

    fn put_error(&mut self, row: usize, column: usize, error: &str) -> Result<(), ParseError> {
        self.store(row, column, String::new())?;
        if let Some(row) = self.rows.last_mut() {
            row.errors.push((column, value::plain(error)));
        }
        Ok(())
    }

    fn store(&mut self, row: usize, column: usize, text: String) -> Result<(), ParseError> {
        if column >= MOST_COLUMNS {
            return Err(ParseError::new(format!(
                "row {row} has a cell beyond the limit of {MOST_COLUMNS} columns; delete that cell"
            )));
        }
        if self.rows.last().is_none_or(|last| last.number != row) {
            if self.rows.len() > MOST_ROWS {
                return Err(too_many_rows());
            }
            self.rows.push(SheetRow {
                number: row,
                ..SheetRow::default()
            });
        }
        if let Some(row) = self.rows.last_mut() {
            row.set(column, text);
        }
        Ok(())
    }

    fn add_comment(&mut self, row: usize, column: usize, text: &str) {
        if !text.trim().is_empty() {
            self.comments.insert((row, column), value::plain(text));
        }
    }

    pub fn row(&self, number: usize) -> Option<&SheetRow> {
        let index = self.rows.binary_search_by_key(&number, |row| row.number).ok()?;
        self.rows.get(index)
    }

    fn row_mut(&mut self, number: usize) -> Option<&mut SheetRow> {
        let index = self.rows.binary_search_by_key(&number, |row| row.number).ok()?;
        self.rows.get_mut(index)
    }

    fn hide_row(&mut self, number: usize) {
        if let Some(row) = self.row_mut(number) {
            row.is_hidden = true;
        }
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
    }
}

/// `A` for 0, `AA` for 26.
pub fn column_letters(index: usize) -> String {
    rust_xlsxwriter::column_number_to_name(index.min(16_383) as u16)
}
