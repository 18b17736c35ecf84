//! What the mod makes of a struct's fields, beyond the types, guards and modes that the schema states.

use super::code as xcom_code;
use super::keys::SCHEMA;
use crate::model::text::quote;
use crate::notation::ini::schema::{Typed, Value, element_type};
use crate::notation::ini::{Collector, Span, code};

/// The structs whose every element in a list says by its own `Mode` how it joins that list.
const STRUCTS_WITH_MODE: [&str; 3] = ["EffectEdit", "ConditionEdit", "TriggerEdit"];

/// The lists of conditions that only one class of effect has.
const CLASS_BOUND: [(&str, &str); 3] = [
    ("ApplyDamageModConditions", "X2Effect_ConditionalDamageModifier"),
    ("LethalDamageConditions", "X2Effect_LethalWeaponDamage"),
    ("ToHitConditions", "X2Effect_ToHitModifier"),
];

/// Walks a value of the struct `kind` and every struct inside it.
pub fn check(collector: &mut Collector, kind: &str, typed: &Typed) {
    let Value::Struct(given) = &typed.value else { return };
    let Some(fields) = SCHEMA.structs.get(kind) else { return };
    match kind {
        "AbilityEdit" => check_costs(collector, typed),
        "EffectEdit" => {
            check_tick_mode(collector, typed);
            check_effect_class(collector, typed);
        }
        _ => {}
    }
    for (key, inner) in given {
        // Guards and modes are not among the schema's fields.
        let Some(field) = fields.get(key) else { continue };
        match (&inner.value, element_type(&field.kind)) {
            (Value::List(elements), Some(element_kind)) => check_list(collector, key, element_kind, elements),
            (Value::Text(text), _) if field.kind == "string" => check_quotes(collector, key, text, &inner.span),
            _ => check(collector, &field.kind, inner),
        }
    }
}

fn check_list(collector: &mut Collector, key: &str, element_kind: &str, elements: &[Typed]) {
    for element in elements {
        if STRUCTS_WITH_MODE.contains(&element_kind) && lacks_mode(element) {
            let message =
                format!("Without a Mode, this element first wipes the existing {key}, even those written above it.");
            let fix = "Add Mode=eAEM_Merge to keep them, or Mode=eAEM_ReplaceAll if that is meant.";
            collector.add(landmark(element), code::MISSING_MODE.says(message).fix(fix));
        }
        check(collector, element_kind, element);
    }
}

fn check_quotes(collector: &mut Collector, key: &str, text: &str, span: &Span) {
    let as_written = &collector.text[span.clone()];
    if text.is_empty() || as_written.starts_with('"') {
        return;
    }
    let finding = xcom_code::UNQUOTED_STRING
        .says(format!("{key} is a string without quotes; effect unknown."))
        .fix("Put it in double quotes.");
    collector.add(span, finding);
}

fn check_costs(collector: &mut Collector, edit: &Typed) {
    let Some(cost_mode) = edit.get("CostMode") else { return };
    let Value::Text(mode) = &cost_mode.value else { return };
    if mode == "eACEM_ReplaceAll" {
        return;
    }
    if mode == "eACEM_Remove" {
        let finding = xcom_code::COST_MODE_REMOVE
            .says("As CostMode this removes nothing: it only keeps the existing costs.")
            .fix("Write CostMode=eACEM_Merge, and Mode=eACEM_Remove in each cost to remove.");
        collector.add(&cost_mode.span, finding);
    }
    for cost in edit.list("Costs").unwrap_or_default() {
        if lacks_mode(cost) {
            let finding = code::MISSING_MODE
                .says("Without its own Mode, this cost is skipped unless the ability has one of its class.")
                .fix("Add Mode=eACEM_Merge.");
            collector.add(landmark(cost), finding);
        }
    }
}

/// `ApplyOnTickClass` makes the element one of the effect's tick list, whose mode has a key of its own.
fn check_tick_mode(collector: &mut Collector, effect: &Typed) {
    match (effect.get("ApplyOnTickClass"), effect.get("ApplyOnTickMode")) {
        (Some(class), None) => {
            let finding = code::MISSING_MODE
                .says("Without ApplyOnTickMode, the effect's existing tick effects are wiped first.")
                .fix("Add ApplyOnTickMode=eAEM_Merge to keep them.");
            collector.add(&class.span, finding);
        }
        (None, Some(mode)) => {
            let finding = code::MODE_WITHOUT_LIST
                .says("ApplyOnTickMode does nothing without ApplyOnTickClass.")
                .fix("Add ApplyOnTickClass, or remove it.");
            collector.add(&mode.span, finding);
        }
        (Some(_), Some(_)) | (None, None) => {}
    }
}

fn check_effect_class(collector: &mut Collector, effect: &Typed) {
    // With a tick class, the fields are that child's.
    let Some(class) = effect.text("ApplyOnTickClass").or(effect.text("Class")) else {
        return;
    };
    for (key, needed) in CLASS_BOUND {
        let Some(conditions) = effect.get(key) else { continue };
        if names_game_class(class, needed) {
            continue;
        }
        let message = format!("{key} counts only if {} is a subclass of {needed}.", quote(class));
        let finding = xcom_code::EFFECT_CLASS
            .says(message)
            .fix("If it is not, use TargetConditions.");
        collector.add(&conditions.span, finding);
    }
}

/// A class written without its package is one of `XComGame`.
fn names_game_class(written: &str, class: &str) -> bool {
    written.eq_ignore_ascii_case(class) || written.eq_ignore_ascii_case(&format!("XComGame.{class}"))
}

fn lacks_mode(element: &Typed) -> bool {
    matches!(element.value, Value::Struct(_)) && element.get("Mode").is_none()
}

/// Where to point at a list's element: its class, which tells it from its neighbours.
fn landmark(element: &Typed) -> &Span {
    &element.get("Class").unwrap_or(element).span
}
