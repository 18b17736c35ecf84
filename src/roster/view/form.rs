//! A record as a flat list of fields, in the game's order and words, and the differences between two.

use serde::Serialize;

use crate::model::text::capital;
use crate::model::{Ability, GrantField, Record};
use crate::rules::ability::UseCost;
use crate::rules::grant::GrantRules;
use crate::rules::{Judge, describe};

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub label: String,
    /// What the record holds; for a reference, the id. Empty where the field is absent.
    pub raw: String,
    /// What a person reads or types; for a reference, the name.
    pub value: String,
    /// What to know when entering it.
    pub note: Option<&'static str>,
}

impl Field {
    fn fixed_if(self, fixed: bool) -> Self {
        Field {
            note: fixed.then_some("fixed"),
            ..self
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Difference {
    pub field: String,
    /// Empty for absent.
    pub old: String,
    pub new: String,
}

impl std::fmt::Display for Difference {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [old, new] = [&self.old, &self.new].map(|value| if value.is_empty() { "none" } else { value });
        write!(f, "{}: {old} → {new}", self.field)
    }
}

fn plain(label: &str, value: &str) -> Field {
    Field {
        label: label.into(),
        raw: value.trim().into(),
        value: value.trim().into(),
        note: None,
    }
}

fn number(label: &str, n: Option<i64>) -> Field {
    plain(label, &n.map(|n| n.to_string()).unwrap_or_default())
}

fn icon(judge: Judge, label: &str, id: &str) -> Field {
    Field {
        value: judge.look_name(id).into(),
        note: judge.icon(id).map(|_| "a hint for the grid"),
        ..plain(label, id)
    }
}

fn of_ability(judge: Judge, ability: &Ability) -> Vec<Field> {
    let slot = GrantRules::of(judge.rules, &ability.slot);
    let mut fields = vec![
        plain("Slot", &ability.slot),
        plain("Name", &ability.name),
        plain("Description", &ability.description),
        icon(judge, "Icon", &ability.icon),
    ];
    fields.extend(UseCost::ALL.map(|price| match slot {
        Some(slot) => number(price.label(), slot.price(ability, price)).fixed_if(slot.range(price).fixed().is_some()),
        None => number(price.label(), price.of(ability)),
    }));
    for (n, grant) in ability.grants.iter().enumerate() {
        let grant = describe::plain_grant(judge.rules, &ability.slot, grant);
        fields.extend(GrantField::ALL.map(|field| {
            let label = format!("Grant {} {}", n + 1, field.label());
            let fixed = slot.is_some_and(|slot| slot.ways(&grant, field) == 1);
            match field {
                GrantField::Buff => plain(&label, &grant.buff),
                GrantField::Target => plain(&label, &grant.target).fixed_if(fixed),
                _ => number(&label, grant.number(field)).fixed_if(fixed),
            }
        }));
    }
    fields
}

/// The fields that the game's form has.
pub fn in_game(judge: Judge, record: &Record) -> Vec<Field> {
    match record {
        Record::Unit(unit) => {
            let look = icon(judge, &capital(&judge.rules.terms.look), &unit.look);
            let slots = judge.rules.slots.iter().map(|slot| {
                let id = unit.slots.get(&slot.key).unwrap_or_default();
                Field {
                    value: judge.pick(id).map_or(id.into(), |pick| pick.title()),
                    ..plain(&slot.name, id)
                }
            });
            [plain("Name", &unit.name), plain("Flavour", &unit.flavour), look]
                .into_iter()
                .chain(slots)
                .collect()
        }
        Record::Ability(ability) => of_ability(judge, ability),
        Record::Platform(own) => {
            vec![
                plain("Slot", &own.slot),
                plain("Name", &own.name),
                number("Surcharge", own.surcharge),
            ]
        }
        Record::Icon(icon) => vec![plain("Name", icon.label()), plain("Glyph", &icon.glyph)],
    }
}

/// Those, and the tags that only Kitsmith knows.
pub fn all(judge: Judge, record: &Record) -> Vec<Field> {
    let tags = match record {
        Record::Unit(_) => return in_game(judge, record),
        Record::Ability(own) => &own.tags,
        Record::Platform(own) => &own.tags,
        Record::Icon(own) => &own.tags,
    };
    [in_game(judge, record), vec![plain("Tags", &tags.join(", "))]].concat()
}

pub fn differences(old: &[Field], new: &[Field]) -> Vec<Difference> {
    fn by_label(fields: &[Field]) -> foldhash::HashMap<&str, &Field> {
        fields.iter().map(|field| (field.label.as_str(), field)).collect()
    }
    let (olds, news, absent) = (by_label(old), by_label(new), plain("", ""));
    let difference = |field: &Field| {
        let [old, new] = [&olds, &news].map(|fields| fields.get(&*field.label).copied().unwrap_or(&absent));
        // Two records may share a name; then only their ids show what changed.
        let [was, is] = [old, new].map(|own| {
            if old.value == new.value {
                own.raw.clone()
            } else {
                own.value.clone()
            }
        });
        (old.raw != new.raw).then(|| Difference {
            field: field.label.clone(),
            old: was,
            new: is,
        })
    };
    new.iter()
        .chain(old.iter().filter(|field| !news.contains_key(&*field.label)))
        .filter_map(difference)
        .collect()
}

pub fn between(judge: Judge, old: &Record, new: &Record) -> Vec<Difference> {
    differences(&all(judge, old), &all(judge, new))
}
