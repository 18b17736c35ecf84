//! The games that were played, and how each unit, ability and faction has done in them.

mod draw;
mod recorder;

pub use recorder::record_a_game;

use ratatui::layout::Rect;

use super::dialog::{self, Assent, item};
use super::import;
use super::keys::{Action, Scope};
use super::proposal::Proposal;
use super::screen::{AppState, Highlight, Nav, Screen};
use super::session::Session;
use super::widgets::canvas::{Canvas, Hit};
use super::widgets::cursor::{self, Cursor};
use super::widgets::text_field::Typing;
use super::wizard::Wizard;
use crate::model::game::Game;
use crate::roster::results;
use crate::roster::results::standings::{self, Standing, Subject};
use crate::rules::Judge;

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Standings(Subject),
    Games,
}

/// Whose games alone are listed.
#[derive(Clone)]
struct Narrowing {
    subject: Subject,
    id: String,
    name: String,
}

pub struct Results {
    tabs: Vec<Tab>,
    tab: Tab,
    /// Empty on the list of games.
    standings: Vec<Standing>,
    conclusion: String,
    /// Indices among the library's games, newest first. Empty on the other lists.
    games: Vec<usize>,
    narrowing: Option<Narrowing>,
    cursor: Cursor,
    /// The id of the highlighted row, by which it is found again.
    selected: String,
}

impl Results {
    pub fn new(session: &Session) -> Results {
        let mut screen = Results {
            tabs: Vec::new(),
            tab: Tab::Standings(Subject::Units),
            standings: Vec::new(),
            conclusion: String::new(),
            games: Vec::new(),
            narrowing: None,
            cursor: Cursor::default(),
            selected: String::new(),
        };
        screen.read(session.judge());
        screen
    }

    fn len(&self) -> usize {
        self.standings.len() + self.games.len()
    }

    fn standing(&self) -> Option<&Standing> {
        self.standings.get(self.cursor.at)
    }

    fn game<'a>(&self, judge: Judge<'a>) -> Option<&'a Game> {
        judge.library.results.get(*self.games.get(self.cursor.at)?)
    }

    fn id_at<'a>(&'a self, judge: Judge<'a>, row: usize) -> &'a str {
        match (self.standings.get(row), self.games.get(row)) {
            (Some(standing), _) => &standing.id,
            (_, Some(game)) => &judge.library.results[*game].id,
            _ => "",
        }
    }

    fn select(&mut self, judge: Judge, row: usize) {
        self.cursor.at = row.min(self.len().saturating_sub(1));
        self.selected = self.id_at(judge, self.cursor.at).to_owned();
    }

    /// Works out the list in view. False if the highlighted row has gone.
    fn read(&mut self, judge: Judge) -> bool {
        let all = &judge.library.results;
        self.tabs = [Subject::Units, Subject::Abilities, Subject::Factions]
            .map(Tab::Standings)
            .to_vec();
        if judge.library.factions.is_empty() {
            self.tabs.pop();
        }
        self.tabs.push(Tab::Games);
        (self.standings, self.games) = match (self.tab, &self.narrowing) {
            _ if all.is_empty() => (Vec::new(), Vec::new()),
            (Tab::Standings(subject), _) => (standings::ranked(judge, subject), Vec::new()),
            (Tab::Games, None) => (Vec::new(), (0..all.len()).rev().collect()),
            (Tab::Games, Some(Narrowing { subject, id, .. })) => {
                let standing = standings::ranked(judge, *subject)
                    .into_iter()
                    .find(|standing| standing.id == *id);
                (Vec::new(), standing.map(|standing| standing.picks).unwrap_or_default())
            }
        };
        self.games.sort_by(|one, other| all[*other].date.cmp(&all[*one].date));
        self.conclusion = standings::conclusion(&self.standings);
        let found = (0..self.len()).find(|row| self.id_at(judge, *row) == self.selected);
        self.select(judge, found.unwrap_or(self.cursor.at));
        found.is_some()
    }

    /// `selected` is the id of the row to highlight, if the list has it.
    fn show(&mut self, judge: Judge, tab: Tab, narrowing: Option<Narrowing>, selected: String) -> Nav<Session> {
        self.tab = tab;
        self.narrowing = narrowing;
        self.selected = selected;
        self.cursor = Cursor::default();
        self.read(judge);
        Nav::Stay
    }

    fn tab_index(&self) -> usize {
        self.tabs.iter().position(|tab| *tab == self.tab).unwrap_or(0)
    }

    fn choose_tab(&mut self, judge: Judge, index: usize) -> Nav<Session> {
        match self.tabs.get(index) {
            Some(tab) => self.show(judge, *tab, None, String::new()),
            None => Nav::Stay,
        }
    }

    fn open(&mut self, session: &mut Session) -> Nav<Session> {
        let judge = session.judge();
        match (self.tab, self.standing(), self.game(judge)) {
            (Tab::Standings(subject), Some(Standing { id, name, .. }), _) => {
                let narrowing = Narrowing {
                    subject,
                    id: id.clone(),
                    name: name.clone(),
                };
                self.show(judge, Tab::Games, Some(narrowing), String::new())
            }
            (_, _, Some(game)) => {
                let game = game.clone();
                recorder::correct(session, game)
            }
            _ => Nav::Stay,
        }
    }

    fn ask_to_delete(&self, judge: Judge) -> Nav<Session> {
        let Some(game) = self.game(judge).cloned() else {
            return Nav::Stay;
        };
        let text = format!(
            "{}. No import will bring it back.",
            results::describe_with_date(judge, &game)
        );
        let delete = Proposal::edit(move |_, library| results::delete(library, &game).map(|()| None));
        let yes = item("Delete it", move |session| delete.perform(session));
        dialog::yes_or_no("Delete this game?", text, yes, "Keep it", Assent::Yes)
    }
}

