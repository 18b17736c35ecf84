//! A stack of screens with a message line and a footer. It knows no game and no terminal.

mod draw;

use ratatui::layout::{Position, Rect};

use super::burst::{self, Burst};
use super::event::{Event, Key};
use super::keys::{self, Action, Binding, Scope};
use super::pager::Pager;
use super::screen::{AppState, Delivery, Highlight, Nav, Screen, Shown};
use super::widgets::canvas::Hit;
use super::widgets::text_field::Typing;
use super::{commands, help};

const SMALLEST_WIDTH: u16 = 40;
const SMALLEST_HEIGHT: u16 = 12;
const FEWEST_MOVES: usize = 4;

/// What only the terminal loop can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    Quit,
    Suspend,
    Redraw,
}

struct Layer<S> {
    screen: Box<dyn Screen<S>>,
    /// The revision of the state that it last saw.
    revision: u64,
    /// Lost from when a change made elsewhere takes it away until a frame has shown that.
    highlight: Highlight,
    /// The question whose place it took.
    earlier: Option<Box<Layer<S>>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Here,
    Elsewhere,
}

pub struct Shell<S> {
    pub state: S,
    stack: Vec<Layer<S>>,
    window: Rect,
    /// How many rows the message took when the screens were last arranged.
    message_rows: u16,
    /// What can be clicked in the last frame. Empty once anything has happened since.
    hits: Vec<(Rect, Hit)>,
    pub request: Option<Request>,
    pub colour: bool,
}

impl<S: AppState> Shell<S> {
    pub fn new(state: S, root: Box<dyn Screen<S>>) -> Self {
        let mut shell = Shell {
            state,
            stack: Vec::new(),
            window: Rect::ZERO,
            message_rows: 1,
            hits: Vec::new(),
            request: None,
            colour: true,
        };
        shell.go(Nav::Push(root));
        shell
    }

    pub fn go(&mut self, nav: Nav<S>) {
        match nav {
            Nav::Stay => {}
            Nav::Push(screen) => self.push(screen, None),
            Nav::FollowUp(mut screen) => {
                screen.join_series();
                let earlier = self.stack.pop().map(Box::new);
                self.push(screen, earlier);
            }
            Nav::Back => {
                if let Some(earlier) = self.stack.pop().and_then(|layer| layer.earlier) {
                    self.stack.push(*earlier);
                }
            }
            Nav::PushThen(screen, action) => {
                self.go(Nav::Push(screen));
                self.act(action);
            }
            Nav::Pop => drop(self.stack.pop()),
            Nav::RootThen(next) => {
                self.stack.truncate(1);
                self.go(*next);
            }
            Nav::PopThen(next) => {
                self.stack.pop();
                self.go(*next);
            }
            Nav::Send(action) => self.act(action),
            Nav::Press(action) => self.press(action),
        }
        if self.stack.is_empty() {
            self.request = Some(Request::Quit);
        }
        self.catch_up(Origin::Here);
        self.arrange();
    }

