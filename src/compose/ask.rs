//! The question for each step. Every candidate is listed, with the judge's word on it.

use super::draft::as_pick;
use super::{Answer, Ask, Choice, Draft, Field, Question, Status};
use crate::model::text::{a, count};
use crate::model::{Ability, Grant, GrantField, Icon, Kind, Platform, Record};
use crate::roster::view::card::{glyph, icon_uses};
use crate::roster::view::facets;
use crate::rules::ability::{UseCost, blank_ability, check_repeat};
use crate::rules::grant::GrantRules;
use crate::rules::{Judge, Pick, Source, describe};

/// The category of abilities that the unit's look favours.
const SUITS: &str = "Perk";

fn word(id: &str) -> Answer {
    Answer::Word(id.to_owned())
}

impl Draft {
    pub fn question(&self, judge: Judge) -> Question<Answer> {
        let (step, subject) = (self.at, self.subject(judge, self.at));
        let Some(field) = step.field() else {
            return self.review(judge);
        };
        let ask = match (self.text_rule(judge, step), field, subject) {
            (Some(rule), ..) => Ask::Text {
                value: self.text(judge, step),
                rule,
            },
            (_, Field::Pick, _) => self.ask_pick(judge, step.slot().unwrap_or(0)),
            (_, Field::Slot, _) => self.ask_slot(judge),
            (_, Field::ConfirmSlot, _) => self.ask_confirmation(judge),
            (_, Field::Look, Record::Unit(unit)) => self.ask_look(judge, &unit.look),
            (_, Field::Icon, Record::Ability(ability)) => {
                let choices = icons(judge, |id| judge.check_ability_icon(id).into());
                Ask::choose(choices, Some(word(&ability.icon))).into_grid()
            }
            (_, Field::Surcharge, Record::Platform(platform)) => self.ask_surcharge(judge, platform),
            (_, Field::Uses, Record::Icon(icon)) => ask_uses(icon),
            (_, _, Record::Ability(ability)) => ask_ability(judge, ability, field).unwrap_or(Ask::choose(vec![], None)),
            _ => Ask::choose(Vec::new(), None),
        };
        let title = match (step.slot(), field) {
            (Some(n), Field::Pick) => judge.slots()[n].name.clone(),
            (Some(n), Field::Name | Field::Icon | Field::Description | Field::Surcharge) => {
                format!("{} · {}", judge.slots()[n].name, field.label(judge))
            }
            _ => field.label(judge),
        };
        Question {
            title,
            facts: self.facts(judge),
            hint: hint(field, subject).into(),
            ask,
        }
    }

    fn facts(&self, judge: Judge) -> Vec<(String, String)> {
        let subject = self.subject(judge, self.at);
        let (Some(pick), Some(field)) = (
            as_pick(subject),
            self.at.field().filter(|field| *field > Field::ConfirmSlot),
        ) else {
            return Vec::new();
        };
        let mut facts = vec![("Slot".to_owned(), format!("{} (locked)", pick.slot_word()))];
        match (field, subject) {
            (Field::Grant(n, GrantField::Buff), Record::Ability(ability)) => {
                let earlier = describe::grants(judge.rules, ability).into_iter().take(n);
                facts.extend(earlier.enumerate().map(|(n, line)| (format!("Grant {}", n + 1), line)));
            }
            (Field::Grant(n, asked), Record::Ability(Ability { grants, .. })) if n < grants.len() => {
                let shown = |field: &GrantField| {
                    let known = *field <= GrantField::Target || grants[n].number(*field).is_some();
                    known && (*field < asked || (*field == GrantField::Value && asked > GrantField::Target))
                };
                let fact = |field: GrantField| (field.label().to_owned(), describe::field(&grants[n], field));
                facts.extend(GrantField::ALL.into_iter().filter(shown).map(fact));
            }
            _ => {}
        }
        facts
    }

