//! The ruleset file, format 1.

use serde_json::Value;

use super::grant_line;
use super::json::{self, ParseError};
use crate::model::Ruleset;
use crate::model::ruleset::FORMAT;
use crate::rules::validate::validate;

pub const CLASH_IT: &str = include_str!("../../assets/rulesets/clash-it.json");

/// Below this, an `f64` holds every whole number exactly.
const EXACT_WHOLE_NUMBERS: f64 = 1e15;

pub fn parse(bytes: &[u8]) -> Result<Ruleset, ParseError> {
    let rules = parse_leniently(bytes)?;
    let in_field = |(field, cause)| ParseError::in_field(field, cause);
    validate(&rules).map_err(in_field)?;
    grant_line::validate(&rules).map_err(in_field)?;
    Ok(rules)
}

/// The tests validate it, so that no start of the program has to.
pub fn built_in() -> Result<Ruleset, ParseError> {
    parse_strictly(CLASH_IT.as_bytes())
}

fn parse_leniently(bytes: &[u8]) -> Result<Ruleset, ParseError> {
    // The file is read as it stands first, which is quicker and gives an error its true line.
    let first_error = match parse_strictly(bytes) {
        Ok(rules) => return Ok(rules),
        Err(error) => error,
    };
    let Ok(mut value) = json::parse_versioned::<Value>(bytes, FORMAT, |_| Some(FORMAT)) else {
        return Err(first_error);
    };
    even_out(&mut value);
    match parse_strictly(value.to_string().as_bytes()) {
        Ok(rules) => Ok(rules),
        Err(error) if error.field == first_error.field => Err(first_error),
        // Its line is one of the rewritten text, which the user never sees.
        Err(error) => Err(ParseError { line: None, ..error }),
    }
}

fn parse_strictly(bytes: &[u8]) -> Result<Ruleset, ParseError> {
    json::parse_versioned(bytes, FORMAT, |rules: &Ruleset| Some(rules.format))
}

/// As in a library, `null` means absent and `2.0` means 2.
fn even_out(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            for field in fields.values_mut() {
                even_out(field);
            }
        }
        Value::Array(elements) => {
            for element in elements {
                even_out(element);
            }
        }
        Value::Number(number) => {
            if let Some(float) = number.as_f64()
                && float.fract() == 0.0
                && float.abs() < EXACT_WHOLE_NUMBERS
            {
                *value = Value::from(float as i64);
            }
        }
        Value::Null | Value::Bool(_) | Value::String(_) => {}
    }
}
