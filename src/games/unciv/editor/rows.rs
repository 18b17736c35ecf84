//! What the editor shows: the mod's objects, and each one's uniques and fields with their findings.

use std::ops::Range;

use foldhash::HashMap;

use super::{Address, Editor, Found, UniqueSlot};
use crate::games::unciv::check::CheckedMod;
use crate::games::unciv::files::Mod;
use crate::games::unciv::location::Location;
use crate::games::unciv::schema::{Key, Shape};
use crate::games::unciv::types::Legal;
use crate::games::unciv::{fields, gather, known_fields};
use crate::model::Severity;
use crate::notation::gdx::{Node, Value};

pub struct Listed {
    pub address: Address,
    /// Positions among the mod's findings: its own, not those of the objects inside it.
    pub findings: Vec<usize>,
    pub worst: Option<Severity>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    /// With its position in its list.
    Unique(UniqueSlot, usize),
    Unfinished(UniqueSlot),
    /// The offer to add one.
    NewUnique(UniqueSlot),
    Field(String),
    NewField,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ObjectRow {
    pub part: Part,
    pub text: String,
    /// Positions among the mod's findings.
    pub findings: Vec<usize>,
    /// What a unique's filters match in this ruleset, in sentences.
    pub matches: Vec<String>,
}

/// A field that an object has, or could have.
#[derive(Clone)]
pub struct FieldForm {
    pub key: String,
    pub shape: Shape,
    pub description: String,
    /// `None` if it is not set.
    pub text: Option<String>,
    /// What it may be, if it refers to names or takes one of a few words.
    pub names: Vec<String>,
}

pub(super) fn list(the_mod: &Mod, checked: &CheckedMod) -> Vec<Listed> {
    let mut listed = Vec::new();
    let mut first_of_file = Vec::new();
    for file in &the_mod.files {
        first_of_file.push(listed.len());
        let mut seen: HashMap<&str, usize> = HashMap::default();
        for object in &file.objects {
            let namesakes = seen.entry(&object.name).or_default();
            listed.push(Listed {
                address: Address {
                    file: file.name.clone(),
                    name: object.name.clone(),
                    namesakes: *namesakes,
                },
                findings: Vec::new(),
                worst: None,
            });
            *namesakes += 1;
        }
    }
    for (index, (site, finding)) in checked.sites.iter().zip(&checked.findings).enumerate() {
        let objects = &the_mod.files[site.file].objects;
        let begun = &objects[..objects.partition_point(|object| object.span.start <= site.span.start)];
        // What is about the whole file goes to its first object.
        let holder = begun.iter().rposition(|object| object.span.contains(&site.span.start));
        if let Some(holder) = holder.or((!objects.is_empty()).then_some(0)) {
            let entry = &mut listed[first_of_file[site.file] + holder];
            entry.findings.push(index);
            entry.worst = entry.worst.into_iter().chain([finding.severity]).min();
        }
    }
    listed
}

/// The texts of a value that can be typed on one line.
fn flat_texts(node: &Node) -> Option<Vec<&str>> {
    match &node.value {
        Value::Null => Some(Vec::new()),
        Value::Scalar(text) => Some(vec![text.as_str()]),
        Value::List(items) => items
            .iter()
            .map(|item| item.node.text().filter(|text| !text.contains(',')))
            .collect(),
        Value::Object(_) => None,
    }
}

fn shown(source: &str, node: &Node) -> String {
    match flat_texts(node) {
        Some(texts) => texts.join(", "),
        None => source[node.span.clone()]
            .split_whitespace()
            .take(60)
            .collect::<Vec<_>>()
            .join(" "),
    }
}

fn shape_as_written(source: &str, node: &Node) -> Shape {
    match &source[node.span.clone()] {
        _ if node.is_list() => Shape::List,
        "true" | "false" => Shape::Flag,
        text if text.parse::<f64>().is_ok() => Shape::Number,
        _ => Shape::Text,
    }
}

fn lists_of_uniques(found: Found) -> &'static [&'static str] {
    match found.file.name.as_str() {
        "CityStateTypes.json" => &["friendBonusUniques", "allyBonusUniques"],
        "GlobalUniques.json" => &["uniques", "unitUniques"],
        "Techs.json" if found.object.under.is_empty() => &[],
        _ if found.object.location.is_none() => &[],
        _ => &["uniques"],
    }
}

impl Editor {
    pub fn location(&self, slot: &UniqueSlot) -> Option<Location> {
        gather::location_under(&slot.key, self.find(&slot.object).ok()?.object.location)
    }

    /// Every unique of an object, after that object.
    pub fn uniques(&self) -> Vec<(&Address, &str)> {
        let objects = self
            .the_mod
            .files
            .iter()
            .flat_map(|file| file.objects.iter().map(|object| file.node(object)));
        let mut uniques = Vec::new();
        for (listed, node) in self.listed.iter().zip(objects) {
            let lists = node
                .into_iter()
                .flat_map(Node::items)
                .filter(|member| gather::holds_uniques(&member.key));
            let texts = lists
                .flat_map(|list| list.node.items())
                .filter_map(|item| item.node.text());
            uniques.extend(texts.map(|text| (&listed.address, text)));
        }
        uniques
    }

