//! The window that Windows opens for a double click. It closes with the program, and takes any message with it.

use std::io::{self, IsTerminal};

use crossterm::event::{self, Event, KeyEventKind};
use crossterm::{cursor, terminal};

/// Must be asked before anything is printed. A shell has shown its prompt, so only a new window has its cursor in the
/// corner. Counting the console's processes would be exact, but needs `unsafe`.
pub fn closes_on_exit() -> bool {
    cfg!(windows) && io::stdin().is_terminal() && io::stderr().is_terminal() && matches!(cursor::position(), Ok((0, 0)))
}

/// If the app has run, its input thread is still reading, and takes one key first.
pub fn wait_for_key() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    loop {
        // The Enter that started the program may be released only now.
        if let Event::Key(key) = event::read()?
            && key.kind == KeyEventKind::Press
        {
            return terminal::disable_raw_mode();
        }
    }
}
