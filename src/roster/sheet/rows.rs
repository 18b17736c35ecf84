//! What each row of a table is about.

use super::apply::{self, Cells};
use super::cells::{MADE_UP, PLATFORM};
use super::matching::can_be;
use super::picks::PickCell;
use super::reader::{Mention, Reader};
use super::{Origin, Table};
use crate::model::text::{fold, quote};
use crate::model::{Field, Kind, Place, Severity};
use crate::notation::grant_words;
use crate::notation::sheet::SheetRow;
use crate::notation::sheet::column::{BUFF, GRANTS, ID, IDEA, NAME, Part};
use crate::notation::sheet::layout::Subject;
use crate::notation::sheet::value::{means_nothing, name_key};

fn mention(table: &Table, row: &SheetRow, origin: Origin) -> Mention {
    let mut cells = Cells::default();
    let mut is_exported = false;
    for (index, column) in table.layout.columns.iter().enumerate() {
        match column.part {
            Part::Stamp => is_exported = !row.cell(index).is_empty(),
            Part::Derived | Part::Unknown => {}
            part if column.slot == origin.slot => cells.add(part, row.cell(index)),
            _ => {}
        }
    }
    // A cell with an error counts as a column that the sheet does not have, which changes nothing.
    for (index, _) in &row.errors {
        if let Some(column) = table
            .layout
            .columns
            .get(*index)
            .filter(|column| column.slot == origin.slot)
        {
            cells.0.remove(&column.part);
        }
    }
    // Numbering the rows is common, and says nothing of which record is meant.
    if !is_exported && cells.get(ID).bytes().all(|byte| byte.is_ascii_digit()) {
        cells.0.remove(&ID);
    }
    Mention {
        origin,
        cells,
        is_exported,
    }
}

impl Mention {
    pub fn gives_grants(&self) -> bool {
        self.cells.gives(GRANTS) || self.cells.gives(BUFF)
    }

    pub fn says_platform(&self) -> bool {
        let source = fold(self.cells.get(Part::Source));
        let has_surcharge = self.cells.gives(Part::Field(Field::Surcharge)) && !self.gives_grants();
        source == PLATFORM || source == MADE_UP || has_surcharge
    }
}

/// Whether the row has an id or a stamp, and none of the cells that describe a record.
fn is_cleared(table: &Table, row: &SheetRow) -> bool {
    let mut has_leftovers = false;
    for (index, column) in table.layout.columns.iter().enumerate() {
        let is_filled = !row.cell(index).is_empty() || row.errors.iter().any(|(at, _)| *at == index);
        match column.part {
            ID | Part::Stamp => has_leftovers |= is_filled,
            Part::Derived | Part::Unknown => {}
            _ if is_filled => return false,
            _ => {}
        }
    }
    has_leftovers && table.layout.has(NAME)
}

/// A sum below the rows, or a remark there: it has none of the words that a record has.
fn is_footer(table: &Table, row: &SheetRow, name: &str) -> bool {
    let is_sum = ["total", "totals", "sum", "average"].contains(&fold(name).trim_end_matches(':'));
    let is_remark = name.starts_with(['#', '*', '`']) || name.ends_with('.') || name.contains(": ");
    let others = row.cells.iter().filter(|cell| *cell != name);
    let has_more_words = others.into_iter().any(|cell| cell.contains(char::is_alphabetic));
    (is_sum || is_remark) && !has_more_words && table.used_columns().count() > 2
}

