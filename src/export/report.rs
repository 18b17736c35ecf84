//! The balance report and the comparison of two units, as text for the app and the command line.

use std::collections::BTreeMap;

use super::text::{columns, pad};
use crate::model::text::{count, join, plural, shorten};
use crate::model::{Record, Unit};
use crate::roster::view::balance::{Balance, Cost};
use crate::roster::view::card::Card;
use crate::roster::view::form;
use crate::rules::Judge;
use crate::rules::doubt::Tally;

pub struct Section {
    pub title: String,
    /// Laid out in columns, so never wrapped.
    pub chart: Vec<String>,
    pub notes: Vec<String>,
}

fn name(judge: Judge, id: &str) -> String {
    judge
        .pick(id)
        .map(|pick| pick.title())
        .or_else(|| Some(judge.library.label(judge.place(id)?).into()))
        .unwrap_or(id.into())
}

fn names(judge: Judge, ids: &[&str]) -> String {
    join(ids.iter().map(|id| name(judge, id)), "and")
}

/// `QTM` for `QUESTION_TIER_MOD`, `VEL` for `VELOCITY`.
fn initials(id: &str) -> String {
    if id.contains('_') {
        id.split('_').filter_map(|word| word.chars().next()).collect()
    } else {
        id.chars().take(3).collect()
    }
}

fn coverage(judge: Judge, balance: &Balance) -> Section {
    let buffs = &judge.rules.buffs;
    let letter = |key: &&str| {
        judge
            .slots()
            .iter()
            .find(|slot| slot.key == *key)
            .and_then(|slot| slot.name.chars().next())
    };
    let mut rows = vec![
        [String::new()]
            .into_iter()
            .chain(buffs.iter().map(|buff| initials(&buff.id)))
            .collect::<Vec<_>>(),
    ];
    for unit in &balance.units {
        let cells = buffs.iter().map(|buff| {
            unit.buffs
                .get(&*buff.id)
                .map_or("·".into(), |slots| slots.iter().filter_map(letter).collect())
        });
        let name = format!(
            "{}{}",
            shorten(unit.name, 22),
            if unit.has_platform_ability { " *" } else { "" }
        );
        rows.push([name].into_iter().chain(cells).collect());
    }
    let totals: Vec<usize> = buffs
        .iter()
        .map(|buff| {
            balance
                .units
                .iter()
                .filter(|unit| unit.buffs.contains_key(&*buff.id))
                .count()
        })
        .collect();
    rows.push(
        [plural(&judge.rules.terms.unit) + " with it"]
            .into_iter()
            .chain(totals.iter().map(usize::to_string))
            .collect(),
    );
    let slots: Vec<String> = judge
        .slots()
        .iter()
        .map(|slot| format!("{} {}", letter(&&*slot.key).unwrap_or(' '), slot.name))
        .collect();
    let legend: Vec<String> = buffs
        .iter()
        .map(|buff| format!("{}\u{a0}{}", initials(&buff.id), buff.id))
        .collect();
    let mut notes = vec![
        format!(
            "{}; * has a platform ability, whose effects are not known.",
            slots.join(", ")
        ),
        legend.join(", ") + ".",
    ];
    let missing = join(
        buffs
            .iter()
            .zip(totals)
            .filter(|(_, n)| *n == 0)
            .map(|(buff, _)| &buff.id),
        "or",
    );
    notes.extend((!missing.is_empty()).then(|| format!("No composed ability in use grants {missing}.")));
    Section {
        title: "Buff coverage".into(),
        chart: columns(&rows),
        notes,
    }
}

/// How many abilities of each unit have each of the ruleset's featured tags.
fn tag_coverage(judge: Judge) -> Section {
    let tags = &judge.rules.featured_tags;
    let row = |unit: &Unit| {
        let picks = judge.picks(unit);
        let cells = tags.iter().map(|tag| {
            Some(Tally::of(&picks, tag))
                .filter(|own| own.most > 0)
                .map_or("·".into(), |own| own.to_string())
        });
        [shorten(unit.name.or(&unit.id), 14).into_owned()]
            .into_iter()
            .chain(cells)
            .collect()
    };
    let rows: Vec<Vec<String>> = [[vec![String::new()], tags.clone()].concat()]
        .into_iter()
        .chain(judge.library.units.iter().map(row))
        .collect();
    Section {
        title: "Abilities by tag".into(),
        chart: columns(&rows),
        notes: vec!["A range means that the tag is not known for some.".into()],
    }
}

