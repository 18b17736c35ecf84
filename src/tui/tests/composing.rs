use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use serde_json::json;

use super::App;
use crate::testing::{FORMAT_1, patched};

/// Enter and the required texts alone, up to the review.
pub const WHOLE_UNIT: &str = "nWarden<ret><ret><ret>\
    <ret><ret><ret>Guard<ret><ret><ret>\
    <ret><ret><ret><ret><ret><ret><ret>Sprint<ret><ret><ret>\
    <ret><ret><ret><ret>Surge<ret><ret><ret>";

#[test]
fn enter_and_the_required_texts_finish_a_unit_and_five_enters_save_it_once() {
    let mut app = App::empty();
    app.sees("no units yet").draft_warden().sees("▸ Save").sees("12 / 14");
    app.keys("<ret><ret><ret><ret><ret>")
        .sees("Units 1")
        .sees("✓ legal")
        .lacks("Review");
    assert_eq!(
        app.saved()["units"],
        json!([{"id": "warden", "name": "Warden", "look": "star",
        "slots": {"passive": "guard", "active": "sprint", "ultimate": "surge"}}])
    );
    assert_eq!(app.shell.state.judge().audit(), []);
    app.restart().sees("Warden").lacks("Unfinished");
}

#[test]
fn an_earlier_answer_drops_only_what_became_illegal_and_says_so() {
    let mut app = App::with(FORMAT_1);
    app.keys("<tab>/full<ret>e").sees("also changes").sees("Archivist.");
    app.keys("grant 1<ret>velo<ret>")
        .sees("Target is now SELF. Radius dropped. Charges dropped. Value dropped.")
        .keys("<C-s>");
    assert_eq!(
        app.saved()["abilities"][1]["grants"],
        json!([{"buff": "VELOCITY", "target": "SELF", "duration": 2}])
    );

    app.keys("<esc>/repl<ret>etarget<ret>self<ret>")
        .sees("Radius dropped.")
        .keys("<C-s>");
    assert_eq!(
        app.saved()["abilities"][2]["grants"],
        json!([{"buff": "RESILIENCE", "target": "SELF", "duration": 1}])
    );
}

#[test]
fn a_new_slot_asks_and_then_leaves_no_grants() {
    let mut app = App::with(FORMAT_1);
    app.keys("<tab>/repl<ret>eslot<ret>passive<ret>")
        .sees("clears the grants")
        .keys("<ret>")
        .sees("Resilience on allies");
    app.keys("slot<ret>passive<ret><down><ret>")
        .sees("The grants were cleared.")
        .sees("PASSIVE (locked)")
        .lacks("on allies");
    app.keys("recon<ret><ret><ret>");
    let saved = &app.saved()["abilities"][2];
    assert_eq!((&saved["slot"], &saved["bp_cost"]), (&json!("PASSIVE"), &json!(0)));
    assert_eq!(saved["grants"], json!([{"buff": "RECON", "target": "SELF"}]));
}

#[test]
fn the_total_follows_the_highlight_and_hidden_choices_give_their_reason() {
    let dear = json!({"id": "purge", "name": "Purge", "slot": "ULTIMATE", "surcharge": 3});
    let mut app = App::with(&patched(FORMAT_1, &[("/platform_abilities/-", dear)]));
    app.keys("nNew<ret><ret><ret>roll<ret>full<ret>")
        .sees("12 / 14")
        .lacks("Purge")
        .sees("1 not allowed here");
    app.keys("<down><down><down>")
        .sees("14 / 14 · 12 base + 2 surcharge · 0 left");
    app.keys("<tab>")
        .sees("15 points is 1 over the budget of 14.")
        .keys("<down><ret>")
        .sees("▸ Ultimate");
    app.keys("<esc>record<ret>Nuke<ret>")
        .sees("12 + ? / 14")
        .sees("2 points")
        .lacks("3 points")
        .keys("<ret><ret>")
        .sees("? unchecked");
}

#[test]
fn a_search_that_spells_out_a_refused_choice_gives_its_reason_before_any_loose_match() {
    let platform = |name: &str, n: i64| {
        (
            "/platform_abilities/-",
            json!({"id": name, "name": name, "slot": "ULTIMATE", "surcharge": n}),
        )
    };
    let mut app = App::with(&patched(FORMAT_1, &[platform("Purge", 3), platform("Pure Rage", 0)]));
    app.keys("eultimate<ret>purge")
        .sees("✗   Purge")
        .sees("15 points is 1 over")
        .sees("Pure Rage")
        .keys("<bs><bs>")
        .lacks("Purge");
}

#[test]
fn back_works_from_invalid_text_and_keeps_it() {
    let mut app = App::empty();
    let long = "x".repeat(121);
    app.keys("nWarden<ret>")
        .send(Event::Paste(long))
        .sees("121 / 120")
        .keys("<ret>")
        .sees("cut 1");
    app.keys("<esc>")
        .sees("› Warden")
        .keys("<ret>")
        .sees("121 / 120")
        .keys("<bs><ret>")
        .sees("▸ Look");
}

#[test]
fn a_draft_is_offered_after_a_crash_and_resumes_at_its_step() {
    let mut app = App::empty();
    app.keys("nWarden<ret><ret><ret><ret>recon<ret><ret>Half a na");
    let mut app = app.restart();
    app.sees("Resume “Warden”")
        .keys("<ret>")
        .sees("› Half a na")
        .sees("Recon on self");
}

