//! The import screen.

use super::App;
use crate::export::Format;
use crate::export::csv::Table;
use crate::notation::library::EXAMPLE;
use crate::store::outgoing::Outgoing;
use crate::testing::ROSTER;

pub const CREW: &str = include_str!("../../../tests/fixtures/crew.csv");

/// A co-author has changed Line Noise's BP cost and cooldown in a sheet, and I its cooldown and its name.
pub fn both_edited() -> App {
    let mut app = App::with(ROSTER);
    let store = &app.shell.state.store;
    let outgoing = Outgoing::of(store, None, Format::Csv(Table::Abilities), None).unwrap();
    outgoing.note_sent(store);
    let sheet = String::from_utf8(outgoing.bytes)
        .unwrap()
        .replace("Active,5,4,", "Active,6,9,");
    app.keys("3<right><right>+").rename_to("Static").paste(&sheet);
    app
}

fn line_noise(app: &App) -> String {
    let ability = &app.saved()["abilities"][3];
    format!("{} {} {}", ability["name"], ability["bp_cost"], ability["cooldown"])
}

#[test]
fn the_one_field_that_both_changed_is_asked_and_takes_one_key() {
    let mut app = both_edited();
    app.sees("1 difference needs your choice")
        .sees("Cooldown · both changed it");
    app.confirm().sees("Choose first");
    assert_eq!(line_noise(&app), "\"Static\" 5 5");
    app.keys("<right>")
        .lacks("your choice")
        .confirm()
        .sees("Import: Static");
    assert_eq!(line_noise(&app), "\"Static\" 6 9");
    app.undo();
    assert_eq!(line_noise(&app), "\"Static\" 5 5");
}

#[test]
fn a_choice_can_be_for_the_whole_record_or_keep_both_versions() {
    let mut app = both_edited();
    app.keys("<up><up><up><right>").confirm();
    assert_eq!(line_noise(&app), "\"Line Noise\" 6 9");

    let mut app = both_edited();
    app.keys("b").sees("added beside yours").confirm();
    assert_eq!(line_noise(&app), "\"Static\" 5 5");
    assert_eq!(app.saved_column("abilities", "name").last().unwrap(), "Line Noise");
}

#[test]
fn a_change_made_elsewhere_is_shown_before_a_key_acts() {
    let mut app = both_edited();
    app.keys("<left>");
    app.second_window().keys("3<right>-");
    app.confirm()
        .sees("your key did nothing")
        .sees("2 differences need your choice");
}

#[test]
fn a_column_can_be_reassigned() {
    let mut app = App::with(ROSTER);
    app.paste("Name\tWait\tBP\nLine Noise\t8\t5")
        .sees("Columns: 1 not read");
    app.keys("<tab><tab><down>")
        .confirm()
        .choose("cooldown")
        .lacks("not read")
        .keys("><C-s>");
    assert_eq!(line_noise(&app), "\"Line Noise\" 5 8");
}

#[test]
fn cells_pasted_without_headings_ask_what_they_hold() {
    let mut app = App::with(ROSTER);
    app.paste("Line Noise\t7\r\nFast Path\t7\r\n").sees("Read as");
    app.down().confirm().choose("bp cost").keys("><C-s>");
    assert_eq!(line_noise(&app), "\"Line Noise\" 7 4");
}

#[test]
fn a_row_can_be_left_out_and_a_flagged_one_is_fixable() {
    let mut app = App::with(ROSTER);
    app.paste(CREW).keys("<left>").sees("left out").confirm();
    assert!(!app.saved_column("units", "name").contains(&"Café Router".to_owned()));
    app.fix().choose("mend wrap").sees("Target: ALLIES → SELF");
}

#[test]
fn a_code_that_is_too_long_for_a_chat_offers_a_file() {
    let mut app = App::with(EXAMPLE);
    app.paste(CREW).confirm();
    app.open_export().choose("code").sees("a chat's message takes 2000");
    app.confirm().accept("Save as");
    assert!(app.computer.text("example.txt").starts_with("ks1."));
}

