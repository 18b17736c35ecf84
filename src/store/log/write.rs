//! Adding to a log.
//!
//! A step is flushed to the disk as pending before any file changes, and is renamed once they have. Whoever finds a
//! pending step can tell from the files whether it took place.

use std::ops::Deref;
use std::path::Path;
use std::time::Duration;

use super::entries::PER_FOLDER;
use super::operation::file_bytes;
use super::{Details, Entry, FORMAT, FileChange, Kind, LATEST, Log, Next, Operation, Role, SUBJECT, Version};
use crate::store::storage::{Lock, WriteMode, file_name};
use crate::store::{Error, FileAction};

/// After a step of more bytes than this, the log's size is looked at.
const LARGE_STEP: u64 = 64 << 10;

pub struct LockedLog {
    log: Log,
    _lock: Lock,
}

impl Deref for LockedLog {
    type Target = Log;

    fn deref(&self) -> &Log {
        &self.log
    }
}

/// Whether a step is the first of its hundred operations. The library before such a step is kept whole.
pub fn starts_a_folder(step: &Operation) -> bool {
    step.parent
        .is_none_or(|parent| parent / PER_FOLDER != step.id / PER_FOLDER)
}

impl Log {
    pub fn lock(self, patience: Duration) -> Result<LockedLog, Error> {
        // A new log would stand in the place of the one that is still to be converted.
        self.check_converted()?;
        let lock = self.storage().lock(&self.folder, patience)?;
        let locked = LockedLog { log: self, _lock: lock };
        locked.settle_pending_step()?;
        Ok(locked)
    }

    pub(in crate::store) fn note_subject(&self) -> Result<(), Error> {
        // A log that is being converted may not know its library.
        if !self.subject.has_root() {
            return Ok(());
        }
        let subject = self.storage().resolve(&self.subject);
        let text = self.home.relative(&subject).to_string_lossy();
        self.storage()
            .write(&self.folder.join(SUBJECT), text.as_bytes(), WriteMode::Private)
    }
}

impl LockedLog {
    fn settle_pending_step(&self) -> Result<(), Error> {
        let Some(entry) = self.entries().next().filter(|entry| entry.role == Role::Pending) else {
            return Ok(());
        };
        let mut has_taken_place = false;
        for file in self.operation(entry).map(|step| step.files).unwrap_or_default() {
            let path = self.storage().resolve(&self.path_of_file(&file));
            if let Ok(bytes) = self.storage().read_if_there(&path) {
                has_taken_place |= bytes.as_deref().map(Version::of) == file.after;
            }
            if let Some(folder) = path.parent() {
                self.storage().remove_temporaries(folder, &file_name(&path));
            }
        }
        if has_taken_place {
            self.confirm(entry.id)
        } else {
            self.remove(entry)
        }
    }

    /// The operation that would come next. It is not written yet.
    pub fn new_operation(&self, kind: Kind, description: String, files: Vec<FileChange>) -> Operation {
        let mut id = 1;
        let mut parent = None;
        for entry in self.entries() {
            id = id.max(entry.id + 1);
            if entry.role == Role::Step {
                parent = Some(entry.id);
                break;
            }
        }
        // Undo and redo are stacks. What lay beneath a step is what came next just before it was made.
        let next = match kind {
            Kind::Undo(reversed) => Next {
                undo: self.next_before(reversed).undo,
                redo: Some(id),
            },
            Kind::Redo(reversed) => Next {
                undo: Some(id),
                redo: self.next_before(reversed).redo,
            },
            _ if Role::of(&kind) != Role::Step => Next::default(),
            _ => Next {
                undo: Some(id),
                redo: None,
            },
        };
        Operation {
            format: FORMAT,
            id,
            parent,
            time: self.home.clock.now(),
            kind,
            description,
            files,
            next,
            checksum: None,
        }
    }

    fn next_before(&self, id: u64) -> Next {
        self.next_after(match self.step(id).operation {
            Some(step) => step.parent,
            None => self.step_ids().find(|earlier| *earlier < id),
        })
    }

