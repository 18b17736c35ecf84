//! Excel's older xls. calamine gives the cells, but neither hidden rows nor comments.

use std::io::{Cursor, Read};

use calamine::{Reader, Xls, XlsError, XlsOptions};
use foldhash::HashMap;

use super::{add_sheet, damaged, empty_sheets, fill_down, has_password, put};
use crate::notation::json::ParseError;
use crate::notation::sheet::{MOST_COLUMNS, Sheet, UNSAVED_FORMULA};

/// calamine holds the whole rectangle around a sheet's cells, twice, at 32 bytes a cell.
const MOST_CELLS: usize = 2_000_000;

// The types of records, as [MS-XLS] names them.
const FORMULA: usize = 0x0006;
const EOF: usize = 0x000A;
const NOTE: usize = 0x001C;
const FILE_PASS: usize = 0x002F;
const CONTINUE: usize = 0x003C;
const OBJ: usize = 0x005D;
const BOUND_SHEET: usize = 0x0085;
const MUL_RK: usize = 0x00BD;
const MERGE_CELLS: usize = 0x00E5;
const SST: usize = 0x00FC;
const TXO: usize = 0x01B6;
const ROW: usize = 0x0208;
const BOF: usize = 0x0809;

/// The 16 bits at an offset, or 0 past the end.
fn word(data: &[u8], at: usize) -> usize {
    match data.get(at..at + 2) {
        Some(&[low, high]) => u16::from_le_bytes([low, high]).into(),
        _ => 0,
    }
}

fn double_word(data: &[u8], at: usize) -> usize {
    word(data, at) | word(data, at + 2) << 16
}

/// The type and data of each record, up to the end of the sheet that the stream starts with.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    // A chart inside a sheet has a beginning and an end of its own.
    let mut depth = 0;
    std::iter::from_fn(move || {
        let kind = word(stream, 0);
        let (data, rest) = stream.get(4..)?.split_at_checked(word(stream, 2))?;
        stream = rest;
        depth += i64::from(kind == BOF) - i64::from(kind == EOF);
        (depth > 0).then_some((kind, data))
    })
}

/// Walks the table of shared strings, which goes on through the records after it. `None` if one is cut off.
fn skip_shared_strings<'a>(table: &'a [u8], mut continuations: impl Iterator<Item = &'a [u8]>) -> Option<()> {
    const WIDE: u8 = 1;
    const PHONETIC: u8 = 4;
    const RICH: u8 = 8;
    let mut data = table.get(8..)?;
    loop {
        while data.is_empty() {
            let Some(next) = continuations.next() else {
                return Some(());
            };
            data = next;
        }
        let mut units_left = word(data, 0);
        let mut flags = *data.get(2)?;
        data = &data[3..];
        let mut trailing_bytes = 0;
        if flags & RICH != 0 {
            trailing_bytes = 4 * word(data, 0);
            data = data.get(2..)?;
        }
        if flags & PHONETIC != 0 {
            trailing_bytes = trailing_bytes.checked_add(double_word(data, 0))?;
            data = data.get(4..)?;
        }
        loop {
            let unit_size = 1 + usize::from(flags & WIDE);
            let units = units_left.min(data.len() / unit_size);
            data = &data[units * unit_size..];
            units_left -= units;
            if units_left == 0 {
                break;
            }
            let next = continuations.next()?;
            flags = *next.first()?;
            data = &next[1..];
        }
        while trailing_bytes > data.len() {
            trailing_bytes -= data.len();
            data = continuations.next()?;
        }
        data = &data[trailing_bytes..];
    }
}

/// calamine trusts the counts in these records, and panics where one is too high.
fn has_true_counts(stream: &[u8]) -> bool {
    let mut records = records(stream).peekable();
    while let Some((kind, data)) = records.next() {
        let is_true = match kind {
            MERGE_CELLS => data.len() >= 2 + 8 * word(data, 0),
            MUL_RK => {
                let (first_column, last_column) = (word(data, 2), word(data, data.len().saturating_sub(2)));
                first_column <= last_column && data.len() >= 6 * (last_column - first_column + 2)
            }
            SST => {
                let continuations = std::iter::from_fn(|| records.next_if(|(kind, _)| *kind == CONTINUE));
                skip_shared_strings(data, continuations.map(|(_, data)| data)).is_some()
            }
            _ => true,
        };
        if !is_true {
            return false;
        }
    }
    true
}

