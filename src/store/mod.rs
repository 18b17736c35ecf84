//! Files: where they live, reading them, and changing them safely.

pub mod backups;
pub mod disk;
pub mod drafts;
pub mod exchange;
mod home;
mod open;

use std::fmt;
use std::path::{Path, PathBuf};

pub use home::{Home, Location};
pub use open::Store;

use crate::notation::json::ParseError;
use crate::roster::Refusal;

#[derive(Debug)]
pub enum Error {
    /// The file is not what it should be. It is left as it is.
    Unreadable(PathBuf, ParseError),
    /// What was being done, to which file, and what the system said.
    Io(&'static str, PathBuf, std::io::Error),
    Refused(Refusal),
}

impl Error {
    pub fn io(doing: &'static str, path: &Path) -> impl FnOnce(std::io::Error) -> Error {
        move |cause| Error::Io(doing, path.to_owned(), cause)
    }

    pub fn unreadable(path: &Path) -> impl FnOnce(ParseError) -> Error {
        move |cause| Error::Unreadable(path.to_owned(), cause)
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Error::Refused(refusal)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Unreadable(path, cause) => write!(f, "Cannot read {}: {cause}", path.display()),
            Error::Io(doing, path, cause) => write!(f, "Cannot {doing} {}: {cause}", path.display()),
            Error::Refused(refusal) => refusal.fmt(f),
        }
    }
}
