//! `cooldown+=1` and its kin: one change to a field of many records, for the table and for `set`.

mod apply;
#[cfg(test)]
mod tests;

use crate::model::text::{did_you_mean, join, quote};
use crate::model::{Field, Finding, GrantField, Holds, Kind, Library, Place, Record, Ruleset};
use crate::roster::Refusal;
use crate::rules::{Judge, code};

/// What is assigned to.
#[derive(Clone, Debug, PartialEq)]
pub enum Key {
    Own(Field),
    /// The ability in the unit's slot with this key.
    Pick(String),
    /// All of them, in plain words.
    Grants,
    /// This field of each grant that has it.
    OfGrants(GrantField),
    Idea,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Set,
    Add,
    Remove,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    pub key: Key,
    pub operator: Operator,
    pub value: String,
}

const KINDS: [Kind; 3] = [Kind::Unit, Kind::Ability, Kind::Platform];

impl Key {
    /// Each with its key in the library file.
    fn all(rules: &Ruleset) -> Vec<(&str, Key)> {
        let mut keys = Vec::new();
        for field in KINDS.into_iter().flat_map(Field::of) {
            if !keys.contains(&(field.key(), Key::Own(*field))) {
                keys.push((field.key(), Key::Own(*field)));
            }
        }
        keys.extend([("grants", Key::Grants), ("idea", Key::Idea)]);
        let of_grants = [GrantField::Target].into_iter().chain(GrantField::numbers());
        keys.extend(of_grants.map(|field| (field.key(), Key::OfGrants(field))));
        keys.extend(
            rules
                .slots
                .iter()
                .map(|slot| (slot.key.as_str(), Key::Pick(slot.key.clone()))),
        );
        keys
    }

    pub fn belongs_to(&self, kind: Kind) -> bool {
        match self {
            Key::Own(field) => Field::of(kind).contains(field),
            Key::Pick(_) | Key::Idea => kind == Kind::Unit,
            Key::Grants | Key::OfGrants(_) => kind == Kind::Ability,
        }
    }

    pub fn holds(&self) -> Holds {
        match self {
            Key::Own(field) => field.holds(),
            Key::OfGrants(field) => Field::Grant(0, *field).holds(),
            Key::Grants => Holds::List,
            Key::Pick(_) | Key::Idea => Holds::Reference,
        }
    }
}

impl Assignment {
    pub fn new(key: Key, operator: Operator, value: impl ToString) -> Self {
        Assignment {
            key,
            operator,
            value: value.to_string(),
        }
    }

    /// Reads `field=value`, `field+=value` or `field-=value`.
    pub fn parse(rules: &Ruleset, text: &str) -> Result<Assignment, String> {
        let Some((left, value)) = text.split_once('=') else {
            return Err(format!(
                "{} is no assignment, such as cooldown=4 or tags+=red.",
                quote(text)
            ));
        };
        let left = left.trim();
        let (name, operator) = match (left.strip_suffix('+'), left.strip_suffix('-')) {
            (Some(name), _) => (name, Operator::Add),
            (_, Some(name)) => (name, Operator::Remove),
            _ => (left, Operator::Set),
        };
        let name = name.trim().to_lowercase().replace("flavor", "flavour");
        let name = match name.strip_prefix("slots.").unwrap_or(&name) {
            // As the table heads them.
            "bp" => Field::BpCost.key(),
            "cool" => Field::Cooldown.key(),
            key => key,
        };
        let keys = Key::all(rules);
        let Some((_, key)) = keys.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) else {
            let known: Vec<&str> = keys.iter().map(|(known, _)| *known).collect();
            let hint = did_you_mean(name, known.clone());
            return Err(format!(
                "There is no field {}.{hint} The fields: {}.",
                quote(name),
                known.join(", ")
            ));
        };
        let assignment = Assignment::new(key.clone(), operator, value.trim());
        let appends_to_notes = *key == Key::Own(Field::Notes) && operator == Operator::Add;
        match key.holds() {
            Holds::Number => drop(assignment.number()?),
            Holds::Text | Holds::Reference if operator != Operator::Set && !appends_to_notes => {
                return Err(format!("The {name} can only be set, with =."));
            }
            _ => {}
        }
        Ok(assignment)
    }

    /// `None` clears a number.
    fn number(&self) -> Result<Option<i64>, String> {
        if self.operator == Operator::Set && matches!(self.value.as_str(), "" | "none" | "?") {
            return Ok(None);
        }
        let number = self
            .value
            .parse()
            .map_err(|_| format!("{} is not a whole number.", quote(&self.value)))?;
        Ok(Some(number))
    }
}

/// What assignments would do to some records.
#[derive(Clone, Default)]
pub struct Outcome {
    /// Each record as it is, and as it would be.
    pub changed: Vec<[Record; 2]>,
    /// The name of each that would be illegal, and why.
    pub refused: Vec<(String, String)>,
    /// Those that have no such field.
    pub passed_over: Vec<Place>,
}

/// An error that `after` has and `before` did not. An idea may lack things, and a unit that is over the budget may
/// come down by steps.
fn new_error(judge: Judge, before: &Record, after: &Record) -> Option<Finding> {
    let is_finished_now = before.is_idea() && !after.is_idea();
    let old = if is_finished_now {
        Vec::new()
    } else {
        judge.record_findings(before)
    };
    let is_excused = |error: &Finding| match (before, after) {
        (Record::Unit(before), Record::Unit(after)) if error.code == code::OVER_BUDGET => {
            let was_over = old.iter().any(|finding| finding.code == code::OVER_BUDGET);
            was_over && judge.points(after).known() <= judge.points(before).known()
        }
        _ => after.is_idea() && error.code == code::EMPTY_SLOT,
    };
    let mut errors = judge.record_findings(after).into_iter().filter(Finding::is_error);
    errors.find(|error| !old.contains(error) && !is_excused(error))
}

/// The record with the assignments made, unless that would give it an error.
pub fn assigned(judge: Judge, record: &Record, assignments: &[Assignment]) -> Result<Record, String> {
    let mut changed = record.clone();
    for assignment in assignments {
        assignment.apply(judge, &mut changed)?;
    }
    match new_error(judge, record, &changed) {
        Some(error) => Err(error.message),
        None => Ok(changed),
    }
}

pub fn try_on(judge: Judge, places: &[Place], assignments: &[Assignment]) -> Outcome {
    let mut outcome = Outcome::default();
    for &place in places {
        if !assignments
            .iter()
            .all(|assignment| assignment.key.belongs_to(place.kind))
        {
            outcome.passed_over.push(place);
            continue;
        }
        let record = judge.library.record(place);
        match assigned(judge, &record, assignments) {
            Ok(changed) if changed == record => {}
            Ok(changed) => outcome.changed.push([record, changed]),
            Err(reason) => outcome.refused.push((judge.title(place), reason)),
        }
    }
    outcome
}

impl Outcome {
    /// Makes the changes, unless one of the records is no longer as it was. `judge` is the library's.
    pub fn write(&self, judge: Judge, library: &mut Library) -> Result<(), Refusal> {
        let mut gone = Vec::new();
        for [old, new] in &self.changed {
            match judge.find(old) {
                Some(place) if new_error(judge, old, new).is_none() => {
                    library.put(Some(place.index), new.clone());
                }
                _ => gone.push(quote(old.label())),
            }
        }
        if gone.is_empty() {
            return Ok(());
        }
        let names = join(gone, "and");
        Err(Refusal::Because(format!(
            "{names} changed elsewhere just now, so nothing was done."
        )))
    }
}
