//! Which entries are the mod's, and whether they stand under the header where it looks for them.

use std::collections::BTreeMap;

use super::keys::{EDITS, HEADER, LEGACY_HEADER, SETTINGS, Setting};
use crate::model::text::{nearest, quote};
use crate::notation::edits::{Edit, line_break_of, line_start};
use crate::notation::ini::entries::{Assignment, Section};
use crate::notation::ini::schema::unknown_key;
use crate::notation::ini::value::{FirstIndex, check_indices};
use crate::notation::ini::{Collector, code};

/// What a section's header has to do with the mod.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    TheMod,
    /// A misspelling of one of the mod's headers.
    MeantForTheMod,
    Other,
}

/// An entry that gives one of the mod's settings.
struct Recognised<'s, 'a> {
    setting: Setting,
    assignment: &'s Assignment<'a>,
}

/// Checks each section, and returns the entries of each setting. Misplaced ones are among them, to be checked too.
pub fn check<'s, 'a>(
    collector: &mut Collector<'a>,
    sections: &'s [Section<'a>],
) -> BTreeMap<Setting, Vec<&'s Assignment<'a>>> {
    let mut by_setting: BTreeMap<Setting, Vec<&Assignment>> = BTreeMap::new();
    for section in sections {
        let owner = owner_of(section);
        let recognised = recognise(collector, section, owner);
        match recognised
            .iter()
            .find(|found| !is_headed(section, found.setting.header))
        {
            Some(misplaced) => report_misplaced(collector, section, owner, misplaced),
            None => check_has_header(collector, section),
        }
        check_section_indices(collector, section);
        check_inert_keys(collector, section);
        for found in recognised {
            by_setting.entry(found.setting).or_default().push(found.assignment);
        }
    }
    by_setting
}

fn is_headed(section: &Section, header: &str) -> bool {
    section.name.trim().eq_ignore_ascii_case(header)
}

fn owner_of(section: &Section) -> Owner {
    if is_headed(section, HEADER) || is_headed(section, LEGACY_HEADER) {
        return Owner::TheMod;
    }
    let lower = section.name.to_ascii_lowercase();
    if lower.starts_with("abilityeditor.") || lower.ends_with("x2dlcinfo_abilityeditor") {
        return Owner::MeantForTheMod;
    }
    // Edit distance is too slow for every header of every file, and too lax for the many that are merely alike.
    if lower.contains("editor") && nearest(section.name, [HEADER, LEGACY_HEADER]).is_some() {
        return Owner::MeantForTheMod;
    }
    Owner::Other
}

/// Picks out the mod's settings. Under the mod's own headers, any other key is reported.
fn recognise<'s, 'a>(collector: &mut Collector, section: &'s Section<'a>, owner: Owner) -> Vec<Recognised<'s, 'a>> {
    let mut recognised = Vec::new();
    for assignment in &section.entries {
        let key = &assignment.key;
        // Other mods have keys such as `Abilities` too; only `AbilityEdits` gives itself away anywhere.
        if owner == Owner::Other && !key.name.eq_ignore_ascii_case(EDITS) {
            continue;
        }
        if let Some(&setting) = SETTINGS
            .iter()
            .find(|setting| setting.name.eq_ignore_ascii_case(key.name))
        {
            recognised.push(Recognised { setting, assignment });
        } else if owner == Owner::TheMod {
            let known = SETTINGS.iter().map(|setting| setting.name);
            collector.add(&key.span, unknown_key(key.name, known));
        }
    }
    recognised
}

fn report_misplaced(collector: &mut Collector, section: &Section, owner: Owner, misplaced: &Recognised) {
    let Setting { header, name, .. } = misplaced.setting;
    let place = if section.has_header() {
        format!("under {}", quote(section.name))
    } else {
        "before any header".to_owned()
    };
    let finding = code::BAD_HEADER.says(format!("The mod never sees {name} {place}."));
    match owner {
        Owner::MeantForTheMod => collector.add(&section.span, finding.fix(format!("Write [{header}]."))),
        Owner::TheMod | Owner::Other => {
            let fix = format!("Put the line [{header}] above it.");
            // Elsewhere, a header would also take in the entries below it.
            let is_first = !section.has_header() && section.entries[0].span == misplaced.assignment.span;
            let span = &misplaced.assignment.key.span;
            let line = format!("[{header}]{}", line_break_of(collector.text));
            let insertion = is_first.then(|| Edit::insert(line_start(collector.text, span.start), line));
            collector.add(span, finding.fix(fix).with_edits(insertion));
        }
    }
}

fn check_has_header(collector: &mut Collector, section: &Section) {
    if section.has_header() {
        return;
    }
    let Some(first) = section.entries.first() else { return };
    let finding = code::BAD_HEADER
        .says("Entries before the first header belong to no section; effect unknown.")
        .fix("Put their [Package.Class] header above them.");
    collector.add(&first.key.span, finding);
}

fn check_section_indices(collector: &mut Collector, section: &Section) {
    let keys = section
        .entries
        .iter()
        .filter(|assignment| !assignment.removes())
        .map(|assignment| &assignment.key);
    // A file may override only some of the game's own elements, so its indices need not start at 0.
    check_indices(collector, keys, FirstIndex::Any);
}

/// The game's own config has these, and so they get copied.
fn check_inert_keys(collector: &mut Collector, section: &Section) {
    if !is_headed(section, "XComGame.X2Effect_BondmateAimAdjust") {
        return;
    }
    for assignment in &section.entries {
        if assignment.key.name.to_ascii_lowercase().ends_with("bonusoutsidezone") {
            let finding = super::code::IGNORED_KEY.says("No class of the game reads this key.");
            collector.add(&assignment.key.span, finding.fix("Remove it."));
        }
    }
}
