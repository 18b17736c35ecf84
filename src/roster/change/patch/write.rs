//! The patch that turns one library into another, as far as a patch can.

use super::fields::PRICES;
use super::read::{SECTION, slot_key};
use crate::model::text::clean;
use crate::model::{Ability, Grant, GrantField, Kind, Record, Unit};
use crate::notation::ini::value::quoted;
use crate::roster::view::diff::{Task, Verb};
use crate::rules::{Judge, describe};

pub struct Written {
    pub text: String,
    /// What a patch cannot express. The text has each as a comment too.
    pub left_out: Vec<String>,
}

/// Bare where that reads back the same.
fn name(text: &str) -> String {
    let plain = !text.is_empty()
        && text
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-'));
    if plain { text.into() } else { quoted(text) }
}

fn guarded(key: &str, value: impl std::fmt::Display) -> String {
    format!("Set{key}=true, {key}={value}")
}

fn changed(key: &str, old: &str, new: &str, write: fn(&str) -> String) -> Option<String> {
    (old != new).then(|| guarded(key, write(new)))
}

fn grant(grant: &Grant) -> String {
    let numbers = GrantField::NUMBERS
        .into_iter()
        .filter_map(|field| Some(guarded(field.label(), grant.number(field)?)));
    let fields: Vec<String> = [
        format!("Buff={}", name(&grant.buff)),
        guarded("Target", name(&grant.target)),
    ]
    .into_iter()
    .chain(numbers)
    .collect();
    format!("({})", fields.join(", "))
}

fn ability(judge: Judge, old: &Ability, new: &Ability) -> Vec<String> {
    let afresh = old.slot != new.slot;
    let texts = [
        changed("Slot", &old.slot, &new.slot, name),
        changed("Name", &old.name, &new.name, quoted),
        changed("Description", &old.description, &new.description, quoted),
        changed("Icon", &old.icon, &new.icon, name),
    ];
    let mut fields: Vec<String> = texts.into_iter().flatten().collect();
    let prices = PRICES
        .into_iter()
        .filter(|(_, price)| afresh || price.of(old) != price.of(new));
    fields.extend(prices.map(|(key, price)| guarded(key, price.of(new).unwrap_or(0))));
    let lines = |ability: &Ability| {
        ability
            .grants
            .iter()
            .map(|own| grant(&describe::plain_grant(judge.rules, &ability.slot, own)))
            .collect::<Vec<_>>()
    };
    if afresh || lines(old) != lines(new) {
        fields.push(format!(
            "GrantsMode=Replace, Grants=( \\\\\n        {} \\\\\n    )",
            lines(new).join(", \\\\\n        ")
        ));
    }
    fields
}

fn unit(judge: Judge, old: &Unit, new: &Unit) -> Vec<String> {
    let own = [
        changed("Name", &old.name, &new.name, quoted),
        changed("Flavour", &old.flavour, &new.flavour, quoted),
        changed("Look", &old.look, &new.look, name),
    ];
    let slots = judge.rules.slots.iter().map(|slot| {
        let [was, is] = [old, new].map(|unit| unit.slots.get(&slot.key).unwrap_or_default());
        changed(&slot_key(slot), was, is, name)
    });
    own.into_iter().chain(slots).flatten().collect()
}

/// `tasks` are the differences between `old` and `new`.
pub fn write(old: Judge, new: Judge, tasks: &[Task]) -> Written {
    let (mut entries, mut left_out) = (String::new(), Vec::new());
    for task in tasks.iter().filter(|task| task.verb != Verb::Relink) {
        let id = task.record.id();
        let before = old
            .place(id)
            .filter(|_| task.verb == Verb::Change)
            .map(|place| old.library.record(place));
        let (key, fields) = match (&task.record, &before) {
            _ if task.verb == Verb::Delete || id.is_empty() => ("", Vec::new()),
            (Record::Ability(own), Some(Record::Ability(was))) => ("Ability", ability(new, was, own)),
            (Record::Ability(own), _) => ("Ability", ability(new, &Ability::default(), own)),
            (Record::Unit(own), Some(Record::Unit(was))) => ("Unit", unit(new, was, own)),
            (Record::Unit(own), _) => ("Unit", unit(new, &Unit::default(), own)),
            _ => ("", Vec::new()),
        };
        let tags = |record: Option<&Record>| {
            if let Some(Record::Ability(own)) = record {
                own.tags.clone()
            } else {
                Vec::new()
            }
        };
        if key.is_empty() {
            left_out.push(task.heading(new));
        } else if task.record.kind() == Kind::Ability && tags(before.as_ref()) != tags(Some(&task.record)) {
            left_out.push(format!(
                "The tags of {}",
                crate::model::text::quote(task.record.label())
            ));
        }
        if !fields.is_empty() {
            let create = if task.verb == Verb::Create { ", Create=true" } else { "" };
            entries += &format!(
                "+{key}Edits=( \\\\\n    {key}={}{create}, \\\\\n    {} \\\\\n)\n",
                name(id),
                fields.join(", \\\\\n    ")
            );
        }
    }
    left_out.extend(
        (old.library.options != new.library.options || old.rules != new.rules)
            .then(|| "The options or the ruleset".into()),
    );
    let comments: String = left_out
        .iter()
        .map(|what| format!("; A patch cannot express: {}\n", clean(what)))
        .collect();
    Written {
        text: format!("[{SECTION}]\n{comments}{entries}"),
        left_out,
    }
}
