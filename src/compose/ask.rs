//! The question for each step. Every candidate is listed, with the judge's word on it.

use super::ask_grant::{ask_grant, ask_use_cost, grant_facts};
use super::question::Fact;
use super::{Answer, Ask, Choice, Draft, Question, Status, Step, Topic};
use crate::model::text::{a, count};
use crate::model::{Field, Finding, GrantField, Icon, Kind, Platform, Record};
use crate::roster::view::card::{glyph, icon_uses};
use crate::roster::view::facets::{self, Facet, Facets};
use crate::rules::ability::blank_ability;
use crate::rules::grant::GrantRules;
use crate::rules::text::TextRule;
use crate::rules::{Judge, Pick, Source};

pub(super) fn word(id: &str) -> Answer {
    Answer::Word(id.to_owned())
}

impl Draft {
    pub fn question(&self, judge: Judge) -> Question<Answer> {
        let Some(topic) = self.at.topic() else {
            return self.review(judge);
        };
        let ask = match topic {
            Topic::Pick => self.ask_pick(judge, self.at.slot().unwrap_or(0)),
            Topic::ConfirmSlot => self.ask_confirmation(judge),
            Topic::Field(field) => self.ask_field(judge, field).unwrap_or(Ask::list(Vec::new(), 0)),
        };
        Question {
            title: self.question_title(judge),
            facts: self.facts(judge),
            hint: hint(topic, self.subject(judge, self.at).kind()).into(),
            ask,
        }
    }

    /// Inside a unit, a field that the unit might have too says whose it is.
    fn question_title(&self, judge: Judge) -> String {
        let label = self.label(judge, self.at);
        match self.at {
            Step::Slot(_, Topic::Field(Field::Grant(..) | Field::BpCost | Field::Cooldown)) => label,
            Step::Slot(slot, Topic::Field(_)) => format!("{} · {label}", judge.slots()[slot].name),
            _ => label,
        }
    }

    /// `None` where the record has no such field, which only an edited draft file can bring about.
    fn ask_field(&self, judge: Judge, field: Field) -> Option<Ask<Answer>> {
        let subject = self.subject(judge, self.at);
        if self.typed_field(self.at).is_some() {
            let value = self.text(judge, self.at, field);
            return Some(Ask::Text {
                value,
                rule: TextRule::of(judge.rules, subject, field),
            });
        }
        match (field, subject) {
            (Field::Slot, _) => Some(self.ask_slot(judge)),
            (Field::Look, Record::Unit(unit)) => Some(self.ask_look(judge, &unit.look)),
            (Field::Icon, Record::Ability(ability)) => {
                let choices = icon_choices(judge, |id| judge.check_ability_icon(id));
                Some(Ask::choose(choices, Some(word(&ability.icon))).into_grid())
            }
            (Field::Grant(index, field), Record::Ability(ability)) => {
                ask_grant(GrantRules::of(judge.rules, &ability.slot)?, ability, index, field)
            }
            (Field::BpCost | Field::Cooldown, Record::Ability(ability)) => Some(ask_use_cost(
                GrantRules::of(judge.rules, &ability.slot)?,
                ability,
                field.as_use_cost()?,
            )),
            (Field::Surcharge, Record::Platform(platform)) => Some(self.ask_surcharge(judge, platform)),
            (Field::Tags, Record::Icon(icon)) => Some(ask_uses(icon)),
            _ => None,
        }
    }

    fn facts(&self, judge: Judge) -> Vec<Fact> {
        let subject = self.subject(judge, self.at);
        let (Some(pick), Some(field)) = (Pick::of_draft(subject), self.at.field()) else {
            return Vec::new();
        };
        if field == Field::Slot {
            return Vec::new();
        }
        let mut facts = vec![Fact::new("Slot", format!("{} (locked)", pick.slot_word()))];
        if let (Field::Grant(index, asked), Record::Ability(ability)) = (field, subject) {
            facts.extend(grant_facts(judge.rules, ability, index, asked));
        }
        facts
    }

    fn ask_look(&self, judge: Judge, current: &str) -> Ask<Answer> {
        if judge.rules.requires_look() {
            let mut choices = Vec::new();
            for look in &judge.rules.looks {
                let facets = look.suits.iter().map(|word| Facet::tag(judge.rules, word)).collect();
                choices.push(
                    Choice::new(&look.name, word(&look.id))
                        .status(judge.check_look(&look.id))
                        .facets(facets),
                );
            }
            return Ask::choose(choices, Some(word(current)));
        }
        let mut choices = icon_choices(judge, |id| judge.check_look(id));
        choices.push(Choice::new("none", Answer::Nothing));
        let chose_none = current.is_empty() && self.is_answered(self.at);
        let current = if chose_none { Answer::Nothing } else { word(current) };
        Ask::choose(choices, Some(current)).into_grid()
    }

    fn ask_pick(&self, judge: Judge, index: usize) -> Ask<Answer> {
        let slot = &judge.slots()[index];
        let picks = self.picks(judge);
        let companions = judge.companions(&picks, index);
        let mut choices = self.new_ability_choices(judge, index, &companions);
        if slot.optional {
            choices.push(Choice::new("Leave empty", Answer::Nothing));
        }
        for pick in judge.all_picks().filter(|pick| pick.fits(slot)) {
            let choice = self.pick_choice(judge, &pick).detail(pick.cost_text(slot.cost));
            choices.push(choice.status(judge.offer(&companions, index, pick)));
        }
        let current = match self.parts.get(&slot.key) {
            Some(Record::Ability(_)) => Some(Answer::Compose),
            Some(_) => Some(Answer::Record),
            None => picks[index].map(|pick| word(pick.id())),
        };
        let mut categories = vec![Facet::Perk];
        categories.extend(facets::categories(judge, Kind::Ability));
        Ask::choose(choices, current).with_tabs(categories)
    }

