//! `unciv check` on generated mods of growing size, against the small copy of the game among the fixtures.

use std::fs;

use crate::command::{memory, time};
use crate::table::{Column, Table};

const GAME: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/unciv/game");
const RUNS: usize = 3;

fn sound_unit(number: usize) -> String {
    format!(
        r#"{{"name":"Unit {number}","unitType":"Walker","movement":2,"strength":8,"cost":40,"upgradesTo":"Raider","uniques":["[+{number}]% Strength <vs [Unit {number}]>","Consumes [1] [Tin]"]}}"#
    )
}

/// Each of its uniques has a finding of its own.
fn faulty_unit(number: usize) -> String {
    format!(
        r#"{{"name":"Unit {number}","unitType":"Walkr {number}","uniques":["+[{number}]% Strength vs [City]","Tag {number}","[{number}] Strenght","Consumes [1] [Ore {number}]"]}}"#
    )
}

pub fn run() {
    let mut table = Table::default();
    for megabytes in [2, 20] {
        let mut column = Column::new(&format!("{megabytes} MB"));
        for (label, unit) in [
            ("sound", sound_unit as fn(usize) -> String),
            ("all faulty", faulty_unit),
        ] {
            let scratch = tempfile::tempdir().unwrap();
            let mut text = "[".to_owned();
            let mut number = 0;
            while text.len() < megabytes * 1_000_000 {
                text += &unit(number);
                text += ",\n";
                number += 1;
            }
            let jsons = scratch.path().join("jsons");
            fs::create_dir(&jsons).unwrap();
            fs::write(jsons.join("Units.json"), text + "]").unwrap();

            let folder = scratch.path().display().to_string();
            let arguments = ["unciv", "check", &folder, "--game", GAME, "--base", "vanilla"];
            for _ in 0..RUNS {
                column.add(&format!("{label}: ms"), time(&arguments, scratch.path()));
            }
            let peak = memory(&arguments) * 1024.0 * 1024.0 / 1e6;
            column.add(
                &format!("{label}: peak memory, times the mod's size"),
                peak / megabytes as f64,
            );
        }
        table.push(column);
    }
    table.print("`unciv check`");
}
