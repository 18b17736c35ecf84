//! An open library. `update` is the only way to change one.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::home::Location;
use super::{Error, Home, Operation, disk};
use crate::model::{Library, Ruleset, ruleset};
use crate::notation::json;
use crate::notation::{self};
use crate::roster::Refusal;
use crate::roster::change::bookkeeping::{track_catalog, track_descriptions};
use crate::roster::change::delta::Change;
use crate::rules::{Index, Judge};

/// A change to more records than a new unit with three new abilities is backed up first.
const BULK: usize = 4;

pub struct Store {
    pub home: Home,
    pub path: PathBuf,
    library: Library,
    rules: Ruleset,
    index: Index,
    /// The length and checksum of the bytes that `library` stands for; `None` before the first save.
    seen: Option<(usize, u32)>,
    /// The library's file and its ruleset's, as they were when last read.
    stamps: [Stamp; 2],
}

type Stamp = Option<(SystemTime, u64)>;

fn fingerprint(bytes: &[u8]) -> (usize, u32) {
    (bytes.len(), crc32fast::hash(bytes))
}

fn stamp(path: &Path) -> Stamp {
    let meta = path.metadata().ok()?;
    Some((meta.modified().ok()?, meta.len()))
}

impl Home {
    /// The file that a library at `library` means by `name`; `None` for the built-in ruleset.
    fn ruleset_file(&self, name: &str, library: &Path) -> Option<PathBuf> {
        match name.trim() {
            name if name.is_empty() || name.eq_ignore_ascii_case(ruleset::DEFAULT) => None,
            name if name.to_lowercase().ends_with(".json") => {
                Some(disk::resolve(library).with_file_name("").join(name))
            }
            name => Some(self.ruleset_named(name)),
        }
    }

    pub fn ruleset(&self, name: &str, library: &Path) -> Result<Ruleset, Error> {
        let Some(path) = self.ruleset_file(name, library) else {
            return notation::ruleset::parse(notation::ruleset::CLASH_IT.as_bytes())
                .map_err(Error::unreadable(library));
        };
        let bytes = disk::read(&path).map_err(|error| match error {
            Error::Io(_, path, cause) => Error::Io(Operation::ReadRuleset, path, cause),
            other => other,
        })?;
        let mut rules = notation::ruleset::parse(&bytes).map_err(Error::unreadable(&path))?;
        for text in [&mut rules.id, &mut rules.name]
            .into_iter()
            .filter(|text| text.trim().is_empty())
        {
            *text = Location::of_file(&path).name;
        }
        Ok(rules)
    }
}

impl Store {
    /// Opens a library that must exist.
    pub fn open(home: &Home, path: &Path) -> Result<Self, Error> {
        // Taken before the read, so that a write in between is noticed later.
        let before = stamp(path);
        let store = Store::from_bytes(home, path, &disk::read(path)?)?;
        Ok(Store {
            stamps: [before, store.stamps_now()[1]],
            ..store
        })
    }

    /// Opens a library, or starts an empty one whose file the first save makes.
    pub fn open_or_start(home: &Home, location: &Location) -> Result<Self, Error> {
        match Store::open(home, &location.path) {
            Err(Error::Io(Operation::Read, _, cause)) if cause.kind() == std::io::ErrorKind::NotFound => {
                Store::holding(home, &location.path, Library::new(&location.name, ruleset::DEFAULT))
            }
            other => other,
        }
    }

    /// A library that cannot be read opens as an empty stand-in, whose `refresh` gives the cause and whose
    /// `update` fails for as long as the file is so.
    pub fn open_or_stand_in(home: &Home, location: &Location) -> Result<Self, Error> {
        Store::open_or_start(home, location)
            .or_else(|_| Store::holding(home, &location.path, Library::new(&location.name, ruleset::DEFAULT)))
    }

    fn from_bytes(home: &Home, path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        let library = notation::library::parse(bytes).map_err(Error::unreadable(path))?;
        Ok(Store {
            seen: Some(fingerprint(bytes)),
            ..Store::holding(home, path, library)?
        })
    }

    /// A library that is not on disk yet.
    pub fn holding(home: &Home, path: &Path, mut library: Library) -> Result<Self, Error> {
        let rules = home.ruleset(&library.ruleset, path)?;
        notation::library::normalise(&mut library, &rules);
        let index = Index::new(&rules, &library);
        Ok(Store {
            home: home.clone(),
            path: path.to_owned(),
            library,
            rules,
            index,
            seen: None,
            stamps: [None; 2],
        })
    }

    /// Saves a new library in the data directory, in a file of its own.
    pub fn create(home: &Home, library: Library) -> Result<Self, Error> {
        let mut store = Store::holding(home, &home.unused(&library.name).path, library)?;
        store.update(|_, _| Ok(()))?;
        Ok(store)
    }

