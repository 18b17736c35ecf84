//! What the app's screens share: the open library, and the way to change it.

use std::collections::HashMap;
use std::path::PathBuf;

use super::shell::{Host, Notices};
use crate::model::{Library, Place, Ruleset};
use crate::roster::Refusal;
use crate::roster::change::delta::History;
use crate::rules::Judge;
use crate::store::{self, Store};

pub struct Session {
    pub store: Store,
    pub notices: Notices,
    revision: u64,
    /// A record for the home screen to select.
    pub focus: Option<Place>,
    /// How many drafts wait to be resumed.
    pub drafts: usize,
    /// Why the library's file cannot be read, while it cannot.
    pub trouble: Option<String>,
    pub history: History,
    /// The histories of the other libraries that this run has had open.
    shelved: HashMap<PathBuf, History>,
}

impl Session {
    pub fn new(store: Store) -> Self {
        let (notices, history, shelved) = Default::default();
        let session = Session {
            store,
            notices,
            revision: 0,
            focus: None,
            drafts: 0,
            trouble: None,
            history,
            shelved,
        };
        session.remember();
        session
    }

    /// Failing to note the last library only means that the next run opens another, so it is not reported.
    fn remember(&self) {
        if self.store.is_on_disk() {
            let _ = self.store.home.remember(&self.store.path);
        }
    }

    pub fn judge(&self) -> Judge<'_> {
        self.store.judge()
    }

    pub fn switch_to(&mut self, store: Store) {
        self.shelved
            .insert(self.store.path.clone(), std::mem::take(&mut self.history));
        self.history = self.shelved.remove(&store.path).unwrap_or_default();
        (self.store, self.trouble) = (store, None);
        let _ = self.store.home.remember(&self.store.path);
        self.recount_drafts();
    }

    pub fn recount_drafts(&mut self) {
        self.drafts = self.store.kept_drafts().0.len();
        self.revision += 1;
    }

    /// Makes one undoable change. `label` says what was done, in the past tense.
    pub fn change<T>(
        &mut self,
        label: String,
        edit: impl FnOnce(&Ruleset, &mut Library) -> Result<T, Refusal>,
    ) -> Result<T, store::Error> {
        self.change_for(None, label, edit)
    }

    /// `change`, with a backup first if there is a `reason` to name it by.
    pub fn change_for<T>(
        &mut self,
        reason: Option<&str>,
        label: String,
        edit: impl FnOnce(&Ruleset, &mut Library) -> Result<T, Refusal>,
    ) -> Result<T, store::Error> {
        // Even a refused change may have brought in what someone else wrote.
        self.revision += 1;
        let (result, change) = self.store.update_for(reason, edit)?;
        self.history.record(label, change);
        self.remember();
        Ok(result)
    }

    /// `change`, with the outcome put on the message line.
    pub fn perform<T>(
        &mut self,
        label: String,
        edit: impl FnOnce(&Ruleset, &mut Library) -> Result<T, Refusal>,
    ) -> Option<T> {
        self.perform_for(None, label, edit)
    }

    pub fn perform_for<T>(
        &mut self,
        reason: Option<&str>,
        label: String,
        edit: impl FnOnce(&Ruleset, &mut Library) -> Result<T, Refusal>,
    ) -> Option<T> {
        self.notices.say(format!("{label}. u undoes it."));
        self.change_for(reason, label, edit)
            .inspect_err(|error| self.notices.complain(error))
            .ok()
    }

    pub fn undo(&mut self, redo: bool) {
        let History { done, undone } = &mut self.history;
        let (from, to, verb) = if redo {
            (undone, done, "Redone")
        } else {
            (done, undone, "Undone")
        };
        let Some((label, change)) = from.pop() else { return };
        self.revision += 1;
        match self
            .store
            .replay(&if redo { change.clone() } else { change.clone().inverse() })
        {
            Ok(()) => {
                self.notices.say(format!("{verb}: {label}."));
                to.push((label, change));
            }
            // It can never apply again, and must not block the changes behind it.
            Err(store::Error::Refused(Refusal::Conflict(cause))) => {
                self.notices.complain(format!("Skipped: {label}, as {cause}."))
            }
            Err(error) => {
                self.notices.complain(error);
                from.push((label, change));
            }
        }
    }

    /// Says why not, for a user who may not author.
    pub fn may_author(&mut self) -> bool {
        let trouble = self
            .trouble
            .as_ref()
            .map(|trouble| format!("{trouble}. B offers its backups."));
        let reason = trouble.or_else(|| self.store.library().is_admin().then(|| Refusal::admin().to_string()));
        reason.inspect(|reason| self.notices.complain(reason)).is_none()
    }
}

impl Host for Session {
    fn notices(&mut self) -> &mut Notices {
        &mut self.notices
    }

    fn poll(&mut self) {
        let Some(outcome) = self.store.refresh() else { return };
        self.trouble = outcome.as_ref().err().map(ToString::to_string);
        match outcome {
            Ok(false) => {}
            Ok(true) => {
                self.revision += 1;
                self.notices
                    .say("The library was changed elsewhere; this is the new version.");
            }
            Err(_) => self
                .notices
                .complain("The library's file cannot be read. Nothing will be saved over it."),
        }
    }

    fn filter_words(&self) -> Vec<(&'static str, Vec<String>)> {
        crate::roster::view::facets::vocabulary(self.judge())
    }

    fn has_catalog(&self) -> bool {
        !self.store.rules().catalog.is_empty()
    }

    fn revision(&self) -> u64 {
        self.revision
    }
}
