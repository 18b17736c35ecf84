//! The parts of a ruleset for a game whose abilities are picked from a list rather than composed.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::lenient::is_default;

/// One of the game's abilities.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an ability: an object in { }")]
pub struct Listed {
    pub id: String,
    pub name: String,
    /// Points on top of the slot's cost.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cost: i64,
    /// It may not be used while the budget applies.
    #[serde(default, skip_serializing_if = "is_default")]
    pub banned_under_budget: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    /// Tags that it may or may not have.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub maybe: Vec<String>,
    /// Words that a look's `suits` may name. They have no bearing on what is legal.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub suits: Vec<String>,
    /// Shared, as every list of choices holds them all.
    #[serde(default, skip_serializing_if = "str::is_empty")]
    pub description: Arc<str>,
    /// Whose it is in the game.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub origin: String,
    /// Its numbers, in one line.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub facts: String,
    /// Those of the ruleset's `categories` that it is in.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub categories: Vec<String>,
}

/// What a unit is built on, such as a hero. Where a ruleset has these, every unit needs one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a look: an object in { }")]
pub struct Look {
    pub id: String,
    pub name: String,
    /// Its perk, in the game's words.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// Ids, tags and `suits` words of the abilities that its perk favours.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub suits: Vec<String>,
    /// Other names to find it by.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    /// Its numbers, in one line.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub facts: String,
}

impl Look {
    pub fn favours(&self, ability: &Listed) -> bool {
        self.suits.iter().any(|word| {
            word.eq_ignore_ascii_case(&ability.id) || ability.suits.contains(word) || ability.tags.contains(word)
        })
    }
}

/// A tag that the wizard counts, and that the user may settle where it is not known.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Type {
    pub tag: String,
    /// The tag of every ability that lacks this one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub otherwise: Option<String>,
}
