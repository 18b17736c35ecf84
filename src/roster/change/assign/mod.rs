//! `cooldown+=1` and the like: one change to a field of many records, for the table and for `set`.

mod apply;
#[cfg(test)]
mod tests;

use super::columns;
use crate::model::text::{did_you_mean, join, quote};
use crate::model::{Field, FieldPath, Finding, GrantField, Holds, Kind, Library, Place, Record, Ruleset};
use crate::roster::Refusal;
use crate::rules::{Judge, code};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Set,
    Add,
    Remove,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    pub path: FieldPath,
    pub operator: Operator,
    pub value: String,
}

/// Whatever can be assigned to.
fn assignable(rules: &Ruleset) -> Vec<FieldPath> {
    let mut fields = Vec::new();
    for &field in [Kind::Unit, Kind::Ability, Kind::Platform]
        .into_iter()
        .flat_map(Field::of)
    {
        if !fields.contains(&field) {
            fields.push(field);
        }
    }
    fields.extend([
        Field::Faction,
        Field::Grants,
        Field::Idea,
        Field::EachGrant(GrantField::Target),
    ]);
    fields.extend(GrantField::numbers().map(Field::EachGrant));
    let picks = rules.slots.iter().map(|slot| FieldPath::Pick(slot.key.clone()));
    fields.into_iter().map(FieldPath::Field).chain(picks).collect()
}

impl Assignment {
    pub fn new(path: FieldPath, operator: Operator, value: impl ToString) -> Self {
        Assignment {
            path,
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
        if let Some(column) = name.strip_prefix("own.").map(str::trim) {
            columns::check_name(column)?;
            return Ok(Assignment::new(
                FieldPath::Own(column.to_owned()),
                operator,
                value.trim(),
            ));
        }
        let name = name.trim().to_lowercase().replace("flavor", "flavour");
        let name = match name.strip_prefix("slots.").unwrap_or(&name) {
            // As the table heads them.
            "bp" => Field::BpCost.key(),
            "cool" => Field::Cooldown.key(),
            key => key,
        };
        let paths = assignable(rules);
        let Some(path) = paths.iter().find(|path| path.key().eq_ignore_ascii_case(name)) else {
            let known: Vec<&str> = paths.iter().map(FieldPath::key).collect();
            let hint = did_you_mean(name, known.clone());
            return Err(format!(
                "There is no field {}.{hint} The fields: {}, and own.NAME for a column of your own.",
                quote(name),
                known.join(", ")
            ));
        };
        let assignment = Assignment::new(path.clone(), operator, value.trim());
        let appends_to_notes = *path == Field::Notes && operator == Operator::Add;
        match path.holds() {
            Holds::Number => drop(assignment.number()?),
            Holds::Text | Holds::Reference | Holds::Flag if operator != Operator::Set && !appends_to_notes => {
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
            .all(|assignment| assignment.path.belongs_to(place.kind))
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
