//! The real file system, with its memory sticks, shared folders and virus scanners.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, UNIX_EPOCH};

use crate::store::storage::{
    FileType, FolderEntry, Lock, Metadata, Storage, TEMPORARY_ENDING, WriteMode, file_name, is_standard_input,
};

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;
/// For a sync client or a virus scanner to let go of a file: about a second in all.
const RETRY_PAUSES_MS: [u64; 7] = [5, 15, 30, 60, 120, 250, 500];

pub struct Disk;

/// Windows lets nobody replace a file that another program has open, and at times nobody read it.
fn is_held_open(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    cfg!(windows)
        && matches!(
            error.raw_os_error(),
            Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION)
        )
}

fn retry_while<T>(is_passing: fn(&io::Error) -> bool, mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for pause in RETRY_PAUSES_MS {
        match attempt() {
            Err(error) if is_passing(&error) => std::thread::sleep(Duration::from_millis(pause)),
            result => return result,
        }
    }
    attempt().map_err(|error| {
        if is_passing(&error) {
            let cause = format!("another program, such as Excel, may have it open: {error}");
            return io::Error::new(ErrorKind::ResourceBusy, cause);
        }
        error
    })
}

/// Tries the likely case first: the folder is there.
fn in_its_folder<T>(path: &Path, attempt: impl Fn() -> io::Result<T>) -> io::Result<T> {
    match (attempt(), path.parent()) {
        (Err(error), Some(folder)) if error.kind() == ErrorKind::NotFound => {
            make_folder(folder)?;
            attempt()
        }
        (result, _) => result,
    }
}

fn make_folder(folder: &Path) -> io::Result<()> {
    let missing: Vec<&Path> = folder.ancestors().take_while(|above| !above.exists()).collect();
    fs::create_dir_all(folder)?;
    for made in missing {
        flush_folder_of(made);
    }
    Ok(())
}

/// Makes a new name last through a power cut. Some shared folders cannot, and the file is in place all the same.
fn flush_folder_of(path: &Path) {
    if cfg!(unix)
        && let Some(Ok(folder)) = path.parent().map(File::open)
    {
        let _ = folder.sync_all();
    }
}

/// `like` is the file whose permissions it takes, as far as the disk has any.
#[cfg(unix)]
fn create(path: &Path, is_private: bool, like: Option<&fs::Metadata>) -> io::Result<File> {
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};
    let mode = if is_private || like.is_some() { 0o600 } else { 0o666 };
    let file = File::options().write(true).create_new(true).mode(mode).open(path)?;
    if let Some(like) = like {
        let _ = fchown(&file, Some(like.uid()), Some(like.gid())).or_else(|_| fchown(&file, None, Some(like.gid())));
        let _ = file.set_permissions(like.permissions());
    }
    Ok(file)
}

/// A new file takes its folder's permissions.
#[cfg(not(unix))]
fn create(path: &Path, _is_private: bool, _like: Option<&fs::Metadata>) -> io::Result<File> {
    File::create_new(path)
}

/// Such as `NUL`, which has no metadata to tell it by. Its absolute path is `\\.\NUL`.
fn is_windows_device(path: &Path) -> bool {
    cfg!(windows)
        && std::path::absolute(path)
            .is_ok_and(|path| path.parent().is_none() && path.to_string_lossy().starts_with(r"\\.\"))
}

fn open_lock(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.create(true).truncate(false).write(true);
    // A leading dot hides nothing there.
    #[cfg(windows)]
    {
        const HIDDEN: u32 = 2;
        std::os::windows::fs::OpenOptionsExt::attributes(&mut options, HIDDEN);
    }
    match in_its_folder(path, || options.open(path)) {
        // Another user has left it behind. A lock needs no right to write.
        Err(error) if error.kind() == ErrorKind::PermissionDenied && path.exists() => File::open(path),
        result => result,
    }
}

/// Fills a temporary file in `folder`, and renames it to `path`.
fn replace_from(folder: &Path, path: &Path, bytes: &[u8], mode: WriteMode) -> io::Result<()> {
    let name = file_name(path);
    // A long name must leave room for the ending.
    let name = &name[..name.floor_char_boundary(200)];
    let temporary = folder.join(format!(".{name}.{}{TEMPORARY_ENDING}", std::process::id()));
    let is_private = matches!(mode, WriteMode::Private | WriteMode::PrivateUnflushed);
    let is_flushed = mode != WriteMode::PrivateUnflushed;
    let old = if is_private { None } else { path.metadata().ok() };
    let write = || {
        let create = || create(&temporary, is_private, old.as_ref());
        let mut file = match in_its_folder(&temporary, create) {
            // A killed process had this one's id.
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                fs::remove_file(&temporary).and_then(|()| create())?
            }
            result => result?,
        };
        file.write_all(bytes)?;
        if is_flushed
            && let Err(error) = file.sync_all()
            && !matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported)
        {
            return Err(error);
        }
        drop(file);
        retry_while(is_held_open, || in_its_folder(path, || fs::rename(&temporary, path)))
    };
    let result = write();
    match result {
        Ok(()) if is_flushed => flush_folder_of(path),
        Ok(()) => {}
        Err(_) => drop(fs::remove_file(&temporary)),
    }
    result
}

