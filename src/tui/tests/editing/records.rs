//! What the home screen does with records and libraries.

use serde_json::Value;

use super::App;
use crate::export::players;
use crate::testing::FORMAT_1;
use crate::testing::ROSTER;

const FROZEN_PATCH: &str = include_str!("../../../../tests/fixtures/patch.ini");

fn ids(list: &Value) -> Vec<&str> {
    let records = list.as_array().unwrap();
    records.iter().map(|record| record["id"].as_str().unwrap()).collect()
}

#[test]
fn deleting_in_a_filtered_sorted_list_removes_the_selected_record_alone() {
    let mut app = App::with(ROSTER);
    app.sort();
    app.select("{Platform} oo").sees("─ ¤ Flooder");
    app.delete();
    assert_eq!(
        ids(&app.saved()["units"]),
        ["firewall", "courier", "help-desk", "sysadmin", "botnet"]
    );

    app.undo();
    assert_eq!(app.saved(), serde_json::from_str::<Value>(ROSTER).unwrap());
}

#[test]
fn deleting_an_ability_in_use_names_its_units_and_offers_what_fits_them_all() {
    let mut app = App::with(ROSTER);
    app.select_ability("backbone").delete();
    app.sees("used by Courier and Flooder").lacks("with Hard Reset");
    app.ask_why_not().sees("In Flooder");
    // Asking again hides the reasons.
    app.ask_why_not().choose("mutex");

    let saved = app.saved();
    assert!(!ids(&saved["abilities"]).contains(&"backbone"));
    assert_eq!(saved["units"][1]["slots"]["ultimate"], "mutex");
    assert_eq!(saved["units"][3]["slots"]["ultimate"], "mutex");
}

#[test]
fn a_copy_is_independent_a_rename_keeps_the_id_and_a_used_ability_keeps_its_slot() {
    let mut app = App::with(FORMAT_1);
    let before = app.saved();
    app.copy();
    app.go_to_page("Ultimate").answer("Ultimate", "repl").save();
    app.rename_to("Clerk");

    app.select_ability("full").edit();
    app.pick("Slot", "u").sees("keeps its slot").pick("Sure?", "y");
    app.answer("Grant 1", "dead").save();

    let after = app.saved();
    assert_eq!(after["units"][0], before["units"][0]);
    assert_eq!(after["abilities"][1], before["abilities"][1]);

    let copied_unit = &after["units"][1];
    assert_eq!(copied_unit["id"], "archivist-copy");
    assert_eq!(copied_unit["name"], "Clerk");
    assert_eq!(copied_unit["slots"]["ultimate"], "replica");

    let copied_ability = &after["abilities"][3];
    assert_eq!(copied_ability["id"], "full-scan-copy");
    assert_eq!(copied_ability["slot"], "ULTIMATE");
}

#[test]
fn libraries_are_created_renamed_and_switched() {
    let mut app = App::with(FORMAT_1);
    app.open_libraries()
        .choose("new")
        .fill_in("Name it", "../Class B")
        .choose("empty");
    app.sees("../Class B").sees("no units yet");

    app.open_libraries().choose("rename");
    app.fill_in("Name", "databases").sees("already is one");
    app.fill_in("Name", "Class C");
    assert_eq!(app.path().parent().unwrap().file_name().unwrap(), "libraries");

    let mut app = app.restart();
    app.sees("· Class C");
    app.open_libraries().choose("data").sees("Archivist");
}

#[test]
fn a_description_that_lags_behind_its_grants_is_flagged_until_confirmed() {
    const FLAG: &str = "The grants changed after";
    let mut app = App::with(FORMAT_1);
    app.select_ability("repl");
    app.edit().go_to_row("Radius").pick("Radius", "1");
    app.save().sees(FLAG);

    app.edit().go_to_row("Description").accept("Description");
    app.save().lacks(FLAG);
    app.undo().sees(FLAG);

    let judge = app.shell.state.judge();
    let replica = judge.place("replica").unwrap();
    let warning = players::warning(judge, Some(&[replica]), &[]).unwrap();
    assert!(warning.contains("before the grants changed: Replica."), "{warning}");
    let for_the_units = players::warning(judge, None, &[]).unwrap();
    assert!(!for_the_units.contains("Replica"), "no unit uses it");
}

#[test]
fn clicks_and_the_wheel_move_and_open() {
    const LISTS_ROW: u16 = 1;
    const CATEGORIES_ROW: u16 = 2;
    const FIRST_RECORD_ROW: u16 = 4;

    let mut app = App::with(ROSTER);
    app.click(9, FIRST_RECORD_ROW + 2).sees("─ π Help Desk");
    app.wheel_down().sees("─ ¤ Flooder");
    app.click(26, LISTS_ROW);
    app.click(10, CATEGORIES_ROW).sees("Line Noise").lacks("Broadcast");
    app.click(9, FIRST_RECORD_ROW).sees("Edit ability");
}

#[test]
fn a_patch_is_previewed_then_applied_as_one_change() {
    let mut app = App::with(FORMAT_1);
    let before = app.saved();
    let illegal = "[Kitsmith]\r+AbilityEdits=(Ability=replica, SetCooldown=true, Cooldown=1)";
    app.open_patch().paste(illegal);
    app.sees("would make something illegal").lacks("apply").confirm();

    app.open_patch().paste(FROZEN_PATCH);
    app.sees("Cooldown: 3 → 5").sees("Affects: Archivist");
    assert_eq!(app.saved(), before);

    app.confirm().sees("Units 2");
    app.undo();
    assert_eq!(app.saved(), before);
}
