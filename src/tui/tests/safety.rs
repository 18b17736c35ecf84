use serde_json::json;

use super::App;
use super::composing::WHOLE_UNIT;
use crate::testing::{FORMAT_1, patched};

fn two_windows() -> (App, App) {
    let first = App::with(FORMAT_1);
    let second = App::on(first.folder.clone());
    (first, second)
}

#[test]
fn two_windows_both_keep_their_work_and_never_share_a_draft() {
    let (mut first, mut second) = two_windows();
    first.keys(WHOLE_UNIT);
    App::on(first.folder.clone()).lacks("Unfinished");
    second.keys(WHOLE_UNIT).keys("<ret>r2<ret>");
    first
        .keys("<ret>")
        .sees("Units 3")
        .keys("u")
        .sees("Units 2")
        .sees("Warden2")
        .keys("U");
    assert_eq!(first.saved()["units"][2]["slots"]["active"], "sprint-2");
    assert_eq!(
        first
            .shell
            .state
            .judge()
            .audit()
            .iter()
            .filter(|own| own.is_error())
            .count(),
        0
    );
}

#[test]
fn an_edit_to_the_same_record_asks() {
    for (answer, names) in [
        ("both", json!(["Theirs", "Mine"])),
        ("its place", json!(["Mine"])),
        ("discard", json!(["Theirs"])),
    ] {
        let (mut first, mut second) = two_windows();
        first.keys("ename<ret><C-u>Mine<ret>");
        second.keys("r<C-u>Theirs<ret>");
        first
            .keys("<ret>")
            .sees("was changed elsewhere")
            .keys(answer)
            .keys("<ret>");
        assert_eq!(
            json!(
                first.saved()["units"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|unit| &unit["name"])
                    .collect::<Vec<_>>()
            ),
            names
        );
    }
}

#[test]
fn an_undo_that_would_trample_another_windows_edit_is_skipped() {
    let (mut first, mut second) = two_windows();
    first.keys("r1<ret>");
    second.keys("r2<ret>");
    first.keys("u").sees("Skipped").sees("Archivist12");
}

#[test]
fn an_edit_made_in_a_text_editor_survives_the_next_save() {
    let mut app = App::with(FORMAT_1);
    app.keys("r2");
    // The same length and date, so that only reading the file can tell.
    let date = app.path().metadata().unwrap().modified().unwrap();
    std::fs::write(app.path(), FORMAT_1.replace("Replica", "Replika")).unwrap();
    std::fs::File::options()
        .write(true)
        .open(app.path())
        .unwrap()
        .set_modified(date)
        .unwrap();
    let saved = app.keys("<ret>").saved();
    assert_eq!(
        [&saved["units"][0]["name"], &saved["abilities"][2]["name"]],
        ["Archivist2", "Replika"]
    );
}

#[test]
fn a_damaged_library_is_left_as_it_is_and_its_last_save_is_offered() {
    for damage in [Vec::new(), FORMAT_1.as_bytes()[..700].to_vec(), vec![0; 2000]] {
        let mut app = App::with(FORMAT_1);
        let (saved, path) = (app.keys("r2<ret>").saved(), app.path());
        std::fs::write(&path, &damage).unwrap();
        let mut app = app.restart();
        app.sees("cannot be read")
            .sees("▸ Restore from just now (last save)")
            .keys("<esc>")
            .lacks("no units yet");
        app.keys("n").lacks("▸ Name");
        assert_eq!(std::fs::read(&path).unwrap(), damage);
        app.keys("B<ret>").sees("Archivist2");
        assert_eq!(
            (
                app.saved(),
                std::fs::read(path.with_added_extension("unreadable-1")).unwrap()
            ),
            (saved, damage)
        );
    }
}

#[test]
fn new_rules_flag_records_and_delete_none() {
    let mut app = App::with(&patched(FORMAT_1, &[("/abilities/0/note", json!("mine"))]));
    let before = app.saved();
    std::fs::write(
        app.path().with_file_name("bare.json"),
        r#"{"format": 1, "slots": [{"key": "one", "name": "One"}]}"#,
    )
    .unwrap();
    app.keys("oruleset<ret>file<ret>bare.json<ret><esc>").sees("✗ illegal");
    assert!(
        ["units", "abilities", "platform_abilities", "icons"]
            .iter()
            .all(|list| app.saved()[list] == before[list])
    );
    app.keys("B<down><ret>").sees("✓ legal").keys("u").sees("✗ illegal");
}

#[test]
fn a_failed_save_keeps_even_a_copy_that_nothing_was_typed_into() {
    let mut app = App::with(FORMAT_1);
    let mut permissions = app.path().metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(app.path(), permissions).unwrap();
    app.keys("c<ret><ret>").sees("Not saved").sees("read-only");
    app.restart().sees("Resume “Archivist copy”");
}

#[test]
fn two_renames_of_one_record_ask_and_keep_the_typed_name() {
    let (mut first, mut second) = two_windows();
    first.keys("r<C-u>Mine");
    second.keys("r<C-u>Theirs<ret>");
    assert_eq!(
        first.keys("<ret>").sees("renamed to “Theirs”").saved()["units"][0]["name"],
        "Theirs"
    );
    assert_eq!(first.keys("<ret>").saved()["units"][0]["name"], "Mine");
}
