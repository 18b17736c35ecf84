//! The wizard's screen: it shows a draft's questions, hands back the answers, and saves the result.

mod draw;

use ratatui::layout::Rect;
use tui_input::InputRequest;

use super::dialog::{self, reply};
use super::keys::{Action, CLEAR_TEXT, Scope};
use super::proposal::Proposal;
use super::screen::{Highlight, Host, Nav, Screen};
use super::session::Session;
use super::widgets::canvas::{Canvas, Hit, inside_frame};
use super::widgets::form::Form;
use super::widgets::text_field::Typing;
use crate::compose::{Answer, Ask, Draft, Status, Step};
use crate::model::text::quote;
use crate::model::{Field, Kind, Library, Place};
use crate::roster::Refusal;
use crate::rules::{Judge, describe};
use crate::store::Error;
use crate::store::drafts::DraftFile;

/// One of the draft's ways to write itself into a library.
type Commit = fn(&Draft, Judge, &mut Library) -> Result<Place, Refusal>;

pub struct Wizard {
    draft: Draft,
    file: DraftFile,
    form: Form<Answer>,
    /// The last try to keep the draft on disk failed.
    is_unkept: bool,
}

/// The draft's question, with the keys that help on it.
fn form_for(draft: &Draft, judge: Judge) -> Form<Answer> {
    let mut question = draft.question(judge);
    if draft.at.field() == Some(Field::Description) {
        question.hint += &format!(" {CLEAR_TEXT} clears it.");
    }
    if let Ask::Choose(choices) = &mut question.ask
        && let Some(save) = choices.all.iter_mut().find(|choice| choice.answer == Answer::Save)
        && let Status::Broken(problem) = &mut save.status
    {
        *problem += &format!(" {} goes there.", Action::Confirm.key());
    }
    let mut form = Form::new(question);
    if form.text().is_some() {
        form.remark = draft.finding(judge, draft.at);
    }
    form
}

fn not_saved(session: &mut Session, error: Error) -> Nav<Session> {
    let Error::Refused(Refusal::Conflict(what)) = error else {
        return session.refuse(format!("Not saved; your draft is still here. {error}"));
    };
    let items = vec![
        reply("Keep both: save mine as a new record", Action::SaveAsNew),
        reply("Save mine in its place", Action::Overwrite),
        reply("Keep theirs and discard mine", Action::DiscardDraft),
    ];
    dialog::menu("Two versions", what, items)
}

impl Wizard {
    pub fn open(mut draft: Draft, file: DraftFile, session: &mut Session) -> Nav<Session> {
        if let Some(note) = draft.refit(session.judge()) {
            session.notices.say(note);
        }
        Nav::push(Wizard {
            form: form_for(&draft, session.judge()),
            draft,
            file,
            is_unkept: false,
        })
    }

    fn start(session: &mut Session, draft: impl FnOnce(Judge) -> Result<Draft, String>) -> Nav<Session> {
        match session.may_author().and_then(|()| draft(session.judge())) {
            Ok(draft) => Wizard::open(draft, session.store.new_draft_file(), session),
            Err(reason) => session.refuse(reason),
        }
    }

    pub fn create(session: &mut Session, kind: Kind) -> Nav<Session> {
        Wizard::start(session, |judge| Draft::new(judge, kind))
    }

    pub fn edit(session: &mut Session, place: Place) -> Nav<Session> {
        Wizard::start(session, |judge| Ok(Draft::edit(judge, judge.library.record(place))))
    }

    pub fn copy(session: &mut Session, place: Place) -> Nav<Session> {
        Wizard::start(session, |judge| Ok(Draft::copy(judge, judge.library.record(place))))
    }

    fn show_step(&mut self, session: &Session) -> Nav<Session> {
        self.form = form_for(&self.draft, session.judge());
        Nav::Stay
    }

    /// What confirming would give, or why it would give nothing.
    fn answer(&self, judge: Judge) -> Result<Answer, String> {
        let Some(picker) = self.form.picker() else {
            return Ok(Answer::Keep);
        };
        match self.draft.read_line(judge, picker.typed_text()) {
            Some(Ok(grant)) => Ok(Answer::Grant(Box::new(grant))),
            Some(Err(_)) => Err(format!(
                "Mend the underlined part first; {} clears the line.",
                Action::Back.key()
            )),
            None => self.form.chosen().cloned(),
        }
    }

    /// Gives the draft its answer. False if it was refused, which the user is told.
    fn give_answer(&mut self, session: &mut Session) -> bool {
        let judge = session.judge();
        match self.answer(judge).and_then(|answer| self.draft.answer(judge, answer)) {
            Ok(notes) => {
                if !notes.is_empty() {
                    session.notices.say(notes.join(" "));
                }
                true
            }
            Err(reason) => {
                session.notices.complain(reason);
                false
            }
        }
    }

    fn confirm(&mut self, session: &mut Session) -> Nav<Session> {
        if self.form.chosen() == Ok(&Answer::Save) {
            return self.save(session, Draft::commit);
        }
        if self.give_answer(session) {
            self.show_step(session)
        } else {
            Nav::Stay
        }
    }

    fn hurry(&mut self, session: &mut Session) -> Nav<Session> {
        if self.draft.at == Step::Review {
            return self.save(session, Draft::commit);
        }
        if !self.give_answer(session) {
            return Nav::Stay;
        }
        self.draft.hurry(session.judge());
        self.show_step(session)
    }

