//! One entry of a log, and its file, format 1.
//!
//! The file's first line is the operation. A step of a library has two more: its summaries, and its change. A reader
//! stops after the line that it needs, so a large change costs nothing until it is taken back.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::model::lenient::is_default;
use crate::roster::view::comparison::Part;

pub const FORMAT: i64 = 1;

/// Names the content of a file by its hash.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Version(pub(in crate::store) String);

impl Version {
    pub fn of(bytes: &[u8]) -> Version {
        Version(format!("{:032x}", xxhash_rust::xxh3::xxh3_128(bytes)))
    }
}

/// The numbers are the ids of steps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Edit,
    Undo(u64),
    /// It reverses an undo.
    Redo(u64),
    /// It takes back that step alone.
    Revert(u64),
    /// It takes back that step and all that came later.
    Restore(u64),
    /// The file was found changed.
    Outside,
    /// The file was found gone.
    Removal,
    /// A version that no step led to: the first, or the same library in another layout.
    Seen,
    /// An export, which carries this stamp.
    Sent {
        stamp: String,
    },
    /// An import.
    Received {
        stamp: String,
        receipt: Receipt,
    },
}

/// What is known of an imported file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Receipt {
    /// The step that its import made.
    pub step: Option<u64>,
    /// The file's name.
    pub source: String,
    /// Empty if the user has named nobody.
    pub sender: String,
    /// The import of the same sender's file before it.
    pub previous: Option<u64>,
    /// Those that the file carried.
    pub stamps: Vec<String>,
    /// The lists that it had rows for; empty if that is not known.
    pub lists: Vec<Part>,
    /// For each of their records that has another id here, theirs and mine.
    pub new_ids: BTreeMap<String, String>,
}

/// `None` stands for a file that does not exist.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FileChange {
    /// From the log's subject, and so empty for a library.
    #[serde(skip_serializing_if = "is_default")]
    pub path: PathBuf,
    pub before: Option<Version>,
    pub after: Option<Version>,
}

impl FileChange {
    pub fn of_subject(before: Option<Version>, after: Option<Version>) -> FileChange {
        FileChange {
            path: PathBuf::new(),
            before,
            after,
        }
    }
}

/// The ids of the steps that undo and redo would reverse next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Next {
    pub undo: Option<u64>,
    pub redo: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Operation {
    pub format: i64,
    /// From 1, in the order in which the operations were made.
    pub id: u64,
    /// The step before it.
    pub parent: Option<u64>,
    /// In seconds since 1970.
    pub time: i64,
    pub kind: Kind,
    /// What was done; for an undo or a redo, what the step in question had done.
    pub description: String,
    pub files: Vec<FileChange>,
    pub next: Next,
    /// The CRC-32 of the line with the change.
    pub checksum: Option<u32>,
}

impl Operation {
    pub fn label(&self) -> String {
        match self.kind {
            Kind::Undo(_) => format!("Undid: {}", self.description),
            Kind::Redo(_) => format!("Redid: {}", self.description),
            _ => self.description.clone(),
        }
    }

    /// For the log of a library, which is one file.
    pub fn before(&self) -> Option<&Version> {
        self.files.first()?.before.as_ref()
    }

    pub fn after(&self) -> Option<&Version> {
        self.files.first()?.after.as_ref()
    }

    pub(super) fn versions(&self) -> impl Iterator<Item = &Version> {
        self.files.iter().flat_map(|file| [&file.before, &file.after]).flatten()
    }
}

/// The second and third line of a library's step, as JSON.
pub struct Details {
    pub summaries: Vec<u8>,
    pub change: Vec<u8>,
}

pub(super) fn file_bytes(operation: &Operation, details: Option<&Details>) -> serde_json::Result<Vec<u8>> {
    let mut bytes = serde_json::to_vec(&Operation {
        checksum: details.map(|details| crc32fast::hash(&details.change)),
        ..operation.clone()
    })?;
    bytes.push(b'\n');
    if let Some(Details { summaries, change }) = details {
        for line in [summaries, change] {
            bytes.extend(line);
            bytes.push(b'\n');
        }
    }
    Ok(bytes)
}
