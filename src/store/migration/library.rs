//! A library's `history/` (format 1), `backups/` and `exchanges/`.
//!
//! A backup of a moment that the steps reach becomes a whole copy of that moment. Any other becomes a step ahead of
//! them, so that `restore` leads to it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;

use super::OldFolders;
use crate::model::Library;
use crate::notation::{self, json};
use crate::roster::change::delta::Change;
use crate::store::Error;
use crate::store::log::{
    Details, Entry, FORMAT, FileChange, Kind, LONGEST_FILE, LockedLog, Next, Operation, Receipt, SUBJECT, Version,
    starts_a_folder,
};
use crate::store::storage::{WriteMode, file_name, file_stem};

/// How a content was named.
#[derive(Clone, Copy, PartialEq, Deserialize)]
struct Fingerprint {
    length: usize,
    checksum: u32,
}

impl Fingerprint {
    fn of(bytes: &[u8]) -> Fingerprint {
        Fingerprint {
            length: bytes.len(),
            checksum: crc32fast::hash(bytes),
        }
    }
}

/// The first line of `steps/N.jsonl`. The other two are those of a step today.
#[derive(Deserialize)]
struct OldStep {
    time: i64,
    origin: String,
    subject: String,
    result: Fingerprint,
    next: Next,
}

/// `MICROSECONDS-REASON.json`.
struct Backup {
    time: i64,
    reason: String,
    path: PathBuf,
    fingerprint: Fingerprint,
}

struct Converter<'a> {
    old: &'a OldFolders<'a>,
    log: &'a LockedLog,
    /// What the copies are called.
    file_name: PathBuf,
    /// Each step that counts, by its number; `None` for a damaged one.
    steps: BTreeMap<u64, Option<OldStep>>,
    /// The library after the newest step.
    state: Option<Vec<u8>>,
    /// The id that the oldest step gets.
    first_id: u64,
}

pub(super) fn convert(old: &OldFolders, log: &LockedLog) -> Result<(), Error> {
    let storage = &old.home.storage;
    let subject = storage.read_if_there(&old.under("history").join("library.txt"))?;
    let name = old.key.rsplit_once('-').map_or(&*old.key, |(name, _)| name);
    let mut converter = Converter {
        old,
        log,
        file_name: format!("{name}.json").into(),
        steps: BTreeMap::new(),
        state: None,
        first_id: 1,
    };
    converter.read_history(subject.as_deref())?;
    let mut backups = converter.read_backups()?;
    if converter.state.is_none() && converter.steps.is_empty() {
        // The first release kept no history.
        converter.state = backups.pop().map(|newest| storage.read(&newest.path)).transpose()?;
    }
    let (among_steps, earlier): (Vec<Backup>, Vec<Backup>) =
        backups.into_iter().partition(|backup| converter.has_moment_of(backup));
    let earlier = converter.without_the_beginning(earlier)?;

    converter.first_id += earlier.len() as u64;
    let beginning = converter.write_steps(&among_steps)?;
    converter.write_backups(&earlier, beginning)?;
    if let Some(state) = &converter.state {
        let is_removed = log.head().is_some_and(|head| head.kind == Kind::Removal);
        if is_removed {
            let last = log.head().and_then(|removal| log.copy(removal.before()?));
            log.keep_latest(&last.unwrap_or_default());
        } else {
            log.keep_copy(&converter.file_name, state)?;
            log.note_seen(state)?;
        }
    }
    if let Some(subject) = subject {
        storage.write(&log.folder.join(SUBJECT), &subject, WriteMode::Private)?;
    }
    converter.write_exchanges()
}

fn parse(bytes: &[u8]) -> Option<Library> {
    notation::library::parse(bytes).ok()
}

