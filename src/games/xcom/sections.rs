//! Which entries are the mod's, and whether they stand under the header where it looks for them.

use std::collections::BTreeMap;

use super::keys::SCHEMA;
use super::{code as xcom, edits};
use crate::model::text::{nearest, quote};
use crate::notation::ini::entries::{Assignment, Section, in_effect};
use crate::notation::ini::schema::{Typed, element_type, unknown_key};
use crate::notation::ini::{Collector, code, value};

const CURRENT: &str = "AbilityEditor.X2DLCInfo_AbilityEditor";
const LEGACY: &str = "AbilityEditor.OPTC_Abilities";
const EDITS: &str = "AbilityEdits";
const LEGACY_EDITS: &str = "Abilities";

/// One of the mod's top-level keys.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Setting {
    header: &'static str,
    name: &'static str,
    kind: &'static str,
}

fn settings() -> impl Iterator<Item = Setting> + Clone {
    [CURRENT, LEGACY].into_iter().flat_map(|header| {
        let fields = SCHEMA.structs.get(header).into_iter().flatten();
        fields.map(move |(name, field)| Setting {
            header,
            name,
            kind: &field.kind,
        })
    })
}

/// Whether a header is the mod's, or a slip for it.
fn is_meant_for_the_mod(header: &str) -> bool {
    let lower = header.to_ascii_lowercase();
    // Edit distance is too slow for every header of every file, and too lax for the many that are merely alike.
    lower.starts_with("abilityeditor.")
        || lower.ends_with("x2dlcinfo_abilityeditor")
        || (lower.contains("editor") && nearest(header, [CURRENT, LEGACY]).is_some())
}

fn check_section<'e, 'a>(
    collector: &mut Collector<'a>,
    section: &'e Section<'a>,
    found: &mut BTreeMap<Setting, Vec<&'e Assignment<'a>>>,
) {
    let (meant, headless) = (is_meant_for_the_mod(section.name), section.span.is_empty());
    let is_under = |header: &str| section.name.trim().eq_ignore_ascii_case(header);
    let mut misplaced = None;
    for entry in &section.entries {
        let is = |name: &str| entry.key.name.eq_ignore_ascii_case(name);
        // Other mods have keys such as `Abilities` too; only `AbilityEdits` gives itself away anywhere.
        if !meant && !is(EDITS) {
            continue;
        }
        if let Some(setting) = settings().find(|setting| is(setting.name)) {
            misplaced = misplaced.or((!is_under(setting.header)).then_some((entry, setting)));
            found.entry(setting).or_default().push(entry);
        } else if is_under(CURRENT) || is_under(LEGACY) {
            collector.add(
                &entry.key.span,
                unknown_key(entry.key.name, settings().map(|setting| setting.name)),
            );
        }
    }
    if let Some((entry, Setting { header, name, .. })) = misplaced {
        let place = if headless {
            "before any header".into()
        } else {
            format!("under {}", quote(section.name))
        };
        let finding = code::BAD_HEADER.says(format!("The mod never sees {name} {place}."));
        let (span, fix) = if meant && !is_under(CURRENT) && !is_under(LEGACY) {
            (&section.span, format!("Write [{header}]."))
        } else {
            (&entry.key.span, format!("Put the line [{header}] above it."))
        };
        collector.add(span, finding.fix(fix));
    } else if let Some(entry) = section.entries.first().filter(|_| headless) {
        let finding = code::BAD_HEADER.says("Entries before the first header belong to no section; effect unknown.");
        collector.add(
            &entry.key.span,
            finding.fix("Put their [Package.Class] header above them."),
        );
    }
    // A file may override only some of the game's own elements, so its indices need not start at 0.
    let assigned = section
        .entries
        .iter()
        .filter(|entry| !matches!(entry.prefix, Some('-' | '!')));
    value::check_indices(collector, assigned.map(|entry| &entry.key), None);
}

fn read<'a>(collector: &mut Collector<'a>, kind: &str, entry: &Assignment<'a>) -> Typed {
    let typed = match &entry.group {
        Some(group) => SCHEMA.read(collector, kind, group),
        None => {
            let node = value::parse(collector, entry.span.clone());
            SCHEMA.read(collector, kind, &node)
        }
    };
    edits::check_fields(collector, kind, &typed);
    typed
}

pub fn check<'a>(collector: &mut Collector<'a>, sections: &[Section<'a>]) {
    let mut found = BTreeMap::new();
    for section in sections {
        check_section(collector, section, &mut found);
    }
    for (setting, entries) in found {
        let Some(element) = element_type(setting.kind) else {
            entries
                .into_iter()
                .for_each(|entry| _ = read(collector, setting.kind, entry));
            continue;
        };
        let mut kept = in_effect(collector, entries.iter().copied()).into_iter().peekable();
        let mut effective = Vec::new();
        // An entry that a later line wipes is still checked: mending that line brings it back.
        for entry in entries
            .into_iter()
            .filter(|entry| !matches!(entry.prefix, Some('-' | '!')))
        {
            let typed = read(collector, element, entry);
            match setting.name {
                EDITS => edits::check_entry(collector, entry, &typed, "Ability"),
                LEGACY_EDITS => {
                    edits::check_entry(collector, entry, &typed, "AbilityName");
                    let finding = xcom::LEGACY_ENTRY
                        .says("An entry in the older form discards the ability's costs, charges and cooldown.");
                    collector.add(
                        &entry.key.span,
                        finding.fix(format!("Write it as +{EDITS}=(…) under [{CURRENT}].")),
                    );
                }
                _ => {}
            }
            effective.extend(kept.next_if(|own| own.span == entry.span).map(|_| typed));
        }
        edits::check_clone_order(collector, &effective);
    }
}
