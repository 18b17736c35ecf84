//! Gathering from one file's JSON its objects, its uniques, and the names that it defines and mentions.

use super::files::{Mod, Object, Written};
use super::location::Location;
use crate::notation::gdx::{Node, Value};

/// The kind of name that each file's objects have.
pub const KINDS: &[(&str, &str)] = &[
    ("Beliefs.json", "belief"),
    ("Buildings.json", "building"),
    ("CityStateTypes.json", "cityStateType"),
    ("Difficulties.json", "difficulty"),
    ("Eras.json", "era"),
    ("Events.json", "event"),
    ("GlobalUniques.json", "globalUniques"),
    ("ModOptions.json", "modOptions"),
    ("Nations.json", "nation"),
    ("Personalities.json", "personality"),
    ("Policies.json", "policy"),
    ("Quests.json", "quest"),
    ("Religions.json", "religion"),
    ("Ruins.json", "ruin"),
    ("Specialists.json", "specialist"),
    ("Speeds.json", "speed"),
    ("Techs.json", "tech"),
    ("Terrains.json", "terrain"),
    ("TileImprovements.json", "improvement"),
    ("TileResources.json", "resource"),
    ("Tutorials.json", "tutorial"),
    ("UnitNameGroups.json", "unitNameGroup"),
    ("UnitPromotions.json", "promotion"),
    ("UnitTypes.json", "unitType"),
    ("Units.json", "unit"),
    ("VictoryTypes.json", "victoryType"),
];

/// Two files hold one object each, and the others a list of them.
pub fn holds_a_list(file_name: &str) -> bool {
    look_up(KINDS, file_name).is_some_and(|kind| !matches!(kind, "globalUniques" | "modOptions"))
}

pub fn is_known_file(file_name: &str) -> bool {
    look_up(KINDS, file_name).is_some()
}

pub fn holds_uniques(key: &str) -> bool {
    matches!(
        key,
        "uniques" | "friendBonusUniques" | "allyBonusUniques" | "unitUniques"
    )
}

/// Where the uniques under this key of an object stand.
pub fn location_under(key: &str, of_object: Option<Location>) -> Option<Location> {
    if key == "unitUniques" {
        Some(Location("Unit"))
    } else {
        of_object
    }
}

/// Adds the file's names to the mod, and returns its objects and its uniques.
pub fn from_json(the_mod: &mut Mod, file_name: &str, root: &Node) -> (Vec<Object>, Vec<Written>) {
    let top = Within {
        key: "",
        kind: look_up(KINDS, file_name).unwrap_or(""),
        location: Location::of_file(file_name),
    };
    let mut gatherer = Gatherer {
        the_mod,
        objects: Vec::new(),
        uniques: Vec::new(),
    };
    gatherer.value(root, top);
    (gatherer.objects, gatherer.uniques)
}

/// Where in a file a value stands.
#[derive(Clone, Copy)]
struct Within<'a> {
    /// The key that holds it; empty at the top.
    key: &'a str,
    /// The kind of name that the objects here have.
    kind: &'static str,
    location: Option<Location>,
}

struct Gatherer<'a> {
    the_mod: &'a mut Mod,
    objects: Vec<Object>,
    uniques: Vec<Written>,
}

