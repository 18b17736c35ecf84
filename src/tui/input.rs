//! Reading the terminal's events, with the keys that come at once kept together.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossterm::event::{self, Event, KeyEvent, KeyEventKind, MouseButton, MouseEventKind};

use super::burst::{self, FEWEST_PASTED};

/// Between two keys of a paste. Two fingers are further apart than this.
const PAUSE: Duration = Duration::from_millis(3);
/// Not zero, with which crossterm would not even look at what it has read already.
const NO_PAUSE: Duration = Duration::from_micros(100);
/// A long paste comes in pieces.
const PAUSE_BETWEEN_PIECES: Duration = Duration::from_millis(50);

/// Set by the screen in front. Only then is a key held back for a moment, to see whether more follow.
pub static LETTERS_ARE_COMMANDS: AtomicBool = AtomicBool::new(true);

pub enum Input {
    Event(Event),
    Burst(Vec<KeyEvent>),
}

/// Windows reports releases and every move of the mouse.
fn is_of_use(event: &Event) -> bool {
    use MouseEventKind::{Down, ScrollDown, ScrollUp};
    match event {
        Event::Key(key) => key.kind != KeyEventKind::Release,
        Event::Mouse(mouse) => matches!(mouse.kind, Down(MouseButton::Left) | ScrollUp | ScrollDown),
        _ => true,
    }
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
    let mut other = None;
    while other.is_none() && (keys.is_empty() || event::poll(longest_pause(keys.len()))?) {
        match event::read()? {
            event if !is_of_use(&event) => {}
            Event::Key(key) if burst::character(&key).is_some() => keys.push(key),
            event => other = Some(Input::Event(event)),
        }
    }
    let mut inputs = Vec::new();
    if !keys.is_empty() {
        inputs.push(Input::Burst(keys));
    }
    inputs.extend(other);
    Ok(inputs)
}
