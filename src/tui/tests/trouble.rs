//! A library or a ruleset that is damaged or gone, and a lock that another program holds.

use std::time::Duration;

use serde_json::json;

use super::App;
use crate::notation::ruleset::CLASH_IT;
use crate::store::Storage;
use crate::testing::{FORMAT_1, patched};

#[test]
fn a_damaged_library_is_left_as_it_is_and_its_last_state_is_offered() {
    for damage in [Vec::new(), FORMAT_1.as_bytes()[..700].to_vec(), vec![0; 2000]] {
        let mut app = App::with(FORMAT_1);
        let saved = app.rename_to("Archivist2").saved();
        let path = app.path();
        app.computer.put(&path, &damage);
        let mut app = app.restart();
        app.sees("cannot be read")
            .sees("▸ Bring back its last state")
            .back()
            .lacks("no units yet");
        app.new_unit().lacks("▸ Name");
        assert_eq!(app.computer.bytes(&path), damage);
        app.confirm().confirm().sees("Archivist2").sees("unreadable-1");
        assert_eq!(app.saved(), saved);
        assert_eq!(app.computer.bytes(path.with_added_extension("unreadable-1")), damage);
    }
}

#[test]
fn a_file_that_is_mended_while_the_offer_shows_is_not_rolled_back() {
    let app = App::with(FORMAT_1);
    app.computer
        .put(app.path(), "<<<<<<< HEAD\n{}\n=======\n{}\n>>>>>>> theirs\n");
    let mut app = app.restart();
    app.sees("conflict markers");
    app.computer.put(app.path(), FORMAT_1.replace("Archivist", "Mended"));
    app.confirm().sees("Mended");
    assert_eq!(app.saved_column("units", "name"), ["Mended"]);
}

#[test]
fn a_missing_ruleset_is_named_and_no_earlier_library_is_offered() {
    let library = patched(FORMAT_1, &[("/ruleset", json!("house"))]);
    let mut app = App::with(FORMAT_1);
    app.rename_to("Archivist2");
    app.computer.put(app.path(), &library);
    let mut app = app.restart();
    app.sees("ruleset cannot be read")
        .sees("house.json")
        .lacks("last state")
        .lacks("history");
    app.confirm()
        .sees("ruleset cannot be read")
        .back()
        .open_history()
        .lacks("History");
    assert_eq!(app.computer.text(app.path()), library);

    let ruleset = app.shell.state.store.home.ruleset_named("house");
    app.computer.put(ruleset, CLASH_IT);
    app.down().sees("It has been mended").sees("Archivist");
}

#[test]
fn a_removed_file_is_reported_before_a_save_starts_an_empty_one() {
    let mut app = App::with(FORMAT_1);
    app.draft_warden();
    app.computer.delete(app.path());
    app.save().is_asked("The file has been removed");
    assert!(!app.computer.has(app.path()));
    app.confirm().sees("It is back").save();
    assert_eq!(app.saved_column("units", "name"), ["Archivist", "Warden"]);
}

#[test]
fn starting_again_after_a_removal_keeps_the_old_library_in_the_history() {
    let app = App::with(FORMAT_1);
    app.computer.delete(app.path());
    let mut app = app.restart();
    app.sees("1 unit and 4 abilities")
        .choose("start again")
        .sees("no units yet");
    let mut app = app.restart();
    app.lacks("removed")
        .open_history()
        .sees("The file was removed")
        .take_back();
    assert_eq!(app.saved_column("units", "name"), ["Archivist"]);
}

#[test]
fn a_change_waits_for_the_lock_and_can_be_cancelled() {
    let mut app = App::with(FORMAT_1);
    let lock = app.computer.storage().lock(&app.path(), Duration::ZERO).unwrap();
    app.delete().is_asked("Waiting").tick().back().sees("Cancelled");
    app.rename_to("Later").tick().is_asked("Waiting");
    drop(lock);
    while app.shell.is_waiting() {
        app.tick();
    }
    app.sees("Renamed");
    assert_eq!(app.saved_column("units", "name"), ["Later"]);
}

#[test]
fn a_corrupt_draft_can_be_discarded() {
    let mut app = App::with(FORMAT_1);
    app.new_unit().type_text("W");
    let draft = app.computer.only_folder_in("drafts").join("1.json");
    app.computer.put(draft, "{\"format\": 1, \"rec");
    let mut app = app.restart();
    app.lacks("go on with").sees("Cannot read").delete().choose("discard");
    app.restart().lacks("draft");
}

#[test]
fn a_file_that_is_renamed_while_it_is_open_can_be_followed() {
    let mut app = App::with(FORMAT_1);
    app.rename_to("Archivist2");
    app.computer
        .rename(&app.path(), &app.path().with_file_name("New.json"))
        .unwrap();
    app.confirm().sees("▸ Open New.json, which has its content").confirm();
    app.undo().sees("Undid: Renamed");
}
