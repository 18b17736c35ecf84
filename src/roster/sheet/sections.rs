//! Rows such as `Blue team`, which head the rows below them.

use foldhash::HashMap;

use super::Table;
use super::reader::Reader;
use crate::model::text::fold;
use crate::model::{Field, Kind};
use crate::notation::sheet::SheetRow;
use crate::notation::sheet::column::{NAME, Part};
use crate::notation::sheet::layout::Subject;

fn only_cell(row: &SheetRow) -> Option<&str> {
    let mut cells = row.filled();
    match (cells.next(), cells.next()) {
        (Some(only), None) if row.errors.is_empty() => Some(only),
        _ => None,
    }
}

fn names_a_group(text: &str) -> bool {
    text.ends_with(':')
        || fold(text)
            .split(' ')
            .any(|word| matches!(word, "team" | "faction" | "side"))
}

impl Reader<'_> {
    /// The tag that each heading gives, by its row's number. A name alone may as well be an idea, so it heads a section
    /// only if fuller rows follow it, and either its words say so or the whole table is laid out in sections.
    pub(super) fn section_headings<'t>(&self, table: &Table, rows: &[&'t SheetRow]) -> HashMap<usize, &'t str> {
        let mut headings = HashMap::default();
        if table.layout.has(Part::Stamp) || matches!(table.layout.subject(), Subject::Any | Subject::Glossary) {
            return headings;
        }
        let first_column = table.used_columns().next();
        let columns = [
            first_column,
            table.position(NAME.into()),
            table.position(Part::Field(Field::Tags).into()),
        ];
        for pair in rows.windows(2) {
            if let Some(text) = only_cell(pair[0])
                && only_cell(pair[1]).is_none()
                && columns.iter().flatten().any(|column| pair[0].cell(*column) == text)
                && self.named(text).is_empty()
            {
                headings.insert(pair[0].number, text);
            }
        }
        let is_list_of_ideas = table.layout.subject() == Subject::Records(Kind::Unit) && !table.layout.has_slots();
        let is_in_sections = !is_list_of_ideas && headings.len() > 1 && headings.contains_key(&rows[0].number);
        headings.retain(|_, text| {
            let is_heading = is_in_sections || names_a_group(text);
            *text = text.trim_matches([' ', ':', '#', '*', '-', '=']);
            is_heading && !text.is_empty()
        });
        headings
    }
}
