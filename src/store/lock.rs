//! Locks between processes. Each is on a file of its own, because replacing a file voids a lock on it.

use std::fs::{File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::{Error, Operation, disk};

/// It is held until it is dropped.
pub struct Lock {
    _file: File,
}

pub fn path_for(guarded: &Path) -> PathBuf {
    guarded.with_file_name(format!(".{}.lock", guarded.file_name().unwrap_or_default().display()))
}

fn open(guarded: &Path) -> Result<File, Error> {
    disk::make_folder_for(guarded)?;
    let path = path_for(guarded);
    match File::options().create(true).truncate(false).write(true).open(&path) {
        Ok(file) => Ok(file),
        // Another user has left it behind. A lock needs no right to write.
        Err(cause) if cause.kind() == ErrorKind::PermissionDenied && path.exists() => {
            File::open(&path).map_err(Error::io(Operation::OpenLock, &path))
        }
        Err(cause) => Err(Error::Io(Operation::Write, guarded.to_owned(), cause)),
    }
}

/// `Error::Locked` if another process still has it after `patience`.
pub fn within(patience: Duration, guarded: &Path) -> Result<Lock, Error> {
    let file = open(guarded)?;
    let start = Instant::now();
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(Lock { _file: file }),
            Err(TryLockError::WouldBlock) if start.elapsed() < patience => std::thread::sleep(Duration::from_millis(2)),
            Err(TryLockError::WouldBlock) => return Err(Error::Locked(guarded.to_owned())),
            Err(TryLockError::Error(cause)) => return Err(Error::Io(Operation::Lock, guarded.to_owned(), cause)),
        }
    }
}

pub fn at_once(guarded: &Path) -> Result<Lock, Error> {
    within(Duration::ZERO, guarded)
}

pub fn however_long(guarded: &Path) -> Result<Lock, Error> {
    let file = open(guarded)?;
    file.lock().map_err(Error::io(Operation::Lock, guarded))?;
    Ok(Lock { _file: file })
}
