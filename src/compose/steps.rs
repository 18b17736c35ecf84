//! Which steps a draft has.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::Draft;
use crate::model::{Ability, Field, Grant, GrantField, Kind, Record, UseCost};
use crate::rules::Judge;
use crate::rules::grant::GrantRules;

/// What a step asks about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    /// Which ability fills a unit's slot.
    Pick,
    /// Whether to take a new slot although the grants will go.
    ConfirmSlot,
    #[serde(untagged)]
    Field(Field),
}

impl Topic {
    /// The pick comes before every field, and the confirmation straight after the slot.
    fn rank(self) -> (Option<Field>, u8) {
        match self {
            Topic::Pick => (None, 0),
            Topic::Field(field) => (Some(field), 0),
            Topic::ConfirmSlot => (Some(Field::Slot), 1),
        }
    }
}

impl Ord for Topic {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Topic {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A row of a page. Steps sort in the order in which they are asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// About the draft's own record.
    Own(Topic),
    /// The pick for a unit's slot, or a field of the ability in it.
    Slot(usize, Topic),
    Review,
}

/// A page of the wizard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Own,
    Slot(usize),
    Review,
}

impl Step {
    pub fn stage(self) -> Stage {
        match self {
            Step::Own(_) => Stage::Own,
            Step::Slot(slot, _) => Stage::Slot(slot),
            Step::Review => Stage::Review,
        }
    }

    /// The index of the grant that it is about.
    pub fn grant(self) -> Option<usize> {
        match self.field()? {
            Field::Grant(index, _) => Some(index),
            _ => None,
        }
    }

    pub fn of(field: Field) -> Step {
        Step::Own(Topic::Field(field))
    }

    pub fn topic(self) -> Option<Topic> {
        match self {
            Step::Own(topic) | Step::Slot(_, topic) => Some(topic),
            Step::Review => None,
        }
    }

    pub fn field(self) -> Option<Field> {
        match self.topic()? {
            Topic::Field(field) => Some(field),
            Topic::Pick | Topic::ConfirmSlot => None,
        }
    }

    pub fn slot(self) -> Option<usize> {
        match self {
            Step::Slot(slot, _) => Some(slot),
            Step::Own(_) | Step::Review => None,
        }
    }

    /// Another field of the same record.
    pub(super) fn with(self, field: Field) -> Step {
        match self.slot() {
            Some(slot) => Step::Slot(slot, Topic::Field(field)),
            None => Step::of(field),
        }
    }

    /// For a step about an ability inside a unit, the key of its slot.
    pub(super) fn part_key<'a>(self, judge: Judge<'a>) -> Option<&'a str> {
        match self {
            Step::Slot(slot, Topic::Field(_)) => Some(&judge.slots().get(slot)?.key),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Asking {
    Always,
    /// Going on passes over it; the arrows reach it.
    OnRequest,
    /// It has one legal value, which is filled in and shown.
    Never,
}

impl Asking {
    /// A wrong value from a file is asked even where there is one legal value, so that it can be mended.
    fn given(has_choice: bool, is_wrong: bool) -> Asking {
        if has_choice || is_wrong {
            Asking::Always
        } else {
            Asking::Never
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct WizardRow {
    pub step: Step,
    pub asking: Asking,
}

fn grant_fields(slot: GrantRules, index: usize, grant: &Grant) -> Vec<(Field, Asking)> {
    let mut fields = vec![(Field::Grant(index, GrantField::Buff), Asking::Always)];
    if slot.targets_of(&grant.buff).is_empty() {
        return fields;
    }
    for field in GrantField::all().filter(|field| *field != GrantField::Buff) {
        let ways = slot.ways(grant, field);
        let is_wrong = ways > 0 && slot.check(grant, field).is_some_and(|finding| finding.is_error());
        fields.push((Field::Grant(index, field), Asking::given(ways > 1, is_wrong)));
    }
    fields
}

/// The grants and the use costs, which depend on the slot.
fn composed_fields(slot: GrantRules, ability: &Ability) -> Vec<(Field, Asking)> {
    let grants = &ability.grants;
    let mut fields = Vec::new();
    for (index, grant) in grants.iter().enumerate() {
        fields.extend(grant_fields(slot, index, grant));
    }
    let has_room = (grants.len() as i64) < slot.rules.grants.max;
    if has_room
        && slot
            .pairs()
            .any(|pair| grants.iter().all(|grant| grant.buff != pair.buff))
    {
        fields.push((Field::Grant(grants.len(), GrantField::Buff), Asking::Always));
    }
    for cost in UseCost::ALL {
        let is_wrong = slot.check_use_cost(cost, cost.of(ability)).is_some();
        fields.push((cost.field(), Asking::given(!slot.fixes(cost), is_wrong)));
    }
    fields
}

/// A record's fields in the order in which they are asked.
fn fields(judge: Judge, record: &Record) -> Vec<(Field, Asking)> {
    let mut fields = Vec::new();
    for &field in Field::of(record.kind()) {
        let asking = match field {
            Field::BpCost | Field::Cooldown => continue,
            Field::Flavour if judge.rules.text.flavour.max == 0 && field.text(record).trim().is_empty() => continue,
            Field::Tags | Field::Notes if record.kind() != Kind::Icon => Asking::OnRequest,
            _ => Asking::Always,
        };
        fields.push((field, asking));
    }
    if record.kind() == Kind::Unit && !judge.library.factions.is_empty() {
        fields.push((Field::Faction, Asking::Always));
    }
    if let Record::Ability(ability) = record
        && let Some(slot) = GrantRules::of(judge.rules, &ability.slot)
    {
        fields.extend(composed_fields(slot, ability));
    }
    fields.sort_by_key(|(field, _)| *field);
    fields
}

impl Draft {
    /// Every step as things stand, in order, the review aside.
    pub(super) fn rows(&self, judge: Judge) -> Vec<WizardRow> {
        let mut rows = Vec::new();
        for (field, asking) in fields(judge, &self.record) {
            rows.push(WizardRow {
                step: Step::of(field),
                asking,
            });
            if field == Field::Slot && self.pending_slot.is_some() {
                rows.push(WizardRow {
                    step: Step::Own(Topic::ConfirmSlot),
                    asking: Asking::Always,
                });
            }
        }
        if self.record.kind() != Kind::Unit {
            return rows;
        }
        for (index, slot) in judge.slots().iter().enumerate() {
            let pick = Step::Slot(index, Topic::Pick);
            rows.push(WizardRow {
                step: pick,
                asking: Asking::Always,
            });
            let Some(part) = self.parts.get(&slot.key) else {
                continue;
            };
            for (field, asking) in fields(judge, part) {
                // Inside a unit the slot is locked, and the page has no room for tags.
                if field != Field::Slot && field != Field::Tags {
                    rows.push(WizardRow {
                        step: pick.with(field),
                        asking,
                    });
                }
            }
        }
        rows
    }

    /// The steps that are asked one after another.
    pub(super) fn asked_steps(&self, judge: Judge) -> Vec<Step> {
        let asked = self.rows(judge).into_iter().filter(|row| row.asking == Asking::Always);
        asked.map(|row| row.step).collect()
    }
}
