//! Two units side by side.

use super::text::pad;
use crate::model::text::{clean, shorten};
use crate::model::{Record, Unit};
use crate::roster::view::card::{Card, CardAbility};
use crate::roster::view::form;
use crate::rules::{Judge, unit};

const LABEL_WIDTH: usize = 9;

/// A label with what each of two units has there. An empty label continues the row above.
pub struct Compared {
    label: String,
    sides: [String; 2],
    pub differs: bool,
}

fn name_and_cost(ability: &CardAbility) -> String {
    if ability.name.is_empty() {
        "–".into()
    } else {
        format!("{} ({})", ability.name, ability.cost)
    }
}

pub fn compare(judge: Judge, units: [&Unit; 2]) -> Vec<Compared> {
    let mut rows = Vec::new();
    let [left, right] = units.map(|unit| form::in_game(judge, &Record::Unit(unit.clone())));
    for (left, right) in left.into_iter().zip(right) {
        let is_given = !left.raw.is_empty() || !right.raw.is_empty();
        if is_given && left.path.field().is_some() {
            rows.push(Compared::new(&left.label, [left.value, right.value]));
        }
    }
    let cards = units.map(|unit| Card::of_unit(judge, unit, &judge.picks(unit)));
    for (index, slot) in judge.slots().iter().enumerate() {
        let abilities = cards.each_ref().map(|card| &card.abilities[index]);
        let [left_id, right_id] = units.map(|unit| unit.slots.get(&slot.key).unwrap_or_default().trim());
        rows.push(Compared {
            label: slot.name.clone(),
            sides: abilities.map(name_and_cost),
            differs: left_id != right_id,
        });
        // The slot's own row carries the mark; its lines only spell the ability out.
        for line in 0..abilities[0].lines.len().max(abilities[1].lines.len()) {
            let sides = abilities.map(|ability| ability.lines.get(line).cloned().unwrap_or_default());
            rows.push(Compared {
                label: String::new(),
                sides,
                differs: false,
            });
        }
    }
    rows.push(Compared::new(
        "Points",
        cards.map(|card| card.total.unwrap_or_default().to_string()),
    ));
    rows.push(Compared::new(
        "Verdict",
        units.map(|unit| unit::verdict(&judge.unit_findings(unit)).word().into()),
    ));
    rows
}

impl Compared {
    fn new(label: &str, sides: [String; 2]) -> Compared {
        Compared {
            label: label.into(),
            differs: sides[0] != sides[1],
            sides,
        }
    }

    /// The row in `width` columns, wrapped, with `≠` beside a difference.
    pub fn lines(&self, width: usize) -> Vec<String> {
        let column = (width.saturating_sub(LABEL_WIDTH + 5) / 2).max(4);
        let sides = self.sides.each_ref().map(|side| clean(side));
        let [left, right] = sides.each_ref().map(|side| textwrap::wrap(side, column));
        let mark = if self.differs { "≠" } else { " " };
        let mut lead = format!("{mark} {}", shorten(&self.label, LABEL_WIDTH));
        let mut lines = Vec::new();
        for index in 0..left.len().max(right.len()) {
            let left = left.get(index).map_or("", |part| part);
            let right = right.get(index).map_or("", |part| part);
            let line = format!("{} {}  {right}", pad(&lead, LABEL_WIDTH + 2), pad(left, column));
            lines.push(line.trim_end().to_owned());
            lead.clear();
        }
        lines
    }
}
