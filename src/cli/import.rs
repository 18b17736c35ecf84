//! `kitsmith import`.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use encoding_rs::Encoding;

use super::commit::{self, Beginning, DryRun};
use super::{Context, Failure, Outcome, output};
use crate::export::preview;
use crate::export::text;
use crate::model::text::{count, quote};
use crate::notation::code;
use crate::notation::date::DateOrder;
use crate::roster::change::columns;
use crate::roster::change::merge::plan::Side;
use crate::roster::results::sheet::{Meaning, SheetAnswers, name_key};
use crate::roster::view::preview::{Extent, Preview};
use crate::rules::Judge;
use crate::store::import::{self, Answers, EarlierImport, Previous};
use crate::store::import_questions::OpenQuestion;
use crate::store::incoming::{IncomingFile, SheetOptions};
use crate::store::storage::file_name;
use crate::store::{Error, Label, Store};

/// A dry run lists the rest.
const MOST_PROBLEMS: usize = 50;

#[derive(clap::Args)]
pub struct Import {
    /// A spreadsheet (.csv, .tsv, .xlsx, .xls, .ods), a library's file or name, a share code or a file with one,
    /// or - for standard input
    file: PathBuf,
    /// Who sent it, so that it is compared with their last one
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
    /// Which earlier file it goes on from, by the number that a refused import lists; 0 for none
    #[arg(long, value_name = "N")]
    after: Option<u64>,
    /// Wherever a choice is needed, take this side's
    #[arg(long, value_enum)]
    prefer: Option<Prefer>,
    /// One way for every record that differs, whoever changed it [default: merge]
    #[arg(long, value_enum)]
    on_conflict: Option<Conflict>,
    /// Import it even if that makes a legal unit or ability of yours illegal
    #[arg(long)]
    allow_breaking: bool,
    /// The encoding of a text sheet that is not Unicode, such as windows-1252 [default: a guess]
    #[arg(long, value_name = "NAME", value_parser = encoding_named)]
    encoding: Option<&'static Encoding>,
    /// Keep a column that Kitsmith does not know as one of your own
    #[arg(long, value_name = "HEADING")]
    keep_column: Vec<String>,
    /// Read a name as one of your units or factions. With nothing after the =, it is none of them
    #[arg(long, value_name = "NAME=ID", value_parser = name_and_meaning)]
    read_as: Vec<(String, Meaning)>,
    /// How to read a date such as 3/4/2026 in a sheet of results
    #[arg(long, value_enum)]
    dates: Option<Dates>,
    #[command(flatten)]
    dry_run: DryRun,
}

#[derive(Clone, Copy, ValueEnum)]
enum Dates {
    DayFirst,
    MonthFirst,
}

fn name_and_meaning(text: &str) -> Result<(String, Meaning), &'static str> {
    match text
        .rsplit_once('=')
        .ok_or("write the name, =, and a unit's id or a faction")?
    {
        (name, "") => Ok((name_key(name), Meaning::Other)),
        (name, meant) => Ok((name_key(name), Meaning::Same(meant.trim().to_owned()))),
    }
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
    /// Keep both sides' edits, field by field
    Merge,
}

#[derive(Clone, Copy, ValueEnum)]
enum Prefer {
    Mine,
    Theirs,
}

impl Import {
    /// `None` for a merge, which has no one way for all.
    fn way_for_all(&self) -> Option<Side> {
        match self.on_conflict? {
            Conflict::Keep => Some(Side::Mine),
            Conflict::Replace => Some(Side::Theirs),
            Conflict::Rename => Some(Side::Both),
            Conflict::Merge => None,
        }
    }
}

