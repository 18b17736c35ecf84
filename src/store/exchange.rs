//! Files that come in or go out: imports, exports, and entry mode's place.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::{Error, Home, Operation, Store, disk};
use crate::model::text::quote;
use crate::model::{Library, Ruleset, ruleset};
use crate::notation::{self, json};
use crate::roster::Refusal;
use crate::roster::change::merge::{Merged, OnConflict, merge};
use crate::roster::game::walk::{self, Progress};

/// Records on their way into a library.
pub struct Arrival {
    library: Library,
    /// The id of the ruleset that they were made for.
    ruleset: String,
    /// That ruleset, if the user has it.
    rules: Option<Ruleset>,
}

impl Arrival {
    /// From a library file or a share code; `-` is standard input.
    pub fn read(home: &Home, path: &Path) -> Result<Self, Error> {
        Arrival::parse(home, path, &disk::read(path)?)
    }

    /// `origin` names the source in messages.
    pub fn parse(home: &Home, origin: &Path, bytes: &[u8]) -> Result<Self, Error> {
        let library = notation::code::read_either(bytes).map_err(Error::unreadable(origin))?;
        let named = library.ruleset.or(ruleset::DEFAULT);
        let is_path = |name: &str| name.to_lowercase().ends_with(".json");
        // Only a library file on this disk may point at a file beside it; a code or a pipe steers no path.
        let beside = is_path(named) && origin.is_file() && notation::library::parse(bytes).is_ok();
        let ruleset = if beside {
            home.ruleset(named, origin)?.id
        } else {
            named.to_owned()
        };
        let rules = (!is_path(&ruleset))
            .then(|| home.ruleset(&ruleset, origin).ok())
            .flatten();
        Ok(Arrival {
            library,
            ruleset,
            rules,
        })
    }

    /// A library with no records yet takes on the arrival's ruleset; any other must have it already.
    pub fn merge_into(
        &self,
        rules: &Ruleset,
        target: &mut Library,
        on_conflict: Option<OnConflict>,
    ) -> Result<Merged, Refusal> {
        if target.is_admin() {
            return Err(Refusal::admin());
        }
        let theirs = quote(&self.ruleset);
        let rules = match &self.rules {
            _ if rules.id.eq_ignore_ascii_case(&self.ruleset) => rules,
            None => {
                return Err(Refusal::Because(format!(
                    "This was made with the ruleset {theirs}, which you do not have. Put it in rulesets/ in the data directory, under that name."
                )));
            }
            Some(_) if target.places().next().is_some() => {
                let ours = quote(&rules.id);
                return Err(Refusal::Because(format!(
                    "This was made with the ruleset {theirs}, and this library uses {ours}. Import it into a new library."
                )));
            }
            Some(own) => {
                target.ruleset = self.ruleset.as_str().into();
                own
            }
        };
        let mut source = self.library.clone();
        notation::library::normalise(&mut source, rules);
        merge(rules, target, &source, on_conflict)
    }
}

/// What to do where a file of that name exists.
#[derive(Clone, Copy, PartialEq)]
pub enum IfThere {
    Refuse,
    Replace,
}

/// Writes a file that the user named.
pub fn write_new(path: &Path, text: &str, if_there: IfThere) -> Result<(), Error> {
    if path.exists() && !path.is_file() {
        // A device or a pipe is written to, not replaced.
        return fs::write(path, text).map_err(Error::io(Operation::Write, path));
    }
    let claimed = match File::create_new(path) {
        Ok(_) => true,
        Err(cause) if cause.kind() != std::io::ErrorKind::AlreadyExists => {
            return Err(Error::Io(Operation::Write, path.to_owned(), cause));
        }
        Err(_) if if_there == IfThere::Replace => false,
        Err(_) => return Err(Refusal::Conflict(format!("{} exists already.", path.display())).into()),
    };
    disk::write_durably(path, text.as_bytes()).inspect_err(|_| {
        if claimed {
            let _ = fs::remove_file(path);
        }
    })
}

impl Store {
    pub fn write_export(&self, path: &Path, text: &str, if_there: IfThere) -> Result<(), Error> {
        if disk::resolve(path) == disk::resolve(&self.path) {
            return Err(Refusal::Because(format!(
                "{} is the library itself; choose another file.",
                path.display()
            ))
            .into());
        }
        write_new(path, text, if_there)
    }

    fn progress_path(&self) -> PathBuf {
        self.home.folder_for("entry", &self.path).join("progress.json")
    }

    /// Where entry mode stopped. A file that cannot be read costs only the place within one record.
    pub fn progress(&self) -> Option<Progress> {
        let bytes = disk::read(&self.progress_path()).ok()?;
        json::parse_versioned(&bytes, walk::FORMAT, |progress: &Progress| Some(progress.format)).ok()
    }

    pub fn keep_progress(&self, progress: Option<&Progress>) -> Result<(), Error> {
        match progress {
            Some(progress) => disk::write_quickly(&self.progress_path(), json::pretty(progress).as_bytes()),
            None => fs::remove_file(self.progress_path()).or(Ok(())),
        }
    }
}
