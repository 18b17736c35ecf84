//! An open library. `update` is the only way to change one.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use super::home::Location;
use super::{Error, Home, disk};
use crate::model::{Library, Ruleset, ruleset};
use crate::notation::json::{self, MAX_BYTES};
use crate::notation::{self};
use crate::roster::Refusal;
use crate::rules::{Index, Judge};

pub struct Store {
    pub home: Home,
    pub path: PathBuf,
    library: Library,
    rules: Rc<Ruleset>,
    index: Index,
    /// The length and checksum of the bytes that `library` stands for; `None` before the first save.
    seen: Option<(usize, u32)>,
    stamp: Option<(SystemTime, u64)>,
}

fn fingerprint(bytes: &[u8]) -> (usize, u32) {
    (bytes.len(), crc32fast::hash(bytes))
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let meta = path.metadata().ok()?;
    Some((meta.modified().ok()?, meta.len()))
}

impl Home {
    /// The ruleset that a library at `library` means by `name`.
    pub fn ruleset(&self, name: &str, library: &Path) -> Result<Ruleset, Error> {
        let name = name.trim();
        if name.is_empty() || name.eq_ignore_ascii_case(ruleset::DEFAULT) {
            return notation::ruleset::parse(notation::ruleset::CLASH_IT.as_bytes())
                .map_err(Error::unreadable(library));
        }
        let is_file = name.to_lowercase().ends_with(".json");
        let path = if is_file { library.with_file_name("").join(name) } else { self.ruleset_named(name) };
        let bytes = disk::read(&path).map_err(|error| match error {
            Error::Io(_, path, cause) => Error::Io("read the library's ruleset", path, cause),
            other => other,
        })?;
        notation::ruleset::parse(&bytes).map_err(Error::unreadable(&path))
    }
}

impl Store {
    /// Opens a library that must exist.
    pub fn open(home: &Home, path: &Path) -> Result<Self, Error> {
        let stamp = stamp(path);
        Ok(Store { stamp, ..Store::from_bytes(home, path, &disk::read(path)?)? })
    }

    /// Opens a library, or starts an empty one whose file the first save makes.
    pub fn open_or_start(home: &Home, location: &Location) -> Result<Self, Error> {
        match Store::open(home, &location.path) {
            Err(Error::Io("read", _, cause)) if cause.kind() == std::io::ErrorKind::NotFound => {
                Store::holding(home, &location.path, Library::new(&location.name, ruleset::DEFAULT))
            }
            other => other,
        }
    }

    fn from_bytes(home: &Home, path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        let library = notation::library::parse(bytes).map_err(Error::unreadable(path))?;
        Ok(Store { seen: Some(fingerprint(bytes)), ..Store::holding(home, path, library)? })
    }

    /// A library that is not on disk yet.
    pub fn holding(home: &Home, path: &Path, mut library: Library) -> Result<Self, Error> {
        let rules = Rc::new(home.ruleset(&library.ruleset, path)?);
        notation::library::normalise(&mut library, &rules);
        let index = Index::new(&rules, &library);
        Ok(Store { home: home.clone(), path: path.to_owned(), library, rules, index, seen: None, stamp: None })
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

    /// Picks up a change made elsewhere, at the cost of one look at the file's date. True if there was one.
    pub fn refresh(&mut self) -> Result<bool, Error> {
        if stamp(&self.path) == self.stamp { Ok(false) } else { self.reread() }
    }

    fn reread(&mut self) -> Result<bool, Error> {
        self.stamp = stamp(&self.path);
        let Some(bytes) = disk::read_if_there(&self.path)? else {
            // A file that vanished takes nothing with it: the next save writes what is held here.
            self.seen = None;
            return Ok(false);
        };
        let changed = self.seen != Some(fingerprint(&bytes));
        if changed {
            *self = Store { stamp: self.stamp, ..Store::from_bytes(&self.home, &self.path, &bytes)? };
        }
        Ok(changed)
    }

    /// Runs `edit` on the file's current content under its lock, and saves the result. On any failure
    /// the file is as it was.
    pub fn update<T>(&mut self, edit: impl FnOnce(&Ruleset, &mut Library) -> Result<T, Refusal>) -> Result<T, Error> {
        let real = disk::resolve(&self.path);
        let lock = disk::open_lock(&real)?;
        lock.lock().map_err(Error::io("lock", &self.path))?;
        self.reread()?;
        let mut library = self.library.clone();
        let result = edit(&self.rules, &mut library)?;
        if library == self.library && self.is_on_disk() {
            return Ok(result);
        }
        if self.library.is_admin() && self.is_on_disk() {
            return Err(Refusal::admin().into());
        }
        let text = json::pretty(&library);
        if text.len() > MAX_BYTES {
            return Err(
                Refusal::Because(format!("The library would pass the limit of {} MiB.", MAX_BYTES >> 20)).into()
            );
        }
        disk::write_durably(&real, text.as_bytes())?;
        self.index = Index::new(&self.rules, &library);
        (self.library, self.seen, self.stamp) = (library, Some(fingerprint(text.as_bytes())), stamp(&self.path));
        Ok(result)
    }
}
