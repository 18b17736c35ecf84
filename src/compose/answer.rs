//! Applying an answer. An earlier answer may make later ones illegal; those, and only those, are adjusted.

use super::{Draft, Step, Topic};
use crate::model::{Ability, Field, Grant, GrantField, Holds, Kind, Platform, Record, Text, Value};
use crate::notation::grant_line;
use crate::notation::unique::Mistake;
use crate::roster::change::edit::name_for_copy;
use crate::rules::ability::{blank_ability, start_afresh};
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
    /// A whole grant, from its line.
    Grant(Box<Grant>),
    Compose,
    Record,
    Jump(Step),
    Save,
}

impl Draft {
    /// The field that a step asks for, if its value is typed rather than chosen.
    pub(super) fn typed_field(&self, step: Step) -> Option<Field> {
        let field = step.field()?;
        let is_typed = match field.holds() {
            Holds::Text => true,
            Holds::List => self.record.kind() != Kind::Icon,
            Holds::Reference | Holds::Number => false,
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

    /// Stores text as it is typed, valid or not, so that going back or quitting keeps it.
    pub fn type_text(&mut self, judge: Judge, text: &str) {
        self.touched = true;
        if let Some(field) = self.typed_field(self.at) {
            field.set_text(self.subject_mut(judge, self.at), text);
        }
    }

    /// Takes an answer that the question offered, and moves on. Returns what else had to change,
    /// or why the typed text cannot stand.
    pub fn answer(&mut self, judge: Judge, answer: Answer) -> Result<Vec<String>, String> {
        if let Answer::Jump(step) = answer {
            self.go_to(step);
            return Ok(Vec::new());
        }
        if self.typed_field(self.at).is_some()
            && let Some(problem) = self.problem(judge, self.at)
        {
            return Err(problem.message);
        }
        let before = self.clone();
        let is_whole_grant = matches!(answer, Answer::Grant(_));
        let notes = self.apply(judge, answer);
        if is_whole_grant && let Some(Field::Grant(index, _)) = self.at.field() {
            for field in GrantField::all() {
                self.at = self.at.with(Field::Grant(index, field));
                self.answered.insert(self.at);
            }
        }
        if before.record != self.record || before.parts != self.parts {
            self.touched = true;
        }
        self.advance(judge);
        Ok(notes)
    }

    /// What typed text means on a grant's first step, if it is a line rather than a search.
    pub fn read_line(&self, judge: Judge, text: &str) -> Option<Result<Grant, Mistake>> {
        let Field::Grant(index, GrantField::Buff) = self.at.field()? else {
            return None;
        };
        let Record::Ability(ability) = self.subject(judge, self.at) else {
            return None;
        };
        if !grant_line::looks_like_one(judge.rules, text) {
            return None;
        }
        let slot = GrantRules::of(judge.rules, &ability.slot)?;
        Some(grant_line::parse(slot, text, &other_grants(ability, index)))
    }

    /// The draft as it would be with this answer, for the card and the total to follow the highlight.
    pub fn preview(&self, judge: Judge, answer: Answer) -> Draft {
        let mut draft = self.clone();
        draft.apply(judge, answer);
        draft
    }

    /// Puts an answer into the record, and returns what else had to change.
    fn apply(&mut self, judge: Judge, answer: Answer) -> Vec<String> {
        let Some(topic) = self.at.topic() else {
            return Vec::new();
        };
        let description_was_drafted = self.description_is_drafted(judge);
        let mut notes = Vec::new();
        match topic {
            Topic::Pick => self.answer_pick(judge, answer),
            Topic::ConfirmSlot => notes = self.answer_confirmation(judge, answer),
            Topic::Field(Field::Slot) => self.answer_slot(judge, answer),
            Topic::Field(Field::Grant(index, field)) => notes = self.answer_grant(judge, index, field, answer),
            Topic::Field(Field::Description) => self.described = true,
            Topic::Field(field) => self.answer_field(judge, field, answer),
        }
        let affects_grants = matches!(topic, Topic::ConfirmSlot | Topic::Field(Field::Slot | Field::Grant(..)));
        if affects_grants && description_was_drafted {
            self.redraft_description(judge);
        }
        notes
    }

    /// Whether the description is still Kitsmith's own, and so may follow the grants.
    fn description_is_drafted(&self, judge: Judge) -> bool {
        let Record::Ability(ability) = self.subject(judge, self.at) else {
            return false;
        };
        ability.description.is_blank() || ability.description.trim() == describe::draft(judge.rules, ability)
    }

    fn redraft_description(&mut self, judge: Judge) {
        if let Record::Ability(ability) = self.subject_mut(judge, self.at) {
            ability.description = describe::draft(judge.rules, ability).into();
        }
    }

    /// For a field on which no other depends.
    fn answer_field(&mut self, judge: Judge, field: Field, answer: Answer) {
        let subject = self.subject_mut(judge, self.at);
        match answer {
            Answer::Word(word) => field.set_text(subject, &word),
            Answer::Number(number) => field.set(subject, Value::Number(number)),
            Answer::Nothing => field.set(subject, Value::Text(Text::default())),
            _ => {}
        }
    }

    fn answer_slot(&mut self, judge: Judge, answer: Answer) {
        let Answer::Word(slot) = answer else { return };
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
        self.described = false;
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
        self.described = false;
        let step = self.at;
        let Record::Ability(ability) = self.subject_mut(judge, step) else {
            return Vec::new();
        };
        let is_new = index >= ability.grants.len();
        let notes = change_grant(judge, ability, index, field, answer);
        let was_added = is_new && index < ability.grants.len();

        let step_for = |field| step.with(Field::Grant(index, field));
        if was_added {
            // A grant that was removed earlier may have left its steps marked as answered.
            for field in GrantField::all() {
                self.answered.remove(&step_for(field));
            }
        }
        // Defaults that the user has not seen yet need no word when they change.
        let has_seen_any =
            GrantField::all().any(|field| field != GrantField::Buff && self.is_answered(step_for(field)));
        if has_seen_any && !is_new { notes } else { Vec::new() }
    }

    /// A new ability of this kind that was begun for the slot, in use or set aside.
    pub(super) fn started(&self, slot_key: &str, kind: Kind) -> Option<&Record> {
        let spare = self
            .spare
            .iter()
            .filter(|(key, _)| key == slot_key)
            .map(|(_, part)| part);
        self.parts
            .get(slot_key)
            .into_iter()
            .chain(spare)
            .find(|part| part.kind() == kind)
    }

    fn answer_pick(&mut self, judge: Judge, answer: Answer) {
        let Some(slot) = self.at.slot().and_then(|index| judge.slots().get(index)) else {
            return;
        };
        let Record::Unit(unit) = &mut self.record else { return };
        let (saved_id, blank) = match answer {
            Answer::Word(id) => (Some(id), None),
            Answer::Nothing => (None, None),
            Answer::Compose => (None, Some(Record::Ability(blank_ability(judge, &slot.takes)))),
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
        if let Some(passed_over) = self.parts.remove_entry(&slot.key) {
            self.spare.push(passed_over);
        }
        let Some(blank) = blank else { return };
        let started = self
            .spare
            .iter()
            .position(|(key, part)| *key == slot.key && part.kind() == blank.kind());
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
        (_, Answer::Grant(whole)) => {
            wanted = Grant {
                extra: wanted.extra,
                ..*whole
            }
        }
        (_, Answer::Number(number)) => wanted.set_number(field, number),
        (GrantField::Buff, Answer::Nothing) => {
            ability.grants = other_grants(ability, index);
            return Vec::new();
        }
        _ => return Vec::new(),
    }
    let legal = slot.nearest_legal(&wanted);
    let notes = adjustments(&wanted, &legal);
    match ability.grants.get_mut(index) {
        Some(grant) => *grant = legal,
        None => ability.grants.push(legal),
    }
    notes
}

fn adjustments(wanted: &Grant, legal: &Grant) -> Vec<String> {
    let mut notes = Vec::new();
    for field in GrantField::all() {
        let now = describe::field(legal, field);
        if now == describe::field(wanted, field) {
            continue;
        }
        if field.as_number().is_some() && legal.number(field).is_none() {
            notes.push(format!("{} dropped.", field.label()));
        } else {
            notes.push(format!("{} is now {now}.", field.label()));
        }
    }
    notes
}
