//! Keeping a draft as an idea: a unit that is unfinished on purpose.

use super::Draft;
use super::commit::tidy;
use crate::model::{Field, Finding, Library, Place, Record, Unit};
use crate::roster::change::ids::Ids;
use crate::roster::view::card::Card;
use crate::rules::Judge;

/// All that is written of an ability or an icon, for a note. Its grants can be pasted into the wizard again.
fn in_words(judge: Judge, record: &Record) -> String {
    let card = Card::of(judge, record);
    let mut lines = Vec::new();
    for ability in &card.abilities {
        let details: Vec<&str> = ability.details().collect();
        lines.push(format!(
            "{} {}: {}",
            ability.slot,
            record.name().trim(),
            details.join("; ")
        ));
    }
    lines.extend([card.subtitle, Field::Notes.text(record)]);
    lines.retain(|line| !line.is_empty());
    lines.join("\n")
}

impl Draft {
    /// An idea from one line: its name, and after a colon or a dash its note.
    pub fn jotted(line: &str, tag: Option<&str>) -> Draft {
        let first_break = [": ", " - ", " – ", " — "]
            .into_iter()
            .filter_map(|sign| line.split_once(sign));
        let (name, note) = first_break.min_by_key(|(name, _)| name.len()).unwrap_or((line, ""));
        let mut record = Record::Unit(Unit::default());
        Field::Name.set_text(&mut record, name);
        Field::Notes.set_text(&mut record, note);
        Field::Tags.set_text(&mut record, tag.unwrap_or_default());
        Draft::finished(record)
    }

    /// Saves a unit's finished new abilities, and returns the others in words.
    fn keep_parts(&self, judge: Judge, library: &mut Library, ids: &mut Ids, unit: &mut Unit) -> Vec<String> {
        let mut unfinished = Vec::new();
        for slot in judge.slots() {
            let key = &slot.key;
            let is_borrowed = self.borrowed.contains_key(key);
            let written = if is_borrowed {
                self.changed_part(key)
            } else {
                self.parts.get(key)
            };
            let Some(mut part) = written.cloned() else { continue };
            if is_borrowed || judge.record_findings(&part).iter().any(Finding::is_error) {
                unfinished.push(in_words(judge, &part));
                continue;
            }
            tidy(judge.rules, &mut part);
            ids.assign(&mut part);
            unit.slots.set(key, Some(part.id()));
            library.put(None, part);
        }
        unfinished
    }

    /// It replaces the idea that it was opened from. Anything else that is saved stays as it is.
    pub fn commit_as_idea(&self, judge: Judge, library: &mut Library) -> Place {
        let mut ids = Ids::of(judge.rules, library);
        let (mut unit, mut notes) = match &self.record {
            Record::Unit(unit) => (unit.clone(), vec![unit.notes.to_string()]),
            other => (Unit::default(), vec![in_words(judge, other)]),
        };
        notes.extend(self.keep_parts(judge, library, &mut ids, &mut unit));
        unit.name = self.record.name().or("Unnamed idea").into();
        unit.set_idea(true);

        let mut idea = Record::Unit(unit);
        Field::Notes.set_text(&mut idea, &notes.join("\n"));
        tidy(judge.rules, &mut idea);
        let earlier = self.original.as_ref().filter(|original| original.is_idea());
        let place = earlier.and_then(|earlier| library.find(earlier));
        if place.is_none() || idea.id().is_blank() {
            ids.assign(&mut idea);
        }
        library.put(place.map(|place| place.index), idea)
    }
}
