//! Unfinished wizard runs. Each has its own file, locked while a window works on it, so that
//! two windows never share one and a crash leaves it free for the next run.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use super::home::Shelf;
use super::lock::{self, Lock};
use super::{Error, Store, disk};
use crate::compose::{self, Draft};
use crate::notation::json;

pub struct DraftFile {
    path: PathBuf,
    /// Taken at the first write, so that a wizard left untouched leaves no file.
    lock: Option<Lock>,
    written: Option<Draft>,
}

/// A draft that no window holds.
#[derive(Clone, PartialEq)]
pub struct Kept {
    path: PathBuf,
    /// Or why it cannot be read.
    pub draft: Result<Draft, String>,
}

fn read(path: &Path) -> Result<Draft, Error> {
    let format = |draft: &Draft| Some(draft.format);
    json::parse_versioned(&disk::read(path)?, compose::FORMAT, format).map_err(Error::unreadable(path))
}

impl Store {
    /// The drafts waiting for this library, newest first.
    pub fn kept_drafts(&self) -> Vec<Kept> {
        let mut kept = Vec::new();
        for path in disk::json_files(&self.home.folder_for(Shelf::Drafts, &self.path))
            .into_iter()
            .rev()
        {
            if lock::at_once(&path).is_ok() {
                kept.push(Kept {
                    draft: read(&path).map_err(|error| error.to_string()),
                    path,
                });
            }
        }
        kept
    }

    pub fn new_draft_file(&self) -> DraftFile {
        let now = SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .unwrap_or_default()
            .as_micros();
        let path = self
            .home
            .folder_for(Shelf::Drafts, &self.path)
            .join(format!("{now}-{}.json", std::process::id()));
        DraftFile {
            path,
            lock: None,
            written: None,
        }
    }
}

impl Kept {
    /// Takes the file, unless another window has since.
    pub fn claim(&self) -> Option<DraftFile> {
        let lock = lock::at_once(&self.path).ok()?;
        Some(DraftFile {
            path: self.path.clone(),
            lock: Some(lock),
            written: read(&self.path).ok(),
        })
    }
}

impl DraftFile {
    /// What the file holds, if it can be read.
    pub fn draft(&self) -> Option<&Draft> {
        self.written.as_ref()
    }

    pub fn keep(&mut self, draft: &Draft) -> Result<(), Error> {
        if self.written.as_ref() == Some(draft) {
            return Ok(());
        }
        if self.lock.is_none() {
            self.lock = Some(lock::however_long(&self.path)?);
        }
        disk::write_quickly(&self.path, json::pretty(draft).as_bytes())?;
        self.written = Some(draft.clone());
        Ok(())
    }

    pub fn discard(&mut self) {
        // A draft that cannot be removed is merely offered again.
        let _ = fs::remove_file(&self.path);
        let _ = fs::remove_file(lock::path_for(&self.path));
        self.lock = None;
        self.written = None;
    }
}
