//! Several tables on one sheet, one below the other.

use super::layout::{MOST_ROWS_ABOVE, columns_of, count_known, is_key, names_slots};
use super::{Sheet, SheetRow};
use crate::model::Ruleset;

fn is_headings(rules: &Ruleset, row: &SheetRow) -> bool {
    let columns = columns_of(rules, &row.cells);
    let (known, filled) = (count_known(&columns), row.filled().count());
    columns.iter().any(is_key) && ((known >= 3 && known * 3 >= filled) || (known == 2 && filled == 2))
}

fn follows_a_gap(rows: &[SheetRow], index: usize) -> bool {
    index == 0 || rows[index - 1].number + 1 < rows[index].number
}

/// Reading every row as headings would be slow, so only the likely ones are tried.
fn may_be_headings(rows: &[SheetRow], index: usize) -> bool {
    let is_usual = |cell: &str| {
        ["name", "ability", "unit"]
            .iter()
            .any(|word| cell.eq_ignore_ascii_case(word))
    };
    follows_a_gap(rows, index) || follows_a_gap(rows, index - 1) || rows[index].filled().take(3).any(is_usual)
}

/// A sheet for each table. Headings that are only repeated start no new one.
pub fn split(rules: &Ruleset, mut sheet: Sheet) -> Vec<Sheet> {
    let rows = &sheet.rows;
    let Some(mut current) = rows
        .iter()
        .take(MOST_ROWS_ABOVE)
        .position(|row| is_headings(rules, row))
    else {
        return vec![sheet];
    };
    let mut starts = Vec::new();
    for index in current + 1..rows.len() {
        if !may_be_headings(rows, index)
            || rows[index].cells == rows[current].cells
            || !is_headings(rules, &rows[index])
        {
            continue;
        }
        // Headings with no rows of their own are the upper half of these.
        if index > current + 1 {
            let above = &rows[index - 1];
            let is_title = above.filled().count() == 1 && follows_a_gap(rows, index - 1);
            starts.push(index - usize::from(is_title || names_slots(rules, above)));
        }
        current = index;
    }
    let mut tables = Vec::new();
    for start in starts.into_iter().rev() {
        tables.push(Sheet {
            name: sheet.name.clone(),
            is_hidden: sheet.is_hidden,
            comments: sheet.comments.split_off(&(sheet.rows[start].number, 0)),
            rows: sheet.rows.split_off(start),
        });
    }
    tables.push(sheet);
    tables.reverse();
    tables
}
