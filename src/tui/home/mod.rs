//! The home screen: the library's records, and the keys that act on them.

mod cell;
mod details;
mod draw;
mod fix;
pub mod idea;
mod list;
mod marks;
mod record;
mod search;
mod sheet;
mod tab;
mod table;

pub use marks::Selection;

use ratatui::layout::Rect;

use super::browser::{self, Purpose, Request};
use super::dialog::{Item, item};
use super::history::HistoryScreen;
use super::keys::{self, Action, Scope};
use super::map::Map;
use super::options::Options;
use super::proposal::Proposal;
use super::results::{self, Results};
use super::screen::{AppState, Highlight, Nav, Screen, Shown};
use super::session::{Session, Wanted};
use super::settle;
use super::widgets::canvas::{Canvas, Hit};
use super::widgets::cursor;
use super::widgets::text_field::Typing;
use super::wizard::Wizard;
use super::{
    columns, copying, drafts, entry, export, factions, glossary, help, import, libraries, patch, pictures, trouble,
};
use crate::compose::option_pages::Page;
use crate::compose::{Draft, Step, Topic};
use crate::export::chat;
use crate::model::text::quote;
use crate::model::{Field, Holds, Kind, Mode, Place};
use crate::roster::change::assign::Operator;
use crate::roster::view::card::Card;
use crate::roster::view::column::{Column, NAME};
use crate::roster::view::map;
use crate::store::log::Next;
use cell::Cells;
use details::Details;
use list::List;
use tab::Tab;

/// For an admin these only explain themselves.
const AUTHORING: [Action; 21] = [
    Action::Factions,
    Action::Columns,
    Action::RecordGame,
    Action::Jot,
    Action::Suggest,
    Action::Increase,
    Action::Decrease,
    Action::Glossary,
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
    Action::Entry,
    Action::Import,
    Action::Patch,
];

pub struct Home {
    list: List,
    searching: bool,
    /// Enter does nothing until another key is pressed, so that extra presses on Save open nothing.
    just_saved: bool,
    /// Where the table is on screen.
    table: Rect,
}

impl Home {
    pub fn new(session: &Session) -> Self {
        Home {
            list: List::new(session),
            searching: false,
            just_saved: false,
            table: Rect::ZERO,
        }
    }

    /// True if the action was one that only moves about the list.
    fn browse(&mut self, action: Action, session: &Session) -> bool {
        let judge = session.judge();
        match action {
            Action::NextTab => self.list.turn_tab(judge, cursor::next),
            Action::PreviousTab => self.list.turn_tab(judge, cursor::previous),
            Action::NextCategory => self.list.next_category(judge),
            Action::Back if !self.searching && !self.list.marked.is_empty() => self.list.marked.clear(),
            Action::Search => self.searching = true,
            Action::Confirm => self.searching = false,
            Action::Back => {
                self.searching = false;
                self.list.clear_search(judge);
            }
            Action::Sort => self.list.sort(judge),
            Action::MarkAll => self.list.mark_all(judge),
            Action::Mark => self.list.mark(judge),
            movement if movement.is_movement() => self.list.step(judge, movement),
            _ => return false,
        }
        true
    }

    /// Its slot starts on that of the list.
    fn new_ability(&self, session: &mut Session) -> Nav<Session> {
        let Tab::Slot(word) = &self.list.tab else {
            return Wizard::create(session, Kind::Ability);
        };
        Wizard::start(session, |judge| {
            let mut draft = Draft::in_slot(judge, word)?;
            draft.go_to(Step::of(Field::Slot));
            Ok(draft)
        })
    }

    fn change_cells(
        &self,
        session: &mut Session,
        change: impl Fn(&Cells, &mut Session) -> Nav<Session>,
    ) -> Nav<Session> {
        let judge = session.judge();
        let Some(selected) = self.list.selected() else {
            return Nav::Stay;
        };
        let spot = table::selected_spot(self.table, &self.list, judge);
        match Cells::new(
            judge,
            self.list.selected_column(),
            selected,
            &self.list.marked_here(judge),
            spot,
        ) {
            Ok(cells) => change(&cells, session),
            Err(reason) => session.refuse(reason),
        }
    }

    fn is_on_tags(&self) -> bool {
        self.list.selected_column() == Column::Field(Field::Tags)
    }

    /// What the selected cell holds, if it can be changed.
    fn cell_holds(&self, session: &Session) -> Option<Holds> {
        let path = self
            .list
            .selected_column()
            .path(session.judge(), self.list.selected()?.kind);
        path.ok().map(|path| path.holds())
    }

