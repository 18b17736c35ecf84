//! The versions that a library has handed out and taken in, so that a merge knows what the other side started from.
//!
//! Each is a library file of its own, named `NUMBER-VERSION-sent.json` or `NUMBER-VERSION-STEP.json`, where the step
//! is that of its import.

use std::fs;
use std::path::PathBuf;

use foldhash::HashSet;

use super::history::Origin;
use super::home::Shelf;
use super::{Error, Store, disk};
use crate::model::{Library, Place};
use crate::notation;
use crate::roster::change::delta::RecordChange;
use crate::roster::change::merge::base::{Bases, steps_since_likest};
use crate::roster::change::merge::extract;

pub const MOST_KEPT: usize = 100;
const MOST_BYTES: u64 = 128 << 20;
/// Of an export's list of versions. Each lengthens a share code.
const MOST_NAMED: usize = 6;
const SENT: &str = "sent";

pub(super) struct Exchange {
    number: u64,
    pub version: String,
    /// The step of its import; `None` for one that was sent.
    step: Option<u64>,
    path: PathBuf,
}

impl Exchange {
    fn in_file(path: PathBuf) -> Option<Exchange> {
        let parts: Vec<&str> = path.file_stem()?.to_str()?.split('-').collect();
        let [number, version, step] = parts[..] else {
            return None;
        };
        let step = if step == SENT { None } else { Some(step.parse().ok()?) };
        Some(Exchange {
            number: number.parse::<u32>().ok()?.into(),
            version: version.to_owned(),
            step,
            path,
        })
    }

    pub fn is_sent(&self) -> bool {
        self.step.is_none()
    }

    /// One that is damaged holds nothing, which only means more questions in a merge.
    pub fn library(&self) -> Library {
        let bytes = disk::read(&self.path).unwrap_or_default();
        notation::library::parse(&bytes).unwrap_or_default()
    }
}

/// It starts with a letter, so that no spreadsheet takes it for a number.
fn version_of(library: &Library) -> String {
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

/// Others' text goes into a file's name only if it is of this form.
fn is_version(text: &str) -> bool {
    text.strip_prefix('v')
        .is_some_and(|hex| hex.len() == 8 && hex.bytes().all(|digit| digit.is_ascii_hexdigit()))
}

impl Store {
    fn exchange_folder(&self) -> PathBuf {
        self.home.folder_for(Shelf::Exchanges, &self.path)
    }

    fn all_exchanges(&self) -> Vec<Exchange> {
        let files = disk::json_files(&self.exchange_folder());
        let mut exchanges: Vec<Exchange> = files.into_iter().filter_map(Exchange::in_file).collect();
        exchanges.sort_by_key(|exchange| std::cmp::Reverse(exchange.number));
        exchanges
    }

    /// Newest first. An import that has been undone never happened.
    pub(super) fn exchanges(&self) -> Vec<Exchange> {
        let mut exchanges = self.all_exchanges();
        let Some(earliest) = exchanges.iter().filter_map(|exchange| exchange.step).min() else {
            return exchanges;
        };
        let history = self.history();
        let later = history.numbers().into_iter().take_while(|number| *number >= earliest);
        let steps: Vec<_> = later.filter_map(|number| history.step(number)).collect();
        exchanges.retain(|exchange| {
            let Some(import) = steps.iter().find(|step| Some(step.number) == exchange.step) else {
                return true;
            };
            let last_word = steps.iter().find(|step| step.subject == import.subject);
            last_word.is_none_or(|step| step.origin != Origin::Undo)
        });
        exchanges
    }

    fn keep_exchange(&self, version: &str, step: Option<u64>, library: &Library) -> Result<(), Error> {
        let earlier = self.all_exchanges();
        let number = earlier.first().map_or(1, |newest| newest.number + 1);
        let how = step.map_or(SENT.into(), |step| step.to_string());
        let bytes = serde_json::to_vec(library).unwrap_or_default();
        disk::write_quickly(
            &self.exchange_folder().join(format!("{number}-{version}-{how}.json")),
            &bytes,
        )?;

        let mut total = bytes.len() as u64;
        for (count, old) in (2..).zip(earlier) {
            total += old.path.metadata().map_or(0, |meta| meta.len());
            let is_repeated = old.version == version && old.is_sent() == step.is_none();
            if is_repeated || count > MOST_KEPT || total > MOST_BYTES {
                // One that stays only takes room.
                let _ = fs::remove_file(old.path);
            }
        }
        Ok(())
    }

    /// The chosen records with what they need, and with their versions: their own, then those that they grew from.
    pub fn parcel(&self, chosen: Option<&[Place]>) -> Library {
        let mut parcel = extract(self.judge(), chosen);
        let mut versions = vec![version_of(&parcel)];
        let ids: HashSet<&str> = parcel.places().map(|place| &**parcel.id(place)).collect();
        // For each record, the last time that it was sent and the last time that it came.
        let mut unsent = ids.clone();
        let mut unreceived = ids;
        for exchange in self.exchanges() {
            let waiting = if exchange.is_sent() {
                &mut unsent
            } else {
                &mut unreceived
            };
            if versions.len() == MOST_NAMED || waiting.is_empty() || versions.contains(&exchange.version) {
                continue;
            }
            let (library, before) = (exchange.library(), waiting.len());
            for place in library.places() {
                waiting.remove(&**library.id(place));
            }
            if waiting.len() < before {
                versions.push(exchange.version);
            }
        }
        parcel.versions = versions;
        parcel
    }

    /// Returns what to tell the user if that fails, which is no reason to hold the export back.
    pub fn note_sent(&self, parcel: &Library) -> Option<String> {
        if !self.is_on_disk() || disk::is_standard_input(&self.path) {
            return None;
        }
        let error = self.keep_exchange(parcel.versions().first()?, None, parcel).err()?;
        Some(format!(
            "This version could not be noted, so merging it back will ask about every difference. {error}"
        ))
    }

    /// After its import. Failing only means more questions in the next merge.
    pub(super) fn note_received(&self, theirs: &Library, has_made_a_step: bool) {
        let is_theirs = |version: &&String| {
            is_version(version)
                && !self
                    .all_exchanges()
                    .iter()
                    .any(|known| known.is_sent() && known.version == **version)
        };
        let version = theirs
            .versions()
            .first()
            .filter(is_theirs)
            .cloned()
            .unwrap_or_else(|| version_of(theirs));
        let step = match self.history().head() {
            Some(head) if has_made_a_step => head.step,
            _ => 0,
        };
        let _ = self.keep_exchange(&version, Some(step), theirs);
    }

    /// For a copy of this very file, such as a sync client makes: the library as it was when the two parted.
    pub(super) fn parting_from(&self, copy: &Library) -> Bases {
        let history = self.history();
        let mut changes = Vec::new();
        let mut origins = Vec::new();
        for number in history.numbers() {
            let Ok((step, change)) = history.change(number) else {
                break;
            };
            changes.push(change);
            origins.push(step.origin);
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
        if let Some(outside) = origins[..steps_back]
            .iter()
            .rposition(|origin| *origin == Origin::Outside)
        {
            let before = outside + 1;
            steps_back = steps_back.max(before + steps_since_likest(&steps[before..], &as_it_was(outside)));
        }
        Bases::first_of([&as_it_was(steps_back)])
    }
}
