//! The mod's keys, unfolded from the compact form in which they are embedded.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::notation::ini::schema::{self, Field, Fields, ListMode, Schema};

pub const HEADER: &str = "AbilityEditor.X2DLCInfo_AbilityEditor";
pub const EDITS: &str = "AbilityEdits";
/// The struct of one of those entries.
pub const ENTRY: &str = "AbilityEdit";
/// Where the mod looks for them.
pub const FILE: &str = "XComAbilityEditor.ini";
pub const LEGACY_HEADER: &str = "AbilityEditor.OPTC_Abilities";
pub const LEGACY_EDITS: &str = "Abilities";
pub const LEGACY_ENTRY: &str = "AbilityNames";

const COMPACT: &str = include_str!("../../../assets/schemas/xcom.json");

/// Unfolded at first use: most XCOM files have no section of the mod's. A test holds that it parses.
pub static SCHEMA: LazyLock<Schema> = LazyLock::new(|| unfold(serde_json::from_str(COMPACT).unwrap_or_default()));

/// A struct's field, with the schema's spelling of its key.
pub fn field(kind: &str, key: &str) -> Option<(&'static str, &'static Field)> {
    let mut fields = SCHEMA.structs.get(kind)?.iter();
    let (key, field) = fields.find(|(name, _)| name.eq_ignore_ascii_case(key))?;
    Some((key, field))
}

/// What a key holds, or each of its elements. It may be a list's mode. Empty for an unknown key or a guard.
pub fn type_of(kind: &str, key: &str) -> &'static str {
    if let Some((_, field)) = field(kind, key) {
        return field.inner_kind();
    }
    let mut modes = SCHEMA
        .structs
        .get(kind)
        .into_iter()
        .flatten()
        .filter_map(|(_, field)| field.mode.as_ref());
    modes.find(|mode| mode.key == key).map_or("", |mode| &mode.kind)
}

/// The schema's spelling of a field, a guard or a mode; any other key stays as it is.
pub fn spelling<'k>(kind: &str, key: &'k str) -> &'k str {
    let mut known = SCHEMA.structs.get(kind).into_iter().flat_map(schema::keys);
    known
        .find(|(name, _)| name.eq_ignore_ascii_case(key))
        .map_or(key, |(name, _)| name)
}

/// One of the mod's top-level keys.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Setting {
    pub header: &'static str,
    pub name: &'static str,
    pub kind: &'static str,
}

/// The schema has each of the mod's sections as a struct, named by its header.
pub static SETTINGS: LazyLock<Vec<Setting>> = LazyLock::new(|| {
    let mut settings = Vec::new();
    for header in [HEADER, LEGACY_HEADER] {
        let Some(fields) = SCHEMA.structs.get(header) else {
            continue;
        };
        for (name, field) in fields {
            let kind = &field.kind;
            settings.push(Setting { header, name, kind });
        }
    }
    settings
});

#[derive(Default, Deserialize)]
struct Compact {
    /// Each struct's keys, grouped under `TYPE`, `guarded TYPE` or `[TYPE] by ENUM`.
    structs: BTreeMap<String, BTreeMap<String, Vec<String>>>,
    enums: BTreeMap<String, Vec<String>>,
}

fn unfold(compact: Compact) -> Schema {
    let mut structs = BTreeMap::new();
    for (struct_name, groups) in compact.structs {
        let mut fields = Fields::new();
        for (group, keys) in &groups {
            for key in keys {
                let (name, field) = unfold_field(group, key);
                fields.insert(name.to_owned(), field);
            }
        }
        structs.insert(struct_name, fields);
    }
    Schema {
        structs,
        enums: compact.enums,
        ignores_empty_lists: true,
    }
}

/// `key` is `Name`, or `Name/ModeKey` for a list whose mode is not called `NameMode`.
fn unfold_field<'k>(group: &str, key: &'k str) -> (&'k str, Field) {
    let (name, mode_key) = match key.split_once('/') {
        Some((name, mode_key)) => (name, mode_key.to_owned()),
        None => (key, format!("{key}Mode")),
    };
    let mut field = Field::default();
    if let Some(kind) = group.strip_prefix("guarded ") {
        field.kind = kind.to_owned();
        field.guard = Some(format!("Set{name}"));
    } else if let Some((kind, mode_kind)) = group.split_once(" by ") {
        field.kind = kind.to_owned();
        field.mode = Some(ListMode {
            key: mode_key,
            kind: mode_kind.to_owned(),
        });
    } else {
        field.kind = group.to_owned();
    }
    (name, field)
}
