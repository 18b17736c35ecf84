//! `kitsmith import`.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use encoding_rs::Encoding;

use super::commit::{self, Beginning, DryRun};
use super::{Context, Failure, Outcome, output};
use crate::export::preview;
use crate::model::text::{capital, join};
use crate::notation::code;
use crate::roster::Refusal;
use crate::roster::change::merge::OnConflict;
use crate::roster::change::merge::plan::Side;
use crate::store::incoming::{IncomingFile, IncomingLibrary, SheetOptions};
use crate::store::{Error, Label, Store, Transaction};

/// A dry run lists the rest.
const MOST_PROBLEMS: usize = 50;

#[derive(clap::Args)]
pub struct Import {
    /// A spreadsheet (.csv, .tsv, .xlsx, .xls, .ods), a library's file or name, a share code or a file with one,
    /// or - for standard input
    file: PathBuf,
    /// What to do where your version of a record differs [default: merge for a spreadsheet; else refuse the import]
    #[arg(long, value_enum)]
    on_conflict: Option<Conflict>,
    /// Merge, and where both sides changed one field, take this side's
    #[arg(long, value_enum)]
    prefer: Option<Prefer>,
    /// The encoding of a text sheet that is not Unicode, such as windows-1252 [default: a guess]
    #[arg(long, value_name = "NAME", value_parser = encoding_named)]
    encoding: Option<&'static Encoding>,
    #[command(flatten)]
    dry_run: DryRun,
}

fn encoding_named(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or("use a name such as windows-1252, shift_jis or utf-16le")
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Conflict {
    /// Keep yours
    Keep,
    /// Take theirs
    Replace,
    /// Keep both, giving theirs a new id
    Rename,
    /// Keep both sides' edits, field by field; refused where both changed one
    Merge,
}

#[derive(Clone, Copy, ValueEnum)]
enum Prefer {
    Mine,
    Theirs,
}

impl Conflict {
    /// `None` for a merge, which has no one way for all.
    fn way(self) -> Option<(OnConflict, Side)> {
        match self {
            Conflict::Keep => Some((OnConflict::Keep, Side::Mine)),
            Conflict::Replace => Some((OnConflict::Replace, Side::Theirs)),
            Conflict::Rename => Some((OnConflict::Rename, Side::Both)),
            Conflict::Merge => None,
        }
    }
}

fn read_incoming(context: &Context, store: &Store, arguments: &Import) -> Result<IncomingFile, Failure> {
    let file = &arguments.file;
    let given = file.to_string_lossy();
    if code::looks_like_one(&given) && !store.home.storage.exists(file) {
        return Ok(IncomingFile::parse(store, Path::new("the code"), given.as_bytes())?);
    }
    let options = SheetOptions {
        encoding: arguments.encoding,
        ..SheetOptions::default()
    };
    Ok(IncomingFile::read(store, &context.file_or_name(file)?, options)?)
}

fn as_import(transaction: Transaction) -> Transaction {
    transaction.named(Label::Led("Import".into()))
}

/// Shows how the versions differ, and what a merge would make of that.
fn refuse_conflicts(store: &Store, incoming: &IncomingFile, names: &[String]) -> Outcome {
    let shown = incoming.examine(store).map_err(Error::from)?.preview(store, None)?;
    output::tell(&preview::differences(&shown.records).join("\n"));
    Err(Failure::Refused(format!(
        "Nothing was imported: you have other records with the ids of {}. \
         Choose with --on-conflict keep, replace or rename, or merge them as above with --on-conflict merge.",
        join(names, "and")
    )))
}

fn put_whole_records(
    store: &mut Store,
    incoming: &IncomingFile,
    theirs: &IncomingLibrary,
    arguments: &Import,
) -> Outcome {
    let way = arguments.on_conflict.and_then(Conflict::way).map(|(way, _)| way);
    let beginning = Beginning::of(store);
    let (merged, transaction) = store.prepare(|judge, library| theirs.put_into(judge, library, way))?;
    if !merged.conflicts.is_empty() {
        drop(transaction);
        return refuse_conflicts(store, incoming, &merged.conflicts);
    }
    if arguments.dry_run.dry_run {
        return commit::preview(&transaction);
    }
    let committed = commit::tell_and_commit(as_import(transaction))?;
    theirs.note_received(store, committed.step);
    beginning.tell(store);
    output::lines([format!("{}.", capital(&merged.summary(store.rules())))])
}

fn merge_fields(store: &mut Store, incoming: &IncomingFile, arguments: &Import) -> Outcome {
    let mut import = incoming.examine(store).map_err(Error::from)?;
    match (arguments.on_conflict.and_then(Conflict::way), arguments.prefer) {
        (Some((_, side)), _) => import.plan.choose_for_all(side),
        (None, Some(Prefer::Mine)) => import.plan.prefer(Side::Mine),
        (None, Some(Prefer::Theirs)) => import.plan.prefer(Side::Theirs),
        (None, None) => {}
    }
    let shown = import.preview(store, incoming.tables())?;
    if arguments.dry_run.dry_run {
        if let Some(tables) = incoming.tables() {
            output::lines(preview::column_lines(store.rules(), tables))?;
        }
        output::lines(preview::lines(&shown))?;
    } else {
        let problems: Vec<String> = preview::problem_lines(&shown).take(MOST_PROBLEMS).collect();
        output::tell(&problems.join("\n"));
        if shown.problems.len() > MOST_PROBLEMS {
            output::tell(&format!(
                "And {} more problems; --dry-run lists all.",
                shown.problems.len() - MOST_PROBLEMS
            ));
        }
        output::tell(&preview::differences(shown.records.iter().take(MOST_PROBLEMS)).join("\n"));
    }
    if import.plan.open_choices() > 0 {
        let open = shown
            .records
            .iter()
            .filter(|record| import.plan.entries[record.entry].open_choices() > 0);
        let reason = format!(
            "Nothing was imported: {} cannot be merged without a choice. Add --prefer mine or --prefer theirs, \
             or import it in the app, which asks for each field.",
            join(open.map(|record| &record.name), "and")
        );
        return Err(Error::from(Refusal::Because(reason)).into());
    }

    let beginning = Beginning::of(store);
    let (_, mut transaction) = store.prepare(|judge, library| import.carry_out(judge, library))?;
    // The problems have named those that arrive flagged.
    transaction.broken.retain(|broken| !broken.is_new);
    if arguments.dry_run.dry_run {
        return commit::stop_short(&transaction);
    }
    let committed = commit::tell_and_commit(as_import(transaction))?;
    import.note_received(store, committed.step);
    beginning.tell(store);
    output::lines([&shown.summary])?;
    // The process ends here, and freeing a large import piece by piece would take a tenth of its time.
    std::mem::forget((import, shown));
    Ok(())
}

pub fn run(context: &Context, arguments: Import) -> Outcome {
    if arguments.prefer.is_some() && arguments.on_conflict.and_then(Conflict::way).is_some() {
        return Err(Failure::Unusable("--prefer goes only with --on-conflict merge.".into()));
    }
    let mut store = context.open_to_add()?;
    let incoming = read_incoming(context, &store, &arguments)?;
    let is_merge = arguments.on_conflict == Some(Conflict::Merge) || arguments.prefer.is_some();
    match &incoming {
        IncomingFile::Library(theirs) if !is_merge => put_whole_records(&mut store, &incoming, theirs, &arguments),
        _ => merge_fields(&mut store, &incoming, &arguments),
    }
}
