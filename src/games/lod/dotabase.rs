//! Valve's abilities and heroes, as the dotabase project extracts them.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::keyvalues::Block;
use crate::notation::json::ParseError;
use crate::store::{Error, Storage};

pub const HOME: &str = "https://github.com/mdiller/dotabase";

#[derive(Deserialize)]
pub struct Ability {
    name: String,
    pub localized_name: Option<String>,
    pub description: Option<String>,
    hero_id: Option<i64>,
    /// The numbers that its tooltip lists, each a `key`, a `value` and a `header`.
    #[serde(default)]
    pub ability_special: Value,
    /// Valve's own definition.
    #[serde(default)]
    json_data: Value,
}

#[derive(Deserialize)]
pub struct Hero {
    id: Option<i64>,
    full_name: String,
    pub localized_name: Option<String>,
    /// With `|` between.
    pub aliases: Option<String>,
    pub attr_primary: Option<String>,
    pub attr_strength_base: Option<f64>,
    pub attr_strength_gain: Option<f64>,
    pub attr_agility_base: Option<f64>,
    pub attr_agility_gain: Option<f64>,
    pub attr_intelligence_base: Option<f64>,
    pub attr_intelligence_gain: Option<f64>,
    pub is_melee: Option<bool>,
    pub attack_range: Option<f64>,
    pub base_movement: Option<f64>,
}

/// Both by their ids in lower case. The default knows none.
#[derive(Default)]
pub struct Dotabase {
    pub abilities: BTreeMap<String, Ability>,
    pub heroes: BTreeMap<String, Hero>,
}

/// The user may name the repository or its `json` folder.
fn read_list<T: DeserializeOwned>(storage: &dyn Storage, folder: &Path, name: &str) -> Result<Vec<T>, Error> {
    let Some(path) = [folder.join(name), folder.join("json").join(name)]
        .into_iter()
        .find(|path| storage.is_file(path))
    else {
        let cause = ParseError::new(format!("there is no such file; it comes from {HOME}"));
        return Err(Error::Unreadable(folder.join(name), cause));
    };
    storage.read_json(&path)
}

fn block_of(definition: &Value) -> Block {
    let mut block = Block::default();
    for (key, value) in definition.as_object().into_iter().flatten() {
        match value {
            Value::Object(_) => drop(block.blocks.insert(key.to_lowercase(), block_of(value))),
            Value::String(text) => drop(block.values.insert(key.to_lowercase(), text.clone())),
            _ => {}
        }
    }
    block
}

impl Dotabase {
    pub fn read(storage: &dyn Storage, folder: &Path) -> Result<Dotabase, Error> {
        let abilities: Vec<Ability> = read_list(storage, folder, "abilities.json")?;
        let heroes: Vec<Hero> = read_list(storage, folder, "heroes.json")?;
        Ok(Dotabase {
            abilities: abilities
                .into_iter()
                .map(|ability| (ability.name.to_lowercase(), ability))
                .collect(),
            heroes: heroes
                .into_iter()
                .map(|hero| (hero.full_name.to_lowercase(), hero))
                .collect(),
        })
    }

    /// As Valve's own files would give them. An ability without its definition stays unknown.
    pub fn definitions(&self) -> Block {
        let mut definitions = Block::default();
        for (id, ability) in self
            .abilities
            .iter()
            .filter(|(_, ability)| ability.json_data.is_object())
        {
            definitions.blocks.insert(id.clone(), block_of(&ability.json_data));
        }
        definitions
    }

    /// The name of the hero whose ability it is.
    pub fn owner_of(&self, id: &str) -> Option<&str> {
        let number = self.abilities.get(id)?.hero_id?;
        self.heroes
            .values()
            .find(|hero| hero.id == Some(number))?
            .localized_name
            .as_deref()
    }
}
