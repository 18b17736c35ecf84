//! A struct's items read as its fields, each held against its guard and its mode.

use std::collections::BTreeMap;

use super::{Field, Fields, ListMode, Schema, Typed, Value, element_type, unknown_key};
use crate::notation::ini::value::{Item, Key, Node};
use crate::notation::ini::{Collector, Span, code};

pub fn read(schema: &Schema, collector: &mut Collector, fields: &Fields, items: &[Item]) -> Value {
    let mut reader = StructReader {
        schema,
        collector,
        fields,
        given: BTreeMap::new(),
    };
    for item in items {
        reader.read_item(item);
    }
    for (name, field) in fields {
        // Taken first, since the guard may drop the value or supply one.
        let key_span = reader.given.get(name.as_str()).map(|given| given.key_span.clone());
        if let Some(guard) = &field.guard {
            reader.apply_guard(name, field, guard);
        }
        if let Some(mode) = &field.mode {
            reader.check_mode(name, key_span, mode);
        }
    }
    let in_effect = reader
        .given
        .into_iter()
        .map(|(name, given)| (name.to_owned(), given.typed));
    Value::Struct(in_effect.collect())
}

/// Every key of a struct with its type: the fields, their guards and their modes.
fn keys(fields: &Fields) -> impl Iterator<Item = (&str, &str)> {
    let values = fields.iter().map(|(name, field)| (name.as_str(), field.kind.as_str()));
    let guards = fields.values().filter_map(|field| field.guard.as_deref());
    let modes = fields.values().filter_map(|field| field.mode.as_ref());
    values
        .chain(guards.map(|guard| (guard, "bool")))
        .chain(modes.map(|mode| (mode.key.as_str(), mode.kind.as_str())))
}

struct Given {
    typed: Typed,
    /// For findings about the field as a whole.
    key_span: Span,
}

struct StructReader<'s, 'c, 'a> {
    schema: &'s Schema,
    collector: &'c mut Collector<'a>,
    fields: &'s Fields,
    /// Under the schema's spelling of their keys.
    given: BTreeMap<&'s str, Given>,
}

impl<'s> StructReader<'s, '_, '_> {
    fn read_item(&mut self, item: &Item) {
        let Some(key) = &item.key else {
            let finding = code::WRONG_TYPE
                .says("In a struct every value has a key; effect unknown.")
                .fix("Write Key=Value.");
            self.collector.add(&item.node.span, finding);
            return;
        };
        let Some((name, kind)) = keys(self.fields).find(|(name, _)| name.eq_ignore_ascii_case(key.name)) else {
            let known = keys(self.fields).map(|(name, _)| name);
            self.collector.add(&key.span, unknown_key(key.name, known));
            return;
        };
        match element_type(kind) {
            Some(element) if key.index.is_some() => self.read_element(name, element, key, &item.node),
            _ => self.read_field(name, kind, key, &item.node),
        }
    }

    fn read_field(&mut self, name: &'s str, kind: &str, key: &Key, node: &Node) {
        let given = Given {
            typed: self.schema.read(self.collector, kind, node),
            key_span: key.span.clone(),
        };
        let earlier = self.given.insert(name, given);
        // Keys with an index are left to `check_indices`.
        if earlier.is_some() && key.index.is_none() {
            let finding = code::REPEATED_KEY
                .says(format!("{name} is given twice; only the last counts."))
                .fix("Remove one.");
            self.collector.add(&key.span, finding);
        }
    }

    /// `Field[0]=…` adds one element to the list `Field`.
    fn read_element(&mut self, name: &'s str, kind: &str, key: &Key, node: &Node) {
        let element = self.schema.read(self.collector, kind, node);
        let list = self.given.entry(name).or_insert(Given {
            typed: Typed {
                value: Value::List(Vec::new()),
                span: node.span.clone(),
            },
            key_span: key.span.clone(),
        });
        if let Value::List(elements) = &mut list.typed.value {
            elements.push(element);
        }
    }

    /// Drops an unguarded value, and gives a lone guard the empty value.
    fn apply_guard(&mut self, name: &'s str, field: &Field, guard: &str) {
        // A guard that is no bool has been reported already, and counts as set.
        let set_guard = self
            .given
            .get(guard)
            .filter(|given| !matches!(given.typed.value, Value::Bool(false)));
        match (self.given.get(name), set_guard) {
            (Some(value), None) => {
                let finding = code::UNGUARDED_VALUE
                    .says(format!("{name} is ignored without {guard}=true."))
                    .fix(format!("Add {guard}=true."));
                self.collector.add(&value.key_span, finding);
                self.given.remove(name);
            }
            (None, Some(set_guard)) => {
                let span = set_guard.key_span.clone();
                let message = format!("{guard} has no {name} beside it, so {name} becomes 0, false or empty.");
                let fix = format!("Add {name}=…, or remove the guard.");
                self.collector
                    .add(&span, code::GUARD_WITHOUT_VALUE.says(message).fix(fix));
                self.given.insert(name, empty_value(field, span));
            }
            (Some(_), Some(_)) | (None, None) => {}
        }
    }

    /// `list_key` is where the list's key stands, if it was written.
    fn check_mode(&mut self, name: &str, list_key: Option<Span>, mode: &ListMode) {
        let mode_key = &mode.key;
        match (list_key, self.given.get(mode_key.as_str())) {
            (Some(list_key), None) => {
                let merge = merging_variant(self.schema, mode).unwrap_or("…");
                let message = format!("Without {mode_key}, all the existing {name} are wiped and replaced.");
                let fix = format!("Add {mode_key}={merge} to keep them, or name the mode that replaces.");
                self.collector.add(&list_key, code::MISSING_MODE.says(message).fix(fix));
            }
            (None, Some(given_mode)) => {
                let finding = code::MODE_WITHOUT_LIST
                    .says(format!("{mode_key} does nothing without {name}."))
                    .fix(format!("Add {name}=(…), or remove it."));
                self.collector.add(&given_mode.key_span, finding);
            }
            (Some(_), Some(_)) | (None, None) => {}
        }
    }
}

/// What a guard at `span` writes when its field is left out.
fn empty_value(field: &Field, span: Span) -> Given {
    let value = if field.kind == "int" {
        Value::Int(0)
    } else {
        Value::Text(String::new())
    };
    Given {
        key_span: span.clone(),
        typed: Typed { value, span },
    }
}

fn merging_variant<'s>(schema: &'s Schema, mode: &ListMode) -> Option<&'s str> {
    let variants = schema.enums.get(&mode.kind)?;
    variants
        .iter()
        .map(String::as_str)
        .find(|variant| variant.contains("Merge"))
}
