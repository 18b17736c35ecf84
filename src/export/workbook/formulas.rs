//! The columns that follow a co-author's edits: each unit's points, and what its abilities do.
//!
//! A formula is saved with its result, for the viewers that do not calculate.

use rust_xlsxwriter::column_number_to_name;

use super::{ABILITIES_SHEET, PLATFORM_SHEET, columns_of};
use crate::model::{Field, GrantField, Kind, Place, Record, UseCost};
use crate::notation::sheet::column::{Column, NAME, Part};
use crate::notation::sheet::value::plain;
use crate::roster::sheet::cells;
use crate::rules::pick::EXAMPLE_MARK;
use crate::rules::{Judge, Source};

pub(super) struct Calculated {
    pub heading: &'static str,
    pub width: f64,
    /// With `ROW_NUMBER` in the place of its row's number.
    pub formula: String,
    /// One for each record.
    pub results: Vec<String>,
}

/// No text in a formula has this character.
pub(super) const ROW_NUMBER: &str = "\u{1}";
pub(super) const IN_A_UNITS_ROW: usize = 3;

fn literal(text: &str) -> String {
    format!("\"{}\"", plain(text).replace('"', "\"\""))
}

/// The columns of one sheet.
struct Columns(Vec<Column>);

impl Columns {
    fn letters(&self, column: impl Into<Column>) -> String {
        let column = column.into();
        column_number_to_name(self.0.iter().position(|other| *other == column).unwrap_or(0) as u16)
    }

    /// In the formula's own row.
    fn cell(&self, column: impl Into<Column>) -> String {
        format!("${}{ROW_NUMBER}", self.letters(column))
    }

    fn whole(&self, sheet: &str, part: Part) -> String {
        format!("{sheet}!${0}:${0}", self.letters(part))
    }
}

/// The cells that an ability's words are made of, each with what stands before it.
fn word_pieces(judge: Judge) -> Vec<(String, Part)> {
    let mut pieces = Vec::new();
    for part in Part::of_grants(judge.rules) {
        let lead = match part {
            Part::Field(Field::Grant(0, GrantField::Buff)) => String::new(),
            Part::Field(Field::Grant(_, GrantField::Buff)) => "; ".into(),
            Part::Field(Field::Grant(_, GrantField::Target)) => " on ".into(),
            Part::Field(Field::Grant(_, field)) => format!(", {} ", field.key()),
            _ => continue,
        };
        pieces.push((lead, part));
    }
    for (lead, cost) in [("; BP cost ", UseCost::BpCost), ("; cooldown ", UseCost::Cooldown)] {
        pieces.push((lead.into(), Part::Field(cost.field())));
    }
    pieces
}

fn words(judge: Judge, pieces: &[(String, Part)], ability: &Record) -> String {
    let mut words = String::new();
    for (lead, part) in pieces {
        let cell = cells::text(judge, ability, *part);
        if !cell.is_empty() && cell != "0" {
            words += &format!("{lead}{cell}");
        }
    }
    words
}

pub(super) fn of_abilities(judge: Judge) -> Vec<Calculated> {
    let columns = Columns(columns_of(judge, Kind::Ability));
    let pieces = word_pieces(judge);
    let mut terms = Vec::new();
    for (lead, part) in &pieces {
        let cell = columns.cell(*part);
        terms.push(format!("IF(OR({cell}=\"\",{cell}=0),\"\",\"{lead}\"&{cell})"));
    }
    let abilities = judge.library.places_of(Kind::Ability);
    vec![Calculated {
        heading: "In words",
        width: 50.0,
        formula: terms.join("&"),
        results: abilities
            .map(|place| words(judge, &pieces, &judge.library.record(place)))
            .collect(),
    }]
}

