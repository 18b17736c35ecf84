//! An object's fields beside its uniques: their keys, their shapes and the names that they refer to.

use std::ops::Range;

use super::code;
use super::files::{File, Object};
use super::gather::holds_uniques;
use super::judge::Judge;
use super::known_fields::in_words;
use super::known_fields::{Field, find, known};
use super::replacement::Replacement;
use super::schema::{Key, Shape};
use super::spelling::{is_alike, meant_name};
use super::types::Legal;
use crate::model::Finding;
use crate::model::text::{a, join, nearest_within, quote};
use crate::notation::gdx::{Item, Node, Value};

/// An object with countless unknown names must not cost countless searches.
const MOST_SUGGESTIONS: usize = 10;

/// The game lists these two among the nations, though neither founds cities.
pub fn is_cityless_nation(object: &Object) -> bool {
    object.kind == "nation" && ["Barbarians", "Spectator"].contains(&object.name.as_str())
}

/// What the game's own check insists on.
fn required(object: &Object) -> Vec<&'static str> {
    let is_named = !["", "techColumn", "eventChoice", "globalUniques", "modOptions"].contains(&object.sort());
    let mut keys = if is_named { vec!["name"] } else { Vec::new() };
    if !is_cityless_nation(object) {
        let fields = known(object.sort()).iter();
        keys.extend(fields.filter(|field| field.is_required).map(|field| field.key));
    }
    keys
}

fn is_missing(value: Option<&Node>) -> bool {
    value.is_none_or(|value| value.items().is_empty() && value.text().is_none_or(str::is_empty))
}

/// A finding about a key or a value.
pub struct Fault {
    pub span: Range<usize>,
    pub text: String,
    pub finding: Finding,
    pub replacement: Option<Replacement>,
}

impl Fault {
    pub fn new(span: Range<usize>, finding: Finding) -> Fault {
        Fault {
            span,
            text: String::new(),
            finding,
            replacement: None,
        }
    }
}

/// Where to point at an object as a whole.
pub fn name_span(object: &Node) -> Range<usize> {
    let opening = object.span.start..object.span.start + 1;
    match object.get("name") {
        Some(name) => name.span.clone(),
        None if object.is_object() => opening,
        None => object.span.clone(),
    }
}

/// The names that a field's value refers to, each with its place: the value, a list's elements or a table's keys.
pub fn references(value: &Node) -> Vec<(&str, Range<usize>)> {
    match &value.value {
        Value::Scalar(text) => vec![(text, value.span.clone())],
        Value::List(items) => items
            .iter()
            .filter_map(|item| Some((item.node.text()?, item.span())))
            .collect(),
        Value::Object(items) => items
            .iter()
            .map(|item| (item.key.as_str(), item.key_span.clone()))
            .collect(),
        Value::Null => Vec::new(),
    }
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

fn unknown_name(judge: Judge, field: &Field, legal: &Legal, name: &str, span: Range<usize>) -> Option<Fault> {
    // A filter that is more than a word is left to the game.
    if legal.has(name) || (field.names.ends_with("Filter") && name.contains(['{', '['])) {
        return None;
    }
    let sort = match field.names {
        "civFilter" => "nation",
        "unitTypeName" => "unit type",
        "cityStateTypeName" => "type of city-state",
        "cityStatePersonality" => "city-state's personality",
        "terrainToBuildOn" | "terrainFilter" => "terrain",
        "startingUnit" => "unit",
        "preferredVictory" => "victory type",
        other => other.trim_end_matches("Name"),
    };
    let code = if field.must_exist {
        code::BROKEN_REFERENCE
    } else {
        code::UNKNOWN_NAME
    };
    let meant = judge.suggests.then(|| meant_name(name, legal.words())).flatten();
    let guess = meant
        .map(|meant| format!(" Did you mean {}?", quote(meant)))
        .unwrap_or_default();
    Some(Fault {
        span,
        text: name.to_owned(),
        finding: code.says(format!(
            "{} is unknown in this ruleset as {}.{guess}",
            quote(name),
            a(sort)
        )),
        replacement: meant.map(|meant| Replacement::new(meant, is_alike(meant, name))),
    })
}

/// The schemas lack some keys that the game reads, so only one that is near a known key is reported.
fn misspelt_key(object: &Object, node: &Node, schema: &[Key], member: &Item) -> Option<Fault> {
    let own = known(object.sort())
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
        text: member.key.to_string(),
        finding: code::UNKNOWN_KEY.says(message),
        replacement: node.get(meant).is_none().then(|| Replacement::new(meant, false)),
    })
}

fn unlisted_value(key: &str, value: &Node, choices: &[&str]) -> Option<Fault> {
    let text = value
        .text()
        .filter(|text| !choices.is_empty() && !choices.contains(text))?;
    let message = format!("{} is no {key}; the game takes {}.", quote(text), join(choices, "or"));
    let meant = meant_name(text, choices.iter().copied());
    Some(Fault {
        span: value.span.clone(),
        text: text.to_owned(),
        finding: code::BAD_VALUE.says(message),
        replacement: meant.map(|meant| Replacement::new(meant, is_alike(meant, text))),
    })
}

/// All that a key may be set to; empty if that is not a fixed list.
pub fn choices<'a>(field: Option<&Field>, in_schema: Option<&'a Key>) -> Vec<&'a str> {
    match in_schema.filter(|key| !key.choices.is_empty()) {
        Some(key) => key.choices.iter().map(String::as_str).collect(),
        None => field.map(|field| field.choices.to_vec()).unwrap_or_default(),
    }
}

pub fn faults(judge: Judge, file: &File, object: &Object, node: &Node) -> Vec<Fault> {
    let mut faults = Vec::new();
    if !node.is_object() {
        return faults;
    }
    for key in required(object).into_iter().filter(|key| is_missing(node.get(key))) {
        let message = format!("This {} has no {key}.", in_words(object.sort()));
        faults.push(Fault::new(name_span(node), code::MISSING_FIELD.says(message)));
    }
    let schema = judge.docs.schemas.keys(&file.name, &object.under);
    for member in node.items().iter().filter(|member| !holds_uniques(&member.key)) {
        let field = find(object.sort(), &member.key, node);
        let in_schema = schema.iter().find(|key| key.name == member.key);
        let shape = field.map(|field| field.shape).or(in_schema.map(|key| key.shape));
        if let Some(needed) = shape.and_then(|shape| cannot_be(shape, &member.node)) {
            let message = format!("The game cannot load this file: {} takes {needed}.", member.key);
            faults.push(Fault::new(member.node.span.clone(), code::WRONG_SHAPE.says(message)));
        }
        faults.extend(misspelt_key(object, node, schema, member));
        faults.extend(unlisted_value(&member.key, &member.node, &choices(field, in_schema)));
        if judge.knows_all_names
            && let Some(field) = field.filter(|field| !field.names.is_empty())
        {
            let legal = Legal::new(field.names, judge.docs, judge.names);
            for (name, span) in references(&member.node) {
                let judge = Judge {
                    suggests: judge.suggests && faults.len() < MOST_SUGGESTIONS,
                    ..judge
                };
                faults.extend(unknown_name(judge, field, &legal, name, span));
            }
        }
    }
    faults
}
