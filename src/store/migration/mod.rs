//! Converting, once, what earlier releases stored: histories, backups, exchanges, entry progress, and mods' steps and
//! drafts.
//!
//! Each log is built under another name and renamed when it is whole. Only then do the old folders go, so a run that
//! is killed at any point is finished by the next.

mod library;
mod mods;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::drafts::ENTRY_FOLDER;
use super::home::{DRAFTS_FOLDER, LOG_FOLDER};
use super::log::{LockedLog, Log};
use super::storage::{WriteMode, file_name, lock_path};
use super::{Error, FileAction, Home};

/// Has a folder for each log that is built, from just before it is put in place until its old folders have gone.
const CONVERTED: &str = "converted";
/// In the order in which they go.
const OLD_FOLDERS: [&str; 6] = ["history", "backups", "exchanges", "entry", "mods", CONVERTED];

/// What is stored for one library or mod.
struct OldFolders<'a> {
    home: &'a Home,
    /// The name that its folders have.
    key: String,
}

pub(super) fn run(home: &Home) -> Result<(), Error> {
    let storage = &home.storage;
    let tops = OLD_FOLDERS.map(|name| home.root().join(name));
    if !tops.iter().any(|top| storage.is_folder(top)) {
        return Ok(());
    }
    let _lock = storage.lock(&home.root().join(LOG_FOLDER), Duration::MAX)?;
    let mut keys = BTreeSet::new();
    for top in &tops {
        let folders = storage.files_in(top).into_iter().filter(|path| storage.is_folder(path));
        keys.extend(folders.map(|folder| file_name(&folder)));
    }
    // One that fails holds up no other.
    let mut result = Ok(());
    for key in keys {
        result = result.and(OldFolders { home, key }.convert());
    }
    for top in &tops {
        if storage.list(top).is_ok_and(|left| left.is_empty()) {
            storage.remove_if_possible(top);
        }
    }
    result
}

impl OldFolders<'_> {
    fn under(&self, top: &str) -> PathBuf {
        self.home.root().join(top).join(&self.key)
    }

    /// A folder that is not there holds nothing. One that cannot be listed must not pass for empty, and then go.
    fn files_below(&self, folder: &Path) -> Result<Vec<PathBuf>, Error> {
        if !self.home.storage.is_folder(folder) {
            return Ok(Vec::new());
        }
        let mut files = self.home.storage.files_below(folder)?;
        files.retain(|path| !file_name(path).starts_with('.'));
        Ok(files)
    }

    fn convert(&self) -> Result<(), Error> {
        let storage = &self.home.storage;
        let folder = self.under(LOG_FOLDER);
        if !storage.exists(&folder) {
            let name = format!("{}.partial", self.key);
            let partial = folder.with_file_name(&name);
            storage.remove_if_possible(&partial);
            let filled = Log::new(self.home, &name, Path::new(""))
                .lock(Duration::ZERO)
                .and_then(|log| self.fill(&log));
            storage.remove_if_possible(&lock_path(&partial));
            if let Err(error) = filled {
                storage.remove_if_possible(&partial);
                return Err(error);
            }
            storage
                .rename(&partial, &folder)
                .map_err(Error::io(FileAction::Write, &folder))?;
        }
        // Any other old folders are those of an old Kitsmith that has been run since. They stay.
        if storage.exists(&self.under(CONVERTED)) {
            for old in OLD_FOLDERS.map(|top| self.under(top)) {
                if storage.exists(&old) {
                    storage.remove(&old).map_err(Error::io(FileAction::Write, &old))?;
                }
            }
        }
        Ok(())
    }

    fn fill(&self, log: &LockedLog) -> Result<(), Error> {
        let storage = &self.home.storage;
        library::convert(self, log)?;
        mods::convert(self, log)?;
        if let Some(progress) = storage.read_if_there(&self.under("entry").join("progress.json"))? {
            self.keep_draft(ENTRY_FOLDER, 0, &progress)?;
        }
        storage.write(&self.under(CONVERTED).join("mark"), b"", WriteMode::Private)
    }

    /// Its name sorts before any that a window gives, and is the same on a second run.
    fn keep_draft(&self, inner_folder: &str, index: usize, bytes: &[u8]) -> Result<(), Error> {
        let folder = self.under(DRAFTS_FOLDER).join(inner_folder);
        let path = folder.join(format!("0-{index:06}.json"));
        self.home.storage.write(&path, bytes, WriteMode::Private)
    }
}
