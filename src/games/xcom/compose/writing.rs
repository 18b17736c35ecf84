//! Changes to an entry. Each brings or takes its guard, its mode and its quotes.

use super::tree::{Step, Tree, kind_at, step};
use crate::games::xcom::keys::{self, SCHEMA};
use crate::games::xcom::names;
use crate::model::text::capital;
use crate::notation::ini::schema::Field;

/// The first of these that a struct has tells it from the others in its list.
const IDENTITIES: &str =
    "Class AbilityName StatType EventID EffectName UnitValue UnitValueName ActionPointType RequiredAbility Traversal";

pub fn identity_key(kind: &str) -> Option<&'static str> {
    IDENTITIES.split(' ').find(|key| keys::field(kind, key).is_some())
}

fn merging(kind: &str) -> Tree {
    Tree::Word(SCHEMA.merging_variant(kind).unwrap_or_default().to_owned())
}

/// Typed text as a value of this type. Whether a number or a variant is one is left to the checker.
pub fn value_of(key: &str, kind: &str, typed: &str) -> Result<Tree, String> {
    // People know "Sword Slice" better than "SwordSlice".
    let joined: String = typed.split_whitespace().map(capital).collect();
    let typed = if names::takes_abilities(key) && typed.trim().contains(' ') {
        &joined
    } else {
        typed.trim()
    };
    match kind {
        "string" | "class" if typed.contains(['"', '\\']) || typed.contains(char::is_control) => {
            Err("The ini cannot hold a quote or a backslash here.".into())
        }
        "string" | "class" => Ok(Tree::Quoted(typed.into())),
        "float" if typed.parse::<i32>().is_ok() => Ok(Tree::Word(format!("{typed}.0"))),
        _ if !typed.is_empty() && typed.chars().all(|c| c.is_ascii_alphanumeric() || "_.+-".contains(c)) => {
            Ok(Tree::Word(typed.trim_start_matches('+').into()))
        }
        "int" => Err("This must be a whole number.".into()),
        "float" => Err("This must be a number such as 1.5.".into()),
        _ => Err("A name has only letters, digits and _.".into()),
    }
}

/// An element starts with the keys that steer it, set so that nothing is wiped.
pub fn new_block(kind: &str) -> Tree {
    let mut block = Tree::Struct(Vec::new());
    if keys::field(kind, "Slot").is_some() {
        block.put("Slot", Tree::Word("eAES_Target".into()));
    }
    if let Some((key, field)) = keys::field(kind, "Mode") {
        block.put(key, merging(&field.kind));
    }
    block
}

/// The keys that go with a field, and what they start as.
fn companions(key: &str, field: &Field) -> Vec<(String, Tree)> {
    let mut companions = Vec::new();
    if let Some(guard) = &field.guard {
        companions.push((guard.clone(), Tree::Word("true".into())));
    }
    if let Some(mode) = &field.mode {
        companions.push((mode.key.clone(), merging(&mode.kind)));
    }
    if key == "ApplyOnTickClass" {
        companions.push(("ApplyOnTickMode".into(), merging("EArrayEditMode")));
    }
    companions
}

impl Tree {
    /// Sets one key of a struct as it stands.
    pub(super) fn put(&mut self, key: &str, value: Tree) {
        let Tree::Struct(fields) = self else { return };
        match fields.iter_mut().find(|(name, _)| name == key) {
            Some((_, old)) => *old = value,
            None if ["Ability", "Class"].contains(&key) => fields.insert(0, (key.to_owned(), value)),
            None => fields.push((key.to_owned(), value)),
        }
    }

    /// Puts a value at an address whose last step alone may be new. An index past the end appends.
    pub(super) fn set(&mut self, address: &[Step], value: Tree) {
        let Some((last, above)) = address.split_last() else {
            return;
        };
        let Some(block) = self.at_mut(above) else { return };
        if let Some((key, field)) = keys::field(kind_at(above), &last.key) {
            for (companion, start) in companions(key, field) {
                // A list that has no mode yet replaces, and that may be meant.
                if field.guard.is_some() || (block.get(&companion).is_none() && block.get(key).is_none()) {
                    block.put(&companion, start);
                }
            }
        }
        let Some(index) = last.index else {
            return block.put(&last.key, value);
        };
        let mut elements = block.elements(&last.key).to_vec();
        match elements.get_mut(index) {
            Some(old) => *old = value,
            None => elements.push(value),
        }
        block.put(&last.key, Tree::List(elements));
    }

    /// Takes out what is at an address, and whatever that leaves empty.
    pub fn remove(&mut self, address: &[Step]) {
        let Some((last, above)) = address.split_last() else {
            return;
        };
        let Some(Tree::Struct(fields)) = self.at_mut(above) else {
            return;
        };
        if let Some(index) = last.index
            && let Some((_, Tree::List(elements))) = fields.iter_mut().find(|(key, _)| *key == last.key)
            && elements.len() > index.max(1)
        {
            elements.remove(index);
            return;
        }
        let field = keys::field(kind_at(above), &last.key);
        let going = field.map(|(key, field)| companions(key, field)).unwrap_or_default();
        fields.retain(|(key, _)| *key != last.key && going.iter().all(|(companion, _)| companion != key));
        if fields.is_empty() {
            self.remove(above);
        }
    }
}

/// `address`, one step further.
pub fn below(address: &[Step], key: &str, index: Option<usize>) -> Vec<Step> {
    [address, &[step(key, index)]].concat()
}
