//! The rules reference, as Markdown. Its figures are the judge's answers, so it follows any ruleset.

use super::text::table;
use crate::model::ruleset::{Buff, Range};
use crate::model::text::{a, capital, count, join, plural};
use crate::model::{GrantField, Icon, Ruleset};
use crate::notation::grant_line;
use crate::rules::ability::UseCost;
use crate::rules::grant::GrantRules;
use crate::rules::judge::InForce;

pub fn reference(rules: &Ruleset) -> String {
    let slots: Vec<GrantRules> = rules
        .slot_kinds()
        .filter_map(|slot| GrantRules::of(rules, &slot.takes))
        .collect();
    let mut sections = vec![format!("# {} rules\n", rules.name), units(rules)];
    if !slots.is_empty() {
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

fn units(rules: &Ruleset) -> String {
    let (terms, defaults) = (&rules.terms, InForce::new(rules, &Default::default()));
    let mut rows = vec![vec!["Name".into(), characters(rules.text.unit_name)]];
    rows.extend(
        (rules.text.flavour.max > 0).then(|| vec!["Flavour".into(), characters(rules.text.flavour) + ", one line"]),
    );
    rows.push(vec![
        capital(&terms.look),
        if rules.looks.is_empty() {
            "optional".into()
        } else {
            format!("one of {}", rules.looks.len())
        },
    ]);
    for slot in &rules.slots {
        let what = if slot.takes.is_empty() {
            "any ability".into()
        } else {
            format!("one {} ability", slot.takes)
        };
        let cost = if slot.cost > 0 {
            format!(", {}", count(slot.cost, "point"))
        } else {
            String::new()
        };
        rows.push(vec![
            slot.name.clone(),
            format!("{what}{cost}{}", if slot.optional { ", or empty" } else { "" }),
        ]);
    }
    let mut text = format!(
        "## {}\n\n{}",
        capital(&plural(&terms.unit)),
        table(&["field", "rule"], rows)
    );
    if let Some(cap) = defaults.cap() {
        text += &format!(
            "\nThe points may add up to the {}, which is {cap} unless the options change it.\n",
            terms.budget
        );
    }
    if rules.composes() {
        text += "A platform ability may add a surcharge to its slot's points; a composed ability never does.\n";
    }
    if !rules.catalog.is_empty() {
        text += &format!(
            "There are {} and {}.\n",
            count(rules.catalog.len(), "ability"),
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

fn abilities(rules: &Ruleset, slots: &[GrantRules]) -> String {
    let row = |label: &str, cell: &dyn Fn(&GrantRules) -> String| {
        [label.into()].into_iter().chain(slots.iter().map(cell)).collect()
    };
    let rows: [Vec<String>; 6] = [
        row("BP cost", &|slot| slot.range(UseCost::BpCost).to_string()),
        row("cooldown in turns", &|slot| slot.range(UseCost::Cooldown).to_string()),
        row("radius in hexes, at most", &|slot| slot.envelope.max_radius.to_string()),
        row("duration in turns, at most", &|slot| {
            slot.envelope.max_duration.map_or("always on".into(), |n| n.to_string())
        }),
        row("charges, at most", &|slot| slot.envelope.max_charges.to_string()),
        row("different legal grants", &|slot| slot.count_legal().to_string()),
    ];
    format!(
        "## Composed abilities\n\nEach has a slot, a name ({}), a description ({}), an icon and {} grants with different buffs.\n\n{}",
        characters(rules.text.ability_name),
        characters(rules.text.description),
        rules.grants,
        table(&row("", &|slot| slot.slot.name.clone()), rows)
    )
}

fn particulars(rules: &Ruleset, buff: &Buff) -> String {
    let mut notes: Vec<String> = buff.charges.then(|| "may have charges".into()).into_iter().collect();
    let fixed = |(slot, n): (&String, &i64)| format!("exactly {} on {}", count(*n, "charge"), a(rules.slot_name(slot)));
    notes.extend(buff.fixed_charges.iter().map(fixed));
    notes.extend((buff.min_duration > 0).then(|| format!("lasts at least {}", count(buff.min_duration, "turn"))));
    notes.extend(buff.max_radius.map(|n| format!("reaches at most {}", count(n, "hex"))));
    let values: Vec<String> = buff
        .value
        .iter()
        .map(|(target, n)| format!("{n:+} on {target}"))
        .collect();
    notes.extend((!values.is_empty()).then(|| format!("value {}", join(values, "and"))));
    notes.join("; ")
}

fn grants(rules: &Ruleset, slots: &[GrantRules]) -> String {
    let names = slots.iter().map(|slot| slot.slot.name.as_str());
    let heading: Vec<&str> = ["buff"].into_iter().chain(names).chain(["particulars"]).collect();
    let buffs = rules.buffs.iter().map(|buff| {
        let targets = slots.iter().map(|slot| {
            Some(buff.targets_in(slot.slot).join(", "))
                .filter(|t| !t.is_empty())
                .unwrap_or("–".into())
        });
        [buff.id.clone()]
            .into_iter()
            .chain(targets)
            .chain([particulars(rules, buff)])
            .collect()
    });
    let targets = rules.targets.iter().map(|target| {
        let radius = target.min_radius.map_or("none".into(), |n| format!("at least {n}"));
        vec![target.id.clone(), radius, format!("at least {}", target.min_duration)]
    });
    format!(
        "## Grants\n\nA grant has these fields: {}. The targets that each buff may have:\n\n{}\n{}\n\
         A grant needs a duration unless its slot is always on. Charges, where given, are at least 1.\n",
        join(GrantField::ALL.map(GrantField::key), "and"),
        table(&heading, buffs),
        table(&["target", "radius", "duration"], targets)
    )
}

fn lines(rules: &Ruleset, slots: &[GrantRules]) -> String {
    let modifiers: String = rules
        .lines
        .modifiers
        .iter()
        .map(|text| format!("    <{text}>\n"))
        .collect();
    let example = |slot: &GrantRules| {
        slot.pairs()
            .last()
            .map(|pair| format!("    {}\n", grant_line::print(rules, &slot.nearest_legal(&pair))))
    };
    format!(
        "## Grants as lines\n\nA line is `{}`, then any of these in any order:\n\n{modifiers}\n\
         Letter case and plural endings do not matter, and a number that has one legal value may be left out.\n\
         An example for each slot:\n\n{}",
        rules.lines.grant,
        slots.iter().filter_map(example).collect::<String>()
    )
}

fn icons(rules: &Ruleset) -> String {
    let row = |tag: &str| {
        let ids: Vec<String> = rules
            .icons
            .iter()
            .filter(|icon| icon.suits(tag))
            .map(|icon| format!("`{}`", icon.id))
            .collect();
        vec![plural(tag), ids.join(", ")]
    };
    let rows = [row(Icon::FOR_UNITS), row(Icon::FOR_ABILITIES)];
    format!(
        "## Icons\n\nThese are Kitsmith's stand-ins, not the game's icons.\n\n{}",
        table(&["for", "ids"], rows)
    )
}
