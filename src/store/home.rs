//! The data directory, and the names of the folders that it has for each library and mod.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::clock::Clock;
use super::file_names::escape;
use super::log::Log;
use super::storage::{file_name, file_stem};
use super::{Storage, migration};

pub(super) const LOG_FOLDER: &str = "log";
pub(super) const DRAFTS_FOLDER: &str = "drafts";
pub(super) const SETTINGS_FOLDER: &str = "settings";

#[derive(Clone)]
pub struct Home {
    root: PathBuf,
    pub storage: Rc<dyn Storage>,
    pub clock: Rc<dyn Clock>,
    /// The country of the user's locale, such as `TR`, for guessing the encoding of a sheet.
    pub region: Option<String>,
    /// Why what an earlier release stored has not all been converted yet.
    pub(super) migration_failure: Option<String>,
}

fn checksum(path: &Path) -> u32 {
    crc32fast::hash(path.as_os_str().as_encoded_bytes())
}

impl Home {
    /// Converts whatever an earlier release has stored there.
    pub fn open(root: &Path, storage: Rc<dyn Storage>, clock: Rc<dyn Clock>) -> Home {
        let mut home = Home {
            root: storage.resolve(root),
            storage,
            clock,
            region: None,
            migration_failure: None,
        };
        home.migration_failure = migration::run(&home).err().map(|error| error.to_string());
        home
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Relative where it can be, so that the data directory can be moved whole.
    pub(super) fn relative<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.root).unwrap_or(path)
    }

    /// The name of a library's folders. Those that exist are named after this very form of the path.
    pub(super) fn library_key(&self, library: &Path) -> String {
        let canonical = self.storage.canonical(library);
        let real = dunce::simplified(&canonical);
        let hashed = real.strip_prefix(&self.root).unwrap_or(&canonical);
        format!("{}-{:08x}", escape(&file_stem(real)), checksum(hashed))
    }

    /// The same for a mod's folder or an ini file.
    pub(super) fn mod_key(&self, path: &Path) -> String {
        let real = self.storage.resolve(path);
        format!("{}-{:08x}", escape(&file_name(&real)), checksum(&real))
    }

    pub fn log_of(&self, library: &Path) -> Log {
        Log::new(self, &self.library_key(library), library)
    }
}
