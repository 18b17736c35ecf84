//! Applying an answer. An earlier answer may make later ones illegal; those, and only those, are adjusted.

use super::{Draft, Field, Step};
use crate::model::ruleset::Range;
use crate::model::{Ability, Grant, GrantField, Kind, Platform, Record};
use crate::notation::grant_line;
use crate::notation::unique::Mistake;
use crate::roster::change::edit::name_for_copy;
use crate::rules::ability::{blank_ability, start_afresh};
use crate::rules::grant::GrantRules;
use crate::rules::text::TextRule;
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
    pub(super) fn text_rule(&self, judge: Judge, step: Step) -> Option<TextRule> {
        Some(match (step.field()?, self.subject(judge, step)) {
            (Field::Name, record) => TextRule::name_of(judge.rules, record.kind()),
            (Field::Flavour, _) => TextRule::flavour(judge.rules),
            (Field::Description, _) => TextRule::description(judge.rules),
            (Field::Glyph, _) => TextRule {
                key: "glyph",
                limit: Range { min: 1, max: 12 },
                line_breaks: false,
            },
            (Field::Tags, _) => TextRule {
                key: "tag list",
                limit: Range { min: 0, max: 400 },
                line_breaks: false,
            },
            _ => return None,
        })
    }

    pub(super) fn text(&self, judge: Judge, step: Step) -> String {
        match (step.field(), self.subject(judge, step)) {
            (Some(Field::Flavour), Record::Unit(unit)) => unit.flavour.to_string(),
            (Some(Field::Description), Record::Ability(ability)) => ability.description.to_string(),
            (Some(Field::Glyph), Record::Icon(icon)) => icon.glyph.to_string(),
            (Some(Field::Tags), Record::Ability(Ability { tags, .. }) | Record::Platform(Platform { tags, .. })) => {
                tags.join(", ")
            }
            // An icon from a file may have only its id for a name.
            (_, Record::Icon(icon)) if icon.name.is_absent() => icon.id.to_string(),
            (_, record) => record.name().to_string(),
        }
    }

    /// Stores text as it is typed, valid or not, so that going back or quitting keeps it.
    pub fn type_text(&mut self, judge: Judge, text: &str) {
        self.touched = true;
        match (self.at.field(), self.subject_mut(judge, self.at)) {
            (Some(Field::Name), record) => *record.id_and_name_mut().1 = text.into(),
            (Some(Field::Flavour), Record::Unit(unit)) => unit.flavour = text.into(),
            (Some(Field::Description), Record::Ability(ability)) => ability.description = text.into(),
            (Some(Field::Glyph), Record::Icon(icon)) => icon.glyph = text.into(),
            (Some(Field::Tags), Record::Ability(Ability { tags, .. }) | Record::Platform(Platform { tags, .. })) => {
                *tags = split_tags(text);
            }
            _ => {}
        }
    }

    /// Takes an answer that the question offered, and moves on. Returns what else had to change,
    /// or why the typed text cannot stand.
    pub fn answer(&mut self, judge: Judge, answer: Answer) -> Result<Vec<String>, String> {
        if let Answer::Jump(step) = answer {
            self.go_to(step);
            return Ok(Vec::new());
        }
        if let Some(problem) = self
            .text_rule(judge, self.at)
            .and_then(|_| self.problem(judge, self.at))
        {
            return Err(problem.message);
        }
        let before = (self.record.clone(), self.parts.clone());
        let whole_grant = matches!(answer, Answer::Grant(_));
        let notes = self.apply(judge, answer);
        if let Some(Field::Grant(n, _)) = self.at.field().filter(|_| whole_grant) {
            self.answered
                .extend(GrantField::ALL.map(|field| self.at.with(Field::Grant(n, field))));
            self.at = self.at.with(Field::Grant(n, GrantField::Value));
        }
        self.touched |= before.0 != self.record || before.1 != self.parts;
        self.advance(judge);
        Ok(notes)
    }

    /// What typed text means on a grant's first step, if it is a line rather than a search.
    pub fn read_line(&self, judge: Judge, text: &str) -> Option<Result<Grant, Mistake>> {
        let (Field::Grant(n, GrantField::Buff), Record::Ability(ability)) =
            (self.at.field()?, self.subject(judge, self.at))
        else {
            return None;
        };
        let others: Vec<Grant> = ability
            .grants
            .iter()
            .enumerate()
            .filter(|(other, _)| *other != n)
            .map(|(_, own)| own.clone())
            .collect();
        let slot =
            GrantRules::of(judge.rules, &ability.slot).filter(|_| grant_line::looks_like_one(judge.rules, text))?;
        Some(grant_line::parse(slot, text, &others))
    }

    /// The draft as it would be with this answer, for the card and the total to follow the highlight.
    pub fn preview(&self, judge: Judge, answer: Answer) -> Draft {
        let mut draft = self.clone();
        draft.apply(judge, answer);
        draft
    }

    fn apply(&mut self, judge: Judge, answer: Answer) -> Vec<String> {
        let step = self.at;
        let Some(field) = step.field() else { return Vec::new() };
        let drafted = matches!(self.subject(judge, step), Record::Ability(ability)
            if ability.description.is_blank() || ability.description.trim() == describe::draft(judge.rules, ability));
        let mut notes = Vec::new();
        let in_use = field == Field::Slot && self.slot_keepers(judge).is_some();
        match (field, answer, self.subject_mut(judge, step)) {
            (Field::Pick, answer, _) => self.pick(judge, answer),
            (
                Field::Slot,
                Answer::Word(word),
                Record::Ability(Ability { slot, .. }) | Record::Platform(Platform { slot, .. }),
            ) if in_use && **slot != *word => {
                self.ask_about_slot(word);
            }
            (Field::Description, ..) => self.described = true,
            (Field::Slot, Answer::Word(slot), Record::Ability(ability)) if *ability.slot != *slot => {
                // Grants under a slot word that was only misspelt are still worth keeping.
                if ability.grants.is_empty() {
                    start_afresh(judge.rules, ability, &slot);
                } else if judge.rules.slot_taking(&ability.slot).is_none() {
                    ability.slot = slot.into();
                } else {
                    self.ask_about_slot(slot);
                }
            }
            (Field::ConfirmSlot, answer, _) => notes.extend(self.confirm_slot(judge, answer == Answer::Keep)),
            (Field::Slot, Answer::Word(slot), Record::Platform(platform)) => platform.slot = slot.into(),
            (Field::Look, Answer::Word(id), Record::Unit(unit)) => unit.look = id.into(),
            (Field::Look, Answer::Nothing, Record::Unit(unit)) => unit.look = Default::default(),
            (Field::Icon, Answer::Word(id), Record::Ability(ability)) => ability.icon = id.into(),
            (Field::Uses, Answer::Word(tags), Record::Icon(icon)) => icon.tags = split_tags(&tags),
            (Field::Surcharge, Answer::Number(n), Record::Platform(platform)) => platform.surcharge = n,
            (Field::BpCost, Answer::Number(n), Record::Ability(ability)) => ability.bp_cost = n,
            (Field::Cooldown, Answer::Number(n), Record::Ability(ability)) => ability.cooldown = n,
            (Field::Grant(n, field), answer, Record::Ability(ability)) => {
                let before = ability.grants.get(n).cloned();
                let adjusted = answer_grant(judge, ability, n, field, answer);
                let new_buff =
                    ability.grants.get(n).map(|grant| &grant.buff) != before.as_ref().map(|grant| &grant.buff);
                // Defaults that the user has not seen yet need no word when they change.
                let seen = |field| before.is_some() && self.answered.contains(&step.with(Field::Grant(n, field)));
                let any_seen = GrantField::ALL.into_iter().skip(1).any(seen);
                notes.extend(adjusted.into_iter().filter(|_| any_seen));
                if new_buff && before.is_none() {
                    self.answered.retain(
                        |own| !matches!(own.field(), Some(Field::Grant(m, _)) if m == n && own.slot() == step.slot()),
                    );
                }
            }
            _ => {}
        }
        if let Record::Ability(ability) = self.subject_mut(judge, step)
            && drafted
            && field < Field::BpCost
        {
            ability.description = describe::draft(judge.rules, ability).into();
        }
        self.described &= !matches!(field, Field::Grant(..) | Field::ConfirmSlot);
        notes
    }

    fn ask_about_slot(&mut self, slot: String) {
        self.pending_slot = Some(slot);
        self.answered.remove(&Step::Own(Field::ConfirmSlot));
    }

    fn confirm_slot(&mut self, judge: Judge, yes: bool) -> Option<String> {
        let slot = self.pending_slot.take().filter(|_| yes)?;
        if self.slot_keepers(judge).is_some() {
            *self.record.id_and_name_mut().1 = name_for_copy(judge, &self.record);
            self.original = None;
        }
        if let Record::Platform(platform) = &mut self.record {
            platform.slot = slot.as_str().into();
        }
        let Record::Ability(ability) = &mut self.record else {
            return None;
        };
        start_afresh(judge.rules, ability, &slot);
        self.answered
            .retain(|step| !matches!(step.field(), Some(Field::Grant(..) | Field::BpCost | Field::Cooldown)));
        Some("The grants were cleared.".into())
    }

    /// A new ability of this kind that was begun for the slot, in use or set aside.
    pub(super) fn started(&self, key: &str, kind: Kind) -> Option<&Record> {
        let spare = self.spare.iter().filter(|(own, _)| own == key).map(|(_, part)| part);
        self.parts
            .get(key)
            .into_iter()
            .chain(spare)
            .find(|part| part.kind() == kind)
    }

    fn pick(&mut self, judge: Judge, answer: Answer) {
        let Some(slot) = self.at.slot().and_then(|n| judge.slots().get(n)) else {
            return;
        };
        let Record::Unit(unit) = &mut self.record else { return };
        let (id, blank) = match answer {
            Answer::Word(id) => (Some(id), None),
            Answer::Nothing => (None, None),
            Answer::Compose => (None, Some(Record::Ability(blank_ability(judge, &slot.takes)))),
            Answer::Record => (
                None,
                Some(Record::Platform(Platform {
                    slot: slot.takes.as_str().into(),
                    ..Platform::default()
                })),
            ),
            _ => return,
        };
        unit.slots.set(&slot.key, id.as_deref());
        self.spare.extend(self.parts.remove_entry(&slot.key));
        if let Some(blank) = blank {
            let started = self
                .spare
                .iter()
                .position(|(key, part)| *key == slot.key && part.kind() == blank.kind());
            self.parts
                .insert(slot.key.clone(), started.map_or(blank, |at| self.spare.remove(at).1));
            self.answered.retain(|step| step.slot() != self.at.slot());
        }
    }
}

