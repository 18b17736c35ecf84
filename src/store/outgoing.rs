//! Exports, and writing a file that the user has named.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::log::{Kind, Rewrite};
use super::storage::WriteMode;
use super::transaction::LOG_PATIENCE;
use super::{Error, FileAction, Home, Store};
use crate::export::csv::Table;
use crate::export::players::{self, Layout};
use crate::export::{Format, export};
use crate::model::text::join;
use crate::model::{self, Library, Place};
use crate::notation;
use crate::roster::Refusal;
use crate::roster::change::merge::without_private;
use crate::rules::Judge;

/// What to do where a file of that name exists.
#[derive(Clone, Copy, PartialEq)]
pub enum IfThere {
    Refuse,
    Replace,
}

/// Writes a file that the user named. Returns where a library or a ruleset that it replaced is kept.
pub fn write_new(home: &Home, path: &Path, bytes: &[u8], if_there: IfThere) -> Result<Option<PathBuf>, Error> {
    let storage = &home.storage;
    // A mistyped folder is not made.
    if !storage
        .absolute(path)
        .parent()
        .is_none_or(|folder| storage.is_folder(folder))
    {
        let cause = std::io::Error::new(ErrorKind::NotFound, "there is no such folder");
        return Err(Error::Io(FileAction::Write, path.to_owned(), cause));
    }
    if if_there == IfThere::Refuse && storage.is_file(path) {
        return Err(Refusal::Conflict(format!("{} exists already.", path.display())).into());
    }
    replace(home, path, bytes)
}

/// Libraries and rulesets are JSON. One with a slip in it is work to keep all the same.
fn may_be_work(bytes: &[u8]) -> bool {
    notation::bytes::decode(bytes).trim_start().starts_with('{')
}

/// Writes over a file, if there is one. Returns where a library or a ruleset that it held is kept.
pub fn replace(home: &Home, path: &Path, bytes: &[u8]) -> Result<Option<PathBuf>, Error> {
    let storage = &home.storage;
    storage.check_writable(path)?;
    // Reading a pipe or a device would wait for ever.
    if storage.is_file(path)
        && let Ok(old) = storage.read(path)
        && old != bytes
        && may_be_work(&old)
    {
        let rewrite = Rewrite {
            path: path.to_owned(),
            before: Some(old),
            after: Some(bytes.to_owned()),
        };
        let log = home.log_of(path).lock(LOG_PATIENCE)?;
        return Ok(log.rewrite(Kind::Edit, "The file was written over", &[rewrite])?.pop());
    }
    storage.write(path, bytes, WriteMode::UserFile)?;
    Ok(None)
}

/// What to tell the user who has replaced a library or a ruleset.
pub fn replaced_note(path: &Path, copy: &Path) -> String {
    format!(
        "{} held other content, which is kept as {}.",
        path.display(),
        copy.display()
    )
}

impl Store {
    pub fn write_export(&self, path: &Path, bytes: &[u8], if_there: IfThere) -> Result<Option<PathBuf>, Error> {
        if self.home.storage.resolve(path) == self.home.storage.resolve(&self.path) {
            return Err(Refusal::Because(format!(
                "{} is where your work is kept; choose another file.",
                path.display()
            ))
            .into());
        }
        write_new(&self.home, path, bytes, if_there)
    }
}

/// A document that is ready to go out.
pub struct Outgoing {
    pub bytes: Vec<u8>,
    /// Its records, if it is of a format that can come back.
    records: Option<Library>,
    warning: Option<String>,
}

fn private_parts(library: &Library) -> Vec<&'static str> {
    let mut parts = Vec::new();
    if library
        .places()
        .any(|place| library.is_idea(place) || !library.notes(place).trim().is_empty())
    {
        parts.extend(["notes", "ideas"]);
    }
    if !library.own_columns().is_empty() {
        parts.push("own columns");
    }
    if !library.results.is_empty() {
        parts.push("results");
    }
    parts
}

impl Outgoing {
    /// `chosen` is `None` for everything. `with_notes` is whether what is private goes too; `None` sends them only where
    /// they are in plain view.
    pub fn of(
        store: &Store,
        chosen: Option<&[Place]>,
        format: Format,
        with_notes: Option<bool>,
    ) -> Result<Outgoing, Error> {
        let with_notes = with_notes.unwrap_or(format.has_notes_in_plain_view(chosen.is_none()));
        if with_notes || !format.comes_back() {
            return Outgoing::of_records(store, store.judge(), chosen, format);
        }
        let whole = store.library();
        let public = store.roster_for(without_private(whole.clone()))?;
        // Only units are left out, and so only they move.
        let ideas: Vec<usize> = whole
            .places()
            .filter(|place| whole.is_idea(*place))
            .map(|place| place.index)
            .collect();
        let moved = |place: &Place| match place.kind {
            model::Kind::Unit => Place {
                index: place.index - ideas.partition_point(|idea| *idea < place.index),
                ..*place
            },
            _ => *place,
        };
        let finished = |places: &[Place]| {
            places
                .iter()
                .filter(|place| !whole.is_idea(**place))
                .map(moved)
                .collect()
        };
        let chosen: Option<Vec<Place>> = chosen.map(finished);
        if chosen.as_ref().is_some_and(Vec::is_empty) {
            return Err(Error::refused(
                "An idea is private, and is left out of this kind of export. A spreadsheet carries it.",
            ));
        }
        Outgoing::of_records(store, public.judge(), chosen.as_deref(), format)
    }

    fn of_records(store: &Store, judge: Judge, chosen: Option<&[Place]>, format: Format) -> Result<Outgoing, Error> {
        let mut records = format.comes_back().then(|| store.records_to_send(judge, chosen));
        if let (Some(records), Format::Csv(Table::Units | Table::Abilities)) = (&mut records, format) {
            records.results.clear();
            records.kits.clear();
        }
        Ok(Outgoing {
            bytes: export(judge, chosen, records.as_ref().unwrap_or(judge.library), format)?,
            records,
            warning: None,
        })
    }

    /// Whether it holds what is the user's alone, to be said before it is written. Empty if there is no such thing.
    pub fn privacy(&self, store: &Store) -> String {
        let Some(records) = &self.records else {
            return String::new();
        };
        match (private_parts(records), private_parts(store.library())) {
            (included, _) if !included.is_empty() => format!("It includes your {}.", join(included, "and")),
            (_, left_out) if !left_out.is_empty() => format!("It has none of your {}.", join(left_out, "or")),
            _ => String::new(),
        }
    }

    /// With no `factions`, the library's own are the headings.
    pub fn for_players(
        store: &Store,
        chosen: Option<&[Place]>,
        layout: Layout,
        factions: &[String],
    ) -> Result<Outgoing, Error> {
        let judge = store.judge();
        let factions = if factions.is_empty() {
            &judge.library.factions
        } else {
            factions
        };
        let bytes = players::document(judge, chosen, layout, factions)?.into_bytes();
        Ok(Outgoing {
            bytes,
            records: None,
            warning: players::warning(judge, chosen, factions),
        })
    }

    /// For when it has gone out. Returns what there is to tell the user.
    pub fn note_sent(&self, store: &Store) -> Option<String> {
        self.warning.clone().or_else(|| store.note_sent(self.records.as_ref()?))
    }
}