/// With what to call it.
fn read_incoming(context: &Context, store: &Store, arguments: &Import) -> Result<(IncomingFile, String), Failure> {
    let file = &arguments.file;
    let given = file.to_string_lossy();
    if code::looks_like_one(&given) && !store.home.storage.exists(file) {
        let incoming = IncomingFile::parse(store, Path::new("the code"), given.as_bytes())?;
        return Ok((incoming, "a code".into()));
    }
    let options = SheetOptions {
        encoding: arguments.encoding,
        ..SheetOptions::default()
    };
    let path = context.file_or_name(file)?;
    let mut incoming = IncomingFile::read(store, &path, options)?;
    for name in &arguments.keep_column {
        columns::check_name(name).map_err(Failure::Unusable)?;
        let is_kept = match &mut incoming {
            IncomingFile::Sheets(tables) => tables.keep_column(store.rules(), name),
            IncomingFile::Library(_) => false,
        };
        if !is_kept {
            return Err(Failure::Unusable(format!(
                "The file has no unknown column {}.",
                quote(name)
            )));
        }
    }
    Ok((incoming, file_name(&path)))
}

/// With the choices that the flags make.
fn examine(store: &Store, incoming: &IncomingFile, source: &str, arguments: &Import) -> Result<import::Import, Error> {
    let mut answers = Answers {
        sender: arguments.from.as_deref().unwrap_or_default().trim().to_owned(),
        previous: match arguments.after {
            None => Previous::NotSaid,
            Some(0) => Previous::Nothing,
            Some(id) => Previous::Import(id),
        },
        sheet: SheetAnswers {
            names: arguments.read_as.iter().cloned().collect(),
            date_order: arguments.dates.map(|dates| match dates {
                Dates::DayFirst => DateOrder::DayFirst,
                Dates::MonthFirst => DateOrder::MonthFirst,
            }),
        },
        ..Answers::default()
    };
    loop {
        let mut import = incoming.examine(store, source, &answers)?;
        if let (Some(OpenQuestion::Faction { tag, faction }), Some(prefer)) =
            (import.questions.first(), arguments.prefer)
        {
            let meaning = match prefer {
                Prefer::Mine => Meaning::Same(faction.clone()),
                Prefer::Theirs => Meaning::Other,
            };
            if answers.sheet.names.insert(name_key(tag), meaning).is_none() {
                continue;
            }
        }
        match (arguments.way_for_all(), arguments.prefer) {
            (Some(side), _) => import.plan.choose_for_all(side),
            (None, Some(Prefer::Mine)) => import.plan.prefer(Side::Mine),
            (None, Some(Prefer::Theirs)) => import.plan.prefer(Side::Theirs),
            (None, None) => {}
        }
        let renames = import.plan.renames();
        if renames.is_empty() {
            return Ok(import);
        }
        answers.renames.extend(renames);
    }
}

fn tell_problems(shown: &Preview) {
    let problems: Vec<String> = preview::problem_lines(shown).take(MOST_PROBLEMS).collect();
    output::tell(&problems.join("\n"));
    if shown.problems.len() > MOST_PROBLEMS {
        output::tell(&format!(
            "And {} more problems; --dry-run lists all.",
            shown.problems.len() - MOST_PROBLEMS
        ));
    }
    output::tell(&preview::questions(shown, MOST_PROBLEMS).join("\n"));
}

fn ask_who_sent_it(earlier_imports: &[EarlierImport], sender: &str) -> Failure {
    let mut rows = Vec::new();
    for earlier in earlier_imports {
        let (flag, who) = if earlier.sender.is_empty() || !sender.is_empty() {
            (format!("--after {}", earlier.id), "whoever")
        } else {
            (
                format!("--from {}", quote(&earlier.sender).replace(['“', '”'], "\"")),
                "who",
            )
        };
        rows.push(vec![
            flag,
            format!("{who} sent {}", earlier.file),
            earlier.effect.clone(),
        ]);
    }
    let are_all_named = earlier_imports.iter().all(|earlier| !earlier.sender.is_empty());
    let flag = if are_all_named { "--from NAME" } else { "--after 0" };
    rows.push(vec![
        flag.into(),
        "someone who sent none of these".into(),
        String::new(),
    ]);
    Failure::Refused(format!(
        "Nothing was imported: what it changes depends on who sent it. Add one of these:\n  {}\n\
         With --from NAME, Kitsmith remembers the sender. Or settle it with --prefer mine or --prefer theirs.",
        text::columns(&rows).join("\n  ")
    ))
}

