//! Two windows, text editors, and files that cannot be read or written.

use serde_json::json;

use super::App;
use crate::testing::{FORMAT_1, patched};

fn two_windows() -> (App, App) {
    let first = App::with(FORMAT_1);
    let second = first.second_window();
    (first, second)
}

#[test]
fn two_windows_both_keep_their_work_and_never_share_a_draft() {
    let (mut first, mut second) = two_windows();
    first.draft_warden();
    first.second_window().lacks("draft");
    second.draft_warden().save().rename_to("Warden2");
    first
        .save()
        .sees("Units 3")
        .keys("u")
        .sees("Units 2")
        .sees("Warden2")
        .keys("U");
    assert_eq!(first.saved()["units"][2]["slots"]["active"], "sprint-2");
    assert!(
        !first
            .shell
            .state
            .judge()
            .audit()
            .iter()
            .any(|finding| finding.is_error())
    );
}

#[test]
fn an_edit_to_the_same_record_asks() {
    let outcomes: [(&str, &[&str]); 3] = [
        ("both", &["Theirs", "Mine"]),
        ("its place", &["Mine"]),
        ("discard", &["Theirs"]),
    ];
    for (answer, names) in outcomes {
        let (mut first, mut second) = two_windows();
        first.edit().fill_in("Name", "Mine");
        second.rename_to("Theirs");
        first.save().sees("was changed elsewhere").choose(answer);
        assert_eq!(first.saved_column("units", "name"), names);
    }
}

#[test]
fn an_edit_to_a_record_that_was_deleted_elsewhere_can_take_its_place() {
    let (mut first, mut second) = two_windows();
    first.edit().fill_in("Name", "Mine");
    second.delete();
    first.save().sees("was deleted elsewhere").choose("its place");
    assert_eq!(first.saved_column("units", "id"), ["archivist"]);
    assert_eq!(first.saved_column("units", "name"), ["Mine"]);
}

#[test]
fn undo_takes_the_newest_step_whichever_window_made_it() {
    let (mut first, mut second) = two_windows();
    first.rename_to("First");
    second.rename_to("Second");
    first.undo().sees("Undid: Renamed “First” to “Second”");
    assert_eq!(first.saved_column("units", "name"), ["First"]);
    second.redo();
    assert_eq!(first.saved_column("units", "name"), ["Second"]);
}

#[test]
fn an_edit_made_in_a_text_editor_survives_the_next_save() {
    let mut app = App::with(FORMAT_1);
    app.rename().type_text("2");
    // The same length and date, so that only reading the file can tell.
    let edited = FORMAT_1.replace("Replica", "Replika");
    app.computer.files.borrow_mut().get_mut(&app.path()).unwrap().bytes = edited.into();
    let saved = app.confirm().saved();
    assert_eq!(saved["units"][0]["name"], "Archivist2");
    assert_eq!(saved["abilities"][2]["name"], "Replika");
}

#[test]
fn new_rules_flag_records_and_delete_none() {
    let mut app = App::with(&patched(FORMAT_1, &[("/abilities/0/note", json!("mine"))]));
    let before = app.saved();
    let bare = r#"{"format": 1, "slots": [{"key": "one", "name": "One"}]}"#;
    app.computer.put(app.path().with_file_name("bare.json"), bare);
    app.more_options()
        .choose("ruleset")
        .choose("file")
        .fill_in("Ruleset file", "bare.json");
    app.sees("This would make").choose("go ahead").back().sees("✗ illegal");
    for list in ["units", "abilities", "platform_abilities", "icons"] {
        assert_eq!(app.saved()[list], before[list]);
    }
    app.undo().sees("✓ legal").redo().choose("go ahead").sees("✗ illegal");
}

#[test]
fn a_failed_save_keeps_even_a_copy_that_nothing_was_typed_into() {
    let mut app = App::with(FORMAT_1);
    app.computer
        .files
        .borrow_mut()
        .get_mut(&app.path())
        .unwrap()
        .is_read_only = true;
    app.copy().save().sees("Not saved").sees("read-only");
    app.restart().sees("Archivist copy").sees("draft");
}

#[test]
fn two_renames_of_one_record_ask_and_keep_the_typed_name() {
    let (mut first, mut second) = two_windows();
    first.rename().clear_text().type_text("Mine");
    second.rename_to("Theirs");
    first.confirm().sees("renamed to “Theirs”");
    assert_eq!(first.saved_column("units", "name"), ["Theirs"]);
    first.confirm();
    assert_eq!(first.saved_column("units", "name"), ["Mine"]);
}
