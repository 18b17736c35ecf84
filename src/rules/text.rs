//! Rules for text fields. A character is a Unicode scalar value, counted after trimming.

use super::code;
use crate::model::ruleset::{Range, Ruleset, TextLimits};
use crate::model::text::{a, capital, count};
use crate::model::{Finding, Kind};

#[derive(Clone, Copy, Debug)]
pub struct TextRule {
    pub key: &'static str,
    pub limit: Range,
    pub line_breaks: bool,
}

pub fn length(text: &str) -> i64 {
    text.trim().chars().count() as i64
}

impl TextRule {
    pub const LABEL: Self = TextRule {
        key: "name",
        limit: TextLimits::LABEL,
        line_breaks: false,
    };

    pub fn unit_name(rules: &Ruleset) -> Self {
        TextRule {
            limit: rules.text.unit_name,
            ..Self::LABEL
        }
    }

    pub fn flavour(rules: &Ruleset) -> Self {
        TextRule {
            key: "flavour",
            limit: rules.text.flavour,
            line_breaks: false,
        }
    }

    pub fn ability_name(rules: &Ruleset) -> Self {
        TextRule {
            limit: rules.text.ability_name,
            ..Self::LABEL
        }
    }

    pub fn name_of(rules: &Ruleset, kind: Kind) -> Self {
        [
            Self::unit_name(rules),
            Self::ability_name(rules),
            Self::LABEL,
            Self::LABEL,
        ][kind as usize]
    }

    pub fn description(rules: &Ruleset) -> Self {
        TextRule {
            key: "description",
            limit: rules.text.description,
            line_breaks: true,
        }
    }

    pub fn forbids(&self, c: char) -> bool {
        let is_break = matches!(c, '\n' | '\r' | '\u{2028}' | '\u{2029}');
        if is_break { !self.line_breaks } else { c.is_control() }
    }

    pub fn check(&self, text: &str) -> Option<Finding> {
        let (text, Range { min, max }) = (text.trim(), self.limit);
        let n = length(text);
        let field = || capital(&a(self.key));
        let finding = if n == 0 && min > 0 {
            code::MISSING_FIELD.says(format!("{} is required: {} characters.", field(), self.limit))
        } else if let Some(c) = text.chars().find(|c| self.forbids(*c)) {
            let what = if c == '\n' {
                "a line break"
            } else {
                "a control character"
            };
            code::CONTROL_CHARACTER.says(format!("{} cannot hold {what} (U+{:04X}).", field(), c as u32))
        } else if n < min {
            code::TEXT_TOO_SHORT.says(format!(
                "{} needs at least {}, not {n}.",
                field(),
                count(min, "character")
            ))
        } else if n > max {
            code::TEXT_TOO_LONG.says(format!(
                "{} has at most {}; cut {}.",
                field(),
                count(max, "character"),
                n - max
            ))
        } else if text.len() as i64 > max && text.encode_utf16().count() as i64 > max {
            code::TEXT_LONG_IN_UTF16.says(format!(
                "The game's form may count emoji double, which puts this {} over {max}.",
                self.key
            ))
        } else {
            return None;
        };
        Some(finding.under(self.key))
    }
}
