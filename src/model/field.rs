//! The table of a record's fields. The wizard's rows, entry, differences, tables, sheets and patches
//! all come from it, and name a field by its variant, never by its label.

use serde::{Deserialize, Serialize};

use super::grant::GrantField;
use super::lenient::Text;
use super::record::{Ability, Kind, Platform, Record, Unit};
use super::ruleset::Terms;
use super::text::capital;

/// The order of the variants is the order in which the wizard asks. Drafts store their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Field {
    Id,
    Slot,
    /// A field of the ability's grant with this index.
    Grant(usize, GrantField),
    BpCost,
    Cooldown,
    Name,
    Flavour,
    Look,
    /// The one of a unit's tags that is a faction.
    Faction,
    Glyph,
    Icon,
    Description,
    Surcharge,
    /// Drafts of format 1 call an icon's tags its uses.
    #[serde(alias = "uses")]
    Tags,
    Notes,
    /// All of an ability's grants at once.
    Grants,
    /// This field of every grant.
    EachGrant(GrantField),
    /// Whether a unit is only an idea.
    Idea,
}

/// What sort of value a field holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holds {
    /// The author's own words.
    Text,
    /// An id, or one of the ruleset's words.
    Reference,
    Number,
    List,
    Flag,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// For a reference too.
    Text(Text),
    Number(Option<i64>),
    List(Vec<String>),
    Flag(bool),
}

impl Value {
    /// Empty for no number, and for a flag that is not set.
    pub fn into_text(self) -> String {
        match self {
            Value::Text(text) => text.to_string(),
            Value::Number(Some(number)) => number.to_string(),
            Value::List(items) => items.join(", "),
            Value::Flag(true) => "yes".into(),
            Value::Number(None) | Value::Flag(false) => String::new(),
        }
    }
}

struct Definition {
    key: &'static str,
    label: &'static str,
    holds: Holds,
}

impl Field {
    fn definition(self) -> Definition {
        let define = |key, label, holds| Definition { key, label, holds };
        match self {
            Field::Id => define("id", "Id", Holds::Reference),
            Field::Slot => define("slot", "Slot", Holds::Reference),
            Field::Grant(_, field) | Field::EachGrant(field) => match field.as_number() {
                Some(_) => define(field.key(), field.label(), Holds::Number),
                None => define(field.key(), field.label(), Holds::Reference),
            },
            Field::BpCost => define("bp_cost", "BP cost", Holds::Number),
            Field::Cooldown => define("cooldown", "Cooldown", Holds::Number),
            Field::Name => define("name", "Name", Holds::Text),
            Field::Flavour => define("flavour", "Flavour", Holds::Text),
            Field::Look => define("look", "Look", Holds::Reference),
            Field::Faction => define("faction", "Faction", Holds::Reference),
            Field::Glyph => define("glyph", "Glyph", Holds::Text),
            Field::Icon => define("icon", "Icon", Holds::Reference),
            Field::Description => define("description", "Description", Holds::Text),
            Field::Surcharge => define("surcharge", "Surcharge", Holds::Number),
            Field::Tags => define("tags", "Tags", Holds::List),
            Field::Notes => define("notes", "Notes", Holds::Text),
            Field::Grants => define("grants", "Grants", Holds::List),
            Field::Idea => define("idea", "Idea", Holds::Flag),
        }
    }