#[test]
fn a_shared_ability_that_one_row_changes_is_said_to_change_for_all() {
    let mut app = App::with(ROSTER);
    app.paste("Name\tActive\tCooldown\nCourier\tFast Path\t4\nFirewall\tLine Noise\t5\n");
    app.keys("<tab>")
        .sees("Fast Path is shared, so it changes for Courier and Sysadmin.")
        .lacks("Line Noise is shared");
}

/// An app that has exported its units, and that sheet with a row for one more.
fn sent_and_added_to(name: &str) -> (App, String) {
    let app = App::with(ROSTER);
    let store = &app.shell.state.store;
    let outgoing = Outgoing::of(store, None, Format::Csv(Table::Units), None).unwrap();
    outgoing.note_sent(store);
    let sheet = String::from_utf8(outgoing.bytes).unwrap();
    let headings = sheet.trim_start_matches('\u{feff}').lines().next().unwrap();
    let cell = |heading| match heading {
        "Name" => name,
        "Passive" => "Retry",
        "Active" => "Fast Path",
        "Ultimate" => "Mutex",
        _ => "",
    };
    let row: Vec<&str> = headings.split(',').map(cell).collect();
    let sheet = format!("{sheet}{}\n", row.join(","));
    (app, sheet)
}

pub fn asked_who_sent_a_rename() -> App {
    let (mut app, sheet) = sent_and_added_to("Prion");
    app.paste(&sheet).lacks("Who sent").confirm();
    app.paste(&sheet.replace("Prion", "Protein"));
    app
}

#[test]
fn who_sent_it_and_whether_it_is_a_rename_take_one_key_each() {
    let mut app = asked_who_sent_a_rename();
    app.is_asked("Who sent this?").down().sees("last file: Created “Prion”");
    app.confirm().sees("is it “Prion” renamed, or new?");
    app.keys("<right>").lacks("your choice").confirm();
    assert_eq!(app.saved_column("units", "name")[6..], ["Protein"]);
}

#[test]
fn enter_alone_takes_nobody_for_the_sender_and_undoes_no_edit() {
    let (mut app, sheet) = sent_and_added_to("Prion");
    app.paste(&sheet.replace("Denies by default.", "Ann's.")).confirm();
    app.paste(&sheet).is_asked("Who sent this?").confirm();
    app.sees("1 difference needs your choice").confirm();
    assert_eq!(app.saved()["units"][0]["flavour"], "Ann's.");
}

#[test]
fn a_sender_who_was_named_once_is_offered_by_name() {
    let (mut app, sheet) = sent_and_added_to("Prion");
    app.paste(&sheet.replace("Denies by default.", "Ann's.")).confirm();
    app.paste(&sheet)
        .is_asked("Who sent this?")
        .type_text("Ben")
        .confirm()
        .confirm();
    assert_eq!(app.saved()["units"][0]["flavour"], "Ann's.");
    app.paste(&sheet)
        .is_asked("Who sent this?")
        .sees("  Ben")
        .sees("Whoever sent pasted");
}

#[test]
fn a_row_that_they_deleted_is_offered_for_deletion() {
    let (mut app, sheet) = sent_and_added_to("Prion");
    let rows: Vec<&str> = sheet.lines().filter(|row| !row.contains("Courier")).collect();
    app.paste(&rows.join("\n")).sees("they deleted it; yours stays");
    app.keys("<end>")
        .sees("→ delete")
        .keys("<right>")
        .sees("1 deleted")
        .confirm();
    assert_eq!(app.saved_column("units", "name")[..2], ["Firewall", "Help Desk"]);
}

#[test]
fn an_export_says_whether_notes_go_before_it_is_written() {
    let mut app = App::with(EXAMPLE);
    app.open_export().choose("co-author").sees("It includes your notes");
    app.cancel_series().open_export().choose("code");
    app.sees("none of your notes");
}
