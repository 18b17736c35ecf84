//! An entry as the rows of a page. Guards have no rows: they come and go with their values.

use super::offers::{short, variants};
use super::tree::{Step, Tree, kind_at};
use super::writing::{below, identity_key};
use crate::games::xcom::classes::Family;
use crate::games::xcom::keys::{self, SCHEMA};

/// More values than this open as a list.
const MOST_IN_LINE: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct EntryRow {
    pub depth: usize,
    pub label: String,
    pub value: String,
    /// The values to step through, as they are written. Empty where they are many.
    pub variants: Vec<&'static str>,
    /// What editing the row changes.
    pub edits: Option<Vec<Step>>,
    /// What removing it takes out.
    pub removes: Option<Vec<Step>>,
}

impl EntryRow {
    pub fn position(&self) -> Option<usize> {
        self.variants
            .iter()
            .position(|variant| variant.eq_ignore_ascii_case(&self.value))
    }

    /// The variants without their prefixes.
    pub fn words(&self) -> Vec<&'static str> {
        self.variants.iter().map(|variant| short(variant)).collect()
    }
}

fn value_row(address: Vec<Step>, holder: &str, key: &str, value: &Tree) -> EntryRow {
    let kind = keys::type_of(holder, key);
    let variants = variants(kind);
    let is_needed = key.ends_with("Mode") || ["Ability", "CloneFrom", "Preset"].contains(&key);
    EntryRow {
        depth: address.len() - 1,
        label: key.to_owned(),
        value: value.text(),
        variants: if variants.len() <= MOST_IN_LINE {
            variants
        } else {
            Vec::new()
        },
        edits: (!kind.is_empty() && !SCHEMA.structs.contains_key(kind)).then(|| address.clone()),
        removes: (!is_needed || kind.is_empty()).then_some(address),
    }
}

/// A block's row shows its class or its name, which so needs no row of its own.
fn add_block(rows: &mut Vec<EntryRow>, address: Vec<Step>, key: &str, block: &Tree) {
    let kind = kind_at(&address);
    let identity = identity_key(kind);
    let mut value = identity.map(|identity| block.text_of(identity)).unwrap_or_default();
    if value.is_empty() && Family::edited_by(kind).is_some() {
        value = "(no class)".into();
    }
    rows.push(EntryRow {
        depth: address.len() - 1,
        label: key.to_owned(),
        value,
        variants: Vec::new(),
        edits: identity.map(|identity| below(&address, identity, None)),
        removes: Some(address.clone()),
    });
    add_fields(rows, &address, block, identity);
}

fn add_fields(rows: &mut Vec<EntryRow>, address: &[Step], block: &Tree, shown_above: Option<&str>) {
    let kind = kind_at(address);
    for (key, value) in block.fields() {
        let guards_a_value =
            keys::field(kind, key).is_none() && key.strip_prefix("Set").is_some_and(|key| block.get(key).is_some());
        if guards_a_value || Some(key.as_str()) == shown_above || key == "Create" {
            continue;
        }
        let values: Vec<(Option<usize>, &Tree)> = match value {
            Tree::List(elements) => elements
                .iter()
                .enumerate()
                .map(|(index, element)| (Some(index), element))
                .collect(),
            single => vec![(None, single)],
        };
        for (index, value) in values {
            let address = below(address, key, index);
            match value {
                Tree::Struct(_) => add_block(rows, address, key, value),
                _ => rows.push(value_row(address, kind, key, value)),
            }
        }
    }
}

pub fn rows(entry: &Tree) -> Vec<EntryRow> {
    let mut rows = Vec::new();
    add_fields(&mut rows, &[], entry, None);
    rows
}
