//! `kitsmith unciv`.

use std::path::PathBuf;

use super::findings::{conclude, tally, with_source};
use super::{Failure, Format, Outcome, needs_terminal, output};
use crate::games::unciv::{self, Docs, Mod, Names};
use crate::model::text::{clean, count};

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

fn unreadable(the_mod: Option<&Mod>, base: Option<&Mod>) -> Vec<String> {
    the_mod
        .into_iter()
        .chain(base)
        .flat_map(|layer| layer.unreadable.clone())
        .collect()
}

fn check(the_mod: &Mod, sources: &Sources, format: Format) -> Outcome {
    let (docs, base) = sources.read()?;
    let checked = unciv::check(&docs, the_mod, base.as_ref());
    if format == Format::Json {
        output::json(&checked)?;
    } else {
        let findings = with_source(&checked.findings);
        let summary = format!(
            "{}: {} against {} ({} with a part unchecked); {}",
            the_mod.folder.display(),
            count(checked.uniques, "unique"),
            count(checked.templates, "template"),
            checked.unchecked,
            tally(&checked.findings)
        );
        output::raw(format!("{findings}{}\n", clean(&summary)))?;
    }
    conclude(&checked.findings, &unreadable(Some(the_mod), base.as_ref()))
}

fn compose(the_mod: Option<Mod>, sources: &Sources) -> Outcome {
    let (docs, base) = sources.read()?;
    // Composing with a file's names missing would hide legal choices without a word.
    conclude(&[], &unreadable(the_mod.as_ref(), base.as_ref()))?;
    needs_terminal()?;
    match crate::tui::unciv::compose(docs, Names::new(the_mod.as_ref(), base.as_ref())) {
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
