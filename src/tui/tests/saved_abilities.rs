//! Saved abilities on a unit's pages: choosing one, changing one, and being told of one like the new one.

use serde_json::json;

use super::App;
use crate::testing::ROSTER;
use crate::testing::patched;

/// Courier and Sysadmin both use Fast Path, which is the fifth ability.
fn changing_couriers_cooldown() -> App {
    let mut app = App::with(ROSTER);
    app.down().edit().go_to_page("Active").sees("Also used by Sysadmin.");
    app.go_to_row("Cooldown").type_text("7").sees("“Fast Path” is shared");
    app
}

#[test]
fn the_list_says_what_each_does_and_finds_it_by_that() {
    let mut app = App::with(ROSTER);
    app.start_unit("Warden").choose("retry");
    app.sees("Velocity, self, 1 turn     2   3         Courier");
    app.type_text("enemies").sees("Line Noise").lacks("Fast Path");
}

#[test]
fn an_ability_that_only_this_unit_uses_is_changed_without_a_question() {
    let mut app = App::with(ROSTER);
    app.edit()
        .go_to_page("Active")
        .go_to_row("Cooldown")
        .type_text("7")
        .save();
    assert_eq!(app.saved()["abilities"][3]["cooldown"], 7);
    app.undo().sees("Line Noise: cooldown 4 → 7");
}

#[test]
fn a_shared_ability_changes_for_all_or_as_a_copy_or_not_at_all() {
    let mut for_all = changing_couriers_cooldown();
    for_all.type_text("2").up().type_text("8").save();
    assert_eq!(for_all.saved()["abilities"][4]["cooldown"], 8);
    assert_eq!(for_all.saved_column("abilities", "id").len(), 9);

    let mut as_a_copy = changing_couriers_cooldown();
    let saved = as_a_copy.type_text("1").save().saved();
    assert_eq!(
        [&saved["abilities"][4]["cooldown"], &saved["abilities"][9]["cooldown"]],
        [3, 7]
    );
    let actives = [1, 4].map(|unit| &saved["units"][unit]["slots"]["active"]);
    assert_eq!(actives, ["fast-path-copy", "fast-path"]);

    let mut unchanged = changing_couriers_cooldown();
    unchanged.type_text("3").sees("cooldown 3").back().lacks("draft");
}

#[test]
fn a_question_that_was_put_off_comes_back_before_the_save() {
    let mut app = changing_couriers_cooldown();
    app.back().down().lacks("is shared").save().sees("is shared");
    assert_eq!(app.saved()["abilities"][4]["cooldown"], 3);
    app.type_text("2").sees("Saved “Courier”");
    assert_eq!(app.saved()["abilities"][4]["cooldown"], 7);
}

#[test]
fn an_ability_that_changed_elsewhere_is_followed_unless_it_was_changed_here_too() {
    let mut app = changing_couriers_cooldown();
    app.type_text("2");
    let mut other = app.second_window();
    other.open_commands().choose("backbone").rename_to("Trunk");
    other.open_commands().choose("fast path").rename_to("Short Cut");
    app.save().sees("was changed elsewhere").choose("both");
    let names = app.saved_column("abilities", "name");
    assert_eq!(
        [&names[4], &names[7], &names[9]],
        ["Short Cut", "Trunk", "Fast Path copy"]
    );
}

#[test]
fn a_twin_is_named_at_once_and_one_key_uses_it() {
    let mut app = App::with(ROSTER);
    app.start_unit("Warden").lacks("twin").pick("Passive", "5");
    app.sees("a twin of “Port Scan”").use_rival();
    app.pick("Active", "6")
        .pick("Target", "e")
        .sees("“Line Noise” is as good or better");
    app.pick("Duration", "2").accept("Charges").accept("Grant 2");
    app.pick("BP cost", "2").sees("Same grants as “Line Noise”");
    app.use_rival().choose("mutex").save();
    let slots = json!({"passive": "port-scan", "active": "line-noise", "ultimate": "mutex"});
    assert_eq!(app.saved()["units"][6]["slots"], slots);
    assert_eq!(app.saved_column("abilities", "id").len(), 9);
}

#[test]
fn a_kit_that_another_matches_or_beats_is_named_and_one_key_goes_there() {
    let mut app = App::with(ROSTER);
    app.start_unit("Warden")
        .choose("checksum")
        .choose("line noise")
        .lacks("twin");
    app.type_text("mutex").sees("kit is a twin of “Firewall”").confirm();
    app.previous_page().previous_page().choose("tier enemies 1t; 5 bp cd 4");
    app.go_to_page("Review").sees("The kit of “Firewall” is as good");
    app.use_rival().sees("─ ‡ Firewall").sees("kept as a draft");
}

#[test]
fn a_banned_twin_is_named_but_not_put_in_the_slot() {
    let mut app = App::with(&patched(ROSTER, &[("/options/banned", json!(["port-scan"]))]));
    app.start_unit("Warden")
        .pick("Passive", "5")
        .sees("twin of “Port Scan”")
        .sees("goes there");
}

#[test]
fn a_search_that_finds_nothing_leaves_a_filled_slot_as_it_is() {
    let mut app = App::with(ROSTER);
    app.edit()
        .go_to_page("Passive")
        .choose("xyzzy")
        .sees("keeps its own")
        .sees("Checksum");
}
