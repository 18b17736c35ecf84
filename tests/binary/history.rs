//! `history`, `undo`, `redo` and `revert`, and the accidents that they are for.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::{FORMAT_1, Run, Sandbox};

const GRANT: &str = "Grants [MISS_ABSORBER] to [SELF]";

impl Sandbox {
    /// Adds a passive ability to a library.
    fn add(&self, library: &str, name: &str) -> Run {
        self.feed(&["-l", library, "add", "--slot", "passive", "--name", name, GRANT], "")
    }

    fn library(&self, file: &str) -> Value {
        serde_json::from_str(&self.read(file)).unwrap()
    }

    fn ability_names(&self, file: &str) -> Vec<String> {
        let library = self.library(file);
        let abilities = library["abilities"].as_array().unwrap().iter();
        abilities
            .map(|ability| ability["name"].as_str().unwrap().to_owned())
            .collect()
    }

    fn patch(&self, edits: &str) -> Run {
        self.feed(&["-l", "db.json", "apply", "-"], &format!("[Kitsmith]\n{edits}"))
    }
}

#[test]
fn history_lists_steps_newest_first_with_changes_as_diff_has_them() {
    let sandbox = Sandbox::with_library();
    sandbox.add("db.json", "Guard");
    sandbox.write("before.json", sandbox.read("db.json"));
    sandbox
        .patch("+AbilityEdits=(Ability=full-scan, SetName=true, Name=Sweep)")
        .gives(0, "Applied");

    let history = sandbox.run("-l db.json history --format json").json()["history"].clone();
    assert_eq!(history[0]["n"], 1);
    assert_eq!(history[0]["label"], "Patch: Renamed “Full Scan” to “Sweep”");
    assert!(history[0]["time"].as_i64().unwrap() > 1_700_000_000);
    assert_eq!(
        history[0]["changes"],
        sandbox.run("diff before.json db.json --format json").json()["changes"]
    );
    assert_eq!(history[1]["label"], "Created “Guard”");
    sandbox.run("-l db.json history").gives(0, "Created “Guard”");
    sandbox.run("-l typo.json history").gives(2, "There is no library");
    sandbox.run("-l typo.json undo").gives(2, "There is no library");
}

#[test]
fn undo_redo_and_revert() {
    let sandbox = Sandbox::with_library();
    sandbox.run("-l db.json undo").gives(1, "nothing to undo");
    let both = "+AbilityEdits=(Ability=rollback, SetName=true, Name=One)\n+AbilityEdits=(Ability=replica, SetName=true, Name=Two)";
    sandbox.patch(both).gives(0, "2 records");
    sandbox.add("db.json", "Guard");
    sandbox.run("-l db.json undo").gives(0, "Undid: Created “Guard”");
    sandbox.run("-l db.json redo").gives(0, "Redid: Created “Guard”");
    sandbox.run("-l db.json redo").gives(1, "nothing to redo");

    sandbox
        .run("-l db.json revert 4 --dry-run")
        .gives(0, "Name: One → Rollback");
    sandbox
        .run("-l db.json revert 4 full-scan")
        .gives(2, "changed no record with the id or name “full-scan”");
    sandbox
        .run("-l db.json revert 4 replica")
        .gives(0, "Took back part of a step");
    assert_eq!(
        sandbox.ability_names("db.json"),
        ["One", "Full Scan", "Replica", "Guard"]
    );
    sandbox.run("-l db.json revert 5").gives(0, "Took back: Patch");
    assert_eq!(
        sandbox.ability_names("db.json"),
        ["Rollback", "Full Scan", "Replica", "Guard"]
    );
    sandbox.run("-l db.json revert 6").gives(1, "Nothing was changed");
    sandbox.run("-l db.json revert 7").gives(2, "has 6 steps");
}

#[test]
fn a_removed_file_is_reported_and_nothing_is_dropped() {
    let sandbox = Sandbox::new();
    sandbox.add("db.json", "Aa").gives(0, "Created the library");
    for name in ["Bb", "Cc", "Dd"] {
        sandbox.add("db.json", name);
    }
    fs::remove_file(sandbox.path("db.json")).unwrap();
    sandbox
        .run("-l db.json list")
        .gives(2, "has been removed. `kitsmith undo`");
    sandbox
        .add("db.json", "Ee")
        .gives(0, "`kitsmith revert 2` on this library brings back its 0 units and");
    sandbox
        .run("-l db.json revert 2")
        .gives(0, "Took back: The file was removed");
    assert_eq!(sandbox.ability_names("db.json"), ["Aa", "Bb", "Cc", "Dd", "Ee"]);
}