    fn ask_look(&self, judge: Judge, look: &str) -> Ask<Answer> {
        if !judge.rules.looks.is_empty() {
            let choice = |own: &crate::model::catalog::Look| {
                Choice::new(&own.name, word(&own.id))
                    .status(judge.check_look(&own.id))
                    .words(own.suits.iter().collect())
            };
            return Ask::choose(judge.rules.looks.iter().map(choice).collect(), Some(word(look)));
        }
        let mut choices = icons(judge, |id| judge.check_look(id).into());
        choices.push(Choice::new("none", Answer::Nothing));
        let current = if look.is_empty() && self.is_answered(self.at) {
            Answer::Nothing
        } else {
            word(look)
        };
        Ask::choose(choices, Some(current)).into_grid()
    }

    fn ask_pick(&self, judge: Judge, n: usize) -> Ask<Answer> {
        let slot = &judge.slots()[n];
        let picks = self.picks(judge);
        let companions = judge.companions(&picks, n);
        let mut choices = Vec::new();
        let mut offer_new = |fresh: String, answer: Answer, blank: Record| {
            let started = self.started(&slot.key, blank.kind());
            let label = started.map_or(fresh, |part| format!("Go on with {}", part.name().or("the new one")));
            // Judged at its cheapest: the next steps offer only what fits.
            let status = as_pick(&blank).map_or(Status::Open, |pick| judge.offer(&companions, n, pick).into());
            choices.push(Choice::new(label, answer).glyph("+").status(status).pinned());
        };
        if slot.compose.is_some() {
            offer_new(
                format!("Compose a new {}", slot.name),
                Answer::Compose,
                Record::Ability(blank_ability(judge, &slot.takes)),
            );
        }
        if !slot.takes.is_empty() {
            let blank = Platform {
                slot: slot.takes.as_str().into(),
                surcharge: Some(0),
                ..Platform::default()
            };
            offer_new(
                "Record a platform ability".into(),
                Answer::Record,
                Record::Platform(blank),
            );
        }
        if slot.optional {
            choices.push(Choice::new("Leave empty", Answer::Nothing));
        }
        let look = if let Record::Unit(unit) = &self.record {
            judge.rules.look(&unit.look)
        } else {
            None
        };
        for pick in judge.all_picks().filter(|pick| pick.fits(slot)) {
            let mut words = facets::of_pick(judge, &pick);
            if matches!((look, pick.source), (Some(look), Source::Listed(listed, _)) if look.favours(listed)) {
                words.add(SUITS);
            }
            let icon = if let Source::Composed(ability) = pick.source {
                glyph(judge, &ability.icon)
            } else {
                String::new()
            };
            let choice = Choice::new(pick.title(), word(pick.id()))
                .glyph(icon)
                .detail(pick.cost_text(slot.cost));
            choices.push(choice.status(judge.offer(&companions, n, pick)).words(words));
        }
        let current = match self.parts.get(&slot.key) {
            Some(Record::Ability(_)) => Some(Answer::Compose),
            Some(_) => Some(Answer::Record),
            None => picks[n].map(|pick| word(pick.id())),
        };
        Ask::choose(choices, current).with_tabs([vec![SUITS.into()], facets::categories(judge, Kind::Ability)].concat())
    }

    fn ask_slot(&self, judge: Judge) -> Ask<Answer> {
        let current = as_pick(&self.record).map_or("", |pick| pick.slot_word());
        let choice = |slot: &crate::model::Slot| {
            let status = match (
                judge.check_slot_word(&slot.takes, self.record.kind() == Kind::Ability),
                self.slot_keepers(judge),
            ) {
                (None, Some(users)) if slot.takes != current => Status::Warned(format!(
                    "It is used by {users}, so it keeps its slot. This offers a copy."
                )),
                (finding, _) => finding.into(),
            };
            Choice::new(&slot.name, word(&slot.takes))
                .detail(count(slot.cost, "point"))
                .status(status)
        };
        Ask::choose(judge.rules.slot_kinds().map(choice).collect(), Some(word(current)))
    }

