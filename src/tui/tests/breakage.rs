//! Whatever a change would make illegal is named before it is made.

use serde_json::json;

use super::App;
use crate::testing::ROSTER;
use crate::testing::{FORMAT_1, patched};

fn saving_a_higher_surcharge() -> App {
    let mut app = App::with(FORMAT_1);
    app.select_ability("drop")
        .edit()
        .go_to_row("Surcharge")
        .type_text("4")
        .save();
    app
}

#[test]
fn a_higher_surcharge_names_the_units_first() {
    let mut app = saving_a_higher_surcharge();
    app.sees("This would make “Archivist” illegal")
        .sees("✗ Archivist: ")
        .confirm();
    assert_eq!(app.saved()["platform_abilities"][0]["surcharge"], 2);
    app.save()
        .choose("go ahead")
        .sees("Saved “Drop Table”")
        .sees("Units 1 ✗1");
    app.restart().lacks("draft");
}

#[test]
fn what_breaks_is_asked_again_if_it_has_grown_meanwhile() {
    let mut app = saving_a_higher_surcharge();
    app.second_window().copy().save();
    app.choose("go ahead").sees("these 2 illegal").sees("Archivist copy");
}

#[test]
fn an_undo_that_breaks_a_unit_asks() {
    let mut app = App::with(&patched(ROSTER, &[("/options/budget", json!(13))]));
    app.open_options().choose("budget").choose("14").back();
    app.undo()
        .sees("✗ Sysadmin: ")
        .choose("go ahead")
        .sees("Undid: Budget 13 → 14");
}

#[test]
fn an_import_that_takes_theirs_names_the_units_that_it_breaks() {
    let mut app = App::with(FORMAT_1);
    let theirs = json!({"format": 1, "platform_abilities": [
        {"id": "drop-table", "slot": "ULTIMATE", "name": "Drop Table", "surcharge": 9}
    ]});
    app.paste(&theirs.to_string())
        .lacks("Archivist:")
        .keys("<right>")
        .sees("✗ Archivist:");
    app.keys(">").confirm().sees("Units 1 ✗1");
}

#[test]
fn an_icon_with_a_built_ins_id_names_what_it_breaks() {
    let mut app = App::with(FORMAT_1);
    let icon = json!({"format": 1, "icons": [{"id": "wave", "glyph": "~", "tags": ["unit"]}]});
    app.paste(&icon.to_string()).sees("Full Scan").sees("Archivist:");
}

#[test]
fn a_path_that_is_not_there_is_not_taken_for_a_code() {
    App::with(FORMAT_1)
        .open_import()
        .fill_in("Import", "picks1.json")
        .sees("Cannot read")
        .sees("picks1.json")
        .lacks("cut off");
}