    fn save(&mut self, session: &mut Session, commit: Commit) -> Nav<Session> {
        if let Some((step, problem)) = self.draft.first_problem(session.judge()) {
            session.notices.complain(problem.message);
            self.draft.go_to(step);
            return self.show_step(session);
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

    fn discard(&mut self, session: &mut Session) -> Nav<Session> {
        self.file.discard();
        session.recount_drafts();
        Nav::root()
    }

    fn keep_and_leave(&mut self, session: &mut Session) -> Nav<Session> {
        if let Err(error) = self.file.keep(&self.draft) {
            return session.refuse(error);
        }
        // Letting go of the file is what makes it a kept draft.
        self.file = session.store.new_draft_file();
        session.recount_drafts();
        session
            .notices
            .say(format!("Draft kept. {} resumes it.", Action::Drafts.key()));
        Nav::root()
    }

    fn back(&mut self, session: &mut Session) -> Nav<Session> {
        if self.draft.back(session.judge()) {
            return self.show_step(session);
        }
        if !self.draft.touched {
            return self.discard(session);
        }
        let mut items = vec![reply("Keep it as a draft for later", Action::KeepDraft)];
        if self.draft.at == Step::Review && self.draft.first_problem(session.judge()).is_none() {
            items.push(reply("Save it", Action::Save));
        }
        items.push(reply("Discard it", Action::DiscardDraft));
        dialog::menu("Leave the wizard?", "This work is not saved yet.", items)
    }
}

impl Screen<Session> for Wizard {
    fn scope(&self) -> Scope {
        Scope::Wizard
    }

    fn enabled(&self, action: Action, session: &Session) -> bool {
        match action {
            Action::NextTab | Action::PreviousTab => session.store.rules().slots_are_alike(),
            _ => self.form.enabled(action),
        }
    }

    fn label(&self, action: Action, _: &Session) -> Option<String> {
        match (action, self.form.highlighted().map(|choice| &choice.answer)) {
            (Action::Confirm, Some(Answer::Save)) => Some("save".into()),
            (Action::Confirm, Some(Answer::Jump(_))) => Some("change".into()),
            (Action::Hurry, _) if self.draft.at == Step::Review => Some("save".into()),
            _ => self.form.label(action),
        }
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Nav<Session> {
        if self.form.act(action) {
            return Nav::Stay;
        }
        match action {
            Action::LineBreak => self.typed(Typing::Key(InputRequest::InsertChar('\n')), session),
            Action::Confirm => self.confirm(session),
            Action::Hurry => self.hurry(session),
            Action::NextTab => {
                self.draft.skip_to_next_stage(session.judge());
                self.show_step(session)
            }
            Action::PreviousTab => {
                self.draft.skip_to_previous_stage(session.judge());
                self.show_step(session)
            }
            Action::Back => self.back(session),
            Action::Save => self.save(session, Draft::commit),
            Action::Overwrite => self.save(session, Draft::commit_regardless),
            Action::SaveAsNew => {
                self.draft = self.draft.clone().into_new();
                self.save(session, Draft::commit)
            }
            Action::KeepDraft => self.keep_and_leave(session),
            Action::Done | Action::DiscardDraft => self.discard(session),
            _ => Nav::Stay,
        }
    }

    fn typed(&mut self, typing: Typing, session: &mut Session) -> Nav<Session> {
        let judge = session.judge();
        if self.form.typed(typing) {
            self.draft.type_text(judge, self.form.text().unwrap_or_default());
            self.form.remark = self.draft.finding(judge, self.draft.at);
        }
        if let Some(picker) = self.form.picker_mut() {
            let line = self.draft.read_line(judge, picker.typed_text());
            picker.show_line(line.map(|line| line.map(|grant| describe::grant(judge.rules, &grant))));
        }
        Nav::Stay
    }

    fn click(&mut self, hit: Hit, session: &mut Session) -> Nav<Session> {
        if let Hit::Tab(index) = hit
            && let Some(stage) = self.draft.stages(session.judge()).get(index)
        {
            self.draft.go_to(stage.first);
            return self.show_step(session);
        }
        if self.form.click(hit) {
            self.confirm(session)
        } else {
            Nav::Stay
        }
    }

    fn refresh(&mut self, session: &mut Session) -> Highlight {
        let step = self.draft.at;
        if let Some(note) = self.draft.refit(session.judge()) {
            session.notices.add(&note);
        }
        let newer = form_for(&self.draft, session.judge());
        if self.draft.at == step {
            return self.form.renew(newer, Answer::eq);
        }
        self.form = newer;
        Highlight::changed("This question")
    }

    fn arrange(&mut self, area: Rect, _: &Session) {
        self.form.arrange(inside_frame(self.panes(area).form));
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, session: &Session) {
        self.draw_panes(canvas, area, session);
    }

    fn after_draw(&mut self, session: &mut Session) -> bool {
        let kept = if self.draft.touched {
            self.file.keep(&self.draft)
        } else {
            Ok(())
        };
        let is_news = kept.is_err() != self.is_unkept;
        self.is_unkept = kept.is_err();
        if is_news && let Err(cause) = kept {
            session
                .notices
                .complain(format!("The draft is not being kept. {cause}"));
        }
        is_news
    }
}
