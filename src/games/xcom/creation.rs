//! Edits that create an ability, from a clone or a preset.

use foldhash::{HashMap, HashSet};

use super::elements::report_ignored;
use super::{Sdk, code as xcom_code};
use crate::model::text::{join, quote};
use crate::notation::ini::schema::{Typed, Value};
use crate::notation::ini::{Collector, code};

/// `CloneFrom` and `Preset` each need `Create=true`, and exclude each other.
pub fn check_source(collector: &mut Collector, edit: &Typed) {
    // A `Create` that is no bool has been reported already.
    let only_edits = edit
        .get("Create")
        .is_none_or(|create| matches!(create.value, Value::Bool(false)));
    if only_edits {
        for key in ["CloneFrom", "Preset"] {
            let Some(source) = edit.get(key) else { continue };
            let finding = code::BAD_CREATION
                .says(format!("{key} does nothing without Create=true."))
                .fix(format!("Add Create=true, or remove {key}."));
            collector.add(&source.span, finding);
        }
    }
    if let (Some(_), Some(preset)) = (edit.get("CloneFrom"), edit.get("Preset")) {
        let finding = code::BAD_CREATION
            .says("An ability starts from CloneFrom or a Preset; with both, effect unknown.")
            .fix("Remove one of them.");
        collector.add(&preset.span, finding);
    }
}

/// Creations run in the order of their entries, so a clone's source must come first.
pub fn check_clone_order(collector: &mut Collector, sdk: &Sdk, edits: &[Typed]) {
    let creations: Vec<&Typed> = edits.iter().filter(|edit| edit.is_true("Create")).collect();
    let mut first_created_at: HashMap<String, usize> = HashMap::default();
    for creation in &creations {
        if let Some(name) = creation.text("Ability") {
            first_created_at
                .entry(name.to_lowercase())
                .or_insert(creation.span.start);
        }
    }
    for creation in creations {
        let Some(source) = creation.get("CloneFrom") else {
            continue;
        };
        let Value::Text(name) = &source.value else { continue };
        let Some(&created_at) = first_created_at.get(&name.to_lowercase()) else {
            continue;
        };
        if sdk.ability(name).is_some() {
            continue;
        }
        if created_at == creation.span.start {
            let finding = code::BAD_CREATION
                .says("This is cloned from itself, so nothing is created.")
                .fix("Give the copy a name of its own in Ability.");
            collector.add(&source.span, finding);
        } else if created_at > source.span.start {
            let name = quote(name);
            let line = collector.line_of(created_at);
            let message = format!("{name} is not created until line {line}, so there is nothing to clone yet.");
            let finding = code::BAD_CREATION.says(message).fix("Move this entry below that one.");
            collector.add(&source.span, finding);
        }
    }
}

/// A unit may also get it from a class, an item or another mod, which this file does not show.
pub fn check_given(collector: &mut Collector, sdk: &Sdk, edits: &[Typed]) {
    let mut used = HashSet::default();
    for edit in edits {
        used.extend(edit.text("CloneFrom").map(str::to_ascii_lowercase));
        for given in edit.list("AdditionalAbilities").unwrap_or_default() {
            if let Value::Text(name) = &given.value {
                used.insert(name.to_ascii_lowercase());
            }
        }
    }
    for edit in edits.iter().filter(|edit| edit.is_true("Create")) {
        if let (Some(ability), Some(name)) = (edit.get("Ability"), edit.text("Ability"))
            && sdk.knows_abilities()
            && sdk.ability(name).is_none()
            && !used.contains(&name.to_ascii_lowercase())
        {
            let finding = xcom_code::NOT_GIVEN
                .says(format!("Nothing in this file gives {} to a unit.", quote(name)))
                .fix("Add it to another ability's AdditionalAbilities, unless a class or a mod gives it.");
            collector.add(&ability.span, finding);
        }
    }
}

/// What a blank ability needs, unless its preset is the passive one.
pub const ESSENTIALS: [&str; 3] = ["TargetStyle", "ToHitCalc", "Triggers"];

/// Any entry of the file may give a blank ability its parts.
pub fn check_parts(collector: &mut Collector, sdk: &Sdk, edits: &[Typed]) {
    let name_of = |edit: &Typed| edit.text("Ability").unwrap_or_default().to_ascii_lowercase();
    let mut given = HashSet::default();
    for edit in edits {
        for key in ESSENTIALS {
            if edit
                .get(key)
                .is_some_and(|part| part.each().iter().any(|block| block.get("Class").is_some()))
            {
                given.insert((name_of(edit), key));
            }
        }
    }
    for edit in edits.iter().filter(|edit| edit.is_true("Create")) {
        let Some(ability) = edit.get("Ability") else { continue };
        if sdk.ability(&name_of(edit)).is_some() {
            report_ignored(
                collector,
                edit,
                "Create",
                "for an ability that the game has, so this entry edits that",
            );
            continue;
        }
        let mut missing = ESSENTIALS.to_vec();
        missing.retain(|key| !given.contains(&(name_of(edit), *key)));
        if edit.get("CloneFrom").is_none() && edit.text("Preset") != Some("eACP_Passive") && !missing.is_empty() {
            let finding = xcom_code::INCOMPLETE_ABILITY
                .says(format!("This blank ability has no {}, so the game cannot use it.", join(&missing, "or")))
                .fix("Give it a target style, a to-hit calculation and a trigger, each with its Class; or use CloneFrom.");
            collector.add(&ability.span, finding);
        }
    }
}
