//! The owner's own columns in the table and in an import.

use serde_json::json;

use super::App;
use crate::testing::ROSTER;

fn first_unit_listed(app: &App) -> String {
    app.screen().lines().nth(4).unwrap().to_owned()
}

#[test]
fn a_column_is_added_filled_stepped_sorted_and_filtered() {
    let mut app = App::with(ROSTER);
    app.command("column").choose("Rating").sees("Added the column “Rating”");
    for value in ["10", "-2", "2.5", "1.10"] {
        app.confirm().choose(value).down();
    }
    app.keys("<home>mm+")
        .sees("Firewall · Rating: 10 → 11")
        .confirm()
        .back();
    let own = |app: &App, unit: usize| app.saved()["units"][unit]["own"]["Rating"].clone();
    assert_eq!(
        [0, 1, 2, 3].map(|unit| own(&app, unit)),
        [json!(11), json!(-1), json!(2.5), json!("1.10")]
    );

    assert!(first_unit_listed(app.sort()).contains("Courier"));
    assert!(first_unit_listed(app.sort()).contains("Firewall"));
    app.search("{rating>2}").sees("2 results").clear_text();
    app.type_text("{ratng>2}").sees("Did you mean “Rating”?");
}

#[test]
fn a_column_is_renamed_and_deleted_with_its_values_in_one_step_each() {
    let mut app = App::with(ROSTER);
    app.command("column").choose("Leson").confirm().choose("3");
    app.command("column")
        .choose("rename")
        .fill_in("Rename the column", "Lesson");
    let renamed = app.saved();
    assert_eq!(renamed["columns"], json!([{"name": "Lesson"}]));
    assert_eq!(renamed["units"][0]["own"], json!({"Lesson": 3}));
    app.command("column").choose("delete").sees("It has 1 value.").keys("y");
    assert!(!app.saved().to_string().contains("Lesson"));
    assert_eq!(app.undo().saved(), renamed);
}

#[test]
fn an_unknown_column_of_a_sheet_can_be_kept() {
    let mut app = App::with(ROSTER);
    app.paste("Name,Passive,Active,Ultimate,Week\nScout,Retry,Fast Path,Mutex,4");
    app.keys("<s-tab><end><ret>")
        .choose("keep")
        .sees("A column of your own")
        .keys("<C-s>");
    assert_eq!(app.saved()["units"][6]["own"], json!({"Week": 4}));
    assert_eq!(app.saved()["columns"], json!([{"name": "Week"}]));
}
