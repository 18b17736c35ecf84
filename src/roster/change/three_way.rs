//! The three-way merge, for imports and reverts alike. It works on JSON, so that options and unknown keys merge key
//! by key as fields do.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::model::game::Game;
use crate::model::record::same_tag;
use crate::model::{Field, FieldPath, Library, Record};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Mine,
    Theirs,
    /// Of a list, both sides' changes; of a record, both versions.
    Both,
}

/// A value in which my version and theirs differ.
#[derive(Clone, Debug, PartialEq)]
pub struct Dispute {
    pub path: FieldPath,
    /// Null where the key is absent.
    pub mine: Value,
    pub theirs: Value,
    /// `None` where the base is not known.
    pub changed_by: Option<Side>,
    /// `None` while it needs a choice. Mine stays until then.
    pub taken: Option<Side>,
}

/// Both sides changed the value with this key.
#[derive(Debug, PartialEq)]
pub struct Clash(pub String);

pub trait Mergeable: Serialize + DeserializeOwned {
    /// What these keys lead to in its JSON.
    fn path(&self, keys: &[&str]) -> FieldPath;
}

impl Mergeable for Record {
    fn path(&self, keys: &[&str]) -> FieldPath {
        // The first key is the record's kind.
        FieldPath::in_record(self.kind(), keys.get(1..).unwrap_or_default())
    }
}

impl Mergeable for Library {
    fn path(&self, keys: &[&str]) -> FieldPath {
        FieldPath::other(keys)
    }
}

impl Mergeable for Game {
    fn path(&self, keys: &[&str]) -> FieldPath {
        FieldPath::other(keys)
    }
}

/// The merged version, and every value in which the two differ. `choices` overrule the merge for their paths.
pub fn merge<T: Mergeable>(base: Option<&T>, mine: &T, theirs: &T, choices: &[Dispute]) -> (Option<T>, Vec<Dispute>) {
    // Our types have text keys only, so they always make JSON.
    let json = |version: &T| serde_json::to_value(version).unwrap_or_default();
    let mut merger = Merger {
        path_of: &|keys| mine.path(keys),
        has_base: base.is_some(),
        choices,
        disputes: Vec::new(),
    };
    let merged = merger.merge(&[], base.map(json).as_ref(), Some(&json(mine)), Some(&json(theirs)));
    (merged.and_then(|json| T::deserialize(json).ok()), merger.disputes)
}

/// `current` with whatever differs between `from` and `to` changed likewise.
pub fn carry_over<T: Mergeable>(from: &T, to: &T, current: &T) -> Result<T, Clash> {
    let (merged, disputes) = merge(Some(from), current, to, &[]);
    match disputes.iter().find(|dispute| dispute.taken.is_none()) {
        Some(open) => Err(Clash(open.path.key().to_owned())),
        None => merged.ok_or(Clash(String::new())),
    }
}

/// One version of a value; `None` where its key is absent.
type Version<'a> = Option<&'a Value>;

struct Merger<'a> {
    path_of: &'a dyn Fn(&[&str]) -> FieldPath,
    has_base: bool,
    choices: &'a [Dispute],
    disputes: Vec<Dispute>,
}

impl Merger<'_> {
    fn merge(&mut self, keys: &[&str], base: Version, mine: Version, theirs: Version) -> Option<Value> {
        if mine == theirs {
            return mine.cloned();
        }
        if is_same(mine, theirs) {
            return if base == mine { theirs } else { mine }.cloned();
        }
        let has_keys = [mine, theirs].into_iter().any(|side| keys_of(side).next().is_some());
        if has_keys && [base, mine, theirs].into_iter().flatten().all(Value::is_object) {
            return self.merge_objects(keys, base, mine, theirs);
        }
        if grants_line_up(mine, theirs) && (!self.has_base || grants_line_up(mine, base)) {
            let mut grants = Vec::new();
            for index in 0..items(mine).len() {
                let [base, mine, theirs] = [base, mine, theirs].map(|version| items(version).get(index));
                let grant = self.merge(&[keys, &[&index.to_string()]].concat(), base, mine, theirs);
                grants.extend(grant);
            }
            return Some(Value::Array(grants));
        }
        self.merge_whole((self.path_of)(keys), base, mine, theirs)
    }

    fn merge_objects(&mut self, keys: &[&str], base: Version, mine: Version, theirs: Version) -> Option<Value> {
        let only_theirs = keys_of(theirs).filter(|key| mine.is_none_or(|mine| mine.get(key).is_none()));
        let mut merged = Map::new();
        for key in keys_of(mine).chain(only_theirs) {
            let [base, mine, theirs] = [base, mine, theirs].map(|version| version?.get(key));
            if let Some(value) = self.merge(&[keys, &[key]].concat(), base, mine, theirs) {
                merged.insert(key.to_owned(), value);
            }
        }
        let is_removed = merged.is_empty() && (mine.is_none() || theirs.is_none());
        (!is_removed).then_some(Value::Object(merged))
    }

    fn merge_whole(&mut self, path: FieldPath, base: Version, mine: Version, theirs: Version) -> Option<Value> {
        let changed_by = if !self.has_base {
            None
        } else if is_same(base, theirs) {
            Some(Side::Mine)
        } else if is_same(base, mine) {
            Some(Side::Theirs)
        } else {
            Some(Side::Both)
        };
        let taken = match self.choices.iter().find(|choice| choice.path == path) {
            Some(choice) => choice.taken,
            None if changed_by == Some(Side::Both) && ![base, mine, theirs].into_iter().all(is_set) => None,
            None => changed_by,
        };
        let merged = match taken {
            Some(Side::Mine) | None => mine.cloned(),
            Some(Side::Theirs) => theirs.cloned(),
            Some(Side::Both) => Some(merge_sets(&path, items(base), items(mine), items(theirs))),
        };
        self.disputes.push(Dispute {
            path,
            mine: mine.cloned().unwrap_or_default(),
            theirs: theirs.cloned().unwrap_or_default(),
            changed_by,
            taken,
        });
        merged
    }
}

