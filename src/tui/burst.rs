//! Telling a paste from typing, where the terminal sends both as keys. Windows always does.

use super::event::{Event, Key, KeyCode, Modifier};
use crate::notation::code;

/// No hand types this many keys without a pause. On Unix a slow connection or a script may deliver a few at once,
/// and a real paste comes marked as one.
pub const FEWEST_PASTED: usize = if cfg!(windows) { 3 } else { 8 };
/// Nor are this many ever typed ahead.
const MOST_TYPED_AHEAD: usize = 200;

/// The character that the key would be in a pasted text.
pub fn character(key: &Key) -> Option<char> {
    match key.code {
        // A line feed arrives as Ctrl-J, or on Windows as Ctrl-Enter.
        KeyCode::Char('j') | KeyCode::Enter if key.modifier == Modifier::Ctrl => Some('\n'),
        _ if key.modifier != Modifier::None => None,
        KeyCode::Enter => Some('\r'),
        KeyCode::Tab => Some('\t'),
        KeyCode::Char(c) => Some(c),
        _ => None,
    }
}

pub fn as_paste(keys: &[Key]) -> Event {
    Event::Paste(keys.iter().filter_map(character).collect())
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Burst {
    Typed,
    /// It may have been typed ahead into a field, but must not run as commands.
    Doubtful,
    Pasted,
}

impl Burst {
    /// For keys that came with no pause between them.
    pub fn of(keys: &[Key]) -> Burst {
        let is_one_key_held = keys.windows(2).all(|pair| pair[0].code == pair[1].code);
        if keys.len() < FEWEST_PASTED || is_one_key_held {
            return Burst::Typed;
        }
        let text: String = keys.iter().filter_map(character).collect();
        let has_cells = text.trim().contains('\t') && text.trim().contains(['\r', '\n']);
        if cfg!(windows) || keys.len() > MOST_TYPED_AHEAD || has_cells || code::is_in(&text) {
            Burst::Pasted
        } else {
            Burst::Doubtful
        }
    }
}
