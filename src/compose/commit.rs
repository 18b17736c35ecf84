//! Turning a finished draft into records of a library.

use super::Draft;
use crate::model::text::quote;
use crate::model::{Library, Place, Record, Ruleset};
use crate::roster::Refusal;
use crate::roster::change::ids::Ids;
use crate::rules::{Index, Judge, describe};

/// Drops what typing and hand-editing leave behind: outer spaces, and zeros that mean "none".
fn tidy(rules: &Ruleset, record: &mut Record) {
    let name = record.id_and_name_mut().1;
    *name = name.trimmed();
    match record {
        Record::Unit(unit) => {
            unit.flavour = unit.flavour.trimmed();
            unit.slots
                .0
                .sort_by_key(|(key, _)| rules.slots.iter().position(|slot| slot.key == *key));
        }
        Record::Ability(ability) => {
            ability.description = ability.description.trimmed();
            ability.grants = ability
                .grants
                .iter()
                .map(|grant| describe::plain_grant(rules, &ability.slot, grant))
                .collect();
        }
        Record::Icon(icon) => icon.glyph = icon.glyph.trimmed(),
        Record::Platform(_) => {}
    }
}

impl Draft {
    /// Writes the draft into `library`, which may have changed since the draft began, and judges the result afresh.
    /// `overwrite` replaces a record that was changed elsewhere meanwhile.
    pub fn commit(&self, rules: &Ruleset, library: &mut Library, overwrite: bool) -> Result<Place, Refusal> {
        let old = self.place_of_original(library, overwrite)?;
        let mut ids = Ids::of(rules, library);
        let mut record = self.record.clone();
        // Of two records with one id, references mean the first; the other is given its own.
        let index = Index::new(rules, library);
        let holder = Judge::new(rules, library, &index).place(record.id());
        if self.original.is_none() || record.id().is_blank() || (holder.is_some() && holder != old) {
            ids.assign(&mut record);
        }
        for slot in &rules.slots {
            if let (Some(mut part), Record::Unit(unit)) = (self.parts.get(&slot.key).cloned(), &mut record) {
                tidy(rules, &mut part);
                ids.assign(&mut part);
                unit.slots.set(&slot.key, Some(part.id()));
                library.put(None, part);
            }
        }
        tidy(rules, &mut record);
        if let (Record::Ability(ability), true) = (&record, self.described) {
            library
                .described
                .insert(ability.id.to_string(), describe::description_checksum(rules, ability));
        }
        // The user has now seen the record under today's rules.
        library.built_on.remove(&**record.id());
        let place = library.put(old.map(|place| place.index), record.clone());
        let index = Index::new(rules, library);
        match Judge::new(rules, library, &index)
            .record_findings(&record)
            .into_iter()
            .find(|finding| finding.is_error())
        {
            Some(error) => Err(Refusal::Because(error.message)),
            None => Ok(place),
        }
    }

    fn place_of_original(&self, library: &Library, overwrite: bool) -> Result<Option<Place>, Refusal> {
        let Some(original) = &self.original else {
            return Ok(None);
        };
        if let Some(place) = library.find(original).or_else(|| library.find(&self.record)) {
            return Ok(Some(place));
        }
        let changed = library.find_id(original.kind(), original.id());
        let what = if changed.is_some() { "changed" } else { "deleted" };
        let conflict = || {
            Refusal::Conflict(format!(
                "{} was {what} elsewhere while you edited it.",
                quote(original.label())
            ))
        };
        if overwrite { Ok(changed) } else { Err(conflict()) }
    }

    /// The same work as a record of its own, which replaces nothing.
    pub fn into_new(self) -> Draft {
        Draft { original: None, ..self }
    }
}
