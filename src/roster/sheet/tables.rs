//! Which sheets of a file are part of a roster.

use super::{Problem, Table};
use crate::model::text::{did_you_mean, join, quote};
use crate::model::{Field, GrantField, Ruleset, Severity};
use crate::notation::json::ParseError;
use crate::notation::sheet::Sheet;
use crate::notation::sheet::column::{GRANTS, NAME, Part};
use crate::notation::sheet::layout::{Layout, Subject, lack_of_headings};
use crate::rules::Judge;

#[derive(Clone, Debug, Default)]
pub struct Tables {
    pub read: Vec<Table>,
    /// The name of each other sheet, and why it is not read.
    passed_over: Vec<(String, String)>,
}

impl Table {
    fn unknown_columns(&self) -> impl Iterator<Item = usize> {
        self.used_columns()
            .filter(|index| !self.layout.columns[*index].is_known())
    }

    /// A list of contacts has names too, and may have a `Team`, a `Type` or even an `Active`.
    fn is_of_a_roster(&self, mine: Judge) -> bool {
        let columns = &self.layout.columns;
        let in_slots = columns.iter().filter(|column| column.slot.is_some()).count();
        let only_a_roster_has = |part: Part| match part {
            Part::Own(field) => matches!(
                field,
                Field::Flavour | Field::Cooldown | Field::Glyph | Field::Grant(_, GrantField::Buff)
            ),
            _ => matches!(part, GRANTS | Part::Stamp),
        };
        let names_one_of_mine = || {
            let name = self.position(NAME.into());
            name.is_some_and(|name| self.rows().any(|row| mine.named(row.cell(name)) > 0))
        };
        self.unknown_columns().next().is_none()
            || in_slots > 1
            || columns.iter().any(|column| only_a_roster_has(column.part))
            || names_one_of_mine()
    }
}

fn table_of(mine: Judge, sheet: Sheet) -> Result<Table, String> {
    if sheet.is_hidden {
        return Err("it is hidden".into());
    }
    let layout = Layout::of(mine.rules, &sheet).ok_or_else(|| lack_of_headings(&sheet))?;
    let table = Table { sheet, layout };
    if !table.is_of_a_roster(mine) {
        let unknown = join(
            table
                .unknown_columns()
                .map(|index| quote(&table.layout.headings[index])),
            "and",
        );
        let slots = join(mine.slots().iter().map(|slot| quote(&slot.name)), "or");
        return Err(format!("it has columns such as {unknown}, and none such as {slots}"));
    }
    Ok(table)
}

impl Tables {
    pub fn of(mine: Judge, sheets: Vec<Sheet>) -> Result<Tables, ParseError> {
        let mut tables = Tables::default();
        let is_the_only_one = sheets.len() == 1;
        for sheet in sheets
            .into_iter()
            .filter(|sheet| is_the_only_one || !sheet.rows.is_empty())
        {
            let name = sheet.name.clone();
            match table_of(mine, sheet) {
                Ok(table) => tables.read.push(table),
                Err(cause) => tables.passed_over.push((name, cause)),
            }
        }
        match (tables.read.is_empty(), tables.passed_over.first()) {
            (false, _) => Ok(tables),
            (true, None) => Err(ParseError::new("its sheets are empty")),
            (true, Some((name, cause))) if name.is_empty() => Err(ParseError::new(format!(
                "this is neither a Kitsmith file, a share code nor a roster's spreadsheet: {cause}"
            ))),
            (true, Some((name, cause))) => Err(ParseError::new(format!(
                "no sheet is a roster. In {}: {cause}",
                quote(name)
            ))),
        }
    }

    /// Whatever its headings are, and even if it has none.
    pub fn for_the_user_to_read(rules: &Ruleset, sheet: Sheet) -> Tables {
        let layout = Layout::of(rules, &sheet).unwrap_or_else(|| Layout::without_headings(&sheet));
        Tables {
            read: vec![Table { sheet, layout }],
            passed_over: Vec::new(),
        }
    }

    pub fn count_unknown_columns(&self) -> usize {
        self.read.iter().map(|table| table.unknown_columns().count()).sum()
    }

    /// The sheets and the columns that are not read.
    pub(super) fn omissions(&self, rules: &Ruleset) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (name, cause) in &self.passed_over {
            let message = format!("This sheet is not read: {cause}.");
            problems.push(Problem {
                severity: Severity::Note,
                spot: name.clone(),
                message,
            });
        }
        for table in &self.read {
            let choices = Layout::choices(rules, Subject::Any);
            let known: Vec<String> = choices.into_iter().map(|column| column.heading(rules)).collect();
            for index in table.unknown_columns() {
                let heading = &table.layout.headings[index];
                let others = known
                    .iter()
                    .map(String::as_str)
                    .filter(|other| !other.eq_ignore_ascii_case(heading));
                let message = match heading.as_str() {
                    "" => format!(
                        "This column has no heading, so it is not read. It holds {}.",
                        quote(table.sample(index))
                    ),
                    _ => format!("This column is not read.{}", did_you_mean(heading, others)),
                };
                problems.push(Problem {
                    severity: Severity::Warning,
                    spot: table.spot(None, Some(index)),
                    message,
                });
            }
        }
        problems
    }
}
