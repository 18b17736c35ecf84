//! One assignment to one record. Whether the result is legal is for the judge to say afterwards.

use super::{Assignment, Operator};
use crate::model::own::{decimal, decimal_text};
use crate::model::record::same_tag;
use crate::model::text::{did_you_mean, fold, quote};
use crate::model::{Ability, Field, FieldPath, Grant, GrantField, Holds, Record, Text, Value};
use crate::notation::grant_words;
use crate::notation::library::spelling;
use crate::roster::change::factions;
use crate::rules::grant::GrantRules;
use crate::rules::{Judge, Pick, describe};

/// The id of the ability that has this id, or else of the only one for the slot with this name.
fn ability_id<'a>(judge: Judge<'a>, slot_key: &str, given: &str) -> Result<&'a str, String> {
    if let Some(pick) = judge.pick(given) {
        return Ok(pick.id());
    }
    let slot = judge.rules.slots.iter().find(|slot| slot.key == slot_key);
    let fitting = || {
        judge
            .all_picks()
            .filter(|pick| slot.is_some_and(|slot| pick.fits(slot)))
    };
    let named: Vec<Pick> = fitting().filter(|pick| fold(pick.name()) == fold(given)).collect();
    match named[..] {
        [only] => Ok(only.id()),
        [] => {
            let hint = did_you_mean(given, fitting().map(|pick| pick.name()));
            Err(format!("There is no ability {} for that slot.{hint}", quote(given)))
        }
        _ => Err(format!("Several abilities are named {}; give an id.", quote(given))),
    }
}

impl Assignment {
    pub(super) fn apply(&self, judge: Judge, record: &mut Record) -> Result<(), String> {
        if let Record::Ability(ability) = record
            && let Some(field @ (Field::Grants | Field::EachGrant(_))) = self.path.field()
        {
            let slot = GrantRules::of(judge.rules, &ability.slot).ok_or("Mend its slot first.")?;
            let was_drafted = describe::is_drafted(judge.rules, ability);
            match field {
                Field::EachGrant(GrantField::Target) => self.apply_to_targets(slot, ability),
                Field::EachGrant(field) => self.apply_to_numbers(slot, field, ability)?,
                _ => self.apply_to_grants(slot, ability)?,
            }
            if was_drafted {
                ability.description = describe::draft(judge.rules, ability).into();
            }
            return Ok(());
        }
        if let FieldPath::Own(name) = &self.path {
            return self.apply_to_own_column(FieldPath::Own(judge.own_column(name).to_owned()), record);
        }
        if let (Some(Field::Faction), Record::Unit(unit)) = (self.path.field(), &mut *record) {
            factions::join(&judge.library.factions, unit, self.faction(judge)?);
            return Ok(());
        }
        let value = match self.path.get(record) {
            Some(Value::Text(current)) => Value::Text(self.new_text(judge, &current)?),
            Some(Value::Number(stored)) => Value::Number(self.new_number(judge, record, stored)?),
            Some(Value::List(tags)) => Value::List(self.new_tags(tags)),
            Some(Value::Flag(_)) => Value::Flag(self.value.parse().map_err(|_| "An idea is true or false.")?),
            None => return Ok(()),
        };
        self.path.set(record, value);
        Ok(())
    }

    fn apply_to_own_column(&self, path: FieldPath, record: &mut Record) -> Result<(), String> {
        let number = |text: &str| match text {
            "" => Ok(0.0),
            _ => decimal(text).ok_or(format!("{} is no number, so it can only be set.", quote(text))),
        };
        let text = match self.operator {
            Operator::Set => self.value.clone(),
            Operator::Add => decimal_text(number(&path.text(record))? + number(&self.value)?),
            Operator::Remove => decimal_text(number(&path.text(record))? - number(&self.value)?),
        };
        path.set(record, Value::Text(text.into()));
        Ok(())
    }

