//! Key sequences through the real app, on a computer in memory.

mod breakage;
mod browser;
mod builds;
mod composing;
mod copying;
mod drafts;
mod editing;
mod entering;
mod factions;
mod finding;
mod history;
mod ideas;
mod identity;
mod importing;
mod importing_sheets;
mod map;
mod marks;
mod own_columns;
mod pages;
#[cfg(unix)]
mod panicking;
mod platforms;
mod printing;
mod random;
mod results;
mod safety;
mod saved_abilities;
#[cfg(unix)]
mod screens;
#[cfg_attr(not(unix), allow(dead_code, reason = "some steps serve only the snapshots"))]
mod steps;
mod table;
mod trouble;
mod typing;
mod unciv;
mod unciv_editing;
mod unciv_mod;
mod xcom;

use std::path::PathBuf;
use std::rc::Rc;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use serde_json::Value;

use super::event::{Event, Key, KeyCode, Modifier};
use super::screen::AppState;
use super::screen::Delivery;
use super::session::Session;
use super::shell::Shell;
use crate::testing::memory::Computer;

pub struct App<S = Session> {
    pub shell: Shell<S>,
    terminal: Terminal<TestBackend>,
    last_frame: Buffer,
    pub computer: Rc<Computer>,
    /// Each text that has gone to the clipboard.
    pub copied: Vec<String>,
    pub delivery: Delivery,
}

fn key(name: &str) -> Event {
    if let Some(letter) = name.strip_prefix("C-") {
        return Event::Key(Key {
            code: KeyCode::Char(letter.parse().unwrap()),
            modifier: Modifier::Ctrl,
        });
    }
    let code = match name {
        "ret" => KeyCode::Enter,
        "esc" => KeyCode::Esc,
        "tab" => KeyCode::Tab,
        "s-tab" => KeyCode::BackTab,
        "up" => KeyCode::Up,
        "down" => KeyCode::Down,
        "left" => KeyCode::Left,
        "right" => KeyCode::Right,
        "pgdn" => KeyCode::PageDown,
        "home" => KeyCode::Home,
        "end" => KeyCode::End,
        "bs" => KeyCode::Backspace,
        "f1" => KeyCode::F(1),
        letter => KeyCode::Char(letter.parse().unwrap()),
    };
    Event::Key(Key {
        code,
        modifier: Modifier::None,
    })
}

/// The events for typed text, in which `<ret>`, `<esc>`, `<C-s>` and the like are keys.
fn key_events(mut keys: &str) -> Vec<Event> {
    let mut events = Vec::new();
    while let Some(first) = keys.chars().next() {
        let named = keys.strip_prefix('<').and_then(|rest| rest.split_once('>'));
        let (name, rest) = named.unwrap_or(keys.split_at(first.len_utf8()));
        events.push(key(name));
        keys = rest;
    }
    events
}

impl App {
    pub fn empty() -> Self {
        App::on(Computer::new())
    }

    pub fn with(library: &str) -> Self {
        let computer = Computer::new();
        computer.put(computer.home().first_library().path, library);
        App::on(computer)
    }

    /// A window on a computer where another may be open.
    pub fn on(computer: Rc<Computer>) -> Self {
        let home = computer.home();
        App::showing(super::start(&home, &home.default_library(), None).unwrap(), computer)
    }

    pub fn second_window(&self) -> App {
        App::on(self.computer.clone())
    }

    /// Ends the app without a word, as a crash would, and starts it again.
    pub fn restart(self) -> Self {
        drop(self.shell);
        App::on(self.computer)
    }

    pub fn pass_hours(&mut self, hours: i64) -> &mut Self {
        self.computer.time.update(|time| time + hours * 3600);
        self
    }

    pub fn path(&self) -> PathBuf {
        self.shell.state.store.path.clone()
    }

    pub fn saved(&self) -> Value {
        serde_json::from_slice(&self.computer.bytes(self.path())).unwrap()
    }

    /// One field of each record in a list of the saved file.
    pub fn saved_column(&self, list: &str, key: &str) -> Vec<String> {
        let saved = self.saved();
        let records = saved[list].as_array().unwrap().iter();
        records
            .map(|record| record[key].as_str().unwrap_or_default().to_owned())
            .collect()
    }
}

impl<S: AppState> App<S> {
    pub fn showing(shell: Shell<S>, computer: Rc<Computer>) -> Self {
        let mut app = App {
            shell,
            terminal: Terminal::new(TestBackend::new(80, 24)).unwrap(),
            last_frame: Buffer::default(),
            copied: Vec::new(),
            delivery: Delivery::Confirmed,
            computer,
        };
        app.draw();
        app
    }

    fn draw(&mut self) {
        self.last_frame = self
            .terminal
            .draw(|frame| self.shell.draw(frame))
            .unwrap()
            .buffer
            .clone();
        if self.shell.after_draw() {
            self.draw();
        }
    }

    /// Events that arrive together share one frame, as in the real loop.
    pub fn burst(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        for event in events {
            if let Event::Resize(width, height) = event {
                self.terminal.backend_mut().resize(width, height);
            }
            self.shell.handle(event);
            self.shell.deliver(|text| {
                self.copied.push(text.to_owned());
                self.delivery
            });
        }
        self.draw();
        self
    }

    pub fn tick(&mut self) -> &mut Self {
        self.shell.tick();
        self.burst([])
    }

    pub fn send(&mut self, event: Event) -> &mut Self {
        self.burst([event])
    }

    /// Types slowly, with a frame after each key.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for event in key_events(keys) {
            self.send(event);
        }
        self
    }

    pub fn type_ahead(&mut self, keys: &str) -> &mut Self {
        self.burst(key_events(keys))
    }

    /// As a terminal that does not mark a paste delivers it.
    pub fn keys_without_a_pause(&mut self, keys: &str) -> &mut Self {
        let key_of = |event| match event {
            Event::Key(key) => Some(key),
            _ => None,
        };
        let keys: Vec<Key> = key_events(keys).into_iter().filter_map(key_of).collect();
        self.shell.handle_burst(&keys);
        self.burst([])
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.send(Event::Resize(width, height))
    }

    pub fn screen(&self) -> String {
        let buffer = &self.last_frame;
        let mut text = String::new();
        for row in buffer.content.chunks(usize::from(buffer.area.width).max(1)) {
            text.extend(row.iter().map(|cell| cell.symbol()));
            text.push('\n');
        }
        text
    }

    /// A click on the first place where the text shows now.
    #[track_caller]
    fn click_on(&self, text: &str) -> Event {
        for (row, line) in self.screen().lines().enumerate() {
            if let Some((before, _)) = line.split_once(text) {
                return Event::Click(before.chars().count() as u16, row as u16);
            }
        }
        panic!("{text:?} is not on screen:\n{}", self.screen());
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        assert!(
            self.screen().contains(text),
            "{text:?} is not on screen:\n{}",
            self.screen()
        );
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, text: &str) -> &mut Self {
        assert!(
            !self.screen().contains(text),
            "{text:?} is on screen:\n{}",
            self.screen()
        );
        self
    }
}
