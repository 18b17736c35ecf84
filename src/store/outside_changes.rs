//! Bringing the log up to date with a library that was changed or removed outside Kitsmith.

use std::time::Duration;

use super::history::{details, head_library};
use super::log::{Entry, FileChange, Kind, LockedLog, Log, Version, starts_a_folder};
use super::{Error, Store};
use crate::notation::json;
use crate::roster::change::delta::Change;
use crate::roster::view::comparison::Comparison;
use crate::rules::Judge;

impl Store {
    /// Whether the log knows the file as the store last read it.
    fn is_logged(&self, log: &Log) -> bool {
        match log.head() {
            Some(head) => head.after() == self.version.as_ref(),
            None => self.version.is_none(),
        }
    }

    /// For a reader, who neither waits nor fails for the log's sake: the next writer catches up.
    /// `bytes` are those that the store has just read; `None` is no file.
    pub(super) fn note_outside_change(&self, log: Log, bytes: Option<&[u8]>) {
        // Standard input, a pipe or a device has no past.
        if bytes.is_some() && !self.home.storage.is_file(&self.path) {
            return;
        }
        if (!self.is_logged(&log) || log.has_pending_step())
            && let Ok(log) = log.lock(Duration::ZERO)
            && self.is_untouched()
        {
            let _ = self.catch_up(&log, bytes);
        }
    }

    pub(super) fn catch_up(&self, log: &LockedLog, bytes: Option<&[u8]>) -> Result<(), Error> {
        if self.is_logged(log) {
            return Ok(());
        }
        // A file that turns up again was only being moved or replaced, and undo must not lead to an empty library.
        if let Some(removal) = log.head().filter(|head| head.kind == Kind::Removal) {
            log.remove(Entry::step(removal.id))?;
            return self.catch_up(log, bytes);
        }
        let old = head_library(log).map(|library| self.roster_to_compare(library));
        let Some(bytes) = bytes else {
            let blank = self.roster_to_compare(self.blank());
            if let Some(old) = old {
                self.append_difference(log, old.judge(), blank.judge())?;
            }
            return Ok(());
        };
        let has_made_a_step = match old {
            Some(old) => self.append_difference(log, old.judge(), self.judge())?,
            None if log.newest_step().is_some() => {
                let file = FileChange::of_subject(None, Some(log.keep_copy(&self.path, bytes)?));
                let description = "Changed outside Kitsmith".into();
                log.append(&log.new_operation(Kind::Outside, description, vec![file]), None)?;
                true
            }
            None => false,
        };
        if has_made_a_step {
            log.keep_latest(bytes);
            Ok(())
        } else {
            log.note_seen(bytes)
        }
    }

    /// False, and no step, where the two are the same library.
    fn append_difference(&self, log: &LockedLog, old: Judge, new: Judge) -> Result<bool, Error> {
        let change = Change::between(old.library, new.library);
        if change.is_empty() {
            return Ok(false);
        }
        let comparison = Comparison::of_change(old, new, &change);
        let (kind, description) = match self.version {
            None => (Kind::Removal, "The file was removed".into()),
            Some(_) if comparison.is_empty() => (Kind::Outside, "Changed outside Kitsmith".into()),
            Some(_) => (Kind::Outside, format!("Outside Kitsmith: {}", comparison.label())),
        };
        let before: Option<Version> = log.head().and_then(|head| head.after().cloned());
        let file = FileChange::of_subject(before, self.version.clone());
        let mut step = log.new_operation(kind, description, vec![file]);
        if starts_a_folder(&step) || step.kind == Kind::Removal {
            step.files[0].before = Some(log.keep_copy(&self.path, json::pretty(old.library).as_bytes())?);
        }
        log.append(&step, Some(&details(&comparison.summaries(new), &change)))?;
        log.prune_after(&step);
        Ok(true)
    }
}
