//! Records as rows of a table, for the home screen and `list`.

use std::cmp::Reverse;

use crate::model::text::{capital, fold};
use crate::model::{Kind, Place, Record};
use crate::roster::game::entered::{self, Standing};
use crate::roster::view::card::{glyph, icon_uses};
use crate::rules::{Judge, Source, describe};

/// The columns between a row's name and its verdict.
pub fn headings(judge: Judge, kind: Kind) -> Vec<String> {
    let mut headings = own_headings(judge, kind);
    headings.extend(shows_standing(judge, kind).then(|| "Game".into()));
    headings
}

/// Until something has been entered, every record would only say "new".
fn shows_standing(judge: Judge, kind: Kind) -> bool {
    kind != Kind::Icon && !judge.library.entered.is_empty()
}

pub fn cells(judge: Judge, place: Place) -> Vec<String> {
    let mut cells = own_cells(judge, place);
    cells.extend(
        shows_standing(judge, place.kind).then(|| entered::standing(judge, place).map_or("", Standing::word).into()),
    );
    cells
}

fn own_headings(judge: Judge, kind: Kind) -> Vec<String> {
    match kind {
        Kind::Unit if judge.rules.slots_are_alike() => {
            vec![capital(&judge.rules.terms.look), "Abilities".into(), "Pts".into()]
        }
        Kind::Unit => judge
            .slots()
            .iter()
            .map(|slot| slot.name.clone())
            .chain(["Pts".into()])
            .collect(),
        Kind::Ability | Kind::Platform => ["Slot", "What it is", "Used", "Pts"].map(String::from).into(),
        Kind::Icon => ["For", "Used"].map(String::from).into(),
    }
}

fn own_cells(judge: Judge, place: Place) -> Vec<String> {
    let used = || judge.users(judge.library.id(place)).len().to_string();
    if let Some(pick) = judge.pick_at(place) {
        let what = match pick.source {
            Source::Composed(ability) => describe::grants(judge.rules, ability).join("; "),
            Source::Platform(platform) if platform.example => "Made up, not the game's".into(),
            Source::Platform(_) | Source::Listed(..) => capital(judge.rules.kind_word(Kind::Platform)),
        };
        let what = if judge.check_ban(&pick).is_some() {
            format!("Banned · {what}")
        } else {
            what
        };
        let base = judge.rules.slot_cost(pick.slot_word());
        return vec![
            judge.rules.slot_name(pick.slot_word()).into(),
            what,
            used(),
            pick.cost_text(base),
        ];
    }
    match judge.library.record(place) {
        Record::Unit(unit) if judge.rules.slots_are_alike() => {
            let names: Vec<String> = judge.picks(&unit).iter().flatten().map(|pick| pick.title()).collect();
            vec![
                judge.look_name(&unit.look).into(),
                names.join(", "),
                judge.points(&unit).to_string(),
            ]
        }
        Record::Unit(unit) => {
            let picks = judge.picks(&unit);
            let names = picks.iter().map(|pick| pick.map_or("–".into(), |pick| pick.title()));
            names.chain([judge.points(&unit).to_string()]).collect()
        }
        Record::Icon(icon) => vec![icon_uses(&icon), used()],
        _ => Vec::new(),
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

pub fn name(judge: Judge, place: Place) -> String {
    judge
        .pick_at(place)
        .map_or_else(|| judge.library.label(place).to_owned(), |pick| pick.title())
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
        [Order::Name, Order::Points, Order::Verdict, Order::Use, Order::Added][self as usize]
    }

    pub fn label(self) -> &'static str {
        ["as added", "by name", "by points", "problems first", "most used first"][self as usize]
    }

    pub fn sort(self, judge: Judge, places: &mut [Place]) {
        let points = |place: Place| match judge.pick_at(place) {
            Some(pick) => pick
                .surcharge()
                .unwrap_or(0)
                .saturating_add(judge.rules.slot_cost(pick.slot_word())),
            None if place.kind == Kind::Unit => judge.points(&judge.library.units[place.index]).known(),
            None => 0,
        };
        match self {
            Order::Added => {}
            Order::Name => places.sort_by_cached_key(|place| search_text(judge, *place)),
            Order::Points => places.sort_by_cached_key(|place| Reverse(points(*place))),
            Order::Verdict => places.sort_by_cached_key(|place| Reverse(judge.verdict(*place))),
            Order::Use => places.sort_by_cached_key(|place| Reverse(judge.users(judge.library.id(*place)).len())),
        }
    }
}
