//! Files that come in or go out: imports, exports, and entry mode's place.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::backups::Occasion;
use super::home::Shelf;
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
        let is_path = |name: &str| name.to_lowercase().ends_with(".json");
        let mut ruleset = library.ruleset.or(ruleset::DEFAULT).to_owned();
        // Only a library file on this disk may point at a file beside it; a code or a pipe steers no path.
        if is_path(&ruleset) && origin.is_file() && notation::library::parse(bytes).is_ok() {
            ruleset = home.ruleset(&ruleset, origin)?.id;
        }
        let rules = if is_path(&ruleset) {
            None
        } else {
            home.ruleset(&ruleset, origin).ok()
        };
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
        let mut rules = rules;
        if !rules.id.eq_ignore_ascii_case(&self.ruleset) {
            rules = self.rules_for(target, &rules.id)?;
            target.ruleset = self.ruleset.as_str().into();
        }
        let mut source = self.library.clone();
        notation::library::normalise(&mut source, rules);
        merge(rules, target, &source, on_conflict)
    }

    /// The arrival's own rules, if a library that has another ruleset may take them on.
    fn rules_for(&self, target: &Library, targets_ruleset: &str) -> Result<&Ruleset, Refusal> {
        let made_with = format!("This was made with the ruleset {}", quote(&self.ruleset));
        let Some(rules) = &self.rules else {
            return Err(Refusal::Because(format!(
                "{made_with}, which you do not have. Put it in rulesets/ in the data directory, under that name."
            )));
        };
        if target.has_records() {
            let ours = quote(targets_ruleset);
            return Err(Refusal::Because(format!(
                "{made_with}, and yours uses {ours}. Import it into a new one."
            )));
        }
        Ok(rules)
    }
}

/// What to do where a file of that name exists.
#[derive(Clone, Copy, PartialEq)]
pub enum IfThere {
    Refuse,
    Replace,
}

/// Writes a file that the user named. Returns where a library or a ruleset that it replaced is kept.
pub fn write_new(home: &Home, path: &Path, text: &str, if_there: IfThere) -> Result<Option<PathBuf>, Error> {
    if path.exists() && !path.is_file() {
        // A device or a pipe is written to, not replaced.
        fs::write(path, text).map_err(Error::io(Operation::Write, path))?;
        return Ok(None);
    }
    match File::create_new(path) {
        Ok(_) => {}
        Err(cause) if cause.kind() != ErrorKind::AlreadyExists => {
            return Err(Error::Io(Operation::Write, path.to_owned(), cause));
        }
        Err(_) if if_there == IfThere::Replace => return replace(home, path, text),
        Err(_) => return Err(Refusal::Conflict(format!("{} exists already.", path.display())).into()),
    }
    if let Err(error) = disk::write_durably(path, text.as_bytes()) {
        let _ = fs::remove_file(path);
        return Err(error);
    }
    Ok(None)
}

/// Libraries and rulesets are JSON. One with a slip in it is work to keep all the same.
fn may_be_work(bytes: &[u8]) -> bool {
    json::decode(bytes).is_ok_and(|text| text.trim_start().starts_with('{'))
}

/// Writes over a file, if there is one. Returns where a library or a ruleset that it held is kept.
pub fn replace(home: &Home, path: &Path, text: &str) -> Result<Option<PathBuf>, Error> {
    disk::check_writable(path)?;
    let backups = home.backups_of(path);
    let mut kept = None;
    if let Ok(old) = disk::read(path)
        && old != text.as_bytes()
        && may_be_work(&old)
    {
        kept = backups.add(&old, Occasion::Replacement)?.or_else(|| backups.newest());
    }
    disk::write_durably(path, text.as_bytes())?;
    backups.prune(Occasion::Replacement);
    Ok(kept)
}

/// What to tell the user who has replaced a library or a ruleset.
pub fn replaced_note(path: &Path, copy: &Path) -> String {
    format!(
        "{} held other content, which is kept as {}.",
        path.display(),
        copy.display()
    )
}

impl Store {
    pub fn write_export(&self, path: &Path, text: &str, if_there: IfThere) -> Result<Option<PathBuf>, Error> {
        if disk::resolve(path) == disk::resolve(&self.path) {
            return Err(Refusal::Because(format!(
                "{} is where your work is kept; choose another file.",
                path.display()
            ))
            .into());
        }
        write_new(&self.home, path, text, if_there)
    }

    fn progress_path(&self) -> PathBuf {
        self.home.folder_for(Shelf::Entry, &self.path).join("progress.json")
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
