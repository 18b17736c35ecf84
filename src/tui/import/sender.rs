//! Asking who sent a file.

use std::rc::Rc;

use crate::compose::question::Presence;
use crate::compose::{Ask, Question};
use crate::store::import::{Answers, EarlierImport, Previous};
use crate::tui::dialog::{self, item};
use crate::tui::screen::{AppState, Nav};
use crate::tui::session::Session;

pub fn ask(
    earlier_imports: &[EarlierImport],
    go_on: impl Fn(&mut Session, Answers) -> Result<Nav<Session>, String> + 'static,
) -> Nav<Session> {
    let answer = Rc::new(move |session: &mut Session, sender: &str, previous| {
        let answers = Answers {
            sender: sender.trim().to_owned(),
            previous,
            ..Answers::default()
        };
        go_on(session, answers)
    });
    let choice = |label: &str, previous| {
        let answer = answer.clone();
        item(label, move |session| {
            answer(session, "", previous).unwrap_or_else(|reason| session.refuse(reason))
        })
    };
    // It comes first because a hasty Enter must not name the wrong person.
    let unknown = choice("I am not sure", Previous::Unknown);
    let mut items = vec![unknown.note("You are asked about each change that depends on it.")];
    for earlier in earlier_imports {
        let previous = Previous::Import(earlier.id);
        let named = match earlier.sender.as_str() {
            "" => choice(&format!("Whoever sent {}", earlier.file), previous),
            sender => choice(sender, previous).detail(earlier.file.clone()),
        };
        let effect = earlier.effect.replacen("Import: ", "Their last file: ", 1);
        items.push(named.note(effect));
    }
    items.push(choice("Someone else", Previous::Nothing));
    let mut typed = choice("Someone else, with the name that you typed", Previous::Nothing);
    typed.presence = Presence::WhenNoneIsNamedSo;
    items.push(typed);

    let text = "If they have sent a file before, only what they changed since then counts.";
    let ask = Ask::list(items, 0).prompting("Choose, or type a new sender's name");
    dialog::choose_or_type(Question::new("Who sent this?", text, ask), move |session, name| {
        answer(session, name, Previous::Nothing)
    })
}
