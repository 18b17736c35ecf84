//! Changing a cell of the table, in one row or in all that are marked.

use std::rc::Rc;

use ratatui::layout::Rect;

use crate::compose::question::{Presence, Shape};
use crate::compose::{Answer, Ask, Draft, Question, Step, Topic, field_hint};
use crate::model::ruleset::Range;
use crate::model::text::{join, quote};
use crate::model::{Field, FieldPath, Holds, Kind, Place, Record};
use crate::roster::change::assign::{self, Assignment, Operator, Outcome};
use crate::roster::change::breakage::newly_illegal;
use crate::roster::view::column::Column;
use crate::roster::view::form;
use crate::rules::grant::GrantRules;
use crate::rules::text::TextRule;
use crate::rules::{Judge, describe};
use crate::tui::dialog::{self, Assent, Callback, item};
use crate::tui::proposal::{self, Proposal};
use crate::tui::screen::{AppState, Nav};
use crate::tui::session::Session;

/// Of the changes, and of the refusals, that a preview spells out.
const MOST_LINES: usize = 5;

const FREE_TEXT: TextRule = TextRule {
    key: "text",
    limit: Range { min: 0, max: 4000 },
    line_breaks: true,
};

/// A column of some records.
#[derive(Clone)]
pub struct Cells {
    column: Column,
    path: FieldPath,
    /// As the user saw them. The first gives the values to choose among.
    records: Rc<[Record]>,
    /// They were marked, so a change is shown before it is made.
    are_marked: bool,
    /// Where the selected cell is on screen.
    spot: Rect,
}

fn first_lines(mut lines: Vec<String>) -> Vec<String> {
    if lines.len() > MOST_LINES + 1 {
        let more = lines.split_off(MOST_LINES).len();
        lines.push(format!("  and {more} more"));
    }
    lines
}

fn proposal_of(outcome: Outcome) -> Proposal {
    Proposal::edit(move |judge, library| outcome.write(judge, library).map(|()| None))
}

/// Raising one faction's cooldowns must not raise another's unseen.
fn shared_between_factions(judge: Judge, outcome: &Outcome) -> Vec<String> {
    let library = judge.library;
    let mut lines = Vec::new();
    for [ability, _] in outcome
        .changed
        .iter()
        .filter(|[old, _]| matches!(old.kind(), Kind::Ability | Kind::Platform))
    {
        let users = judge.users(ability.id());
        let has_it = |faction: &&String| {
            users
                .iter()
                .any(|user| library.faction_of(&library.units[user.index]) == Some(faction))
        };
        let factions: Vec<&String> = library.factions.iter().filter(has_it).collect();
        if factions.len() > 1 {
            lines.push(format!("! {} is shared by {}.", ability.label(), join(factions, "and")));
        }
    }
    first_lines(lines)
}

fn preview(judge: Judge, outcome: Outcome) -> Nav<Session> {
    let change_line = |[old, new]: &[Record; 2]| {
        let differences: Vec<String> = form::between(judge, old, new).iter().map(ToString::to_string).collect();
        format!("{} · {}", old.label(), differences.first().map_or("", String::as_str))
    };
    let mut lines = first_lines(outcome.changed.iter().map(change_line).collect());
    let refusals = outcome
        .refused
        .iter()
        .map(|(name, reason)| format!("✗ {name} stays as it is. {reason}"));
    lines.extend(first_lines(refusals.collect()));
    if !outcome.passed_over.is_empty() {
        lines.push(format!(
            "No such field, so no change: {}.",
            judge.names(&outcome.passed_over)
        ));
    }
    lines.extend(shared_between_factions(judge, &outcome));
    let mut library = judge.library.clone();
    // What cannot be written is reported when it is tried in earnest.
    let _ = outcome.write(judge, &mut library);
    let broken = judge.with_library(&library, |after| newly_illegal(judge, after));
    if !broken.is_empty() {
        lines.push(format!("This would break:\n{}", proposal::describe(&broken)));
    }

    let label = format!("Change {}, as one step to undo", outcome.changed.len());
    let change = proposal_of(outcome).having_named(broken.iter().map(|broken| broken.identity.clone()));
    dialog::yes_or_no(
        "Change what is marked",
        lines.join("\n"),
        item(label, move |session| change.perform(session)),
        "Leave them as they are",
        if broken.is_empty() { Assent::Yes } else { Assent::No },
    )
}