    pub fn judge(&self) -> Judge<'_> {
        Judge::new(&self.rules, &self.library, &self.index)
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    pub fn rules(&self) -> &Ruleset {
        &self.rules
    }

    pub fn name(&self) -> String {
        self.library.name.or(&Location::of_file(&self.path).name).to_owned()
    }

    pub fn is_on_disk(&self) -> bool {
        self.seen.is_some()
    }

    /// Picks up a change made elsewhere, at the cost of one look at the file's date. `None` if the file was not
    /// touched; otherwise whether its content is new.
    pub fn refresh(&mut self) -> Option<Result<bool, Error>> {
        (self.stamps_now() != self.stamps).then(|| self.reread().map(|(changed, _)| changed))
    }

    fn stamps_now(&self) -> [Stamp; 2] {
        [
            stamp(&self.path),
            self.home
                .ruleset_file(&self.library.ruleset, &self.path)
                .and_then(|path| stamp(&path)),
        ]
    }

    /// Whether the content is new, and the file's bytes.
    fn reread(&mut self) -> Result<(bool, Option<Vec<u8>>), Error> {
        let now = self.stamps_now();
        let rules_were = std::mem::replace(&mut self.stamps, now)[1];
        let Some(bytes) = disk::read_if_there(&self.path)? else {
            // A file that vanished takes nothing with it: the next save writes what is held here.
            self.seen = None;
            return Ok((false, None));
        };
        // Until the new content has been read, the old does not stand for the file.
        let (seen, current) = (self.seen.take(), Some(fingerprint(&bytes)));
        let changed = seen != current || now[1] != rules_were;
        if changed {
            *self = Store {
                stamps: now,
                ..Store::from_bytes(&self.home, &self.path, &bytes)?
            };
        }
        self.seen = current;
        Ok((changed, Some(bytes)))
    }

    /// Runs `edit` on the file's current content under its lock, and saves the result. On any failure
    /// the file is as it was. Returns what `edit` gave, and the change that it made.
    pub fn update<T>(
        &mut self,
        edit: impl FnOnce(&Ruleset, &mut Library) -> Result<T, Refusal>,
    ) -> Result<(T, Change), Error> {
        self.update_for(None, edit)
    }

    /// `update`, with a backup first if there is a `reason` to name it by.
    pub fn update_for<T>(
        &mut self,
        reason: Option<&str>,
        edit: impl FnOnce(&Ruleset, &mut Library) -> Result<T, Refusal>,
    ) -> Result<(T, Change), Error> {
        self.transact(reason, |before, library| {
            let result = edit(before.rules, library)?;
            track_descriptions(before, library);
            track_catalog(before, library);
            Ok(result)
        })
    }

    /// Applies a change exactly, bookkeeping included, as undo and redo need.
    pub fn replay(&mut self, change: &Change) -> Result<(), Error> {
        self.transact(None, |_, library| change.apply(library)).map(drop)
    }

    fn transact<T>(
        &mut self,
        reason: Option<&str>,
        edit: impl FnOnce(Judge, &mut Library) -> Result<T, Refusal>,
    ) -> Result<(T, Change), Error> {
        let real = disk::resolve(&self.path);
        let _lock = disk::lock(&real)?;
        let (_, old) = self.reread()?;
        let mut library = self.library.clone();
        let result = edit(self.judge(), &mut library)?;
        let change = Change::between(&self.library, &library);
        if change.is_empty() && self.is_on_disk() {
            return Ok((result, change));
        }
        let new_rules = library.ruleset != self.library.ruleset;
        if self.library.is_admin() && (change.records() > 0 || new_rules || library.options != self.library.options) {
            return Err(Refusal::admin().into());
        }
        let rules = if new_rules {
            Some(self.home.ruleset(&library.ruleset, &self.path)?)
        } else {
            None
        };
        let text = json::pretty(&library);
        json::check_size(text.as_bytes()).map_err(|error| Refusal::Because(format!("Not saved: {error}.")))?;
        if let Some(old) = old {
            let reason = reason.or((change.records() > BULK || new_rules).then_some("bulk-change"));
            // Without its backup a large change is not made; a routine one need not wait for it.
            self.home
                .back_up(&self.path, &old, reason)
                .or_else(|error| reason.map_or(Ok(()), |_| Err(error)))?;
        }
        disk::write_durably(&real, text.as_bytes())?;
        self.home.note_save(&self.path, text.as_bytes());
        if let Some(rules) = rules {
            notation::library::normalise(&mut library, &rules);
            self.rules = rules;
        }
        self.index = Index::new(&self.rules, &library);
        (self.library, self.seen) = (library, Some(fingerprint(text.as_bytes())));
        self.stamps = self.stamps_now();
        Ok((result, change))
    }
}
