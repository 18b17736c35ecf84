//! Unfinished wizard runs. Each has its own file, locked while a window works on it, so that
//! two windows never share one and a crash leaves it free for the next run.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use super::{Error, Store, disk};
use crate::compose::{self, Draft};
use crate::notation::json;

pub struct DraftFile {
    path: PathBuf,
    /// Taken at the first write, so that a wizard left untouched leaves no file.
    lock: Option<File>,
    written: Option<Draft>,
}

/// A draft that no window holds.
#[derive(Clone)]
pub struct Kept {
    pub path: PathBuf,
    pub draft: Draft,
}

fn try_lock(path: &Path) -> Option<File> {
    disk::open_lock(path).ok().filter(|lock| lock.try_lock().is_ok())
}

fn read(path: &Path) -> Result<Draft, Error> {
    let format = |draft: &Draft| Some(draft.format);
    json::parse_versioned(&disk::read(path)?, compose::FORMAT, format).map_err(Error::unreadable(path))
}

impl Store {
    /// The drafts waiting for this library, newest first, and the errors of any that cannot be read.
    pub fn kept_drafts(&self) -> (Vec<Kept>, Vec<Error>) {
        let (mut kept, mut errors) = (Vec::new(), Vec::new());
        let files = disk::json_files(&self.home.folder_for("drafts", &self.path));
        for path in files.into_iter().rev().filter(|path| try_lock(path).is_some()) {
            match read(&path) {
                Ok(draft) => kept.push(Kept { path, draft }),
                Err(error) => errors.push(error),
            }
        }
        (kept, errors)
    }

    pub fn new_draft_file(&self) -> DraftFile {
        let now = SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .unwrap_or_default()
            .as_micros();
        let path = self
            .home
            .folder_for("drafts", &self.path)
            .join(format!("{now}-{}.json", std::process::id()));
        DraftFile {
            path,
            lock: None,
            written: None,
        }
    }
}

impl Kept {
    /// Takes the draft as it is now, unless another window has since.
    pub fn claim(&self) -> Option<(DraftFile, Draft)> {
        let lock = try_lock(&self.path)?;
        let draft = read(&self.path).ok()?;
        Some((
            DraftFile {
                path: self.path.clone(),
                lock: Some(lock),
                written: Some(draft.clone()),
            },
            draft,
        ))
    }
}

impl DraftFile {
    pub fn keep(&mut self, draft: &Draft) -> Result<(), Error> {
        if self.written.as_ref() == Some(draft) {
            return Ok(());
        }
        if self.lock.is_none() {
            self.lock = Some(disk::lock(&self.path)?);
        }
        disk::write_quickly(&self.path, json::pretty(draft).as_bytes())?;
        self.written = Some(draft.clone());
        Ok(())
    }

    pub fn discard(&mut self) {
        // A draft that cannot be removed is merely offered again.
        let _ = fs::remove_file(&self.path);
        let _ = fs::remove_file(disk::lock_path(&self.path));
        (self.lock, self.written) = (None, None);
    }
}
