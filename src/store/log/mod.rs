//! The log of one library or mod: its operations, and whole copies of some versions of its files.
//!
//! Undo, redo, revert, restore and the base of a merge all point into it. This file reads; `write` writes.

mod entries;
mod operation;
mod prune;
mod rewrite;
mod write;

use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use foldhash::HashSet;
use serde::de::DeserializeOwned;

pub use entries::{Entry, Role};
pub use operation::{Details, FORMAT, FileChange, Kind, Next, Operation, Receipt, Version};
#[cfg(test)]
pub use prune::Limits;
pub use rewrite::Rewrite;
pub use write::{LockedLog, starts_a_folder};

use super::file_names::escape;
use super::home::LOG_FOLDER;
use super::storage::{TEMPORARY_ENDING, file_name};
use super::{Error, Home, Storage};
use crate::notation::json::MAX_BYTES;

/// A change holds at most two whole libraries.
pub(super) const LONGEST_FILE: u64 = 4 * MAX_BYTES as u64;
/// A plain copy of a library as it was last seen.
const LATEST: &str = "latest.json";
/// Holds the subject's path, by which a moved library is recognised.
pub(super) const SUBJECT: &str = "path.txt";

pub const DAMAGED: &str = "A step that is damaged or missing";

#[derive(Clone)]
pub struct Log {
    home: Home,
    pub(super) folder: PathBuf,
    /// The library's file, or the mod's folder or file.
    subject: PathBuf,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub id: u64,
    /// `None` if it is damaged or missing.
    pub operation: Option<Operation>,
}

impl Step {
    pub fn label(&self) -> String {
        self.operation.as_ref().map_or(DAMAGED.into(), Operation::label)
    }

    pub fn time(&self) -> Option<i64> {
        Some(self.operation.as_ref()?.time)
    }
}

impl Log {
    pub(super) fn new(home: &Home, key: &str, subject: &Path) -> Log {
        Log {
            home: home.clone(),
            folder: home.root().join(LOG_FOLDER).join(key),
            subject: subject.to_owned(),
        }
    }

    fn storage(&self) -> &dyn Storage {
        &*self.home.storage
    }

    pub fn is_empty(&self) -> bool {
        self.entries().next().is_none()
    }

    pub fn check_converted(&self) -> Result<(), Error> {
        match &self.home.migration_failure {
            Some(failure) if self.is_empty() => Err(Error::refused(format!(
                "The history from the last release is safe, but could not be converted yet. {failure}"
            ))),
            _ => Ok(()),
        }
    }

    /// Whether a process is in the middle of a step, or has died there.
    pub fn has_pending_step(&self) -> bool {
        self.entries().next().is_some_and(|entry| entry.role == Role::Pending)
    }

    fn line(&self, entry: Entry, index: usize) -> Option<Vec<u8>> {
        let file = self.storage().open(&self.path_of(entry)).ok()?;
        BufReader::new(file.take(LONGEST_FILE)).split(b'\n').nth(index)?.ok()
    }

    /// `None` if it is damaged or no longer kept.
    pub fn operation(&self, entry: Entry) -> Option<Operation> {
        let operation: Operation = serde_json::from_slice(&self.line(entry, 0)?).ok()?;
        (operation.format == FORMAT && operation.id == entry.id).then_some(operation)
    }

    pub fn step(&self, id: u64) -> Step {
        Step {
            id,
            operation: self.operation(Entry::step(id)),
        }
    }

    pub(super) fn summaries<T: DeserializeOwned>(&self, id: u64) -> Option<T> {
        serde_json::from_slice(&self.line(Entry::step(id), 1)?).ok()
    }

    /// `None` if the step has no change of its own, or that is damaged.
    pub(super) fn change<T: DeserializeOwned>(&self, step: &Step) -> Option<T> {
        let checksum = step.operation.as_ref()?.checksum?;
        let line = self.line(Entry::step(step.id), 2)?;
        if crc32fast::hash(&line) != checksum {
            return None;
        }
        serde_json::from_slice(&line).ok()
    }

    /// Newest first.
    fn step_ids(&self) -> impl Iterator<Item = u64> {
        let steps = self.entries().filter(|entry| entry.role == Role::Step);
        steps.map(|entry| entry.id)
    }

