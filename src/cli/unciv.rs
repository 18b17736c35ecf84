//! `kitsmith unciv`.

use std::path::{Path, PathBuf};

use super::findings::{conclude, tally, with_source};
use super::{Context, DISK, Failure, Format, Outcome, needs_terminal, output, run_in_terminal};
use crate::games::unciv::check::CheckedMod;
use crate::games::unciv::editor::Editor;
use crate::games::unciv::settings::{Settings, document};
use crate::games::unciv::{self, Docs, Mod, Names};
use crate::model::text::{clean, count};
use crate::store::document::Document;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Open a mod in the app, or start one in an empty folder
    Edit {
        /// The mod's folder
        #[arg(value_name = "MOD")]
        folder: PathBuf,
        #[command(flatten)]
        sources: Sources,
    },
    /// Replace retired uniques and make the other sure fixes, with a diff and a backup
    Fix {
        /// The mod's folder
        #[arg(value_name = "MOD")]
        folder: PathBuf,
        #[command(flatten)]
        sources: Sources,
        /// Show the diff, and write nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Check a mod's uniques, keys and names; nothing is written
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
    /// The folder with your copies of the game's uniques.md and Unique-parameters.md [default: the mod's last]
    #[arg(long, value_name = "DIR")]
    docs: Option<PathBuf>,
    /// The folder of the ruleset that the mod extends
    #[arg(long, value_name = "DIR")]
    base: Option<PathBuf>,
}

impl Sources {
    fn or_remembered(self, document: &Document) -> Sources {
        let settings: Settings = document.settings();
        Sources {
            docs: self.docs.or(settings.docs),
            base: self.base.or(settings.base),
        }
    }

    /// A script that names the docs gets the same answer whatever has been remembered.
    fn for_reading(self, folder: Option<&Path>) -> Sources {
        match (folder, crate::host::home()) {
            (Some(folder), Some(home)) if self.docs.is_none() => self.or_remembered(&document(&home, folder)),
            _ => self,
        }
    }

    fn remember(&self, document: &Document) -> Result<(), Failure> {
        Ok(document.keep_settings(&Settings {
            docs: self.docs.as_deref().map(|folder| DISK.resolve(folder)),
            base: self.base.as_deref().map(|folder| DISK.resolve(folder)),
        })?)
    }

    fn read(&self) -> Result<(Docs, Option<Mod>), Failure> {
        let Some(docs) = &self.docs else {
            let advice = "Give --docs: a folder with uniques.md and Unique-parameters.md from the game's docs.";
            return Err(Failure::Unusable(advice.into()));
        };
        Ok((
            Docs::read(DISK, docs)?,
            self.base.as_deref().map(|folder| Mod::read(DISK, folder)).transpose()?,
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
        let findings = with_source(&checked.grouped());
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
    let names = Names::new(the_mod.as_ref(), base.as_ref());
    let mut shell = crate::tui::unciv::start(docs, names);
    run_in_terminal(&mut shell)?;
    output::lines(shell.state.finished)
}

/// Each suggestion that `fix` leaves to a person, once.
fn doubts(checked: &CheckedMod) -> Vec<String> {
    let mut lines = Vec::new();
    for group in &checked.groups {
        let (finding, site) = (&checked.findings[group[0]], checked.sites.get(group[0]));
        if let Some(site) = site
            && let Some(suggestion) = &site.suggestion
            && let Some(doubt) = &finding.fix.doubt
        {
            let place = format!("{}:{}", finding.file, finding.line.unwrap_or(1));
            let times = if group.len() > 1 {
                format!(" ({} times)", group.len())
            } else {
                String::new()
            };
            lines.push(format!("Left: {place}: “{}”{times}", site.text));
            lines.push(format!("  Perhaps {suggestion}, but {doubt}."));
        }
    }
    lines
}

fn fix(context: &Context, folder: &Path, sources: Sources, is_dry_run: bool) -> Outcome {
    let the_mod = Mod::read(DISK, folder)?;
    let document = document(&context.home()?, folder);
    let sources = sources.or_remembered(&document);
    let (docs, base) = sources.read()?;
    let fixed = unciv::fix::fix(&docs, &the_mod, base.as_ref());
    let mut rewrites = Vec::new();
    for (old, new) in fixed.changed(&the_mod) {
        output::diff(&old.path, &old.text, &new.text)?;
        rewrites.push(old.rewrite(&new.text).map_err(Failure::Unusable)?);
    }
    output::lines(doubts(&fixed.checked))?;
    if !docs.lists_retired() {
        output::tell("note: with the game's DeprecatedUniques.kt in --docs, retired uniques are replaced too.");
    }

    let made = format!("{} in {}", count(fixed.fixes, "fix"), count(rewrites.len(), "file"));
    let done = if rewrites.is_empty() {
        "There is no sure fix to make, so nothing was changed.".to_owned()
    } else if is_dry_run {
        format!("Would make {made}; nothing was written.")
    } else {
        let mut done = format!("Made {made}.");
        for copy in document.rewrite(&format!("Made {made}"), &rewrites)? {
            done += &format!("\nThe old file is kept as {}.", copy.display());
        }
        done
    };
    if !is_dry_run {
        sources.remember(&document)?;
    }
    output::lines(done.lines())?;
    output::lines([format!("That leaves {}.", tally(&fixed.checked.findings))])?;
    conclude(
        &[],
        &[unreadable(Some(&the_mod), base.as_ref()), fixed.refusals].concat(),
    )
}

fn edit(context: &Context, folder: &Path, sources: Sources) -> Outcome {
    let document = document(&context.home()?, folder);
    let sources = sources.or_remembered(&document);
    let (docs, base) = sources.read()?;
    conclude(&[], &unreadable(None, base.as_ref()))?;
    let editor = Editor::open(folder, docs, base, document)?;
    needs_terminal()?;
    sources.remember(&editor.document)?;
    run_in_terminal(&mut crate::tui::unciv::start_editing(editor))
}

pub(super) fn run(context: &Context, command: Command) -> Outcome {
    match command {
        Command::Check {
            folder,
            sources,
            format,
        } => check(&Mod::read(DISK, &folder)?, &sources.for_reading(Some(&folder)), format),
        Command::Fix {
            folder,
            sources,
            dry_run,
        } => fix(context, &folder, sources, dry_run),
        Command::Edit { folder, sources } => edit(context, &folder, sources),
        Command::Compose { folder, sources } => {
            let the_mod = folder.as_deref().map(|folder| Mod::read(DISK, folder)).transpose()?;
            compose(the_mod, &sources.for_reading(folder.as_deref()))
        }
    }
}
