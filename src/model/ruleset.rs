//! A game's rules as data. Every section but `slots` is optional.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::catalog::{Listed, Look, Type};
use super::field::UseCost;
use super::grant::GrantField;
use super::lenient::is_default;
use super::options::Options;
use super::record::{Icon, Kind};

pub const FORMAT: i64 = 1;
pub const DEFAULT: &str = "clash-it";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a ruleset: an object in { }")]
pub struct Ruleset {
    pub format: i64,
    /// What exports call this ruleset.
    #[serde(default)]
    pub id: String,
    #[serde(default)]
    pub name: String,
    #[serde(default, rename = "words")]
    pub terms: Terms,
    /// Defaults for a library's options.
    #[serde(default, skip_serializing_if = "is_default")]
    pub options: Options,
    #[serde(default)]
    pub text: TextLimits,
    pub slots: Vec<Slot>,
    /// The fewest slots that `slot_count` may ask for. Absent: all of them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub min_slots: Option<usize>,
    /// How many grants a composed ability has.
    #[serde(default = "one")]
    pub grants: Range,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub targets: Vec<Target>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub buffs: Vec<Buff>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub icons: Vec<Icon>,
    #[serde(default)]
    pub lines: Lines,
    /// The budgets that a library may set. Absent: any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub budgets: Option<Range>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub types: Vec<Type>,
    /// Tags that lead the category tabs, and are the report's columns.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub featured_tags: Vec<String>,
    /// A player's words for sorts of catalog abilities. With these, tabs and cards show no tags but the types.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub categories: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub looks: Vec<Look>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub catalog: Vec<Listed>,
    /// Pairs of catalog ids that may not be in one unit.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub combos: Vec<[String; 2]>,
}

/// Templates for a grant as one line of text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lines {
    pub grant: String,
    pub modifiers: Vec<String>,
}

/// For a ruleset that has no templates of its own.
impl Default for Lines {
    fn default() -> Self {
        let numbers = GrantField::all().filter_map(GrantField::as_number);
        Lines {
            grant: "Grants [buff] to [target]".into(),
            modifiers: numbers.map(|number| number.modifier.to_owned()).collect(),
        }
    }
}

impl Lines {
    /// Its own modifiers, then the usual one for each number that they leave out. So a ruleset that was saved before
    /// a grant had some field still has a line for every grant.
    pub fn all_modifiers(&self) -> Vec<&str> {
        let mut modifiers: Vec<&str> = self.modifiers.iter().map(String::as_str).collect();
        for field in GrantField::all() {
            let placeholder = format!("[{}]", field.key());
            let is_worded = modifiers.iter().any(|modifier| modifier.contains(&placeholder));
            if let Some(number) = field.as_number()
                && !is_worded
            {
                modifiers.push(number.modifier);
            }
        }
        modifiers
    }
}

/// The game's own words for things.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Terms {
    pub library: String,
    pub unit: String,
    pub look: String,
    pub budget: String,
    pub combo: String,
    /// A name for having the budget on, where the game has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub enforce: Option<String>,
}

impl Terms {
    /// What to call the switch for the budget.
    pub fn enforce_label(&self) -> String {
        self.enforce.clone().unwrap_or(format!("Enforce the {}", self.budget))
    }
}

