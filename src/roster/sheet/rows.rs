//! What each row of a table is about.

use foldhash::HashSet;

use super::apply::{self, Cells};
use super::cells::{MADE_UP, PLATFORM};
use super::picks::PickCell;
use super::reader::{Mention, Reader};
use super::{Origin, Table};
use crate::model::text::{fold, quote};
use crate::model::{Field, Kind, Place, Severity};
use crate::notation::grant_words;
use crate::notation::sheet::SheetRow;
use crate::notation::sheet::column::{BUFF, GRANTS, ID, IDEA, NAME, Part};
use crate::notation::sheet::layout::Subject;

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
        let has_surcharge = self.cells.gives(Part::Own(Field::Surcharge)) && !self.gives_grants();
        source == PLATFORM || source == MADE_UP || has_surcharge
    }
}

fn can_be(subject: Subject, kind: Kind) -> bool {
    match subject {
        Subject::Records(Kind::Ability) => matches!(kind, Kind::Ability | Kind::Platform),
        Subject::Records(only) => kind == only,
        Subject::Any => kind != Kind::Icon,
        Subject::Glossary => false,
    }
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

    /// The records that a row has by name. One that is copied to start another, or sorted without its hidden columns,
    /// has the id of such a record and is not about it.
    fn claimed(&self, mentions: &[(&SheetRow, Mention)]) -> HashSet<Place> {
        let mut claimed = HashSet::default();
        for (_, mention) in mentions {
            let named = self.named(mention.cells.get(NAME));
            match self.with_id(mention.cells.get(ID)) {
                Some(place) if named.contains(&place) => claimed.extend([place]),
                _ => claimed.extend(named.iter().take(100)),
            }
        }
        claimed
    }

    /// By id, or else by name. `taken` holds the records that other rows are about.
    fn find(&self, subject: Subject, mention: &Mention, taken: &HashSet<Place>) -> Result<Option<Place>, String> {
        let (id, name) = (mention.cells.get(ID), mention.cells.get(NAME));
        if let Some(place) = self.with_id(id).filter(|place| can_be(subject, place.kind))
            && (!taken.contains(&place) || name.is_empty() || self.has_name(place, name))
        {
            return Ok(Some(place));
        }
        let slot_word = apply::slot_word(self.start.rules, mention.cells.get(Part::Own(Field::Slot)));
        let mut named = Vec::new();
        for &place in self.named(name).iter().take(100) {
            if can_be(subject, place.kind) && !self.is_another(place, id) {
                named.push(place);
            }
        }
        let has_the_slot = |place: &Place| Some(self.slot_word_of(*place)) == slot_word;
        if named.len() > 1 && named.iter().any(has_the_slot) {
            named.retain(has_the_slot);
        }
        match named[..] {
            [] => Ok(None),
            [only] => Ok(Some(only)),
            _ => Err(format!(
                "Several are named {}, so this row is not read. Rename all but one.",
                quote(name)
            )),
        }
    }

    fn place_for(&mut self, table: &Table, mention: &Mention, taken: &HashSet<Place>) -> Result<Place, String> {
        let subject = table.layout.subject();
        if let Some(place) = self.find(subject, mention, taken)? {
            return Ok(place);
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

    /// Returns the abilities that its units name. They wait, since a later row may be the one that describes them.
    pub(super) fn read_table(&mut self, index: usize) -> Vec<PickCell> {
        let table = &self.tables[index];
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
        let mentions: Vec<(&SheetRow, Mention)> = table.rows().map(|row| (row, at(row, None))).collect();
        let mut taken = self.claimed(&mentions);
        let mut user_above = (String::new(), Vec::new());

        let mut picks = Vec::new();
        for (row, mention) in mentions {
            if table.layout.subject() == Subject::Glossary {
                self.read_gloss(&mention);
                continue;
            }
            let name = mention.cells.get(NAME);
            if self.named(name).is_empty() && is_footer(table, row, name) {
                let message = format!("{} looks like a sum or a remark, so this row is not read.", quote(name));
                self.report(Severity::Note, mention.origin, NAME, message);
                continue;
            }
            let place = match self.place_for(table, &mention, &taken) {
                Ok(place) => place,
                Err(message) => {
                    self.report(Severity::Warning, mention.origin, NAME, message);
                    continue;
                }
            };
            taken.insert(place);
            self.write(place, &mention);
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
