//! Which sheets of a file are part of a roster.

use super::Table;
use super::apply::slot_word;
use crate::model::text::{join, quote};
use crate::model::{Field, GrantField};
use crate::notation::grant_words;
use crate::notation::json::ParseError;
use crate::notation::sheet::column::{GRANTS, NAME, Part};
use crate::notation::sheet::encoding::CodePage;
use crate::notation::sheet::layout::{Layout, is_transposed, lack_of_headings};
use crate::notation::sheet::{Sheet, stacked};
use crate::rules::Judge;

const TRANSPOSED: &str = "its headings run down the first column. Copy it, and paste it transposed into a new sheet";

#[derive(Clone, Debug, Default)]
pub struct Tables {
    pub read: Vec<Table>,
    /// The name of each other sheet, and why it is not read.
    pub(super) passed_over: Vec<(String, String)>,
    /// For a text file that is not Unicode.
    pub code_page: Option<CodePage>,
}

/// What the user can be asked, where a table would otherwise be refused.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Asking {
    #[default]
    Nothing,
    /// Which column is the name.
    NameColumn,
    /// For cells that were pasted, which are meant for this library whatever their headings are.
    AnyColumn,
}

impl Table {
    pub(super) fn unknown_columns(&self) -> impl Iterator<Item = usize> {
        self.used_columns()
            .filter(|index| !self.layout.columns[*index].is_known())
    }

    /// The first cells of a column that are not empty, which are enough to tell what it holds.
    fn first_values(&self, part: Part) -> impl Iterator<Item = &str> {
        let column = self.position(part.into());
        let cells = self.rows().take(200).filter_map(move |row| Some(row.cell(column?)));
        cells.filter(|cell| !cell.is_empty())
    }

    /// A list of contacts has names too, and may have a `Team` or even an `Active`. A list of another game's items has
    /// a `Type` and an `Effect`, but with other words in them.
    fn check_is_of_a_roster(&self, mine: Judge) -> Result<(), String> {
        const SLOT: Part = Part::Own(Field::Slot);
        let columns = &self.layout.columns;
        let names_one_of_mine = || {
            let name = self.position(NAME.into());
            name.is_some_and(|name| self.rows().any(|row| mine.named(row.cell(name)) > 0))
        };
        if self.layout.has(Part::Stamp)
            || columns.iter().filter(|column| column.slot.is_some()).count() > 1
            || self
                .first_values(GRANTS)
                .any(|cell| grant_words::read(mine.rules, cell).is_ok())
            || names_one_of_mine()
        {
            return Ok(());
        }
        let slots = join(mine.slots().iter().map(|slot| quote(&slot.name)), "or");
        let mut slot_cells = self.first_values(SLOT).chain([self.sheet.name.as_str()]);
        let names_a_slot = slot_cells.any(|cell| slot_word(mine.rules, cell).is_some());
        if !names_a_slot && let Some(kind) = self.first_values(SLOT).next() {
            return Err(format!(
                "its rows are of types such as {}, and none is {slots}",
                quote(kind)
            ));
        }
        let has_other_effects = !names_a_slot && self.first_values(GRANTS).next().is_some();
        let only_a_roster_has = |part: Part| {
            use Field::{Cooldown, Flavour, Glyph, Grant, Grants};
            matches!(
                part,
                Part::Own(Flavour | Cooldown | Glyph | Grants | Grant(_, GrantField::Buff))
            )
        };
        if self.unknown_columns().next().is_none()
            || (!has_other_effects && columns.iter().any(|column| only_a_roster_has(column.part)))
        {
            return Ok(());
        }
        let unknown = self.unknown_columns().map(|index| quote(&self.layout.headings[index]));
        Err(format!(
            "it has columns such as {}, and none such as {slots}",
            join(unknown, "and")
        ))
    }
}

fn table_of(mine: Judge, sheet: Sheet, asking: Asking, is_alone: bool) -> Result<Table, String> {
    if sheet.is_hidden {
        return Err("it is hidden".into());
    }
    if is_transposed(mine.rules, &sheet) {
        return Err(TRANSPOSED.into());
    }
    if let Some(layout) = Layout::of(mine.rules, &sheet) {
        let table = Table { sheet, layout };
        let is_for_the_user_to_read = asking == Asking::AnyColumn && table.unknown_columns().next().is_some();
        if !is_for_the_user_to_read {
            table.check_is_of_a_roster(mine)?;
        }
        return Ok(table);
    }
    let can_ask = asking != Asking::Nothing;
    let layout = match Layout::without_a_name(mine.rules, &sheet) {
        Some(layout) if can_ask => layout,
        None if can_ask && is_alone && sheet.width() > 1 => Layout::without_headings(&sheet),
        _ => return Err(lack_of_headings(&sheet)),
    };
    Ok(Table { sheet, layout })
}

impl Tables {
    pub fn of(mine: Judge, mut sheets: Vec<Sheet>, asking: Asking) -> Result<Tables, ParseError> {
        let mut tables = Tables::default();
        if sheets.len() > 1 {
            sheets.retain(|sheet| !sheet.rows.is_empty());
        }
        let is_alone = sheets.len() == 1;
        for sheet in sheets {
            let parts = if sheet.is_hidden {
                vec![sheet]
            } else {
                stacked::split(mine.rules, sheet)
            };
            let is_stacked = parts.len() > 1;
            for part in parts {
                let mut name = part.name.clone();
                if is_stacked && let Some(first) = part.rows.first() {
                    name = format!("{name} from row {}", first.number).trim_start().to_owned();
                }
                match table_of(mine, part, asking, is_alone) {
                    Ok(table) => tables.read.push(table),
                    Err(cause) => tables.passed_over.push((name, cause)),
                }
            }
        }
        match (tables.read.is_empty(), tables.passed_over.first()) {
            (false, _) => Ok(tables),
            (true, None) => Err(ParseError::new("its sheets are empty")),
            (true, Some((_, cause))) if cause == TRANSPOSED => Err(ParseError::new(TRANSPOSED)),
            (true, Some((name, cause))) if name.is_empty() => Err(ParseError::new(format!(
                "this is neither a Kitsmith file, a share code nor a roster's spreadsheet: {cause}"
            ))),
            (true, Some((name, cause))) => Err(ParseError::new(format!(
                "no sheet is a roster. In {}: {cause}",
                quote(name)
            ))),
        }
    }

    /// Whether the user has to say what some columns hold.
    pub fn lack_headings(&self) -> bool {
        self.read
            .iter()
            .any(|table| table.layout.first_row == 0 || !table.layout.has_key())
    }

    pub fn count_unknown_columns(&self) -> usize {
        self.read.iter().map(|table| table.unknown_columns().count()).sum()
    }
}
