//! The ruleset file, format 1.

use serde_json::Value;

use super::json::{self, ParseError};
use crate::model::Ruleset;
use crate::model::ruleset::FORMAT;
use crate::rules::validate::validate;

pub const CLASH_IT: &str = include_str!("../../assets/rulesets/clash-it.json");

/// As in a library, `null` means absent and `2.0` means 2.
fn even_out(value: &mut Value) {
    match value {
        Value::Object(map) => {
            map.retain(|_, own| !own.is_null());
            map.values_mut().for_each(even_out);
        }
        Value::Array(list) => list.iter_mut().for_each(even_out),
        _ => value
            .as_f64()
            .filter(|n| n.fract() == 0.0 && n.abs() < 1e15)
            .into_iter()
            .for_each(|n| *value = (n as i64).into()),
    }
}

pub fn parse(bytes: &[u8]) -> Result<Ruleset, ParseError> {
    let read = |bytes: &[u8]| json::parse_versioned(bytes, FORMAT, |rules: &Ruleset| Some(rules.format));
    // The file is read as it stands first, which is quicker and gives an error its true line.
    let rules = read(bytes).or_else(|error| {
        let mut value: Value = json::parse_versioned(bytes, FORMAT, |_| Some(FORMAT)).map_err(|_| error.clone())?;
        even_out(&mut value);
        read(value.to_string().as_bytes()).map_err(|later| {
            if later.field == error.field {
                error
            } else {
                ParseError { line: None, ..later }
            }
        })
    })?;
    validate(&rules)
        .and_then(|()| super::grant_line::validate(&rules))
        .map_err(|(field, cause)| ParseError::in_field(field, cause))?;
    Ok(rules)
}
