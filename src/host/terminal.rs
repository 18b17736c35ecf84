//! The real terminal: set-up, the blocking loop, signals, and putting everything back.
//!
//! Input and signals have threads of their own and the loop blocks on a channel, so an idle app never
//! wakes, and a hang-up (after which crossterm's reader spins) still ends it.

use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use crossterm::event;
use crossterm::{cursor, execute, terminal};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::input::{self, Input, LETTERS_ARE_COMMANDS};
use super::{busy, clipboard};
use crate::tui::screen::AppState;
use crate::tui::shell::{Request, Shell};

enum Message {
    Input(Input),
    Tick,
    /// End with this exit status.
    Stop(i32),
    #[cfg(unix)]
    Resumed,
}

const HUNG_UP: i32 = 129;
/// How often a screen that waits looks again.
const TICK: Duration = Duration::from_millis(100);

fn take_the_mouse(is_taken: bool) -> io::Result<()> {
    match is_taken {
        false => execute!(io::stdout(), event::DisableMouseCapture),
        true if cfg!(windows) => execute!(io::stdout(), event::EnableMouseCapture),
        // Clicks and the wheel alone. A report of every move can leak into a field after Esc.
        true => execute!(io::stdout(), crossterm::style::Print("\x1b[?1000h\x1b[?1006h")),
    }
}

fn enter() -> io::Result<()> {
    busy::end();
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), terminal::EnterAlternateScreen, event::EnableFocusChange)?;
    take_the_mouse(true)?;
    // Old Windows consoles lack bracketed paste; typing still works there.
    let _ = execute!(io::stdout(), event::EnableBracketedPaste);
    Ok(())
}

/// Each part is tried on its own, and none may fail loudly: the terminal may be gone.
fn leave() {
    busy::end();
    let _ = execute!(io::stdout(), event::DisableBracketedPaste);
    let _ = execute!(io::stdout(), event::DisableFocusChange, event::DisableMouseCapture);
    let _ = execute!(io::stdout(), terminal::LeaveAlternateScreen, cursor::Show);
    let _ = terminal::disable_raw_mode();
}

fn read_input(messages: Sender<Message>) {
    while let Ok(inputs) = input::next() {
        for input in inputs {
            if messages.send(Message::Input(input)).is_err() {
                return;
            }
        }
    }
    let _ = messages.send(Message::Stop(HUNG_UP));
}

#[cfg(unix)]
fn watch_signals(messages: &Sender<Message>) -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGCONT])?;
    let sender = messages.clone();
    thread::spawn(move || {
        let message = |signal| {
            if signal == SIGCONT {
                Message::Resumed
            } else {
                Message::Stop(128 + signal)
            }
        };
        signals.forever().try_for_each(|signal| sender.send(message(signal)))
    });
    // SIGHUP comes only if the shell passes it on, so the terminal is watched as well.
    let sender = messages.clone();
    thread::spawn(move || {
        let stdin = io::stdin();
        // macOS reports only the events that are asked for, and for some terminals none. There the poll returns at
        // once, and this looks once a second. On Linux it sleeps until the hang-up.
        let mut watched = [PollFd::new(&stdin, PollFlags::HUP)];
        loop {
            let result = poll(&mut watched, None);
            if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) || !stdin.is_terminal() {
                return sender.send(Message::Stop(HUNG_UP));
            }
            if result != Err(rustix::io::Errno::INTR) {
                thread::sleep(Duration::from_secs(1));
            }
        }
    });
    Ok(())
}

#[cfg(not(unix))]
fn watch_signals(_messages: &Sender<Message>) -> io::Result<()> {
    Ok(())
}

/// Stops the whole job as the terminal's own Ctrl-Z would, and returns when it is continued.
fn suspend() -> io::Result<()> {
    #[cfg(unix)]
    {
        leave();
        rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
        enter()?;
    }
    Ok(())
}

type Tty = Terminal<CrosstermBackend<BufWriter<Stdout>>>;

/// Forgets what is on screen. `Terminal::clear` would ask for the cursor's place, and the input thread would eat the reply.
fn repaint(tty: &mut Tty) -> io::Result<()> {
    let (width, height) = terminal::size()?;
    tty.resize(ratatui::layout::Rect::new(0, 0, width, height))
}

/// Returns the exit status that a signal asks for, if one ended the app.
fn event_loop<S: AppState>(
    shell: &mut Shell<S>,
    tty: &mut Tty,
    messages: &Receiver<Message>,
) -> io::Result<Option<i32>> {
    let mut has_the_mouse = true;
    loop {
        if busy::end() {
            repaint(tty)?;
        }
        if has_the_mouse != shell.takes_the_mouse() {
            has_the_mouse = !has_the_mouse;
            take_the_mouse(has_the_mouse)?;
        }
        LETTERS_ARE_COMMANDS.store(shell.letters_are_commands(), Ordering::Relaxed);
        tty.draw(|frame| shell.draw(frame))?;
        if shell.after_draw() {
            continue;
        }
        let first = if shell.is_waiting() {
            Some(messages.recv_timeout(TICK).unwrap_or(Message::Tick))
        } else {
            messages.recv().ok()
        };
        // Keys that are already waiting share one frame.
        for message in first.into_iter().chain(messages.try_iter()) {
            match message {
                Message::Tick => shell.tick(),
                Message::Stop(status) => return Ok(Some(status)),
                Message::Input(input) => {
                    busy::begin(busy::Spot::OverFooter);
                    match input {
                        Input::Event(event) => shell.handle(event),
                        Input::Burst(keys) => shell.handle_burst(&keys),
                    }
                }
                #[cfg(unix)]
                Message::Resumed => {
                    // The shell may have reset the terminal's modes while the app was stopped.
                    terminal::disable_raw_mode()?;
                    enter()?;
                    has_the_mouse = true;
                    repaint(tty)?;
                }
            }
            shell.deliver(clipboard::copy);
            match shell.request.take() {
                Some(Request::Quit) => return Ok(None),
                Some(Request::Suspend) => {
                    shell.after_draw();
                    suspend()?;
                    has_the_mouse = true;
                    repaint(tty)?;
                }
                Some(Request::Redraw) => repaint(tty)?,
                None => {}
            }
        }
    }
}

pub fn run<S: AppState>(shell: &mut Shell<S>) -> io::Result<()> {
    shell.colour = !super::no_colour();
    let (sender, messages) = mpsc::channel();
    watch_signals(&sender)?;
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |info| {
        leave();
        report(info);
    }));
    let result = enter().and_then(|()| {
        thread::spawn(move || read_input(sender));
        // Dropping a terminal that has hung up panics while it reports the error.
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
        event_loop(shell, &mut ManuallyDrop::new(Terminal::new(backend)?), &messages)
    });
    shell.after_draw();
    leave();
    // A terminal that closes in the middle of a frame fails the write before its signal is read.
    let result = result.or_else(|error| {
        if io::stdout().is_terminal() {
            Err(error)
        } else {
            Ok(Some(HUNG_UP))
        }
    });
    result?.map_or(Ok(()), |status| std::process::exit(status))
}
