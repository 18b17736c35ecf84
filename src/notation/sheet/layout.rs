//! Where a sheet's headings are, and what they mean together.

use super::column::{BUFF, Column, GRANTS, ID, IDEA, NAME, Part, mentions_a_name, names_an_ability};
use super::{Sheet, SheetRow};
use crate::model::text::{join, quote, shorten};
use crate::model::{Field, Kind, Ruleset};

/// How many rows of titles and remarks may stand above the headings.
pub const MOST_ROWS_ABOVE: usize = 30;

/// What each row of a sheet is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    /// A sheet of composed abilities may hold the platform's too.
    Records(Kind),
    /// It has only columns that units and abilities share, so each row's name tells.
    Any,
    Glossary,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// The index of the first row below the headings.
    pub first_row: usize,
    pub headings: Vec<String>,
    pub columns: Vec<Column>,
}

pub(super) fn is_key(column: &Column) -> bool {
    column.slot.is_none() && matches!(column.part, NAME | ID | Part::User | Part::Gloss)
}

/// Where no heading is plainly the name, one that has the word in it is.
pub(super) fn columns_of(rules: &Ruleset, headings: &[String]) -> Vec<Column> {
    let mut columns: Vec<Column> = headings.iter().map(|cell| Column::read(rules, cell)).collect();
    let is_name = |column: &Column| [NAME.into(), Part::User.into()].contains(column);
    if !columns.iter().any(is_name)
        && count_known(&columns) > 0
        && let Some(index) = (0..columns.len()).find(|at| !columns[*at].is_known() && mentions_a_name(&headings[*at]))
    {
        columns[index] = NAME.into();
    }
    columns
}

pub(super) fn count_known(columns: &[Column]) -> usize {
    columns.iter().filter(|column| column.is_known()).count()
}

/// Whether the headings run down the first column, with a record in each column after it.
pub fn is_transposed(rules: &Ruleset, sheet: &Sheet) -> bool {
    let rows = &sheet.rows[..sheet.rows.len().min(MOST_ROWS_ABOVE)];
    let first_cells: Vec<String> = rows
        .iter()
        .filter_map(|row| row.filled().next())
        .map(String::from)
        .collect();
    let mut down = columns_of(rules, &first_cells);
    down.sort();
    down.dedup();
    let known = count_known(&down);
    let has_fewer = |row: &SheetRow| count_known(&columns_of(rules, &row.cells)) < known;
    known >= 3 && down.iter().any(is_key) && rows.iter().all(has_fewer)
}

/// Whether only an ability has it.
fn is_of_ability(part: Part) -> bool {
    let is_a_units_too = Part::of(Kind::Unit).contains(&part);
    part.can_be_in_a_slot() && !is_a_units_too
}

/// Why no row can be the headings.
pub fn lack_of_headings(sheet: &Sheet) -> String {
    let Some(first) = sheet.rows.first() else {
        return "it is empty".into();
    };
    let cells = first.filled().take(6);
    let found = join(cells.map(|cell| quote(&shorten(cell, 30))), "and");
    format!(
        "no row of headings has a column “Name”; row {} has {found}. Rename one, or choose it in the app",
        first.number
    )
}

impl Layout {
    /// The headings are the first row that has the most known ones, with a name or an id among them.
    pub fn of(rules: &Ruleset, sheet: &Sheet) -> Option<Layout> {
        Layout::best(rules, sheet, |columns| columns.iter().any(is_key))
    }

    /// For headings among which the user has yet to choose the name.
    pub fn without_a_name(rules: &Ruleset, sheet: &Sheet) -> Option<Layout> {
        Layout::best(rules, sheet, |columns| count_known(columns) > 1)
    }

    fn best(rules: &Ruleset, sheet: &Sheet, will_do: fn(&[Column]) -> bool) -> Option<Layout> {
        let mut best: Option<(usize, usize)> = None;
        for (index, row) in sheet.rows.iter().enumerate().take(MOST_ROWS_ABOVE) {
            let columns = columns_of(rules, &row.cells);
            let known = count_known(&columns);
            if will_do(&columns) && best.is_none_or(|(_, most)| known > most) {
                best = Some((index, known));
            }
        }
        let (index, _) = best?;
        let mut headings = sheet.rows[index].cells.clone();
        headings.resize(sheet.width(), String::new());
        if let Some(above) = index.checked_sub(1) {
            put_groups_in_front(rules, &sheet.rows[above], &mut headings);
        }
        let columns = columns_of(rules, &headings);
        let mut layout = Layout {
            first_row: index + 1,
            headings,
            columns,
        };
        layout.resolve_in_context(rules);
        Some(layout)
    }

