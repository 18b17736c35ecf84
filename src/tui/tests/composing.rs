//! Making and editing records in the wizard.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use crate::host::input::translate;
use serde_json::json;

use super::App;
use crate::model::text::is_unsafe;
use crate::testing::ROSTER;
use crate::testing::{FORMAT_1, patched};

#[track_caller]
fn assert_harmless(app: &App) {
    for line in app.screen().lines() {
        assert!(!line.contains(is_unsafe), "{line:?}");
    }
}

#[test]
fn enter_and_the_required_texts_finish_a_unit_and_five_enters_save_it_once() {
    let mut app = App::empty();
    app.sees("no units yet");
    app.draft_warden().sees("▸   Save").sees("12 / 14");
    for _ in 0..5 {
        app.confirm();
    }
    app.sees("Units 1").sees("✓ legal").lacks("Review");
    assert_eq!(
        app.saved()["units"],
        json!([{"id": "warden", "name": "Warden",         "slots": {"passive": "guard", "active": "sprint", "ultimate": "surge"}}])
    );
    assert_eq!(app.shell.state.judge().audit(), []);
    app.restart().sees("Warden").lacks("draft");
}

#[test]
fn the_total_follows_the_highlight_and_hidden_choices_give_their_reason() {
    let dear = json!({"id": "purge", "name": "Purge", "slot": "ULTIMATE", "surcharge": 3});
    let mut app = App::with(&patched(FORMAT_1, &[("/platform_abilities/-", dear)]));
    app.start_unit("New").answer("Passive", "roll").answer("Active", "full");
    app.sees("12 / 14").lacks("Purge").sees("1 not allowed here");
    app.down()
        .down()
        .down()
        .sees("14 / 14 · 12 base + 2 surcharge · 0 left");

    app.ask_why_not().sees("15 points is 1 over the budget of 14.");
    app.down().confirm().sees("▸ Ultimate");

    app.back()
        .answer("Ultimate", "add one")
        .fill_in("Name", "Nuke")
        .accept("Description");
    app.sees("12 + ? / 14").sees("[?] 0  1  2  points");
    app.accept("Surcharge").save().sees("? unchecked");
}

#[test]
fn a_search_that_spells_out_a_refused_choice_gives_its_reason_before_any_loose_match() {
    let dear = json!({"id": "Purge", "name": "Purge", "slot": "ULTIMATE", "surcharge": 3});
    let free = json!({"id": "Pure Rage", "name": "Pure Rage", "slot": "ULTIMATE", "surcharge": 0});
    let added = [("/platform_abilities/-", dear), ("/platform_abilities/-", free)];
    let mut app = App::with(&patched(FORMAT_1, &added));
    app.edit().go_to_page("Ultimate").type_text("purge");
    app.sees("✗   Purge").sees("15 points is 1 over").sees("Pure Rage");
    app.backspace().backspace().lacks("Purge");
}

#[test]
fn a_file_that_became_unreadable_is_not_overwritten_and_the_draft_stays() {
    let mut app = App::with(FORMAT_1);
    app.draft_warden();
    app.computer.put(app.path(), "{ broken");
    app.save().sees("Nothing will be saved").sees("line 1").back();
    assert_eq!(app.computer.text(app.path()), "{ broken");

    app.computer.put(app.path(), FORMAT_1);
    app.save().sees("Saved “Warden”").sees("Units 2");
}

#[test]
fn paste_altgr_and_wide_characters_are_text() {
    let at_sign_with_altgr = KeyEvent::new(KeyCode::Char('@'), KeyModifiers::CONTROL | KeyModifiers::ALT);
    let mut app = App::empty();
    app.new_unit().paste("日本\r\n語\u{1b}\n");
    app.send(translate(Event::Key(at_sign_with_altgr)).unwrap());
    app.type_text("↓").sees("▸ Name");
    app.accept("Name").accept("Flavour").accept("Look");
    app.compose_default_kit().save();
    assert_eq!(app.saved()["units"][0]["name"], "日本 語@↓");
}

#[test]
fn text_from_a_file_cannot_steer_the_terminal() {
    let evil = json!("a\u{1b}[2J\u{202e}\u{9b}b");
    let changes = ["/units/0/name", "/name", "/icons/0/glyph"].map(|pointer| (pointer, evil.clone()));
    let mut app = App::with(&patched(FORMAT_1, &changes));
    assert_harmless(&app);
    assert_harmless(app.open_details());
    assert_harmless(app.back().edit());
    assert_harmless(app.go_to_page("Review"));
}

#[test]
fn the_example_opens_as_a_copy_apart_from_the_users_library() {
    let mut app = App::empty();
    let users_library = app.path();
    app.open_example().sees("Units 7").sees("Should share out");
    app.search("sysadmin").sees("Reset (example)").back();
    app.open_libraries().choose("my").sees("no units yet");
    assert_eq!(app.path(), users_library);
    assert!(!app.computer.has(users_library));
}

#[test]
fn nothing_starts_when_no_unit_can_fit() {
    let mut app = App::with(r#"{"format": 1, "options": {"budget": 11}}"#);
    app.new_unit().sees("No unit can be made").lacks("▸ Name");
}

#[test]
fn a_tiny_window_says_so_and_keeps_the_state() {
    let mut app = App::empty();
    app.new_unit().type_text("Ward");
    app.resize(30, 5).sees("Too small");
    app.type_text("zz").back();
    app.resize(0, 0).resize(80, 24).sees(" Ward ");
}

#[test]
fn every_search_takes_filters_and_help_lists_their_words() {
    let mut app = App::with(ROSTER);
    app.search("{VELOCITY} non-[Platform]").sees("1 result").sees("Courier");
    app.clear_text().type_text("{active} {enemies}");
    app.next_list().sees("1 result").sees("Line Noise");
    app.clear_text().type_text("{Activ}").sees("Did you mean “Active”?");
    app.open_help().sees("SELF, ALLIES, ENEMIES").sees("instant-kill");
    app.back().back();

    app.new_unit().type_text("New").skip_ahead();
    app.type_text("{RECON} {non-[Unused]}")
        .sees("Port Scan")
        .lacks("Checksum");
}
