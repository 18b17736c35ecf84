//! What only Windows does: files that are held open, and shells that expand nothing.

use std::fs::File;
use std::os::windows::fs::{MetadataExt, OpenOptionsExt};

use crate::{FORMAT_1, Sandbox};

const SHARE_NOTHING: u32 = 0;
/// As Excel opens a workbook.
const SHARE_READING: u32 = 1;

fn hold(sandbox: &Sandbox, name: &str, sharing: u32) -> File {
    let mut options = File::options();
    options.read(true).share_mode(sharing).open(sandbox.path(name)).unwrap()
}

#[test]
fn a_library_that_is_held_open_is_left_whole_and_saved_once_it_is_free() {
    let sandbox = Sandbox::with_library();
    let rename = "-l db.json set archivist name=Keeper";
    for (sharing, status) in [(SHARE_READING, 1), (SHARE_NOTHING, 2)] {
        let held = hold(&sandbox, "db.json", sharing);
        sandbox.run(rename).gives(status, "may have it open");
        drop(held);
        assert_eq!(sandbox.read("db.json"), FORMAT_1);
    }
    for entry in std::fs::read_dir(sandbox.path("")).unwrap() {
        assert!(!entry.unwrap().file_name().to_string_lossy().ends_with("-tmp"));
    }
    sandbox.run(rename).gives(0, "Saved");
    sandbox.run("-l db.json undo").gives(0, "Keeper");
    assert_eq!(sandbox.read("db.json"), FORMAT_1);
}

#[test]
fn a_workbook_that_excel_has_open_is_named_as_such() {
    let sandbox = Sandbox::with_library();
    sandbox
        .run("-l db.json export --format xlsx -o units.xlsx --force")
        .gives(0, "");
    sandbox.write("~$units.xlsx", "");
    let _held = hold(&sandbox, "units.xlsx", SHARE_READING);
    sandbox.run("-l db.json set archivist name=Keeper").gives(0, "Saved");
    sandbox
        .run("-l db.json export --format xlsx -o units.xlsx --force")
        .gives(1, "open in Excel");
}

#[test]
fn a_folder_is_not_taken_for_a_file_that_is_held_open() {
    let sandbox = Sandbox::with_library();
    sandbox.write("folder/a.txt", "");
    let run = sandbox.run("-l db.json import folder").gives(2, "folder");
    assert!(!run.err.contains("may have it open"), "{run:?}");
}

#[test]
fn an_export_can_go_to_a_device() {
    let sandbox = Sandbox::with_library();
    sandbox.run("-l db.json export --format csv -o NUL").gives(0, "");
}

#[test]
fn the_lock_is_hidden_and_is_tried_again_like_any_file() {
    const HIDDEN: u32 = 2;
    let sandbox = Sandbox::with_library();
    sandbox.run("-l db.json set archivist name=Keeper").gives(0, "Saved");
    let attributes = sandbox.path(".db.json.lock").metadata().unwrap().file_attributes();
    assert_eq!(attributes & HIDDEN, HIDDEN);
    let _held = hold(&sandbox, ".db.json.lock", SHARE_NOTHING);
    sandbox.run("-l db.json undo").gives(1, "may have it open");
}

#[test]
fn wildcards_stand_for_files_in_any_case_and_brackets_for_themselves() {
    let sandbox = Sandbox::with_library();
    for name in ["a.ini", "b.INI", "._a.ini", "c.txt"] {
        sandbox.write(&format!("[WOTC]Mod/{name}"), "[Other.Mod]\nSize=1\n");
    }
    sandbox.run(r"xcom check [WOTC]Mod\*.ini").gives(0, "2 files");
    sandbox.run("xcom fix [WOTC]Mod/?.ini").gives(0, "b.INI: no fix");
    sandbox.run("xcom check *.ini").gives(2, "*.ini");
    sandbox.run("check *.json").gives(0, "db.json: ");
}