fn points(judge: Judge, balance: &Balance) -> Section {
    let mut groups: BTreeMap<(i64, bool), Vec<&str>> = BTreeMap::new();
    balance.units.iter().for_each(|unit| {
        groups
            .entry((unit.points, !unit.points_known))
            .or_default()
            .push(unit.name)
    });
    let most = groups.values().map(Vec::len).max().unwrap_or(0).max(20);
    let row = |((points, open), names): (&(i64, bool), &Vec<&str>)| {
        let over = if judge.options.cap().is_some_and(|cap| *points > cap) {
            " ✗"
        } else {
            ""
        };
        let bar = format!("{} {}", "█".repeat((names.len() * 20).div_ceil(most)), names.len());
        vec![
            format!("{points}{}{over}", if *open { " + ?" } else { "" }),
            bar,
            shorten(&join(names, "and"), 42).into_owned(),
        ]
    };
    let cap = judge
        .options
        .cap()
        .map(|cap| format!(" ({} {cap})", judge.rules.terms.budget))
        .unwrap_or_default();
    Section {
        title: format!("Points{cap}"),
        chart: columns(&groups.iter().map(row).collect::<Vec<_>>()),
        notes: Vec::new(),
    }
}

fn prices(judge: Judge, slot: &crate::model::Slot, costs: &[Cost]) -> Option<Section> {
    let envelope = slot.compose.as_ref()?;
    let mut cells: BTreeMap<(i64, i64), Vec<&str>> = BTreeMap::new();
    costs
        .iter()
        .filter(|cost| cost.slot == slot.takes)
        .for_each(|cost| cells.entry((cost.bp_cost, cost.cooldown)).or_default().push(cost.id));
    cells.first_key_value()?;
    // A wide range from an edited ruleset shows only the values in use.
    let axis = |range: crate::model::ruleset::Range, of: fn(&(i64, i64)) -> i64| -> Vec<i64> {
        (range.min..=range.max)
            .filter(|n| range.max - range.min < 12 || cells.keys().any(|cell| of(cell) == *n))
            .collect()
    };
    let waits = axis(envelope.cooldown, |cell| cell.1);
    let row = |bp: i64| {
        let marks = waits
            .iter()
            .map(|wait| cells.get(&(bp, *wait)).map_or("·".into(), |ids| ids.len().to_string()));
        [format!("{bp} BP")].into_iter().chain(marks).collect()
    };
    let mut rows: Vec<Vec<String>> = axis(envelope.bp_cost, |cell| cell.0)
        .into_iter()
        .rev()
        .map(row)
        .collect();
    rows.push(
        ["cooldown".into()]
            .into_iter()
            .chain(waits.iter().map(i64::to_string))
            .collect(),
    );
    let notes = cells
        .iter()
        .map(|((bp, wait), ids)| format!("{bp} BP, cooldown {wait}: {}", names(judge, ids)))
        .collect();
    Some(Section {
        title: format!("{}: how many at each BP cost and cooldown", plural(&slot.name)),
        chart: columns(&rows),
        notes,
    })
}

