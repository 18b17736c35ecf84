//! The way to the user's clipboard, which depends on where Kitsmith runs.

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crossterm::clipboard::CopyToClipboard;

use super::is_set;
use crate::tui::screen::Delivery;

/// For a helper whose display does not answer.
const PATIENCE: Duration = Duration::from_secs(2);

/// Whether the program took the text and ended well. The text is never an argument.
fn pipe_into(program: &str, arguments: &[&str], text: &str) -> bool {
    let mut command = Command::new(program);
    command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    // X11 and Wayland helpers stay behind to hold the text, and must outlive the terminal.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let Ok(mut child) = command.spawn() else { return false };
    if let Some(mut input) = child.stdin.take() {
        let text = text.to_owned();
        std::thread::spawn(move || input.write_all(text.as_bytes()));
    }
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        match child.try_wait() {
            Ok(None) => std::thread::sleep(Duration::from_millis(1)),
            Ok(Some(status)) => return status.success(),
            Err(_) => break,
        }
    }
    let _ = child.kill().and_then(|()| child.wait());
    false
}

#[cfg(windows)]
fn to_the_system(text: &str) -> bool {
    arboard::Clipboard::new()
        .and_then(|mut clipboard| clipboard.set_text(text))
        .is_ok()
}

/// `pbcopy` reads its input in the locale's encoding, which need not be UTF-8.
#[cfg(target_os = "macos")]
fn to_the_system(text: &str) -> bool {
    pipe_into("env", &["LC_ALL=en_US.UTF-8", "pbcopy"], text)
}

/// Through helpers, since the crates for X11 and Wayland would lengthen every build.
#[cfg(not(any(windows, target_os = "macos")))]
fn to_the_system(text: &str) -> bool {
    if is_set("WAYLAND_DISPLAY") && pipe_into("wl-copy", &["--type", "text/plain;charset=utf-8"], text) {
        return true;
    }
    is_set("DISPLAY") && to_x11(text)
}

fn to_x11(text: &str) -> bool {
    pipe_into("xclip", &["-selection", "clipboard"], text) || pipe_into("xsel", &["--clipboard", "--input"], text)
}

/// `ssh -X` names a display such as `localhost:10.0`, which leads to the user's desktop. The machine's own is `:0`.
fn is_display_forwarded() -> bool {
    let display = std::env::var("DISPLAY").unwrap_or_default();
    match display.rsplit_once(':') {
        Some((host, _)) => !host.is_empty() && host != "unix" && !host.starts_with('/'),
        None => false,
    }
}

/// tmux drops a program's OSC 52 unless it is set up for that, but with `-w` sends its own. Before 3.2 it has no `-w`.
fn to_tmux(text: &str) -> bool {
    pipe_into("tmux", &["load-buffer", "-w", "-"], text) || pipe_into("tmux", &["load-buffer", "-"], text)
}

pub fn copy(text: &str) -> Delivery {
    // The clipboard of the machine at the far end is not the user's.
    let is_remote = is_set("SSH_TTY") || is_set("SSH_CONNECTION");
    let is_copied = if is_remote {
        is_display_forwarded() && to_x11(text)
    } else {
        to_the_system(text)
    };
    if is_copied {
        return Delivery::Confirmed;
    }
    if is_set("TMUX") && to_tmux(text) {
        return Delivery::Unconfirmed("It is in tmux's buffer; not every terminal passes that on.");
    }
    // A terminal without the means to copy is no reason to stop: the text is on screen too.
    let _ = crossterm::execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text));
    Delivery::Unconfirmed(if is_remote || cfg!(any(windows, target_os = "macos")) {
        "Your terminal's settings may have to allow it."
    } else {
        "To be sure of it, install wl-clipboard or xclip."
    })
}
