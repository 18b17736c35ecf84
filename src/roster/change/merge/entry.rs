//! What an import would do to one record and its fields.

use super::OnConflict;
use super::base::Base;
use crate::model::{Field, FieldPath, Record, Ruleset, Text};
use crate::roster::change::three_way::{self, Dispute, Side};
use crate::rules::{Judge, describe};

/// A new row is asked about as a rename if it differs from one that has gone in no more fields than these, besides
/// its name and its id.
const MOST_CHANGES_IN_A_RENAME: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub enum Standing {
    New,
    Same,
    /// I have deleted it since they got it.
    Deleted {
        they_changed_it: bool,
    },
    Differs {
        mine: Box<Record>,
        base: Option<Box<Record>>,
        disputes: Vec<Dispute>,
    },
    /// Something of another kind has its id, so it needs a new one.
    IdIsTaken,
    /// A new row that may be this record of mine under another name. Theirs is the rename, and both adds it.
    NewOrRenamed(Box<Record>),
    /// They had it and no longer have it. `theirs` is my record, and taking their side deletes it.
    Missing,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub theirs: Record,
    pub standing: Standing,
    /// For the record as a whole. Where it differs and this is `None`, its fields decide.
    pub taken: Option<Side>,
    /// What to add where both are kept, if `theirs` is a row that was read over my record.
    pub on_its_own: Option<Box<Record>>,
}

/// A drafted description only repeats the grants, so it is left out of a merge, and drafted again afterwards.
fn without_draft(rules: &Ruleset, record: &Record) -> Record {
    let mut record = record.clone();
    if let Record::Ability(ability) = &mut record
        && describe::is_drafted(rules, ability)
    {
        ability.description = Text::default();
    }
    record
}

fn merge_versions(
    rules: &Ruleset,
    base: Option<&Record>,
    mine: &Record,
    theirs: &Record,
    choices: &[Dispute],
) -> (Option<Record>, Vec<Dispute>) {
    let base = base.map(|base| without_draft(rules, base));
    let (mine, theirs) = (without_draft(rules, mine), without_draft(rules, theirs));
    three_way::merge(base.as_ref(), &mine, &theirs, choices)
}

/// An import never erases a note: mine stays, with the lines that they have added.
fn combined_notes(base: &str, mine: &str, theirs: &str) -> String {
    if theirs != base && theirs.contains(mine.trim()) {
        return theirs.to_owned();
    }
    let is_in = |text: &str, line: &str| text.lines().any(|other| other.trim() == line.trim());
    let mut notes = mine.to_owned();
    for line in theirs.lines() {
        if !line.trim().is_empty() && !is_in(base, line) && !is_in(mine, line) {
            notes = format!("{}\n{line}", notes.trim_end()).trim_start().to_owned();
        }
    }
    notes
}

/// In the order of the game's form, with unknown keys last.
fn disputes(rules: &Ruleset, base: Option<&Record>, mine: &Record, theirs: &Record) -> Vec<Dispute> {
    let (_, mut disputes) = merge_versions(rules, base, mine, theirs, &[]);
    for dispute in &mut disputes {
        // The order of another author's own list may matter, so only tags are combined without asking.
        if dispute.taken == Some(Side::Both) && dispute.path != Field::Tags {
            dispute.taken = None;
        }
        if dispute.path == Field::Notes {
            (dispute.changed_by, dispute.taken) = (Some(Side::Theirs), Some(Side::Theirs));
        }
    }
    disputes.sort_by_key(|Dispute { path, .. }| {
        let position = Field::of(mine.kind()).iter().position(|field| path == field);
        let is_unknown = matches!(path, FieldPath::Other(_));
        (position.unwrap_or(usize::MAX), is_unknown, path.field())
    });
    disputes
}

