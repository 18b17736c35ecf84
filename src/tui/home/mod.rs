//! The home screen: the library's records, and the keys that act on them.

mod draw;
mod list;
mod record;
mod settle;

use ratatui::layout::Rect;

use super::keys::{Action, Scope};
use super::options::Options;
use super::pager::Pager;
use super::session::Session;
use super::shell::{Nav, Screen};
use super::widgets::canvas::{Canvas, Hit};
use super::widgets::text_field::Typing;
use super::wizard::Wizard;
use super::{backups, drafts, entry, libraries, patch, sharing};
use crate::compose::Draft;
use crate::model::{Kind, Place};
use list::List;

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

    fn act_on(&mut self, place: Place, action: Action, session: &mut Session) -> Nav<Session> {
        match action {
            Action::Edit | Action::Open => Wizard::edit(session, place),
            Action::Copy => Wizard::start(session, |judge| Ok(Draft::copy(judge, judge.library.record(place)))),
            Action::Rename | Action::Delete if !session.may_author() => Nav::Stay,
            Action::Rename => record::rename(session, place),
            Action::Delete => record::delete(session, place),
            Action::Settle => settle::menu(session, place),
            Action::Compare => record::compare(session, place),
            Action::Details => {
                let sheet = draw::Sheet::of(session.judge(), place);
                Nav::push(Pager::new(sheet.title(), move |width| sheet.lines(width, usize::MAX)))
            }
            _ => Nav::Stay,
        }
    }
}

impl Screen<Session> for Home {
    fn scope(&self) -> Scope {
        if self.searching { Scope::Search } else { Scope::Home }
    }

    fn enabled(&self, action: Action, session: &Session) -> bool {
        let (library, rules) = (session.store.library(), session.store.rules());
        let selected = self.list.selected().is_some();
        match action {
            Action::Backups | Action::Libraries | Action::Help | Action::Quit => true,
            _ if session.trouble.is_some() => false,
            Action::Drafts => session.drafts > 0,
            Action::Example => library.units.is_empty() && rules.composes(),
            Action::Edit
            | Action::Details
            | Action::Copy
            | Action::Rename
            | Action::Delete
            | Action::Sort
            | Action::Mark => selected,
            Action::Fix => self.list.illegal != [0; 3],
            Action::Compare => selected && self.list.tab == 0 && library.units.len() > 1,
            Action::Entry => library.places().next().is_some() || !library.entered.is_empty(),
            Action::Settle => selected && self.list.tab == 0 && !rules.types.is_empty(),
            Action::Undo => !session.history.done.is_empty(),
            Action::Redo => !session.history.undone.is_empty(),
            Action::Open => selected && !self.just_saved,
            Action::NewAbility | Action::NewPlatform | Action::NewIcon => rules.composes(),
            Action::Search | Action::NextTab | Action::PreviousTab | Action::Balance | Action::Export => {
                library.places().next().is_some()
            }
            Action::Back => self.searching || self.list.is_searched(),
            _ => true,
        }
    }

    fn advertised(&self, action: Action, session: &Session) -> bool {
        use Action::{Copy, Delete, Drafts, Edit, Entry, Fix, Import, NewAbility, NewUnit, Rename};
        if matches!(action, Action::Backups | Action::Libraries) {
            return session.trouble.is_some();
        }
        // For an admin these keys only explain themselves.
        !(session.store.library().is_admin()
            && matches!(
                action,
                Copy | Delete | Drafts | Edit | Entry | Fix | Import | NewAbility | NewUnit | Rename
            ))
    }

    fn label(&self, action: Action, session: &Session) -> Option<String> {
        (action == Action::NewUnit).then(|| format!("new {}", session.store.rules().terms.unit))
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Nav<Session> {
        self.just_saved = false;
        if matches!(action, Action::Entry | Action::Import | Action::Fix | Action::Patch) && !session.may_author() {
            return Nav::Stay;
        }
        let judge = session.judge();
        match action {
            Action::Up | Action::Down | Action::PageUp | Action::PageDown | Action::First | Action::Last => {
                self.list.step(action)
            }
            Action::NextTab | Action::PreviousTab => self.list.turn(judge, action == Action::NextTab),
            Action::Search | Action::Confirm => self.searching = action == Action::Search,
            Action::Back => {
                self.searching = false;
                self.list.clear_search(judge);
            }
            Action::Left | Action::Right => self.list.turn_category(judge, action == Action::Right),
            Action::Sort => self.list.sort_next(judge),
            Action::Undo | Action::Redo => session.undo(action == Action::Redo),
            Action::Options => return Nav::push(Options::new(session)),
            Action::Fix => {
                return self
                    .list
                    .go_to_illegal(judge)
                    .map_or(Nav::Stay, |place| record::fix(session, place));
            }
            Action::Mark => self.list.mark(judge),
            Action::Entry => return entry::menu(session, self.list.selections(session.judge())),
            Action::Export => return sharing::export(self.list.selections(judge)),
            Action::Patch => return patch::ask(),
            Action::Import => return sharing::ask_import(),
            Action::Balance => return record::balance(session),
            Action::NewUnit => return Wizard::create(session, Kind::Unit),
            Action::NewAbility => return Wizard::create(session, Kind::Ability),
            Action::NewPlatform => return Wizard::create(session, Kind::Platform),
            Action::NewIcon => return Wizard::create(session, Kind::Icon),
            Action::Backups => return backups::menu(session),
            Action::Drafts => return drafts::menu(session),
            Action::Example => return libraries::open_example(session),
            Action::Libraries => return libraries::menu(session),
            _ => {
                return self
                    .list
                    .selected()
                    .map_or(Nav::Stay, |place| self.act_on(place, action, session));
            }
        }
        Nav::Stay
    }

    fn typed(&mut self, typing: Typing, session: &mut Session) -> Nav<Session> {
        match typing {
            _ if self.searching => self.list.typed(session.judge(), typing),
            Typing::Paste(text) => {
                return sharing::preview_import(session, &text)
                    .inspect_err(|error| session.notices.complain(error))
                    .unwrap_or(Nav::Stay);
            }
            Typing::Key(_) => {}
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

    fn refresh(&mut self, session: &mut Session) {
        let focus = session.focus.take();
        self.just_saved |= focus.is_some();
        self.list.reload(session, focus);
    }

    fn after_draw(&mut self, session: &mut Session) -> bool {
        let first = !self.list.counted;
        if first {
            self.list.count_illegal(session.judge());
        }
        first
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, session: &Session) {
        draw::home(self, canvas, area, session);
    }
}
