//! `cargo bench`: the release binary in a pseudo-terminal, beside fzf. docs/performance.md has the method.
#![allow(
    clippy::unwrap_used,
    clippy::panic,
    reason = "a benchmark that goes wrong should stop"
)]

mod data;
mod games;
mod pty;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use pty::{Program, milliseconds};

const BINARY: &str = env!("CARGO_BIN_EXE_kitsmith");
const SIZES: [usize; 4] = [100, 1_000, 10_000, 100_000];
const DOWN: &str = "\x1b[B";
const UP: &str = "\x1b[A";

/// Samples by row and column, printed as a Markdown table of medians.
#[derive(Default)]
struct Table(Vec<(String, [Vec<f64>; 4])>);

impl Table {
    fn add(&mut self, row: &str, column: usize, samples: impl IntoIterator<Item = f64>) {
        if self.0.iter().all(|(label, _)| label != row) {
            self.0.push((row.into(), Default::default()));
        }
        self.0.iter_mut().find(|(label, _)| label == row).unwrap().1[column].extend(samples);
    }

    fn print(&mut self, heading: &[&str]) {
        if self.0.is_empty() {
            return;
        }
        println!("\n| {} |\n|{}", heading.join(" | "), " --- |".repeat(heading.len()));
        self.0.sort_by(|one, other| one.0.cmp(&other.0));
        for (label, columns) in &mut self.0 {
            let median = |samples: &mut Vec<f64>| {
                samples.sort_by(f64::total_cmp);
                samples
                    .get(samples.len() / 2)
                    .map_or("–".into(), |n| format!("{n:.*}", if *n < 100.0 { 1 } else { 0 }))
            };
            println!(
                "| {label} | {} |",
                columns
                    .iter_mut()
                    .take(heading.len() - 1)
                    .map(median)
                    .collect::<Vec<_>>()
                    .join(" | ")
            );
        }
    }
}

fn fzf_version() -> Option<String> {
    let version = String::from_utf8(Command::new("fzf").arg("--version").output().ok()?.stdout).ok()?;
    let mut numbers = version.split(['.', ' ']).map(|part| part.parse::<u32>().ok());
    ((numbers.next()??, numbers.next()??) >= (0, 70)).then(|| version.trim().to_owned())
}

fn measure_fzf(table: &mut Table, column: usize, folder: &Path, in_depth: bool, last: bool) {
    let mut fzf = Program::start(&["sh", "-c", "exec fzf < names.txt"], folder);
    table.add("first frame, ms: fzf", column, [fzf.until(data::FIRST)]);
    if in_depth {
        fzf.settle();
        table.add(
            "wizard key, ms: an fzf arrow",
            column,
            [UP, DOWN, UP, DOWN].map(|key| fzf.key(key)),
        );
        table.add(
            "search key, ms: fzf",
            column,
            ["s", "t", "o", "r"].map(|key| fzf.key(key)),
        );
        table.add("peak memory, MiB: fzf", column, [fzf.memory()]);
        table.add("idle wake-ups a second: fzf", column, last.then(|| fzf.wake_ups()));
    }
}

fn measure_app(table: &mut Table, column: usize, folder: &Path, in_depth: bool, last: bool) {
    let _ = std::fs::remove_dir_all(folder.join("home/drafts"));
    let mut app = Program::start(&[BINARY, "-l", "library.json"], folder);
    table.add("first frame, ms: Kitsmith", column, [app.until(data::FIRST)]);
    if in_depth {
        app.key("/");
        table.add(
            "search key, ms: Kitsmith",
            column,
            ["s", "t", "o", "r"].map(|key| app.key(key)),
        );
        app.key("\r");
        app.key("rx");
        table.add("time to save a rename, ms", column, [app.send("\r").until("Renamed")]);
        app.settle();
        app.key("n");
        table.add(
            "wizard key, ms: Kitsmith",
            column,
            ["A", "b", "\r", "\r", DOWN, "\r", DOWN, DOWN, "\r"].map(|key| app.key(key)),
        );
        table.add("peak memory, MiB: Kitsmith", column, [app.memory()]);
        table.add("idle wake-ups a second: Kitsmith", column, last.then(|| app.wake_ups()));
    }
}

/// Milliseconds for one command, which must not fail as bad usage.
fn time(line: &[&str], folder: &Path) -> f64 {
    let mut command = Command::new(BINARY);
    command
        .args(line)
        .current_dir(folder)
        .env("KITSMITH_HOME", folder.join("home"))
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let start = Instant::now();
    assert!(
        command.status().unwrap().code().is_some_and(|status| status < 2),
        "{line:?}"
    );
    milliseconds(start.elapsed())
}

fn beside_fzf() {
    let fzf = fzf_version();
    println!(
        "{}",
        fzf.as_ref().map_or(
            "fzf 0.70 or newer is not on the PATH, so its rows are skipped.".into(),
            |version| format!("fzf {version}")
        )
    );
    let mut table = Table::default();
    for (column, records) in SIZES.into_iter().enumerate() {
        eprintln!("{records} records…");
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        data::write(folder, records);
        let runs = if records > 10_000 { 3 } else { 11 };
        for run in 0..runs {
            let (in_depth, last) = (run + 7 >= runs, run + 1 == runs);
            measure_app(&mut table, column, folder, in_depth, last);
            fzf.iter()
                .for_each(|_| measure_fzf(&mut table, column, folder, in_depth, last));
        }
        for run in 0..runs.min(7) {
            let own = |command: &[&str]| time(&[&["-l", "library.json"], command].concat(), folder);
            table.add("time to `check`, ms", column, [own(&["check"])]);
            table.add("time to `report`, ms", column, [own(&["report"])]);
            table.add(
                "time to `export` as HTML, ms",
                column,
                [own(&["export", "--format", "html"])],
            );
            table.add(
                "time to `import`, ms",
                column,
                [time(
                    &["-l", &format!("new-{run}.json"), "import", "library.json"],
                    folder,
                )],
            );
        }
    }
    table.print(&["records", "100", "1,000", "10,000", "100,000"]);
}

fn main() {
    beside_fzf();
    games::run();
}