#[test]
fn a_name_never_leads_to_another_library_in_silence() {
    let sandbox = Sandbox::with_library();
    sandbox
        .run("-l ClassA import db.json")
        .gives(0, "Created the library “ClassA”");
    let archive = "日本 é/libraries/ClassA.json";
    sandbox.write(archive, sandbox.read(archive).replace("\"ClassA\"", "\"Archive\""));
    let archived = sandbox.read(archive);
    sandbox.run("-l ClassA list").gives(0, "holds “Archive”");
    sandbox.add("ClassA", "Guard").gives(0, "Created the library “ClassA”");
    assert_eq!(sandbox.read(archive), archived);
    sandbox.run("diff Archive ClassA").gives(0, "Create ability “Guard”");
    sandbox.run("check Archive").gives(0, "1 legal");
}

#[test]
fn an_import_that_breaks_a_unit_needs_a_flag_and_a_dry_run_writes_nothing() {
    let sandbox = Sandbox::with_library();
    sandbox.write("theirs.json", FORMAT_1.replace("\"surcharge\": 2", "\"surcharge\": 9"));
    sandbox.write("dearer.csv", "Name,Surcharge\nDrop Table,9");
    for line in ["theirs.json --on-conflict replace", "dearer.csv --prefer theirs"] {
        let refused = sandbox.run(&format!("-l db.json import {line}"));
        refused.gives(1, "This breaks Archivist: ").gives(1, "--allow-breaking");
    }
    sandbox
        .run("-l db.json import theirs.json --on-conflict replace --allow-breaking --dry-run")
        .gives(0, "This breaks Archivist: ");
    assert_eq!(sandbox.read("db.json"), FORMAT_1);
    sandbox
        .run("-l db.json import theirs.json --on-conflict replace --allow-breaking")
        .gives(0, "This breaks Archivist: ");
    let missing = sandbox
        .run("-l db.json import picks1.json")
        .gives(2, "Cannot read picks1.json");
    assert!(!missing.err.contains("code"));
}

#[test]
fn diff_lists_options_and_slots_that_share_a_name() {
    let sandbox = Sandbox::with_library();
    let mut other = sandbox.library("db.json");
    other["options"] = json!({"budget": 12, "banned": ["replica"]});
    sandbox.write("other.json", other.to_string());
    sandbox
        .run("diff db.json other.json")
        .gives(0, "Budget: 14 → 12")
        .gives(0, "Replica");

    let slots = json!([{"key": "a", "name": "Spell"}, {"key": "b", "name": "Spell"}]);
    let catalog = ["x", "y", "z"].map(|id| json!({"id": id, "name": id}));
    let rules = json!({"format": 1, "slots": slots, "catalog": catalog});
    sandbox.write("rules.json", rules.to_string());
    for (file, first) in [("one.json", "x"), ("two.json", "z")] {
        let unit = json!({"id": "u", "name": "U", "slots": {"a": first, "b": "y"}});
        sandbox.write(
            file,
            json!({"format": 1, "ruleset": "rules.json", "units": [unit]}).to_string(),
        );
    }
    sandbox.run("diff one.json two.json").gives(0, "Spell: x → z");
}

/// The content of the file that a message names as the kept copy.
fn kept_copy(run: &Run) -> String {
    let (_, rest) = run.err.split_once("is kept as ").unwrap();
    fs::read_to_string(rest.lines().next().unwrap().trim_end_matches('.')).unwrap()
}

#[test]
fn a_library_or_a_ruleset_that_is_written_over_is_kept() {
    let sandbox = Sandbox::with_library();
    sandbox.add("other.json", "Guard");
    let other = sandbox.read("other.json");
    assert_eq!(
        kept_copy(&sandbox.run("-l db.json export --format csv -o other.json --force")),
        other
    );

    let tree = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/lod");
    assert!(
        !sandbox
            .feed(&["lod", "import", tree], "")
            .gives(0, "Saved")
            .err
            .contains("kept")
    );
    let ruleset = "日本 é/rulesets/lod.json";
    let edited = sandbox.read(ruleset).replace("Ember Bolt", "My Bolt");
    sandbox.write(ruleset, &edited);
    assert_eq!(kept_copy(&sandbox.feed(&["lod", "import", tree], "")), edited);
}

