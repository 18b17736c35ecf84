//! Workbooks: xlsx, xls and ods.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{Data, Dimensions, Reader, SheetType, SheetVisible, Sheets, Xlsx};

use super::{LISTS_SHEET, MOST_ROWS, RULES_SHEET, Sheet};
use crate::notation::json::ParseError;

pub const MOST_UNPACKED_BYTES: u64 = 128 << 20;
const ZIP_MARK: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE_MARK: &[u8] = b"\xD0\xCF\x11\xE0";

type Source<'a> = Cursor<&'a [u8]>;

pub fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP_MARK) || bytes.starts_with(COMPOUND_FILE_MARK)
}

fn damaged(cause: impl Display) -> ParseError {
    ParseError::new(format!("it is damaged, or no workbook ({cause})"))
}

/// The sizes that an archive states may be false, so it is really unpacked, though into nothing.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), ParseError> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut total = 0;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        total += io::copy(&mut part.take(MOST_UNPACKED_BYTES + 1 - total), &mut io::sink()).map_err(damaged)?;
        if total > MOST_UNPACKED_BYTES {
            let limit = MOST_UNPACKED_BYTES >> 20;
            return Err(ParseError::new(format!(
                "it unpacks to more than the limit of {limit} MiB"
            )));
        }
    }
    Ok(())
}

fn text_of(data: &Data) -> String {
    let Data::DateTime(date) = data else {
        return data.to_string();
    };
    let (year, month, day, ..) = date.to_ymd_hms_milli();
    format!("{year}-{month:02}-{day:02}")
}

/// Cell by cell, so that one stray cell far away does not cost the whole rectangle.
fn fill_from_xlsx(sheet: &mut Sheet, workbook: &mut Xlsx<Source>) -> Result<(), ParseError> {
    let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
    while let Some(cell) = cells.next_cell().map_err(damaged)? {
        let (row, column) = cell.get_position();
        sheet.put(
            row as usize + 1,
            column as usize,
            &text_of(&cell.get_value().clone().into()),
        )?;
    }
    Ok(())
}

fn fill(sheet: &mut Sheet, workbook: &mut Sheets<Source>) -> Result<(), ParseError> {
    if let Sheets::Xlsx(workbook) = workbook {
        fill_from_xlsx(sheet, workbook)?;
        for region in workbook.merge_cells_by_sheet_name(&sheet.name).unwrap_or_default() {
            fill_down(sheet, region);
        }
        return Ok(());
    }
    let range = workbook.worksheet_range(&sheet.name).map_err(damaged)?;
    let (top, left) = range.start().unwrap_or_default();
    for (row, column, data) in range.used_cells() {
        sheet.put(top as usize + row + 1, left as usize + column, &text_of(data))?;
    }
    Ok(())
}

/// A cell that is merged over several rows, such as a faction, holds for each of them.
fn fill_down(sheet: &mut Sheet, region: Dimensions) {
    let column = region.start.1 as usize;
    let first = sheet.rows.partition_point(|row| row.number <= region.start.0 as usize);
    let Some((top, below)) = sheet.rows[first..].split_first_mut() else {
        return;
    };
    if top.number != region.start.0 as usize + 1 || top.cell(column).is_empty() {
        return;
    }
    for row in below {
        if row.number > region.end.0 as usize + 1 || !row.cell(column).is_empty() {
            break;
        }
        row.cells.resize(row.cells.len().max(column + 1), String::new());
        row.cells[column] = top.cell(column).to_owned();
    }
}

pub fn read(bytes: &[u8]) -> Result<Vec<Sheet>, ParseError> {
    if bytes.starts_with(ZIP_MARK) {
        check_unpacked_size(bytes)?;
    }
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|_| {
        ParseError::new("it is no workbook that can be read; one with a password must be saved without")
    })?;
    let listed = workbook.sheets_metadata().to_vec();
    let is_ours = listed.iter().any(|about| about.name == LISTS_SHEET);
    let mut sheets = Vec::new();
    let mut rows = 0;
    for about in listed {
        if about.typ != SheetType::WorkSheet || (is_ours && [RULES_SHEET, LISTS_SHEET].contains(&&*about.name)) {
            continue;
        }
        let mut sheet = Sheet {
            name: about.name,
            is_hidden: about.visible != SheetVisible::Visible,
            rows: Vec::new(),
        };
        fill(&mut sheet, &mut workbook)?;
        rows += sheet.rows.len().saturating_sub(1);
        if rows > MOST_ROWS {
            return Err(ParseError::new(format!("it is over the limit of {MOST_ROWS} rows")));
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}
