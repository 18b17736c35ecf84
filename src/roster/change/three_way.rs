//! Carrying one change of a value over to a version that has had other changes since.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

/// Both changed the same thing. It holds the key that leads there.
#[derive(Debug, PartialEq)]
pub struct Clash(pub String);

/// `current` with whatever differs between `from` and `to` changed likewise, key by key.
pub fn carry_over<T: Serialize + DeserializeOwned>(from: &T, to: &T, current: &T) -> Result<T, Clash> {
    // Our types have text keys only, so they always make JSON.
    let [from, to, current] = [from, to, current].map(|version| serde_json::to_value(version).unwrap_or_default());
    let merged = merge("", &from, &to, &current)?;
    serde_json::from_value(merged).map_err(|_| Clash(String::new()))
}

/// An absent key counts as null.
fn merge(key: &str, from: &Value, to: &Value, current: &Value) -> Result<Value, Clash> {
    if from == to || current == to {
        return Ok(current.clone());
    }
    if current == from {
        return Ok(to.clone());
    }
    let versions = [from, to, current];
    if versions.iter().all(|version| version.is_object() || version.is_null()) {
        return merge_objects(from, to, current);
    }
    if let [Some(from), Some(to), Some(current)] = versions.map(as_list) {
        if versions
            .into_iter()
            .filter_map(as_list)
            .flatten()
            .all(|item| !item.is_object())
        {
            return Ok(merge_sets(from, to, current));
        }
        if has_same_buffs(from, current) && has_same_buffs(to, current) {
            let grants = (0..current.len()).map(|index| merge(key, &from[index], &to[index], &current[index]));
            return grants.collect();
        }
    }
    Err(Clash(key.to_owned()))
}

fn as_list(value: &Value) -> Option<&[Value]> {
    match value {
        Value::Array(items) => Some(items),
        Value::Null => Some(&[]),
        _ => None,
    }
}

fn merge_objects(from: &Value, to: &Value, current: &Value) -> Result<Value, Clash> {
    let mut merged = Map::new();
    for key in [current, to]
        .into_iter()
        .filter_map(Value::as_object)
        .flat_map(Map::keys)
    {
        let value = merge(key, &from[key], &to[key], &current[key])?;
        if !value.is_null() {
            merged.insert(key.clone(), value);
        }
    }
    Ok(Value::Object(merged))
}

/// Tags, bans and groups are sets: adding one and removing another do not clash.
fn merge_sets(from: &[Value], to: &[Value], current: &[Value]) -> Value {
    let mut merged: Vec<Value> = current
        .iter()
        .filter(|item| to.contains(item) || !from.contains(item))
        .cloned()
        .collect();
    merged.extend(
        to.iter()
            .filter(|item| !from.contains(item) && !current.contains(item))
            .cloned(),
    );
    Value::Array(merged)
}

/// Two lists of grants line up where they have the same buffs in the same order.
fn has_same_buffs(one: &[Value], other: &[Value]) -> bool {
    one.iter()
        .map(|grant| &grant["buff"])
        .eq(other.iter().map(|grant| &grant["buff"]))
}
