//! The one way to change a library: lock it, read it afresh, propose a new version, look at what that would
//! break, and commit or let go.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::backups::Occasion;
use super::history::{FORMAT, Fingerprint, Head, History, Next, Origin, Step};
use super::lock::{self, Lock};
use super::{Error, Operation, Refreshed, Store, disk};
use crate::model::Library;
use crate::notation::{self, json};
use crate::roster::Refusal;
use crate::roster::change::bookkeeping::{track_catalog, track_descriptions};
use crate::roster::change::breakage::{Broken, newly_illegal};
use crate::roster::change::delta::Change;
use crate::roster::view::comparison::Comparison;
use crate::rules::{Judge, Roster};

/// Long enough for another window's save to finish, and short enough not to be felt.
const LOCK_PATIENCE: Duration = Duration::from_millis(250);
/// Only a reader that is noting an outside change can hold the history's lock meanwhile.
const HISTORY_PATIENCE: Duration = Duration::from_secs(3);
/// A change to more records than a new unit with three new abilities is backed up first.
const BULK: usize = 4;

/// What the file was found to hold.
enum Found {
    Library(Vec<u8>),
    Nothing,
    /// It is set aside before it is replaced.
    Damage,
}

/// A history that is locked, and agrees with the file.
struct Recording {
    _lock: Lock,
    newest: u64,
}

/// A library that is locked and freshly read.
pub struct Locked<'s> {
    pub(super) store: &'s mut Store,
    _lock: Lock,
    found: Found,
    pub(super) history: History,
    /// A history that cannot be kept never stops a save.
    recording: Result<Recording, Error>,
}

/// A change that has been worked out but not made. Dropping it leaves everything as it was.
#[must_use]
pub struct Transaction<'s> {
    locked: Locked<'s>,
    after: Roster,
    pub(super) bytes: Option<Vec<u8>>,
    change: Change,
    pub comparison: Comparison,
    /// What it would newly make illegal, which the user is told first.
    pub broken: Vec<Broken>,
    label: Label,
    occasion: Occasion,
    pub(super) reversal: Option<Reversal>,
}

/// What an undo or a redo records.
pub(super) struct Reversal {
    pub origin: Origin,
    /// The step that it reverses.
    pub of: Step,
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
    /// Where the file's unreadable content is kept.
    pub set_aside: Option<PathBuf>,
    /// Why the change, which is saved, is not in the history.
    pub unrecorded: Option<Error>,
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
        Ok((result, locked.propose(library)?))
    }

    pub fn is_locked_elsewhere(&self) -> bool {
        matches!(lock::at_once(&disk::resolve(&self.path)), Err(Error::Locked(_)))
    }

    fn lock(&self) -> Result<Lock, Error> {
        let real = disk::resolve(&self.path);
        match (lock::within(LOCK_PATIENCE, &real), self.on_wait) {
            (Err(Error::Locked(_)), Some(announce)) => {
                announce(&self.path);
                lock::however_long(&real)
            }
            (result, _) => result,
        }
    }

    pub(super) fn begin(&mut self) -> Result<Locked<'_>, Error> {
        let lock = self.lock()?;
        match self.reread() {
            (_, Refreshed::Failed(error)) => Err(error),
            (bytes, _) => self.locked(lock, bytes),
        }
    }

    /// For putting a whole earlier version in the file's place, which needs neither the file nor its ruleset to
    /// be readable.
    pub(super) fn begin_over_damage(&mut self) -> Result<Locked<'_>, Error> {
        let lock = self.lock()?;
        let (bytes, Refreshed::Failed(_)) = self.reread() else {
            drop(lock);
            return self.begin();
        };
        if let Some(bytes) = bytes
            && let Ok(library) = notation::library::parse(&bytes)
        {
            self.roster = self.roster_to_compare(library);
            self.content = Some(Fingerprint::of(&bytes));
            return self.locked(lock, Some(bytes));
        }
        let history = self.history();
        let recording = history.lock(HISTORY_PATIENCE).and_then(|lock| {
            self.start_from_last_save(&history)?;
            let newest = history.head().map(|head| head.step).or(history.stored_numbers().pop());
            Ok(Recording {
                _lock: lock,
                newest: newest.unwrap_or(0),
            })
        });
        self.roster = self.roster_to_compare(history.state().unwrap_or_else(|| self.blank()));
        Ok(Locked {
            store: self,
            _lock: lock,
            found: Found::Damage,
            history,
            recording,
        })
    }

    fn locked(&mut self, lock: Lock, bytes: Option<Vec<u8>>) -> Result<Locked<'_>, Error> {
        let history = self.history();
        let recording = history.lock(HISTORY_PATIENCE).and_then(|lock| {
            Ok(Recording {
                _lock: lock,
                newest: self.catch_up(&history, bytes.as_deref())?,
            })
        });
        if bytes.is_none() {
            let is_removed = history.head().is_some_and(|head| head.is_removed);
            let blank = if is_removed { history.state() } else { None };
            self.roster = self.home.roster(blank.unwrap_or_else(|| self.blank()), &self.path)?;
        }
        let found = bytes.map_or(Found::Nothing, Found::Library);
        Ok(Locked {
            store: self,
            _lock: lock,
            found,
            history,
            recording,
        })
    }
}

