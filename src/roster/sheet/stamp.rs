//! The cell that says which export a row is from: its version, then as JSON any records that the row's other cells
//! do not give in full, such as one with unknown keys. Nobody reads that cell, so it holds nothing private.

use serde::{Deserialize, Serialize};

use super::{Table, apply, cells};
use crate::model::{Field, Kind, Record, Unit};
use crate::notation::json;
use crate::notation::sheet::MOST_COLUMNS;
use crate::notation::sheet::column::{ID, Part};
use crate::rules::Judge;

/// The record without what is private. Of an idea, only the ids are left, which tell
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
    record.clear_private_fields();
    record
        .extra_mut()
        .retain(|key, _| key.trim_start_matches("old_") != "idea");
    record
}

/// The JSON of a stamp. It is only the list of records where it has nothing else.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Remainder {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub records: Vec<Record>,
    /// Those of the row's tags that are factions.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub factions: Vec<String>,
    /// Which of the sheet's headings are the owner's own columns.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<String>,
}

impl Remainder {
    /// If it was cut or altered, the other cells still give the record.
    fn read(json: &str) -> Remainder {
        if json.starts_with('{') {
            return serde_json::from_str(json).unwrap_or_default();
        }
        Remainder {
            records: serde_json::from_str(json).unwrap_or_default(),
            ..Remainder::default()
        }
    }
}

/// JSON that is safe in a cell.
pub fn cell_json(value: &impl Serialize) -> String {
    // Our types have text keys only, so they always make JSON.
    let json = json::escape_unsafe(&serde_json::to_string(value).unwrap_or_default());
    // A semicolon could start a cell of its own, and so would need a guard.
    json.replace(';', "\\u003b")
}

pub fn write(version: &str, remainder: &Remainder) -> String {
    if !remainder.factions.is_empty() || !remainder.columns.is_empty() {
        format!("{version} {}", cell_json(remainder))
    } else if !remainder.records.is_empty() {
        format!("{version} {}", cell_json(&remainder.records))
    } else {
        version.to_owned()
    }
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
    pub factions: Vec<String>,
    pub columns: Vec<String>,
}

/// A sheet has no more columns than this, and no roster more factions.
fn add_names(names: &mut Vec<String>, more: Vec<String>) {
    for name in more {
        if names.len() < MOST_COLUMNS && !names.contains(&name) {
            names.push(name);
        }
    }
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
                let remainder = Remainder::read(json);
                stamps.records.extend(remainder.records);
                add_names(&mut stamps.factions, remainder.factions);
                add_names(&mut stamps.columns, remainder.columns);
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
