//! The walk through one file's JSON, which gathers its uniques and the names that it defines, removes and mentions.

use jsonc_parser::ast::{Object, Value};
use jsonc_parser::common::Ranged;

use super::files::{Mod, Written};
use super::location::Location;

/// The kind of name that each file's objects have.
const KINDS: &[(&str, &str)] = &[
    ("Beliefs.json", "belief"),
    ("Buildings.json", "building"),
    ("CityStateTypes.json", "cityStateType"),
    ("Difficulties.json", "difficulty"),
    ("Eras.json", "era"),
    ("Events.json", "event"),
    ("Nations.json", "nation"),
    ("Policies.json", "policy"),
    ("Religions.json", "religion"),
    ("Specialists.json", "specialist"),
    ("Speeds.json", "speed"),
    ("Techs.json", "tech"),
    ("Terrains.json", "terrain"),
    ("TileImprovements.json", "improvement"),
    ("TileResources.json", "resource"),
    ("UnitNameGroups.json", "unitNameGroup"),
    ("UnitPromotions.json", "promotion"),
    ("UnitTypes.json", "unitType"),
    ("Units.json", "unit"),
    ("VictoryTypes.json", "victoryType"),
];

/// The keys of `ModOptions.json` that take names out of the base, and the kind of those names.
const REMOVALS: &[(&str, &str)] = &[
    ("beliefsToRemove", "belief"),
    ("buildingsToRemove", "building"),
    ("nationsToRemove", "nation"),
    ("policiesToRemove", "policy"),
    ("religionsToRemove", "religion"),
    ("techsToRemove", "tech"),
    ("unitsToRemove", "unit"),
];

/// Adds the file's names to the mod, and returns its uniques.
pub fn gather(the_mod: &mut Mod, file_name: &str, root: &Value) -> Vec<Written> {
    let top = Within {
        key: "",
        kind: look_up(KINDS, file_name).unwrap_or(""),
        location: Location::of_file(file_name),
    };
    let mut walk = Walk {
        the_mod,
        uniques: Vec::new(),
    };
    walk.value(root, top);
    walk.uniques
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

struct Walk<'a> {
    the_mod: &'a mut Mod,
    uniques: Vec<Written>,
}

impl Walk<'_> {
    fn value(&mut self, value: &Value, within: Within) {
        match value {
            Value::Array(array) => {
                for element in &array.elements {
                    self.value(element, within);
                }
            }
            Value::Object(object) => self.object(object, within),
            Value::StringLit(text) => self.text(&text.value, within),
            Value::BooleanLit(flag) if within.key == "isBaseRuleset" => self.the_mod.is_base = flag.value,
            _ => {}
        }
    }

    fn text(&mut self, text: &str, within: Within) {
        match within.key {
            // Religions.json is a list of bare names.
            "" => self.define(within.kind, text),
            // An object's name is no mention of it.
            "name" => {}
            key => {
                if let Some(kind) = look_up(REMOVALS, key) {
                    self.the_mod.removed.push((kind, text.to_owned()));
                }
                // Some fields hold filters too, with no brackets round them.
                self.the_mod.mentioned.insert(text.to_owned());
                self.mention_bracketed(text);
            }
        }
    }

    fn object(&mut self, object: &Object, within: Within) {
        // Techs stand inside columns, and policies inside branches. Other inner objects define nothing.
        if matches!(within.key, "" | "techs" | "policies")
            && let Some(name) = text_field(object, "name")
        {
            self.define(within.kind, name);
            if let Some(kind) = narrower_kind(object, within) {
                self.define(kind, name);
            }
        }

        let location = location_of(object, within);
        for property in &object.properties {
            let key = property.name.as_str();
            let inside = Within {
                key,
                location,
                ..within
            };
            match key {
                "uniques" | "friendBonusUniques" | "allyBonusUniques" => self.unique_list(&property.value, inside),
                "unitUniques" => {
                    let on_a_unit = Within {
                        key,
                        kind: "unit",
                        location: Some(Location("Unit")),
                    };
                    self.unique_list(&property.value, on_a_unit);
                }
                _ => self.value(&property.value, inside),
            }
        }
    }

    fn unique_list(&mut self, list: &Value, within: Within) {
        match list {
            Value::Array(array) => {
                for element in &array.elements {
                    let text = element.as_string_lit().map(|text| text.value.as_ref());
                    self.add_unique(text, element, within);
                }
            }
            Value::NullKeyword(_) => {}
            // Kept without its text, so that the checker reports it.
            not_a_list => self.add_unique(None, not_a_list, within),
        }
    }

    fn add_unique(&mut self, text: Option<&str>, source: &Value, within: Within) {
        if let Some(text) = text {
            self.mention_bracketed(text);
        }
        self.uniques.push(Written {
            text: text.map(String::from),
            location: within.location,
            kind: within.kind,
            span: source.start()..source.end(),
        });
    }

    fn define(&mut self, kind: &'static str, name: &str) {
        self.the_mod.defined.push((kind, name.to_owned()));
    }

    /// Notes what stands in the innermost brackets and braces, whichever template they belong to.
    fn mention_bracketed(&mut self, text: &str) {
        for after_opening in text.split(['[', '{']).skip(1) {
            if let Some((word, _)) = after_opening.split_once([']', '}']) {
                self.the_mod.mentioned.insert(word.to_owned());
            }
        }
    }
}

/// Some files hold objects of two locations.
fn location_of(object: &Object, within: Within) -> Option<Location> {
    match within.kind {
        "building" if is_set(object, "isWonder") || is_set(object, "isNationalWonder") => Some(Location("Wonder")),
        "belief" if has_type(object, &["Founder", "Enhancer"]) => Some(Location("FounderBelief")),
        "event" if within.key == "choices" => Some(Location("EventChoice")),
        _ => within.location,
    }
}

/// A second kind for the object's name, since some types of parameter take only a part of a file's names.
fn narrower_kind(object: &Object, within: Within) -> Option<&'static str> {
    match within.kind {
        "terrain" if has_type(object, &["Land", "Water"]) => Some("baseTerrain"),
        "terrain" if has_type(object, &["TerrainFeature"]) => Some("terrainFeature"),
        "policy" if within.key.is_empty() => Some("policyBranch"),
        "resource" if has_unique_starting(object, "Stockpiled") => Some("stockpiledResource"),
        "unit" if has_unique_starting(object, "Great Person") => Some("greatPerson"),
        _ => None,
    }
}

fn text_field<'a>(object: &'a Object, key: &str) -> Option<&'a str> {
    object.get_string(key).map(|text| text.value.as_ref())
}

fn is_set(object: &Object, key: &str) -> bool {
    object.get_boolean(key).is_some_and(|flag| flag.value)
}

fn has_type(object: &Object, types: &[&str]) -> bool {
    text_field(object, "type").is_some_and(|written| types.contains(&written))
}

fn has_unique_starting(object: &Object, start: &str) -> bool {
    let Some(uniques) = object.get_array("uniques") else {
        return false;
    };
    let mut texts = uniques.elements.iter().filter_map(Value::as_string_lit);
    texts.any(|text| text.value.starts_with(start))
}

fn look_up(table: &[(&str, &'static str)], wanted: &str) -> Option<&'static str> {
    let (_, kind) = table.iter().find(|(key, _)| *key == wanted)?;
    Some(kind)
}
