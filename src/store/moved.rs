//! If you move or rename a library's file, its history follows it.
//!
//! The history is copied and never taken: the old file may only be on a memory stick that is not plugged in.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::home::{DRAFTS_FOLDER, LOG_FOLDER};
use super::log::{LONGEST_FILE, SUBJECT, Version};
use super::storage::{WriteMode, file_name};
use super::{Error, FileAction, Home, Location};

impl Home {
    /// Whether the library at `path` held exactly these bytes when Kitsmith last saw it.
    fn last_held(&self, path: &Path, version: &Version) -> bool {
        let latest = self.log_of(path).latest_copy();
        latest.is_some_and(|bytes| Version::of(&bytes) == *version)
    }

    /// The library in the data directory that a file which has gone was renamed to, if it has not been opened since.
    pub fn renamed_from(&self, gone: &Path) -> Option<Location> {
        self.libraries().into_iter().find(|library| {
            let bytes = self.storage.read(&library.path);
            self.log_of(&library.path).is_empty() && bytes.is_ok_and(|bytes| self.last_held(gone, &Version::of(&bytes)))
        })
    }

    /// Where a file with this content was, which has gone.
    fn earlier_path(&self, version: &Version) -> Option<PathBuf> {
        for folder in self.storage.files_in(&self.root().join(LOG_FOLDER)) {
            let Ok(subject) = self.storage.read_text(&folder.join(SUBJECT)) else {
                continue;
            };
            let path = self.root().join(subject);
            if !self.storage.exists(&path) && self.last_held(&path, version) {
                return Some(path);
            }
        }
        None
    }

    /// For a library that has no log yet.
    pub(super) fn follow_move(&self, path: &Path, version: &Version) -> Result<(), Error> {
        let Some(old_path) = self.earlier_path(version) else {
            return Ok(());
        };
        let _old_log = self.log_of(&old_path).lock(Duration::ZERO)?;
        let (old_key, new_key) = (self.library_key(&old_path), self.library_key(path));
        for top in [LOG_FOLDER, DRAFTS_FOLDER].map(|name| self.root().join(name)) {
            if self.storage.exists(&top.join(&old_key)) {
                self.copy_folder(&top.join(&old_key), &top.join(&new_key))?;
            }
        }
        self.log_of(path).note_subject()
    }

    /// Whole or not at all.
    fn copy_folder(&self, from: &Path, to: &Path) -> Result<(), Error> {
        let partial = to.with_added_extension("partial");
        self.storage.remove_if_possible(&partial);
        for path in self.storage.files_below(from)? {
            let name = file_name(&path);
            if let Ok(inner) = path.strip_prefix(from)
                && !name.starts_with('.')
                && name != SUBJECT
            {
                let bytes = self.storage.read_at_most(&path, LONGEST_FILE)?;
                self.storage
                    .write(&partial.join(inner), &bytes, WriteMode::PrivateUnflushed)?;
            }
        }
        self.storage
            .rename(&partial, to)
            .map_err(Error::io(FileAction::Write, to))
    }
}
