//! A computer in memory: its files, its locks and its clock, and the accidents that a test can arrange for it.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::rc::{Rc, Weak};
use std::time::Duration;

use crate::host::Disk;
use crate::store::clock::Clock;
use crate::store::storage::{FileType, FolderEntry, Lock, Metadata, WriteMode};
use crate::store::{Home, Storage};

/// The data directory, which is the working folder too.
pub const DATA: &str = "/data";

#[derive(Clone)]
pub struct MemoryFile {
    pub bytes: Vec<u8>,
    pub modified: u64,
    pub is_read_only: bool,
    is_flushed: bool,
}

#[derive(Clone, Default)]
pub struct Computer {
    pub files: RefCell<BTreeMap<PathBuf, MemoryFile>>,
    folders: RefCell<BTreeSet<PathBuf>>,
    locks: RefCell<BTreeMap<PathBuf, Weak<()>>>,
    writes: Cell<u64>,
    /// In seconds since 1970. It moves only when it is told to.
    pub time: Cell<i64>,
    /// After this many more changes to its files, none succeeds: the process has been killed.
    pub changes_left: Cell<Option<usize>>,
    /// After this many more writes, every write fails with this error. Renaming and removing still work.
    pub writes_left: Cell<Option<(usize, ErrorKind)>>,
}

impl Computer {
    /// At 09:30 on 14 March 2024.
    pub fn new() -> Rc<Computer> {
        let computer = Computer::default();
        computer.time.set(1_710_408_600);
        computer.make_folder(DATA);
        Rc::new(computer)
    }

    pub fn home(self: &Rc<Self>) -> Home {
        Home::open(Path::new(DATA), self.clone(), self.clone())
    }

    pub fn storage(&self) -> &dyn Storage {
        self
    }

    pub fn make_folder(&self, folder: impl AsRef<Path>) {
        let folder = self.absolute(folder.as_ref());
        self.folders.borrow_mut().extend(folder.ancestors().map(Path::to_owned));
    }

    /// As another program would write it.
    pub fn put(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        self.replace(path.as_ref(), bytes.as_ref(), WriteMode::UserFile)
            .unwrap();
    }

    /// Copies a folder of `tests/fixtures`.
    #[cfg_attr(not(unix), allow(dead_code, reason = "it serves only the migration's tests"))]
    pub fn put_fixture(&self, fixture: &str, to: &str) {
        let disk: &dyn Storage = &Disk;
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/fixtures")
            .join(fixture);
        for path in disk.files_below(&folder).unwrap() {
            let inner = path.strip_prefix(&folder).unwrap();
            self.put(Path::new(to).join(inner), disk.read(&path).unwrap());
        }
    }

    pub fn bytes(&self, path: impl AsRef<Path>) -> Vec<u8> {
        self.storage().read(path.as_ref()).unwrap()
    }

    pub fn text(&self, path: impl AsRef<Path>) -> String {
        String::from_utf8(self.bytes(path)).unwrap()
    }

    pub fn has(&self, path: impl AsRef<Path>) -> bool {
        self.storage().exists(path.as_ref())
    }

    pub fn delete(&self, path: impl AsRef<Path>) {
        self.remove(path.as_ref()).unwrap();
    }

    /// The one folder inside this one.
    pub fn only_folder_in(&self, folder: &str) -> PathBuf {
        let [only] = self
            .storage()
            .files_in(&self.absolute(Path::new(folder)))
            .try_into()
            .unwrap();
        only
    }

    /// What was not flushed is left empty.
    pub fn cut_the_power(&self) {
        for file in self.files.borrow_mut().values_mut().filter(|file| !file.is_flushed) {
            file.bytes.clear();
        }
    }

    fn count_change(&self) -> io::Result<()> {
        match self.changes_left.get() {
            Some(0) => return Err(io::Error::other("killed")),
            Some(left) => self.changes_left.set(Some(left - 1)),
            None => {}
        }
        Ok(())
    }

    /// Takes out a file, or a folder and all that it holds.
    fn take(&self, path: &Path) -> io::Result<(BTreeMap<PathBuf, MemoryFile>, Vec<PathBuf>)> {
        self.metadata(path)?;
        self.count_change()?;
        let (mut files, mut folders) = (self.files.borrow_mut(), self.folders.borrow_mut());
        Ok((
            files.extract_if(.., |file, _| file.starts_with(path)).collect(),
            folders.extract_if(.., |folder| folder.starts_with(path)).collect(),
        ))
    }
}

impl Clock for Computer {
    fn now(&self) -> i64 {
        self.time.get()
    }

    fn utc_offset(&self, _: i64) -> i64 {
        0
    }
}

impl Storage for Computer {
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
            name: path.file_name().unwrap().to_owned(),
            is_folder,
        };
        Ok(entries.into_iter().map(entry).collect())
    }

    fn replace(&self, path: &Path, bytes: &[u8], mode: WriteMode) -> io::Result<()> {
        let path = self.absolute(path);
        match self.writes_left.get() {
            Some((0, error)) => return Err(error.into()),
            Some((left, error)) => self.writes_left.set(Some((left - 1, error))),
            None => {}
        }
        let is_below_a_file = path
            .ancestors()
            .skip(1)
            .any(|above| self.files.borrow().contains_key(above));
        if is_below_a_file || self.folders.borrow().contains(&path) {
            return Err(ErrorKind::NotADirectory.into());
        }
        self.count_change()?;
        self.make_folder(path.parent().unwrap());
        self.writes.set(self.writes.get() + 1);
        let file = MemoryFile {
            bytes: bytes.to_owned(),
            modified: self.writes.get(),
            is_read_only: false,
            is_flushed: mode != WriteMode::PrivateUnflushed,
        };
        self.files.borrow_mut().insert(path, file);
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let (from, to) = (self.absolute(from), self.absolute(to));
        if self.list(&to).is_ok_and(|entries| !entries.is_empty()) {
            return Err(ErrorKind::DirectoryNotEmpty.into());
        }
        let moved = |path: PathBuf| self.absolute(&to.join(path.strip_prefix(&from).unwrap()));
        let (files, folders) = self.take(&from)?;
        self.folders.borrow_mut().extend(folders.into_iter().map(moved));
        let files = files.into_iter().map(|(path, file)| (moved(path), file));
        self.files.borrow_mut().extend(files);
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
        Some("/user".into())
    }
}
