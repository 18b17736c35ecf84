//! An open library: what its file held when it was last read.

use std::path::{Path, PathBuf};

use super::log::Version;
use super::rulesets::roster_of;
use super::storage::{Metadata, file_stem};
use super::{Error, Home, Location};
use crate::model::{Library, Ruleset, ruleset};
use crate::notation;
use crate::rules::{Judge, Roster};

pub struct Store {
    pub home: Home,
    pub path: PathBuf,
    /// What to do when another process has the lock: give up, or say so with this and wait.
    pub on_wait: Option<fn(&Path)>,
    pub(super) roster: Roster,
    /// Of the bytes that the roster stands for; `None` while there is no file, or it cannot be read.
    pub(super) version: Option<Version>,
    /// The name for a library that starts from nothing in this file.
    first_name: String,
    /// The file of the ruleset that the library last named, even if it could not be read.
    ruleset_file: Option<PathBuf>,
    stamps: Stamps,
}

/// The library's file and its ruleset's, as they were when last read.
#[derive(Clone, Copy, Default, PartialEq)]
struct Stamps {
    library: Option<Metadata>,
    ruleset: Option<Metadata>,
}

/// What a look at the files found.
pub enum Refreshed {
    /// Neither was touched.
    Untouched,
    Same,
    Changed,
    /// The store keeps what it held.
    Removed,
    /// The store keeps what it held.
    Failed(Error),
}

impl Store {
    /// It holds an empty library until its file is read.
    pub fn unread(home: &Home, location: &Location) -> Result<Self, Error> {
        Ok(Store {
            home: home.clone(),
            path: location.path.clone(),
            on_wait: None,
            roster: home.roster(Library::new(&location.name, ruleset::DEFAULT), &location.path)?,
            version: None,
            first_name: location.name.clone(),
            ruleset_file: None,
            stamps: Stamps::default(),
        })
    }

    /// Opens a file to look at. It must exist, and no history is begun for it.
    pub fn open_file(home: &Home, path: &Path) -> Result<Self, Error> {
        let mut store = Store::unread(
            home,
            &Location {
                path: path.to_owned(),
                name: file_stem(path),
            },
        )?;
        store.stamps = store.stamps_now();
        let bytes = home.storage.read(path)?;
        store.load(&bytes, Version::of(&bytes))?;
        let log = store.log();
        if !log.is_empty() {
            store.note_outside_change(log, Some(&bytes));
        }
        Ok(store)
    }

    /// Opens a library to work on, or starts an empty one whose file the first save makes.
    pub fn open(home: &Home, location: &Location) -> Result<Self, Error> {
        let mut store = Store::unread(home, location)?;
        match store.read_again() {
            Refreshed::Failed(error) => Err(error),
            _ => Ok(store),
        }
    }

    /// Saves a new library in the data directory, in a file of its own.
    pub fn create(home: &Home, library: Library) -> Result<Self, Error> {
        let mut store = Store::open(home, &home.unused(&library.name))?;
        let locked = store.begin()?;
        // Its first content is where its history begins, so that no undo empties it.
        if locked.log().is_ok_and(|log| log.newest_step().is_none()) {
            locked.store.roster = home.roster(library.clone(), &locked.store.path)?;
        }
        locked.propose(library)?.commit()?;
        Ok(store)
    }

    /// Saves a new library under this one's rules, with a history of its own.
    pub fn create_alike(&self, mut copy: Library) -> Result<Store, Error> {
        copy.ruleset = self.library().ruleset.clone();
        let new_path = self.home.unused(&copy.name).path;
        // A path that counts from this library's folder would lead nowhere from the copy's.
        if let Some(file) = &self.ruleset_file
            && self.home.ruleset_file(&copy.ruleset, &new_path).as_ref() != Some(file)
        {
            copy.ruleset = file.display().to_string().into();
        }
        Store::create(&self.home, copy)
    }

