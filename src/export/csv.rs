//! One row a unit, for a spreadsheet.

use crate::model::text::clean;
use crate::model::{Field, Kind, Place};
use crate::roster::view::card::Card;
use crate::roster::view::listing;
use crate::rules::Judge;

/// A leading apostrophe stops a spreadsheet from running text as a formula, or turning it into a date or a number.
fn text(value: &str) -> String {
    let value = clean(value.trim());
    let is_formula = value.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_figure = value.starts_with(|c: char| c.is_ascii_digit())
        && !value.contains(|c: char| c.is_alphabetic() && c != 'e' && c != 'E');
    if is_formula || is_figure {
        format!("'{value}")
    } else {
        value.into_owned()
    }
}

/// Scripts depend on the positions of these columns, so they are spelt out rather than taken from the table of fields.
fn headings(judge: Judge) -> Vec<String> {
    let mut headings = vec!["Id".to_owned()];
    for field in [Field::Name, Field::Flavour, Field::Look] {
        headings.push(field.label(&judge.rules.terms));
    }
    for slot in judge.slots() {
        headings.push(slot.name.clone());
        headings.push(format!("{} details", slot.name));
    }
    headings.extend(["Points", "Points known", "Verdict"].map(String::from));
    headings.iter().map(|heading| text(heading)).collect()
}

fn row(judge: Judge, place: Place) -> Vec<String> {
    let unit = &judge.library.units[place.index];
    let card = Card::of(judge, &judge.library.record(place));
    let mut row = vec![
        text(&unit.id),
        text(&unit.name),
        text(&unit.flavour),
        text(judge.look_name(&unit.look)),
    ];
    for ability in &card.abilities {
        row.push(text(&ability.name));
        row.push(text(&ability.lines.join("; ")));
    }
    let total = card.total.unwrap_or_default();
    row.push(total.known().to_string());
    row.push(if total.open { "no" } else { "yes" }.into());
    row.push(listing::verdict_word(judge, place).into());
    row
}

pub(super) fn table(judge: Judge, chosen: Option<&[Place]>) -> String {
    let places = chosen.map_or_else(|| judge.library.places().collect(), <[Place]>::to_vec);
    // Excel reads UTF-8 only after a byte order mark.
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from("\u{feff}"));
    // Writing equal rows to memory cannot fail.
    let _ = writer.write_record(headings(judge));
    for place in places.into_iter().filter(|place| place.kind == Kind::Unit) {
        let _ = writer.write_record(row(judge, place));
    }
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}
