//! What keys and clicks do to the draft.

use super::Wizard;
use super::editor::{Editor, ReachedBy};
use crate::compose::{Answer, Choice, Draft, Step};
use crate::model::text::quote;
use crate::model::{Icon, Record};
use crate::rules::Judge;
use crate::tui::factions;
use crate::tui::keys::Action;
use crate::tui::proposal::Proposal;
use crate::tui::screen::{AppState, Nav};
use crate::tui::session::{Session, Wanted};
use crate::tui::widgets::canvas::Hit;
use crate::tui::widgets::picker::Pressed;
use crate::tui::widgets::text_field::{TextField, Typing};

fn tell_adjustments(session: &mut Session, notes: &[String]) {
    if !notes.is_empty() {
        session.notices.say(notes.join(" "));
    }
}

impl Wizard {
    pub(super) fn open_row(&mut self, session: &Session, reached_by: ReachedBy) -> Nav<Session> {
        self.editor = Editor::new(&self.draft, session.judge(), reached_by);
        self.ask_about_new_change(session)
    }

    /// A row in line keeps the value that it shows when it is left.
    pub(super) fn keep_highlighted(&mut self, session: &mut Session) {
        let judge = session.judge();
        let is_first_visit = matches!(self.editor, Editor::InLine { .. }) && !self.draft.is_answered(self.draft.at);
        if (self.editor.is_changed() || is_first_visit)
            && let Ok(answer) = self.editor.answer(&self.draft, judge)
        {
            let notes = self.draft.take(judge, answer);
            tell_adjustments(session, &notes);
        }
    }

    /// `target` is asked once the current row has its value, since that may bring other rows.
    pub(super) fn go(&mut self, session: &mut Session, target: impl Fn(&Draft, Judge) -> Option<Step>) -> Nav<Session> {
        let is_in_line = matches!(self.editor, Editor::InLine { .. });
        self.keep_highlighted(session);
        match target(&self.draft, session.judge()) {
            Some(step) => self.draft.go_to(step),
            None if is_in_line => self.draft.go_to(self.draft.at),
            None => return Nav::Stay,
        }
        self.draft.stay_on_a_row(session.judge());
        self.open_row(session, ReachedBy::Arrows)
    }

    /// False if the answer was refused, which the user is told.
    pub(super) fn give(&mut self, answer: Answer, session: &mut Session) -> bool {
        match self.draft.answer(session.judge(), answer) {
            Ok(notes) => tell_adjustments(session, &notes),
            Err(reason) => {
                session.notices.complain(reason);
                return false;
            }
        }
        true
    }

    fn give_and_go_on(&mut self, answer: Answer, session: &mut Session) -> Nav<Session> {
        if self.give(answer, session) {
            self.open_row(session, ReachedBy::Answer)
        } else {
            Nav::Stay
        }
    }

    pub(super) fn confirm(&mut self, session: &mut Session) -> Nav<Session> {
        match self.editor.answer(&self.draft, session.judge()) {
            Err(reason) => session.refuse(reason),
            Ok(Answer::Save) => self.save(session, Draft::commit),
            Ok(Answer::KeepAsIdea) => self.keep_as_idea(session),
            Ok(Answer::Discard) => self.ask_to_discard(session),
            Ok(Answer::Jump(step)) => self.go(session, |_, _| Some(step)),
            Ok(Answer::NewIcon) => self.add_icon(session),
            Ok(Answer::NewFaction) => factions::add(session, &self.searched_text(), |index| {
                Nav::Send(Action::TakeFaction(index))
            }),
            Ok(answer) => self.give_and_go_on(answer, session),
        }
    }

    fn searched_text(&self) -> String {
        let text = self.editor.picker().map(|picker| picker.typed_text().trim());
        text.unwrap_or_default().to_owned()
    }

