//! Rules about tags that may not be known. A count is then a range, and a unit that might break a limit is unchecked.

use std::fmt;

use super::{Judge, Pick, Source, code};
use crate::model::Finding;
use crate::model::ruleset::Range;
use crate::model::text::{count, join, quote};

/// How many picks surely have a tag, and how many may.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tally {
    pub least: usize,
    pub most: usize,
}

impl Tally {
    pub fn of(picks: &[Option<Pick>], tag: &str) -> Self {
        let mut tally = Tally { least: 0, most: 0 };
        for pick in picks.iter().flatten() {
            match pick.knows(tag) {
                Some(true) => {
                    tally.least += 1;
                    tally.most += 1;
                }
                None => tally.most += 1,
                Some(false) => {}
            }
        }
        tally
    }

    /// Whether the limit holds or not, depending on what is not known.
    fn straddles(self, limit: i64) -> bool {
        self.least as i64 <= limit && self.most as i64 > limit
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Range {
            min: self.least as i64,
            max: self.most as i64,
        }
        .fmt(f)
    }
}

impl<'a> Judge<'a> {
    /// Every ability has a type or its opposite, so too many break one of the two limits, whichever they are.
    pub(super) fn check_opposites(&self, picks: &[Option<Pick>]) -> Option<Finding> {
        let listed = picks
            .iter()
            .flatten()
            .filter(|pick| matches!(pick.source, Source::Listed(..)))
            .count();
        let limits = &self.options.limits;
        for kind in &self.rules.types {
            let Some(opposite) = &kind.otherwise else { continue };
            let (Some(most), Some(most_opposite)) = (limits.get(&kind.tag), limits.get(opposite)) else {
                continue;
            };
            let room = most.saturating_add(*most_opposite);
            if listed as i64 > room {
                return Some(code::OVER_LIMIT.says(format!(
                    "With at most {most} {} and {most_opposite} {opposite}, there is room for {}.",
                    kind.tag,
                    count(room, "ability")
                )));
            }
        }
        None
    }

    /// The tags on which the verdict hangs while they are not known.
    pub fn open_tags(&self, picks: &[Option<Pick>]) -> Vec<&'a String> {
        let mut open = Vec::new();
        if picks.iter().flatten().all(|pick| pick.maybe().is_empty()) {
            return open;
        }
        for (tag, most) in &self.options.limits {
            if Tally::of(picks, tag).straddles(*most) {
                open.push(tag);
            }
        }
        for tag in &self.options.banned_tags {
            if Tally::of(picks, tag).straddles(0) {
                open.push(tag);
            }
        }
        open
    }

    pub(super) fn check_open_tags(&self, picks: &[Option<Pick>]) -> Vec<Finding> {
        let mut found = Vec::new();
        for tag in self.open_tags(picks) {
            let unknown = picks.iter().flatten().filter(|pick| pick.knows(tag).is_none());
            let names = join(unknown.map(Pick::name), "or");
            found.push(code::UNKNOWN_TYPE.says(format!("Unchecked: settle whether {names} is {}.", quote(tag))));
        }
        found
    }
}
