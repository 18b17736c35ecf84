//! A workbook for a co-author who has no Kitsmith.

mod lists;
mod rules;

use rust_xlsxwriter::{Color, DataValidation, Format, FormatAlign, Workbook, Worksheet, XlsxError};

use super::grid::{Grants, Grid, ability_parts};
use crate::model::text::{capital, plural};
use crate::model::{Field, GrantField, Kind, Mode};
use crate::notation::sheet::column::{BUFF, Column, ID, NAME, Part};
use crate::notation::sheet::guard;
use crate::notation::sheet::value::plain;
use crate::rules::Judge;
use lists::Lists;

const ABILITIES_SHEET: &str = "Abilities";
/// How many empty rows below the last have dropdowns.
const SPARE_ROWS: usize = 200;

fn heading_format() -> Format {
    Format::new()
        .set_bold()
        .set_font_color(Color::White)
        .set_background_color(0x243349)
        .set_text_wrap()
}

/// Text stays text, also what is typed there later.
fn text_format() -> Format {
    Format::new()
        .set_num_format("@")
        .set_text_wrap()
        .set_align(FormatAlign::Top)
}

fn width(column: Column) -> f64 {
    match column.part {
        Part::Own(Field::Flavour | Field::Description | Field::Notes) | Part::Gloss => 42.0,
        NAME => 26.0,
        ID => 19.0,
        Part::Own(Field::Grant(_, GrantField::Buff)) | Part::Source => 19.0,
        Part::Own(Field::Tags) => 14.0,
        _ => 12.0,
    }
}

/// These are grey but in plain view: a hidden column stays behind when the others are sorted, cleared or shifted.
fn is_bookkeeping(column: Column) -> bool {
    matches!(column.part, ID | Part::Stamp)
}

/// Makes room for wrapped texts, each given with its width. Not every spreadsheet does so on opening a file.
fn fit_row<'t>(sheet: &mut Worksheet, row: u32, cells: impl Iterator<Item = (&'t str, f64)>) -> Result<(), XlsxError> {
    const LINE_HEIGHT: f64 = 15.0;
    const MOST_LINES: usize = 12;
    let lines = cells
        .map(|(text, width)| textwrap::wrap(text, width as usize).len())
        .max()
        .unwrap_or(1);
    if lines > 1 {
        sheet.set_row_height(row, LINE_HEIGHT * lines.min(MOST_LINES) as f64)?;
    }
    Ok(())
}

fn columns_of(judge: Judge, kind: Kind) -> Vec<Column> {
    let mut parts = match kind {
        Kind::Ability => ability_parts(judge, Grants::ByField),
        _ => Part::of(kind),
    };
    parts.retain(|part| ![NAME, ID].contains(part));
    let mut columns = vec![Column::from(NAME)];
    if kind == Kind::Unit {
        columns.extend((0..judge.slots().len()).map(|slot| Column::in_slot(slot, NAME)));
    }
    columns.extend(parts.into_iter().chain([ID, Part::Stamp]).map(Column::from));
    columns
}

struct Page {
    name: String,
    columns: Vec<Column>,
    rows: Vec<Vec<String>>,
}

impl Page {
    fn of_records(grid: &Grid, kind: Kind, name: &str) -> Page {
        let library = grid.judge.library;
        let columns = columns_of(grid.judge, kind);
        let rows = library
            .places_of(kind)
            .map(|place| grid.row(&library.record(place), &columns, false))
            .collect();
        Page {
            name: name.to_owned(),
            columns,
            rows,
        }
    }

    fn of_glossary(judge: Judge) -> Page {
        let buffs = judge.rules.buffs.iter();
        let rows = buffs
            .map(|buff| vec![plain(buff.label()), plain(judge.library.gloss(&buff.id))])
            .collect();
        Page {
            name: "Glossary".into(),
            columns: vec![BUFF.into(), Part::Gloss.into()],
            rows,
        }
    }

