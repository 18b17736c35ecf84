//! Files in memory, for the web page and for tests.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::rc::{Rc, Weak};
use std::time::Duration;

use super::Storage;
use super::storage::{FileType, FolderEntry, Lock, Metadata, WriteMode};

/// The data directory, which is the working folder too.
pub const DATA: &str = "/data";

#[derive(Clone)]
pub struct MemoryFile {
    pub bytes: Vec<u8>,
    /// How many writes there had been, which serves for a date.
    modified: u64,
    pub is_read_only: bool,
}

#[derive(Clone, Default)]
pub struct MemoryStorage {
    pub files: RefCell<BTreeMap<PathBuf, MemoryFile>>,
    folders: RefCell<BTreeSet<PathBuf>>,
    locks: RefCell<BTreeMap<PathBuf, Weak<()>>>,
    writes: Cell<u64>,
    changes: RefCell<BTreeMap<PathBuf, bool>>,
}

impl MemoryStorage {
    pub fn make_folder(&self, folder: impl AsRef<Path>) {
        let folder = self.absolute(folder.as_ref());
        self.folders.borrow_mut().extend(folder.ancestors().map(Path::to_owned));
    }

    /// The files that were written or removed since the last call, each with whether that was to be flushed.
    pub fn take_changes(&self) -> BTreeMap<PathBuf, bool> {
        self.changes.take()
    }

    fn note_change(&self, path: &Path, is_flushed: bool) {
        *self.changes.borrow_mut().entry(path.to_owned()).or_default() |= is_flushed;
    }

    /// Takes out a file, or a folder and all that it holds.
    fn take(&self, path: &Path) -> io::Result<(BTreeMap<PathBuf, MemoryFile>, Vec<PathBuf>)> {
        self.metadata(path)?;
        let (mut files, mut folders) = (self.files.borrow_mut(), self.folders.borrow_mut());
        let taken: BTreeMap<PathBuf, MemoryFile> = files.extract_if(.., |file, _| file.starts_with(path)).collect();
        for file in taken.keys() {
            self.note_change(file, false);
        }
        Ok((
            taken,
            folders.extract_if(.., |folder| folder.starts_with(path)).collect(),
        ))
    }
}

impl Storage for MemoryStorage {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        let files = self.files.borrow();
        let file = files.get(&self.absolute(path)).ok_or(ErrorKind::NotFound)?;
        Ok(Box::new(Cursor::new(file.bytes.clone())))
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let path = self.absolute(path);
        match self.files.borrow().get(&path) {
            Some(file) => Ok(Metadata {
                file_type: FileType::File,
                size: file.bytes.len() as u64,
                modified: Duration::from_secs(file.modified),
                is_read_only: file.is_read_only,
            }),
            None if self.folders.borrow().contains(&path) => Ok(Metadata {
                file_type: FileType::Folder,
                size: 0,
                modified: Duration::ZERO,
                is_read_only: false,
            }),
            None => Err(ErrorKind::NotFound.into()),
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<FolderEntry>> {
        let folder = self.absolute(folder);
        let (files, folders) = (self.files.borrow(), self.folders.borrow());
        folders.get(&folder).ok_or(ErrorKind::NotFound)?;
        let inner_folders = folders.range(folder.clone()..).map(|path| (path, true));
        let mut entries: Vec<(&PathBuf, bool)> = inner_folders
            .take_while(|(path, _)| path.starts_with(&folder))
            .collect();
        let inner_files = files.range(folder.clone()..).map(|(path, _)| (path, false));
        entries.extend(inner_files.take_while(|(path, _)| path.starts_with(&folder)));
        entries.retain(|(path, _)| path.parent() == Some(&folder));
        let entry = |(path, is_folder): (&PathBuf, bool)| FolderEntry {
            name: path.file_name().unwrap_or_default().to_owned(),
            is_folder,
        };
        Ok(entries.into_iter().map(entry).collect())
    }

    fn replace(&self, path: &Path, bytes: &[u8], mode: WriteMode) -> io::Result<()> {
        let path = self.absolute(path);
        let is_below_a_file = path
            .ancestors()
            .skip(1)
            .any(|above| self.files.borrow().contains_key(above));
        if is_below_a_file || self.folders.borrow().contains(&path) {
            return Err(ErrorKind::NotADirectory.into());
        }
        self.make_folder(path.parent().ok_or(ErrorKind::IsADirectory)?);
        self.writes.set(self.writes.get() + 1);
        let file = MemoryFile {
            bytes: bytes.to_owned(),
            modified: self.writes.get(),
            is_read_only: false,
        };
        self.note_change(&path, mode != WriteMode::PrivateUnflushed);
        self.files.borrow_mut().insert(path, file);
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let (from, to) = (self.absolute(from), self.absolute(to));
        if self.list(&to).is_ok_and(|entries| !entries.is_empty()) {
            return Err(ErrorKind::DirectoryNotEmpty.into());
        }
        let moved = |path: PathBuf| self.absolute(&to.join(path.strip_prefix(&from).unwrap_or(&path)));
        let (files, folders) = self.take(&from)?;
        self.folders.borrow_mut().extend(folders.into_iter().map(moved));
        for (path, file) in files {
            let path = moved(path);
            self.note_change(&path, false);
            self.files.borrow_mut().insert(path, file);
        }
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.take(&self.absolute(path)).map(drop)
    }

    fn lock_file(&self, path: &Path, _patience: Duration) -> io::Result<Lock> {
        let mut locks = self.locks.borrow_mut();
        let holder = locks.entry(self.absolute(path)).or_default();
        if holder.strong_count() > 0 {
            return Err(ErrorKind::WouldBlock.into());
        }
        let lock = Rc::new(());
        *holder = Rc::downgrade(&lock);
        Ok(Box::new(lock))
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        let mut absolute = PathBuf::new();
        for component in Path::new(DATA).join(path).components() {
            if component == Component::ParentDir {
                absolute.pop();
            } else {
                absolute.push(component);
            }
        }
        absolute
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        self.absolute(path)
    }

    fn user_folder(&self) -> Option<PathBuf> {
        None
    }
}
