//! What an import would do to each record and each field, and the user's choices.

use foldhash::{HashMap, HashSet};

use super::base::Bases;
use super::{Merged, OnConflict, merge};
use crate::model::text::{join, quote};
use crate::model::{Field, FieldPath, Kind, Library, Record, Ruleset, Text};
use crate::roster::Refusal;
use crate::roster::change::three_way;
pub use crate::roster::change::three_way::{Dispute, Side};
use crate::rules::{Judge, describe};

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
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub theirs: Record,
    pub standing: Standing,
    /// For the record as a whole. Where it differs and this is `None`, its fields decide.
    pub taken: Option<Side>,
}

#[derive(Clone, Debug)]
pub struct Plan {
    /// What is needed comes before what needs it.
    pub entries: Vec<Entry>,
    /// The glossary's texts that are theirs to set, each after its buff.
    pub glosses: Vec<(String, String)>,
    /// As `new_marks` gives them.
    pub marks: Vec<(String, String, bool)>,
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

/// In the order of the game's form, with unknown keys last.
fn disputes(rules: &Ruleset, base: Option<&Record>, mine: &Record, theirs: &Record) -> Vec<Dispute> {
    let (_, mut disputes) = merge_versions(rules, base, mine, theirs, &[]);
    for dispute in &mut disputes {
        // The order of another author's own list may matter, so only tags are combined without asking.
        if dispute.taken == Some(Side::Both) && dispute.path != Field::Tags {
            dispute.taken = None;
        }
    }
    disputes.sort_by_key(|Dispute { path, .. }| {
        let position = Field::of(mine.kind()).iter().position(|field| path == field);
        let is_unknown = matches!(path, FieldPath::Other(_));
        (position.unwrap_or(usize::MAX), is_unknown, path.field())
    });
    disputes
}

impl Entry {
    fn of(mine: Judge, theirs: Record, bases: &Bases, id_identifies_it: bool) -> Entry {
        let entry = |standing, taken| Entry {
            theirs: theirs.clone(),
            standing,
            taken,
        };
        if mine.find(&theirs).is_some() {
            return entry(Standing::Same, Some(Side::Mine));
        }
        if !id_identifies_it {
            return entry(Standing::New, Some(Side::Theirs));
        }
        let base = bases.of(&theirs);
        let Some(place) = mine.place(theirs.id()) else {
            return match base {
                None => entry(Standing::New, Some(Side::Theirs)),
                Some(base) if *base == theirs => entry(Standing::Deleted { they_changed_it: false }, Some(Side::Mine)),
                Some(_) => entry(Standing::Deleted { they_changed_it: true }, None),
            };
        };
        if place.kind != theirs.kind() {
            return entry(Standing::IdIsTaken, Some(Side::Both));
        }
        let my_record = mine.library.record(place);
        let base = if base.is_none() && bases.is_mine_if_unknown {
            Some(&my_record)
        } else {
            base
        };
        let disputes = disputes(mine.rules, base, &my_record, &theirs);
        if disputes.is_empty() {
            return entry(Standing::Same, Some(Side::Mine));
        }
        let base = base.cloned().map(Box::new);
        entry(
            Standing::Differs {
                mine: Box::new(my_record),
                base,
                disputes,
            },
            None,
        )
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
    fn outcome(&self, rules: &Ruleset) -> Option<(Record, Option<OnConflict>)> {
        let theirs = self.theirs.clone();
        match (&self.standing, self.taken) {
            (Standing::Same, _) => Some((theirs, Some(OnConflict::Keep))),
            (_, Some(Side::Both)) => Some((theirs, Some(OnConflict::Rename))),
            (Standing::Differs { .. }, _) => Some((self.merged(rules)?, Some(OnConflict::Replace))),
            (_, Some(Side::Theirs)) => Some((theirs, None)),
            (_, Some(Side::Mine) | None) => None,
        }
    }
}

impl Plan {
    /// Each side's edits survive, and where both changed one field the choice is open.
    pub fn new(mine: Judge, theirs: &Library, bases: &Bases) -> Plan {
        let mut seen = HashSet::default();
        let mut entries = Vec::new();
        for kind in Kind::NEEDED_FIRST {
            for place in theirs.places_of(kind) {
                let id: &str = theirs.id(place);
                entries.push(Entry::of(
                    mine,
                    theirs.record(place),
                    bases,
                    !id.is_empty() && seen.insert(id),
                ));
            }
        }
        let mut glosses = Vec::new();
        for (buff, text) in &theirs.glossary {
            let my_text = mine.library.gloss(buff);
            let base = bases.gloss(buff).unwrap_or_default();
            if my_text != text.trim() && my_text == base {
                glosses.push((buff.clone(), text.clone()));
            }
        }
        let marks = super::new_marks(mine.rules, mine.library, theirs);
        Plan {
            entries,
            glosses,
            marks,
        }
    }

