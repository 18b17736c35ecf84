//! Ideas, notes and the glossary.

use serde_json::json;

use super::App;
use crate::testing::{ROSTER, patched};

#[test]
fn an_idea_never_nags_and_is_finished_in_the_wizard() {
    let mut app = App::with(ROSTER);
    app.command("jot")
        .type_text("Honeypot: lures attackers - maybe")
        .confirm();
    let idea = json!({"id": "honeypot", "name": "Honeypot", "notes": "lures attackers - maybe", "idea": true});
    assert_eq!(app.saved()["units"][6], idea);
    assert_eq!(app.shell.state.judge().audit(), []);
    app.lacks("✗")
        .lacks("f fix")
        .first_row()
        .select("lures")
        .sees("1 result");

    app.edit()
        .lacks("✗")
        .choose("retry")
        .choose("fast")
        .choose("mutex")
        .save();
    let unit = &app.sees("✓ legal").saved()["units"][6];
    assert_eq!(
        [&unit["id"], &unit["idea"], &unit["notes"]],
        [&idea["id"], &json!(null), &idea["notes"]]
    );
}

#[test]
fn a_draft_kept_as_an_idea_loses_nothing_and_kept_again_is_still_one() {
    let mut app = App::with(ROSTER);
    app.start_unit("Warden")
        .choose("retry")
        .choose("recon allies 2t")
        .skip_ahead()
        .name_ability("Scan");
    app.choose("deadlock 2t")
        .keys("<C-o>")
        .sees("Kept “Warden” as an idea")
        .lacks("draft");
    let idea = &app.saved()["units"][6];
    assert_eq!(idea["slots"], json!({"passive": "retry", "active": "scan"}));
    assert!(
        idea["notes"]
            .as_str()
            .unwrap()
            .contains("Deadlock on enemies within 1 hex for 2 turns")
    );
    app.edit()
        .is_asked("Ultimate")
        .choose("mutex")
        .keys("<C-o>")
        .sees("Units 7");
}

#[test]
fn an_ability_or_a_change_kept_as_an_idea_leaves_what_is_saved_alone() {
    let mut app = App::with(ROSTER);
    let before = app.saved();
    app.edit().type_text(" II").keys("<C-o>").sees("Units 7");
    app.edit()
        .type_text("I")
        .keys("<C-o>")
        .sees("Units 7")
        .sees("Firewall III");
    app.new_ability()
        .pick("Slot", "u")
        .choose("deadlock 1t")
        .keys("<C-o>")
        .sees("Note: Ultimate");
    assert_eq!(
        [&app.saved()["units"][0], &app.saved()["abilities"]],
        [&before["units"][0], &before["abilities"]]
    );
}

#[test]
fn the_glossary_shows_wherever_a_buff_is_chosen_and_can_be_undone() {
    let mut app = App::with(ROSTER);
    app.command("buff does").choose("recon").choose("Lifts the fog.").back();
    assert_eq!(app.saved()["glossary"], json!({"RECON": "Lifts the fog."}));
    app.open_map().keys("5").sees("Recon: Lifts the fog.").back();
    app.new_ability()
        .pick("Slot", "a")
        .type_text("rec")
        .sees("Lifts the fog.");
    app.confirm().sees("Recon: Lifts the fog.").back().undo();
    assert_eq!(app.saved()["glossary"], json!(null));
}

#[test]
fn the_wizard_keeps_a_note_that_has_another_shape() {
    let mut app = App::with(&patched(ROSTER, &[("/units/0/notes", json!(["mine"]))]));
    app.edit().go_to_row("Tags").type_text("red").save();
    let unit = &app.saved()["units"][0];
    assert_eq!([&unit["tags"], &unit["notes"]], [&json!(["red"]), &json!(["mine"])]);
}
