//! What there is to say beside a row: what it is for, and what in the roster is like the draft.

use super::{Answer, Draft, Step, Topic};
use crate::model::text::quote;
use crate::model::{Field, GrantField, Kind, Place, Record};
use crate::rules::likeness::{Likeness, Lookalike};
use crate::rules::{Judge, Offer, describe};

/// A saved ability or unit that makes the one being drafted needless.
pub struct Rival {
    pub place: Place,
    pub text: String,
    /// The slot in which it could stand instead.
    pub slot: Option<usize>,
}

pub fn field_hint(field: Field, kind: Kind) -> &'static str {
    match (field, kind) {
        (Field::Slot, Kind::Ability) => "The slot decides what it may grant.",
        (Field::Name, Kind::Platform) => "One of the game's own abilities, named as you see it there.",
        (Field::Name, Kind::Icon) => "A name that helps you find the picture in the game's grid.",
        (Field::Look, _) => "The unit's icon, which the game calls its look.",
        (Field::Grant(_, GrantField::Radius), _) => "How far from the unit it reaches.",
        (Field::Grant(_, GrantField::Duration), _) => "How long the buff lasts.",
        (Field::Grant(_, GrantField::Charges), _) => "Charges are optional; 0 gives none.",
        (Field::BpCost, _) => "What each use costs in play. The unit's points stay the same.",
        (Field::Cooldown, _) => "In turns.",
        (Field::Flavour, _) => "One optional line.",
        (Field::Description, Kind::Platform) => "What it does in the game, in your own words. This is optional.",
        (Field::Notes, _) => "For you and your co-authors. Players never see it.",
        (Field::Faction, _) => "Handouts and the map group the units by it.",
        (Field::Tags, Kind::Unit) => "Labels with commas between. A tag can be made a faction.",
        (Field::Description, _) => "What players read. Until you write your own, it follows the grants.",
        (Field::Surcharge, _) => "Points that the game adds to the slot's cost; ? if you don't know.",
        (Field::Glyph, _) => "One character to stand for it in the terminal.",
        (Field::Tags, Kind::Ability | Kind::Platform) => "Your own labels, with commas between, for bans and limits.",
        _ => "",
    }
}

impl Draft {
    /// The buff of the grant that the current row belongs to.
    pub fn buff_in_hand(&self, judge: Judge) -> Option<String> {
        let buff = Field::Grant(self.at.grant()?, GrantField::Buff).text(self.subject(judge, self.at));
        judge.rules.buffs.iter().any(|known| known.id == buff).then_some(buff)
    }

    /// Whether the current row holds a text of Kitsmith's: a drafted description, or the name for a copy.
    pub fn has_suggested_text(&self, judge: Judge) -> bool {
        match (self.at.field(), self.subject(judge, self.at)) {
            (Some(Field::Description), Record::Ability(ability)) => {
                !ability.description.is_blank() && describe::is_drafted(judge.rules, ability)
            }
            (Some(Field::Name), subject) => {
                self.at.slot().is_none() && self.original.is_none() && !self.touched && !subject.name().is_blank()
            }
            _ => false,
        }
    }

    pub fn hint(&self, judge: Judge) -> String {
        let kind = self.subject(judge, self.at).kind();
        match self.at.topic() {
            None => self.review_hint(judge),
            Some(Topic::Field(Field::Grant(_, GrantField::Buff | GrantField::Target))) => self
                .buff_in_hand(judge)
                .map(|buff| judge.meaning(&buff))
                .unwrap_or_default(),
            // A game that has its own word, such as "hero", needs no explanation.
            Some(Topic::Field(Field::Look)) if judge.rules.terms.look != "look" => String::new(),
            Some(Topic::Field(field)) if field != Field::Slot || !self.awaits_confirmation() => {
                field_hint(field, kind).into()
            }
            Some(Topic::ConfirmSlot | Topic::Field(_)) => match self.slot_keepers(judge) {
                Some(units) => format!("It is used by {units}, so it keeps its slot. A copy can have another."),
                None => "Another slot clears the grants.".into(),
            },
            Some(Topic::Pick) => {
                let saved = self.saved_version(judge, self.at.with(Field::Name));
                match saved.map(|saved| self.other_users(judge, saved)) {
                    Some(others) if !others.is_empty() => format!("Also used by {}.", judge.names(&others)),
                    _ => String::new(),
                }
            }
        }
    }

    /// For the ability on the page, unless it is a saved one that is only being used.
    fn ability_rival(&self, judge: Judge) -> Option<Rival> {
        let step = self.at.with(Field::Name);
        let subject = self.subject(judge, step);
        let saved = self.saved_version(judge, step);
        let Record::Ability(ability) = subject else { return None };
        if step.slot().is_some() && saved == Some(subject) {
            return None;
        }
        let Lookalike { place, likeness } = judge.lookalike(ability, saved.and_then(|saved| judge.find(saved)))?;
        let other = &judge.library.abilities[place.index];
        let name = quote(judge.library.label(place));
        let costs = describe::use_costs(judge.rules, other).unwrap_or_default();
        let text = match likeness {
            Likeness::Twin => format!("This is a twin of {name}."),
            Likeness::Beaten => format!("{name} is as good or better on every number."),
            Likeness::SameGrants => format!("Same grants as {name} ({costs})."),
        };
        let fits = |slot: &usize| {
            let companions = judge.companions(&self.picks(judge), *slot);
            let offer = judge.pick_at(place).map(|pick| judge.offer(&companions, *slot, pick));
            matches!(offer, Some(Offer::Legal | Offer::Unchecked(_)))
        };
        let slot = step.slot().filter(fits);
        Some(Rival { place, text, slot })
    }

    fn kit_rival(&self, judge: Judge) -> Option<Rival> {
        let own = self.original.as_ref().and_then(|original| judge.find(original));
        let Lookalike { place, likeness } = judge.kit_lookalike(&self.picks(judge), own)?;
        let name = quote(judge.library.label(place));
        let text = match likeness {
            Likeness::Beaten => format!("The kit of {name} is as good or better on every number."),
            Likeness::Twin | Likeness::SameGrants => format!("This kit is a twin of {name}."),
        };
        Some(Rival {
            place,
            text,
            slot: None,
        })
    }

    /// The ability's first, then the kit's.
    pub fn rivals(&self, judge: Judge) -> Vec<Rival> {
        self.ability_rival(judge)
            .into_iter()
            .chain(self.kit_rival(judge))
            .collect()
    }

    /// Puts a saved ability in the slot, and goes on to the next page.
    pub fn use_instead(&mut self, judge: Judge, slot: usize, place: Place) {
        self.go_to(Step::Slot(slot, Topic::Pick));
        self.take(judge, Answer::Word(judge.library.id(place).to_string()));
        self.advance(judge);
    }
}
