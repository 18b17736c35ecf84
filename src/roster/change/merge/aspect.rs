//! The parts of a record that two authors can change apart from each other.

use crate::model::record::same_tag;
use crate::model::{Ability, Field, GrantField, Record, Ruleset, Text, Value};
use crate::rules::{Judge, describe};

#[derive(Clone, Debug, PartialEq)]
pub enum Aspect {
    Own(Field),
    /// The ability in the unit's slot with this key.
    Pick(String),
    /// All of them at once, where the versions do not have the same buffs in the same order.
    Grants,
    Idea,
    /// Whatever else it has, such as unknown keys.
    Rest,
}

pub const DESCRIPTION: Aspect = Aspect::Own(Field::Description);
pub const TAGS: Aspect = Aspect::Own(Field::Tags);

fn grants_line_up(abilities: &[&Ability]) -> bool {
    abilities.windows(2).all(|pair| {
        let [one, other] =
            [pair[0], pair[1]].map(|ability| ability.grants.iter().map(|grant| (&grant.buff, &grant.extra)));
        one.eq(other)
    })
}

/// A drafted description only repeats the grants, so it is left out of a merge, and drafted again afterwards.
pub fn without_draft(rules: &Ruleset, record: &Record) -> Record {
    let mut record = record.clone();
    if let Record::Ability(ability) = &mut record
        && describe::is_drafted(rules, ability)
    {
        ability.description = Text::default();
    }
    record
}

/// Mine, without those that they removed, and with those that they added.
pub fn merged_tags(base: Option<&Record>, mine: &Record, theirs: &Record) -> Vec<String> {
    let tags_of = |record: Option<&Record>| match record.and_then(|record| Field::Tags.get(record)) {
        Some(Value::List(tags)) => tags,
        _ => Vec::new(),
    };
    let has = |tags: &[String], tag: &str| tags.iter().any(|other| same_tag(other, tag));
    let [base, mut tags, theirs] = [base, Some(mine), Some(theirs)].map(tags_of);
    tags.retain(|tag| has(&theirs, tag) || !has(&base, tag));
    for tag in theirs {
        if !has(&base, &tag) && !has(&tags, &tag) {
            tags.push(tag);
        }
    }
    tags
}

impl Aspect {
    /// For versions of one record.
    pub fn all(versions: &[&Record]) -> Vec<Aspect> {
        let Some(first) = versions.first() else {
            return Vec::new();
        };
        let mut aspects: Vec<Aspect> = Field::of(first.kind())
            .iter()
            .map(|field| Aspect::Own(*field))
            .collect();
        let mut abilities = Vec::new();
        for version in versions {
            match version {
                Record::Ability(ability) => abilities.push(ability),
                Record::Unit(unit) => {
                    for aspect in unit
                        .slots
                        .keys()
                        .map(|key| Aspect::Pick(key.to_owned()))
                        .chain([Aspect::Idea])
                    {
                        if !aspects.contains(&aspect) {
                            aspects.push(aspect);
                        }
                    }
                }
                Record::Platform(_) | Record::Icon(_) => {}
            }
        }
        if !grants_line_up(&abilities) {
            aspects.push(Aspect::Grants);
        } else if let Some(ability) = abilities.first() {
            for index in 0..ability.grants.len() {
                aspects.extend(GrantField::all().map(|field| Aspect::Own(Field::Grant(index, field))));
            }
        }
        aspects.push(Aspect::Rest);
        aspects
    }

    /// Equal for two versions exactly where they agree in this aspect.
    pub fn content(&self, record: &Record) -> String {
        // Our types have text keys only, so they always make JSON.
        let json = match (self, record) {
            (Aspect::Own(field), _) => return field.text(record),
            (Aspect::Pick(key), Record::Unit(unit)) => return unit.slots.get(key).unwrap_or_default().to_owned(),
            (Aspect::Idea, _) if record.is_idea() => return "yes".into(),
            (Aspect::Grants, Record::Ability(ability)) => serde_json::to_string(&ability.grants),
            (Aspect::Rest, Record::Platform(platform)) => serde_json::to_string(&(&platform.extra, platform.example)),
            (Aspect::Rest, _) => serde_json::to_string(record.extra()),
            _ => return String::new(),
        };
        json.unwrap_or_default()
    }

    pub fn copy(&self, from: &Record, to: &mut Record) {
        match (self, from, to) {
            (Aspect::Own(Field::Grant(index, field)), Record::Ability(from), Record::Ability(to)) => {
                if let (Some(from), Some(to)) = (from.grants.get(*index), to.grants.get_mut(*index)) {
                    to.set_number(*field, from.number(*field));
                    if *field == GrantField::Target {
                        to.target = from.target.clone();
                    }
                }
            }
            (Aspect::Own(field), from, to) => {
                if let Some(value) = field.get(from) {
                    field.set(to, value);
                }
            }
            (Aspect::Pick(key), Record::Unit(from), Record::Unit(to)) => to.slots.set(key, from.slots.get(key)),
            (Aspect::Grants, Record::Ability(from), Record::Ability(to)) => to.grants = from.grants.clone(),
            (Aspect::Idea, Record::Unit(from), Record::Unit(to)) => to.set_idea(from.is_idea()),
            (Aspect::Rest, from, to) => {
                *to.extra_mut() = from.extra().clone();
                if let (Record::Platform(from), Record::Platform(to)) = (from, to) {
                    to.example = from.example;
                }
            }
            _ => {}
        }
    }

    pub fn label(&self, rules: &Ruleset) -> String {
        match self {
            Aspect::Own(field) => field.label(&rules.terms),
            Aspect::Pick(key) => rules
                .slots
                .iter()
                .find(|slot| slot.key == *key)
                .map_or(key, |slot| &slot.name)
                .clone(),
            Aspect::Grants => "Grants".into(),
            Aspect::Idea => "Only an idea".into(),
            Aspect::Rest => "Other keys".into(),
        }
    }

    /// For people. `judge` must know what the record refers to.
    pub fn shown(&self, judge: Judge, record: &Record) -> String {
        let content = self.content(record);
        match (self, record) {
            (Aspect::Own(Field::Look | Field::Icon), _) => judge.look_name(&content).to_owned(),
            (Aspect::Own(Field::Grant(_, GrantField::Target)), _) => judge.rules.target_name(&content).to_owned(),
            (Aspect::Own(Field::Slot), _) => judge.rules.slot_name(&content).to_owned(),
            (Aspect::Pick(_), _) => judge.pick(&content).map_or(content, |pick| pick.title()),
            (Aspect::Grants, Record::Ability(ability)) => describe::grants(judge.rules, ability).join("; "),
            (Aspect::Idea, _) if content.is_empty() => "no".into(),
            _ => content,
        }
    }
}

/// In how many aspects two versions differ.
pub fn distance(one: &Record, other: &Record) -> usize {
    if one == other {
        return 0;
    }
    let aspects = Aspect::all(&[one, other]);
    aspects
        .iter()
        .filter(|aspect| aspect.content(one) != aspect.content(other))
        .count()
}
