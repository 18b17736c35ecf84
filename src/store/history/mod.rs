//! A library's history: a folder with a file for each step, and a copy of the library after the newest.
//!
//! A step counts once the head has moved to it. It is written before the library and the head after, so whenever
//! a process dies, the next one can tell whether the step took place.

mod head;
mod moved;
mod step;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use head::{Fingerprint, Head};
pub(super) use moved::adopt;
pub use step::{FORMAT, Next, Origin, Step};

use super::home::Shelf;
use super::lock::{self, Lock};
use super::{Error, Home, disk};
use crate::model::Library;
use crate::notation;
use crate::roster::Refusal;
use crate::roster::change::delta::Change;
use crate::roster::view::comparison::Summary;

pub const MOST_STEPS: u64 = 2000;
pub const MOST_BYTES: u64 = 256 << 20;
/// Adding up the steps' sizes waits for this many steps, or for one that is large.
const PRUNE_EVERY: u64 = 100;
const LARGE_STEP: usize = 64 << 10;
/// The file that names the library's path.
const OWNER: &str = "library.txt";

pub struct History {
    folder: PathBuf,
    /// The library's path, from the data directory where it can be.
    owner: PathBuf,
}

impl History {
    pub fn of(home: &Home, library: &Path) -> History {
        History {
            folder: home.folder_for(Shelf::History, library),
            owner: home.inside(&disk::resolve(library)).to_owned(),
        }
    }

    pub fn exists(&self) -> bool {
        self.folder.exists()
    }

    pub(super) fn lock(&self, patience: Duration) -> Result<Lock, Error> {
        lock::within(patience, &self.folder.join("steps"))
    }

    fn step_path(&self, number: u64) -> PathBuf {
        self.folder.join("steps").join(format!("{number}.jsonl"))
    }

    pub fn head(&self) -> Option<Head> {
        let files = disk::files_in(&self.folder);
        let heads = files
            .iter()
            .filter_map(|path| Head::from_file_name(path.file_name()?.to_str()?));
        heads.max_by_key(|head| head.step)
    }

    /// The library after the newest step; `None` if that copy is missing or damaged.
    pub fn state(&self) -> Option<Library> {
        let head = self.head()?;
        let bytes = disk::read(&self.folder.join(head.file_name())).ok()?;
        if !head.is_removed && !head.was(&bytes) {
            return None;
        }
        notation::library::parse(&bytes).ok()
    }

    /// The number of every step's file, in order. One past the head may be among them.
    pub(super) fn stored_numbers(&self) -> Vec<u64> {
        let files = disk::files_in(&self.folder.join("steps"));
        let number = |path: &PathBuf| path.file_name()?.to_str()?.strip_suffix(".jsonl")?.parse::<u32>().ok();
        let mut numbers: Vec<u64> = files.iter().filter_map(number).map(u64::from).collect();
        numbers.sort_unstable();
        numbers
    }

    /// The numbers of the steps that are kept, newest first. Those of damaged and missing ones are among them.
    pub fn numbers(&self) -> Vec<u64> {
        let (Some(head), Some(&oldest)) = (self.head(), self.stored_numbers().first()) else {
            return Vec::new();
        };
        (oldest..=head.step)
            .rev()
            .take((MOST_STEPS + PRUNE_EVERY) as usize)
            .collect()
    }

    /// `None` if it is damaged or no longer kept.
    pub fn step(&self, number: u64) -> Option<Step> {
        step::read_step(&self.step_path(number)).filter(|step| step.number == number)
    }

    pub fn newest_step(&self) -> Option<Step> {
        self.step(self.head()?.step)
    }

    /// The newest step, if the file went in it and nothing has been saved since.
    pub fn removal(&self) -> Option<Step> {
        let head = self.head().filter(|head| head.is_removed)?;
        self.step(head.step).filter(|step| step.origin == Origin::Removal)
    }

