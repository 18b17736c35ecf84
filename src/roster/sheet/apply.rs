//! Writing cells into a record. Whether the result is legal is for the judge to say afterwards.

use std::collections::BTreeMap;

use super::cells::MADE_UP;
use super::grants;
use crate::model::own::{OwnValue, decimal};
use crate::model::record::same_tag;
use crate::model::text::{fold, quote};
use crate::model::{Ability, Field, FieldPath, Icon, Kind, Platform, Record, Ruleset, Text, Unit, Value};
use crate::notation::sheet::column::{GRANTS, Part};
use crate::notation::sheet::value;
use crate::rules::ability::plain_ability;
use crate::rules::{Judge, describe};

/// The cells of one row that are about one record.
#[derive(Clone, Debug, Default)]
pub struct Cells(pub BTreeMap<Part, String>);

/// A cell that could not be read, and why.
pub type Mistake = (Part, String);

impl Cells {
    pub fn add(&mut self, part: Part, text: &str) {
        let cell = self.0.entry(part).or_default();
        if !cell.is_empty() && !text.is_empty() {
            *cell += part.joiner().unwrap_or(" ");
        }
        *cell += text;
    }

    /// Empty where there is no such column.
    pub fn get(&self, part: Part) -> &str {
        self.0.get(&part).map_or("", String::as_str)
    }

    pub fn gives(&self, part: Part) -> bool {
        !value::means_nothing(self.get(part))
    }
}

/// A new record. Nothing that the game would ask for is guessed, but for an ability's icon.
pub fn blank(judge: Judge, kind: Kind, slot_word: &str) -> Record {
    let slot = Text::from(slot_word).trimmed();
    match kind {
        Kind::Unit => Record::Unit(Unit::default()),
        Kind::Ability => {
            let icon = plain_ability(judge, slot_word).icon;
            Record::Ability(Ability {
                slot,
                icon,
                ..Ability::default()
            })
        }
        Kind::Platform => Record::Platform(Platform {
            slot,
            ..Platform::default()
        }),
        Kind::Icon => Record::Icon(Icon::default()),
    }
}

/// The slot's word for `Active`, `actives`, `ult` or `U`.
pub fn slot_word<'r>(rules: &'r Ruleset, text: &str) -> Option<&'r str> {
    let text = fold(text);
    let text = text.strip_suffix('s').unwrap_or(&text);
    let mut meant = rules.slot_kinds().filter(|slot| {
        [&slot.name, &slot.takes]
            .iter()
            .any(|word| !text.is_empty() && fold(word).starts_with(text))
    });
    meant.next().map(|slot| slot.takes.as_str())
}

/// A tag that the record has already keeps its spelling.
fn read_tags(old: &[String], text: &str) -> Vec<String> {
    let mut tags: Vec<String> = Vec::new();
    let mut seen = foldhash::HashSet::default();
    for given in text.split([',', ';', '\n']).map(str::trim) {
        if !value::means_nothing(given) && seen.insert(given.to_lowercase()) {
            let as_spelt_here = old.iter().find(|tag| same_tag(tag, given));
            tags.push(as_spelt_here.map_or(given, String::as_str).to_owned());
        }
    }
    tags
}

fn read_text(judge: Judge, field: Field, text: &str) -> Text {
    let text = match field {
        Field::Slot => slot_word(judge.rules, text).unwrap_or(text).to_owned(),
        Field::Look | Field::Icon if value::means_nothing(text) => String::new(),
        Field::Look | Field::Icon => judge.picture_id(text).to_owned(),
        // A cell may be wrapped by hand, where the game takes one line.
        Field::Name | Field::Flavour => text.replace('\n', " "),
        _ => text.to_owned(),
    };
    Text::from(text).trimmed()
}

pub fn add_tag(record: &mut Record, tag: &str) {
    if let Some(Value::List(mut tags)) = Field::Tags.get(record)
        && !tags.iter().any(|present| same_tag(present, tag))
    {
        tags.push(tag.to_owned());
        Field::Tags.set(record, Value::List(tags));
    }
}

