//! Spreadsheets as rows of text, and what their headings mean.

pub mod column;
pub mod delimited;
pub mod guard;
pub mod layout;
pub mod value;
pub mod workbook;

use super::json::ParseError;

pub const MOST_ROWS: usize = 100_000;
pub const MOST_COLUMNS: usize = 256;
/// The sheets of an exported workbook that are for reading only.
pub const RULES_SHEET: &str = "Rules";
pub const LISTS_SHEET: &str = "Dropdowns";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    /// Empty for a CSV file.
    pub name: String,
    pub is_hidden: bool,
    /// Those that hold something.
    pub rows: Vec<SheetRow>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SheetRow {
    /// As a spreadsheet shows it, from 1.
    pub number: usize,
    pub cells: Vec<String>,
}

impl SheetRow {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

impl Sheet {
    /// Cells must come in the order of their rows.
    fn put(&mut self, row: usize, column: usize, text: &str) -> Result<(), ParseError> {
        let text = guard::remove(&value::plain(text));
        if text.is_empty() {
            return Ok(());
        }
        if column >= MOST_COLUMNS {
            return Err(ParseError::new(format!(
                "row {row} is over the limit of {MOST_COLUMNS} columns"
            )));
        }
        if self.rows.last().is_none_or(|last| last.number != row) {
            if self.rows.len() > MOST_ROWS {
                return Err(ParseError::new(format!("it is over the limit of {MOST_ROWS} rows")));
            }
            self.rows.push(SheetRow {
                number: row,
                cells: Vec::new(),
            });
        }
        if let Some(SheetRow { cells, .. }) = self.rows.last_mut() {
            cells.resize(cells.len().max(column + 1), String::new());
            cells[column] = text;
        }
        Ok(())
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
    }
}

/// `A` for 0, `AA` for 26.
pub fn column_letters(index: usize) -> String {
    rust_xlsxwriter::column_number_to_name(index.min(MOST_COLUMNS) as u16)
}