    pub fn open_choices(&self) -> usize {
        self.entries.iter().map(Entry::open_choices).sum()
    }

    /// Settles every choice that is open.
    pub fn prefer(&mut self, side: Side) {
        for entry in &mut self.entries {
            match &mut entry.standing {
                Standing::Differs { disputes, .. } => {
                    for dispute in disputes {
                        dispute.taken = dispute.taken.or(Some(side));
                    }
                }
                _ => entry.taken = entry.taken.or(Some(side)),
            }
        }
    }

    /// One way for every record that differs, whoever changed it. What I have deleted comes back.
    pub fn choose_for_all(&mut self, side: Side) {
        for entry in &mut self.entries {
            match entry.standing {
                Standing::Differs { .. } => entry.choose(None, side),
                Standing::Deleted { .. } => entry.choose(None, Side::Theirs),
                Standing::New | Standing::Same | Standing::IdIsTaken => {}
            }
        }
    }

    /// Takes over the choices of an earlier plan, wherever the question is still the same.
    pub fn keep_choices_of(&mut self, earlier: &Plan) {
        let by_id: HashMap<&str, &Entry> = earlier
            .entries
            .iter()
            .map(|entry| (&**entry.theirs.id(), entry))
            .collect();
        for entry in &mut self.entries {
            if let Some(&old) = by_id.get(&**entry.theirs.id())
                && old.theirs == entry.theirs
                && old.mine() == entry.mine()
                && std::mem::discriminant(&old.standing) == std::mem::discriminant(&entry.standing)
            {
                *entry = old.clone();
            }
        }
    }

    /// An open choice keeps mine. `mine` is the judge of `target`, which may have changed since the plan was made.
    pub fn carry_out(&self, mine: Judge, target: &mut Library) -> Result<Merged, Refusal> {
        let mut source = Library::default();
        let mut ways = HashMap::default();
        let mut needed: HashSet<String> = HashSet::default();
        let mut changed_meanwhile = Vec::new();
        let mut arriving = Vec::new();
        // From units to icons, so that what a unit needs comes with it even if it would have stayed out.
        for entry in self.entries.iter().rev() {
            let id: &str = entry.theirs.id();
            let outcome = match entry.outcome(mine.rules) {
                None if needed.contains(id) => Some((entry.theirs.clone(), Some(OnConflict::Rename))),
                outcome => outcome,
            };
            let Some((record, way)) = outcome else { continue };
            if entry.mine().is_some_and(|record| mine.find(record).is_none()) {
                changed_meanwhile.push(entry.theirs.label().to_owned());
            }
            if entry.standing != Standing::Same {
                let had_it = |id: &&str| entry.mine().is_some_and(|old| old.references().any(|had| had == *id));
                needed.extend(record.references().filter(|id| !had_it(id)).map(String::from));
            }
            ways.insert((record.kind(), id), way);
            arriving.push(record);
        }
        for record in arriving.into_iter().rev() {
            source.put(None, record);
        }
        for (buff, text) in &self.glosses {
            target.set_gloss(buff, text);
        }

        super::add_marks(target, self.marks.clone());

        let way_of = |record: &Record| ways.get(&(record.kind(), &**record.id())).copied().flatten();
        let mut merged = merge(mine.rules, target, &source, &way_of)?;
        changed_meanwhile.append(&mut merged.conflicts);
        if !changed_meanwhile.is_empty() {
            let names = join(changed_meanwhile.iter().map(|name| quote(name)), "and");
            return Err(Refusal::Because(format!(
                "{names} changed elsewhere just now; import it again."
            )));
        }
        merged.updated = std::mem::take(&mut merged.replaced);
        merged.unchanged = std::mem::take(&mut merged.skipped);
        Ok(merged)
    }
}
