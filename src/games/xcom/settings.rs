//! The entries of one of the mod's settings, read by the schema and checked.

use super::keys::{EDITS, LEGACY_EDITS, SCHEMA, Setting};
use super::{Sdk, code as xcom_code, creation, fields, legacy, names};
use crate::notation::ini::entries::{Assignment, in_effect};
use crate::notation::ini::schema::{Typed, Value, element_type};
use crate::notation::ini::{Collector, code, value};

pub fn check<'a>(collector: &mut Collector<'a>, sdk: &Sdk, setting: Setting, assignments: &[&Assignment<'a>]) {
    let Some(element) = element_type(setting.kind) else {
        for assignment in assignments {
            read_and_check(collector, sdk, setting.kind, assignment);
        }
        return;
    };
    // In the same order as `assignments`, so the two are walked together.
    let mut survivors = in_effect(collector, assignments.iter().copied()).into_iter().peekable();
    let mut edits_in_effect = Vec::new();
    for assignment in assignments {
        if assignment.removes() {
            continue;
        }
        // An entry that a later line wipes is still checked: mending that line brings it back.
        let edit = read_and_check(collector, sdk, element, assignment);
        match setting.name {
            EDITS => check_edit(collector, assignment, &edit, "Ability"),
            LEGACY_EDITS => {
                check_edit(collector, assignment, &edit, "AbilityName");
                report_legacy(collector, assignment);
                legacy::check(collector, &edit);
                names::check_legacy(collector, sdk, &edit);
            }
            _ => {}
        }
        if survivors.next_if(|survivor| survivor.span == assignment.span).is_some() {
            edits_in_effect.push(edit);
        }
    }
    if setting.name == EDITS {
        creation::check_clone_order(collector, sdk, &edits_in_effect);
        creation::check_given(collector, sdk, &edits_in_effect);
        creation::check_parts(collector, sdk, &edits_in_effect);
        names::check(collector, sdk, &edits_in_effect);
    }
}

fn read_and_check<'a>(collector: &mut Collector<'a>, sdk: &Sdk, kind: &str, assignment: &Assignment<'a>) -> Typed {
    let typed = match &assignment.group {
        Some(group) => SCHEMA.read(collector, kind, group),
        None => {
            let node = value::parse(collector, assignment.span.clone());
            SCHEMA.read(collector, kind, &node)
        }
    };
    fields::check(collector, sdk, kind, &typed);
    typed
}

/// Checks what an entry edits, named by its key `target`, and how it creates that.
fn check_edit(collector: &mut Collector, assignment: &Assignment, edit: &Typed, target: &str) {
    // Anything but a struct has been reported already.
    if !matches!(edit.value, Value::Struct(_)) {
        return;
    }
    if edit.get(target).is_none() || edit.text(target) == Some("") {
        let finding = code::NO_TARGET
            .says(format!("This entry has no {target}, so it edits nothing."))
            .fix(format!("Add {target}= and the ability's template name."));
        collector.add(&assignment.key.span, finding);
    }
    creation::check_source(collector, edit);
}

fn report_legacy(collector: &mut Collector, assignment: &Assignment) {
    let finding = xcom_code::LEGACY_ENTRY
        .says("An entry in the older form discards the ability's costs, charges and cooldown.")
        .fix("`xcom upgrade` writes it in today's form, with the same effect.");
    collector.add(&assignment.key.span, finding);
}
