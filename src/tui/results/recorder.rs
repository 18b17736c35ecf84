//! Recording one game, or correcting it.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::compose::{Ask, Choice};
use crate::model::game::{Game, Outcome, Played, Team};
use crate::model::text::plural;
use crate::notation::date;
use crate::roster::results;
use crate::rules::Judge;
use crate::store::Label;
use crate::tui::dialog::{self, Assent, reply};
use crate::tui::keys::{Action, Scope};
use crate::tui::proposal::Proposal;
use crate::tui::screen::{AppState, Highlight, Nav, Screen};
use crate::tui::session::Session;
use crate::tui::theme;
use crate::tui::widgets::canvas::{Canvas, Hit, cut, fit, inset, take_left, take_top};
use crate::tui::widgets::cursor;
use crate::tui::widgets::heading::draw_title;
use crate::tui::widgets::picker::Picker;
use crate::tui::widgets::text_field::{TextField, Typing};

const LABEL_WIDTH: u16 = 7;

#[derive(Clone, Copy, PartialEq)]
enum Focus {
    Side(usize),
    Date,
    Note,
}

struct Recorder {
    /// The saved game that is being corrected.
    original: Option<Game>,
    /// Once two have units, an empty one follows, for a game with more sides.
    sides: Vec<Team>,
    date: TextField,
    note: TextField,
    focus: Focus,
    picker: Option<Picker<Played>>,
}

pub fn record_a_game(session: &mut Session) -> Nav<Session> {
    let game = Game {
        date: session.store.home.clock.today(),
        sides: [Outcome::Won, Outcome::Lost]
            .map(|outcome| Team::new(outcome, Vec::new()))
            .into(),
        ..Game::default()
    };
    open(session, &game, None)
}

pub fn correct(session: &mut Session, game: Game) -> Nav<Session> {
    open(session, &game.clone(), Some(game))
}

fn open(session: &mut Session, game: &Game, original: Option<Game>) -> Nav<Session> {
    if let Err(reason) = session.may_author() {
        return session.refuse(reason);
    }
    let mut recorder = Recorder {
        original,
        sides: game.sides.clone(),
        date: TextField::new(&game.date, false),
        note: TextField::new(&game.note, false),
        focus: Focus::Side(0),
        picker: None,
    };
    recorder.date.is_selected = true;
    recorder.look_again(session.judge(), None);
    Nav::push(recorder)
}

impl Recorder {
    /// Keeps one side spare, and lists the units afresh with `highlighted` under the cursor.
    fn look_again(&mut self, judge: Judge, highlighted: Option<&Played>) {
        while self.sides.len() < 2 || self.sides.iter().all(|side| !side.units.is_empty()) {
            let is_draw = self.sides.iter().any(|side| side.outcome == Outcome::Drawn);
            self.sides.push(Team::new(
                if is_draw { Outcome::Drawn } else { Outcome::Lost },
                Vec::new(),
            ));
        }
        let Focus::Side(side) = self.focus else {
            self.picker = None;
            return;
        };
        let (library, on_side) = (judge.library, &self.sides[side].units);
        let mut choices = Vec::new();
        for (place, unit) in library.finished_units().filter(|(_, unit)| !unit.id.is_blank()) {
            let faction = library.faction_of(unit).unwrap_or_default();
            choices.push(Choice::new(judge.title(place), Played::unit(&unit.id)).detail(faction));
        }
        for faction in &library.factions {
            let detail = format!("the faction, with its {} not noted", plural(&judge.rules.terms.unit));
            choices.push(Choice::new(faction, Played::whole_faction(faction)).detail(detail));
        }
        for played in on_side {
            match choices
                .iter_mut()
                .find(|choice| choice.answer.identity() == played.identity())
            {
                Some(choice) => choice.glyph = "✓".into(),
                None => choices.push(Choice::new(played.label(), played.clone()).glyph("✓")),
            }
        }
        let start = choices.iter().position(|choice| Some(&choice.answer) == highlighted);
        if let Ask::Choose(choices) = Ask::list(choices, start.unwrap_or(0)).prompting("type a name") {
            self.picker = Some(Picker::new(choices));
        }
    }

    fn rows(&self) -> Vec<Focus> {
        (0..self.sides.len())
            .map(Focus::Side)
            .chain([Focus::Date, Focus::Note])
            .collect()
    }

    fn go(&mut self, judge: Judge, turn: fn(usize, usize) -> usize) {
        let rows = self.rows();
        self.focus = rows[turn(rows.iter().position(|row| *row == self.focus).unwrap_or(0), rows.len())];
        self.look_again(judge, None);
    }

