//! Making, renaming and merging factions. A faction is a tag that the library lists as one.

use crate::model::record::same_tag;
use crate::model::{Library, Unit};

/// The unit leaves any other faction. An empty name leaves it in none.
pub fn join(factions: &[String], unit: &mut Unit, faction: &str) {
    unit.tags
        .retain(|tag| same_tag(tag, faction) || !factions.iter().any(|other| same_tag(other, tag)));
    if !faction.is_empty() && !unit.has_tag(faction) {
        unit.tags.insert(0, faction.to_owned());
    }
    unit.keep_replaced_values();
}

pub fn add(library: &mut Library, name: &str) {
    if library.faction(name).is_none() {
        library.factions.push(name.trim().to_owned());
    }
}

/// Its units keep the tag.
pub fn make_plain_tag(library: &mut Library, faction: &str) {
    library.factions.retain(|listed| !same_tag(listed, faction));
}

fn rename_in(tags: &mut Vec<String>, old: &str, new: &str) {
    if !same_tag(old, new) && tags.iter().any(|tag| same_tag(tag, new)) {
        tags.retain(|tag| !same_tag(tag, old));
    }
    for tag in tags.iter_mut().filter(|tag| same_tag(tag, old)) {
        new.clone_into(tag);
    }
}

/// Renames a faction or any other tag of units, also in past games. If `new` exists already, the two become one.
pub fn rename(library: &mut Library, old: &str, new: &str) {
    rename_in(&mut library.factions, old, new);
    for unit in &mut library.units {
        rename_in(&mut unit.tags, old, new);
    }
    for played in library.results.iter_mut().flat_map(|game| game.played_mut()) {
        if same_tag(&played.faction, old) {
            new.clone_into(&mut played.faction);
        }
    }
}
