//! The cell that says which export a row is from: its version, then as JSON any records that the row's other cells
//! do not give in full, such as one with unknown keys. Nobody reads that cell, so it holds nothing private.

use super::{Table, apply, cells};
use crate::model::{Field, Kind, Record, Unit};
use crate::notation::json;
use crate::notation::sheet::column::{ID, Part};
use crate::rules::Judge;

/// The record without its notes, under whatever key they are kept. Of an idea, only the ids are left, which tell
/// abilities of one name apart.
pub fn public_part(mut record: Record) -> Record {
    if let Record::Unit(unit) = &mut record
        && unit.is_idea()
    {
        *unit = Unit {
            id: unit.id.clone(),
            slots: unit.slots.clone(),
            ..Unit::default()
        };
    }
    Field::Notes.set_text(&mut record, "");
    let is_private = |key: &str| matches!(key.trim_start_matches("old_"), "notes" | "idea");
    record.extra_mut().retain(|key, _| !is_private(key));
    record
}

pub fn write(version: &str, records: &[Record]) -> String {
    if records.is_empty() {
        return version.to_owned();
    }
    // Our types have text keys only, so they always make JSON.
    let json = json::escape_unsafe(&serde_json::to_string(records).unwrap_or_default());
    // A semicolon could start a cell of its own, and so would need a guard.
    format!("{version} {}", json.replace(';', "\\u003b"))
}

/// Whether these parts, read into a new record, give this one. A unit's abilities are not looked at.
pub fn is_whole_in(judge: Judge, record: &Record, parts: &[Part]) -> bool {
    let mut row = apply::Cells::default();
    for part in parts {
        row.add(*part, &cells::text(judge, record, *part));
    }
    let mut copy = apply::blank(judge, record.kind(), &Field::Slot.text(record));
    *copy.id_mut() = row.get(ID).into();
    let mistakes = apply::cells(judge, &mut copy, &row, &row);
    if let (Record::Unit(copy), Record::Unit(unit)) = (&mut copy, record) {
        copy.slots = unit.slots.clone();
    }
    mistakes.is_empty() && copy == *record
}

/// What the stamps of some tables hold.
#[derive(Default)]
pub struct Stamps {
    pub versions: Vec<String>,
    pub records: Vec<Record>,
}

impl Stamps {
    pub fn of(tables: &[Table]) -> Stamps {
        const MOST_VERSIONS: usize = 50;
        let mut stamps = Stamps::default();
        for table in tables {
            let Some(column) = table.position(Part::Stamp.into()) else {
                continue;
            };
            for row in table.rows() {
                let (version, json) = row.cell(column).split_once(' ').unwrap_or((row.cell(column), ""));
                let is_new = !version.is_empty() && !stamps.versions.iter().any(|seen| seen == version);
                if is_new && stamps.versions.len() < MOST_VERSIONS {
                    stamps.versions.push(version.to_owned());
                }
                // If it was cut or altered, the other cells still give the record.
                stamps
                    .records
                    .extend(serde_json::from_str::<Vec<Record>>(json).unwrap_or_default());
            }
        }
        stamps
    }

    pub fn icon_ids(&self) -> impl Iterator<Item = &str> {
        self.records
            .iter()
            .filter(|record| record.kind() == Kind::Icon)
            .map(|icon| &**icon.id())
    }
}
