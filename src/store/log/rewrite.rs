//! Steps that replace whole files, such as another game's. Both sides of each file are kept whole.

use std::path::PathBuf;

use super::{FileChange, Kind, LockedLog, Operation, Step, Version};
use crate::store::storage::WriteMode;
use crate::store::{Error, FileAction};

/// `None` stands for a file that does not exist.
pub struct Rewrite {
    pub path: PathBuf,
    pub before: Option<Vec<u8>>,
    pub after: Option<Vec<u8>>,
}

impl LockedLog {
    /// Writes the files as one step, unless one is no longer as it was read. Returns where their old contents are.
    pub fn rewrite(&self, kind: Kind, description: &str, rewrites: &[Rewrite]) -> Result<Vec<PathBuf>, Error> {
        let mut files = Vec::new();
        for rewrite in rewrites {
            if self.storage().read_if_there(&rewrite.path)? != rewrite.before {
                let path = rewrite.path.display();
                return Err(Error::refused(format!(
                    "{path} was changed elsewhere, so nothing was written."
                )));
            }
            self.storage().check_writable(&rewrite.path)?;
            files.push(self.keep_both_sides(rewrite)?);
        }
        let step = self.new_step_of_files(kind, description, files)?;
        self.begin(&step, None)?;
        for (index, rewrite) in rewrites.iter().enumerate() {
            if let Err(error) = self.put(rewrite, &rewrite.after) {
                // If a file cannot be put back, the step stays pending, and so can be undone later.
                let mut written = rewrites[..index].iter();
                if written.all(|rewrite| self.put(rewrite, &rewrite.before).is_ok()) {
                    self.abandon(&step);
                }
                return Err(error);
            }
        }
        // The files are written, and the next process confirms a step that stays pending.
        let _ = self.finish(&step);
        let old_versions = step.files.iter().filter_map(|file| file.before.as_ref());
        Ok(old_versions.filter_map(|version| self.copy_path(version)).collect())
    }

    fn keep_both_sides(&self, rewrite: &Rewrite) -> Result<FileChange, Error> {
        let keep = |side: &Option<Vec<u8>>| side.as_ref().map(|bytes| self.keep_copy(&rewrite.path, bytes));
        let path = self.storage().resolve(&rewrite.path);
        let subject = self.storage().resolve(&self.subject);
        Ok(FileChange {
            path: path.strip_prefix(subject).unwrap_or(&path).to_owned(),
            before: keep(&rewrite.before).transpose()?,
            after: keep(&rewrite.after).transpose()?,
        })
    }

    /// Before a first step it notes the files as Kitsmith found them, which is never pruned.
    pub(in crate::store) fn new_step_of_files(
        &self,
        kind: Kind,
        description: &str,
        files: Vec<FileChange>,
    ) -> Result<Operation, Error> {
        if self.is_empty() {
            let as_found = |file: &FileChange| FileChange {
                after: file.before.clone(),
                ..file.clone()
            };
            let seen = self.new_operation(Kind::Seen, String::new(), files.iter().map(as_found).collect());
            self.append(&seen, None)?;
        }
        Ok(self.new_operation(kind, description.to_owned(), files))
    }

    fn put(&self, Rewrite { path, .. }: &Rewrite, content: &Option<Vec<u8>>) -> Result<(), Error> {
        match content {
            Some(bytes) => self
                .storage()
                .write(path, bytes, WriteMode::UserFileStagedIn(&self.folder)),
            None => self.storage().remove(path).map_err(Error::io(FileAction::Write, path)),
        }
    }

    /// Undoes or redoes a step. Returns its description.
    pub fn reverse_rewrite(&self, step: Step, kind: Kind) -> Result<String, Error> {
        let copies = self.folder.join("versions");
        let refusal = |reason: &str| Error::refused(format!("{reason} Earlier versions are in {}.", copies.display()));
        let step = step.operation.ok_or_else(|| refusal("That step is damaged."))?;
        let mut rewrites = Vec::new();
        for file in &step.files {
            let path = self.path_of_file(file);
            let current = self.storage().read_if_there(&path)?;
            let version = current.as_deref().map(Version::of);
            // A step that was killed halfway has left some of its files as they were.
            if version == file.before {
                continue;
            }
            if version != file.after {
                let path = path.display();
                return Err(refusal(&format!(
                    "{path} was changed elsewhere, so nothing was written."
                )));
            }
            let earlier = match &file.before {
                Some(version) => Some(self.copy(version).ok_or_else(|| refusal("That step is damaged."))?),
                None => None,
            };
            rewrites.push(Rewrite {
                path,
                before: current,
                after: earlier,
            });
        }
        self.rewrite(kind, &step.description, &rewrites)?;
        Ok(step.description)
    }
}
