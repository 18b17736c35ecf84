//! What the screens do differently in a web page, which has no paths, and whose storage may vanish.
//!
//! A file is the master copy there. This notes which version of each library is in one.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::dialog::{self, Assent, item};
use super::keys::Action;
use super::screen::Nav;
use super::session::Session;
use super::{import, libraries, patch, pictures};
use crate::model::ruleset::DEFAULT;
use crate::model::text::{count, join, quote};
use crate::notation::{self, json};
use crate::store::log::{Role, Version};
use crate::store::storage::{WriteMode, file_stem};
use crate::store::{Error, Home};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Import,
    Patch,
    Picture,
    /// As a dimension of its own.
    Open,
}

/// What only the page's script can do.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    ChooseFile(Purpose),
    Download {
        name: String,
        bytes: Vec<u8>,
    },
    /// Write the open library to its file.
    SaveFile,
    EraseEverything,
}

#[derive(Default)]
pub struct Browser {
    pub requests: Vec<Request>,
    /// The browser's storage is full or refused, so the work lives only in this tab.
    pub has_storage_failed: bool,
    pub(super) icon_awaiting_picture: String,
    file_status: FileStatus,
    /// The names of all the libraries that have changes which are in no file.
    unsaved: Vec<String>,
}

#[derive(Default)]
struct FileStatus {
    /// Of the file that the open library was last saved in.
    name: Option<String>,
    changes_since: usize,
}

/// What a file held when the page last wrote or read it.
#[derive(Serialize, Deserialize)]
struct SavedFile {
    name: String,
    /// `None` once the file is known to hold something else.
    version: Option<Version>,
    /// The newest step at that time.
    step: u64,
}

fn list_path(home: &Home) -> PathBuf {
    home.root().join("saved-files.json")
}

/// By the path of each library.
fn saved_files(home: &Home) -> BTreeMap<PathBuf, SavedFile> {
    home.storage.read_json(&list_path(home)).unwrap_or_default()
}

fn file_status(home: &Home, library: &Path) -> FileStatus {
    let saved = saved_files(home).remove(library);
    let log = home.log_of(library);
    let version = log.head().and_then(|head| head.after().cloned());
    let changes_since = match &saved {
        Some(saved) if saved.version == version => 0,
        _ => {
            let last_saved = saved.as_ref().map_or(0, |saved| saved.step);
            let later = log.entries().take_while(|entry| entry.id > last_saved);
            let steps = later.filter(|entry| entry.role == Role::Step).count();
            steps.max(usize::from(saved.is_some()))
        }
    };
    FileStatus {
        name: saved.map(|saved| saved.name),
        changes_since,
    }
}

impl Browser {
    pub(super) fn look_again(&mut self, home: &Home, library: &Path) {
        self.file_status = file_status(home, library);
        let mut libraries = home.libraries();
        libraries.retain(|library| file_status(home, &library.path).changes_since > 0);
        self.unsaved = libraries.into_iter().map(|library| quote(&library.name)).collect();
    }

    pub fn has_changes_to_save(&self) -> bool {
        self.file_status.changes_since > 0
    }

    /// For the title, where a desktop shows the library's path. True if it is a warning.
    pub(super) fn status(&self, drafts: usize) -> (String, bool) {
        let key = Action::SaveFile.key();
        let warning = if self.has_storage_failed {
            format!("✗ No browser storage · {key} saves a file")
        } else if self.has_changes_to_save() {
            let changes = count(self.file_status.changes_since, "change");
            format!("{changes} not in a file · {key} saves")
        } else if let Some(other) = self.unsaved.first() {
            format!("{other} is not in a file · {} goes there", Action::Libraries.key())
        } else if drafts > 0 {
            format!("{} only in this browser", count(drafts, "draft"))
        } else {
            let name = self.file_status.name.as_ref();
            return (name.map(|name| format!("✓ In {name}")).unwrap_or_default(), false);
        };
        (warning, true)
    }
}

impl Session {
    pub(super) fn ask_the_browser(&mut self, request: Request) -> Nav<Session> {
        if let Some(browser) = &mut self.browser {
            browser.requests.push(request);
        }
        Nav::Stay
    }

    /// What would be lost with the browser's storage, in words.
    pub fn work_in_no_file(&self) -> Vec<String> {
        let unsaved = self.browser.iter().flat_map(|browser| &browser.unsaved);
        let mut work: Vec<String> = unsaved.map(|name| format!("changes to {name}")).collect();
        let drafts = self.store.drafts().all().len();
        if drafts > 0 {
            work.push(count(drafts, "draft"));
        }
        work
    }

