//! The one way to change a library: lock it, read it afresh, propose a new version, look at what that would
//! break, and commit or let go.

use std::path::PathBuf;
use std::time::Duration;

use super::history::{details, head_library};
use super::log::{FileChange, Kind, LockedLog, Operation, Version, starts_a_folder};
use super::storage::{Lock, WriteMode, file_stem};
use super::{Error, Location, Refreshed, Store};
use crate::model::Library;
use crate::notation::{self, json};
use crate::roster::Refusal;
use crate::roster::change::bookkeeping::{track_catalog, track_descriptions};
use crate::roster::change::breakage::{Broken, newly_illegal};
use crate::roster::change::columns;
use crate::roster::change::delta::Change;
use crate::roster::view::comparison::Comparison;
use crate::rules::{Judge, Roster};

/// Long enough for another window's save to finish, and short enough not to be felt.
const LOCK_PATIENCE: Duration = Duration::from_millis(250);
/// Only a reader that is noting an outside change or an export can hold the log's lock meanwhile.
pub(super) const LOG_PATIENCE: Duration = Duration::from_secs(3);
/// A change to more records than a new unit with three new abilities is not made without a way back.
const BULK: usize = 4;

/// What the file was found to hold.
enum Found {
    Library(Vec<u8>),
    Nothing,
    /// It is set aside before it is replaced.
    Damage,
}

/// A library that is locked and freshly read.
pub struct Locked<'s> {
    pub(super) store: &'s mut Store,
    _lock: Lock,
    found: Found,
    /// Up to date with the file; or why it cannot be used, which does not stop an ordinary save.
    log: Result<LockedLog, String>,
}

/// A change that has been worked out but not made. Dropping it leaves everything as it was.
#[must_use]
pub struct Transaction<'s> {
    locked: Locked<'s>,
    after: Roster,
    change: Change,
    pub comparison: Comparison,
    /// What it would newly make illegal, which the user is told first.
    pub broken: Vec<Broken>,
    label: Label,
    pub(super) kind: Kind,
}

/// How to name a step.
#[derive(Clone, Debug)]
pub enum Label {
    /// By what it changed.
    Plain,
    /// By how it came about, and then by what it changed.
    Led(String),
    Exactly(String),
}

#[derive(Debug, Default)]
pub struct Committed {
    /// `None` if nothing changed.
    pub label: Option<String>,
    /// The id of the step that it made.
    pub step: Option<u64>,
    /// Where the file's unreadable content is kept.
    pub set_aside: Option<PathBuf>,
    /// Why the change, which is saved, is not in the history.
    pub unrecorded: Option<String>,
}

impl Committed {
    /// What the user must be told beside the change itself.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if let Some(aside) = &self.set_aside {
            remarks.push(format!("The unreadable file is kept as {}.", aside.display()));
        }
        if let Some(error) = &self.unrecorded {
            remarks.push(format!("It is saved, but not in the history. {error}"));
        }
        remarks
    }
}

impl Store {
    /// Runs `edit` on a copy of the file's current content, which the judge is for.
    pub fn prepare<T>(
        &mut self,
        edit: impl FnOnce(Judge, &mut Library) -> Result<T, Refusal>,
    ) -> Result<(T, Transaction<'_>), Error> {
        let locked = self.begin()?;
        let before = locked.store.judge();
        let mut library = before.library.clone();
        let result = edit(before, &mut library)?;
        track_descriptions(before, &mut library);
        track_catalog(before, &mut library);
        columns::list_new(before, &mut library);
        library.keep_replaced_values();
        Ok((result, locked.propose(library)?))
    }

    pub fn is_locked_elsewhere(&self) -> bool {
        matches!(self.lock_within(Duration::ZERO), Err(Error::Locked(_)))
    }

    fn lock_within(&self, patience: Duration) -> Result<Lock, Error> {
        let storage = &self.home.storage;
        storage.lock(&storage.resolve(&self.path), patience)
    }

    fn lock(&self) -> Result<Lock, Error> {
        match (self.lock_within(LOCK_PATIENCE), self.on_wait) {
            (Err(Error::Locked(_)), Some(announce)) => {
                announce(&self.path);
                self.lock_within(Duration::MAX)
            }
            (result, _) => result,
        }
    }