fn split_tags(text: &str) -> Vec<String> {
    text.split(',')
        .map(str::trim)
        .filter(|tag| !tag.is_empty())
        .map(String::from)
        .collect()
}

/// Sets one field of a grant and settles the rest. Returns a line for each field that had to follow.
fn answer_grant(judge: Judge, ability: &mut Ability, n: usize, field: GrantField, answer: Answer) -> Vec<String> {
    let Some(slot) = GrantRules::of(judge.rules, &ability.slot) else {
        return Vec::new();
    };
    let mut grant = ability.grants.get(n).cloned().unwrap_or_else(Grant::default);
    match (field, answer) {
        (GrantField::Buff, Answer::Word(buff)) => grant.buff = buff.into(),
        (GrantField::Target, Answer::Word(target)) => grant.target = target.into(),
        (_, Answer::Grant(whole)) => {
            grant = Grant {
                extra: grant.extra,
                ..*whole
            }
        }
        (_, Answer::Number(number)) => grant.set_number(field, number),
        (GrantField::Buff, Answer::Nothing) if n < ability.grants.len() => {
            ability.grants.remove(n);
            return Vec::new();
        }
        _ => return Vec::new(),
    }
    let settled = slot.nearest_legal(&grant);
    let note = |field: GrantField| {
        let (old, new) = (describe::field(&grant, field), describe::field(&settled, field));
        let change = if new == "none" {
            "dropped".into()
        } else {
            format!("is now {new}")
        };
        (old != new).then(|| format!("{} {change}.", field.label()))
    };
    let notes = GrantField::ALL.into_iter().filter_map(note).collect();
    match ability.grants.get_mut(n) {
        Some(own) => *own = settled,
        None => ability.grants.push(settled),
    }
    notes
}
