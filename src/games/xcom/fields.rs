//! What the mod makes of a struct's fields, beyond the types, guards and modes that the schema states.

use super::classes::{self, CLASS_BOUND, Family};
use super::elements::{self, Mode, STEERING, report_ignored};
use super::keys::{self, ENTRY, SCHEMA};
use super::{Sdk, code as xcom_code, key_notes};
use crate::model::text::quote;
use crate::notation::edits::Edit;
use crate::notation::ini::schema::{Typed, Value};
use crate::notation::ini::{Collector, Span, code};

/// How the keys end whose text players read.
const PROSE: [&str; 4] = ["FriendlyName", "Description", "HelpText", "FlyOverText"];

/// Walks a value of the struct `kind` and every struct inside it.
pub fn check(collector: &mut Collector, sdk: &Sdk, kind: &str, typed: &Typed) {
    match kind {
        ENTRY => {
            check_costs(collector, typed);
            check_targeting_method(collector, sdk, typed);
        }
        "EffectEdit" => {
            check_tick_mode(collector, typed);
            check_effect_class(collector, sdk, typed);
        }
        "ChargesEdit" if typed.is_true("RemoveCharges") => {
            for key in ["InitialCharges", "BonusCharges", "Stabilize"] {
                report_ignored(collector, typed, key, "beside RemoveCharges=true");
            }
        }
        _ => {}
    }
    if let Some(family) = Family::edited_by(kind) {
        check_classes(collector, sdk, family, typed);
        check_keys_of_class(collector, sdk, family, typed);
    }
    for (key, inner) in typed.fields() {
        // Guards and modes are not among the schema's fields.
        let Some((_, field)) = keys::field(kind, key) else {
            continue;
        };
        let family = Family::edited_by(field.inner_kind());
        match (&inner.value, family) {
            (Value::List(elements), Some(family)) => elements::check_list(collector, key, family, elements),
            (Value::Text(text), _) if field.kind == "string" => check_string(collector, key, text, &inner.span),
            _ => {}
        }
        for value in inner.each() {
            if let Some(family) = family {
                check_has_class(collector, family, field.is_list(), value);
            }
            check(collector, sdk, field.inner_kind(), value);
        }
    }
}

fn check_string(collector: &mut Collector, key: &str, text: &str, span: &Span) {
    let as_written = &collector.text[span.clone()];
    if !text.is_empty() && !as_written.contains('"') {
        let finding = xcom_code::UNQUOTED_STRING
            .says(format!("{key} is a string without quotes; effect unknown."))
            .fix("Put it in double quotes.");
        let quotes = [Edit::insert(span.start, "\""), Edit::insert(span.end, "\"")];
        collector.add(span, finding.with_edits(quotes));
    }
    if text.contains([',', '"', '(', ')']) && PROSE.iter().any(|ending| key.ends_with(ending)) {
        let finding = xcom_code::UNSAFE_TEXT
            .says(format!("The mod's docs allow no comma, quote or parenthesis in {key}."))
            .fix("Reword it, or put the text into a Localization/XComGame.int file.");
        collector.add(span, finding);
    }
}

fn check_classes(collector: &mut Collector, sdk: &Sdk, family: &Family, block: &Typed) {
    for key in ["Class", "ApplyOnTickClass"] {
        if let (Some(value), Some(class)) = (block.get(key), block.text(key))
            && !class.is_empty()
            && !collector.is_full()
            && let Some(finding) = family.objection(class, sdk)
        {
            collector.add(&value.span, finding);
        }
    }
}

/// Only where the SDK has the source of the class and of its parents, since the mod's keys are not always named as
/// the game's variables are.
fn check_keys_of_class(collector: &mut Collector, sdk: &Sdk, family: &Family, block: &Typed) {
    let Some(class) = block.text("ApplyOnTickClass").or(block.text("Class")) else {
        return;
    };
    let (_, name) = classes::split(class);
    let lineage = sdk.lineage(name);
    let Some(root) = lineage.iter().position(|class| class.eq_ignore_ascii_case(family.root)) else {
        return;
    };
    let is_declared = |name: &&str| sdk.class(name).is_some_and(|class| class.is_declared);
    if !is_declared(&name) || !lineage[..root].iter().all(is_declared) {
        return;
    }
    for (key, value) in block.fields() {
        let is_reported_elsewhere = CLASS_BOUND.iter().any(|(bound, _)| bound == key);
        let is_a_value = !STEERING.contains(&key.as_str()) && keys::field(family.kind, key).is_some();
        if !is_a_value || is_reported_elsewhere || collector.is_full() || sdk.has_key(name, key) {
            continue;
        }
        let mut owners = key_notes::owners(family.kind, key);
        if owners.is_empty() && is_declared(&family.root) {
            let others = sdk.classes().map(|class| class.name.as_str());
            owners.extend(
                others
                    .filter(|other| sdk.has_key(other, key) && Family::of(other, sdk) == Some(family))
                    .take(1),
            );
        }
        let inherits = |owner: &&str| lineage.iter().any(|class| class.eq_ignore_ascii_case(owner));
        if let Some(owner) = owners.first()
            && !owners.iter().any(inherits)
        {
            let finding = xcom_code::KEY_OF_ANOTHER_CLASS
                .says(format!("{} has no {key}, so the mod ignores it.", quote(name)))
                .fix(format!("Remove it, or name a class that has it, such as {owner}."));
            collector.add(&value.span, finding);
        }
    }
}

