//! The time and memory of a command that needs no terminal.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::BINARY;

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

fn silent(arguments: &[&str]) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

/// Milliseconds for one command, which must not fail as bad usage.
pub fn time(arguments: &[&str], folder: &Path) -> f64 {
    let mut command = silent(arguments);
    command.current_dir(folder).env("KITSMITH_HOME", folder.join("home"));
    let start = Instant::now();
    let status = command.status().unwrap();
    assert!(matches!(status.code(), Some(0 | 1)), "{arguments:?}");
    milliseconds(start.elapsed())
}

/// Peak resident MiB of a command, read from /proc until it ends.
pub fn memory(arguments: &[&str]) -> f64 {
    let mut child = silent(arguments).spawn().unwrap();
    let process = proc_folder(child.id());
    let mut peak = f64::NAN;
    while child.try_wait().unwrap().is_none() {
        peak = peak.max(peak_memory(&process));
    }
    child.wait().unwrap();
    peak
}

pub fn proc_folder(process_id: u32) -> PathBuf {
    PathBuf::from(format!("/proc/{process_id}"))
}

/// Peak resident MiB so far. Linux only; elsewhere NaN.
pub fn peak_memory(process: &Path) -> f64 {
    status_figure(process, "VmHWM") / 1024.0
}

/// The sum of the figures under `key` in the status file of a folder of /proc. NaN if there are none.
pub fn status_figure(folder: &Path, key: &str) -> f64 {
    let text = fs::read_to_string(folder.join("status")).unwrap_or_default();
    let figures = text.lines().filter(|line| line.contains(key)).filter_map(figure_of);
    figures.reduce(|sum, figure| sum + figure).unwrap_or(f64::NAN)
}

fn figure_of(line: &str) -> Option<f64> {
    line.split_whitespace().nth(1)?.parse().ok()
}
