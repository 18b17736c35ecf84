//! Where a history stands: its newest step, and a copy of the library after that step.
//!
//! The copy's file name says all that opening a library needs to know, so opening reads neither it nor any step.

use serde::{Deserialize, Serialize};

/// Tells one content of a file from another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint {
    length: usize,
    checksum: u32,
}

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Fingerprint {
        Fingerprint {
            length: bytes.len(),
            checksum: crc32fast::hash(bytes),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Head {
    /// 0 before the first step.
    pub step: u64,
    /// Of the library's file as it was last seen.
    pub content: Fingerprint,
    /// The file has gone since, and the copy is of the empty library that takes its place.
    pub is_removed: bool,
}

impl Head {
    pub(super) fn file_name(&self) -> String {
        let state = if self.is_removed { "removed" } else { "state" };
        format!(
            "{state}-{}-{}-{:08x}.json",
            self.step, self.content.length, self.content.checksum
        )
    }

    pub(super) fn from_file_name(name: &str) -> Option<Head> {
        let parts: Vec<&str> = name.strip_suffix(".json")?.split('-').collect();
        let [state @ ("state" | "removed"), step, length, checksum] = parts[..] else {
            return None;
        };
        let content = Fingerprint {
            length: length.parse().ok()?,
            checksum: u32::from_str_radix(checksum, 16).ok()?,
        };
        // Far more steps than can ever be made, and far from overflowing.
        let step: u32 = step.parse().ok()?;
        Some(Head {
            step: step.into(),
            content,
            is_removed: state == "removed",
        })
    }

    /// Whether the history knows the file as it is now; `None` is no file.
    pub fn is_current(&self, file: Option<Fingerprint>) -> bool {
        match file {
            Some(content) => !self.is_removed && self.content == content,
            None => self.is_removed,
        }
    }

    /// Whether these are the bytes that the file last had.
    pub fn was(&self, bytes: &[u8]) -> bool {
        self.content == Fingerprint::of(bytes)
    }
}
