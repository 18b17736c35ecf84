use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

use crate::{BINARY, Sandbox};

/// Only a guard against hanging; nothing here measures speed.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    input: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

fn spawn(sandbox: &Sandbox, line: &[&str]) -> (Box<dyn Child + Send + Sync>, Box<dyn MasterPty + Send>) {
    let pair = native_pty_system()
        .openpty(PtySize {
            rows: 24,
            cols: 80,
            ..PtySize::default()
        })
        .unwrap();
    let mut command = CommandBuilder::from_argv(line.iter().map(Into::into).collect());
    command.env("KITSMITH_HOME", sandbox.home());
    command.cwd(sandbox.path(""));
    (pair.slave.spawn_command(command).unwrap(), pair.master)
}

fn exit_status(child: &mut dyn Child) -> u32 {
    let start = Instant::now();
    loop {
        if let Some(status) = child.try_wait().unwrap() {
            return status.exit_code();
        }
        assert!(start.elapsed() < PATIENCE, "the process did not end");
        std::thread::sleep(Duration::from_millis(5));
    }
}

impl Terminal {
    pub fn run(sandbox: &Sandbox, line: &[&str]) -> Self {
        let (child, master) = spawn(sandbox, line);
        let (mut reader, (sender, output)) = (master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 8192];
            while let Ok(n @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..n].to_vec());
            }
        });
        Terminal {
            child,
            input: master.take_writer().unwrap(),
            master,
            output,
            parser: vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0),
        }
    }

    #[track_caller]
    fn until(&mut self, what: &str, done: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        while !done(self.parser.screen()) {
            let Ok(bytes) = self.output.recv_timeout(PATIENCE) else {
                panic!("no {what}:\n{}", self.parser.screen().contents())
            };
            self.parser.process(&bytes);
        }
        self
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        self.until(text, |screen| screen.contents().contains(text))
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.input.write_all(keys.as_bytes()).unwrap();
        self
    }

    fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap(), signal).unwrap();
        self
    }

    fn is_restored(&mut self) -> &mut Self {
        self.until("restored terminal", |screen| {
            let mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
            !(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste() || mouse)
        })
    }

    pub fn ends_with(&mut self, status: u32) {
        assert_eq!(exit_status(self.child.as_mut()), status);
        self.is_restored();
        assert!(
            format!("{:?}", self.master.get_termios().unwrap().local_flags).contains("ICANON"),
            "raw mode was left on"
        );
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}

#[test]
fn from_an_empty_data_directory_to_a_saved_unit_that_checks_clean() {
    let sandbox = Sandbox::new();
    let mut app = Terminal::run(&sandbox, &[BINARY]);
    app.sees("no units yet")
        .send("n\x1b[200~Packet\nWarden\x1b[201~")
        .sees("› Packet Warden")
        .send("\r\r\r");
    app.send("\rmiss\r\rKeep\r\r\r")
        .send("\rtier\renem\r2\r\r\r4\r3\rJam\r\r\r")
        .send("record\rFinish\r2\r")
        .sees("14 / 14");
    app.send("\r\r\r\r\r").sees("✓ legal").send("q").ends_with(0);
    let report = sandbox.run("check --format json").gives(0, "").json();
    assert_eq!(
        report,
        serde_json::json!({"findings": [], "units": [{"id": "packet-warden", "points": 14, "verdict": "legal"}]})
    );
    Terminal::run(&sandbox, &[BINARY]).sees("Packet Warden");
}

#[test]
fn ctrl_c_and_signals_restore_the_terminal_and_keep_the_draft() {
    for (signal, status) in [(None, 0), (Some(Signal::TERM), 143), (Some(Signal::INT), 130)] {
        let sandbox = Sandbox::new();
        let mut app = Terminal::run(&sandbox, &[BINARY]);
        app.sees("no units yet").send("nWarden").sees("› Warden");
        match signal {
            Some(signal) => app.signal(signal),
            None => app.send("\x03"),
        }
        .ends_with(status);
        Terminal::run(&sandbox, &[BINARY]).sees("Resume “Warden”");
    }
}

#[test]
fn a_closed_terminal_ends_the_process_even_when_no_signal_is_passed_on() {
    for line in [&[BINARY][..], &["sh", "-c", "trap '' HUP; \"$0\"; true", BINARY]] {
        let sandbox = Sandbox::new();
        let (mut child, master) = spawn(&sandbox, line);
        let mut reader = master.try_clone_reader().unwrap();
        let mut seen = Vec::new();
        while !String::from_utf8_lossy(&seen).contains("quit") {
            let mut buffer = [0; 8192];
            let n = reader.read(&mut buffer).unwrap();
            assert!(n > 0);
            seen.extend(&buffer[..n]);
        }
        drop((reader, master));
        assert_eq!(exit_status(child.as_mut()), if line.len() == 1 { 129 } else { 0 });
    }
}

#[test]
fn ctrl_z_suspends_to_the_shell_and_fg_comes_back() {
    let sandbox = Sandbox::new();
    let mut shell = Terminal::run(&sandbox, &["sh", "-i"]);
    shell
        .send(&format!("'{BINARY}'\r"))
        .sees("no units yet")
        .send("nWard")
        .sees("› Ward")
        .send("\x1a");
    shell
        .is_restored()
        .sees("Stopped")
        .send("fg\r")
        .sees("› Ward")
        .send("en")
        .sees("› Warden")
        .send("\x03")
        .is_restored();
}