    /// Puts the highlighted unit on the side, or takes it off.
    fn toggle(&mut self, session: &mut Session) -> Nav<Session> {
        let (Focus::Side(side), Some(picker)) = (self.focus, &self.picker) else {
            return self.save(session);
        };
        let played = match picker.chosen() {
            Ok(played) => played.clone(),
            Err(reason) => return session.refuse(reason),
        };
        let units = &mut self.sides[side].units;
        match units.iter().position(|other| other.identity() == played.identity()) {
            Some(index) => drop(units.remove(index)),
            None => {
                // A unit that only moves to another side keeps the kit that it played with.
                let mut earlier = self.original.iter().flat_map(Game::played);
                units.push(
                    earlier
                        .find(|other| other.identity() == played.identity())
                        .unwrap_or(&played)
                        .clone(),
                );
            }
        }
        self.look_again(session.judge(), Some(&played));
        Nav::Stay
    }

    /// Each side wins in turn, and after the last it is a draw.
    fn turn_winner(&mut self, turn: fn(usize, usize) -> usize) {
        let playing = self
            .sides
            .iter()
            .rposition(|side| !side.units.is_empty())
            .map_or(2, |last| (last + 1).max(2));
        let winner = self.sides.iter().position(|side| side.outcome == Outcome::Won);
        let winner = turn(winner.unwrap_or(playing).min(playing), playing + 1);
        for (index, side) in self.sides.iter_mut().enumerate() {
            side.outcome = match index {
                _ if winner == playing => Outcome::Drawn,
                _ if index == winner => Outcome::Won,
                _ => Outcome::Lost,
            };
        }
    }

    /// With the date as it is typed.
    fn game(&self) -> Game {
        Game {
            date: self.date.value().trim().to_owned(),
            note: self.note.value().trim().to_owned(),
            sides: self
                .sides
                .iter()
                .filter(|side| !side.units.is_empty())
                .cloned()
                .collect(),
            ..self.original.clone().unwrap_or_default()
        }
    }

    fn save(&self, session: &mut Session) -> Nav<Session> {
        let mut game = self.game();
        if !game.date.is_empty() {
            game.date = match date::typed(&game.date) {
                Ok(date) => date,
                Err(reason) => return session.refuse(reason),
            };
        }
        if let Err(refusal) = results::check(&game) {
            return session.refuse(format!("{refusal} {} goes to the next side.", Action::NextTab.key()));
        }
        let verb = if self.original.is_some() {
            "Corrected"
        } else {
            "Recorded"
        };
        let label = format!("{verb} a game: {}", results::describe(session.judge(), &game));
        let remark = results::remark_on_kits(session.judge(), &game);
        let kits = session.store.note_kits(std::slice::from_mut(&mut game));
        let (original, now) = (self.original.clone(), session.store.home.clock.now());
        let is_new = original.is_none();
        let proposal = Proposal::edit(move |_, library| {
            match &original {
                Some(original) => results::correct(library, original, game.clone(), kits.clone())?,
                None => results::record(library, game.clone(), kits.clone(), now)?,
            }
            Ok(None)
        });
        let close = move |session: &mut Session| {
            if is_new && !remark.is_empty() {
                session.notices.add(&remark);
            }
            Nav::Pop
        };
        proposal.named(Label::Exactly(label)).then(close).perform(session)
    }

    fn leave(&self) -> Nav<Session> {
        let game = self.game();
        let has_work = match &self.original {
            Some(original) => *original != game,
            None => !game.sides.is_empty() || !game.note.is_empty(),
        };
        if !has_work {
            return Nav::Pop;
        }
        let discard = reply("Leave, and discard it", Action::DiscardDraft);
        dialog::yes_or_no("This is not saved", "", discard, "Go on with it", Assent::No)
    }

    /// The room for the rows above, and for the list of units.
    fn panes(&self, mut area: Rect) -> (Rect, Rect) {
        take_top(&mut area, 2);
        area = inset(area);
        let most = usize::from(area.height).saturating_sub(4);
        (take_top(&mut area, (self.sides.len() + 3).min(most)), inset(area))
    }