    /// For cells that were copied without their headings: the user says what each column is.
    pub fn without_headings(sheet: &Sheet) -> Layout {
        let mut columns = vec![Column::UNKNOWN; sheet.width()];
        if let Some(first) = columns.first_mut() {
            *first = NAME.into();
        }
        Layout {
            first_row: 0,
            headings: vec![String::new(); sheet.width()],
            columns,
        }
    }

    pub fn has(&self, part: Part) -> bool {
        self.columns.contains(&part.into())
    }

    /// Whether a column says what each row is about.
    pub fn has_key(&self) -> bool {
        self.columns.iter().any(is_key)
    }

    pub fn has_slots(&self) -> bool {
        self.columns.iter().any(|column| column.slot.is_some())
    }

    pub fn subject(&self) -> Subject {
        let has_any = |fields: &[Field]| fields.iter().any(|field| self.has(Part::Field(*field)));
        let has_grants = self.has(GRANTS) || self.has(BUFF);
        if self.has(Part::Gloss) && self.has(BUFF) {
            Subject::Glossary
        } else if self.has_slots() {
            Subject::Records(Kind::Unit)
        } else if has_any(&[Field::Glyph]) {
            Subject::Records(Kind::Icon)
        } else if has_any(&[Field::Surcharge]) && !has_grants {
            Subject::Records(Kind::Platform)
        } else if has_any(&[Field::Slot]) || self.columns.iter().any(|column| is_of_ability(column.part)) {
            Subject::Records(Kind::Ability)
        } else if has_any(&[Field::Flavour, Field::Look]) || self.has(IDEA) {
            Subject::Records(Kind::Unit)
        } else {
            Subject::Any
        }
    }

    /// The columns that a sheet about this can use.
    pub fn choices(rules: &Ruleset, subject: Subject) -> Vec<Column> {
        let mut of_ability = Part::of(Kind::Ability);
        of_ability.extend([Part::Details, Part::Field(Field::Surcharge), Part::Source]);
        of_ability.extend(Part::of_grants(rules));

        let mut parts = match subject {
            Subject::Records(Kind::Ability) => [of_ability.clone(), vec![Part::User]].concat(),
            Subject::Records(kind) => Part::of(kind),
            Subject::Any => Part::of(Kind::Unit),
            Subject::Glossary => vec![BUFF, Part::Gloss],
        };
        if subject == Subject::Any {
            parts.extend(of_ability.iter().filter(|part| !Part::of(Kind::Unit).contains(part)));
        }
        let mut columns: Vec<Column> = parts.into_iter().map(Column::from).collect();
        if matches!(subject, Subject::Records(Kind::Unit) | Subject::Any) {
            for slot in 0..rules.slots.len() {
                let parts = of_ability.iter().filter(|part| part.can_be_in_a_slot());
                columns.extend(parts.map(|part| Column::in_slot(slot, *part)));
            }
        }
        columns
    }

    /// Another column that meant the same is no longer read.
    pub fn reassign(&mut self, rules: &Ruleset, index: usize, column: Column) {
        for other in &mut self.columns {
            if *other == column && column.part.joiner().is_none() {
                *other = Column::UNKNOWN;
            }
        }
        if let Some(chosen) = self.columns.get_mut(index) {
            *chosen = column;
        }
        self.drop_unusable(rules);
    }

    fn replace(&mut self, from: Part, to: Part) {
        if !self.has(to)
            && let Some(column) = self.columns.iter_mut().find(|column| **column == from.into())
        {
            column.part = to;
        }
    }

    /// Gives each heading the meaning that it has beside the others.
    fn resolve_in_context(&mut self, rules: &Ruleset) {
        if self.has_slots() {
            self.give_slots_to_ability_names(rules);
            self.replace(Part::User, NAME);
            self.replace(Part::Field(Field::Icon), Part::Field(Field::Look));
            self.take_lone_description_for_flavour();
            self.give_slots_to_ability_columns(rules);
        } else if self.subject() != Subject::Records(Kind::Ability) {
            self.replace(Part::User, NAME);
        }
        self.number_repeated_grant_fields();
        self.drop_unusable(rules);
    }

