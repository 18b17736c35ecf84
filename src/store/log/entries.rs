//! The names of a log's files, which tell what an operation is even when it is damaged.

use std::cmp::Reverse;
use std::path::PathBuf;

use super::{Kind, Log};

/// A folder holds this many operations, so that finding the newest takes the same time in a log of any length.
pub(super) const PER_FOLDER: u64 = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// What `history` lists.
    Step,
    /// A step whose files may not have been written yet.
    Pending,
    Seen,
    Exchange,
}

impl Role {
    const ALL: [Role; 4] = [Role::Step, Role::Pending, Role::Seen, Role::Exchange];

    pub fn of(kind: &Kind) -> Role {
        match kind {
            Kind::Seen => Role::Seen,
            Kind::Sent { .. } | Kind::Received { .. } => Role::Exchange,
            _ => Role::Step,
        }
    }

    fn file_ending(self) -> &'static str {
        match self {
            Role::Step => "step.jsonl",
            Role::Pending => "pending.jsonl",
            Role::Seen => "seen.jsonl",
            Role::Exchange => "exchange.jsonl",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub id: u64,
    pub role: Role,
}

impl Entry {
    pub fn step(id: u64) -> Entry {
        Entry { id, role: Role::Step }
    }

    fn from_file_name(name: &str) -> Option<Entry> {
        let (id, ending) = name.split_once('-')?;
        Some(Entry {
            // Far more operations than can ever be made, and far from overflowing.
            id: id.parse::<u32>().ok()?.into(),
            role: Role::ALL.into_iter().find(|role| role.file_ending() == ending)?,
        })
    }
}

impl Log {
    pub(super) fn folder_of(&self, id: u64) -> PathBuf {
        self.folder.join("operations").join((id / PER_FOLDER).to_string())
    }

    pub(in crate::store) fn path_of(&self, Entry { id, role }: Entry) -> PathBuf {
        self.folder_of(id).join(format!("{id}-{}", role.file_ending()))
    }

    /// Newest first.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        let folders = self.storage().list(&self.folder.join("operations")).unwrap_or_default();
        let mut numbers: Vec<u32> = folders
            .iter()
            .filter_map(|folder| folder.name.to_str()?.parse().ok())
            .collect();
        numbers.sort_by_key(|number| Reverse(*number));
        numbers
            .into_iter()
            .flat_map(|number| self.entries_from(u64::from(number) * PER_FOLDER))
    }

    /// Those in the folder that starts with this id, newest first.
    fn entries_from(&self, first: u64) -> Vec<Entry> {
        let files = self.storage().list(&self.folder_of(first)).unwrap_or_default();
        let mut entries: Vec<Entry> = files
            .iter()
            .filter_map(|file| Entry::from_file_name(file.name.to_str()?))
            .collect();
        entries.sort_by_key(|entry| Reverse(entry.id));
        entries
    }
}
