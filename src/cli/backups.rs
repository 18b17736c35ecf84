//! `kitsmith backups` and `restore`.

use serde_json::json;

use super::commit::{self, DryRun};
use super::{Context, Failure, Format, Outcome, output};
use crate::export::text::columns;
use crate::model::text::count;

#[derive(clap::Args)]
pub struct Backups {
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(clap::Args)]
pub struct Restore {
    /// The backup's number in `kitsmith backups`; 1 is the newest
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    n: u16,
    #[command(flatten)]
    dry_run: DryRun,
}

pub fn list(context: &Context, arguments: Backups) -> Outcome {
    let home = context.home()?;
    let backups = home.backups_of(&context.location()?.path).list();
    if arguments.format == Format::Json {
        let mut listed = Vec::new();
        for (n, backup) in (1..).zip(&backups) {
            listed.push(json!({
                "n": n,
                "time": backup.time(),
                "reason": backup.reason,
                "readable": backup.read().is_ok(),
                "file": backup.path.to_string_lossy(),
            }));
        }
        return output::json(&json!({ "backups": listed }));
    }
    if backups.is_empty() {
        output::tell("This library has no backups yet.");
    }
    let mut rows = Vec::new();
    for (n, backup) in (1..).zip(&backups) {
        let size = backup.size().unwrap_or("damaged".into());
        rows.push(vec![
            format!("{n}"),
            home.clock.age(backup.time()),
            backup.reason.clone(),
            size,
        ]);
    }
    output::lines(columns(&rows))
}

pub fn restore(context: &Context, Restore { n, dry_run }: Restore) -> Outcome {
    let mut store = context.unread()?;
    let backups = store.home.backups_of(&store.path).list();
    let Some(backup) = backups.get(usize::from(n) - 1) else {
        let kept = count(backups.len(), "backup");
        return Err(Failure::Unusable(format!(
            "There is no backup {n}; this library has {kept}."
        )));
    };
    let age = store.home.clock.age(backup.time());
    let transaction = store.restore(backup)?;
    if dry_run.dry_run {
        return commit::preview(&transaction);
    }
    if !transaction.comparison.is_empty() {
        output::tell(&format!("{}.", transaction.comparison.label()));
    }
    commit::tell_and_commit(transaction)?;
    output::lines([format!("Restored backup {n} ({}, {age}).", backup.reason)])
}
