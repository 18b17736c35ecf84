//! The History screen, and undo across runs.

use super::App;
use crate::testing::ROSTER;

fn make_ten_edits(app: &mut App) {
    for number in 1..=9 {
        app.first_row().rename_to(&format!("Wall {number}"));
    }
    app.open_options().choose("budget").choose("16").back();
}

#[test]
fn one_deleted_unit_comes_back_after_a_restart_in_five_keys_and_a_search() {
    let mut app = App::with(ROSTER);
    let mut expected = app.saved()["units"].clone();
    app.down().delete().sees("Deleted “Courier”");
    make_ten_edits(&mut app);

    let mut app = app.restart();
    app.keys("H/")
        .type_text("courier")
        .keys("<ret><ret>")
        .sees("Brings back “Courier”")
        .keys("1")
        .sees("Took back: Deleted “Courier”");
    expected[0]["name"] = "Wall 9".into();
    assert_eq!(app.saved()["units"], expected);
    assert_eq!(app.saved()["options"]["budget"], 16);
    app.back().back().sees("─ ").sees("Courier · ");
}

#[test]
fn every_deletion_of_a_held_key_can_be_undone_tomorrow() {
    let mut app = App::with(ROSTER);
    let units = app.saved()["units"].clone();
    app.type_ahead("dddddd").sees("Units 0");
    app.pass_hours(24);
    let mut app = app.restart();
    app.sees("H history").type_ahead("uuuuuu");
    assert_eq!(app.saved()["units"], units);
    app.undo().sees("There is nothing to undo.");
    app.restart().redo().sees("Redid: Deleted “Firewall”");
}

#[test]
fn each_way_back_is_itself_a_step() {
    let mut app = App::with(ROSTER);
    app.rename_to("Wall").down().delete().open_history();
    app.down().take_back().sees("Took back: Renamed “Firewall” to “Wall”");
    assert_eq!(app.saved_column("units", "name")[..2], ["Firewall", "Help Desk"]);
    app.keys("k").return_here().sees("Returned to before");
    assert_eq!(app.saved_column("units", "name")[..2], ["Wall", "Courier"]);
    app.undo();
    assert_eq!(app.saved_column("units", "name")[..2], ["Firewall", "Help Desk"]);
}

#[test]
fn a_card_leads_to_its_records_steps_and_takes_back_only_its_part() {
    let mut app = App::with(ROSTER);
    app.down().rename_to("Runner");
    app.select_ability("retry").delete().choose("checksum").back();
    app.keys("1").select("flooder").open_details().open_history();
    app.sees("History of Flooder")
        .sees("Deleted “Retry”")
        .lacks("Runner")
        .lacks("Help Desk");
    app.confirm()
        .sees("“Flooder” needs “retry”")
        .lacks("Undo")
        .lacks("Go back")
        .back();
    app.bring_back().back().back().back();
    let saved = app.saved();
    assert_eq!(saved["units"][3]["slots"]["passive"], "retry");
    assert_eq!(saved["units"][2]["slots"]["passive"], "checksum");
}

#[test]
fn the_highlight_stays_on_its_step_while_another_window_adds_more() {
    let mut app = App::with(ROSTER);
    app.delete().open_history();
    app.second_window().rename_to("Runner");
    app.take_back();
    assert_eq!(app.saved_column("units", "name")[..2], ["Firewall", "Runner"]);
}

#[test]
fn a_rename_to_the_same_name_is_no_step() {
    let mut app = App::with(ROSTER);
    app.rename_to("Firewall").sees("Nothing changed.").lacks("undo");
    app.open_history().sees("No steps yet");
}

#[test]
fn a_bulk_step_whose_records_have_partly_changed_again_offers_the_others() {
    let mut app = App::with(ROSTER);
    let costs = |app: &App| -> Vec<i64> {
        let abilities = app.saved()["abilities"].as_array().unwrap().clone();
        let actives = abilities.iter().filter(|ability| ability["slot"] == "ACTIVE");
        actives.map(|ability| ability["bp_cost"].as_i64().unwrap()).collect()
    };
    let original = costs(&app);
    app.keys("3M<right>+<ret><esc>+");
    let raised = costs(&app);
    assert_eq!((raised[0], raised[1]), (original[0] + 2, original[1] + 1));

    app.open_history().down().confirm();
    app.sees("A later step changed").sees("Undo the rest of this step");
    assert_eq!(costs(&app), raised);
    app.confirm().sees("Took back part of a step");
    assert_eq!(costs(&app)[0], raised[0]);
    assert_eq!(costs(&app)[1..], original[1..]);
}

#[test]
fn a_file_that_is_opened_for_one_run_does_not_become_the_default() {
    let app = App::with(ROSTER);
    let home = app.computer.home();
    app.computer.put("/mail/Ann.json", ROSTER);
    let shell = crate::tui::start(&home, &home.location_of("/mail/Ann.json".as_ref()), None).unwrap();
    App::showing(shell, app.computer.clone())
        .rename_to("Wall")
        .sees("Renamed");
    assert_eq!(home.default_library().path, app.path());
}

#[test]
fn a_duplicate_is_compared_with_its_original_options_included() {
    let mut app = App::with(ROSTER);
    let original = app.path();
    app.open_libraries()
        .choose("duplicate")
        .fill_in("Name it", "Trial")
        .sees("This is the copy");
    app.open_options()
        .choose("budget")
        .choose("13")
        .back()
        .rename_to("Wall");
    app.open_libraries().choose("compare").sees("Example → Trial");
    app.sees("Budget: 14 → 13").sees("Name: Firewall → Wall");
    assert_eq!(app.computer.text(original), ROSTER);
}

#[test]
fn a_sync_clients_copy_is_told_apart_and_can_be_merged() {
    let mut app = App::with(ROSTER);
    let copy = app.path().with_file_name("My dimension (conflicted copy).json");
    app.computer
        .put(copy, ROSTER.replace("botnet", "swarm").replace("Botnet", "Swarm"));
    app.open_libraries()
        .sees("My dimension.json, open now")
        .sees("(conflicted copy).json");
    app.choose("merge").sees("Swarm").confirm().sees("Units 7");
}
