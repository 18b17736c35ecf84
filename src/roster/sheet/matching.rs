//! Which record each row means, in a table with ids.
//!
//! Sorting or shifting only some columns leaves the ids beside other rows. So an id is trusted only if the row's name
//! agrees with it, or, after a rename, the row's other cells do.

use std::cmp::Reverse;

use foldhash::HashSet;

use super::reader::{Mention, Reader};
use super::{Table, cells};
use crate::model::text::quote;
use crate::model::{Field, Kind, Place, Record, Severity};
use crate::notation::sheet::column::{ID, NAME, Part};
use crate::notation::sheet::layout::Subject;

/// Of records with one name, so that a sheet full of them does not take quadratic time.
const MOST_NAMESAKES: usize = 20;

pub(super) fn can_be(subject: Subject, kind: Kind) -> bool {
    match subject {
        Subject::Records(Kind::Ability) => matches!(kind, Kind::Ability | Kind::Platform),
        Subject::Records(only) => kind == only,
        Subject::Any => kind != Kind::Icon,
        Subject::Glossary => false,
    }
}

/// How a row's cells compare with a record's, apart from its name and id.
#[derive(Clone, Copy, Default)]
struct Likeness {
    same: i32,
    changed: i32,
    /// Where the record has nothing.
    added: i32,
}

impl Likeness {
    fn score(self) -> i32 {
        self.same - self.changed - self.added
    }

    fn is_exact(self) -> bool {
        self.changed + self.added == 0
    }

    fn is_close(self) -> bool {
        self.same > self.changed || self.changed == 0
    }
}

/// The matches of one table so far. Rows are counted by their index among its mentions.
struct Matches {
    /// The record that each row's id names.
    by_id: Vec<Option<Place>>,
    found: Vec<Option<Place>>,
    taken: HashSet<Place>,
    /// The first row whose id is evidently another row's.
    first_slipped: Option<usize>,
}

impl Matches {
    fn take(&mut self, row: usize, place: Place) {
        self.found[row] = Some(place);
        self.taken.insert(place);
    }

    fn free_by_id(&self, row: usize) -> Option<Place> {
        self.by_id[row].filter(|place| !self.taken.contains(place))
    }
}

