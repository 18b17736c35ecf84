//! A library's past, worked out from its log.
//!
//! Any moment is reached from the nearest whole copy, by making or inverting the changes in between. There are copies
//! on both sides of every step, so a damaged step costs no other.

use super::Store;
use super::log::{Details, Kind, Log, Operation, Step, Version};
use crate::model::Library;
use crate::notation;
use crate::roster::change::delta::Change;
use crate::roster::view::comparison::{Comparison, Summary};

pub(super) fn details(summaries: &[Summary], change: &Change) -> Details {
    // Our types have text keys only, so they always make JSON.
    Details {
        summaries: serde_json::to_vec(summaries).unwrap_or_default(),
        change: serde_json::to_vec(change).unwrap_or_default(),
    }
}

fn parse(bytes: &[u8]) -> Option<Library> {
    notation::library::parse(bytes).ok()
}

/// No sound change is empty.
pub(super) fn stored_change(log: &Log, step: &Step) -> Option<Change> {
    log.change(step).filter(|change: &Change| !change.is_empty())
}

/// The moments of a library. Moment `n` is just before `steps[n]`, and the last is after the newest step.
pub(super) struct Timeline<'a> {
    log: &'a Log,
    /// Oldest first.
    steps: Vec<Step>,
    /// The library at the last moment, if the caller has it.
    present: Option<&'a Library>,
}

impl<'a> Timeline<'a> {
    pub fn new(log: &'a Log, present: Option<&'a Library>) -> Self {
        let mut steps = log.steps();
        steps.reverse();
        Timeline { log, steps, present }
    }

    pub fn before(&self, id: u64) -> Option<Library> {
        self.at(self.steps.partition_point(|step| step.id < id))
    }

    pub fn after(&self, id: u64) -> Option<Library> {
        self.at(self.steps.partition_point(|step| step.id <= id))
    }

    fn at(&self, moment: usize) -> Option<Library> {
        self.rewound_to(moment).or_else(|| self.replayed_to(moment))
    }

    fn rewound_to(&self, moment: usize) -> Option<Library> {
        let (start, mut library) = (moment..=self.steps.len()).find_map(|at| Some((at, self.copy_at(at)?)))?;
        for step in self.steps[moment..start].iter().rev() {
            stored_change(self.log, step)?.inverse().apply(&mut library);
        }
        Some(library)
    }

    fn replayed_to(&self, moment: usize) -> Option<Library> {
        let (start, mut library) = (0..moment).rev().find_map(|at| Some((at, self.copy_at(at)?)))?;
        for step in &self.steps[start..moment] {
            stored_change(self.log, step)?.apply(&mut library);
        }
        Some(library)
    }

    fn copy_at(&self, moment: usize) -> Option<Library> {
        let operation = |index: usize| self.steps.get(index)?.operation.as_ref();
        let copy = |version: Option<&Version>| parse(&self.log.copy(version?)?);
        let on_its_own = if moment == self.steps.len() {
            self.present.cloned().or_else(|| copy_of_head(self.log))
        } else {
            copy(operation(moment).and_then(Operation::before))
        };
        on_its_own.or_else(|| match moment.checked_sub(1) {
            Some(earlier) => copy(operation(earlier)?.after()),
            // The first step may be damaged, and the version that it started from known all the same.
            None => copy(self.log.seen_just_before(self.steps.first()?.id)?.after()),
        })
    }
}

fn copy_of_head(log: &Log) -> Option<Library> {
    let latest = log.latest_copy();
    // With the newest operation damaged, nothing can confirm the copy, and nothing is better.
    let Some(head) = log.head() else { return parse(&latest?) };
    let version = head.after()?;
    let is_that_version = |bytes: &Vec<u8>| Version::of(bytes) == *version;
    parse(&latest.filter(is_that_version).or_else(|| log.copy(version))?)
}

/// The library after the newest operation. It is empty after a removal.
pub(super) fn head_library(log: &Log) -> Option<Library> {
    copy_of_head(log).or_else(|| Timeline::new(log, None).after(u64::MAX))
}

impl Store {
    pub fn log(&self) -> Log {
        self.home.log_of(&self.path)
    }

    /// The step in which the file went, if it is still gone.
    pub fn removal(&self) -> Option<Operation> {
        if self.home.storage.exists(&self.path) {
            return None;
        }
        self.log().head().filter(|head| head.kind == Kind::Removal)
    }

    /// The newest state that can stand in for a file which is damaged or gone.
    pub fn last_good_state(&self) -> Option<Library> {
        let log = self.log();
        let is_removed = log.head().is_some_and(|head| head.kind == Kind::Removal);
        if !is_removed && let Some(library) = head_library(&log) {
            return Some(library);
        }
        Timeline::new(&log, None).before(log.newest_step()?)
    }

    /// A step that has no sound change of its own is the difference between the moments on its two sides.
    pub fn change_of(&self, log: &Log, step: &Step) -> Option<Change> {
        stored_change(log, step).or_else(|| {
            let timeline = Timeline::new(log, None);
            Some(Change::between(&timeline.before(step.id)?, &timeline.after(step.id)?))
        })
    }

    pub fn summaries_of(&self, log: &Log, step: &Step) -> Vec<Summary> {
        let from_its_sides = || {
            let timeline = Timeline::new(log, None);
            let old = self.roster_to_compare(timeline.before(step.id)?);
            let new = self.roster_to_compare(timeline.after(step.id)?);
            Some(Comparison::between(old.judge(), new.judge()).summaries(new.judge()))
        };
        log.summaries(step.id).or_else(from_its_sides).unwrap_or_default()
    }
}
