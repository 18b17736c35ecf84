//! The ruleset file, format 1.

use super::json::{self, ParseError};
use crate::model::Ruleset;
use crate::model::ruleset::FORMAT;
use crate::rules::validate::validate;

pub const CLASH_IT: &str = include_str!("../../assets/rulesets/clash-it.json");

pub fn parse(bytes: &[u8]) -> Result<Ruleset, ParseError> {
    let rules = json::parse_versioned(bytes, FORMAT, |rules: &Ruleset| Some(rules.format))?;
    validate(&rules)
        .and_then(|()| super::grant_line::validate(&rules))
        .map_err(|(field, cause)| ParseError::in_field(field, cause))?;
    Ok(rules)
}
