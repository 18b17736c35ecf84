//! LibreOffice's ods. calamine would hold the whole rectangle around the cells, with no way to limit it, and gives no
//! merged cells, hidden rows or comments.

use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};

use super::xml::{self, Reader, attribute};
use super::{Archive, MOST_UNPACKED_BYTES, add_sheet, damaged, fill_down, has_password, is_for_reference, too_large};
use crate::notation::json::ParseError;
use crate::notation::sheet::{LISTS_SHEET, MOST_COLUMNS, Sheet, UNSAVED_FORMULA};

#[derive(Default)]
struct Cell {
    text: String,
    is_error: bool,
    comment: String,
    rows_spanned: u32,
}

/// An attribute that says how many, which is 1 by default.
fn count(tag: &BytesStart, name: &str) -> u32 {
    attribute(tag, name).parse().unwrap_or(1).max(1)
}

/// The text that a cell shows, and its comment.
fn read_paragraphs(reader: &mut Reader, cell: &BytesStart) -> Result<Cell, ParseError> {
    const MOST_SPACES: u32 = 100;
    let mut read = Cell::default();
    let (mut is_in_comment, mut is_in_paragraph) = (false, false);
    loop {
        let text = if is_in_comment {
            &mut read.comment
        } else {
            &mut read.text
        };
        match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => match tag.name().as_ref() {
                "office:annotation" => is_in_comment = true,
                "text:p" => is_in_paragraph = true,
                "text:s" => text.extend((0..count(&tag, "text:c").min(MOST_SPACES)).map(|_| ' ')),
                "text:tab" => text.push('\t'),
                "text:line-break" => text.push('\n'),
                shape if shape.starts_with("draw:") => {
                    reader.read_to_end(tag.name()).map_err(damaged)?;
                }
                _ => {}
            },
            Event::End(tag) if tag.name() == cell.name() => return Ok(read),
            Event::End(tag) if tag.name().as_ref() == "office:annotation" => is_in_comment = false,
            Event::End(tag) if tag.name().as_ref() == "text:p" => {
                is_in_paragraph = false;
                text.push('\n');
            }
            Event::Eof => return Err(damaged("a cell does not end")),
            event if is_in_paragraph => xml::push_text(text, &event),
            _ => {}
        }
    }
}

fn read_cell(reader: &mut Reader, tag: &BytesStart) -> Result<Cell, ParseError> {
    let mut cell = read_paragraphs(reader, tag)?;
    cell.rows_spanned = count(tag, "table:number-rows-spanned");
    let kind = attribute(tag, "office:value-type");
    cell.is_error = kind == "error" || attribute(tag, "calcext:value-type") == "error";
    // How these are shown depends on the author's language, and may be rounded.
    let is_shown_otherwise = matches!(&*kind, "float" | "date" | "boolean") && !cell.is_error;
    if is_shown_otherwise || cell.text.is_empty() {
        let value = match &*kind {
            "float" | "percentage" | "currency" => attribute(tag, "office:value"),
            "date" => attribute(tag, "office:date-value").replace('T', " "),
            _ => attribute(tag, &format!("office:{kind}-value")),
        };
        if !value.is_empty() {
            cell.text = value;
        }
    }
    if cell.text.is_empty() && kind != "string" && !attribute(tag, "table:formula").is_empty() {
        (cell.text, cell.is_error) = (UNSAVED_FORMULA.into(), true);
    }
    Ok(cell)
}

/// The cells that hold something, each with its columns.
fn read_row(reader: &mut Reader) -> Result<Vec<(std::ops::Range<u32>, Cell)>, ParseError> {
    let mut cells = Vec::new();
    let mut column: u32 = 0;
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => {
                let columns = column..column.saturating_add(count(&tag, "table:number-columns-repeated"));
                column = columns.end;
                let cell = read_cell(reader, &tag)?;
                // What a merged cell covers cannot be seen.
                let is_covered = tag.name().as_ref() == "table:covered-table-cell";
                let is_empty = cell.text.trim().is_empty() && cell.comment.is_empty();
                if !is_covered && !is_empty {
                    cells.push((columns, cell));
                }
            }
            Event::End(_) | Event::Eof => return Ok(cells),
            _ => {}
        }
    }
}

