//! Notes that a change leaves in the library, by which the judge later tells what has gone stale.

use std::collections::BTreeMap;

use crate::model::{Kind, Library};
use crate::rules::{Judge, describe};

/// Notes, for each ability that a change touched, which grants its description was written for.
pub fn track_descriptions(before: Judge, after: &mut Library) {
    if before.library.abilities == after.abilities {
        return;
    }
    for ability in after.abilities.iter().filter(|ability| !ability.id.is_empty()) {
        let old = before
            .place_of(Kind::Ability, &ability.id)
            .map(|place| &before.library.abilities[place.index]);
        // The change may have spoken for itself: an undo, or a description confirmed as it stands.
        if old == Some(ability) || after.described.get(&*ability.id) != before.library.described.get(&*ability.id) {
            continue;
        }
        let written_for = match old.filter(|old| old.description == ability.description) {
            Some(old) if before.description_is_stale(old) => continue,
            Some(old) => old,
            None => ability,
        };
        after.described.insert(
            ability.id.to_string(),
            describe::description_checksum(before.rules, written_for),
        );
    }
}

/// Notes what the ruleset says of each listed ability of a unit, unless that is noted already.
pub fn track_catalog(before: Judge, after: &mut Library) {
    if before.rules.catalog.is_empty() {
        return;
    }
    let mut noted = std::mem::take(&mut after.built_on);
    for unit in &after.units {
        let mut earlier = noted.remove(&*unit.id).unwrap_or_default();
        let mut notes = BTreeMap::new();
        for (id, current) in before.catalog_notes(unit) {
            let note = earlier.remove(&id).unwrap_or(current);
            notes.insert(id, note);
        }
        after.built_on.insert(unit.id.to_string(), notes);
    }
}
