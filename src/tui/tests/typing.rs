//! Typed text is never taken for choices, nor keys for text.

use serde_json::json;

use super::App;
use crate::testing::{FORMAT_1, ROSTER};

const SENTENCE: &str = "Hits all enemies within 2 hexes.";

#[test]
fn a_platform_ability_asks_for_its_description_after_its_name() {
    let mut app = App::empty();
    app.keys("pu")
        .fill_in("Name", "Quake")
        .type_text(SENTENCE)
        .confirm()
        .accept("Surcharge")
        .save();
    let saved = &app.saved()["platform_abilities"][0];
    assert_eq!(
        [&saved["description"], &saved["surcharge"]],
        [&json!(SENTENCE), &json!(null)]
    );
}

#[test]
fn a_sentence_on_a_row_of_choices_takes_none_of_them() {
    for sentence in [SENTENCE, "Allies get 2 turns", "Shields self for 1 turn"] {
        let mut app = App::empty();
        app.keys("au")
            .answer("Grant 1", "resil")
            .is_asked("Target")
            .type_text(sentence)
            .sees("is not a choice");
        app.confirm().is_asked("Target").sees("[self]");
    }
}

#[test]
fn a_choice_can_be_typed_in_full() {
    let mut app = App::empty();
    app.keys("au3").type_text("allies").sees("Enter takes “allies”");
    app.confirm().is_asked("Radius");
}

#[test]
fn typing_replaces_a_drafted_description_and_an_arrow_edits_it() {
    let description_after = |keys: &str| {
        let mut app = App::empty();
        app.keys("aa").answer("Grant 1", "velocity self 2t").skip_ahead();
        app.fill_in("Name", "Trail").accept("Icon").keys(keys).confirm().save();
        app.saved_column("abilities", "description").remove(0)
    };
    assert_eq!(description_after("Follows the trail"), "Follows the trail");
    assert_eq!(
        description_after("<right> Quick."),
        "Velocity on self for 2 turns. Quick."
    );
    assert_eq!(description_after(""), "Velocity on self for 2 turns.");
}

#[test]
fn typing_replaces_any_other_suggestion_but_never_the_users_own_text() {
    let mut app = App::with(FORMAT_1);
    app.copy().type_text("Clerk").save().edit().type_text("s").save();
    assert_eq!(app.saved_column("units", "name"), ["Archivist", "Clerks"]);
    app.open_export().choose("keep a copy").choose("mine.json");
    assert!(app.computer.has("mine.json"));
}

#[test]
fn moves_that_arrive_at_once_move_and_words_that_do_are_no_commands() {
    let mut app = App::with(ROSTER);
    app.keys_without_a_pause("jjjkjjjl")
        .sees("Botnet · ")
        .sees("Enter change");
    let before = app.saved();
    app.keys_without_a_pause("kkkkdead end")
        .sees("Courier · ")
        .sees("“dead end” came all at once");
    assert_eq!(app.saved(), before);
}

#[test]
fn a_singular_finds_its_plural() {
    let mut app = App::with(ROSTER);
    app.keys("3").search("enemy").sees("Line Noise").lacks("Fast Path");
}

#[cfg(unix)]
#[test]
fn a_dragged_file_opens_whatever_its_terminal_has_escaped() {
    let path = "/Mobile Documents/com~apple~CloudDocs/Year 7's [new] #1!.json";
    for dragged in [
        r"/Mobile\ Documents/com\~apple\~CloudDocs/Year\ 7\'s\ \[new\]\ \#1\!.json ",
        r"'/Mobile Documents/com~apple~CloudDocs/Year 7'\''s [new] #1!.json' ",
    ] {
        let mut app = App::empty();
        app.computer.put(path, FORMAT_1);
        app.paste(dragged).sees("Archivist");
    }
}

#[test]
fn end_goes_to_the_last_row_of_an_import() {
    let mut app = App::empty();
    let first = app.paste(ROSTER).screen();
    let last = app.keys("<end>").screen();
    assert_ne!(first, last);
    assert_eq!(app.down().screen(), last);
    assert_eq!(app.keys("<home>").screen(), first);
}