    pub fn newest_step(&self) -> Option<u64> {
        self.step_ids().next()
    }

    /// Newest first, as `history` numbers them. A step whose file has gone is known by the next one's parent.
    pub fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        let mut expected = None;
        for id in self.step_ids() {
            if let Some(missing) = expected
                && missing > id
            {
                steps.push(self.step(missing));
            }
            let step = self.step(id);
            expected = step.operation.as_ref().and_then(|operation| operation.parent);
            steps.push(step);
        }
        steps
    }

    /// The newest operation that says what the file holds. `None` if there is none, or it is damaged.
    pub fn head(&self) -> Option<Operation> {
        let is_about_the_file = |entry: &Entry| matches!(entry.role, Role::Step | Role::Seen);
        self.operation(self.entries().find(is_about_the_file)?)
    }

    /// What the file was first seen to hold, provided that no step lay between that and the step with this id.
    pub(super) fn seen_just_before(&self, first_step: u64) -> Option<Operation> {
        let earlier = self.entries().filter(|entry| entry.id < first_step);
        if earlier.count() as u64 + 1 != first_step {
            return None;
        }
        self.operation(Entry {
            id: 1,
            role: Role::Seen,
        })
    }

    /// What undo and redo would reverse after this step. A damaged step can be undone like an edit.
    fn next_after(&self, step: Option<u64>) -> Next {
        let Some(id) = step else { return Next::default() };
        match self.step(id).operation {
            Some(operation) => operation.next,
            None => Next {
                undo: Some(id),
                redo: None,
            },
        }
    }

    pub fn next(&self) -> Next {
        self.next_after(self.newest_step())
    }

    /// The step that undo would reverse, and the kind of operation that does so.
    pub(super) fn to_undo(&self) -> Result<(Step, Kind), Error> {
        let is_kept = |id: &u64| self.step_ids().any(|kept| kept <= *id);
        match self.next().undo.filter(is_kept) {
            Some(id) => Ok((self.step(id), Kind::Undo(id))),
            None => Err(Error::refused("There is nothing to undo.")),
        }
    }

    pub(super) fn to_redo(&self) -> Result<(Step, Kind), Error> {
        match self.next().redo {
            Some(id) => Ok((self.step(id), Kind::Redo(id))),
            None => Err(Error::refused("There is nothing to redo.")),
        }
    }

    /// Those steps from `oldest` on that have been taken back, in whatever way, and not made again.
    pub(super) fn reversed_steps(&self, oldest: u64) -> HashSet<u64> {
        let mut reversed = HashSet::default();
        let mut restored_to_before = u64::MAX;
        for id in self.step_ids().take_while(|id| *id >= oldest) {
            if id >= restored_to_before {
                reversed.insert(id);
            }
            if reversed.contains(&id) {
                continue;
            }
            match self.step(id).operation.map(|operation| operation.kind) {
                Some(Kind::Undo(other) | Kind::Redo(other) | Kind::Revert(other)) => {
                    reversed.insert(other);
                }
                Some(Kind::Restore(first)) => restored_to_before = first,
                _ => {}
            }
        }
        reversed
    }

    /// A copy has a folder named for its version, so that it can keep the file's own name.
    fn version_folder(&self, version: &Version) -> PathBuf {
        self.folder.join("versions").join(escape(&version.0))
    }

    /// Where the whole copy of a version is, if one is kept.
    pub fn copy_path(&self, version: &Version) -> Option<PathBuf> {
        let mut files = self.storage().files_in(&self.version_folder(version)).into_iter();
        files.find(|path| !file_name(path).ends_with(TEMPORARY_ENDING))
    }

    /// `None` if no whole copy is kept, or it is damaged.
    pub(super) fn copy(&self, version: &Version) -> Option<Vec<u8>> {
        let bytes = self.storage().read(&self.copy_path(version)?).ok()?;
        (Version::of(&bytes) == *version).then_some(bytes)
    }

    /// It is not flushed, so only its version says whether it is the one wanted.
    pub(super) fn latest_copy(&self) -> Option<Vec<u8>> {
        self.storage().read(&self.folder.join(LATEST)).ok()
    }

    fn path_of_file(&self, file: &FileChange) -> PathBuf {
        // Joining an empty path leaves a trailing separator, which collecting drops.
        self.subject.join(&file.path).components().collect()
    }
}
