//! The web page: the same app over files in memory. Its script, in `web/src`, feeds it events, draws its output, and
//! copies the files that change into the browser's storage.

mod backend;

use std::path::Path;
use std::rc::Rc;

use js_sys::Date;
use ratatui::Terminal;
use ratatui::layout::Size;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use self::backend::EscapeBackend;
use crate::store::clock::Clock;
use crate::store::memory::{DATA, MemoryStorage};
use crate::store::storage::WriteMode;
use crate::store::{Home, Storage};
use crate::tui::browser::{self, Browser, Purpose};
use crate::tui::event::{Event, Key, KeyCode, Modifier};
use crate::tui::keys::Action;
use crate::tui::screen::{AppState, Delivery, Nav};
use crate::tui::session::Session;
use crate::tui::shell::Shell;

struct BrowserClock;

impl Clock for BrowserClock {
    fn now(&self) -> i64 {
        (Date::now() / 1000.0) as i64
    }

    fn utc_offset(&self, time: i64) -> i64 {
        let minutes_behind = Date::new(&JsValue::from_f64(time as f64 * 1000.0)).get_timezone_offset();
        -60 * minutes_behind as i64
    }
}

/// A file to store, or with no bytes to remove.
#[wasm_bindgen(getter_with_clone)]
pub struct StoredFile {
    pub path: String,
    pub bytes: Option<Vec<u8>>,
    /// Whether the next frame may say that it is saved.
    pub is_awaited: bool,
}

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum RequestKind {
    ChooseImport,
    ChoosePatch,
    ChoosePicture,
    ChooseLibrary,
    Download,
    SaveFile,
    EraseEverything,
}

/// The name and the bytes are those of a download.
#[wasm_bindgen(getter_with_clone)]
pub struct Request {
    pub kind: RequestKind,
    pub name: String,
    pub bytes: Vec<u8>,
}

/// The data directory, while it is being filled from the browser's storage.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files(Rc<MemoryStorage>);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Files {
        Files::default()
    }

    pub fn add(&self, path: &str, bytes: &[u8]) {
        // Only a path that is both a file and a folder fails, and none was stored.
        let _ = self.0.replace(Path::new(path), bytes, WriteMode::Private);
    }
}

/// `name` is a keyboard event's `key`.
fn key_code(name: &str, has_shift: bool) -> Option<KeyCode> {
    Some(match name {
        "Enter" => KeyCode::Enter,
        "Escape" => KeyCode::Esc,
        "Tab" if has_shift => KeyCode::BackTab,
        "Tab" => KeyCode::Tab,
        "Backspace" => KeyCode::Backspace,
        "Delete" => KeyCode::Delete,
        "ArrowUp" => KeyCode::Up,
        "ArrowDown" => KeyCode::Down,
        "ArrowLeft" => KeyCode::Left,
        "ArrowRight" => KeyCode::Right,
        "PageUp" => KeyCode::PageUp,
        "PageDown" => KeyCode::PageDown,
        "Home" => KeyCode::Home,
        "End" => KeyCode::End,
        "F1" => KeyCode::F(1),
        _ => KeyCode::Char(name.parse().ok()?),
    })
}

#[wasm_bindgen]
pub struct App {
    shell: Shell<Session>,
    terminal: Terminal<EscapeBackend>,
    storage: Rc<MemoryStorage>,
}

#[wasm_bindgen]
impl App {
    /// `region` is the country of the user's language, such as `TR`.
    #[wasm_bindgen(constructor)]
    pub fn new(Files(storage): Files, region: Option<String>) -> Result<App, String> {
        storage.take_changes();
        let mut home = Home::open(Path::new(DATA), storage.clone(), Rc::new(BrowserClock));
        home.region = region;
        let started = crate::tui::start(&home, &home.default_library(), Some(Browser::default()));
        let Ok(terminal) = Terminal::new(EscapeBackend::default());
        Ok(App {
            shell: started.map_err(|error| error.to_string())?,
            terminal,
            storage,
        })
    }

    pub fn key(&mut self, name: &str, has_ctrl: bool, has_alt: bool, has_shift: bool) {
        let modifier = match (has_ctrl, has_alt) {
            (true, _) => Modifier::Ctrl,
            (false, true) => Modifier::Alt,
            (false, false) => Modifier::None,
        };
        if let Some(code) = key_code(name, has_shift) {
            self.shell.handle(Event::Key(Key { code, modifier }));
        }
    }

    /// One character is a key. More come from an input method, and are text whatever the screen.
    pub fn typed(&mut self, text: &str) {
        match text.parse() {
            Ok(character) => self.shell.handle(Event::Key(Key {
                code: KeyCode::Char(character),
                modifier: Modifier::None,
            })),
            Err(_) => self.paste(text),
        }
    }

    pub fn paste(&mut self, text: &str) {
        self.shell.handle(Event::Paste(text.to_owned()));
    }

    pub fn click(&mut self, column: u16, row: u16) {
        self.shell.handle(Event::Click(column, row));
    }

    pub fn wheel(&mut self, is_down: bool) {
        self.shell
            .handle(if is_down { Event::WheelDown } else { Event::WheelUp });
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.terminal.backend_mut().size = Size::new(columns, rows);
        self.shell.handle(Event::Resize(columns, rows));
    }

