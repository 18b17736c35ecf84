//! The records that a library has exported and imported, so that a merge knows what the other side started from.

use std::cell::OnceCell;
use std::rc::Rc;

use foldhash::HashSet;

use super::log::{Kind, Log, Receipt, Role, Version};
use super::transaction::LOG_PATIENCE;
use super::{Error, Store};
use crate::model::{Library, Place};
use crate::notation;
use crate::roster::change::merge::extract;
use crate::rules::Judge;

/// For the exchanges that an export grew from, only this many of the newest are read.
const MOST_SEARCHED: usize = 100;
/// Of an export's list of stamps. Each lengthens a share code.
const MOST_NAMED: usize = 6;

pub(super) struct Exchange {
    pub id: u64,
    pub time: i64,
    /// What the exported file calls itself.
    pub stamp: String,
    /// `None` for an export.
    pub receipt: Option<Receipt>,
    records: Version,
    log: Rc<Log>,
    library: OnceCell<Rc<Library>>,
}

impl Exchange {
    pub fn is_sent(&self) -> bool {
        self.receipt.is_none()
    }

    pub fn is_the_same_file(&self, other: &Exchange) -> bool {
        self.stamp == other.stamp && self.is_sent() == other.is_sent()
    }

    /// One that is damaged holds nothing, which only means more questions in a merge.
    pub fn library(&self) -> Rc<Library> {
        let read = || {
            let bytes = self.log.copy(&self.records).unwrap_or_default();
            Rc::new(notation::library::parse(&bytes).unwrap_or_default())
        };
        self.library.get_or_init(read).clone()
    }
}

/// It starts with a letter, so that no spreadsheet takes it for a number.
fn stamp_of(library: &Library) -> String {
    let content = (
        &library.icons,
        &library.platform_abilities,
        &library.abilities,
        &library.units,
        // Versions have always been computed with null for no glossary.
        Some(&library.glossary).filter(|glossary| !glossary.is_empty()),
    );
    format!(
        "v{:08x}",
        crc32fast::hash(&serde_json::to_vec(&content).unwrap_or_default())
    )
}

fn is_stamp(text: &str) -> bool {
    text.strip_prefix('v')
        .is_some_and(|hex| hex.len() == 8 && hex.bytes().all(|digit| digit.is_ascii_hexdigit()))
}

impl Store {
    /// Newest first. An import that has been taken back never happened.
    pub(super) fn exchanges(&self) -> Vec<Exchange> {
        let log = Rc::new(self.log());
        let mut exchanges = Vec::new();
        for entry in log.entries().filter(|entry| entry.role == Role::Exchange) {
            let Some(operation) = log.operation(entry) else {
                continue;
            };
            let Some(records) = operation.after().cloned() else {
                continue;
            };
            let (stamp, receipt) = match operation.kind {
                Kind::Sent { stamp } => (stamp, None),
                Kind::Received { stamp, receipt } => (stamp, Some(receipt)),
                _ => continue,
            };
            exchanges.push(Exchange {
                id: entry.id,
                time: operation.time,
                stamp,
                receipt,
                records,
                log: log.clone(),
                library: OnceCell::new(),
            });
        }
        let step_of = |exchange: &Exchange| exchange.receipt.as_ref()?.step;
        if let Some(earliest) = exchanges.iter().filter_map(step_of).min() {
            let reversed = log.reversed_steps(earliest);
            exchanges.retain(|exchange| step_of(exchange).is_none_or(|step| !reversed.contains(&step)));
        }
        exchanges
    }

    fn note_exchange(&self, kind: Kind, records: &Library) -> Result<(), Error> {
        let bytes = serde_json::to_vec(records).unwrap_or_default();
        self.log().lock(LOG_PATIENCE)?.note_exchange(kind, &bytes)
    }

    /// The chosen records with what they need, and with their versions: their own, then those that they grew from.
    pub fn records_to_send(&self, judge: Judge, chosen: Option<&[Place]>) -> Library {
        let mut records = extract(judge, chosen);
        let mut versions = vec![stamp_of(&records)];
        let ids: HashSet<&str> = records.places().map(|place| &**records.id(place)).collect();
        // For each record, the last time that it was sent and the last time that it came.
        let mut unsent = ids.clone();
        let mut unreceived = ids;
        for exchange in self.exchanges().into_iter().take(MOST_SEARCHED) {
            let waiting = if exchange.is_sent() {
                &mut unsent
            } else {
                &mut unreceived
            };
            if versions.len() == MOST_NAMED || waiting.is_empty() || versions.contains(&exchange.stamp) {
                continue;
            }
            let (library, before) = (exchange.library(), waiting.len());
            for place in library.places() {
                waiting.remove(&**library.id(place));
            }
            if waiting.len() < before {
                versions.push(exchange.stamp);
            }
        }
        records.versions = versions;
        records
    }

    /// Returns what to tell the user if that fails, which is no reason to hold the export back.
    pub fn note_sent(&self, records: &Library) -> Option<String> {
        if !self.home.storage.is_file(&self.path) {
            return None;
        }
        let stamp = records.versions().first()?.clone();
        let error = self.note_exchange(Kind::Sent { stamp }, records).err()?;
        Some(format!(
            "This version could not be noted, so merging it back will ask about every difference. {error}"
        ))
    }

    pub(super) fn note_received(&self, theirs: &Library, receipt: Receipt) -> Result<(), Error> {
        let is_mine = |stamp: &str| {
            self.exchanges()
                .iter()
                .any(|known| known.is_sent() && known.stamp == stamp)
        };
        let stamp = match theirs.versions().first() {
            Some(stamp) if is_stamp(stamp) && !is_mine(stamp) => stamp.clone(),
            _ => stamp_of(theirs),
        };
        self.note_exchange(Kind::Received { stamp, receipt }, theirs)
    }
}
