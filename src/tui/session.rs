//! What the app's screens share: the open library, and what is wrong with its file.

use std::path::{Path, PathBuf};

use super::browser::Browser;
use super::keys::Action;
use super::map;
use super::paths::{WorkingFolder, typed_path};
use super::screen::{AppState, Nav, Notices};
use super::theme::Tints;
use super::trouble::Trouble;
use crate::games::lod;
use crate::model::ruleset::Terms;
use crate::model::{Mode, Place};
use crate::roster::Refusal;
use crate::roster::view::facets::{self, WordList};
use crate::rules::Judge;
use crate::store::drafts::Kept;
use crate::store::log::Next;
use crate::store::{Refreshed, Store};

pub enum Wanted {
    Record(Place),
    /// These alone, under this heading.
    Several(String, Vec<Place>),
    NewestDraft,
    /// The owner's own column with this name.
    Column(String),
}

pub struct Session {
    pub store: Store,
    pub notices: Notices,
    /// `None` on a desktop.
    pub browser: Option<Browser>,
    revision: u64,
    /// A record that has just been saved, for the home screen to select.
    pub focus: Option<Place>,
    /// What else it is to show next.
    pub wanted: Option<Wanted>,
    pub map_spot: Option<map::Spot>,
    /// The drafts that wait to be resumed, newest first.
    pub drafts: Vec<Kept>,
    pub trouble: Option<Trouble>,
    pub working_folder: WorkingFolder,
    /// What undo and redo would reverse, for the footer.
    pub next: Next,
    /// The step that this window's last change made, if it made one.
    pub last_step: Option<u64>,
    /// Whether this window has changed this library.
    pub has_changed_it: bool,
    /// Whether a Legends of Dota ruleset had been imported when the app started.
    pub knows_dota: bool,
}

impl Session {
    /// `store` need not have been read.
    pub fn new(store: Store, browser: Option<Browser>) -> Self {
        let mut session = Session {
            knows_dota: store.home.rulesets().iter().any(|name| name == lod::RULESET),
            working_folder: WorkingFolder {
                storage: store.home.storage.clone(),
                path: store.home.storage.absolute(Path::new(".")),
            },
            store,
            notices: Notices::default(),
            browser,
            revision: 0,
            focus: None,
            wanted: None,
            map_spot: None,
            drafts: Vec::new(),
            trouble: None,
            next: Next::default(),
            last_step: None,
            has_changed_it: false,
        };
        session.read_again();
        session.reload_drafts();
        session.remember();
        session
    }

    /// Failing to note the last library only means that the next run opens another, so it is not reported.
    pub(super) fn remember(&self) {
        if self.store.is_on_disk() {
            let _ = self.store.home.remember(&self.store.path);
        }
    }

    pub fn judge(&self) -> Judge<'_> {
        self.store.judge()
    }

    /// The file that a typed path means.
    pub fn path_of(&self, text: &str) -> PathBuf {
        self.working_folder
            .path
            .join(typed_path(&*self.store.home.storage, text))
    }

    /// Goes to the home screen.
    pub fn show(&mut self, wanted: Wanted) -> Nav<Session> {
        self.wanted = Some(wanted);
        self.revision += 1;
        Nav::root()
    }

    pub fn switch_to(&mut self, store: Store) {
        self.store = store;
        self.has_changed_it = false;
        self.read_again();
        let _ = self.store.home.remember(&self.store.path);
        self.reload_drafts();
    }

    pub fn read_again(&mut self) {
        let refreshed = self.store.read_again();
        self.trouble = Trouble::found(&self.store, refreshed);
        self.note_change();
    }

    /// Makes every screen look again.
    pub(super) fn note_change(&mut self) {
        self.next = self.store.log().next();
        if let Some(browser) = &mut self.browser {
            browser.look_again(&self.store.home, &self.store.path);
        }
        self.revision += 1;
    }

    pub fn reload_drafts(&mut self) {
        self.drafts = self.store.drafts().waiting();
        self.revision += 1;
    }

    /// Says why not, for a user who may not author.
    pub fn may_author(&self) -> Result<(), String> {
        if let Some(trouble) = &self.trouble {
            return Err(trouble.explanation(&self.store));
        }
        if self.store.library().is_admin() {
            return Err(Refusal::admin().to_string());
        }
        Ok(())
    }
}

impl AppState for Session {
    fn notices(&mut self) -> &mut Notices {
        &mut self.notices
    }

    fn poll(&mut self) {
        let refreshed = self.store.refresh();
        if matches!(refreshed, Refreshed::Untouched | Refreshed::Same) {
            return;
        }
        let was_in_trouble = self.trouble.is_some();
        self.trouble = Trouble::found(&self.store, refreshed);
        self.note_change();
        match &self.trouble {
            Some(trouble) => self
                .notices
                .complain(format!("{}. Nothing will be saved for now.", trouble.title())),
            None if was_in_trouble => self.notices.say("It has been mended; it is open again."),
            None => self
                .notices
                .say("The file was changed elsewhere; this is the new version."),
        }
    }

    fn has(&self, action: Action) -> bool {
        match action {
            Action::SaveFile | Action::OpenFile | Action::EraseEverything => self.browser.is_some(),
            Action::Quit | Action::Suspend | Action::Redraw | Action::NewBuild => self.browser.is_none(),
            _ => true,
        }
    }

    fn filter_words(&self) -> Vec<WordList> {
        facets::vocabulary(self.judge())
    }

    fn mode(&self) -> Mode {
        self.store.rules().mode()
    }

    fn terms(&self) -> Terms {
        self.store.rules().terms.clone()
    }

    fn tints(&self) -> Tints {
        Tints::of_rules(self.store.rules())
    }

    fn revision(&self) -> u64 {
        self.revision
    }
}
