//! An ability's name and description, with the numbers and the other abilities that the game's text leaves out.

use std::collections::BTreeSet;

use super::keyvalues::Block;
use super::sources::Sources;
use super::tooltip;
use crate::model::text::{capital, join};

pub fn tidied(id: &str) -> String {
    let words: Vec<String> = id.split('_').map(capital).collect();
    words.join(" ")
}

/// The tree's own text under `key`, or else Valve's, as plain text.
pub fn text_of(texts: &Block, key: &str, valves: Option<&String>, definition: &Block) -> Option<String> {
    let candidates = texts.value(key).into_iter().chain(valves.map(String::as_str));
    candidates
        .map(|text| tooltip::plain(text, definition))
        .find(|text| !text.is_empty())
}

/// `id` is in lower case.
pub fn name(id: &str, sources: &Sources) -> String {
    let valves = sources
        .dotabase
        .abilities
        .get(id)
        .and_then(|ability| ability.localized_name.as_ref());
    let key = format!("dota_tooltip_ability_{id}");
    text_of(&sources.texts, &key, valves, sources.definitions.block(id))
        .filter(|name| name != id)
        .unwrap_or_else(|| tidied(id))
}

/// The values that the tooltip lists: each one's key, its heading, and whether it is a percentage.
fn listed_values(id: &str, sources: &Sources) -> Vec<(String, String, bool)> {
    let mut listed = vec![("abilitydamage".to_owned(), "damage".to_owned(), false)];
    let values = sources.definitions.block(id).block("abilityvalues");
    let older = sources.definitions.block(id).block("abilityspecial").blocks.values();
    let keys = values.values.keys().chain(values.blocks.keys());
    for key in keys.chain(older.flat_map(|entry| entry.values.keys())) {
        if let Some(heading) = sources.texts.value(&format!("dota_tooltip_ability_{id}_{key}")) {
            listed.push((key.clone(), heading.to_owned(), heading.starts_with('%')));
        }
    }
    let valves = sources
        .dotabase
        .abilities
        .get(id)
        .and_then(|ability| ability.ability_special.as_array());
    for special in valves.into_iter().flatten() {
        let needs_an_item = special.get("scepter_upgrade").is_some() || special.get("shard_upgrade").is_some();
        if let (Some(key), Some(heading), false) = (special["key"].as_str(), special["header"].as_str(), needs_an_item)
        {
            let is_a_percentage = special["value"].as_str().is_some_and(|value| value.contains('%'));
            listed.push((key.to_lowercase(), heading.to_owned(), is_a_percentage));
        }
    }
    listed
}

/// `Damage 85/165, radius 300.` The values are the merged definition's, since the game changes some of Valve's.
fn numbers(id: &str, sources: &Sources) -> Option<String> {
    let definition = sources.definitions.block(id);
    // These two have a line of their own.
    let mut seen = BTreeSet::from(["abilitycooldown".to_owned(), "abilitymanacost".to_owned()]);
    let mut parts = Vec::new();
    for (key, heading, is_a_percentage) in listed_values(id, sources) {
        let heading = tooltip::plain(heading.trim_start_matches(['%', '+']), definition).to_lowercase();
        if let Some(levels) = tooltip::value(definition, &key).filter(|levels| levels != "0")
            && !heading.is_empty()
            && seen.insert(key)
        {
            let sign = if is_a_percentage { "%" } else { "" };
            parts.push(format!("{} {levels}{sign}", heading.trim_end_matches([':', ' '])));
        }
    }
    (!parts.is_empty()).then(|| capital(&parts.join(", ")) + ".")
}

fn dependencies(id: &str, sources: &Sources) -> Vec<String> {
    let definition = sources.definitions.block(id);
    let mut sentences = Vec::new();
    let helpers = sources
        .helpers
        .value(id)
        .unwrap_or_default()
        .split('|')
        .filter(|id| !id.is_empty());
    let helpers: Vec<String> = helpers.map(|id| name(&id.to_lowercase(), sources)).collect();
    if !helpers.is_empty() {
        sentences.push(format!("It needs {}, which the game adds.", join(helpers, "and")));
    }
    if let Some(other) = definition.value("dependentonability").filter(|other| !other.is_empty()) {
        sentences.push(format!(
            "In Dota its level depends on {}.",
            name(&other.to_lowercase(), sources)
        ));
    }
    // Invoker's spells name an orb for each value, as in `quaslevel`.
    let values = definition.block("abilityvalues").blocks.values();
    let keys = values.filter_map(|value| value.value("levelkey")?.strip_suffix("level"));
    let orbs: BTreeSet<String> = keys.map(capital).collect();
    if !orbs.is_empty() {
        sentences.push(format!("Its numbers need the levels of {}.", join(orbs, "and")));
    }
    sentences
}

/// Empty if neither the tree nor Valve describes it.
pub fn description(id: &str, sources: &Sources) -> String {
    let valves = sources
        .dotabase
        .abilities
        .get(id)
        .and_then(|ability| ability.description.as_ref());
    let key = format!("dota_tooltip_ability_{id}_description");
    let Some(text) = text_of(&sources.texts, &key, valves, sources.definitions.block(id)) else {
        return String::new();
    };
    let mut sentences = vec![text];
    sentences.extend(dependencies(id, sources));
    sentences.extend(numbers(id, sources));
    sentences.join(" ")
}
