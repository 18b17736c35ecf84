//! Which version of a record the other author started from.

use foldhash::HashMap;

use crate::model::{Kind, Library, Record};
use crate::roster::change::delta::RecordChange;
use crate::roster::change::three_way::distance;

type Key = (Kind, String);

fn key(record: &Record) -> Key {
    (record.kind(), record.id().to_string())
}

fn by_key(library: &Library) -> HashMap<Key, Record> {
    let records = library.places().map(|place| library.record(place));
    records.map(|record| (key(&record), record)).collect()
}

#[derive(Default)]
pub struct Bases {
    /// The versions of each record that it may have been, the likelier first.
    versions: HashMap<Key, Vec<Record>>,
    /// The newest glossary among them.
    glossary: Option<Library>,
    /// For a sheet that Kitsmith did not write: what was never exchanged is taken to be edited as it is now.
    pub is_mine_if_unknown: bool,
}

impl Bases {
    /// Any of these may be the start of a record: the nearest to theirs, and of two as near, the earlier in the list.
    pub fn among<'l>(libraries: impl IntoIterator<Item = &'l Library>) -> Bases {
        let mut bases = Bases::default();
        for library in libraries {
            bases.glossary.get_or_insert_with(|| library.settings());
            for (key, record) in by_key(library) {
                let versions = bases.versions.entry(key).or_default();
                if !versions.contains(&record) {
                    versions.push(record);
                }
            }
        }
        bases
    }

    /// Each record started from the first of these that has it.
    pub fn first_of<'l>(libraries: impl IntoIterator<Item = &'l Library>) -> Bases {
        let mut bases = Bases::among(libraries);
        for versions in bases.versions.values_mut() {
            versions.truncate(1);
        }
        bases
    }

    pub fn of(&self, theirs: &Record) -> Option<&Record> {
        self.versions
            .get(&key(theirs))?
            .iter()
            .min_by_key(|version| distance(version, theirs))
    }

    pub fn gloss(&self, buff: &str) -> Option<&str> {
        Some(self.glossary.as_ref()?.gloss(buff))
    }
}

/// How unlike `theirs` a version of a record is.
fn version_distance(version: Option<&Record>, theirs: Option<&Record>) -> i64 {
    // Nobody starts from before a record that they have, unless both sides made the same one.
    const NOT_MADE_YET: i64 = 20;
    match (version, theirs) {
        (Some(version), Some(theirs)) => distance(version, theirs) as i64,
        (None, Some(_)) => NOT_MADE_YET,
        (Some(_), None) => 1,
        (None, None) => 0,
    }
}

/// An earlier return of the same export that `theirs` goes on from, being more like it than like what was `sent`.
/// Another co-author's return is not, and taking that for the start would undo their edits.
pub fn continued_return<'l>(theirs: &Library, sent: &[Library], returns: &'l [Library]) -> Option<&'l Library> {
    if returns.is_empty() {
        return None;
    }
    let theirs = by_key(theirs);
    let sent: HashMap<Key, Record> = sent.iter().flat_map(by_key).collect();
    let gain = |earlier: &Library| -> i64 {
        let gain_of = |(key, version): (Key, Record)| {
            let record = theirs.get(&key)?;
            Some(version_distance(sent.get(&key), Some(record)) - version_distance(Some(&version), Some(record)))
        };
        by_key(earlier).into_iter().filter_map(gain_of).sum()
    };
    // They come newest first, and of equal ones the last counts.
    let (gain, likest) = returns
        .iter()
        .rev()
        .map(|earlier| (gain(earlier), earlier))
        .max_by_key(|(gain, _)| *gain)?;
    (gain > 0).then_some(likest)
}

/// How many of `steps`, which go back from the present, lie between it and the moment most like `copy`. Of two that
/// are as like it the older is taken, since that leads to a question where the newer would lose an edit.
pub fn steps_since_likest(steps: &[Vec<RecordChange>], copy: &Library) -> usize {
    let records = by_key(copy);
    let mut likest = (0, 0);
    let mut running = 0;
    for (count, changes) in (1..).zip(steps) {
        for change in changes {
            let [old, new] = [&change.old, &change.new].map(|version| version.as_ref().map(|(_, record)| record));
            let theirs = old.or(new).and_then(|record| records.get(&key(record)));
            running += version_distance(old, theirs) - version_distance(new, theirs);
        }
        if running <= likest.1 {
            likest = (count, running);
        }
    }
    likest.0
}
