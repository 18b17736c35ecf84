//! The question for each row. Every candidate is listed, with the judge's word on it.

use super::ask_grant::{ask_grant, ask_use_cost};
use super::question::{Presence, Shape};
use super::{Answer, Ask, Choice, Draft, Manner, Status, Step, Topic};
use crate::model::text::a;
use crate::model::{Field, Finding, Icon, Platform, Record, Unit};
use crate::roster::view::facets::{Facet, Facets};
use crate::rules::grant::GrantRules;
use crate::rules::text::TextRule;
use crate::rules::{Judge, Pick, Source};

/// Gives each choice that has no key the first letter of its label that is still free.
fn give_letters(choices: &mut [Choice<Answer>]) {
    let mut taken = Vec::new();
    for choice in choices.iter_mut().filter(|choice| choice.key.is_empty()) {
        let label = choice.label.to_lowercase();
        if let Some(letter) = label.chars().find(|c| c.is_alphabetic() && !taken.contains(c)) {
            taken.push(letter);
            choice.key = letter.into();
        }
    }
}

pub(super) fn word(id: &str) -> Answer {
    Answer::Word(id.to_owned())
}

impl Draft {
    pub fn ask(&self, judge: Judge, step: Step) -> Ask<Answer> {
        let ask = match step.topic() {
            None => self.review(judge),
            Some(Topic::Pick) => self.ask_pick(judge, step.slot().unwrap_or(0)),
            Some(Topic::ConfirmSlot) => self.ask_confirmation(judge),
            Some(Topic::Field(field)) => self.ask_field(judge, step, field).unwrap_or(Ask::list(Vec::new(), 0)),
        };
        match ask {
            Ask::Choose(mut choices) if self.manner(step) == Manner::InLine => {
                give_letters(&mut choices.all);
                Ask::Choose(choices).shaped(Shape::InLine)
            }
            ask => ask,
        }
    }

    /// `None` where the record has no such field, which only an edited draft file can bring about.
    fn ask_field(&self, judge: Judge, step: Step, field: Field) -> Option<Ask<Answer>> {
        let subject = self.subject(judge, step);
        if self.typed_field(step).is_some() {
            let value = self.text(judge, step, field);
            return Some(Ask::Text {
                value,
                rule: TextRule::of(judge.rules, subject, field),
            });
        }
        match (field, subject) {
            (Field::Slot, _) => Some(self.ask_slot(judge)),
            (Field::Look, Record::Unit(unit)) => Some(self.ask_look(judge, &unit.look)),
            (Field::Faction, Record::Unit(unit)) => Some(ask_faction(judge, unit)),
            (Field::Icon, Record::Ability(ability)) => {
                let choices = icon_choices(judge, |id| judge.check_ability_icon(id));
                Some(ask_icon(choices, word(&ability.icon)))
            }
            (Field::Grant(index, field), Record::Ability(ability)) => {
                ask_grant(GrantRules::of(judge.rules, &ability.slot)?, ability, index, field)
            }
            (Field::BpCost | Field::Cooldown, Record::Ability(ability)) => Some(ask_use_cost(
                GrantRules::of(judge.rules, &ability.slot)?,
                ability,
                field.as_use_cost()?,
            )),
            (Field::Surcharge, Record::Platform(platform)) => Some(self.ask_surcharge(judge, step, platform)),
            (Field::Tags, Record::Icon(icon)) => Some(ask_uses(icon)),
            _ => None,
        }
    }

    fn ask_look(&self, judge: Judge, current: &str) -> Ask<Answer> {
        if judge.rules.requires_look() {
            let mut choices = Vec::new();
            for look in &judge.rules.looks {
                let facets = look.suits.iter().map(|word| Facet::tag(judge.rules, word)).collect();
                let mut choice = Choice::new(&look.name, word(&look.id)).status(judge.check_look(&look.id));
                choice.detail = look.aliases.first().cloned().unwrap_or_default();
                let words = format!("{} {} {}", look.aliases.join(" "), look.facts, look.note);
                choices.push(choice.found_by(words).facets(facets));
            }
            return Ask::choose(choices, Some(word(current)));
        }
        let mut choices = vec![Choice::new("none", Answer::Nothing)];
        choices.extend(icon_choices(judge, |id| judge.check_look(id)));
        ask_icon(choices, word(current))
    }

