//! Libraries that would show work growing faster than their size.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::command::time;
use crate::pty::Program;
use crate::table::{Column, Table};
use crate::{BINARY, data};

const SIZES: [(usize, &str); 2] = [(10_000, "10,000"), (20_000, "20,000")];
const RUNS: usize = 3;

/// Writes `library.json` again under another name, with each unit edited.
fn write_variant(folder: &Path, name: &str, edit: impl Fn(&mut Value)) {
    let mut library: Value = serde_json::from_slice(&fs::read(folder.join("library.json")).unwrap()).unwrap();
    for unit in library["units"].as_array_mut().unwrap() {
        edit(unit);
    }
    fs::write(folder.join(name), library.to_string()).unwrap();
}

fn measure(column: &mut Column, folder: &Path) {
    column.add(
        "`diff` where no unit has an id, ms",
        time(&["diff", "no-ids.json", "no-ids.json"], folder),
    );

    let mut app = Program::start(&[BINARY, "-l", "one-passive.json"], folder);
    app.until(data::FIRST);
    app.wait_for_quiet();
    app.key("\t");
    column.add(
        "offer to delete an ability that every unit uses, ms",
        app.send("d").until("Keep it"),
    );
}

pub fn run() {
    let mut table = Table::default();
    for (records, heading) in SIZES {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path();
        data::write(folder, records);
        write_variant(folder, "no-ids.json", |unit| unit["id"] = json!(""));
        write_variant(folder, "one-passive.json", |unit| {
            unit["slots"]["passive"] = json!("ability-0")
        });
        let mut column = Column::new(heading);
        for _ in 0..RUNS {
            measure(&mut column, folder);
        }
        table.push(column);
    }
    table.print("records");
}
