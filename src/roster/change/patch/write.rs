//! The patch that turns one library into another, as far as a patch can.

use std::fmt::Display;

use super::keys::{ABILITY_EDITS, List, SECTION, UNIT_EDITS, field_key, grant_key, patchable, slot_key};
use crate::model::text::{clean, quote};
use crate::model::{Ability, Field, Grant, GrantField, Holds, Record, Ruleset, Unit};
use crate::notation::ini::value::quoted;
use crate::roster::view::diff::{Task, Verb};
use crate::roster::view::settings::rule_differences;
use crate::rules::{Judge, describe};

/// Ends a line that the next one continues.
const BREAK: &str = " \\\\\n";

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

fn guarded(key: &str, value: impl Display) -> String {
    format!("Set{key}=true, {key}={value}")
}

fn grant_block(grant: &Grant) -> String {
    let mut fields = vec![
        format!("{}={}", grant_key(GrantField::Buff), name(&grant.buff)),
        guarded(&grant_key(GrantField::Target), name(&grant.target)),
    ];
    for field in GrantField::numbers() {
        if let Some(number) = grant.number(field) {
            fields.push(guarded(&grant_key(field), number));
        }
    }
    format!("({})", fields.join(", "))
}

fn grant_blocks(rules: &Ruleset, ability: &Ability) -> Vec<String> {
    describe::plain_grants(rules, ability).iter().map(grant_block).collect()
}

/// What an edit must set to turn `old` into `new`.
fn settings(rules: &Ruleset, old: &Record, new: &Record) -> Vec<String> {
    // A new slot resets the numbers and the grants, so they are given whether they differ or not.
    let has_new_slot = Field::Slot.get(old) != Field::Slot.get(new);
    let mut settings = Vec::new();
    for field in patchable(new.kind()) {
        let is_reset = has_new_slot && field.holds() == Holds::Number;
        if field.get(old) == field.get(new) && !is_reset {
            continue;
        }
        let text = field.text(new);
        let value = match field.holds() {
            Holds::Text | Holds::List => quoted(&text),
            Holds::Reference | Holds::Flag => name(&text),
            Holds::Number if text.is_empty() => "0".into(),
            Holds::Number => text,
        };
        settings.push(guarded(&field_key(field), value));
    }
    if let (Record::Ability(old), Record::Ability(new)) = (old, new) {
        let blocks = grant_blocks(rules, new);
        if has_new_slot || blocks != grant_blocks(rules, old) {
            let blocks = blocks.join(&format!(",{BREAK}        "));
            settings.push(format!(
                "GrantsMode=Replace, Grants=({BREAK}        {blocks}{BREAK}    )"
            ));
        }
    }
    if let (Record::Unit(old), Record::Unit(new)) = (old, new) {
        for slot in &rules.slots {
            let id = new.slots.get(&slot.key).unwrap_or_default();
            if id != old.slots.get(&slot.key).unwrap_or_default() {
                settings.push(guarded(&slot_key(slot), name(id)));
            }
        }
    }
    settings
}

/// The list for a task's edit, and the record to start from; `None` where a patch cannot do the task.
fn starting_point(old: Judge, task: &Task) -> Option<(&'static List, Record)> {
    let (list, blank) = match task.record {
        Record::Ability(_) => (&ABILITY_EDITS, Record::Ability(Ability::default())),
        Record::Unit(_) => (&UNIT_EDITS, Record::Unit(Unit::default())),
        Record::Platform(_) | Record::Icon(_) => return None,
    };
    let id = task.record.id();
    if task.verb == Verb::Delete || id.is_empty() || task.record.is_idea() {
        return None;
    }
    match old.place_of(list.kind, id) {
        Some(place) if task.verb == Verb::Change => Some((list, old.library.record(place))),
        _ => Some((list, blank)),
    }
}

fn edit_text(list: &List, task: &Task, settings: &[String]) -> String {
    let create = if task.verb == Verb::Create { ", Create=true" } else { "" };
    let target = format!("{}={}{create}", list.id_key, name(task.record.id()));
    let settings = settings.join(&format!(",{BREAK}    "));
    format!("+{}=({BREAK}    {target},{BREAK}    {settings}{BREAK})\n", list.key)
}

/// `tasks` are the differences between `old` and `new`.
pub fn write(old: Judge, new: Judge, tasks: &[Task]) -> Written {
    let mut edits = String::new();
    let mut left_out = Vec::new();
    for task in tasks.iter().filter(|task| task.verb != Verb::Relink) {
        let Some((list, before)) = starting_point(old, task) else {
            left_out.push(task.heading(new));
            continue;
        };
        for field in Field::of(list.kind) {
            if !field.is_in_game() && field.get(&before) != field.get(&task.record) {
                left_out.push(format!("The {} of {}", field.key(), quote(task.record.label())));
            }
        }
        if before.own() != task.record.own() {
            left_out.push(format!("The own columns of {}", quote(task.record.label())));
        }
        let settings = settings(new.rules, &before, &task.record);
        if !settings.is_empty() {
            edits += &edit_text(list, task, &settings);
        }
    }
    if !rule_differences(old, new).is_empty() {
        left_out.push("The options or the ruleset".into());
    }
    let mut text = format!("[{SECTION}]\n");
    for what in &left_out {
        text += &format!("; A patch cannot express: {}\n", clean(what));
    }
    Written {
        text: text + &edits,
        left_out,
    }
}
