//! The ways out of the wizard: saving, keeping the draft, and discarding it.

use super::Wizard;
use super::editor::ReachedBy;
use crate::compose::{Answer, Draft, Step};
use crate::model::text::quote;
use crate::model::{Library, Place};
use crate::roster::Refusal;
use crate::rules::Judge;
use crate::store::Error;
use crate::tui::dialog::{self, Assent, reply};
use crate::tui::home::idea;
use crate::tui::keys::Action;
use crate::tui::proposal::Proposal;
use crate::tui::screen::{AppState, Nav};
use crate::tui::session::{Session, Wanted};

/// One of the draft's ways to write itself into a library.
type Commit = fn(&Draft, Judge, &mut Library) -> Result<Place, Refusal>;

fn not_saved(session: &mut Session, error: Error) -> Nav<Session> {
    let Error::Refused(Refusal::Conflict(what)) = error else {
        return session.refuse(format!("Not saved; your draft is still here. {error}"));
    };
    let items = vec![
        reply("Keep both: save mine as a new one", Action::SaveAsNew),
        reply("Save mine in its place", Action::Overwrite),
        reply("Keep theirs and discard mine", Action::DiscardDraft),
    ];
    dialog::menu("Two versions", what, items)
}

fn offer_to_discard(title: &str, text: &str) -> Nav<Session> {
    let discard = reply("Discard it", Action::DiscardDraft);
    dialog::yes_or_no(title, text, discard, "Go on with it", Assent::No)
}

impl Wizard {
    /// Saves a draft that lacks nothing. Otherwise takes defaults until a row needs the user.
    pub(super) fn hurry(&mut self, session: &mut Session) -> Nav<Session> {
        if self.draft.at == Step::Review {
            return self.save(session, Draft::commit);
        }
        let answer = match self.editor.answer(&self.draft, session.judge()) {
            Ok(Answer::NewIcon | Answer::NewFaction) | Err(_) => return self.confirm(session),
            Ok(answer) => answer,
        };
        if self.view.is_complete {
            self.draft.take(session.judge(), answer);
            self.draft.stay_on_a_row(session.judge());
            self.open_row(session, ReachedBy::Arrows);
            return self.save(session, Draft::commit);
        }
        if !self.give(answer, session) {
            return Nav::Stay;
        }
        self.draft.hurry(session.judge());
        self.open_row(session, ReachedBy::Answer)
    }

    pub(super) fn save(&mut self, session: &mut Session, commit: Commit) -> Nav<Session> {
        if let Some((step, problem)) = self.draft.first_problem(session.judge()) {
            session.notices.complain(problem.message);
            return self.go(session, |_, _| Some(step));
        }
        if let Some(shared) = self.draft.undecided_change(session.judge()) {
            let question = self.ask_about(shared, session);
            self.is_saving = true;
            return question;
        }
        // Should the save fail, even an unchanged copy is work to keep.
        self.draft.touched = true;
        let message = format!("Saved {}.", quote(self.draft.record.label().trim()));
        let draft = self.draft.clone();
        let save = Proposal::edit(move |judge, library| commit(&draft, judge, library).map(Some));
        save.saying(message)
            .then(|_| Nav::Send(Action::Done))
            .otherwise(not_saved)
            .perform(session)
    }

    pub(super) fn ask_to_discard(&mut self, session: &mut Session) -> Nav<Session> {
        if !self.draft.has_work() {
            return self.discard(session);
        }
        offer_to_discard("Discard the draft?", "This cannot be undone.")
    }

    pub(super) fn discard(&mut self, session: &mut Session) -> Nav<Session> {
        self.file.discard();
        session.reload_drafts();
        Nav::Pop
    }

    pub(super) fn keep_as_idea(&mut self, session: &mut Session) -> Nav<Session> {
        if self.editor.is_changed() {
            self.keep_highlighted(session);
        }
        idea::keep(self.draft.clone())
            .then(|_| Nav::Send(Action::Done))
            .perform(session)
    }

    /// Keeps the draft, unless there is nothing in it.
    pub(super) fn leave(&mut self, session: &mut Session) -> Nav<Session> {
        if self.editor.is_changed() {
            self.keep_highlighted(session);
        }
        if !self.draft.has_work() {
            return self.discard(session);
        }
        if let Err(error) = self.file.keep(&self.draft) {
            return offer_to_discard("The draft cannot be kept", &error.to_string());
        }
        // Letting go of the file is what makes it a kept draft.
        self.file = session.store.drafts().new_file();
        session.reload_drafts();
        session.notices.say("Not saved yet, but kept as a draft.");
        session.show(Wanted::NewestDraft)
    }
}