pub fn report(judge: Judge) -> Vec<Section> {
    let balance = Balance::of(judge);
    let list = |title: &str, notes: Vec<String>| Section {
        title: title.into(),
        chart: Vec::new(),
        notes: if notes.is_empty() { vec!["None.".into()] } else { notes },
    };
    let each = |ids: &[&str]| ids.iter().map(|id| name(judge, id)).collect();
    let composes = judge.rules.composes();
    let mut sections = Vec::from_iter(composes.then(|| coverage(judge, &balance)));
    sections.extend((!judge.rules.featured_tags.is_empty()).then(|| tag_coverage(judge)));
    sections.push(points(judge, &balance));
    sections.extend(
        judge
            .rules
            .slot_kinds()
            .filter_map(|slot| prices(judge, slot, &balance.costs)),
    );
    sections.push(list(
        "Twins under different names",
        balance.twins.iter().map(|ids| names(judge, ids)).collect(),
    ));
    if composes {
        let worse = balance.outclassed.iter().map(|own| {
            format!(
                "{} has the grants of {}, but costs no less and waits no less.",
                name(judge, own.id),
                name(judge, own.by)
            )
        });
        sections.push(list("Outclassed", worse.collect()));
        sections.push(list("Unused abilities", each(&balance.unused)));
        sections.push(list(
            "Grants changed after the description was written",
            each(&balance.stale_descriptions),
        ));
    }
    sections
}

pub fn summary(judge: Judge) -> String {
    let library = judge.library;
    let abilities = count(library.abilities.len() + library.platform_abilities.len(), "ability");
    let units = count(library.units.len(), &judge.rules.terms.unit);
    if judge.rules.composes() {
        format!("{units}, {abilities}")
    } else {
        units
    }
}

/// A label with what each of two units has there. An empty label continues the row above.
pub struct Compared {
    pub label: String,
    pub sides: [String; 2],
    pub differs: bool,
}

pub fn compare(judge: Judge, units: [&Unit; 2]) -> Vec<Compared> {
    let row = |label: &str, sides: [String; 2]| Compared {
        label: label.into(),
        differs: sides[0] != sides[1],
        sides,
    };
    let [left, right] = units.map(|unit| form::in_game(judge, &Record::Unit(unit.clone())));
    let cards = units.map(|unit| Card::of_unit(judge, unit, &judge.picks(unit)));
    let head = left.len() - judge.rules.slots.len();
    let own = left
        .iter()
        .zip(&right)
        .take(head)
        .filter(|(left, right)| !left.raw.is_empty() || !right.raw.is_empty());
    let mut rows: Vec<Compared> = own
        .map(|(left, right)| row(&left.label, [left.value.clone(), right.value.clone()]))
        .collect();
    for (n, slot) in judge.slots().iter().enumerate() {
        let entries = [&cards[0].abilities[n], &cards[1].abilities[n]];
        let names = entries.map(|entry| {
            if entry.name.is_empty() {
                "–".into()
            } else {
                format!("{} ({})", entry.name, entry.cost)
            }
        });
        rows.push(Compared {
            differs: left[head + n].raw != right[head + n].raw,
            ..row(&slot.name, names)
        });
        let lines = 0..entries[0].lines.len().max(entries[1].lines.len());
        // The slot's own row carries the mark; its lines only spell the ability out.
        rows.extend(lines.map(|n| Compared {
            differs: false,
            ..row("", entries.map(|entry| entry.lines.get(n).cloned().unwrap_or_default()))
        }));
    }
    rows.push(row(
        "Points",
        cards.map(|card| card.total.unwrap_or_default().to_string()),
    ));
    rows.push(row(
        "Verdict",
        units.map(|unit| crate::rules::unit::verdict(&judge.unit_findings(unit)).word().into()),
    ));
    rows
}

impl Compared {
    /// The row in `width` columns, wrapped, with `≠` beside a difference.
    pub fn lines(&self, width: usize) -> Vec<String> {
        let column = (width.saturating_sub(14) / 2).max(4);
        let [left, right] = [0, 1].map(|n| crate::model::text::clean(&self.sides[n]).into_owned());
        let [left, right] = [&left, &right].map(|side| textwrap::wrap(side, column));
        let line = |n: usize| {
            let (mark, label) = if n == 0 {
                (if self.differs { "≠" } else { " " }, &*self.label)
            } else {
                (" ", "")
            };
            let [left, right] = [&left, &right].map(|side| side.get(n).map_or("", |part| part));
            format!("{mark} {} {}  {right}", pad(&shorten(label, 9), 9), pad(left, column))
                .trim_end()
                .to_owned()
        };
        (0..left.len().max(right.len())).map(line).collect()
    }
}
