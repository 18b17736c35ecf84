//! Turning a finished draft into records of a library.

use super::Draft;
use crate::model::text::quote;
use crate::model::{Field, Finding, Holds, Library, Place, Record, Ruleset, Unit, Value};
use crate::roster::Refusal;
use crate::roster::change::ids::Ids;
use crate::rules::{Judge, describe};

/// Drops what typing and hand-editing leave behind: outer spaces, and zeros that mean "none".
fn tidy(rules: &Ruleset, record: &mut Record) {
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

impl Draft {
    /// Writes the draft into `library`, which may have changed since the draft began, and judges the result afresh.
    /// `before` is the judge of `library` as it stands.
    pub fn commit(&self, before: Judge, library: &mut Library) -> Result<Place, Refusal> {
        let rules = before.rules;
        let old_place = self.place_of_original(library)?;
        let mut ids = Ids::of(rules, library);
        let mut record = self.record.clone();
        if self.needs_new_id(before, old_place) {
            ids.assign(&mut record);
        }
        if let Record::Unit(unit) = &mut record {
            self.commit_parts(rules, library, &mut ids, unit);
        }
        tidy(rules, &mut record);
        if let Record::Ability(ability) = &record
            && self.described
        {
            library
                .described
                .insert(ability.id.to_string(), describe::description_checksum(rules, ability));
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

    /// Adds the abilities that were made inside a unit, and points the unit at them.
    fn commit_parts(&self, rules: &Ruleset, library: &mut Library, ids: &mut Ids, unit: &mut Unit) {
        for slot in &rules.slots {
            let Some(mut part) = self.parts.get(&slot.key).cloned() else {
                continue;
            };
            tidy(rules, &mut part);
            ids.assign(&mut part);
            unit.slots.set(&slot.key, Some(part.id()));
            library.put(None, part);
        }
    }

    /// Like `commit`, but a record that was changed or deleted elsewhere meanwhile gives way to this one.
    pub fn commit_regardless(&self, before: Judge, library: &mut Library) -> Result<Place, Refusal> {
        let mut draft = self.clone();
        if let Some(original) = &self.original
            && self.place_of_original(library).is_err()
        {
            let place = match library.find_id(original.kind(), original.id()) {
                Some(changed) => changed,
                None => library.put(None, original.clone()),
            };
            draft.original = Some(library.record(place));
        }
        draft.commit(before, library)
    }

    fn place_of_original(&self, library: &Library) -> Result<Option<Place>, Refusal> {
        let Some(original) = &self.original else {
            return Ok(None);
        };
        if let Some(place) = library.find(original).or_else(|| library.find(&self.record)) {
            return Ok(Some(place));
        }
        let is_still_there = library.find_id(original.kind(), original.id()).is_some();
        let what = if is_still_there { "changed" } else { "deleted" };
        Err(Refusal::Conflict(format!(
            "{} was {what} elsewhere while you edited it.",
            quote(original.label())
        )))
    }

    /// The same work as a record of its own, which replaces nothing.
    pub fn into_new(self) -> Draft {
        Draft { original: None, ..self }
    }
}
