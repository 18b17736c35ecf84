//! Work that is not saved yet.

use super::App;
use crate::testing::ROSTER;
use serde_json::json;

/// An app that has this draft, as an earlier run left it.
fn with_draft(library: &str, draft: &str) -> App {
    let mut app = App::with(library);
    // Any draft makes the folder.
    app.new_unit().type_text("X");
    app.computer
        .put(app.computer.only_folder_in("drafts").join("9.json"), draft);
    app.restart()
}

#[test]
fn after_a_crash_the_draft_is_listed_and_one_key_resumes_it_at_its_row() {
    let mut app = App::empty();
    app.start_unit("Warden")
        .pick("Passive", "5")
        .accept("Grant 2")
        .type_text("Half a na");
    let mut app = app.restart();
    app.lacks("┌").sees("Warden").sees("draft");
    app.resume_draft()
        .is_asked("Name")
        .sees("Half a na")
        .sees("Recon on self");
}

#[test]
fn a_value_that_was_only_moved_to_survives_a_crash() {
    let mut app = App::with(ROSTER);
    app.edit().go_to_page("Active").go_to_row("Cooldown").next_value();
    app.restart().resume_draft().is_asked("Cooldown").sees("cooldown 5");
}

#[test]
fn one_key_leaves_from_the_last_slot_and_every_draft_is_listed() {
    let mut app = App::with(ROSTER);
    app.start_unit("Older")
        .choose("retry")
        .choose("fast")
        .pick("Ultimate", "9")
        .back();
    app.sees("Units 6")
        .start_unit("Newer")
        .type_text("half a search")
        .keys("<C-q>");
    app.resume_draft().sees("─ Newer ─").back();
    app.select("older").confirm().is_asked("Duration").back();
    app.delete().choose("discard").back().lacks("Older").sees("Newer");
}

#[test]
fn editing_again_goes_on_with_the_unsaved_change_and_an_unchanged_one_leaves_no_draft() {
    let mut app = App::with(ROSTER);
    app.edit().type_text("2").backspace().back().lacks("draft");
    app.edit().type_text("2").back();
    assert_eq!(app.saved()["units"][0]["name"], "Firewall");
    app.edit().sees("Firewall2").save().lacks("draft");
    assert_eq!(app.saved()["units"][0]["name"], "Firewall2");
}

#[test]
fn the_frozen_draft_of_format_1_resumes_and_saves() {
    let mut app = with_draft(
        r#"{"format": 1}"#,
        include_str!("../../../tests/fixtures/draft-format-1.json"),
    );
    app.resume_draft().is_asked("Name").type_text("e").save();
    let slots = json!({"passive": "guard", "active": "storm", "ultimate": "surge"});
    assert_eq!(app.saved()["units"][0]["slots"], slots);
}

#[test]
fn the_frozen_draft_of_format_2_resumes_with_its_change_to_a_shared_ability() {
    let mut app = with_draft(
        crate::testing::FORMAT_1,
        include_str!("../../../tests/fixtures/draft-format-2.json"),
    );
    app.resume_draft().is_asked("Name").save();
    assert_eq!(app.saved()["units"][1]["slots"]["active"], "full-scan");
    assert_eq!(app.saved()["abilities"][1]["cooldown"], 7);
}

#[test]
fn a_unit_that_is_blank_again_leaves_no_draft() {
    let mut app = App::with(ROSTER);
    app.new_unit().type_text("X").backspace().back().sees("Firewall");
    assert!(app.shell.state.drafts.is_empty());
}

#[test]
fn going_back_from_suggestions_returns_to_where_they_were_asked_for() {
    let mut app = App::with(ROSTER);
    app.command("suggest a").sees("Suggested kits").back().lacks("New unit");
    app.new_unit().keys("<C-g>").sees("Suggested kits");
    app.back().sees("New unit");
}
