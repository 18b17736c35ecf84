//! Which library a command works on.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use super::{DISK, Failure, output};
use crate::model::text::{join, quote};
use crate::store::storage::is_standard_input;
use crate::store::{Error, Home, Located, Location, Store};

pub struct Context {
    /// The name or the file that `--library` gave.
    pub library: Option<PathBuf>,
    home: OnceCell<Option<Home>>,
}

fn announce_wait(path: &Path) {
    output::tell(&format!(
        "Waiting: another program has {} locked. Ctrl-C cancels the change.",
        path.display()
    ));
}

fn ambiguous(asked: &Path, libraries: &[Location]) -> Failure {
    let files = join(
        libraries.iter().map(|library| library.path.display().to_string()),
        "and",
    );
    Failure::Unusable(format!(
        "Several libraries are named {}: {files}. Give one's file.",
        quote(&asked.to_string_lossy())
    ))
}

fn renamed_note(asked: &Path, library: &Location) -> String {
    let (asked, name) = (quote(&asked.to_string_lossy()), quote(&library.name));
    format!("note: no library is named {asked}; the file of that name holds {name}.")
}

fn locate(home: &Home, asked: &Path) -> Result<Location, Failure> {
    match home.locate(asked) {
        Located::At(location) => Ok(location),
        Located::Renamed(location) => {
            output::tell(&renamed_note(asked, &location));
            Ok(location)
        }
        Located::Ambiguous(libraries) => Err(ambiguous(asked, &libraries)),
    }
}

impl Context {
    pub fn new(library: Option<PathBuf>) -> Self {
        Context {
            library,
            home: OnceCell::new(),
        }
    }

    /// It is opened on first use, which some commands never come to.
    pub fn home(&self) -> Result<Home, Failure> {
        self.home
            .get_or_init(crate::host::home)
            .clone()
            .ok_or(Failure::Unusable(
                "There is no home directory; set KITSMITH_HOME to a folder.".into(),
            ))
    }

    pub fn location(&self) -> Result<Location, Failure> {
        let home = self.home()?;
        match &self.library {
            Some(asked) => locate(&home, asked),
            None => Ok(home.default_library()),
        }
    }

    /// The file that an argument means. Where there is no such file, it may be a library's name.
    pub fn file_or_name(&self, asked: &Path) -> Result<PathBuf, Failure> {
        if DISK.exists(asked) || is_standard_input(asked) {
            return Ok(asked.to_owned());
        }
        let path = locate(&self.home()?, asked)?.path;
        Ok(if DISK.exists(&path) { path } else { asked.to_owned() })
    }

    pub fn open_file_or_name(&self, asked: &Path) -> Result<Store, Failure> {
        Ok(Store::open_file(&self.home()?, &self.file_or_name(asked)?)?)
    }

    /// The library to read. One that was asked for by name must exist; the default may still be empty.
    pub fn open(&self) -> Result<Store, Failure> {
        let store = self.open_at(&self.location()?)?;
        match (&self.library, self.loss(&store)) {
            (Some(_), Some(loss)) => return Err(Failure::Unusable(loss)),
            (Some(asked), None) if !store.is_on_disk() => return Err(no_such_library(&store, asked)),
            (None, Some(loss)) => output::tell(&loss),
            _ => {}
        }
        Ok(store)
    }

    /// The library to add records to, which is made if none has the name.
    pub fn open_to_add(&self) -> Result<Store, Failure> {
        let home = self.home()?;
        let Some(asked) = &self.library else {
            return self.open_at(&home.default_library());
        };
        match home.locate(asked) {
            Located::At(location) => self.open_at(&location),
            Located::Renamed(other) => {
                output::tell(&renamed_note(asked, &other));
                self.open_at(&home.unused(&asked.to_string_lossy()))
            }
            Located::Ambiguous(libraries) => Err(ambiguous(asked, &libraries)),
        }
    }

    /// The library to go back in, whose file may have gone.
    pub fn open_with_past(&self) -> Result<Store, Failure> {
        let store = self.open_at(&self.location()?)?;
        match &self.library {
            Some(asked) if !store.is_on_disk() && store.log().is_empty() => Err(no_such_library(&store, asked)),
            _ => Ok(store),
        }
    }

    /// The library whatever state its file is in, not read yet.
    pub fn unread(&self) -> Result<Store, Failure> {
        let mut store = Store::unread(&self.home()?, &self.location()?)?;
        store.on_wait = Some(announce_wait);
        Ok(store)
    }

    fn open_at(&self, location: &Location) -> Result<Store, Failure> {
        let home = self.home()?;
        match Store::open(&home, location) {
            Ok(mut store) => {
                store.on_wait = Some(announce_wait);
                Ok(store)
            }
            Err(error @ Error::Unreadable(..)) => Err(self.damaged(&home, location, error)),
            Err(error) => Err(error.into()),
        }
    }

    /// A command to suggest, for the same library.
    pub fn command(&self, words: &str) -> String {
        let same_library = if self.library.is_some() {
            " (with the same --library)"
        } else {
            ""
        };
        format!("`kitsmith {words}`{same_library}")
    }

    /// What to say of a library whose file has been removed.
    fn loss(&self, store: &Store) -> Option<String> {
        store.removal()?;
        let last = store.last_good_state()?;
        let size = last.size_in_words();
        Some(format!(
            "{} has been removed. {} brings it back, with its {size}.",
            store.path.display(),
            self.command("undo")
        ))
    }

    /// Points to the way back, if there is one.
    fn damaged(&self, home: &Home, location: &Location, error: Error) -> Failure {
        let mut message = format!("{error}\nThe file is left as it is.");
        if let Some(last) = Store::unread(home, location)
            .ok()
            .and_then(|store| store.last_good_state())
        {
            let size = last.size_in_words();
            message += &format!("\n{} brings back its last state, with {size}.", self.command("undo"));
        }
        Failure::Unusable(message)
    }
}

fn no_such_library(store: &Store, asked: &Path) -> Failure {
    let mut message = format!("There is no library or file {}.", asked.display());
    let libraries = store.home.libraries();
    if !libraries.is_empty() {
        message += &format!(
            " Your libraries: {}.",
            join(libraries.iter().map(|library| &library.name), "and")
        );
    }
    Failure::Unusable(message)
}
