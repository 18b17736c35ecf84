//! The workbook's short sheet of rules.

use rust_xlsxwriter::{Worksheet, XlsxError};

use super::{fit_row, heading_format, text_format};
use crate::export::reference::{buff_rows, limit_rows};
use crate::model::Mode;
use crate::model::text::{count, join, plural};
use crate::notation::sheet::RULES_SHEET;
use crate::notation::sheet::value::plain;
use crate::rules::grant::GrantRules;
use crate::rules::{Judge, describe};

const WIDTHS: [f64; 5] = [26.0, 14.0, 22.0, 22.0, 52.0];

fn advice(judge: Judge) -> Vec<String> {
    let rules = judge.rules;
    let unit = &rules.terms.unit;
    let slots = join(judge.slots().iter().map(|slot| &slot.name), "and");
    let mut lines = vec![format!(
        "Each {unit} is a row: a name ({} characters), and its {slots} from the dropdowns. A name alone is an idea.",
        rules.text.unit_name
    )];
    if rules.mode() == Mode::Compose {
        lines.push(format!(
            "Each ability is a row on Abilities, with a name, a slot and {} different buffs. It then shows in the dropdowns.",
            rules.grants
        ));
        lines.push("The shaded columns work themselves out as you edit, so type nothing into them.".into());
        lines.push("Leave out a number that has only one legal value. An empty description is written for you.".into());
        lines.push(
            "The game's own abilities go on Platform, each with the surcharge that it adds to its slot's points."
                .into(),
        );
    }
    if let Some(cap) = judge.options.cap() {
        let base: i64 = judge.total(&vec![None; judge.slots().len()]).known();
        lines.push(format!(
            "The slots cost {}, and the {} is {cap}.",
            count(base, "point"),
            rules.terms.budget
        ));
    }
    if !judge.options.banned_tags.is_empty() {
        lines.push(format!(
            "Abilities with these tags are banned: {}.",
            judge.options.banned_tags.join(", ")
        ));
    }
    lines.push(format!(
        "Add, edit and sort rows freely, and send the file back. Deleting a row deletes nothing; say so in Notes. \
         The grey Id and Kitsmith columns tell Kitsmith which {} you started from, so leave them in.",
        plural(unit)
    ));
    lines
}

pub(super) fn sheet(judge: Judge) -> Result<Worksheet, XlsxError> {
    let rules = judge.rules;
    let mut sheet = Worksheet::new();
    sheet
        .set_name(RULES_SHEET)?
        .set_screen_gridlines(false)
        .set_landscape()
        .set_print_fit_to_pages(1, 0);
    for (column, width) in (0..).zip(WIDTHS) {
        sheet.set_column_width(column, width)?;
    }
    let last_column = WIDTHS.len() as u16 - 1;
    sheet.merge_range(
        0,
        0,
        0,
        last_column,
        &plain(&format!("Designing for {}", rules.name)),
        &heading_format(),
    )?;
    let mut row = 1;
    for line in advice(judge) {
        sheet.merge_range(row, 0, row, last_column, &plain(&line), &text_format())?;
        fit_row(&mut sheet, row, [(line.as_str(), WIDTHS.iter().sum())].into_iter())?;
        row += 1;
    }
    if rules.mode() == Mode::Catalog {
        return Ok(sheet);
    }

    let slots: Vec<GrantRules> = rules
        .slot_kinds()
        .filter_map(|slot| GrantRules::of(rules, &slot.takes))
        .collect();
    for (title, last_heading, rows) in [
        ("Limits", "", limit_rows(&slots)),
        ("Legal targets", "Also", buff_rows(rules, &slots)),
    ] {
        row += 1;
        let headings = [title]
            .into_iter()
            .chain(slots.iter().map(|slot| slot.slot.name.as_str()))
            .chain([last_heading]);
        for (column, heading) in (0..).zip(headings) {
            sheet.write_string_with_format(row, column, plain(heading), &heading_format())?;
        }
        row += 1;
        for cells in rows {
            fit_row(&mut sheet, row, cells.iter().map(String::as_str).zip(WIDTHS))?;
            for (column, cell) in (0..).zip(cells) {
                sheet.write_string_with_format(
                    row,
                    column,
                    plain(&describe::with_names(rules, &cell)),
                    &text_format(),
                )?;
            }
            row += 1;
        }
    }
    Ok(sheet)
}
