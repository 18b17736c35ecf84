//! Edits that create an ability, from a clone or a preset.

use foldhash::HashMap;

use crate::model::text::quote;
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
pub fn check_clone_order(collector: &mut Collector, edits: &[Typed]) {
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
        if created_at > source.span.start {
            let name = quote(name);
            let line = collector.line_of(created_at);
            let message = format!("{name} is not created until line {line}, so there is nothing to clone yet.");
            let finding = code::BAD_CREATION.says(message).fix("Move this entry below that one.");
            collector.add(&source.span, finding);
        }
    }
}
