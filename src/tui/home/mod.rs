//! The home screen: the library's records, and the keys that act on them.

mod details;
mod draw;
mod fix;
mod list;
mod record;
mod reports;
mod settle;
mod sheet;
mod table;

pub use list::Selection;
use ratatui::layout::Rect;

use super::dialog::{Item, item};
use super::history::HistoryScreen;
use super::keys::{Action, Scope};
use super::options::Options;
use super::proposal::Proposal;
use super::screen::{Highlight, Host, Nav, Screen};
use super::session::Session;
use super::widgets::canvas::{Canvas, Hit};
use super::widgets::text_field::Typing;
use super::wizard::Wizard;
use super::{drafts, entry, export, import, libraries, patch, trouble};
use crate::model::{Kind, Mode, Place};
use crate::store::history::Next;
use details::Details;
use list::{List, Tab};

/// For an admin these only explain themselves.
const AUTHORING: [Action; 14] = [
    Action::NewUnit,
    Action::NewAbility,
    Action::NewPlatform,
    Action::NewIcon,
    Action::Edit,
    Action::Open,
    Action::Copy,
    Action::Rename,
    Action::Delete,
    Action::Fix,
    Action::Resume,
    Action::Entry,
    Action::Import,
    Action::Patch,
];

pub struct Home {
    list: List,
    searching: bool,
    /// Enter does nothing until another key is pressed, so that extra presses on Save open nothing.
    just_saved: bool,
}

impl Home {
    pub fn new(session: &Session) -> Self {
        Home {
            list: List::new(session),
            searching: false,
            just_saved: false,
        }
    }

    /// True if the action was one that only moves about the list.
    fn browse(&mut self, action: Action, session: &Session) -> bool {
        let judge = session.judge();
        match action {
            Action::NextTab => self.list.next_tab(judge),
            Action::PreviousTab => self.list.previous_tab(judge),
            Action::Right => self.list.next_category(judge),
            Action::Left => self.list.previous_category(judge),
            Action::Search => self.searching = true,
            Action::Confirm => self.searching = false,
            Action::Back => {
                self.searching = false;
                self.list.clear_search(judge);
            }
            Action::Sort => self.list.sort_next(judge),
            Action::Mark => self.list.mark(judge),
            movement if movement.is_movement() => self.list.step(judge, movement),
            _ => return false,
        }
        true
    }

    fn act_on_library(&mut self, action: Action, session: &mut Session) -> Nav<Session> {
        let judge = session.judge();
        match action {
            Action::NewUnit => Wizard::create(session, Kind::Unit),
            Action::NewAbility => Wizard::create(session, Kind::Ability),
            Action::NewPlatform => Wizard::create(session, Kind::Platform),
            Action::NewIcon => Wizard::create(session, Kind::Icon),
            Action::Fix => match self.list.go_to_illegal(judge) {
                Some(place) => fix::menu(session, place),
                None => Nav::Stay,
            },
            Action::Undo => Proposal::undo().perform(session),
            Action::Redo => Proposal::redo().perform(session),
            Action::Options => Nav::push(Options::new(session)),
            Action::Entry => entry::menu(session, self.list.selections(judge)),
            Action::Export => export::menu(self.list.selections(judge)),
            Action::Import => import::ask(session),
            Action::Patch => patch::ask(session),
            Action::Balance => reports::balance(judge),
            Action::History => Nav::push(HistoryScreen::new(session, None)),
            Action::Recover => trouble::menu(session),
            Action::Resume => drafts::resume_newest(session),
            Action::Example => libraries::open_example(session),
            Action::Libraries => libraries::menu(session),
            _ => match self.list.selected() {
                Some(place) => act_on_record(action, session, place),
                None => Nav::Stay,
            },
        }
    }
}

fn act_on_record(action: Action, session: &mut Session, place: Place) -> Nav<Session> {
    match action {
        Action::Edit | Action::Open => Wizard::edit(session, place),
        Action::Copy => Wizard::copy(session, place),
        Action::Rename => record::rename(session, place),
        Action::Delete => record::delete(session, place),
        Action::Settle => settle::menu(session, &session.store.library().record(place)),
        Action::Compare => reports::ask_to_compare(session.judge(), place),
        Action::Details => Nav::push(Details::of(session.judge(), place)),
        _ => Nav::Stay,
    }
}

impl Screen<Session> for Home {
    fn scope(&self) -> Scope {
        if self.searching { Scope::Search } else { Scope::Home }
    }

