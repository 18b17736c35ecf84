//! One decision, one key: the wizard's pages.

use serde_json::{Value, json};

use super::{App, key_events};
use crate::notation::ruleset::CLASH_IT;
use crate::testing::ROSTER;
use crate::testing::{FORMAT_1, patched};

fn last_ability(app: &App) -> Value {
    app.saved()["abilities"].as_array().unwrap().last().unwrap().clone()
}

/// Sends each run of keys and then types the name beside it. Returns how many keys that took besides the names.
fn keys_besides_names(app: &mut App, steps: &[(&str, &str)]) -> usize {
    for (keys, name) in steps {
        app.keys(keys).type_text(name);
    }
    steps.iter().map(|(keys, _)| key_events(keys).len()).sum()
}

#[track_caller]
fn assert_is_the_five_grant_unit(app: &mut App) {
    app.sees("Saved “Warden”");
    let judge = app.shell.state.judge();
    let card = crate::roster::view::card::Card::of(judge, &judge.library.record(judge.place("warden").unwrap()));
    let lines: Vec<&String> = card.abilities.iter().flat_map(|ability| &ability.lines).collect();
    let expected = [
        "Miss absorber on self, 1 charge",
        "Resilience on self",
        "Question tier +1 on enemies within 1 hex for 2 turns, 2 charges",
        "6 BP · cooldown 7",
        "Deadlock on enemies within 1 hex for 1 turn",
        "Resilience on allies within 2 hexes for 1 turn",
        "10 BP · cooldown 8",
    ];
    assert_eq!(lines, expected);
    assert_eq!(judge.audit(), []);
}

#[test]
fn a_unit_with_five_grants_takes_29_keys_row_by_row() {
    let mut app = App::with(ROSTER);
    let steps = [
        ("n", "Warden"),
        ("<ret><ret><ret>83", "Keepalive"),
        ("<ret><ret><ret>6e22<ret>67", "Deep Scan"),
        ("<ret><ret><ret>913a21", "Siege"),
        ("<ret><ret><ret><ret>", ""),
    ];
    assert_eq!(keys_besides_names(&mut app, &steps), 29);
    assert_is_the_five_grant_unit(&mut app);
}

#[test]
fn skipping_ahead_after_each_name_makes_it_20() {
    let mut app = App::empty();
    let steps = [
        ("n", "Warden"),
        ("<C-s>83", "Keepalive"),
        ("<C-s>6e22<ret>67", "Deep Scan"),
        ("<C-s>913a21", "Siege"),
        ("<C-s>", ""),
    ];
    assert_eq!(keys_besides_names(&mut app, &steps), 20);
    assert_is_the_five_grant_unit(&mut app);
}

#[test]
fn plain_words_make_the_same_unit() {
    let mut app = App::with(ROSTER);
    app.start_unit("Warden")
        .choose("miss; resilience")
        .name_ability("Keepalive");
    app.paste("Question tier +1 on enemies within 1 hex\rfor 2 turns, 2 charges\r6 BP · cooldown 7\r");
    app.confirm().name_ability("Deep Scan");
    app.choose("deadlock 1 turn; resilience allies r2 1t")
        .name_ability("Siege");
    assert_is_the_five_grant_unit(app.save());
}

#[test]
fn turning_the_page_does_not_drop_a_typed_line() {
    let mut app = App::with(ROSTER);
    app.start_unit("Warden").type_text("resilience allies r2 1 turn");
    app.next_page()
        .sees("would be lost")
        .sees("resilience allies r2 1 turn");
}

#[test]
fn a_stray_digit_names_no_new_icon() {
    let mut app = App::empty();
    app.new_unit().fill_in("Name", "Warden").confirm();
    app.type_text("2")
        .lacks("Add an icon")
        .type_text("x")
        .sees("Add an icon");
}

