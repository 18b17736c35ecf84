//! What a change newly makes illegal.

use std::fmt;

use crate::model::{Kind, Place, Verdict};
use crate::rules::Judge;

/// A record across two versions of a library.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Identity {
    kind: Kind,
    id: String,
}

impl Identity {
    pub fn of(judge: Judge, place: Place) -> Identity {
        Identity {
            kind: place.kind,
            id: judge.library.id(place).to_string(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Broken {
    pub identity: Identity,
    pub name: String,
    pub reason: String,
    /// It was not there before, so it arrives illegal.
    pub is_new: bool,
}

impl fmt::Display for Broken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.name, self.reason)
    }
}

/// The records that are illegal in `after` and were not in `before`. Causes come before their effects.
pub fn newly_illegal(before: Judge, after: Judge) -> Vec<Broken> {
    let mut broken = Vec::new();
    for kind in Kind::NEEDED_FIRST {
        for place in after.library.places_of(kind) {
            let Some(error) = after.first_error(place) else {
                continue;
            };
            let record = after.library.record(place);
            let earlier = before.find(&record).or_else(|| before.place_of(kind, record.id()));
            if earlier.is_none_or(|earlier| before.verdict(earlier) != Verdict::Illegal) {
                broken.push(Broken {
                    identity: Identity::of(after, place),
                    name: after.title(place),
                    reason: error.message,
                    is_new: earlier.is_none(),
                });
            }
        }
    }
    broken
}
