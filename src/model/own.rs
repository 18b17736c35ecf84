//! The owner's own columns, such as a lesson or a rating.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::lenient::Extra;

/// A record's values, by the name of their column.
pub type OwnValues = BTreeMap<String, OwnValue>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct OwnColumn {
    pub name: String,
    #[serde(flatten)]
    pub extra: Extra,
}

impl OwnColumn {
    pub fn named(name: &str) -> OwnColumn {
        OwnColumn {
            name: name.to_owned(),
            extra: Extra::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum OwnValue {
    Number(serde_json::Number),
    Text(String),
}

impl OwnValue {
    /// `None` for nothing. It is a number only if that reads back as typed, so `007` and lesson `1.10` stay as they are.
    pub fn typed(text: &str) -> Option<OwnValue> {
        let text = text.trim();
        match text.parse::<serde_json::Number>() {
            _ if text.is_empty() => None,
            Ok(number) if number.to_string() == text => Some(OwnValue::Number(number)),
            _ => Some(OwnValue::Text(text.to_owned())),
        }
    }

    pub fn as_number(&self) -> Option<f64> {
        match self {
            OwnValue::Number(number) => number.as_f64(),
            OwnValue::Text(text) => decimal(text),
        }
    }
}

impl fmt::Display for OwnValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            OwnValue::Number(number) => number.fmt(f),
            OwnValue::Text(text) => f.write_str(text),
        }
    }
}

/// `3`, `-2.50` or `2,5`. A comma before three digits may as well part thousands, so that is no number.
pub fn decimal(text: &str) -> Option<f64> {
    let text = text.trim();
    let is_plain = text
        .bytes()
        .all(|byte| byte.is_ascii_digit() || b"+-.,".contains(&byte));
    if !is_plain || text.split_once(',').is_some_and(|(_, decimals)| decimals.len() == 3) {
        return None;
    }
    text.replace(',', ".")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

/// Without the digits that adding binary fractions leaves behind.
pub fn decimal_text(number: f64) -> String {
    let text = format!("{number:.6}");
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}
