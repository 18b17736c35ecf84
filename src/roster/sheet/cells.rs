//! What a record has in each column.

use crate::model::{Field, GrantField, Record, Unit};
use crate::notation::sheet::column::Part;
use crate::notation::sheet::value::plain;
use crate::roster::view::card::CardAbility;
use crate::rules::{Judge, Pick, describe};

pub const PLATFORM: &str = "platform";
pub const MADE_UP: &str = "made-up platform";

fn field_text(judge: Judge, record: &Record, field: Field) -> String {
    let text = field.text(record);
    let name = match field {
        Field::Slot => judge.rules.slot_name(&text),
        Field::Look | Field::Icon => judge.look_name(&text),
        Field::Grant(_, GrantField::Buff) => judge.rules.buff_name(&text),
        Field::Grant(_, GrantField::Target) => judge.rules.target_name(&text),
        _ => &text,
    };
    name.to_owned()
}

/// Empty where the record has no such part.
pub fn text(judge: Judge, record: &Record, part: Part) -> String {
    let text = match (part, record) {
        (Part::Id, _) => record.id().to_string(),
        (Part::Own(field), _) => field_text(judge, record, field),
        (Part::Grants, Record::Ability(ability)) => describe::grants(judge.rules, ability).join("; "),
        (Part::Details, _) => Pick::of_draft(record)
            .map(|pick| details(judge, &pick))
            .unwrap_or_default(),
        (Part::Source, Record::Platform(platform)) if platform.example => MADE_UP.into(),
        (Part::Source, Record::Platform(_)) => PLATFORM.into(),
        (Part::Idea, _) if record.is_idea() => "yes".into(),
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
