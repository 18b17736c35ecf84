//! What can go wrong with a file.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::model::Finding;
use crate::notation::json::ParseError;
use crate::roster::Refusal;

/// What was being done to a file when the system refused.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileAction {
    Read,
    ReadRuleset,
    ReadModFolder,
    Write,
}

impl FileAction {
    /// Whether it takes input, rather than making a change.
    pub fn is_reading(self) -> bool {
        matches!(
            self,
            FileAction::Read | FileAction::ReadRuleset | FileAction::ReadModFolder
        )
    }
}

impl fmt::Display for FileAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            FileAction::Read => "read",
            FileAction::ReadRuleset => "read the ruleset",
            FileAction::ReadModFolder => "read the mod folder",
            FileAction::Write => "write",
        })
    }
}

pub mod code {
    crate::model::finding::codes! {
        UNREADABLE Error "unreadable" "A file is missing, or cannot be parsed. The exit status is then 2.";
    }
}

#[derive(Debug)]
pub enum Error {
    /// The file is not what it should be. It is left as it is.
    Unreadable(PathBuf, ParseError),
    /// What was being done, to which file, and what the system said.
    Io(FileAction, PathBuf, std::io::Error),
    /// The library is sound, but the ruleset that it names cannot be read.
    Ruleset(Box<Error>),
    /// Another process has the lock on this file.
    Locked(PathBuf),
    Refused(Refusal),
}

impl Error {
    pub fn io(action: FileAction, path: &Path) -> impl FnOnce(std::io::Error) -> Error {
        move |cause| Error::Io(action, path.to_owned(), cause)
    }

    pub fn unreadable(path: &Path) -> impl FnOnce(ParseError) -> Error {
        move |cause| Error::Unreadable(path.to_owned(), cause)
    }

    /// For a checker's report, where a file that cannot be read is one finding among others.
    pub fn finding(&self) -> Finding {
        let (path, line, cause) = match self {
            Error::Unreadable(path, error) => (path, error.line, error.cause.clone()),
            Error::Io(_, path, cause) => (path, None, cause.to_string()),
            Error::Ruleset(cause) => return cause.finding(),
            Error::Locked(_) | Error::Refused(_) => return code::UNREADABLE.says(self.to_string()),
        };
        let mut finding = code::UNREADABLE.says(format!("This file cannot be read: {cause}"));
        finding.file = path.display().to_string();
        finding.line = Some(line.unwrap_or(1));
        finding
    }

    pub fn refused(reason: impl Into<String>) -> Error {
        Error::Refused(Refusal::Because(reason.into()))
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
            Error::Io(action, path, cause) => write!(f, "Cannot {action} {}: {cause}", path.display()),
            Error::Ruleset(cause) => cause.fmt(f),
            Error::Locked(path) => write!(f, "Another program has {} locked", path.display()),
            Error::Refused(refusal) => refusal.fmt(f),
        }
    }
}
