//! Reads the JSON objects of a library: the library itself, its records and their grants.
//!
//! serde's derive cannot send a known key to the unknown ones when its value has the wrong shape.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::{self, DeserializeOwned, MapAccess};

use super::lenient::{Extra, Text, Whole};

/// Implements `Deserialize` for a struct that keeps its unknown keys in `extra`. Every other field is listed, after
/// the function of this module that reads it.
///
/// The fields under `any_shape` were added to the format later, so a file may use their keys for something else.
/// Such a value goes to `extra` under its own key, and the field stays empty.
macro_rules! deserialize_object {
    (
        $type:ident, $expecting:literal,
        { $($reader:ident: $($field:ident $(or $alias:literal)?),+;)+ }
        $(any_shape { $($late:ident),+ })?
    ) => {
        impl $type {
            #[allow(dead_code, reason = "not every object is checked for misspelt keys")]
            pub const KEYS: &[&str] = &[$($(stringify!($field),)+)+ $($(stringify!($late),)+)?];

            $(
                /// Call after setting a field: a wrongly shaped value under its key moves to `old_` and that key.
                pub fn keep_replaced_values(&mut self) {
                    if self.extra.is_empty() {
                        return;
                    }
                    $(if !$crate::model::lenient::is_default(&self.$late) {
                        $crate::model::object::move_to_old_key(&mut self.extra, stringify!($late));
                    })+
                }
            )?
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                use $crate::model::object;

                struct Visitor;
                impl<'de> serde::de::Visitor<'de> for Visitor {
                    type Value = $type;

                    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        f.write_str($expecting)
                    }

                    fn visit_map<A: serde::de::MapAccess<'de>>(self, mut map: A) -> Result<$type, A::Error> {
                        // Spelt out, so that the compiler reports a field that is missing from the list.
                        let mut read = $type {
                            $($($field: Default::default(),)+)+
                            $($($late: Default::default(),)+)?
                            extra: Default::default(),
                        };
                        // Whether each key has been seen.
                        $($(let mut $field = false;)+)+
                        $($(let mut $late = false;)+)?
                        while let Some(object::Key(key)) = map.next_key()? {
                            match &*key {
                                $($(stringify!($field) $(| $alias)? => {
                                    object::refuse_repeat(&mut $field, stringify!($field))?;
                                    read.$field = object::$reader(&mut map)?;
                                })+)+
                                $($(stringify!($late) => {
                                    if let Some(value) = object::any_shape(&mut map, &key, &mut read.extra)? {
                                        object::refuse_repeat(&mut $late, stringify!($late))?;
                                        read.$late = value;
                                    }
                                    read.keep_replaced_values();
                                })+)?
                                _ => {
                                    read.extra.insert(key.into_owned(), map.next_value()?);
                                }
                            }
                        }
                        Ok(read)
                    }
                }
                input.deserialize_map(Visitor)
            }
        }
    };
}
pub(super) use deserialize_object;

/// Borrowed from the input, unless it has escapes.
#[derive(Deserialize)]
#[serde(transparent)]
pub(super) struct Key<'a>(#[serde(borrow)] pub Cow<'a, str>);

pub(super) fn refuse_repeat<E: de::Error>(is_seen: &mut bool, key: &'static str) -> Result<(), E> {
    if *is_seen {
        return Err(E::duplicate_field(key));
    }
    *is_seen = true;
    Ok(())
}

pub(super) fn text<'de, A: MapAccess<'de>>(map: &mut A) -> Result<Text, A::Error> {
    map.next_value()
}

/// Null reads as the default.
pub(super) fn or_default<'de, A: MapAccess<'de>, T: Deserialize<'de> + Default>(map: &mut A) -> Result<T, A::Error> {
    Ok(map.next_value::<Option<T>>()?.unwrap_or_default())
}

pub(super) fn whole_number<'de, A: MapAccess<'de>>(map: &mut A) -> Result<Option<i64>, A::Error> {
    Ok(map.next_value::<Option<Whole>>()?.map(|Whole(number)| number))
}

pub(super) fn whole_numbers_by_key<'de, A: MapAccess<'de>>(map: &mut A) -> Result<BTreeMap<String, i64>, A::Error> {
    let given: BTreeMap<String, Option<Whole>> = or_default(map)?;
    let mut numbers = BTreeMap::new();
    for (key, number) in given {
        if let Some(Whole(number)) = number {
            numbers.insert(key, number);
        }
    }
    Ok(numbers)
}

/// Gives back the list's spare capacity, which over thousands of records is most of their memory.
pub(super) fn short_list<'de, A: MapAccess<'de>, T: Deserialize<'de>>(map: &mut A) -> Result<Vec<T>, A::Error> {
    let mut list: Vec<T> = or_default(map)?;
    list.shrink_to_fit();
    Ok(list)
}

/// `None` where the value is no `T`; it is then in `extra`.
pub(super) fn any_shape<'de, A: MapAccess<'de>, T: DeserializeOwned + Default>(
    map: &mut A,
    key: &str,
    extra: &mut Extra,
) -> Result<Option<T>, A::Error> {
    let value: serde_json::Value = map.next_value()?;
    match T::deserialize(&value) {
        Ok(read) => Ok(Some(read)),
        Err(_) if value.is_null() => Ok(Some(T::default())),
        Err(_) => {
            extra.insert(key.to_owned(), value);
            Ok(None)
        }
    }
}

pub(super) fn move_to_old_key(extra: &mut Extra, key: &str) {
    if let Some(value) = extra.remove(key) {
        extra.entry(format!("old_{key}")).or_insert(value);
    }
}
