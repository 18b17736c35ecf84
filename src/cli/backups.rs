//! `kitsmith backups` and `restore`.

use std::time::UNIX_EPOCH;

use serde_json::json;

use super::{Context, Failure, Format, Outcome, output};
use crate::export::text::columns;
use crate::model::text::count;
use crate::store::backups::Backup;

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
}

pub fn list(context: &Context, arguments: Backups) -> Outcome {
    let backups = context.home()?.backups(&context.location()?.path);
    let numbered = (1..).zip(&backups);
    if arguments.format == Format::Json {
        let one = |(n, backup): (usize, &Backup)| {
            let time = backup.made.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
            json!({"n": n, "time": time, "reason": backup.reason, "readable": backup.read().is_ok(), "file": backup.path.to_string_lossy()})
        };
        return output::json(&json!({"backups": numbered.map(one).collect::<Vec<_>>()}));
    }
    if backups.is_empty() {
        output::tell("This library has no backups yet.");
    }
    let row = |(n, backup): (usize, &Backup)| {
        vec![
            n.to_string(),
            backup.age(),
            backup.reason.clone(),
            backup.read().map_or("damaged".into(), |(_, size)| size),
        ]
    };
    output::lines(columns(&numbered.map(row).collect::<Vec<_>>()))
}

pub fn restore(context: &Context, Restore { n }: Restore) -> Outcome {
    let (home, path) = (context.home()?, context.location()?.path);
    let backups = home.backups(&path);
    let missing = || {
        Failure::Unusable(format!(
            "There is no backup {n}; this library has {}.",
            count(backups.len(), "backup")
        ))
    };
    let backup = backups.get(usize::from(n) - 1).ok_or_else(missing)?;
    let replaced = home
        .restore(&path, backup)?
        .map(|aside| format!("The unreadable file is kept as {}.", aside.display()));
    output::lines(
        [format!("Restored backup {n} ({}, {}).", backup.reason, backup.age())]
            .into_iter()
            .chain(replaced),
    )
}