#[test]
fn the_frozen_draft_resumes_and_saves() {
    let mut app = App::empty();
    app.keys("nX");
    let drafts = std::fs::read_dir(app.folder.path().join("drafts"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    std::fs::write(
        drafts.join("9.json"),
        include_str!("../../../tests/fixtures/draft-format-1.json"),
    )
    .unwrap();
    let mut app = app.restart();
    app.keys("<ret>").sees("› Surg").keys("e<C-s><ret>");
    assert_eq!(
        app.saved()["units"][0]["slots"],
        json!({"passive": "guard", "active": "storm", "ultimate": "surge"})
    );
}

#[test]
fn a_file_that_became_unreadable_is_not_overwritten_and_the_draft_stays() {
    let mut app = App::with(FORMAT_1);
    app.keys(WHOLE_UNIT);
    std::fs::write(app.path(), "{ broken").unwrap();
    app.keys("<ret>").sees("Not saved").sees("line 1");
    assert_eq!(std::fs::read_to_string(app.path()).unwrap(), "{ broken");
    std::fs::write(app.path(), FORMAT_1).unwrap();
    app.keys("<ret>").sees("Saved “Warden”").sees("Units 2");
}

#[test]
fn a_broken_record_is_listed_and_the_review_leads_to_its_fault() {
    let mut app = App::with(&patched(FORMAT_1, &[("/abilities/1/grants/0/radius", json!(2))]));
    app.sees("✗ illegal")
        .keys("<tab>j")
        .sees("An Active reaches at most 1 hex, not 2.");
    app.keys("e<ret>")
        .sees("Radius")
        .keys("<ret><ret>")
        .sees("Saved")
        .lacks("illegal");
    assert_eq!(app.saved()["abilities"][1]["grants"][0]["radius"], 1);
}

#[test]
fn paste_altgr_and_wide_characters_are_text() {
    let mut app = App::empty();
    app.keys("n").send(Event::Paste("日本\r\n語\u{1b}\n".into()));
    app.send(Event::Key(KeyEvent::new(
        KeyCode::Char('@'),
        KeyModifiers::CONTROL | KeyModifiers::ALT,
    )));
    app.keys("↓")
        .sees("▸ Name")
        .sees("6 / 40")
        .keys(&WHOLE_UNIT.replace("nWarden", ""))
        .keys("<ret>");
    assert_eq!(app.saved()["units"][0]["name"], "日本 語@↓");
}

#[test]
fn text_from_a_file_cannot_steer_the_terminal() {
    let evil = json!("a\u{1b}[2J\u{202e}\u{9b}b");
    let mut app = App::with(&patched(
        FORMAT_1,
        &[
            ("/units/0/name", evil.clone()),
            ("/name", evil.clone()),
            ("/icons/0/glyph", evil),
        ],
    ));
    for keys in ["", " ", "<esc>e", "name<ret>"] {
        assert!(
            !app.keys(keys)
                .screen()
                .replace('\n', "")
                .contains(crate::model::text::is_unsafe)
        );
    }
}

#[test]
fn the_example_opens_as_a_copy_apart_from_the_users_library() {
    let mut app = App::empty();
    let own = app.path();
    app.keys("x")
        .sees("Units 6")
        .keys("/sysadmin")
        .sees("Hard Reset (example)")
        .keys("<esc>Lmy<ret>")
        .sees("no units yet");
    assert!(app.path() == own && !own.exists());
}

#[test]
fn nothing_starts_when_no_unit_can_fit() {
    App::with(r#"{"format": 1, "options": {"budget": 11}}"#)
        .keys("n")
        .sees("No unit can be made")
        .lacks("▸ Name");
}

#[test]
fn a_tiny_window_says_so_and_keeps_the_state() {
    App::empty()
        .keys("nWard")
        .resize(30, 5)
        .sees("Too small")
        .keys("zz<esc>")
        .resize(0, 0)
        .resize(80, 24)
        .sees("› Ward ");
}

#[test]
fn the_grant_step_takes_a_line_and_says_what_is_wrong_with_one() {
    let mut app = App::empty();
    app.keys("aact<ret>")
        .send(Event::Paste("Grants [recon] to [allies] <for [3] turns>\n".into()));
    app.sees("lasts at most 2")
        .sees("0, 1 or 2.")
        .keys("<ret>")
        .sees("Mend the underlined");
    app.keys(&"<left>".repeat(8))
        .keys("<bs>2")
        .sees("✓ Recon on allies")
        .keys("<ret>")
        .sees("Grant 2 · Buff")
        .keys("<C-s>Scan<C-s><ret>");
    assert_eq!(
        app.saved()["abilities"][0]["grants"],
        json!([{"buff": "RECON", "target": "ALLIES", "radius": 1, "duration": 2}])
    );
}

#[test]
fn every_search_takes_filters_and_help_lists_their_words() {
    let mut app = App::with(crate::notation::library::EXAMPLE);
    app.keys("/{VELOCITY} non-[Platform]")
        .sees("1 result")
        .sees("Courier")
        .keys("<C-u>{active} {enemies}<tab>")
        .sees("1 result")
        .sees("Line Noise");
    app.keys("<C-u>{Activ}")
        .sees("Did you mean “Active”?")
        .keys("<f1>")
        .sees("SELF, ALLIES, ENEMIES")
        .sees("instant-kill");
    app.keys("<esc><esc>nNew<C-s>{RECON} {non-[Unused]}")
        .sees("Port Scan")
        .lacks("Checksum");
}