    /// Both locks come before the reading. Where the library's disk has no locks, the log's still keeps one user's
    /// windows apart.
    fn lock_with_log(&self) -> Result<(Lock, Result<LockedLog, String>), Error> {
        let lock = self.lock()?;
        Ok((lock, self.log().lock(LOG_PATIENCE).map_err(|error| error.to_string())))
    }

    pub(super) fn begin(&mut self) -> Result<Locked<'_>, Error> {
        let (lock, log) = self.lock_with_log()?;
        match self.reread() {
            (_, Refreshed::Failed(error)) => Err(error),
            (bytes, _) => self.locked(lock, log, bytes),
        }
    }

    /// For putting a whole earlier version in the file's place, which needs neither the file nor its ruleset to
    /// be readable.
    pub(super) fn begin_over_damage(&mut self) -> Result<Locked<'_>, Error> {
        let (lock, log) = self.lock_with_log()?;
        let (bytes, refreshed) = self.reread();
        if !matches!(refreshed, Refreshed::Failed(_)) {
            return self.locked(lock, log, bytes);
        }
        if let Some(bytes) = bytes
            && let Ok(library) = notation::library::parse(&bytes)
        {
            self.roster = self.roster_to_compare(library);
            self.version = Some(Version::of(&bytes));
            return self.locked(lock, log, Some(bytes));
        }
        self.roster = self.roster_to_compare(self.last_good_state().unwrap_or_else(|| self.blank()));
        Ok(Locked {
            store: self,
            _lock: lock,
            found: Found::Damage,
            log,
        })
    }

    fn locked(
        &mut self,
        lock: Lock,
        log: Result<LockedLog, String>,
        bytes: Option<Vec<u8>>,
    ) -> Result<Locked<'_>, Error> {
        let log = log.and_then(|log| match self.catch_up(&log, bytes.as_deref()) {
            Ok(()) => Ok(log),
            Err(error) => Err(error.to_string()),
        });
        if bytes.is_none() {
            let left_by_removal = self.removal().and_then(|_| head_library(&self.log()));
            let blank = left_by_removal.unwrap_or_else(|| self.blank());
            self.roster = self.home.roster(blank, &self.path)?;
        }
        Ok(Locked {
            store: self,
            _lock: lock,
            found: bytes.map_or(Found::Nothing, Found::Library),
            log,
        })
    }
}

impl<'s> Locked<'s> {
    pub(super) fn judge(&self) -> Judge<'_> {
        self.store.judge()
    }

    pub(super) fn log(&self) -> Result<&LockedLog, Error> {
        let unusable = |cause| Error::refused(format!("The history cannot be used. {cause}"));
        self.log.as_ref().map_err(unusable)
    }

    pub(super) fn propose(self, library: Library) -> Result<Transaction<'s>, Error> {
        let after = self.store.roster_for(library)?;
        self.propose_roster(after)
    }

    pub(super) fn propose_roster(self, after: Roster) -> Result<Transaction<'s>, Error> {
        let (old, new) = (self.store.library(), after.library());
        let change = Change::between(old, new);
        let is_authoring = !change.records().is_empty()
            || old.results != new.results
            || old.ruleset != new.ruleset
            || old.options != new.options;
        if is_authoring && old.is_admin() && !matches!(self.found, Found::Damage) {
            return Err(Refusal::admin().into());
        }
        Ok(Transaction {
            comparison: Comparison::of_change(self.judge(), after.judge(), &change),
            broken: newly_illegal(self.judge(), after.judge()),
            label: Label::Plain,
            kind: Kind::Edit,
            locked: self,
            after,
            change,
        })
    }

    /// Returns where unreadable content was set aside.
    fn write_library(&self, bytes: &[u8]) -> Result<Option<PathBuf>, Error> {
        let Store { home, path, .. } = &*self.store;
        let found = home.storage.read_if_there(path)?;
        // An editor or a sync client takes no lock, and some shared folders have none.
        let is_as_read = match &self.found {
            Found::Library(old) => found.as_ref() == Some(old),
            Found::Nothing => found.is_none(),
            Found::Damage => true,
        };
        if !is_as_read {
            return Err(Error::refused(format!(
                "{} was changed elsewhere just now, so nothing was written. Try again.",
                path.display()
            )));
        }
        let mut aside = None;
        if let (Found::Damage, Some(damage)) = (&self.found, found) {
            let real = home.storage.resolve(path);
            let mut names = (1..).map(|number: u32| real.with_added_extension(format!("unreadable-{number}")));
            let name = names.find(|name| !home.storage.exists(name)).unwrap_or_default();
            home.storage.write(&name, &damage, WriteMode::Private)?;
            aside = Some(name);
        }
        home.storage.write(path, bytes, WriteMode::UserFile)?;
        Ok(aside)
    }
}

