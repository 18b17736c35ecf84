//! A library as tables of cells, for a CSV file or a workbook.

use std::cell::RefCell;

use foldhash::HashMap;

use crate::model::{Field, Kind, Mode, Place, Record, Unit};
use crate::notation::sheet::column::{Column, GRANTS, ID, NAME, Part};
use crate::notation::sheet::value::{name_key, plain};
use crate::roster::sheet::cells;
use crate::roster::sheet::stamp::{self, Remainder};
use crate::rules::Judge;

/// How a table gives an ability's grants.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Grants {
    InWords,
    ByField,
}

/// Writes the rows of a library that is on its way out.
pub(super) struct Grid<'a> {
    pub judge: Judge<'a>,
    /// How many abilities have each name.
    namesakes: HashMap<String, usize>,
    /// Whether a unit's row gives an ability in full, for those that have been tried. Many units may have one.
    whole_in_line: RefCell<HashMap<Place, bool>>,
}

/// The parts that give an ability of either kind in full.
pub(super) fn ability_parts(judge: Judge, grants: Grants) -> Vec<Part> {
    let mut parts = [Field::Name, Field::Slot, Field::BpCost, Field::Cooldown]
        .map(Part::Field)
        .to_vec();
    match grants {
        Grants::InWords => parts.push(GRANTS),
        Grants::ByField => parts.extend(Part::of_grants(judge.rules)),
    }
    let fields = [Field::Description, Field::Icon, Field::Tags, Field::Notes];
    parts.extend(fields.map(Part::Field));
    if grants == Grants::InWords {
        parts.extend([Part::Source, Part::Field(Field::Surcharge)]);
    }
    parts.extend(own_parts(judge));
    parts.push(ID);
    parts
}

pub(super) fn own_parts(judge: Judge) -> impl Iterator<Item = Part> {
    (0..judge.own_columns().len()).map(Part::Own)
}

/// Whether a cell is for the spreadsheet to hold as a number.
pub(super) fn is_number(column: Column, cell: &str) -> bool {
    match column.part {
        // A spreadsheet keeps 15 digits, and shows 2.0 as 2.
        Part::Own(_) => {
            cell.len() <= 15
                && cell
                    .parse::<f64>()
                    .is_ok_and(|number| number.is_finite() && number.to_string() == cell)
        }
        part => part.is_number(),
    }
}

impl<'a> Grid<'a> {
    pub fn new(judge: Judge<'a>) -> Self {
        let mut namesakes = HashMap::default();
        for pick in judge.all_picks() {
            *namesakes.entry(name_key(pick.name())).or_default() += 1;
        }
        Grid {
            judge,
            namesakes,
            whole_in_line: RefCell::default(),
        }
    }

    fn picked(&self, unit: &Unit, slot: usize) -> Option<Place> {
        let place = self.judge.place(unit.slots.get(&self.judge.rules.slots[slot].key)?)?;
        matches!(place.kind, Kind::Ability | Kind::Platform).then_some(place)
    }

    /// Whether each ability's name leads back to it.
    fn names_suffice(&self, unit: &Unit) -> bool {
        let is_found_by_name = |id: &str| {
            self.judge.pick(id).is_some_and(|pick| {
                plain(pick.name()) == pick.name() && self.namesakes.get(&name_key(pick.name())) == Some(&1)
            })
        };
        unit.slots.keys().all(|key| self.judge.has_slot(key)) && unit.slots.ids().all(is_found_by_name)
    }