/// The points, whether they fit, and a line for each ability.
fn unit_results(judge: Judge, pieces: &[(String, Part)], place: Place) -> [String; IN_A_UNITS_ROW] {
    let unit = &judge.library.units[place.index];
    if unit.slots.is_empty() {
        return Default::default();
    }
    let picks = judge.picks(unit);
    let mut lines = Vec::new();
    let mut is_known = true;
    for (slot, pick) in judge.slots().iter().zip(&picks) {
        let what = match pick.map(|pick| pick.source) {
            Some(Source::Composed(ability)) => words(judge, pieces, &Record::Ability(ability.clone())),
            Some(Source::Platform(platform)) => plain(&platform.description),
            _ => String::new(),
        };
        lines.push(format!("{}: {what}", plain(&slot.name)));
        is_known &= pick.map_or(unit.slots.get(&slot.key).is_none(), |pick| pick.surcharge().is_some());
    }
    let points = judge.total(&picks).known();
    let check = match judge.options.cap() {
        Some(cap) if points > cap => format!("over by {}", points - cap),
        _ if is_known => "fits".into(),
        _ => "unchecked".into(),
    };
    [points.to_string(), check, lines.join("\n")]
}

pub(super) fn of_units(judge: Judge) -> Vec<Calculated> {
    let [units, abilities, platform] =
        [Kind::Unit, Kind::Ability, Kind::Platform].map(|kind| Columns(columns_of(judge, kind)));
    let (mut names, mut surcharges, mut are_known, mut lines) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (index, slot) in judge.slots().iter().enumerate() {
        let name = units.cell(Column::in_slot(index, NAME));
        // MATCH would take these three signs in a name for wildcards.
        let mut wanted = format!("SUBSTITUTE({name},\"{EXAMPLE_MARK}\",\"\")");
        for sign in ["~", "*", "?"] {
            wanted = format!("SUBSTITUTE({wanted},\"{sign}\",\"~{sign}\")");
        }
        let look_up = |columns: &Columns, sheet: &str, part: Part| {
            format!(
                "INDEX({},MATCH({wanted},{},0))",
                columns.whole(sheet, part),
                columns.whole(sheet, NAME)
            )
        };
        let surcharge = look_up(&platform, PLATFORM_SHEET, Part::Field(Field::Surcharge));
        let description = look_up(&platform, PLATFORM_SHEET, Part::Field(Field::Description));
        let in_words = look_up(&abilities, ABILITIES_SHEET, Part::Derived);
        surcharges.push(format!("IFERROR(N({surcharge}),0)"));
        are_known.push(format!(
            "OR({name}=\"\",ISNUMBER({surcharge}),NOT(ISERROR({in_words})))"
        ));
        lines.push(format!(
            "{}&\": \"&IF({name}=\"\",\"\",IFERROR({in_words},IFERROR({description}&\"\",\"\")))",
            literal(&slot.name)
        ));
        names.push(name);
    }
    let unless_blank = |formula: String| format!("IF({}=\"\",\"\",{formula})", names.join("&"));
    let base = judge.total(&vec![None; judge.slots().len()]).known();
    let points = units.cell(Part::Derived);
    let mut check = format!("IF(AND({}),\"fits\",\"unchecked\")", are_known.join(","));
    if let Some(cap) = judge.options.cap() {
        check = format!("IF({points}>{cap},\"over by \"&({points}-{cap}),{check})");
    }

    let mut columns = [
        ("Points", 8.0, format!("{base}+{}", surcharges.join("+"))),
        ("Budget check", 12.0, check),
        ("What they do", 90.0, lines.join("&CHAR(10)&")),
    ]
    .map(|(heading, width, formula)| Calculated {
        heading,
        width,
        formula: unless_blank(formula),
        results: Vec::new(),
    });
    let pieces = word_pieces(judge);
    for place in judge.library.places_of(Kind::Unit) {
        for (column, result) in columns.iter_mut().zip(unit_results(judge, &pieces, place)) {
            column.results.push(result);
        }
    }
    columns.into()
}
