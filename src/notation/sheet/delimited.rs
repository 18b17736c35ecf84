//! CSV and its kin, and cells pasted from a spreadsheet.

use super::column::Column;
use super::layout::MOST_ROWS_ABOVE;
use super::results::Heading;
use super::{Sheet, UNSAVED_FORMULA};
use crate::model::Ruleset;
use crate::notation::json::ParseError;

/// Of two that do equally well, the later wins.
const SEPARATORS: [u8; 4] = [b'|', b';', b',', b'\t'];
/// Enough for any title and the headings.
const SAMPLE_BYTES: usize = 64 << 10;

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    builder.from_reader(text.as_bytes())
}

/// The separator under which one of the first rows has the most headings that we know. Counting the signs
/// themselves would not do, since grants and tags are full of commas and semicolons.
fn separator(rules: &Ruleset, text: &str) -> u8 {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let merit = |separator: &u8| {
        let rows = reader(sample, *separator)
            .into_records()
            .take(MOST_ROWS_ABOVE)
            .flatten();
        let is_heading = |cell: &&str| Column::read(rules, cell).is_known() || Heading::read(cell).is_some();
        let known = |row: csv::StringRecord| row.iter().filter(is_heading).count();
        // One alone may be a value, as in a block of cells that was copied without its headings.
        let headings = rows.map(known).max().filter(|count| *count > 1);
        (
            headings,
            *separator == b'\t' && sample.contains('\t'),
            *separator == b',',
        )
    };
    SEPARATORS.into_iter().max_by_key(merit).unwrap_or(b',')
}

/// How many line breaks stand together at this byte. The parser passes over empty lines; a spreadsheet counts them.
fn breaks_at(text: &str, at: usize) -> usize {
    let (before, after) = text.split_at_checked(at).unwrap_or_default();
    let start = before.trim_end_matches(['\r', '\n']).len();
    let end = text.len() - after.trim_start_matches(['\r', '\n']).len();
    let run = text.get(start..end).unwrap_or_default();
    run.matches('\n').count().max(run.matches('\r').count())
}

/// Some programs save these under a spreadsheet's extension.
fn other_format(text: &str) -> Option<&'static str> {
    let text = text.trim_start();
    if !text.starts_with('<') && !text.starts_with("MIME-Version:") {
        return None;
    }
    let start = text[..text.floor_char_boundary(SAMPLE_BYTES)].to_ascii_lowercase();
    if start.contains("<office:document") {
        Some("a flat OpenDocument file")
    } else if start.contains("<workbook") || start.contains("<ss:workbook") {
        Some("an Excel 2003 XML file")
    } else if ["<html", "<!doctype html", "<table"]
        .iter()
        .any(|tag| start.contains(tag))
    {
        Some("a web page")
    } else {
        None
    }
}

/// The first cell of `source` as it was written, with its quotes, and what follows its separator.
fn split_cell(source: &str, separator: char) -> (&str, &str) {
    let mut after_quotes = 0;
    while source[after_quotes..].starts_with('"') {
        after_quotes = source[after_quotes + 1..]
            .find('"')
            .map_or(source.len(), |at| after_quotes + at + 2);
    }
    match source[after_quotes..].find(separator) {
        Some(at) => (&source[..after_quotes + at], &source[after_quotes + at + 1..]),
        None => (source, ""),
    }
}

/// Whether the quotes around a cell belong to its text, as in `"Big" Relay`. Where `quoted_for` is given, the writer
/// quotes only the cells that hold one of these characters.
fn has_own_quotes(written: &str, parsed: &str, quoted_for: Option<&[char]>) -> bool {
    if !written.starts_with('"') {
        return false;
    }
    let is_well_formed =
        written.trim_end().ends_with('"') && written.len() == parsed.len() + 2 + parsed.matches('"').count();
    !is_well_formed || quoted_for.is_some_and(|signs| !parsed.is_empty() && !parsed.contains(signs))
}

/// A spreadsheet would run what starts with `=`, and a text file has no value saved for it.
fn put_from_file(sheet: &mut Sheet, row: usize, column: usize, text: &str) -> Result<(), ParseError> {
    let Some(formula) = text.strip_prefix('=') else {
        return sheet.put(row, column, text);
    };
    match formula.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        // `="007"` is a common way to keep text as text.
        Some(literal) if !literal.contains('"') => sheet.put(row, column, literal),
        _ if formula.contains(char::is_alphanumeric) => sheet.put_error(row, column, UNSAVED_FORMULA),
        _ => sheet.put(row, column, text),
    }
}

pub fn read(rules: &Ruleset, text: &str, is_pasted: bool) -> Result<Sheet, ParseError> {
    if let Some(format) = other_format(text) {
        return Err(ParseError::new(format!(
            "it is {format}; open it in a spreadsheet program and save it as .xlsx or .csv"
        )));
    }
    if text.contains('\0') {
        return Err(ParseError::new(
            "it is no text that Kitsmith can read (it holds NUL bytes); save it as .xlsx, or as CSV in UTF-8",
        ));
    }
    let mut sheet = Sheet::default();
    let separator = separator(rules, text);
    let mut reader = reader(text, separator);
    let quotes_everything = text.trim_start().starts_with('"') && !is_pasted;
    let quoted_for: Option<&[char]> = match separator {
        b'\t' if is_pasted => Some(&['\t', '\n', '\r', '"']),
        b'\t' if !quotes_everything => Some(&['\t', '\n', '\r', '"', ',', ';']),
        _ => None,
    };
    let mut record = csv::StringRecord::new();
    let mut row = 0;
    while reader
        .read_record(&mut record)
        .map_err(|error| ParseError::new(error.to_string()))?
    {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        row += breaks_at(text, start) + usize::from(row == 0);

        // The parser lets a quote that is never closed swallow the rows after it.
        let source = text.get(start..reader.position().byte() as usize).unwrap_or_default();
        let has_quotes = source.contains('"');
        let spans_lines = has_quotes && record.iter().any(|cell| cell.trim().contains(['\n', '\r']));
        if spans_lines && source.matches('"').count() % 2 == 1 {
            return Err(ParseError::new(format!(
                "a cell in row {row} opens a quote (\") and does not close it"
            )));
        }
        let mut rest = source.trim_matches(['\r', '\n']);
        for (column, mut cell) in record.iter().enumerate() {
            if has_quotes {
                let written;
                (written, rest) = split_cell(rest, separator.into());
                if has_own_quotes(written, cell, quoted_for) {
                    cell = written;
                }
            }
            if is_pasted {
                sheet.put(row, column, cell)?;
            } else {
                put_from_file(&mut sheet, row, column, cell)?;
            }
        }
    }
    Ok(sheet)
}
