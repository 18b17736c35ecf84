//! A sign of life for anything that turns out to be slow: a huge file, a slow disk, a lock that another process holds.
//!
//! Work is marked as it begins and ends, and a thread that otherwise sleeps counts the seconds on standard error.

use std::io::{self, Write};
use std::sync::{Condvar, Mutex, Once};
use std::time::{Duration, Instant};

use crossterm::terminal::{Clear, ClearType};
use crossterm::{cursor, execute, style::Print};

const PATIENCE: Duration = Duration::from_millis(400);

/// Where the sign goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Spot {
    AtCursor,
    OverFooter,
}

struct Work {
    since: Instant,
    spot: Spot,
    shown: bool,
}

static WORK: Mutex<Option<Work>> = Mutex::new(None);
static BEGUN: Condvar = Condvar::new();

fn watch() -> Option<()> {
    loop {
        drop(BEGUN.wait_while(WORK.lock().ok()?, |work| work.is_none()));
        // A plain sleep, so that the keys which come meanwhile do not each wake this thread.
        std::thread::sleep(PATIENCE / 2);
        let mut guard = WORK.lock().ok()?;
        if let Some(work) = guard.as_mut().filter(|work| work.since.elapsed() >= PATIENCE) {
            work.shown = true;
            let text = format!("\r Working… {:.1} s", work.since.elapsed().as_secs_f32());
            if work.spot == Spot::OverFooter {
                let _ = execute!(io::stderr(), cursor::MoveTo(0, 9998));
            }
            let _ = execute!(io::stderr(), Print(text), Clear(ClearType::UntilNewLine));
        }
    }
}

pub fn begin(spot: Spot) {
    static WATCHER: Once = Once::new();
    if let Ok(mut work) = WORK.lock() {
        // Keys that wait behind a slow one are part of the same work, so that `end` knows that the sign was shown.
        work.get_or_insert_with(|| Work {
            since: Instant::now(),
            spot,
            shown: false,
        });
    }
    WATCHER.call_once(|| drop(std::thread::spawn(watch)));
    BEGUN.notify_one();
}

/// True if the sign was shown, in which case its line has been wiped.
pub fn end() -> bool {
    let shown = WORK
        .lock()
        .ok()
        .and_then(|mut work| work.take())
        .is_some_and(|work| work.shown);
    if shown {
        let _ = execute!(io::stderr(), Print("\r"), Clear(ClearType::CurrentLine)).and_then(|()| io::stderr().flush());
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_behind_a_slow_one_does_not_hide_that_the_sign_was_shown() {
        begin(Spot::OverFooter);
        WORK.lock().unwrap().as_mut().unwrap().shown = true;
        begin(Spot::OverFooter);
        assert!(end());
        assert!(!end());
    }
}
