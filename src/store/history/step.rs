//! One step of a history, and its file, format 1.
//!
//! The file is three lines of JSON: the step, its summaries, and its change. A reader stops after the line that
//! it needs, so a large change costs nothing until it is taken back.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Fingerprint;
use crate::notation::json::MAX_BYTES;
use crate::roster::change::delta::Change;
use crate::roster::view::comparison::Summary;

pub const FORMAT: i64 = 1;

/// A change holds at most two whole libraries.
const LONGEST_FILE: u64 = 4 * MAX_BYTES as u64;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// The app or a command.
    Edit,
    Undo,
    Redo,
    /// The file was found changed.
    Outside,
    /// The file was found gone.
    Removal,
    /// The file was found changed, but what it held before is not known.
    Gap,
}

/// The numbers of the steps that undo and redo would reverse next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Next {
    pub undo: Option<u64>,
    pub redo: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub format: i64,
    /// From 1, in the order in which the steps were made.
    pub number: u64,
    /// In seconds since 1970.
    pub time: i64,
    pub origin: Origin,
    /// What was done; for an undo or a redo, what the step in question had done.
    pub subject: String,
    /// Of the library's file after it.
    pub result: Fingerprint,
    pub next: Next,
}

impl Step {
    pub fn label(&self) -> String {
        let subject = &self.subject;
        match self.origin {
            Origin::Undo => format!("Undid: {subject}"),
            Origin::Redo => format!("Redid: {subject}"),
            Origin::Edit | Origin::Outside | Origin::Removal | Origin::Gap => subject.clone(),
        }
    }
}

pub(super) fn file_text(step: &Step, summaries: &[Summary], change: &Change) -> String {
    // Our types have text keys only, so they always make JSON.
    let lines = [
        serde_json::to_string(step),
        serde_json::to_string(summaries),
        serde_json::to_string(change),
    ];
    lines.map(|line| line.unwrap_or_default() + "\n").concat()
}

/// `None` if the file is missing or damaged.
fn read_line<T: DeserializeOwned>(path: &Path, index: usize) -> Option<T> {
    let reader = BufReader::new(File::open(path).ok()?.take(LONGEST_FILE));
    serde_json::from_slice(&reader.split(b'\n').nth(index)?.ok()?).ok()
}

pub(super) fn read_step(path: &Path) -> Option<Step> {
    read_line::<Step>(path, 0).filter(|step| step.format == FORMAT && step.number > 0)
}

pub(super) fn read_summaries(path: &Path) -> Option<Vec<Summary>> {
    read_line(path, 1)
}

pub(super) fn read_change(path: &Path) -> Option<Change> {
    read_line(path, 2)
}
