//! The elements of a list of costs, effects, conditions or triggers, each of which has a class and a mode.

use foldhash::HashMap;

use super::classes::{self, Family};
use super::code as xcom_code;
use super::keys::SCHEMA;
use crate::notation::edits::Edit;
use crate::notation::ini::schema::{Typed, Value};
use crate::notation::ini::{Collector, Span, code};

/// Keys that pick one of several objects of a class, and win over `Index`.
pub const KEYED_SELECTORS: [&str; 2] = ["MatchEffectName", "MatchEventID"];

/// Keys that say which object an element is about, rather than what becomes of it.
pub const STEERING: [&str; 9] = [
    "Class",
    "Slot",
    "Mode",
    "Index",
    "MatchEffectName",
    "MatchEventID",
    "ApplyOnTickClass",
    "ApplyOnTickMode",
    "ApplyOnTickIndex",
];

/// What every one of the mod's enums of modes can say.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Replace,
    Merge,
    AddOnly,
    Remove,
}

impl Mode {
    /// One that is left out replaces.
    pub fn of(holder: &Typed, key: &str) -> Mode {
        Mode::named(holder.text(key).unwrap_or_default())
    }

    pub fn named(variant: &str) -> Mode {
        match variant.rsplit('_').next() {
            Some("Merge") => Mode::Merge,
            Some("AddOnly") => Mode::AddOnly,
            Some("Remove") => Mode::Remove,
            _ => Mode::Replace,
        }
    }
}

pub fn slot(element: &Typed) -> &str {
    element.text("Slot").unwrap_or("eAES_Target")
}

/// Where to point at an element: its class, which tells it from its neighbours.
pub fn landmark(element: &Typed) -> &Span {
    &element.get("Class").unwrap_or(element).span
}

/// Reports an element without `Mode`, with the fix that adds a variant of the enum `kind`.
pub fn check_has_mode(collector: &mut Collector, element: &Typed, kind: &str, message: &str, advice: &str) {
    let Value::Struct(fields) = &element.value else { return };
    if element.get("Mode").is_some() {
        return;
    }
    if fields.is_empty() {
        return collector.add(&element.span, code::MISSING_MODE.says(message).fix("Remove it."));
    }
    let insertion = |variant: &str| match element.get("Class") {
        Some(class) => Edit::insert(class.span.end, format!(", Mode={variant}")),
        None => Edit::insert(element.span.start + 1, format!("Mode={variant}, ")),
    };
    let merge = SCHEMA.merging_variant(kind).unwrap_or_default();
    let finding = code::MISSING_MODE
        .says(message)
        .fix(format!("Add Mode={merge}{advice}."));
    collector.add(landmark(element), SCHEMA.with_either_mode(finding, kind, insertion));
}

/// Equal for two elements that are about one object.
fn subject(element: &Typed) -> Option<String> {
    let class = classes::identity(element.text("Class")?);
    let keyed = KEYED_SELECTORS.iter().find_map(|key| element.text(key));
    let selector = keyed.map_or(element.int("Index").unwrap_or(0).to_string(), str::to_ascii_lowercase);
    let child = element
        .text("ApplyOnTickClass")
        .map(|child| (classes::identity(child), element.int("ApplyOnTickIndex").unwrap_or(0)));
    Some(format!("{class} {} {selector} {child:?}", slot(element)))
}

pub fn check_list(collector: &mut Collector, key: &str, family: &Family, elements: &[Typed]) {
    // A cost's own mode never empties the list: `CostMode` does.
    let modes_wipe = family.kind != "CostEdit";
    let mut edited: HashMap<String, usize> = HashMap::default();
    let mut slots_in_use: Vec<&str> = Vec::new();
    for element in elements {
        let mode = Mode::of(element, "Mode");
        let wipes = modes_wipe && mode == Mode::Replace;
        if modes_wipe {
            let message =
                format!("Without a Mode, this element first wipes the existing {key}, even those written above it.");
            check_has_mode(
                collector,
                element,
                "EArrayEditMode",
                &message,
                " to keep them, or Mode=eAEM_ReplaceAll if that is meant",
            );
        }
        if !slots_in_use.contains(&slot(element)) {
            slots_in_use.push(slot(element));
        } else if wipes && element.text("Mode").is_some() {
            let finding = xcom_code::WIPES_EARLIER
                .says(format!("Replacing all also wipes the {key} written above it."))
                .fix("Let only the first element replace, and merge the others.");
            collector.add(landmark(element), finding);
        }
        check_ignored_keys(collector, element, mode, wipes);

        let Some(subject) = subject(element) else { continue };
        if mode == Mode::Remove {
            edited.remove(&subject);
        } else if let Some(earlier) = edited.insert(subject, landmark(element).start)
            && !wipes
        {
            let line = collector.line_of(earlier);
            let finding = xcom_code::EDITED_TWICE
                .says(format!(
                    "This edits the same {} as the element on line {line}; it adds no second one.",
                    family.word
                ))
                .fix("Join the two, or give this one an Index of its own.");
            collector.add(landmark(element), finding);
        }
    }
}

pub fn report_ignored(collector: &mut Collector, holder: &Typed, key: &str, reason: &str) {
    if let Some(ignored) = holder.get(key) {
        let finding = xcom_code::IGNORED_KEY.says(format!("{key} does nothing {reason}."));
        collector.add(&ignored.span, finding.fix("Remove it."));
    }
}

fn check_ignored_keys(collector: &mut Collector, element: &Typed, mode: Mode, wipes: bool) {
    if wipes && element.text("Mode").is_some() {
        for key in KEYED_SELECTORS.into_iter().chain(["Index"]) {
            report_ignored(collector, element, key, "in a list that has just been wiped");
        }
    } else if let Some(keyed) = KEYED_SELECTORS.iter().find(|key| element.get(key).is_some()) {
        report_ignored(collector, element, "Index", &format!("beside {keyed}"));
    }
    let mut changes = element
        .fields()
        .iter()
        .filter(|(key, _)| !STEERING.contains(&key.as_str()));
    if mode == Mode::Remove
        && let Some((key, _)) = changes.next()
    {
        report_ignored(collector, element, key, "in an element that is removed");
    }
    if element.get("ApplyOnTickClass").is_some()
        && let Some(damage) = element.get("WeaponDamageValue")
    {
        report_ignored(collector, damage, "Crit", "on a tick, which never crits");
    }
}
