//! The rules reference, as Markdown. Its figures are the judge's answers, so it follows any ruleset.

use super::text::table;
use crate::model::ruleset::{Buff, Range};
use crate::model::text::{a, capital, count, join, plural};
use crate::model::{GrantField, Icon, Mode, Options, Ruleset, Slot};
use crate::notation::grant_line;
use crate::rules::InForce;
use crate::rules::grant::GrantRules;

pub fn reference(rules: &Ruleset) -> String {
    let mut sections = vec![format!("# {} rules\n", rules.name), units(rules)];
    if rules.mode() == Mode::Compose {
        let slots: Vec<GrantRules> = rules
            .slot_kinds()
            .filter_map(|slot| GrantRules::of(rules, &slot.takes))
            .collect();
        sections.extend([abilities(rules, &slots), grants(rules, &slots), lines(rules, &slots)]);
    }
    if !rules.icons.is_empty() {
        sections.push(icons(rules));
    }
    sections.join("\n")
}

fn characters(limit: Range) -> String {
    if limit.min == 0 {
        format!("optional, up to {} characters", limit.max)
    } else {
        format!("{limit} characters")
    }
}

fn slot_rule(slot: &Slot) -> String {
    let mut rule = if slot.takes.is_empty() {
        "any ability".into()
    } else {
        format!("one {} ability", slot.takes)
    };
    if slot.cost > 0 {
        rule += &format!(", {}", count(slot.cost, "point"));
    }
    if slot.optional {
        rule += ", or empty";
    }
    rule
}

fn units(rules: &Ruleset) -> String {
    let terms = &rules.terms;
    let mut rows = vec![vec!["Name".into(), characters(rules.text.unit_name)]];
    if rules.text.flavour.max > 0 {
        rows.push(vec!["Flavour".into(), characters(rules.text.flavour) + ", one line"]);
    }
    let look = if rules.requires_look() {
        format!("one of {}", rules.looks.len())
    } else {
        "optional".into()
    };
    rows.push(vec![capital(&terms.look), look]);
    for slot in &rules.slots {
        rows.push(vec![slot.name.clone(), slot_rule(slot)]);
    }
    format!(
        "## {}\n\n{}{}",
        capital(&plural(&terms.unit)),
        table(&["field", "rule"], rows),
        unit_notes(rules)
    )
}

fn unit_notes(rules: &Ruleset) -> String {
    let terms = &rules.terms;
    let defaults = InForce::new(rules, &Options::default());
    let mut text = String::new();
    if let Some(cap) = defaults.cap() {
        text += &format!(
            "\nThe points may add up to the {}, which is {cap} unless the options change it.\n",
            terms.budget
        );
    }
    if rules.mode() == Mode::Compose {
        text += "A platform ability may add a surcharge to its slot's points; a composed ability never does.\n";
    }
    if !rules.catalog.is_empty() {
        let abilities = count(rules.catalog.len(), "ability");
        text += &format!(
            "There are {abilities} and {}.\n",
            count(rules.combos.len(), &terms.combo)
        );
    }
    for (tag, most) in &defaults.limits {
        text += &format!("At most {} may be {tag}.\n", count(*most, "ability"));
    }
    if !defaults.banned_tags.is_empty() {
        text += &format!(
            "Banned unless the options say otherwise: {}.\n",
            join(&defaults.banned_tags, "and")
        );
    }
    text
}

/// A label, then a cell for each slot.
fn by_slot(label: &str, slots: &[GrantRules], cell: impl Fn(&GrantRules) -> String) -> Vec<String> {
    let mut row = vec![label.to_owned()];
    row.extend(slots.iter().map(cell));
    row
}

pub(super) fn limit_rows(slots: &[GrantRules]) -> Vec<Vec<String>> {
    let mut rows = vec![
        by_slot("BP cost", slots, |slot| slot.envelope.bp_cost.to_string()),
        by_slot("cooldown in turns", slots, |slot| slot.envelope.cooldown.to_string()),
    ];
    for field in GrantField::all() {
        let Some(units) = field.unit().map(plural) else {
            continue;
        };
        let label = if units == field.key() {
            units
        } else {
            format!("{} in {units}", field.key())
        };
        let most = |slot: &GrantRules| {
            slot.envelope
                .most(field)
                .map_or("always on".into(), |most| most.to_string())
        };
        rows.push(by_slot(&format!("{label}, at most"), slots, most));
    }
    rows
}