    /// The plain fields that the user fills in for a record of this kind, in the order of the game's form.
    pub fn of(kind: Kind) -> &'static [Field] {
        match kind {
            Kind::Unit => &[Field::Name, Field::Flavour, Field::Look, Field::Tags, Field::Notes],
            Kind::Ability => &[
                Field::Slot,
                Field::Name,
                Field::Description,
                Field::Icon,
                Field::BpCost,
                Field::Cooldown,
                Field::Tags,
                Field::Notes,
            ],
            Kind::Platform => &[
                Field::Slot,
                Field::Name,
                Field::Surcharge,
                Field::Description,
                Field::Tags,
                Field::Notes,
            ],
            Kind::Icon => &[Field::Name, Field::Glyph, Field::Tags],
        }
    }

    /// Those of `of`, with the id, an ability's grants and whether a unit is an idea.
    pub fn stored_in(kind: Kind) -> impl Iterator<Item = Field> {
        let last = match kind {
            Kind::Unit => Some(Field::Idea),
            Kind::Ability => Some(Field::Grants),
            Kind::Platform | Kind::Icon => None,
        };
        [Field::Id]
            .into_iter()
            .chain(Field::of(kind).iter().copied())
            .chain(last)
    }

    /// False for what only Kitsmith knows, which is never typed into the game.
    pub fn is_in_game(self) -> bool {
        !matches!(
            self,
            Field::Id | Field::Faction | Field::Tags | Field::Notes | Field::Idea
        )
    }

    /// Its key in the library file.
    pub fn key(self) -> &'static str {
        self.definition().key
    }

    pub fn holds(self) -> Holds {
        self.definition().holds
    }

    pub fn label(self, terms: &Terms) -> String {
        match self {
            Field::Look => capital(&terms.look),
            Field::Grant(index, field) => format!("Grant {} {}", index + 1, field.label()),
            _ => self.definition().label.to_owned(),
        }
    }

    /// `None` where the record has no such field, and for a faction or several grants at once, which take a judge.
    pub fn get(self, record: &Record) -> Option<Value> {
        let text = |text: &Text| Value::Text(text.clone());
        let value = match (self, record) {
            (Field::Id, _) => text(record.id()),
            (Field::Name, _) => text(record.name()),
            (Field::Flavour, Record::Unit(unit)) => text(&unit.flavour),
            (Field::Look, Record::Unit(unit)) => text(&unit.look),
            (Field::Idea, Record::Unit(unit)) => Value::Flag(unit.idea),
            (Field::Slot, Record::Ability(ability)) => text(&ability.slot),
            (Field::Description, Record::Ability(ability)) => text(&ability.description),
            (Field::Icon, Record::Ability(ability)) => text(&ability.icon),
            (Field::BpCost, Record::Ability(ability)) => Value::Number(ability.bp_cost),
            (Field::Cooldown, Record::Ability(ability)) => Value::Number(ability.cooldown),
            (Field::Tags, Record::Ability(ability)) => Value::List(ability.tags.clone()),
            (Field::Grant(index, field), Record::Ability(ability)) => {
                let grant = ability.grants.get(index)?;
                match field {
                    GrantField::Buff => text(&grant.buff),
                    GrantField::Target => text(&grant.target),
                    _ => Value::Number(grant.number(field)),
                }
            }
            (Field::Slot, Record::Platform(platform)) => text(&platform.slot),
            (Field::Surcharge, Record::Platform(platform)) => Value::Number(platform.surcharge),
            (Field::Tags, Record::Platform(platform)) => Value::List(platform.tags.clone()),
            (Field::Description, Record::Platform(platform)) => text(&platform.description),
            (Field::Tags, Record::Unit(unit)) => Value::List(unit.tags().to_vec()),
            (
                Field::Notes,
                Record::Unit(Unit { notes, .. })
                | Record::Ability(Ability { notes, .. })
                | Record::Platform(Platform { notes, .. }),
            ) => text(notes),
            (Field::Glyph, Record::Icon(icon)) => text(&icon.glyph),
            (Field::Tags, Record::Icon(icon)) => Value::List(icon.tags.clone()),
            _ => return None,
        };
        Some(value)
    }

    /// The value as text; empty where there is none.
    pub fn text(self, record: &Record) -> String {
        self.get(record).map(Value::into_text).unwrap_or_default()
    }

    /// Does nothing where the record has no such field, or the value is of another sort. An id never changes,
    /// and a grant's fields depend on each other, so they are set on the grant.
    pub fn set(self, record: &mut Record, value: Value) {
        match (self, &mut *record, value) {
            (Field::Name, record, Value::Text(text)) => *record.name_mut() = text,
            (Field::Flavour, Record::Unit(unit), Value::Text(text)) => unit.flavour = text,
            (Field::Look, Record::Unit(unit), Value::Text(text)) => unit.look = text,
            (Field::Idea, Record::Unit(unit), Value::Flag(is_idea)) => unit.idea = is_idea,
            (Field::Slot, Record::Ability(ability), Value::Text(text)) => ability.slot = text,
            (Field::Description, Record::Ability(ability), Value::Text(text)) => ability.description = text,
            (Field::Icon, Record::Ability(ability), Value::Text(text)) => ability.icon = text,
            (Field::BpCost, Record::Ability(ability), Value::Number(number)) => ability.bp_cost = number,
            (Field::Cooldown, Record::Ability(ability), Value::Number(number)) => ability.cooldown = number,
            (Field::Tags, Record::Ability(ability), Value::List(tags)) => ability.tags = tags,
            (Field::Slot, Record::Platform(platform), Value::Text(text)) => platform.slot = text,
            (Field::Surcharge, Record::Platform(platform), Value::Number(number)) => platform.surcharge = number,
            (Field::Tags, Record::Platform(platform), Value::List(tags)) => platform.tags = tags,
            (Field::Description, Record::Platform(platform), Value::Text(text)) => {
                platform.description = text.or_absent()
            }
            (Field::Tags, Record::Unit(unit), Value::List(tags)) => unit.tags = tags,
            (
                Field::Notes,
                Record::Unit(Unit { notes, .. })
                | Record::Ability(Ability { notes, .. })
                | Record::Platform(Platform { notes, .. }),
                Value::Text(text),
            ) => *notes = text.or_absent(),
            (Field::Glyph, Record::Icon(icon), Value::Text(text)) => icon.glyph = text,
            (Field::Tags, Record::Icon(icon), Value::List(tags)) => icon.tags = tags,
            _ => {}
        }
        record.keep_replaced_values();
    }

    /// Sets a field from what was typed. A list has commas between its items.
    pub fn set_text(self, record: &mut Record, text: &str) {
        if self.holds() == Holds::List {
            let items = text.split(',').map(str::trim).filter(|item| !item.is_empty());
            self.set(record, Value::List(items.map(String::from).collect()));
        } else {
            self.set(record, Value::Text(text.into()));
        }
    }

    pub fn as_use_cost(self) -> Option<UseCost> {
        UseCost::ALL.into_iter().find(|cost| cost.field() == self)
    }
}