    fn draw_row(&self, canvas: &mut Canvas, mut area: Rect, row: Focus, judge: Judge) {
        let is_focused = row == self.focus;
        let label = match row {
            Focus::Side(side) if side > 1 && self.sides[side].units.is_empty() => "",
            Focus::Side(side) => match self.sides[side].outcome {
                Outcome::Won => "Won",
                Outcome::Lost => "Lost",
                Outcome::Drawn => "Drew",
            },
            Focus::Date => "Date",
            Focus::Note => "Note",
        };
        let (pointer, style) = if is_focused {
            ("▸", theme::KEY)
        } else {
            (" ", theme::PLAIN)
        };
        canvas.line(
            take_left(&mut area, LABEL_WIDTH),
            Span::styled(fit(&format!("{pointer} {label}"), LABEL_WIDTH.into()), style),
        );
        let side = match row {
            Focus::Side(side) => &self.sides[side],
            Focus::Date => return self.date.draw(canvas, area, "", is_focused),
            Focus::Note => return self.note.draw(canvas, area, "", is_focused),
        };
        take_left(&mut area, 2);
        let line = match label {
            "" => Line::styled("another side, if there was one", theme::FAINT),
            _ if side.units.is_empty() && is_focused => Line::styled("choose below", theme::FAINT),
            _ => Line::styled(cut(&results::names_on(judge, side), area.width.into()), theme::STRONG),
        };
        canvas.line(area, line);
    }
}

impl Screen<Session> for Recorder {
    fn scope(&self) -> Scope {
        Scope::Game
    }

    fn enabled(&self, action: Action, _: &Session) -> bool {
        self.picker.is_some() || !matches!(action, Action::Left | Action::Right | Action::PageUp | Action::PageDown)
    }

    fn advertised(&self, action: Action, _: &Session) -> bool {
        action != Action::Confirm || self.picker.is_some()
    }

    fn label(&self, action: Action, _: &Session) -> Option<String> {
        let picker = self.picker.as_ref()?;
        match action {
            Action::Confirm if !picker.highlighted()?.glyph.is_empty() => Some("take off".into()),
            Action::NextTab if self.focus == Focus::Side(0) => Some("other side".into()),
            Action::Back if picker.is_narrowed() => Some("clear".into()),
            _ => None,
        }
    }

    fn uses_highlight(&self, action: Action) -> bool {
        action == Action::Confirm
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Nav<Session> {
        match action {
            Action::Left => self.turn_winner(cursor::previous),
            Action::Right => self.turn_winner(cursor::next),
            _ if self.picker.as_mut().is_some_and(|picker| picker.act(action)) => {}
            Action::Confirm => return self.toggle(session),
            Action::Submit => return self.save(session),
            Action::Back => return self.leave(),
            Action::DiscardDraft => return Nav::Pop,
            Action::NextTab | Action::Down => self.go(session.judge(), cursor::next),
            Action::PreviousTab | Action::Up => self.go(session.judge(), cursor::previous),
            _ => {}
        }
        Nav::Stay
    }

    fn typed(&mut self, typing: Typing, _: &mut Session) -> Nav<Session> {
        match (&mut self.picker, self.focus) {
            (Some(picker), _) => picker.typed(typing),
            (None, Focus::Date) => drop(self.date.take(typing)),
            (None, _) => drop(self.note.take(typing)),
        }
        Nav::Stay
    }

    fn click(&mut self, hit: Hit, session: &mut Session) -> Nav<Session> {
        if let Hit::Field(row) = hit {
            self.focus = self.rows()[row];
            self.look_again(session.judge(), None);
        } else if self.picker.as_mut().is_some_and(|picker| picker.click(hit)) {
            return self.toggle(session);
        }
        Nav::Stay
    }

    fn refresh(&mut self, session: &mut Session) -> Highlight {
        let mut seen = self.picker.take();
        self.look_again(session.judge(), None);
        let highlight = match (&mut seen, self.picker.take()) {
            (Some(seen), Some(newer)) => seen.renew(newer, Played::eq),
            _ => Highlight::Kept,
        };
        self.picker = seen;
        highlight
    }

    fn arrange(&mut self, area: Rect, _: &Session) {
        let (_, list) = self.panes(area);
        if let Some(picker) = &mut self.picker {
            picker.arrange(list);
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, session: &Session) {
        let title = if self.original.is_some() {
            "Correct a game"
        } else {
            "Record a game"
        };
        draw_title(canvas, area, &[&session.store.name(), title]);
        let (form, list) = self.panes(area);
        let rows = self.rows();
        let focused = rows.iter().position(|row| *row == self.focus).unwrap_or(0);
        let hidden = (focused + 1).saturating_sub(form.height.into());
        for ((index, row), spot) in rows.into_iter().enumerate().skip(hidden).zip(form.rows()) {
            self.draw_row(canvas, spot, row, session.judge());
            canvas.hits.push((spot, Hit::Field(index)));
        }
        if let Some(picker) = &self.picker {
            picker.draw(canvas, list);
        }
    }
}
