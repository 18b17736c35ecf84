//! A program in a 100×30 pseudo-terminal, with a clock on its output.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use std::{fs, thread};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::command::{milliseconds, peak_memory, proc_folder, status_figure};

pub const ENTER: &str = "\r";
pub const ESCAPE: &str = "\x1b";
pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";

const ROWS: u16 = 30;
const COLUMNS: u16 = 100;
const CURSOR_QUERY: &[u8] = b"\x1b[6n";
const CURSOR_AT_TOP_LEFT: &[u8] = b"\x1b[1;1R";

/// A response has ended once nothing has come for this long.
const QUIET: Duration = Duration::from_millis(60);

/// Some output, and when it was read.
struct Chunk {
    arrived: Instant,
    bytes: Vec<u8>,
}

pub struct Program {
    child: Box<dyn Child + Send + Sync>,
    /// Kept so that the terminal stays open.
    _master: Box<dyn MasterPty + Send>,
    input: Box<dyn Write + Send>,
    output: Receiver<Chunk>,
    parser: vt100::Parser,
    /// When the program started, or the last keys were sent.
    started: Instant,
}

impl Program {
    /// The clock starts once the program has been executed, so the cost of forking this process is left out.
    pub fn start(line: &[&str], folder: &Path) -> Self {
        let size = PtySize {
            rows: ROWS,
            cols: COLUMNS,
            ..PtySize::default()
        };
        let pair = native_pty_system().openpty(size).unwrap();
        let output = read_in_background(pair.master.try_clone_reader().unwrap());

        let mut command = CommandBuilder::from_argv(line.iter().map(Into::into).collect());
        command.cwd(folder);
        command.env("TERM", "xterm-256color");
        command.env("KITSMITH_HOME", folder.join("home"));
        command.env_remove("FZF_DEFAULT_OPTS");
        let child = pair.slave.spawn_command(command).unwrap();
        let started = Instant::now();
        Program {
            child,
            input: pair.master.take_writer().unwrap(),
            _master: pair.master,
            output,
            parser: vt100::Parser::new(ROWS.try_into().unwrap(), COLUMNS.try_into().unwrap(), 0),
            started,
        }
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.started = Instant::now();
        self.input.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Milliseconds from the start, or from the last keys, until `text` is on screen.
    pub fn until(&mut self, text: &str) -> f64 {
        while let Some(arrived) = self.receive(Duration::from_secs(60)) {
            if self.parser.screen().contents().contains(text) {
                return self.milliseconds_to(arrived);
            }
        }
        panic!("no {text:?}:\n{}", self.parser.screen().contents());
    }

    /// Milliseconds from a key to the last byte of its response.
    pub fn key(&mut self, key: &str) -> f64 {
        self.send(key);
        let Some(first) = self.receive(Duration::from_secs(20)) else {
            panic!("{key:?} drew nothing");
        };
        let last = self.wait_for_quiet().unwrap_or(first);
        self.milliseconds_to(last)
    }

    /// Waits for the output to stop; returns when its last byte came.
    pub fn wait_for_quiet(&mut self) -> Option<Instant> {
        let mut last = None;
        while let Some(arrived) = self.receive(QUIET) {
            last = Some(arrived);
        }
        last
    }

    /// Puts the next chunk of output on the screen; returns when it came.
    fn receive(&mut self, timeout: Duration) -> Option<Instant> {
        let chunk = self.output.recv_timeout(timeout).ok()?;
        self.parser.process(&chunk.bytes);
        // A program may wait for the terminal to say where the cursor is.
        if chunk
            .bytes
            .windows(CURSOR_QUERY.len())
            .any(|bytes| bytes == CURSOR_QUERY)
        {
            self.input.write_all(CURSOR_AT_TOP_LEFT).unwrap();
        }
        Some(chunk.arrived)
    }

    fn milliseconds_to(&self, time: Instant) -> f64 {
        milliseconds(time.saturating_duration_since(self.started))
    }

    /// Peak resident MiB.
    pub fn memory(&self) -> f64 {
        peak_memory(&self.proc_folder())
    }

    /// Context switches of all threads in one idle second.
    pub fn wake_ups(&self) -> f64 {
        thread::sleep(Duration::from_millis(500));
        let before = self.context_switches();
        thread::sleep(Duration::from_secs(1));
        self.context_switches() - before
    }

    fn context_switches(&self) -> f64 {
        let Ok(threads) = fs::read_dir(self.proc_folder().join("task")) else {
            return 0.0;
        };
        let folders = threads.flatten().map(|thread| thread.path());
        folders.map(|folder| status_figure(&folder, "ctxt_switches")).sum()
    }

    fn proc_folder(&self) -> PathBuf {
        proc_folder(self.child.process_id().unwrap())
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A thread notes when each chunk comes, so that the time spent parsing it is not measured.
fn read_in_background(mut reader: Box<dyn Read + Send>) -> Receiver<Chunk> {
    let (sender, receiver) = channel();
    thread::spawn(move || {
        let mut buffer = [0; 1 << 16];
        while let Ok(length @ 1..) = reader.read(&mut buffer) {
            let _ = sender.send(Chunk {
                arrived: Instant::now(),
                bytes: buffer[..length].to_vec(),
            });
        }
    });
    receiver
}