impl Cells {
    /// `marked` take the place of the selected record, if there are any.
    pub fn new(judge: Judge, column: Column, selected: Place, marked: &[Place], spot: Rect) -> Result<Cells, String> {
        let mut places = if marked.is_empty() {
            vec![selected]
        } else {
            marked.to_vec()
        };
        places.sort_by_key(|place| (column.path(judge, place.kind).is_err(), *place != selected));
        Ok(Cells {
            column,
            path: column.path(judge, places[0].kind)?,
            records: places.iter().map(|place| judge.library.record(*place)).collect(),
            are_marked: !marked.is_empty(),
            spot,
        })
    }

    fn assign(&self, session: &mut Session, operator: Operator, value: &str) -> Result<Nav<Session>, String> {
        let judge = session.judge();
        let found = self.records.iter().map(|record| judge.find(record));
        let places: Vec<Place> = found
            .collect::<Option<_>>()
            .ok_or("That was changed elsewhere; look at it again.")?;
        let mut outcome = assign::try_on(
            judge,
            &places,
            &[Assignment::new(self.path.clone(), operator, value.trim())],
        );
        for (_, reason) in &mut outcome.refused {
            *reason = describe::with_names(judge.rules, reason);
        }
        match (outcome.changed.len(), outcome.refused.first()) {
            (0, Some((_, reason))) => Err(reason.clone()),
            (1.., _) if self.are_marked => Ok(preview(judge, outcome)),
            _ => Ok(proposal_of(outcome).perform(session)),
        }
    }

    fn title(&self, judge: Judge) -> String {
        let what = match self.path.field() {
            Some(Field::Grants) => self.column.heading(judge),
            _ => self.path.label(judge.rules),
        };
        match &*self.records {
            [only] => format!("{what} of {}", quote(only.label())),
            several => format!("{what} of {} marked", several.len()),
        }
    }

    fn prompt(&self, title: String, hint: String, value: String, operator: Operator) -> Nav<Session> {
        let cells = self.clone();
        let question = Question::new(
            title,
            hint,
            Ask::Text {
                value,
                rule: (self.path == Field::Notes).then_some(FREE_TEXT),
            },
        );
        dialog::prompt_at(self.spot, question, move |session, text| {
            match cells.ask_about_near_miss(session.judge(), operator, text) {
                Some(question) => Ok(question),
                None => cells.assign(session, operator, text),
            }
        })
    }

    /// For a new tag of units that is nearly a faction.
    fn ask_about_near_miss(&self, judge: Judge, operator: Operator, text: &str) -> Option<Nav<Session>> {
        let Record::Unit(unit) = &self.records[0] else {
            return None;
        };
        if self.path != Field::Tags || operator == Operator::Remove {
            return None;
        }
        let tags = || text.split(',').map(str::trim);
        let (tag, faction) = tags()
            .filter(|tag| !unit.has_tag(tag))
            .find_map(|tag| Some((tag, judge.faction_meant_by(tag)?)))?;
        let mended: Vec<&str> = tags().map(|other| if other == tag { faction } else { other }).collect();
        let choice = |label: String, value: String| {
            let cells = self.clone();
            item(label, move |session: &mut Session| {
                cells
                    .assign(session, operator, &value)
                    .unwrap_or_else(|reason| session.refuse(reason))
            })
        };
        let items = vec![
            choice(format!("Yes, {}", quote(faction)), mended.join(", ")),
            choice(format!("No, {} is another tag", quote(tag)), text.to_owned()),
        ];
        Some(dialog::explained(
            format!("Did you mean the faction {}?", quote(faction)),
            "",
            items,
        ))
    }