    /// The escape sequences for the next frame.
    pub fn draw(&mut self) -> String {
        let Ok(_) = self.terminal.draw(|frame| self.shell.draw(frame));
        std::mem::take(&mut self.terminal.backend_mut().output)
    }

    /// The work that waits for a frame, such as keeping a draft. True if there is something new to draw.
    pub fn after_draw(&mut self) -> bool {
        self.shell.after_draw()
    }

    pub fn take_changes(&mut self) -> Vec<StoredFile> {
        let mut changes = Vec::new();
        for (path, is_awaited) in self.storage.take_changes() {
            let storage: &dyn Storage = &*self.storage;
            if path.starts_with(DATA) {
                changes.push(StoredFile {
                    bytes: storage.read_at_most(&path, u32::MAX.into()).ok(),
                    path: path.display().to_string(),
                    is_awaited,
                });
            }
        }
        changes
    }

    pub fn take_request(&mut self) -> Option<Request> {
        let (kind, name, bytes) = match self.shell.state.browser.as_mut()?.requests.pop()? {
            browser::Request::Download { name, bytes } => (RequestKind::Download, name, bytes),
            browser::Request::ChooseFile(Purpose::Import) => (RequestKind::ChooseImport, String::new(), Vec::new()),
            browser::Request::ChooseFile(Purpose::Patch) => (RequestKind::ChoosePatch, String::new(), Vec::new()),
            browser::Request::ChooseFile(Purpose::Picture) => (RequestKind::ChoosePicture, String::new(), Vec::new()),
            browser::Request::ChooseFile(Purpose::Open) => (RequestKind::ChooseLibrary, String::new(), Vec::new()),
            browser::Request::SaveFile => (RequestKind::SaveFile, String::new(), Vec::new()),
            browser::Request::EraseEverything => (RequestKind::EraseEverything, String::new(), Vec::new()),
        };
        Some(Request { kind, name, bytes })
    }

    /// False if it was refused.
    pub fn take_file(&mut self, kind: RequestKind, name: &str, bytes: &[u8]) -> bool {
        let purpose = match kind {
            RequestKind::ChooseLibrary => Purpose::Open,
            RequestKind::ChoosePatch => Purpose::Patch,
            RequestKind::ChoosePicture => Purpose::Picture,
            _ => Purpose::Import,
        };
        let next = self.shell.state.take_file(purpose, name, bytes);
        let is_taken = next.is_ok();
        let next = next.unwrap_or_else(|reason| self.shell.state.refuse(reason));
        self.shell.go(next);
        is_taken
    }

    pub fn text_to_copy(&mut self) -> Option<String> {
        self.shell.state.notices.text_to_copy().map(String::from)
    }

    pub fn copied(&mut self, has_arrived: bool) {
        self.shell.deliver(|_| {
            if has_arrived {
                Delivery::Confirmed
            } else {
                Delivery::Unconfirmed("This browser does not let the page use the clipboard.")
            }
        });
    }

    /// Tells the open library from the others.
    pub fn library_path(&self) -> String {
        self.shell.state.store.path.display().to_string()
    }

    /// The browser replaces any character that a file's name may not have.
    pub fn library_file_name(&self) -> String {
        format!("{}.json", self.shell.state.store.name())
    }

    pub fn library_bytes(&self) -> Option<Vec<u8>> {
        let store = &self.shell.state.store;
        store.home.storage.read(&store.path).ok()
    }

    pub fn has_changes_to_save(&self) -> bool {
        self.shell
            .state
            .browser
            .as_ref()
            .is_some_and(Browser::has_changes_to_save)
    }

    /// Of any library, or a text that is being typed.
    pub fn has_work_in_no_file(&self) -> bool {
        !self.shell.state.work_in_no_file().is_empty() || !self.shell.letters_are_commands()
    }

    pub fn is_as_last_saved(&self, bytes: &[u8]) -> bool {
        self.shell.state.is_as_last_saved(bytes)
    }

    pub fn note_in_file(&mut self, name: &str, bytes: Option<Vec<u8>>) {
        if let Err(error) = self.shell.state.note_in_file(name, bytes.as_deref()) {
            self.complain(&error.to_string());
        }
        self.shell.go(Nav::Stay);
    }

    /// How the last write to the browser's storage went. With `tells`, a failure takes the place of whatever the app
    /// was to say.
    pub fn note_stored(&mut self, failure: Option<String>, tells: bool) {
        if let Some(browser) = &mut self.shell.state.browser {
            browser.has_storage_failed = failure.is_some();
        }
        if let Some(cause) = failure
            && tells
        {
            let key = Action::SaveFile.key();
            self.complain(&format!(
                "Not saved: {cause}. Your work is only in this tab. {key} on the list saves it as a file."
            ));
        }
    }

    pub fn add_to_message(&mut self, text: &str) {
        self.shell.state.notices.add(text);
    }

    pub fn say(&mut self, text: &str) {
        self.shell.state.notices.say(text);
    }

    pub fn complain(&mut self, text: &str) {
        self.shell.state.notices.complain(text);
    }
}