    fn act_on_library(&mut self, action: Action, session: &mut Session) -> Nav<Session> {
        let judge = session.judge();
        match action {
            Action::NewUnit | Action::Suggest => {
                let faction = self.list.faction(judge).map(String::from);
                match Wizard::start(session, |judge| Draft::tagged(judge, faction.as_deref())) {
                    Nav::Push(wizard) if action == Action::Suggest => Nav::PushThen(wizard, Action::OpenOnSuggestions),
                    other => other,
                }
            }
            Action::Jot => idea::jot(self.list.faction(judge).map(String::from)),
            Action::NewAbility => self.new_ability(session),
            Action::Open if self.list.selected_column() != NAME => self.change_cells(session, Cells::edit),
            Action::Increase => self.change_cells(session, |cells, session| cells.step(session, Operator::Add)),
            Action::Decrease => self.change_cells(session, |cells, session| cells.step(session, Operator::Remove)),
            Action::NewPlatform => Wizard::create(session, Kind::Platform),
            Action::NewIcon => Wizard::create(session, Kind::Icon),
            Action::Fix => match self.list.go_to_illegal(judge) {
                Some(place) => fix::menu(session, place),
                None => session.refuse(format!(
                    "Nothing that is marked is illegal. {} unmarks.",
                    Action::Back.key()
                )),
            },
            Action::Undo => Proposal::undo().perform(session),
            Action::Redo => Proposal::redo().perform(session),
            Action::Options => Nav::push(Options::new(session, Page::Main)),
            Action::Glossary => glossary::menu(session, 0),
            Action::Picture => {
                let card = self
                    .list
                    .selected()
                    .map(|place| Card::of(judge, &judge.library.record(place)));
                pictures::menu(session, &card.unwrap_or_default().icon)
            }
            Action::Words => Nav::push(help::game_words()),
            Action::Entry => entry::menu(session, self.list.selection(judge)),
            Action::Export => export::menu(session, &self.list.selection(judge)),
            Action::Print => export::print(session, &self.list.selection(session.judge())),
            Action::SendWorkbook => export::send_workbook(session, &self.list.selection(session.judge())),
            Action::CopyToLibrary => copying::ask_where(session, &self.list.selection(session.judge())),
            Action::Import => import::ask(session),
            Action::Patch => patch::ask(session),
            Action::Map => Nav::push(Map::new(session, self.list.marked_units(judge))),
            Action::Compare => match self.list.marked_units(judge) {
                units if units.len() > 1 => Nav::push(Map::on(judge, map::Page::Marked(units))),
                _ if judge.library.factions.len() > 1 => Nav::push(Map::on(judge, map::Page::Factions)),
                _ => session.refuse(format!("First mark two or more with {}.", Action::Mark.key())),
            },
            Action::Factions => factions::menu(session),
            Action::Columns => columns::menu(session),
            Action::Results => Nav::push(Results::new(session)),
            Action::RecordGame => results::record_a_game(session),
            Action::History => Nav::push(HistoryScreen::new(session, None)),
            Action::Recover => trouble::menu(session),
            Action::Example => libraries::open_example(session),
            Action::NewBuild => libraries::start_a_build(session),
            Action::Libraries => libraries::menu(session),
            Action::SaveFile => session.ask_the_browser(Request::SaveFile),
            Action::OpenFile => session.ask_the_browser(Request::ChooseFile(Purpose::Open)),
            Action::EraseEverything => browser::ask_to_erase(session),
            _ => self.act_on_rows(action, session),
        }
    }

    fn act_on_rows(&self, action: Action, session: &mut Session) -> Nav<Session> {
        let judge = session.judge();
        let targets = self.list.targets(judge);
        match (action, &targets[..]) {
            (_, []) => Nav::Stay,
            (Action::Delete, [only]) if self.list.selected() == Some(*only) => record::delete(session, *only),
            (Action::Delete, _) => record::delete_marked(judge, &targets),
            (Action::CopyForChat, _) => {
                let card = |place: &Place| Card::for_players(judge, &judge.library.record(*place));
                let messages: Vec<String> = targets.iter().map(|place| chat::message(&card(place))).collect();
                let what = format!("{}, for a chat", judge.names(&targets));
                session.notices.copy(&what, &messages.join("\n\n"), Shown::Not);
                Nav::Stay
            }
            _ => {
                let column = self.list.selected_column();
                self.list.with_one(session, move |session, place| {
                    act_on_record(action, session, place, column)
                })
            }
        }
    }
}

