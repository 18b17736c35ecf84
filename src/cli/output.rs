//! Standard output and standard error. Users' text is made harmless here, on its way to a terminal.

use std::io::{self, IsTerminal, Write};

use serde::Serialize;

use super::{Failure, Outcome};
use crate::model::text::clean;
use crate::notation;

/// Writes text that is already safe. A reader that has gone away is no failure.
pub fn raw(text: impl AsRef<[u8]>) -> Outcome {
    crate::host::busy::end();
    let mut out = io::stdout().lock();
    match out.write_all(text.as_ref()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Unusable(format!("Cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn lines<S: AsRef<str>>(lines: impl IntoIterator<Item = S>) -> Outcome {
    raw(lines
        .into_iter()
        .map(|line| clean(line.as_ref()).into_owned() + "\n")
        .collect::<String>())
}

/// Text that is to reach a file as exactly as it can. A pipe may end in a terminal too, so no control character
/// passes but tabs and line ends.
pub fn document(text: &str) -> Outcome {
    if io::stdout().is_terminal() {
        return lines(text.lines());
    }
    let is_control = |c: char| c.is_control() && !matches!(c, '\t' | '\n');
    let parts: Vec<String> = text
        .split("\r\n")
        .map(|part| part.replace(is_control, "\u{fffd}"))
        .collect();
    let safe = parts.join("\r\n");
    if safe != text {
        tell("note: a control character is printed as \u{fffd}.");
    }
    raw(safe)
}

pub fn json(value: &impl Serialize) -> Outcome {
    json_text(&notation::json::pretty(value))
}

pub fn json_text(text: &str) -> Outcome {
    raw(notation::json::escape_unsafe(text))
}

/// A message for the user rather than a result.
pub fn tell(message: &str) {
    crate::host::busy::end();
    for line in message.lines() {
        // With standard error closed there is nobody left to tell.
        let _ = writeln!(io::stderr(), "{}", clean(line));
    }
}

pub fn has_colour() -> bool {
    // The old Windows console acts on escapes only once it has been asked to, which this does.
    #[cfg(windows)]
    if !crossterm::ansi_support::supports_ansi() {
        return false;
    }
    io::stdout().is_terminal() && !crate::host::no_colour() && !crate::host::is_dumb()
}

/// A file's change, as `diff -u` prints it.
pub fn diff(path: &std::path::Path, before: &str, after: &str) -> Outcome {
    // The shortest diff takes quadratic time; past this a longer one will do.
    let patience = std::time::Duration::from_secs(1);
    let lines = similar::TextDiff::configure()
        .timeout(patience)
        .diff_lines(before, after);
    let name = path.display().to_string();
    document(&lines.unified_diff().context_radius(1).header(&name, &name).to_string())
}
