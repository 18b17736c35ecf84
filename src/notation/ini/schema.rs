//! Values checked against a schema, and read as the game reads them.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::value::{Key, Node, Shape, unescape};
use super::{Collector, Span, code};
use crate::model::Finding;
use crate::model::text::{did_you_mean, join, nearest, quote};

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Schema {
    pub structs: BTreeMap<String, BTreeMap<String, Field>>,
    pub enums: BTreeMap<String, Vec<String>>,
}

/// Guards and modes are fields too, and need no entry of their own.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Field {
    /// `bool`, `int`, `float`, `name`, `string`, a struct, an enum, or any of those in `[ ]` for a list.
    #[serde(rename = "type")]
    pub kind: String,
    /// The bool without which the value is ignored.
    pub guard: Option<String>,
    /// For a list, the key and the enum of its mode.
    pub mode: Option<(String, String)>,
}

#[derive(Debug)]
pub enum Value {
    Bool(bool),
    Int(i64),
    Text(String),
    List(Vec<Typed>),
    /// The fields that take effect, under the schema's spelling of their keys.
    Struct(Vec<(String, Typed)>),
    /// Wrong, or of a type that the schema does not describe.
    Other,
}

#[derive(Debug)]
pub struct Typed {
    pub value: Value,
    pub span: Span,
}

impl Typed {
    pub fn get(&self, key: &str) -> Option<&Typed> {
        let Value::Struct(fields) = &self.value else {
            return None;
        };
        fields.iter().find(|(own, _)| own == key).map(|(_, value)| value)
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        if let Value::Text(text) = &self.get(key)?.value {
            Some(text)
        } else {
            None
        }
    }

    pub fn int(&self, key: &str) -> Option<i64> {
        if let Value::Int(n) = self.get(key)?.value {
            Some(n)
        } else {
            None
        }
    }

    pub fn is_true(&self, key: &str) -> bool {
        self.get(key).is_some_and(|own| matches!(own.value, Value::Bool(true)))
    }

    pub fn list(&self, key: &str) -> Option<&[Typed]> {
        if let Value::List(items) = &self.get(key)?.value {
            Some(items)
        } else {
            None
        }
    }
}

/// What a list type holds.
pub fn element_type(kind: &str) -> Option<&str> {
    kind.strip_prefix('[')?.strip_suffix(']')
}

/// Every key of a struct with its type: the fields, their guards and their modes.
fn keys(fields: &BTreeMap<String, Field>) -> impl Iterator<Item = (&str, &str)> + Clone {
    let own = fields.iter().map(|(name, field)| (name.as_str(), field.kind.as_str()));
    let guards = fields
        .values()
        .filter_map(|field| Some((field.guard.as_deref()?, "bool")));
    own.chain(guards).chain(
        fields
            .values()
            .filter_map(|field| field.mode.as_ref())
            .map(|(key, kind)| (key.as_str(), kind.as_str())),
    )
}

pub fn unknown_key<'k>(key: &str, known: impl Iterator<Item = &'k str>) -> Finding {
    let hint = did_you_mean(key, known);
    let fix = if hint.is_empty() {
        "Remove it, or move it to the struct that has it."
    } else {
        hint.trim()
    };
    code::UNKNOWN_FIELD
        .says(format!("The key {} is unknown here; effect unknown.", quote(key)))
        .fix(fix)
}

impl Schema {
    pub fn read(&self, collector: &mut Collector, kind: &str, node: &Node) -> Typed {
        let span = node.span.clone();
        let mut wrong = |wanted: &str| {
            collector.add(
                &span,
                code::WRONG_TYPE
                    .says(format!("This must be {wanted}; effect unknown."))
                    .fix(format!("Write {wanted}.")),
            );
            Value::Other
        };
        let value = match (&node.shape, element_type(kind), self.structs.get(kind)) {
            (Shape::Group(items), Some(element), _) if items.iter().all(|(key, _)| key.is_none()) => Value::List(
                items
                    .iter()
                    .map(|(_, item)| self.read(collector, element, item))
                    .collect(),
            ),
            (_, Some(element), _) => {
                let finding = code::NOT_A_LIST.says("A list belongs here; effect unknown.");
                collector.add(&span, finding.fix("Put another pair of parentheses round it."));
                Value::List(vec![self.read(collector, element, node)])
            }
            (Shape::Group(items), _, Some(fields))
                if items.is_empty() || items.iter().any(|(key, _)| key.is_some()) =>
            {
                Value::Struct(self.read_struct(collector, fields, items))
            }
            (_, _, Some(_)) => wrong("a struct such as (Key=Value)"),
            (Shape::Group(_), ..)
                if ["bool", "int", "float", "name", "string"].contains(&kind) || self.enums.contains_key(kind) =>
            {
                wrong("a single value, without parentheses")
            }
            (Shape::Group(_), ..) => Value::Other,
            (Shape::Bare(text) | Shape::Quoted(text), ..) => match (kind, text.to_ascii_lowercase().as_str()) {
                ("bool", "true" | "1") => Value::Bool(true),
                ("bool", "false" | "0") => Value::Bool(false),
                ("bool", _) => wrong("true or false"),
                ("int", digits) => digits
                    .parse::<i32>()
                    .map_or_else(|_| wrong("a whole number"), |n| Value::Int(n.into())),
                ("float", digits) if digits.trim_end_matches('f').parse::<f32>().is_ok_and(f32::is_finite) => {
                    Value::Other
                }
                ("float", _) => wrong("a number such as 1.5"),
                ("name" | "string", _) => Value::Text(unescape(text)),
                _ => self.read_enum(collector, kind, text, &span),
            },
        };
        Typed { value, span }
    }

