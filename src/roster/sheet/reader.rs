//! The records that a sheet's rows have described so far, and finding the one that a row means.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::apply::{self, Cells};
use super::stamp::Stamps;
use super::{Origin, Problem, Reading, Table, Tables, cells};
use crate::model::own::OwnColumn;
use crate::model::text::quote;
use crate::model::{Field, Kind, Library, Place, Record, Ruleset, Severity, Text, Value};
use crate::notation::sheet::column::{Column, GRANTS, ID, NAME, Part};
use crate::notation::sheet::layout::Subject;
use crate::notation::sheet::value;
use crate::roster::change::ids::Ids;
use crate::rules::{Judge, describe};

/// The cells about one record, and where they are.
pub(super) struct Mention {
    pub origin: Origin,
    pub cells: Cells,
    /// Only in a row that Kitsmith wrote does an empty cell mean that someone emptied it.
    pub is_exported: bool,
}

pub(super) struct Reader<'a> {
    /// For the library as the sheet's author knew it.
    pub start: Judge<'a>,
    pub tables: &'a [Table],
    /// The start, with what the rows have said so far.
    pub library: Library,
    pub ids: Ids,
    pub ids_in_sheets: HashSet<&'a str>,
    by_id: HashMap<String, Place>,
    by_name: HashMap<String, Vec<Place>>,
    /// The first row that is about each record.
    pub origins: BTreeMap<Place, Origin>,
    /// The row that changed each part, and to what.
    written: HashMap<(Place, Part), (usize, String)>,
    /// For each record of mine that a row found by its name alone, the parts that the row gives.
    namesakes: HashMap<Place, Vec<Part>>,
    pub problems: Vec<(Origin, Problem)>,
    /// As in `Reading`.
    pub doubtful: HashSet<Place>,
    /// The units of which no row says whether they are ideas.
    pub ideas_unless_filled: HashSet<Place>,
    /// How many more pairs of names may be compared for typos, which would otherwise take quadratic time.
    pub comparisons_left: usize,
}

