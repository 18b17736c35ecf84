//! A stack of screens with a message line and a footer. It knows no game and no terminal.

use crossterm::event::{Event, KeyEventKind, MouseButton, MouseEvent, MouseEventKind};
use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::keys::{self, Action, Scope};
use super::widgets::canvas::{Canvas, Hit, wrap};
use super::widgets::text_field::Typing;
use super::{pager, theme};
use crate::model::text::{clean, is_unsafe};

const SMALLEST: (u16, u16) = (40, 12);

pub enum Nav<S> {
    Stay,
    Push(Box<dyn Screen<S>>),
    Pop,
    /// Close every screen but the first.
    Root,
    /// Close this screen, then go on from the one beneath it.
    PopThen(Box<Nav<S>>),
    /// Hand an action to the screen on top.
    Send(Action),
}

impl<S> Nav<S> {
    pub fn push(screen: impl Screen<S> + 'static) -> Self {
        Nav::Push(Box::new(screen))
    }
}

pub trait Screen<S> {
    fn scope(&self) -> Scope;

    /// Whether an action's key works now. One that does not is left out of the footer, and its key may type.
    fn enabled(&self, _action: Action, _state: &S) -> bool {
        true
    }

    /// Whether a working key is worth a place in the footer.
    fn advertised(&self, _action: Action, _state: &S) -> bool {
        true
    }

    /// A better word for the footer than the table's.
    fn label(&self, _action: Action, _state: &S) -> Option<String> {
        None
    }

    fn act(&mut self, action: Action, state: &mut S) -> Nav<S>;

    fn typed(&mut self, _typing: Typing, _state: &mut S) -> Nav<S> {
        Nav::Stay
    }

    fn click(&mut self, _hit: Hit, _state: &mut S) -> Nav<S> {
        Nav::Stay
    }

    /// The state has changed since this screen last looked.
    fn refresh(&mut self, _state: &mut S) {}

    /// Work that can wait until the frame is on screen. True if there is something new to draw.
    fn after_draw(&mut self, _state: &mut S) -> bool {
        false
    }

    /// Drawn over the screen beneath rather than in its place.
    fn is_popup(&self) -> bool {
        false
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, state: &S);
}

/// What screens have to tell the user and the terminal.
#[derive(Default)]
pub struct Notices {
    message: Option<(String, Style)>,
    /// Text to send to the clipboard. The terminal never says whether it arrived.
    pub clipboard: Option<String>,
}

impl Notices {
    pub fn say(&mut self, text: impl Into<String>) {
        self.message = Some((text.into(), theme::STRONG));
    }

    pub fn complain(&mut self, text: impl ToString) {
        self.message = Some((format!("✗ {}", text.to_string()), theme::BAD));
    }
}

/// The state that a shell's screens share.
pub trait Host: Sized + 'static {
    fn notices(&mut self) -> &mut Notices;

    /// Looks for changes made elsewhere.
    fn poll(&mut self) {}

    /// The words that search filters may use, for the help.
    fn filter_words(&self) -> Vec<(&'static str, Vec<String>)> {
        Vec::new()
    }

    fn has_catalog(&self) -> bool {
        false
    }

    /// Grows whenever screens must look again.
    fn revision(&self) -> u64 {
        0
    }
}

/// What only the terminal loop can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    Quit,
    Suspend,
    Redraw,
}

pub struct Shell<S> {
    pub state: S,
    /// Each screen with the revision that it last saw.
    stack: Vec<(Box<dyn Screen<S>>, u64)>,
    hits: Vec<(Rect, Hit)>,
    pub request: Option<Request>,
    pub colour: bool,
    too_small: bool,
}

impl<S: Host> Shell<S> {
    pub fn new(state: S, root: Box<dyn Screen<S>>) -> Self {
        let stack = vec![(root, state.revision())];
        Shell {
            state,
            stack,
            hits: Vec::new(),
            request: None,
            colour: !theme::no_colour(),
            too_small: false,
        }
    }

