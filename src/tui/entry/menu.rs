//! Asking what to enter, or offering to go on where the last walk stopped.

use super::Entry;
use crate::compose::Status;
use crate::model::text::count;
use crate::roster::game::entered;
use crate::roster::game::walk::{self, Progress, Walk};
use crate::roster::view::diff::{self, Task};
use crate::rules::Judge;
use crate::store::Label;
use crate::tui::dialog::{self, Item, item};
use crate::tui::home::Selection;
use crate::tui::pager::Pager;
use crate::tui::proposal::Proposal;
use crate::tui::screen::Nav;
use crate::tui::session::Session;

fn walk_item(judge: Judge, label: String, progress: Progress) -> Item<Session> {
    let walk = Walk::left(judge, progress.chosen.as_deref());
    let status = match walk.refused.first() {
        Some(reason) if walk.tasks.is_empty() => Status::refused(reason),
        Some(reason) => Status::Warned(reason.clone()),
        None if walk.tasks.is_empty() => Status::refused("The game has all of it already."),
        None => Status::Open,
    };
    let open = move |session: &mut Session| Nav::push(Entry::new(session.judge(), progress.clone()));
    item(label, open).detail(count(walk.tasks.len(), "form")).status(status)
}

fn read_work_left(session: &mut Session) -> Nav<Session> {
    let judge = session.judge();
    Nav::push(Pager::of_text(
        "Work left",
        diff::list(judge, &entered::work(judge), "Pick it again in"),
    ))
}

fn note_as_entered(tasks: Vec<Task>) -> Proposal {
    let label = format!("Noted {} as entered", count(tasks.len(), "form"));
    let note = Proposal::edit(move |_, library| {
        entered::finish(library, &tasks);
        Ok(None)
    });
    note.named(Label::Exactly(label))
}

pub fn menu(session: &Session, selections: Vec<Selection>) -> Nav<Session> {
    let judge = session.judge();
    let mut items = Vec::new();
    if let Some(progress) = session.store.progress() {
        let resume = walk_item(judge, "Go on where I stopped".into(), progress);
        if resume.is_offered() {
            items.push(resume);
        }
    }
    for selection in selections {
        let progress = Progress {
            format: walk::FORMAT,
            chosen: selection.ids,
            ..Progress::default()
        };
        items.push(walk_item(judge, selection.label, progress));
    }
    let tasks = Walk::left(judge, None).tasks;
    if !tasks.is_empty() {
        items.push(item("Read the work left", read_work_left));
        let note = note_as_entered(tasks);
        items.push(item("It is all in the game already: just note that", move |session| {
            note.perform(session)
        }));
    }
    dialog::menu(
        "Enter into the game",
        "Only what the game lacks is walked, abilities first.",
        items,
    )
}
