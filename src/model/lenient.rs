//! Types that accept the usual variations of a hand-edited file, and write it back as it was.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Deref;

use compact_str::CompactString;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Keys that Kitsmith does not know. They survive a save.
pub type Extra = BTreeMap<String, serde_json::Value>;

/// Text that reads as empty when absent, yet is saved back absent.
/// Most of it is short and is held inline, which spares a large library most of its allocations.
#[derive(Clone, Debug, Default, JsonSchema)]
#[schemars(transparent)]
pub struct Text(#[schemars(with = "Option<String>")] Option<CompactString>);

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        self.0.as_deref().serialize(output)
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct TextVisitor;
        impl Visitor<'_> for TextVisitor {
            type Value = Text;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a string")
            }

            fn visit_str<E>(self, text: &str) -> Result<Text, E> {
                Ok(text.into())
            }

            fn visit_unit<E>(self) -> Result<Text, E> {
                Ok(Text(None))
            }
        }
        input.deserialize_any(TextVisitor)
    }
}

impl Text {
    pub fn is_absent(&self) -> bool {
        self.0.is_none()
    }

    pub fn is_blank(&self) -> bool {
        self.trim().is_empty()
    }

    /// Without outer spaces; absent if nothing is left.
    pub fn trimmed(&self) -> Text {
        if self.is_blank() {
            Text::default()
        } else {
            self.trim().into()
        }
    }

    /// Absent if it is empty.
    pub fn or_absent(self) -> Text {
        Text(self.0.filter(|text| !text.is_empty()))
    }

    pub fn or<'a>(&'a self, fallback: &'a str) -> &'a str {
        if self.is_blank() { fallback } else { self.trim() }
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        self.0.as_deref().unwrap_or_default()
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Text(Some(text.into()))
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Text(Some(text.into()))
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// An integer, also when a script wrote it as `2.0`.
pub(super) struct Whole(pub i64);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Number;
        impl Visitor<'_> for Number {
            type Value = Whole;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a whole number")
            }

            fn visit_i64<E>(self, n: i64) -> Result<Whole, E> {
                Ok(Whole(n))
            }

            fn visit_u64<E: de::Error>(self, n: u64) -> Result<Whole, E> {
                i64::try_from(n)
                    .map(Whole)
                    .map_err(|_| E::custom(format!("{n} is too large")))
            }

            fn visit_f64<E: de::Error>(self, n: f64) -> Result<Whole, E> {
                let exact = n.fract() == 0.0 && n.abs() < 1e15;
                if exact {
                    Ok(Whole(n as i64))
                } else {
                    Err(E::invalid_type(de::Unexpected::Float(n), &self))
                }
            }
        }
        input.deserialize_any(Number)
    }
}

/// Slot key to ability id. A list, so that the file shows the slots in the ruleset's order.
#[derive(Clone, Debug, Default)]
pub struct Slots(pub Vec<(CompactString, CompactString)>);

impl Slots {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(slot, _)| slot == key).map(|(_, id)| id.as_str())
    }

    pub fn set(&mut self, key: &str, id: Option<&str>) {
        let Some(id) = id else {
            self.0.retain(|(slot, _)| slot != key);
            return;
        };
        match self.0.iter_mut().find(|(slot, _)| slot == key) {
            Some((_, current)) => *current = id.into(),
            None => self.0.push((key.into(), id.into())),
        }
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(key, _)| key.as_str())
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(_, id)| id.as_str())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl PartialEq for Slots {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0 || (self.0.len() == other.0.len() && self.0.iter().all(|pair| other.0.contains(pair)))
    }
}

impl Serialize for Slots {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_map(self.0.iter().map(|(key, id)| (key.as_str(), id.as_str())))
    }
}

impl<'de> Deserialize<'de> for Slots {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        const MOST: usize = 64;
        struct Pairs;
        impl<'de> Visitor<'de> for Pairs {
            type Value = Slots;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object that gives each slot an ability's id")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Slots, A::Error> {
                let mut slots = Slots(Vec::with_capacity(3));
                while let Some((key, id)) = map.next_entry::<Text, Text>()? {
                    if slots.get(&key).is_some() {
                        return Err(de::Error::custom(format!("the slot `{key}` is given twice")));
                    }
                    if slots.0.len() == MOST {
                        return Err(de::Error::custom(format!("more than {MOST} slots")));
                    }
                    if let (Some(key), Some(id)) = (key.0, id.0) {
                        slots.0.push((key, id));
                    }
                }
                Ok(slots)
            }
        }
        input.deserialize_map(Pairs)
    }
}

impl JsonSchema for Slots {
    fn schema_name() -> Cow<'static, str> {
        "Slots".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        BTreeMap::<String, Option<String>>::json_schema(generator)
    }
}

impl<K: AsRef<str>, V: AsRef<str>> FromIterator<(K, V)> for Slots {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        Slots(
            pairs
                .into_iter()
                .map(|(key, id)| (key.as_ref().into(), id.as_ref().into()))
                .collect(),
        )
    }
}