    /// The records that a row's other cells do not give in full.
    fn remainder(&self, record: &Record, columns: &[Column], with_icons: bool) -> Vec<Record> {
        let library = self.judge.library;
        let parts_in = |slot: Option<usize>| -> Vec<Part> {
            let here = columns
                .iter()
                .filter(|column| column.slot == slot && column.part != Part::Details);
            here.map(|column| column.part).collect()
        };
        let is_whole_in = |record: &Record, parts: &[Part]| {
            stamp::is_whole_in(self.judge, &stamp::public_part(record.clone()), parts)
        };
        let lacks_names = matches!(record, Record::Unit(unit) if !self.names_suffice(unit));
        let mut described = vec![(record.clone(), !lacks_names && is_whole_in(record, &parts_in(None)))];
        if let Record::Unit(unit) = record {
            let mut tried = self.whole_in_line.borrow_mut();
            for slot in 0..self.judge.rules.slots.len() {
                let parts = parts_in(Some(slot));
                if let Some(place) = self.picked(unit, slot)
                    && parts.contains(&ID)
                {
                    let ability = library.record(place);
                    let is_whole = *tried.entry(place).or_insert_with(|| is_whole_in(&ability, &parts));
                    // A row gives no ability's slot, so one that stands in another must bring its own.
                    let fits = Field::Slot.text(&ability) == self.judge.rules.slots[slot].takes;
                    described.push((ability, is_whole && fits));
                }
            }
        }
        let mut remainder = Vec::new();
        for (record, is_whole) in described {
            if with_icons {
                let icons = record.references().filter_map(|id| self.judge.place_of(Kind::Icon, id));
                remainder.extend(icons.map(|place| library.record(place)));
            }
            if !is_whole {
                remainder.push(record);
            }
        }
        remainder.into_iter().map(stamp::public_part).collect()
    }

    fn cell(&self, record: &Record, column: Column) -> String {
        let (Some(slot), Record::Unit(unit)) = (column.slot, record) else {
            return cells::text(self.judge, record, column.part);
        };
        let id = unit.slots.get(&self.judge.rules.slots[slot].key).unwrap_or_default();
        match (column.part, self.judge.pick(id), self.picked(unit, slot)) {
            (NAME, ..) => cells::pick_text(self.judge, unit, slot),
            (Part::Details, Some(pick), _) => plain(&cells::details(self.judge, &pick)),
            (ID, Some(pick), _) => plain(pick.id()),
            (part, _, Some(place)) => cells::text(self.judge, &self.judge.library.record(place), part),
            _ => String::new(),
        }
    }

    fn faction_of(&self, record: &Record) -> Option<String> {
        let Record::Unit(unit) = record else { return None };
        self.judge.library.faction_of(unit).map(String::from)
    }

    /// `with_icons` is for a file that has no table of icons.
    pub fn row(&self, record: &Record, columns: &[Column], with_icons: bool) -> Vec<String> {
        let version = self.judge.library.versions().first().map_or("v", String::as_str);
        let cell = |column: &Column| match column.part {
            Part::Stamp => {
                let remainder = Remainder {
                    records: self.remainder(record, columns, with_icons),
                    factions: Vec::from_iter(self.faction_of(record)),
                    columns: self.judge.own_columns().to_vec(),
                };
                stamp::write(version, &remainder)
            }
            _ => self.cell(record, *column),
        };
        columns.iter().map(cell).collect()
    }

    /// The columns in which a unit's row gives the ability in a slot.
    pub fn columns_in_slot(&self, slot: usize) -> Vec<Column> {
        let mut parts = match self.judge.rules.mode() {
            Mode::Compose => ability_parts(self.judge, Grants::InWords),
            Mode::Catalog => vec![NAME, Part::Details, ID],
        };
        parts.retain(|part| part.can_be_in_a_slot());
        // Three more columns for each of the owner's would mostly be empty.
        let library = self.judge.library;
        for (index, name) in self.judge.own_columns().iter().enumerate() {
            let mut abilities = library
                .units
                .iter()
                .filter_map(|unit| library.own(self.picked(unit, slot)?));
            if abilities.any(|values| values.contains_key(name)) {
                parts.insert(parts.len() - 1, Part::Own(index));
            }
        }
        parts.into_iter().map(|part| Column::in_slot(slot, part)).collect()
    }
}