    /// Beside `Passive` and `Ultimate`, `Skill` is the slot that has no column.
    fn give_slots_to_ability_names(&mut self, rules: &Ruleset) {
        for index in 0..self.columns.len() {
            if names_an_ability(&self.headings[index]) {
                let mut names = (0..rules.slots.len()).map(|slot| Column::in_slot(slot, NAME));
                self.columns[index] = names
                    .find(|name| !self.columns.contains(name))
                    .unwrap_or(Column::UNKNOWN);
            }
        }
    }

    fn take_lone_description_for_flavour(&mut self) {
        let description = Part::Field(Field::Description);
        let before_abilities = self.columns.iter().take_while(|column| column.slot.is_none());
        let leads = before_abilities.into_iter().any(|column| column.part == description);
        if leads || self.columns.iter().filter(|column| column.part == description).count() == 1 {
            self.replace(description, Part::Field(Field::Flavour));
        }
    }

    /// A lone `BP` is that of the only slot with a choice of it. Anything else goes with the ability on its left.
    fn give_slots_to_ability_columns(&mut self, rules: &Ruleset) {
        let as_read = self.columns.clone();
        let mut on_the_left = None;
        for column in &mut self.columns {
            on_the_left = column.slot.or(on_the_left);
            if column.slot.is_some() || !is_of_ability(column.part) {
                continue;
            }
            let is_alone = as_read.iter().filter(|other| *other == column).count() == 1;
            column.slot = match only_slot_with_a_choice(rules, column.part) {
                Some(slot) if is_alone => Some(slot),
                _ => on_the_left,
            };
        }
    }

    /// `Buff, Target, Buff, Target` are two grants.
    fn number_repeated_grant_fields(&mut self) {
        for index in 0..self.columns.len() {
            while let Part::Field(Field::Grant(grant, field)) = self.columns[index].part
                && self.columns[..index].contains(&self.columns[index])
            {
                self.columns[index].part = Part::Field(Field::Grant(grant + 1, field));
            }
        }
    }

    fn drop_unusable(&mut self, rules: &Ruleset) {
        let subject = self.subject();
        let usable = Layout::choices(rules, subject);
        for index in 0..self.columns.len() {
            let column = self.columns[index];
            let is_usable = match column.part {
                Part::Stamp | Part::Derived | Part::Own(_) => true,
                Part::Field(Field::Grant(..)) => column.slot.is_some() || usable.contains(&BUFF.into()),
                _ => usable.contains(&column),
            };
            let may_repeat = column.part.joiner().is_some() || column.part == Part::Derived;
            if !is_usable || (!may_repeat && self.columns[..index].contains(&column)) {
                self.columns[index] = Column::UNKNOWN;
            }
        }
    }
}

fn only_slot_with_a_choice(rules: &Ruleset, part: Part) -> Option<usize> {
    let Part::Field(field) = part else { return None };
    let cost = field.as_use_cost()?;
    let mut with_a_choice = Vec::new();
    for (index, slot) in rules.slots.iter().enumerate() {
        if slot
            .compose
            .as_ref()
            .is_some_and(|envelope| envelope.range(cost).fixed().is_none())
        {
            with_a_choice.push(index);
        }
    }
    match with_a_choice[..] {
        [only] => Some(only),
        _ => None,
    }
}

fn is_slot(column: &Column) -> bool {
    column.slot.is_some() && column.part == NAME
}

/// Whether the row could be the upper one of headings in two rows.
pub fn names_slots(rules: &Ruleset, row: &SheetRow) -> bool {
    columns_of(rules, &row.cells).into_iter().filter(is_slot).count() > 1
}

/// Headings in two rows: `Active` above `Name`, `Effect` and `BP`.
fn put_groups_in_front(rules: &Ruleset, above: &SheetRow, headings: &mut [String]) {
    if !names_slots(rules, above) {
        return;
    }
    let groups = columns_of(rules, &above.cells);
    let mut group = "";
    for (index, heading) in headings.iter_mut().enumerate() {
        if !above.cell(index).is_empty() {
            group = if is_slot(&groups[index]) { above.cell(index) } else { "" };
        }
        if heading.is_empty() {
            above.cell(index).clone_into(heading);
        } else if !group.is_empty()
            && heading != group
            && !matches!(
                Column::read(rules, heading).part,
                Part::Field(Field::Tags | Field::Notes)
            )
        {
            *heading = format!("{group} {heading}");
        }
    }
}