impl<'s> Locked<'s> {
    pub(super) fn judge(&self) -> Judge<'_> {
        self.store.judge()
    }

    /// The number of the history's newest step, or why the history cannot be used.
    pub(super) fn newest_step(&self) -> Result<u64, Refusal> {
        match &self.recording {
            Ok(recording) => Ok(recording.newest),
            Err(error) => Err(Refusal::Because(format!("The history cannot be used. {error}"))),
        }
    }

    pub(super) fn propose(self, library: Library) -> Result<Transaction<'s>, Error> {
        let after = self.store.roster_for(library)?;
        self.propose_roster(after)
    }

    pub(super) fn propose_roster(self, after: Roster) -> Result<Transaction<'s>, Error> {
        let (old, new) = (self.store.library(), after.library());
        let change = Change::between(old, new);
        let records = change.records().len();
        let has_new_ruleset = old.ruleset != new.ruleset;
        let is_authoring = records > 0 || has_new_ruleset || old.options != new.options;
        if is_authoring && old.is_admin() && !matches!(self.found, Found::Damage) {
            return Err(Refusal::admin().into());
        }
        Ok(Transaction {
            comparison: Comparison::of_change(self.judge(), after.judge(), &change),
            broken: newly_illegal(self.judge(), after.judge()),
            occasion: if records > BULK || has_new_ruleset {
                Occasion::BulkChange
            } else {
                Occasion::Routine
            },
            label: Label::Plain,
            locked: self,
            after,
            bytes: None,
            change,
            reversal: None,
        })
    }
}

/// Copies a file that cannot be read to a name of its own.
fn set_aside(path: &Path) -> Result<PathBuf, Error> {
    let real = disk::resolve(path);
    let mut names = (1..).map(|number: u32| real.with_added_extension(format!("unreadable-{number}")));
    let aside = names.find(|name| !name.exists()).unwrap_or_default();
    let copy = || -> std::io::Result<()> {
        let mut original = fs::File::open(&real)?;
        let mut copy = fs::File::create_new(&aside)?;
        copy.set_permissions(original.metadata()?.permissions())?;
        std::io::copy(&mut original, &mut copy)?;
        copy.sync_all()
    };
    copy().map_err(Error::io(Operation::SetAside, path))?;
    Ok(aside)
}