    pub fn judge(&self) -> Judge<'_> {
        self.roster.judge()
    }

    pub fn library(&self) -> &Library {
        self.roster.library()
    }

    pub fn rules(&self) -> &Ruleset {
        self.roster.rules()
    }

    pub fn name(&self) -> String {
        self.library().name.or(&file_stem(&self.path)).to_owned()
    }

    pub fn is_on_disk(&self) -> bool {
        self.version.is_some()
    }

    /// Another version of this library, under the ruleset that it names.
    pub fn roster_for(&self, library: Library) -> Result<Roster, Error> {
        if library.ruleset == self.library().ruleset {
            return Ok(roster_of(self.roster.rules().clone(), library));
        }
        self.home.roster(library, &self.path)
    }

    /// The same, but under today's rules if its own cannot be read. That is good enough to tell what differs.
    pub(super) fn roster_to_compare(&self, library: Library) -> Roster {
        self.roster_for(library.clone())
            .unwrap_or_else(|_| roster_of(self.roster.rules().clone(), library))
    }

    pub(super) fn blank(&self) -> Library {
        Library::new(&self.first_name, ruleset::DEFAULT)
    }

    fn stamps_now(&self) -> Stamps {
        Stamps {
            library: self.home.storage.metadata(&self.path).ok(),
            ruleset: self
                .ruleset_file
                .as_ref()
                .and_then(|path| self.home.storage.metadata(path).ok()),
        }
    }

    pub(super) fn is_untouched(&self) -> bool {
        self.stamps_now() == self.stamps
    }

    /// Picks up a change made elsewhere, at the cost of one look at each file's date.
    pub fn refresh(&mut self) -> Refreshed {
        if self.is_untouched() {
            Refreshed::Untouched
        } else {
            self.read_again()
        }
    }

    /// Reads the file, and notes in the history whatever has happened to it.
    pub fn read_again(&mut self) -> Refreshed {
        let (bytes, refreshed) = self.reread();
        if !matches!(refreshed, Refreshed::Failed(_)) {
            self.note_outside_change(self.log(), bytes.as_deref());
        }
        refreshed
    }

    /// The file's bytes, if they could be read, and what they mean.
    pub(super) fn reread(&mut self) -> (Option<Vec<u8>>, Refreshed) {
        // Taken before the read, so that a write in between is noticed later.
        let now = self.stamps_now();
        let earlier = std::mem::replace(&mut self.stamps, now);
        let known = self.version.take();
        let bytes = match self.home.storage.read_if_there(&self.path) {
            Ok(Some(bytes)) => bytes,
            Ok(None) => return (None, Refreshed::Removed),
            Err(error) => return (None, Refreshed::Failed(error)),
        };
        let version = Version::of(&bytes);
        if known.as_ref() == Some(&version) && now.ruleset == earlier.ruleset {
            self.version = known;
            return (Some(bytes), Refreshed::Same);
        }
        if let Err(error) = self.load(&bytes, version.clone()) {
            return (Some(bytes), Refreshed::Failed(error));
        }
        if self.home.storage.is_file(&self.path) && self.log().is_empty() {
            // If this fails, the library starts a history of its own.
            let _ = self.home.follow_move(&self.path, &version);
        }
        (Some(bytes), Refreshed::Changed)
    }

    fn load(&mut self, bytes: &[u8], version: Version) -> Result<(), Error> {
        let library = notation::library::parse(bytes).map_err(Error::unreadable(&self.path))?;
        self.watch_ruleset_of(&library);
        let had_built_in_rules = self.home.ruleset_file(&self.library().ruleset, &self.path).is_none();
        self.roster = if had_built_in_rules && self.ruleset_file.is_none() {
            roster_of(self.roster.rules().clone(), library)
        } else {
            self.home.roster(library, &self.path)?
        };
        self.version = Some(version);
        Ok(())
    }

    fn watch_ruleset_of(&mut self, library: &Library) {
        self.ruleset_file = self.home.ruleset_file(&library.ruleset, &self.path);
        self.stamps.ruleset = self.stamps_now().ruleset;
    }

    /// Takes on what has just been written to the file.
    pub(super) fn saved(&mut self, roster: Roster, version: Version) {
        if roster.library().ruleset != self.library().ruleset {
            self.watch_ruleset_of(roster.library());
        }
        self.roster = roster;
        self.version = Some(version);
        self.stamps.library = self.stamps_now().library;
    }
}
