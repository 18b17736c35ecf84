//! Getting records out of the app: into the game, into a file, and to another user.

use serde_json::json;

use super::App;
use super::workbench::class_roster;
use crate::roster::game::entered;
use crate::roster::view::diff;
use crate::testing::{FORMAT_1, patched};

const FROZEN_LIBRARY: &str = include_str!("../../../tests/fixtures/library-format-1-entered.json");
const FROZEN_PROGRESS: &str = include_str!("../../../tests/fixtures/progress-format-1.json");

const NO_WORK: [&str; 0] = [];

fn work_left(app: &App) -> Vec<String> {
    let judge = app.shell.state.judge();
    diff::list(judge, &entered::work(judge), "Relink")
}

fn take_clipboard(app: &mut App) -> Option<String> {
    app.shell.state.notices.clipboard.take()
}

/// Enters every field to the end of the walk, and goes home. Returns what was sent to the clipboard.
fn finish_walk(app: &mut App) -> Vec<String> {
    let mut sent = Vec::new();
    while !app.screen().contains("✓ Done") {
        app.enter_field();
        if let Some(value) = take_clipboard(app) {
            sent.push(value);
        }
    }
    app.back();
    sent
}

#[track_caller]
fn export_everything_as<'a>(app: &'a mut App, format: &str) -> &'a mut App {
    app.open_export().accept("Export").answer("Export as", format)
}

#[test]
fn after_entering_twelve_units_one_new_cooldown_is_all_the_work_left() {
    let mut app = class_roster();
    // No unit has this one, so the walk leaves it out.
    app.new_ability().pick("Slot", "a").skip_ahead();
    app.type_text("Spare").save();
    app.keys("1");

    app.start_entry().sees("Form 1 of 30");
    let sent = finish_walk(&mut app);
    let passives = sent.iter().filter(|value| *value == "PASSIVE").count();
    assert_eq!(passives, 6, "each ability once");
    assert_eq!(work_left(&app), NO_WORK);
    app.sees("entered").lacks("new ✓");

    app.select_ability("look 0").edit();
    app.go_to_row("Cooldown").pick("Cooldown", "7").save().sees("changed");
    assert_eq!(
        work_left(&app),
        [
            "Change ability “Look 0”",
            "  Cooldown: 5 → 7",
            "  Relink: Unit 0, Unit 6, Unit 8, Unit 10"
        ]
    );

    app.start_entry().sees("was 5").sees("Then pick it again in Unit 0");
    app.enter_field().enter_field().sees("Update unit “Unit 0”");
    assert_eq!(work_left(&app)[..2], ["Update unit “Unit 0”", "  Pick again: Active"]);
    assert_eq!(finish_walk(&mut app), ["Look 0"; 4]);
    assert_eq!(work_left(&app), NO_WORK);
}

#[test]
fn a_walk_resumes_at_its_field_after_a_restart() {
    let mut app = App::with(FORMAT_1);
    app.start_entry().finish_record();
    app.enter_field().enter_field().sees("▸ Description");

    let mut app = app.restart();
    app.sees("E goes on");
    app.open_entry().sees("Go on where I stopped");
    app.confirm().sees("Form 2 of 3 · field 3").sees("Full Scan");
}

#[test]
fn the_frozen_bookkeeping_and_progress_still_read() {
    let mut app = App::with(FROZEN_LIBRARY);
    assert_eq!(
        work_left(&app),
        [
            "Change ability “Undo”",
            "  Name: Rollback → Undo",
            "  Relink: Archivist"
        ]
    );
    let findings = app.shell.state.judge().audit();
    let codes: Vec<&str> = findings.iter().map(|finding| finding.code.name).collect();
    assert_eq!(codes, ["stale-description"]);

    let progress = serde_json::from_str(FROZEN_PROGRESS).unwrap();
    app.shell.state.store.keep_progress(Some(&progress)).unwrap();
    app.open_entry().accept("Enter into the game");
    app.sees("Form 1 of 2").sees("▸ Save the form");
}

#[test]
fn an_illegal_unit_is_not_walked_and_an_unchecked_one_says_why() {
    let mut illegal = App::with(&patched(FORMAT_1, &[("/options/budget", json!(13))]));
    illegal.start_entry().sees("Archivist is illegal").lacks("Form 1");

    let mut unchecked = App::with(&patched(FORMAT_1, &[("/platform_abilities/0/surcharge", json!(null))]));
    unchecked.start_entry().finish_record().finish_record();
    unchecked.sees("no surcharge is recorded for Drop Table");
}

#[test]
fn deletions_come_last_units_before_their_abilities() {
    let mut app = App::with(FORMAT_1);
    app.note_all_as_entered();
    app.delete().next_list().delete();
    assert_eq!(
        work_left(&app),
        ["Delete unit “Archivist”", "Delete ability “Rollback”"]
    );

    app.start_entry();
    assert_eq!(finish_walk(&mut app), ["Archivist", "Rollback"]);
    assert_eq!(work_left(&app), NO_WORK);
}

#[test]
fn an_ability_that_was_edited_in_place_leaves_nothing_to_relink() {
    let mut app = App::with(FORMAT_1);
    app.note_all_as_entered();
    app.next_list().rename_to("Rollback2");

    app.start_entry().lacks("in place");
    app.enter_field().sees("i edited in place");
    app.note_edited_in_place().sees("✓ Done");
    assert_eq!(work_left(&app), NO_WORK);
}

#[test]
fn a_code_travels_from_one_app_to_another_with_a_preview() {
    let mut sender = App::with(FORMAT_1);
    sender.open_export().answer("Export", "only");
    sender.answer("Export as", "code").sees("ks1.");
    let code = take_clipboard(&mut sender).unwrap();

    let mut receiver = App::with(r#"{"format": 1, "options": {"budget": 13}}"#);
    receiver.open_import().paste(&code[..60]).sees("cut off").back();
    receiver
        .paste(&code)
        .sees("1 unit, 2 abilities")
        .sees("arrive flagged: Archivist");
    assert_eq!(receiver.saved()["units"], json!(null));

    receiver.confirm().sees("✗ illegal");
    receiver.paste(&code).sees("all of this already");
    receiver.undo().sees("no units yet");
}

#[test]
fn an_export_asks_before_replacing_a_file_and_no_name_steers_its_path() {
    let mut app = App::with(&patched(FORMAT_1, &[("/name", json!("../A/B"))]));
    export_everything_as(&mut app, "html").sees("› a-b.html").back();

    let file = app.folder.path().join("out.md");
    let path = file.display().to_string();
    std::fs::write(&file, "mine").unwrap();
    export_everything_as(&mut app, "markdown").fill_in("Save as", &path);
    app.accept("Replace it?");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "mine");

    export_everything_as(&mut app, "markdown").fill_in("Save as", &path);
    app.down().accept("Replace it?");
    assert!(std::fs::read_to_string(&file).unwrap().contains("## Archivist"));
}