/// `bytes_left` bounds the memory, since a few bytes of XML can repeat a cell a million times.
fn read_table(reader: &mut Reader, sheet: &mut Sheet, bytes_left: &mut u64) -> Result<(), ParseError> {
    let mut merges = Vec::new();
    let mut next_row: u32 = 0;
    loop {
        let tag = match reader.read_event().map_err(damaged)? {
            Event::Start(tag) if tag.name().as_ref() == "table:table-row" => tag,
            Event::End(tag) if tag.name().as_ref() == "table:table" => break,
            Event::Eof => return Err(damaged("a sheet does not end")),
            _ => continue,
        };
        let rows = next_row..next_row.saturating_add(count(&tag, "table:number-rows-repeated"));
        next_row = rows.end;
        let cells = read_row(reader)?;
        let Some((last_columns, _)) = cells.last() else {
            continue;
        };
        let mut size = (last_columns.end as usize).min(MOST_COLUMNS) as u64 * 64;
        for (columns, cell) in &cells {
            size += columns.len() as u64 * (cell.text.len() + cell.comment.len()) as u64;
        }
        *bytes_left = (bytes_left.checked_sub(size.saturating_mul(rows.len() as u64))).ok_or_else(too_large)?;

        for row in rows {
            let number = row as usize + 1;
            for (columns, cell) in &cells {
                for column in columns.clone() {
                    if cell.is_error {
                        sheet.put_error(number, column as usize, cell.text.trim())?;
                    } else {
                        sheet.put(number, column as usize, &cell.text)?;
                    }
                    sheet.add_comment(number, column as usize, &cell.comment);
                    if cell.rows_spanned > 1 {
                        let last_row = row.saturating_add(cell.rows_spanned - 1);
                        merges.push(Dimensions::new((row, column), (last_row, column)));
                    }
                }
            }
            if matches!(&*attribute(&tag, "table:visibility"), "collapse" | "filter") {
                sheet.hide_row(number);
            }
        }
    }
    for region in merges {
        fill_down(sheet, region);
    }
    Ok(())
}

pub fn read(archive: &mut Archive) -> Result<Vec<Sheet>, ParseError> {
    if xml::file(archive, "META-INF/manifest.xml")?.contains("encryption-data") {
        return Err(has_password());
    }
    let content = xml::file(archive, "content.xml")?;
    if !content.contains("<office:spreadsheet") {
        return Err(damaged("it holds no spreadsheet"));
    }
    let is_exported = content.contains(&format!("<table:table table:name=\"{LISTS_SHEET}\""));
    let mut reader = xml::reader(&content);
    let mut sheets = Vec::new();
    let mut style = String::new();
    let mut hidden_styles = Vec::new();
    let mut bytes_left = MOST_UNPACKED_BYTES;
    while let Some(tag) = xml::next_tag(&mut reader)? {
        match tag.name().as_ref() {
            "style:style" => style = attribute(&tag, "style:name"),
            "style:table-properties" if attribute(&tag, "table:display") == "false" => {
                hidden_styles.push(style.clone())
            }
            "table:table" if !is_for_reference(&attribute(&tag, "table:name"), is_exported) => {
                let mut sheet = Sheet {
                    name: attribute(&tag, "table:name"),
                    is_hidden: hidden_styles.contains(&attribute(&tag, "table:style-name")),
                    ..Sheet::default()
                };
                read_table(&mut reader, &mut sheet, &mut bytes_left)?;
                add_sheet(&mut sheets, sheet)?;
            }
            _ => {}
        }
    }
    Ok(sheets)
}
