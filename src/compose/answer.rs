//! Applying an answer. An earlier answer may make later ones illegal; those, and only those, are adjusted.

use super::{Draft, Step, Topic};
use crate::model::{Ability, Field, Grant, GrantField, Holds, Kind, Platform, Record, Ruleset, Text, Value};
use crate::notation::grant_words::Understood;
use crate::roster::change::edit::name_for_copy;
use crate::roster::change::factions;
use crate::rules::ability::{plain_ability, start_afresh};
use crate::rules::grant::GrantRules;
use crate::rules::{Judge, describe};

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// Go on with what the draft holds: the typed text, or "yes".
    Keep,
    /// An id or a ruleset's word.
    Word(String),
    Number(Option<i64>),
    /// No look, no ability, no more grants, or "no".
    Nothing,
    /// Grants in plain words.
    Words(Understood),
    Compose,
    /// A platform ability that is not in the library yet.
    Record,
    // The rest are for the app to act on.
    NewIcon,
    NewFaction,
    Jump(Step),
    Save,
    KeepAsIdea,
    Discard,
}

impl Draft {
    /// The field that a step asks for, if its value is typed rather than chosen.
    pub(super) fn typed_field(&self, step: Step) -> Option<Field> {
        let field = step.field()?;
        let is_typed = match field.holds() {
            Holds::Text => true,
            Holds::List => self.record.kind() != Kind::Icon,
            Holds::Reference | Holds::Number | Holds::Flag => false,
        };
        is_typed.then_some(field)
    }

    pub(super) fn text(&self, judge: Judge, step: Step, field: Field) -> String {
        match (field, self.subject(judge, step)) {
            // An icon from a file may have only its id for a name.
            (Field::Name, Record::Icon(icon)) if icon.name.is_absent() => icon.id.to_string(),
            (_, subject) => field.text(subject),
        }
    }

    /// Whether typing this into the current row would change nothing.
    pub fn holds_text(&self, judge: Judge, text: &str) -> bool {
        let mut typed = self.clone();
        typed.type_text(judge, text);
        typed.subject(judge, self.at) == self.subject(judge, self.at)
    }

    /// Stores text as it is typed, valid or not, so that going back or quitting keeps it.
    pub fn type_text(&mut self, judge: Judge, text: &str) {
        self.touched = true;
        if let Some(field) = self.typed_field(self.at) {
            field.set_text(self.subject_mut(judge, self.at), text);
        }
    }

    /// Takes an answer that the row offered, and moves on. Returns what else had to change,
    /// or why the typed text cannot stand.
    pub fn answer(&mut self, judge: Judge, answer: Answer) -> Result<Vec<String>, String> {
        if self.typed_field(self.at).is_some()
            && let Some(problem) = self.problem(judge, self.at)
        {
            return Err(problem.message);
        }
        let notes = self.take(judge, answer);
        self.advance(judge);
        Ok(notes)
    }

    /// Takes an answer without moving on. Returns what else had to change.
    pub fn take(&mut self, judge: Judge, answer: Answer) -> Vec<String> {
        let (record, parts, asked) = (self.record.clone(), self.parts.clone(), self.at);
        let notes = self.apply(judge, answer);
        self.answered.insert(asked);
        if record != self.record || parts != self.parts {
            self.touched = true;
        }
        notes
    }

    fn apply(&mut self, judge: Judge, answer: Answer) -> Vec<String> {
        let Some(topic) = self.at.topic() else {
            return Vec::new();
        };
        if topic == Topic::Pick && matches!(answer, Answer::Words(_)) {
            self.answer_pick(judge, Answer::Compose);
        }
        let before = self.subject(judge, self.at.with(Field::Name)).clone();
        let mut notes = Vec::new();
        match (topic, answer) {
            (_, Answer::Words(words)) => self.answer_words(judge, &words),
            (Topic::Pick, answer) => {
                self.answer_pick(judge, answer);
                return notes;
            }
            (Topic::ConfirmSlot, answer) => notes = self.answer_confirmation(judge, answer),
            (Topic::Field(Field::Slot), answer) => self.answer_slot(judge, answer),
            (Topic::Field(Field::Grant(index, field)), answer) => {
                notes = self.answer_grant(judge, index, field, answer)
            }
            (Topic::Field(Field::Description), _) => self.set_described(judge, true),
            (Topic::Field(field), answer) => self.answer_field(judge, field, answer),
        }
        self.follow_grants(judge, &before);
        notes
    }

