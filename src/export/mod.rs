//! Documents made from a library or a ruleset.

pub mod changes;
pub mod chat;
pub mod compare;
pub mod csv;
mod grid;
mod markdown;
pub mod players;
pub mod preview;
pub mod reference;
pub mod report;
pub mod results;
pub mod text;
mod workbook;

#[cfg(test)]
mod tests;

use crate::model::{Library, Place};
use crate::notation;
use crate::notation::code::MOST_IN_A_CHAT;
use crate::roster::Refusal;
use crate::roster::change::merge::pictures_for;
use crate::roster::game::entry_queue::EntryQueue;
use crate::rules::Judge;
use csv::Table;
use players::Layout;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Sheet,
    Markdown,
    Html,
    Xlsx,
    Csv(Table),
    Json,
    Code,
}

impl Format {
    pub const ALL: [Format; 7] = [
        Format::Sheet,
        Format::Markdown,
        Format::Html,
        Format::Xlsx,
        Format::Csv(Table::Units),
        Format::Json,
        Format::Code,
    ];

    /// Scripts give this to `--format`.
    pub fn name(self) -> &'static str {
        match self {
            Format::Sheet => "sheet",
            Format::Markdown => "markdown",
            Format::Html => "html",
            Format::Xlsx => "xlsx",
            Format::Csv(_) => "csv",
            Format::Json => "json",
            Format::Code => "code",
        }
    }

    pub fn purpose(self) -> &'static str {
        match self {
            Format::Sheet => "Every value to type into the game, in order",
            Format::Markdown => "The roster with its points and tags, for a wiki",
            Format::Html => "The roster with its points and tags, to print",
            Format::Xlsx => "A workbook for co-authors to design in and send back",
            Format::Csv(Table::Units) => "One row a unit, for a spreadsheet",
            Format::Csv(Table::Abilities) => "One row an ability, for a spreadsheet",
            Format::Csv(Table::Results) => "One row a game, for a spreadsheet",
            Format::Json => "A file that others can import",
            Format::Code => "One line to paste into a chat, for others to import",
        }
    }

    /// Nobody reads a code before sending it, nor a file of a few units. A file of everything is a copy to keep.
    pub fn has_notes_in_plain_view(self, is_of_everything: bool) -> bool {
        matches!(self, Format::Xlsx | Format::Csv(_)) || (self == Format::Json && is_of_everything)
    }

    /// Whether it can be imported again.
    pub fn comes_back(self) -> bool {
        matches!(self, Format::Xlsx | Format::Csv(_) | Format::Json | Format::Code)
    }

    pub fn extension(self) -> &'static str {
        match self {
            Format::Sheet | Format::Code => "txt",
            Format::Markdown => "md",
            Format::Html => "html",
            Format::Xlsx => "xlsx",
            Format::Csv(_) => "csv",
            Format::Json => "json",
        }
    }
}

/// `None` exports everything. `records` is a library of the same ones, for the formats that come back.
pub fn export(judge: Judge, chosen: Option<&[Place]>, records: &Library, format: Format) -> Result<Vec<u8>, Refusal> {
    let title = judge.library.name.or("Kitsmith");
    let text = match format {
        Format::Sheet => {
            let ids: Option<Vec<String>> = chosen.map(|places| {
                places
                    .iter()
                    .map(|place| judge.library.id(*place).to_string())
                    .collect()
            });
            changes::sheet(judge, title, &EntryQueue::whole(judge, ids.as_deref()))
        }
        Format::Markdown => players::for_the_designer(judge, chosen, Layout::Markdown),
        Format::Html => players::for_the_designer(judge, chosen, Layout::Reference(None)),
        Format::Csv(table) => {
            return Ok(judge.with_library(records, |outgoing| csv::file(judge, chosen, outgoing, table)));
        }
        Format::Xlsx => {
            let file = judge.with_library(records, workbook::file);
            return file
                .map_err(|error| Refusal::Because(format!("A workbook cannot hold this; export it as JSON. {error}")));
        }
        Format::Json => notation::json::pretty(&Library {
            pictures: pictures_for(judge.library, records),
            ..records.clone()
        }),
        // An import never takes the options, so a code need not carry them.
        Format::Code => {
            notation::code::write(&Library {
                options: Default::default(),
                ..records.clone()
            }) + "\n"
        }
    };
    Ok(text.into_bytes())
}

/// What to say of a code that will not go into one message.
pub fn too_long_for_a_chat(code: &str) -> Option<String> {
    let length = code.trim().len();
    if length <= MOST_IN_A_CHAT {
        return None;
    }
    Some(format!(
        "This code has {length} characters, and a chat's message takes {MOST_IN_A_CHAT}."
    ))
}