    fn ask_confirmation(&self, judge: Judge) -> Ask<Answer> {
        let old = judge
            .rules
            .slot_name(as_pick(&self.record).map_or("", |pick| pick.slot_word()));
        let new = judge.rules.slot_name(self.pending_slot.as_deref().unwrap_or_default());
        let keep = Choice::new(format!("Keep it {}", a(old)), Answer::Nothing);
        let verb = if self.slot_keepers(judge).is_some() {
            "Make a copy"
        } else {
            "Start again"
        };
        Ask::choose(
            vec![keep, Choice::new(format!("{verb} as {}", a(new)), Answer::Keep)],
            None,
        )
    }

    /// The names of the units that hold the saved ability to its slot, if any do.
    pub(super) fn slot_keepers(&self, judge: Judge) -> Option<String> {
        let saved =
            as_pick(self.original.as_ref()?).filter(|pick| judge.rules.slot_taking(pick.slot_word()).is_some())?;
        Some(judge.users(saved.id()))
            .filter(|users| !users.is_empty())
            .map(|users| judge.names(users))
    }

    fn ask_surcharge(&self, judge: Judge, platform: &Platform) -> Ask<Answer> {
        let picks = self.picks(judge);
        let companions = self.at.slot().map(|n| (n, judge.companions(&picks, n)));
        let room = judge
            .options
            .cap()
            .unwrap_or(99)
            .max(platform.surcharge.unwrap_or(0))
            .clamp(9, 999);
        let choice = |surcharge: Option<i64>| {
            let trial = Platform {
                surcharge,
                ..platform.clone()
            };
            let status = match &companions {
                Some((n, companions)) => judge
                    .offer(companions, *n, Pick::draft(Source::Platform(&trial)))
                    .into(),
                None => Status::Open,
            };
            let label = surcharge.map_or("Don't know".into(), |n| count(n, "point"));
            Choice::new(label, Answer::Number(surcharge)).status(status)
        };
        let choices = [None].into_iter().chain((0..=room).map(Some)).map(choice).collect();
        Ask::choose(choices, Some(Answer::Number(platform.surcharge)))
    }
}

fn icons(judge: Judge, status: impl Fn(&str) -> Status) -> Vec<Choice<Answer>> {
    let choice = |icon: &Icon| {
        Choice::new(icon.label(), word(&icon.id))
            .glyph(icon.glyph.trim())
            .status(status(&icon.id))
            .words(icon.tags.iter().collect())
    };
    judge.icons().map(choice).collect()
}

fn ask_uses(icon: &Icon) -> Ask<Answer> {
    let all: [&[&str]; 3] = [
        &[Icon::FOR_UNITS, Icon::FOR_ABILITIES],
        &[Icon::FOR_UNITS],
        &[Icon::FOR_ABILITIES],
    ];
    let answer = |tags: &[&str]| Answer::Word(tags.join(","));
    let choice = |tags: &[&str]| {
        let label = icon_uses(&Icon {
            tags: tags.iter().map(|tag| tag.to_string()).collect(),
            ..Icon::default()
        });
        Choice::new(label, answer(tags))
    };
    let current = all.into_iter().find(|tags| tags.iter().all(|tag| icon.suits(tag)));
    Ask::choose(all.map(choice).into(), current.map(answer))
}