impl Default for Terms {
    fn default() -> Self {
        Terms {
            library: "library".into(),
            unit: "unit".into(),
            look: "look".into(),
            budget: "budget".into(),
            combo: "banned combination".into(),
            enforce: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `min` and `max`")]
pub struct Range {
    pub min: i64,
    pub max: i64,
}

fn one() -> Range {
    Range { min: 1, max: 1 }
}

impl Range {
    pub fn contains(self, n: i64) -> bool {
        (self.min..=self.max).contains(&n)
    }

    /// The only value, if there is just one.
    pub fn fixed(self) -> Option<i64> {
        (self.min == self.max).then_some(self.min)
    }
}

impl std::fmt::Display for Range {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.fixed() {
            Some(n) => write!(f, "{n}"),
            None => write!(f, "{}–{}", self.min, self.max),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TextLimits {
    pub unit_name: Range,
    pub flavour: Range,
    pub ability_name: Range,
    pub description: Range,
}

impl TextLimits {
    /// For text that no game limits, such as the name of a platform ability or an icon.
    pub const LABEL: Range = Range { min: 1, max: 200 };
}

impl Default for TextLimits {
    fn default() -> Self {
        let optional = Range { min: 0, ..Self::LABEL };
        TextLimits {
            unit_name: Self::LABEL,
            flavour: optional,
            ability_name: Self::LABEL,
            description: optional,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a slot: an object in { }")]
pub struct Slot {
    /// The key in a unit's `slots`.
    pub key: String,
    pub name: String,
    /// The `slot` word of the abilities that fit. Empty: any ability fits.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub takes: String,
    #[serde(default)]
    pub cost: i64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub optional: bool,
    /// Absent where abilities for this slot cannot be composed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub compose: Option<Envelope>,
}

/// What a composed ability may do in a slot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Envelope {
    pub bp_cost: Range,
    pub cooldown: Range,
    pub max_radius: i64,
    /// Absent: always on.
    pub max_duration: Option<i64>,
    pub max_charges: i64,
}

impl Envelope {
    pub fn range(&self, cost: UseCost) -> Range {
        match cost {
            UseCost::BpCost => self.bp_cost,
            UseCost::Cooldown => self.cooldown,
        }
    }

    /// The most that a number of a grant may be. `None` where the slot sets no such limit.
    pub fn most(&self, field: GrantField) -> Option<i64> {
        match field {
            GrantField::Radius => Some(self.max_radius),
            GrantField::Duration => self.max_duration,
            GrantField::Charges => Some(self.max_charges),
            GrantField::Buff | GrantField::Target | GrantField::Value => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a target: an object in { }")]
pub struct Target {
    pub id: String,
    #[serde(default)]
    pub name: String,
    /// Absent: this target has no radius.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub min_radius: Option<i64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub min_duration: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a buff: an object in { }")]
pub struct Buff {
    pub id: String,
    #[serde(default)]
    pub name: String,
    /// Slot word to the targets allowed there.
    pub targets: BTreeMap<String, Vec<String>>,
    /// Whether it may have charges.
    #[serde(default, skip_serializing_if = "is_default")]
    pub charges: bool,
    /// Slot word to the number of charges that it must have there.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub fixed_charges: BTreeMap<String, i64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub min_duration: i64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_radius: Option<i64>,
    /// Target to the value that it must have there.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub value: BTreeMap<String, i64>,
}

impl Target {
    pub fn label(&self) -> &str {
        if self.name.is_empty() { &self.id } else { &self.name }
    }
}

impl Buff {
    pub fn label(&self) -> &str {
        if self.name.is_empty() { &self.id } else { &self.name }
    }

    pub fn targets_in(&self, slot: &Slot) -> &[String] {
        self.targets.get(&slot.takes).map_or(&[], Vec::as_slice)
    }
}

/// Where a game's abilities come from. Screens and documents ask `Ruleset::mode`, and infer it from nothing else.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    /// The user composes them from grants, as in Clash-IT.
    Compose,
    /// They are picked from the ruleset's list, as in Legends of Dota.
    Catalog,
}

impl Ruleset {
    pub fn mode(&self) -> Mode {
        if self.slots.iter().any(|slot| slot.compose.is_some()) {
            Mode::Compose
        } else {
            Mode::Catalog
        }
    }

    pub fn slot_taking(&self, word: &str) -> Option<&Slot> {
        self.slots.iter().find(|slot| !word.is_empty() && slot.takes == word)
    }

    /// The slots that have a word of their own, each word once.
    pub fn slot_kinds(&self) -> impl Iterator<Item = &Slot> {
        self.slots
            .iter()
            .filter(|slot| self.slot_taking(&slot.takes).is_some_and(|first| first.key == slot.key))
    }

    /// `Active` for `ACTIVE`; an unknown word stays as it is.
    pub fn slot_name<'a>(&'a self, word: &'a str) -> &'a str {
        self.slot_taking(word).map_or(word, |slot| &slot.name)
    }

    /// What the slot with this word costs; 0 for a word that no slot has.
    pub fn slot_cost(&self, word: &str) -> i64 {
        self.slot_taking(word).map_or(0, |slot| slot.cost)
    }

    pub fn envelope(&self, word: &str) -> Option<(&Slot, &Envelope)> {
        let slot = self.slot_taking(word)?;
        Some((slot, slot.compose.as_ref()?))
    }

    pub fn buff(&self, id: &str) -> Option<&Buff> {
        self.buffs.iter().find(|buff| buff.id == id)
    }

    pub fn target(&self, id: &str) -> Option<&Target> {
        self.targets.iter().find(|target| target.id == id)
    }

    /// What people call a buff; an unknown id stays as it is.
    pub fn buff_name<'a>(&'a self, id: &'a str) -> &'a str {
        self.buff(id).map_or(id, Buff::label)
    }

    pub fn target_name<'a>(&'a self, id: &'a str) -> &'a str {
        self.target(id).map_or(id, Target::label)
    }

    pub fn look(&self, id: &str) -> Option<&Look> {
        self.looks.iter().find(|look| look.id == id)
    }

    /// Whether any ability fits any slot, so that the slots' order means nothing.
    pub fn slots_are_alike(&self) -> bool {
        self.slots.iter().all(|slot| slot.takes.is_empty())
    }

    pub fn slot_counts(&self) -> Range {
        Range {
            min: self.min_slots.unwrap_or(self.slots.len()) as i64,
            max: self.slots.len() as i64,
        }
    }

    /// Whether every unit is built on one of the ruleset's own looks, such as a hero.
    pub fn requires_look(&self) -> bool {
        !self.looks.is_empty()
    }

    pub fn kind_word(&self, kind: Kind) -> &str {
        match kind {
            Kind::Unit => &self.terms.unit,
            Kind::Ability => "ability",
            Kind::Platform => "platform ability",
            Kind::Icon => "icon",
        }
    }
}
