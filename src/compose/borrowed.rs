//! Saved abilities on a unit's pages. Each is copied into the draft, and written back only if it was changed.

use serde::{Deserialize, Serialize};

use super::{Draft, Step};
use crate::model::{Kind, Place, Record, Text};
use crate::roster::change::edit::name_for_copy;
use crate::rules::Judge;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Borrowed {
    /// As it was when it was copied.
    pub saved: Record,
    /// The user has agreed that a change goes to every unit that uses it.
    pub for_all: bool,
    /// Its description was written or confirmed after its grants last changed.
    pub described: bool,
}

/// A changed ability that other units use too.
#[derive(Clone, Debug, PartialEq)]
pub struct Shared {
    pub slot_key: String,
    pub saved: Record,
    pub changed: Record,
    pub others: Vec<Place>,
}

impl Draft {
    /// The changed version of the saved ability in a slot.
    pub(super) fn changed_part(&self, slot_key: &str) -> Option<&Record> {
        let saved = &self.borrowed.get(slot_key)?.saved;
        self.parts.get(slot_key).filter(|part| *part != saved)
    }

    /// Copies in the saved abilities that the unit names, as they are now. Changed ones stay as they are.
    pub(super) fn borrow_abilities(&mut self, judge: Judge) {
        for (index, slot) in judge.slots().iter().enumerate() {
            let key = &slot.key;
            let is_new = self.parts.contains_key(key) && !self.borrowed.contains_key(key);
            if is_new || self.changed_part(key).is_some() {
                continue;
            }
            let Record::Unit(unit) = &self.record else { return };
            let place = unit.slots.get(key).and_then(|id| judge.place(id));
            let place = place.filter(|place| matches!(place.kind, Kind::Ability | Kind::Platform));
            let saved = place.map(|place| judge.library.record(place));
            if saved.as_ref() == self.parts.get(key) {
                continue;
            }
            self.parts.remove(key);
            self.borrowed.remove(key);
            let Some(saved) = saved else { continue };
            self.parts.insert(key.clone(), saved.clone());
            let borrowed = Borrowed {
                saved,
                for_all: false,
                described: false,
            };
            self.borrowed.insert(key.clone(), borrowed);
            let steps = self.rows(judge).into_iter().map(|row| row.step);
            self.answered.extend(steps.filter(|step| step.slot() == Some(index)));
        }
    }

    /// Empties a slot. Whatever was written for it is set aside.
    pub(super) fn vacate(&mut self, slot_key: &str) {
        let is_work = !self.borrowed.contains_key(slot_key) || self.changed_part(slot_key).is_some();
        self.borrowed.remove(slot_key);
        if let Some((key, mut part)) = self.parts.remove_entry(slot_key)
            && is_work
        {
            *part.id_mut() = Text::default();
            self.spare.push((key, part));
        }
    }

    /// The saved record that a step's subject will replace.
    pub(super) fn saved_version(&self, judge: Judge, step: Step) -> Option<&Record> {
        match step.part_key(judge) {
            Some(key) => self.borrowed.get(key).map(|borrowed| &borrowed.saved),
            None => self.original.as_ref(),
        }
    }

    /// The units besides this one that use a saved ability.
    pub(super) fn other_users(&self, judge: Judge, saved: &Record) -> Vec<Place> {
        let own = self.original.as_ref().and_then(|original| judge.find(original));
        let users = judge.users(saved.id()).iter().copied();
        users.filter(|user| Some(*user) != own).collect()
    }

    /// A change whose reach the user has not decided yet. A platform ability is the game's, so it has no copies.
    pub fn undecided_change(&self, judge: Judge) -> Option<Shared> {
        for (key, borrowed) in &self.borrowed {
            let Some(changed @ Record::Ability(_)) = self.changed_part(key) else {
                continue;
            };
            let others = self.other_users(judge, &borrowed.saved);
            if !borrowed.for_all && !others.is_empty() {
                return Some(Shared {
                    slot_key: key.clone(),
                    saved: borrowed.saved.clone(),
                    changed: changed.clone(),
                    others,
                });
            }
        }
        None
    }

    pub fn change_for_all(&mut self, slot_key: &str) {
        if let Some(borrowed) = self.borrowed.get_mut(slot_key) {
            borrowed.for_all = true;
        }
    }

    /// Makes the changed ability a new one, and leaves the saved one alone. Returns its name.
    pub fn change_a_copy(&mut self, judge: Judge, slot_key: &str) -> Option<String> {
        let saved = self.borrowed.remove(slot_key)?.saved;
        let part = self.parts.get_mut(slot_key)?;
        if part.name() == saved.name() {
            *part.name_mut() = name_for_copy(judge, &saved);
        }
        *part.id_mut() = Text::default();
        Some(part.label().to_owned())
    }

    pub fn drop_change(&mut self, judge: Judge, slot_key: &str) {
        if let Some(borrowed) = self.borrowed.get(slot_key) {
            self.parts.insert(slot_key.to_owned(), borrowed.saved.clone());
        }
        self.refit(judge);
    }
}
