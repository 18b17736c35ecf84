//! A key or a click acts on what the user last saw, or not at all.

use crate::tui::event::Event;
use serde_json::json;

use super::{App, key};
use crate::testing::ROSTER;
use crate::testing::patched;

fn example() -> App {
    App::with(ROSTER)
}

/// Makes a Passive in another window. It is listed before the platform's abilities.
fn add_passive_elsewhere(app: &App) {
    app.second_window()
        .new_ability()
        .pick("Slot", "p")
        .skip_ahead()
        .type_text("Added")
        .save();
}

#[test]
fn keys_that_arrive_together_delete_what_slow_ones_would() {
    let mut app = example();
    app.type_ahead("jjdd");
    assert_eq!(
        app.saved_column("units", "id"),
        ["firewall", "courier", "sysadmin", "botnet"]
    );
}

#[test]
fn a_grid_has_its_columns_before_its_first_frame() {
    let keys = "nWarden<ret><ret><down><ret>";
    assert_eq!(example().type_ahead(keys).screen(), example().keys(keys).screen());
}

#[test]
fn a_click_that_follows_a_key_in_one_read_is_dropped() {
    let mut app = example();
    app.keys("4");
    let click = app.click_on("Problems");
    app.burst([key("tab"), click]).sees("modem").sees("▸");

    let mut app = example();
    app.start_unit("Warden").choose("retry");
    let click = app.click_on("Platform");
    app.burst([key("ret"), click]).is_asked("Grant 1");
}

#[test]
fn a_click_that_brings_the_window_to_the_front_still_counts() {
    let mut app = example();
    let click = app.click_on("Courier");
    app.burst([Event::FocusGained, click]).sees("─ λ Courier");
}

#[test]
fn a_click_is_dropped_when_the_list_has_changed_under_it() {
    let mut app = example();
    let click = app.click_on("Firewall");
    app.second_window().delete();
    app.send(click).lacks("Edit unit").sees("changed elsewhere");
}

#[test]
fn keys_for_a_unit_that_was_deleted_elsewhere_do_nothing_until_a_frame_has_shown_it() {
    let mut app = example();
    app.second_window().delete();
    app.type_ahead("dd")
        .sees("“Firewall” was deleted or changed")
        .sees("did nothing");
    assert_eq!(app.saved_column("units", "id").len(), 5);
    app.delete().sees("Deleted “Courier”");
}

#[test]
fn that_holds_for_a_list_beneath_a_dialog_too() {
    let mut app = example();
    app.rename();
    app.second_window().delete();
    app.type_ahead("<esc>d").sees("did nothing");
    assert_eq!(app.saved_column("units", "id").len(), 5);
}

#[test]
fn the_selection_follows_its_unit_when_another_is_deleted_elsewhere() {
    let mut app = example();
    app.down().down();
    app.second_window().delete();
    app.delete().sees("Deleted “Help Desk”");
}

#[test]
fn units_without_ids_are_told_apart_by_their_content() {
    let units = json!([{"name": "One"}, {"name": "Two"}, {"name": "Three"}]);
    let mut app = App::with(&patched(ROSTER, &[("/units", units)]));
    app.down();
    app.second_window().delete();
    app.delete();
    assert_eq!(app.saved_column("units", "name"), ["Three"]);
}

#[test]
fn a_picker_takes_the_highlighted_ability_although_the_list_has_grown() {
    let platform = json!({"id": "ward", "name": "Ward", "slot": "PASSIVE", "surcharge": 0});
    let mut app = App::with(&patched(ROSTER, &[("/platform_abilities/-", platform)]));
    app.start_unit("Warden").keys("<end>").sees("▸   Ward");
    add_passive_elsewhere(&app);
    app.confirm().is_asked("Active").sees("Passive   Ward");
}

#[test]
fn a_picker_takes_nothing_when_the_highlighted_ability_has_gone() {
    let mut app = example();
    app.start_unit("Warden").type_text("retry");
    app.second_window().next_list().delete().choose("gaps");
    app.confirm().sees("“Retry” was deleted or changed").is_asked("Passive");
}

#[test]
fn a_ban_stays_on_its_ability_and_is_not_switched_back_unseen() {
    let mut app = example();
    app.more_options()
        .choose("banned abilities")
        .keys("<pgdn>")
        .sees("▸ · Fork");
    add_passive_elsewhere(&app);
    app.confirm().sees("▸ ■ Fork");
    assert_eq!(app.saved()["options"]["banned"], json!(["fork"]));

    app.second_window()
        .more_options()
        .choose("banned abilities")
        .choose("fork");
    app.confirm().sees("did nothing").sees("▸ · Fork");
}

#[test]
fn a_group_that_has_moved_up_is_not_edited_in_place_of_another() {
    let groups = json!([["retry", "mutex"], ["fork", "checksum"]]);
    let mut app = App::with(&patched(ROSTER, &[("/options/exclusive", groups)]));
    app.more_options().choose("exclusive").confirm().type_text("drop the");
    app.second_window()
        .more_options()
        .choose("exclusive")
        .confirm()
        .choose("drop the");
    app.confirm().sees("did nothing");
    assert_eq!(app.saved()["options"]["exclusive"], json!([["fork", "checksum"]]));
}

#[test]
fn a_patch_is_not_applied_once_its_preview_is_out_of_date() {
    let mut app = example();
    app.open_patch()
        .paste("[Kitsmith]\n+AbilityEdits=(Where=\"{Passive}\", SetIcon=true, Icon=sun)");
    app.sees("It makes 3 changes");
    add_passive_elsewhere(&app);
    app.confirm().sees("did nothing").sees("It makes 4 changes");
}

#[test]
fn a_tag_that_is_spelt_like_a_filter_word_goes_by_a_word_of_its_own() {
    let mut app = App::with(&patched(ROSTER, &[("/abilities/0/tags", json!(["active", "Unused"]))]));
    app.next_list().search("{Active}").sees("but 4 in Actives");
    app.clear_text().type_text("{Unused}").sees("0 results");
    app.clear_text()
        .type_text("{tag:active} {tag:unused}")
        .sees("1 result")
        .sees("Retry");
}

#[test]
fn the_wizard_takes_an_icon_that_the_checker_passes() {
    let icon = json!({"id": "flag", "name": "x".repeat(300), "glyph": "", "tags": ["unit"]});
    let mut app = App::with(&patched(ROSTER, &[("/icons", json!([icon])), ("/units", json!([]))]));
    app.keys("5")
        .edit()
        .go_to_row("Glyph")
        .type_text("ab")
        .sees("! A glyph is one visible");
    app.confirm().save().sees("Saved");
    assert_eq!(app.saved_column("icons", "glyph"), ["ab"]);
}
