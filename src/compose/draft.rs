//! The state of one wizard run. It is also the draft file.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::borrowed::Borrowed;
use super::steps::Step;
use crate::model::text::{join, quote};
use crate::model::{Field, Icon, Kind, Platform, Record, Unit};
use crate::roster::change::edit::name_for_copy;
use crate::roster::view::card::Card;
use crate::rules::ability::plain_ability;
use crate::rules::{Judge, Pick};

pub const FORMAT: i64 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub format: i64,
    pub record: Record,
    /// The saved record that this one will replace.
    pub original: Option<Record>,
    /// The abilities on a unit's pages, by slot key.
    pub(super) parts: BTreeMap<String, Record>,
    /// Those of them that are saved ones. In format 1 all are new.
    #[serde(default)]
    pub(super) borrowed: BTreeMap<String, Borrowed>,
    /// New abilities that were started and then passed over; picking that way again resumes them.
    pub(super) spare: Vec<(String, Record)>,
    /// A new slot that waits for the user to accept losing the grants.
    pub(super) pending_slot: Option<String>,
    pub at: Step,
    pub(super) answered: BTreeSet<Step>,
    /// The rows that plain words have just filled, which going on passes over.
    #[serde(skip)]
    pub(super) written: BTreeSet<Step>,
    /// The user has changed something, so there is work to lose.
    pub touched: bool,
    /// The description was written or confirmed after the grants last changed.
    #[serde(default)]
    pub(super) described: bool,
}

impl Draft {
    /// A new record at its review, ready to commit.
    pub fn finished(record: Record) -> Self {
        Draft {
            format: FORMAT,
            record,
            original: None,
            parts: BTreeMap::new(),
            borrowed: BTreeMap::new(),
            spare: Vec::new(),
            pending_slot: None,
            at: Step::Review,
            answered: BTreeSet::new(),
            written: BTreeSet::new(),
            touched: false,
            described: false,
        }
    }

    /// A blank record, or the reason why none of this kind could be finished.
    pub fn new(judge: Judge, kind: Kind) -> Result<Self, String> {
        let record = match kind {
            Kind::Unit => {
                if let Some(finding) = judge.dead_end(&vec![None; judge.slots().len()]) {
                    let unit = &judge.rules.terms.unit;
                    return Err(format!(
                        "No {unit} can be made, even the cheapest: {} See the options.",
                        finding.message
                    ));
                }
                Record::Unit(Unit::default())
            }
            Kind::Ability => Record::Ability(plain_ability(judge, "")),
            Kind::Platform => Record::Platform(Platform::default()),
            Kind::Icon => Record::Icon(Icon {
                tags: vec![Icon::FOR_UNITS.into(), Icon::FOR_ABILITIES.into()],
                ..Icon::default()
            }),
        };
        let mut draft = Draft::finished(record);
        draft.at = draft.asked_steps(judge).first().copied().unwrap_or(Step::Review);
        Ok(draft)
    }

    /// Opens a saved record on its first fault, or else its first row.
    pub fn edit(judge: Judge, record: Record) -> Self {
        let mut draft = Draft {
            original: Some(record.clone()),
            ..Draft::finished(record)
        };
        draft.borrow_abilities(judge);
        let steps = draft.asked_steps(judge);
        let fault = draft.first_problem(judge).map(|(step, _)| step);
        draft.at = fault.or(steps.first().copied()).unwrap_or(Step::Review);
        // What an idea lacks is no fault.
        let is_open = |step: &Step| draft.record.is_idea() && draft.problem(judge, *step).is_some();
        draft.answered = steps.into_iter().filter(|step| !is_open(step)).collect();
        draft
    }

    /// A new record that starts as a saved one, at the step for its name.
    pub fn copy(judge: Judge, mut record: Record) -> Self {
        *record.name_mut() = name_for_copy(judge, &record);
        Draft {
            at: Step::of(Field::Name),
            original: None,
            ..Draft::edit(judge, record)
        }
    }

    /// A finished change of one record, to commit without asking anything.
    pub fn replacing(original: Record, record: Record) -> Self {
        Draft {
            original: Some(original),
            ..Draft::finished(record)
        }
    }

    /// Makes the draft fit the rules and options of today, which may have changed since it was kept.
    /// Returns what had to go.
    pub fn refit(&mut self, judge: Judge) -> Option<String> {
        let mut gone = Vec::new();
        if let Record::Unit(unit) = &mut self.record {
            for (_, id) in unit.slots.0.extract_if(.., |(key, _)| !judge.has_slot(key)) {
                gone.push(judge.pick(&id).map_or(quote(&id), |pick| quote(&pick.title())));
            }
        }
        for (key, part) in self.parts.clone() {
            if !judge.has_slot(&key) {
                if !self.borrowed.contains_key(&key) {
                    gone.push(quote(part.label()));
                }
                self.vacate(&key);
            }
        }
        self.format = FORMAT;
        self.borrow_abilities(judge);
        self.stay_on_a_row(judge);
        if gone.is_empty() {
            return None;
        }
        Some(format!(
            "There is no slot for {} any more, so saving will leave that out.",
            join(gone, "or")
        ))
    }

    /// The record that a step's field belongs to: the draft's own, or an ability inside it.
    pub(super) fn subject(&self, judge: Judge, step: Step) -> &Record {
        step.part_key(judge)
            .and_then(|key| self.parts.get(key))
            .unwrap_or(&self.record)
    }

    pub(super) fn subject_mut(&mut self, judge: Judge, step: Step) -> &mut Record {
        step.part_key(judge)
            .and_then(|key| self.parts.get_mut(key))
            .unwrap_or(&mut self.record)
    }

    /// The unit's picks, as its pages have them. Empty for any other record.
    pub fn picks<'a>(&'a self, judge: Judge<'a>) -> Vec<Option<Pick<'a>>> {
        let Record::Unit(unit) = &self.record else {
            return Vec::new();
        };
        let mut picks = judge.picks(unit);
        for (slot, pick) in judge.slots().iter().zip(&mut picks) {
            if let Some(new) = self.parts.get(&slot.key).and_then(Pick::of_draft) {
                *pick = Some(new);
            }
        }
        picks
    }

    pub fn card(&self, judge: Judge) -> Card {
        match &self.record {
            Record::Unit(unit) => Card::of_unit(judge, unit, &self.picks(judge)),
            other => Card::of(judge, other),
        }
    }

    /// Whether leaving it would lose anything.
    pub fn has_work(&self) -> bool {
        let is_saved_as_it_is = |key: &String| self.borrowed.contains_key(key) && self.changed_part(key).is_none();
        let is_as_saved = self.original.as_ref() == Some(&self.record) && self.parts.keys().all(is_saved_as_it_is);
        let is_blank = self.record == Record::Unit(Unit::default()) && self.parts.is_empty();
        self.touched && !((is_as_saved || is_blank) && self.spare.is_empty())
    }

    /// Whether the page has an ability with grants on it.
    pub fn has_grants(&self, judge: Judge) -> bool {
        matches!(self.subject(judge, self.at.with(Field::Name)), Record::Ability(ability) if !ability.grants.is_empty())
    }

    pub fn awaits_confirmation(&self) -> bool {
        self.pending_slot.is_some()
    }

    /// `New unit`, `Edit ability`.
    pub fn title(&self, judge: Judge) -> String {
        let verb = if self.original.is_some() { "Edit" } else { "New" };
        format!("{verb} {}", judge.rules.kind_word(self.record.kind()))
    }
}