    fn ask_slot(&self, judge: Judge) -> Ask<Answer> {
        let current = Field::Slot.text(&self.record);
        let keepers = self.slot_keepers(judge);
        let mut choices = Vec::new();
        for slot in judge.rules.slot_kinds() {
            let mut status = Status::from(judge.check_slot_word(&slot.takes, self.record.kind()));
            if let Some(units) = &keepers
                && status == Status::Open
                && slot.takes != current
            {
                status = Status::Warned(format!(
                    "It is used by {units}, so it keeps its slot. This offers a copy."
                ));
            }
            choices.push(Choice::new(&slot.name, word(&slot.takes)).status(status));
        }
        Ask::choose(choices, Some(word(&current)))
    }

    fn ask_confirmation(&self, judge: Judge) -> Ask<Answer> {
        let old = a(judge.rules.slot_name(&Field::Slot.text(&self.record)));
        let yes = if self.slot_keepers(judge).is_some() {
            "yes, a copy"
        } else {
            "yes"
        };
        let choices = vec![
            Choice::new(format!("no, {old}"), Answer::Nothing),
            Choice::new(yes, Answer::Keep),
        ];
        Ask::choose(choices, None)
    }

    /// The names of the units that hold the saved ability to its slot, if any do.
    pub(super) fn slot_keepers(&self, judge: Judge) -> Option<String> {
        let saved = Pick::of_draft(self.original.as_ref()?)?;
        let users = judge.users(saved.id());
        if users.is_empty() || judge.rules.slot_taking(saved.slot_word()).is_none() {
            return None;
        }
        Some(judge.names(users))
    }

    fn ask_surcharge(&self, judge: Judge, step: Step, platform: &Platform) -> Ask<Answer> {
        let picks = self.picks(judge);
        let in_unit = step.slot().map(|slot| (slot, judge.companions(&picks, slot)));
        let most = judge
            .options
            .cap()
            .unwrap_or(99)
            .max(platform.surcharge.unwrap_or(0))
            .clamp(9, 999);
        let mut choices = Vec::new();
        for surcharge in [None].into_iter().chain((0..=most).map(Some)) {
            let label = surcharge.map_or("?".into(), |points| points.to_string());
            let mut choice = Choice::new(&label, Answer::Number(surcharge)).key(label);
            if let Some((slot, companions)) = &in_unit {
                let trial = Platform {
                    surcharge,
                    ..platform.clone()
                };
                choice = choice.status(judge.offer(companions, *slot, Pick::draft(Source::Platform(&trial))));
            }
            choices.push(choice);
        }
        Ask::choose(choices, Some(Answer::Number(platform.surcharge)))
    }
}

fn icon_choices(judge: Judge, check: impl Fn(&str) -> Option<Finding>) -> Vec<Choice<Answer>> {
    let mut choices = Vec::new();
    for icon in judge.icons() {
        let facets: Facets = icon.tags.iter().map(|tag| Facet::icon_tag(judge.rules, tag)).collect();
        let choice = Choice::new(icon.label(), word(&icon.id)).glyph(icon.glyph.trim());
        choices.push(choice.status(check(&icon.id)).facets(facets));
    }
    choices
}

fn ask_icon(mut choices: Vec<Choice<Answer>>, current: Answer) -> Ask<Answer> {
    choices.push(Choice {
        presence: Presence::WhenNoneIsNamedSo,
        ..Choice::new("Add an icon of this name", Answer::NewIcon).glyph("+")
    });
    let ask = Ask::choose(choices, Some(current));
    ask.shaped(Shape::Grid).prompting("search, or name a new one")
}

fn ask_faction(judge: Judge, unit: &Unit) -> Ask<Answer> {
    let mut choices = vec![Choice::new("none", Answer::Nothing).key(0)];
    for (digit, faction) in (1..).zip(&judge.library.factions) {
        choices.push(Choice::new(faction, word(faction)).key(digit));
    }
    choices.push(Choice {
        presence: Presence::WhenNoneIsNamedSo,
        ..Choice::new("Add a faction of this name", Answer::NewFaction).glyph("+")
    });
    let current = judge.library.faction_of(unit).map_or(Answer::Nothing, word);
    Ask::choose(choices, Some(current)).prompting("choose, or name a new one")
}

fn ask_uses(icon: &Icon) -> Ask<Answer> {
    const USES: [(&str, &[&str]); 3] = [
        ("both", &[Icon::FOR_UNITS, Icon::FOR_ABILITIES]),
        ("units", &[Icon::FOR_UNITS]),
        ("abilities", &[Icon::FOR_ABILITIES]),
    ];
    let choices = USES.map(|(label, tags)| Choice::new(label, word(&tags.join(","))));
    let current = USES.iter().position(|(_, tags)| tags.iter().all(|tag| icon.suits(tag)));
    Ask::list(choices.into(), current.unwrap_or(0))
}
