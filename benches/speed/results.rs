//! The results of simulated games, three against three.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::command::time;
use crate::pty::{ESCAPE, Program};
use crate::table::{Column, Table};
use crate::{BINARY, data};

const RUNS: usize = 11;
/// Each number of units and of games, and its column's heading.
const SIZES: [(usize, usize, &str); 2] = [(100, 1_000, "100 and 1,000"), (1_000, 10_000, "1,000 and 10,000")];

/// Gives the units five factions, and writes a sheet of games between them.
fn write_games(folder: &Path, games: usize) {
    let path = folder.join("library.json");
    let mut library: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    let factions = ["north", "south", "east", "west", "centre"];
    let mut ids = Vec::new();
    for (unit, faction) in library["units"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .zip(factions.iter().cycle())
    {
        unit["tags"] = [*faction].into();
        ids.push(unit["id"].as_str().unwrap().to_owned());
    }
    library["factions"] = factions.into();
    fs::write(path, library.to_string()).unwrap();

    let mut random = fastrand::Rng::with_seed(1);
    let mut sheet = "Date,Winners,Losers\n".to_owned();
    for _ in 0..games {
        random.shuffle(&mut ids);
        sheet += &format!("2026-03-14,{},{}\n", ids[..3].join(";"), ids[3..6].join(";"));
    }
    fs::write(folder.join("games.csv"), sheet).unwrap();
}

fn measure(column: &mut Column, folder: &Path) {
    let mut app = Program::start(&[BINARY, "-l", "library.json"], folder);
    column.add("first frame, ms", app.until(data::FIRST));
    app.wait_for_quiet();
    column.add("opening the results, ms", app.send("g").until("Picks"));
    app.wait_for_quiet();
    column.add("their list of abilities, ms", app.key("\t"));
    app.key(ESCAPE);
    app.key("b");
    column.add("the factions side by side, ms", app.key("\t"));
}

pub fn run() {
    let mut table = Table::default();
    for (units, games, heading) in SIZES {
        let scratch = tempfile::tempdir().unwrap();
        let mut column = Column::new(heading);
        // A quarter of the records are abilities.
        data::write(scratch.path(), units * 4 / 3);
        write_games(scratch.path(), games);
        column.add(
            "importing the games, once, ms",
            time(&["-l", "library.json", "import", "games.csv"], scratch.path()),
        );
        for _ in 0..RUNS {
            measure(&mut column, scratch.path());
        }
        table.push(column);
    }
    table.print("units and games");
}
