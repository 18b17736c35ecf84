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
fn restore_goes_by_the_numbers_of_history_and_can_itself_be_taken_back() {
    let sandbox = Sandbox::with_library();
    let import = |n: usize| {
        sandbox
            .feed(&["-l", "db.json", "import", "-"], &icons([n.to_string()].into_iter()))
            .gives(0, "added")
    };
    import(0);
    let imported = sandbox.read("db.json");
    (1..4).for_each(|n| drop(import(n)));
    let last = sandbox.read("db.json");
    let history = sandbox.run("-l db.json history --format json").json();
    assert_eq!(history["history"][2]["changes"][0]["id"], "1");
    sandbox.run("-l db.json restore 3").gives(0, "Returned to before ");
    assert_eq!(sandbox.read("db.json"), imported);
    sandbox.run("-l db.json restore 1").gives(0, "Returned to before ");
    assert_eq!(sandbox.read("db.json"), last);
    sandbox.run("-l db.json restore 6").gives(0, "Returned to before ");
    assert_eq!(sandbox.read("db.json"), FORMAT_1);
    sandbox.run("-l db.json restore 8").gives(2, "has 7 steps");
}

#[test]
fn a_library_with_one_byte_of_a_code_page_is_refused_and_its_last_state_offered() {
    let sandbox = Sandbox::with_library();
    sandbox
        .run("-l db.json set archivist name=Café")
        .gives(0, "Saved “Databases”, in ");
    let saved = sandbox.read("db.json");
    let (start, end) = saved.split_once("nothing.").unwrap();
    let mixed = [start.as_bytes(), b"n\xf6thing.", end.as_bytes()].concat();
    sandbox.write("db.json", &mixed);
    sandbox
        .run("-l db.json set replica name=Mirror")
        .gives(
            2,
            &format!("line {}: a letter there is not UTF-8", start.lines().count()),
        )
        .gives(2, "brings back its last state");
    assert_eq!(std::fs::read(sandbox.path("db.json")).unwrap(), mixed);
    sandbox.run("-l db.json undo").gives(0, "unreadable-1");
    assert_eq!(sandbox.read("db.json"), saved);
}

#[test]
fn no_command_passes_a_names_escape_into_a_pipe() {
    let sandbox = Sandbox::new();
    let library = FORMAT_1
        .replace("Archivist", "Arch\\u001b[2J\\u009bivist")
        .replace("Full Scan", "Full\\u001bScan");
    sandbox.write("db.json", library);
    sandbox.write("old.json", FORMAT_1);
    let mut lines = vec![
        "list".to_owned(),
        "show archivist".into(),
        "check".into(),
        "report".into(),
    ];
    for format in ["text", "markdown", "edits", "json"] {
        lines.extend(["changes", "diff old.json db.json"].map(|command| format!("{command} --format {format}")));
    }
    for format in ["sheet", "markdown", "html", "csv", "json"] {
        lines.push(format!("export --format {format}"));
    }
    for line in lines {
        let run = sandbox.run(&format!("-l db.json {line}"));
        assert!(run.out.contains("ivist"), "{line}: {run:?}");
        assert!(!(run.out + &run.err).contains(['\x1b', '\u{9b}']), "{line}");
    }
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_the_log_and_the_library_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let mode = |path: &std::path::Path| path.metadata().unwrap().permissions().mode() & 0o777;
    let sandbox = Sandbox::with_library();
    std::fs::set_permissions(sandbox.path("db.json"), PermissionsExt::from_mode(0o664)).unwrap();
    // As another user's would be. Root may write to it all the same.
    sandbox.write(".db.json.lock", "");
    std::fs::set_permissions(sandbox.path(".db.json.lock"), PermissionsExt::from_mode(0o444)).unwrap();
    sandbox.run("-l db.json set archivist name=Keeper").gives(0, "Saved");
    assert_eq!(mode(&sandbox.path("db.json")), 0o664);
    let mut files = crate::kills::files_under(&sandbox.home());
    files.retain(|file| file.metadata().unwrap().len() > 0);
    assert_eq!(files.len(), 5, "{files:#?}");
    assert!(files.iter().all(|file| mode(file) == 0o600));
}

#[test]
fn a_damaged_library_is_never_written_over_and_names_the_way_back() {
    let sandbox = Sandbox::with_library();
    sandbox.run("-l own.json import db.json").gives(0, "added");
    let saved = sandbox.read("own.json");
    sandbox.write("own.json", "");
    sandbox.run("-l own.json import db.json").gives(2, "kitsmith undo");
    assert_eq!(sandbox.read("own.json"), "");
    sandbox.run("-l own.json undo").gives(0, "own.json.unreadable-1");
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