    /// Its uniques, then its other fields. A finding that is about none of them goes to the first row.
    pub fn rows(&self, listed: &Listed) -> Vec<ObjectRow> {
        let Ok(found) = self.find(&listed.address) else {
            return Vec::new();
        };
        let mut left = listed.findings.clone();
        let mut rows = Vec::new();
        let ruleset = self.ruleset();
        let mut add = |part: Part, text: &str, span: Range<usize>| {
            let matches = match part {
                // Without all of the ruleset, a count would be too low.
                Part::Unique(..) if self.names.complete => ruleset.matches_of(&self.docs, text),
                _ => Vec::new(),
            };
            let is_here = |index: &mut usize| span.contains(&self.checked.sites[*index].span.start);
            let (text, findings) = (text.to_owned(), left.extract_if(.., is_here).collect());
            rows.push(ObjectRow {
                part,
                text,
                findings,
                matches,
            });
        };
        for key in lists_of_uniques(found) {
            let slot = |replaces: &str| UniqueSlot {
                object: listed.address.clone(),
                key: key.to_string(),
                replaces: replaces.to_owned(),
            };
            let list = found.node.get(key).filter(|list| list.is_list());
            for (index, item) in list.map_or(&[][..], Node::items).iter().enumerate() {
                let text = shown(&found.file.text, &item.node);
                add(Part::Unique(slot(&text), index), &text, item.span());
            }
            for unfinished in self
                .unfinished
                .iter()
                .filter(|one| slot(&one.slot.replaces) == one.slot)
            {
                add(Part::Unfinished(unfinished.slot.clone()), &unfinished.line, 0..0);
            }
            add(Part::NewUnique(slot("")), "", 0..0);
        }
        for member in found.node.items() {
            if !(lists_of_uniques(found).contains(&member.key.as_str()) && member.node.is_list()) {
                add(
                    Part::Field(member.key.to_string()),
                    &shown(&found.file.text, &member.node),
                    member.span(),
                );
            }
        }
        if found.node.is_object() {
            add(Part::NewField, "", 0..0);
        }
        if let Some(first) = rows.first_mut() {
            first.findings.extend(left);
        }
        rows
    }

    /// A field of a sort of object, as that starts out. `object` is one of that sort, if there is one yet.
    pub(super) fn blank_field(&self, sort: &str, schema: &[Key], key: &str, object: Option<&Node>) -> FieldForm {
        let own = known_fields::find(sort, key, object);
        let in_schema = schema.iter().find(|known| known.name == key);
        let shape = match own.map(|field| field.shape).or(in_schema.map(|known| known.shape)) {
            _ if gather::holds_uniques(key) || key.to_lowercase().ends_with("color") => Shape::List,
            shape => shape.unwrap_or(Shape::Other),
        };
        let mut names: Vec<String> = fields::choices(own, in_schema).into_iter().map(String::from).collect();
        names.extend(own.map(|field| self.names_for(field.names)).unwrap_or_default());
        FieldForm {
            key: key.to_owned(),
            shape,
            description: in_schema.map(|known| known.description.clone()).unwrap_or_default(),
            text: None,
            names,
        }
    }

    pub fn field(&self, address: &Address, key: &str) -> Result<FieldForm, String> {
        let found = self.find(address)?;
        let schema = self.docs.schemas.keys(&found.file.name, &found.object.under);
        let mut form = self.blank_field(found.object.sort(), schema, key, Some(found.node));
        if let Some(node) = found.node.get(key) {
            form.text = Some(shown(&found.file.text, node));
            if flat_texts(node).is_none() {
                form.shape = Shape::Other;
            } else if form.shape == Shape::Other {
                form.shape = shape_as_written(&found.file.text, node);
            }
        }
        Ok(form)
    }

    /// The mod's own come first.
    fn names_for(&self, type_name: &str) -> Vec<String> {
        let mut names: Vec<&str> = match type_name {
            "" => Vec::new(),
            "civFilter" => self
                .names
                .of("nation")
                .into_iter()
                .flatten()
                .map(String::as_str)
                .collect(),
            _ => Legal::new(type_name, &self.docs, &self.names).words().collect(),
        };
        let own: foldhash::HashSet<&str> = self.the_mod.defined.iter().map(|(_, name)| name.as_str()).collect();
        names.sort_by_key(|name| !own.contains(name));
        names.into_iter().map(String::from).collect()
    }

    /// The fields that can be added to an object.
    pub fn unset_fields(&self, address: &Address) -> Vec<FieldForm> {
        let Ok(found) = self.find(address) else {
            return Vec::new();
        };
        let mut keys: Vec<&str> = known_fields::known(found.object.sort())
            .iter()
            .map(|field| field.key)
            .collect();
        for key in self.docs.schemas.keys(&found.file.name, &found.object.under) {
            if !keys.contains(&key.name.as_str()) && !gather::holds_uniques(&key.name) {
                keys.push(&key.name);
            }
        }
        let forms = keys.into_iter().filter_map(|key| self.field(address, key).ok());
        forms
            .filter(|form| form.text.is_none() && form.shape != Shape::Other)
            .collect()
    }
}
