//! The balance report, as text.

use std::collections::BTreeMap;

use super::text::columns;
use crate::model::ruleset::Range;
use crate::model::text::{count, join, plural, shorten};
use crate::model::{Mode, Slot};
use crate::roster::view::balance::{Balance, Cost};
use crate::roster::view::side_by_side::SideBySide;
use crate::rules::Judge;
use crate::rules::doubt::Tally;
use crate::rules::likeness::ASSUMPTION;

const LONGEST_BAR: usize = 20;

pub struct Section {
    pub title: String,
    /// Laid out in columns, so never wrapped.
    pub chart: Vec<String>,
    pub notes: Vec<String>,
}

fn name(judge: Judge, id: &str) -> String {
    match (judge.pick(id), judge.place(id)) {
        (Some(pick), _) => pick.title(),
        (None, Some(place)) => judge.title(place),
        (None, None) => id.into(),
    }
}

fn each_name(judge: Judge, ids: &[&str]) -> Vec<String> {
    ids.iter().map(|id| name(judge, id)).collect()
}

fn names(judge: Judge, ids: &[&str]) -> String {
    join(each_name(judge, ids), "and")
}

fn row(label: impl Into<String>, cells: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut row = vec![label.into()];
    row.extend(cells);
    row
}

/// The factions side by side, or all units in one column, and below that how many units have each buff.
fn side_by_side(judge: Judge) -> Section {
    let table = SideBySide::of_factions(judge);
    let mut rows = vec![row("", table.groups.iter().map(|group| group.name.clone()))];
    let mut notes = Vec::new();
    for measure in &table.measures {
        rows.push(row(
            &measure.label,
            (0..table.groups.len()).map(|column| measure.cell(column)),
        ));
        notes.push(format!("{}. {}", measure.label, measure.method));
    }
    for buff in &judge.rules.buffs {
        let counts = table
            .groups
            .iter()
            .map(|group| group.units_with(judge, &buff.id).len().to_string());
        rows.push(row(format!("With {}", buff.label()), counts));
    }
    Section {
        title: "Side by side".into(),
        chart: columns(&rows),
        notes,
    }
}

/// How many abilities of each unit have each of the ruleset's featured tags.
fn tag_coverage(judge: Judge) -> Section {
    let tags = &judge.rules.featured_tags;
    let mut rows = vec![row("", tags.clone())];
    for (_, unit) in judge.library.finished_units() {
        let picks = judge.picks(unit);
        let tallies = tags.iter().map(|tag| Tally::of(&picks, tag));
        let cells = tallies.map(|tally| {
            if tally.most == 0 {
                "·".into()
            } else {
                tally.to_string()
            }
        });
        rows.push(row(shorten(unit.name.or(&unit.id), 14), cells));
    }
    let notes = vec!["A range means that the tag is not known for some.".into()];
    Section {
        title: "Abilities by tag".into(),
        chart: columns(&rows),
        notes,
    }
}

fn points(judge: Judge, balance: &Balance) -> Section {
    let cap = judge.options.cap();
    let mut names_by_total: BTreeMap<(i64, bool), Vec<&str>> = BTreeMap::new();
    for unit in &balance.units {
        names_by_total
            .entry((unit.points, !unit.points_known))
            .or_default()
            .push(unit.name);
    }
    let scale = names_by_total
        .values()
        .map(Vec::len)
        .max()
        .unwrap_or(0)
        .max(LONGEST_BAR);
    let mut rows = Vec::new();
    for ((points, is_open), names) in names_by_total {
        let open = if is_open { " + ?" } else { "" };
        let over = if cap.is_some_and(|cap| points > cap) {
            " ✗"
        } else {
            ""
        };
        let bar = "█".repeat((names.len() * LONGEST_BAR).div_ceil(scale));
        rows.push(vec![
            format!("{points}{open}{over}"),
            format!("{bar} {}", names.len()),
            shorten(&join(names, "and"), 42).into_owned(),
        ]);
    }
    let title = match cap {
        Some(cap) => format!("Points ({} {cap})", judge.rules.terms.budget),
        None => "Points".into(),
    };
    Section {
        title,
        chart: columns(&rows),
        notes: Vec::new(),
    }
}