impl Storage for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        if is_standard_input(path) {
            return Ok(Box::new(io::stdin()));
        }
        // Windows denies access to a folder, which would pass for a file that is held open.
        if cfg!(windows) && path.is_dir() {
            return Err(ErrorKind::IsADirectory.into());
        }
        Ok(Box::new(retry_while(is_held_open, || File::open(path))?))
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        if is_standard_input(path) {
            return Err(ErrorKind::NotFound.into());
        }
        let metadata = path.metadata()?;
        let file_type = if metadata.is_file() {
            FileType::File
        } else if metadata.is_dir() {
            FileType::Folder
        } else {
            FileType::Other
        };
        let modified = metadata.modified().unwrap_or(UNIX_EPOCH);
        Ok(Metadata {
            file_type,
            size: metadata.len(),
            modified: modified.duration_since(UNIX_EPOCH).unwrap_or_default(),
            is_read_only: metadata.permissions().readonly(),
        })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<FolderEntry>> {
        let mut entries = Vec::new();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            entries.push(FolderEntry {
                name: entry.file_name(),
                is_folder: entry.file_type().is_ok_and(|file_type| file_type.is_dir()),
            });
        }
        Ok(entries)
    }

    fn replace(&self, path: &Path, bytes: &[u8], mode: WriteMode) -> io::Result<()> {
        let path = match mode {
            WriteMode::Private | WriteMode::PrivateUnflushed => path.to_owned(),
            // A device or a pipe is written to, not replaced.
            _ if is_windows_device(path) || path.exists() && !path.is_file() => {
                return File::options().write(true).open(path)?.write_all(bytes);
            }
            // Replacing a link itself would cut it.
            _ => self.canonical(path),
        };
        // On Windows the file would keep the permissions of the folder that it was made in.
        if let WriteMode::UserFileStagedIn(folder) = mode
            && cfg!(unix)
            && replace_from(folder, &path, bytes, mode).is_ok()
        {
            return Ok(());
        }
        replace_from(path.parent().unwrap_or(&path), &path, bytes, mode)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        retry_while(is_held_open, || fs::rename(from, to))?;
        // Other folders are removed once this one is in place.
        if to.is_dir() {
            flush_folder_of(to);
        }
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        if path.is_dir() {
            retry_while(is_held_open, || fs::remove_dir_all(path))
        } else {
            retry_while(is_held_open, || fs::remove_file(path))
        }
    }

    fn lock_file(&self, path: &Path, patience: Duration) -> io::Result<Lock> {
        let file = retry_while(is_held_open, || open_lock(path))?;
        let start = Instant::now();
        loop {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) if start.elapsed() >= patience => {
                    return Err(ErrorKind::WouldBlock.into());
                }
                // The longer the wait, the less often it looks.
                Err(TryLockError::WouldBlock) => {
                    std::thread::sleep(
                        (start.elapsed() / 10).clamp(Duration::from_millis(2), Duration::from_millis(50)),
                    );
                }
                // Some shared folders have no locks. A save still checks that the file is as it was read.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(Box::new(file)),
            }
        }
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        let mut path = self.absolute(path);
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

    fn user_folder(&self) -> Option<PathBuf> {
        std::env::home_dir()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_denied(error: &io::Error) -> bool {
        error.kind() == ErrorKind::PermissionDenied
    }

    /// How it went, and how many attempts were made.
    fn failing(times: usize, kind: ErrorKind) -> (io::Result<()>, usize) {
        let mut attempts = 0;
        let result = retry_while(is_denied, || {
            attempts += 1;
            if attempts <= times { Err(kind.into()) } else { Ok(()) }
        });
        (result, attempts)
    }

    #[test]
    fn a_file_that_is_held_for_a_moment_is_tried_again() {
        assert!(matches!(failing(3, ErrorKind::PermissionDenied), (Ok(()), 4)));
        assert!(matches!(failing(3, ErrorKind::StorageFull), (Err(_), 1)));
        let (result, attempts) = failing(usize::MAX, ErrorKind::PermissionDenied);
        assert_eq!(attempts, 8);
        assert!(
            result
                .unwrap_err()
                .to_string()
                .contains("another program, such as Excel")
        );
    }
}
