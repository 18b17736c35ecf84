//! The ruleset file, format 1.

use super::json::{self, ParseError};
use crate::model::Ruleset;
use crate::model::ruleset::FORMAT;

pub const CLASH_IT: &str = include_str!("../../assets/rulesets/clash-it.json");

pub fn parse(bytes: &[u8]) -> Result<Ruleset, ParseError> {
    json::parse_versioned(bytes, FORMAT, |rules: &Ruleset| Some(rules.format))
}