    /// Notes that the file with this name holds these bytes of the open library, or without bytes, something else.
    pub fn note_in_file(&mut self, name: &str, bytes: Option<&[u8]>) -> Result<(), Error> {
        let home = &self.store.home;
        let mut files = saved_files(home);
        // A page is not told a file's folder, so a file of the same name may be the same file.
        for other in files.values_mut().filter(|other| other.name == name) {
            other.version = None;
        }
        if let Some(bytes) = bytes {
            let saved = SavedFile {
                name: name.to_owned(),
                version: Some(Version::of(bytes)),
                step: self.store.log().newest_step().unwrap_or(0),
            };
            files.insert(self.store.path.clone(), saved);
        }
        let text = json::pretty(&files);
        home.storage
            .write(&list_path(home), text.as_bytes(), WriteMode::Private)?;
        self.note_change();
        Ok(())
    }

    /// Whether the open library's file still holds what the page last wrote to it or read from it.
    pub fn is_as_last_saved(&self, bytes: &[u8]) -> bool {
        let saved = saved_files(&self.store.home).remove(&self.store.path);
        saved.is_some_and(|saved| saved.version == Some(Version::of(bytes)))
    }

    /// A file that the user has chosen or dropped.
    pub fn take_file(&mut self, purpose: Purpose, name: &str, bytes: &[u8]) -> Result<Nav<Session>, String> {
        // An import would leave behind its name, its budget and what has been entered into the game.
        let is_a_first_library = !self.store.library().has_records() && notation::library::parse(bytes).is_ok();
        if purpose == Purpose::Open || is_a_first_library {
            return self.open_file(name, bytes);
        }
        self.may_author()?;
        // The readers take a path, and name it in their messages. It is outside the data directory, so it is not kept.
        let path = Path::new("/").join(Path::new(name).file_name().unwrap_or("file".as_ref()));
        let storage = self.store.home.storage.clone();
        storage
            .write(&path, bytes, WriteMode::PrivateUnflushed)
            .map_err(|error| error.to_string())?;
        let next = match purpose {
            Purpose::Patch => patch::preview_file(self, &path),
            Purpose::Picture => {
                let icon = self
                    .browser
                    .as_ref()
                    .map(|browser| browser.icon_awaiting_picture.clone());
                pictures::take_file(self, &icon.unwrap_or_default(), &path)
            }
            _ => import::preview_file(self, &path),
        };
        storage.remove_if_possible(&path);
        next.map_err(|reason| reason.replace(&path.display().to_string(), name))
    }

    /// It never takes the place of a library that the page has: unless one is the very same, it is added.
    fn open_file(&mut self, name: &str, bytes: &[u8]) -> Result<Nav<Session>, String> {
        let library = notation::library::parse(bytes).map_err(|cause| {
            if name.to_lowercase().ends_with(".json") {
                format!("Cannot read {name}: {cause}")
            } else {
                format!(
                    "{name} is not a dimension's file. {} imports a spreadsheet.",
                    Action::Import.key()
                )
            }
        })?;
        if !library.ruleset.or(DEFAULT).eq_ignore_ascii_case(DEFAULT) {
            let ruleset = quote(&library.ruleset);
            return Err(format!(
                "{name} has the ruleset {ruleset}. This page has only Clash-IT's; use the download."
            ));
        }
        let home = self.store.home.clone();
        let mut known = home.libraries().into_iter();
        let location = match known.find(|known| home.storage.read(&known.path).is_ok_and(|stored| stored == bytes)) {
            Some(location) => location,
            None => {
                let location = home.unused(library.name.or(&file_stem(Path::new(name))));
                let written = home.storage.write(&location.path, bytes, WriteMode::UserFile);
                written.map_err(|error| error.to_string())?;
                location
            }
        };
        let next = libraries::open(self, &location);
        self.note_in_file(name, Some(bytes))
            .map_err(|error| error.to_string())?;
        self.notices.say(format!("Opened {name}."));
        if home.libraries().len() > 1 {
            let key = Action::Libraries.key();
            self.notices.add(&format!(
                "What was here before is kept apart from it; {key} lists both."
            ));
        }
        Ok(next)
    }
}

/// For a shared computer.
pub(super) fn ask_to_erase(session: &mut Session) -> Nav<Session> {
    let mut text = "Every dimension, draft and step goes from this browser, for good. Your files stay.".to_owned();
    let unsaved = session.work_in_no_file();
    if !unsaved.is_empty() {
        text += &format!("\n✗ In no file, and so lost: {}.", join(unsaved, "and"));
    }
    let erase = item("Remove everything", |session: &mut Session| {
        session.ask_the_browser(Request::EraseEverything)
    });
    dialog::yes_or_no(
        "Remove your work from this computer?",
        text,
        erase,
        "Keep it",
        Assent::No,
    )
}

/// In the place of a prompt for a path. `paste` takes a text that is pasted instead.
pub(super) fn ask_for_file(
    title: &str,
    text: &str,
    purpose: Purpose,
    paste: fn(&mut Session, &str) -> Result<Nav<Session>, String>,
) -> Nav<Session> {
    let choose = item("Choose a file…", move |session: &mut Session| {
        session.ask_the_browser(Request::ChooseFile(purpose))
    });
    dialog::menu_or_paste(title, text, vec![choose], paste)
}