#[test]
fn what_the_words_leave_open_is_asked_and_nothing_else() {
    let mut app = App::empty();
    app.new_ability().pick("Slot", "u").type_text("recon 2");
    app.sees("2 of what?").confirm().sees("Mend the underlined");
    app.type_text("t; deadlock").sees("its target is asked next").confirm();
    app.pick("Target", "a").pick("Radius", "2").pick("Duration", "1");
    app.name_ability("Watch").save();
    let grants = json!([
        {"buff": "RECON", "target": "ALLIES", "radius": 2, "duration": 2},
        {"buff": "DEADLOCK", "target": "ENEMIES", "radius": 1, "duration": 1}
    ]);
    assert_eq!(last_ability(&app)["grants"], grants);
}

#[test]
fn one_grant_in_words_replaces_only_its_own_wherever_it_is_pasted() {
    let mut app = App::with(ROSTER);
    app.open_commands().choose("cache hit").edit().go_to_row("Duration");
    app.paste("Grants [recon] to [allies] <for [3] turns>\n")
        .sees("lasts at most 2");
    app.cursor_left("] turns>".len()).backspace().type_text("2");
    app.sees("✓ Recon on allies").confirm().is_asked("Grant 2").save();
    let grants = &app.saved()["abilities"][5]["grants"];
    assert_eq!(
        [&grants[0]["buff"], &grants[1]["buff"]],
        ["RECON", "OPTION_ELIMINATION"]
    );
}

#[test]
fn the_longest_active_fits_a_small_window_from_every_row() {
    let mut app = App::empty();
    app.start_unit("Warden").choose("recon").name_ability("Guard");
    app.choose("tier enemies 2t x2; miss allies 1t x1").go_to_row("Name");
    for _ in 0..10 {
        for label in [
            "Ability",
            "Grant 1",
            "Grant 2",
            "BP cost",
            "Cooldown",
            "Name",
            "Icon",
            "Description",
        ] {
            app.sees(&format!(" {label} "));
        }
        assert_eq!(app.screen().matches(" Charges   ").count(), 2);
        app.up();
    }
    app.is_asked("Grant 1");
}

#[test]
fn arrows_pass_rows_unchanged_and_keep_the_value_that_a_row_is_left_on() {
    let mut app = App::with(FORMAT_1);
    let before = app.saved();
    app.edit().go_to_row("Review").save();
    assert_eq!(app.saved(), before);

    app.select_ability("full").edit().go_to_row("Target");
    // There and back again loses nothing on the way.
    app.keys("<left><left>").lacks("Radius").next_value().next_value();
    app.go_to_row("Cooldown").next_value().up().save();
    assert_eq!(app.saved()["abilities"][1]["grants"], before["abilities"][1]["grants"]);
    assert_eq!(app.saved()["abilities"][1]["cooldown"], 4);
}

#[test]
fn a_key_that_is_refused_gives_the_reason_and_stays() {
    let mut app = App::empty();
    app.start_unit("Warden")
        .pick("Passive", "9")
        .sees("Deadlock needs an Ultimate, not a Passive.");
    app.next_page()
        .pick("Active", "5")
        .pick("Target", "e")
        .sees("Recon targets only self or allies.");
    app.back()
        .resume_draft()
        .pick("Target", "x")
        .sees("This row takes s a")
        .back();
    app.pick("Target", "s")
        .accept("Duration")
        .pick("Grant 2", "5")
        .sees("already grants");
    app.pick("Grant 2", "0")
        .pick("BP cost", "9")
        .sees("costs 2–8 BP, not 9")
        .is_asked("BP cost");
}

#[test]
fn a_number_of_two_digits_waits_for_its_second() {
    let mut app = App::with(&json!({"format": 1, "ruleset": "own.json"}).to_string());
    let rules = patched(CLASH_IT, &[("/slots/1/compose/bp_cost", json!({"min": 1, "max": 40}))]);
    app.computer.put(app.path().with_file_name("own.json"), rules);
    app = app.restart();
    app.new_ability()
        .pick("Slot", "a")
        .answer("Grant 1", "recon self 1t")
        .accept("Grant 2");
    app.pick("BP cost", "3")
        .sees("[3]")
        .pick("BP cost", "7")
        .is_asked("Cooldown")
        .sees("[37]");
}

