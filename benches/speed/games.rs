//! The other games, on real files. None can be shipped, so each is named by a variable and skipped without it.

use std::cmp::Reverse;
use std::path::{self, Path};
use std::{env, fs};

use serde_json::{Map, Value, json};

use crate::BINARY;
use crate::command::{memory, time};
use crate::pty::{DOWN, ENTER, ESCAPE, Program, RIGHT};
use crate::table::{Column, Table};

const CHECK_RUNS: usize = 11;
const BUILD_RUNS: usize = 5;

pub fn run() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    let mut column = Column::new("median");

    let unciv_docs = given_path("UNCIV_DOCS");
    let unciv_mod = given_path("UNCIV_MOD");
    if let (Some(docs), Some(the_mod)) = (unciv_docs, unciv_mod) {
        measure_unciv(&mut column, &docs, &the_mod, folder);
    }
    if let Some(configs) = given_path("XCOM") {
        measure_xcom(&mut column, &configs, folder);
    }
    if let Some(tree) = given_path("LOD") {
        measure_lod(&mut column, &tree, folder);
    }

    let mut table = Table::default();
    table.push(column);
    table.print("other games");
}

/// The path is made absolute, because the commands run in a scratch folder.
fn given_path(name: &str) -> Option<String> {
    let variable = format!("KITSMITH_BENCH_{name}");
    let Some(given) = env::var_os(&variable) else {
        println!("{variable} is not set, so its rows are skipped.");
        return None;
    };
    Some(path::absolute(given).unwrap().display().to_string())
}

fn measure_unciv(column: &mut Column, docs: &str, the_mod: &str, folder: &Path) {
    let arguments = ["unciv", "check", the_mod, "--docs", docs];
    for _ in 0..CHECK_RUNS {
        column.add("`unciv check`, ms", time(&arguments, folder));
    }
    column.add("`unciv check`, peak MiB", memory(&arguments));
}

fn measure_xcom(column: &mut Column, configs: &str, folder: &Path) {
    let entries = fs::read_dir(configs).unwrap();
    let files: Vec<String> = entries
        .map(|entry| entry.unwrap().path().display().to_string())
        .collect();
    let mut arguments = vec!["xcom", "check"];
    arguments.extend(files.iter().map(String::as_str));
    for _ in 0..CHECK_RUNS {
        column.add("`xcom check`, ms", time(&arguments, folder));
    }
}

fn measure_lod(column: &mut Column, tree: &str, folder: &Path) {
    let dotabase = given_path("DOTABASE");
    let mut arguments = vec!["lod", "import", tree];
    arguments.extend(dotabase.iter().flat_map(|folder| ["--dotabase", folder]));
    for _ in 0..BUILD_RUNS {
        column.add("`lod import`, ms", time(&arguments, folder));
    }
    write_dearest_build(folder);
    for _ in 0..BUILD_RUNS {
        measure_builds(column, folder);
    }
}

/// Writes `builds.json`, with one build of the six dearest abilities of the imported ruleset.
fn write_dearest_build(folder: &Path) {
    let imported = fs::read(folder.join("home/rulesets/lod.json")).unwrap();
    let rules: Value = serde_json::from_slice(&imported).unwrap();
    let mut abilities: Vec<&Value> = rules["catalog"].as_array().unwrap().iter().collect();
    abilities.sort_by_key(|ability| Reverse(ability["cost"].as_i64()));

    let mut slots = Map::new();
    for (slot, ability) in (1..=6).zip(abilities) {
        slots.insert(slot.to_string(), ability["id"].clone());
    }
    let build = json!({"id": "dear", "name": "Dearest", "look": rules["looks"][0]["id"], "slots": slots});
    let library = json!({"format": 1, "ruleset": "lod", "units": [build]});
    fs::write(folder.join("builds.json"), library.to_string()).unwrap();
}

fn measure_builds(column: &mut Column, folder: &Path) {
    // The run before left a draft.
    let _ = fs::remove_dir_all(folder.join("home/drafts"));
    let mut app = Program::start(&[BINARY, "-l", "builds.json"], folder);
    column.add("builds: first frame, ms", app.until("Dearest"));
    app.wait_for_quiet();

    let fixes = app.send("f").until("Edit it myself");
    column.add("builds: fixes for the six dearest abilities, ms", fixes);
    app.wait_for_quiet();
    app.key(ESCAPE);

    let new_build_named_b = "nB\r";
    app.key(new_build_named_b);
    column.add("builds: opening a slot's picker, ms", app.key(ENTER));
    for key in [DOWN, DOWN] {
        column.add("builds: an arrow in a picker, ms", app.key(key));
    }
    column.add("builds: a search's first letter, ms", app.key("s"));
    for key in ["t", "o", "r"] {
        column.add("builds: its later letters, ms", app.key(key));
    }
    column.add("builds: the next category, ms", app.key(RIGHT));
}