impl Screen<Session> for Results {
    fn scope(&self) -> Scope {
        Scope::Results
    }

    fn enabled(&self, action: Action, _: &Session) -> bool {
        match action {
            Action::Confirm => self.len() > 0,
            Action::Edit => self.standing().is_some_and(|standing| standing.place.is_some()),
            Action::Delete => !self.games.is_empty(),
            Action::NextTab | Action::PreviousTab => self.len() > 0 || self.narrowing.is_some(),
            _ => true,
        }
    }

    fn label(&self, action: Action, _: &Session) -> Option<String> {
        (action == Action::Confirm && self.tab == Tab::Games).then(|| "correct".into())
    }

    fn uses_highlight(&self, action: Action) -> bool {
        matches!(action, Action::Confirm | Action::Edit | Action::Delete)
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Nav<Session> {
        if matches!(action, Action::Import | Action::Edit | Action::Delete)
            && let Err(reason) = session.may_author()
        {
            return session.refuse(reason);
        }
        let judge = session.judge();
        match action {
            Action::RecordGame => record_a_game(session),
            Action::Import => import::ask(session),
            Action::Confirm => self.open(session),
            Action::Edit if let Some(place) = self.standing().and_then(|standing| standing.place) => {
                Wizard::edit(session, place)
            }
            Action::Delete => self.ask_to_delete(judge),
            Action::Undo => Proposal::undo().perform(session),
            Action::Redo => Proposal::redo().perform(session),
            Action::NextTab => self.choose_tab(judge, cursor::next(self.tab_index(), self.tabs.len())),
            Action::PreviousTab => self.choose_tab(judge, cursor::previous(self.tab_index(), self.tabs.len())),
            Action::Back => match self.narrowing.take() {
                Some(Narrowing { subject, id, .. }) => self.show(judge, Tab::Standings(subject), None, id),
                None => Nav::Pop,
            },
            movement => {
                self.cursor.step(movement, self.len());
                self.select(judge, self.cursor.at);
                Nav::Stay
            }
        }
    }

    fn typed(&mut self, typing: Typing, session: &mut Session) -> Nav<Session> {
        match (typing.character().and_then(|key| key.to_digit(10)), typing) {
            (Some(digit @ 1..), _) => self.choose_tab(session.judge(), digit as usize - 1),
            (_, Typing::Paste(text)) => import::preview(session, &text).unwrap_or_else(|reason| session.refuse(reason)),
            _ => Nav::Stay,
        }
    }

    fn click(&mut self, hit: Hit, session: &mut Session) -> Nav<Session> {
        match hit {
            Hit::Tab(index) => return self.choose_tab(session.judge(), index),
            Hit::Row(row) if row == self.cursor.at => return self.open(session),
            Hit::Row(row) => self.select(session.judge(), row),
            _ => {}
        }
        Nav::Stay
    }

    fn refresh(&mut self, session: &mut Session) -> Highlight {
        if self.read(session.judge()) || self.len() == 0 {
            Highlight::Kept
        } else {
            Highlight::changed("The list")
        }
    }

    fn arrange(&mut self, area: Rect, _: &Session) {
        self.cursor.fit(self.len(), self.panes(area).list.height.into(), 1);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, session: &Session) {
        self.draw_panes(canvas, area, session);
    }
}
