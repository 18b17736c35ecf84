//! The address of any value in a record or in a library's settings.

use super::field::{Field, Holds, Value};
use super::grant::GrantField;
use super::own::OwnValue;
use super::record::{Kind, Record};
use super::ruleset::Ruleset;

/// Differences, merges and assignments all name their subject with this. A `Field` is a path whose key is fixed;
/// the other variants take their keys from a ruleset or a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum FieldPath {
    Field(Field),
    /// The ability in the unit's slot with this key.
    Pick(String),
    /// The owner's own column with this name.
    Own(String),
    /// Anything else, such as an option or an unknown key, by the keys that lead to it in the file.
    Other(Vec<String>),
}

impl From<Field> for FieldPath {
    fn from(field: Field) -> FieldPath {
        FieldPath::Field(field)
    }
}

impl PartialEq<Field> for FieldPath {
    fn eq(&self, field: &Field) -> bool {
        self.field() == Some(*field)
    }
}

impl FieldPath {
    pub fn other(keys: &[&str]) -> FieldPath {
        FieldPath::Other(keys.iter().map(ToString::to_string).collect())
    }

    /// What these keys lead to in the JSON of a record.
    pub fn in_record(kind: Kind, keys: &[&str]) -> FieldPath {
        let field = match (kind, keys) {
            (Kind::Unit, ["slots", slot]) => return FieldPath::Pick(slot.to_string()),
            (Kind::Unit | Kind::Ability | Kind::Platform, ["own", name]) => return FieldPath::Own(name.to_string()),
            (Kind::Ability, ["grants", index, key]) => match (index.parse(), GrantField::with_key(key)) {
                (Ok(index), Some(field)) => Some(Field::Grant(index, field)),
                _ => None,
            },
            (_, [key]) => Field::stored_in(kind).find(|field| field.key() == *key),
            _ => None,
        };
        field.map_or_else(|| FieldPath::other(keys), FieldPath::Field)
    }

    /// In the order of the game's form: the plain fields, then a unit's slots or an ability's grants.
    pub fn all_in(rules: &Ruleset, record: &Record) -> Vec<FieldPath> {
        let mut paths: Vec<FieldPath> = Field::of(record.kind()).iter().copied().map(FieldPath::Field).collect();
        match record {
            Record::Unit(_) => paths.extend(rules.slots.iter().map(|slot| FieldPath::Pick(slot.key.clone()))),
            Record::Ability(ability) => {
                for index in 0..ability.grants.len() {
                    paths.extend(GrantField::all().map(|field| FieldPath::Field(Field::Grant(index, field))));
                }
            }
            Record::Platform(_) | Record::Icon(_) => {}
        }
        paths
    }

    pub fn field(&self) -> Option<Field> {
        match self {
            FieldPath::Field(field) => Some(*field),
            FieldPath::Pick(_) | FieldPath::Own(_) | FieldPath::Other(_) => None,
        }
    }

    /// The last of its keys in the library file.
    pub fn key(&self) -> &str {
        match self {
            FieldPath::Field(field) => field.key(),
            FieldPath::Pick(key) | FieldPath::Own(key) => key,
            FieldPath::Other(keys) => keys.last().map_or("", String::as_str),
        }
    }

    pub fn label(&self, rules: &Ruleset) -> String {
        match self {
            FieldPath::Field(field) => field.label(&rules.terms),
            FieldPath::Pick(key) => {
                let slot = rules.slots.iter().find(|slot| slot.key == *key);
                slot.map_or(key, |slot| &slot.name).clone()
            }
            FieldPath::Own(name) => name.clone(),
            FieldPath::Other(keys) => keys.join("/"),
        }
    }

    pub fn holds(&self) -> Holds {
        match self {
            FieldPath::Field(field) => field.holds(),
            FieldPath::Own(_) => Holds::Text,
            FieldPath::Pick(_) | FieldPath::Other(_) => Holds::Reference,
        }
    }

    pub fn belongs_to(&self, kind: Kind) -> bool {
        match self {
            FieldPath::Field(Field::Grant(..) | Field::EachGrant(_)) => kind == Kind::Ability,
            FieldPath::Field(Field::Faction) | FieldPath::Pick(_) => kind == Kind::Unit,
            FieldPath::Field(field) => Field::stored_in(kind).any(|stored| stored == *field),
            FieldPath::Own(_) => kind != Kind::Icon,
            FieldPath::Other(_) => false,
        }
    }

    /// `None` where the record has no such field, and for `Other`, whose value may be any JSON.
    pub fn get(&self, record: &Record) -> Option<Value> {
        match (self, record) {
            (FieldPath::Field(field), _) => field.get(record),
            (FieldPath::Pick(key), Record::Unit(unit)) => Some(Value::Text(unit.slots.get(key).unwrap_or("").into())),
            (FieldPath::Own(name), _) => {
                let value = record.own()?.get(name);
                Some(Value::Text(value.map(OwnValue::to_string).unwrap_or_default().into()))
            }
            _ => None,
        }
    }

    /// The value as text; empty where there is none.
    pub fn text(&self, record: &Record) -> String {
        self.get(record).map(Value::into_text).unwrap_or_default()
    }

    /// Does nothing where the record has no such field, or the value is of another sort.
    pub fn set(&self, record: &mut Record, value: Value) {
        match (self, record, value) {
            (FieldPath::Field(field), record, value) => field.set(record, value),
            (FieldPath::Pick(key), Record::Unit(unit), Value::Text(id)) => {
                unit.slots.set(key, Some(&*id).filter(|id| !id.is_empty()));
            }
            (FieldPath::Own(name), record, Value::Text(text)) => {
                if let Some(own) = record.own_mut() {
                    own.remove(name);
                    own.extend(OwnValue::typed(&text).map(|value| (name.clone(), value)));
                }
                record.keep_replaced_values();
            }
            _ => {}
        }
    }
}
