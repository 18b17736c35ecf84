//! Asking what to enter, or offering to go on where entry last stopped.

use super::Entry;
use crate::compose::Status;
use crate::model::text::count;
use crate::roster::game::entered;
use crate::roster::game::entry_form;
use crate::roster::game::entry_queue::{self, EntryQueue, Progress};
use crate::roster::game::preparation::Preparation;
use crate::roster::view::diff::{self, Task};
use crate::rules::Judge;
use crate::store::Label;
use crate::tui::dialog::{self, Assent, Item, item};
use crate::tui::home::Selection;
use crate::tui::pager::Pager;
use crate::tui::proposal::Proposal;
use crate::tui::screen::Nav;
use crate::tui::session::Session;

/// With a `progress`, entry starts after the answer.
fn ask_whether_it_edits(progress: Option<Progress>) -> Nav<Session> {
    let mut items = Vec::new();
    for (key, can_edit, label) in [
        ('y', true, "Yes: walk only the fields that changed"),
        ('n', false, "No: make it anew, and the units that use it"),
    ] {
        let answer = Proposal::edit(move |_, library| {
            library.entered.set_form_can_edit(can_edit);
            Ok(None)
        });
        let can = if can_edit { "can" } else { "cannot" };
        let mut answer = answer.named(Label::Exactly(format!("Noted that the game's form {can} edit")));
        if let Some(progress) = progress.clone() {
            answer = answer
                .saying("Noted.")
                .then(move |session| start(session, progress.clone()));
        }
        items.push(item(label, move |session| answer.perform(session)).key(key));
    }
    let text = "Its manual does not say. You are asked once; the menu of entry can change the answer.";
    dialog::menu("Can the game's form edit what you have entered?", text, items)
}

/// With what the game needs first, if it needs anything.
fn start(session: &mut Session, progress: Progress) -> Nav<Session> {
    let judge = session.judge();
    let tasks = EntryQueue::remaining(judge, progress.chosen.as_deref()).tasks;
    let preparation = Preparation::of(judge, &tasks);
    if preparation.is_empty() {
        return Entry::open(session, progress);
    }
    let steps: Vec<String> = (1..)
        .zip(preparation.steps())
        .map(|(number, step)| format!("{number}. {step}"))
        .collect();
    let note = Proposal::edit(move |_, library| {
        preparation.note_as_done(library);
        Ok(None)
    });
    let mut note = note.named(Label::Exactly(
        "Noted that the game has the budget and the icons".into(),
    ));
    if !tasks.is_empty() {
        note = note
            .saying("Noted.")
            .then(move |session| Entry::open(session, progress.clone()));
    }
    let done = item("That is done", move |session| note.perform(session));
    dialog::yes_or_no("First, in the game", steps.join("\n"), done, "Not now", Assent::Yes)
}

fn walk_item(judge: Judge, label: String, progress: Progress) -> Item<Session> {
    let queue = EntryQueue::remaining(judge, progress.chosen.as_deref());
    let status = match queue.refused.first() {
        Some(reason) if queue.tasks.is_empty() => Status::refused(reason),
        Some(reason) => Status::Warned(reason.clone()),
        None if queue.tasks.is_empty() && Preparation::of(judge, &[]).is_empty() => {
            Status::refused("The game has all of it already.")
        }
        None => Status::Open,
    };
    let is_known = !entry_form::has_forms(judge) || judge.library.entered.form_can_edit.is_some();
    let must_ask = !is_known && queue.tasks.iter().any(entry_form::changes_something);
    let open = move |session: &mut Session| {
        let progress = progress.clone();
        if must_ask {
            ask_whether_it_edits(Some(progress))
        } else {
            start(session, progress)
        }
    };
    item(label, open)
        .detail(count(queue.tasks.len(), entry_form::item_word(judge)))
        .status(status)
}

fn read_work_left(session: &mut Session) -> Nav<Session> {
    let judge = session.judge();
    let users_label = if judge.library.entered.is_edited_in_place() {
        "Used by"
    } else {
        "Pick it again in"
    };
    Nav::push(Pager::of_text(
        "Work left",
        diff::list(judge, &entered::work(judge), users_label),
    ))
}

fn note_as_entered(judge: Judge, tasks: Vec<Task>) -> Proposal {
    let label = format!("Noted {} as entered", count(tasks.len(), entry_form::item_word(judge)));
    let note = Proposal::edit(move |judge, library| {
        Preparation::of(judge, &tasks).note_as_done(library);
        entered::finish(library, &tasks);
        Ok(None)
    });
    note.named(Label::Exactly(label))
}

pub fn menu(session: &Session, selection: Selection) -> Nav<Session> {
    let judge = session.judge();
    let mut items = Vec::new();
    if let Some(progress) = session.store.progress() {
        let resume = walk_item(judge, "Go on where I stopped".into(), progress);
        if resume.is_offered() {
            items.push(resume);
        }
    }
    let progress = Progress {
        format: entry_queue::FORMAT,
        chosen: selection.ids,
        ..Progress::default()
    };
    items.push(walk_item(judge, format!("Enter {}", selection.label), progress));
    let tasks = EntryQueue::remaining(judge, None).tasks;
    if !tasks.is_empty() {
        items.push(item("Read the work left", read_work_left));
        let note = note_as_entered(judge, tasks);
        items.push(item("It is all in the game already: just note that", move |session| {
            note.perform(session)
        }));
    }
    if let Some(can_edit) = judge.library.entered.form_can_edit {
        let change = item("The game's form can edit", |_| ask_whether_it_edits(None));
        items.push(change.detail(if can_edit { "yes" } else { "no" }));
    }
    dialog::menu(
        "Enter into the game",
        "The game has no import, so this takes you through entering whatever it does not have yet.",
        items,
    )
}
