//! What a patch calls the fields, and the schema that follows from that.

use crate::model::text::capital;
use crate::model::{Field, GrantField, Holds, Kind, Ruleset, Slot};
use crate::notation::ini::schema::{self, Schema};

pub const SECTION: &str = "Kitsmith";

/// One of the two lists of edits that a patch may have.
pub struct List {
    pub kind: Kind,
    pub key: &'static str,
    /// The schema's name for one of its edits.
    pub structure: &'static str,
    /// The key that gives the id of the record to edit.
    pub id_key: &'static str,
}

pub const ABILITY_EDITS: List = List {
    kind: Kind::Ability,
    key: "AbilityEdits",
    structure: "AbilityEdit",
    id_key: "Ability",
};
pub const UNIT_EDITS: List = List {
    kind: Kind::Unit,
    key: "UnitEdits",
    structure: "UnitEdit",
    id_key: "Unit",
};
pub const LISTS: [&List; 2] = [&ABILITY_EDITS, &UNIT_EDITS];

/// `BpCost` for `bp_cost`.
pub fn field_key(field: Field) -> String {
    field.key().split('_').map(capital).collect()
}

pub fn grant_key(field: GrantField) -> String {
    field_key(Field::Grant(0, field))
}

/// `Passive`, or `Slot1` for "Slot 1".
pub fn slot_key(slot: &Slot) -> String {
    slot.name.chars().filter(|c| c.is_alphanumeric()).collect()
}

/// The fields of a kind of record that a patch can set.
pub fn patchable(kind: Kind) -> impl Iterator<Item = Field> {
    Field::of(kind).iter().copied().filter(|field| field.is_in_game())
}

fn add_guarded(schema: &mut Schema, structure: &str, key: String, holds: Holds) {
    let kind = match holds {
        Holds::Text | Holds::List => "string",
        Holds::Reference | Holds::Flag => "name",
        Holds::Number => "int",
    };
    let field = schema::Field {
        kind: kind.into(),
        guard: Some(format!("Set{key}")),
        ..schema::Field::default()
    };
    schema.structs.entry(structure.into()).or_default().insert(key, field);
}

/// The asset has what steers an edit; the fields to set come from the table of fields and from the ruleset.
pub fn schema(rules: &Ruleset) -> Schema {
    let asset = include_str!("../../../../assets/schemas/kitsmith.json");
    let mut schema: Schema = serde_json::from_str(asset).unwrap_or_default();
    for list in LISTS {
        for field in patchable(list.kind) {
            add_guarded(&mut schema, list.structure, field_key(field), field.holds());
        }
    }
    for field in GrantField::all().filter(|field| *field != GrantField::Buff) {
        add_guarded(
            &mut schema,
            "GrantEdit",
            grant_key(field),
            Field::Grant(0, field).holds(),
        );
    }
    for slot in &rules.slots {
        add_guarded(&mut schema, UNIT_EDITS.structure, slot_key(slot), Holds::Reference);
    }
    schema
}
