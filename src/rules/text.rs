//! Rules for text fields. A character is a Unicode scalar value, counted after trimming.

use super::code;
use crate::model::ruleset::{Range, Ruleset, TextLimits};
use crate::model::text::{a, capital, count};
use crate::model::{Field, Finding, Kind, Record};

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
        match kind {
            Kind::Unit => Self::unit_name(rules),
            Kind::Ability => Self::ability_name(rules),
            Kind::Platform | Kind::Icon => Self::LABEL,
        }
    }

    /// The rule for a field of a record; `None` where it is no text, or any text will do.
    pub fn of(rules: &Ruleset, record: &Record, field: Field) -> Option<Self> {
        match field {
            // An icon goes by its id, so it needs a name only to make one from.
            Field::Name if record.kind() == Kind::Icon && !record.id().is_blank() => None,
            Field::Name => Some(Self::name_of(rules, record.kind())),
            Field::Flavour => Some(Self::flavour(rules)),
            Field::Description if record.kind() == Kind::Ability => Some(Self::description(rules)),
            _ => None,
        }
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
        let text = text.trim();
        let Range { min, max } = self.limit;
        let characters = length(text);
        let field = || capital(&a(self.key));
        let finding = if characters == 0 && min > 0 {
            code::MISSING_FIELD.says(format!("{} is required: {} characters.", field(), self.limit))
        } else if let Some(c) = text.chars().find(|c| self.forbids(*c)) {
            let what = if c == '\n' {
                "a line break"
            } else {
                "a control character"
            };
            code::CONTROL_CHARACTER.says(format!("{} cannot hold {what} (U+{:04X}).", field(), c as u32))
        } else if characters < min {
            code::TEXT_TOO_SHORT.says(format!(
                "{} needs at least {}, not {characters}.",
                field(),
                count(min, "character")
            ))
        } else if characters > max {
            code::TEXT_TOO_LONG.says(format!(
                "{} has at most {}; cut {}.",
                field(),
                count(max, "character"),
                characters - max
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
