//! A library of the usual size, with a history that is new and with one that is long.

use std::fs;
use std::path::Path;

use crate::command::time;
use crate::pty::{ENTER, Program};
use crate::table::{Column, Table};
use crate::{BINARY, data};

const RECORDS: usize = 100;
const RUNS: usize = 21;
/// Each number of steps, and its column's heading.
const LENGTHS: [(usize, &str); 2] = [(1, "1"), (1_000, "1,000")];

/// Each step is a change from outside, which a command notices.
fn make_steps(folder: &Path, steps: usize) {
    let path = folder.join("library.json");
    let text = fs::read_to_string(&path).unwrap();
    for step in 0..=steps {
        fs::write(&path, text.replacen("usual length", &format!("length {step}"), 1)).unwrap();
        time(&["-l", "library.json", "list"], folder);
    }
}

fn measure(column: &mut Column, folder: &Path, run: usize) {
    let mut app = Program::start(&[BINARY, "-l", "library.json"], folder);
    column.add("first frame, ms", app.until(data::FIRST));
    app.wait_for_quiet();
    app.key(&format!("r{}", run % 10));
    column.add("save a rename, ms", app.send(ENTER).until("Renamed"));
    app.wait_for_quiet();
    column.add("undo, ms", app.send("u").until("Undid"));
    app.wait_for_quiet();
    column.add("open the History screen, ms", app.send("H").until("ways back"));
    app.wait_for_quiet();
    app.key("/");
    column.add("search it, first key, ms", app.key("z"));
}

pub fn run() {
    let mut cases = Vec::new();
    for (steps, heading) in LENGTHS {
        let scratch = tempfile::tempdir().unwrap();
        data::write(scratch.path(), RECORDS);
        make_steps(scratch.path(), steps);
        cases.push((scratch, Column::new(heading)));
    }
    for run in 0..RUNS {
        for (scratch, column) in &mut cases {
            measure(column, scratch.path(), run);
        }
    }
    let mut table = Table::default();
    for (_, column) in cases {
        table.push(column);
    }
    table.print("steps at the start");
}
