//! An edit flow's questions as dialogs. The last hands `Action::Done` to the screen beneath.

use std::rc::Rc;

use super::XcomState;
use crate::compose::{Ask, Question};
use crate::games::xcom::compose::edit_flow::{Answer, EditFlow, Start, ask_owner};
use crate::games::xcom::compose::key_choices::all_keys;
use crate::games::xcom::compose::tree::Tree;
use crate::tui::dialog::{self, Callback, item};
use crate::tui::keys::Action;
use crate::tui::screen::{AppState, Nav};

type Next = Nav<XcomState>;

/// A question as a dialog. An error from `take` is told, and leaves typed text to be mended.
fn ask(question: Question<Answer>, take: impl Fn(&Answer, &mut XcomState) -> Result<Next, String> + 'static) -> Next {
    let take = Rc::new(take);
    let callback = |answer: &Answer| -> Callback<XcomState> {
        let (take, answer) = (take.clone(), answer.clone());
        Rc::new(move |state| take(&answer, state).unwrap_or_else(|reason| state.refuse(reason)))
    };
    let ask = match question.ask {
        Ask::Choose(choices) => Ask::Choose(choices.filter_map(|choice| Some(callback(&choice.answer)))),
        Ask::Text { value, rule } => Ask::Text { value, rule },
    };
    dialog::choose_or_type(Question::new(question.title, question.hint, ask), move |state, text| {
        take(&Answer::Value(text.to_owned()), state)
    })
}

pub fn run(flow: EditFlow, state: &mut XcomState) -> Next {
    let Some(question) = flow.question(&state.editor) else {
        state.answered = Some(flow.entry);
        return Nav::Send(Action::Done);
    };
    ask(question, move |answer, state| {
        Ok(run(flow.answer(answer, &state.editor)?, state).follow_up())
    })
}

/// Offers to give the ability that an entry creates to some units.
pub fn owner(entry: &Tree, state: &XcomState) -> Next {
    let ability = entry.text_of("Ability");
    ask(ask_owner(entry, &state.editor), move |answer, state| {
        if let Answer::Value(other) = answer {
            let said = state.editor.give(&ability, other)?;
            state.notices.say(said);
        }
        Ok(Nav::Stay)
    })
}

pub fn new_entry() -> Next {
    let choice = |key: &str, label: &str, start: Start| {
        item(label, move |state| {
            run(EditFlow::for_a_new_entry(start), state).follow_up()
        })
        .key(key)
    };
    let items = vec![
        choice("e", "Edit an ability of the game", Start::Change),
        choice("c", "Create a copy of one: a clone", Start::Copy),
        choice("p", "Create a blank passive", Start::Blank("eACP_Passive")),
        choice("b", "Create a blank ability", Start::Blank("eACP_Standard")),
        choice(
            "m",
            "Create a blank ability that moves, then acts",
            Start::Blank("eACP_MoveEnd"),
        ),
    ];
    dialog::menu("New entry", "", items)
}

pub fn new_key(entry: &Tree) -> Next {
    let entry = Rc::new(entry.clone());
    let mut items = Vec::new();
    for key in all_keys() {
        let (entry, routes) = (entry.clone(), key.answer);
        let mut choice = item(key.label, move |state| {
            run(EditFlow::to_add(&entry, &routes), state).follow_up()
        })
        .detail(key.detail);
        choice.unseen = key.unseen;
        items.push(choice);
    }
    let ask = Ask::list(items, 0)
        .ranked()
        .prompting("Any key, or words such as damage or ends turn");
    dialog::menu_of(Question::new("What changes?", "", ask))
}
