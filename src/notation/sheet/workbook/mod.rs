//! Workbooks: which format one is in, and what the formats share.

mod ods;
mod xls;
mod xlsx;
mod xml;

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{Data, Dimensions, ExcelDateTime, SheetType, SheetVisible};

use super::{LISTS_SHEET, MOST_ROWS, RULES_SHEET, Sheet};
use crate::notation::json::ParseError;

pub const MOST_UNPACKED_BYTES: u64 = 128 << 20;
const ZIP_MARK: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE_MARK: &[u8] = b"\xD0\xCF\x11\xE0";

type Archive<'a> = zip::ZipArchive<Cursor<&'a [u8]>>;

pub fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP_MARK) || bytes.starts_with(COMPOUND_FILE_MARK)
}

fn damaged(cause: impl Display) -> ParseError {
    ParseError::new(format!(
        "it is damaged, cut off or no workbook. Open it in your spreadsheet and save it again (the reader says: {cause})"
    ))
}

fn has_password() -> ParseError {
    ParseError::new("it has a password; save it without one")
}

/// The sizes that an archive states may be false, so it is really unpacked, though into nothing.
fn check_unpacked_size(archive: &mut Archive) -> Result<(), ParseError> {
    let mut total = 0;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        total += io::copy(&mut part.take(MOST_UNPACKED_BYTES + 1 - total), &mut io::sink()).map_err(damaged)?;
        if total > MOST_UNPACKED_BYTES {
            return Err(too_large());
        }
    }
    Ok(())
}

fn too_large() -> ParseError {
    let limit = MOST_UNPACKED_BYTES >> 20;
    ParseError::new(format!("it unpacks to more than the limit of {limit} MiB"))
}

/// `2026-04-05`, `1:30`, or both.
fn date_text(date: &ExcelDateTime) -> String {
    let time = |seconds: u64| match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (hours, minutes, 0) => format!("{hours}:{minutes:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    };
    const DAY: u64 = 86_400;
    let seconds = (date.as_f64() * DAY as f64).round() as u64;
    if date.is_duration() || seconds < DAY {
        return time(seconds);
    }
    let (year, month, day, ..) = date.to_ymd_hms_milli();
    match seconds % DAY {
        0 => format!("{year}-{month:02}-{day:02}"),
        rest => format!("{year}-{month:02}-{day:02} {}", time(rest)),
    }
}

fn put(sheet: &mut Sheet, row: usize, column: usize, data: &Data) -> Result<(), ParseError> {
    match data {
        Data::Error(error) => sheet.put_error(row, column, &error.to_string()),
        Data::DateTime(date) => sheet.put(row, column, &date_text(date)),
        Data::String(text) => sheet.put(row, column, text),
        _ => sheet.put(row, column, &data.to_string()),
    }
}

/// A cell that is merged over several rows, such as a faction, holds for each of them.
fn fill_down(sheet: &mut Sheet, region: Dimensions) {
    let column = region.start.1 as usize;
    let first = sheet.rows.partition_point(|row| row.number <= region.start.0 as usize);
    let Some((top, below)) = sheet.rows[first..].split_first_mut() else {
        return;
    };
    let error = top.errors.iter().find(|(at, _)| *at == column);
    if top.number != region.start.0 as usize + 1 || (top.cell(column).is_empty() && error.is_none()) {
        return;
    }
    for row in below {
        if row.number > region.end.0 as usize + 1 || !row.cell(column).is_empty() {
            break;
        }
        row.set(column, top.cell(column).to_owned());
        row.errors.extend(error.cloned());
    }
}

/// Whether the sheet is one that an export has for reading only.
fn is_for_reference(name: &str, is_exported: bool) -> bool {
    is_exported && [RULES_SHEET, LISTS_SHEET].contains(&name)
}

/// An empty sheet for each that is to be read, with its position in the workbook.
fn empty_sheets(listed: &[calamine::Sheet]) -> Vec<(usize, Sheet)> {
    let is_exported = listed.iter().any(|about| about.name == LISTS_SHEET);
    let mut sheets = Vec::new();
    for (index, about) in listed.iter().enumerate() {
        if about.typ == SheetType::WorkSheet && !is_for_reference(&about.name, is_exported) {
            let sheet = Sheet {
                name: about.name.clone(),
                is_hidden: about.visible != SheetVisible::Visible,
                ..Sheet::default()
            };
            sheets.push((index, sheet));
        }
    }
    sheets
}

fn add_sheet(sheets: &mut Vec<Sheet>, sheet: Sheet) -> Result<(), ParseError> {
    sheets.push(sheet);
    let rows: usize = sheets.iter().map(|sheet| sheet.rows.len().saturating_sub(1)).sum();
    if rows > MOST_ROWS {
        return Err(super::too_many_rows());
    }
    Ok(())
}

pub fn read(bytes: &[u8]) -> Result<Vec<Sheet>, ParseError> {
    if bytes.starts_with(COMPOUND_FILE_MARK) {
        return xls::read(bytes);
    }
    let mut archive = Archive::new(Cursor::new(bytes)).map_err(damaged)?;
    check_unpacked_size(&mut archive)?;
    let has = |name: &str| archive.index_for_name(name).is_some();
    if has("Index/Document.iwa") || has("Index.zip") {
        return Err(ParseError::new(
            "it is an Apple Numbers file; in Numbers, choose File, Export To, Excel",
        ));
    }
    if has("xl/workbook.bin") {
        return Err(ParseError::new("it is a binary workbook (.xlsb); save it as .xlsx"));
    }
    if has("META-INF/manifest.xml") {
        return ods::read(&mut archive);
    }
    xlsx::read(bytes, &mut archive)
}
