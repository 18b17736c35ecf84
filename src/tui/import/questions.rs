//! Asking what a name or a date in an incoming file means.

use std::rc::Rc;

use crate::compose::{Ask, Question};
use crate::model::text::quote;
use crate::notation::date::{DateOrder, WrittenDate};
use crate::roster::results::sheet::{Meaning, name_key};
use crate::rules::Judge;
use crate::store::import::Answers;
use crate::store::import_questions::OpenQuestion;
use crate::tui::dialog::{self, Item, item};
use crate::tui::screen::{AppState, Nav};
use crate::tui::session::Session;

type GoOn = Rc<dyn Fn(&mut Session, Answers) -> Result<Nav<Session>, String>>;

pub fn ask(judge: Judge, question: &OpenQuestion, answers: &Answers, go_on: GoOn) -> Nav<Session> {
    let choice = |label: String, answers: Answers| -> Item<Session> {
        let go_on = go_on.clone();
        item(label, move |session| match go_on(session, answers.clone()) {
            Ok(next) => next.follow_up(),
            Err(reason) => session.refuse(reason),
        })
    };
    let meaning = |label: &str, name: &str, meaning: Meaning| {
        let mut answers = answers.clone();
        answers.sheet.names.insert(name_key(name), meaning);
        choice(label.to_owned(), answers)
    };
    let text = question.text(judge);
    match question {
        OpenQuestion::Faction { tag, faction } => {
            let items = vec![
                meaning(
                    &format!("Yes, read it as {}", quote(faction)),
                    tag,
                    Meaning::Same(faction.clone()),
                ),
                meaning("No, it is another tag", tag, Meaning::Other),
            ];
            dialog::explained("Is it the same faction?", text, items)
        }
        OpenQuestion::DateOrder(date) => {
            let mut items = Vec::new();
            for (order, label) in [
                (DateOrder::DayFirst, "The day comes first"),
                (DateOrder::MonthFirst, "The month comes first"),
            ] {
                let mut answers = answers.clone();
                answers.sheet.date_order = Some(order);
                let meant = WrittenDate::read(date).and_then(|written| written.date(Some(order)));
                let note = meant.map(|date| date.format("%-d %B %Y").to_string());
                items.push(choice(label.into(), answers).note(note.unwrap_or_default()));
            }
            dialog::explained("Which date is it?", text, items)
        }
        OpenQuestion::Name { name, likely, .. } => {
            let mut items = vec![
                meaning("Leave out the games that name it", name, Meaning::LeaveOut),
                meaning("Count its games without it", name, Meaning::Other),
            ];
            let library = judge.library;
            let units = library.units.iter().map(|unit| {
                (
                    unit.name.or(&unit.id),
                    &*unit.id,
                    library.faction_of(unit).unwrap_or_default(),
                )
            });
            let factions = library
                .factions
                .iter()
                .map(|faction| (faction.as_str(), faction.as_str(), "the whole faction"));
            let mut start = 0;
            for (label, id, detail) in units.chain(factions) {
                if Some(id) == likely.as_deref() {
                    start = items.len();
                }
                items.push(meaning(label, name, Meaning::Same(id.to_owned())).detail(detail));
            }
            dialog::menu_of(Question::new(
                format!("Which is {}?", quote(name)),
                text,
                Ask::list(items, start),
            ))
        }
    }
}