    fn read_enum(&self, collector: &mut Collector, kind: &str, word: &str, span: &Span) -> Value {
        let Some(values) = self.enums.get(kind) else {
            return Value::Other;
        };
        if let Some(value) = values.iter().find(|own| own.eq_ignore_ascii_case(word)) {
            return Value::Text(value.clone());
        }
        let family = self
            .enums
            .iter()
            .find(|(_, others)| others.iter().any(|own| own.eq_ignore_ascii_case(word)));
        let what = family.map_or("is unknown".into(), |(family, _)| {
            format!("belongs to {family}, not {kind}")
        });
        let same_ending = values
            .iter()
            .map(String::as_str)
            .find(|own| own.rsplit('_').next() == word.rsplit('_').next());
        let near = same_ending.or_else(|| nearest(word, values.iter().map(String::as_str)));
        let fix = format!("Write {}.", near.map_or_else(|| join(values, "or"), String::from));
        collector.add(
            span,
            code::BAD_ENUM
                .says(format!("{} {what}; effect unknown.", quote(word)))
                .fix(fix),
        );
        Value::Other
    }

    fn read_struct(
        &self,
        collector: &mut Collector,
        fields: &BTreeMap<String, Field>,
        items: &[(Option<Key>, Node)],
    ) -> Vec<(String, Typed)> {
        // Each with the span of its key, for findings about the field as a whole.
        let mut given: BTreeMap<&str, (Typed, Span)> = BTreeMap::new();
        for (key, node) in items {
            let Some(key) = key else {
                collector.add(
                    &node.span,
                    code::WRONG_TYPE
                        .says("In a struct every value has a key; effect unknown.")
                        .fix("Write Key=Value."),
                );
                continue;
            };
            let Some((name, kind)) = keys(fields).find(|(name, _)| name.eq_ignore_ascii_case(key.name)) else {
                collector.add(&key.span, unknown_key(key.name, keys(fields).map(|(name, _)| name)));
                continue;
            };
            if let Some(element) = element_type(kind).filter(|_| key.index.is_some()) {
                let (item, empty) = (
                    self.read(collector, element, node),
                    Typed {
                        value: Value::List(Vec::new()),
                        span: node.span.clone(),
                    },
                );
                if let Value::List(list) = &mut given.entry(name).or_insert((empty, key.span.clone())).0.value {
                    list.push(item);
                }
            } else if given
                .insert(name, (self.read(collector, kind, node), key.span.clone()))
                .is_some()
                && key.index.is_none()
            {
                collector.add(
                    &key.span,
                    code::REPEATED_KEY
                        .says(format!("{name} is given twice; only the last counts."))
                        .fix("Remove one."),
                );
            }
        }
        for (name, field) in fields {
            self.pair_up(collector, name, field, &mut given);
        }
        given
            .into_iter()
            .map(|(name, (value, _))| (name.to_owned(), value))
            .collect()
    }

    /// Holds a field against its guard and its mode. An unguarded value goes; a lone guard gets the empty value.
    fn pair_up<'s>(
        &self,
        collector: &mut Collector,
        name: &'s str,
        field: &Field,
        given: &mut BTreeMap<&'s str, (Typed, Span)>,
    ) {
        let own = given.get(name).map(|(_, span)| span.clone());
        if let Some(guard) = &field.guard {
            match (
                &own,
                given
                    .get(guard.as_str())
                    .filter(|(own, _)| !matches!(own.value, Value::Bool(false)))
                    .map(|(_, span)| span.clone()),
            ) {
                (Some(span), None) => {
                    collector.add(
                        span,
                        code::UNGUARDED_VALUE
                            .says(format!("{name} is ignored without {guard}=true."))
                            .fix(format!("Add {guard}=true.")),
                    );
                    given.remove(name);
                }
                (None, Some(span)) => {
                    let finding = code::GUARD_WITHOUT_VALUE.says(format!(
                        "{guard} has no {name} beside it, so {name} becomes 0, false or empty."
                    ));
                    collector.add(&span, finding.fix(format!("Add {name}=…, or remove the guard.")));
                    let value = if field.kind == "int" {
                        Value::Int(0)
                    } else {
                        Value::Text(String::new())
                    };
                    given.insert(
                        name,
                        (
                            Typed {
                                value,
                                span: span.clone(),
                            },
                            span,
                        ),
                    );
                }
                _ => {}
            }
        }
        let Some((mode, kind)) = &field.mode else { return };
        match (&own, given.get(mode.as_str())) {
            (Some(span), None) => {
                let merge = self
                    .enums
                    .get(kind)
                    .and_then(|values| values.iter().find(|own| own.contains("Merge")))
                    .map_or("…", String::as_str);
                let finding = code::MISSING_MODE.says(format!(
                    "Without {mode}, all the existing {name} are wiped and replaced."
                ));
                collector.add(
                    span,
                    finding.fix(format!(
                        "Add {mode}={merge} to keep them, or name the mode that replaces."
                    )),
                );
            }
            (None, Some((_, span))) => collector.add(
                span,
                code::MODE_WITHOUT_LIST
                    .says(format!("{mode} does nothing without {name}."))
                    .fix(format!("Add {name}=(…), or remove it.")),
            ),
            _ => {}
        }
    }
}
