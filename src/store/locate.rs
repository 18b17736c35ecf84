//! Which file a library's name means, and which library is the default.

use std::path::{Path, PathBuf};

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::file_names::escape;
use super::storage::{WriteMode, file_stem, is_standard_input};
use super::{Error, Home};
use crate::model::Text;
use crate::notation::json;

const DEFAULT_NAME: &str = "My dimension";

/// A library's file, and the name to give the library if the file is new.
#[derive(Clone, Debug, PartialEq)]
pub struct Location {
    pub path: PathBuf,
    pub name: String,
}

/// What a library's name, or a path, turns out to mean.
pub enum Located {
    /// It may not exist yet.
    At(Location),
    /// No library has the name, but one that has been renamed still has the file.
    Renamed(Location),
    /// Several libraries have the name, and none has the file of that name.
    Ambiguous(Vec<Location>),
}

#[derive(Serialize, Deserialize)]
struct State {
    format: i64,
    last_opened: PathBuf,
}

impl Home {
    pub fn location_of(&self, path: &Path) -> Location {
        Location {
            name: file_stem(path),
            path: if is_standard_input(path) {
                path.to_owned()
            } else {
                self.storage.absolute(path)
            },
        }
    }

    /// A file among the libraries, under the name that it has now. `None` for a ruleset, which may lie beside them.
    fn library_in(&self, path: &Path) -> Option<Location> {
        #[derive(Default, Deserialize)]
        #[serde(default)]
        struct Outline {
            name: Text,
            slots: Option<IgnoredAny>,
        }
        let outline: Outline = self.storage.read_json(path).unwrap_or_default();
        if outline.slots.is_some() {
            return None;
        }
        Some(Location {
            name: outline.name.or(&file_stem(path)).to_owned(),
            path: path.to_owned(),
        })
    }

    fn library_folder(&self) -> PathBuf {
        self.root().join("libraries")
    }

    /// Whether the file is among those that the app lists by name.
    pub fn keeps(&self, library: &Path) -> bool {
        library.parent() == Some(&self.library_folder())
    }

    fn library_named(&self, name: &str) -> Location {
        Location {
            path: self.library_folder().join(escape(name) + ".json"),
            name: name.to_owned(),
        }
    }

    /// The libraries in the data directory.
    pub fn libraries(&self) -> Vec<Location> {
        self.storage
            .json_files(&self.library_folder())
            .iter()
            .filter_map(|path| self.library_in(path))
            .collect()
    }

    /// A library's name if one has it, and else a file if it looks like one.
    pub fn locate(&self, name_or_file: &Path) -> Located {
        let text = name_or_file.to_string_lossy();
        let looks_like_file = text.to_lowercase().ends_with(".json") || text.contains(std::path::is_separator);
        if text == "-" || (looks_like_file && self.storage.exists(name_or_file)) {
            return Located::At(self.location_of(name_or_file));
        }
        let by_that_name = self.library_named(&text);
        let mut named = self.libraries();
        named.retain(|library| library.name.to_lowercase() == text.to_lowercase());
        if named.iter().any(|library| library.name == text) {
            named.retain(|library| library.name == text);
        }
        // A sync client's copy has the same name inside, but not the file of that name.
        let has_its_file = |library: &Location| library.path == self.library_named(&library.name).path;
        if named.iter().any(has_its_file) {
            named.retain(has_its_file);
        }
        match named.as_slice() {
            [only] => Located::At(only.clone()),
            [] if looks_like_file || self.storage.is_file(name_or_file) => Located::At(self.location_of(name_or_file)),
            [] => match self.library_in(&by_that_name.path) {
                Some(other) if other.name != file_stem(&other.path) => Located::Renamed(other),
                _ => Located::At(by_that_name),
            },
            _ => Located::Ambiguous(named),
        }
    }

    /// A place for a new library, which takes no other's file.
    pub fn unused(&self, name: &str) -> Location {
        let mut path = self.library_named(name).path;
        let mut number = 1;
        while self.storage.exists(&path) {
            number += 1;
            path = self.library_named(&format!("{name} {number}")).path;
        }
        Location {
            path,
            name: name.to_owned(),
        }
    }

    /// The library that a first run starts with.
    pub fn first_library(&self) -> Location {
        self.library_named(DEFAULT_NAME)
    }

    fn last_opened(&self) -> Option<PathBuf> {
        let state: State = self.storage.read_json(&self.root().join("state.json")).ok()?;
        Some(self.root().join(state.last_opened))
    }

    /// The library last opened in the app, or else the first. One whose file has gone is followed if it was
    /// renamed in the data directory, and otherwise stays the default, so that the loss is reported.
    pub fn default_library(&self) -> Location {
        let last = self
            .last_opened()
            .map_or(self.first_library(), |path| self.location_of(&path));
        if self.storage.exists(&last.path) {
            return last;
        }
        if self.log_of(&last.path).is_empty() {
            return self.first_library();
        }
        self.renamed_from(&last.path).unwrap_or(last)
    }

    /// Makes a library the default. A file from outside the data directory is open for one run only, since it may
    /// well be someone else's.
    pub fn remember(&self, path: &Path) -> Result<(), Error> {
        let is_default = self.last_opened().unwrap_or(self.first_library().path) == path;
        if is_default || !self.keeps(path) {
            return Ok(());
        }
        let state = State {
            format: 1,
            last_opened: self.relative(path).to_owned(),
        };
        let text = json::pretty(&state);
        self.storage.write(
            &self.root().join("state.json"),
            text.as_bytes(),
            WriteMode::PrivateUnflushed,
        )
    }
}