fn abilities(rules: &Ruleset, slots: &[GrantRules]) -> String {
    let mut rows = limit_rows(slots);
    rows.push(by_slot("different legal grants", slots, |slot| {
        slot.count_legal().to_string()
    }));
    format!(
        "## Composed abilities\n\nEach has a slot, a name ({}), a description ({}), an icon and {} grants with different buffs.\n\n{}",
        characters(rules.text.ability_name),
        characters(rules.text.description),
        rules.grants,
        table(&by_slot("", slots, |slot| slot.slot.name.clone()), rows)
    )
}

fn particulars(rules: &Ruleset, buff: &Buff) -> String {
    let mut notes = Vec::new();
    if buff.charges {
        notes.push("may have charges".to_owned());
    }
    for (slot, charges) in &buff.fixed_charges {
        notes.push(format!(
            "exactly {} on {}",
            count(*charges, "charge"),
            a(rules.slot_name(slot))
        ));
    }
    if buff.min_duration > 0 {
        notes.push(format!("lasts at least {}", count(buff.min_duration, "turn")));
    }
    if let Some(most) = buff.max_radius {
        notes.push(format!("reaches at most {}", count(most, "hex")));
    }
    if !buff.value.is_empty() {
        let values = buff
            .value
            .iter()
            .map(|(target, value)| format!("{value:+} on {target}"));
        notes.push(format!("value {}", join(values, "and")));
    }
    notes.join("; ")
}

pub(super) fn buff_rows(rules: &Ruleset, slots: &[GrantRules]) -> Vec<Vec<String>> {
    let mut buffs = Vec::new();
    for buff in &rules.buffs {
        let mut row = by_slot(&buff.id, slots, |slot| match buff.targets_in(slot.slot) {
            [] => "–".into(),
            targets => targets.join(", "),
        });
        row.push(particulars(rules, buff));
        buffs.push(row);
    }
    buffs
}

fn grants(rules: &Ruleset, slots: &[GrantRules]) -> String {
    let mut heading = by_slot("buff", slots, |slot| slot.slot.name.clone());
    heading.push("particulars".into());
    let mut targets = Vec::new();
    for target in &rules.targets {
        let radius = target
            .min_radius
            .map_or("none".into(), |least| format!("at least {least}"));
        targets.push(vec![
            target.id.clone(),
            radius,
            format!("at least {}", target.min_duration),
        ]);
    }
    format!(
        "## Grants\n\nA grant has these fields: {}. The targets that each buff may have:\n\n{}\n{}\n\
         A grant needs a duration unless its slot is always on. Charges, where given, are at least 1.\n",
        join(GrantField::all().map(GrantField::key), "and"),
        table(&heading, buff_rows(rules, slots)),
        table(&["target", "radius", "duration"], targets)
    )
}

fn lines(rules: &Ruleset, slots: &[GrantRules]) -> String {
    let modifiers: String = rules
        .lines
        .all_modifiers()
        .iter()
        .map(|text| format!("    <{text}>\n"))
        .collect();
    let mut examples = String::new();
    for slot in slots {
        if let Some(pair) = slot.pairs().last() {
            examples += &format!("    {}\n", grant_line::print(rules, &slot.nearest_legal(&pair)));
        }
    }
    format!(
        "## Grants as lines\n\nA line is `{}`, then any of these in any order:\n\n{modifiers}\n\
         Letter case and plural endings do not matter, and a number that has one legal value may be left out.\n\
         An example for each slot:\n\n{examples}",
        rules.lines.grant
    )
}

fn icons(rules: &Ruleset) -> String {
    let mut rows = Vec::new();
    for tag in [Icon::FOR_UNITS, Icon::FOR_ABILITIES] {
        let suitable = rules.icons.iter().filter(|icon| icon.suits(tag));
        let ids: Vec<String> = suitable.map(|icon| format!("`{}`", icon.id)).collect();
        rows.push(vec![plural(tag), ids.join(", ")]);
    }
    format!(
        "## Icons\n\nThese are Kitsmith's stand-ins, not the game's icons.\n\n{}",
        table(&["for", "ids"], rows)
    )
}
