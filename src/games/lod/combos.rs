//! Troll combos: the pairs of abilities that may not be in one build.

use std::collections::BTreeSet;

use super::keyvalues::Block;

/// The one pair where an id inside another is no combo.
const EXCEPTION: [&str; 2] = ["kunkka_torrent", "kunkka_torrent_storm"];

/// A category's abilities. The value 2 names another category, which may lead back here.
fn members<'a>(categories: &'a Block, name: &'a str) -> Vec<&'a str> {
    let (mut waiting, mut seen, mut found) = (vec![name], BTreeSet::new(), Vec::new());
    while let Some(name) = waiting.pop() {
        for (key, sort) in categories
            .blocks
            .get(name)
            .filter(|_| seen.insert(name))
            .into_iter()
            .flat_map(|category| &category.values)
        {
            if sort.trim() == "2" {
                waiting.push(key)
            } else {
                found.push(key.as_str())
            }
        }
    }
    found
}

/// Each pair once and in order, among the abilities of `pool` only.
pub fn pairs<'a>(pool: &BTreeSet<&'a str>, definitions: &Block, bans: &Block) -> BTreeSet<[&'a str; 2]> {
    let mut pairs = BTreeSet::new();
    let mut ban = |one: &str, other: &str| {
        if let (Some(one), Some(other), true) = (pool.get(one), pool.get(other), one != other) {
            pairs.insert([*one.min(other), *one.max(other)]);
        }
    };
    let none = Block::default();
    let section = |name: &str| bans.blocks.get(name).unwrap_or(&none);
    for (id, definition) in &definitions.blocks {
        definition.list("reduxbans").iter().for_each(|other| ban(id, other));
        for category in definition.list("reduxbancategory") {
            members(section("categories"), &category)
                .into_iter()
                .for_each(|other| ban(id, other));
        }
    }
    for group in section("bannedgroups").blocks.values() {
        group
            .values
            .keys()
            .for_each(|one| group.values.keys().for_each(|other| ban(one, other)));
    }
    // Looking up each id's substrings keeps this linear in the pool, where comparing all pairs would not.
    let ids: foldhash::HashSet<&str> = pool.iter().copied().collect();
    for long in pool {
        let parts =
            (0..long.len()).flat_map(|start| (start + 1..=long.len()).filter_map(move |end| long.get(start..end)));
        parts
            .filter(|short| ids.contains(short) && [*short, *long] != EXCEPTION)
            .for_each(|short| ban(short, long));
    }
    pairs
}
