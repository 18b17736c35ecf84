//! `kitsmith history`, `undo`, `redo`, `revert` and `restore`.

use serde::Serialize;
use serde_json::json;

use super::commit::{self, DryRun};
use super::{Context, Failure, Format, Outcome, output};
use crate::export::text::columns;
use crate::model::text::{count, join, quote};
use crate::roster::view::comparison::Summary;
use crate::store::log::Step;
use crate::store::{Error, PartialRevert, Refreshed, Store, Transaction};

/// Of the reasons why records stay as they are.
const MOST_REASONS: usize = 20;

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
    /// Leave the records that a later step changed again, and take back the rest
    #[arg(long, conflicts_with = "records")]
    skip_changed: bool,
    #[command(flatten)]
    dry_run: DryRun,
}

#[derive(clap::Args)]
pub struct Restore {
    /// The step's number in `kitsmith history`; 1 is the newest
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    n: u32,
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

/// A library whose file cannot be read still has its past.
fn open_in_any_state(context: &Context) -> Result<Store, Failure> {
    context.open_with_past().or_else(|failure| match context.unread() {
        Ok(store) if !store.log().is_empty() => Ok(store),
        _ => Err(failure),
    })
}

pub fn list(context: &Context, arguments: History) -> Outcome {
    let store = open_in_any_state(context)?;
    let log = store.log();
    log.check_converted()?;
    let steps = log.steps();
    if arguments.format == Format::Json {
        let mut listed = Vec::new();
        for (n, step) in (1..).zip(&steps) {
            listed.push(Listed {
                n,
                time: step.time(),
                label: step.label(),
                changes: store.summaries_of(&log, step),
            });
        }
        return output::json(&json!({ "history": listed }));
    }
    if steps.is_empty() {
        output::tell("This library has no steps yet.");
    }
    let mut rows = Vec::new();
    for (n, step) in (1..).zip(steps) {
        let time = step.time().map(|time| store.home.clock.date_and_time(time));
        rows.push(vec![format!("{n}"), time.unwrap_or_default(), step.label()]);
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
    if matches!(store.read_again(), Refreshed::Failed(Error::Unreadable(..))) && store.last_good_state().is_some() {
        return conclude(store.recover()?, dry_run);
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

fn numbered_step(store: &Store, n: u32) -> Result<Step, Failure> {
    let steps = store.log().steps();
    steps.get(n as usize - 1).cloned().ok_or_else(|| {
        let kept = count(steps.len(), "step");
        Failure::Unusable(format!("There is no step {n}; this library has {kept}."))
    })
}

/// The id of the one record among a step's that has this id or name.
fn id_among(summaries: &[Summary], asked: &str) -> Result<String, Failure> {
    let records: Vec<&Summary> = summaries
        .iter()
        .filter(|summary| summary.list.kind().is_some())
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

pub fn revert(context: &Context, arguments: Revert) -> Outcome {
    let Revert { n, dry_run, .. } = arguments;
    let mut store = context.open_with_past()?;
    let step = numbered_step(&store, n)?;
    let summaries = store.summaries_of(&store.log(), &step);
    let mut ids = Vec::new();
    for asked in &arguments.records {
        ids.push(id_among(&summaries, asked)?);
    }
    if ids.is_empty()
        && let Some(PartialRevert { ids: others, reasons }) = store.partial_revert(step.id)
    {
        for reason in reasons.iter().take(MOST_REASONS) {
            output::tell(reason);
        }
        if !arguments.skip_changed {
            let command = context.command(&format!("revert {n} --skip-changed"));
            return Err(Failure::Refused(format!(
                "Nothing was changed. {command} takes back the other {}.",
                others.len()
            )));
        }
        ids = others;
    }
    let only = if ids.is_empty() { None } else { Some(ids.as_slice()) };
    conclude(store.take_back(step.id, only)?, dry_run)
}

pub fn restore(context: &Context, Restore { n, dry_run }: Restore) -> Outcome {
    let mut store = open_in_any_state(context)?;
    let step = numbered_step(&store, n)?;
    conclude(store.restore(step.id)?, dry_run)
}