impl Converter<'_> {
    fn read_step(&self, number: u64) -> Result<Vec<u8>, Error> {
        let path = self.old.under("history").join(format!("steps/{number}.jsonl"));
        self.old.home.storage.read_at_most(&path, LONGEST_FILE)
    }

    fn read_history(&mut self, subject: Option<&[u8]>) -> Result<(), Error> {
        let storage = &self.old.home.storage;
        let mut newest: Option<u64> = None;
        for path in self.old.files_below(&self.old.under("history"))? {
            if let Some(Ok(number)) = file_name(&path).strip_suffix(".jsonl").map(str::parse::<u32>) {
                let bytes = self.read_step(number.into())?;
                let first_line = bytes.split(|byte| *byte == b'\n').next().unwrap_or_default();
                self.steps
                    .insert(number.into(), serde_json::from_slice(first_line).ok());
            }
            // `state-STEP-LENGTH-CRC.json`, or `removed-…` with an empty library while the file was gone.
            let stem = file_stem(&path);
            if let [kind @ ("state" | "removed"), step, _, checksum] = stem.split('-').collect::<Vec<_>>()[..]
                && let Ok(step) = step.parse::<u32>()
                && newest < Some(step.into())
            {
                newest = Some(step.into());
                let is_sound =
                    |bytes: &Vec<u8>| kind == "removed" || format!("{:08x}", crc32fast::hash(bytes)) == checksum;
                self.state = Some(storage.read(&path)?).filter(is_sound);
            }
        }
        let Some(mut newest) = newest else { return Ok(()) };
        // A step past the state took place only if the library's file is its result.
        if let Some(Some(step)) = self.steps.get(&(newest + 1))
            && let Some(subject) = subject
            && let Ok(bytes) = storage.read(&self.old.home.root().join(&*String::from_utf8_lossy(subject)))
            && Fingerprint::of(&bytes) == step.result
        {
            newest += 1;
            self.state = Some(bytes);
        }
        self.steps.retain(|number, _| *number <= newest);
        Ok(())
    }

    /// Oldest first. The last save is the newest.
    fn read_backups(&self) -> Result<Vec<Backup>, Error> {
        let storage = &self.old.home.storage;
        let mut backups = Vec::new();
        for path in self.old.files_below(&self.old.under("backups"))? {
            if path.extension().is_none_or(|ending| ending != "json") {
                continue;
            }
            let stem = file_stem(&path);
            let (time, reason) = match stem.split_once('-').map(|(time, reason)| (time.parse::<i64>(), reason)) {
                Some((Ok(microseconds), reason)) => (microseconds / 1_000_000, reason),
                _ => (
                    storage.metadata(&path).map_or(0, |file| file.modified.as_secs() as i64),
                    &*stem,
                ),
            };
            backups.push(Backup {
                time,
                reason: reason.replace('-', " "),
                fingerprint: Fingerprint::of(&storage.read(&path)?),
                path,
            });
        }
        Ok(backups)
    }

    fn has_moment_of(&self, backup: &Backup) -> bool {
        let mut results = self.steps.values().flatten().map(|step| step.result);
        self.state.as_deref().map(Fingerprint::of) == Some(backup.fingerprint)
            || results.any(|result| result == backup.fingerprint)
    }

    fn details(&self, number: u64) -> Result<Details, Error> {
        let bytes = self.read_step(number)?;
        let mut lines = bytes.split(|byte| *byte == b'\n').skip(1).map(<[u8]>::to_vec);
        Ok(Details {
            summaries: lines.next().unwrap_or_default(),
            change: lines.next().unwrap_or_default(),
        })
    }

    /// The library before a step, given the one after it. `None` past a step that is damaged or missing.
    fn rewind(&self, number: u64, after: Option<Library>) -> Option<Library> {
        let change: Change = serde_json::from_slice(&self.details(number).ok()?.change).ok()?;
        if change.is_empty() {
            return None;
        }
        let mut library = after?;
        change.inverse().apply(&mut library);
        Some(library)
    }

    /// Newest first, with those that are missing in between.
    fn numbers(&self) -> impl Iterator<Item = u64> {
        let oldest = self.steps.keys().next().copied().unwrap_or(1);
        let newest = self.steps.keys().last().copied().unwrap_or(0);
        (oldest..=newest).rev()
    }

    /// Leaves out the backups of the library as it was before the oldest step.
    fn without_the_beginning(&self, backups: Vec<Backup>) -> Result<Vec<Backup>, Error> {
        let mut beginning = self.state.as_deref().and_then(parse);
        for number in self.numbers() {
            beginning = self.rewind(number, beginning);
        }
        let mut others = Vec::new();
        for backup in backups {
            if beginning.is_none() || parse(&self.old.home.storage.read(&backup.path)?) != beginning {
                others.push(backup);
            }
        }
        Ok(others)
    }

    /// `None` for a step that is no longer kept.
    fn id_of(&self, number: u64) -> Option<u64> {
        let (oldest, newest) = (*self.steps.keys().next()?, *self.steps.keys().last()?);
        (oldest..=newest)
            .contains(&number)
            .then(|| self.first_id + number - oldest)
    }

    fn operation(&self, id: u64, time: i64, kind: Kind, description: String) -> Operation {
        Operation {
            format: FORMAT,
            id,
            parent: id.checked_sub(1).filter(|parent| *parent > 0),
            time,
            kind,
            description,
            files: vec![FileChange::default()],
            next: Next::default(),
            checksum: None,
        }
    }

    fn kind_of(&self, number: u64, step: &OldStep) -> Kind {
        let before = self.steps.get(&number.wrapping_sub(1)).and_then(Option::as_ref);
        let next = before.map(|before| before.next).unwrap_or_default();
        let id = |number: Option<u64>| number.and_then(|number| self.id_of(number)).unwrap_or(0);
        match step.origin.as_str() {
            "undo" => Kind::Undo(id(next.undo)),
            "redo" => Kind::Redo(id(next.redo)),
            "outside" | "gap" => Kind::Outside,
            "removal" => Kind::Removal,
            _ => Kind::Edit,
        }
    }

    /// Returns the version before the oldest step, if that is known.
    fn write_steps(&self, backups: &[Backup]) -> Result<Option<Version>, Error> {
        let storage = &self.old.home.storage;
        let keep = |library: &Library| self.log.keep_copy(&self.file_name, json::pretty(library).as_bytes());
        let mut library = self.state.as_deref().and_then(parse);
        for number in self.numbers() {
            let id = self.id_of(number).unwrap_or_default();
            let step = match self.steps.get(&number) {
                Some(Some(step)) => step,
                damaged_or_missing => {
                    // What is left of it may still tell a person something.
                    if damaged_or_missing.is_some() {
                        let path = self.log.path_of(Entry::step(id));
                        storage.write(&path, &self.read_step(number)?, WriteMode::Private)?;
                    }
                    library = self.rewind(number, library);
                    continue;
                }
            };
            let mut operation = self.operation(id, step.time, self.kind_of(number, step), step.subject.clone());
            operation.next = Next {
                undo: step.next.undo.and_then(|number| self.id_of(number)),
                redo: step.next.redo.and_then(|number| self.id_of(number)),
            };
            if let Some(backup) = backups.iter().find(|backup| backup.fingerprint == step.result) {
                let bytes = storage.read(&backup.path)?;
                operation.files[0].after = Some(self.log.keep_copy(&self.file_name, &bytes)?);
                library = library.or_else(|| parse(&bytes));
            } else if operation.kind != Kind::Removal {
                let Fingerprint { length, checksum } = step.result;
                operation.files[0].after = Some(Version(format!("{length}-{checksum:08x}")));
            }
            library = self.rewind(number, library);
            let follows_damage = !matches!(self.steps.get(&number.wrapping_sub(1)), Some(Some(_)));
            if starts_a_folder(&operation) || follows_damage || operation.kind == Kind::Removal {
                operation.files[0].before = library.as_ref().map(keep).transpose()?;
            }
            self.log.append(&operation, Some(&self.details(number)?))?;
        }
        library.as_ref().map(keep).transpose()
    }

    /// Each becomes a step that leads from it to the next, and the last to `beginning`. Undo does not go into them.
    fn write_backups(&self, backups: &[Backup], beginning: Option<Version>) -> Result<(), Error> {
        let mut after = beginning;
        for (index, backup) in backups.iter().enumerate().rev() {
            let bytes = self.old.home.storage.read(&backup.path)?;
            let before = Some(self.log.keep_copy(&self.file_name, &bytes)?);
            let description = format!("The changes after a backup ({})", backup.reason);
            let mut operation = self.operation(index as u64 + 1, backup.time, Kind::Edit, description);
            operation.files = vec![FileChange::of_subject(before.clone(), after)];
            self.log.append(&operation, None)?;
            after = before;
        }
        Ok(())
    }

    /// `NUMBER-STAMP-sent.json`, or `NUMBER-STAMP-STEP.json` with the step of its import.
    fn write_exchanges(&self) -> Result<(), Error> {
        let mut exchanges = BTreeMap::new();
        for path in self.old.files_below(&self.old.under("exchanges"))? {
            let stem = file_stem(&path);
            if let [number, stamp, how] = stem.split('-').collect::<Vec<_>>()[..]
                && let Ok(number) = number.parse::<u32>()
            {
                let stamp = stamp.to_owned();
                let kind = match how.parse() {
                    Ok(step) => Kind::Received {
                        stamp,
                        receipt: Receipt {
                            step: self.id_of(step),
                            stamps: parse(&self.old.home.storage.read(&path)?).unwrap_or_default().versions,
                            ..Receipt::default()
                        },
                    },
                    Err(_) if how == "sent" => Kind::Sent { stamp },
                    Err(_) => continue,
                };
                exchanges.insert((number, path), kind);
            }
        }
        for ((_, path), kind) in exchanges {
            self.log.note_exchange(kind, &self.old.home.storage.read(&path)?)?;
        }
        Ok(())
    }
}