fn ask(judge: Judge, questions: &[OpenQuestion]) -> Failure {
    let mut text = "Nothing was imported.".to_owned();
    for question in questions {
        let answers = match question {
            OpenQuestion::Faction { .. } => {
                "Add --prefer mine for your faction, or --prefer theirs to keep the tag.".into()
            }
            OpenQuestion::Name { name, likely, .. } => format!(
                "Add --read-as \"{name}={}\", or --read-as \"{name}=\" to count its games without it.",
                likely.as_deref().unwrap_or("ID")
            ),
            OpenQuestion::DateOrder(_) => "Add --dates day-first or --dates month-first.".into(),
        };
        text += &format!("\n  {} {answers}", question.text(judge));
    }
    Failure::Refused(text)
}

pub fn run(context: &Context, arguments: Import) -> Outcome {
    if arguments.prefer.is_some() && arguments.way_for_all().is_some() {
        return Err(Failure::Unusable("--prefer goes only with --on-conflict merge.".into()));
    }
    let mut store = context.open_to_add()?;
    let (incoming, source) = read_incoming(context, &store, &arguments)?;
    let import = examine(&store, &incoming, &source, &arguments)?;
    if !import.questions.is_empty() {
        return Err(ask(store.judge(), &import.questions));
    }
    let extent = if arguments.dry_run.dry_run {
        Extent::All
    } else {
        Extent::NoPlainAdditions
    };
    let shown = import.preview(&store, incoming.tables(), extent)?;
    if arguments.dry_run.dry_run {
        if let Some(tables) = incoming.tables() {
            output::lines(preview::column_lines(store.rules(), tables))?;
        }
        output::lines(preview::lines(&shown))?;
    } else {
        tell_problems(&shown);
    }
    if let Some(problem) = import.unread_results() {
        return Err(Failure::Unusable(problem));
    }
    if !import.earlier_imports.is_empty() && arguments.prefer.is_none() && arguments.way_for_all().is_none() {
        return Err(ask_who_sent_it(
            &import.earlier_imports,
            arguments.from.as_deref().unwrap_or_default(),
        ));
    }
    if import.plan.open_choices() > 0 {
        return Err(Failure::Refused(format!(
            "Nothing was imported: {} cannot be merged without a choice. Add --prefer mine or --prefer theirs, or \
             keep both versions with --on-conflict rename. The app asks about each one.",
            count(import.plan.open_choices(), "difference")
        )));
    }

    let beginning = Beginning::of(&store);
    let (merged, mut transaction) = store.prepare(|judge, library| import.carry_out(judge, library))?;
    // The problems have named those that arrive flagged.
    transaction.broken.retain(|broken| !broken.is_new);
    if !transaction.broken.is_empty() && !arguments.allow_breaking {
        commit::tell_what_breaks(&transaction);
        let reason = "Nothing was imported, since it would make those illegal. Add --allow-breaking to go ahead.";
        return Err(Failure::Refused(reason.into()));
    }
    if arguments.dry_run.dry_run {
        return commit::stop_short(&transaction);
    }
    let committed = commit::tell_and_commit(transaction.named(Label::Led("Import".into())))?;
    output::tell(
        &import
            .note_received(&store, committed.step, &merged.new_ids)
            .unwrap_or_default(),
    );
    beginning.tell(&store);
    output::lines([&shown.summary])?;
    // The process ends here, and freeing a large import piece by piece would take a tenth of its time.
    std::mem::forget((import, shown));
    Ok(())
}