impl Reader<'_> {
    pub fn report(&mut self, severity: Severity, origin: Origin, part: Part, message: String) {
        let table = &self.tables[origin.table];
        let column = table.position(Column {
            slot: origin.slot,
            part,
        });
        let spot = table.spot(Some(origin.row), column);
        self.problems.push((
            origin,
            Problem {
                severity,
                spot,
                message,
            },
        ));
    }

    pub fn with_id(&self, id: &str) -> Option<Place> {
        self.by_id.get(id).copied()
    }

    pub fn named(&self, name: &str) -> &[Place] {
        self.by_name.get(&value::name_key(name)).map_or(&[], Vec::as_slice)
    }

    pub fn has_name(&self, place: Place, name: &str) -> bool {
        self.named(name).contains(&place)
    }

    pub fn is_new(&self, place: Place) -> bool {
        place.index >= self.start.library.count(place.kind)
    }

    fn note_name(&mut self, name: &str, place: Place) {
        let places = self.by_name.entry(value::name_key(&value::plain(name))).or_default();
        if !name.trim().is_empty() && places.last() != Some(&place) {
            places.push(place);
        }
    }

    fn note(&mut self, place: Place) {
        let name = self.library.record_name(place).clone();
        self.note_name(&name, place);
        if !self.library.id(place).is_blank() {
            self.by_id.entry(self.library.id(place).to_string()).or_insert(place);
        }
    }

    /// It gets the row's id, if that is free.
    pub fn create(&mut self, kind: Kind, slot_word: &str, mention: &Mention) -> Place {
        let mut record = apply::blank(self.start, kind, slot_word);
        *record.name_mut() = Text::from(mention.cells.get(NAME)).trimmed();
        match mention.cells.get(ID) {
            id if id.is_empty() || self.by_id.contains_key(id) => self.ids.assign(&mut record),
            id => *record.id_mut() = id.into(),
        }
        let place = self.library.put(None, record);
        self.note(place);
        place
    }

    /// Whether the cell says what Kitsmith would have written for the record.
    pub fn is_as_written(&self, record: &Record, part: Part, text: &str) -> bool {
        let written = cells::text(self.start, record, part);
        // Earlier releases wrote these characters otherwise.
        let as_before = || {
            written
                .replace('\u{a0}', " ")
                .replace(value::is_direction_mark, "\u{fffd}")
        };
        text == written || (!written.is_ascii() && text == as_before())
    }

    fn changed_cells(&self, place: Place, mention: &Mention) -> Cells {
        let mut changed = mention.cells.clone();
        changed
            .0
            .retain(|part, text| *part != ID && (mention.is_exported || !text.is_empty()));
        if self.is_new(place) {
            changed.0.retain(|_, text| !text.is_empty());
            if changed.gives(GRANTS) {
                changed.0.remove(&Part::Details);
            }
            return changed;
        }
        let start = self.start.library.record(place);
        // A name that is only typed in another case has found its record, and does not rename it.
        let is_same_name = !mention.is_exported && self.has_name(place, mention.cells.get(NAME));
        if is_same_name {
            changed.0.remove(&NAME);
        }
        changed.0.retain(|part, text| !self.is_as_written(&start, *part, text));
        changed
    }

    /// Writes what the row changes. Where two rows change one thing in two ways, the first counts.
    pub fn write(&mut self, place: Place, mention: &Mention) {
        let origin = mention.origin;
        self.origins.entry(place).or_insert(origin);
        if !mention.is_exported && !self.is_new(place) {
            let given = mention.cells.0.keys().filter(|part| mention.cells.gives(**part));
            self.namesakes.entry(place).or_default().extend(given);
        }
        let mut changed = self.changed_cells(place, mention);
        for (part, text) in changed.0.clone() {
            let Some((row, earlier)) = self.written.get(&(place, part)) else {
                self.written.insert((place, part), (origin.row, text));
                continue;
            };
            changed.0.remove(&part);
            if *earlier != text && value::name_key(earlier) != value::name_key(&text) {
                let (name, earlier) = (quote(self.library.label(place)), quote(earlier));
                let message = format!("Row {row} has {earlier} for {name}, so {} is not taken.", quote(&text));
                self.report(Severity::Warning, origin, part, message);
            }
        }
        if changed.0.is_empty() {
            return;
        }
        let mut record = self.library.record(place);
        for (part, message) in apply::cells(self.start, &mut record, &changed, &mention.cells) {
            self.report(
                Severity::Error,
                origin,
                part,
                format!("{message} The text is kept in the notes."),
            );
        }
        self.follow_new_icons(&mut record);
        self.library.put(Some(place.index), record);
        if changed.0.contains_key(&NAME) {
            self.note(place);
        }
    }

    /// The judge of the start does not know the icons that the sheet brings.
    fn follow_new_icons(&self, record: &mut Record) {
        for field in [Field::Look, Field::Icon] {
            let text = field.text(record);
            if !text.is_empty()
                && !self.start.knows_id(&text)
                && let Some(icon) = self.named(&text).iter().find(|place| place.kind == Kind::Icon)
            {
                field.set_text(record, self.library.id(*icon));
            }
        }
    }

    fn finish(mut self) -> Reading {
        let mut reading = Reading {
            library: Library::new("", &self.start.rules.id),
            ..Reading::default()
        };
        reading.library.glossary = self.library.glossary.clone();
        reading.library.columns = self.library.columns.clone();
        for (place, origin) in &self.origins {
            let record = self.library.record(*place);
            reading.origins.insert((place.kind, record.id().to_string()), *origin);
            if let Some(given) = self.namesakes.get(place) {
                let key = (place.kind, record.id().to_string());
                reading
                    .on_their_own
                    .insert(key, on_its_own(self.start.rules, record.clone(), given));
            }
            reading.library.put(None, record);
        }
        for place in &self.doubtful {
            reading
                .doubtful
                .insert((place.kind, self.library.id(*place).to_string()));
        }
        self.problems.sort_by_key(|(origin, _)| *origin);
        reading.problems = self.problems.into_iter().map(|(_, problem)| problem).collect();
        reading
    }
}

