//! Rotating whole copies of a library, beside its history.
//!
//! Beside the dated ones there is a copy of the last save. It is listed only while it differs from the library;
//! otherwise "the newest backup" would undo nothing.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::clock::seconds_of;
use super::home::Shelf;
use super::{Error, Home, disk};
use crate::model::Library;
use crate::notation;

const LAST_SAVE: &str = "last-save";
const ROUTINE: &str = "routine";
const ROUTINE_EVERY: Duration = Duration::from_secs(600);
/// How many routine backups are kept, and how many of the others. Neither kind pushes out the other.
const KEPT: usize = 20;

/// What a backup is made before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Occasion {
    /// An ordinary save, which is backed up only now and then.
    Routine,
    Import,
    Patch,
    Restore,
    BulkChange,
    /// An export or an import of rules that takes the file's place.
    Replacement,
}

impl Occasion {
    /// The end of the backup's file name, which is also how `backups` words it.
    fn name(self) -> &'static str {
        match self {
            Occasion::Routine => ROUTINE,
            Occasion::Import => "before-import",
            Occasion::Patch => "before-patch",
            Occasion::Restore => "before-restore",
            Occasion::BulkChange => "before-bulk-change",
            Occasion::Replacement => "before-replacement",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Backup {
    pub path: PathBuf,
    made: SystemTime,
    /// `before import`, `routine`, `last save`.
    pub reason: String,
}

impl Backup {
    fn dated(path: PathBuf) -> Option<Backup> {
        let (micros, reason) = path.file_stem()?.to_str()?.split_once('-')?;
        let made = UNIX_EPOCH.checked_add(Duration::from_micros(micros.parse().ok()?))?;
        Some(Backup {
            made,
            reason: reason.replace('-', " "),
            path,
        })
    }

    /// In seconds since 1970.
    pub fn time(&self) -> i64 {
        seconds_of(self.made)
    }

    /// An error if it is damaged itself.
    pub fn read(&self) -> Result<(Vec<u8>, Library), Error> {
        let bytes = disk::read(&self.path)?;
        let library = notation::library::parse(&bytes).map_err(Error::unreadable(&self.path))?;
        Ok((bytes, library))
    }

    /// `6 records`.
    pub fn size(&self) -> Result<String, Error> {
        let (_, library) = self.read()?;
        Ok(library.size_in_words())
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    let has_the_length = path.metadata().is_ok_and(|meta| meta.len() == bytes.len() as u64);
    has_the_length && disk::read(path).is_ok_and(|kept| kept == bytes)
}

/// The backups of one file.
pub struct Backups<'a> {
    home: &'a Home,
    file: &'a Path,
    folder: PathBuf,
}

impl Home {
    pub fn backups_of<'a>(&'a self, file: &'a Path) -> Backups<'a> {
        Backups {
            home: self,
            file,
            folder: self.folder_for(Shelf::Backups, file),
        }
    }
}

impl Backups<'_> {
    /// Newest first.
    fn dated(&self) -> Vec<Backup> {
        let mut backups: Vec<Backup> = disk::json_files(&self.folder)
            .into_iter()
            .filter_map(Backup::dated)
            .collect();
        backups.sort_by_key(|backup| Reverse(backup.made));
        backups
    }

    pub(super) fn newest(&self) -> Option<PathBuf> {
        self.dated().into_iter().next().map(|backup| backup.path)
    }

    pub(super) fn last_save(&self) -> PathBuf {
        self.folder.join(LAST_SAVE).with_extension("json")
    }

    /// Newest first.
    pub fn list(&self) -> Vec<Backup> {
        let mut backups = self.dated();
        let path = self.last_save();
        if let Some(made) = modified(&path)
            && !disk::read(self.file).is_ok_and(|current| holds(&path, &current))
        {
            backups.insert(
                0,
                Backup {
                    path,
                    made,
                    reason: LAST_SAVE.replace('-', " "),
                },
            );
        }
        backups
    }

    /// Later than every other, even if the clock has been put back.
    fn next_path(&self, newest: Option<&Backup>, reason: &str) -> PathBuf {
        let after_newest = newest.map_or(UNIX_EPOCH, |newest| newest.made + Duration::from_micros(1));
        let made = self.home.clock.now().max(after_newest);
        self.folder.join(format!(
            "{}-{reason}.json",
            made.duration_since(UNIX_EPOCH).unwrap_or_default().as_micros()
        ))
    }

    /// A backup that is dated ahead of the clock counts as recent, so that it cannot set off one at every save.
    fn is_recent(&self, backup: &Backup) -> bool {
        self.home.clock.now().duration_since(backup.made).unwrap_or_default() < ROUTINE_EVERY
    }

    /// Backs up the bytes that are about to be replaced. Returns the new file, unless none was needed.
    pub fn add(&self, bytes: &[u8], occasion: Occasion) -> Result<Option<PathBuf>, Error> {
        let dated = self.dated();
        if let Some(newest) = dated.first()
            && ((occasion == Occasion::Routine && self.is_recent(newest)) || holds(&newest.path, bytes))
        {
            return Ok(None);
        }
        let path = self.next_path(dated.first(), occasion.name());
        disk::write_private_durably(&path, bytes)?;
        Ok(Some(path))
    }

    /// Drops the oldest backups of one kind. It is for after a write, so that failing ones push nothing out.
    pub fn prune(&self, occasion: Occasion) {
        let is_routine = occasion == Occasion::Routine;
        let mut of_its_kind = self.dated();
        of_its_kind.retain(|backup| (backup.reason == ROUTINE) == is_routine);
        for backup in of_its_kind.iter().skip(KEPT) {
            // One that cannot be removed only takes room.
            let _ = fs::remove_file(&backup.path);
        }
    }

    /// Gives the last save a date if the file no longer holds it, so that the next save does not take its place.
    pub(super) fn keep_last_save_unless_it_is(&self, current: Option<&[u8]>) {
        let path = self.last_save();
        if path.exists() && !current.is_some_and(|bytes| holds(&path, bytes)) {
            // The history has that state too.
            let _ = fs::rename(&path, self.next_path(self.dated().first(), "before-outside-change"));
        }
    }

    /// The save itself has succeeded by now, so a failure here is not the user's to deal with.
    pub(super) fn note_save(&self, bytes: &[u8]) {
        if disk::write_quickly(&self.last_save(), bytes).is_err() {
            let _ = fs::remove_file(self.last_save());
        }
    }
}
