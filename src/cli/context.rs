//! Which library a command works on.

use std::path::{Path, PathBuf};

use super::Failure;
use crate::model::text::join;
use crate::store::{Error, Home, Location, Store};

pub struct Context {
    /// The name or the file that `--library` gave.
    pub library: Option<PathBuf>,
}

impl Context {
    pub fn home(&self) -> Result<Home, Failure> {
        Home::from_environment().ok_or(Failure::Unusable(
            "There is no home directory; set KITSMITH_HOME to a folder.".into(),
        ))
    }

    pub fn location(&self) -> Result<Location, Failure> {
        let home = self.home()?;
        Ok(match &self.library {
            Some(name) => home.locate(name),
            None => home.default_library(),
        })
    }

    /// The library to read. One that was asked for by name must exist; the default may still be empty.
    pub fn open(&self) -> Result<Store, Failure> {
        let store = self.open_or_start()?;
        match &self.library {
            Some(asked) if !store.is_on_disk() => Err(no_such_library(&store, asked)),
            _ => Ok(store),
        }
    }

    pub fn open_or_start(&self) -> Result<Store, Failure> {
        let home = self.home()?;
        let location = self.location()?;
        match Store::open_or_start(&home, &location) {
            Ok(store) => Ok(store),
            Err(error) if matches!(&error, Error::Unreadable(path, _) if *path == location.path) => {
                Err(self.damaged(&home, &location.path, error))
            }
            Err(error) => Err(error.into()),
        }
    }

    /// Points to the newest backup that can be read, if there is one.
    fn damaged(&self, home: &Home, path: &Path, error: Error) -> Failure {
        let mut numbered = (1..).zip(home.backups(path));
        let Some((number, backup)) = numbered.find(|(_, backup)| backup.read().is_ok()) else {
            return error.into();
        };
        let same_library = if self.library.is_some() {
            " (with the same --library)"
        } else {
            ""
        };
        Failure::Unusable(format!(
            "{error}\nThe file is left as it is. `kitsmith restore {number}`{same_library} goes back to its backup from {}.",
            backup.age()
        ))
    }
}

fn no_such_library(store: &Store, asked: &Path) -> Failure {
    let mut message = format!("There is no library or file {}.", asked.display());
    let libraries = store.home.libraries();
    if !store.home.backups(&store.path).is_empty() {
        message += " It has backups: see `kitsmith backups`.";
    } else if !libraries.is_empty() {
        message += &format!(
            " Your libraries: {}.",
            join(libraries.iter().map(|library| &library.name), "and")
        );
    }
    Failure::Unusable(message)
}
