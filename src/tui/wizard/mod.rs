//! The wizard's screen: it shows a draft's pages, hands back the answers, and saves the result.

mod about;
mod draw;
mod editor;
mod finish;
mod input;
mod page;
mod sharing;
mod suggesting;

use ratatui::layout::Rect;
use tui_input::InputRequest;

use self::about::About;
use super::dialog;
use super::keys::{Action, Scope};
use super::screen::{AppState, Highlight, Nav, Screen};
use super::session::Session;
use super::widgets::canvas::{Canvas, Hit};
use super::widgets::text_field::Typing;
use super::{glossary, settle};
use crate::compose::{Answer, Draft, Manner, Shared, Step};
use crate::model::{Kind, Place};
use crate::roster::suggest::Suggestion;
use crate::rules::Judge;
use crate::store::drafts::DraftFile;
use draw::View;
use editor::{Editor, ReachedBy};

pub struct Wizard {
    draft: Draft,
    file: DraftFile,
    editor: Editor,
    /// All that is drawn, worked out after each event.
    view: View,
    /// The change to a shared ability that the user was last asked about.
    asked_about: Option<Shared>,
    /// Whether that question stands in the way of a save.
    is_saving: bool,
    /// Those that were last offered.
    suggestions: Vec<Suggestion>,
    /// The last key, if it took a value, and the draft before it. It may turn out to be the start of a text.
    last_key: Option<(char, Draft)>,
    /// A text that is being typed on a row which takes single keys. None of its characters takes a value.
    stray_text: String,
    /// The last try to keep the draft on disk failed.
    is_unkept: bool,
    about: Option<About>,
}

impl Wizard {
    pub fn open(mut draft: Draft, file: DraftFile, session: &mut Session) -> Nav<Session> {
        if let Some(note) = draft.refit(session.judge()) {
            session.notices.say(note);
        }
        let editor = Editor::new(&draft, session.judge(), ReachedBy::Answer);
        let mut wizard = Wizard {
            view: View::of(&draft, &editor, session.judge()),
            editor,
            draft,
            file,
            asked_about: None,
            is_saving: false,
            suggestions: Vec::new(),
            last_key: None,
            stray_text: String::new(),
            is_unkept: false,
            about: None,
        };
        wizard.about = About::of(&wizard, session.judge());
        Nav::push(wizard)
    }

    pub fn start(session: &mut Session, draft: impl FnOnce(Judge) -> Result<Draft, String>) -> Nav<Session> {
        match session.may_author().and_then(|()| draft(session.judge())) {
            Ok(draft) => Wizard::open(draft, session.store.drafts().new_file(), session),
            Err(reason) => session.refuse(reason),
        }
    }

    pub fn create(session: &mut Session, kind: Kind) -> Nav<Session> {
        Wizard::start(session, |judge| Draft::new(judge, kind))
    }

    pub fn edit(session: &mut Session, place: Place) -> Nav<Session> {
        Wizard::edit_at(session, place, None)
    }

    /// Goes on with the unsaved changes to it, if there are any.
    pub fn edit_at(session: &mut Session, place: Place, step: Option<Step>) -> Nav<Session> {
        let record = session.store.library().record(place);
        let is_its_draft = |draft: &Draft| draft.original.as_ref() == Some(&record);
        let mut drafts = session.drafts.iter();
        if let Some(kept) = drafts.find(|kept| kept.draft.as_ref().is_ok_and(is_its_draft)).cloned() {
            session.notices.say("These are the changes that you had not saved.");
            return super::drafts::resume(session, &kept);
        }
        Wizard::start(session, |judge| {
            let mut draft = Draft::edit(judge, record);
            draft.go_to(step.unwrap_or(draft.at));
            Ok(draft)
        })
    }

    pub fn copy(session: &mut Session, place: Place) -> Nav<Session> {
        Wizard::start(session, |judge| Ok(Draft::copy(judge, judge.library.record(place))))
    }

    /// Makes the view agree with the draft and the editor, once an event has been dealt with.
    fn shown(&mut self, nav: Nav<Session>, session: &Session) -> Nav<Session> {
        self.view = View::of(&self.draft, &self.editor, session.judge());
        self.about = About::of(self, session.judge());
        nav
    }

