//! What an owner sets for a whole library.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::lenient::{Extra, Text};
use super::object::deserialize_object;

/// Who owns the dimension.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[serde(default)]
pub struct Owner {
    /// `person` or `organisation`.
    #[serde(skip_serializing_if = "Text::is_absent")]
    pub kind: Text,
    #[serde(skip_serializing_if = "Text::is_absent")]
    pub name: Text,
    #[serde(flatten)]
    pub extra: Extra,
}

deserialize_object!(Owner, "an owner: an object with `kind` and `name`", {
    text: kind, name;
});

/// An absent option takes the ruleset's default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[serde(default)]
pub struct Options {
    /// The most points that one unit may cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub enforce_budget: Option<bool>,
    /// Ids of abilities or looks that may not be used.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub banned: Option<Vec<String>>,
    /// Abilities with any of these tags may not be used. Replaces the ruleset's list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub banned_tags: Option<Vec<String>>,
    /// Groups of ability ids; a unit may hold at most one of each group.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exclusive: Option<Vec<Vec<String>>>,
    /// Whether the ruleset's own banned combinations apply.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ruleset_combos: Option<bool>,
    /// Tag to the most abilities with that tag in one unit. Laid over the ruleset's, key by key.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub limits: BTreeMap<String, i64>,
    /// The number of slots, where the ruleset allows a range.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slot_count: Option<i64>,
    #[serde(flatten)]
    pub extra: Extra,
}

deserialize_object!(Options, "options: an object in { }", {
    whole_number: budget, slot_count;
    whole_numbers_by_key: limits;
    or_default: enforce_budget, banned, banned_tags, exclusive, ruleset_combos;
});

impl Options {
    /// The bans and the exclusive groups: every list that names records by id.
    pub fn id_lists_mut(&mut self) -> impl Iterator<Item = &mut Vec<String>> {
        self.banned.iter_mut().chain(self.exclusive.iter_mut().flatten())
    }
}