    /// Adds or takes away 1, or a tag.
    pub fn step(&self, session: &mut Session, operator: Operator) -> Nav<Session> {
        if self.path.holds() == Holds::Number || matches!(self.path, FieldPath::Own(_)) {
            return self
                .assign(session, operator, "1")
                .unwrap_or_else(|reason| session.refuse(reason));
        }
        if self.path != Field::Tags {
            return session.refuse("Only a number or the tags can be stepped. The arrows choose the column.");
        }
        let title = if operator == Operator::Add {
            "Add a tag"
        } else {
            "Remove a tag"
        };
        self.prompt(title.into(), tags_hint(session.judge()), String::new(), operator)
    }

    /// The wizard's row for this cell, which knows its legal values.
    fn step_of(&self, judge: Judge) -> Option<Step> {
        match (self.path.field(), self.column, &self.records[0]) {
            (_, Column::Pick(slot), _) => Some(Step::Slot(slot, Topic::Pick)),
            (Some(Field::EachGrant(field)), _, Record::Ability(ability)) => {
                let slot = GrantRules::of(judge.rules, &ability.slot)?;
                let index = ability.grants.iter().position(|grant| slot.ways(grant, field) > 1);
                Some(Step::of(Field::Grant(index.unwrap_or(0), field)))
            }
            (Some(Field::Grants), ..) => None,
            (field, ..) => field.map(Step::of),
        }
    }

    fn callback(&self, answer: &Answer) -> Option<Callback<Session>> {
        let value = match answer {
            Answer::Word(word) => word.clone(),
            Answer::Number(Some(number)) => number.to_string(),
            Answer::Number(None) | Answer::Nothing => String::new(),
            _ => return None,
        };
        let cells = self.clone();
        Some(Rc::new(move |session| {
            cells
                .assign(session, Operator::Set, &value)
                .unwrap_or_else(|reason| session.refuse(reason))
        }))
    }

    pub fn edit(&self, session: &mut Session) -> Nav<Session> {
        let judge = session.judge();
        let title = self.title(judge);
        if let FieldPath::Own(_) = self.path {
            return self.prompt(
                title,
                "A text or a number.".into(),
                self.path.text(&self.records[0]),
                Operator::Set,
            );
        }
        let Some(step) = self.step_of(judge) else {
            let grants = match &self.records[0] {
                Record::Ability(ability) => describe::brief_grants(judge.rules, ability),
                _ => String::new(),
            };
            return self.prompt(
                title,
                "In plain words, with ; between two grants.".into(),
                grants,
                Operator::Set,
            );
        };
        match Draft::edit(judge, self.records[0].clone()).ask(judge, step) {
            Ask::Text { .. } if self.are_marked && self.path == Field::Tags => self.step(session, Operator::Add),
            Ask::Text { value, .. } if self.path == Field::Tags => {
                self.prompt(title, tags_hint(judge), value, Operator::Set)
            }
            Ask::Text { value, .. } => {
                let hint = step
                    .field()
                    .map_or("", |field| field_hint(field, self.records[0].kind()));
                self.prompt(title, hint.into(), value, Operator::Set)
            }
            Ask::Choose(mut choices) => {
                if choices.shape == Shape::InLine {
                    choices.shape = Shape::List;
                }
                choices.prompt.clear();

                let choices = choices.filter_map(|choice| match choice.presence {
                    Presence::WhenItMatches => self.callback(&choice.answer),
                    _ => None,
                });
                dialog::menu_at(self.spot, Question::new(title, "", Ask::Choose(choices)))
            }
        }
    }
}

fn tags_hint(judge: Judge) -> String {
    match join(judge.library.unit_tags(), "and") {
        tags if tags.is_empty() => "Put commas between several.".into(),
        tags => format!("Put commas between several. Units have {tags}."),
    }
}
