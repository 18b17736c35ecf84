//! The values that the workbook's dropdowns offer, on a hidden sheet.

use std::collections::BTreeSet;

use rust_xlsxwriter::{DataValidation, DataValidationErrorStyle, Formula, Worksheet, XlsxError, column_number_to_name};

use super::ABILITIES_SHEET;
use crate::model::{Field, GrantField, Icon, Slot, UseCost};
use crate::notation::sheet::LISTS_SHEET;
use crate::notation::sheet::column::{Column, IDEA, NAME, Part};
use crate::notation::sheet::value::plain;
use crate::rules::grant::GrantRules;
use crate::rules::{Judge, Source};

/// How many of a slot's composed abilities a list follows, beyond those that there are.
const MOST_NEW: usize = 60;
/// Past this many, following the sheet would make it slow to edit.
const MOST_FOLLOWED: usize = 500;

struct List {
    /// The columns that offer it.
    column: Column,
    values: Vec<String>,
    /// The name of the slot, and its abilities with their rows on their sheet. They come after the values, by
    /// formula, so that one which is added or renamed there is offered at once.
    followed: Option<(String, Vec<(usize, String)>)>,
}

pub(super) struct Lists {
    lists: Vec<List>,
    /// The letters of the columns of names and of slots on the sheet of abilities.
    letters: [String; 2],
}

/// rust_xlsxwriter takes the type of a formula's saved result from its text, so `007` or `NaN` would be a number.
fn can_be_a_result(name: &str) -> bool {
    name.parse::<f64>().is_err() && !matches!(name, "TRUE" | "FALSE") && !name.starts_with('#')
}

impl List {
    fn of<S: ToString>(part: Part, values: impl IntoIterator<Item = S>) -> List {
        let values = values.into_iter().map(|value| plain(&value.to_string())).collect();
        List {
            column: part.into(),
            values,
            followed: None,
        }
    }

    fn of_slot(judge: Judge, index: usize, slot: &Slot) -> List {
        let mut composed = Vec::new();
        for (row, ability) in (2..).zip(&judge.library.abilities) {
            if *ability.slot == slot.takes {
                composed.push((row, plain(&ability.name)));
            }
        }
        let is_followed = slot.compose.is_some() && composed.len() <= MOST_FOLLOWED;
        let mut values = Vec::new();
        for pick in judge
            .all_picks()
            .filter(|pick| pick.fits(slot) && judge.check_ban(pick).is_none())
        {
            let name = plain(&pick.title());
            if !(is_followed && matches!(pick.source, Source::Composed(_)) && can_be_a_result(&name)) {
                values.push(name);
            }
        }
        let followed = is_followed.then(|| (plain(judge.rules.slot_name(&slot.takes)), composed));
        List {
            column: Column::in_slot(index, NAME),
            values,
            followed,
        }
    }

    fn len(&self) -> usize {
        self.values.len()
            + self
                .followed
                .as_ref()
                .map_or(0, |(_, abilities)| abilities.len() + MOST_NEW)
    }
}

fn number_lists(slots: &[GrantRules]) -> Vec<List> {
    const MOST_NUMBERS: usize = 200;
    let mut lists = Vec::new();
    for cost in UseCost::ALL {
        let ranges = slots.iter().map(|slot| slot.envelope.range(cost));
        let numbers: BTreeSet<i64> = ranges
            .flat_map(|range| (range.min..=range.max).take(MOST_NUMBERS))
            .collect();
        lists.push(List::of(Part::Field(cost.field()), numbers));
    }
    for field in GrantField::numbers().filter(|field| field.unit().is_some()) {
        let mut numbers = BTreeSet::new();
        for slot in slots {
            numbers.extend(slot.pairs().flat_map(|pair| slot.legal_numbers(&pair, field)).flatten());
        }
        lists.push(List::of(Part::Field(Field::Grant(0, field)), numbers));
    }
    lists
}