fn act_on_record(action: Action, session: &mut Session, place: Place, column: Column) -> Nav<Session> {
    match action {
        Action::Edit | Action::Open => match column {
            Column::Pick(slot) if place.kind == Kind::Unit => {
                Wizard::edit_at(session, place, Some(Step::Slot(slot, Topic::Pick)))
            }
            _ => Wizard::edit(session, place),
        },
        Action::Copy => Wizard::copy(session, place),
        Action::Rename => record::rename(session, place),
        Action::Settle => settle::menu(session, &session.store.library().record(place)),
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
            Action::NewBuild => session.knows_dota,
            Action::Example => rules.mode() == Mode::Compose && library.units.is_empty(),
            Action::Edit | Action::Details | Action::Copy | Action::Rename | Action::Delete => has_selection,
            Action::Sort | Action::Mark | Action::MarkAll | Action::Increase | Action::Decrease => has_selection,
            Action::CopyForChat => has_selection,
            Action::Open => has_selection && !self.just_saved,
            Action::Fix => self.list.has_illegal(),
            Action::Compare => library.units.len() > 1,
            Action::Results | Action::RecordGame => !library.units.is_empty() || !library.results.is_empty(),
            Action::Settle => has_unit && !rules.types.is_empty(),
            Action::Entry => library.has_records() || !library.entered.is_empty(),
            Action::Recover => false,
            Action::SaveFile => session.store.is_on_disk(),
            Action::Print | Action::CopyToLibrary => library.has_records(),
            Action::Search | Action::NextTab | Action::PreviousTab | Action::Map => library.has_records(),
            Action::Back => {
                self.searching
                    || self.list.search.narrows()
                    || self.list.category.is_some()
                    || !self.list.marked.is_empty()
            }
            Action::Left | Action::Right => has_selection,
            _ => keys::belongs_in(rules.mode(), action),
        }
    }

    fn advertised(&self, action: Action, session: &Session) -> bool {
        match action {
            Action::Libraries => session.trouble.is_some(),
            Action::Export => session.store.library().has_records(),
            Action::Back => session.trouble.is_none(),
            Action::Increase => self.cell_holds(session) == Some(Holds::Number) || self.is_on_tags(),
            Action::Results => !session.store.library().results.is_empty(),
            Action::Open if let Some(kept) = self.list.selected_draft() => kept.draft.is_ok(),
            Action::Edit => self.list.selected_draft().is_none(),
            Action::Open => self.list.selected_column() != NAME && self.cell_holds(session).is_some(),
            Action::MarkAll => self.list.search.narrows() || self.list.category.is_some(),
            // What was done another day is better looked at before it is undone.
            Action::Undo => session.has_changed_it && session.next.undo.is_some(),
            Action::Redo => session.has_changed_it && session.next.redo.is_some(),
            Action::History => session.next != Next::default(),
            _ => !(AUTHORING.contains(&action) && session.store.library().is_admin()),
        }
    }

    fn label(&self, action: Action, _: &Session) -> Option<String> {
        match action {
            Action::Increase if self.is_on_tags() => Some("a tag".into()),
            Action::Delete if !self.list.marked.is_empty() => Some("delete the marked".into()),
            Action::Delete if self.list.selected_draft().is_some() => Some("discard".into()),
            Action::Open if self.list.selected_draft().is_some() => Some("go on with it".into()),
            Action::Back if !self.searching && !self.list.marked.is_empty() => Some("unmark".into()),
            _ => None,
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
                    Some(place) => session.show(Wanted::Record(place)),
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
        use Action::{Copy, CopyForChat, Decrease, Delete, Details, Edit, Fix, Increase, Mark, Open, Rename, Settle};
        matches!(
            action,
            Edit | Open | Copy | CopyForChat | Rename | Delete | Fix | Settle | Details | Mark | Increase | Decrease
        )
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Nav<Session> {
        self.just_saved = false;
        if self.browse(action, session) {
            return Nav::Stay;
        }
        if self.list.marked.is_empty()
            && let Some(kept) = self.list.selected_draft().cloned()
        {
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
        } else if let Some(digit @ 1..) = typing.character().and_then(|key| key.to_digit(10)) {
            self.list.choose_tab(session.judge(), digit as usize - 1);
        } else if let Typing::Paste(text) = typing {
            let is_plain_words = text.chars().all(|c| c.is_alphanumeric() || c == ' ');
            if is_plain_words && !session.store.home.storage.exists(&session.path_of(&text)) {
                let text = quote(&text);
                return session.refuse(format!(
                    "{text} came all at once, like a paste, so it was not taken as keys."
                ));
            }
            return import::preview(session, &text).unwrap_or_else(|reason| session.refuse(reason));
        }
        Nav::Stay
    }

    fn click(&mut self, hit: Hit, session: &mut Session) -> Nav<Session> {
        if self.list.click(session.judge(), hit) {
            self.act(Action::Open, session)
        } else {
            Nav::Stay
        }
    }

    fn refresh(&mut self, session: &mut Session) -> Highlight {
        let focus = session.focus.take();
        self.just_saved |= focus.is_some();
        let wanted = focus.map(Wanted::Record).or(session.wanted.take());
        self.list.reload(session, wanted)
    }

    fn arrange(&mut self, area: Rect, _: &Session) {
        self.table = self.panes(area).table;
        self.list.fit(table::rows_in(self.table));
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, session: &Session) {
        self.draw_panes(canvas, area, session);
    }

    fn after_draw(&mut self, session: &mut Session) -> bool {
        if self.searching {
            // Built now, while the user reaches for the first letter.
            self.list.search.records.index(session.judge());
        }
        if self.list.is_judged {
            return false;
        }
        self.list.count_illegal(session.judge());
        true
    }
}
