//! Games that were played. Field comments become the descriptions in the JSON Schema.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::lenient::{Extra, is_default};
use super::record::Ability;

/// Each set of abilities that has been played with, once, under a key that games refer to.
pub type Kits = BTreeMap<String, Vec<Ability>>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Game {
    /// By this, an import knows a game that it has brought before.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: String,
    /// `2026-03-14`. Absent where it is not known.
    #[serde(default, skip_serializing_if = "is_default")]
    pub date: String,
    /// `14:05`, where a sheet gave it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub time: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
    /// Made up for the example library; nobody played it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub simulated: bool,
    pub sides: Vec<Team>,
    #[serde(flatten)]
    pub extra: Extra,
}

/// One side of a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Team {
    pub outcome: Outcome,
    pub units: Vec<Played>,
    #[serde(flatten)]
    pub extra: Extra,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Won,
    Lost,
    Drawn,
}

/// A unit as it was when it played.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Played {
    /// Absent for a faction whose units were not noted, and for a unit that the library never had.
    #[serde(skip_serializing_if = "is_default")]
    pub id: String,
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub faction: String,
    /// A key of the library's `kits`.
    #[serde(skip_serializing_if = "is_default")]
    pub kit: String,
    #[serde(flatten)]
    pub extra: Extra,
}

impl Played {
    pub fn unit(id: &str) -> Played {
        Played {
            id: id.to_owned(),
            ..Played::default()
        }
    }

    pub fn whole_faction(faction: &str) -> Played {
        Played {
            faction: faction.to_owned(),
            ..Played::default()
        }
    }

    /// What it was called then.
    pub fn label(&self) -> &str {
        let mut names = [&self.name, &self.id, &self.faction].into_iter();
        names.find(|name| !name.is_empty()).map_or("", String::as_str)
    }

    /// Equal for two mentions of one unit or faction.
    pub fn identity(&self) -> [&str; 3] {
        if self.id.is_empty() {
            ["", &self.faction, &self.name]
        } else {
            [&self.id, "", ""]
        }
    }
}

impl Team {
    pub fn new(outcome: Outcome, units: Vec<Played>) -> Team {
        Team {
            outcome,
            units,
            extra: Extra::new(),
        }
    }
}

impl Game {
    pub fn played(&self) -> impl Iterator<Item = &Played> {
        self.sides.iter().flat_map(|side| &side.units)
    }

    pub fn played_mut(&mut self) -> impl Iterator<Item = &mut Played> {
        self.sides.iter_mut().flat_map(|side| &mut side.units)
    }

    /// Who played with whom and how it ended, in an order that does not depend on how it was written down.
    pub fn line_up(&self) -> Vec<(Outcome, Vec<[&str; 3]>)> {
        let mut sides = Vec::new();
        for side in &self.sides {
            let mut units: Vec<[&str; 3]> = side.units.iter().map(Played::identity).collect();
            units.sort_unstable();
            sides.push((side.outcome, units));
        }
        sides.sort_unstable();
        sides
    }

    pub fn has_result_of(&self, other: &Game) -> bool {
        self.date == other.date && self.line_up() == other.line_up()
    }
}
