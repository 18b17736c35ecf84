use crossterm::event::Event;
use serde_json::json;

use super::App;
use super::workbench::class_roster;
use crate::roster::game::entered;
use crate::roster::view::diff;
use crate::testing::{FORMAT_1, patched};

fn work_left(app: &App) -> Vec<String> {
    let judge = app.shell.state.judge();
    diff::list(judge, &entered::work(judge), "Relink")
}

/// Presses Enter to the end of the walk; returns what was sent to the clipboard.
fn walk(app: &mut App) -> Vec<String> {
    let mut sent = Vec::new();
    while !app.screen().contains("✓ Done") {
        sent.extend(app.sees("Entry").keys("<ret>").shell.state.notices.clipboard.take());
    }
    app.keys("<esc>");
    sent
}

#[test]
fn after_entering_twelve_units_one_new_cooldown_is_all_the_work_left() {
    let mut app = class_roster();
    app.keys("aact<C-s>Spare<C-s><ret><tab><tab>E<ret>")
        .sees("Record 1 of 30");
    let sent = walk(&mut app);
    assert_eq!(
        sent.iter().filter(|value| *value == "PASSIVE").count(),
        6,
        "each ability once"
    );
    assert_eq!(work_left(&app), [""; 0]);
    app.sees("entered")
        .lacks("new ✓")
        .keys("<tab>/look 0<ret>ecool<ret>7<ret><ret>")
        .sees("changed");
    assert_eq!(
        work_left(&app),
        [
            "Change ability “Look 0”",
            "  Cooldown: 5 → 7",
            "  Relink: Unit 0, Unit 6, Unit 8, Unit 10"
        ]
    );
    app.keys("E<ret>")
        .sees("was 5")
        .sees("Then relink Unit 0")
        .keys("<ret><ret>")
        .sees("Relink unit “Unit 0”");
    assert_eq!(work_left(&app)[..2], ["Relink unit “Unit 0”", "  Pick again: Active"]);
    assert_eq!(walk(&mut app), ["Look 0"; 4]);
    assert_eq!(work_left(&app), [""; 0]);
}

#[test]
fn a_walk_resumes_at_its_field_after_a_restart() {
    let mut app = App::with(FORMAT_1);
    app.keys("E<ret>G<ret><ret><ret>").sees("▸ Description");
    let mut app = app.restart();
    app.sees("E goes on")
        .keys("E")
        .sees("Go on where I stopped")
        .keys("<ret>")
        .sees("Record 2 of 3 · field 3")
        .sees("Full Scan");
}

#[test]
fn the_frozen_bookkeeping_and_progress_still_read() {
    let mut app = App::with(include_str!("../../../tests/fixtures/library-format-1-entered.json"));
    assert_eq!(
        work_left(&app),
        [
            "Change ability “Undo”",
            "  Name: Rollback → Undo",
            "  Relink: Archivist"
        ]
    );
    assert!(
        app.shell
            .state
            .judge()
            .audit()
            .iter()
            .map(|own| own.code.name)
            .eq(["stale-description"])
    );
    let progress = serde_json::from_str(include_str!("../../../tests/fixtures/progress-format-1.json")).unwrap();
    app.shell.state.store.keep_progress(Some(&progress)).unwrap();
    app.keys("E<ret>").sees("Record 1 of 2").sees("▸ Save the form");
}

#[test]
fn an_illegal_unit_is_not_walked_and_an_unchecked_one_says_why() {
    App::with(&patched(FORMAT_1, &[("/options/budget", json!(13))]))
        .keys("E<ret>")
        .sees("Archivist is illegal")
        .lacks("Record 1");
    let mut app = App::with(&patched(FORMAT_1, &[("/platform_abilities/0/surcharge", json!(null))]));
    app.keys("E<ret>G<ret>G<ret>")
        .sees("no surcharge is recorded for Drop Table");
}

#[test]
fn deletions_come_last_units_before_their_abilities() {
    let mut app = App::with(FORMAT_1);
    app.keys("Ejust<ret>d<tab>d");
    assert_eq!(
        work_left(&app),
        ["Delete unit “Archivist”", "Delete ability “Rollback”"]
    );
    assert_eq!(walk(app.keys("E<ret>")), ["Archivist", "Rollback"]);
    assert_eq!(work_left(&app), [""; 0]);
}

#[test]
fn a_code_travels_from_one_app_to_another_with_a_preview() {
    let code = App::with(FORMAT_1)
        .keys("Xonly<ret>code<ret>")
        .sees("ks1.")
        .shell
        .state
        .notices
        .clipboard
        .take()
        .unwrap();
    let mut app = App::with(r#"{"format": 1, "options": {"budget": 13}}"#);
    app.keys("I")
        .send(Event::Paste(code[..60].into()))
        .sees("cut off")
        .keys("<esc>");
    app.send(Event::Paste(code.clone()))
        .sees("Brings Archivist.")
        .sees("arrive flagged: Archivist");
    assert_eq!(app.saved()["units"], json!(null));
    app.keys("<ret>")
        .sees("✗ illegal")
        .send(Event::Paste(code))
        .sees("all of this already")
        .keys("u")
        .sees("no units yet");
}

#[test]
fn an_export_asks_before_replacing_a_file_and_no_name_steers_its_path() {
    let mut app = App::with(&patched(FORMAT_1, &[("/name", json!("../A/B"))]));
    let file = app.folder.path().join("out.md");
    std::fs::write(&file, "mine").unwrap();
    let keys = format!("X<ret>markdown<ret><C-u>{}<ret>", file.display());
    app.keys("X<ret>html<ret>")
        .sees("› a-b.html")
        .keys("<esc>")
        .keys(&keys)
        .sees("Replace it?")
        .keys("<ret>");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "mine");
    app.keys(&keys).keys("<down><ret>");
    assert!(std::fs::read_to_string(&file).unwrap().contains("## Archivist"));
}

#[test]
fn an_ability_that_was_edited_in_place_leaves_nothing_to_relink() {
    let mut app = App::with(FORMAT_1);
    app.keys("Ejust<ret><tab>r2<ret>E<ret>")
        .lacks("in place")
        .keys("<ret>")
        .sees("i edited in place")
        .keys("i")
        .sees("✓ Done");
    assert_eq!(work_left(&app), [""; 0]);
}
