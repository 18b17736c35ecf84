//! Turning a finished draft into records of a library.

use super::Draft;
use crate::model::text::quote;
use crate::model::{Field, Finding, Holds, Library, Place, Record, Ruleset, Unit, Value};
use crate::roster::Refusal;
use crate::roster::change::ids::Ids;
use crate::rules::{Judge, describe};

/// Drops what typing and hand-editing leave behind: outer spaces, and zeros that mean "none".
pub(super) fn tidy(rules: &Ruleset, record: &mut Record) {
    for &field in Field::of(record.kind()) {
        if field.holds() == Holds::Text
            && let Some(Value::Text(text)) = field.get(record)
        {
            field.set(record, Value::Text(text.trimmed()));
        }
    }
    match record {
        Record::Unit(unit) => unit
            .slots
            .0
            .sort_by_key(|(key, _)| rules.slots.iter().position(|slot| slot.key == *key)),
        Record::Ability(ability) => ability.grants = describe::plain_grants(rules, ability),
        Record::Platform(_) | Record::Icon(_) => {}
    }
}

fn note_described(rules: &Ruleset, library: &mut Library, record: &Record) {
    if let Record::Ability(ability) = record {
        let checksum = describe::description_checksum(rules, ability);
        library.described.insert(ability.id.to_string(), checksum);
    }
}

/// Where `changed` is to replace `saved`, unless someone else has changed or deleted that.
fn place_of(library: &Library, saved: &Record, changed: &Record) -> Result<Place, Refusal> {
    if let Some(place) = library.find(saved).or_else(|| library.find(changed)) {
        return Ok(place);
    }
    let is_still_there = library.find_id(saved.kind(), saved.id()).is_some();
    let what = if is_still_there { "changed" } else { "deleted" };
    Err(Refusal::Conflict(format!(
        "{} was {what} elsewhere while you edited it.",
        quote(saved.label())
    )))
}

/// Makes `saved` the version that the library has now, and puts it back if it has none.
fn catch_up(library: &mut Library, saved: &mut Record, changed: &Record) {
    if place_of(library, saved, changed).is_err() {
        let place = match library.find_id(saved.kind(), saved.id()) {
            Some(place) => place,
            None => library.put(None, saved.clone()),
        };
        *saved = library.record(place);
    }
}

impl Draft {
    /// Writes the draft into `library`, which may have changed since the draft began, and judges the result afresh.
    /// `before` is the judge of `library` as it stands.
    pub fn commit(&self, before: Judge, library: &mut Library) -> Result<Place, Refusal> {
        let rules = before.rules;
        let old_place = match &self.original {
            Some(original) => Some(place_of(library, original, &self.record)?),
            None => None,
        };
        let mut ids = Ids::of(rules, library);
        let mut record = self.record.clone();
        if self.needs_new_id(before, old_place) {
            ids.assign(&mut record);
        }
        if let Record::Unit(unit) = &mut record {
            unit.set_idea(false);
            self.commit_parts(rules, library, &mut ids, unit)?;
        }
        tidy(rules, &mut record);
        if self.described {
            note_described(rules, library, &record);
        }
        // The user has now seen the record under today's rules.
        library.built_on.remove(&**record.id());
        let place = library.put(old_place.map(|place| place.index), record.clone());

        let findings = before.with_library(library, |after| after.record_findings(&record));
        match findings.into_iter().find(Finding::is_error) {
            Some(error) => Err(Refusal::Because(error.message)),
            None => Ok(place),
        }
    }

    fn needs_new_id(&self, judge: Judge, old_place: Option<Place>) -> bool {
        if self.original.is_none() || self.record.id().is_blank() {
            return true;
        }
        // Of two records with one id, references mean the first; the other is given its own.
        let holder = judge.place(self.record.id());
        holder.is_some() && holder != old_place
    }

    /// Writes the abilities that were made or changed inside a unit, and points the unit at the new ones.
    fn commit_parts(
        &self,
        rules: &Ruleset,
        library: &mut Library,
        ids: &mut Ids,
        unit: &mut Unit,
    ) -> Result<(), Refusal> {
        for slot in &rules.slots {
            let Some(part) = self.parts.get(&slot.key) else {
                continue;
            };
            let mut tidied = part.clone();
            tidy(rules, &mut tidied);
            let Some(borrowed) = self.borrowed.get(&slot.key) else {
                ids.assign(&mut tidied);
                unit.slots.set(&slot.key, Some(tidied.id()));
                library.put(None, tidied);
                continue;
            };
            if borrowed.described {
                note_described(rules, library, &tidied);
            }
            if *part != borrowed.saved {
                let place = place_of(library, &borrowed.saved, part)?;
                library.put(Some(place.index), tidied);
            }
        }
        Ok(())
    }

    /// Like `commit`, but what was changed or deleted elsewhere meanwhile gives way to this.
    pub fn commit_regardless(&self, before: Judge, library: &mut Library) -> Result<Place, Refusal> {
        let mut draft = self.clone();
        if let Some(original) = &mut draft.original {
            catch_up(library, original, &self.record);
        }
        for (key, borrowed) in &mut draft.borrowed {
            if let Some(changed) = self.changed_part(key) {
                catch_up(library, &mut borrowed.saved, changed);
            }
        }
        draft.commit(before, library)
    }

    /// Makes whatever was changed or deleted elsewhere a record of its own, which replaces nothing.
    pub fn part_ways(&mut self, judge: Judge) {
        let clashes = |saved: &Record, changed: &Record| place_of(judge.library, saved, changed).is_err();
        self.original.take_if(|original| clashes(original, &self.record));
        for (key, borrowed) in self.borrowed.clone() {
            if self
                .changed_part(&key)
                .is_some_and(|changed| clashes(&borrowed.saved, changed))
            {
                self.change_a_copy(judge, &key);
            }
        }
    }
}