    /// The library as its file last had it, with the number of the step that it is after.
    pub fn last_on_disk(&self) -> Option<(u64, Library)> {
        let mut library = self.state()?;
        let number = match self.removal() {
            Some(removal) => removal.number - 1,
            None => self.head()?.step,
        };
        self.rewind(&mut library, number).ok()?;
        Some((number, library))
    }

    /// It reads every step.
    pub fn is_damaged(&self) -> bool {
        self.numbers()
            .into_iter()
            .any(|number| self.step(number).is_none_or(|step| step.origin == Origin::Gap))
    }

    /// What undo and redo would do after this step.
    pub fn next_after(&self, number: u64) -> Next {
        self.step(number).map(|step| step.next).unwrap_or_default()
    }

    pub fn summaries(&self, number: u64) -> Vec<Summary> {
        step::read_summaries(&self.step_path(number)).unwrap_or_default()
    }

    /// A step with its change, to take back.
    pub fn change(&self, number: u64) -> Result<(Step, Change), Refusal> {
        match (self.step(number), step::read_change(&self.step_path(number))) {
            // No sound step is empty, but a gap's is, and so is a line that is out of place.
            (Some(step), Some(change)) if !change.is_empty() => Ok((step, change)),
            _ => Err(Refusal::Because(
                "That part of the history is damaged or missing.".into(),
            )),
        }
    }

    /// Turns the library after the newest step into the one after step `number`.
    pub fn rewind(&self, library: &mut Library, number: u64) -> Result<(), Refusal> {
        let newest = self.head().map_or(0, |head| head.step);
        for later in (number + 1..=newest).rev() {
            let Ok((_, change)) = self.change(later) else {
                let reason = "A later part of the history is damaged or missing, so that moment cannot be reached whole. \
                              Single steps can still be taken back.";
                return Err(Refusal::Because(reason.into()));
            };
            change.inverse().apply(library);
        }
        Ok(())
    }

    /// Writes a step's file. It does not count until the head moves to it.
    pub(super) fn write_step(&self, step: &Step, summaries: &[Summary], change: &Change) -> Result<(), Error> {
        disk::write_quickly(
            &self.step_path(step.number),
            step::file_text(step, summaries, change).as_bytes(),
        )
    }

    /// `state` is the text of the library after the head's step.
    pub(super) fn move_head(&self, head: Head, state: &[u8]) -> Result<(), Error> {
        let current = self.folder.join(head.file_name());
        disk::write_quickly(&current, state)?;
        for path in disk::files_in(&self.folder) {
            let is_earlier_copy = path.extension().is_some_and(|end| end == "json" || end == "tmp");
            if is_earlier_copy && path != current {
                // The highest number wins, so one that stays only takes room.
                let _ = fs::remove_file(path);
            }
        }
        let is_large = self
            .step_path(head.step)
            .metadata()
            .is_ok_and(|meta| meta.len() > LARGE_STEP as u64);
        if is_large || head.step.is_multiple_of(PRUNE_EVERY) {
            self.prune(head.step, MOST_STEPS, MOST_BYTES);
        }
        if self.folder.join(OWNER).exists() {
            Ok(())
        } else {
            self.note_owner()
        }
    }

    fn note_owner(&self) -> Result<(), Error> {
        disk::write_quickly(&self.folder.join(OWNER), self.owner.to_string_lossy().as_bytes())
    }

    /// Drops the oldest steps past either limit. The newest always stays.
    pub(super) fn prune(&self, newest: u64, most_steps: u64, most_bytes: u64) {
        let mut bytes = 0;
        for number in self
            .stored_numbers()
            .into_iter()
            .rev()
            .filter(|number| *number <= newest)
        {
            let path = self.step_path(number);
            bytes += path.metadata().map_or(0, |meta| meta.len());
            if number < newest && (newest - number >= most_steps || bytes > most_bytes) {
                let _ = fs::remove_file(path);
            }
        }
    }
}
