//! The files that a host provides, and the ways in which Kitsmith reads and writes them.

use std::any::Any;
use std::ffi::OsString;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::de::DeserializeOwned;

use super::{Error, FileAction};
use crate::notation::bytes::decode;
use crate::notation::json::{self, MAX_BYTES, ParseError};

/// Ends the name of the file that a write fills before it takes the place of the real one.
pub const TEMPORARY_ENDING: &str = ".kitsmith-tmp";

/// It is held until it is dropped.
pub type Lock = Box<dyn Any>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileType {
    File,
    Folder,
    /// A pipe or a device.
    Other,
}

/// Where two of these are equal, the file is taken to be unchanged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Metadata {
    pub file_type: FileType,
    pub size: u64,
    /// Since 1970.
    pub modified: Duration,
    pub is_read_only: bool,
}

pub struct FolderEntry {
    pub name: OsString,
    /// False for a link to a folder.
    pub is_folder: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WriteMode<'a> {
    /// Flushed to the disk. The file keeps its permissions.
    UserFile,
    /// The same, but filled in another folder where that is possible, so that a kill leaves nothing beside the file.
    UserFileStagedIn(&'a Path),
    /// Flushed, and readable by its owner alone.
    Private,
    /// For what is written often and can be lost in a power cut.
    PrivateUnflushed,
}

pub trait Storage {
    /// `-` is standard input.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>>;

    fn metadata(&self, path: &Path) -> io::Result<Metadata>;

    fn list(&self, folder: &Path) -> io::Result<Vec<FolderEntry>>;

    /// Makes any missing folder. Whatever happens, the file holds its old bytes or the new ones, and after an error
    /// the old.
    fn replace(&self, path: &Path, bytes: &[u8], mode: WriteMode) -> io::Result<()>;

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    /// A file, or a folder with all that it holds.
    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Fails with `WouldBlock` if another process still holds the lock after `patience`.
    fn lock_file(&self, path: &Path, patience: Duration) -> io::Result<Lock>;

    fn absolute(&self, path: &Path) -> PathBuf;

    /// The file that a path means once links are followed, even before that file exists.
    fn canonical(&self, path: &Path) -> PathBuf;

    /// What `~` stands for.
    fn user_folder(&self) -> Option<PathBuf>;
}

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn file_stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// A lock has a file of its own, because replacing a file voids a lock on it.
pub fn lock_path(guarded: &Path) -> PathBuf {
    guarded.with_file_name(format!(".{}.lock", file_name(guarded)))
}

/// macOS leaves one beside each file that it copies to a memory stick.
fn is_macos_companion(entry: &FolderEntry) -> bool {
    entry.name.as_encoded_bytes().starts_with(b"._")
}

impl dyn Storage + '_ {
    fn file_type(&self, path: &Path) -> Option<FileType> {
        Some(self.metadata(path).ok()?.file_type)
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.file_type(path).is_some()
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.file_type(path) == Some(FileType::File)
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.file_type(path) == Some(FileType::Folder)
    }

    pub fn size(&self, path: &Path) -> u64 {
        self.metadata(path).map_or(0, |metadata| metadata.size)
    }

    /// The canonical path, without the `\\?\` that Windows puts in front.
    pub fn resolve(&self, path: &Path) -> PathBuf {
        dunce::simplified(&self.canonical(path)).to_owned()
    }

    /// The whole of a file, if it is within the size limit.
    pub fn read(&self, path: &Path) -> Result<Vec<u8>, Error> {
        self.read_at_most(path, MAX_BYTES as u64)
    }

    pub fn read_at_most(&self, path: &Path, most: u64) -> Result<Vec<u8>, Error> {
        let too_large = || Error::Unreadable(path.to_owned(), ParseError::too_large());
        let file = self.open(path).map_err(Error::io(FileAction::Read, path))?;
        let size = self.size(path);
        if size > most {
            return Err(too_large());
        }
        let mut bytes = Vec::with_capacity(size as usize);
        file.take(most + 1)
            .read_to_end(&mut bytes)
            .map_err(Error::io(FileAction::Read, path))?;
        if bytes.len() as u64 > most {
            return Err(too_large());
        }
        Ok(bytes)
    }

