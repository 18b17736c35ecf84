//! Values checked against a schema, and read as the game reads them.

mod read;
mod routes;
mod structs;
mod typed;

use std::collections::BTreeMap;

use serde::Deserialize;

use super::code;
use crate::model::Finding;
use crate::model::text::{did_you_mean, quote};
use crate::notation::edits::Edit;
pub use structs::keys;
pub use typed::{Typed, Value};

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Schema {
    pub structs: BTreeMap<String, Fields>,
    pub enums: BTreeMap<String, Vec<String>>,
    /// Whether `Key=()` does nothing, rather than emptying the list.
    #[serde(default)]
    pub ignores_empty_lists: bool,
}

/// A struct's fields by their keys.
pub type Fields = BTreeMap<String, Field>;

/// Guards and modes are keys of the struct too, but are listed only with the field that they serve.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Field {
    /// `bool`, `int`, `float`, `name`, `string`, a struct, an enum, or any of those in `[ ]` for a list.
    #[serde(rename = "type")]
    pub kind: String,
    /// The bool without which the value is ignored.
    pub guard: Option<String>,
    pub mode: Option<ListMode>,
}

/// The key that says how a list joins the elements already there. A schema file writes it as `[key, kind]`.
#[derive(Clone, Debug, Deserialize)]
pub struct ListMode {
    pub key: String,
    /// The enum of its values.
    pub kind: String,
}

impl Schema {
    /// The value of a mode that keeps what is there.
    pub fn merging_variant(&self, kind: &str) -> Option<&str> {
        let mut variants = self.enums.get(kind)?.iter().map(String::as_str);
        variants.find(|variant| variant.contains("Merge"))
    }

    /// The fix for a mode of the enum `kind` that is left out. Since it then replaces, and that may be meant, there is
    /// a choice: merging comes first, and saying what it does today second. `edit` writes a variant in its place.
    pub fn with_either_mode(&self, mut finding: Finding, kind: &str, edit: impl Fn(&str) -> Edit) -> Finding {
        let default = self.enums.get(kind).and_then(|variants| variants.first());
        if let (Some(merge), Some(default)) = (self.merging_variant(kind), default) {
            finding.fix.edits = vec![edit(merge)];
            finding.fix.alternatives = Box::new([vec![edit(default)]]);
            finding
                .fix
                .doubt_because("what it does today may be meant, and so may merging");
        }
        finding
    }
}

/// What a list type holds.
pub fn element_type(kind: &str) -> Option<&str> {
    kind.strip_prefix('[')?.strip_suffix(']')
}

pub fn unknown_key<'k>(key: &str, known: impl Iterator<Item = &'k str>) -> Finding {
    let hint = did_you_mean(key, known);
    let fix = if hint.is_empty() {
        "Remove it, or move it to the struct that has it."
    } else {
        hint.trim()
    };
    code::UNKNOWN_FIELD
        .says(format!("The key {} is unknown here; effect unknown.", quote(key)))
        .fix(fix)
}