fn ask_ability(judge: Judge, ability: &Ability, field: Field) -> Option<Ask<Answer>> {
    let slot = GrantRules::of(judge.rules, &ability.slot)?;
    let Field::Grant(n, field) = field else {
        return Some(ask_price(slot, ability, field.price()?));
    };
    if field == GrantField::Buff {
        return Some(ask_buff(slot, ability, n));
    }
    let grant = ability.grants.get(n)?;
    if field == GrantField::Target {
        let choice = |target: &crate::model::ruleset::Target| {
            let trial = Grant {
                target: target.id.as_str().into(),
                ..grant.clone()
            };
            let radii: Vec<i64> = slot
                .legal_numbers(&trial, GrantField::Radius)
                .into_iter()
                .flatten()
                .collect();
            let reach = match radii[..] {
                [] => String::new(),
                [only] => format!("within {}", count(only, "hex")),
                [least, .., most] => format!("within {least}–{most} hexes"),
            };
            Choice::new(&target.id, word(&target.id))
                .detail(reach)
                .status(slot.check(&trial, field))
        };
        return Some(Ask::choose(
            judge.rules.targets.iter().map(choice).collect(),
            Some(word(&grant.target)),
        ));
    }
    let choice =
        |n| Choice::new(describe::number(field, n), Answer::Number(n)).status(slot.check_number(grant, field, n));
    let choices = slot.candidates(grant, field).into_iter().map(choice).collect();
    Some(Ask::choose(choices, Some(Answer::Number(grant.number(field)))))
}

fn ask_buff(slot: GrantRules, ability: &Ability, n: usize) -> Ask<Answer> {
    let (grants, range) = (&ability.grants, slot.rules.grants);
    let mut choices = Vec::new();
    if (grants.len() - usize::from(n < grants.len())) as i64 >= range.min {
        choices.push(Choice::new(
            if n < grants.len() {
                "Remove this grant"
            } else {
                "No more grants"
            },
            Answer::Nothing,
        ));
    }
    for buff in &slot.rules.buffs {
        let trial = Grant {
            buff: buff.id.as_str().into(),
            ..Grant::default()
        };
        let others = grants
            .iter()
            .enumerate()
            .filter(|(other, _)| *other != n)
            .map(|(_, grant)| grant);
        let finding = (slot
            .check(&trial, GrantField::Buff)
            .or_else(|| check_repeat(&buff.id, others)))
        .or_else(|| slot.check_grant_count(n + 1).filter(|_| n as i64 >= range.max));
        let targets = buff.targets_in(slot.slot).iter().filter_map(|id| slot.rules.target(id));
        let names: Vec<&str> = targets.map(|target| target.name.as_str()).collect();
        let detail = if names.len() == slot.rules.targets.len() {
            "any target".into()
        } else {
            names.join(", ")
        };
        let words = buff.targets_in(slot.slot).iter().chain([&buff.id]).collect();
        choices.push(
            Choice::new(&buff.id, word(&buff.id))
                .detail(detail)
                .status(finding)
                .words(words),
        );
    }
    Ask::choose(choices, grants.get(n).map(|grant| word(&grant.buff)))
}

fn ask_price(slot: GrantRules, ability: &Ability, price: UseCost) -> Ask<Answer> {
    let range = slot.range(price);
    let choice = |n: i64| {
        let label = if price == UseCost::BpCost {
            format!("{n} BP")
        } else {
            count(n, "turn")
        };
        Choice::new(label, Answer::Number(Some(n))).status(slot.check_price(price, Some(n)))
    };
    let choices = ((range.min - 1).max(0)..=range.max + 1).map(choice).collect();
    Ask::choose(choices, Some(Answer::Number(price.of(ability))))
}

fn hint(field: Field, subject: &Record) -> &'static str {
    match (field, subject) {
        (Field::Slot, Record::Ability(_)) => "The slot decides what the ability may grant.",
        (Field::ConfirmSlot, Record::Ability(_)) => "Another slot clears the grants.",
        (Field::Name, Record::Platform(_)) => "One of the game's own abilities, named as you see it there.",
        (Field::Name, Record::Icon(_)) => "A name that helps you find the picture in the game's grid.",
        (Field::Grant(0, GrantField::Buff), _) => "Pick one, or type a Grants […] line.",
        (Field::Flavour, _) => "One optional line.",
        (Field::Description, _) => "Drafted from the grants; rewrite it if you like. Ctrl-U clears it.",
        (Field::Surcharge, _) => "Points that the game adds to the slot's cost.",
        (Field::Glyph, _) => "One character to stand for it in the terminal.",
        (Field::Tags, _) => "Your own labels, with commas between, for bans and limits.",
        _ => "",
    }
}