fn check_records(stream: &[u8], sheet_offsets: &[usize]) -> Result<(), ParseError> {
    for &start in [0].iter().chain(sheet_offsets) {
        let part = stream.get(start..).unwrap_or_default();
        if word(part, 0) != BOF || !has_true_counts(part) {
            return Err(damaged("a record is cut off or out of place"));
        }
    }
    Ok(())
}

fn read_hidden_rows_and_comments(sheet: &mut Sheet, stream: &[u8]) {
    // A comment is an object, then its text in pieces, and at the end of the sheet a note that gives its cell.
    let mut texts: HashMap<usize, Vec<u16>> = HashMap::default();
    let mut object = 0;
    let mut units_left = 0;
    for (kind, data) in records(stream) {
        let (row, column) = (word(data, 0) + 1, word(data, 2));
        match (kind, data) {
            (ROW, _) if word(data, 12) & 0x20 != 0 => sheet.hide_row(row),
            // Programs that cannot calculate save empty text for every formula.
            (FORMULA, _) if word(data, 6) == 3 && word(data, 12) == 0xFFFF && column < MOST_COLUMNS => {
                if let Some(row) = sheet.row_mut(row) {
                    row.errors.push((column, UNSAVED_FORMULA.into()));
                }
            }
            (OBJ, _) => object = word(data, 6),
            (TXO, _) => units_left = word(data, 10),
            (CONTINUE, [is_wide, piece @ ..]) => {
                for unit in piece.chunks_exact(1 + usize::from(is_wide & 1)).take(units_left) {
                    let high = unit.get(1).copied().unwrap_or(0);
                    texts
                        .entry(object)
                        .or_default()
                        .push(u16::from_le_bytes([unit[0], high]));
                    units_left -= 1;
                }
            }
            (NOTE, _) => {
                let text = texts.remove(&word(data, 6)).unwrap_or_default();
                sheet.add_comment(row, column, &String::from_utf16_lossy(&text));
            }
            _ => {}
        }
    }
}

fn refusal(error: XlsError) -> ParseError {
    match error {
        XlsError::CellLimitExceeded { .. } => ParseError::new(format!(
            "its sheets span more than {MOST_CELLS} cells; delete any stray cell far from the rest, or save it as .xlsx"
        )),
        error => damaged(error),
    }
}

pub fn read(bytes: &[u8]) -> Result<Vec<Sheet>, ParseError> {
    let mut container = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(damaged)?;
    // An xlsx file with a password is wrapped in this format.
    if container.is_stream("EncryptedPackage") {
        return Err(has_password());
    }
    // Excel 95 has the second name, and comments of another form.
    let is_excel_95 = !container.is_stream("Workbook");
    let name = if is_excel_95 { "Book" } else { "Workbook" };
    let mut stream = Vec::new();
    let mut file = container.open_stream(name).map_err(damaged)?;
    file.read_to_end(&mut stream).map_err(damaged)?;
    // With a password, all but the types and lengths of the records is scrambled.
    if records(&stream).any(|(kind, _)| kind == FILE_PASS) {
        return Err(has_password());
    }
    let listed = records(&stream).filter(|(kind, _)| *kind == BOUND_SHEET);
    let offsets: Vec<usize> = listed.map(|(_, data)| double_word(data, 0)).collect();
    check_records(&stream, &offsets)?;

    let mut options = XlsOptions::default();
    options.max_cells = MOST_CELLS;
    let mut workbook = Xls::new_with_options(Cursor::new(bytes), options).map_err(refusal)?;

    let mut sheets = Vec::new();
    for (position, mut sheet) in empty_sheets(workbook.sheets_metadata()) {
        let range = workbook.worksheet_range(&sheet.name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, data) in range.used_cells() {
            put(&mut sheet, top as usize + row + 1, left as usize + column, data)?;
        }
        if !is_excel_95 && let Some(stream) = offsets.get(position).and_then(|offset| stream.get(*offset..)) {
            read_hidden_rows_and_comments(&mut sheet, stream);
        }
        for region in workbook.merge_cells_by_sheet_name(&sheet.name).unwrap_or_default() {
            fill_down(&mut sheet, region);
        }
        add_sheet(&mut sheets, sheet)?;
    }
    Ok(sheets)
}
