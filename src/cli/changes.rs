//! `kitsmith changes` and `diff`.

use std::path::PathBuf;

use clap::ValueEnum;

use super::{Context, Outcome, output};
use crate::export::changes;
use crate::roster::change::patch;
use crate::roster::game::entered;
use crate::roster::view::diff::{self, Task};
use crate::roster::view::form;
use crate::rules::{Index, Judge};
use crate::store::Store;

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Text,
    /// Patch notes for players
    Markdown,
    /// A patch for `kitsmith apply`
    Edits,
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

fn print(old: Judge, judge: Judge, tasks: &[Task], format: Format) -> Outcome {
    match format {
        Format::Text if tasks.is_empty() => {
            output::tell("No differences.");
            Ok(())
        }
        Format::Text => output::lines(diff::list(judge, tasks, "Relink")),
        Format::Markdown => output::raw(&changes::patch_notes(judge, tasks)),
        Format::Edits => {
            let written = patch::write::write(old, judge, tasks);
            for what in &written.left_out {
                output::tell(&format!("A patch cannot express: {what}"));
            }
            output::document(&written.text)
        }
        Format::Json => output::json(&changes::json(judge, tasks)),
    }
}

pub fn changes(context: &Context, arguments: Changes) -> Outcome {
    let store = context.open()?;
    let entered = entered::as_entered(store.library());
    let index = Index::new(store.rules(), &entered);
    print(
        Judge::new(store.rules(), &entered, &index),
        store.judge(),
        &entered::work(store.judge()),
        arguments.format,
    )
}

pub fn diff(context: &Context, arguments: Diff) -> Outcome {
    let home = context.home()?;
    let (old, new) = (Store::open(&home, &arguments.old)?, Store::open(&home, &arguments.new)?);
    print(
        old.judge(),
        new.judge(),
        &diff::between(old.judge(), new.judge(), form::all),
        arguments.format,
    )
}
