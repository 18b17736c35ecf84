//! `kitsmith lod import`.

use std::path::PathBuf;

use super::export::{if_there, tell_if_replaced, unless_there};
use super::{Context, DISK, Outcome, output};
use crate::games::lod;
use crate::notation::{json, ruleset};
use crate::store::outgoing::{replace, write_new};
use crate::tui::keys::Action;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Make the `lod` ruleset from your copy of the game's source tree
    Import {
        /// The folder that holds src/game/scripts
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Your copy of https://github.com/mdiller/dotabase, for stock abilities' names, descriptions and types
        #[arg(long, value_name = "DIR")]
        dotabase: Option<PathBuf>,
        /// A folder with Valve's npc_abilities.txt and per-hero files, which say what is an ultimate or a passive
        #[arg(long, value_name = "DIR")]
        valve: Option<PathBuf>,
        /// Write the ruleset to this file, not to the data directory
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// Replace the file if it exists
        #[arg(long)]
        force: bool,
    },
}

pub fn run(
    context: &Context,
    Command::Import {
        folder,
        dotabase,
        valve,
        output: file,
        force,
    }: Command,
) -> Outcome {
    let imported = lod::import(DISK, &folder, valve.as_deref(), dotabase.as_deref())?;
    for warning in &imported.warnings {
        output::tell(&format!("warning: {warning}"));
    }
    let home = context.home()?;
    let mut lines = imported.summary;
    let target = file.clone().unwrap_or_else(|| home.ruleset_named(lod::RULESET));
    // Reading a pipe or a device would wait for ever.
    let old = DISK
        .is_file(&target)
        .then(|| ruleset::parse(&DISK.read(&target).ok()?).ok())
        .flatten();
    lines.extend(old.and_then(|old| lod::losses(&old, &imported.rules)));
    if let Some(file) = file {
        let kept =
            write_new(&home, &file, json::pretty(&imported.rules).as_bytes(), if_there(force)).map_err(unless_there)?;
        tell_if_replaced(&file, kept);
        lines.push(format!("Wrote {}.", file.display()));
    } else {
        // Read at every start and by nobody else, so it is written without indentation.
        let text = serde_json::to_string(&imported.rules).unwrap_or_default();
        tell_if_replaced(&target, replace(&home, &target, text.as_bytes())?);
        lines.push(format!(
            "Saved as the ruleset “lod”. To start a build, open the app, press {} and type “dota”.",
            Action::NewBuild.key()
        ));
    }
    output::lines(lines)
}
