//! Libraries of several sizes: the app beside fzf, and the commands.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::command::time;
use crate::pty::{DOWN, ENTER, LEFT, Program, RIGHT, UP};
use crate::table::{Column, Table};
use crate::{BINARY, data};

/// Each number of records, and its column's heading.
const SIZES: [(usize, &str); 4] = [(100, "100"), (1_000, "1,000"), (10_000, "10,000"), (100_000, "100,000")];
/// How many runs measure more than the first frame.
const MOST_DEEP_RUNS: usize = 7;
/// The next size would come to more than a library may hold.
const MOST_SHEET_RECORDS: usize = 10_000;
const OLDEST_FZF: (u32, u32) = (0, 70);
const SEARCH_KEYS: [&str; 4] = ["s", "t", "o", "r"];

/// How much one run measures. The slower measurements are taken less often.
#[derive(Clone, Copy, PartialEq)]
enum Depth {
    FirstFrame,
    Keys,
    KeysAndIdling,
}

impl Depth {
    fn with_runs_left(runs_left: usize) -> Depth {
        match runs_left {
            0 => Depth::KeysAndIdling,
            1..MOST_DEEP_RUNS => Depth::Keys,
            _ => Depth::FirstFrame,
        }
    }
}

pub fn run() {
    let fzf = fzf_version();
    match &fzf {
        Some(version) => println!("fzf {version}"),
        None => println!("fzf 0.70 or newer is not on the PATH, so its rows are skipped."),
    }
    let mut table = Table::default();
    for (records, heading) in SIZES {
        eprintln!("{records} records…");
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path();
        data::write(folder, records);

        let mut column = Column::new(heading);
        let runs = if records > 10_000 { 3 } else { 11 };
        for runs_left in (0..runs).rev() {
            let depth = Depth::with_runs_left(runs_left);
            measure_app(&mut column, folder, depth);
            if fzf.is_some() {
                measure_fzf(&mut column, folder, depth);
            }
        }
        for run in 0..runs.min(MOST_DEEP_RUNS) {
            measure_commands(&mut column, folder, run);
            if records <= MOST_SHEET_RECORDS {
                measure_sheets(&mut column, folder, run);
            }
        }
        table.push(column);
    }
    table.print("records");
}

/// `None` if fzf is missing or too old.
fn fzf_version() -> Option<String> {
    let output = Command::new("fzf").arg("--version").output().ok()?;
    let version = String::from_utf8(output.stdout).ok()?;
    let mut numbers = version.split(['.', ' ']);
    let major: u32 = numbers.next()?.parse().ok()?;
    let minor: u32 = numbers.next()?.parse().ok()?;
    if (major, minor) < OLDEST_FZF {
        return None;
    }
    Some(version.trim().to_owned())
}

fn measure_app(column: &mut Column, folder: &Path, depth: Depth) {
    // The run before may have left a draft.
    let _ = fs::remove_dir_all(folder.join("home/drafts"));
    let mut app = Program::start(&[BINARY, "-l", "library.json"], folder);
    column.add("first frame, ms: Kitsmith", app.until(data::FIRST));
    if depth == Depth::FirstFrame {
        return;
    }

    for key in [DOWN, RIGHT, UP, LEFT] {
        column.add("table: a move, ms", app.key(key));
    }
    // Rising, falling and as added, by name and then by an ability.
    for key in ["s", "s", "s", RIGHT, "s", "s", "s", LEFT] {
        let time = app.key(key);
        if key == "s" {
            column.add("table: a sort, ms", time);
        }
    }
    column.add("opening the map, ms", app.key("b"));
    for _ in 0..4 {
        column.add("the map's next chart, ms", app.key("\t"));
    }
    app.key("q");

    app.key("/");
    for key in SEARCH_KEYS {
        column.add("search key, ms: Kitsmith", app.key(key));
    }
    app.key(ENTER);

    app.key("rx");
    column.add("time to save a rename, ms", app.send(ENTER).until("Renamed"));
    app.wait_for_quiet();

    app.key("n");
    for key in ["A", "b", ENTER, ENTER, RIGHT, ENTER, "8", DOWN, ENTER, "c"] {
        column.add("wizard key, ms: Kitsmith", app.key(key));
    }

    column.add("peak memory, MiB: Kitsmith", app.memory());
    if depth == Depth::KeysAndIdling {
        column.add("idle wake-ups a second: Kitsmith", app.wake_ups());
    }
}

fn measure_fzf(column: &mut Column, folder: &Path, depth: Depth) {
    let mut fzf = Program::start(&["sh", "-c", "exec fzf < names.txt"], folder);
    column.add("first frame, ms: fzf", fzf.until(data::FIRST));
    if depth == Depth::FirstFrame {
        return;
    }

    fzf.wait_for_quiet();
    for key in [UP, DOWN, UP, DOWN] {
        column.add("wizard key, ms: an fzf arrow", fzf.key(key));
    }
    for key in SEARCH_KEYS {
        column.add("search key, ms: fzf", fzf.key(key));
    }

    column.add("peak memory, MiB: fzf", fzf.memory());
    if depth == Depth::KeysAndIdling {
        column.add("idle wake-ups a second: fzf", fzf.wake_ups());
    }
}

fn measure_commands(column: &mut Column, folder: &Path, run: usize) {
    let check = ["-l", "library.json", "check"];
    column.add("time to `check`, ms", time(&check, folder));

    let report = ["-l", "library.json", "report"];
    column.add("time to `report`, ms", time(&report, folder));

    let export = ["-l", "library.json", "export", "--format", "html"];
    column.add("time to `export` as HTML, ms", time(&export, folder));

    let new_library = format!("new-{run}.json");
    let import = ["-l", &new_library, "import", "library.json"];
    column.add("time to `import`, ms", time(&import, folder));
}

fn measure_sheets(column: &mut Column, folder: &Path, run: usize) {
    let jotted = ["-l", &format!("jotted-{run}.json"), "import", "jotted.csv"];
    column.add("time to `import` as many jotted rows, ms", time(&jotted, folder));
    for format in ["csv", "xlsx"] {
        let file = format!("sheet-{run}.{format}");
        let export = ["-l", "library.json", "export", "--format", format, "-o", &file];
        column.add(&format!("time to `export` as {format}, ms"), time(&export, folder));
        let new_library = format!("from-{file}.json");
        column.add(
            &format!("time to `import` that {format}, ms"),
            time(&["-l", &new_library, "import", &file], folder),
        );
    }
}