    fn heading(&self, judge: Judge, column: Column) -> String {
        let is_glossary = self.columns.contains(&Part::Gloss.into());
        if is_glossary && column.part == BUFF {
            "Buff".into()
        } else {
            plain(&column.heading(judge.rules))
        }
    }

    fn write(&self, judge: Judge, dropdown: impl Fn(Column) -> Option<DataValidation>) -> Result<Worksheet, XlsxError> {
        let mut sheet = Worksheet::new();
        sheet
            .set_name(&self.name)?
            .set_freeze_panes(1, 1)?
            .set_landscape()
            .set_print_fit_to_pages(1, 0);
        let number_format = Format::new().set_align(FormatAlign::Top).set_align(FormatAlign::Center);
        let text_format = text_format();
        let grey_format = Format::new()
            .set_num_format("@")
            .set_font_color(0x808080)
            .set_align(FormatAlign::Top);
        for (index, &column) in (0..).zip(&self.columns) {
            let format = if column.part.is_number() {
                &number_format
            } else {
                &text_format
            };
            sheet
                .set_column_width(index, width(column))?
                .set_column_format(index, format)?;
            sheet.write_string_with_format(0, index, self.heading(judge, column), &heading_format())?;
            if is_bookkeeping(column) {
                // Unwrapped, so that a long one does not make its row tall.
                sheet.set_column_format(index, &grey_format)?;
            }
            if let Some(validation) = dropdown(column) {
                sheet.add_data_validation(1, index, (self.rows.len() + SPARE_ROWS) as u32, index, &validation)?;
            }
            for (row, cells) in (1..).zip(&self.rows) {
                let cell = &cells[usize::from(index)];
                match cell.parse::<i32>() {
                    Ok(number) if column.part.is_number() => sheet.write_number(row, index, number)?,
                    _ => sheet.write_string(row, index, guard::add_if_mistakable(cell))?,
                };
            }
        }
        for (row, cells) in (1..).zip(&self.rows) {
            let shown = self
                .columns
                .iter()
                .zip(cells)
                .filter(|(column, _)| !is_bookkeeping(**column));
            fit_row(
                &mut sheet,
                row,
                shown.map(|(column, cell)| (cell.as_str(), width(*column))),
            )?;
        }
        if !self.columns.contains(&Part::Gloss.into()) {
            // Sorting by a filter takes every column along.
            sheet.autofilter(0, 0, self.rows.len() as u32, self.columns.len() as u16 - 1)?;
        }
        Ok(sheet)
    }
}

/// `judge` is that of the records on their way out.
pub(super) fn file(judge: Judge) -> Result<Vec<u8>, XlsxError> {
    let grid = Grid::new(judge);
    let is_composed = judge.rules.mode() == Mode::Compose;
    let mut pages = vec![Page::of_records(
        &grid,
        Kind::Unit,
        &capital(&plural(judge.rules.kind_word(Kind::Unit))),
    )];
    if rust_xlsxwriter::check_sheet_name(&pages[0].name).is_err() {
        pages[0].name = "Units".into();
    }
    if is_composed {
        pages.push(Page::of_records(&grid, Kind::Ability, ABILITIES_SHEET));
    }
    if is_composed || !judge.library.platform_abilities.is_empty() {
        pages.push(Page::of_records(&grid, Kind::Platform, "Platform"));
    }
    if !judge.library.icons.is_empty() {
        pages.push(Page::of_records(&grid, Kind::Icon, "Icons"));
    }

    let lists = Lists::of(judge, &columns_of(judge, Kind::Ability));
    let mut workbook = Workbook::new();
    for page in &pages {
        workbook.push_worksheet(page.write(judge, |column| lists.dropdown(column))?);
    }
    if is_composed {
        workbook.push_worksheet(Page::of_glossary(judge).write(judge, |_| None)?);
    }
    workbook.push_worksheet(rules::sheet(judge)?);
    workbook.push_worksheet(lists.sheet()?);
    workbook.save_to_buffer()
}
