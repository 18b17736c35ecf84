//! Every key that an entry can set, once, wherever it nests.

use std::collections::BTreeMap;

use crate::compose::Choice;
use crate::games::xcom::classes::Family;
use crate::games::xcom::key_notes::{MEANINGS, meaning};
use crate::games::xcom::keys::{ENTRY, SCHEMA};
use crate::model::text::capital;

/// The keys from the entry down to one value.
pub type Keys = Vec<&'static str>;

/// These come with the entry or its elements, and have rows of their own.
const GIVEN: [&str; 7] = [
    "Ability",
    "Create",
    "CloneFrom",
    "Preset",
    "Mode",
    "Slot",
    "ApplyOnTickMode",
];

/// `Effects › TargetConditions`.
pub fn place(keys: &[&str]) -> String {
    keys[..keys.len() - 1].join(" › ")
}

fn choice(kind: &str, key: &str, routes: Vec<Keys>) -> Choice<Vec<Keys>> {
    let name = match Family::edited_by(kind) {
        Some(family) if key == "Class" => capital(family.word),
        _ => key.to_owned(),
    };
    let meaning = meaning(kind, key);
    let label = match meaning {
        Some(meaning) => format!("{name}: {meaning}"),
        None if key == "Class" => format!("{name} class"),
        None => name,
    };
    let detail = match &routes[0][..] {
        [_] => "the ability",
        route if route.iter().any(|key| key.ends_with("Conditions")) => "a condition",
        // With no meaning beside it, only its nearest holder tells a key from another of that name.
        [.., holder, _] if meaning.is_none() => holder,
        route => route[0],
    };
    let places = routes.concat().join(" ");
    Choice::new(label, routes).detail(detail).found_by(places)
}

/// Each answer has the routes to all the places where the key can stand. The common keys come first.
pub fn all_keys() -> Vec<Choice<Vec<Keys>>> {
    keys_below(ENTRY)
}

/// The same from any struct.
pub fn keys_below(root: &'static str) -> Vec<Choice<Vec<Keys>>> {
    let mut by_key: BTreeMap<(usize, &str, &str), Vec<Keys>> = BTreeMap::new();
    for route in SCHEMA.routes(root) {
        let Some(((key, field), above)) = route.split_last() else {
            continue;
        };
        let kind = above.last().map_or(root, |(_, field)| field.inner_kind());
        if SCHEMA.structs.contains_key(field.inner_kind()) || GIVEN.contains(key) {
            continue;
        }
        let rank = MEANINGS
            .iter()
            .position(|(of, name, _)| (*of, name) == (kind, key))
            .unwrap_or(usize::MAX);
        by_key
            .entry((rank, key, kind))
            .or_default()
            .push(route.iter().map(|(key, _)| *key).collect());
    }
    let mut choices = Vec::new();
    for ((_, key, kind), mut routes) in by_key {
        // Most conditions are about the target.
        routes.sort_by_key(|route| {
            (
                route.len(),
                !route.contains(&"TargetConditions"),
                route[0] != "ShooterConditions",
            )
        });
        choices.push(choice(kind, key, routes));
    }
    choices
}
