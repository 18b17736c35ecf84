//! `kitsmith xcom`.

use std::path::{Path, PathBuf};

use super::findings::{Report, conclude, print_lines, tally, with_source};
use super::{Context, DISK, Failure, Outcome, needs_terminal, output, run_in_terminal};
use crate::games::xcom::compose::editor::{Editor, Settings};
use crate::games::xcom::fix::MissingModes;
use crate::games::xcom::keys::FILE;
use crate::games::xcom::upgrade::Left;
use crate::games::xcom::{self, File, Sdk};
use crate::host::wildcards;
use crate::model::Severity;
use crate::model::text::count;
use crate::store::Error;
use crate::store::document::Document;
use crate::store::storage::is_standard_input;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Write and edit the Ability Editor's entries in the app
    Compose {
        /// The ini file, which need not exist yet, or its folder
        #[arg(default_value = FILE)]
        file: PathBuf,
        /// The SDK's folder, to offer and check abilities and classes [default: the file's last]
        #[arg(long, value_name = "DIR")]
        sdk: Option<PathBuf>,
    },
    /// Find the mistakes that the game and the Ability Editor mod pass over in silence
    Check {
        /// Ini files, folders with them, or - for standard input
        #[arg(value_name = "PATH", default_value = FILE)]
        paths: Vec<PathBuf>,
        /// The SDK's folder, to check abilities and classes too
        #[arg(long, value_name = "DIR")]
        sdk: Option<PathBuf>,
        #[arg(long, value_enum, default_value_t)]
        format: Report,
    },
    /// Add missing guards, commas, quotes and continuations, with a diff and a backup
    Fix(Rewriting),
    /// Rewrite entries of the mod's 1.x form in today's, with the same effect, a diff and a backup
    Upgrade(Rewriting),
}

#[derive(clap::Args)]
pub struct Rewriting {
    /// Ini files, or folders with them
    #[arg(value_name = "FILE", default_value = FILE)]
    paths: Vec<PathBuf>,
    /// Show the diff, and write nothing
    #[arg(long)]
    dry_run: bool,
}

fn read_sdk(folder: Option<&Path>) -> Result<Sdk, Error> {
    folder.map_or(Ok(Sdk::default()), |folder| Sdk::read(DISK, folder))
}

/// The files that the paths stand for, and why some stand for none.
fn ini_files(paths: Vec<PathBuf>) -> (Vec<PathBuf>, Vec<String>) {
    let (mut files, mut unreadable) = (Vec::new(), Vec::new());
    for path in wildcards::expand(paths) {
        if !DISK.is_folder(&path) {
            files.push(path);
            continue;
        }
        match DISK.files_below_ending_in(&path, &["ini"]) {
            Ok(found) if found.is_empty() => unreadable.push(format!("{} has no ini file below it.", path.display())),
            Ok(found) => files.extend(found),
            Err(error) => unreadable.push(error.to_string()),
        }
    }
    (files, unreadable)
}

fn check(paths: Vec<PathBuf>, sdk: &Sdk, format: Report) -> Outcome {
    let (files, mut unreadable) = ini_files(paths);
    let mut findings = Vec::new();
    let mut checked = 0;
    for path in &files {
        match DISK.read(path) {
            Ok(bytes) => {
                findings.extend(xcom::check(&File::of(path, &bytes), sdk));
                checked += 1;
            }
            Err(error) => {
                unreadable.push(error.to_string());
                if format != Report::Text {
                    findings.push(error.finding());
                }
            }
        }
    }
    match format {
        _ if checked == 0 && findings.is_empty() => {}
        Report::Json => output::json(&serde_json::json!({ "findings": findings }))?,
        Report::Short | Report::Github => print_lines(&findings, format)?,
        Report::Text => {
            let summary = format!("{}: {}", count(checked, "file"), tally(&findings));
            output::raw(format!("{}{summary}\n", with_source(&findings)))?;
        }
    }
    conclude(&findings, &unreadable)
}

/// What a command makes of one file.
struct Change {
    text: String,
    /// Such as `3 fixes`; `None` if there is nothing to do.
    made: Option<String>,
    /// What it leaves to a person.
    remarks: Vec<String>,
}

