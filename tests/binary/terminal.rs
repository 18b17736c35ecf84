//! The app in a pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;
use vt100::{MouseProtocolMode, Parser, Screen};

use crate::{BINARY, Sandbox};

/// Only a guard against hanging; nothing here measures speed.
const PATIENCE: Duration = Duration::from_secs(30);

const ROWS: u16 = 24;
const COLUMNS: u16 = 80;

const ENTER: &str = "\r";
const CTRL_C: &str = "\x03";
const CTRL_Z: &str = "\x1a";
const NEW_UNIT: &str = "n";
const QUIT: &str = "q";

/// A process, and the screen that its output draws.
pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    input: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: Parser,
}

fn spawn(sandbox: &Sandbox, line: &[&str]) -> (Box<dyn Child + Send + Sync>, Box<dyn MasterPty + Send>) {
    let size = PtySize {
        rows: ROWS,
        cols: COLUMNS,
        ..PtySize::default()
    };
    let pair = native_pty_system().openpty(size).unwrap();
    let mut command = CommandBuilder::from_argv(line.iter().map(Into::into).collect());
    command.env("KITSMITH_HOME", sandbox.home());
    command.cwd(sandbox.path(""));
    command.env("TERM", "xterm-256color");
    // No test may reach the real clipboard, or a real tmux.
    for variable in ["DISPLAY", "WAYLAND_DISPLAY", "TMUX", "SSH_TTY", "SSH_CONNECTION"] {
        command.env_remove(variable);
    }
    let child = pair.slave.spawn_command(command).unwrap();
    (child, pair.master)
}

/// A read cannot time out, but waiting on a channel can.
fn read_in_background(mut reader: Box<dyn Read + Send>) -> Receiver<Vec<u8>> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let mut buffer = [0; 8192];
        while let Ok(length @ 1..) = reader.read(&mut buffer) {
            let _ = sender.send(buffer[..length].to_vec());
        }
    });
    receiver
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

fn has_default_modes(screen: &Screen) -> bool {
    !screen.alternate_screen()
        && !screen.hide_cursor()
        && !screen.bracketed_paste()
        && screen.mouse_protocol_mode() == MouseProtocolMode::None
}

impl Terminal {
    pub fn run(sandbox: &Sandbox, line: &[&str]) -> Self {
        let (child, master) = spawn(sandbox, line);
        let output = read_in_background(master.try_clone_reader().unwrap());
        Terminal {
            child,
            input: master.take_writer().unwrap(),
            master,
            output,
            parser: Parser::new(ROWS.try_into().unwrap(), COLUMNS.try_into().unwrap(), 0),
        }
    }

    #[track_caller]
    fn wait_for(&mut self, what: &str, done: impl Fn(&Screen) -> bool) -> &mut Self {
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
        self.wait_for(text, |screen| screen.contents().contains(text))
    }

    /// Writes the keys in one burst, without waiting for the app.
    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.input.write_all(keys.as_bytes()).unwrap();
        self
    }

    fn signal(&mut self, signal: Signal) -> &mut Self {
        let id = self.child.process_id().unwrap();
        let pid = Pid::from_raw(id.try_into().unwrap()).unwrap();
        kill_process(pid, signal).unwrap();
        self
    }

    #[track_caller]
    fn is_restored(&mut self) -> &mut Self {
        self.wait_for("restored terminal", has_default_modes)
    }

    pub fn ends_with(&mut self, status: u32) {
        assert_eq!(exit_status(self.child.as_mut()), status);
        self.is_restored();
        let flags = format!("{:?}", self.master.get_termios().unwrap().local_flags);
        assert!(flags.contains("ICANON"), "raw mode was left on");
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}

