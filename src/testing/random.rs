//! Seeded libraries for property tests.

use std::sync::LazyLock;

use fastrand::Rng;

use super::World;
use crate::compose::tests::reachable_grants;
use crate::model::{Ability, Grant, Icon, Library, Platform, Unit};

pub const SLOTS: [&str; 3] = ["PASSIVE", "ACTIVE", "ULTIMATE"];

/// Legal names that mean something to a page, a spreadsheet, a path or one of our notations.
pub const AWKWARD: [&str; 14] = [
    "<script>x</script>",
    "=1+1",
    "a|b",
    "*x*",
    "../x",
    "A/B",
    "say \"hi\"",
    "back\\slash\\\\",
    "日本 é",
    "(a, b)",
    "; note",
    "@cmd",
    "[x](y)",
    "a & b",
];

pub static GRANTS: LazyLock<[Vec<Grant>; 3]> =
    LazyLock::new(|| SLOTS.map(|slot| reachable_grants(World::empty().judge(), slot)));

pub fn one<'a, T>(random: &mut Rng, list: &'a [T]) -> &'a T {
    &list[random.usize(..list.len())]
}

pub fn ability(random: &mut Rng, id: &str, slot: usize) -> Ability {
    let mut grants: Vec<Grant> = (0..random.usize(1..3))
        .map(|_| one(random, &GRANTS[slot]).clone())
        .collect();
    grants.dedup_by(|one, other| one.buff == other.buff);
    let (bp_cost, cooldown) = [(0, 0), (random.i64(2..=8), random.i64(2..=9)), (10, 8)][slot];
    Ability {
        id: id.into(),
        slot: SLOTS[slot].into(),
        name: (*one(random, &AWKWARD)).into(),
        description: format!("{}\n{}", one(random, &AWKWARD), one(random, &AWKWARD)).into(),
        icon: (*one(random, &["star", "wave", "own"])).into(),
        bp_cost: Some(bp_cost),
        cooldown: Some(cooldown),
        grants,
        ..Ability::default()
    }
}

/// Abilities `c<slot><n>` are composed and `p<slot><n>` are the platform's.
pub fn ability_id(random: &mut Rng, slot: usize) -> String {
    format!("{}{slot}{}", one(random, &["c", "p"]), random.usize(..2))
}

pub fn unit(random: &mut Rng, id: &str) -> Unit {
    let slots = (0..3)
        .map(|slot| (SLOTS[slot].to_lowercase(), ability_id(random, slot)))
        .collect();
    let mut text = |choices: &[&str]| crate::model::Text::from(*one(random, choices)).trimmed();
    let (name, flavour, look) = (
        text(&AWKWARD),
        text(&["", "-2 to hit", "Plain."]),
        text(&["", "tower", "own"]),
    );
    Unit {
        id: id.into(),
        name,
        flavour,
        look,
        slots,
        ..Unit::default()
    }
}

/// Every record is legal; the budget leaves room for any surcharges.
pub fn library(random: &mut Rng) -> Library {
    let mut library = Library::new("Random", "clash-it");
    library.options.budget = Some(20);
    library.icons.push(Icon {
        id: "own".into(),
        glyph: "§".into(),
        tags: vec!["unit".into(), "ability".into()],
        ..Icon::default()
    });
    for (slot, n) in (0..3).flat_map(|slot| [(slot, 0), (slot, 1)]) {
        library.abilities.push(ability(random, &format!("c{slot}{n}"), slot));
        library.platform_abilities.push(Platform {
            id: format!("p{slot}{n}").into(),
            slot: SLOTS[slot].into(),
            name: (*one(random, &AWKWARD)).into(),
            surcharge: *one(random, &[None, Some(0), Some(1), Some(1), Some(2)]),
            tags: ["red", "blue"]
                .into_iter()
                .filter(|_| random.bool())
                .map(String::from)
                .collect(),
            ..Platform::default()
        });
    }
    library.units = (0..random.usize(1..6))
        .map(|n| unit(random, &format!("u{n}")))
        .collect();
    library
}
