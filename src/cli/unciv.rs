//! `kitsmith unciv`.

use std::path::PathBuf;

use super::check::{conclude, tally};
use super::{Failure, Format, Outcome, needs_terminal, output};
use crate::games::unciv::{self, Docs, Mod, Names};
use crate::model::text::{clean, count};
use crate::notation::underline::render;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Check every unique of a mod; nothing is written
    Check {
        /// The mod's folder
        #[arg(value_name = "MOD")]
        folder: PathBuf,
        #[command(flatten)]
        sources: Sources,
        #[arg(long, value_enum, default_value_t)]
        format: Format,
    },
    /// Compose one unique step by step, then print and copy it
    Compose {
        /// The mod whose names and tags to offer
        #[arg(value_name = "MOD")]
        folder: Option<PathBuf>,
        #[command(flatten)]
        sources: Sources,
    },
}

#[derive(clap::Args)]
pub struct Sources {
    /// The folder with your copies of the game's uniques.md and Unique-parameters.md
    #[arg(long, value_name = "DIR")]
    docs: PathBuf,
    /// The folder of the ruleset that the mod extends
    #[arg(long, value_name = "DIR")]
    base: Option<PathBuf>,
}

impl Sources {
    fn read(&self) -> Result<(Docs, Option<Mod>), Failure> {
        Ok((
            Docs::read(&self.docs)?,
            self.base.as_deref().map(Mod::read).transpose()?,
        ))
    }
}

fn unreadable(own: Option<&Mod>, base: Option<&Mod>) -> Vec<String> {
    own.into_iter()
        .chain(base)
        .flat_map(|layer| layer.unreadable.clone())
        .collect()
}

fn check(own: &Mod, sources: &Sources, format: Format) -> Outcome {
    let (docs, base) = sources.read()?;
    let report = unciv::check(&docs, own, base.as_ref());
    if format == Format::Json {
        output::json(&report)?;
    } else {
        let colour = output::has_colour();
        let findings: String = report
            .findings
            .iter()
            .map(|finding| render(finding, colour) + "\n")
            .collect();
        let summary = format!(
            "{}: {} against {} ({} with a part unchecked); {}",
            own.folder.display(),
            count(report.uniques, "unique"),
            count(report.templates, "template"),
            report.unchecked,
            tally(&report.findings)
        );
        output::raw(&format!("{findings}{}\n", clean(&summary)))?;
    }
    conclude(&report.findings, &unreadable(Some(own), base.as_ref()))
}

fn compose(own: Option<Mod>, sources: &Sources) -> Outcome {
    let (docs, base) = sources.read()?;
    // Composing with a file's names missing would hide legal choices without a word.
    conclude(&[], &unreadable(own.as_ref(), base.as_ref()))?;
    needs_terminal()?;
    match crate::tui::unciv::compose(docs, Names::new(own.as_ref(), base.as_ref())) {
        Ok(line) => output::lines(line),
        Err(error) => Err(Failure::Unusable(format!("The terminal failed: {error}"))),
    }
}

pub(super) fn run(command: Command) -> Outcome {
    match command {
        Command::Check {
            folder,
            sources,
            format,
        } => check(&Mod::read(&folder)?, &sources, format),
        Command::Compose { folder, sources } => compose(folder.as_deref().map(Mod::read).transpose()?, &sources),
    }
}
