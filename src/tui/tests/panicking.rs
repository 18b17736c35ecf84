//! The product has no way to panic on demand, so the test binary runs itself in a pseudo-terminal with a screen that does.

use std::io::Read;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use ratatui::layout::Rect;
use vt100::MouseProtocolMode;

use super::App;
use crate::host::terminal;
use crate::tui::keys::{Action, Scope};
use crate::tui::screen::{Nav, Screen};
use crate::tui::session::Session;
use crate::tui::widgets::canvas::Canvas;

/// Set in the environment of the run that is to panic.
const CHILD: &str = "KITSMITH_TEST_PANIC";

const ENTER_ALTERNATE_SCREEN: &str = "\x1b[?1049h";

struct Faulty;

impl Screen<Session> for Faulty {
    fn scope(&self) -> Scope {
        Scope::Pager
    }

    fn act(&mut self, _: Action, _: &mut Session) -> Nav<Session> {
        Nav::Stay
    }

    fn arrange(&mut self, _: Rect, _: &Session) {}

    fn draw(&self, _: &mut Canvas, _: Rect, _: &Session) {
        panic!("a fault while drawing");
    }
}

fn show_a_faulty_screen() {
    crate::cli::exit_on_panic(false);
    let mut app = App::empty();
    app.shell.go(Nav::push(Faulty));
    terminal::run(&mut app.shell).unwrap();
}

/// The test below, as the run that is to panic.
fn child_command() -> CommandBuilder {
    let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
    command.args(["--nocapture", "a_panic_restores_the_terminal"]);
    command.env(CHILD, "1");
    command
}

#[test]
fn a_panic_restores_the_terminal_before_it_is_reported() {
    if std::env::var_os(CHILD).is_some() {
        show_a_faulty_screen();
        return;
    }
    let pair = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut child = pair.slave.spawn_command(child_command()).unwrap();
    drop(pair.slave);
    let mut output = Vec::new();
    // The read ends with an error when the child has gone.
    let _ = pair.master.try_clone_reader().unwrap().read_to_end(&mut output);
    assert_eq!(child.wait().unwrap().exit_code(), 101);
    assert!(String::from_utf8_lossy(&output).contains(ENTER_ALTERNATE_SCREEN));

    let mut parser = vt100::Parser::new(200.try_into().unwrap(), 80.try_into().unwrap(), 0);
    parser.process(&output);
    let screen = parser.screen();
    let contents = screen.contents();
    assert!(contents.contains("a fault while drawing"), "{contents}");
    // The release build cannot unwind, so the program must end before anything would catch the panic.
    assert!(!contents.contains("test result"), "{contents}");
    assert!(!screen.alternate_screen());
    assert!(!screen.bracketed_paste());
    assert_eq!(screen.mouse_protocol_mode(), MouseProtocolMode::None);

    let flags = format!("{:?}", pair.master.get_termios().unwrap().local_flags);
    assert!(flags.contains("ICANON"), "raw mode was left on");
}
