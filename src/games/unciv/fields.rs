//! An object's fields beside its uniques: their keys, their shapes and the names that they refer to.

use std::ops::Range;

use super::code;
use super::files::{File, Object};
use super::gather::holds_uniques;
use super::judge::Judge;
use super::replacement::Replacement;
use super::schema::{Key, Shape};
use super::spelling::{is_alike, meant_name};
use super::types::Legal;
use crate::model::Finding;
use crate::model::text::{a, nearest_within, quote};
use crate::notation::gdx::{Item, Node, Value};

/// A field that Kitsmith knows without the schemas.
pub struct Field {
    pub key: &'static str,
    pub shape: Shape,
    /// The type of parameter whose words it takes; empty for none.
    pub names: &'static str,
}

const fn plain(key: &'static str, shape: Shape) -> Field {
    Field { key, shape, names: "" }
}

const fn one(key: &'static str, names: &'static str) -> Field {
    Field {
        key,
        shape: Shape::Text,
        names,
    }
}

const fn several(key: &'static str, names: &'static str) -> Field {
    Field {
        key,
        shape: Shape::List,
        names,
    }
}

const UNIT: &[Field] = &[
    one("unitType", "unitTypeName"),
    one("uniqueTo", "civFilter"),
    one("replaces", "unit"),
    plain("cost", Shape::Number),
    plain("movement", Shape::Number),
    plain("strength", Shape::Number),
    plain("rangedStrength", Shape::Number),
    plain("range", Shape::Number),
    one("requiredTech", "tech"),
    one("obsoleteTech", "tech"),
    one("requiredResource", "resource"),
    one("upgradesTo", "unit"),
    several("promotions", "promotion"),
];
const BUILDING: &[Field] = &[
    one("uniqueTo", "civFilter"),
    one("replaces", "buildingName"),
    plain("cost", Shape::Number),
    plain("maintenance", Shape::Number),
    plain("isWonder", Shape::Flag),
    one("requiredTech", "tech"),
    one("requiredBuilding", "buildingName"),
    one("requiredResource", "resource"),
    several("requiredNearbyImprovedResources", "resource"),
];
const NATION: &[Field] = &[
    plain("leaderName", Shape::Text),
    plain("uniqueName", Shape::Text),
    plain("cities", Shape::List),
    plain("outerColor", Shape::List),
    plain("innerColor", Shape::List),
    one("cityStateType", "cityStateTypeName"),
];
const TECH: &[Field] = &[several("prerequisites", "tech"), one("era", "era")];
const POLICY: &[Field] = &[several("requires", "policy"), one("era", "era")];
const PROMOTION: &[Field] = &[
    several("prerequisites", "promotion"),
    several("unitTypes", "unitTypeName"),
];
const IMPROVEMENT: &[Field] = &[
    one("techRequired", "tech"),
    one("replaces", "improvementName"),
    one("uniqueTo", "civFilter"),
];
const RESOURCE: &[Field] = &[
    one("revealedBy", "tech"),
    one("improvement", "improvementName"),
    several("improvedBy", "improvementName"),
];
const DIFFICULTY: &[Field] = &[several("aiFreeTechs", "tech")];

pub fn known(kind: &str) -> &'static [Field] {
    match kind {
        "unit" => UNIT,
        "building" => BUILDING,
        "nation" => NATION,
        "tech" => TECH,
        "policy" => POLICY,
        "promotion" => PROMOTION,
        "improvement" => IMPROVEMENT,
        "resource" => RESOURCE,
        "difficulty" => DIFFICULTY,
        _ => &[],
    }
}

pub fn find(kind: &str, key: &str) -> Option<&'static Field> {
    known(kind).iter().find(|field| field.key == key)
}

/// The game lists these two among the nations, though neither founds cities.
pub fn is_cityless_nation(object: &Object) -> bool {
    object.kind == "nation" && ["Barbarians", "Spectator"].contains(&object.name.as_str())
}

/// What the game's own check insists on.
fn required(object: &Object) -> &'static [&'static str] {
    match object.kind {
        "unit" => &["name", "unitType"],
        "nation" if is_cityless_nation(object) => &[],
        "nation" => &["name", "cities"],
        "building" | "promotion" | "improvement" | "resource" => &["name"],
        _ => &[],
    }
}

/// A finding about a key or a value.
pub struct Fault {
    pub span: Range<usize>,
    pub text: String,
    pub finding: Finding,
    pub replacement: Option<Replacement>,
}

