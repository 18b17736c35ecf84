//! The room that a history takes after many edits.

use std::fs;
use std::path::Path;

use crate::pty::{ENTER, Program};
use crate::table::{Column, Table};
use crate::{BINARY, data};

const EDITS: usize = 2_000;
const SIZES: [(usize, &str); 2] = [(100, "100"), (10_000, "10,000")];
/// Most file systems give a file or a folder whole blocks of this size.
const BLOCK: u64 = 4096;
const CLEAR_TEXT: &str = "\x15";

fn size_in_blocks(path: &Path) -> u64 {
    let own = path.metadata().unwrap().len().div_ceil(BLOCK);
    let inside = fs::read_dir(path).into_iter().flatten();
    own + inside.map(|entry| size_in_blocks(&entry.unwrap().path())).sum::<u64>()
}

fn mebibytes(path: &Path) -> f64 {
    (size_in_blocks(path) * BLOCK) as f64 / f64::from(1 << 20)
}

pub fn run() {
    let mut table = Table::default();
    for (records, heading) in SIZES {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path();
        data::write(folder, records);
        let mut app = Program::start(&[BINARY, "-l", "library.json"], folder);
        app.until(data::FIRST);
        let mut column = Column::new(heading);
        for edit in 0..EDITS {
            app.send(&format!("r{CLEAR_TEXT}U{edit}")).until(&format!("› U{edit}"));
            column.add("one save, ms", app.send(ENTER).until(&format!("to “U{edit}”")));
        }
        column.add("the library, MiB", mebibytes(&folder.join("library.json")));
        column.add("its history, MiB", mebibytes(&folder.join("home")));
        table.push(column);
    }
    table.print("2,000 renames at this many records");
}
