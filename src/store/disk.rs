//! Bounded reads, atomic writes and locks.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::{Error, Operation};
use crate::notation::json::{MAX_BYTES, ParseError};

/// The whole of a file, or of standard input for `-`, if it is within the size limit.
pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let too_large = || Error::Unreadable(path.to_owned(), ParseError::too_large());
    let (source, size): (Box<dyn Read>, u64) = if path == Path::new("-") {
        (Box::new(io::stdin()), 0)
    } else {
        let file = File::open(path).map_err(Error::io(Operation::Read, path))?;
        let size = file.metadata().map_or(0, |meta| meta.len());
        (Box::new(file), size)
    };
    if size > MAX_BYTES as u64 {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(size as usize);
    source
        .take(MAX_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(Error::io(Operation::Read, path))?;
    if bytes.len() > MAX_BYTES {
        Err(too_large())
    } else {
        Ok(bytes)
    }
}

pub fn read_text(path: &Path) -> Result<String, Error> {
    crate::notation::json::decode(&read(path)?)
        .map(Into::into)
        .map_err(Error::unreadable(path))
}

/// Like `read`, with `None` for a file that is not there.
pub fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>, Error> {
    match read(path) {
        Err(Error::Io(_, _, cause)) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

/// The file that a path really means, even before it exists. Replacing a link itself would cut it.
pub fn resolve(path: &Path) -> PathBuf {
    let mut path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    for _ in 0..40 {
        match (fs::read_link(&path), path.parent()) {
            (Ok(target), Some(folder)) => path = folder.join(target),
            _ => break,
        }
    }
    let real = path
        .ancestors()
        .find_map(|above| Some(above.canonicalize().ok()?.join(path.strip_prefix(above).ok()?)));
    // Joining an empty remainder leaves a trailing separator, which collecting drops.
    real.map_or(path, |real| real.components().collect())
}

pub fn make_folder_for(path: &Path) -> Result<(), Error> {
    path.parent().map_or(Ok(()), |folder| {
        fs::create_dir_all(folder).map_err(Error::io(Operation::CreateFolder, folder))
    })
}

/// Afterwards the file holds the old bytes or the new, even across a power cut.
pub fn write_durably(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let path = &resolve(path);
    make_folder_for(path)?;
    let write = || {
        // A rename would replace a read-only file without complaint.
        if fs::metadata(path).is_ok_and(|meta| meta.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(Error::io(Operation::Write, path))
}

/// Atomic, but without waiting for the disk: for small files that are written on every key.
pub fn write_quickly(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    make_folder_for(path)?;
    let temporary = path.with_extension(format!("{}.tmp", std::process::id()));
    fs::write(&temporary, bytes)
        .and_then(|()| fs::rename(&temporary, path))
        .map_err(|cause| {
            let _ = fs::remove_file(&temporary);
            Error::Io(Operation::Write, path.to_owned(), cause)
        })
}

/// The lock file for `path`. It is a file of its own, because replacing a file voids a lock on it.
pub fn lock_path(path: &Path) -> PathBuf {
    path.with_file_name(format!(".{}.lock", path.file_name().unwrap_or_default().display()))
}

pub fn open_lock(path: &Path) -> Result<File, Error> {
    make_folder_for(path)?;
    File::options()
        .create(true)
        .truncate(false)
        .write(true)
        .open(lock_path(path))
        .map_err(Error::io(Operation::Write, path))
}

/// Waits for the lock, which lasts until the file is dropped.
pub fn lock(path: &Path) -> Result<File, Error> {
    let lock = open_lock(path)?;
    lock.lock().map_err(Error::io(Operation::Lock, path))?;
    Ok(lock)
}

/// The `.json` files of a folder, in order of name. A folder that cannot be listed has none.
pub fn json_files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let mut files: Vec<PathBuf> = entries
        .filter(|path| path.extension().is_some_and(|end| end == "json"))
        .collect();
    files.sort();
    files
}
