//! One row a unit, for a spreadsheet.

use crate::model::text::{capital, clean};
use crate::model::{Kind, Place};
use crate::roster::view::card::Card;
use crate::rules::Judge;

/// A leading apostrophe stops a spreadsheet from running text as a formula, or turning it into a date or a number.
fn text(value: &str) -> String {
    let value = clean(value.trim());
    let formula = value.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let figure = value.starts_with(|c: char| c.is_ascii_digit())
        && !value.contains(|c: char| c.is_alphabetic() && c != 'e' && c != 'E');
    if formula || figure {
        format!("'{value}")
    } else {
        value.into_owned()
    }
}

pub(super) fn table(judge: Judge, chosen: Option<&[Place]>) -> String {
    let mut heading = vec![
        "Id".into(),
        "Name".into(),
        "Flavour".into(),
        capital(&judge.rules.terms.look),
    ];
    heading.extend(
        judge
            .slots()
            .iter()
            .flat_map(|slot| [slot.name.clone(), format!("{} details", slot.name)]),
    );
    heading.extend(["Points", "Points known", "Verdict"].map(String::from));
    let places: Vec<Place> = chosen.map_or_else(|| judge.library.places().collect(), <[Place]>::to_vec);
    let rows = places
        .into_iter()
        .filter(|place| place.kind == Kind::Unit)
        .map(|place| {
            let unit = &judge.library.units[place.index];
            let card = Card::of(judge, &judge.library.record(place));
            let total = card.total.unwrap_or_default();
            let mut row = Vec::from([&*unit.id, &unit.name, &unit.flavour, judge.look_name(&unit.look)].map(text));
            row.extend(
                card.abilities
                    .iter()
                    .flat_map(|entry| [text(&entry.name), text(&entry.lines.join("; "))]),
            );
            row.extend([
                total.known().to_string(),
                if total.open { "no" } else { "yes" }.into(),
                judge.verdict(place).word().into(),
            ]);
            row
        });
    // Excel reads UTF-8 only after a byte order mark.
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from("\u{feff}"));
    // Writing equal rows to memory cannot fail.
    let _ = [heading.iter().map(|own| text(own)).collect()]
        .into_iter()
        .chain(rows)
        .try_for_each(|row| writer.write_record(row));
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}