impl Transaction<'_> {
    pub fn before(&self) -> Judge<'_> {
        self.locked.judge()
    }

    pub fn after(&self) -> Judge<'_> {
        self.after.judge()
    }

    /// Then committing writes nothing.
    pub fn changes_nothing(&self) -> bool {
        self.change.is_empty() && self.bytes.is_none() && matches!(self.locked.found, Found::Library(_))
    }

    pub fn named(self, label: Label) -> Self {
        Transaction { label, ..self }
    }

    /// With a backup first, without which the change is not made.
    pub fn backed_up(self, occasion: Occasion) -> Self {
        Transaction { occasion, ..self }
    }

    /// On any failure the file is as it was.
    pub fn commit(mut self) -> Result<Committed, Error> {
        if self.changes_nothing() {
            return Ok(Committed::default());
        }
        let bytes = self
            .bytes
            .take()
            .unwrap_or_else(|| json::pretty(self.after.library()).into_bytes());
        json::check_size(&bytes).map_err(|error| Refusal::Because(format!("Not saved: {error}.")))?;
        let content = Fingerprint::of(&bytes);
        let step = self.step(content);
        let head = self.write_step(step.as_ref(), content);
        let set_aside = self.write_library(&bytes)?;

        let Locked {
            store,
            history,
            recording,
            _lock,
            ..
        } = self.locked;
        let recorded = recording.and_then(|_lock| history.move_head(head?, &bytes));
        store.saved(self.after, content);
        Ok(Committed {
            label: step.map(|step| step.label()),
            set_aside,
            unrecorded: recorded.err(),
        })
    }

    /// `None` where the library stays as it is, though its file is written.
    fn step(&self, result: Fingerprint) -> Option<Step> {
        if self.change.is_empty() {
            return None;
        }
        let number = self.locked.newest_step().unwrap_or(0) + 1;
        let mut step = Step {
            format: FORMAT,
            number,
            time: self.locked.store.home.clock.seconds(),
            origin: Origin::Edit,
            subject: self.subject(),
            result,
            next: Next {
                undo: Some(number),
                redo: None,
            },
        };
        if let Some(Reversal { origin, of }) = &self.reversal {
            // Undo and redo are stacks. What lay beneath a step is what came next just before it was made.
            let beneath = self.locked.history.next_after(of.number - 1);
            step.origin = *origin;
            step.subject.clone_from(&of.subject);
            step.next = match origin {
                Origin::Undo => Next {
                    undo: beneath.undo,
                    redo: Some(number),
                },
                _ => Next {
                    undo: Some(number),
                    redo: beneath.redo,
                },
            };
        }
        Some(step)
    }

    fn subject(&self) -> String {
        match self.label.clone() {
            Label::Exactly(text) => text,
            Label::Led(lead) if self.comparison.is_empty() => lead,
            Label::Led(lead) => format!("{lead}: {}", self.comparison.label()),
            Label::Plain if self.comparison.is_empty() => "Saved with no visible change".into(),
            Label::Plain => self.comparison.label(),
        }
    }

    /// Returns where the head is to move once the library is written.
    fn write_step(&self, step: Option<&Step>, content: Fingerprint) -> Result<Head, Error> {
        let newest = self.locked.newest_step()?;
        if let Some(step) = step {
            self.locked
                .history
                .write_step(step, &self.comparison.summaries(self.after()), &self.change)?;
        }
        Ok(Head {
            step: step.map_or(newest, |step| step.number),
            content,
            is_removed: false,
        })
    }

    /// Keeps what the file held, then replaces it. Returns where unreadable content was set aside.
    fn write_library(&self, bytes: &[u8]) -> Result<Option<PathBuf>, Error> {
        let Store { home, path, .. } = &*self.locked.store;
        let backups = home.backups_of(path);
        disk::check_writable(path)?;
        let mut aside = None;
        let mut backup = None;
        match &self.locked.found {
            Found::Library(old) => {
                backups.keep_last_save_unless_it_is(Some(old));
                backup = match backups.add(old, self.occasion) {
                    // A routine save need not wait for its backup.
                    Err(_) if self.occasion == Occasion::Routine => None,
                    result => result?,
                };
            }
            Found::Nothing => backups.keep_last_save_unless_it_is(None),
            Found::Damage => {
                aside = Some(set_aside(path)?);
                backups.keep_last_save_unless_it_is(Some(bytes));
            }
        }
        if let Err(error) = disk::write_durably(path, bytes) {
            if let Some(needless) = backup {
                let _ = fs::remove_file(needless);
            }
            return Err(error);
        }
        // Whatever was listed when the user chose a backup stays listed.
        if backup.is_some() && self.occasion != Occasion::Restore {
            backups.prune(self.occasion);
        }
        backups.note_save(bytes);
        Ok(aside)
    }
}
