//! The values that a question offers.

use super::edit_flow::Answer;
use super::editor::Editor;
use super::key_choices::keys_below;
use super::tree::Tree;
use crate::compose::{Choice, Status};
use crate::games::xcom::classes::{self, Family};
use crate::games::xcom::keys::SCHEMA;
use crate::games::xcom::{Sdk, key_notes};
use crate::model::text::shorten;

type Choices = Vec<Choice<Answer>>;

fn value(text: &str) -> Choice<Answer> {
    Choice::new(text, Answer::Value(text.to_owned()))
}

/// Empty for a type whose values are typed.
pub fn variants(kind: &str) -> Vec<&'static str> {
    match SCHEMA.enums.get(kind) {
        Some(variants) => variants.iter().map(String::as_str).collect(),
        None if kind == "bool" => vec!["true", "false"],
        None => Vec::new(),
    }
}

/// `eAEM_Merge` gives `Merge`.
pub fn short(variant: &str) -> &str {
    variant.split_once('_').map_or(variant, |(_, name)| name)
}

pub fn of_variants(kind: &str) -> Choices {
    let variants = variants(kind);
    let mut choices = Vec::new();
    for (index, variant) in variants.iter().enumerate() {
        choices.push(match kind {
            "bool" => value(variant).key(&variant[..1]),
            _ if variants.len() < 10 => value(variant).key(index + 1),
            _ if variant.ends_with("_Invalid") => continue,
            _ => match key_notes::meaning(kind, variant) {
                Some(word) => Choice::new(format!("{variant}: {word}"), Answer::Value(variant.to_string())),
                None => value(variant),
            },
        });
    }
    choices.sort_by_key(|choice| !choice.label.contains(':'));
    choices
}

pub fn abilities(editor: &Editor) -> Choices {
    let mut choices: Choices = editor
        .created()
        .map(|id| value(id).detail("made in this file"))
        .collect();
    for ability in editor.sdk.abilities() {
        let mut choice = value(&ability.id).detail(&ability.name).found_by(ability.name.as_str());
        if !ability.description.is_empty() {
            choice.status = Status::Noted(shorten(&ability.description, 200).into_owned());
        }
        choices.push(choice);
    }
    choices
}

/// Whether a class has a key.
#[derive(Clone, Copy, PartialEq)]
pub enum Fit {
    Yes,
    Unknown,
    /// Other classes are known for it.
    Unlikely,
}

pub fn fit(kind: &str, class: &str, key: &str, sdk: &Sdk) -> Fit {
    let (_, name) = classes::split(class);
    let owners = key_notes::owners(kind, key);
    if ["Class", "ApplyOnTickClass"].contains(&key) {
        Fit::Unknown
    } else if sdk.has_key(name, key) || owners.iter().any(|owner| sdk.extends(name, owner) == Some(true)) {
        Fit::Yes
    } else if owners.is_empty() {
        Fit::Unknown
    } else {
        Fit::Unlikely
    }
}

/// The classes of a family that the SDK shows the entry's ability to have.
pub fn parts<'s>(family: &Family, entry: &Tree, sdk: &'s Sdk) -> Vec<&'s str> {
    let ability = sdk
        .ability(&entry.text_of("CloneFrom"))
        .or(sdk.ability(&entry.text_of("Ability")));
    let parts = ability.iter().flat_map(|ability| &ability.parts).map(String::as_str);
    parts.filter(|part| Family::of(part, sdk) == Some(family)).collect()
}

/// A family's classes, the likeliest for `key` first. `present` are the elements that the entry has in that place.
pub fn classes(family: &Family, key: &str, present: &[Tree], entry: &Tree, sdk: &Sdk) -> Choices {
    let usual = key_notes::CLASSES.iter().filter(|(kind, ..)| *kind == family.kind);
    let mut names: Vec<String> = usual.map(|(_, class, _)| class.to_string()).collect();
    let is_usable = |name: &String| family.objection(name, sdk).is_none();
    for class in sdk.classes() {
        let is_only_a_root = class.name.eq_ignore_ascii_case(family.root) || class.is_abstract;
        if !is_only_a_root && Family::of(&class.name, sdk) == Some(family) && !names.contains(&class.written()) {
            names.push(class.written());
        }
    }
    names.retain(is_usable);
    names.retain(|name| {
        present
            .iter()
            .all(|element| classes::identity(&element.text_of("Class")) != classes::identity(name))
    });

    let parts = parts(family, entry, sdk);
    let mut ranked = Vec::new();
    for (index, element) in present.iter().enumerate() {
        let class = element.text_of("Class");
        let is_unlikely = fit(family.kind, &class, key, sdk) == Fit::Unlikely;
        ranked.push((
            (is_unlikely, 0),
            Choice::new(element_name(element, "Class", index), Answer::Element(index)).detail("in this entry"),
        ));
    }
    for name in names {
        let fit = fit(family.kind, &name, key, sdk);
        let count = parts.iter().filter(|part| **part == classes::split(&name).1).count();
        let (rank, detail) = match (count, fit) {
            (1.., Fit::Yes) => (1, format!("the ability has {count}")),
            (0, Fit::Yes) => (2, "has this key".into()),
            (1.., _) => (3, format!("the ability has {count}")),
            (0, _) => (4, String::new()),
        };
        ranked.push(((fit == Fit::Unlikely, rank), value(&name).detail(detail)));
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, choice)| choice).collect()
}

/// The keys that a class may have, the surest first, and a choice of none.
pub fn keys(kind: &'static str, class: &str, sdk: &Sdk) -> Choices {
    let mut sure = Vec::new();
    let mut possible = Vec::new();
    for key in keys_below(kind) {
        let route = key.answer[0].clone();
        let first = route[0];
        let choice = Choice::new(key.label, Answer::Place(route));
        match fit(kind, class, first, sdk) {
            Fit::Yes => sure.push(choice),
            Fit::Unknown if first != "Class" => possible.push(choice.detail("unchecked")),
            Fit::Unknown | Fit::Unlikely => {}
        }
    }
    let nothing = Choice::new("Nothing: only add or remove it", Answer::Place(Vec::new()));
    sure.push(nothing);
    sure.extend(possible);
    sure
}

/// Its class or name, with what tells it from another of that class.
pub fn element_name(element: &Tree, identity_key: &str, index: usize) -> String {
    let mut name = element.text_of(identity_key);
    if name.is_empty() {
        name = format!("number {}", index + 1);
    }
    for key in ["Slot", "Index", "MatchEffectName", "MatchEventID", "ApplyOnTickClass"] {
        let value = element.text_of(key);
        if !["", "eAES_Target"].contains(&value.as_str()) {
            name += &format!(", {key} {value}");
        }
    }
    name
}

/// A second element of each class that is there: for the ability's next object of it, or in another slot.
pub fn twins(kind: &str, present: &[Tree]) -> Choices {
    let mut choices = Vec::new();
    for element in present.iter().filter(|element| element.get("Class").is_some()) {
        let class = element.text_of("Class");
        let next = element
            .text_of("Index")
            .parse::<u16>()
            .map_or(1, |index| u32::from(index) + 1)
            .to_string();
        let mut differences = vec![("Index", next)];
        if kind == "EffectEdit" {
            differences.extend(["eAES_MultiTarget", "eAES_Shooter"].map(|slot| ("Slot", slot.to_owned())));
        }
        for (key, value) in differences {
            let label = format!("{class}, {key} {value}");
            choices.push(Choice::new(label, Answer::Twin(class.clone(), key, value)).detail("another"));
        }
    }
    choices
}