impl Transaction<'_> {
    pub fn before(&self) -> Judge<'_> {
        self.locked.judge()
    }

    pub fn after(&self) -> Judge<'_> {
        self.after.judge()
    }

    /// The library's name and file, as they will be.
    pub fn location(&self) -> Location {
        let path = self.locked.store.path.clone();
        let name = self.after.library().name.or(&file_stem(&path)).to_owned();
        Location { path, name }
    }

    /// Then committing writes nothing.
    pub fn changes_nothing(&self) -> bool {
        self.change.is_empty() && matches!(self.locked.found, Found::Library(_))
    }

    pub fn named(self, label: Label) -> Self {
        Transaction { label, ..self }
    }

    /// An import, a patch, a restore or a large change could not be put right by hand.
    fn needs_a_way_back(&self) -> bool {
        let is_large =
            self.change.records().len() > BULK || self.before().library.ruleset != self.after.library().ruleset;
        matches!(self.locked.found, Found::Library(_)) && (is_large || matches!(self.label, Label::Led(_)))
    }

    /// On any failure the file is as it was.
    pub fn commit(self) -> Result<Committed, Error> {
        if self.changes_nothing() {
            return Ok(Committed::default());
        }
        let Store { home, path, .. } = &*self.locked.store;
        home.storage.check_writable(path)?;
        let bytes = json::pretty(self.after.library()).into_bytes();
        json::check_size(&bytes).map_err(|error| Refusal::Because(format!("Not saved: {error}.")))?;
        let version = Version::of(&bytes);

        let begun = self.locked.log.as_ref().map_err(String::clone).and_then(|log| {
            let step = self.begin_step(log, &version).map_err(|error| error.to_string())?;
            Ok((log, step))
        });
        if let Err(cause) = &begun
            && self.needs_a_way_back()
        {
            return Err(Error::refused(format!(
                "Nothing was changed, since it could not have been undone. {cause}"
            )));
        }
        let written = self.locked.write_library(&bytes);
        if let (Err(_), Ok((log, Some(step)))) = (&written, &begun) {
            log.abandon(step);
        }
        let mut committed = Committed {
            set_aside: written?,
            label: (!self.change.is_empty()).then(|| self.description()),
            ..Committed::default()
        };
        match begun {
            Ok((log, Some(step))) => {
                // The next process confirms a step that stays pending.
                let _ = log.finish(&step);
                log.keep_latest(&bytes);
                committed.label = Some(step.label());
                committed.step = Some(step.id);
            }
            Ok((log, None)) => committed.unrecorded = log.note_seen(&bytes).err().map(|error| error.to_string()),
            Err(cause) => committed.unrecorded = Some(cause),
        }
        self.locked.store.saved(self.after, version);
        Ok(committed)
    }

    /// `None` where the library stays as it is, though its file is written.
    fn begin_step(&self, log: &LockedLog, after: &Version) -> Result<Option<Operation>, Error> {
        if self.change.is_empty() {
            return Ok(None);
        }
        let store = &self.locked.store;
        let file = FileChange::of_subject(store.version.clone(), Some(after.clone()));
        let mut step = log.new_operation(self.kind.clone(), self.description(), vec![file]);
        if starts_a_folder(&step) {
            step.files[0].before = Some(match &self.locked.found {
                Found::Library(old) => log.keep_copy(&store.path, old)?,
                _ => log.keep_copy(&store.path, json::pretty(store.library()).as_bytes())?,
            });
        }
        let details = details(&self.comparison.summaries(self.after()), &self.change);
        log.begin(&step, Some(&details))?;
        Ok(Some(step))
    }

    fn description(&self) -> String {
        match self.label.clone() {
            Label::Exactly(text) => text,
            Label::Led(lead) if self.comparison.is_empty() => lead,
            Label::Led(lead) => format!("{lead}: {}", self.comparison.label()),
            Label::Plain if self.comparison.is_empty() => "Saved with no visible change".into(),
            Label::Plain => self.comparison.label(),
        }
    }
}
