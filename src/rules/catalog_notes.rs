//! Noticing that a newer catalog says something else about the abilities of a saved unit.

use std::collections::BTreeMap;

use super::{Judge, Source, code};
use crate::model::catalog::Listed;
use crate::model::text::join;
use crate::model::{Finding, Unit};

const UNKNOWN: char = '?';

/// Learning a type that was not known is no change.
fn notes_agree(old: &str, new: &str) -> bool {
    let mut pairs = old.chars().zip(new.chars());
    old.len() == new.len() && pairs.all(|(old, new)| old == new || old == UNKNOWN || new == UNKNOWN)
}

impl<'a> Judge<'a> {
    /// What the ruleset says of an ability: its cost, a checksum of its other tags, and `y`, `n` or `?` for each type.
    /// Libraries store these, so the recipe is frozen.
    fn catalog_note(&self, listed: &Listed) -> String {
        let types = &self.rules.types;
        let cost = if listed.banned_under_budget { -1 } else { listed.cost };

        let is_type = |tag: &String| {
            types
                .iter()
                .any(|kind| kind.tag == *tag || kind.otherwise.as_ref() == Some(tag))
        };
        let other_tags: Vec<&str> = listed
            .tags
            .iter()
            .filter(|tag| !is_type(tag))
            .map(String::as_str)
            .collect();
        let checksum = crc32fast::hash(other_tags.join(",").as_bytes());

        let mut letters = String::new();
        for kind in types {
            if listed.maybe.contains(&kind.tag) {
                letters.push(UNKNOWN);
            } else if listed.tags.contains(&kind.tag) {
                letters.push('y');
            } else {
                letters.push('n');
            }
        }
        format!("{cost} {checksum:08x} {letters}")
    }

    fn listed_in(&self, unit: &Unit) -> Vec<&'a Listed> {
        let mut all = Vec::new();
        for pick in unit.slots.ids().filter_map(|id| self.pick(id)) {
            if let Source::Listed(listed, _) = pick.source {
                all.push(listed);
            }
        }
        all
    }

    /// What to remember of a unit's abilities when it is saved.
    pub fn catalog_notes(&self, unit: &Unit) -> BTreeMap<String, String> {
        let listed = self.listed_in(unit).into_iter();
        listed
            .map(|listed| (listed.id.clone(), self.catalog_note(listed)))
            .collect()
    }

    pub(super) fn check_catalog_notes(&self, unit: &Unit) -> Option<Finding> {
        let noted = self.library.built_on.get(&*unit.id)?;
        let mut changed = Vec::new();
        for listed in self.listed_in(unit) {
            if let Some(old) = noted.get(&listed.id)
                && !notes_agree(old, &self.catalog_note(listed))
            {
                changed.push(&listed.name);
            }
        }
        if changed.is_empty() {
            return None;
        }
        let names = join(changed, "and");
        let message = format!("The cost or tags of {names} changed since this was saved. Saving it again clears this.");
        Some(code::ABILITY_CHANGED.says(message).under("slots"))
    }
}