fn fixed(file: &File) -> Change {
    let fixed = xcom::fix::fix(file, MissingModes::Leave);
    let left = xcom::check(&fixed.file, &Sdk::default());
    let mut remarks = Vec::new();
    for finding in &left {
        if let (Some(doubt), Some(advice)) = (&finding.fix.doubt, &finding.fix.advice) {
            remarks.push(format!(
                "Left: {}:{}: {}",
                finding.file,
                finding.line.unwrap_or(1),
                finding.message
            ));
            remarks.push(format!("  {advice} It is left to you, since {doubt}."));
        }
    }
    if !left.is_empty() {
        remarks.push(format!("That leaves {}; `xcom check` shows them.", tally(&left)));
    }
    Change {
        text: fixed.file.text,
        made: (fixed.fixes > 0).then(|| count(fixed.fixes, "fix")),
        remarks,
    }
}

fn upgraded(file: &File) -> Change {
    let upgraded = xcom::upgrade::upgrade(file, None);
    let path = file.path.display();
    let remark = |left: &Left| format!("Left: {path}:{}: {}: {}", left.line, left.ability, left.reason);
    let mut remarks: Vec<String> = upgraded.left.iter().map(remark).collect();
    // An error, such as a broken header, can hide entries from the game and from the upgrade alike.
    let findings = xcom::check(file, &Sdk::default());
    if let Some(error) = findings.iter().find(|finding| finding.severity == Severity::Error) {
        remarks.push(format!(
            "The file has an error, which `xcom check` shows: {}",
            error.message
        ));
    }
    Change {
        remarks,
        made: (upgraded.entries > 0).then(|| count(upgraded.entries, "upgrade")),
        text: upgraded.text,
    }
}

fn rewrite_file(
    context: &Context,
    path: &Path,
    is_dry_run: bool,
    change: fn(&File) -> Change,
    nothing: &str,
) -> Outcome {
    if is_standard_input(path) {
        return Err(Failure::Unusable(
            "Standard input cannot be changed in place; name a file.".into(),
        ));
    }
    let bytes = DISK.read(path)?;
    let file = File::of(path, &bytes);
    let change = change(&file);
    let name = path.display();
    let said = match change.made {
        None => format!("{name}: {nothing}"),
        Some(made) => {
            let rewrite = file.rewrite(Some(bytes), &change.text).map_err(Failure::Unusable)?;
            output::diff(path, &file.text, &change.text)?;
            if is_dry_run {
                format!("Would make {made} in {name}; nothing was written.")
            } else {
                let copies = Document::of(&context.home()?, path).rewrite(&format!("Made {made}"), &[rewrite])?;
                let copy = copies.into_iter().next().unwrap_or_default();
                format!("Made {made} in {name}. The old file is kept as {}.", copy.display())
            }
        }
    };
    output::lines([said].into_iter().chain(change.remarks))
}

/// `nothing` is said of a file that stays as it is.
fn rewrite(context: &Context, rewriting: Rewriting, change: fn(&File) -> Change, nothing: &str) -> Outcome {
    let (files, mut unusable) = ini_files(rewriting.paths);
    for path in &files {
        match rewrite_file(context, path, rewriting.dry_run, change, nothing) {
            Err(Failure::Unusable(reason)) => unusable.push(reason),
            other => other?,
        }
    }
    conclude(&[], &unusable)
}

fn compose(context: &Context, mut path: PathBuf, sdk: Option<PathBuf>) -> Outcome {
    if is_standard_input(&path) {
        return Err(Failure::Unusable(
            "Standard input cannot be edited; name a file.".into(),
        ));
    }
    if DISK.is_folder(&path) {
        let config = path.join("Config");
        path = if DISK.is_folder(&config) { config } else { path }.join(FILE);
    }
    let document = Document::of(&context.home()?, &path);
    let mut settings: Settings = document.settings();
    let is_named = sdk.is_some();
    settings.sdk = sdk
        .as_deref()
        .map(|folder| DISK.resolve(folder))
        .or(settings.sdk.filter(|folder| DISK.is_folder(folder)));
    let sdk = read_sdk(settings.sdk.as_deref())?;
    needs_terminal()?;
    if is_named {
        document.keep_settings(&settings)?;
    }
    run_in_terminal(&mut crate::tui::xcom::start(Editor::open(&path, sdk, document)?))
}

pub(super) fn run(context: &Context, command: Command) -> Outcome {
    match command {
        Command::Compose { file, sdk } => compose(context, file, sdk),
        Command::Check { paths, sdk, format } => check(paths, &read_sdk(sdk.as_deref())?, format),
        Command::Fix(files) => rewrite(context, files, fixed, "there is no sure fix to make."),
        Command::Upgrade(files) => rewrite(context, files, upgraded, "there is no old entry that can be upgraded."),
    }
}
