//! The wizard's screen: the question on the left, the record as it would be on the right, the total below.

use ratatui::layout::Rect;

use super::dialog::{self, reply};
use super::keys::{Action, Scope};
use super::session::Session;
use super::shell::{Nav, Screen};
use super::theme;
use super::widgets::canvas::{Canvas, Hit, inset, take_bottom, take_right, take_top};
use super::widgets::card::{self, Marks};
use super::widgets::form::{Form, draw_stages, draw_title};
use super::widgets::text_field::Typing;
use super::widgets::{gauge, hex_map};
use crate::compose::{Answer, Draft, Status, Step};
use crate::model::text::{plural, quote};
use crate::model::{Kind, Place};
use crate::roster::Refusal;
use crate::rules::doubt::Tally;
use crate::rules::{Judge, describe};
use crate::store::Error;
use crate::store::drafts::DraftFile;

/// Below this width the card gives way to the question.
const TWO_PANES: u16 = 70;

pub struct Wizard {
    draft: Draft,
    file: DraftFile,
    form: Form<Answer>,
    /// Why the draft could not be kept, the last time that it was tried.
    unkept: Option<String>,
}

fn form_for(draft: &Draft, judge: Judge) -> Form<Answer> {
    let mut form = Form::new(draft.question(judge));
    form.remark = form.text().and_then(|_| draft.finding(judge, draft.at));
    form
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
            unkept: None,
        })
    }

    pub fn start(session: &mut Session, draft: impl FnOnce(Judge) -> Result<Draft, String>) -> Nav<Session> {
        if !session.may_author() {
            return Nav::Stay;
        }
        match draft(session.judge()) {
            Ok(draft) => Wizard::open(draft, session.store.new_draft_file(), session),
            Err(reason) => {
                session.notices.complain(reason);
                Nav::Stay
            }
        }
    }

    pub fn create(session: &mut Session, kind: Kind) -> Nav<Session> {
        Wizard::start(session, |judge| Draft::new(judge, kind))
    }

    pub fn edit(session: &mut Session, place: Place) -> Nav<Session> {
        Wizard::start(session, |judge| Ok(Draft::edit(judge, judge.library.record(place))))
    }

    fn show_step(&mut self, session: &Session) -> Nav<Session> {
        self.form = form_for(&self.draft, session.judge());
        Nav::Stay
    }

    /// What Enter would give, or why it would give nothing.
    fn answer(&self, judge: Judge) -> Result<Answer, String> {
        let Some(picker) = self.form.picker() else {
            return Ok(Answer::Keep);
        };
        match self.draft.read_line(judge, picker.typed_text()) {
            Some(line) => line
                .map(|grant| Answer::Grant(Box::new(grant)))
                .map_err(|_| "Mend the underlined part first; Esc clears the line.".into()),
            None => picker.chosen().cloned(),
        }
    }

    fn confirm(&mut self, session: &mut Session, hurry: bool) -> Nav<Session> {
        let answer = self.answer(session.judge());
        if answer == Ok(Answer::Save) {
            return self.save(session, false);
        }
        match answer.and_then(|answer| self.draft.answer(session.judge(), answer)) {
            Ok(notes) if notes.is_empty() => {}
            Ok(notes) => session.notices.say(notes.join(" ")),
            Err(reason) => {
                session.notices.complain(reason);
                return Nav::Stay;
            }
        }
        if hurry {
            self.draft.hurry(session.judge());
        }
        self.show_step(session)
    }

    fn save(&mut self, session: &mut Session, overwrite: bool) -> Nav<Session> {
        if let Some((step, problem)) = self.draft.first_problem(session.judge()) {
            session.notices.complain(problem.message);
            self.draft.go_to(step);
            return self.show_step(session);
        }
        // Should the save fail, even an unchanged copy is work to keep.
        self.draft.touched = true;
        let draft = &self.draft;
        let label = format!("Saved {}", quote(draft.record.label()));
        match session.change(label, |rules, library| draft.commit(rules, library, overwrite)) {
            Ok(place) => {
                session.focus = Some(place);
                session
                    .notices
                    .say(format!("Saved {}.", quote(session.store.library().label(place))));
                self.discard(session)
            }
            Err(Error::Refused(Refusal::Conflict(what))) => dialog::menu(
                "Two versions",
                what,
                vec![
                    reply("Keep both: save mine as a new record", Action::SaveAsNew),
                    reply("Save mine in its place", Action::Overwrite),
                    reply("Keep theirs and discard mine", Action::DiscardDraft),
                ],
            ),
            Err(error) => {
                session
                    .notices
                    .complain(format!("Not saved; your draft is still here. {error}"));
                Nav::Stay
            }
        }
    }

    fn discard(&mut self, session: &mut Session) -> Nav<Session> {
        self.file.discard();
        session.recount_drafts();
        Nav::Root
    }

    fn keep_and_leave(&mut self, session: &mut Session) -> Nav<Session> {
        if let Err(error) = self.file.keep(&self.draft) {
            session.notices.complain(error);
            return Nav::Stay;
        }
        // Letting go of the file is what makes it a kept draft.
        self.file = session.store.new_draft_file();
        session.recount_drafts();
        session.notices.say("Draft kept. D resumes it.");
        Nav::Root
    }

    fn back(&mut self, session: &mut Session) -> Nav<Session> {
        if self.draft.back(session.judge()) {
            return self.show_step(session);
        }
        if !self.draft.touched {
            return self.discard(session);
        }
        let mut choices = vec![
            reply("Keep it as a draft for later", Action::KeepDraft),
            reply("Discard it", Action::DiscardDraft),
        ];
        if self.draft.at == Step::Review && self.draft.first_problem(session.judge()).is_none() {
            choices.insert(1, reply("Save it", Action::Save));
        }
        dialog::menu("Leave the wizard?", "This work is not saved yet.", choices)
    }

    fn draw_progress(&self, canvas: &mut Canvas, area: Rect, judge: Judge, conflicts: &[usize]) {
        let stages = self.draft.stages(judge);
        let current = stages
            .iter()
            .rposition(|(_, first)| *first <= self.draft.at)
            .unwrap_or(0);
        let mark = |step: Step| match step.slot() {
            Some(n) if conflicts.contains(&n) => "✗",
            _ if !self.draft.is_answered(step) => " ",
            _ if self.draft.problem(judge, step).is_some() => "✗",
            _ => "✓",
        };
        let marked: Vec<_> = stages.into_iter().map(|(label, step)| (label, mark(step))).collect();
        draw_stages(canvas, area, &marked, current);
    }

    fn draw_total(&self, canvas: &mut Canvas, area: Rect, judge: Judge, preview: &Draft) {
        let card = preview.card(judge);
        if let Some(total) = card.total {
            let picks = preview.picks(judge);
            let tally = |kind: &crate::model::catalog::Type| {
                let limit = judge
                    .options
                    .limits
                    .get(&kind.tag)
                    .map(|most| format!(" / {most}"))
                    .unwrap_or_default();
                format!(" · {} {}{limit}", plural(&kind.tag), Tally::of(&picks, &kind.tag))
            };
            let tallies: String = judge.rules.types.iter().map(tally).collect();
            return canvas.line(area, gauge::line(total, judge.options.cap(), tallies, area.width));
        }
        if let Some(entry) = card.abilities.first().filter(|entry| !entry.slot.is_empty()) {
            let cap = judge
                .options
                .cap()
                .map(|cap| format!(" of a {}'s {cap}", judge.rules.terms.unit))
                .unwrap_or_default();
            canvas.text(area, &format!("Points  {}{cap}", entry.cost), theme::PLAIN);
        }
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
        let label = match (action, self.form.highlighted().map(|choice| &choice.answer)) {
            (Action::Confirm, Some(Answer::Save)) => "save",
            (Action::Confirm, Some(Answer::Jump(_))) => "change",
            (Action::Hurry, _) if self.draft.at == Step::Review => "save",
            _ => return self.form.label(action),
        };
        Some(label.into())
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Nav<Session> {
        match action {
            Action::LineBreak => self.typed(Typing::Key(tui_input::InputRequest::InsertChar('\n')), session),
            _ if self.form.act(action) => Nav::Stay,
            Action::Hurry if self.draft.at == Step::Review => self.save(session, false),
            Action::Confirm | Action::Hurry => self.confirm(session, action == Action::Hurry),
            Action::NextTab | Action::PreviousTab => {
                self.draft.skip(session.judge(), action == Action::NextTab);
                self.show_step(session)
            }
            Action::Back => self.back(session),
            Action::Save | Action::Overwrite => self.save(session, action == Action::Overwrite),
            Action::SaveAsNew => {
                self.draft = self.draft.clone().into_new();
                self.save(session, false)
            }
            Action::KeepDraft => self.keep_and_leave(session),
            Action::DiscardDraft => self.discard(session),
            _ => Nav::Stay,
        }
    }

    fn typed(&mut self, typing: Typing, session: &mut Session) -> Nav<Session> {
        if self.form.typed(typing) {
            self.draft
                .type_text(session.judge(), self.form.text().unwrap_or_default());
            self.form.remark = self.draft.finding(session.judge(), self.draft.at);
        }
        if let Some(picker) = self.form.picker_mut() {
            let line = self.draft.read_line(session.judge(), picker.typed_text());
            picker.show_line(line.map(|line| line.map(|grant| describe::grant(session.store.rules(), &grant))));
        }
        Nav::Stay
    }

    fn click(&mut self, hit: Hit, session: &mut Session) -> Nav<Session> {
        if let Some((_, step)) = if let Hit::Tab(n) = hit {
            self.draft.stages(session.judge()).into_iter().nth(n)
        } else {
            None
        } {
            self.draft.go_to(step);
            return self.show_step(session);
        }
        if self.form.click(hit) {
            self.confirm(session, false)
        } else {
            Nav::Stay
        }
    }

    fn refresh(&mut self, session: &mut Session) {
        let at = self.draft.at;
        self.draft.refit(session.judge());
        let newer = form_for(&self.draft, session.judge());
        if self.draft.at == at {
            self.form.renew(newer)
        } else {
            self.form = newer
        }
    }

    fn after_draw(&mut self, session: &mut Session) -> bool {
        let failure = self
            .draft
            .touched
            .then(|| self.file.keep(&self.draft).err())
            .flatten()
            .map(|error| error.to_string());
        let news = failure.is_some() != self.unkept.is_some();
        if let Some(cause) = failure.as_ref().filter(|_| news) {
            session
                .notices
                .complain(format!("The draft is not being kept. {cause}"));
        }
        self.unkept = failure;
        news
    }

    fn draw(&mut self, canvas: &mut Canvas, mut area: Rect, session: &Session) {
        let judge = session.judge();
        let highlighted = self.form.highlighted();
        let conflicts = match highlighted.map(|choice| &choice.status) {
            Some(Status::Refused { with, .. }) => with.clone(),
            _ => Vec::new(),
        };
        let answer = self.answer(judge).unwrap_or(Answer::Keep);
        let preview = if answer == Answer::Keep {
            self.draft.clone()
        } else {
            self.draft.preview(judge, answer)
        };

        let mut title = take_top(&mut area, 1);
        match (&self.unkept, self.draft.touched) {
            (Some(_), _) => canvas.text(take_right(&mut title, 17), "✗ Draft not kept", theme::BAD),
            (None, true) => canvas.text(take_right(&mut title, 11), "Draft kept", theme::FAINT),
            (None, false) => {}
        }
        draw_title(canvas, title, &[&session.store.name(), &self.draft.title(judge)]);
        self.draw_progress(canvas, take_top(&mut area, 1), judge, &conflicts);
        self.draw_total(canvas, inset(take_bottom(&mut area, 1)), judge, &preview);

        // Reasons need the width more than the card does.
        if area.width >= if self.form.is_explaining() { 140 } else { TWO_PANES } {
            let card = preview.card(judge);
            let width = if self.form.is_explaining() { 50 } else { area.width / 2 };
            let title = Some(card.title())
                .filter(|_| !card.name.is_empty())
                .unwrap_or_else(|| self.draft.title(judge));
            let inside = canvas.frame(take_right(&mut area, width), &title);
            let marks = Marks {
                current: self.draft.at.slot(),
                conflicts: &conflicts,
            };
            canvas.lines(inside, card::lines(&card, inside.width, inside.height.into(), marks));
        }
        let mut inside = canvas.frame(area, &self.form.title);
        if let Some(radius) = preview.reach(judge, self.draft.at) {
            let room = usize::from(inside.height).saturating_sub(self.form.height(inside.width) + 1);
            let map = hex_map::lines(radius, room);
            canvas.lines(take_bottom(&mut inside, map.len().min(room)), map);
        }
        self.form.draw(canvas, inside);
    }
}
