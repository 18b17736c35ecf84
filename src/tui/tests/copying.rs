//! Reusing work in another dimension.

use serde_json::json;

use super::App;
use crate::testing::{ROSTER, patched};

fn with_three_copied() -> App {
    let mut app = App::with(&patched(ROSTER, &[("/glossary", json!({"RECON": "Lifts the fog."}))]));
    app.keys("jmmm").open_export().choose("another");
    app.answer("Copy the 3 marked to", "new").fill_in("Name it", "Year 8");
    app
}

#[test]
fn marked_units_arrive_with_all_that_they_need() {
    let mut app = with_three_copied();
    app.sees("Year 8").sees("L goes back");
    assert_eq!(app.saved_column("units", "name"), ["Courier", "Help Desk", "Flooder"]);
    assert!(
        app.saved_column("platform_abilities", "name")
            .contains(&"Broadcast Storm".into())
    );
    assert_eq!(app.saved()["glossary"]["RECON"], "Lifts the fog.");
    assert_eq!(app.shell.state.judge().audit(), []);
    app.undo().sees("no units yet");
}

#[test]
fn another_version_there_is_never_replaced_unasked() {
    let mut app = with_three_copied();
    app.rename_to("Runner");
    let there = app.path();
    app.open_libraries().choose("example").keys("jm");
    app.command("copy to another")
        .choose("year")
        .sees("another version of “Courier”");
    assert!(app.computer.text(&there).contains("Runner"));
    app.confirm();
    assert_eq!(
        app.saved_column("units", "name"),
        ["Runner", "Help Desk", "Flooder", "Courier"]
    );
}

#[test]
fn a_new_dimension_can_start_with_the_platform_abilities_but_no_made_up_one() {
    let real = [
        ("/platform_abilities/0/example", json!(false)),
        ("/glossary", json!({"RECON": "Sees."})),
    ];
    let mut app = App::with(&patched(ROSTER, &real));
    app.open_libraries().choose("new dim").fill_in("Name it", "Year 8");
    app.sees("1 platform ability and what you wrote about 1 buff").confirm();
    assert_eq!(app.saved_column("platform_abilities", "name").len(), 1);
    assert_eq!(
        [&app.saved()["glossary"], &app.saved()["units"]],
        [&json!({"RECON": "Sees."}), &json!([])]
    );
}

#[test]
fn a_renamed_dimension_has_one_name() {
    let mut app = App::empty();
    app.open_options().choose("name").fill_in("Name", "Immunity").back();
    app.sees("Immunity").lacks("My dimension");
}

#[test]
fn what_is_flagged_already_is_copied_without_a_question() {
    let mut app = App::with(&patched(ROSTER, &[("/abilities/3/cooldown", json!(1))]));
    app.keys("m").open_export().choose("another").choose("new");
    app.fill_in("Name it", "Year 8").sees("L goes back");
    assert_eq!(app.saved_column("units", "name"), ["Firewall"]);
}
