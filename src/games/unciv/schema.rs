//! The keys of each file's objects, from the game's JSON Schemas.

use std::path::Path;

use foldhash::HashMap;
use serde::Deserialize;
use serde_json::Value;

use crate::store::{Error, Storage};

/// The part of a JSON Schema that says which keys there are.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Schema {
    r#type: Value,
    description: String,
    properties: serde_json::Map<String, Value>,
    items: Value,
    r#enum: Vec<Value>,
    required: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Text,
    Number,
    Flag,
    /// Of texts or numbers.
    List,
    /// Anything else, or not known.
    Other,
}

pub struct Key {
    pub name: String,
    pub shape: Shape,
    pub description: String,
    /// All that it may be; empty if the schema lists none.
    pub choices: Vec<String>,
    pub is_required: bool,
}

/// By the file's name and the key of the list that holds the objects, which is empty at the top.
#[derive(Default)]
pub struct Schemas(HashMap<(String, String), Vec<Key>>);

impl Schema {
    fn of(value: &Value) -> Schema {
        Schema::deserialize(value).unwrap_or_default()
    }

    fn shape(&self) -> Shape {
        match self.r#type.as_str() {
            Some("string") => Shape::Text,
            Some("integer" | "number") => Shape::Number,
            Some("boolean") => Shape::Flag,
            Some("array") if Schema::of(&self.items).properties.is_empty() => Shape::List,
            _ => Shape::Other,
        }
    }
}

impl Schemas {
    /// A folder that is not there has none.
    pub fn read(storage: &dyn Storage, folder: &Path) -> Result<Schemas, Error> {
        let mut schemas = Schemas::default();
        for path in storage.json_files(folder) {
            let schema: Schema = storage.read_json(&path)?;
            let file = path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .replace(".schema", "");
            schemas.add(&file, "", &schema);
        }
        Ok(schemas)
    }

    fn add(&mut self, file: &str, under: &str, schema: &Schema) {
        let items = Schema::of(&schema.items);
        let object = if schema.properties.is_empty() { &items } else { schema };
        let mut keys = Vec::new();
        for (name, property) in &object.properties {
            let property = Schema::of(property);
            self.add(file, name, &property);
            keys.push(Key {
                name: name.clone(),
                shape: property.shape(),
                description: property.description,
                choices: property
                    .r#enum
                    .iter()
                    .filter_map(Value::as_str)
                    .map(String::from)
                    .collect(),
                is_required: object.required.contains(name),
            });
        }
        if !keys.is_empty() {
            self.0.insert((file.to_owned(), under.to_owned()), keys);
        }
    }

    pub fn describe(&self, file: &str) -> bool {
        !self.keys(file, "").is_empty()
    }

    pub fn keys(&self, file: &str, under: &str) -> &[Key] {
        self.0
            .get(&(file.to_owned(), under.to_owned()))
            .map_or(&[], Vec::as_slice)
    }
}
