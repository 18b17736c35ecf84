//! The charts of units: which have which buffs, one by one and by faction.

use foldhash::HashMap;

use super::{Chart, GAP, Heading, Lead, Owner, Reading, Seed, count_or_gap};
use crate::model::text::{capital, join, plural};
use crate::model::{Grant, Place};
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
        reading.with_meaning(judge, &buff.id)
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
