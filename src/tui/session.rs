//! What the app's screens share: the open library, and the way to change it.

use std::collections::HashMap;
use std::path::PathBuf;

use super::keys::Action;
use super::screen::{Host, Nav, Notices};
use crate::model::{Library, Mode, Place, Ruleset};
use crate::roster::Refusal;
use crate::roster::change::delta::{Change, History};
use crate::roster::view::facets::{self, WordList};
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
    /// Where an export goes unless it is given a folder.
    pub working_folder: PathBuf,
    pub history: History,
    /// The histories of the other libraries that this run has had open.
    shelved: HashMap<PathBuf, History>,
}

enum Replay {
    Done,
    /// It can never apply again, and must not block the changes behind it.
    Skipped,
    Failed,
}

impl Session {
    pub fn new(store: Store) -> Self {
        let session = Session {
            store,
            notices: Notices::default(),
            revision: 0,
            focus: None,
            drafts: 0,
            trouble: None,
            working_folder: std::env::current_dir().unwrap_or_default(),
            history: History::default(),
            shelved: HashMap::new(),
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
        self.store = store;
        self.trouble = None;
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
        self.notices.say(format!("{label}. {} undoes it.", Action::Undo.key()));
        self.change_for(reason, label, edit)
            .inspect_err(|error| self.notices.complain(error))
            .ok()
    }

    pub fn undo(&mut self) -> Nav<Session> {
        if let Some((label, change)) = self.history.done.pop() {
            match self.replay("Undone", &label, &change.clone().inverse()) {
                Replay::Done => self.history.undone.push((label, change)),
                Replay::Failed => self.history.done.push((label, change)),
                Replay::Skipped => {}
            }
        }
        Nav::Stay
    }

    pub fn redo(&mut self) -> Nav<Session> {
        if let Some((label, change)) = self.history.undone.pop() {
            match self.replay("Redone", &label, &change) {
                Replay::Done => self.history.done.push((label, change)),
                Replay::Failed => self.history.undone.push((label, change)),
                Replay::Skipped => {}
            }
        }
        Nav::Stay
    }

    fn replay(&mut self, verb: &str, label: &str, change: &Change) -> Replay {
        self.revision += 1;
        match self.store.replay(change) {
            Ok(()) => {
                self.notices.say(format!("{verb}: {label}."));
                Replay::Done
            }
            Err(store::Error::Refused(Refusal::Conflict(cause))) => {
                self.notices.complain(format!("Skipped: {label}, as {cause}."));
                Replay::Skipped
            }
            Err(error) => {
                self.notices.complain(error);
                Replay::Failed
            }
        }
    }

    /// Says why not, for a user who may not author.
    pub fn may_author(&self) -> Result<(), String> {
        if let Some(trouble) = &self.trouble {
            return Err(format!("{trouble}. {} offers its backups.", Action::Backups.key()));
        }
        if self.store.library().is_admin() {
            return Err(Refusal::admin().to_string());
        }
        Ok(())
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

    fn filter_words(&self) -> Vec<WordList> {
        facets::vocabulary(self.judge())
    }

    fn mode(&self) -> Mode {
        self.store.rules().mode()
    }

    fn revision(&self) -> u64 {
        self.revision
    }
}
