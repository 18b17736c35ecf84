//! Nothing is lost. `KITSMITH_SOAK=1` runs the race test at full length.

use serde_json::{Value, json};

use crate::{FORMAT_1, Sandbox};

pub fn soak(quick: usize, full: usize) -> usize {
    if std::env::var_os("KITSMITH_SOAK").is_some() {
        full
    } else {
        quick
    }
}

pub fn icons(ids: impl Iterator<Item = String>) -> String {
    json!({"format": 1, "icons": ids.map(|id| json!({"id": id, "glyph": "x", "tags": ["unit"]})).collect::<Vec<_>>()})
        .to_string()
}

#[test]
fn processes_that_import_at_once_lose_nothing() {
    let (sandbox, processes, each) = (Sandbox::new(), soak(4, 8), soak(5, 25));
    std::thread::scope(|scope| {
        for process in 0..processes {
            let sandbox = &sandbox;
            let import = move |n| {
                sandbox.feed(
                    &["-l", "race.json", "import", "-"],
                    &icons([format!("{process}-{n}")].into_iter()),
                )
            };
            scope.spawn(move || (0..each).for_each(|n| drop(import(n).gives(0, "1 icon added"))));
        }
    });
    assert_eq!(
        serde_json::from_str::<Value>(&sandbox.read("race.json")).unwrap()["icons"]
            .as_array()
            .unwrap()
            .len(),
        processes * each
    );
}

#[test]
fn backups_rotate_and_a_restore_can_itself_be_taken_back() {
    let sandbox = Sandbox::with_library();
    let import = |n: usize| {
        sandbox
            .feed(&["-l", "db.json", "import", "-"], &icons([n.to_string()].into_iter()))
            .gives(0, "added")
    };
    import(0);
    let imported = sandbox.read("db.json");
    sandbox
        .run("-l db.json backups")
        .gives(0, "1  just now  before import  1 unit and 4 abilities");
    sandbox.run("-l db.json restore 1").gives(0, "Restored");
    assert_eq!(sandbox.read("db.json"), FORMAT_1);
    sandbox.run("-l db.json restore 1").gives(0, "before restore");
    assert_eq!(sandbox.read("db.json"), imported);
    (1..25).for_each(|n| drop(import(n)));
    assert_eq!(
        sandbox.run("-l db.json backups --format json").json()["backups"]
            .as_array()
            .unwrap()
            .len(),
        20
    );
    sandbox.run("-l db.json restore 21").gives(2, "has 20 backups");
}

#[test]
fn a_damaged_library_is_never_written_over_and_names_its_backup() {
    let sandbox = Sandbox::with_library();
    sandbox.run("-l own.json import db.json").gives(0, "added");
    let saved = sandbox.read("own.json");
    sandbox.write("own.json", "");
    sandbox.run("-l own.json import db.json").gives(2, "restore 1");
    assert_eq!(sandbox.read("own.json"), "");
    sandbox.run("-l own.json restore 1").gives(0, "own.json.unreadable-1");
    assert_eq!(sandbox.read("own.json"), saved);
}

#[test]
fn too_many_values_are_refused_before_they_are_parsed() {
    let sandbox = Sandbox::new();
    sandbox
        .feed(
            &["check", "-"],
            &format!(r#"{{"format": 1, "units": [{}{{}}]}}"#, "{},".repeat(500_000)),
        )
        .gives(2, "500000 objects");
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_a_failed_write_leaves_the_old_file() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let sandbox = Sandbox::with_library();
    symlink("real/library.json", sandbox.path("link.json")).unwrap();
    sandbox.run("-l link.json import db.json").gives(0, "added");
    assert!(sandbox.path("link.json").is_symlink() && sandbox.read("real/library.json").contains("Archivist"));

    // A limit on file size fails a write part-way, as a full disk does.
    sandbox.write("more.json", icons((0..500).map(|n| n.to_string())));
    let mut limited = std::process::Command::new("sh");
    limited.args([
        "-c",
        "trap '' XFSZ; ulimit -f 16; exec \"$0\" -l db.json import more.json",
        crate::BINARY,
    ]);
    let output = limited
        .current_dir(sandbox.path(""))
        .env("KITSMITH_HOME", sandbox.home())
        .output()
        .unwrap();
    assert!(
        output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("Cannot write"),
        "{output:?}"
    );

    std::fs::set_permissions(sandbox.path("db.json"), PermissionsExt::from_mode(0o444)).unwrap();
    sandbox.run("-l db.json import more.json").gives(1, "read-only");
    assert_eq!(sandbox.read("db.json"), FORMAT_1);
}
