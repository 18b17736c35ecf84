//! A workbook for a co-author who has no Kitsmith.

mod formulas;
mod lists;
mod rules;

use std::collections::BTreeMap;

use rust_xlsxwriter::{
    Color, ConditionalFormatText, ConditionalFormatTextRule, DataValidation, Format, FormatAlign, Formula, Workbook,
    Worksheet, XlsxError,
};

use super::grid::{Grants, Grid, ability_parts, is_number, own_parts};
use crate::model::text::{capital, plural};
use crate::model::{Field, GrantField, Kind, Mode};
use crate::notation::sheet::column::{BUFF, Column, ID, NAME, Part};
use crate::notation::sheet::guard;
use crate::notation::sheet::value::plain;
use crate::roster::results;
use crate::rules::Judge;
use formulas::{Calculated, ROW_NUMBER};
use lists::Lists;

const ABILITIES_SHEET: &str = "Abilities";
const PLATFORM_SHEET: &str = "Platform";
/// How many empty rows below the last have dropdowns and formulas.
const SPARE_ROWS: usize = 200;
/// Past this many rows, formulas would make a sheet slow to edit, so it has only their results.
const MOST_CALCULATED: usize = 1000;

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

fn grey_format() -> Format {
    Format::new()
        .set_num_format("@")
        .set_font_color(0x808080)
        .set_align(FormatAlign::Top)
}

fn width(column: Column) -> f64 {
    match column.part {
        Part::Field(Field::Flavour | Field::Description | Field::Notes) | Part::Gloss => 42.0,
        NAME => 26.0,
        ID => 19.0,
        Part::Field(Field::Grant(_, GrantField::Buff)) | Part::Source => 19.0,
        Part::Field(Field::Tags) | Part::Own(_) => 14.0,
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
        Kind::Unit | Kind::Platform => Part::of(kind).into_iter().chain(own_parts(judge)).collect(),
        Kind::Icon => Part::of(kind),
    };
    parts.retain(|part| ![NAME, ID].contains(part));
    let mut columns = vec![Column::from(NAME)];
    if kind == Kind::Unit {
        columns.extend((0..judge.slots().len()).map(|slot| Column::in_slot(slot, NAME)));
    }
    match (judge.rules.mode(), kind) {
        (Mode::Compose, Kind::Unit) => columns.extend([Column::from(Part::Derived); formulas::IN_A_UNITS_ROW]),
        (Mode::Compose, Kind::Ability) => parts.push(Part::Derived),
        _ => {}
    }
    columns.extend(parts.into_iter().chain([ID, Part::Stamp]).map(Column::from));
    columns
}

struct Page {
    name: String,
    columns: Vec<Column>,
    rows: Vec<Vec<String>>,
    /// By the index of their column.
    calculated: BTreeMap<usize, Calculated>,
}

impl Page {
    fn of_records(grid: &Grid, kind: Kind, name: &str) -> Page {
        let library = grid.judge.library;
        let columns = columns_of(grid.judge, kind);
        let rows = library
            .places_of(kind)
            .map(|place| grid.row(&library.record(place), &columns, false))
            .collect();
        let calculated = match (grid.judge.rules.mode(), kind) {
            (Mode::Compose, Kind::Unit) => formulas::of_units(grid.judge),
            (Mode::Compose, Kind::Ability) => formulas::of_abilities(grid.judge),
            _ => Vec::new(),
        };
        let indices = (0..columns.len()).filter(|index| columns[*index].part == Part::Derived);
        Page {
            name: name.to_owned(),
            calculated: indices.zip(calculated).collect(),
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
            calculated: BTreeMap::new(),
        }
    }

    fn heading(&self, judge: Judge, column: Column) -> String {
        let is_glossary = self.columns.contains(&Part::Gloss.into());
        if is_glossary && column.part == BUFF {
            "Buff".into()
        } else {
            plain(&column.heading_among(judge.rules, judge.own_columns()))
        }
    }

