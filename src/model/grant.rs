//! A grant, and the table of its fields. Field comments become the descriptions in the JSON Schema.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::lenient::{Extra, Text};
use super::object::deserialize_object;

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[serde(default)]
pub struct Grant {
    #[serde(skip_serializing_if = "Text::is_absent")]
    pub buff: Text,
    #[serde(skip_serializing_if = "Text::is_absent")]
    pub target: Text,
    /// In hexes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub radius: Option<i64>,
    /// In turns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duration: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub charges: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<i64>,
    #[serde(flatten)]
    pub extra: Extra,
}

deserialize_object!(Grant, "a grant: an object in { }", {
    text: buff, target;
    whole_number: radius, duration, charges, value;
});

/// A grant's fields in the game's order. Each is judged given the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum GrantField {
    Buff,
    Target,
    Radius,
    Duration,
    Charges,
    Value,
}

struct Definition {
    key: &'static str,
    label: &'static str,
    /// `None` for a field that holds one of the ruleset's words.
    number: Option<Number>,
}

/// How a number of a grant is reached and worded.
pub struct Number {
    /// What it counts. With no unit it is a signed amount, which follows the buff's name.
    pub unit: Option<&'static str>,
    /// What stands before it in a sentence.
    pub lead: &'static str,
    /// Its modifier in a grant's line, unless the ruleset words one.
    pub modifier: &'static str,
    get: fn(&Grant) -> Option<i64>,
    get_mut: fn(&mut Grant) -> &mut Option<i64>,
}

impl GrantField {
    pub const ALL: &[GrantField] = GrantField::VARIANTS;

    fn definition(self) -> Definition {
        match self {
            GrantField::Buff => Definition {
                key: "buff",
                label: "Buff",
                number: None,
            },
            GrantField::Target => Definition {
                key: "target",
                label: "Target",
                number: None,
            },
            GrantField::Radius => Definition {
                key: "radius",
                label: "Radius",
                number: Some(Number {
                    unit: Some("hex"),
                    lead: " within ",
                    modifier: "within [radius] hexes",
                    get: |grant| grant.radius,
                    get_mut: |grant| &mut grant.radius,
                }),
            },
            GrantField::Duration => Definition {
                key: "duration",
                label: "Duration",
                number: Some(Number {
                    unit: Some("turn"),
                    lead: " for ",
                    modifier: "for [duration] turns",
                    get: |grant| grant.duration,
                    get_mut: |grant| &mut grant.duration,
                }),
            },
            GrantField::Charges => Definition {
                key: "charges",
                label: "Charges",
                number: Some(Number {
                    unit: Some("charge"),
                    lead: ", ",
                    modifier: "with [charges] charges",
                    get: |grant| grant.charges,
                    get_mut: |grant| &mut grant.charges,
                }),
            },
            GrantField::Value => Definition {
                key: "value",
                label: "Value",
                number: Some(Number {
                    unit: None,
                    lead: " ",
                    modifier: "by [value]",
                    get: |grant| grant.value,
                    get_mut: |grant| &mut grant.value,
                }),
            },
        }
    }

    pub fn all() -> impl Iterator<Item = GrantField> + Clone {
        GrantField::ALL.iter().copied()
    }

    pub fn numbers() -> impl Iterator<Item = GrantField> + Clone {
        GrantField::all().filter(|field| field.as_number().is_some())
    }

    pub fn with_key(key: &str) -> Option<GrantField> {
        GrantField::all().find(|field| field.key() == key)
    }

    pub fn key(self) -> &'static str {
        self.definition().key
    }

    pub fn label(self) -> &'static str {
        self.definition().label
    }

    pub fn as_number(self) -> Option<Number> {
        self.definition().number
    }

    pub fn unit(self) -> Option<&'static str> {
        self.as_number()?.unit
    }
}

impl Grant {
    /// With no numbers yet.
    pub fn new(buff: &str, target: &str) -> Self {
        Grant {
            buff: buff.into(),
            target: target.into(),
            ..Grant::default()
        }
    }

    /// `None` too for a field that is no number.
    pub fn number(&self, field: GrantField) -> Option<i64> {
        (field.as_number()?.get)(self)
    }

    pub fn set_number(&mut self, field: GrantField, value: Option<i64>) {
        if let Some(number) = field.as_number() {
            *(number.get_mut)(self) = value;
        }
    }
}
