//! A struct's items read as its fields, each held against its guard and its mode.

use std::collections::BTreeMap;

use super::routes::sketch;
use super::{Field, Fields, ListMode, Schema, Typed, Value, element_type, unknown_key};
use crate::model::text::{join, nearest};
use crate::notation::edits::Edit;
use crate::notation::ini::value::{Item, Key, Node};
use crate::notation::ini::{Collector, Span, code};

pub fn read(schema: &Schema, collector: &mut Collector, kind: &str, fields: &Fields, items: &[Item]) -> Value {
    let mut reader = StructReader {
        schema,
        collector,
        kind,
        fields,
        given: BTreeMap::new(),
        unknown: Vec::new(),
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
        if schema.ignores_empty_lists && reader.drop_if_empty(name) {
            continue;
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
pub fn keys(fields: &Fields) -> impl Iterator<Item = (&str, &str)> {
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
    kind: &'s str,
    fields: &'s Fields,
    /// Under the schema's spelling of their keys.
    given: BTreeMap<&'s str, Given>,
    /// The keys that the schema does not have.
    unknown: Vec<String>,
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
            self.unknown.push(key.name.to_owned());
            return self.report_unknown(key);
        };
        match element_type(kind) {
            Some(element) if key.index.is_some() => self.read_element(name, element, key, &item.node),
            _ => self.read_field(name, kind, key, &item.node),
        }
    }

    /// Whether a key that is missing seems to be there under another spelling, with a value of its own.
    fn is_misspelt(&self, key: &str) -> bool {
        self.unknown.iter().any(|written| nearest(written, [key]).is_some())
    }

    fn report_unknown(&mut self, key: &Key) {
        if self.collector.is_full() {
            return self.collector.add(&key.span, unknown_key(key.name, std::iter::empty()));
        }
        let is_meant = |(name, field): &(&str, &Field)| {
            let mut names = [*name].into_iter().chain(field.guard.as_deref());
            names.any(|name| name.eq_ignore_ascii_case(key.name))
        };
        let mut routes = self.schema.routes(self.kind);
        routes.retain(|route| route.last().is_some_and(is_meant));
        let mut finding = unknown_key(key.name, keys(self.fields).map(|(name, _)| name));
        if !routes.is_empty() {
            let places = join(routes.iter().take(3).map(|route| sketch(route)), "or");
            finding = finding.fix(format!("It belongs further in: {places}."));
        }
        self.collector.add(&key.span, finding);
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
                // A guard that says false may be meant.
                let insertion = (!self.given.contains_key(guard) && !self.is_misspelt(guard))
                    .then(|| Edit::insert(value.key_span.start, format!("{guard}=true, ")));
                self.collector.add(&value.key_span, finding.with_edits(insertion));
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

    /// True if it was an empty list.
    fn drop_if_empty(&mut self, name: &str) -> bool {
        let is_empty = |given: &&Given| matches!(&given.typed.value, Value::List(elements) if elements.is_empty());
        let Some(list) = self.given.get(name).filter(is_empty) else {
            return false;
        };
        let finding = code::EMPTY_LIST
            .says(format!("An empty list does nothing: the existing {name} stay."))
            .fix("Remove it. To take something away, name it, with the mode that removes.");
        self.collector.add(&list.key_span, finding);
        self.given.remove(name);
        true
    }

    /// `list_key` is where the list's key stands, if it was written.
    fn check_mode(&mut self, name: &str, list_key: Option<Span>, mode: &ListMode) {
        let mode_key = &mode.key;
        match (list_key, self.given.get(mode_key.as_str())) {
            (Some(list_key), None) => {
                let merge = self.schema.merging_variant(&mode.kind).unwrap_or("…");
                let message = format!("Without {mode_key}, all the existing {name} are wiped and replaced.");
                let fix = format!("Add {mode_key}={merge} to keep them, or name the mode that replaces.");
                let mut finding = code::MISSING_MODE.says(message).fix(fix);
                if !self.is_misspelt(mode_key) {
                    let insertion = |variant: &str| Edit::insert(list_key.start, format!("{mode_key}={variant}, "));
                    finding = self.schema.with_either_mode(finding, &mode.kind, insertion);
                }
                self.collector.add(&list_key, finding);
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