impl Reader<'_> {
    /// So that no id which is made for one row is that of a later one.
    pub(super) fn reserve_ids(&mut self) {
        for table in self.tables {
            for (index, column) in table.layout.columns.iter().enumerate() {
                if column.part == ID {
                    self.ids_in_sheets.extend(table.rows().map(|row| row.cell(index)));
                }
            }
        }
        self.ids.reserve(self.ids_in_sheets.iter().copied());
    }

    /// Two rows with one name and two ids are two records.
    pub(super) fn is_another(&self, namesake: Place, id: &str) -> bool {
        let its_id: &str = self.library.id(namesake);
        !id.is_empty() && self.with_id(id).is_none() && self.ids_in_sheets.contains(its_id)
    }

    fn find_by_name(&mut self, subject: Subject, mention: &Mention) -> Option<Place> {
        let (id, name) = (mention.cells.get(ID), mention.cells.get(NAME));
        let mut named = Vec::new();
        for &place in self.named(name).iter().take(100) {
            if can_be(subject, place.kind) && !self.is_another(place, id) {
                named.push(place);
            }
        }
        if named.len() < 2 {
            return named.pop();
        }
        let slot_word = apply::slot_word(self.start.rules, mention.cells.get(Part::Field(Field::Slot)));
        let has_the_slot = |place: &Place| Some(self.slot_word_of(*place)) == slot_word;
        if named.iter().any(has_the_slot) {
            named.retain(has_the_slot);
        }
        if named.len() == 1 {
            return named.pop();
        }
        if named.iter().any(|place| !self.origins.contains_key(place)) {
            named.retain(|place| !self.origins.contains_key(place));
        }
        let place = self.likeliest(mention, named)?;
        if !self.is_new(place) {
            let message = format!(
                "Several are named {}, so it is not certain which this row means.",
                quote(name)
            );
            self.doubt(place, mention, message);
        }
        Some(place)
    }

    /// The earlier row that gives this record other abilities, another slot or another effect, if there is one.
    fn contradicting_row(&self, place: Place, table: &Table, row: &SheetRow) -> Option<String> {
        let origin = self.origins.get(&place).filter(|origin| origin.slot.is_none())?;
        let earlier_table = self.tables.get(origin.table)?;
        let earlier = earlier_table.sheet.row(origin.row)?;
        for (index, column) in table.layout.columns.iter().enumerate() {
            let defines_it = match (place.kind, column.slot) {
                (Kind::Unit, slot) => slot.is_some() && column.part == NAME,
                (_, slot) => slot.is_none() && matches!(column.part, GRANTS | BUFF | Part::Field(Field::Slot)),
            };
            if defines_it && let Some(other) = earlier_table.position(*column) {
                let cells = [row.cell(index), earlier.cell(other)];
                if !cells.into_iter().any(means_nothing) && name_key(cells[0]) != name_key(cells[1]) {
                    return Some(earlier_table.spot(Some(origin.row), None));
                }
            }
        }
        None
    }

    /// `by_id` is the record that the ids have given the row.
    fn place_for(
        &mut self,
        subject: Subject,
        row: &SheetRow,
        mention: &Mention,
        by_id: Option<Place>,
    ) -> Result<Place, String> {
        let table = &self.tables[mention.origin.table];
        if let Some(place) = by_id.or_else(|| self.find_by_name(subject, mention)) {
            let Some(earlier) = self.contradicting_row(place, table, row) else {
                return Ok(place);
            };
            let name = quote(self.library.label(place));
            let message = format!("{name} is also in {earlier}, with other cells. Both are kept; rename one.");
            self.doubt(place, mention, message);
        }
        if mention.cells.get(NAME).is_empty() && !(mention.is_exported && mention.cells.gives(ID)) {
            return Err("This row has no name, so it is not read.".into());
        }
        let kind = match subject {
            Subject::Records(Kind::Ability) if mention.says_platform() => Kind::Platform,
            Subject::Records(kind) => kind,
            Subject::Any | Subject::Glossary => Kind::Unit,
        };
        if matches!(kind, Kind::Ability | Kind::Platform) && !mention.is_exported {
            self.suggest_similar_name(mention, None);
        }
        let slot_word = apply::slot_word(self.start.rules, &table.sheet.name).unwrap_or_default();
        Ok(self.create(kind, slot_word, mention))
    }

    fn read_gloss(&mut self, mention: &Mention) {
        let rules = self.start.rules;
        match grant_words::read(rules, mention.cells.get(BUFF)) {
            Ok(parsed) => {
                for buff in parsed.buffs() {
                    self.library.set_gloss(buff, mention.cells.get(Part::Gloss));
                }
            }
            Err(mistake) => self.report(Severity::Warning, mention.origin, BUFF, mistake.message),
        }
    }

    /// In a row for each ability, the unit that it names gets the ability. A unit may be named on its first row alone:
    /// `above` holds the last one named, and the slots that it has got since.
    fn give_to_user(
        &mut self,
        ability: Place,
        mention: &Mention,
        above: &mut (String, Vec<usize>),
    ) -> Option<PickCell> {
        let (name, filled) = above;
        if mention.cells.gives(Part::User) {
            mention.cells.get(Part::User).clone_into(name);
            filled.clear();
        }
        let word = self.slot_word_of(ability);
        let slot = self.start.rules.slots.iter().position(|slot| slot.takes == word)?;
        if name.is_empty() || filled.contains(&slot) {
            name.clear();
            return None;
        }
        filled.push(slot);
        let mut cells = Cells::default();
        cells.add(NAME, name);
        let user = Mention {
            cells,
            is_exported: false,
            ..*mention
        };
        let unit = self
            .named(user.cells.get(NAME))
            .iter()
            .copied()
            .find(|place| place.kind == Kind::Unit);
        let unit = unit.unwrap_or_else(|| self.create(Kind::Unit, "", &user));
        self.write(unit, &user);

        let mut cells = Cells::default();
        cells.add(ID, self.library.id(ability));
        cells.add(NAME, self.library.record_name(ability));
        Some(PickCell {
            unit,
            slot,
            mention: Mention { cells, ..user },
        })
    }

    /// Gives the record what stands around its row's cells: the heading of its section, and comments.
    fn add_section_and_comments(&mut self, place: Place, table: &Table, row: &SheetRow, section: Option<&str>) {
        let mut comments = table
            .sheet
            .comments
            .range((row.number, 0)..(row.number + 1, 0))
            .peekable();
        if section.is_none() && comments.peek().is_none() {
            return;
        }
        let mut record = self.library.record(place);
        if let Some(tag) = section {
            apply::add_tag(&mut record, tag);
        }
        for ((_, column), comment) in comments {
            let line = match table.layout.headings.get(*column).filter(|heading| !heading.is_empty()) {
                Some(heading) => format!("Comment on {heading}: {comment}"),
                None => format!("Comment: {comment}"),
            };
            apply::add_to_notes(&mut record, &line);
        }
        self.library.put(Some(place.index), record);
    }

    /// Returns the abilities that its units name. They wait, since a later row may be the one that describes them.
    pub(super) fn read_table(&mut self, index: usize) -> Vec<PickCell> {
        let table = &self.tables[index];
        if !table.layout.has_key() {
            return Vec::new();
        }
        let subject = table.layout.subject();
        let at = |row: &SheetRow, slot| {
            mention(
                table,
                row,
                Origin {
                    table: index,
                    row: row.number,
                    slot,
                },
            )
        };
        let rows: Vec<&SheetRow> = table.rows().filter(|row| !is_cleared(table, row)).collect();
        let mentions: Vec<Mention> = rows.iter().map(|row| at(row, None)).collect();
        let by_id = self.match_ids(table, &mentions);
        let sections = self.section_headings(table, &rows);
        let mut section = None;
        let mut user_above = (String::new(), Vec::new());

        let mut picks = Vec::new();
        for ((row, mention), by_id) in rows.into_iter().zip(mentions).zip(by_id) {
            if let Some(&tag) = sections.get(&row.number) {
                section = Some(tag);
                let message = format!(
                    "{} is read as a heading, and becomes a tag of the rows below.",
                    quote(tag)
                );
                self.report(Severity::Note, mention.origin, NAME, message);
                continue;
            }
            if subject == Subject::Glossary {
                self.read_gloss(&mention);
                continue;
            }
            let name = mention.cells.get(NAME);
            if by_id.is_none() && self.named(name).is_empty() && is_footer(table, row, name) {
                let message = format!("{} looks like a sum or a remark, so this row is not read.", quote(name));
                self.report(Severity::Note, mention.origin, NAME, message);
                continue;
            }
            let place = match self.place_for(subject, row, &mention, by_id) {
                Ok(place) => place,
                Err(message) => {
                    self.report(Severity::Warning, mention.origin, NAME, message);
                    continue;
                }
            };
            self.write(place, &mention);
            self.add_section_and_comments(place, table, row, section);
            if place.kind == Kind::Unit {
                if self.is_new(place) && !mention.is_exported && !mention.cells.gives(IDEA) {
                    self.ideas_unless_filled.insert(place);
                }
                if !self.is_new(place) && self.library.is_idea(place) && !self.has_every_ability(place) {
                    self.ideas_unless_filled.insert(place);
                }
                for slot in 0..self.start.rules.slots.len() {
                    picks.push(PickCell {
                        unit: place,
                        slot,
                        mention: at(row, Some(slot)),
                    });
                }
            } else {
                picks.extend(self.give_to_user(place, &mention, &mut user_above));
            }
        }
        picks
    }
}
