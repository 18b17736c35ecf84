//! The records that a library has exported and imported, so that a merge knows what the other side started from.

use foldhash::HashSet;

use super::history::stored_change;
use super::log::{Kind, Log, Role, Version};
use super::transaction::LOG_PATIENCE;
use super::{Error, Store};
use crate::model::{Library, Place};
use crate::notation;
use crate::roster::change::delta::RecordChange;
use crate::roster::change::merge::base::{Bases, steps_since_likest};
use crate::roster::change::merge::extract;

/// Where no stamp says which exchange is meant, only this many of the newest are read.
pub(super) const MOST_SEARCHED: usize = 100;
/// Of an export's list of stamps. Each lengthens a share code.
const MOST_NAMED: usize = 6;

pub(super) struct Exchange {
    /// What the exported file calls itself.
    pub stamp: String,
    pub is_sent: bool,
    /// The step that its import made.
    step: Option<u64>,
    records: Version,
    log: Log,
}

impl Exchange {
    /// One that is damaged holds nothing, which only means more questions in a merge.
    pub fn library(&self) -> Library {
        let bytes = self.log.copy(&self.records).unwrap_or_default();
        notation::library::parse(&bytes).unwrap_or_default()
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
    /// Newest first, and each stamp once in each direction. An import that has been taken back never happened.
    pub(super) fn exchanges(&self) -> Vec<Exchange> {
        let log = self.log();
        let mut exchanges = Vec::new();
        for entry in log.entries().filter(|entry| entry.role == Role::Exchange) {
            let Some(operation) = log.operation(entry) else {
                continue;
            };
            let Some(records) = operation.after().cloned() else {
                continue;
            };
            let (stamp, is_sent, step) = match operation.kind {
                Kind::Sent { stamp } => (stamp, true, None),
                Kind::Received { stamp, step } => (stamp, false, step),
                _ => continue,
            };
            exchanges.push(Exchange {
                stamp,
                is_sent,
                step,
                records,
                log: log.clone(),
            });
        }
        if let Some(earliest) = exchanges.iter().filter_map(|exchange| exchange.step).min() {
            let reversed = log.reversed_steps(earliest);
            exchanges.retain(|exchange| exchange.step.is_none_or(|step| !reversed.contains(&step)));
        }
        let mut seen = HashSet::default();
        exchanges.retain(|exchange| seen.insert((exchange.stamp.clone(), exchange.is_sent)));
        exchanges
    }

    fn note_exchange(&self, kind: Kind, records: &Library) -> Result<(), Error> {
        let bytes = serde_json::to_vec(records).unwrap_or_default();
        self.log().lock(LOG_PATIENCE)?.note_exchange(kind, &bytes)
    }

    /// The chosen records with what they need, and with their versions: their own, then those that they grew from.
    pub fn records_to_send(&self, chosen: Option<&[Place]>) -> Library {
        let mut records = extract(self.judge(), chosen);
        let mut versions = vec![stamp_of(&records)];
        let ids: HashSet<&str> = records.places().map(|place| &**records.id(place)).collect();
        // For each record, the last time that it was sent and the last time that it came.
        let mut unsent = ids.clone();
        let mut unreceived = ids;
        for exchange in self.exchanges().into_iter().take(MOST_SEARCHED) {
            let waiting = if exchange.is_sent { &mut unsent } else { &mut unreceived };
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

    /// After its import, which made `step`. Failing only means more questions in the next merge.
    pub(super) fn note_received(&self, theirs: &Library, step: Option<u64>) {
        let is_mine = |stamp: &str| {
            self.exchanges()
                .iter()
                .any(|known| known.is_sent && known.stamp == stamp)
        };
        let stamp = match theirs.versions().first() {
            Some(stamp) if is_stamp(stamp) && !is_mine(stamp) => stamp.clone(),
            _ => stamp_of(theirs),
        };
        let _ = self.note_exchange(Kind::Received { stamp, step }, theirs);
    }

    /// For a copy of this very file, such as a sync client makes: the library as it was when the two parted.
    pub(super) fn parting_from(&self, copy: &Library) -> Bases {
        let log = self.log();
        let mut changes = Vec::new();
        let mut kinds = Vec::new();
        for step in log.steps() {
            let (Some(change), Some(operation)) = (stored_change(&log, &step), step.operation) else {
                break;
            };
            changes.push(change);
            kinds.push(operation.kind);
        }
        let steps: Vec<Vec<RecordChange>> = changes.iter().map(|change| change.records()).collect();
        let as_it_was = |steps_back: usize| {
            let mut library = self.library().clone();
            for change in &changes[..steps_back] {
                change.clone().inverse().apply(&mut library);
            }
            library
        };

        let mut steps_back = steps_since_likest(&steps, copy);
        // The copy may hold my work, and my file theirs. Then they parted where theirs branched off.
        if let Some(outside) = kinds[..steps_back].iter().rposition(|kind| *kind == Kind::Outside) {
            let before = outside + 1;
            steps_back = steps_back.max(before + steps_since_likest(&steps[before..], &as_it_was(outside)));
        }
        Bases::first_of([&as_it_was(steps_back)])
    }
}
