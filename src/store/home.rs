//! The data directory, and which file a library's name means.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Error, disk};
use crate::model::Text;
use crate::notation::json;

const DEFAULT_NAME: &str = "My dimension";

#[derive(Clone, Debug)]
pub struct Home {
    root: PathBuf,
}

/// A library's file, and the name to give the library if the file is new.
#[derive(Clone, Debug, PartialEq)]
pub struct Location {
    pub path: PathBuf,
    pub name: String,
}

#[derive(Serialize, Deserialize)]
struct State {
    format: i64,
    last_opened: PathBuf,
}

/// A file name that is safe on every system, and differs for different names.
pub fn escape(name: &str) -> String {
    let device = ["con", "prn", "aux", "nul"].contains(&&*name.to_lowercase())
        || (name.len() == 4 && ["com", "lpt"].iter().any(|stem| name.to_lowercase().starts_with(stem)));
    let mut escaped = String::new();
    for (n, c) in name.char_indices() {
        let inner_space = c == ' ' && n > 0 && n + 1 < name.len();
        if (c.is_alphanumeric() || c == '_' || (c == '-' && n > 0) || inner_space) && !(device && n == 0) {
            escaped.push(c);
        } else {
            escaped.extend(c.encode_utf8(&mut [0; 4]).bytes().map(|byte| format!("%{byte:02X}")));
        }
    }
    if escaped.len() > 100 {
        escaped.truncate(escaped.floor_char_boundary(90));
        escaped += &format!("~{:08x}", crc32fast::hash(name.as_bytes()));
    }
    escaped
}

impl Home {
    pub fn at(root: &Path) -> Self {
        Home {
            root: disk::resolve(root),
        }
    }

    pub fn from_environment() -> Option<Self> {
        let own = std::env::var_os("KITSMITH_HOME")
            .filter(|root| !root.is_empty())
            .map(PathBuf::from);
        let usual = || {
            Some(
                directories::ProjectDirs::from("", "", "kitsmith")?
                    .data_dir()
                    .to_owned(),
            )
        };
        own.or_else(usual).map(|root| Home::at(&root))
    }

    fn library_named(&self, name: &str) -> Location {
        Location {
            path: self.root.join("libraries").join(escape(name) + ".json"),
            name: name.to_owned(),
        }
    }

    /// The libraries in the data directory, each under the name that it has now.
    pub fn libraries(&self) -> Vec<Location> {
        #[derive(Deserialize)]
        struct Named {
            #[serde(default)]
            name: Text,
            /// Only a ruleset has these; one may lie beside its library.
            slots: Option<serde::de::IgnoredAny>,
        }
        let locate = |path: PathBuf| {
            let named = disk::read(&path)
                .ok()
                .and_then(|bytes| json::parse::<Named>(&json::decode(&bytes).ok()?).ok());
            let file = Location::of_file(&path);
            let name = named
                .as_ref()
                .map_or(&*file.name, |named| named.name.or(&file.name))
                .to_owned();
            named
                .is_none_or(|named| named.slots.is_none())
                .then_some(Location { name, path })
        };
        disk::json_files(&self.root.join("libraries"))
            .into_iter()
            .filter_map(locate)
            .collect()
    }

    /// What `--library` means: a library's name if one has it, and else a file if it looks like one.
    pub fn locate(&self, name_or_file: &Path) -> Location {
        let text = name_or_file.to_string_lossy();
        let looks_like_file =
            text == "-" || text.to_lowercase().ends_with(".json") || text.contains(std::path::is_separator);
        if looks_like_file && (text == "-" || name_or_file.exists()) {
            return Location::of_file(name_or_file);
        }
        let known = self
            .libraries()
            .into_iter()
            .filter(|own| own.name.to_lowercase() == text.to_lowercase());
        match known.min_by_key(|own| own.name != text) {
            Some(location) => location,
            None if looks_like_file || name_or_file.is_file() => Location::of_file(name_or_file),
            None => self.library_named(&text),
        }
    }

    /// A place for a new library, which takes no other's file.
    pub fn unused(&self, name: &str) -> Location {
        let numbered = (2..).map(|n| self.library_named(&format!("{name} {n}")));
        let free = [self.library_named(name)]
            .into_iter()
            .chain(numbered)
            .find(|location| !location.path.exists());
        Location {
            name: name.to_owned(),
            ..free.unwrap_or_else(|| self.library_named(name))
        }
    }

    /// The library that a first run starts with.
    pub fn first_library(&self) -> Location {
        self.library_named(DEFAULT_NAME)
    }

    /// The library last opened in the app, or else the first.
    pub fn default_library(&self) -> Location {
        let state = disk::read(&self.root.join("state.json"))
            .ok()
            .and_then(|bytes| serde_json::from_slice::<State>(&bytes).ok());
        let last = state
            .map(|state| self.root.join(state.last_opened))
            .filter(|path| path.exists());
        last.map_or_else(|| self.first_library(), |path| Location::of_file(&path))
    }

    pub fn remember(&self, path: &Path) -> Result<(), Error> {
        if self.default_library().path == path {
            return Ok(());
        }
        let state = State {
            format: 1,
            last_opened: self.inside(path).to_owned(),
        };
        disk::write_quickly(&self.root.join("state.json"), json::pretty(&state).as_bytes())
    }

    /// Relative where it can be, so that the data directory can be moved whole.
    fn inside<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.root).unwrap_or(path)
    }

    /// A library's own folder of drafts or backups.
    pub(super) fn folder_for(&self, what: &str, library: &Path) -> PathBuf {
        let real = disk::resolve(library);
        let mark = crc32fast::hash(self.inside(&real).as_os_str().as_encoded_bytes());
        self.root
            .join(what)
            .join(format!("{}-{mark:08x}", escape(&Location::of_file(&real).name)))
    }

    /// The names of the imported rulesets.
    pub fn rulesets(&self) -> Vec<String> {
        disk::json_files(&self.root.join("rulesets"))
            .iter()
            .map(|path| Location::of_file(path).name)
            .collect()
    }

    pub fn ruleset_named(&self, name: &str) -> PathBuf {
        self.root.join("rulesets").join(escape(name) + ".json")
    }
}

impl Location {
    pub fn of_file(path: &Path) -> Self {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let path = if path == Path::new("-") {
            Ok(path.to_owned())
        } else {
            std::path::absolute(path)
        }
        .unwrap_or(path.to_owned());
        Location { path, name }
    }
}
