//! The charts of units: factions or chosen units side by side, and the tags of a catalog.

use super::{Chart, GAP, Heading, Lead, Owner, Reading, Seed, count_or_gap};
use crate::model::ruleset::Buff;
use crate::model::text::{capital, join, plural};
use crate::model::{Grant, Kind, Mode, Place};
use crate::roster::view::column::Column;
use crate::roster::view::side_by_side::{Group, NOT_COUNTED, SideBySide};
use crate::rules::doubt::Tally;
use crate::rules::grant::GrantRules;
use crate::rules::{Judge, Pick};

/// A new ability with the buff, in each slot that offers it.
fn compose(judge: Judge, buff: &str, owner: &Owner) -> Lead {
    let slots = judge
        .rules
        .slot_kinds()
        .filter_map(|slot| GrantRules::of(judge.rules, &slot.takes));
    let seeds = slots.filter(|slot| !slot.targets_of(buff).is_empty()).map(|slot| Seed {
        owner: owner.clone(),
        slot_word: slot.slot.takes.clone(),
        grants: vec![Grant::new(buff, "")],
        costs: Vec::new(),
    });
    Lead::Compose(seeds.collect())
}

/// The rows of a `SideBySide`, and below them how many units of each column have each buff.
pub struct Sides {
    table: SideBySide,
    are_factions: bool,
}

impl Sides {
    pub fn of_factions(judge: Judge) -> Self {
        Sides {
            table: SideBySide::of_factions(judge),
            are_factions: true,
        }
    }

    pub fn of_units(judge: Judge, ids: &[String]) -> Self {
        let units: Vec<Place> = ids.iter().filter_map(|id| judge.place_of(Kind::Unit, id)).collect();
        Sides {
            table: SideBySide::of_units(judge, &units),
            are_factions: false,
        }
    }

    fn read_buff(&self, judge: Judge, buff: &Buff, group: &Group) -> Reading {
        let unit = [group.faction.as_deref().unwrap_or_default(), &judge.rules.terms.unit].join(" ");
        let reading = match &group.units_with(judge, &buff.id)[..] {
            [] if !self.are_factions => {
                Reading::new(format!("{} does not have {}.", group.name, buff.label()), Lead::Nowhere)
            }
            [] => Reading::new(
                format!("No {} has {} yet.", unit.trim(), buff.label()),
                compose(judge, &buff.id, &Owner::Faction(group.faction.clone())),
            ),
            places => Reading::of_rows(
                judge,
                format!("{} with {}", capital(&plural(unit.trim())), buff.label()),
                places,
            ),
        };
        reading.with_meaning(judge, &buff.id)
    }
}

impl Chart for Sides {
    fn headings(&self, _: Judge) -> Vec<Heading> {
        self.table
            .groups
            .iter()
            .map(|group| Heading::new(&group.name))
            .collect()
    }

    fn row_count(&self, judge: Judge) -> usize {
        self.table.measures.len() + judge.rules.buffs.len()
    }

    fn row_label(&self, judge: Judge, row: usize) -> String {
        match self.table.measures.get(row) {
            Some(measure) => measure.label.clone(),
            None => judge.rules.buffs[row - self.table.measures.len()].label().into(),
        }
    }

    fn cell(&self, judge: Judge, row: usize, column: usize) -> String {
        match self.table.measures.get(row) {
            Some(measure) => measure.cell(column),
            None => count_or_gap(
                &self.table.groups[column].units_with(judge, &judge.rules.buffs[row - self.table.measures.len()].id),
            ),
        }
    }

    fn read(&self, judge: Judge, row: usize, column: usize) -> Reading {
        let group = &self.table.groups[column];
        let Some(measure) = self.table.measures.get(row) else {
            return self.read_buff(judge, &judge.rules.buffs[row - self.table.measures.len()], group);
        };
        let places = &measure.figures[column].places;
        let names = match places[..] {
            [] => "There is nothing to list.".into(),
            [only] if measure.method.is_empty() => Column::Summary.cell(judge, only),
            _ => format!("{}.", judge.names(places)),
        };
        Reading {
            subject: format!("{} · {}", group.name, measure.label),
            text: format!("{}\n{names}", measure.method).trim().to_owned(),
            lead: if places.is_empty() {
                Lead::Nowhere
            } else {
                Lead::Rows(places.clone())
            },
        }
    }

    fn legend(&self, judge: Judge) -> String {
        if self.are_factions && judge.library.factions.is_empty() {
            "To see factions side by side, press : on the home screen and type “faction”.".into()
        } else if judge.rules.mode() == Mode::Compose {
            NOT_COUNTED.into()
        } else {
            String::new()
        }
    }

    fn first_buff_row(&self) -> Option<usize> {
        Some(self.table.measures.len())
    }

    fn narrowest_cell(&self) -> usize {
        if self.are_factions { 14 } else { 18 }
    }
}

/// In a game with a catalog: units against its featured tags.
pub struct Coverage {
    units: Vec<Place>,
}

impl Coverage {
    pub fn of(judge: Judge) -> Self {
        Coverage {
            units: judge.library.finished_units().map(|(place, _)| place).collect(),
        }
    }

    fn picks<'a>(&self, judge: Judge<'a>, row: usize) -> Vec<Option<Pick<'a>>> {
        judge.picks(&judge.library.units[self.units[row].index])
    }
}

impl Chart for Coverage {
    fn headings(&self, judge: Judge) -> Vec<Heading> {
        judge.rules.featured_tags.iter().map(Heading::new).collect()
    }

    fn row_count(&self, _: Judge) -> usize {
        self.units.len()
    }

    fn row_label(&self, judge: Judge, row: usize) -> String {
        judge.title(self.units[row])
    }

    fn cell(&self, judge: Judge, row: usize, column: usize) -> String {
        let tally = Tally::of(&self.picks(judge, row), &judge.rules.featured_tags[column]).to_string();
        if tally == "0" { GAP.into() } else { tally }
    }

    fn read(&self, judge: Judge, row: usize, column: usize) -> Reading {
        let place = self.units[row];
        let (name, tag) = (judge.title(place), &judge.rules.featured_tags[column]);
        let picks = self.picks(judge, row).into_iter().flatten();
        let sources = join(picks.filter(|pick| pick.has_tag(tag)).map(|pick| pick.title()), "and");
        let text = if sources.is_empty() {
            format!("{name} has nothing that is known to be {tag}.")
        } else {
            format!("{name} has {tag} from {sources}.")
        };
        Reading::new(text, Lead::Rows(vec![place]))
    }

    fn legend(&self, _: Judge) -> String {
        "How many abilities have each tag. A range means that it is not known for some.".into()
    }
}