    fn dispatch(&mut self, action: Action, session: &mut Session) -> Nav<Session> {
        self.last_key = None;
        let stray_text = std::mem::take(&mut self.stray_text);
        match action {
            _ if stray_text.is_empty() => {}
            Action::Back => return Nav::Stay,
            Action::Confirm => return self.take_by_name(&stray_text, session),
            _ => {}
        }
        if self.editor.act(action, &self.draft, session.judge()) {
            return Nav::Stay;
        }
        let judge = session.judge();
        match action {
            Action::Up => self.go(session, Draft::row_above),
            Action::Down => self.go(session, Draft::row_below),
            Action::NextPage | Action::PreviousPage if self.editor.has_typed_grants() => session.refuse(format!(
                "The typed line would be lost. {} takes it, and {} clears it.",
                Action::Confirm.key(),
                Action::Back.key()
            )),
            Action::NextPage => self.go(session, Draft::next_page),
            Action::PreviousPage => self.go(session, Draft::previous_page),
            Action::LineBreak => self.take_typing(Typing::Key(InputRequest::InsertChar('\n')), session),
            Action::Confirm => self.confirm(session),
            Action::Submit => self.hurry(session),
            Action::UseRival => self.use_rival(session),
            Action::Glossary => match self.view.draft.buff_in_hand(judge) {
                Some(buff) => glossary::ask(session, &buff),
                None => Nav::Stay,
            },
            Action::Settle => settle::menu(session, &self.view.draft.record),
            Action::ReadAll => self.about.clone().map_or(Nav::Stay, |about| Nav::push(about.in_full())),
            Action::Back | Action::Leave => self.leave(session),
            Action::Overwrite => self.save(session, Draft::commit_regardless),
            Action::SaveAsNew => {
                self.draft.part_ways(judge);
                self.save(session, Draft::commit)
            }
            Action::ChangeForAll | Action::ChangeACopy | Action::DropChange => self.settle_sharing(action, session),
            Action::Suggest => self.suggest(session, dialog::menu_of),
            Action::OpenOnSuggestions => self.suggest(session, dialog::opening_menu),
            Action::TakeSuggestion(index) => self.take_suggestion(index, session),
            Action::KeepAsIdea => self.keep_as_idea(session),
            Action::TakeFaction(index) => self.take_faction(index, session),
            Action::TakeNewIcon => self.take_new_icon(session),
            Action::Done | Action::DiscardDraft => self.discard(session),
            _ => Nav::Stay,
        }
    }
}

impl Screen<Session> for Wizard {
    fn scope(&self) -> Scope {
        Scope::Wizard
    }

    fn enabled(&self, action: Action, session: &Session) -> bool {
        match action {
            Action::Glossary | Action::Commands if !self.stray_text.is_empty() => false,
            Action::Glossary => {
                self.editor.enabled(Action::Commands) && self.view.draft.buff_in_hand(session.judge()).is_some()
            }
            Action::UseRival => !self.view.rivals.is_empty(),
            Action::Settle => {
                let picks = self.view.draft.picks(session.judge());
                picks
                    .iter()
                    .flatten()
                    .any(|pick| pick.maybe().iter().any(|tag| pick.knows(tag).is_none()))
            }
            Action::ReadAll => self.about.as_ref().is_some_and(About::has_text),
            Action::Suggest => self.draft.has_open_slot(session.judge()),
            Action::NextPage => self.draft.at != Step::Review,
            _ => self.editor.enabled(action),
        }
    }

    fn label(&self, action: Action, _: &Session) -> Option<String> {
        let label = match (action, self.editor.highlighted().map(|choice| &choice.answer)) {
            (Action::Confirm, Some(Answer::Save)) => "save",
            (Action::Confirm, Some(Answer::Jump(_))) => "go there",
            (Action::Confirm, Some(Answer::Discard)) => "discard",
            (Action::Confirm, Some(Answer::KeepAsIdea)) => "keep",
            (Action::Submit, _) if self.view.is_complete => "save",
            (Action::Right, _) if self.draft.manner(self.draft.at) == Manner::InLine => "change",
            (Action::Back, _) if !self.stray_text.is_empty() => "clear",
            _ => self.editor.label(action)?,
        };
        Some(label.into())
    }

    fn key_name(&self, action: Action) -> Option<String> {
        match action {
            Action::Take => Some(self.editor.keys()),
            _ => None,
        }
    }

    fn uses_highlight(&self, action: Action) -> bool {
        matches!(
            action,
            Action::Confirm | Action::Submit | Action::UseRival | Action::Settle
        )
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Nav<Session> {
        let nav = self.dispatch(action, session);
        self.shown(nav, session)
    }

    fn typed(&mut self, typing: Typing, session: &mut Session) -> Nav<Session> {
        let nav = self.take_typing(typing, session);
        self.shown(nav, session)
    }

    fn click(&mut self, hit: Hit, session: &mut Session) -> Nav<Session> {
        let nav = self.take_click(hit, session);
        self.shown(nav, session)
    }

    fn refresh(&mut self, session: &mut Session) -> Highlight {
        let step = self.draft.at;
        let rivals: Vec<String> = self.view.rivals.drain(..).map(|rival| rival.text).collect();
        if let Some(note) = self.draft.refit(session.judge()) {
            session.notices.add(&note);
        }
        let mut highlight = Highlight::changed("This row");
        if self.draft.at == step {
            highlight = self.editor.renew(&self.draft, session.judge());
        } else {
            self.editor = Editor::new(&self.draft, session.judge(), ReachedBy::Arrows);
        }
        self.shown(Nav::Stay, session);
        match rivals.first() {
            Some(seen) if self.view.rivals.first().is_some_and(|rival| rival.text != *seen) => {
                Highlight::changed("What this resembles")
            }
            _ => highlight,
        }
    }

    fn arrange(&mut self, area: Rect, _: &Session) {
        self.arrange_page(area);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, session: &Session) {
        self.draw_panes(canvas, area, session);
    }

    fn after_draw(&mut self, session: &mut Session) -> bool {
        if let Some(picker) = self.editor.picker_mut() {
            picker.prepare_search();
        }
        let draft = if self.editor.is_changed() {
            &self.view.draft
        } else {
            &self.draft
        };
        let kept = if draft.touched { self.file.keep(draft) } else { Ok(()) };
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
