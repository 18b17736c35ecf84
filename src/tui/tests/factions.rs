//! Factions: in the wizard, the table, the map, handouts and imports.

use serde_json::json;

use super::App;
use crate::notation::library::EXAMPLE;
use crate::testing::{ROSTER, patched};

fn with_pathogens() -> App {
    App::with(&patched(
        ROSTER,
        &[
            ("/factions", json!(["cells", "pathogens"])),
            ("/units/0/tags", json!(["cells"])),
            ("/units/1/tags", json!(["fast", "pathogens"])),
            ("/units/4/tags", json!(["cells"])),
        ],
    ))
}

#[test]
fn without_factions_or_results_no_screen_speaks_of_them() {
    let mut app = App::with(ROSTER);
    app.resize(160, 45).lacks("Faction").lacks("games");
    app.new_unit().lacks("Faction");
}

#[test]
fn the_wizard_asks_for_the_faction_and_can_add_one() {
    let mut app = with_pathogens();
    app.start_unit("Warden")
        .pick("Faction", "2")
        .compose_default_kit()
        .save();
    assert_eq!(app.saved()["units"][6]["tags"], json!(["pathogens"]));

    app.start_unit("Pill")
        .answer("Faction", "medicines")
        .is_asked("Passive");
    app.choose("retry").choose("fast").choose("mutex").save();
    assert_eq!(app.saved()["units"][7]["tags"], json!(["medicines"]));
    assert_eq!(app.saved()["factions"], json!(["cells", "pathogens", "medicines"]));
}

#[test]
fn a_near_miss_is_caught_in_the_wizard_the_table_and_an_import() {
    let mut app = with_pathogens();
    app.start_unit("Germ")
        .answer("Faction", "pahtogens")
        .sees("Did you mean “pathogens”?")
        .keys("1");
    app.choose("retry").choose("fast").choose("mutex").save();
    assert_eq!(app.saved()["units"][6]["tags"], json!(["pathogens"]));

    app.select("help desk")
        .keys(&"<right>".repeat(6))
        .keys("+")
        .choose("Pathogen");
    app.sees("Did you mean the faction “pathogens”?").keys("1");
    assert_eq!(app.saved()["units"][2]["tags"], json!(["pathogens"]));

    app.paste("Name,Passive,Active,Ultimate,Faction\nFlu,Retry,Fast Path,Mutex,pathogen");
    app.sees("Is it the same faction?").keys("1").confirm();
    assert_eq!(app.saved()["units"][7]["tags"], json!(["pathogens"]));
    assert_eq!(app.saved()["factions"], json!(["cells", "pathogens"]));
}

#[test]
fn renaming_or_merging_is_one_step_that_games_follow() {
    let mut app = with_pathogens();
    app.command("record a game")
        .choose("cells")
        .next_list()
        .choose("pathogens")
        .keys("<C-s>");
    let before = app.saved();
    app.command("faction")
        .choose("pathogens")
        .choose("rename")
        .fill_in("Rename", "germs");
    assert_eq!(app.saved()["units"][1]["tags"], json!(["fast", "germs"]));
    assert_eq!(
        app.saved()["results"][0]["sides"][1]["units"],
        json!([{"faction": "germs"}])
    );

    app.command("faction")
        .choose("germs")
        .choose("merge")
        .sees("Merged “germs” into “cells”");
    assert_eq!(app.saved()["factions"], json!(["cells"]));
    assert_eq!(app.saved()["units"][1]["tags"], json!(["fast", "cells"]));
    app.undo().undo();
    assert_eq!(app.saved(), before);
}

#[test]
fn a_faction_narrows_the_abilities_and_a_bulk_edit_names_what_others_share() {
    let mut app = with_pathogens();
    app.keys("FF3").sees("Fast Path").lacks("Line Noise");
    app.keys("M<right><right>+")
        .sees("Fast Path is shared by cells and pathogens")
        .confirm();
    let cooldown = |app: &App, id: &str| {
        let saved = app.saved();
        saved["abilities"]
            .as_array()
            .unwrap()
            .iter()
            .find(|ability| ability["id"] == id)
            .unwrap()["cooldown"]
            .clone()
    };
    assert_eq!(
        [cooldown(&app, "fast-path"), cooldown(&app, "line-noise")],
        [json!(4), json!(4)]
    );
}

#[test]
fn a_units_faction_is_changed_in_its_cell_and_its_other_tags_stay() {
    let mut app = with_pathogens();
    app.down().keys(&"<right>".repeat(5)).confirm().keys("1");
    assert_eq!(app.saved()["units"][1]["tags"], json!(["cells", "fast"]));
}

#[test]
fn a_number_of_the_comparison_opens_its_rows() {
    let mut app = with_pathogens();
    app.keys("b<tab><down>")
        .sees("Active: BP            3.5")
        .sees("Platform abilities    1 ");
    app.confirm()
        .sees("cells · Active: BP")
        .sees("Line Noise")
        .sees("Fast Path")
        .lacks("Cache Hit");
}

#[test]
fn a_handout_is_grouped_by_the_factions_without_a_question() {
    let mut app = App::with(EXAMPLE);
    app.command("print")
        .choose("without")
        .choose("markdown")
        .accept("Save as");
    let handout = app.computer.text("example-players.md");
    let headings: Vec<&str> = handout.lines().filter(|line| line.starts_with("## ")).collect();
    assert_eq!(headings, ["## Blue", "## Red"]);
}
