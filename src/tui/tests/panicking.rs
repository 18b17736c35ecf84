//! The product has no way to panic on demand, so the test binary runs itself in a pseudo-terminal with a screen that does.

use std::io::Read;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use ratatui::layout::Rect;

use crate::tui::keys::{Action, Scope};
use crate::tui::screen::{Nav, Screen};
use crate::tui::session::Session;
use crate::tui::widgets::canvas::Canvas;

const CHILD: &str = "KITSMITH_TEST_PANIC";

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

#[test]
fn a_panic_restores_the_terminal_before_it_is_reported() {
    if std::env::var_os(CHILD).is_some() {
        let mut app = super::App::empty();
        app.shell.go(Nav::push(Faulty));
        return crate::tui::terminal::run(&mut app.shell).unwrap();
    }
    let pair = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
    command.args(["--nocapture", "a_panic_restores_the_terminal"]);
    command.env(CHILD, "1");
    let mut child = pair.slave.spawn_command(command).unwrap();
    drop(pair.slave);
    let mut output = Vec::new();
    // The read ends with an error when the child has gone.
    let _ = pair.master.try_clone_reader().unwrap().read_to_end(&mut output);
    assert!(!child.wait().unwrap().success() && output.windows(8).any(|own| own == b"\x1b[?1049h"));
    let mut parser = vt100::Parser::new(200.try_into().unwrap(), 80.try_into().unwrap(), 0);
    parser.process(&output);
    let screen = parser.screen();
    assert!(
        screen.contents().contains("a fault while drawing"),
        "{}",
        screen.contents()
    );
    assert!(
        !screen.alternate_screen()
            && !screen.bracketed_paste()
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
    );
    assert!(format!("{:?}", pair.master.get_termios().unwrap().local_flags).contains("ICANON"));
}
