//! Key sequences through the real app, on a real data directory.

mod breakage;
mod builds;
mod composing;
mod drafts;
mod entering;
mod finding;
mod history;
mod ideas;
mod identity;
mod importing;
mod map;
mod pages;
#[cfg(unix)]
mod panicking;
mod platforms;
mod random;
mod safety;
mod saved_abilities;
#[cfg(target_os = "linux")]
mod screens;
#[cfg_attr(
    not(target_os = "linux"),
    allow(dead_code, reason = "some steps serve only the snapshots")
)]
mod steps;
mod table;
mod trouble;
mod unciv;
mod unciv_mod;
mod workbench;
mod xcom;

use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use serde_json::Value;
use tempfile::TempDir;

use super::clipboard::Delivery;
use super::screen::Host;
use super::session::Session;
use super::shell::Shell;
use crate::store::Home;
use crate::store::clock::Clock;

thread_local! {
    /// The time for every window of one test. It starts at 09:30 on 14 March 2024, and moves only when told to.
    static NOW: Rc<Cell<i64>> = Rc::new(Cell::new(1_710_408_600));
}

/// Stands for the random end of the temporary folder's name. It is as long, so that no line breaks differently.
const MASK: &str = "XXXXXX";

pub struct App<S = Session> {
    pub shell: Shell<S>,
    terminal: Terminal<TestBackend>,
    last_frame: Buffer,
    pub folder: Rc<TempDir>,
    /// Each text that has gone to the clipboard.
    pub copied: Vec<String>,
    pub delivery: Delivery,
}

fn key(name: &str) -> Event {
    if let Some(letter) = name.strip_prefix("C-") {
        return Event::Key(KeyEvent::new(
            KeyCode::Char(letter.parse().unwrap()),
            KeyModifiers::CONTROL,
        ));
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
        "end" => KeyCode::End,
        "bs" => KeyCode::Backspace,
        "f1" => KeyCode::F(1),
        letter => KeyCode::Char(letter.parse().unwrap()),
    };
    Event::Key(KeyEvent::new(code, KeyModifiers::NONE))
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

fn mouse_event(kind: MouseEventKind, column: u16, row: u16) -> Event {
    Event::Mouse(MouseEvent {
        kind,
        column,
        row,
        modifiers: KeyModifiers::NONE,
    })
}

fn click_at(column: u16, row: u16) -> Event {
    mouse_event(MouseEventKind::Down(MouseButton::Left), column, row)
}

/// Where snapshots are compared its path has a fixed length, since screens show it.
pub fn data_folder() -> TempDir {
    let parent = if cfg!(target_os = "linux") {
        "/tmp".into()
    } else {
        std::env::temp_dir()
    };
    TempDir::new_in(parent).unwrap()
}

impl App {
    pub fn empty() -> Self {
        App::on(data_folder().into())
    }

    pub fn with(library: &str) -> Self {
        let folder = data_folder();
        let path = Home::at(folder.path()).first_library().path;
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, library).unwrap();
        App::on(folder.into())
    }

    /// A window on a data directory that another may have open.
    pub fn on(folder: Rc<TempDir>) -> Self {
        let mut home = Home::at(folder.path());
        home.clock = Clock::set_by(NOW.with(Rc::clone));
        let mut shell = super::start(&home, &home.default_library()).unwrap();
        shell.state.working_folder = folder.path().to_owned();
        App::showing(shell, folder)
    }

    pub fn second_window(&self) -> App {
        App::on(self.folder.clone())
    }

    /// Ends the app without a word, as a crash would, and starts it again.
    pub fn restart(self) -> Self {
        drop(self.shell);
        App::on(self.folder)
    }

    pub fn pass_hours(&mut self, hours: i64) -> &mut Self {
        NOW.with(|now| now.set(now.get() + hours * 3600));
        self
    }

    pub fn path(&self) -> PathBuf {
        self.shell.state.store.path.clone()
    }

    pub fn saved(&self) -> Value {
        serde_json::from_slice(&std::fs::read(self.path()).unwrap()).unwrap()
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

impl<S: Host> App<S> {
    pub fn showing(mut shell: Shell<S>, folder: Rc<TempDir>) -> Self {
        // Whatever NO_COLOR says where the tests run.
        shell.colour = true;
        let mut app = App {
            shell,
            terminal: Terminal::new(TestBackend::new(80, 24)).unwrap(),
            last_frame: Buffer::default(),
            copied: Vec::new(),
            delivery: Delivery::Confirmed,
            folder,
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
        let keys: Vec<KeyEvent> = key_events(keys).iter().filter_map(Event::as_key_event).collect();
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

    /// The screen, the same whichever temporary folder the app is in.
    fn masked_screen(&self) -> String {
        let folder = self.folder.path().display().to_string();
        self.screen().replace(&folder[folder.len() - MASK.len()..], MASK)
    }

    /// A click on the first place where the text shows now.
    #[track_caller]
    fn click_on(&self, text: &str) -> Event {
        for (row, line) in self.screen().lines().enumerate() {
            if let Some((before, _)) = line.split_once(text) {
                return click_at(before.chars().count() as u16, row as u16);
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
