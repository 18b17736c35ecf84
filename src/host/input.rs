//! Reading the terminal's events, with the keys that come at once kept together.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossterm::event::{self, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};

use crate::tui::burst::{self, FEWEST_PASTED};
use crate::tui::event::{Event, Key, KeyCode, Modifier};

/// Between two keys of a paste. Two fingers are further apart than this.
const PAUSE: Duration = Duration::from_millis(3);
/// Not zero, with which crossterm would not even look at what it has read already. It spins for this long.
const NO_PAUSE: Duration = Duration::from_micros(10);
/// A long paste comes in pieces.
const PAUSE_BETWEEN_PIECES: Duration = Duration::from_millis(50);

/// Set by the screen in front. Only then is a key held back for a moment, to see whether more follow.
pub static LETTERS_ARE_COMMANDS: AtomicBool = AtomicBool::new(true);

pub enum Input {
    Event(Event),
    Burst(Vec<Key>),
}

fn key_of(key: KeyEvent) -> Option<Key> {
    let code = match key.code {
        event::KeyCode::Char(character) => KeyCode::Char(character),
        event::KeyCode::F(number) => KeyCode::F(number),
        event::KeyCode::Enter => KeyCode::Enter,
        event::KeyCode::Esc => KeyCode::Esc,
        event::KeyCode::Tab => KeyCode::Tab,
        event::KeyCode::BackTab => KeyCode::BackTab,
        event::KeyCode::Backspace => KeyCode::Backspace,
        event::KeyCode::Delete => KeyCode::Delete,
        event::KeyCode::Up => KeyCode::Up,
        event::KeyCode::Down => KeyCode::Down,
        event::KeyCode::Left => KeyCode::Left,
        event::KeyCode::Right => KeyCode::Right,
        event::KeyCode::PageUp => KeyCode::PageUp,
        event::KeyCode::PageDown => KeyCode::PageDown,
        event::KeyCode::Home => KeyCode::Home,
        event::KeyCode::End => KeyCode::End,
        _ => return None,
    };
    let modifier = match key.modifiers - KeyModifiers::SHIFT {
        KeyModifiers::CONTROL => Modifier::Ctrl,
        KeyModifiers::ALT | KeyModifiers::META => Modifier::Alt,
        // Windows reports AltGr as Ctrl and Alt together.
        _ => Modifier::None,
    };
    Some(Key { code, modifier })
}

/// `None` for what is of no use. Windows reports releases, and every move of the mouse.
pub fn translate(event: event::Event) -> Option<Event> {
    match event {
        event::Event::Key(key) if key.kind != KeyEventKind::Release => key_of(key).map(Event::Key),
        event::Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => Some(Event::Click(mouse.column, mouse.row)),
            MouseEventKind::ScrollUp => Some(Event::WheelUp),
            MouseEventKind::ScrollDown => Some(Event::WheelDown),
            _ => None,
        },
        event::Event::Paste(text) => Some(Event::Paste(text)),
        event::Event::Resize(width, height) => Some(Event::Resize(width, height)),
        event::Event::FocusGained => Some(Event::FocusGained),
        _ => None,
    }
}

/// tmux holds Esc back for half a second, and passes it on with the next key as one key with Alt. This takes the Alt
/// off such a key, and says whether it did. Only a text field has a use for Alt.
fn take_escape(event: &mut event::Event, letters_are_commands: bool) -> bool {
    use event::KeyCode::{Backspace, Char, Left, Right};
    let event::Event::Key(key) = event else { return false };
    let is_for_a_text = key.modifiers == KeyModifiers::ALT
        && matches!(key.code, Char('b' | 'd' | 'f') | Left | Right | Backspace)
        && !letters_are_commands;
    if cfg!(windows) || !key.modifiers.contains(KeyModifiers::ALT) || is_for_a_text {
        return false;
    }
    key.modifiers -= KeyModifiers::ALT;
    true
}

fn longest_pause(keys_so_far: usize) -> Duration {
    if keys_so_far >= FEWEST_PASTED {
        PAUSE_BETWEEN_PIECES
    } else if cfg!(windows) || LETTERS_ARE_COMMANDS.load(Ordering::Relaxed) {
        PAUSE
    } else {
        NO_PAUSE
    }
}

/// Waits for input, and returns all that belongs together.
pub fn next() -> io::Result<Vec<Input>> {
    let mut keys = Vec::new();
    let mut others = Vec::new();
    while others.is_empty() && (keys.is_empty() || event::poll(longest_pause(keys.len()))?) {
        let mut event = event::read()?;
        if take_escape(&mut event, LETTERS_ARE_COMMANDS.load(Ordering::Relaxed)) {
            others.push(Event::Key(Key {
                code: KeyCode::Esc,
                modifier: Modifier::None,
            }));
        }
        match translate(event) {
            Some(Event::Key(key)) if others.is_empty() && burst::character(&key).is_some() => keys.push(key),
            event => others.extend(event),
        }
    }
    let mut inputs = Vec::new();
    if !keys.is_empty() {
        inputs.push(Input::Burst(keys));
    }
    inputs.extend(others.into_iter().map(Input::Event));
    Ok(inputs)
}
