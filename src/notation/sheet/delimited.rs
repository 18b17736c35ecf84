//! CSV and its kin, and cells pasted from a spreadsheet.

use super::Sheet;
use super::column::Column;
use super::layout::MOST_ROWS_ABOVE;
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
        let known = |row: csv::StringRecord| row.iter().filter(|cell| Column::read(rules, cell).is_known()).count();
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

pub fn read(rules: &Ruleset, text: &str) -> Result<Sheet, ParseError> {
    if text.contains('\0') {
        return Err(ParseError::new(
            "it holds NUL bytes: it is no text, or UTF-16 without a byte order mark",
        ));
    }
    let mut sheet = Sheet::default();
    let mut reader = reader(text, separator(rules, text));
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
        let spans_lines = record.iter().any(|cell| cell.trim().contains(['\n', '\r']));
        if spans_lines && source.matches('"').count() % 2 == 1 {
            return Err(ParseError::new(format!(
                "a cell in row {row} opens a quote (\") and does not close it"
            )));
        }
        for (column, cell) in record.iter().enumerate() {
            sheet.put(row, column, cell)?;
        }
    }
    Ok(sheet)
}
