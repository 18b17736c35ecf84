//! `kitsmith unciv`.

use std::path::{Path, PathBuf};

use super::findings::{Report, conclude, print_lines, tally, with_source};
use super::{Context, DISK, Failure, Outcome, needs_terminal, output, run_in_terminal};
use crate::games::unciv::check::CheckedMod;
use crate::games::unciv::editor::Editor;
use crate::games::unciv::settings::{Settings, document};
use crate::games::unciv::{self, Docs, Mod, Names};
use crate::model::text::{clean, count};
use crate::store::document::Document;

#[derive(clap::Subcommand)]
#[command(defer = true)]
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
    /// Check a mod as the game would, with files and lines; nothing is written
    Check {
        /// The mod's folder
        #[arg(value_name = "MOD")]
        folder: PathBuf,
        #[command(flatten)]
        sources: Sources,
        #[arg(long, value_enum, default_value_t)]
        format: Report,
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
    /// A copy of the game's repository, for its docs, schemas and rulesets [default: the mod's last]
    #[arg(long, value_name = "DIR")]
    game: Option<PathBuf>,
    /// In place of --game: a folder with your copies of uniques.md and Unique-parameters.md
    #[arg(long, value_name = "DIR")]
    docs: Option<PathBuf>,
    /// The ruleset that the mod extends: a folder or, with --game, a name. Repeat it for mods in between
    #[arg(long, value_name = "RULESET")]
    base: Vec<PathBuf>,
}

impl Sources {
    fn names_the_docs(&self) -> bool {
        self.docs.is_some() || self.game.is_some()
    }

    /// What is named here, over what was remembered.
    fn over(self, mut settings: Settings) -> Settings {
        if self.names_the_docs() {
            settings.docs = self.docs;
            settings.game = self.game.or(settings.game);
        }
        if !self.base.is_empty() {
            settings.set_bases(self.base);
        }
        settings
    }

    /// A script that names the docs gets the same answer whatever has been remembered.
    fn for_reading(self, context: &Context, folder: Option<&Path>) -> Settings {
        match (folder, context.home()) {
            (Some(folder), Ok(home)) if !self.names_the_docs() => self.over(document(&home, folder).settings()),
            _ => self.over(Settings::default()),
        }
    }
}

/// Folders are kept in full, so that they are found from anywhere.
fn remember(settings: &Settings, document: &Document) -> Outcome {
    let in_full = |path: &PathBuf| {
        if DISK.is_folder(path) {
            DISK.resolve(path)
        } else {
            path.clone()
        }
    };
    let mut kept = Settings {
        docs: settings.docs.as_ref().map(in_full),
        game: settings.game.as_ref().map(in_full),
        ..Settings::default()
    };
    kept.set_bases(settings.bases().map(in_full).collect());
    Ok(document.keep_settings(&kept)?)
}

fn read(settings: &Settings, the_mod: Option<&Mod>) -> Result<(Docs, Vec<Mod>), Failure> {
    let Some(docs) = settings.read_docs(DISK) else {
        let advice = "Give --game with a copy of Unciv's repository. \
                      Or give --docs with a folder that has its uniques.md and Unique-parameters.md.";
        return Err(Failure::Unusable(advice.into()));
    };
    Ok((docs?, settings.read_bases(DISK, the_mod)?))
}

fn unreadable(the_mod: Option<&Mod>, bases: &[Mod]) -> Vec<String> {
    let layers = the_mod.into_iter().chain(bases);
    layers.flat_map(|layer| layer.unreadable.clone()).collect()
}

fn check(the_mod: &Mod, settings: &Settings, format: Report) -> Outcome {
    let (docs, bases) = read(settings, Some(the_mod))?;
    let checked = unciv::check(&docs, the_mod, &bases);
    match format {
        Report::Json => output::json(&checked)?,
        Report::Short | Report::Github => print_lines(&checked.findings, format)?,
        Report::Text => {
            let summary = format!(
                "{}: {} against {} ({} with a part unchecked); {}",
                the_mod.folder.display(),
                count(checked.uniques, "unique"),
                count(checked.templates, "template"),
                checked.unchecked,
                tally(&checked.findings)
            );
            output::raw(format!("{}{}\n", with_source(&checked.grouped()), clean(&summary)))?;
        }
    }
    conclude(&checked.findings, &unreadable(Some(the_mod), &bases))
}

fn compose(the_mod: Option<Mod>, settings: &Settings) -> Outcome {
    let (docs, bases) = read(settings, the_mod.as_ref())?;
    // Composing with a file's names missing would hide legal choices without a word.
    conclude(&[], &unreadable(the_mod.as_ref(), &bases))?;
    needs_terminal()?;
    let names = Names::new(the_mod.as_ref(), &bases);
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
            && !site.suggestions.is_empty()
            && let Some(doubt) = &finding.fix.doubt
        {
            let place = format!("{}:{}", finding.file, finding.line.unwrap_or(1));
            let times = if group.len() > 1 {
                format!(" ({} times)", group.len())
            } else {
                String::new()
            };
            lines.push(format!("Left: {place}: “{}”{times}", site.text));
            lines.push(format!("  Perhaps {}, but {doubt}.", site.suggestions.join(", or ")));
        }
    }
    lines
}

fn fix(context: &Context, folder: &Path, sources: Sources, is_dry_run: bool) -> Outcome {
    let the_mod = Mod::read(DISK, folder)?;
    let document = document(&context.home()?, folder);
    let settings = sources.over(document.settings());
    let (docs, bases) = read(&settings, Some(&the_mod))?;
    let fixed = unciv::fix::fix(&docs, &the_mod, &bases);
    let mut rewrites = Vec::new();
    for (old, new) in fixed.changed(&the_mod) {
        output::diff(&old.path, &old.text, &new.text)?;
        rewrites.push(old.rewrite(&new.text).map_err(Failure::Unusable)?);
    }
    output::lines(doubts(&fixed.checked))?;
    if !docs.lists_retired() {
        output::tell(
            "note: with --game, or the game's DeprecatedUniques.kt in --docs, retired uniques are replaced too.",
        );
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
        remember(&settings, &document)?;
    }
    output::lines(done.lines())?;
    output::lines([format!("That leaves {}.", tally(&fixed.checked.findings))])?;
    conclude(&[], &[unreadable(Some(&the_mod), &bases), fixed.refusals].concat())
}

fn edit(context: &Context, folder: &Path, sources: Sources) -> Outcome {
    let document = document(&context.home()?, folder);
    let settings = sources.over(document.settings());
    let (docs, bases) = read(&settings, Some(&Mod::read_or_start(DISK, folder)?))?;
    conclude(&[], &unreadable(None, &bases))?;
    let editor = Editor::open(folder, docs, bases, document)?;
    needs_terminal()?;
    remember(&settings, &editor.document)?;
    run_in_terminal(&mut crate::tui::unciv::start_editing(editor))
}

pub(super) fn run(context: &Context, command: Command) -> Outcome {
    match command {
        Command::Check {
            folder,
            sources,
            format,
        } => check(
            &Mod::read(DISK, &folder)?,
            &sources.for_reading(context, Some(&folder)),
            format,
        ),
        Command::Fix {
            folder,
            sources,
            dry_run,
        } => fix(context, &folder, sources, dry_run),
        Command::Edit { folder, sources } => edit(context, &folder, sources),
        Command::Compose { folder, sources } => {
            let the_mod = folder.as_deref().map(|folder| Mod::read(DISK, folder)).transpose()?;
            compose(the_mod, &sources.for_reading(context, folder.as_deref()))
        }
    }
}
