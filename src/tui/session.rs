//! What the app's screens share: the open library, and the way to change it.

use super::shell::{Host, Notices};
use crate::model::{Library, Place, Ruleset};
use crate::roster::Refusal;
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
}

impl Session {
    pub fn new(store: Store) -> Self {
        let session = Session { store, notices: Notices::default(), revision: 0, focus: None, drafts: 0 };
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
        self.store = store;
        let _ = self.store.home.remember(&self.store.path);
        self.recount_drafts();
    }

    pub fn recount_drafts(&mut self) {
        self.drafts = self.store.kept_drafts().0.len();
        self.revision += 1;
    }

    pub fn change<T>(
        &mut self,
        edit: impl FnOnce(&Ruleset, &mut Library) -> Result<T, Refusal>,
    ) -> Result<T, store::Error> {
        // Even a refused change may have brought in what someone else wrote.
        self.revision += 1;
        let result = self.store.update(edit)?;
        self.remember();
        Ok(result)
    }

    /// Says why not, for a user who may not author.
    pub fn may_author(&mut self) -> bool {
        let admin = self.store.library().is_admin();
        if admin {
            self.notices.complain(Refusal::admin());
        }
        !admin
    }
}

impl Host for Session {
    fn notices(&mut self) -> &mut Notices {
        &mut self.notices
    }

    fn poll(&mut self) {
        match self.store.refresh() {
            Ok(false) => {}
            Ok(true) => {
                self.revision += 1;
                self.notices.say("The library was changed elsewhere; this is the new version.");
            }
            Err(error) => self.notices.complain(format!("{error}. Nothing will be saved over it.")),
        }
    }

    fn revision(&self) -> u64 {
        self.revision
    }
}