/// Without the texts that it has only because the row was read over my record.
fn on_its_own(rules: &Ruleset, mut record: Record, given: &[Part]) -> Record {
    for field in [Field::Flavour, Field::Description, Field::Notes] {
        if !given.contains(&Part::Field(field)) {
            field.set_text(&mut record, "");
        }
    }
    if !given.contains(&Part::Field(Field::Tags)) {
        Field::Tags.set(&mut record, Value::List(Vec::new()));
    }
    if let Record::Ability(ability) = &mut record
        && ability.description.is_blank()
    {
        ability.description = describe::draft(rules, ability).into();
    }
    record
}

/// The library as the sheet's author knew it: `bases`, newest first, in place of what has changed since.
fn starting_point(mine: &Library, bases: &[&Library], stamps: &Stamps) -> Library {
    let mut start = mine.clone();
    let mut places: HashMap<String, Place> = mine.places().map(|place| (mine.id(place).to_string(), place)).collect();
    let mut put = |record: Record, replaces: bool| match places.get(&**record.id()) {
        Some(place) if replaces && place.kind == record.kind() && !record.id().is_blank() => {
            start.put(Some(place.index), record);
        }
        Some(_) => {}
        None => {
            places.insert(record.id().to_string(), start.put(None, record));
        }
    };
    for record in &stamps.records {
        put(record.clone(), false);
    }
    for library in bases.iter().rev() {
        for place in library.places() {
            put(library.record(place), true);
        }
    }
    start
}

fn reading_order(subject: Subject) -> usize {
    match subject {
        Subject::Records(kind) => Kind::NEEDED_FIRST.iter().position(|other| *other == kind).unwrap_or(0),
        Subject::Any | Subject::Glossary => Kind::ALL.len(),
    }
}

/// `bases` are what the sheet is known to have grown from, newest first.
pub fn read(mine: Judge, all: &Tables, stamps: &Stamps, bases: &[&Library]) -> Reading {
    let tables = &all.read;
    let mut library = starting_point(mine.library, bases, stamps);
    library.columns = all.own_columns.iter().map(|name| OwnColumn::named(name)).collect();
    mine.with_library(&library, |start| {
        let mut reader = Reader {
            start,
            tables,
            library: Library {
                glossary: Default::default(),
                ..library.clone()
            },
            ids: Ids::of(start.rules, &library),
            ids_in_sheets: HashSet::default(),
            by_id: HashMap::default(),
            by_name: HashMap::default(),
            origins: BTreeMap::new(),
            written: HashMap::default(),
            namesakes: HashMap::default(),
            problems: Vec::new(),
            doubtful: HashSet::default(),
            ideas_unless_filled: HashSet::default(),
            comparisons_left: 50_000,
        };
        for place in library.places() {
            reader.note(place);
        }
        // A name means the record that its author knew by it, rather than a namesake that only I have.
        let known: HashSet<&str> = bases
            .first()
            .into_iter()
            .flat_map(|base| base.places().map(|place| &**base.id(place)))
            .collect();
        for places in reader.by_name.values_mut().filter(|places| places.len() > 1) {
            let is_known = |place: &Place| known.contains(&**library.id(*place));
            let kinds: Vec<Kind> = places
                .iter()
                .filter(|place| is_known(place))
                .map(|place| place.kind)
                .collect();
            places.retain(|place| is_known(place) || !kinds.contains(&place.kind));
        }
        for icon in stamps.icon_ids().filter_map(|id| start.place(id)) {
            reader.origins.insert(
                icon,
                Origin {
                    table: 0,
                    row: 1,
                    slot: None,
                },
            );
        }
        reader.reserve_ids();

        let mut order: Vec<usize> = (0..tables.len()).collect();
        order.sort_by_key(|index| reading_order(tables[*index].layout.subject()));
        let mut picks = Vec::new();
        for index in order {
            picks.extend(reader.read_table(index));
        }
        reader.read_picks(picks);
        let mut reading = reader.finish();
        reading.library.factions.clone_from(&stamps.factions);
        reading.problems.splice(0..0, all.omissions(start.rules));
        reading
    })
}
