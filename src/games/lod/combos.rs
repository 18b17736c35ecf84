//! Troll combos: the pairs of abilities that may not be in one build.

use std::collections::BTreeSet;

use foldhash::HashSet;

use super::keyvalues::Block;

/// The one pair where an id inside another is no combo.
const EXCEPTION: [&str; 2] = ["kunkka_torrent", "kunkka_torrent_storm"];

/// In a category, the value of a key that names another category rather than an ability.
const NESTED_CATEGORY: &str = "2";

/// Each pair once and in order, among the abilities of `pool` only.
pub fn pairs<'a>(pool: impl Iterator<Item = &'a str>, definitions: &Block, bans: &Block) -> BTreeSet<[&'a str; 2]> {
    let mut combos = Combos {
        pool: pool.collect(),
        pairs: BTreeSet::new(),
    };
    for (id, definition) in &definitions.blocks {
        for other in definition.list("reduxbans") {
            combos.ban(id, &other);
        }
        for category in definition.list("reduxbancategory") {
            for other in members(bans.block("categories"), &category) {
                combos.ban(id, other);
            }
        }
    }
    for group in bans.block("bannedgroups").blocks.values() {
        for one in group.values.keys() {
            for other in group.values.keys() {
                combos.ban(one, other);
            }
        }
    }
    // Looking up each id's substrings keeps this linear in the pool, where comparing all pairs would not.
    for id in combos.pool.clone() {
        combos.ban_ids_inside(id);
    }
    combos.pairs
}

struct Combos<'a> {
    pool: HashSet<&'a str>,
    pairs: BTreeSet<[&'a str; 2]>,
}

impl Combos<'_> {
    fn ban(&mut self, one: &str, other: &str) {
        let Some(&one) = self.pool.get(one) else { return };
        let Some(&other) = self.pool.get(other) else { return };
        if one != other {
            self.pairs.insert([one.min(other), one.max(other)]);
        }
    }

    fn ban_ids_inside(&mut self, id: &str) {
        for start in 0..id.len() {
            for end in start + 1..=id.len() {
                if let Some(part) = id.get(start..end)
                    && [part, id] != EXCEPTION
                {
                    self.ban(part, id);
                }
            }
        }
    }
}

/// The abilities of a category and of those nested in it.
fn members<'a>(categories: &'a Block, name: &'a str) -> Vec<&'a str> {
    let mut abilities = Vec::new();
    let mut waiting = vec![name];
    let mut seen = BTreeSet::new();
    while let Some(name) = waiting.pop() {
        // A nested category may lead back to one before it.
        if !seen.insert(name) {
            continue;
        }
        for (key, value) in &categories.block(name).values {
            if value.trim() == NESTED_CATEGORY {
                waiting.push(key);
            } else {
                abilities.push(key.as_str());
            }
        }
    }
    abilities
}