impl Reader<'_> {
    pub(super) fn doubt(&mut self, place: Place, mention: &Mention, reason: String) {
        if !self.is_new(place) {
            self.doubtful.insert(place);
        }
        self.report(Severity::Warning, mention.origin, NAME, reason);
    }

    fn likeness(&self, mention: &Mention, place: Place) -> Likeness {
        let table = &self.tables[mention.origin.table];
        let record = self.library.record(place);
        let mut likeness = Likeness::default();
        let Some(row) = table.sheet.row(mention.origin.row) else {
            return likeness;
        };
        for (index, column) in table.layout.columns.iter().enumerate() {
            let cell = row.cell(index);
            let says_nothing =
                !mention.is_exported || column.part == Part::Field(Field::Notes) || !row.errors.is_empty();
            if cell.is_empty() && says_nothing {
                continue;
            }
            let (had_one, is_same) = match (column.slot, column.part, &record) {
                (Some(slot), NAME | ID, Record::Unit(unit)) => {
                    let id = unit.slots.get(&self.start.rules.slots[slot].key).unwrap_or_default();
                    let is_renamed = self.with_id(id).is_some_and(|ability| self.has_name(ability, cell));
                    (
                        !id.is_empty(),
                        is_renamed || cell == id || cell == cells::pick_text(self.start, unit, slot),
                    )
                }
                (None, Part::Field(field), _) if !matches!(field, Field::Name | Field::Id) => {
                    let text = cells::text(self.start, &record, column.part);
                    (!text.is_empty(), text == cell)
                }
                _ => continue,
            };
            match (had_one, is_same) {
                (true, true) => likeness.same += 1,
                (true, false) => likeness.changed += 1,
                (false, false) => likeness.added += 1,
                (false, true) => {}
            }
        }
        likeness
    }

    /// The record that the row is most like, and of those that tie, the first.
    pub(super) fn likeliest(&self, mention: &Mention, places: impl IntoIterator<Item = Place>) -> Option<Place> {
        places
            .into_iter()
            .min_by_key(|place| Reverse(self.likeness(mention, *place).score()))
    }

    fn agrees_with_id(&self, mention: &Mention, place: Place) -> bool {
        let named = self.named(mention.cells.get(NAME));
        let namesakes = named.iter().copied().take(MOST_NAMESAKES);
        let mut namesakes = namesakes
            .filter(|other| other.kind == place.kind && *other != place)
            .peekable();
        named.contains(&place)
            && (namesakes.peek().is_none()
                || self.likeness(mention, place).is_exact()
                || self.likeliest(mention, [place].into_iter().chain(namesakes)) == Some(place))
    }

    /// The rows that have the name of one record and the id of another, or none. Returns those that have a new name.
    fn match_by_name(&self, subject: Subject, mentions: &[Mention], matches: &mut Matches) -> Vec<usize> {
        let mut renamed = Vec::new();
        for (row, mention) in mentions.iter().enumerate() {
            let has_id = matches.by_id[row].is_some();
            if matches.found[row].is_some() || (!has_id && mention.cells.gives(ID)) {
                continue;
            }
            let named = self.named(mention.cells.get(NAME));
            let mut candidates: Vec<Place> = named.iter().copied().take(MOST_NAMESAKES).collect();
            candidates.retain(|place| {
                let has_id_elsewhere = self.ids_in_sheets.contains(&**self.library.id(*place));
                can_be(subject, place.kind) && !matches.taken.contains(place) && (has_id || has_id_elsewhere)
            });
            if candidates.is_empty() {
                renamed.extend((has_id || named.is_empty()).then_some(row));
            } else if let Some(place) = self.likeliest(mention, candidates.into_iter().chain(matches.free_by_id(row))) {
                matches.take(row, place);
                matches.first_slipped.get_or_insert(row);
            }
        }
        renamed
    }

    /// The record without a row that a renamed row is more like than the one that its id names.
    fn better_match(&mut self, mention: &Mention, own: Option<Likeness>, free: Vec<Place>) -> Option<Place> {
        self.comparisons_left = self.comparisons_left.saturating_sub(free.len());
        let best = self.likeliest(mention, free)?;
        let likeness = self.likeness(mention, best);
        let is_better = own.is_none_or(|other| likeness.score() > other.score());
        (is_better && likeness.same > likeness.changed).then_some(best)
    }

    fn match_renamed(&mut self, mentions: &[Mention], mut rows: Vec<usize>, listed: &[Place], matches: &mut Matches) {
        // The surest go first, so that an edited copy of a row does not take the record from it.
        rows.sort_by_cached_key(|row| {
            Reverse(
                matches
                    .free_by_id(*row)
                    .map(|place| self.likeness(&mentions[*row], place).score()),
            )
        });
        for row in rows {
            let mention = &mentions[row];
            let own = matches.by_id[row].map(|place| self.likeness(mention, place));
            let has_slipped = matches.first_slipped.is_some();
            let is_plain = !has_slipped && own.is_none_or(Likeness::is_exact);
            let is_unchecked = !is_plain && self.comparisons_left == 0;
            if !is_plain && !is_unchecked {
                let free = listed.iter().copied().filter(|place| !matches.taken.contains(place));
                if let Some(place) = self.better_match(mention, own, free.collect()) {
                    let old = quote(self.library.label(place));
                    self.doubt(
                        place,
                        mention,
                        format!("This row looks like {old} renamed, but does not have its id."),
                    );
                    matches.take(row, place);
                    matches.first_slipped.get_or_insert(row);
                    continue;
                }
            }
            let is_close = own.is_some_and(Likeness::is_close);
            let trusts_its_id = is_close || !has_slipped;
            if trusts_its_id && let Some(place) = matches.free_by_id(row) {
                matches.take(row, place);
                let has_lost_its_name = mention.is_exported
                    && mention.cells.0.get(&NAME).is_some_and(String::is_empty)
                    && !self.library.record_name(place).is_blank();
                if !is_close || is_unchecked || has_lost_its_name {
                    let old = quote(self.library.label(place));
                    let reason = format!("This row has the id of {old}, but may have been typed over or cleared.");
                    self.doubt(place, mention, reason);
                }
            }
        }
    }

    /// The record of each row, where the ids have a say. The other rows go by their names, or are new.
    pub(super) fn match_ids(&mut self, table: &Table, mentions: &[Mention]) -> Vec<Option<Place>> {
        let subject = table.layout.subject();
        let with_id = |id: &str| self.with_id(id).filter(|place| can_be(subject, place.kind));
        let by_id: Vec<Option<Place>> = mentions.iter().map(|mention| with_id(mention.cells.get(ID))).collect();
        if !table.layout.has(NAME) {
            return by_id;
        }
        let Some(id_column) = table.position(ID.into()) else {
            return by_id;
        };
        let mut matches = Matches {
            found: vec![None; by_id.len()],
            by_id,
            taken: HashSet::default(),
            first_slipped: None,
        };
        let mut others = Vec::new();
        for (row, mention) in mentions.iter().enumerate() {
            match matches.by_id[row] {
                Some(place) if self.agrees_with_id(mention, place) => matches.take(row, place),
                _ => others.push(row),
            }
        }
        if others.is_empty() {
            return matches.found;
        }
        let renamed = self.match_by_name(subject, mentions, &mut matches);
        // A row that was cleared counts too, since its id may be that of the row above.
        let mut listed: Vec<Place> = table.rows().filter_map(|row| with_id(row.cell(id_column))).collect();
        listed.retain(|place| !matches.taken.contains(place));
        self.match_renamed(mentions, renamed, &listed, &mut matches);

        if let Some(row) = matches.first_slipped {
            self.doubtful
                .extend(others.into_iter().filter_map(|row| matches.found[row]));
            let message = "Some ids stand beside other rows, as after sorting or shifting only some of the columns. \
                           Those rows are matched by their names and cells, and change nothing unasked.";
            self.report(Severity::Warning, mentions[row].origin, ID, message.into());
        }
        matches.found
    }
}
