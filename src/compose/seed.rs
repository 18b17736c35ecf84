//! Drafts that start with some choices made: from a gap on the map, or from a suggestion.

use super::{Answer, Draft, Step, Topic};
use crate::model::{Field, GrantField, Kind, Mode, Record, UseCost, Value};
use crate::notation::grant_words::{Completed, Understood};
use crate::roster::suggest::{self, Filler, Suggestion};
use crate::roster::view::map::{Owner, Seed};
use crate::rules::grant::GrantRules;
use crate::rules::{Judge, Pick, Source};

impl Draft {
    /// A new unit of a faction.
    pub fn tagged(judge: Judge, tag: Option<&str>) -> Result<Draft, String> {
        let mut draft = Draft::new(judge, Kind::Unit)?;
        Field::Tags.set(&mut draft.record, Value::List(Vec::from_iter(tag.map(String::from))));
        Ok(draft)
    }

    /// A new ability, at the first row after its slot.
    pub fn in_slot(judge: Judge, slot_word: &str) -> Result<Draft, String> {
        let mut draft = Draft::new(judge, Kind::Ability)?;
        draft.answer(judge, Answer::Word(slot_word.into()))?;
        draft.touched = false;
        Ok(draft)
    }

    pub fn seeded(judge: Judge, seed: &Seed) -> Result<Draft, String> {
        let slot = GrantRules::of(judge.rules, &seed.slot_word).ok_or("That slot has gone.")?;
        let mut draft = match &seed.owner {
            Owner::Nobody => Draft::in_slot(judge, &seed.slot_word)?,
            Owner::Faction(tag) => Draft::tagged(judge, tag.as_deref())?,
        };
        if seed.owner != Owner::Nobody {
            let index = judge.slots().iter().position(|other| other.takes == seed.slot_word);
            draft.go_to(Step::Slot(index.ok_or("That slot has gone.")?, Topic::Pick));
        }
        let mut grants = Vec::new();
        for grant in &seed.grants {
            let is_open = |field: &GrantField| {
                field.as_number().is_some() || (*field == GrantField::Target && grant.target.is_blank())
            };
            grants.push(Completed {
                grant: slot.nearest_legal(grant),
                gaps: GrantField::all().filter(is_open).collect(),
            });
        }
        let costs = seed.costs.clone();
        if grants.is_empty() {
            if let Record::Ability(ability) = &mut draft.record {
                Understood { grants, costs }.add_to(ability);
            }
        } else {
            draft.answer(judge, Answer::Words(Understood { grants, costs }))?;
        }
        draft.touched = false;
        Ok(draft)
    }

    /// An ability that was only begun leaves its slot open.
    fn decided_picks<'a>(&'a self, judge: Judge<'a>) -> Vec<Option<Pick<'a>>> {
        let mut picks = self.picks(judge);
        for pick in &mut picks {
            pick.take_if(|pick| matches!(pick.source, Source::Composed(ability) if ability.grants.is_empty()));
        }
        picks
    }

    pub fn has_open_slot(&self, judge: Judge) -> bool {
        judge.rules.mode() == Mode::Compose && self.decided_picks(judge).iter().any(Option::is_none)
    }

    /// For a unit's empty slots, going by its faction, or else its first tag.
    pub fn suggestions(&self, judge: Judge) -> Vec<Suggestion> {
        let Record::Unit(unit) = &self.record else {
            return Vec::new();
        };
        let own = self.original.as_ref().and_then(|original| judge.find(original));
        suggest::kits(
            judge,
            &self.decided_picks(judge),
            judge
                .library
                .faction_of(unit)
                .or(unit.tags().first().map(String::as_str)),
            own,
        )
    }

    /// Fills the slots, and goes to the first thing that is still missing.
    pub fn take_suggestion(&mut self, judge: Judge, suggestion: &Suggestion) {
        for (slot, filler) in &suggestion.fillers {
            self.go_to(Step::Slot(*slot, Topic::Pick));
            let ability = filler.ability(judge);
            let grants = ability.grants.iter().map(|grant| Completed {
                grant: grant.clone(),
                gaps: Vec::new(),
            });
            let costs = UseCost::ALL
                .into_iter()
                .filter_map(|cost| Some((cost, cost.of(ability)?)));
            let answer = match filler {
                Filler::Saved(_) => Answer::Word(ability.id.to_string()),
                Filler::New(_) => Answer::Words(Understood {
                    grants: grants.collect(),
                    costs: costs.collect(),
                }),
            };
            self.take(judge, answer);
        }
        self.go_to(self.first_problem(judge).map_or(Step::Review, |(step, _)| step));
    }
}