impl Gatherer<'_> {
    fn value(&mut self, node: &Node, within: Within) {
        match &node.value {
            Value::List(items) => {
                for item in items {
                    self.value(&item.node, within);
                }
            }
            Value::Object(_) => self.object(node, within),
            Value::Scalar(_) if within.key == "isBaseRuleset" => self.the_mod.is_base = node.is_true(),
            Value::Scalar(text) => self.text(text, node, within),
            Value::Null => {}
        }
    }

    fn text(&mut self, text: &str, node: &Node, within: Within) {
        match within.key {
            // Religions.json is a list of bare names.
            "" => {
                self.define(within.kind, text);
                self.add_object(text, node, None, within);
            }
            // An object's name is no mention of it.
            "name" => {}
            _ => {
                // Some fields hold filters too, with no brackets round them.
                self.mention(text);
                self.mention_bracketed(text);
            }
        }
    }

    fn add_object(&mut self, name: &str, node: &Node, location: Option<Location>, within: Within) {
        self.objects.push(Object {
            name: name.to_owned(),
            kind: within.kind,
            location,
            under: within.key.to_owned(),
            span: node.span.clone(),
        });
    }

    fn object(&mut self, object: &Node, within: Within) {
        let location = location_of(object, within);
        // Techs stand inside columns, and policies inside branches. Other inner objects define nothing.
        let defines = matches!(within.key, "" | "techs" | "policies");
        let name = object.text_of("name");
        if defines && let Some(name) = name {
            self.define_object(name, object, within);
        }
        if defines || within.key == "choices" {
            self.add_object(
                name.or(object.text_of("text")).unwrap_or_default(),
                object,
                location,
                within,
            );
        }

        for member in object.items() {
            let key = member.key.as_str();
            let inside = Within {
                key,
                kind: if key == "unitUniques" { "unit" } else { within.kind },
                location: location_under(key, location),
            };
            if holds_uniques(key) {
                self.unique_list(&member.node, inside);
            } else {
                self.value(&member.node, inside);
            }
        }
    }

    fn define_object(&mut self, name: &str, object: &Node, within: Within) {
        self.define(within.kind, name);
        if let Some(kind) = narrower_kind(object, within) {
            self.define(kind, name);
        }
        if within.kind == "policy" && within.key.is_empty() {
            // The game names a branch's last policy, and has a filter for all of its policies.
            self.define("policy", &format!("{name} Complete"));
            self.define("branchFilter", &format!("[{name}] branch"));
        }
    }

    fn unique_list(&mut self, list: &Node, within: Within) {
        match &list.value {
            Value::List(items) => {
                for item in items {
                    self.add_unique(item.node.text(), &item.node, list, within);
                }
            }
            Value::Null => {}
            // Kept without its text, so that the checker reports it.
            Value::Scalar(_) | Value::Object(_) => self.add_unique(None, list, list, within),
        }
    }

    fn add_unique(&mut self, text: Option<&str>, source: &Node, list: &Node, within: Within) {
        if let Some(text) = text {
            self.mention_bracketed(text);
        }
        self.uniques.push(Written {
            text: text.map(String::from),
            location: within.location,
            kind: within.kind,
            span: source.span.clone(),
            list: list.span.start,
        });
    }

    fn define(&mut self, kind: &'static str, name: &str) {
        self.the_mod.defined.push((kind, name.to_owned()));
    }

    fn mention(&mut self, word: &str) {
        self.the_mod.mentioned.insert(word.into());
    }

    /// Notes what stands in the innermost brackets and braces, whichever template they belong to.
    fn mention_bracketed(&mut self, text: &str) {
        for after_opening in text.split(['[', '{']).skip(1) {
            if let Some((word, _)) = after_opening.split_once([']', '}']) {
                self.mention(word);
            }
        }
    }
}

pub fn is_a_wonder(building: &Node) -> bool {
    building.is_set("isWonder") || building.is_set("isNationalWonder")
}

/// Some files hold objects of two locations.
fn location_of(object: &Node, within: Within) -> Option<Location> {
    match within.kind {
        "building" if is_a_wonder(object) => Some(Location("Wonder")),
        "belief" if has_type(object, &["Founder", "Enhancer"]) => Some(Location("FounderBelief")),
        "event" if within.key == "choices" => Some(Location("EventChoice")),
        _ => within.location,
    }
}

/// A second kind for the object's name, since some types of parameter take only a part of a file's names.
fn narrower_kind(object: &Node, within: Within) -> Option<&'static str> {
    match within.kind {
        "terrain" if has_type(object, &["Land", "Water"]) => Some("baseTerrain"),
        "terrain" if has_type(object, &["TerrainFeature"]) => Some("terrainFeature"),
        "policy" if within.key.is_empty() => Some("policyBranch"),
        "resource" if has_unique_starting(object, "Stockpiled") => Some("stockpiledResource"),
        "unit" if has_unique_starting(object, "Great Person") => Some("greatPerson"),
        _ => None,
    }
}

fn has_type(object: &Node, types: &[&str]) -> bool {
    object.text_of("type").is_some_and(|written| types.contains(&written))
}

pub fn has_unique_starting(object: &Node, start: &str) -> bool {
    let mut uniques = object.texts_of("uniques");
    uniques.any(|text| text.starts_with(start))
}

fn look_up(table: &[(&str, &'static str)], wanted: &str) -> Option<&'static str> {
    let (_, kind) = table.iter().find(|(key, _)| *key == wanted)?;
    Some(kind)
}
