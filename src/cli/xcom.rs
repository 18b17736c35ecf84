//! `kitsmith xcom`.

use std::path::{Path, PathBuf};

use super::findings::{conclude, tally, with_source};
use super::{Context, Failure, Format, Outcome, needs_terminal, output, terminal_failed};
use crate::games::xcom::compose::editor::{Editor, Memory};
use crate::games::xcom::keys::FILE;
use crate::games::xcom::{self, File, Sdk};
use crate::model::text::count;
use crate::notation::ini::code::MISSING_MODE;
use crate::store::outside::Workshop;
use crate::store::{Error, disk};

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
    folder.map_or(Ok(Sdk::default()), Sdk::read)
}

/// The files that the paths stand for, and why some stand for none.
fn ini_files(paths: Vec<PathBuf>) -> (Vec<PathBuf>, Vec<String>) {
    let (mut files, mut unreadable) = (Vec::new(), Vec::new());
    for path in paths {
        if !path.is_dir() {
            files.push(path);
            continue;
        }
        match disk::files_below(&path, &["ini"]) {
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
        match disk::read(path) {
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
    if disk::is_standard_input(path) {
        return Err(Failure::Unusable(
            "Standard input cannot be fixed in place; name a file.".into(),
        ));
    }
    let bytes = disk::read(path)?;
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
            let backup = Workshop::of(&context.home()?, path).change(&format!("Made {made}"), &[rewrite])?;
            format!(
                "Made {made} in {}. The old file is in {}.",
                path.display(),
                backup.display()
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
    if disk::is_standard_input(&path) {
        return Err(Failure::Unusable(
            "Standard input cannot be edited; name a file.".into(),
        ));
    }
    if path.is_dir() {
        let config = path.join("Config");
        path = if config.is_dir() { config } else { path }.join(FILE);
    }
    let workshop = Workshop::of(&context.home()?, &path);
    let mut memory: Memory = workshop.recall();
    let is_named = sdk.is_some();
    memory.sdk = sdk
        .as_deref()
        .map(disk::resolve)
        .or(memory.sdk.filter(|folder| folder.is_dir()));
    let sdk = read_sdk(memory.sdk.as_deref())?;
    needs_terminal()?;
    if is_named {
        workshop.remember(&memory)?;
    }
    crate::tui::xcom::compose(Editor::open(&path, sdk, workshop)?).map_err(terminal_failed)
}

pub(super) fn run(context: &Context, command: Command) -> Outcome {
    match command {
        Command::Compose { file, sdk } => compose(context, file, sdk),
        Command::Check { paths, sdk, format } => check(paths, &read_sdk(sdk.as_deref())?, format),
        Command::Fix { paths, dry_run } => fix(context, paths, dry_run),
    }
}
