//! Recording, importing and correcting games, and following a change up.

use serde_json::{Value, json};

use super::{App, key_events};
use crate::testing::ROSTER;

fn ids_on(app: &App, game: usize, side: usize) -> Vec<Value> {
    let saved = app.saved();
    saved["results"][game]["sides"][side]["units"]
        .as_array()
        .unwrap()
        .iter()
        .map(|unit| unit["id"].clone())
        .collect()
}

/// Firewall beats each of the others in turn.
fn sheet(day: &str, games: usize) -> String {
    let mut text = "Date,Winners,Losers\n".to_owned();
    for loser in ["Courier", "Help Desk", "Flooder", "Botnet"].iter().cycle().take(games) {
        text += &format!("{day},firewall,{loser}\n");
    }
    text
}

#[test]
fn three_against_three_takes_ten_keys_besides_the_names() {
    let mut app = App::with(ROSTER);
    let keys = "gn{fire}<ret>{cour}<ret>{help}<ret><tab>{flood}<ret>{sys}<ret>{bot}<ret><C-s>";
    app.keys(&keys.replace(['{', '}'], ""))
        .sees("Recorded a game: Firewall, Courier, Help Desk beat");
    let besides_names: String = keys.split(['{', '}']).step_by(2).collect();
    assert_eq!(key_events(&besides_names).len(), 10);
    assert_eq!(
        ids_on(&app, 0, 1),
        [json!("flooder"), json!("sysadmin"), json!("botnet")]
    );
}

#[test]
fn a_game_is_corrected_deleted_and_brought_back() {
    let mut app = App::with(ROSTER);
    app.keys("gn")
        .choose("fire")
        .keys("<C-s>")
        .sees("A game needs two sides");
    app.back().sees("This is not saved").keys("n");
    app.next_list().choose("cour").next_list().choose("bot").keys("<C-s>3");
    app.sees("Firewall beat Courier and Botnet");

    app.confirm()
        .keys("<right><C-s>")
        .sees("Corrected a game: Courier beat Firewall and Botnet");
    app.confirm()
        .keys("<right><right><C-s>")
        .sees("Firewall drew with Courier drew with Botnet");
    let drawn = app.saved();
    app.delete().keys("y").sees("No games are recorded yet");
    assert_eq!(app.undo().saved(), drawn);
}

#[test]
fn a_name_and_a_date_are_asked_about_once() {
    let sheet = "Timestamp,Your name,Who won?,Who lost?\n3/4/2026 9:05:00,Ada Pupil,FIREWAL,courier";
    let mut app = App::with(ROSTER);
    app.paste(sheet).sees("3 April 2026").keys("2");
    app.sees("Which is “FIREWAL”?").sees("▸ Firewall").confirm();
    app.sees("2026-03-04 Firewall beat Courier")
        .lacks("Ada")
        .confirm()
        .sees("1 of 1");
    app.paste(sheet).sees("You have all of this already.");
    assert!(!app.saved().to_string().contains("Ada"));
}

#[test]
fn a_strong_unit_is_found_changed_and_followed_up() {
    let mut app = App::with(ROSTER);
    app.paste(&sheet("2020-01-06", 12)).confirm();
    app.sees("Firewall won more often than luck would explain.")
        .sees("▲ wins too often");

    app.edit()
        .go_to_page("Active")
        .go_to_row("Cooldown")
        .type_text("7")
        .save();
    app.sees("Too few games").sees("Line Noise: Cooldown 4 → 7");
    app.sees("Before the change          12 of 12")
        .sees("Since                      0 of 0");

    app.keys("n").choose("cour").next_list().choose("fire").keys("<C-s>");
    app.sees("Before the change          12 of 12")
        .sees("Since                      0 of 1");
}

#[test]
fn a_late_sheet_counts_for_the_kit_of_its_day() {
    let mut app = App::with(ROSTER);
    app.rename_to("Firewall II").pass_hours(24);
    let day_of_play = app.shell.state.store.home.clock.today();
    app.pass_hours(48).select_ability("line noise").keys("<right><right>+");
    app.paste(&sheet(&day_of_play, 3)).confirm();
    app.sees("Before the change          3 of 3")
        .sees("Line Noise: Cooldown 4 → 5");
}

#[test]
fn a_change_that_is_not_in_the_game_yet_has_not_been_played_with() {
    let mut app = App::with(ROSTER);
    app.note_all_as_entered()
        .select_ability("line noise")
        .keys("<right><right>+");
    app.keys("gn").choose("fire").next_list().choose("cour").keys("<C-s>");
    app.sees("It counts for the older")
        .sees("Before the change          1 of 1");
}