/// The name of a library's folder holds a checksum of its path, which on Windows has `\` in it.
fn as_named_here(folder: &str) -> String {
    match folder.split_once('-') {
        Some((library @ ("Team" | "Class"), _)) if cfg!(windows) => {
            let path = format!(r"libraries\{library}.json");
            format!("{library}-{:08x}", crc32fast::hash(path.as_bytes()))
        }
        _ => folder.to_owned(),
    }
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            let name = as_named_here(entry.file_name().to_str().unwrap());
            copy_folder(&entry.path(), &to.join(name));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

/// A frozen data directory.
pub fn with_data_directory(fixture: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    copy_folder(
        &Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/fixtures")
            .join(fixture),
        &sandbox.home(),
    );
    sandbox
}

#[test]
fn processes_that_all_find_an_old_data_directory_convert_it_once() {
    let sandbox = with_data_directory("release-2/data");
    let processes = crate::safety::soak(4, 16);
    std::thread::scope(|scope| {
        for process in 0..processes {
            let sandbox = &sandbox;
            scope.spawn(move || {
                sandbox
                    .run(&format!("set archivist tags+=t{process}"))
                    .gives(0, "Saved")
            });
        }
    });
    let history = sandbox.run("history").out;
    assert_eq!(history.lines().count(), 12 + processes, "{history}");
    assert!(!history.contains("damaged"));
}

#[test]
fn a_history_of_format_1_can_be_read_and_walked_back() {
    let sandbox = with_data_directory("history-format-1");
    let history = sandbox
        .run("-l Team history")
        .gives(0, "Outside Kitsmith: Budget 14 → 15")
        .gives(0, "Undid: ");
    assert!(!history.out.contains("damaged"), "{history:?}");
    sandbox.run("-l Team redo").gives(0, "Redid: Created “Guard”");
    for _ in 0..3 {
        sandbox.run("-l Team undo").gives(0, "Undid: ");
    }
    sandbox.run("-l Team undo").gives(1, "nothing to undo");
    sandbox.write("db.json", FORMAT_1);
    sandbox.run("diff db.json Team").gives(0, "No differences.");
}

#[test]
fn backups_of_format_1_restore_and_stand_in_for_a_file_that_went_before_any_history() {
    let sandbox = with_data_directory("backups-format-1");
    let file = "日本 é/libraries/Team.json";
    let last = sandbox.read(file);
    fs::remove_file(sandbox.path(file)).unwrap();
    sandbox.run("-l Team undo").gives(0, "Undid: The file was removed");
    assert_eq!(sandbox.read(file), last);
    sandbox.run("-l Team history").gives(0, "a backup (before patch)");

    let sandbox = with_data_directory("backups-format-1");
    sandbox.run("-l Team restore 1").gives(0, "Returned to before ");
    assert_eq!(
        sandbox.ability_names(file),
        ["Rollback", "Full Scan", "Replica", "Guard"]
    );
}

#[test]
fn undo_mends_a_damaged_file_with_the_last_edit_that_was_seen() {
    let sandbox = Sandbox::with_library();
    sandbox.add("db.json", "Guard");
    sandbox.write("db.json", sandbox.read("db.json").replace("\"Guard\"", "\"By hand\""));
    sandbox.run("-l db.json list").gives(0, "By hand");
    sandbox.write("db.json", "");
    sandbox
        .run("-l db.json list")
        .gives(2, "brings back its last state, with 1 unit and 5 abilities");
    sandbox.run("-l db.json undo").gives(0, "db.json.unreadable-1");
    assert_eq!(sandbox.ability_names("db.json")[3], "By hand");

    sandbox.write("db.json", "{");
    sandbox
        .run("-l db.json restore 1 --dry-run")
        .gives(0, "Name: By hand → Guard");
    sandbox
        .run("-l db.json restore 1")
        .gives(0, "Renamed “By hand” to “Guard”");
}

#[test]
fn a_step_whose_records_have_partly_changed_again_offers_the_others() {
    let sandbox = Sandbox::new();
    let active = |number| json!({"id": format!("a{number}"), "slot": "ACTIVE", "name": format!("Active {number}"), "bp_cost": 2});
    let actives: Vec<Value> = (0..15).map(active).collect();
    sandbox.write("db.json", json!({"format": 1, "abilities": actives}).to_string());
    for query in ["{Active}", "a3", "a7"] {
        sandbox
            .run(&format!("-l db.json set {query} bp_cost+=1"))
            .gives(0, "Saved");
    }
    let before = sandbox.read("db.json");
    sandbox
        .run("-l db.json revert 3")
        .gives(1, "of “Active 7” again")
        .gives(
            1,
            "`kitsmith revert 3 --skip-changed` (with the same --library) takes back the other 13",
        );
    assert_eq!(sandbox.read("db.json"), before);
    sandbox
        .run("-l db.json revert 3 --skip-changed")
        .gives(0, "Took back part of a step");
    let library = sandbox.library("db.json");
    for number in 0..15 {
        assert_eq!(
            library["abilities"][number]["bp_cost"],
            if [3, 7].contains(&number) { 4 } else { 2 }
        );
    }
}
