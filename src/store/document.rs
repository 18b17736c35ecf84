//! Another game's mod or file, which Kitsmith changes in place. Each save is a step of its log.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::drafts::{Drafts, Unfinished};
use super::home::SETTINGS_FOLDER;
use super::log::{Kind, LockedLog, Log, Rewrite};
use super::storage::{Metadata, WriteMode};
use super::transaction::LOG_PATIENCE;
use super::{Error, FileAction, Home, Storage};

pub struct Document {
    home: Home,
    key: String,
    log: Log,
    /// Its files, as they were when last read.
    stamps: Vec<(PathBuf, Option<Metadata>)>,
    /// Grows whenever the screens must look again.
    pub revision: u64,
}

impl Document {
    /// `subject` is the mod's folder, or the ini file.
    pub fn of(home: &Home, subject: &Path) -> Document {
        let key = home.mod_key(subject);
        let log = Log::new(home, &key, &home.storage.resolve(subject));
        if log.has_pending_step() {
            // Taking the lock clears up after a process that was killed in the middle of a step.
            drop(log.clone().lock(Duration::ZERO));
        }
        Document {
            home: home.clone(),
            key,
            log,
            stamps: Vec::new(),
            revision: 0,
        }
    }

    pub fn storage(&self) -> &dyn Storage {
        &*self.home.storage
    }

    fn settings_path(&self) -> PathBuf {
        self.home
            .root()
            .join(SETTINGS_FOLDER)
            .join(format!("{}.json", self.key))
    }

    /// The folders that the user has named for it.
    pub fn settings<T: DeserializeOwned + Default>(&self) -> T {
        self.storage().read_json(&self.settings_path()).unwrap_or_default()
    }

    pub fn keep_settings(&self, settings: &impl Serialize) -> Result<(), Error> {
        let path = self.settings_path();
        let bytes = serde_json::to_vec_pretty(settings);
        let bytes = bytes.map_err(|cause| Error::Io(FileAction::Write, path.clone(), cause.into()))?;
        self.storage().write(&path, &bytes, WriteMode::PrivateUnflushed)
    }

    pub fn drafts<T: Unfinished>(&self) -> Drafts<T> {
        Drafts::of(&self.home, &self.key)
    }

    fn locked_log(&self) -> Result<LockedLog, Error> {
        self.log.clone().lock(LOG_PATIENCE)
    }

    /// Returns where the files' old contents are kept.
    pub fn rewrite(&self, label: &str, rewrites: &[Rewrite]) -> Result<Vec<PathBuf>, Error> {
        self.locked_log()?.rewrite(Kind::Edit, label, rewrites)
    }

    /// Returns the step's label.
    pub fn undo(&self) -> Result<String, Error> {
        let log = self.locked_log()?;
        let (step, kind) = log.to_undo()?;
        log.reverse_rewrite(step, kind)
    }

    pub fn redo(&self) -> Result<String, Error> {
        let log = self.locked_log()?;
        let (step, kind) = log.to_redo()?;
        log.reverse_rewrite(step, kind)
    }

    fn stamps_of(&self, paths: Vec<PathBuf>) -> Vec<(PathBuf, Option<Metadata>)> {
        let mut stamps = Vec::new();
        for path in paths {
            let metadata = self.storage().metadata(&path).ok();
            stamps.push((path, metadata));
        }
        stamps
    }
}

/// A game's editor, which has a document open. Its results are sentences for the user.
pub trait OpenDocument {
    fn document(&mut self) -> &mut Document;

    /// The files to watch for changes made elsewhere.
    fn files(&self) -> Vec<PathBuf>;

    /// Reads the files and the drafts afresh.
    fn read(&mut self) -> Result<(), Error>;

    fn reload(&mut self) -> Result<(), Error> {
        let files = self.files();
        let document = self.document();
        document.stamps = document.stamps_of(files);
        document.revision += 1;
        self.read()
    }

    /// True if a file was changed elsewhere, and so has been read again.
    fn poll(&mut self) -> Result<bool, Error> {
        let files = self.files();
        let document = self.document();
        let has_changed = document.stamps_of(files) != document.stamps;
        if has_changed {
            self.reload()?;
        }
        Ok(has_changed)
    }

    /// Reads the files again whatever the result: a refusal may be for a change that the stamps missed.
    fn reload_after<T>(&mut self, result: Result<T, Error>) -> Result<T, String> {
        let reloaded = self.reload();
        let result = result.and_then(|value| reloaded.map(|()| value));
        result.map_err(|error| error.to_string())
    }

    fn write(&mut self, label: String, rewrites: &[Rewrite]) -> Result<String, String> {
        if rewrites.iter().all(|rewrite| rewrite.before == rewrite.after) {
            return Ok("Nothing has changed.".into());
        }
        let result = self.document().rewrite(&label, rewrites);
        self.reload_after(result).map(|_| format!("{label}."))
    }

    fn undo(&mut self) -> Result<String, String> {
        let result = self.document().undo();
        self.reload_after(result).map(|label| format!("Undone: {label}."))
    }

    fn redo(&mut self) -> Result<String, String> {
        let result = self.document().redo();
        self.reload_after(result).map(|label| format!("Redone: {label}."))
    }
}