    /// Composing an ability and recording one. Each is judged at its cheapest: its own steps offer only what fits.
    fn new_ability_choices(&self, judge: Judge, index: usize, companions: &[Option<Pick>]) -> Vec<Choice<Answer>> {
        let slot = &judge.slots()[index];
        let choice = |label: &str, answer: Answer, kind: Kind, blank: Source| {
            let label = match self.started(&slot.key, kind) {
                Some(part) => format!("Go on with {}", part.name().or("the new one")),
                None => label.to_owned(),
            };
            let offer = judge.offer(companions, index, Pick::draft(blank));
            Choice::new(label, answer).glyph("+").status(offer).pinned()
        };
        let mut choices = Vec::new();
        if slot.compose.is_some() {
            let blank = blank_ability(judge, &slot.takes);
            let label = format!("Compose a new {}", slot.name);
            choices.push(choice(&label, Answer::Compose, Kind::Ability, Source::Composed(&blank)));
        }
        if !slot.takes.is_empty() {
            let blank = Platform {
                slot: slot.takes.as_str().into(),
                surcharge: Some(0),
                ..Platform::default()
            };
            choices.push(choice(
                "Record a platform ability",
                Answer::Record,
                Kind::Platform,
                Source::Platform(&blank),
            ));
        }
        choices
    }

    fn pick_choice(&self, judge: Judge, pick: &Pick) -> Choice<Answer> {
        let mut choice = Choice::new(pick.title(), word(pick.id())).facets(facets::of_pick(judge, pick));
        match (pick.source, &self.record) {
            (Source::Composed(ability), _) => choice.glyph = glyph(judge, &ability.icon),
            (Source::Listed(listed, _), Record::Unit(unit))
                if judge.rules.look(&unit.look).is_some_and(|look| look.favours(listed)) =>
            {
                choice.facets.add(Facet::Perk);
            }
            _ => {}
        }
        choice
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
            choices.push(
                Choice::new(&slot.name, word(&slot.takes))
                    .detail(count(slot.cost, "point"))
                    .status(status),
            );
        }
        Ask::choose(choices, Some(word(&current)))
    }

    fn ask_confirmation(&self, judge: Judge) -> Ask<Answer> {
        let old = a(judge.rules.slot_name(&Field::Slot.text(&self.record)));
        let new = a(judge.rules.slot_name(self.pending_slot.as_deref().unwrap_or_default()));
        let verb = if self.slot_keepers(judge).is_some() {
            "Make a copy"
        } else {
            "Start again"
        };
        let choices = vec![
            Choice::new(format!("Keep it {old}"), Answer::Nothing),
            Choice::new(format!("{verb} as {new}"), Answer::Keep),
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

    fn ask_surcharge(&self, judge: Judge, platform: &Platform) -> Ask<Answer> {
        let picks = self.picks(judge);
        let in_unit = self.at.slot().map(|slot| (slot, judge.companions(&picks, slot)));
        let most = judge
            .options
            .cap()
            .unwrap_or(99)
            .max(platform.surcharge.unwrap_or(0))
            .clamp(9, 999);
        let mut choices = Vec::new();
        for surcharge in [None].into_iter().chain((0..=most).map(Some)) {
            let label = surcharge.map_or("Don't know".into(), |points| count(points, "point"));
            let mut choice = Choice::new(label, Answer::Number(surcharge));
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

fn ask_uses(icon: &Icon) -> Ask<Answer> {
    const USES: [&[&str]; 3] = [
        &[Icon::FOR_UNITS, Icon::FOR_ABILITIES],
        &[Icon::FOR_UNITS],
        &[Icon::FOR_ABILITIES],
    ];
    let mut choices = Vec::new();
    for tags in USES {
        let trial = Icon {
            tags: tags.iter().map(|tag| tag.to_string()).collect(),
            ..Icon::default()
        };
        choices.push(Choice::new(icon_uses(&trial), word(&tags.join(","))));
    }
    let current = USES.iter().position(|tags| tags.iter().all(|tag| icon.suits(tag)));
    Ask::list(choices, current.unwrap_or(0))
}

fn hint(topic: Topic, kind: Kind) -> &'static str {
    let field = match topic {
        Topic::Field(field) => field,
        Topic::ConfirmSlot if kind == Kind::Ability => return "Another slot clears the grants.",
        Topic::ConfirmSlot | Topic::Pick => return "",
    };
    match (field, kind) {
        (Field::Slot, Kind::Ability) => "The slot decides what the ability may grant.",
        (Field::Name, Kind::Platform) => "One of the game's own abilities, named as you see it there.",
        (Field::Name, Kind::Icon) => "A name that helps you find the picture in the game's grid.",
        (Field::Grant(0, GrantField::Buff), _) => "Pick one, or type a Grants […] line.",
        (Field::Flavour, _) => "One optional line.",
        (Field::Description, _) => "Drafted from the grants; rewrite it if you like.",
        (Field::Surcharge, _) => "Points that the game adds to the slot's cost.",
        (Field::Glyph, _) => "One character to stand for it in the terminal.",
        (Field::Tags, Kind::Ability | Kind::Platform) => "Your own labels, with commas between, for bans and limits.",
        _ => "",
    }
}
