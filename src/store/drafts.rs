//! Unfinished work: a wizard's state, entry mode's place, a unique or an ini entry that is not saved yet.
//!
//! Each draft has a numbered file, locked while a window works on it, so that two windows never share one and a crash
//! leaves it free for the next run.

use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::home::DRAFTS_FOLDER;
use super::storage::{Lock, WriteMode, file_stem, lock_path};
use super::{Error, Home, Storage, Store};
use crate::compose::{self, Draft};
use crate::notation::json;
use crate::roster::game::entry_queue::{self, Progress};

/// Inside a library's folder of drafts.
pub(super) const ENTRY_FOLDER: &str = "entry";

pub trait Unfinished: Serialize + DeserializeOwned + Clone + PartialEq {
    /// The newest format that can be read.
    const FORMAT: i64 = 1;

    fn format(&self) -> i64 {
        Self::FORMAT
    }
}

impl Unfinished for Draft {
    const FORMAT: i64 = compose::FORMAT;

    fn format(&self) -> i64 {
        self.format
    }
}

impl Unfinished for Progress {
    const FORMAT: i64 = entry_queue::FORMAT;

    fn format(&self) -> i64 {
        self.format
    }
}

/// The drafts of one kind that belong to one library or mod.
#[derive(Clone)]
pub struct Drafts<T> {
    storage: Rc<dyn Storage>,
    folder: PathBuf,
    kind: PhantomData<T>,
}

/// A draft that no window holds.
#[derive(Clone, PartialEq)]
pub struct Kept<T = Draft> {
    path: PathBuf,
    /// Or why it cannot be read.
    pub draft: Result<T, String>,
}

/// A draft that this window works on.
pub struct DraftFile<T = Draft> {
    drafts: Drafts<T>,
    /// Taken at the first write, so that a wizard left untouched leaves no file.
    claim: Option<(PathBuf, Lock)>,
    written: Option<T>,
}

fn number_of(path: &Path) -> u64 {
    let stem = file_stem(path);
    stem.split('-').next().unwrap_or_default().parse().unwrap_or(0)
}

impl<T: Unfinished> Drafts<T> {
    pub(super) fn of(home: &Home, folder: impl AsRef<Path>) -> Self {
        Drafts {
            storage: home.storage.clone(),
            folder: home.root().join(DRAFTS_FOLDER).join(folder),
            kind: PhantomData,
        }
    }

    /// Oldest first.
    fn paths(&self) -> Vec<PathBuf> {
        let mut paths = self.storage.json_files(&self.folder);
        paths.sort_by_key(|path| number_of(path));
        paths
    }

    fn read(&self, path: &Path) -> Result<T, Error> {
        let bytes = self.storage.read(path)?;
        json::parse_versioned(&bytes, T::FORMAT, |draft: &T| Some(draft.format())).map_err(Error::unreadable(path))
    }

    /// Those that no window holds, newest first.
    pub fn waiting(&self) -> Vec<Kept<T>> {
        let mut kept = Vec::new();
        for path in self.paths().into_iter().rev() {
            if self.storage.lock(&path, Duration::ZERO).is_ok() {
                let draft = self.read(&path).map_err(|error| error.to_string());
                kept.push(Kept { path, draft });
            }
        }
        kept
    }

    /// All that can be read, oldest first.
    pub fn all(&self) -> Vec<T> {
        self.paths().iter().filter_map(|path| self.read(path).ok()).collect()
    }

    pub fn new_file(&self) -> DraftFile<T> {
        DraftFile {
            drafts: self.clone(),
            claim: None,
            written: None,
        }
    }

    /// Takes the file, unless another window has since.
    pub fn claim(&self, kept: &Kept<T>) -> Option<DraftFile<T>> {
        let lock = self.storage.lock(&kept.path, Duration::ZERO).ok()?;
        Some(DraftFile {
            drafts: self.clone(),
            claim: Some((kept.path.clone(), lock)),
            written: self.read(&kept.path).ok(),
        })
    }

    fn claim_next_number(&self) -> Result<(PathBuf, Lock), Error> {
        let mut number = self.paths().last().map_or(0, |path| number_of(path));
        loop {
            number = number.wrapping_add(1);
            let path = self.folder.join(format!("{number}.json"));
            match self.storage.lock(&path, Duration::ZERO) {
                Ok(lock) if !self.storage.exists(&path) => return Ok((path, lock)),
                Ok(_) | Err(Error::Locked(_)) => {}
                Err(error) => return Err(error),
            }
        }
    }

    /// Keeps `new`, if there is one, and then discards the drafts that it outdates.
    pub fn replace(&self, is_outdated: impl Fn(&T) -> bool, new: Option<&T>) -> Result<(), Error> {
        let earlier = self.waiting();
        if let Some(new) = new {
            self.new_file().keep(new)?;
        }
        for kept in earlier {
            if kept.draft.as_ref().is_ok_and(&is_outdated)
                && let Some(mut file) = self.claim(&kept)
            {
                file.discard();
            }
        }
        Ok(())
    }
}

impl<T: Unfinished> DraftFile<T> {
    /// What the file holds, if it can be read.
    pub fn draft(&self) -> Option<&T> {
        self.written.as_ref()
    }

    pub fn keep(&mut self, draft: &T) -> Result<(), Error> {
        if self.written.as_ref() == Some(draft) {
            return Ok(());
        }
        let (path, _) = match &self.claim {
            Some(claim) => claim,
            None => self.claim.insert(self.drafts.claim_next_number()?),
        };
        let text = json::pretty(draft);
        self.drafts
            .storage
            .write(path, text.as_bytes(), WriteMode::PrivateUnflushed)?;
        self.written = Some(draft.clone());
        Ok(())
    }

    pub fn discard(&mut self) {
        // A draft that cannot be removed is merely offered again.
        if let Some((path, _lock)) = self.claim.take() {
            self.drafts.storage.remove_if_possible(&path);
            self.drafts.storage.remove_if_possible(&lock_path(&path));
        }
        self.written = None;
    }
}

impl Store {
    pub fn drafts(&self) -> Drafts<Draft> {
        Drafts::of(&self.home, self.home.library_key(&self.path))
    }

    fn entry_drafts(&self) -> Drafts<Progress> {
        Drafts::of(
            &self.home,
            Path::new(&self.home.library_key(&self.path)).join(ENTRY_FOLDER),
        )
    }

    /// Where entry mode stopped. A file that cannot be read costs only the place within one record.
    pub fn progress(&self) -> Option<Progress> {
        self.entry_drafts().all().pop()
    }

    pub fn keep_progress(&self, progress: Option<&Progress>) -> Result<(), Error> {
        self.entry_drafts().replace(|_| true, progress)
    }
}
