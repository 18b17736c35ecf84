//! `kitsmith set`.

use super::commit::{self, DryRun};
use super::look_up::{LISTED, check_query};
use super::{Context, Failure, Outcome, output};
use crate::model::Field;
use crate::model::text::quote;
use crate::notation::search::Query;
use crate::roster::Refusal;
use crate::roster::change::assign::{self, Assignment};
use crate::roster::view::listing;
use crate::rules::Judge;

/// `check` would list the rest.
const MOST_REASONS: usize = 20;

#[derive(clap::Args)]
pub struct Set {
    /// An id or whole words of a name, and filters as for `list`: '{Active} {ENEMIES}'
    query: String,
    /// FIELD=VALUE, or += and -= for numbers, tags and grants: cooldown+=1 bp_cost=4 tags+=red own.Lesson=3. Fields are the file's keys
    #[arg(value_name = "ASSIGNMENT", required = true)]
    assignments: Vec<String>,
    #[command(flatten)]
    dry_run: DryRun,
}

fn would_be_illegal(reasons: impl Iterator<Item = String>) -> String {
    let mut text = "Nothing was changed:".to_owned();
    for reason in reasons.take(MOST_REASONS) {
        text += &format!("\n  {reason}");
    }
    text
}

fn try_out(judge: Judge, text: &str, assignments: &[Assignment]) -> Result<assign::Outcome, Refusal> {
    let places = listing::select(judge, &LISTED, &Query::parse(text));
    let outcome = assign::try_on(judge, &places, assignments);
    if places.is_empty() {
        return Err(Refusal::Because(format!(
            "Nothing matches {}. Text is held against ids and names; a target, a buff or a slot goes in braces, as in '{{ENEMIES}}'.",
            quote(text)
        )));
    }
    if outcome.passed_over.len() == places.len() {
        let names = judge.names(&places);
        return Err(Refusal::Because(format!("Of {names}, none has all of those fields.")));
    }
    if !outcome.refused.is_empty() {
        let reasons = outcome.refused.iter().map(|(name, reason)| format!("{name}: {reason}"));
        return Err(Refusal::Because(would_be_illegal(reasons)));
    }
    if !outcome.passed_over.is_empty() {
        let names = judge.names(&outcome.passed_over);
        output::tell(&format!("note: passed over, having no such field: {names}."));
    }
    for [old, new] in outcome.changed.iter().take(MOST_REASONS) {
        if let (None, Some(finding)) = (judge.check_field(old, Field::Tags), judge.check_field(new, Field::Tags)) {
            output::tell(&format!("warning: {}: {}", new.label(), finding.message));
        }
    }
    Ok(outcome)
}

pub fn run(context: &Context, arguments: Set) -> Outcome {
    let mut store = context.open()?;
    if arguments.query.trim().is_empty() {
        return Err(Failure::Unusable(
            "The query is empty. For every ability, give '{Ability}'.".into(),
        ));
    }
    check_query(store.judge(), &Query::parse(&arguments.query))?;
    let mut assignments = Vec::new();
    for text in &arguments.assignments {
        assignments.push(Assignment::parse(store.rules(), text).map_err(Failure::Unusable)?);
    }
    let ((), transaction) =
        store.prepare(|judge, library| try_out(judge, &arguments.query, &assignments)?.write(judge, library))?;
    if !transaction.broken.is_empty() {
        return Err(Failure::Refused(would_be_illegal(
            transaction.broken.iter().map(ToString::to_string),
        )));
    }
    if arguments.dry_run.dry_run {
        return commit::preview(&transaction);
    }
    let lines = transaction.comparison.lines(transaction.after(), "Affects");
    if commit::tell_and_commit(transaction)?.label.is_none() {
        output::tell("Nothing changed: they have those values already.");
    }
    output::lines(lines)
}
