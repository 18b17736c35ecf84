//! The library file, format 1.

use super::json::{self, ParseError};
use crate::model::lenient::Slots;
use crate::model::library::FORMAT;
use crate::model::{Library, Ruleset, Text};

pub const EXAMPLE: &str = include_str!("../../assets/example.json");

pub fn parse(bytes: &[u8]) -> Result<Library, ParseError> {
    json::parse_versioned(bytes, FORMAT, |library: &Library| library.format)
}

/// Spells slot, buff and target words as the ruleset does, and puts slots in its order.
/// A word that the ruleset lacks is left exactly as it was typed.
pub fn normalise(library: &mut Library, rules: &Ruleset) {
    let slot_words = || rules.slots.iter().map(|slot| slot.takes.as_str());
    for ability in &mut library.abilities {
        respell(&mut ability.slot, slot_words());
        for grant in &mut ability.grants {
            respell(&mut grant.buff, rules.buffs.iter().map(|buff| buff.id.as_str()));
            respell(&mut grant.target, rules.targets.iter().map(|target| target.id.as_str()));
        }
    }
    for platform in &mut library.platform_abilities {
        respell(&mut platform.slot, slot_words());
    }
    for unit in &mut library.units {
        normalise_slots(&mut unit.slots, rules);
    }
}

fn normalise_slots(slots: &mut Slots, rules: &Ruleset) {
    let keys = || rules.slots.iter().map(|slot| slot.key.as_str());
    if slots.keys().eq(keys()) {
        return;
    }
    for index in 0..slots.0.len() {
        // With both `Active` and `active` there, neither may hide the other.
        if let Some(key) = spelling(&slots.0[index].0, keys())
            && slots.get(key).is_none()
        {
            slots.0[index].0 = key.into();
        }
    }
    slots
        .0
        .sort_by_key(|(given, _)| keys().position(|key| key == given).unwrap_or(usize::MAX));
}

pub fn spelling<'a>(word: &str, mut known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.trim();
    known.find(|spelt| {
        spelt.eq_ignore_ascii_case(word) || (!word.is_ascii() && spelt.to_lowercase() == word.to_lowercase())
    })
}

fn respell<'a>(word: &mut Text, known: impl Iterator<Item = &'a str>) {
    if let Some(spelt) = spelling(word, known).filter(|spelt| **spelt != **word) {
        *word = spelt.into();
    }
}

/// The JSON Schema of the file as Kitsmith writes it. It gives the shape; the rules are the checker's business.
pub fn schema() -> schemars::Schema {
    let mut schema = schemars::schema_for!(Library);
    schema.insert("required".into(), serde_json::json!(["format"]));
    if let Some(format) = schema.pointer_mut("/properties/format") {
        *format = serde_json::json!({ "const": FORMAT });
    }
    schema
}
