//! A computer in memory: its files, its locks and its clock, and the accidents that a test can arrange for it.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::io::{self, ErrorKind, Read};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use crate::host::Disk;
use crate::store::clock::Clock;
pub use crate::store::memory::DATA;
use crate::store::memory::MemoryStorage;
use crate::store::storage::{FolderEntry, Lock, Metadata, WriteMode};
use crate::store::{Home, Storage};

#[derive(Clone, Default)]
pub struct Computer {
    memory: MemoryStorage,
    unflushed: RefCell<BTreeSet<PathBuf>>,
    /// In seconds since 1970. It moves only when it is told to.
    pub time: Cell<i64>,
    /// After this many more changes to its files, none succeeds: the process has been killed.
    pub changes_left: Cell<Option<usize>>,
    /// After this many more writes, every write fails with this error. Renaming and removing still work.
    pub writes_left: Cell<Option<(usize, ErrorKind)>>,
}

impl Deref for Computer {
    type Target = MemoryStorage;

    fn deref(&self) -> &MemoryStorage {
        &self.memory
    }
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
        for path in self.unflushed.take() {
            if let Some(file) = self.files.borrow_mut().get_mut(&path) {
                file.bytes.clear();
            }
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
        self.memory.open(path)
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        self.memory.metadata(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<FolderEntry>> {
        self.memory.list(folder)
    }

    fn replace(&self, path: &Path, bytes: &[u8], mode: WriteMode) -> io::Result<()> {
        match self.writes_left.get() {
            Some((0, error)) => return Err(error.into()),
            Some((left, error)) => self.writes_left.set(Some((left - 1, error))),
            None => {}
        }
        self.count_change()?;
        if mode == WriteMode::PrivateUnflushed {
            self.unflushed.borrow_mut().insert(self.absolute(path));
        } else {
            self.unflushed.borrow_mut().remove(&self.absolute(path));
        }
        self.memory.replace(path, bytes, mode)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.metadata(from)?;
        self.count_change()?;
        self.memory.rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.metadata(path)?;
        self.count_change()?;
        self.memory.remove(path)
    }

    fn lock_file(&self, path: &Path, patience: Duration) -> io::Result<Lock> {
        self.memory.lock_file(path, patience)
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        self.memory.absolute(path)
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        self.memory.canonical(path)
    }

    fn user_folder(&self) -> Option<PathBuf> {
        Some("/user".into())
    }
}
