//! The other games, on real files. None can be shipped, so each is named by a variable and skipped without it.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::pty::{Program, status};
use crate::{BINARY, DOWN, Table, time};

fn given(name: &str) -> Option<String> {
    let variable = format!("KITSMITH_BENCH_{name}");
    let path = std::env::var_os(&variable).map(|path| std::path::absolute(path).unwrap().display().to_string());
    path.or_else(|| {
        println!("{variable} is not set, so its rows are skipped.");
        None
    })
}

/// Peak resident MiB of a command, read from /proc until it ends.
fn memory(line: &[&str]) -> f64 {
    let mut child = Command::new(BINARY)
        .args(line)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (folder, mut peak) = (PathBuf::from(format!("/proc/{}", child.id())), f64::NAN);
    while child.try_wait().unwrap().is_none() {
        peak = peak.max(status(&folder, "VmHWM") / 1024.0);
    }
    child.wait().unwrap();
    peak
}

fn builds(table: &mut Table, tree: &str, folder: &Path) {
    table.add(
        "`lod import`, ms",
        0,
        (0..5).map(|_| time(&["lod", "import", tree], folder)),
    );
    let rules: serde_json::Value =
        serde_json::from_slice(&std::fs::read(folder.join("home/rulesets/lod.json")).unwrap()).unwrap();
    let mut dearest: Vec<&serde_json::Value> = rules["catalog"].as_array().unwrap().iter().collect();
    dearest.sort_by_key(|own| std::cmp::Reverse(own["cost"].as_i64()));
    let slots: serde_json::Map<_, _> = (1..=6)
        .zip(dearest)
        .map(|(n, own)| (n.to_string(), own["id"].clone()))
        .collect();
    let build = serde_json::json!({"id": "dear", "name": "Dearest", "look": rules["looks"][0]["id"], "slots": slots});
    std::fs::write(
        folder.join("builds.json"),
        serde_json::json!({"format": 1, "ruleset": "lod", "units": [build]}).to_string(),
    )
    .unwrap();
    for _ in 0..5 {
        let _ = std::fs::remove_dir_all(folder.join("home/drafts"));
        let mut app = Program::start(&[BINARY, "-l", "builds.json"], folder);
        table.add("builds: first frame, ms", 0, [app.until("Dearest")]);
        app.settle();
        table.add(
            "builds: fixes for the six dearest abilities, ms",
            0,
            [app.send("f").until("Edit it myself")],
        );
        app.settle();
        app.key("\x1b");
        app.key("nB\r");
        table.add("builds: opening a slot's picker, ms", 0, [app.key("\r")]);
        table.add(
            "builds: a picker key, ms",
            0,
            [DOWN, DOWN, "s", "t", "o", "r", "\x1b[C"].map(|key| app.key(key)),
        );
    }
}

pub fn run() {
    let (folder, mut table) = (tempfile::tempdir().unwrap(), Table::default());
    if let (Some(docs), Some(ruleset)) = (given("UNCIV_DOCS"), given("UNCIV_MOD")) {
        let line = ["unciv", "check", &ruleset, "--docs", &docs];
        table.add("`unciv check`, ms", 0, (0..11).map(|_| time(&line, folder.path())));
        table.add("`unciv check`, peak MiB", 0, [memory(&line)]);
    }
    if let Some(configs) = given("XCOM") {
        let files: Vec<String> = std::fs::read_dir(configs)
            .unwrap()
            .map(|entry| entry.unwrap().path().display().to_string())
            .collect();
        let line: Vec<&str> = ["xcom", "check"]
            .into_iter()
            .chain(files.iter().map(String::as_str))
            .collect();
        table.add("`xcom check`, ms", 0, (0..11).map(|_| time(&line, folder.path())));
    }
    given("LOD").inspect(|tree| builds(&mut table, tree, folder.path()));
    table.print(&["other games", "median"]);
}