#[test]
fn a_change_drops_only_what_became_illegal_and_says_so() {
    let mut app = App::with(FORMAT_1);
    app.select_ability("full")
        .edit()
        .go_to_row("Grant 1")
        .pick("Grant 1", "2");
    app.sees("Target is now self. Radius dropped. Charges dropped.");
    app.go_to_page("Review").sees("That also changes Archivist.").save();
    let grants = json!([{"buff": "VELOCITY", "target": "SELF", "duration": 2}]);
    assert_eq!(app.saved()["abilities"][1]["grants"], grants);
}

#[test]
fn a_new_slot_asks_and_then_leaves_no_grants() {
    let mut app = App::with(FORMAT_1);
    app.select_ability("repl").edit();
    app.pick("Slot", "p").sees("clears the grants");
    // The default answer declines.
    app.accept("Sure?").sees("Resilience on allies").up();
    app.keys("<left><left>").next_page().pick("Sure?", "y");
    app.sees("The grants were cleared.").lacks("on allies");
    app.answer("Grant 1", "recon").save();

    let saved = &app.saved()["abilities"][2];
    assert_eq!([&saved["slot"], &saved["bp_cost"]], [&json!("PASSIVE"), &json!(0)]);
    assert_eq!(saved["grants"], json!([{"buff": "RECON", "target": "SELF"}]));
}

#[test]
fn the_arrows_leave_invalid_text_and_keep_it() {
    let mut app = App::empty();
    app.new_unit().fill_in("Name", "Warden");
    app.paste(&"x".repeat(121)).sees("121 / 120").confirm().sees("cut 1");
    app.up().sees("✗ Flavour").accept("Name").sees("121 / 120");
    app.backspace().accept("Flavour").is_asked("Look");
}

#[test]
fn a_broken_unit_opens_on_the_fault_in_its_ability() {
    let mut app = App::with(&patched(FORMAT_1, &[("/abilities/1/grants/0/radius", json!(2))]));
    app.edit().is_asked("Radius").sees("An Active reaches at most 1 hex");
    app.confirm().save().sees("Saved").lacks("illegal");
    assert_eq!(app.saved()["abilities"][1]["grants"][0]["radius"], 1);
}

#[test]
fn an_icon_that_a_search_does_not_find_is_added() {
    let mut app = App::empty();
    app.new_unit().fill_in("Name", "Warden").accept("Flavour");
    app.type_text("star").lacks("Add an icon").clear_text();
    app.type_text("owl").sees("Add an icon").confirm().sees("O Warden");
    app.compose_default_kit().save();
    assert_eq!(app.saved()["units"][0]["look"], "owl");
    assert_eq!(app.shell.state.judge().audit(), []);
}

#[test]
fn a_click_takes_a_value_on_any_row() {
    let mut app = App::with(ROSTER);
    app.edit().go_to_page("Active");
    let click = app.click_on(" 9 ");
    app.send(click).is_asked("Cooldown").save();
    assert_eq!(app.saved()["abilities"][3]["cooldown"], 9);
}

#[test]
fn words_that_start_with_a_buffs_digit_are_still_words() {
    let mut app = App::empty();
    app.start_unit("Warden")
        .go_to_page("Active")
        .choose("2 turns of clarity for allies");
    app.is_asked("BP cost").sees("Clarity on allies").lacks("Velocity");
    app.up()
        .choose("2t recon self")
        .sees("Recon on self for 2 turns")
        .lacks("Velocity");
    app.up()
        .up()
        .up()
        .type_text("velocty on allies")
        .sees("Did you mean “Velocity”?");
}

#[test]
fn going_to_the_next_blank_never_chooses_what_an_ability_does() {
    let mut app = App::empty();
    app.start_unit("Warden").skip_ahead().is_asked("Grant 1");
    app.skip_ahead().is_asked("Name");
}