    /// Empty for none.
    fn faction<'a>(&self, judge: Judge<'a>) -> Result<&'a str, String> {
        match judge.library.faction(&self.value) {
            Some(faction) => Ok(faction),
            None if self.value.is_empty() => Ok(""),
            None => {
                let hint = did_you_mean(&self.value, judge.library.factions.iter().map(String::as_str));
                Err(format!("There is no faction {}.{hint}", quote(&self.value)))
            }
        }
    }

    fn stepped(&self, current: Option<i64>) -> Result<Option<i64>, String> {
        let (given, current) = (self.number()?, current.unwrap_or(0));
        Ok(match self.operator {
            Operator::Set => given,
            Operator::Add => given.map(|step| current.saturating_add(step)),
            Operator::Remove => given.map(|step| current.saturating_sub(step)),
        })
    }

    fn new_tags(&self, mut tags: Vec<String>) -> Vec<String> {
        if self.operator == Operator::Set {
            tags.clear();
        }
        for given in self.value.split(',').map(str::trim).filter(|tag| !tag.is_empty()) {
            if self.operator == Operator::Remove {
                tags.retain(|tag| !same_tag(tag, given));
            } else if !tags.iter().any(|tag| same_tag(tag, given)) {
                tags.push(given.to_owned());
            }
        }
        tags
    }

    fn new_text(&self, judge: Judge, current: &str) -> Result<Text, String> {
        let slot_words = judge.rules.slot_kinds().map(|slot| slot.takes.as_str());
        let text = match &self.path {
            FieldPath::Pick(key) if !self.value.is_empty() => {
                return ability_id(judge, key, &self.value).map(Text::from);
            }
            FieldPath::Field(Field::Slot) => spelling(&self.value, slot_words).unwrap_or(&self.value).into(),
            FieldPath::Field(Field::Look | Field::Icon) => judge.picture_id(&self.value).into(),
            path if self.operator == Operator::Add && path.holds() == Holds::Text => {
                format!("{current}\n{}", self.value)
            }
            _ => self.value.clone(),
        };
        Ok(Text::from(text).trimmed())
    }

    /// A use cost that is not stored is stepped from the one that the slot fixes.
    fn new_number(&self, judge: Judge, record: &Record, stored: Option<i64>) -> Result<Option<i64>, String> {
        let current = match (self.path.field().and_then(Field::as_use_cost), record) {
            (Some(cost), Record::Ability(ability)) => describe::use_cost(judge.rules, ability, cost),
            _ => stored,
        };
        if current.is_none() && self.operator != Operator::Set {
            return Err(format!("Its {} is not known, so it can only be set.", self.path.key()));
        }
        self.stepped(current)
    }

    fn apply_to_grants(&self, slot: GrantRules, ability: &mut Ability) -> Result<(), String> {
        let words = grant_words::read(slot.rules, &self.value).map_err(|mistake| mistake.message)?;
        match self.operator {
            Operator::Set => ability.grants.clear(),
            Operator::Add => {}
            Operator::Remove => {
                ability
                    .grants
                    .retain(|grant| words.buffs().all(|buff| *buff != *grant.buff));
                return Ok(());
            }
        }
        let understood = words.judge_whole(slot, &ability.grants);
        understood.map_err(|mistake| mistake.message)?.add_to(ability);
        Ok(())
    }

    /// The radius and the value follow a target that is legal.
    fn apply_to_targets(&self, slot: GrantRules, ability: &mut Ability) {
        let targets = slot.rules.targets.iter().map(|target| target.id.as_str());
        let target = spelling(&self.value, targets).unwrap_or(&self.value);
        for grant in &mut ability.grants {
            grant.target = target.into();
            if slot.check(grant, GrantField::Target).is_none() {
                *grant = slot.nearest_legal(grant);
            }
        }
    }

    /// Changes the grants that have a choice of this number. Where none has, the judge gives the reason.
    fn apply_to_numbers(&self, slot: GrantRules, field: GrantField, ability: &mut Ability) -> Result<(), String> {
        let has_choice = |grant: &Grant| slot.ways(grant, field) > 1;
        let any_has_choice = ability.grants.iter().any(has_choice);
        for grant in ability
            .grants
            .iter_mut()
            .filter(|grant| has_choice(grant) || !any_has_choice)
        {
            let number = self.stepped(grant.number(field))?;
            let means_none = number == Some(0) && slot.allows(grant, field, None);
            grant.set_number(field, if means_none { None } else { number });
        }
        Ok(())
    }
}