    pub fn read_if_there(&self, path: &Path) -> Result<Option<Vec<u8>>, Error> {
        match self.read(path) {
            Err(Error::Io(_, _, cause)) if cause.kind() == ErrorKind::NotFound => Ok(None),
            result => result.map(Some),
        }
    }

    pub fn read_text(&self, path: &Path) -> Result<String, Error> {
        Ok(decode(&self.read(path)?).into_owned())
    }

    pub fn read_json<T: DeserializeOwned>(&self, path: &Path) -> Result<T, Error> {
        let bytes = self.read(path)?;
        let parsed = json::decode(&bytes).and_then(|text| json::parse(&text));
        parsed.map_err(Error::unreadable(path))
    }

    /// A rename would replace a read-only file without complaint.
    pub fn check_writable(&self, path: &Path) -> Result<(), Error> {
        if self.metadata(path).is_ok_and(|metadata| metadata.is_read_only) {
            let cause = io::Error::new(ErrorKind::PermissionDenied, "the file is read-only");
            return Err(Error::Io(FileAction::Write, self.resolve(path), cause));
        }
        Ok(())
    }

    pub fn write(&self, path: &Path, bytes: &[u8], mode: WriteMode) -> Result<(), Error> {
        self.replace(path, bytes, mode).map_err(|mut cause| {
            // Excel keeps this file beside a workbook while it has that open.
            let excels_mark = path.with_file_name(format!("~${}", file_name(path)));
            let is_held = matches!(cause.kind(), ErrorKind::ResourceBusy | ErrorKind::PermissionDenied);
            if is_held && self.exists(&excels_mark) {
                cause = io::Error::new(cause.kind(), "it is open in Excel. Close it there, and try again");
            }
            Error::Io(FileAction::Write, path.to_owned(), cause)
        })
    }

    /// For what only takes room if it stays.
    pub fn remove_if_possible(&self, path: &Path) {
        let _ = self.remove(path);
    }

    /// Removes what killed writes have left of the files in `folder` whose names start with `start`.
    pub fn remove_temporaries(&self, folder: &Path, start: &str) {
        for path in self.files_in(folder) {
            let name = file_name(&path);
            if name.starts_with(&format!(".{start}")) && name.ends_with(TEMPORARY_ENDING) {
                self.remove_if_possible(&path);
            }
        }
    }

    pub fn lock(&self, guarded: &Path, patience: Duration) -> Result<Lock, Error> {
        self.lock_file(&lock_path(guarded), patience)
            .map_err(|cause| match cause.kind() {
                ErrorKind::WouldBlock => Error::Locked(guarded.to_owned()),
                _ => Error::Io(FileAction::Write, guarded.to_owned(), cause),
            })
    }

    fn sorted_entries(&self, folder: &Path) -> io::Result<Vec<FolderEntry>> {
        let mut entries = self.list(folder)?;
        entries.retain(|entry| !is_macos_companion(entry));
        entries.sort_by(|one, other| one.name.cmp(&other.name));
        Ok(entries)
    }

    /// What a folder holds, in order of name. One that cannot be listed holds nothing.
    pub fn files_in(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = self.sorted_entries(folder).unwrap_or_default();
        entries.into_iter().map(|entry| folder.join(entry.name)).collect()
    }

    pub fn json_files(&self, folder: &Path) -> Vec<PathBuf> {
        let mut files = self.files_in(folder);
        files.retain(|path| path.extension().is_some_and(|ending| ending == "json"));
        files
    }

    /// Every file anywhere below a folder, in order of name.
    pub fn files_below(&self, folder: &Path) -> Result<Vec<PathBuf>, Error> {
        let mut files = Vec::new();
        for entry in self
            .sorted_entries(folder)
            .map_err(Error::io(FileAction::Read, folder))?
        {
            let path = folder.join(entry.name);
            if entry.is_folder {
                files.extend(self.files_below(&path)?);
            } else {
                files.push(path);
            }
        }
        Ok(files)
    }

    /// Those with one of these endings, in any case.
    pub fn files_below_ending_in(&self, folder: &Path, endings: &[&str]) -> Result<Vec<PathBuf>, Error> {
        let mut files = self.files_below(folder)?;
        files.retain(|path| {
            let ending = path.extension().unwrap_or_default();
            endings.iter().any(|wanted| ending.eq_ignore_ascii_case(wanted)) && self.is_file(path)
        });
        Ok(files)
    }
}
