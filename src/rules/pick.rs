//! An ability as a unit sees it, whatever its source, and what a set of them costs.

use std::collections::BTreeMap;
use std::fmt;

use crate::model::catalog::Listed;
use crate::model::record::label;
use crate::model::{Ability, Platform, Record, Slot};

/// Follows the name of a made-up ability wherever it shows.
pub const EXAMPLE_MARK: &str = " (example)";

/// As `str::trim`, but at no cost for the usual tag, since one list of choices compares tens of thousands.
fn trimmed(tag: &str) -> &str {
    match tag.as_bytes() {
        [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => tag,
        _ => tag.trim(),
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Source<'a> {
    Composed(&'a Ability),
    Platform(&'a Platform),
    /// From the ruleset's catalog, with the user's marks on it.
    Listed(&'a Listed, Option<&'a BTreeMap<String, bool>>),
}

#[derive(Clone, Copy, Debug)]
pub struct Pick<'a> {
    pub source: Source<'a>,
    /// It has an error of its own.
    pub broken: bool,
}

impl<'a> Pick<'a> {
    /// An ability that is still being written, and so is not held to its own rules yet.
    pub fn draft(source: Source<'a>) -> Self {
        Pick { source, broken: false }
    }

    /// `None` for a record that is no ability.
    pub fn of_draft(record: &'a Record) -> Option<Self> {
        match record {
            Record::Ability(ability) => Some(Pick::draft(Source::Composed(ability))),
            Record::Platform(platform) => Some(Pick::draft(Source::Platform(platform))),
            Record::Unit(_) | Record::Icon(_) => None,
        }
    }

    pub fn id(&self) -> &'a str {
        match self.source {
            Source::Composed(Ability { id, .. }) | Source::Platform(Platform { id, .. }) => id,
            Source::Listed(listed, _) => &listed.id,
        }
    }

    pub fn name(&self) -> &'a str {
        match self.source {
            Source::Composed(Ability { id, name, .. }) | Source::Platform(Platform { id, name, .. }) => label(name, id),
            Source::Listed(listed, _) => &listed.name,
        }
    }

    /// The name, with made-up abilities marked as such.
    pub fn title(&self) -> String {
        match self.source {
            Source::Platform(Platform { example: true, .. }) => format!("{}{EXAMPLE_MARK}", self.name()),
            _ => self.name().to_owned(),
        }
    }

    /// With whose it is, as a catalog's names repeat.
    pub fn full_title(&self) -> String {
        match self.source {
            Source::Listed(listed, _) if !listed.origin.is_empty() => format!("{} ({})", listed.name, listed.origin),
            _ => self.title(),
        }
    }

    pub fn slot_word(&self) -> &'a str {
        match self.source {
            Source::Composed(Ability { slot, .. }) | Source::Platform(Platform { slot, .. }) => slot,
            Source::Listed(..) => "",
        }
    }

    /// The tags that it surely has.
    pub fn tags(&self) -> Vec<&'a str> {
        let mut tags: Vec<&str> = self.given_tags().iter().map(String::as_str).collect();
        for (tag, has_it) in self.marks().into_iter().flatten() {
            if !has_it {
                tags.retain(|given| given != tag);
            } else if !self.given_tags().contains(tag) {
                tags.push(tag);
            }
        }
        tags
    }

    fn given_tags(&self) -> &'a [String] {
        match self.source {
            Source::Composed(Ability { tags, .. })
            | Source::Platform(Platform { tags, .. })
            | Source::Listed(Listed { tags, .. }, _) => tags,
        }
    }

    fn marks(&self) -> Option<&'a BTreeMap<String, bool>> {
        if let Source::Listed(_, marks) = self.source {
            marks
        } else {
            None
        }
    }

    /// The tags that its ruleset does not know about; the user's marks may.
    pub fn maybe(&self) -> &'a [String] {
        if let Source::Listed(listed, _) = self.source {
            &listed.maybe
        } else {
            &[]
        }
    }

    /// Whether it has a tag; `None` where that is not known.
    pub fn knows(&self, tag: &str) -> Option<bool> {
        if let Some(marked) = self.marks().and_then(|marks| marks.get(tag)) {
            return Some(*marked);
        }
        let tag = trimmed(tag);
        let is_it = |given: &String| trimmed(given).eq_ignore_ascii_case(tag);
        let among = |tags: &[String]| tags.iter().any(is_it);
        if among(self.maybe()) {
            None
        } else {
            Some(among(self.given_tags()))
        }
    }

    pub fn has_tag(&self, tag: &str) -> bool {
        self.knows(tag) == Some(true)
    }

    /// Points on top of the slot's cost; `None` when not known.
    pub fn surcharge(&self) -> Option<i64> {
        match self.source {
            Source::Composed(_) => Some(0),
            Source::Listed(listed, _) => Some(listed.cost),
            Source::Platform(platform) => platform.surcharge.map(|n| n.max(0)),
        }
    }

    pub fn fits(&self, slot: &Slot) -> bool {
        slot.takes.is_empty() || slot.takes == self.slot_word()
    }

    /// `4`, `4+1` or `4+?`.
    pub fn cost_text(&self, base: i64) -> String {
        match (base, self.surcharge()) {
            (_, Some(0)) => base.to_string(),
            (0, Some(n)) => n.to_string(),
            (_, Some(n)) => format!("{base}+{n}"),
            (_, None) => format!("{base}+?"),
        }
    }
}

/// A unit's points. A required slot counts even while it is empty, since it must be filled.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Total {
    pub base: i64,
    pub surcharge: i64,
    /// Some surcharge is not known.
    pub open: bool,
}

impl Total {
    pub fn of(slots: &[Slot], picks: &[Option<Pick>]) -> Total {
        let mut total = Total::default();
        for (slot, pick) in slots.iter().zip(picks) {
            if pick.is_some() || !slot.optional {
                total.base = total.base.saturating_add(slot.cost);
            }
            match pick.map_or(Some(0), |pick| pick.surcharge()) {
                Some(n) => total.surcharge = total.surcharge.saturating_add(n),
                None => total.open = true,
            }
        }
        total
    }

    pub fn known(self) -> i64 {
        self.base.saturating_add(self.surcharge)
    }
}

impl fmt::Display for Total {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.known(), if self.open { " + ?" } else { "" }))
    }
}
