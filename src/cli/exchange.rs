//! `kitsmith export` and `import`.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use clap::builder::PossibleValue;
use foldhash::HashSet;

use super::commit::{self, Beginning, DryRun};
use super::look_up::find;
use super::{Context, Failure, Outcome, output};
use crate::export::{self, Format};
use crate::model::text::{capital, join};
use crate::notation::code;
use crate::roster::Refusal;
use crate::roster::change::merge::OnConflict;
use crate::store::backups::Occasion;
use crate::store::exchange::{Arrival, IfThere, replaced_note};
use crate::store::{self, Label};

#[derive(clap::Args)]
pub struct Export {
    /// Units to export, with the abilities that they use [default: everything]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    #[arg(long, value_enum)]
    format: Format,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
pub struct Import {
    /// A library's file or name, a file with a share code, the code itself, or - for standard input
    file: PathBuf,
    /// What to do with a record whose id a different one has [default: refuse the import]
    #[arg(long, value_enum)]
    on_conflict: Option<Conflict>,
    #[command(flatten)]
    dry_run: DryRun,
}

#[derive(Clone, Copy, ValueEnum)]
enum Conflict {
    /// Keep yours
    Keep,
    /// Take theirs
    Replace,
    /// Keep both, giving theirs a new id
    Rename,
}

impl From<Conflict> for OnConflict {
    fn from(choice: Conflict) -> Self {
        match choice {
            Conflict::Keep => OnConflict::Keep,
            Conflict::Replace => OnConflict::Replace,
            Conflict::Rename => OnConflict::Rename,
        }
    }
}

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &Format::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(self.purpose()))
    }
}

pub fn if_there(force: bool) -> IfThere {
    if force { IfThere::Replace } else { IfThere::Refuse }
}

/// Adds the way out to the refusal to replace a file.
pub fn unless_there(error: store::Error) -> Failure {
    match error {
        store::Error::Refused(Refusal::Conflict(text)) => {
            Failure::Refused(format!("{text} Add --force to replace it."))
        }
        other => other.into(),
    }
}

pub fn tell_if_replaced(path: &Path, kept: Option<PathBuf>) {
    if let Some(copy) = kept {
        output::tell(&replaced_note(path, &copy));
    }
}

pub fn export(context: &Context, arguments: Export) -> Outcome {
    let store = context.open()?;
    let mut chosen = Vec::new();
    let mut seen = HashSet::default();
    for id in &arguments.ids {
        let place = find(store.judge(), id)?;
        if seen.insert(place) {
            chosen.push(place);
        }
    }
    let chosen = if chosen.is_empty() {
        None
    } else {
        Some(chosen.as_slice())
    };
    let text = export::export(store.judge(), chosen, arguments.format);
    match arguments.output.filter(|path| path != Path::new("-")) {
        Some(path) => {
            let kept = store
                .write_export(&path, &text, if_there(arguments.force))
                .map_err(unless_there)?;
            tell_if_replaced(&path, kept);
            Ok(())
        }
        None if arguments.format == Format::Json => output::json_text(&text),
        None => output::raw(&text),
    }
}

fn read_arrival(context: &Context, file: &Path) -> Result<Arrival, Failure> {
    let home = context.home()?;
    let given = file.to_string_lossy();
    if code::looks_like_one(&given) && !file.exists() {
        return Ok(Arrival::parse(&home, Path::new("the code"), given.as_bytes())?);
    }
    Ok(Arrival::read(&home, &context.file_or_name(file)?)?)
}

pub fn import(
    context: &Context,
    Import {
        file,
        on_conflict,
        dry_run,
    }: Import,
) -> Outcome {
    let arrival = read_arrival(context, &file)?;
    let on_conflict = on_conflict.map(OnConflict::from);
    let mut store = context.open_to_add()?;
    let beginning = Beginning::of(&store);
    let (merged, transaction) = store.prepare(|judge, library| {
        let merged = arrival.merge_into(judge.rules, library, on_conflict)?;
        if on_conflict.is_none() && !merged.conflicts.is_empty() {
            return Err(Refusal::Because(format!(
                "Nothing was imported: you have other records with the ids of {}. \
                 Choose with --on-conflict keep, replace or rename.",
                join(&merged.conflicts, "and")
            )));
        }
        Ok(merged)
    })?;
    if dry_run.dry_run {
        return commit::preview(&transaction);
    }
    commit::tell_and_commit(
        transaction
            .backed_up(Occasion::Import)
            .named(Label::Led("Import".into())),
    )?;
    beginning.tell(&store);
    output::lines([format!("{}.", capital(&merged.summary(store.rules())))])
}
