//! The map of a roster: charts of what has been made, and of what is legal and has not.

mod abilities;
mod units;

use crate::model::text::{capital, plural};
use crate::model::{Grant, Mode, Place, UseCost};
use crate::rules::Judge;
use crate::rules::grant::GrantRules;

/// Stands in a cell for what is legal and not made.
pub const GAP: &str = "·";

/// Whom a new ability is for.
#[derive(Clone, Debug, PartialEq)]
pub enum Owner {
    Nobody,
    /// A new unit, with this tag.
    Faction(Option<String>),
}

/// The choices that a gap makes for a new ability.
#[derive(Clone, Debug, PartialEq)]
pub struct Seed {
    pub owner: Owner,
    pub slot_word: String,
    /// Each has its buff, and perhaps its target.
    pub grants: Vec<Grant>,
    pub costs: Vec<(UseCost, i64)>,
}

/// Where a cell leads.
#[derive(Clone, Debug, PartialEq)]
pub enum Lead {
    Nowhere,
    Rows(Vec<Place>),
    /// One for each slot that could fill the gap.
    Compose(Vec<Seed>),
}

pub struct Reading {
    /// A few words for the rows that it leads to.
    pub subject: String,
    pub text: String,
    pub lead: Lead,
}

#[derive(Clone, Default)]
pub struct Heading {
    /// Stands above its first column.
    pub group: String,
    pub label: String,
}

/// Cells are worked out as they are asked for, so that a long chart costs only what is in view.
pub trait Chart {
    fn headings(&self, judge: Judge) -> Vec<Heading>;
    fn row_count(&self, judge: Judge) -> usize;
    fn row_label(&self, judge: Judge, row: usize) -> String;
    fn cell(&self, judge: Judge, row: usize, column: usize) -> String;
    fn read(&self, judge: Judge, row: usize, column: usize) -> Reading;
    /// How to read it.
    fn legend(&self, judge: Judge) -> String;

    /// From this row on its rows are the ruleset's buffs, and so have their digits.
    fn first_buff_row(&self) -> Option<usize> {
        None
    }

    fn narrowest_cell(&self) -> usize {
        5
    }

    /// Its cells hold names, which need more room than a count.
    fn has_names(&self) -> bool {
        false
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Page {
    Buffs,
    Factions,
    /// The units with these ids, side by side.
    Marked(Vec<String>),
    Units,
    /// Every ability that the slot with this word allows.
    Few(String),
    Costs(String),
    Rivals,
}

impl Page {
    pub fn all(judge: Judge) -> Vec<Page> {
        if judge.rules.mode() == Mode::Catalog {
            let mut pages = vec![Page::Units, Page::Rivals];
            if !judge.library.factions.is_empty() {
                pages.push(Page::Factions);
            }
            return pages;
        }
        let mut pages = vec![Page::Buffs, Page::Factions];
        for slot in judge
            .rules
            .slot_kinds()
            .filter_map(|slot| GrantRules::of(judge.rules, &slot.takes))
        {
            if abilities::every_ability(slot).is_some() {
                pages.push(Page::Few(slot.slot.takes.clone()));
            } else if !UseCost::ALL.into_iter().all(|cost| slot.fixes(cost)) {
                pages.push(Page::Costs(slot.slot.takes.clone()));
            }
        }
        pages.push(Page::Rivals);
        pages
    }

    pub fn title(&self, judge: Judge) -> String {
        match self {
            Page::Buffs => "Buffs".into(),
            Page::Factions => "Factions".into(),
            Page::Marked(_) => "Marked".into(),
            Page::Units => capital(&plural(&judge.rules.terms.unit)),
            Page::Few(word) => plural(judge.rules.slot_name(word)),
            Page::Costs(word) => format!("{} costs", judge.rules.slot_name(word)),
            Page::Rivals => "Twins".into(),
        }
    }

    /// It holds good for this judge's library only.
    pub fn chart(&self, judge: Judge) -> Box<dyn Chart> {
        match self {
            Page::Buffs => Box::new(abilities::Buffs::of(judge)),
            Page::Factions => Box::new(units::Sides::of_factions(judge)),
            Page::Marked(ids) => Box::new(units::Sides::of_units(judge, ids)),
            Page::Units => Box::new(units::Coverage::of(judge)),
            Page::Few(word) => Box::new(abilities::Few::of(judge, word)),
            Page::Costs(word) => Box::new(abilities::Costs::of(judge, word)),
            Page::Rivals => Box::new(super::rivals::Rivals::of(judge)),
        }
    }
}

impl Heading {
    fn new(label: impl ToString) -> Heading {
        Heading {
            group: String::new(),
            label: label.to_string(),
        }
    }
}

impl Reading {
    /// `subject` and the names of the records, which it leads to.
    fn of_rows(judge: Judge, subject: String, places: &[Place]) -> Reading {
        Reading {
            text: format!("{subject}: {}.", judge.names(places)),
            subject,
            lead: Lead::Rows(places.to_vec()),
        }
    }

    fn new(text: String, lead: Lead) -> Reading {
        Reading {
            subject: String::new(),
            text,
            lead,
        }
    }

    fn with_meaning(mut self, judge: Judge, buff: &str) -> Reading {
        self.text += &format!("\n{}", judge.meaning(buff));
        self
    }
}

fn count_or_gap(places: &[Place]) -> String {
    if places.is_empty() {
        GAP.into()
    } else {
        places.len().to_string()
    }
}

fn names_or_gap(judge: Judge, places: &[Place]) -> String {
    if places.is_empty() {
        GAP.into()
    } else {
        judge.some_names(places)
    }
}
