//! `kitsmith xcom`.

use std::path::{Path, PathBuf};

use super::findings::{conclude, tally, with_source};
use super::{Context, DISK, Failure, Format, Outcome, needs_terminal, output, run_in_terminal};
use crate::games::xcom::compose::editor::{Editor, Settings};
use crate::games::xcom::keys::FILE;
use crate::games::xcom::{self, File, Sdk};
use crate::host::wildcards;
use crate::model::text::count;
use crate::notation::ini::code::MISSING_MODE;
use crate::store::Error;
use crate::store::document::Document;
use crate::store::storage::is_standard_input;

#[derive(clap::Subcommand)]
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
        format: Format,
    },
    /// Add missing guards, modes, commas, quotes and continuations, with a diff and a backup
    Fix {
        /// Ini files, or folders with them
        #[arg(value_name = "FILE", default_value = FILE)]
        paths: Vec<PathBuf>,
        /// Show the diff, and write nothing
        #[arg(long)]
        dry_run: bool,
    },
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

fn check(paths: Vec<PathBuf>, sdk: &Sdk, format: Format) -> Outcome {
    let (files, mut unreadable) = ini_files(paths);
    let mut findings = Vec::new();
    let mut checked = 0;
    for path in &files {
        match DISK.read(path) {
            Ok(bytes) => {
                findings.extend(xcom::check(&File::of(path, &bytes), sdk));
                checked += 1;
            }
            Err(error) => unreadable.push(error.to_string()),
        }
    }
    if checked > 0 {
        match format {
            Format::Json => output::json(&serde_json::json!({ "findings": findings }))?,
            Format::Text => output::raw(format!(
                "{}{}: {}\n",
                with_source(&findings),
                count(checked, "file"),
                tally(&findings)
            ))?,
        }
    }
    conclude(&findings, &unreadable)
}

fn fix_file(context: &Context, path: &Path, is_dry_run: bool) -> Outcome {
    if is_standard_input(path) {
        return Err(Failure::Unusable(
            "Standard input cannot be fixed in place; name a file.".into(),
        ));
    }
    let bytes = DISK.read(path)?;
    let file = File::of(path, &bytes);
    let (fixed, mended) = xcom::fix::fix(&file);
    let made = count(mended.len(), "fix");
    let mut lines = Vec::new();
    if mended.is_empty() {
        lines.push(format!("{}: no fix is a plain insertion.", path.display()));
    } else {
        let rewrite = file.rewrite(Some(bytes), &fixed.text).map_err(Failure::Unusable)?;
        output::diff(path, &file.text, &fixed.text)?;
        if mended.contains(&MISSING_MODE) {
            lines.push("A missing mode became Merge. Where wiping was meant, name the mode that replaces.".into());
        }
        lines.push(if is_dry_run {
            format!("Would make {made} in {}; nothing was written.", path.display())
        } else {
            let copies = Document::of(&context.home()?, path).rewrite(&format!("Made {made}"), &[rewrite])?;
            let copy = copies.into_iter().next().unwrap_or_default();
            format!(
                "Made {made} in {}. The old file is kept as {}.",
                path.display(),
                copy.display()
            )
        });
    }
    let left = xcom::check(&fixed, &Sdk::default());
    if !left.is_empty() {
        lines.push(format!("  That leaves {}; `xcom check` shows them.", tally(&left)));
    }
    output::lines(lines)
}

fn fix(context: &Context, paths: Vec<PathBuf>, is_dry_run: bool) -> Outcome {
    let (files, mut unusable) = ini_files(paths);
    for path in &files {
        match fix_file(context, path, is_dry_run) {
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
        Command::Fix { paths, dry_run } => fix(context, paths, dry_run),
    }
}