/// An absent key, null and an empty text all say nothing.
fn is_same(one: Version, other: Version) -> bool {
    let says_something = |value: &&Value| !value.is_null() && **value != "";
    one.filter(says_something) == other.filter(says_something)
}

fn keys_of(version: Version<'_>) -> impl Iterator<Item = &str> {
    let object = version.and_then(Value::as_object);
    object.into_iter().flat_map(Map::keys).map(String::as_str)
}

fn items(version: Version<'_>) -> &[Value] {
    version.and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

/// Two lists of grants merge grant by grant where they have the same buffs in the same order.
fn grants_line_up(one: Version, other: Version) -> bool {
    let (one, other) = (items(one), items(other));
    let have_same_buff = |(one, other): (&Value, &Value)| one.is_object() && one["buff"] == other["buff"];
    !one.is_empty() && one.len() == other.len() && one.iter().zip(other).all(have_same_buff)
}

/// Tags, bans and groups are sets: adding one and removing another do not clash.
fn is_set(version: Version) -> bool {
    version.is_none_or(Value::is_array) && !items(version).iter().any(Value::is_object)
}

/// Mine, without the items that they removed, and with those that they added.
fn merge_sets(path: &FieldPath, base: &[Value], mine: &[Value], theirs: &[Value]) -> Value {
    let has = |set: &[Value], item: &Value| {
        set.iter().any(|member| match (member, item) {
            (Value::String(member), Value::String(item)) if *path == Field::Tags => same_tag(member, item),
            _ => member == item,
        })
    };
    let mut merged = mine.to_vec();
    merged.retain(|item| has(theirs, item) || !has(base, item));
    for item in theirs {
        if !has(base, item) && !has(&merged, item) {
            merged.push(item.clone());
        }
    }
    Value::Array(merged)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn carried_over<T: Mergeable>(versions: [Value; 3]) -> Result<Value, Clash> {
        let [from, to, current] = versions.map(|json| T::deserialize(json).unwrap());
        Ok(serde_json::to_value(carry_over(&from, &to, &current)?).unwrap())
    }

    #[test]
    fn settings_merge_key_by_key_and_bans_as_sets() {
        let merged = carried_over::<Library>([
            json!({"options": {"budget": 20, "banned": ["a"], "limits": {"x": 1}}}),
            json!({}),
            json!({"options": {"budget": 20, "banned": ["a", "b"], "limits": {"x": 1, "y": 2}}}),
        ]);
        assert_eq!(merged.unwrap()["options"], json!({"banned": ["b"], "limits": {"y": 2}}));
    }

    #[test]
    fn unknown_keys_merge_key_by_key_also_inside_a_grant() {
        let ability = |mine: Value| json!({"ability": {"grants": [{"buff": "RECON", "mine": mine}]}});
        let merged = |current| carried_over::<Record>([json!({"a": 1}), json!({"a": 2}), current].map(ability));
        assert_eq!(
            merged(json!({"a": 1, "b": null})),
            Ok(ability(json!({"a": 2, "b": null})))
        );
        assert_eq!(merged(json!({"a": 3})), Err(Clash("a".into())));
    }

    #[test]
    fn a_value_of_another_shape_comes_back_when_its_replacement_is_reverted() {
        let merged = carried_over::<Record>([
            json!({"unit": {"notes": "New", "old_notes": [1]}}),
            json!({"unit": {"notes": [1]}}),
            json!({"unit": {"name": "Later", "notes": "New", "old_notes": [1]}}),
        ]);
        assert_eq!(merged, Ok(json!({"unit": {"name": "Later", "notes": [1]}})));
    }
}
