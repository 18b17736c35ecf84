//! `kitsmith changes` and `diff`.

use std::path::PathBuf;

use clap::ValueEnum;

use super::{Context, Outcome, output};
use crate::export::changes;
use crate::roster::change::patch;
use crate::roster::game::entered;
use crate::roster::game::preparation::Preparation;
use crate::roster::view::comparison::Comparison;
use crate::rules::Judge;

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
    /// The earlier library's file or name
    old: PathBuf,
    /// The later one
    new: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

fn print(old: Judge, new: Judge, comparison: &Comparison, format: Format) -> Outcome {
    match format {
        Format::Text if comparison.is_empty() => {
            output::tell("No differences.");
            Ok(())
        }
        Format::Text if new.library.entered.is_edited_in_place() => output::lines(comparison.lines(new, "Affects")),
        Format::Text => output::lines(comparison.lines(new, "Relink")),
        Format::Markdown => output::raw(changes::patch_notes(new, comparison)),
        Format::Edits => {
            let written = patch::write::write(old, new, &comparison.tasks);
            let settings = comparison.settings.iter().map(ToString::to_string);
            for what in settings.chain(written.left_out) {
                output::tell(&format!("A patch cannot express: {what}"));
            }
            output::document(&written.text)
        }
        Format::Json => output::json(&changes::json(new, comparison)),
    }
}

pub fn changes(context: &Context, arguments: Changes) -> Outcome {
    let store = context.open()?;
    let judge = store.judge();
    let work = Comparison {
        games: Vec::new(),
        settings: Vec::new(),
        tasks: entered::work(judge),
    };
    for step in Preparation::of(judge, &work.tasks).steps() {
        output::tell(&step);
    }
    judge.with_library(&entered::as_entered(store.library()), |entered| {
        print(entered, judge, &work, arguments.format)
    })
}

pub fn diff(context: &Context, arguments: Diff) -> Outcome {
    let old = context.open_file_or_name(&arguments.old)?;
    let new = context.open_file_or_name(&arguments.new)?;
    print(
        old.judge(),
        new.judge(),
        &Comparison::between(old.judge(), new.judge()),
        arguments.format,
    )
}