/// Unlike a `Class`, it is loaded just as it is written.
fn check_targeting_method(collector: &mut Collector, sdk: &Sdk, edit: &Typed) {
    if let (Some(value), Some(name)) = (edit.get("TargetingMethod"), edit.text("TargetingMethod"))
        && !name.is_empty()
        && !name.contains('.')
    {
        let package = sdk.class(name).map_or(classes::GAME, |class| &class.package);
        let finding = xcom_code::NO_PACKAGE
            .says("Without its package, the mod cannot load this targeting method.")
            .fix(format!("Write \"{package}.{name}\"."));
        collector.add(&value.span, finding);
    }
}

fn check_has_class(collector: &mut Collector, family: &Family, is_in_a_list: bool, block: &Typed) {
    // A guard is left where its value was dropped, and has been reported.
    let changes_something = block
        .fields()
        .iter()
        .any(|(key, _)| keys::field(family.kind, key).is_some());
    if block.get("Class").is_some() || block.is_true("RemoveCharges") || !changes_something {
        return;
    }
    let word = family.word;
    let (message, fix) = if is_in_a_list {
        (
            format!("With no Class this matches no {word} that the ability has."),
            "Name the exact class.",
        )
    } else {
        (
            format!("With no Class this does nothing if the ability has no {word}."),
            "To give it one, name a class.",
        )
    };
    collector.add(&block.span, xcom_code::NO_CLASS.says(message).fix(fix));
}

fn check_costs(collector: &mut Collector, edit: &Typed) {
    let mode = Mode::of(edit, "CostMode");
    if mode == Mode::Replace {
        return;
    }
    let Some(cost_mode) = edit.get("CostMode") else {
        return;
    };
    if mode == Mode::Remove {
        let finding = xcom_code::COST_MODE_REMOVE
            .says("As CostMode this removes nothing: it only keeps the existing costs.")
            .fix("Write CostMode=eACEM_Merge, and Mode=eACEM_Remove in each cost to remove.");
        collector.add(&cost_mode.span, finding);
    }
    for cost in edit.list("Costs").unwrap_or_default() {
        let message = "Without its own Mode, this cost is skipped unless the ability has one of its class.";
        elements::check_has_mode(collector, cost, "EAbilityCostEditMode", message, "");
    }
}

/// `ApplyOnTickClass` makes the element one of the effect's tick list, whose mode has a key of its own.
fn check_tick_mode(collector: &mut Collector, effect: &Typed) {
    match (effect.get("ApplyOnTickClass"), effect.get("ApplyOnTickMode")) {
        (Some(class), None) => {
            let finding = code::MISSING_MODE
                .says("Without ApplyOnTickMode, the effect's existing tick effects are wiped first.")
                .fix("Add ApplyOnTickMode=eAEM_Merge to keep them.");
            let insertion = |variant: &str| Edit::insert(class.span.end, format!(", ApplyOnTickMode={variant}"));
            collector.add(
                &class.span,
                SCHEMA.with_either_mode(finding, "EArrayEditMode", insertion),
            );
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

fn check_effect_class(collector: &mut Collector, sdk: &Sdk, effect: &Typed) {
    // With a tick class, the fields are that child's.
    let Some(class) = effect.text("ApplyOnTickClass").or(effect.text("Class")) else {
        return;
    };
    let (_, name) = classes::split(class);
    for (key, needed) in CLASS_BOUND {
        let Some(conditions) = effect.get(key) else { continue };
        let message = match sdk.extends(name, needed) {
            Some(true) => continue,
            Some(false) => format!("{key} does nothing here: {} is no subclass of {needed}.", quote(class)),
            None => format!("{key} counts only if {} is a subclass of {needed}.", quote(class)),
        };
        let finding = xcom_code::EFFECT_CLASS
            .says(message)
            .fix("On any other effect, use TargetConditions.");
        collector.add(&conditions.span, finding);
    }
}