    fn write(&self, role: Role, operation: &Operation, details: Option<&Details>) -> Result<(), Error> {
        let path = self.path_of(Entry { id: operation.id, role });
        let bytes = file_bytes(operation, details);
        let bytes = bytes.map_err(|cause| Error::Io(FileAction::Write, path.clone(), cause.into()))?;
        self.storage().write(&path, &bytes, WriteMode::Private)
    }

    /// For an operation that changes no file.
    pub fn append(&self, operation: &Operation, details: Option<&Details>) -> Result<(), Error> {
        self.write(Role::of(&operation.kind), operation, details)
    }

    /// Before a step's files are written. `finish` or `abandon` follows.
    pub fn begin(&self, step: &Operation, details: Option<&Details>) -> Result<(), Error> {
        self.write(Role::Pending, step, details)
    }

    pub fn finish(&self, step: &Operation) -> Result<(), Error> {
        self.confirm(step.id)?;
        self.prune_after(step);
        Ok(())
    }

    pub fn prune_after(&self, step: &Operation) {
        // Any other step empties the redo stack, so pruning can never take what redo needs.
        if matches!(step.kind, Kind::Undo(_) | Kind::Redo(_)) {
            return;
        }
        if starts_a_folder(step) || self.storage().size(&self.path_of(Entry::step(step.id))) > LARGE_STEP {
            self.prune(super::prune::LIMITS);
        }
    }

    pub fn abandon(&self, step: &Operation) {
        // If it stays, the next process sees that it did not take place.
        let _ = self.remove(Entry {
            id: step.id,
            role: Role::Pending,
        });
    }

    fn confirm(&self, id: u64) -> Result<(), Error> {
        let pending = self.path_of(Entry {
            id,
            role: Role::Pending,
        });
        let renamed = self.storage().rename(&pending, &self.path_of(Entry::step(id)));
        renamed.map_err(Error::io(FileAction::Write, &pending))
    }

    pub fn remove(&self, entry: Entry) -> Result<(), Error> {
        let path = self.path_of(entry);
        self.storage()
            .remove(&path)
            .map_err(Error::io(FileAction::Write, &path))
    }

    /// Keeps a whole copy of a version, under the name of the file that it is of.
    pub fn keep_copy(&self, of: &Path, bytes: &[u8]) -> Result<Version, Error> {
        let version = Version::of(bytes);
        if self.copy(&version).is_none() {
            let new_path = || self.version_folder(&version).join(of.file_name().unwrap_or_default());
            let path = self.copy_path(&version).unwrap_or_else(new_path);
            self.storage().write(&path, bytes, WriteMode::Private)?;
        }
        Ok(version)
    }

    /// Notes what the library's file holds, where no step led to that.
    pub fn note_seen(&self, bytes: &[u8]) -> Result<(), Error> {
        let file = FileChange::of_subject(None, Some(self.keep_copy(&self.subject, bytes)?));
        self.append(&self.new_operation(Kind::Seen, String::new(), vec![file]), None)?;
        self.keep_latest(bytes);
        Ok(())
    }

    /// Notes the records of an export or an import.
    pub fn note_exchange(&self, kind: Kind, records: &[u8]) -> Result<(), Error> {
        let name = match kind {
            Kind::Sent { .. } => "sent.json",
            _ => "received.json",
        };
        let file = FileChange::of_subject(None, Some(self.keep_copy(Path::new(name), records)?));
        self.append(&self.new_operation(kind, String::new(), vec![file]), None)
    }

    /// The steps lead to the same library, so a failure here is not the user's to deal with.
    pub fn keep_latest(&self, bytes: &[u8]) {
        let _ = self
            .storage()
            .write(&self.folder.join(LATEST), bytes, WriteMode::PrivateUnflushed);
        if !self.storage().exists(&self.folder.join(SUBJECT)) {
            let _ = self.note_subject();
        }
    }
}