    fn with_top(&mut self, work: impl FnOnce(&mut dyn Screen<S>, &mut S) -> Nav<S>) {
        if let Some((screen, _)) = self.stack.last_mut() {
            let nav = work(screen.as_mut(), &mut self.state);
            self.go(nav);
        }
    }

    pub fn go(&mut self, nav: Nav<S>) {
        match nav {
            Nav::Stay => {}
            Nav::Push(screen) => self.stack.push((screen, self.state.revision())),
            Nav::Pop => drop(self.stack.pop()),
            Nav::Root => self.stack.truncate(1),
            Nav::PopThen(next) => {
                self.stack.pop();
                self.go(*next);
            }
            Nav::Send(action) => self.act(action),
        }
        if self.stack.is_empty() {
            self.request = Some(Request::Quit);
        }
        self.catch_up();
    }

    fn catch_up(&mut self) {
        let revision = self.state.revision();
        for (screen, seen) in self.stack.iter_mut().filter(|(_, seen)| *seen != revision) {
            screen.refresh(&mut self.state);
            *seen = revision;
        }
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Quit => self.request = Some(Request::Quit),
            Action::Suspend => self.request = Some(Request::Suspend),
            Action::Redraw => self.request = Some(Request::Redraw),
            Action::Help => self.with_top(|screen, state| {
                Nav::push(pager::help(screen.scope(), state.has_catalog(), state.filter_words()))
            }),
            _ => self.with_top(|screen, state| screen.act(action, state)),
        }
    }

    /// The bindings that work now, each action once.
    fn working(&self) -> Vec<&'static keys::Binding> {
        let Some((screen, _)) = self.stack.last() else {
            return Vec::new();
        };
        let own = |binding: &&keys::Binding| {
            binding.scope == Scope::Everywhere || screen.enabled(binding.action, &self.state)
        };
        keys::in_scope(screen.scope()).filter(own).collect()
    }

    pub fn handle(&mut self, event: Event) {
        let pressed = match &event {
            Event::Key(key) if key.kind == KeyEventKind::Release => return,
            Event::Key(key) => Some(keys::name(key)),
            Event::Mouse(_) | Event::Paste(_) | Event::FocusGained => None,
            Event::Resize(..) | Event::FocusLost => return,
        };
        if event != Event::FocusGained {
            self.state.notices().message = None;
        }
        self.state.poll();
        self.catch_up();
        let bound = pressed.and_then(|name| {
            self.working()
                .into_iter()
                .find(|binding| binding.keys.contains(&&*name))
        });
        match (bound.map(|binding| binding.action), event) {
            (Some(action @ (Action::Quit | Action::Suspend)), _) => self.act(action),
            // Keys must not change what cannot be seen.
            _ if self.too_small => {}
            (Some(action), _) => self.act(action),
            (None, Event::Mouse(mouse)) => self.mouse(mouse),
            (None, event) => {
                if let Some(typing) = Typing::of(event) {
                    self.with_top(|screen, state| screen.typed(typing, state));
                }
            }
        }
    }

    fn mouse(&mut self, mouse: MouseEvent) {
        let under = self
            .hits
            .iter()
            .rev()
            .find(|(area, _)| area.contains(Position::new(mouse.column, mouse.row)));
        let action = match (mouse.kind, under.map(|(_, hit)| *hit)) {
            (MouseEventKind::ScrollUp, _) => Action::Up,
            (MouseEventKind::ScrollDown, _) => Action::Down,
            (MouseEventKind::Down(MouseButton::Left), Some(Hit::Action(action))) => action,
            (MouseEventKind::Down(MouseButton::Left), Some(hit)) => {
                // The places are those of the last frame, so they serve one click only.
                self.hits.clear();
                return self.with_top(|screen, state| screen.click(hit, state));
            }
            _ => return,
        };
        if self.working().iter().any(|binding| binding.action == action) {
            self.act(action);
        }
    }

    pub fn after_draw(&mut self) -> bool {
        self.stack.iter_mut().fold(false, |changed, (screen, _)| {
            screen.after_draw(&mut self.state) | changed
        })
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let area = frame.area();
        let mut canvas = Canvas::new(frame.buffer_mut());
        self.too_small = area.width < SMALLEST.0 || area.height < SMALLEST.1;
        if self.too_small {
            let text = format!(
                "Too small. Kitsmith needs {}×{}; nothing is lost.",
                SMALLEST.0, SMALLEST.1
            );
            canvas.lines(area, wrap(&text, area.width, theme::PLAIN));
        } else {
            let first = self
                .stack
                .iter()
                .rposition(|(screen, _)| !screen.is_popup())
                .unwrap_or(0);
            for (screen, _) in &mut self.stack[first..] {
                (canvas.hits, canvas.cursor) = (Vec::new(), None);
                screen.draw(
                    &mut canvas,
                    Rect {
                        height: area.height - 2,
                        ..area
                    },
                    &self.state,
                );
            }
            self.draw_message(&mut canvas, area);
            self.draw_footer(
                &mut canvas,
                Rect {
                    y: area.bottom() - 1,
                    height: 1,
                    ..area
                },
            );
        }
        let cursor = canvas.cursor;
        self.hits = canvas.hits;
        for cell in &mut frame.buffer_mut().content {
            // The one gate that all text passes on its way to the terminal.
            if cell.symbol().contains(is_unsafe) {
                let safe: String = cell.symbol().chars().filter(|c| !is_unsafe(*c)).collect();
                cell.set_symbol(if safe.is_empty() { " " } else { &safe });
            }
            if !self.colour {
                cell.fg = Color::Reset;
            }
        }
        if let Some(cursor) = cursor {
            frame.set_cursor_position(cursor);
        }
    }

    /// A long message grows upwards over the screen, so that its cause is never cut off.
    fn draw_message(&mut self, canvas: &mut Canvas, area: Rect) {
        let Some((text, style)) = &self.state.notices().message else {
            return;
        };
        let lines = wrap(text, area.width - 2, *style);
        let height = (lines.len() as u16).min(area.height / 2);
        let strip = Rect {
            y: area.bottom() - 1 - height,
            height,
            ..area
        };
        canvas.clear(strip);
        canvas.lines(
            Rect {
                x: 1,
                width: area.width - 2,
                ..strip
            },
            lines,
        );
    }

    fn draw_footer(&self, canvas: &mut Canvas, area: Rect) {
        let Some((screen, _)) = self.stack.last() else { return };
        let mut entries: Vec<(Action, &str, String)> = Vec::new();
        for binding in self
            .working()
            .into_iter()
            .filter(|binding| !binding.short.is_empty() && screen.advertised(binding.action, &self.state))
        {
            let key = match binding.keys[0] {
                "↓" => "↑↓",
                "→" => "←→",
                key => key,
            };
            let label = screen
                .label(binding.action, &self.state)
                .unwrap_or_else(|| binding.short.into());
            if entries.iter().all(|(action, ..)| *action != binding.action) {
                entries.push((binding.action, key, clean(&label).into_owned()));
            }
        }
        let width = |(_, key, label): &(Action, &str, String)| key.width() + label.width() + 3;
        while entries.iter().map(width).sum::<usize>() > area.width as usize + 1 {
            let Some(last) = entries
                .iter()
                .rposition(|(action, ..)| !matches!(action, Action::Help | Action::Quit))
            else {
                break;
            };
            entries.remove(last);
        }
        let mut x = area.x + 1;
        for entry in entries {
            let spot = Rect {
                x,
                width: width(&entry) as u16 - 2,
                ..area
            }
            .intersection(area);
            canvas.hits.push((spot, Hit::Action(entry.0)));
            canvas.line(
                spot,
                Line::from(vec![Span::styled(entry.1, theme::KEY), format!(" {}", entry.2).into()]),
            );
            x = spot.right() + 2;
        }
    }
}
