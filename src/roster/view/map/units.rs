//! The charts of units: which have which buffs, one by one and by faction.

use foldhash::HashMap;

use super::{Chart, GAP, Heading, Lead, Owner, Reading, Seed, count_or_gap};
use crate::model::text::{capital, join, plural};
use crate::model::{Grant, Mode, Place};
use crate::roster::suggest::grants_of;
use crate::rules::doubt::Tally;
use crate::rules::grant::GrantRules;
use crate::rules::{Judge, Pick};

const PLATFORM_CAVEAT: &str = "Platform abilities do not count: the game does not publish theirs.";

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

fn grants_buff(pick: &Pick, buff: &str) -> bool {
    grants_of(pick).iter().any(|grant| *grant.buff == *buff)
}

/// Buffs against the units' tags, and all units in the last column.
pub struct Factions {
    /// Each with its number of units.
    tags: Vec<(Option<String>, usize)>,
    /// By row and column.
    holders: HashMap<(usize, usize), Vec<Place>>,
}

impl Factions {
    pub fn of(judge: Judge) -> Self {
        let mut tags: Vec<(Option<String>, usize)> = Vec::new();
        let mut columns_by_tag: HashMap<String, usize> = HashMap::default();
        for tag in judge.library.unit_tags() {
            columns_by_tag.insert(tag.to_lowercase(), tags.len());
            tags.push((Some(tag.to_owned()), 0));
        }
        tags.push((None, 0));
        let mut holders: HashMap<_, Vec<Place>> = HashMap::default();
        for (place, unit) in judge.library.finished_units() {
            let own = unit
                .tags()
                .iter()
                .filter_map(|tag| columns_by_tag.get(&tag.trim().to_lowercase()));
            let mut columns: Vec<usize> = own.copied().chain([tags.len() - 1]).collect();
            columns.sort_unstable();
            columns.dedup();
            let picks = judge.picks(unit);
            for column in columns {
                tags[column].1 += 1;
                for (row, buff) in judge.rules.buffs.iter().enumerate() {
                    if picks.iter().flatten().any(|pick| grants_buff(pick, &buff.id)) {
                        holders.entry((row, column)).or_default().push(place);
                    }
                }
            }
        }
        Factions { tags, holders }
    }

    fn places(&self, row: usize, column: usize) -> &[Place] {
        self.holders.get(&(row, column)).map_or(&[], Vec::as_slice)
    }
}

impl Chart for Factions {
    fn headings(&self, _: Judge) -> Vec<Heading> {
        let heading = |(tag, size): &(Option<String>, usize)| Heading {
            group: tag.as_deref().unwrap_or("all").into(),
            label: format!("of {size}"),
        };
        self.tags.iter().map(heading).collect()
    }

    fn row_count(&self, judge: Judge) -> usize {
        judge.rules.buffs.len()
    }

    fn row_label(&self, judge: Judge, row: usize) -> String {
        judge.rules.buffs[row].label().into()
    }

    fn cell(&self, _: Judge, row: usize, column: usize) -> String {
        count_or_gap(self.places(row, column))
    }

    fn read(&self, judge: Judge, row: usize, column: usize) -> Reading {
        let buff = &judge.rules.buffs[row];
        let (tag, _) = &self.tags[column];
        let unit = [tag.as_deref().unwrap_or_default(), &judge.rules.terms.unit].join(" ");
        let reading = match self.places(row, column) {
            [] => Reading::new(
                format!("No {} has {} yet.", unit.trim(), buff.label()),
                compose(judge, &buff.id, &Owner::Faction(tag.clone())),
            ),
            places => Reading::of_rows(
                judge,
                format!("{} with {}", capital(&plural(unit.trim())), buff.label()),
                places,
            ),
        };
        reading.glossed(judge, &buff.id)
    }

    fn legend(&self, _: Judge) -> String {
        let start = match self.tags.len() {
            1 => "Give units a tag, such as a faction, to compare them here.",
            _ => "How many units with each tag have each buff; a dot is none.",
        };
        format!("{start} {PLATFORM_CAVEAT}")
    }

    fn has_buff_rows(&self) -> bool {
        true
    }
}

/// Units against buffs, or in a game with a catalog against its featured tags.
pub struct Coverage {
    units: Vec<Place>,
}

impl Coverage {
    pub fn of(judge: Judge) -> Self {
        Coverage {
            units: judge.library.finished_units().map(|(place, _)| place).collect(),
        }
    }

    /// The slots whose ability has what the column is about.
    fn holding<'a>(&self, judge: Judge<'a>, row: usize, column: usize) -> Vec<(&'a str, Pick<'a>)> {
        let picks = judge.picks(&judge.library.units[self.units[row].index]);
        let has_it = |pick: &Pick| match judge.rules.mode() {
            Mode::Compose => grants_buff(pick, &judge.rules.buffs[column].id),
            Mode::Catalog => pick.has_tag(&judge.rules.featured_tags[column]),
        };
        let slots = judge.slots().iter().zip(picks);
        slots
            .filter_map(|(slot, pick)| Some((slot.name.as_str(), pick.filter(has_it)?)))
            .collect()
    }
}

impl Chart for Coverage {
    fn headings(&self, judge: Judge) -> Vec<Heading> {
        match judge.rules.mode() {
            Mode::Compose => judge
                .rules
                .buffs
                .iter()
                .map(|buff| Heading::new(buff.label()))
                .collect(),
            Mode::Catalog => judge.rules.featured_tags.iter().map(Heading::new).collect(),
        }
    }

    fn row_count(&self, _: Judge) -> usize {
        self.units.len()
    }

    fn row_label(&self, judge: Judge, row: usize) -> String {
        judge.title(self.units[row])
    }

    fn cell(&self, judge: Judge, row: usize, column: usize) -> String {
        let text: String = match judge.rules.mode() {
            Mode::Compose => self
                .holding(judge, row, column)
                .iter()
                .filter_map(|(slot, _)| slot.chars().next())
                .collect(),
            Mode::Catalog => {
                let picks = judge.picks(&judge.library.units[self.units[row].index]);
                Tally::of(&picks, &judge.rules.featured_tags[column]).to_string()
            }
        };
        if text.is_empty() || text == "0" {
            GAP.into()
        } else {
            text
        }
    }

    fn read(&self, judge: Judge, row: usize, column: usize) -> Reading {
        let place = self.units[row];
        let (name, what) = (judge.title(place), &self.headings(judge)[column].label);
        let holding = self.holding(judge, row, column);
        let buff = judge.rules.buffs.get(column).map_or("", |buff| &buff.id);
        let reading = if !holding.is_empty() {
            let sources = join(holding.iter().map(|(_, pick)| pick.title()), "and");
            Reading::new(format!("{name} has {what} from {sources}."), Lead::Rows(vec![place]))
        } else if judge.rules.mode() == Mode::Compose {
            let owner = Owner::Unit(Box::new(judge.library.units[place.index].clone()));
            Reading::new(format!("{name} has no {what}."), compose(judge, buff, &owner))
        } else {
            Reading::new(
                format!("{name} has nothing that is known to be {what}."),
                Lead::Rows(vec![place]),
            )
        };
        reading.glossed(judge, buff)
    }

    fn legend(&self, judge: Judge) -> String {
        match judge.rules.mode() {
            Mode::Compose => format!("A letter is the slot that gives the buff. {PLATFORM_CAVEAT}"),
            Mode::Catalog => "How many abilities have each tag. A range means that it is not known for some.".into(),
        }
    }
}
