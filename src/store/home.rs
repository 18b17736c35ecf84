//! The data directory, and which file a library's name means.

use std::path::{Path, PathBuf};

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::clock::Clock;
use super::history::History;
use super::{Error, disk};
use crate::model::Text;
use crate::notation::bytes::decode;
use crate::notation::json;

const DEFAULT_NAME: &str = "My dimension";

#[derive(Clone, Debug)]
pub struct Home {
    root: PathBuf,
    pub clock: Clock,
}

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

/// The folders that hold something for each library.
#[derive(Clone, Copy)]
pub(super) enum Shelf {
    History,
    Backups,
    Drafts,
    Entry,
    Exchanges,
}

impl Shelf {
    pub const ALL: [Shelf; 5] = [
        Shelf::History,
        Shelf::Backups,
        Shelf::Drafts,
        Shelf::Entry,
        Shelf::Exchanges,
    ];

    fn folder_name(self) -> &'static str {
        match self {
            Shelf::History => "history",
            Shelf::Backups => "backups",
            Shelf::Drafts => "drafts",
            Shelf::Entry => "entry",
            Shelf::Exchanges => "exchanges",
        }
    }
}

#[derive(Serialize, Deserialize)]
struct State {
    format: i64,
    last_opened: PathBuf,
}

/// Windows keeps these names for devices.
pub fn is_device_name(name: &str) -> bool {
    let lower = name.to_lowercase();
    let is_port = name.len() == 4 && (lower.starts_with("com") || lower.starts_with("lpt"));
    is_port || ["con", "prn", "aux", "nul"].contains(&lower.as_str())
}

/// A file name that is safe on every system, and differs for different names.
pub fn escape(name: &str) -> String {
    let mut escaped = String::new();
    for (position, c) in name.char_indices() {
        let is_first = position == 0;
        let is_safe = match c {
            '-' => !is_first,
            ' ' => !is_first && position + 1 < name.len(),
            _ => (c.is_alphanumeric() || c == '_') && !(is_first && is_device_name(name)),
        };
        if is_safe {
            escaped.push(c);
        } else {
            escaped.extend(c.to_string().bytes().map(|byte| format!("%{byte:02X}")));
        }
    }
    if escaped.len() > 100 {
        escaped.truncate(escaped.floor_char_boundary(90));
        escaped += &format!("~{:08x}", crc32fast::hash(name.as_bytes()));
    }
    escaped
}

/// A file among the libraries, under the name that it has now. `None` for a ruleset, which may lie beside its library.
fn library_in(path: &Path) -> Option<Location> {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Outline {
        name: Text,
        slots: Option<IgnoredAny>,
    }
    let bytes = disk::read(path).unwrap_or_default();
    let outline: Outline = json::parse(&decode(&bytes)).unwrap_or_default();
    if outline.slots.is_some() {
        return None;
    }
    let file = Location::of_file(path);
    Some(Location {
        name: outline.name.or(&file.name).to_owned(),
        path: file.path,
    })
}

impl Home {
    pub fn at(root: &Path) -> Self {
        Home {
            root: disk::resolve(root),
            clock: Clock::default(),
        }
    }

    pub fn from_environment() -> Option<Self> {
        match std::env::var_os("KITSMITH_HOME") {
            Some(root) if !root.is_empty() => Some(Home::at(Path::new(&root))),
            _ => Some(Home::at(directories::ProjectDirs::from("", "", "kitsmith")?.data_dir())),
        }
    }

    pub(super) fn root(&self) -> &Path {
        &self.root
    }

    fn library_named(&self, name: &str) -> Location {
        Location {
            path: self.root.join("libraries").join(escape(name) + ".json"),
            name: name.to_owned(),
        }
    }

    /// The libraries in the data directory.
    pub fn libraries(&self) -> Vec<Location> {
        disk::json_files(&self.root.join("libraries"))
            .iter()
            .filter_map(|path| library_in(path))
            .collect()
    }

    /// A library's name if one has it, and else a file if it looks like one.
    pub fn locate(&self, name_or_file: &Path) -> Located {
        let text = name_or_file.to_string_lossy();
        let looks_like_file = text.to_lowercase().ends_with(".json") || text.contains(std::path::is_separator);
        if text == "-" || (looks_like_file && name_or_file.exists()) {
            return Located::At(Location::of_file(name_or_file));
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
            [] if looks_like_file || name_or_file.is_file() => Located::At(Location::of_file(name_or_file)),
            [] => match library_in(&by_that_name.path) {
                Some(other) if other.name != Location::of_file(&other.path).name => Located::Renamed(other),
                _ => Located::At(by_that_name),
            },
            _ => Located::Ambiguous(named),
        }
    }

    /// A place for a new library, which takes no other's file.
    pub fn unused(&self, name: &str) -> Location {
        let mut path = self.library_named(name).path;
        let mut number = 1;
        while path.exists() {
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
        let state: State = serde_json::from_slice(&disk::read(&self.root.join("state.json")).ok()?).ok()?;
        Some(self.root.join(state.last_opened))
    }

    /// The library last opened in the app, or else the first. One whose file has gone is followed if it was
    /// renamed in the data directory, and otherwise stays the default, so that the loss is reported.
    pub fn default_library(&self) -> Location {
        let last = self
            .last_opened()
            .map_or(self.first_library(), |path| Location::of_file(&path));
        if last.path.exists() {
            return last;
        }
        if History::of(self, &last.path).head().is_none() {
            return self.first_library();
        }
        self.renamed_from(&last.path).unwrap_or(last)
    }

    /// The library in the data directory that a file which has gone was renamed to, if it has not been opened since.
    pub fn renamed_from(&self, gone: &Path) -> Option<Location> {
        let head = History::of(self, gone).head()?;
        let has_its_content = |library: &Location| disk::read(&library.path).is_ok_and(|bytes| head.was(&bytes));
        let mut unknown = self
            .libraries()
            .into_iter()
            .filter(|library| !History::of(self, &library.path).exists());
        unknown.find(has_its_content)
    }

    pub fn remember(&self, path: &Path) -> Result<(), Error> {
        if self.last_opened().unwrap_or(self.first_library().path) == path {
            return Ok(());
        }
        let state = State {
            format: 1,
            last_opened: self.inside(path).to_owned(),
        };
        disk::write_quickly(&self.root.join("state.json"), json::pretty(&state).as_bytes())
    }

    /// Relative where it can be, so that the data directory can be moved whole.
    pub(super) fn inside<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.root).unwrap_or(path)
    }

    pub(super) fn shelf(&self, shelf: Shelf) -> PathBuf {
        self.root.join(shelf.folder_name())
    }

    /// A library's own folder on a shelf.
    pub(super) fn folder_for(&self, shelf: Shelf, library: &Path) -> PathBuf {
        let real = disk::resolve(library);
        // Folders that exist are named after this very form of the path.
        let hashed = real
            .strip_prefix(&self.root)
            .map_or_else(|_| disk::canonical(library), Path::to_owned);
        let mark = crc32fast::hash(hashed.as_os_str().as_encoded_bytes());
        self.shelf(shelf)
            .join(format!("{}-{mark:08x}", escape(&Location::of_file(&real).name)))
    }
}

impl Location {
    pub fn of_file(path: &Path) -> Self {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        match std::path::absolute(path) {
            Ok(absolute) if !disk::is_standard_input(path) => Location { path: absolute, name },
            _ => Location {
                path: path.to_owned(),
                name,
            },
        }
    }
}
