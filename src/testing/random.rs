//! Seeded libraries for property tests. A snapshot shows one, so the order of the draws matters.

use std::sync::LazyLock;

use fastrand::Rng;

use super::World;
use crate::compose::tests::reachable_grants;
use crate::model::{Ability, Grant, Icon, Library, Platform, Text, Unit};

/// Legal names that mean something to a page, a spreadsheet, a path or one of our notations.
const AWKWARD: [&str; 14] = [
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

/// The library's only icon.
const ICON_ID: &str = "own";

/// How the id of a composed ability starts.
const COMPOSED: &str = "c";
/// How the id of a platform ability starts.
const PLATFORM: &str = "p";
/// How many of each a slot has.
const PER_SLOT: usize = 2;

/// A slot of the Clash-IT rules.
#[derive(Clone, Copy)]
pub enum ClashSlot {
    Passive,
    Active,
    Ultimate,
}

impl ClashSlot {
    pub const ALL: [ClashSlot; 3] = [ClashSlot::Passive, ClashSlot::Active, ClashSlot::Ultimate];

    pub fn with_id(id: &str) -> Self {
        ClashSlot::ALL.into_iter().find(|slot| slot.id() == id).unwrap()
    }

    /// As an ability names it.
    pub fn id(self) -> &'static str {
        match self {
            ClashSlot::Passive => "PASSIVE",
            ClashSlot::Active => "ACTIVE",
            ClashSlot::Ultimate => "ULTIMATE",
        }
    }

    /// As a unit names it.
    pub fn key(self) -> String {
        self.id().to_lowercase()
    }

    /// Every legal grant. They are found once, since that walks every path through the wizard.
    pub fn grants(self) -> &'static [Grant] {
        static PASSIVE: LazyLock<Vec<Grant>> = LazyLock::new(|| ClashSlot::Passive.find_grants());
        static ACTIVE: LazyLock<Vec<Grant>> = LazyLock::new(|| ClashSlot::Active.find_grants());
        static ULTIMATE: LazyLock<Vec<Grant>> = LazyLock::new(|| ClashSlot::Ultimate.find_grants());
        match self {
            ClashSlot::Passive => &PASSIVE,
            ClashSlot::Active => &ACTIVE,
            ClashSlot::Ultimate => &ULTIMATE,
        }
    }

    fn find_grants(self) -> Vec<Grant> {
        reachable_grants(World::empty().judge(), self.id())
    }

    /// The legal BP cost that is nearest to this one.
    pub fn nearest_bp_cost(self, bp_cost: i64) -> i64 {
        match self {
            ClashSlot::Passive => 0,
            ClashSlot::Active => bp_cost.clamp(2, 8),
            ClashSlot::Ultimate => 10,
        }
    }

    /// The legal cooldown that is nearest to this one.
    pub fn nearest_cooldown(self, cooldown: i64) -> i64 {
        match self {
            ClashSlot::Passive => 0,
            ClashSlot::Active => cooldown.clamp(2, 9),
            ClashSlot::Ultimate => 8,
        }
    }
}

pub fn one<'a, T>(random: &mut Rng, list: &'a [T]) -> &'a T {
    &list[random.usize(..list.len())]
}

pub fn slot(random: &mut Rng) -> ClashSlot {
    *one(random, &ClashSlot::ALL)
}

fn text(random: &mut Rng, choices: &[&str]) -> Text {
    Text::from(*one(random, choices))
}

pub fn ability(random: &mut Rng, id: &str, slot: ClashSlot) -> Ability {
    let mut grants = Vec::new();
    for _ in 0..random.usize(1..3) {
        grants.push(one(random, slot.grants()).clone());
    }
    grants.dedup_by(|second, first| second.buff == first.buff);
    let bp_cost = slot.nearest_bp_cost(random.i64(2..=8));
    let cooldown = slot.nearest_cooldown(random.i64(2..=9));
    Ability {
        id: id.into(),
        slot: slot.id().into(),
        name: text(random, &AWKWARD),
        description: format!("{}\n{}", one(random, &AWKWARD), one(random, &AWKWARD)).into(),
        icon: text(random, &["star", "wave", ICON_ID]),
        bp_cost: Some(bp_cost),
        cooldown: Some(cooldown),
        grants,
        ..Ability::default()
    }
}

fn platform_ability(random: &mut Rng, id: &str, slot: ClashSlot) -> Platform {
    let name = text(random, &AWKWARD);
    let surcharge = *one(random, &[None, Some(0), Some(1), Some(1), Some(2)]);
    let mut tags = Vec::new();
    for tag in ["red", "blue"] {
        if random.bool() {
            tags.push(tag.to_owned());
        }
    }
    Platform {
        id: id.into(),
        slot: slot.id().into(),
        name,
        surcharge,
        tags,
        ..Platform::default()
    }
}

/// Such as `c20`, the first composed Ultimate.
fn id_of(prefix: &str, slot: ClashSlot, index: usize) -> String {
    format!("{prefix}{}{index}", slot as usize)
}

/// The id of an ability that every random library has for the slot.
pub fn ability_id(random: &mut Rng, slot: ClashSlot) -> String {
    let prefix = one(random, &[COMPOSED, PLATFORM]);
    id_of(prefix, slot, random.usize(..PER_SLOT))
}

pub fn unit(random: &mut Rng, id: &str) -> Unit {
    let slots = ClashSlot::ALL
        .into_iter()
        .map(|slot| (slot.key(), ability_id(random, slot)))
        .collect();
    Unit {
        id: id.into(),
        name: text(random, &AWKWARD).trimmed(),
        flavour: text(random, &["", "-2 to hit", "Plain."]).trimmed(),
        look: text(random, &["", "tower", ICON_ID]).trimmed(),
        slots,
        ..Unit::default()
    }
}

/// Every record is legal; the budget leaves room for any surcharges.
pub fn library(random: &mut Rng) -> Library {
    let mut library = Library::new("Random", "clash-it");
    library.options.budget = Some(20);
    library.icons.push(Icon {
        id: ICON_ID.into(),
        glyph: "§".into(),
        tags: vec!["unit".into(), "ability".into()],
        ..Icon::default()
    });
    for slot in ClashSlot::ALL {
        for index in 0..PER_SLOT {
            let composed = ability(random, &id_of(COMPOSED, slot, index), slot);
            library.abilities.push(composed);
            let platform = platform_ability(random, &id_of(PLATFORM, slot, index), slot);
            library.platform_abilities.push(platform);
        }
    }
    for index in 0..random.usize(1..6) {
        library.units.push(unit(random, &format!("u{index}")));
    }
    library
}
