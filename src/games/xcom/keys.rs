//! The mod's keys, unfolded from the compact form in which they are embedded.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::notation::ini::schema::{Field, Schema};

/// Unfolded at first use: most XCOM files have no section of the mod's. A test holds that it parses.
pub static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    unfold(serde_json::from_str(include_str!("../../../assets/schemas/xcom.json")).unwrap_or_default())
});

#[derive(Default, Deserialize)]
struct Compact {
    /// Each struct's keys, grouped under `TYPE`, `guarded TYPE` or `[TYPE] by ENUM`.
    structs: BTreeMap<String, BTreeMap<String, Vec<String>>>,
    enums: BTreeMap<String, Vec<String>>,
}

fn field(group: &str, key: &str) -> (String, Field) {
    let (name, mode) = key
        .split_once('/')
        .map_or((key, format!("{key}Mode")), |(name, mode)| (name, mode.into()));
    let field = match (group.strip_prefix("guarded "), group.split_once(" by ")) {
        (Some(kind), _) => Field {
            kind: kind.into(),
            guard: Some(format!("Set{name}")),
            ..Field::default()
        },
        (_, Some((kind, modes))) => Field {
            kind: kind.into(),
            mode: Some((mode, modes.into())),
            ..Field::default()
        },
        _ => Field {
            kind: group.into(),
            ..Field::default()
        },
    };
    (name.into(), field)
}

fn unfold(Compact { structs, enums }: Compact) -> Schema {
    let structs = structs.into_iter().map(|(name, groups)| {
        (
            name,
            groups
                .iter()
                .flat_map(|(group, keys)| keys.iter().map(|key| field(group, key)))
                .collect(),
        )
    });
    Schema {
        structs: structs.collect(),
        enums,
    }
}