/// Every value of a range. A wide one from an edited ruleset shows only the values in use.
fn axis(range: Range, is_used: impl Fn(i64) -> bool) -> Vec<i64> {
    let is_narrow = range.max - range.min < 12;
    (range.min..=range.max)
        .filter(|value| is_narrow || is_used(*value))
        .collect()
}

fn use_costs(judge: Judge, slot: &Slot, costs: &[Cost]) -> Option<Section> {
    let envelope = slot.compose.as_ref()?;
    let mut cells: BTreeMap<(i64, i64), Vec<&str>> = BTreeMap::new();
    for cost in costs.iter().filter(|cost| cost.slot == slot.takes) {
        cells.entry((cost.bp_cost, cost.cooldown)).or_default().push(cost.id);
    }
    if cells.is_empty() {
        return None;
    }
    let bp_costs = axis(envelope.bp_cost, |value| {
        cells.keys().any(|(bp_cost, _)| *bp_cost == value)
    });
    let cooldowns = axis(envelope.cooldown, |value| {
        cells.keys().any(|(_, cooldown)| *cooldown == value)
    });
    let mut rows = Vec::new();
    for bp_cost in bp_costs.into_iter().rev() {
        let in_row = cooldowns.iter().map(|cooldown| cells.get(&(bp_cost, *cooldown)));
        rows.push(row(
            format!("{bp_cost} BP"),
            in_row.map(|ids| ids.map_or("·".into(), |ids| ids.len().to_string())),
        ));
    }
    rows.push(row("cooldown", cooldowns.iter().map(i64::to_string)));
    let mut notes = Vec::new();
    for ((bp_cost, cooldown), ids) in &cells {
        notes.push(format!("{bp_cost} BP, cooldown {cooldown}: {}", names(judge, ids)));
    }
    let title = format!("{}: how many at each BP cost and cooldown", plural(&slot.name));
    Some(Section {
        title,
        chart: columns(&rows),
        notes,
    })
}

fn list(title: &str, mut notes: Vec<String>) -> Section {
    if notes.is_empty() {
        notes.push("None.".into());
    }
    Section {
        title: title.into(),
        chart: Vec::new(),
        notes,
    }
}

fn outclassed(judge: Judge, balance: &Balance) -> Section {
    let mut notes = Vec::new();
    for pair in &balance.outclassed {
        let (worse, better) = (name(judge, pair.id), name(judge, pair.by));
        notes.push(format!(
            "{worse} is beaten by {better}, which has the same buffs and targets."
        ));
    }
    if !notes.is_empty() {
        notes.push(ASSUMPTION.into());
    }
    list("Outclassed", notes)
}

pub fn report(judge: Judge) -> Vec<Section> {
    let balance = Balance::of(judge);
    let mode = judge.rules.mode();
    let mut sections = Vec::new();
    if mode == Mode::Compose || !judge.library.factions.is_empty() {
        sections.push(side_by_side(judge));
    }
    if !judge.rules.featured_tags.is_empty() {
        sections.push(tag_coverage(judge));
    }
    sections.push(points(judge, &balance));
    for slot in judge.rules.slot_kinds() {
        sections.extend(use_costs(judge, slot, &balance.costs));
    }
    sections.push(list(
        "Twins under different names",
        balance.twins.iter().map(|ids| names(judge, ids)).collect(),
    ));
    if mode == Mode::Compose {
        sections.push(outclassed(judge, &balance));
        sections.push(list("Unused abilities", each_name(judge, &balance.unused)));
        let stale = each_name(judge, &balance.stale_descriptions);
        sections.push(list("Grants changed after the description was written", stale));
    }
    sections
}

pub fn summary(judge: Judge) -> String {
    let library = judge.library;
    let units = count(library.finished_units().count(), &judge.rules.terms.unit);
    match judge.rules.mode() {
        Mode::Compose => format!(
            "{units}, {}",
            count(library.abilities.len() + library.platform_abilities.len(), "ability")
        ),
        Mode::Catalog => units,
    }
}
