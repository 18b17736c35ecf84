//! Which sheets of a file are part of a roster.

use super::Table;
use super::apply::slot_word;
use super::stamp::Stamps;
use crate::model::record::same_tag;
use crate::model::text::{join, quote};
use crate::model::{Field, GrantField, Ruleset};
use crate::notation::grant_words;
use crate::notation::json::ParseError;
use crate::notation::sheet::column::{Column, GRANTS, NAME, Part};
use crate::notation::sheet::encoding::CodePage;
use crate::notation::sheet::layout::{Layout, is_transposed, lack_of_headings};
use crate::notation::sheet::value::name_key;
use crate::notation::sheet::{Sheet, stacked};
use crate::roster::change::columns;
use crate::roster::results::sheet::ResultsTable;
use crate::rules::Judge;

const TRANSPOSED: &str = "its headings run down the first column. Copy it, and paste it transposed into a new sheet";

#[derive(Clone, Debug, Default)]
pub struct Tables {
    pub read: Vec<Table>,
    pub results: Vec<ResultsTable>,
    /// The names that `Part::Own` counts: mine, and then those that the file brings.
    pub own_columns: Vec<String>,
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
    /// Gives their meaning to the unknown headings that name one of these columns.
    fn find_own_columns(&mut self, rules: &Ruleset, own_columns: &[String]) {
        let mut slots = vec![None];
        if self.layout.has_slots() {
            slots.extend((0..rules.slots.len()).map(Some));
        }
        for (index, slot) in (0..own_columns.len()).flat_map(|index| slots.iter().map(move |slot| (index, *slot))) {
            let column = Column {
                slot,
                part: Part::Own(index),
            };
            let heading = name_key(&column.heading_among(rules, own_columns));
            let is_it =
                |at: &usize| !self.layout.columns[*at].is_known() && name_key(&self.layout.headings[*at]) == heading;
            let found = (0..self.layout.columns.len()).find(is_it);
            if let Some(at) = found
                && self.position(column).is_none()
            {
                self.layout.columns[at] = column;
            }
        }
    }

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
        const SLOT: Part = Part::Field(Field::Slot);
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
                Part::Field(Flavour | Cooldown | Glyph | Grants | Grant(_, GrantField::Buff))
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
        let mut table = Table { sheet, layout };
        table.find_own_columns(mine.rules, mine.own_columns());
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
        let mut tables = Tables {
            own_columns: mine.own_columns().to_vec(),
            ..Tables::default()
        };
        if sheets.len() > 1 {
            sheets.retain(|sheet| !sheet.rows.is_empty());
        }
        let is_alone = sheets.len() == 1;
        for sheet in sheets {
            if let Some(results) = ResultsTable::of(mine.rules, &sheet) {
                tables.results.push(results);
                continue;
            }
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
        if tables.count_unknown_columns() > 0 {
            for name in Stamps::of(&tables.read).columns {
                tables.keep_column(mine.rules, &name);
            }
        }
        match (
            tables.read.is_empty() && tables.results.is_empty(),
            tables.passed_over.first(),
        ) {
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

    /// The index of the own column with this name, which is added if it is new.
    fn own_column(&mut self, name: &str) -> usize {
        let known = self.own_columns.iter().position(|known| same_tag(known, name));
        known.unwrap_or_else(|| {
            self.own_columns.push(name.trim().to_owned());
            self.own_columns.len() - 1
        })
    }

    /// Reads every unknown column with this heading as one of the owner's own. False if there is none.
    pub fn keep_column(&mut self, rules: &Ruleset, name: &str) -> bool {
        let part = Part::Own(self.own_column(name));
        for table in &mut self.read {
            table.find_own_columns(rules, &self.own_columns);
        }
        self.read
            .iter()
            .any(|table| table.layout.columns.iter().any(|column| column.part == part))
    }

    /// The same for one column, whatever it is read as now.
    pub fn keep_column_at(&mut self, rules: &Ruleset, table: usize, column: usize) -> Result<(), String> {
        let name = self.read[table].layout.headings[column].clone();
        columns::check_name(&name)?;
        let part = Part::Own(self.own_column(&name));
        self.read[table].layout.reassign(rules, column, part.into());
        Ok(())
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