/// With the side that is taken for the whole record. It gives `theirs` my notes too.
fn standing(mine: Judge, theirs: &mut Record, base: &Base, id_identifies_it: bool) -> (Standing, Option<Side>) {
    if mine.find(theirs).is_some() {
        return (Standing::Same, Some(Side::Mine));
    }
    if !id_identifies_it {
        return (Standing::New, Some(Side::Theirs));
    }
    let base = base.record(theirs);
    let Some(place) = mine.place(theirs.id()) else {
        return match base {
            None => (Standing::New, Some(Side::Theirs)),
            Some(base) if base == *theirs => (Standing::Deleted { they_changed_it: false }, Some(Side::Mine)),
            Some(_) => (Standing::Deleted { they_changed_it: true }, None),
        };
    };
    if place.kind != theirs.kind() {
        return (Standing::IdIsTaken, Some(Side::Both));
    }
    let my_record = mine.library.record(place);
    let [my_notes, their_notes] = [&my_record, &*theirs].map(|record| Field::Notes.text(record));
    if my_notes != their_notes {
        let base_notes = base.as_ref().map(|base| Field::Notes.text(base)).unwrap_or_default();
        let notes = combined_notes(&base_notes, &my_notes, &their_notes);
        Field::Notes.set_text(theirs, &notes);
    }
    let disputes = disputes(mine.rules, base.as_ref(), &my_record, theirs);
    if disputes.is_empty() {
        return (Standing::Same, Some(Side::Mine));
    }
    let (mine, base) = (Box::new(my_record), base.map(Box::new));
    (Standing::Differs { mine, base, disputes }, None)
}

impl Entry {
    pub(super) fn of(mine: Judge, mut theirs: Record, base: &Base, id_identifies_it: bool) -> Entry {
        let (standing, taken) = standing(mine, &mut theirs, base, id_identifies_it);
        Entry {
            theirs,
            standing,
            taken,
            on_its_own: None,
        }
    }

    pub(super) fn is_much_like(&self, rules: &Ruleset, old: &Record) -> bool {
        if old.kind() != self.theirs.kind() {
            return false;
        }
        let (_, mut differences) = merge_versions(rules, None, old, &self.theirs, &[]);
        differences.retain(|difference| difference.path != Field::Name && difference.path != Field::Id);
        differences.len() <= MOST_CHANGES_IN_A_RENAME
    }

    /// What it would add or change, and which fields it asks about. `None` if it leaves the library alone.
    pub(super) fn effect(&self, rules: &Ruleset) -> Option<(Option<Record>, Vec<&FieldPath>)> {
        if matches!(self.standing, Standing::Same | Standing::Missing) {
            return None;
        }
        let outcome = self.outcome(rules).map(|(record, _)| record);
        let changed = outcome.filter(|record| Some(record) != self.mine());
        let open = self.disputes().iter().filter(|dispute| dispute.taken.is_none());
        (changed.is_some() || self.open_choices() > 0).then(|| (changed, open.map(|dispute| &dispute.path).collect()))
    }

    /// For a row that may be about another record.
    pub fn doubt_every_change(&mut self) {
        if let Standing::Differs { disputes, .. } = &mut self.standing {
            for dispute in disputes.iter_mut().filter(|dispute| dispute.taken != Some(Side::Mine)) {
                (dispute.changed_by, dispute.taken) = (None, None);
            }
        }
    }

    pub(super) fn doubt_where_it_differs_from(&mut self, other: &Entry) {
        match (&mut self.standing, &other.standing) {
            (Standing::Differs { disputes, .. }, _) => {
                for dispute in disputes {
                    let agrees = |other: &Dispute| other.path == dispute.path && other.taken == dispute.taken;
                    if !other.disputes().iter().any(agrees) && dispute.path != Field::Notes {
                        (dispute.changed_by, dispute.taken) = (None, None);
                    }
                }
            }
            (Standing::New | Standing::Deleted { .. }, Standing::Deleted { .. }) if self.taken != other.taken => {
                self.taken = None;
            }
            _ => {}
        }
    }