    fn set_described(&mut self, judge: Judge, is_described: bool) {
        match self.at.part_key(judge).and_then(|key| self.borrowed.get_mut(key)) {
            Some(borrowed) => borrowed.described = is_described,
            None => self.described = is_described,
        }
    }

    /// A description that is still Kitsmith's own follows the grants; the author's is left to be confirmed.
    fn follow_grants(&mut self, judge: Judge, before: &Record) {
        let Record::Ability(ability) = self.subject_mut(judge, self.at.with(Field::Name)) else {
            return;
        };
        let drafted_before = match before {
            Record::Ability(before) if before.grants == ability.grants && !ability.description.is_blank() => return,
            Record::Ability(before) => describe::draft(judge.rules, before),
            _ => String::new(),
        };
        if ability.description.is_blank() || ability.description.trim() == drafted_before {
            ability.description = describe::draft(judge.rules, ability).into();
        }
        self.set_described(judge, false);
    }

    /// For a field on which no other depends.
    fn answer_field(&mut self, judge: Judge, field: Field, answer: Answer) {
        let subject = self.subject_mut(judge, self.at);
        if let (Field::Faction, Record::Unit(unit)) = (field, &mut *subject) {
            match answer {
                Answer::Word(faction) => factions::join(&judge.library.factions, unit, &faction),
                Answer::Nothing => factions::join(&judge.library.factions, unit, ""),
                _ => {}
            }
            return;
        }
        match answer {
            Answer::Word(word) => field.set_text(subject, &word),
            Answer::Number(number) => field.set(subject, Value::Number(number)),
            Answer::Nothing => field.set(subject, Value::Text(Text::default())),
            _ => {}
        }
    }

    fn answer_slot(&mut self, judge: Judge, answer: Answer) {
        let Answer::Word(slot) = answer else { return };
        self.pending_slot = None;
        if slot == Field::Slot.text(&self.record) {
            return;
        }
        let would_lose_grants = match &self.record {
            // Grants under a slot word that was only misspelt are kept.
            Record::Ability(ability) => !ability.grants.is_empty() && judge.rules.slot_taking(&ability.slot).is_some(),
            _ => false,
        };
        if would_lose_grants || self.slot_keepers(judge).is_some() {
            self.pending_slot = Some(slot);
            self.answered.remove(&Step::Own(Topic::ConfirmSlot));
            return;
        }
        match &mut self.record {
            Record::Ability(ability) if ability.grants.is_empty() => start_afresh(judge.rules, ability, &slot),
            record => Field::Slot.set_text(record, &slot),
        }
    }

    fn answer_confirmation(&mut self, judge: Judge, answer: Answer) -> Vec<String> {
        let (Some(slot), Answer::Keep) = (self.pending_slot.take(), answer) else {
            return Vec::new();
        };
        if self.slot_keepers(judge).is_some() {
            *self.record.name_mut() = name_for_copy(judge, &self.record);
            self.original = None;
        }
        let Record::Ability(ability) = &mut self.record else {
            Field::Slot.set_text(&mut self.record, &slot);
            return Vec::new();
        };
        start_afresh(judge.rules, ability, &slot);
        self.answered
            .retain(|step| !matches!(step.field(), Some(Field::Grant(..) | Field::BpCost | Field::Cooldown)));
        vec!["The grants were cleared.".into()]
    }

    fn answer_grant(&mut self, judge: Judge, index: usize, field: GrantField, answer: Answer) -> Vec<String> {
        let step = self.at;
        let step_for = |field| step.with(Field::Grant(index, field));
        let Record::Ability(ability) = self.subject_mut(judge, step) else {
            return Vec::new();
        };
        let is_new = index >= ability.grants.len();
        let notes = change_grant(judge, ability, index, field, answer);
        if is_new {
            // A grant that was removed earlier may have left its rows marked.
            for field in GrantField::all() {
                self.answered.remove(&step_for(field));
                self.written.remove(&step_for(field));
            }
        }
        // Defaults that the user has not seen yet need no word when they change.
        let has_seen_any = GrantField::all().any(|later| later > field && self.is_answered(step_for(later)));
        if has_seen_any { notes } else { Vec::new() }
    }

