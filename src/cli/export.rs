//! `kitsmith export`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use clap::builder::PossibleValue;
use foldhash::HashSet;

use super::look_up::find;
use super::{Context, Failure, Outcome, output};
use crate::export::csv::Table;
use crate::export::players::{Layout, Paper};
use crate::export::{self, Format};
use crate::roster::Refusal;
use crate::store;
use crate::store::outgoing::{IfThere, Outgoing, replaced_note};

#[derive(clap::Args)]
pub struct Export {
    /// Units to export, with the abilities that they use [default: everything]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    #[arg(long, value_enum, required_unless_present = "audience")]
    format: Option<Format>,
    /// A handout without notes, tags, points or verdicts, as html (the default) or markdown
    #[arg(long = "for", value_enum, value_name = "WHOM")]
    audience: Option<Audience>,
    /// For players: these tags become headings, in this order [default: the factions]
    #[arg(long, value_name = "TAG,…", value_delimiter = ',', requires = "audience")]
    factions: Vec<String>,
    /// For players, as HTML [default: reference]
    #[arg(long, value_enum, requires = "audience")]
    layout: Option<Printed>,
    /// For players, as HTML [default: a4 for cards]
    #[arg(long, value_enum, requires = "audience")]
    paper: Option<PaperSize>,
    /// For CSV: what each row is [default: units]
    #[arg(long, value_enum)]
    table: Option<Rows>,
    /// Include notes, ideas, own columns and results in a code, or in JSON of chosen units
    #[arg(long, conflicts_with_all = ["without_notes", "audience"])]
    with_notes: bool,
    /// Leave those out of a spreadsheet, or of JSON of everything
    #[arg(long)]
    without_notes: bool,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Rows {
    Units,
    Abilities,
    Results,
}

#[derive(Clone, Copy, ValueEnum)]
enum Audience {
    Players,
}

#[derive(Clone, Copy, ValueEnum)]
enum Printed {
    /// A row for each unit
    Reference,
    /// Four of one size to a page, with crop marks
    Cards,
}

#[derive(Clone, Copy, ValueEnum)]
enum PaperSize {
    A4,
    Letter,
}

impl Export {
    fn chosen_format(&self) -> Result<Format, Failure> {
        match (self.format.unwrap_or(Format::Html), self.table) {
            (format, None) => Ok(format),
            (Format::Csv(_), Some(Rows::Units)) => Ok(Format::Csv(Table::Units)),
            (Format::Csv(_), Some(Rows::Abilities)) => Ok(Format::Csv(Table::Abilities)),
            (Format::Csv(_), Some(Rows::Results)) => Ok(Format::Csv(Table::Results)),
            (_, Some(_)) => Err(Failure::Unusable("--table goes only with --format csv.".into())),
        }
    }

    fn layout_for_players(&self, format: Format) -> Result<Layout, Failure> {
        let paper = self.paper.map(|paper| match paper {
            PaperSize::A4 => Paper::A4,
            PaperSize::Letter => Paper::Letter,
        });
        match (format, self.layout, paper) {
            (Format::Html, Some(Printed::Cards), paper) => Ok(Layout::Cards(paper.unwrap_or_default())),
            (Format::Html, _, paper) => Ok(Layout::Reference(paper)),
            (Format::Markdown, None, None) => Ok(Layout::Markdown),
            (Format::Markdown, ..) => Err(Failure::Unusable(
                "--layout and --paper go only with --format html.".into(),
            )),
            _ => Err(Failure::Unusable(
                "A handout for players is --format html or markdown.".into(),
            )),
        }
    }
}

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &Format::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(self.purpose()))
    }
}

pub fn if_there(force: bool) -> IfThere {
    if force { IfThere::Replace } else { IfThere::Refuse }
}

/// Adds the way out to the refusal to replace a file.
pub fn unless_there(error: store::Error) -> Failure {
    match error {
        store::Error::Refused(Refusal::Conflict(text)) => {
            Failure::Refused(format!("{text} Add --force to replace it."))
        }
        other => other.into(),
    }
}

pub fn tell_if_replaced(path: &Path, kept: Option<PathBuf>) {
    if let Some(copy) = kept {
        output::tell(&replaced_note(path, &copy));
    }
}

pub fn export(context: &Context, arguments: Export) -> Outcome {
    let store = context.open()?;
    let mut chosen = Vec::new();
    let mut seen = HashSet::default();
    for id in &arguments.ids {
        let place = find(store.judge(), id)?;
        if seen.insert(place) {
            chosen.push(place);
        }
    }
    let chosen = if chosen.is_empty() {
        None
    } else {
        Some(chosen.as_slice())
    };
    let format = arguments.chosen_format()?;
    let outgoing = match arguments.audience {
        Some(Audience::Players) => Outgoing::for_players(
            &store,
            chosen,
            arguments.layout_for_players(format)?,
            &arguments.factions,
        )?,
        None => {
            let is_said = arguments.with_notes || arguments.without_notes;
            Outgoing::of(&store, chosen, format, is_said.then_some(arguments.with_notes))?
        }
    };
    match arguments.output.filter(|path| path != Path::new("-")) {
        Some(path) => {
            let kept = store
                .write_export(&path, &outgoing.bytes, if_there(arguments.force))
                .map_err(unless_there)?;
            tell_if_replaced(&path, kept);
        }
        None => print(&outgoing.bytes, format)?,
    }
    output::tell(&outgoing.note_sent(&store).unwrap_or_default());
    Ok(())
}

fn print(bytes: &[u8], format: Format) -> Outcome {
    match format {
        Format::Xlsx if std::io::stdout().is_terminal() => Err(Failure::Unusable(
            "A workbook is no text to print. Name a file with -o.".into(),
        )),
        Format::Json => output::json_text(&String::from_utf8_lossy(bytes)),
        Format::Code => {
            if let Some(warning) = export::too_long_for_a_chat(&String::from_utf8_lossy(bytes)) {
                output::tell(&format!("{warning} To send a file, add -o FILE."));
            }
            output::raw(bytes)
        }
        _ => output::raw(bytes),
    }
}
