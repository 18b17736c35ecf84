//! Finding and reading the ruleset that a library names.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::file_names::escape;
use super::storage::file_stem;
use super::{Error, FileAction, Home, Storage};
use crate::model::{Library, Ruleset, ruleset};
use crate::notation;
use crate::rules::Roster;

/// With the library's words spelt as the rules spell them.
pub(super) fn roster_of(rules: Rc<Ruleset>, mut library: Library) -> Roster {
    notation::library::normalise(&mut library, &rules);
    Roster::new(rules, library)
}

fn read(storage: &dyn Storage, path: &Path) -> Result<Ruleset, Error> {
    let bytes = storage.read(path).map_err(|error| match error {
        Error::Io(_, path, cause) => Error::Io(FileAction::ReadRuleset, path, cause),
        other => other,
    })?;
    let mut rules = notation::ruleset::parse(&bytes).map_err(Error::unreadable(path))?;
    for text in [&mut rules.id, &mut rules.name] {
        if text.trim().is_empty() {
            *text = file_stem(path);
        }
    }
    Ok(rules)
}

impl Home {
    /// The names of the imported rulesets.
    pub fn rulesets(&self) -> Vec<String> {
        let files = self.storage.json_files(&self.root().join("rulesets"));
        files.iter().map(|path| file_stem(path)).collect()
    }

    /// A file that the user put there goes by its name as it stands.
    pub fn ruleset_named(&self, name: &str) -> PathBuf {
        let folder = self.root().join("rulesets");
        let listed = self
            .storage
            .json_files(&folder)
            .into_iter()
            .find(|path| file_stem(path) == name);
        listed.unwrap_or_else(|| folder.join(escape(name) + ".json"))
    }

    /// The file that a library at `library` means by `name`; `None` for the built-in ruleset.
    pub(super) fn ruleset_file(&self, name: &str, library: &Path) -> Option<PathBuf> {
        let name = name.trim();
        if name.is_empty() || name.eq_ignore_ascii_case(ruleset::DEFAULT) {
            None
        } else if name.to_lowercase().ends_with(".json") {
            Some(self.storage.resolve(library).with_file_name("").join(name))
        } else {
            Some(self.ruleset_named(name))
        }
    }

    pub fn ruleset(&self, name: &str, library: &Path) -> Result<Ruleset, Error> {
        match self.ruleset_file(name, library) {
            Some(path) => read(&*self.storage, &path).map_err(|error| Error::Ruleset(Box::new(error))),
            None => notation::ruleset::built_in().map_err(Error::unreadable(library)),
        }
    }

    /// A library under the ruleset that it names. `path` is where its file is, or will be.
    pub fn roster(&self, library: Library, path: &Path) -> Result<Roster, Error> {
        Ok(roster_of(Rc::new(self.ruleset(&library.ruleset, path)?), library))
    }
}