    fn enabled(&self, action: Action, session: &Session) -> bool {
        if let Some(trouble) = &session.trouble {
            return match action {
                Action::History => trouble.history_can_help(),
                _ => matches!(
                    action,
                    Action::Recover | Action::Back | Action::Libraries | Action::Commands | Action::Help | Action::Quit
                ),
            };
        }
        let library = session.store.library();
        let rules = session.store.rules();
        let has_selection = self.list.selected().is_some();
        let has_unit = has_selection && self.list.tab == Tab::Units;
        match action {
            Action::Edit | Action::Open | Action::Delete if self.list.selected_draft().is_some() => true,
            Action::Resume => session.drafts.iter().any(|kept| kept.draft.is_ok()),
            Action::Example => library.units.is_empty() && rules.mode() == Mode::Compose,
            Action::Edit | Action::Details | Action::Copy | Action::Rename | Action::Delete => has_selection,
            Action::Sort | Action::Mark => has_selection,
            Action::Open => has_selection && !self.just_saved,
            Action::Fix => self.list.has_illegal(),
            Action::Compare => has_unit && library.units.len() > 1,
            Action::Settle => has_unit && !rules.types.is_empty(),
            Action::Entry => library.has_records() || !library.entered.is_empty(),
            Action::Recover => false,
            Action::NewAbility | Action::NewPlatform | Action::NewIcon => rules.mode() == Mode::Compose,
            Action::Search | Action::NextTab | Action::PreviousTab | Action::Balance | Action::Export => {
                library.has_records()
            }
            Action::Back => self.searching || self.list.is_searched(),
            _ => true,
        }
    }

    fn advertised(&self, action: Action, session: &Session) -> bool {
        match action {
            Action::Libraries => session.trouble.is_some(),
            Action::Back => session.trouble.is_none(),
            // What was done another day is better looked at before it is undone.
            Action::Undo => session.has_changed_it && session.next.undo.is_some(),
            Action::Redo => session.has_changed_it && session.next.redo.is_some(),
            Action::History => session.next != Next::default(),
            _ => !(AUTHORING.contains(&action) && session.store.library().is_admin()),
        }
    }

    fn destinations(&self, session: &Session) -> Vec<Item<Session>> {
        let judge = session.judge();
        let mut items = Vec::new();
        for place in judge.library.places().filter(|place| place.kind != Kind::Icon) {
            let (id, name) = (
                judge.library.id(place).clone(),
                judge.library.record_name(place).clone(),
            );
            let go_there = move |session: &mut Session| {
                let library = session.store.library();
                let is_it = |other: &Place| *library.id(*other) == id && *library.record_name(*other) == name;
                match library.places_of(place.kind).find(is_it) {
                    Some(place) => session.show(place),
                    None => session.refuse("It was deleted or renamed elsewhere."),
                }
            };
            let what = match judge.pick_at(place) {
                Some(pick) => judge.rules.slot_name(pick.slot_word()),
                None => &judge.rules.terms.unit,
            };
            items.push(item(judge.title(place), go_there).detail(what));
        }
        items
    }

    fn uses_highlight(&self, action: Action) -> bool {
        use Action::{Compare, Copy, Delete, Details, Edit, Fix, Mark, Open, Rename, Settle};
        matches!(
            action,
            Edit | Open | Copy | Rename | Delete | Fix | Settle | Compare | Details | Mark
        )
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Nav<Session> {
        self.just_saved = false;
        if self.browse(action, session) {
            return Nav::Stay;
        }
        if let Some(kept) = self.list.selected_draft().cloned() {
            match action {
                Action::Edit | Action::Open => return drafts::resume(session, &kept),
                Action::Delete => return drafts::ask_to_discard(kept),
                _ => {}
            }
        }
        if AUTHORING.contains(&action)
            && let Err(reason) = session.may_author()
        {
            return session.refuse(reason);
        }
        self.act_on_library(action, session)
    }

    fn typed(&mut self, typing: Typing, session: &mut Session) -> Nav<Session> {
        if self.searching {
            self.list.typed(session.judge(), typing);
        } else if let Typing::Paste(text) = typing {
            return import::preview(session, &text).unwrap_or_else(|reason| session.refuse(reason));
        }
        Nav::Stay
    }

    fn click(&mut self, hit: Hit, session: &mut Session) -> Nav<Session> {
        if self.list.click(session.judge(), hit) {
            self.act(Action::Edit, session)
        } else {
            Nav::Stay
        }
    }

    fn refresh(&mut self, session: &mut Session) -> Highlight {
        let focus = session.focus.take();
        self.just_saved |= focus.is_some();
        let focus = focus.or(session.to_show.take());
        self.list.reload(session, focus)
    }

    fn arrange(&mut self, area: Rect, _: &Session) {
        let table = self.panes(area).table;
        self.list.fit(table::rows_in(table));
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, session: &Session) {
        self.draw_panes(canvas, area, session);
    }

    fn after_draw(&mut self, session: &mut Session) -> bool {
        if self.list.is_judged() {
            return false;
        }
        self.list.count_illegal(session.judge());
        true
    }
}
