use std::time::Duration;

use serde_json::json;

use super::{App, example, example_with};

fn after_three_days() -> App {
    let mut app = example();
    app.down().delete().pass_hours(24);
    app.open_options().choose("budget").choose("16").back().pass_hours(1);
    app.select_ability("backbone")
        .delete()
        .choose("mutex")
        .back()
        .pass_hours(23);
    app.select_ability("line noise")
        .edit()
        .go_to_row("Cooldown")
        .type_text("5")
        .save();
    app
}

#[test]
fn history() {
    example().open_history().snapshot("history_empty");
    let mut app = after_three_days();
    app.open_history().snapshot_in_full("history");
    app.down().open_details().snapshot("history_step").back();
    app.bring_back().snapshot("history_bring_back_which").cancel_series();
    app.search("courier").snapshot("history_search").confirm();
    app.confirm().snapshot("history_ways_back").back();
    app.resize(40, 12).snapshot("history_40x12");
    after_three_days()
        .open_details()
        .open_history()
        .snapshot("history_of_a_record");
}

#[test]
fn what_would_break() {
    let mut app = example_with(&[("/options/budget", json!(10))]);
    app.open_options().choose("budget").choose("14").back();
    app.undo().snapshot("would_break");
}

#[test]
fn variants() {
    let mut app = example();
    app.open_libraries()
        .choose("duplicate")
        .snapshot("library_duplicate")
        .confirm();
    app.open_options().choose("budget").choose("13").back().delete();
    app.open_libraries().choose("compare").snapshot("library_compare");
}

#[test]
fn troubles() {
    let mut app = example();
    app.rename_to("Wall");
    app.computer.put(app.path(), "{ broken");
    let mut app = app.restart();
    app.snapshot("unreadable").back().snapshot("home_unreadable");
    app.computer.delete(app.path());
    app.restart().snapshot("removed");
    example_with(&[("/ruleset", json!("house"))]).snapshot("ruleset_missing");
}

#[test]
fn waiting_for_the_lock() {
    let mut app = example();
    let _lock = app.computer.storage().lock(&app.path(), Duration::ZERO).unwrap();
    app.delete().snapshot("waiting");
}
