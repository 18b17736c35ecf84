//! Rules about tags that may not be known. A count is then a range, and a unit that might break a limit is unchecked.

use super::{Judge, Pick, Source, code};
use crate::model::catalog::Listed;
use crate::model::text::{count, join, quote};
use crate::model::{Finding, Unit};

/// How many picks surely have a tag, and how many may.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tally {
    pub least: usize,
    pub most: usize,
}

impl Tally {
    pub fn of(picks: &[Option<Pick>], tag: &str) -> Self {
        let answers = || picks.iter().flatten().map(|pick| pick.knows(tag));
        Tally {
            least: answers().filter(|own| *own == Some(true)).count(),
            most: answers().filter(|own| *own != Some(false)).count(),
        }
    }
}

impl std::fmt::Display for Tally {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        crate::model::ruleset::Range {
            min: self.least as i64,
            max: self.most as i64,
        }
        .fmt(f)
    }
}

impl Judge<'_> {
    /// Every ability has a type or its opposite, so too many break one of the two limits, whichever they are.
    pub(super) fn check_opposites(&self, picks: &[Option<Pick>]) -> Option<Finding> {
        let listed = picks
            .iter()
            .flatten()
            .filter(|pick| matches!(pick.source, Source::Listed(..)))
            .count() as i64;
        self.rules.types.iter().find_map(|kind| {
            let (other, limits) = (kind.otherwise.as_ref()?, &self.options.limits);
            let (one, two) = (*limits.get(&kind.tag)?, *limits.get(other)?);
            let room = one.saturating_add(two);
            let message = || {
                format!(
                    "With at most {one} {} and {two} {other}, there is room for {}.",
                    kind.tag,
                    count(room, "ability")
                )
            };
            (listed > room).then(|| code::OVER_LIMIT.says(message()))
        })
    }

    /// The tags on which the verdict hangs while they are not known.
    pub fn open_tags<'s>(&'s self, picks: &'s [Option<Pick>]) -> impl Iterator<Item = &'s String> {
        let limits = self.options.limits.iter().map(|(tag, most)| (tag, *most));
        let all = limits.chain(self.options.banned_tags.iter().map(|tag| (tag, 0)));
        let doubtful = picks.iter().flatten().any(|pick| !pick.maybe().is_empty());
        let open = move |(tag, most): &(&String, i64)| {
            Some(Tally::of(picks, tag)).is_some_and(|own| own.least as i64 <= *most && own.most as i64 > *most)
        };
        all.filter(move |_| doubtful).filter(open).map(|(tag, _)| tag)
    }

    pub(super) fn check_open_tags(&self, picks: &[Option<Pick>]) -> Vec<Finding> {
        let finding = |tag: &String| {
            let unknown = picks
                .iter()
                .flatten()
                .filter(|pick| pick.knows(tag).is_none())
                .map(|pick| pick.name());
            code::UNKNOWN_TYPE.says(format!(
                "Unchecked: settle whether {} is {}.",
                join(unknown, "or"),
                quote(tag)
            ))
        };
        self.open_tags(picks).map(finding).collect()
    }

    /// What the ruleset says of an ability: its cost, a checksum of its other tags, and `y`, `n` or `?` for each type.
    /// Libraries store these, so the recipe is frozen.
    fn catalog_note(&self, listed: &Listed) -> String {
        let is_type = |tag: &&String| {
            self.rules
                .types
                .iter()
                .any(|kind| kind.tag == **tag || kind.otherwise.as_ref() == Some(tag))
        };
        let others: Vec<&str> = listed
            .tags
            .iter()
            .filter(|tag| !is_type(tag))
            .map(String::as_str)
            .collect();
        let letter = |tag: &String| {
            if listed.maybe.contains(tag) {
                '?'
            } else if listed.tags.contains(tag) {
                'y'
            } else {
                'n'
            }
        };
        let types: String = self.rules.types.iter().map(|kind| letter(&kind.tag)).collect();
        format!(
            "{} {:08x} {types}",
            if listed.banned_under_budget { -1 } else { listed.cost },
            crc32fast::hash(others.join(",").as_bytes())
        )
    }

    fn listed_in<'s>(&'s self, unit: &'s Unit) -> impl Iterator<Item = &'s Listed> {
        unit.slots.ids().filter_map(|id| {
            if let Source::Listed(listed, _) = self.pick(id)?.source {
                Some(listed)
            } else {
                None
            }
        })
    }

    /// What to remember of a unit's abilities when it is saved.
    pub fn catalog_notes(&self, unit: &Unit) -> std::collections::BTreeMap<String, String> {
        self.listed_in(unit)
            .map(|listed| (listed.id.clone(), self.catalog_note(listed)))
            .collect()
    }

    /// Learning a type that was not known is no change.
    pub(super) fn check_catalog_notes(&self, unit: &Unit) -> Option<Finding> {
        let noted = self.library.built_on.get(&*unit.id)?;
        let same = |old: &str, new: &str| {
            old.len() == new.len()
                && old
                    .chars()
                    .zip(new.chars())
                    .all(|(old, new)| old == new || old == '?' || new == '?')
        };
        let changed = self.listed_in(unit).filter(|listed| {
            noted
                .get(&listed.id)
                .is_some_and(|old| !same(old, &self.catalog_note(listed)))
        });
        let names = Some(join(changed.map(|listed| &listed.name), "and")).filter(|names| !names.is_empty())?;
        Some(
            code::ABILITY_CHANGED
                .says(format!(
                    "The cost or tags of {names} changed since this was saved. Saving it again clears this."
                ))
                .under("slots"),
        )
    }
}
