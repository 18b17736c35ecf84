//! What the mod makes of an entry, beyond the types, guards and modes that the schema states.

use super::code as xcom;
use super::keys::SCHEMA;
use crate::model::text::quote;
use crate::notation::ini::entries::Assignment;
use crate::notation::ini::schema::{Typed, Value, element_type};
use crate::notation::ini::{Collector, Span, code};

/// The lists of conditions that only one class of effect has.
const CLASS_BOUND: [(&str, &str); 3] = [
    ("ApplyDamageModConditions", "X2Effect_ConditionalDamageModifier"),
    ("LethalDamageConditions", "X2Effect_LethalWeaponDamage"),
    ("ToHitConditions", "X2Effect_ToHitModifier"),
];

fn is_struct(typed: &Typed) -> bool {
    matches!(typed.value, Value::Struct(_))
}

/// Where to point at a list's element: its class, which tells it from its neighbours.
fn landmark(element: &Typed) -> &Span {
    &element.get("Class").unwrap_or(element).span
}

/// Checks what an entry edits, named by its key `target`, and how it creates that.
pub fn check_entry(collector: &mut Collector, entry: &Assignment, edit: &Typed, target: &str) {
    if is_struct(edit) && (edit.get(target).is_none() || edit.text(target) == Some("")) {
        let finding = code::NO_TARGET.says(format!("This entry has no {target}, so it edits nothing."));
        collector.add(
            &entry.key.span,
            finding.fix(format!("Add {target}= and the ability's template name.")),
        );
    }
    let sources = ["CloneFrom", "Preset"].map(|key| Some((key, edit.get(key)?)));
    // A `Create` that is no bool has been reported already.
    if edit
        .get("Create")
        .is_none_or(|create| matches!(create.value, Value::Bool(false)))
    {
        for (key, source) in sources.iter().flatten() {
            let finding = code::BAD_CREATION.says(format!("{key} does nothing without Create=true."));
            collector.add(&source.span, finding.fix(format!("Add Create=true, or remove {key}.")));
        }
    }
    if let [Some(_), Some((_, preset))] = sources {
        let finding =
            code::BAD_CREATION.says("An ability starts from CloneFrom or a Preset; with both, effect unknown.");
        collector.add(&preset.span, finding.fix("Remove one of them."));
    }
}

/// Creations run in the order of their entries, so a clone's source must come first.
pub fn check_clone_order(collector: &mut Collector, edits: &[Typed]) {
    let creations = || edits.iter().filter(|edit| edit.is_true("Create"));
    // Backwards, so that a name keeps its first creation.
    let created: foldhash::HashMap<String, usize> = creations()
        .rev()
        .filter_map(|edit| Some((edit.text("Ability")?.to_lowercase(), edit.span.start)))
        .collect();
    for (source, at) in creations().filter_map(|edit| edit.text("CloneFrom").zip(edit.get("CloneFrom"))) {
        if let Some(later) = created
            .get(&source.to_lowercase())
            .filter(|start| **start > at.span.start)
        {
            let (source, line) = (quote(source), collector.line_of(*later));
            let finding = code::BAD_CREATION.says(format!(
                "{source} is not created until line {line}, so there is nothing to clone yet."
            ));
            collector.add(&at.span, finding.fix("Move this entry below that one."));
        }
    }
}

fn check_costs(collector: &mut Collector, edit: &Typed) {
    let Some((mode, at)) = edit.text("CostMode").zip(edit.get("CostMode")) else {
        return;
    };
    if mode == "eACEM_Remove" {
        let finding =
            xcom::COST_MODE_REMOVE.says("As CostMode this removes nothing: it only keeps the existing costs.");
        collector.add(
            &at.span,
            finding.fix("Write CostMode=eACEM_Merge, and Mode=eACEM_Remove in each cost to remove."),
        );
    }
    let costs = edit
        .list("Costs")
        .filter(|_| mode != "eACEM_ReplaceAll")
        .unwrap_or_default();
    for cost in costs.iter().filter(|cost| lacks_mode(cost)) {
        let finding = code::MISSING_MODE
            .says("Without its own Mode, this cost is skipped unless the ability has one of its class.");
        collector.add(landmark(cost), finding.fix("Add Mode=eACEM_Merge."));
    }
}

fn lacks_mode(element: &Typed) -> bool {
    is_struct(element) && element.get("Mode").is_none()
}

/// `ApplyOnTickClass` makes the element one of the effect's tick list, whose mode has a key of its own.
fn check_tick_mode(collector: &mut Collector, effect: &Typed) {
    match (effect.get("ApplyOnTickClass"), effect.get("ApplyOnTickMode")) {
        (Some(class), None) => {
            let finding =
                code::MISSING_MODE.says("Without ApplyOnTickMode, the effect's existing tick effects are wiped first.");
            collector.add(&class.span, finding.fix("Add ApplyOnTickMode=eAEM_Merge to keep them."));
        }
        (None, Some(mode)) => {
            let finding = code::MODE_WITHOUT_LIST.says("ApplyOnTickMode does nothing without ApplyOnTickClass.");
            collector.add(&mode.span, finding.fix("Add ApplyOnTickClass, or remove it."));
        }
        _ => {}
    }
}

fn check_effect_class(collector: &mut Collector, effect: &Typed) {
    // With a tick class, the fields are that child's.
    let Some(class) = effect.text("ApplyOnTickClass").or(effect.text("Class")) else {
        return;
    };
    for (key, needed) in CLASS_BOUND {
        let fits = [needed, &format!("XComGame.{needed}")]
            .iter()
            .any(|own| own.eq_ignore_ascii_case(class));
        if let Some(list) = effect.get(key).filter(|_| !fits) {
            let message = format!("{key} counts only if {} is a subclass of {needed}.", quote(class));
            collector.add(
                &list.span,
                xcom::EFFECT_CLASS
                    .says(message)
                    .fix("If it is not, use TargetConditions."),
            );
        }
    }
}

/// Walks a value of the struct `kind` and every struct inside it.
pub fn check_fields(collector: &mut Collector, kind: &str, typed: &Typed) {
    let (Value::Struct(given), Some(fields)) = (&typed.value, SCHEMA.structs.get(kind)) else {
        return;
    };
    match kind {
        "AbilityEdit" => check_costs(collector, typed),
        "EffectEdit" => {
            check_tick_mode(collector, typed);
            check_effect_class(collector, typed);
        }
        _ => {}
    }
    for (key, value, field) in given
        .iter()
        .filter_map(|(key, value)| Some((key, value, fields.get(key)?)))
    {
        match (&value.value, element_type(&field.kind)) {
            (Value::List(elements), Some(element)) => {
                let has_modes = ["EffectEdit", "ConditionEdit", "TriggerEdit"].contains(&element);
                for own in elements {
                    if has_modes && lacks_mode(own) {
                        let finding = code::MISSING_MODE.says(format!(
                            "Without a Mode, this element first wipes the existing {key}, even those written above it."
                        ));
                        let fix = "Add Mode=eAEM_Merge to keep them, or Mode=eAEM_ReplaceAll if that is meant.";
                        collector.add(landmark(own), finding.fix(fix));
                    }
                    check_fields(collector, element, own);
                }
            }
            (Value::Text(text), _) if field.kind == "string" => {
                if !text.is_empty() && !collector.text[value.span.clone()].starts_with('"') {
                    let finding =
                        xcom::UNQUOTED_STRING.says(format!("{key} is a string without quotes; effect unknown."));
                    collector.add(&value.span, finding.fix("Put it in double quotes."));
                }
            }
            _ => check_fields(collector, &field.kind, value),
        }
    }
}
