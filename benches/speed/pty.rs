//! A program in a 100×30 pseudo-terminal, with a clock on its output.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// A response has ended once nothing has come for this long.
const QUIET: Duration = Duration::from_millis(60);

pub struct Program {
    child: Box<dyn Child + Send + Sync>,
    _master: Box<dyn MasterPty + Send>,
    input: Box<dyn Write + Send>,
    output: Receiver<(Instant, Vec<u8>)>,
    screen: vt100::Parser,
    started: Instant,
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

/// The sum of the figures under `key` in the status file of a folder of /proc.
pub fn status(path: &Path, key: &str) -> f64 {
    let text = std::fs::read_to_string(path.join("status")).unwrap_or_default();
    let figure = |line: &str| line.split_whitespace().nth(1)?.parse::<f64>().ok();
    text.lines()
        .filter(|line| line.contains(key))
        .filter_map(figure)
        .reduce(|a, b| a + b)
        .unwrap_or(f64::NAN)
}

impl Program {
    /// The clock starts once the program has been executed, so the cost of forking this process is left out.
    pub fn start(line: &[&str], folder: &Path) -> Self {
        let pair = native_pty_system()
            .openpty(PtySize {
                rows: 30,
                cols: 100,
                ..PtySize::default()
            })
            .unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(n @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send((Instant::now(), buffer[..n].to_vec()));
            }
        });
        let mut command = CommandBuilder::from_argv(line.iter().map(Into::into).collect());
        command.cwd(folder);
        command.env("TERM", "xterm-256color");
        command.env("KITSMITH_HOME", folder.join("home"));
        command.env_remove("FZF_DEFAULT_OPTS");
        let child = pair.slave.spawn_command(command).unwrap();
        let started = Instant::now();
        let screen = vt100::Parser::new(30.try_into().unwrap(), 100.try_into().unwrap(), 0);
        Program {
            child,
            input: pair.master.take_writer().unwrap(),
            _master: pair.master,
            output,
            screen,
            started,
        }
    }

    fn take(&mut self, wait: Duration) -> Option<Instant> {
        let (time, bytes) = self.output.recv_timeout(wait).ok()?;
        self.screen.process(&bytes);
        // A program may wait for the terminal to say where the cursor is.
        if bytes.windows(4).any(|own| own == b"\x1b[6n") {
            self.input.write_all(b"\x1b[1;1R").unwrap();
        }
        Some(time)
    }

    /// Milliseconds from the start, or from the last keys, until `text` is on screen.
    pub fn until(&mut self, text: &str) -> f64 {
        loop {
            let time = self
                .take(Duration::from_secs(60))
                .unwrap_or_else(|| panic!("no {text:?}:\n{}", self.screen.screen().contents()));
            if self.screen.screen().contents().contains(text) {
                return milliseconds(time.saturating_duration_since(self.started));
            }
        }
    }

    /// Waits for the output to stop; returns when its last byte came.
    pub fn settle(&mut self) -> Option<Instant> {
        std::iter::from_fn(|| self.take(QUIET)).last()
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.started = Instant::now();
        self.input.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Milliseconds from a key to the last byte of its response.
    pub fn key(&mut self, key: &str) -> f64 {
        let first = self
            .send(key)
            .take(Duration::from_secs(20))
            .unwrap_or_else(|| panic!("{key:?} drew nothing"));
        milliseconds(self.settle().unwrap_or(first).saturating_duration_since(self.started))
    }

    fn folder(&self) -> std::path::PathBuf {
        format!("/proc/{}", self.child.process_id().unwrap()).into()
    }

    /// Peak resident MiB. Linux only; elsewhere NaN.
    pub fn memory(&self) -> f64 {
        status(&self.folder(), "VmHWM") / 1024.0
    }

    /// Context switches of all threads in one idle second.
    pub fn wake_ups(&self) -> f64 {
        let threads = || {
            std::fs::read_dir(self.folder().join("task"))
                .into_iter()
                .flatten()
                .flatten()
        };
        let switches = || {
            threads()
                .map(|thread| status(&thread.path(), "ctxt_switches"))
                .sum::<f64>()
        };
        std::thread::sleep(Duration::from_millis(500));
        let before = switches();
        std::thread::sleep(Duration::from_secs(1));
        switches() - before
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
