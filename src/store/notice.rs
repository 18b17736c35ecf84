//! Bringing the history up to date with a file that was changed or removed from outside.

use std::time::Duration;

use super::history::{FORMAT, Fingerprint, Head, History, Next, Origin, Step};
use super::{Error, Store, disk};
use crate::notation::{self, json};
use crate::roster::change::delta::Change;
use crate::roster::view::comparison::Comparison;
use crate::rules::Judge;

/// For a file that turns up again, here or elsewhere: it was only being moved or replaced, and undo must not
/// lead to an empty library. Returns the number of the step before the removal, if the newest step was one.
fn forget_removal(history: &History) -> Result<Option<u64>, Error> {
    if history.removal().is_none() {
        return Ok(None);
    }
    let Some((step, library)) = history.last_on_disk() else {
        return Ok(None);
    };
    let text = json::pretty(&library);
    history.move_head(
        Head {
            step,
            content: Fingerprint::of(text.as_bytes()),
            is_removed: false,
        },
        text.as_bytes(),
    )?;
    Ok(Some(step))
}

impl Store {
    /// For a reader, who neither waits nor fails for the history's sake: the next writer catches up.
    /// `bytes` are those that the store has just read; `None` is no file.
    pub(super) fn notice(&self, bytes: Option<&[u8]>) {
        let history = self.history();
        let is_known = match history.head() {
            Some(head) => head.is_current(self.content),
            None => bytes.is_none() && !self.home.backups_of(&self.path).last_save().exists(),
        };
        // Standard input, a pipe or a device has no past.
        if is_known || disk::is_standard_input(&self.path) || (bytes.is_some() && !self.path.is_file()) {
            return;
        }
        if let Ok(_lock) = history.lock(Duration::ZERO)
            && self.is_untouched()
        {
            let _ = self.catch_up(&history, bytes);
        }
    }

    /// Gives a history that has nothing yet the last save to start from. A release without histories kept that.
    pub(super) fn start_from_last_save(&self, history: &History) -> Result<(), Error> {
        if history.head().is_none()
            && history.stored_numbers().is_empty()
            && let Ok(bytes) = disk::read(&self.home.backups_of(&self.path).last_save())
            && notation::library::parse(&bytes).is_ok()
        {
            history.move_head(
                Head {
                    step: 0,
                    content: Fingerprint::of(&bytes),
                    is_removed: false,
                },
                &bytes,
            )?;
        }
        Ok(())
    }

    /// With the history locked. Returns the number of its newest step.
    pub(super) fn catch_up(&self, history: &History, bytes: Option<&[u8]>) -> Result<u64, Error> {
        self.start_from_last_save(history)?;
        let head = history.head();
        let newest = match head {
            Some(head) if head.is_current(self.content) => return Ok(head.step),
            Some(head) => head.step,
            None => history.stored_numbers().last().copied().unwrap_or(0),
        };
        match (bytes, head) {
            (Some(bytes), _) => self.note_new_content(history, newest, bytes),
            (None, Some(head)) => self.note_removal(history, head),
            (None, None) => Ok(newest),
        }
    }

    fn note_new_content(&self, history: &History, mut newest: u64, bytes: &[u8]) -> Result<u64, Error> {
        let content = Fingerprint::of(bytes);
        let led_here = |number| history.step(number).is_some_and(|step| step.result == content);
        if !led_here(newest + 1) {
            newest = forget_removal(history)?.unwrap_or(newest);
        }
        let step = if led_here(newest + 1) {
            // A process died between writing the library and moving the head.
            newest + 1
        } else if let Some(old) = history.state() {
            let old = self.roster_to_compare(old);
            self.write_outside_step(history, newest, Origin::Outside, old.judge(), self.judge())?
        } else if newest == 0 || led_here(newest) {
            newest
        } else {
            let gap = self.outside_step(newest + 1, Origin::Gap, "Changed while the history was damaged".into());
            history.write_step(
                &Step {
                    next: Next::default(),
                    ..gap
                },
                &[],
                &Change::default(),
            )?;
            newest + 1
        };
        history.move_head(
            Head {
                step,
                content,
                is_removed: false,
            },
            bytes,
        )?;
        Ok(step)
    }

    fn note_removal(&self, history: &History, head: Head) -> Result<u64, Error> {
        let blank = self.roster_to_compare(self.blank());
        let mut step = head.step;
        if let Some(old) = history.state() {
            let old = self.roster_to_compare(old);
            step = self.write_outside_step(history, head.step, Origin::Removal, old.judge(), blank.judge())?;
        }
        history.move_head(
            Head {
                step,
                is_removed: true,
                ..head
            },
            json::pretty(blank.library()).as_bytes(),
        )?;
        Ok(step)
    }

    fn outside_step(&self, number: u64, origin: Origin, subject: String) -> Step {
        Step {
            format: FORMAT,
            number,
            time: self.home.clock.seconds(),
            origin,
            subject,
            result: self.content.unwrap_or_default(),
            next: Next {
                undo: Some(number),
                redo: None,
            },
        }
    }

    /// Returns the number of the newest step, which stays the same where only the file's layout differs.
    fn write_outside_step(
        &self,
        history: &History,
        newest: u64,
        origin: Origin,
        old: Judge,
        new: Judge,
    ) -> Result<u64, Error> {
        let change = Change::between(old.library, new.library);
        if change.is_empty() {
            return Ok(newest);
        }
        let comparison = Comparison::of_change(old, new, &change);
        let subject = match origin {
            Origin::Removal => "The file was removed".into(),
            _ if comparison.is_empty() => "Changed outside Kitsmith".into(),
            _ => format!("Outside Kitsmith: {}", comparison.label()),
        };
        history.write_step(
            &self.outside_step(newest + 1, origin, subject),
            &comparison.summaries(new),
            &change,
        )?;
        Ok(newest + 1)
    }

    /// The step in which the file went, if it is still gone.
    pub fn removal(&self) -> Option<Step> {
        if self.path.exists() {
            return None;
        }
        self.history().removal()
    }
}