/// What using an ability costs in play, as opposed to the points that it costs a unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UseCost {
    BpCost,
    Cooldown,
}

impl UseCost {
    pub const ALL: [UseCost; 2] = [UseCost::BpCost, UseCost::Cooldown];

    pub fn field(self) -> Field {
        match self {
            UseCost::BpCost => Field::BpCost,
            UseCost::Cooldown => Field::Cooldown,
        }
    }

    /// For a narrow column.
    pub fn heading(self) -> &'static str {
        match self {
            UseCost::BpCost => "BP",
            UseCost::Cooldown => "Cooldown",
        }
    }

    pub fn of(self, ability: &Ability) -> Option<i64> {
        match self {
            UseCost::BpCost => ability.bp_cost,
            UseCost::Cooldown => ability.cooldown,
        }
    }

    pub fn set(self, ability: &mut Ability, number: Option<i64>) {
        match self {
            UseCost::BpCost => ability.bp_cost = number,
            UseCost::Cooldown => ability.cooldown = number,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::World;

    #[test]
    fn every_field_is_set_and_read_under_its_key_in_the_file() {
        let world = World::example();
        for place in world.library.places() {
            for field in Field::of(place.kind) {
                let (value, in_file) = match field.holds() {
                    Holds::Text | Holds::Reference => (Value::Text("new".into()), serde_json::json!("new")),
                    Holds::Number => (Value::Number(Some(77)), serde_json::json!(77)),
                    Holds::List => (Value::List(vec!["new".into()]), serde_json::json!(["new"])),
                    Holds::Flag => (Value::Flag(true), serde_json::json!(true)),
                };
                let mut record = world.library.record(place);
                field.set(&mut record, value.clone());
                assert_eq!(field.get(&record), Some(value));
                let mut library = world.library.clone();
                library.put(Some(place.index), record);
                let file = serde_json::to_value(&library).unwrap();
                assert_eq!(file[place.kind.key()][place.index][field.key()], in_file);
            }
        }
    }
}