fn pasted(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

/// The keys that answer one question: a text or a search, then Enter.
fn answer(text: &str) -> String {
    format!("{text}{ENTER}")
}

/// The keys that take the default answer. The question is named only for the reader.
fn accept(_question: &str) -> String {
    ENTER.to_owned()
}

fn finish_name_flavour_and_look() -> String {
    [accept("Name"), accept("Flavour"), accept("Look")].concat()
}

fn name_ability(name: &str) -> String {
    [answer(name), accept("Icon"), accept("Description")].concat()
}

fn compose_a_passive() -> String {
    [
        accept("Passive"),
        answer("miss"),
        accept("Grant 2"),
        name_ability("Keep"),
    ]
    .concat()
}

fn compose_an_active() -> String {
    let buff = answer("tier");
    let [enemies, turns, bp_cost, cooldown] = ["e", "2", "4", "3"].map(String::from);
    let grant = [buff, enemies, turns, accept("Charges")].concat();
    [
        accept("Active"),
        grant,
        accept("Grant 2"),
        bp_cost,
        cooldown,
        name_ability("Jam"),
    ]
    .concat()
}

fn record_a_platform_ultimate() -> String {
    let name = answer("Finish");
    let surcharge = "2".to_owned();
    [answer("add one"), name, accept("Description"), surcharge].concat()
}

#[test]
fn from_an_empty_data_directory_to_a_saved_unit_that_checks_clean() {
    let sandbox = Sandbox::new();
    let mut app = Terminal::run(&sandbox, &[BINARY]);
    app.sees("no units yet");
    app.send(&format!("{NEW_UNIT}{}", pasted("Packet\nWarden")));
    app.sees("Name        Packet Warden");

    // All of this is typed ahead of the screen.
    app.send(&finish_name_flavour_and_look());
    app.send(&compose_a_passive());
    app.send(&compose_an_active());
    app.send(&record_a_platform_ultimate());
    app.sees("14 / 14");

    // The first saves, and the others must do nothing.
    app.send(&ENTER.repeat(5)).sees("✓ legal");
    app.send(QUIT).ends_with(0);

    let checked = sandbox.run("check --format json").gives(0, "");
    assert_eq!(
        checked.json(),
        json!({"findings": [], "units": [{"id": "packet-warden", "points": 14, "verdict": "legal"}]})
    );
    Terminal::run(&sandbox, &[BINARY]).sees("Packet Warden");
}

#[test]
fn ctrl_c_and_signals_restore_the_terminal_and_keep_the_draft() {
    for (signal, status) in [(None, 0), (Some(Signal::TERM), 143), (Some(Signal::INT), 130)] {
        let sandbox = Sandbox::new();
        let mut app = Terminal::run(&sandbox, &[BINARY]);
        app.sees("no units yet");
        app.send(&format!("{NEW_UNIT}Warden")).sees("Name        Warden");
        match signal {
            Some(signal) => app.signal(signal),
            None => app.send(CTRL_C),
        };
        app.ends_with(status);
        Terminal::run(&sandbox, &[BINARY]).sees("Warden").sees("draft");
    }
}

/// Reads on this thread, since a reader in the background would keep the terminal open.
fn wait_for_the_footer(master: &dyn MasterPty) {
    let mut reader = master.try_clone_reader().unwrap();
    let mut seen = Vec::new();
    let mut buffer = [0; 8192];
    while !String::from_utf8_lossy(&seen).contains("quit") {
        let length = reader.read(&mut buffer).unwrap();
        assert!(length > 0);
        seen.extend(&buffer[..length]);
    }
}

fn status_after_closing_the_terminal(line: &[&str]) -> u32 {
    let sandbox = Sandbox::new();
    let (mut child, master) = spawn(&sandbox, line);
    wait_for_the_footer(master.as_ref());
    drop(master);
    exit_status(child.as_mut())
}

#[test]
fn a_closed_terminal_ends_the_process_even_when_no_signal_is_passed_on() {
    assert_eq!(status_after_closing_the_terminal(&[BINARY]), 129);

    let under_a_deaf_shell = ["sh", "-c", "trap '' HUP; \"$0\"; true", BINARY];
    assert_eq!(status_after_closing_the_terminal(&under_a_deaf_shell), 0);
}

#[test]
fn ctrl_z_suspends_to_the_shell_and_fg_comes_back() {
    let sandbox = Sandbox::new();
    let mut shell = Terminal::run(&sandbox, &["sh", "-i"]);
    shell.send(&format!("'{BINARY}'{ENTER}")).sees("no units yet");
    shell.send(&format!("{NEW_UNIT}Ward")).sees("Name        Ward");
    shell.send(CTRL_Z).is_restored().sees("Stopped");
    shell.send(&format!("fg{ENTER}")).sees("Name        Ward");
    shell.send("en").sees("Name        Warden");
    shell.send(CTRL_C).is_restored();
}

/// Holds the lock of `db.json`, as another program would.
fn lock(sandbox: &Sandbox) -> std::fs::File {
    let lock = std::fs::File::create(sandbox.path(".db.json.lock")).unwrap();
    lock.lock().unwrap();
    lock
}

#[test]
fn a_change_that_waits_for_the_lock_says_so_and_can_be_ended() {
    let sandbox = Sandbox::with_library();
    let lock = lock(&sandbox);
    let waiting_to_delete = || {
        let mut app = Terminal::run(&sandbox, &[BINARY, "-l", "db.json"]);
        app.sees("Archivist")
            .send("d")
            .sees("Another program has db.json locked");
        app
    };
    waiting_to_delete().send(CTRL_C).ends_with(0);
    waiting_to_delete().signal(Signal::TERM).ends_with(143);

    let add = [
        BINARY,
        "-l",
        "db.json",
        "add",
        "--slot",
        "passive",
        "--name",
        "Guard",
        "Grants [RECON] to [SELF]",
    ];
    let mut command = Terminal::run(&sandbox, &add);
    command.sees("Waiting: another program has").send(CTRL_C);
    assert_ne!(exit_status(command.child.as_mut()), 0);
    assert_eq!(sandbox.read("db.json"), crate::FORMAT_1);

    let mut app = waiting_to_delete();
    drop(lock);
    app.sees("Deleted “Archivist”");
}

#[test]
fn a_paste_that_the_terminal_does_not_mark_deletes_nothing_and_shows_its_code() {
    let sandbox = Sandbox::with_library();
    sandbox.write("theirs.json", include_str!("../fixtures/roster.json"));
    let code = sandbox.run("-l theirs.json export --format code").out;
    let mut app = Terminal::run(&sandbox, &[BINARY, "-l", "db.json"]);
    app.sees("Archivist").send(&format!("did you see these?\r\n{code}"));
    app.sees("If you import: 6 units");
    assert_eq!(sandbox.read("db.json"), crate::FORMAT_1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_text_goes_to_the_desktops_helper_but_over_ssh_only_if_the_display_is_forwarded() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = Sandbox::with_library();
    sandbox.write("bin/xclip", "#!/bin/sh\ncat > copied.txt\n");
    std::fs::set_permissions(sandbox.path("bin/xclip"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("PATH={}:/usr/bin:/bin", sandbox.path("bin").display());
    let library = std::fs::read(sandbox.path("db.json")).unwrap();
    let entering = |display: &str, ssh: &str| {
        std::fs::write(sandbox.path("db.json"), &library).unwrap();
        let mut app = Terminal::run(&sandbox, &["env", &path, display, ssh, BINARY, "-l", "db.json"]);
        app.sees("Archivist").send("E").sees("Enter into the game").send(ENTER);
        app.sees("First, in the game").send(ENTER);
        app
    };
    let mut remote = entering("DISPLAY=:0", "SSH_TTY=/dev/pts/9");
    remote.sees("Sent to the clipboard: Name").sees("cannot tell");
    assert_eq!(remote.parser.screen().mouse_protocol_mode(), MouseProtocolMode::None);
    assert!(!sandbox.path("copied.txt").exists());
    drop(remote);

    for (display, ssh) in [
        ("DISPLAY=:0", "SSH_TTY="),
        ("DISPLAY=localhost:10.0", "SSH_TTY=/dev/pts/9"),
    ] {
        sandbox.write("copied.txt", "");
        entering(display, ssh).sees("In the clipboard: Name");
        assert_eq!(sandbox.read("copied.txt"), "Rollback");
    }
}

#[test]
fn a_dumb_terminal_gets_no_escapes() {
    let sandbox = Sandbox::with_library();
    for (arguments, expected) in [
        (&["check", "db.json", "--budget", "1"][..], "error"),
        (&[], "TERM is dumb"),
        (&["--nope"], "Usage"),
        (&["--help"], "Usage"),
        (&["xcom", "check", "--help"], "Usage"),
    ] {
        // Either of these two makes clap take any terminal for one with colour.
        let line = [&["env", "TERM=dumb", "CI=true", "CLICOLOR=1", BINARY], arguments].concat();
        let terminal = Terminal::run(&sandbox, &line);
        let output: Vec<u8> = terminal.output.iter().flatten().collect();
        let output = String::from_utf8(output).unwrap();
        assert!(output.contains(expected) && !output.contains('\x1b'), "{output:?}");
    }
}

#[test]
fn list_finds_what_the_apps_search_finds() {
    let sandbox = Sandbox::new();
    sandbox.write("db.json", include_str!("../../assets/example.json"));
    let queries = [
        "velocity",
        "enemies 2",
        "fire",
        "frwl",
        "{Active} allies",
        "non-[Used]",
        "e",
        "zzz",
    ];
    for query in queries {
        let listed = sandbox
            .feed(&["-l", "db.json", "list", query, "--format", "json"], "")
            .json();
        let mut app = Terminal::run(&sandbox, &[BINARY, "-l", "db.json"]);
        app.sees("Firewall").send("/").sees("any word").send(&pasted(query));
        let records = |list: &str| listed[list].as_array().cloned().unwrap_or_default();
        let abilities = [records("abilities"), records("platform_abilities")].concat();
        let in_slot = |slot: &str| abilities.iter().filter(|ability| ability["slot"] == slot).count();
        app.sees(&format!("/ {query}"))
            .sees(&format!("Units {} ", records("units").len()))
            .sees(&format!("Passives {} ", in_slot("PASSIVE")))
            .sees(&format!("Actives {} ", in_slot("ACTIVE")))
            .sees(&format!("Ultimates {} ", in_slot("ULTIMATE")));
        for unit in records("units") {
            app.sees(unit["name"].as_str().unwrap());
        }
    }
    sandbox.run("-l db.json list velocity").gives(0, "Fast Path");
}

#[test]
fn escape_and_the_key_after_it_both_count_when_tmux_joins_them() {
    let sandbox = Sandbox::with_library();
    let mut app = Terminal::run(&sandbox, &[BINARY, "-l", "db.json"]);
    app.sees("Archivist").send("/").sees("any word");
    app.send("\x1bH").sees("No steps yet");
}
