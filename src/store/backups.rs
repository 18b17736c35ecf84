//! Rotating backups, and going back to one.
//!
//! Beside the dated ones there is a copy of the last save, so that a file which is damaged later loses nothing.
//! It is listed only while it differs from the library; otherwise "the newest backup" would undo nothing.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::{Error, Home, Operation, disk};
use crate::model::text::count;
use crate::notation;
use crate::roster::Refusal;

const LAST_SAVE: &str = "last-save";
const ROUTINE: &str = "routine";
const ROUTINE_EVERY: Duration = Duration::from_secs(600);
/// How many routine backups are kept, and how many of the others. Neither kind pushes out the other.
const KEPT: usize = 20;

#[derive(Clone, Debug)]
pub struct Backup {
    pub path: PathBuf,
    pub made: SystemTime,
    /// `before import`, `routine`, `last save`.
    pub reason: String,
}

impl Backup {
    fn dated(path: PathBuf) -> Option<Backup> {
        let (micros, reason) = path.file_stem()?.to_str()?.split_once('-')?;
        let made = UNIX_EPOCH.checked_add(Duration::from_micros(micros.parse().ok()?))?;
        Some(Backup {
            made,
            reason: reason.replace('-', " "),
            path,
        })
    }

    pub fn age(&self) -> String {
        match self.made.elapsed().unwrap_or_default().as_secs() {
            0..60 => "just now".into(),
            seconds @ 60..7200 => count(seconds / 60, "minute") + " ago",
            seconds @ 7200..172_800 => count(seconds / 3600, "hour") + " ago",
            seconds => count(seconds / 86_400, "day") + " ago",
        }
    }

    /// Its bytes, and how many records they hold in words; an error if it is damaged itself.
    pub fn read(&self) -> Result<(Vec<u8>, String), Error> {
        let bytes = disk::read(&self.path)?;
        let library = notation::library::parse(&bytes).map_err(Error::unreadable(&self.path))?;
        let size = count(library.places().count(), "record");
        Ok((bytes, size))
    }
}

impl Home {
    fn dated_backups(&self, library: &Path) -> Vec<Backup> {
        let mut backups: Vec<Backup> = disk::json_files(&self.folder_for("backups", library))
            .into_iter()
            .filter_map(Backup::dated)
            .collect();
        backups.sort_by_key(|backup| std::cmp::Reverse(backup.made));
        backups
    }

    fn last_save(&self, library: &Path) -> PathBuf {
        self.folder_for("backups", library)
            .join(LAST_SAVE)
            .with_extension("json")
    }

    /// Newest first.
    pub fn backups(&self, library: &Path) -> Vec<Backup> {
        let path = self.last_save(library);
        let differs = disk::read(&path).is_ok_and(|kept| disk::read(library).ok() != Some(kept));
        let made = path
            .metadata()
            .and_then(|meta| meta.modified())
            .ok()
            .filter(|_| differs);
        let last = made.map(|made| Backup {
            path,
            made,
            reason: LAST_SAVE.replace('-', " "),
        });
        last.into_iter().chain(self.dated_backups(library)).collect()
    }

    /// Backs up the bytes that are about to be replaced: always if there is a reason, and otherwise now and then.
    pub(super) fn back_up(&self, library: &Path, bytes: &[u8], reason: Option<&str>) -> Result<(), Error> {
        let older = self.dated_backups(library);
        let newest = older.first().map(|backup| backup.made);
        if reason.is_none() && newest.is_some_and(|made| made.elapsed().is_ok_and(|age| age < ROUTINE_EVERY)) {
            return Ok(());
        }
        // Later than the others even if the clock has been put back.
        let made = SystemTime::now().max(newest.map_or(UNIX_EPOCH, |made| made + Duration::from_micros(1)));
        let micros = made.duration_since(UNIX_EPOCH).unwrap_or_default().as_micros();
        let name = format!(
            "{micros}-{}.json",
            reason.map_or(ROUTINE.into(), |reason| format!("before-{reason}"))
        );
        disk::write_durably(&self.folder_for("backups", library).join(name), bytes)?;
        for backup in older
            .iter()
            .filter(|backup| (backup.reason == ROUTINE) == reason.is_none())
            .skip(KEPT - 1)
        {
            // One that cannot be removed only takes room.
            let _ = fs::remove_file(&backup.path);
        }
        Ok(())
    }

    /// The save itself has succeeded by now, so a failure here is not the user's to deal with.
    pub(super) fn note_save(&self, library: &Path, bytes: &[u8]) {
        if disk::write_quickly(&self.last_save(library), bytes).is_err() {
            let _ = fs::remove_file(self.last_save(library));
        }
    }

    /// Puts a backup in the library's place. What was there is backed up first or, if it cannot be read,
    /// copied to the path that is returned.
    pub fn restore(&self, library: &Path, backup: &Backup) -> Result<Option<PathBuf>, Error> {
        let real = disk::resolve(library);
        let _lock = disk::lock(&real)?;
        let (bytes, _) = backup.read()?;
        let current = disk::read(&real)
            .ok()
            .and_then(|old| Some((notation::library::parse(&old).ok()?, old)));
        let aside = match current {
            Some((old, _)) if old.is_admin() => return Err(Refusal::admin().into()),
            Some((_, old)) => self.back_up(library, &old, Some("restore")).map(|()| None)?,
            None if real.exists() => {
                let name = |n: usize| real.with_added_extension(format!("unreadable-{n}"));
                let aside = (1..).map(name).find(|path| !path.exists()).unwrap_or_default();
                let copy = || fs::copy(&real, &aside).and_then(|_| fs::File::open(&aside)?.sync_all());
                copy().map_err(Error::io(Operation::SetAside, library))?;
                Some(aside)
            }
            None => None,
        };
        disk::write_durably(&real, &bytes)?;
        self.note_save(library, &bytes);
        Ok(aside)
    }
}
