//! Key sequences through the real app, on a real data directory.

mod builds;
mod composing;
mod entering;
#[cfg(unix)]
mod panicking;
mod random;
mod safety;
#[cfg(target_os = "linux")]
mod screens;
mod steps;
mod unciv;
mod workbench;

use std::path::PathBuf;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use serde_json::Value;
use tempfile::TempDir;

use super::screen::Host;
use super::session::Session;
use super::shell::Shell;
use crate::store::Home;

pub struct App<S = Session> {
    pub shell: Shell<S>,
    terminal: Terminal<TestBackend>,
    pub folder: std::rc::Rc<TempDir>,
}

fn key(name: &str) -> Event {
    let plain = |code| Event::Key(KeyEvent::new(code, KeyModifiers::NONE));
    match (name, name.strip_prefix("C-")) {
        (_, Some(letter)) => Event::Key(KeyEvent::new(
            KeyCode::Char(letter.chars().next().unwrap()),
            KeyModifiers::CONTROL,
        )),
        ("ret", _) => plain(KeyCode::Enter),
        ("esc", _) => plain(KeyCode::Esc),
        ("tab", _) => plain(KeyCode::Tab),
        ("up", _) => plain(KeyCode::Up),
        ("down", _) => plain(KeyCode::Down),
        ("left", _) => plain(KeyCode::Left),
        ("right", _) => plain(KeyCode::Right),
        ("pgdn", _) => plain(KeyCode::PageDown),
        ("bs", _) => plain(KeyCode::Backspace),
        ("f1", _) => plain(KeyCode::F(1)),
        _ => plain(KeyCode::Char(name.parse().unwrap())),
    }
}

/// Where snapshots are compared its path has a fixed length, since screens show it.
pub fn data_folder() -> TempDir {
    if cfg!(target_os = "linux") {
        TempDir::new_in("/tmp")
    } else {
        TempDir::new()
    }
    .unwrap()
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
    pub fn on(folder: std::rc::Rc<TempDir>) -> Self {
        let home = Home::at(folder.path());
        App::showing(super::start(&home, &home.default_library()).unwrap(), folder)
    }

    /// Ends the app without a word, as a crash would, and starts it again.
    pub fn restart(self) -> Self {
        drop(self.shell);
        App::on(self.folder)
    }

    pub fn path(&self) -> PathBuf {
        self.shell.state.store.path.clone()
    }

    pub fn saved(&self) -> Value {
        serde_json::from_slice(&std::fs::read(self.path()).unwrap()).unwrap()
    }
}

impl<S: Host> App<S> {
    pub fn showing(mut shell: Shell<S>, folder: std::rc::Rc<TempDir>) -> Self {
        // Whatever NO_COLOR says where the tests run.
        shell.colour = true;
        let mut app = App {
            shell,
            terminal: Terminal::new(TestBackend::new(80, 24)).unwrap(),
            folder,
        };
        app.draw();
        app
    }

    fn draw(&mut self) {
        self.terminal.draw(|frame| self.shell.draw(frame)).unwrap();
        if self.shell.after_draw() {
            self.draw();
        }
    }

    pub fn send(&mut self, event: Event) -> &mut Self {
        self.shell.handle(event);
        self.draw();
        self
    }

    /// Types text; `<ret>`, `<esc>`, `<C-s>` and the like are keys.
    pub fn keys(&mut self, mut keys: &str) -> &mut Self {
        while let Some(first) = keys.chars().next() {
            let (name, rest) = match keys.strip_prefix('<').and_then(|rest| rest.split_once('>')) {
                Some(named) => named,
                None => keys.split_at(first.len_utf8()),
            };
            self.send(key(name));
            keys = rest;
        }
        self
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.terminal.backend_mut().resize(width, height);
        self.send(Event::Resize(width, height))
    }

    pub fn screen(&self) -> String {
        let buffer = self.terminal.backend().buffer();
        let row = |cells: &[ratatui::buffer::Cell]| cells.iter().map(|cell| cell.symbol()).collect::<String>() + "\n";
        buffer
            .content
            .chunks(usize::from(buffer.area.width).max(1))
            .map(row)
            .collect()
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
