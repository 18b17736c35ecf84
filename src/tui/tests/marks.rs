//! Every action on rows obeys the marks.

use serde_json::json;

use super::App;
use crate::testing::{ROSTER, patched};

#[test]
fn delete_takes_the_marked_rows_after_a_preview_as_one_step() {
    let mut app = App::with(ROSTER);
    let before = app.saved();
    app.keys("mmmd").sees("“Firewall”, “Courier” and “Help Desk”.");
    assert_eq!(app.saved(), before);
    app.confirm().lacks("marked");
    assert_eq!(app.saved_column("units", "name"), ["Flooder", "Sysadmin", "Botnet"]);
    assert_eq!(app.undo().saved(), before);
}

#[test]
fn deleting_marked_abilities_names_what_would_break_and_enter_declines() {
    let mut app = App::with(ROSTER);
    let before = app.saved();
    app.keys("4md").sees("This would break").sees("Firewall").confirm();
    assert_eq!(app.saved(), before);
    app.keys("dy");
    assert_eq!(app.saved()["units"][0]["slots"]["ultimate"], json!(null));
}

#[test]
fn an_action_on_one_row_never_takes_an_unmarked_one() {
    let mut app = App::with(ROSTER);
    app.mark().rename_to("Wall");
    assert_eq!(app.saved_column("units", "name")[..2], ["Wall", "Courier"]);
    for action in [App::edit, App::copy, App::rename, App::open_details, App::confirm] {
        let mut app = App::with(ROSTER);
        action(app.mark().mark()).answer("Which of the 2 marked?", "courier");
        let asked_about = app.screen().matches("Courier").count();
        assert!(
            asked_about > 0 && !app.screen().contains("› Help Desk"),
            "{}",
            app.screen()
        );
    }
}

#[test]
fn fixing_comparing_and_copying_for_a_chat_take_the_marked() {
    let mut app = App::with(&patched(ROSTER, &[("/options/budget", json!(13))]));
    app.mark().mark().fix().sees("Nothing that is marked is illegal");
    app.compare()
        .sees("Hexes reached")
        .sees("Firewall")
        .sees("Courier")
        .back();
    app.command("text for a chat");
    assert!(app.copied[0].contains("**Firewall**") && app.copied[0].contains("**Courier**"));
    assert!(!app.copied[0].contains("Help Desk"));
}
