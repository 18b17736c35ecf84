//! The question of which ability fills a slot.

use super::ask::word;
use super::ask_grant::ask_grant;
use super::question::Heading;
use super::{Answer, Ask, Choice, Draft, words};
use crate::model::{GrantField, Kind, Mode, Platform, Record, UseCost};
use crate::roster::view::card::glyph;
use crate::roster::view::facets::{self, Facet};
use crate::rules::ability::blank_ability;
use crate::rules::grant::GrantRules;
use crate::rules::{Judge, Pick, Source, describe};

/// What it does, each use cost, and who uses it.
fn cells(judge: Judge, pick: &Pick, costs: &[UseCost]) -> Vec<String> {
    let mut cells = vec![match (pick.source, pick.surcharge()) {
        (Source::Composed(ability), _) => describe::brief_grants(judge.rules, ability),
        (Source::Platform(platform), _) if !platform.description.is_empty() => format!(
            "{} points: {}",
            pick.cost_text(judge.rules.slot_cost(&platform.slot)),
            platform.description
        ),
        (_, Some(points)) => format!("Platform ability, surcharge {points}"),
        (_, None) => "Platform ability, surcharge not known".into(),
    }];
    for cost in costs {
        let number = match pick.source {
            Source::Composed(ability) => describe::use_cost(judge.rules, ability, *cost),
            Source::Platform(_) | Source::Listed(..) => None,
        };
        cells.push(number.map(|number| number.to_string()).unwrap_or_default());
    }
    cells.push(judge.some_names(judge.users(pick.id())));
    cells
}

/// The tags that a unit may have in only some of its slots.
fn scarce_tags<'a>(judge: Judge<'a>) -> Vec<&'a str> {
    let mut tags = Vec::new();
    for (tag, most) in &judge.options.limits {
        if *most < judge.slots().len() as i64 {
            tags.push(tag.as_str());
        }
    }
    tags
}

impl Draft {
    pub(super) fn ask_pick(&self, judge: Judge, index: usize) -> Ask<Answer> {
        let slot = &judge.slots()[index];
        let slot_rules = GrantRules::of(judge.rules, &slot.takes);
        let mut costs = UseCost::ALL.to_vec();
        costs.retain(|cost| slot_rules.is_some_and(|rules| !rules.fixes(*cost)));

        let picks = self.picks(judge);
        let companions = judge.companions(&picks, index);
        let mut choices = self.new_ability_choices(judge, index, &companions);
        if slot.optional {
            choices.push(Choice::new("Leave empty", Answer::Nothing));
        }
        let scarce_tags = scarce_tags(judge);
        choices.reserve(judge.rules.catalog.len());
        for pick in judge.all_picks().filter(|pick| pick.fits(slot)) {
            let mut choice = self.pick_choice(judge, &pick);
            match pick.source {
                Source::Listed(listed, _) => {
                    let cost = pick.cost_text(slot.cost);
                    let padding = "    ".get(cost.len()..).unwrap_or(" ");
                    let scarce = scarce_tags.iter().find(|tag| pick.has_tag(tag));
                    choice.detail.clone_from(&listed.origin);
                    choice.figure = match scarce {
                        Some(tag) => [" ", tag, padding, &cost].concat(),
                        None => [padding, &cost].concat(),
                    };
                    choice.unseen = Some(listed.description.clone());
                }
                Source::Composed(_) | Source::Platform(_) => choice.cells = cells(judge, &pick, &costs),
            }
            choices.push(choice.status(judge.offer(&companions, index, pick)));
        }
        let has_cells = choices.iter().any(|choice| !choice.cells.is_empty());
        let current = match (self.parts.get(&slot.key), self.borrowed.contains_key(&slot.key)) {
            (Some(Record::Ability(_)), false) => Some(Answer::Compose),
            (Some(_), false) => Some(Answer::Record),
            _ => picks[index].map(|pick| word(pick.id())),
        };
        let mut categories = vec![Facet::Perk];
        categories.extend(facets::categories(judge, Kind::Ability));

        let mut ask = Ask::choose(choices, current).with_tabs(categories);
        if let Some(rules) = slot_rules {
            ask = ask.prompting(format!("search, or type grants: {}", words::example(rules)));
        }
        if has_cells && judge.rules.mode() == Mode::Compose {
            let mut headings = vec![Heading::wide("What it does", 3)];
            headings.extend(costs.iter().map(|cost| Heading::narrow(cost.heading())));
            headings.push(Heading::wide("Used by", 1));
            ask = ask.with_headings(headings);
        }
        ask
    }

    /// The buffs that a new ability could start with, so that one key both begins it and takes its first.
    pub fn openers(&self, judge: Judge) -> Vec<Choice<Answer>> {
        let Some(slot) = self.at.slot().map(|index| &judge.slots()[index]) else {
            return Vec::new();
        };
        let blank = blank_ability(judge, &slot.takes);
        let ask =
            GrantRules::of(judge.rules, &slot.takes).and_then(|rules| ask_grant(rules, &blank, 0, GrantField::Buff));
        match ask {
            Some(Ask::Choose(buffs)) if self.started(&slot.key, Kind::Ability).is_none() => buffs.all,
            _ => Vec::new(),
        }
    }

    /// Composing an ability, and adding one of the platform's. Each is judged at its cheapest: its own rows offer
    /// only what fits.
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
            let label = "Add one of the platform's abilities";
            choices.push(choice(label, Answer::Record, Kind::Platform, Source::Platform(&blank)));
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
}