    fn add_icon(&self, session: &mut Session) -> Nav<Session> {
        let icon = Icon::named(&self.searched_text());
        let message = format!(
            "Added the icon {}, shown as {}. The list of icons can change that.",
            quote(icon.label()),
            icon.glyph
        );
        let draft = Draft::finished(Record::Icon(icon));
        let add = Proposal::edit(move |judge, library| draft.commit(judge, library).map(|_| None));
        add.saying(message)
            .then(|_| Nav::Send(Action::TakeNewIcon))
            .perform(session)
    }

    pub(super) fn take_new_icon(&mut self, session: &mut Session) -> Nav<Session> {
        match session.store.library().icons.last() {
            Some(icon) => self.give_and_go_on(Answer::Word(icon.id.to_string()), session),
            None => Nav::Stay,
        }
    }

    pub(super) fn take_faction(&mut self, index: usize, session: &mut Session) -> Nav<Session> {
        match session.store.library().factions.get(index) {
            Some(faction) => self.give_and_go_on(Answer::Word(faction.clone()), session),
            None => Nav::Stay,
        }
    }

    /// Begins a new ability with the buff that has this key, if one has.
    fn open_with(&mut self, key: char, session: &mut Session) -> Option<Nav<Session>> {
        let Editor::Open(list) = &self.editor else { return None };
        let opener = list.openers.iter().find(|opener| opener.key.chars().eq([key]))?;
        if !list.picker.typed_text().is_empty() {
            return None;
        }
        Some(match opener.offered_answer().cloned() {
            Ok(buff) if self.give(Answer::Compose, session) => self.give_and_go_on(buff, session),
            Ok(_) => Nav::Stay,
            Err(reason) => session.refuse(reason),
        })
    }

    /// `None` for a character that is no value's key.
    fn press(&mut self, key: char, session: &mut Session) -> Option<Nav<Session>> {
        if let Some(nav) = self.open_with(key, session) {
            return Some(nav);
        }
        Some(match self.editor.picker_mut()?.press(key)? {
            Pressed::Taken => self.confirm(session),
            Pressed::Refused(reason) => session.refuse(reason),
            Pressed::Begun => {
                if let Editor::InLine { is_moved, .. } = &mut self.editor {
                    *is_moved = true;
                }
                Nav::Stay
            }
        })
    }

    /// `2 turns of clarity` starts with a buff's digit and `allies` with a target's letter, which shows only at the
    /// character after it.
    fn restart_as_text(&mut self, next: char, judge: Judge) {
        let Some((key, before)) = self.last_key.take() else {
            return;
        };
        let takes_words = before.takes_words(judge);
        let has_no_use = match &self.editor {
            Editor::InLine { picker, .. } => !picker.has_key(next),
            _ => takes_words && next == ' ',
        };
        if !has_no_use {
            return;
        }
        self.draft = before;
        if !takes_words {
            self.editor = Editor::new(&self.draft, judge, ReachedBy::Arrows);
            self.stray_text.push(key);
            return;
        }
        self.editor = Editor::Closed;
        self.editor.open_list(&self.draft, judge);
        if let Editor::Open(list) = &mut self.editor {
            list.typed(Typing::Paste(key.into()), &self.draft, judge);
        }
    }

    fn choice_named(&self, text: &str) -> Option<&Choice<Answer>> {
        let text = text.trim().to_lowercase();
        let mut choices = self.editor.picker()?.listed();
        choices.find(|choice| !text.is_empty() && choice.label.to_lowercase().starts_with(&text))
    }

    fn refuse_text(&self, text: &str, way_out: &str, session: &mut Session) -> Nav<Session> {
        let keys = self.editor.keys();
        session.refuse(format!(
            "{} is not a choice. This row takes {keys}.{way_out}",
            quote(text)
        ))
    }

    pub(super) fn take_by_name(&mut self, text: &str, session: &mut Session) -> Nav<Session> {
        match self.choice_named(text).map(|choice| choice.offered_answer().cloned()) {
            Some(Ok(answer)) => self.give_and_go_on(answer, session),
            Some(Err(reason)) => session.refuse(reason),
            None => self.refuse_text(text, "", session),
        }
    }

