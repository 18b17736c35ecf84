//! Files that go out: exports, and entry mode's place.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::backups::Occasion;
use super::home::Shelf;
use super::{Error, Home, Operation, Store, disk};
use crate::export::players::{self, Layout};
use crate::export::{Format, export};
use crate::model::{Library, Place};
use crate::notation::{self, json};
use crate::roster::Refusal;
use crate::roster::game::entry_queue::{self, Progress};

/// What to do where a file of that name exists.
#[derive(Clone, Copy, PartialEq)]
pub enum IfThere {
    Refuse,
    Replace,
}

/// Writes a file that the user named. Returns where a library or a ruleset that it replaced is kept.
pub fn write_new(home: &Home, path: &Path, bytes: &[u8], if_there: IfThere) -> Result<Option<PathBuf>, Error> {
    if path.exists() && !path.is_file() {
        // A device or a pipe is written to, not replaced.
        fs::write(path, bytes).map_err(Error::io(Operation::Write, path))?;
        return Ok(None);
    }
    match File::create_new(path) {
        Ok(_) => {}
        Err(cause) if cause.kind() != ErrorKind::AlreadyExists => {
            return Err(Error::Io(Operation::Write, path.to_owned(), cause));
        }
        Err(_) if if_there == IfThere::Replace => return replace(home, path, bytes),
        Err(_) => return Err(Refusal::Conflict(format!("{} exists already.", path.display())).into()),
    }
    if let Err(error) = disk::write_durably(path, bytes) {
        let _ = fs::remove_file(path);
        return Err(error);
    }
    Ok(None)
}

/// Libraries and rulesets are JSON. One with a slip in it is work to keep all the same.
fn may_be_work(bytes: &[u8]) -> bool {
    notation::bytes::decode(bytes).trim_start().starts_with('{')
}

/// Writes over a file, if there is one. Returns where a library or a ruleset that it held is kept.
pub fn replace(home: &Home, path: &Path, bytes: &[u8]) -> Result<Option<PathBuf>, Error> {
    disk::check_writable(path)?;
    let backups = home.backups_of(path);
    let mut kept = None;
    if let Ok(old) = disk::read(path)
        && old != bytes
        && may_be_work(&old)
    {
        kept = backups.add(&old, Occasion::Replacement)?.or_else(|| backups.newest());
    }
    disk::write_durably(path, bytes)?;
    backups.prune(Occasion::Replacement);
    Ok(kept)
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
        if disk::resolve(path) == disk::resolve(&self.path) {
            return Err(Refusal::Because(format!(
                "{} is where your work is kept; choose another file.",
                path.display()
            ))
            .into());
        }
        write_new(&self.home, path, bytes, if_there)
    }

    fn progress_path(&self) -> PathBuf {
        self.home.folder_for(Shelf::Entry, &self.path).join("progress.json")
    }

    /// Where entry mode stopped. A file that cannot be read costs only the place within one record.
    pub fn progress(&self) -> Option<Progress> {
        let bytes = disk::read(&self.progress_path()).ok()?;
        json::parse_versioned(&bytes, entry_queue::FORMAT, |progress: &Progress| Some(progress.format)).ok()
    }

    pub fn keep_progress(&self, progress: Option<&Progress>) -> Result<(), Error> {
        match progress {
            Some(progress) => disk::write_quickly(&self.progress_path(), json::pretty(progress).as_bytes()),
            None => fs::remove_file(self.progress_path()).or(Ok(())),
        }
    }
}

/// A document that is ready to go out.
pub struct Outgoing {
    pub bytes: Vec<u8>,
    /// Its records, if it is of a format that can come back.
    parcel: Option<Library>,
    warning: Option<String>,
}

impl Outgoing {
    /// `None` exports everything.
    pub fn of(store: &Store, chosen: Option<&[Place]>, format: Format) -> Result<Outgoing, Error> {
        let parcel = format.comes_back().then(|| store.parcel(chosen));
        let bytes = export(
            store.judge(),
            chosen,
            parcel.as_ref().unwrap_or(store.library()),
            format,
        )?;
        Ok(Outgoing {
            bytes,
            parcel,
            warning: None,
        })
    }

    pub fn for_players(
        store: &Store,
        chosen: Option<&[Place]>,
        layout: Layout,
        factions: &[String],
    ) -> Result<Outgoing, Error> {
        let judge = store.judge();
        let bytes = players::document(judge, chosen, layout, factions)?.into_bytes();
        Ok(Outgoing {
            bytes,
            parcel: None,
            warning: players::warning(judge, chosen, factions),
        })
    }

    /// For when it has gone out. Returns what there is to tell the user.
    pub fn note_sent(&self, store: &Store) -> Option<String> {
        self.warning.clone().or_else(|| store.note_sent(self.parcel.as_ref()?))
    }
}
