//! The real binary: its commands, and the app in a pseudo-terminal.
#![cfg(test)]

mod commands;
mod encodings;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod faults;
mod history;
#[cfg(unix)]
mod kills;
mod reports;
mod results;
mod safety;
mod sharing;
#[cfg(unix)]
mod terminal;
mod unciv;
#[cfg(windows)]
mod windows;
mod xcom;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_kitsmith");
const FORMAT_1: &str = include_str!("../fixtures/library-format-1.json");

/// A working folder with a data directory of its own.
struct Sandbox {
    folder: TempDir,
}

/// What a finished command left behind.
#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }

    /// Asserts the exit status, and that either stream holds `text`.
    #[track_caller]
    fn gives(self, status: i32, text: &str) -> Self {
        assert_eq!(self.status, status, "{self:#?}");
        let has_text = self.out.contains(text) || self.err.contains(text);
        assert!(has_text, "wanted {text:?}: {self:#?}");
        self
    }
}

impl Sandbox {
    fn new() -> Self {
        Sandbox {
            folder: TempDir::new().unwrap(),
        }
    }

    /// With the frozen library as `db.json`.
    fn with_library() -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("db.json", FORMAT_1);
        sandbox
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The data directory. Its name has a space and letters beyond ASCII, as a user's may.
    fn home(&self) -> PathBuf {
        self.path("日本 é")
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(BINARY);
        command
            .args(arguments)
            .current_dir(self.folder.path())
            .env("KITSMITH_HOME", self.home())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    /// Runs a command with this text on its standard input.
    fn feed(&self, arguments: &[&str], input: &str) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        // A command that refuses early need not read its input.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        Run {
            status: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Runs a command line whose arguments have no spaces in them.
    fn run(&self, line: &str) -> Run {
        let arguments: Vec<&str> = line.split_whitespace().collect();
        self.feed(&arguments, "")
    }
}
