//! Bounded reads and atomic writes.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use atomic_write_file::AtomicWriteFile;

use super::{Error, Operation};
use crate::notation::bytes::decode;
use crate::notation::json::{MAX_BYTES, ParseError};

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// The whole of a file, or of standard input for `-`, if it is within the size limit.
pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    if is_standard_input(path) {
        return read_bounded(io::stdin(), 0, path);
    }
    let file = File::open(path).map_err(Error::io(Operation::Read, path))?;
    let size = file.metadata().map_or(0, |meta| meta.len());
    read_bounded(file, size, path)
}

fn read_bounded(source: impl Read, expected_size: u64, path: &Path) -> Result<Vec<u8>, Error> {
    let too_large = || Error::Unreadable(path.to_owned(), ParseError::too_large());
    if expected_size > MAX_BYTES as u64 {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(expected_size as usize);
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
    Ok(decode(&read(path)?).into_owned())
}

/// The file that a path really means, even before it exists. Replacing a link itself would cut it.
pub fn resolve(path: &Path) -> PathBuf {
    dunce::simplified(&canonical(path)).to_owned()
}

/// The same, but on Windows with the `\\?\` in front that nobody wants to read.
pub fn canonical(path: &Path) -> PathBuf {
    let mut path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    for _ in 0..MOST_LINKS {
        match (fs::read_link(&path), path.parent()) {
            (Ok(target), Some(folder)) => path = folder.join(target),
            _ => break,
        }
    }
    for above in path.ancestors() {
        if let (Ok(real), Ok(rest)) = (above.canonicalize(), path.strip_prefix(above)) {
            // Joining an empty remainder leaves a trailing separator, which collecting drops.
            return real.join(rest).components().collect();
        }
    }
    path
}

pub fn make_folder_for(path: &Path) -> Result<(), Error> {
    let Some(folder) = path.parent() else { return Ok(()) };
    fs::create_dir_all(folder).map_err(Error::io(Operation::CreateFolder, folder))
}

/// A rename would replace a read-only file without complaint.
pub fn check_writable(path: &Path) -> Result<(), Error> {
    if fs::metadata(path).is_ok_and(|meta| meta.permissions().readonly()) {
        let cause = io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only");
        return Err(Error::Io(Operation::Write, resolve(path), cause));
    }
    Ok(())
}

/// Afterwards the file holds the old bytes or the new, even across a power cut. It keeps its permissions.
pub fn write_durably(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    write_with(&AtomicWriteFile::options(), path, bytes)
}

/// The same, for a copy of the user's work, which nobody else may read whatever the original allows.
pub fn write_private_durably(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut options = AtomicWriteFile::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    write_with(&options, path, bytes)
}

fn write_with(options: &atomic_write_file::OpenOptions, path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let path = &resolve(path);
    make_folder_for(path)?;
    check_writable(path)?;
    let write = || {
        let mut file = options.open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(Error::io(Operation::Write, path))
}

/// Atomic and private, but without waiting for the disk: for Kitsmith's own files, which are written often.
pub fn write_quickly(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    make_folder_for(path)?;
    let temporary = path.with_extension(format!("{}.tmp", std::process::id()));
    let mut options = File::options();
    options.create(true).truncate(true).write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let written = options.open(&temporary).and_then(|mut file| file.write_all(bytes));
    written.and_then(|()| fs::rename(&temporary, path)).map_err(|cause| {
        let _ = fs::remove_file(&temporary);
        Error::Io(Operation::Write, path.to_owned(), cause)
    })
}

/// What a folder holds, in order of name. One that cannot be listed holds nothing.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else {
        return Vec::new();
    };
    let mut files: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    files.sort();
    files
}

pub fn json_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = files_in(folder);
    files.retain(|path| path.extension().is_some_and(|end| end == "json"));
    files
}

/// The files with one of these endings, in any case, anywhere below a folder, in order of name.
pub fn files_below(folder: &Path, endings: &[&str]) -> Result<Vec<PathBuf>, Error> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let path = entry
            .map_err(|error| Error::Io(Operation::Read, folder.into(), error.into()))?
            .into_path();
        let ending = path.extension().unwrap_or_default();
        if endings.iter().any(|wanted| ending.eq_ignore_ascii_case(wanted)) && path.is_file() {
            files.push(path);
        }
    }
    Ok(files)
}

/// The date and size of a file.
pub type Stamp = Option<(SystemTime, u64)>;

pub fn stamp(path: &Path) -> Stamp {
    let meta = path.metadata().ok()?;
    Some((meta.modified().ok()?, meta.len()))
}
