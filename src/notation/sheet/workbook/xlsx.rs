//! Excel's xlsx. calamine gives the cells, but neither hidden rows nor comments.

use std::io::Cursor;

use calamine::{DataRef, Dimensions, Reader, Xlsx};
use quick_xml::events::Event;

use super::xml::{self, attribute};
use super::{Archive, add_sheet, damaged, empty_sheets, fill_down, put};
use crate::notation::json::ParseError;
use crate::notation::sheet::{Sheet, UNSAVED_FORMULA};

const WORKBOOK: &str = "xl/workbook.xml";

/// A link from one file of the archive to another.
struct Relationship {
    id: String,
    kind: String,
    path: String,
}

fn relationships(archive: &mut Archive, path: &str) -> Result<Vec<Relationship>, ParseError> {
    let (folder, name) = path.rsplit_once('/').unwrap_or_default();
    let text = xml::file(archive, &format!("{folder}/_rels/{name}.rels"))?;
    let mut reader = xml::reader(&text);
    let mut found = Vec::new();
    while let Some(tag) = xml::next_tag(&mut reader)? {
        let target = attribute(&tag, "Target");
        let path = match (target.strip_prefix('/'), target.strip_prefix("../")) {
            (Some(absolute), _) => absolute.to_owned(),
            (_, Some(rest)) => format!("{}/{rest}", folder.rsplit_once('/').unwrap_or_default().0),
            _ => format!("{folder}/{target}"),
        };
        found.push(Relationship {
            id: attribute(&tag, "Id"),
            kind: attribute(&tag, "Type"),
            path,
        });
    }
    Ok(found)
}

/// The row and column of `B3`, both from 0.
fn position(reference: &str) -> Option<(u32, u32)> {
    let (letters, digits) = reference.split_at(reference.find(|c: char| !c.is_ascii_uppercase())?);
    let mut column: u32 = 0;
    for letter in letters.bytes() {
        column = column.checked_mul(26)?.checked_add(u32::from(letter - b'A') + 1)?;
    }
    Some((digits.parse::<u32>().ok()?.checked_sub(1)?, column.checked_sub(1)?))
}

fn read_hidden_rows_and_merges(sheet: &mut Sheet, text: &str) -> Result<(), ParseError> {
    if !text.contains("hidden=") && !text.contains("mergeCell") {
        return Ok(());
    }
    let mut reader = xml::reader(text);
    let mut row: usize = 0;
    while let Some(tag) = xml::next_tag(&mut reader)? {
        match tag.local_name().as_ref() {
            "row" => {
                row = attribute(&tag, "r").parse().unwrap_or(row.saturating_add(1));
                if matches!(&*attribute(&tag, "hidden"), "1" | "true") {
                    sheet.hide_row(row);
                }
            }
            "mergeCell" => {
                if let Some((start, end)) = attribute(&tag, "ref").split_once(':')
                    && let (Some(start), Some(end)) = (position(start), position(end))
                {
                    fill_down(sheet, Dimensions::new(start, end));
                }
            }
            _ => {}
        }
    }
    Ok(())
}

fn read_comments(sheet: &mut Sheet, text: &str) -> Result<(), ParseError> {
    let mut reader = xml::reader(text);
    let mut cell = None;
    let mut comment = String::new();
    let mut is_in_text = false;
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::Start(tag) if tag.local_name().as_ref() == "comment" => cell = position(&attribute(&tag, "ref")),
            Event::Start(tag) => is_in_text = tag.local_name().as_ref() == "t",
            Event::End(tag) if tag.local_name().as_ref() == "comment" => {
                // Excel puts a paragraph about its own versions before a threaded comment.
                let thread = comment.strip_prefix("[Threaded comment]");
                let words = thread.and_then(|thread| thread.split_once("Comment:"));
                if let Some((row, column)) = cell {
                    sheet.add_comment(
                        row as usize + 1,
                        column as usize,
                        words.map_or(&comment, |(_, words)| words),
                    );
                }
                comment.clear();
            }
            Event::End(_) => is_in_text = false,
            Event::Eof => return Ok(()),
            event if is_in_text => xml::push_text(&mut comment, &event),
            _ => {}
        }
    }
}

/// Cell by cell, so that one stray cell far away does not cost the whole rectangle.
fn read_cells(sheet: &mut Sheet, workbook: &mut Xlsx<Cursor<&[u8]>>, is_uncalculated: bool) -> Result<(), ParseError> {
    let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        let (row, column) = (cell.pos.0 as usize + 1, cell.pos.1 as usize);
        let has_formula = cell.formula.is_some();
        match cell.value {
            DataRef::Empty if has_formula => sheet.put_error(row, column, UNSAVED_FORMULA)?,
            DataRef::Float(0.0) if has_formula && is_uncalculated => sheet.put_error(row, column, UNSAVED_FORMULA)?,
            DataRef::Empty => {}
            DataRef::SharedString(text) => sheet.put(row, column, text)?,
            value => put(sheet, row, column, &value.into())?,
        }
    }
    Ok(())
}

pub fn read(bytes: &[u8], archive: &mut Archive) -> Result<Vec<Sheet>, ParseError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let index = xml::file(archive, WORKBOOK)?;
    // Programs that cannot calculate set this, and save 0 for every formula.
    let is_uncalculated = index.contains("fullCalcOnLoad=\"1\"");
    let links = relationships(archive, WORKBOOK)?;
    let mut paths = Vec::new();
    let mut reader = xml::reader(&index);
    while let Some(tag) = xml::next_tag(&mut reader)? {
        if tag.local_name().as_ref() == "sheet" {
            let id = attribute(&tag, "id");
            paths.push(links.iter().find(|link| link.id == id).map(|link| &link.path));
        }
    }

    let mut sheets = Vec::new();
    for (position, mut sheet) in empty_sheets(workbook.sheets_metadata()) {
        read_cells(&mut sheet, &mut workbook, is_uncalculated)?;
        if let Some(Some(path)) = paths.get(position) {
            read_hidden_rows_and_merges(&mut sheet, &xml::file(archive, path)?)?;
            let links = relationships(archive, path)?;
            if let Some(link) = links.iter().find(|link| link.kind.ends_with("/comments")) {
                read_comments(&mut sheet, &xml::file(archive, &link.path)?)?;
            }
        }
        add_sheet(&mut sheets, sheet)?;
    }
    Ok(sheets)
}