    fn write_calculated(&self, sheet: &mut Worksheet, index: u16, column: &Calculated) -> Result<(), XlsxError> {
        let format = Format::new()
            .set_text_wrap()
            .set_align(FormatAlign::Top)
            .set_background_color(0xeef1f5);
        let is_narrow = column.width < width(NAME.into());
        let format = if is_narrow {
            format.set_align(FormatAlign::Center)
        } else {
            format
        };
        sheet
            .set_column_width(index, column.width)?
            .set_formula_result_default("");
        sheet.write_string_with_format(0, index, column.heading, &heading_format())?;
        if self.rows.len() > MOST_CALCULATED {
            for (row, result) in (1..).zip(&column.results) {
                sheet.write_string_with_format(row, index, result, &format)?;
            }
            return Ok(());
        }
        let last_row = (self.rows.len() + SPARE_ROWS) as u32;
        for row in 1..=last_row {
            let result = column.results.get(row as usize - 1).map_or("", String::as_str);
            let formula = Formula::new(column.formula.replace(ROW_NUMBER, &(row + 1).to_string()));
            sheet.write_formula_with_format(row, index, formula.set_result(result), &format)?;
        }
        let over_budget = ConditionalFormatText::new()
            .set_rule(ConditionalFormatTextRule::BeginsWith("over by".into()))
            .set_format(Format::new().set_bold().set_font_color(0xc00000));
        sheet.add_conditional_format(1, index, last_row, index, &over_budget)?;
        Ok(())
    }

    /// The text that a cell shows, and its width.
    fn shown(&self, row: usize, index: usize) -> (&str, f64) {
        match self.calculated.get(&index) {
            Some(column) => (&column.results[row], column.width),
            None => (&self.rows[row][index], width(self.columns[index])),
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
        for (index, &column) in (0..).zip(&self.columns) {
            if let Some(calculated) = self.calculated.get(&usize::from(index)) {
                self.write_calculated(&mut sheet, index, calculated)?;
                continue;
            }
            let format = if column.part.is_number() || matches!(column.part, Part::Own(_)) {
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
                sheet.set_column_format(index, &grey_format())?;
            }
            if let Some(validation) = dropdown(column) {
                sheet.add_data_validation(1, index, (self.rows.len() + SPARE_ROWS) as u32, index, &validation)?;
            }
            for (row, cells) in (1..).zip(&self.rows) {
                let cell = &cells[usize::from(index)];
                match cell.parse::<f64>() {
                    Ok(number) if is_number(column, cell) => sheet.write_number(row, index, number)?,
                    _ => sheet.write_string(row, index, guard::add_if_mistakable(cell))?,
                };
            }
        }
        for row in 0..self.rows.len() {
            let indices = (0..self.columns.len()).filter(|index| !is_bookkeeping(self.columns[*index]));
            fit_row(&mut sheet, row as u32 + 1, indices.map(|index| self.shown(row, index)))?;
        }
        if !self.columns.contains(&Part::Gloss.into()) {
            // Sorting by a filter takes every column along.
            sheet.autofilter(0, 0, self.rows.len() as u32, self.columns.len() as u16 - 1)?;
        }
        Ok(sheet)
    }
}

fn results_sheet(judge: Judge) -> Result<Worksheet, XlsxError> {
    const WIDTHS: [f64; 6] = [12.0, 42.0, 42.0, 8.0, 42.0, 12.0];
    let rows = results::sheet::rows(judge);
    let last_column = WIDTHS.len() as u16 - 1;
    let mut sheet = Worksheet::new();
    sheet
        .set_name("Results")?
        .set_freeze_panes(1, 0)?
        .autofilter(0, 0, rows.len() as u32, last_column)?;
    for ((column, heading), width) in (0..).zip(results::sheet::HEADINGS).zip(WIDTHS) {
        let format = if column == last_column {
            grey_format()
        } else {
            text_format()
        };
        sheet
            .set_column_width(column, width)?
            .set_column_format(column, &format)?;
        sheet.write_string_with_format(0, column, heading, &heading_format())?;
    }
    for (row, cells) in (1..).zip(&rows) {
        for (column, cell) in (0..).zip(cells) {
            sheet.write_string(row, column, guard::add_if_mistakable(cell))?;
        }
    }
    Ok(sheet)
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
        pages.push(Page::of_records(&grid, Kind::Platform, PLATFORM_SHEET));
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
    if !judge.library.results.is_empty() {
        workbook.push_worksheet(results_sheet(judge)?);
    }
    workbook.push_worksheet(rules::sheet(judge)?);
    workbook.push_worksheet(lists.sheet()?);
    workbook.save_to_buffer()
}
