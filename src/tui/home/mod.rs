//! The home screen: the library's records, and the keys that act on them.

mod draw;
mod list;

use ratatui::layout::Rect;

use super::keys::{Action, Scope};
use super::pager::Pager;
use super::session::Session;
use super::shell::{Nav, Screen};
use super::widgets::canvas::{Canvas, Hit};
use super::widgets::text_field::Typing;
use super::wizard::Wizard;
use super::{drafts, libraries};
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
        Home { list: List::new(session), searching: false, just_saved: false }
    }

    fn act_on(&mut self, place: Place, action: Action, session: &mut Session) -> Nav<Session> {
        match action {
            Action::Edit | Action::Open => Wizard::edit(session, place),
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
            Action::Drafts => session.drafts > 0,
            Action::Example => library.units.is_empty() && rules.composes(),
            Action::Edit | Action::Details => selected,
            Action::Open => selected && !self.just_saved,
            Action::NewAbility | Action::NewPlatform | Action::NewIcon => rules.composes(),
            Action::Search | Action::NextTab | Action::PreviousTab => library.places().next().is_some(),
            Action::Back => self.searching || self.list.is_searched(),
            _ => true,
        }
    }

    fn label(&self, action: Action, session: &Session) -> Option<String> {
        (action == Action::NewUnit).then(|| format!("new {}", session.store.rules().words.unit))
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Nav<Session> {
        self.just_saved = false;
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
            Action::NewUnit => return Wizard::create(session, Kind::Unit),
            Action::NewAbility => return Wizard::create(session, Kind::Ability),
            Action::NewPlatform => return Wizard::create(session, Kind::Platform),
            Action::NewIcon => return Wizard::create(session, Kind::Icon),
            Action::Drafts => return drafts::menu(session),
            Action::Example => return libraries::open_example(session),
            Action::Libraries => return libraries::menu(session),
            _ => return self.list.selected().map_or(Nav::Stay, |place| self.act_on(place, action, session)),
        }
        Nav::Stay
    }

    fn typed(&mut self, typing: Typing, session: &mut Session) -> Nav<Session> {
        if self.searching {
            self.list.typed(session.judge(), typing);
        }
        Nav::Stay
    }

    fn click(&mut self, hit: Hit, session: &mut Session) -> Nav<Session> {
        if self.list.click(session.judge(), hit) { self.act(Action::Edit, session) } else { Nav::Stay }
    }

    fn refresh(&mut self, session: &mut Session) {
        let focus = session.focus.take();
        self.just_saved |= focus.is_some();
        self.list.reload(session, focus);
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, session: &Session) {
        draw::home(self, canvas, area, session);
    }
}