/// Whether libGDX fails to read the value into a field of this shape.
fn cannot_be(shape: Shape, node: &Node) -> Option<&'static str> {
    match (shape, &node.value) {
        (Shape::List, Value::Scalar(_)) => Some("a list in [ ]"),
        (Shape::Number, Value::Scalar(text)) if text.trim().parse::<f64>().is_err() => Some("a number"),
        (Shape::Number | Shape::Text | Shape::Flag, Value::List(_)) => Some("one value, not a list"),
        _ => None,
    }
}

fn unknown_name(judge: Judge, field: &Field, legal: &Legal, node: &Node) -> Option<Fault> {
    let name = node.text().filter(|name| !legal.has(name))?;
    // A filter that is more than a word is left to the game.
    if field.names == "civFilter" && name.contains(['{', '[']) {
        return None;
    }
    let sort = match field.names {
        "civFilter" => "nation",
        "unitTypeName" => "unit type",
        "cityStateTypeName" => "type of city-state",
        other => other.trim_end_matches("Name"),
    };
    let meant = judge.suggests.then(|| meant_name(name, legal.words())).flatten();
    let guess = meant
        .map(|meant| format!(" Did you mean {}?", quote(meant)))
        .unwrap_or_default();
    Some(Fault {
        span: node.span.clone(),
        text: name.to_owned(),
        finding: code::UNKNOWN_NAME.says(format!(
            "{} is unknown in this ruleset as {}.{guess}",
            quote(name),
            a(sort)
        )),
        replacement: meant.map(|meant| Replacement::new(meant, is_alike(meant, name))),
    })
}

/// The schemas lack some keys that the game reads, so only one that is near a known key is reported.
fn misspelt_key(object: &Object, node: &Node, schema: &[Key], member: &Item) -> Option<Fault> {
    let own = known(object.kind)
        .iter()
        .map(|field| field.key)
        .chain(["name", "uniques"]);
    let keys: Vec<&str> = own.chain(schema.iter().map(|key| key.name.as_str())).collect();
    if keys.contains(&member.key.as_str()) || object.location.is_none() {
        return None;
    }
    let most_edits = if schema.is_empty() || member.key.len() < 9 {
        1
    } else {
        2
    };
    let meant = nearest_within(most_edits, &member.key, keys)?;
    let message = format!(
        "The game ignores the key {}. Did you mean {}?",
        quote(&member.key),
        quote(meant)
    );
    Some(Fault {
        span: member.key_span.clone(),
        text: member.key.clone(),
        finding: code::UNKNOWN_KEY.says(message),
        replacement: node.get(meant).is_none().then(|| Replacement::new(meant, false)),
    })
}

pub fn faults(judge: Judge, file: &File, object: &Object) -> Vec<Fault> {
    let Some(node) = file.node(object) else {
        return Vec::new();
    };
    let mut faults = Vec::new();
    let mut report = |span, finding| {
        faults.push(Fault {
            span,
            text: String::new(),
            finding,
            replacement: None,
        });
    };
    for key in required(object).iter().filter(|key| node.get(key).is_none()) {
        let span = node
            .get("name")
            .map_or(node.span.start..node.span.start + 1, |name| name.span.clone());
        report(
            span,
            code::MISSING_FIELD.says(format!("This {} has no {key}.", object.kind)),
        );
    }
    let schema = judge.docs.schemas.keys(&file.name, &object.under);
    let members = || node.items().iter().filter(|member| !holds_uniques(&member.key));
    for member in members() {
        let in_schema = || schema.iter().find(|key| key.name == member.key).map(|key| key.shape);
        let shape = find(object.kind, &member.key)
            .map(|field| field.shape)
            .or_else(in_schema);
        if let Some(needed) = shape.and_then(|shape| cannot_be(shape, &member.node)) {
            let message = format!("The game cannot load this file: {} takes {needed}.", member.key);
            report(member.node.span.clone(), code::WRONG_SHAPE.says(message));
        }
    }
    for member in members() {
        faults.extend(misspelt_key(object, node, schema, member));
        let field = find(object.kind, &member.key).filter(|field| !field.names.is_empty());
        if judge.knows_all_names
            && let Some(field) = field
        {
            let legal = Legal::new(field.names, judge.docs, judge.names);
            let values = member.node.items().iter().map(|item| &item.node).chain([&member.node]);
            faults.extend(values.filter_map(|value| unknown_name(judge, field, &legal, value)));
        }
    }
    faults
}
