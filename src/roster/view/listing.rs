//! Records as rows of a table, for the home screen and `list`.

use std::cmp::Reverse;

use super::card::{glyph, icon_uses};
use super::facets;
use crate::model::text::{capital, fold};
use crate::model::{Field, Icon, Kind, Place, Unit};
use crate::notation::search::{self, Query};
use crate::roster::game::entered;
use crate::rules::{Judge, Pick, Source, describe};

/// A column between a row's name and its verdict.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Column {
    Look,
    /// The ability in the unit's slot with this index.
    Pick(usize),
    /// All of a unit's abilities, where their slots mean nothing.
    Picks,
    Slot,
    Summary,
    IconUses,
    Users,
    Points,
    Standing,
}

pub fn columns(judge: Judge, kind: Kind) -> Vec<Column> {
    let mut columns = match kind {
        Kind::Unit if judge.rules.slots_are_alike() => vec![Column::Look, Column::Picks, Column::Points],
        Kind::Unit => (0..judge.slots().len())
            .map(Column::Pick)
            .chain([Column::Points])
            .collect(),
        Kind::Ability | Kind::Platform => vec![Column::Slot, Column::Summary, Column::Users, Column::Points],
        Kind::Icon => vec![Column::IconUses, Column::Users],
    };
    // Until something has been entered, every record would only say "new".
    if kind != Kind::Icon && !judge.library.entered.is_empty() {
        columns.push(Column::Standing);
    }
    columns
}

impl Column {
    pub fn heading(self, judge: Judge) -> String {
        match self {
            Column::Look => Field::Look.label(&judge.rules.terms),
            Column::Slot => Field::Slot.label(&judge.rules.terms),
            Column::Pick(slot) => judge.slots()[slot].name.clone(),
            Column::Picks => "Abilities".into(),
            Column::Summary => "What it is".into(),
            Column::IconUses => "For".into(),
            Column::Users => "Used".into(),
            Column::Points => "Pts".into(),
            Column::Standing => "Game".into(),
        }
    }

    /// Empty where the record has nothing to show in this column.
    pub fn cell(self, judge: Judge, place: Place) -> String {
        let library = judge.library;
        let cell = match (self, place.kind) {
            (Column::Users, _) => Some(judge.users(library.id(place)).len().to_string()),
            (Column::Standing, _) => entered::standing(judge, place).map(|standing| standing.word().into()),
            (_, Kind::Unit) => self.unit_cell(judge, &library.units[place.index]),
            (_, Kind::Icon) => self.icon_cell(&library.icons[place.index]),
            (_, Kind::Ability | Kind::Platform) => {
                judge.pick_at(place).and_then(|pick| self.ability_cell(judge, &pick))
            }
        };
        cell.unwrap_or_default()
    }

    fn unit_cell(self, judge: Judge, unit: &Unit) -> Option<String> {
        match self {
            Column::Look => Some(judge.look_name(&unit.look).into()),
            Column::Pick(slot) => Some(judge.picks(unit)[slot].map_or("–".into(), |pick| pick.title())),
            Column::Picks => {
                let names: Vec<String> = judge.picks(unit).iter().flatten().map(Pick::title).collect();
                Some(names.join(", "))
            }
            Column::Points => Some(judge.points(unit).to_string()),
            _ => None,
        }
    }

    fn ability_cell(self, judge: Judge, pick: &Pick) -> Option<String> {
        match self {
            Column::Slot => Some(judge.rules.slot_name(pick.slot_word()).into()),
            Column::Summary => Some(summary(judge, pick)),
            Column::Points => Some(pick.cost_text(judge.rules.slot_cost(pick.slot_word()))),
            _ => None,
        }
    }

    fn icon_cell(self, icon: &Icon) -> Option<String> {
        match self {
            Column::IconUses => Some(icon_uses(icon)),
            _ => None,
        }
    }
}

fn summary(judge: Judge, pick: &Pick) -> String {
    let what = match pick.source {
        Source::Composed(ability) => describe::grants(judge.rules, ability).join("; "),
        Source::Platform(platform) if platform.example => "Made up, not the game's".into(),
        Source::Platform(_) | Source::Listed(..) => capital(judge.rules.kind_word(Kind::Platform)),
    };
    if judge.check_ban(pick).is_some() {
        format!("Banned · {what}")
    } else {
        what
    }
}

pub fn row_glyph(judge: Judge, Place { kind, index }: Place) -> String {
    match kind {
        Kind::Unit => glyph(judge, &judge.library.units[index].look),
        Kind::Ability => glyph(judge, &judge.library.abilities[index].icon),
        Kind::Platform => String::new(),
        Kind::Icon => judge.library.icons[index].glyph.trim().into(),
    }
}

/// What fuzzy text is matched against.
pub fn search_text(judge: Judge, place: Place) -> String {
    fold(judge.library.label(place))
}

/// The records of these kinds that a search finds, best first.
pub fn search(judge: Judge, kinds: &[Kind], query: &Query) -> Vec<Place> {
    let all: Vec<Place> = kinds.iter().flat_map(|kind| judge.library.places_of(*kind)).collect();
    let names: Vec<String> = all.iter().map(|place| search_text(judge, *place)).collect();
    let mut found: Vec<Place> = search::fuzzy(&query.fuzzy, &names)
        .into_iter()
        .map(|index| all[index])
        .collect();
    if query.has_filters() {
        found.retain(|place| facets::of(judge, *place).satisfy(query));
    }
    found
}

fn known_points(judge: Judge, place: Place) -> i64 {
    match judge.pick_at(place) {
        Some(pick) => pick
            .surcharge()
            .unwrap_or(0)
            .saturating_add(judge.rules.slot_cost(pick.slot_word())),
        None if place.kind == Kind::Unit => judge.points(&judge.library.units[place.index]).known(),
        None => 0,
    }
}

/// How a list is sorted. The file's own order never changes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Order {
    #[default]
    Added,
    Name,
    Points,
    Verdict,
    Use,
}

impl Order {
    pub fn next(self) -> Self {
        match self {
            Order::Added => Order::Name,
            Order::Name => Order::Points,
            Order::Points => Order::Verdict,
            Order::Verdict => Order::Use,
            Order::Use => Order::Added,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Order::Added => "as added",
            Order::Name => "by name",
            Order::Points => "by points",
            Order::Verdict => "problems first",
            Order::Use => "most used first",
        }
    }

    pub fn sort(self, judge: Judge, places: &mut [Place]) {
        match self {
            Order::Added => {}
            Order::Name => places.sort_by_cached_key(|place| search_text(judge, *place)),
            Order::Points => places.sort_by_cached_key(|place| Reverse(known_points(judge, *place))),
            Order::Verdict => places.sort_by_cached_key(|place| Reverse(judge.verdict(*place))),
            Order::Use => places.sort_by_cached_key(|place| Reverse(judge.users(judge.library.id(*place)).len())),
        }
    }
}