    fn add_to_stray_text(&mut self, typing: Typing, session: &mut Session) -> Nav<Session> {
        let mut field = TextField::new(&self.stray_text, false);
        field.take(typing);
        field.value().clone_into(&mut self.stray_text);
        if let Some(choice) = self.choice_named(&self.stray_text) {
            let message = format!("{} takes {}.", Action::Confirm.key(), quote(&choice.label));
            session.notices.say(message);
        } else if !self.stray_text.is_empty() {
            let way_out = format!(" {} clears what you typed.", Action::Back.key());
            return self.refuse_text(&self.stray_text, &way_out, session);
        }
        Nav::Stay
    }

    pub(super) fn take_typing(&mut self, typing: Typing, session: &mut Session) -> Nav<Session> {
        match typing.character() {
            Some(next) => self.restart_as_text(next, session.judge()),
            None => self.last_key = None,
        }
        if !self.stray_text.is_empty() {
            return self.add_to_stray_text(typing, session);
        }
        if let Editor::Text(field, _) = &mut self.editor {
            if field.take(typing) {
                self.draft.type_text(session.judge(), field.value());
            }
            return Nav::Stay;
        }
        let key = typing.character();
        let is_paste = matches!(typing, Typing::Paste(_));
        if is_paste
            && matches!(self.editor, Editor::InLine { .. })
            && let Some(step) = self.draft.step_for_words(session.judge())
        {
            self.draft.go_to(step);
            self.editor = Editor::Closed;
        }
        if matches!(self.editor, Editor::Closed) && (is_paste || key.is_some()) {
            self.editor.open_list(&self.draft, session.judge());
            if key == Some(' ') {
                return Nav::Stay;
            }
        }
        let before = self.draft.clone();
        if let Some(nav) = key.and_then(|key| self.press(key, session)) {
            self.last_key = key.map(|key| (key, before));
            return nav;
        }
        match &mut self.editor {
            Editor::Open(list) => list.typed(typing, &self.draft, session.judge()),
            Editor::InLine { .. } => return self.add_to_stray_text(typing, session),
            _ => {}
        }
        Nav::Stay
    }

    pub(super) fn take_click(&mut self, hit: Hit, session: &mut Session) -> Nav<Session> {
        self.last_key = None;
        self.stray_text.clear();
        let step_of = |row: usize| self.view.rows.get(row).map(|row| row.step);
        match hit {
            Hit::Tab(page) => self.go(session, |draft, judge| draft.page_tops(judge).get(page).copied()),
            Hit::Field(row) if step_of(row) == Some(self.draft.at) => {
                self.editor.open_list(&self.draft, session.judge());
                Nav::Stay
            }
            Hit::Field(row) => {
                let step = step_of(row);
                self.go(session, |_, _| step)
            }
            Hit::Value(row, value) => {
                let step = step_of(row);
                let nav = self.go(session, |_, _| step);
                if let Editor::InLine { picker, is_moved } = &mut self.editor
                    && Some(self.draft.at) == step
                {
                    picker.click(Hit::Row(value));
                    *is_moved = true;
                }
                nav
            }
            _ if self.editor.picker_mut().is_some_and(|picker| picker.click(hit)) => self.confirm(session),
            _ => Nav::Stay,
        }
    }

    pub(super) fn use_rival(&mut self, session: &mut Session) -> Nav<Session> {
        let Some(rival) = self.view.rivals.first() else {
            return Nav::Stay;
        };
        let place = rival.place;
        let Some(slot) = rival.slot else {
            return match self.leave(session) {
                dialog @ Nav::Push(_) => dialog,
                _ => session.show(Wanted::Record(place)),
            };
        };
        self.draft.use_instead(session.judge(), slot, place);
        let name = quote(session.store.library().label(place));
        session.notices.say(format!("It uses {name} now."));
        self.open_row(session, ReachedBy::Answer)
    }
}
