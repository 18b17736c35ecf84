//! `kitsmith changes` and `diff`.

use std::path::PathBuf;

use clap::ValueEnum;

use super::{Context, Outcome, output};
use crate::export::changes;
use crate::roster::diff::{self, Task};
use crate::roster::{fields, game};
use crate::rules::Judge;
use crate::store::Store;

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Text,
    /// Patch notes for players
    Markdown,
    Json,
}

#[derive(clap::Args)]
pub struct Changes {
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(clap::Args)]
pub struct Diff {
    /// The earlier library file
    old: PathBuf,
    /// The later one
    new: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

fn print(judge: Judge, tasks: &[Task], format: Format) -> Outcome {
    match format {
        Format::Text if tasks.is_empty() => {
            output::tell("No differences.");
            Ok(())
        }
        Format::Text => output::lines(changes::list(judge, tasks, "Relink")),
        Format::Markdown => output::raw(&changes::patch_notes(judge, tasks)),
        Format::Json => output::json(&changes::json(judge, tasks)),
    }
}

pub fn changes(context: &Context, arguments: Changes) -> Outcome {
    let store = context.open()?;
    print(store.judge(), &game::work(store.judge()), arguments.format)
}

pub fn diff(context: &Context, arguments: Diff) -> Outcome {
    let home = context.home()?;
    let (old, new) = (Store::open(&home, &arguments.old)?, Store::open(&home, &arguments.new)?);
    print(new.judge(), &diff::between(old.judge(), new.judge(), fields::all), arguments.format)
}
