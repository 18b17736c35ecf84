//! The names and tags of a ruleset: a mod on top of its base.

use std::collections::BTreeSet;

use compact_str::CompactString;
use foldhash::{HashMap, HashSet};

use super::files::Mod;
use super::gather::is_a_wonder;
use super::ruleset::Ruleset;
use crate::notation::unique::syntax;

type ByKind = HashMap<&'static str, BTreeSet<String>>;

/// What the game takes from its Vanilla ruleset where a base ruleset has none of a kind.
const VANILLA: &[(&str, &str)] = &[
    (
        "unitType",
        "Civilian,Sword,Gunpowder,Archery,Ranged Gunpowder,Scout,Mounted,Armored,Siege,Civilian Water,Melee Water,\
         Ranged Water,Submarine,Aircraft Carrier,Fighter,Bomber,Atomic Bomber,Missile,Helicopter,Melee,Ranged,Armor,\
         WaterCivilian,WaterMelee,WaterRanged,WaterSubmarine,WaterAircraftCarrier,AtomicBomber",
    ),
    ("speed", "Quick,Standard,Epic,Marathon"),
    (
        "difficulty",
        "Settler,Chieftain,Warlord,Prince,King,Emperor,Immortal,Deity",
    ),
    ("victoryType", "Scientific,Cultural,Domination,Diplomatic,Time"),
    ("cityStateType", "Cultured,Maritime,Mercantile,Militaristic,Religious"),
];

#[derive(Default)]
pub struct Names {
    names: ByKind,
    /// The uniques of each kind of object, any of which a filter may name.
    tags: ByKind,
    mentioned: HashSet<CompactString>,
    /// How often each modifier is used, by its identity and then by that of its unique.
    modifier_uses: HashMap<String, HashMap<String, usize>>,
    /// Whether the whole ruleset was read. If not, a name that is missing here may still exist.
    pub complete: bool,
    pub lacks_base: bool,
}

impl Names {
    pub fn new(the_mod: Option<&Mod>, bases: &[Mod]) -> Names {
        Names::in_ruleset(&Ruleset::new(the_mod, bases))
    }

    pub(super) fn in_ruleset(ruleset: &Ruleset) -> Names {
        let has_base = !ruleset.bases.is_empty() || ruleset.the_mod.is_some_and(|the_mod| the_mod.is_base);
        let mut names = Names {
            complete: has_base,
            lacks_base: !has_base,
            ..Names::default()
        };
        for (index, base) in ruleset.bases.iter().enumerate() {
            names.add_layer(base, index == 0);
        }
        if let Some(the_mod) = ruleset.the_mod {
            names.add_layer(the_mod, the_mod.is_base);
        }
        for (kind, name) in ruleset.removed.keys() {
            names.names.entry(kind).or_default().remove(*name);
        }
        let wonders = ruleset.all("building").filter(|building| is_a_wonder(building.node));
        names
            .names
            .insert("wonder", wonders.map(|wonder| wonder.name().into()).collect());
        let hidden = ruleset
            .all("resource")
            .filter(|resource| resource.node.text_of("revealedBy").is_some());
        names.names.insert(
            "hiddenResource",
            hidden.map(|resource| resource.name().into()).collect(),
        );
        names
    }

    fn add_layer(&mut self, layer: &Mod, is_base: bool) {
        if !layer.unreadable.is_empty() {
            self.complete = false;
        }
        for (kind, name) in &layer.defined {
            self.names.entry(kind).or_default().insert(name.clone());
        }
        if is_base {
            self.fall_back_on_vanilla();
        }
        for unique in layer.uniques() {
            if let Some(text) = &unique.text {
                self.count_modifiers(text);
                let tag = without_modifiers(text).to_owned();
                self.tags.entry(unique.kind).or_default().insert(tag);
            }
        }
        self.mentioned.extend(layer.mentioned.iter().cloned());
    }

    fn fall_back_on_vanilla(&mut self) {
        for (kind, vanilla) in VANILLA {
            let names = self.names.entry(kind).or_default();
            if names.is_empty() {
                names.extend(vanilla.split(',').map(String::from));
                if *kind == "unitType" {
                    self.tags.entry(kind).or_default().insert("Aircraft".into());
                }
            }
        }
    }

    fn count_modifiers(&mut self, text: &str) {
        let Ok(unique) = syntax::parse(text) else { return };
        for modifier in unique.modifiers {
            let uses = self.modifier_uses.entry(modifier.identity).or_default();
            *uses.entry(unique.main.identity.clone()).or_default() += 1;
        }
    }

    /// How often the ruleset uses a modifier with this unique, and with any.
    pub fn uses(&self, modifier: &str, unique: &str) -> (usize, usize) {
        let Some(uses) = self.modifier_uses.get(modifier) else {
            return (0, 0);
        };
        (uses.get(unique).copied().unwrap_or(0), uses.values().sum())
    }

    pub fn of(&self, kind: &str) -> Option<&BTreeSet<String>> {
        self.names.get(kind)
    }

    pub fn has(&self, kind: &str, name: &str) -> bool {
        self.of(kind).is_some_and(|names| names.contains(name))
    }

    pub fn tags_of(&self, kind: &str) -> Option<&BTreeSet<String>> {
        self.tags.get(kind)
    }

    pub fn mentions(&self, tag: &str) -> bool {
        self.mentioned.contains(tag)
    }
}

pub fn without_modifiers(unique: &str) -> &str {
    unique.split_once(" <").map_or(unique, |(main, _)| main)
}
