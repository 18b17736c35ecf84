//! What a record has in each column.

use crate::model::{FieldPath, Record, Unit};
use crate::notation::sheet::column::Part;
use crate::notation::sheet::value::plain;
use crate::roster::view::card::CardAbility;
use crate::rules::{Judge, Pick};

pub const PLATFORM: &str = "platform";
pub const MADE_UP: &str = "made-up platform";

/// Empty where the record has no such part.
pub fn text(judge: Judge, record: &Record, part: Part) -> String {
    let text = match (part, record) {
        (Part::Field(field), _) => judge.shown(record, &field.into()),
        (Part::Own(index), _) => FieldPath::Own(judge.own_columns()[index].clone()).text(record),
        (Part::Details, _) => Pick::of_draft(record)
            .map(|pick| details(judge, &pick))
            .unwrap_or_default(),
        (Part::Source, Record::Platform(platform)) if platform.example => MADE_UP.into(),
        (Part::Source, Record::Platform(_)) => PLATFORM.into(),
        _ => String::new(),
    };
    plain(&text)
}

pub fn details(judge: Judge, pick: &Pick) -> String {
    CardAbility::of(judge, pick, 0).lines.join("; ")
}

/// The name of the ability in a unit's slot.
pub fn pick_text(judge: Judge, unit: &Unit, slot: usize) -> String {
    let Some(id) = unit.slots.get(&judge.rules.slots[slot].key) else {
        return String::new();
    };
    plain(
        &judge
            .pick(id)
            .map_or_else(|| format!("{id} (missing)"), |pick| pick.title()),
    )
}