    /// Settles what is open. Preferring mine loses no row of theirs that may be new.
    pub(super) fn prefer(&mut self, side: Side) {
        match &mut self.standing {
            Standing::Differs { disputes, .. } => {
                for dispute in disputes {
                    dispute.taken = dispute.taken.or(Some(side));
                }
            }
            Standing::NewOrRenamed(_) if side == Side::Mine => self.taken = self.taken.or(Some(Side::Both)),
            _ => self.taken = self.taken.or(Some(side)),
        }
    }

    pub fn disputes(&self) -> &[Dispute] {
        match &self.standing {
            Standing::Differs { disputes, .. } => disputes,
            _ => &[],
        }
    }

    pub fn mine(&self) -> Option<&Record> {
        match &self.standing {
            Standing::Differs { mine, .. } => Some(mine),
            _ => None,
        }
    }

    /// How many choices wait for the user.
    pub fn open_choices(&self) -> usize {
        match (&self.standing, self.taken) {
            (_, Some(_)) => 0,
            (Standing::Differs { disputes, .. }, None) => {
                disputes.iter().filter(|dispute| dispute.taken.is_none()).count()
            }
            (_, None) => 1,
        }
    }

    /// For the field with this index, or else the whole record.
    pub fn choose(&mut self, field: Option<usize>, side: Side) {
        let Standing::Differs { disputes, .. } = &mut self.standing else {
            let needs_another_id = self.standing == Standing::IdIsTaken && side == Side::Theirs;
            self.taken = Some(if needs_another_id { Side::Both } else { side });
            return;
        };
        let is_one_field = field.is_some_and(|index| side != Side::Both || disputes[index].path == Field::Tags);
        if side == Side::Both && !is_one_field {
            self.taken = Some(Side::Both);
            return;
        }
        self.taken = None;
        for (index, dispute) in disputes.iter_mut().enumerate() {
            if field.is_none_or(|chosen| chosen == index) {
                dispute.taken = Some(side);
            }
        }
    }

    /// Mine, with the fields that are taken from theirs.
    fn merged(&self, rules: &Ruleset) -> Option<Record> {
        let Standing::Differs { mine, base, disputes } = &self.standing else {
            return None;
        };
        let (merged, _) = merge_versions(rules, base.as_deref(), mine, &self.theirs, disputes);
        let mut merged = merged?;
        // A wrongly shaped value of mine is kept, as when the field is set in any other way.
        for (key, value) in mine.extra() {
            if mine.kind().record_keys().contains(&key.as_str()) {
                merged.extra_mut().entry(key.clone()).or_insert(value.clone());
            }
        }
        merged.keep_replaced_values();

        let takes_their_description = disputes
            .iter()
            .any(|dispute| dispute.path == Field::Description && dispute.taken == Some(Side::Theirs));
        let descriptions_owner = if takes_their_description { &self.theirs } else { &**mine };
        if let (Record::Ability(merged), Record::Ability(owner)) = (&mut merged, descriptions_owner)
            && describe::is_drafted(rules, owner)
        {
            merged.description = describe::draft(rules, merged).into();
        }
        Some(merged)
    }

    /// What goes into the library, and how. `None` for one that stays out.
    pub(super) fn outcome(&self, rules: &Ruleset) -> Option<(Record, Option<OnConflict>)> {
        let theirs = self.theirs.clone();
        match (&self.standing, self.taken) {
            (Standing::Same, Some(Side::Mine)) => Some((theirs, Some(OnConflict::Keep))),
            (Standing::Missing, _) => None,
            (_, Some(Side::Both)) => Some((
                self.on_its_own.as_deref().cloned().unwrap_or(theirs),
                Some(OnConflict::Rename),
            )),
            (Standing::Differs { .. }, _) => Some((self.merged(rules)?, Some(OnConflict::Replace))),
            (_, Some(Side::Theirs)) => Some((theirs, None)),
            (_, Some(Side::Mine) | None) => None,
        }
    }
}