    fn push(&mut self, screen: Box<dyn Screen<S>>, earlier: Option<Box<Layer<S>>>) {
        self.stack.push(Layer {
            screen,
            revision: self.state.revision(),
            highlight: Highlight::Kept,
            earlier,
        });
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Resize(width, height) => {
                // A window that shrinks and grows back between two frames has lost what it showed.
                self.request = Some(Request::Redraw);
                return self.resize(Rect::new(0, 0, width, height));
            }
            Event::FocusGained => {}
            _ => self.clear_message(),
        }
        self.state.poll();
        self.catch_up(Origin::Elsewhere);
        if event != Event::FocusGained {
            self.dispatch(event);
            self.hits.clear();
        }
    }

    /// Keys that came with no pause between them.
    pub fn handle_burst(&mut self, keys: &[Key]) {
        // A slow link delivers many moves at once, and no text starts with so many of their letters.
        let is_a_move = |key: &&Key| self.action_of(key).is_some_and(Action::is_movement);
        let moves = keys.iter().take_while(is_a_move).count();
        let (moves, keys) = keys.split_at(if moves >= FEWEST_MOVES || moves == keys.len() {
            moves
        } else {
            0
        });
        for key in moves {
            self.handle(Event::Key(*key));
        }
        let burst = Burst::of(keys);
        for (index, key) in keys.iter().enumerate() {
            let opens_a_field = || {
                matches!(
                    self.action_of(key),
                    Some(Action::NewUnit | Action::Search | Action::Commands)
                )
            };
            let is_text = match burst {
                Burst::Typed => false,
                Burst::Doubtful => self.letters_are_commands() && !(index == 0 && opens_a_field()),
                Burst::Pasted => true,
            };
            if is_text {
                return self.handle(burst::as_paste(&keys[index..]));
            }
            self.handle(Event::Key(*key));
            if self.request == Some(Request::Quit) {
                return;
            }
        }
    }

    pub fn letters_are_commands(&self) -> bool {
        let top = self.stack.last();
        top.is_none_or(|layer| layer.screen.scope().letters_are_commands())
    }

    pub fn takes_the_mouse(&self) -> bool {
        self.stack.last().is_none_or(|layer| layer.screen.takes_the_mouse())
    }

    /// Hands what a screen wants copied to the clipboard, and says how that went.
    pub fn deliver(&mut self, copy: impl FnOnce(&str) -> Delivery) {
        let notices = self.state.notices();
        let Some((mut held, shown)) = notices.to_copy.take() else {
            return;
        };
        held.delivery = copy(&held.text);
        let mut next = Nav::Stay;
        match held.delivery {
            Delivery::Confirmed if shown == Shown::AsHeld => {}
            Delivery::Confirmed => notices.add(&format!("Copied: {}.", held.what)),
            Delivery::Unconfirmed(remedy) => {
                if !std::mem::replace(&mut notices.has_told_the_remedy, true) {
                    notices.add(&format!(
                        "Kitsmith cannot tell whether a copy arrives. {remedy} Or select it with the mouse."
                    ));
                } else if shown != Shown::AsHeld {
                    notices.add("Sent to the clipboard.");
                }
                if shown == Shown::Not {
                    let lines = held.text.lines().map(String::from).collect();
                    next = Nav::push(Pager::of_text(held.what.clone(), lines).unboxed());
                }
            }
        }
        notices.held = Some(held);
        self.go(next);
    }

    pub fn is_waiting(&self) -> bool {
        self.stack.last().is_some_and(|layer| layer.screen.is_waiting())
    }

    pub fn tick(&mut self) {
        self.state.poll();
        self.catch_up(Origin::Elsewhere);
        self.with_top(|screen, state| screen.tick(state));
    }

    fn dispatch(&mut self, event: Event) {
        let action = match &event {
            Event::Key(key) => self.action_of(key),
            _ => None,
        };
        if let Some(action @ (Action::Quit | Action::Suspend)) = action {
            return self.act(action);
        }
        // Keys must not change what cannot be seen.
        if self.is_too_small() {
            return;
        }
        match (action, event) {
            (Some(action), _) => self.act_as_seen(action),
            (None, Event::WheelUp) => self.press(Action::Up),
            (None, Event::WheelDown) => self.press(Action::Down),
            (None, Event::Click(column, row)) => self.click(Position::new(column, row)),
            (None, event) => {
                if let Some(typing) = Typing::of(event) {
                    self.with_top(|screen, state| screen.typed(typing, state));
                }
            }
        }
    }

    fn action_of(&self, key: &Key) -> Option<Action> {
        let name = keys::name(key)?;
        let binding = self
            .working_bindings()
            .into_iter()
            .find(|binding| binding.keys.contains(&name.as_str()))?;
        Some(binding.action)
    }

    fn working_bindings(&self) -> Vec<&'static Binding> {
        let Some(Layer { screen, .. }) = self.stack.last() else {
            return Vec::new();
        };
        let works =
            |binding: &&Binding| binding.scope == Scope::Everywhere || screen.enabled(binding.action, &self.state);
        let bindings = keys::in_scope(screen.scope()).filter(|binding| self.state.has(binding.action));
        bindings.filter(works).collect()
    }

    /// A key acts on what the user last saw highlighted, or not at all.
    fn act_as_seen(&mut self, action: Action) {
        if let Some(Layer {
            screen,
            highlight: Highlight::Lost(what),
            ..
        }) = self.stack.last()
            && screen.uses_highlight(action)
        {
            self.state
                .notices()
                .complain(format!("{what} elsewhere, so your key did nothing."));
            return self.arrange();
        }
        self.act(action);
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Quit => self.request = Some(Request::Quit),
            Action::Suspend => self.request = Some(Request::Suspend),
            Action::Redraw => self.request = Some(Request::Redraw),
            Action::Help => self.with_top(|screen, state| Nav::push(help::pager(screen.scope(), state))),
            Action::Commands => {
                let working = self.working_bindings();
                self.with_top(|screen, state| commands::menu(working, screen.destinations(state), state));
            }
            _ => self.with_top(|screen, state| screen.act(action, state)),
        }
    }

    fn click(&mut self, position: Position) {
        match self.hit_at(position) {
            Some(Hit::Action(action)) => self.press(action),
            Some(hit) => self.with_top(|screen, state| screen.click(hit, state)),
            None => {}
        }
    }

    fn press(&mut self, action: Action) {
        if self.working_bindings().iter().any(|binding| binding.action == action) {
            self.act_as_seen(action);
        }
    }

    fn hit_at(&self, position: Position) -> Option<Hit> {
        let (_, hit) = self.hits.iter().rfind(|(area, _)| area.contains(position))?;
        Some(*hit)
    }

    fn with_top(&mut self, work: impl FnOnce(&mut dyn Screen<S>, &mut S) -> Nav<S>) {
        if let Some(layer) = self.stack.last_mut() {
            let nav = work(layer.screen.as_mut(), &mut self.state);
            self.go(nav);
        }
    }

    /// Lets every screen that has not seen the state's last change look again.
    fn catch_up(&mut self, origin: Origin) {
        let revision = self.state.revision();
        if self.stack.iter().all(|layer| layer.revision == revision) {
            return;
        }
        for layer in self.stack.iter_mut().filter(|layer| layer.revision != revision) {
            layer.revision = revision;
            let highlight = layer.screen.refresh(&mut self.state);
            // After a change of their own the user knows where the highlight goes.
            if origin == Origin::Elsewhere && highlight != Highlight::Kept {
                layer.highlight = highlight;
            }
        }
        self.hits.clear();
        self.arrange();
    }

    fn resize(&mut self, window: Rect) {
        self.window = window;
        self.hits.clear();
        self.arrange();
    }

    fn is_too_small(&self) -> bool {
        self.window.width < SMALLEST_WIDTH || self.window.height < SMALLEST_HEIGHT
    }

    /// The window without the message line and the footer.
    fn screen_area(&self) -> Rect {
        Rect {
            height: self.window.height.saturating_sub(1 + self.message_rows),
            ..self.window
        }
    }

    /// The top screen, and those that show beneath it.
    fn first_visible(&self) -> usize {
        self.stack
            .iter()
            .rposition(|layer| !layer.screen.is_popup())
            .unwrap_or(0)
    }

    fn arrange(&mut self) {
        if self.is_too_small() {
            return;
        }
        // A long message takes rows from the screen, down to the least that a screen can be drawn in.
        let spare = self.window.height - SMALLEST_HEIGHT;
        self.message_rows = (self.message_lines().len() as u16).clamp(1, 1 + spare);
        let area = self.screen_area();
        let first = self.first_visible();
        for layer in &mut self.stack[first..] {
            layer.screen.arrange(area, &self.state);
        }
    }

    /// True if there is something new to draw.
    pub fn after_draw(&mut self) -> bool {
        let mut has_news = false;
        for layer in &mut self.stack {
            has_news |= layer.screen.after_draw(&mut self.state);
        }
        if has_news {
            self.arrange();
        }
        has_news
    }

    fn clear_message(&mut self) {
        self.state.notices().message = None;
        if self.message_rows > 1 {
            self.arrange();
        }
    }
}
