//! Writing what the buffs do, which the game does not publish.

use std::rc::Rc;

use super::dialog::{self, Callback, item};
use super::proposal::Proposal;
use super::screen::{AppState, Nav};
use super::session::Session;
use crate::compose::{Ask, Question};
use crate::model::ruleset::Range;
use crate::rules::text::TextRule;

const UNPUBLISHED: &str = "The game does not publish what its buffs do.";
const MEANING: TextRule = TextRule {
    key: "meaning",
    limit: Range { min: 0, max: 4000 },
    line_breaks: false,
};

fn ask_then(session: &mut Session, buff: &str, then: Callback<Session>) -> Nav<Session> {
    if let Err(reason) = session.may_author() {
        return session.refuse(reason);
    }
    let name = session.store.rules().buff_name(buff).to_owned();
    let text = format!(
        "{UNPUBLISHED} Write what you have seen {name} do, or leave this empty. Your words show wherever it is chosen, \
         and on handouts."
    );
    let seen = session.store.library().gloss(buff).to_owned();
    let (buff, value) = (buff.to_owned(), seen.clone());
    dialog::prompt(
        &format!("What does {name} do?"),
        &text,
        &value,
        MEANING,
        move |session, meaning| {
            if meaning.trim() == seen {
                return Ok(then(session));
            }
            let (buff, meaning, then) = (buff.clone(), meaning.to_owned(), then.clone());
            let write = Proposal::edit(move |_, library| {
                library.set_gloss(&buff, &meaning);
                Ok(None)
            });
            let write = write.saying(format!("Saved what {name} does."));
            Ok(write.then(move |session| then(session)).perform(session))
        },
    )
}

pub fn ask(session: &mut Session, buff: &str) -> Nav<Session> {
    ask_then(session, buff, Rc::new(|_| Nav::Stay))
}

/// One buff after another, and then `then`.
pub fn ask_each(session: &mut Session, buffs: &[String], then: Callback<Session>) -> Nav<Session> {
    let Some((first, rest)) = buffs.split_first() else {
        return then(session);
    };
    let rest = rest.to_vec();
    ask_then(
        session,
        first,
        Rc::new(move |session| ask_each(session, &rest, then.clone())),
    )
}

/// It comes back after each answer, at the next buff.
pub fn menu(session: &Session, start: usize) -> Nav<Session> {
    let buffs = &session.store.rules().buffs;
    let mut items = Vec::new();
    for (index, buff) in buffs.iter().enumerate() {
        let (id, next) = (buff.id.clone(), (index + 1) % buffs.len());
        let meaning = session.store.library().gloss(&buff.id);
        let write = move |session: &mut Session| {
            ask_then(session, &id, Rc::new(move |session| menu(session, next))).follow_up()
        };
        let detail = if meaning.is_empty() { "not written yet" } else { meaning };
        items.push(item(buff.label(), write).detail(detail));
    }
    let text = format!("{UNPUBLISHED} Choose one to write it in your own words.");
    dialog::menu_of(Question::new("What each buff does", text, Ask::list(items, start)))
}
