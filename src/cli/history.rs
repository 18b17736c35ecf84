//! `kitsmith history`, `undo`, `redo` and `revert`.

use serde::Serialize;
use serde_json::json;

use super::commit::{self, DryRun};
use super::{Context, Failure, Format, Outcome, output};
use crate::export::text::columns;
use crate::model::text::{count, join, quote};
use crate::roster::view::comparison::{Part, Summary};
use crate::store::{Error, Refreshed, Transaction};

const DAMAGED: &str = "(damaged or missing)";

#[derive(clap::Args)]
pub struct History {
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(clap::Args)]
pub struct Revert {
    /// The step's number in `kitsmith history`; 1 is the newest
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    n: u32,
    /// Take back only its changes to these records, given by id or by name
    #[arg(value_name = "ID")]
    records: Vec<String>,
    #[command(flatten)]
    dry_run: DryRun,
}

#[derive(Serialize)]
struct Listed {
    n: usize,
    /// Absent where the step is damaged.
    time: Option<i64>,
    label: String,
    changes: Vec<Summary>,
}

pub fn list(context: &Context, arguments: History) -> Outcome {
    // A library whose file cannot be read still has its past.
    let store = match context.open_with_past() {
        Ok(store) => store,
        Err(failure) => context
            .unread()
            .ok()
            .filter(|store| store.history().exists())
            .ok_or(failure)?,
    };
    let history = store.history();
    let mut listed = Vec::new();
    for (n, number) in (1..).zip(history.numbers()) {
        let step = history.step(number);
        listed.push(Listed {
            n,
            time: step.as_ref().map(|step| step.time),
            label: step.map_or(DAMAGED.into(), |step| step.label()),
            changes: if arguments.format == Format::Json {
                history.summaries(number)
            } else {
                Vec::new()
            },
        });
    }
    if arguments.format == Format::Json {
        return output::json(&json!({ "history": listed }));
    }
    if listed.is_empty() {
        output::tell("This library has no steps yet.");
    }
    let mut rows = Vec::new();
    for step in listed {
        let time = step.time.map(|time| store.home.clock.date_and_time(time));
        rows.push(vec![step.n.to_string(), time.unwrap_or_default(), step.label]);
    }
    output::lines(columns(&rows))
}

fn conclude(transaction: Transaction, DryRun { dry_run }: DryRun) -> Outcome {
    if transaction.changes_nothing() {
        return Err(Failure::Refused(
            "Nothing was changed: the library is that way already.".into(),
        ));
    }
    if dry_run {
        return commit::preview(&transaction);
    }
    let label = commit::tell_and_commit(transaction)?.label;
    output::lines([format!(
        "{}.",
        label.as_deref().unwrap_or("Brought back its last state")
    )])
}

/// Where the file cannot be read, the damage is what there is to undo.
pub fn undo(context: &Context, dry_run: DryRun) -> Outcome {
    let mut store = context.unread()?;
    if matches!(store.read_again(), Refreshed::Failed(Error::Unreadable(..)))
        && let Some((number, _)) = store.last_good_state()
    {
        return conclude(store.return_to(number)?, dry_run);
    }
    if !store.is_on_disk() {
        // For its account of why not.
        store = context.open_with_past()?;
    }
    conclude(store.undo()?, dry_run)
}

pub fn redo(context: &Context, dry_run: DryRun) -> Outcome {
    conclude(context.open_with_past()?.redo()?, dry_run)
}

/// The id of the one record among a step's that has this id or name.
fn id_among(summaries: &[Summary], asked: &str) -> Result<String, Failure> {
    let records: Vec<&Summary> = summaries
        .iter()
        .filter(|summary| summary.list != Part::Options)
        .collect();
    if records.iter().any(|record| record.id == asked) {
        return Ok(asked.to_owned());
    }
    let named: Vec<&str> = records
        .iter()
        .filter(|record| record.name.to_lowercase() == asked.to_lowercase())
        .map(|record| record.id.as_str())
        .collect();
    match named.as_slice() {
        [only] => Ok(only.to_string()),
        [] => Err(Failure::Unusable(format!(
            "That step changed no record with the id or name {}.",
            quote(asked)
        ))),
        several => Err(Failure::Unusable(format!(
            "{} could mean {}.",
            quote(asked),
            join(several, "or")
        ))),
    }
}

pub fn revert(context: &Context, Revert { n, records, dry_run }: Revert) -> Outcome {
    let mut store = context.open_with_past()?;
    let history = store.history();
    let numbers = history.numbers();
    let Some(&number) = numbers.get(n as usize - 1) else {
        return Err(Failure::Unusable(format!(
            "There is no step {n}; this library has {}.",
            count(numbers.len(), "step")
        )));
    };
    let summaries = history.summaries(number);
    let mut ids = Vec::new();
    for asked in &records {
        ids.push(id_among(&summaries, asked)?);
    }
    let only = if ids.is_empty() { None } else { Some(ids.as_slice()) };
    conclude(store.take_back(number, only)?, dry_run)
}