fn set_field(judge: Judge, record: &mut Record, field: Field, text: &str) -> Result<(), String> {
    let value = match field.get(record) {
        Some(Value::Text(_)) => Value::Text(read_text(judge, field, text)),
        Some(Value::Number(_)) => Value::Number(value::number(text)?),
        Some(Value::List(old)) => Value::List(read_tags(&old, text)),
        Some(Value::Flag(_)) => Value::Flag(value::yes_or_no(text)?),
        None if value::means_nothing(text) || matches!(field, Field::Grants | Field::Idea) => return Ok(()),
        None => {
            let kind = judge.rules.kind_word(record.kind());
            return Err(format!(
                "{} is a {kind}, which has no such field.",
                quote(record.label())
            ));
        }
    };
    field.set(record, value);
    Ok(())
}

pub fn add_to_notes(record: &mut Record, line: &str) {
    let notes = Field::Notes.text(record);
    if !notes.contains(line) {
        Field::Notes.set_text(record, format!("{notes}\n{line}").trim());
    }
}

/// A spreadsheet may show the number 2.5 as `2,5` or `2.50`, which changes nothing.
fn set_own_value(path: FieldPath, record: &mut Record, text: &str) {
    let old = record.own().and_then(|values| values.get(path.key()));
    if !matches!(old, Some(OwnValue::Number(old)) if old.as_f64() == decimal(text)) {
        path.set(record, Value::Text(text.into()));
    }
}

/// The lines of an ability's card, which may end with its tags.
fn set_from_card(judge: Judge, record: &mut Record, text: &str) -> Result<(), String> {
    let (words, tags) = text.split_once("; Tags: ").unwrap_or((text, ""));
    if !tags.is_empty() {
        set_field(judge, record, Field::Tags, tags)?;
    }
    match record {
        Record::Ability(ability) => grants::set_from_words(judge.rules, ability, words),
        _ => Ok(()),
    }
}

fn set_part(judge: Judge, record: &mut Record, part: Part, text: &str) -> Result<(), String> {
    match (part, record) {
        (Part::Field(Field::Grant(..)), _) => {}
        (Part::Source, Record::Platform(platform)) => platform.example = text.eq_ignore_ascii_case(MADE_UP),
        (GRANTS, Record::Ability(ability)) => grants::set_from_words(judge.rules, ability, text)?,
        (Part::Own(index), record) => set_own_value(FieldPath::Own(judge.own_columns()[index].clone()), record, text),
        (Part::Details, record) => set_from_card(judge, record, text)?,
        // The game does not publish a platform ability's grants, so what a sheet says of them is a description.
        (GRANTS, record @ Record::Platform(_)) if !value::means_nothing(text) => {
            Field::Description.set_text(record, text)
        }
        (Part::Field(field), record) => set_field(judge, record, field, text)?,
        _ => {}
    }
    Ok(())
}

/// `changed` holds those of the row's cells that are to be written. One that cannot be read goes into the notes.
pub fn cells(judge: Judge, record: &mut Record, changed: &Cells, row: &Cells) -> Vec<Mistake> {
    let was_drafted = matches!(record, Record::Ability(ability) if describe::is_drafted(judge.rules, ability));
    let mut mistakes = Vec::new();
    // The effect goes last, since it overrules the grants on a card.
    let mut in_order: Vec<_> = changed.0.iter().collect();
    in_order.sort_by_key(|(part, _)| **part == GRANTS);
    for (part, text) in in_order {
        if let Err(message) = set_part(judge, record, *part, text) {
            mistakes.push((*part, message));
        }
    }
    if let Record::Ability(ability) = record {
        mistakes.extend(grants::set_from_columns(judge.rules, ability, changed, row));
        if grants::has_gaps_filled(judge.rules, ability, row) {
            mistakes.retain(|(part, _)| *part != GRANTS);
        }
        let follows_the_grants = was_drafted && !changed.0.contains_key(&Part::Field(Field::Description));
        if follows_the_grants || (ability.description.is_blank() && !changed.0.is_empty()) {
            ability.description = Text::from(describe::draft(judge.rules, ability)).trimmed();
        }
    }
    for (part, _) in &mistakes {
        add_to_notes(record, &format!("From the sheet: {}", row.get(*part)));
    }
    mistakes
}