impl Lists {
    pub fn of(judge: Judge, ability_columns: &[Column]) -> Lists {
        let rules = judge.rules;
        let mut lists: Vec<List> = (0..)
            .zip(judge.slots())
            .map(|(index, slot)| List::of_slot(judge, index, slot))
            .collect();
        let icons = judge.icons().filter(|icon| icon.suits(Icon::FOR_ABILITIES));
        lists.extend([
            List::of(Part::Field(Field::Slot), rules.slot_kinds().map(|slot| &slot.name)),
            List::of(
                Part::Field(Field::Grant(0, GrantField::Buff)),
                rules.buffs.iter().map(|buff| buff.label()),
            ),
            List::of(
                Part::Field(Field::Grant(0, GrantField::Target)),
                rules.targets.iter().map(|target| target.label()),
            ),
            List::of(
                Part::Field(Field::Look),
                judge.looks().into_iter().map(|(_, name)| name),
            ),
            List::of(Part::Field(Field::Icon), icons.map(Icon::label)),
            List::of(IDEA, ["yes", "no"]),
        ]);
        let slots: Vec<GrantRules> = rules
            .slot_kinds()
            .filter_map(|slot| GrantRules::of(rules, &slot.takes))
            .collect();
        lists.extend(number_lists(&slots));

        let letters = [NAME, Part::Field(Field::Slot)].map(|part| {
            let position = ability_columns.iter().position(|column| column.part == part);
            column_number_to_name(position.unwrap_or(0) as u16)
        });
        Lists { lists, letters }
    }

    /// Anything else may still be typed, after a warning.
    pub fn dropdown(&self, mut column: Column) -> Option<DataValidation> {
        if let Part::Field(Field::Grant(_, field)) = column.part {
            column.part = Part::Field(Field::Grant(0, field));
        }
        let (index, list) = (0..)
            .zip(&self.lists)
            .find(|(_, list)| list.column == column && list.len() > 0)?;
        let letters = column_number_to_name(index);
        let range = Formula::new(format!("={LISTS_SHEET}!${letters}$2:${letters}${}", list.len() + 1));
        let validation = DataValidation::new().allow_list_formula(range);
        let warning = "That is not on the list. If you keep it, the import will say whether it is legal.";
        validation
            .set_error_style(DataValidationErrorStyle::Warning)
            .set_error_message(warning)
            .ok()
    }

    /// Each formula finds the next row of the slot, after the one above it. These functions are in every spreadsheet,
    /// and no cell is named that deleting a row could take away.
    fn write_followed(&self, sheet: &mut Worksheet, index: u16, list: &List) -> Result<(), XlsxError> {
        let Some((slot_name, abilities)) = &list.followed else {
            return Ok(());
        };
        let [names, slots] = self
            .letters
            .each_ref()
            .map(|letters| format!("{ABILITIES_SHEET}!${letters}:${letters}"));
        let helper = index + self.lists.len() as u16;
        let helper_letters = column_number_to_name(helper);
        sheet.write_string(0, helper, slot_name)?;
        for count in 0..abilities.len() + MOST_NEW {
            let row = (list.values.len() + count + 1) as u32;
            let after = if count == 0 {
                "1".into()
            } else {
                format!("{helper_letters}{row}")
            };
            let rest = format!("INDEX({slots},{after}+1):INDEX({slots},ROWS({slots}))");
            let position = format!("=IFERROR({after}+MATCH({helper_letters}$1,{rest},0),\"\")");
            let name = format!(
                "=IF({helper_letters}{0}=\"\",\"\",INDEX({names},{helper_letters}{0}))",
                row + 1
            );

            let known = abilities.get(count);
            let known_position = known.map_or(String::new(), |(position, _)| position.to_string());
            sheet.write_formula(row, helper, Formula::new(position).set_result(known_position))?;
            let known_name = known
                .map(|(_, name)| name.as_str())
                .filter(|name| can_be_a_result(name));
            sheet.write_formula(
                row,
                index,
                Formula::new(name).set_result(known_name.unwrap_or_default()),
            )?;
        }
        Ok(())
    }

    pub fn sheet(&self) -> Result<Worksheet, XlsxError> {
        let mut sheet = Worksheet::new();
        sheet
            .set_name(LISTS_SHEET)?
            .set_hidden(true)
            .set_formula_result_default("");
        for (index, list) in (0..).zip(&self.lists) {
            for (row, value) in (1..).zip(&list.values) {
                match value.parse::<i32>() {
                    Ok(number) if list.column.part.is_number() => sheet.write_number(row, index, number)?,
                    _ => sheet.write_string(row, index, value)?,
                };
            }
            self.write_followed(&mut sheet, index, list)?;
        }
        Ok(sheet)
    }
}