    /// A new ability of this kind that was begun for the slot, in use or set aside.
    pub(super) fn started(&self, slot_key: &str, kind: Kind) -> Option<&Record> {
        if let Some(part) = self.parts.get(slot_key)
            && part.kind() == kind
            && !self.borrowed.contains_key(slot_key)
        {
            return Some(part);
        }
        self.spare
            .iter()
            .rev()
            .filter(|(key, _)| key == slot_key)
            .map(|(_, part)| part)
            .find(|part| part.kind() == kind)
    }

    fn answer_pick(&mut self, judge: Judge, answer: Answer) {
        let Some(slot) = self.at.slot().and_then(|index| judge.slots().get(index)) else {
            return;
        };
        let Record::Unit(unit) = &mut self.record else { return };
        let (saved_id, blank) = match answer {
            Answer::Word(id)
                if self
                    .borrowed
                    .get(&slot.key)
                    .is_some_and(|held| **held.saved.id() == *id) =>
            {
                return;
            }
            Answer::Word(id) => (Some(id), None),
            Answer::Nothing => (None, None),
            Answer::Compose => (None, Some(Record::Ability(plain_ability(judge, &slot.takes)))),
            Answer::Record => {
                let platform = Platform {
                    slot: slot.takes.as_str().into(),
                    ..Platform::default()
                };
                (None, Some(Record::Platform(platform)))
            }
            _ => return,
        };
        unit.slots.set(&slot.key, saved_id.as_deref());
        self.vacate(&slot.key);
        self.written.clear();
        let Some(blank) = blank else {
            return self.borrow_abilities(judge);
        };
        let started = self
            .spare
            .iter()
            .rposition(|(key, part)| *key == slot.key && part.kind() == blank.kind());
        let part = match started {
            Some(position) => self.spare.remove(position).1,
            None => blank,
        };
        self.parts.insert(slot.key.clone(), part);
        self.answered.retain(|step| step.slot() != self.at.slot());
    }
}

pub(super) fn other_grants(ability: &Ability, index: usize) -> Vec<Grant> {
    let mut others = ability.grants.clone();
    if index < others.len() {
        others.remove(index);
    }
    others
}

/// Sets one field of a grant and makes the rest legal. Returns a line for each field that had to follow.
fn change_grant(judge: Judge, ability: &mut Ability, index: usize, field: GrantField, answer: Answer) -> Vec<String> {
    let Some(slot) = GrantRules::of(judge.rules, &ability.slot) else {
        return Vec::new();
    };
    let mut wanted = ability.grants.get(index).cloned().unwrap_or_default();
    match (field, answer) {
        (GrantField::Buff, Answer::Word(buff)) => wanted.buff = buff.into(),
        (GrantField::Target, Answer::Word(target)) => wanted.target = target.into(),

        (_, Answer::Number(number)) => wanted.set_number(field, number),
        (GrantField::Buff, Answer::Nothing) => {
            ability.grants = other_grants(ability, index);
            return Vec::new();
        }
        _ => return Vec::new(),
    }
    let legal = slot.nearest_legal(&wanted);
    let notes = adjustments(judge.rules, &wanted, &legal);
    match ability.grants.get_mut(index) {
        Some(grant) => *grant = legal,
        None => ability.grants.push(legal),
    }
    notes
}

fn adjustments(rules: &Ruleset, wanted: &Grant, legal: &Grant) -> Vec<String> {
    let mut notes = Vec::new();
    // The value has no row: it stands beside the buff, and follows the target.
    for field in GrantField::all().filter(|field| *field != GrantField::Value) {
        let now = describe::field(legal, field);
        if now == describe::field(wanted, field) {
            continue;
        }
        if field.as_number().is_some() && legal.number(field).is_none() {
            notes.push(format!("{} dropped.", field.label()));
        } else {
            notes.push(format!("{} is now {}.", field.label(), rules.target_name(&now)));
        }
    }
    notes
}
