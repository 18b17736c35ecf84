//! The roster as a table: sorting, searching, and changing cells.

use fastrand::Rng;
use serde_json::json;

use super::{App, key_events};
use crate::model::Verdict;
use crate::notation::json::pretty;
use crate::testing::{ROSTER, patched, random};

/// Twenty legal units of two factions. No red one has Clarity, and Actives 0 to 2 target enemies.
pub fn twenty_units() -> App {
    let mut library: serde_json::Value = serde_json::from_str(ROSTER).unwrap();
    for number in 0..3 {
        let mut active = library["abilities"][3].clone();
        active["id"] = json!(format!("jam-{number}"));
        active["name"] = json!(format!("Jam {number}"));
        active["cooldown"] = json!(5 + number);
        library["abilities"].as_array_mut().unwrap().push(active);
    }
    let units = (1..=20).map(|number: usize| {
        let (faction, active) = match number % 2 {
            0 => ("red", ["jam-0", "jam-1", "fast-path"][number % 3]),
            _ => ("blue", ["cache-hit", "jam-2", "line-noise"][number % 3]),
        };
        let passive = ["retry", "port-scan", "checksum"][number / 7];
        let ultimate = ["mutex", "backbone", "failover", "fork"][number / 2 % 4];
        json!({"id": format!("golem-{number}"), "name": format!("Golem {number}"), "tags": [faction],
               "slots": {"passive": passive, "active": active, "ultimate": ultimate}})
    });
    library["units"] = units.collect();
    App::with(&library.to_string())
}

fn cooldowns(app: &App) -> Vec<i64> {
    let abilities = &app.shell.state.store.library().abilities;
    let actives = abilities.iter().filter(|ability| &*ability.slot == "ACTIVE");
    actives.filter_map(|ability| ability.cooldown).collect()
}

#[test]
fn one_key_steps_the_selected_cooldown_as_far_as_is_legal() {
    let mut app = twenty_units();
    app.keys("3").next_column().next_column();
    app.keys("+").sees("Line Noise: cooldown 4 → 5");
    assert_eq!(cooldowns(&app), [5, 3, 5, 5, 6, 7]);
    app.type_ahead("+++++").sees("cooldown is 2–9 turns, not 10");
    app.confirm().type_text("2");
    assert_eq!(cooldowns(&app)[0], 2);
}

#[test]
fn all_actives_that_target_enemies_step_in_six_keys_besides_the_search_and_undo_as_one() {
    let mut app = twenty_units();
    let (before_search, after_search) = ("3", "M<right><right>+<ret>");
    app.keys(before_search).select("enemies").keys(after_search);
    assert_eq!(key_events(before_search).len() + key_events(after_search).len(), 6);
    assert_eq!(cooldowns(&app), [5, 3, 5, 6, 7, 8]);
    app.sees("4 marked").undo();
    assert_eq!(cooldowns(&app), [4, 3, 5, 5, 6, 7]);
}

#[test]
fn a_preview_takes_n_for_no_and_y_for_yes() {
    let mut app = twenty_units();
    app.keys("3").select("enemies").keys("M<right><right>+n");
    assert_eq!(cooldowns(app.lacks("Leave them")), [4, 3, 5, 5, 6, 7]);
    app.keys("+y");
    assert_eq!(cooldowns(&app), [5, 3, 5, 6, 7, 8]);
}

#[test]
fn a_preview_names_what_cannot_change_and_what_would_break() {
    let mut app = App::with(ROSTER);
    app.keys("3M").next_column().keys("-");
    app.sees("Line Noise · BP cost: 5 → 4")
        .sees("✗ Fast Path stays as it is")
        .sees("Broadcast Storm");
    app.choose("change 2").back().keys("4<end>").mark();
    let points = app.click_on("Points");
    app.send(points)
        .keys("+")
        .sees("This would break")
        .sees("✗ Botnet")
        .confirm();
    assert_eq!(app.saved()["platform_abilities"][2]["surcharge"], 1);
}

#[test]
fn marks_are_counted_in_every_list_and_outlast_a_search_until_esc() {
    let mut app = App::with(ROSTER);
    app.mark().search("botnet").back().sees("1 marked");
    app.next_list().mark().sees("2 marked, 1 here").back().lacks("marked");
}

#[test]
fn a_slots_cell_offers_only_what_is_legal_and_tags_go_to_all_that_are_marked() {
    let mut app = App::with(ROSTER);
    app.select("botnet").next_column().next_column().next_column().confirm();
    app.sees("Mutex")
        .lacks("Hard Reset")
        .lacks("Compose a new")
        .choose("mutex")
        .back();
    assert_eq!(app.saved()["units"][5]["slots"]["ultimate"], "mutex");
    app.select("{VELOCITY}")
        .next_column()
        .next_column()
        .keys("M+")
        .choose("fast")
        .confirm();
    let tagged = app
        .shell
        .state
        .store
        .library()
        .units
        .iter()
        .filter(|unit| unit.has_tag("fast"));
    assert_eq!(tagged.count(), 3);
}

#[test]
fn a_cell_that_changed_elsewhere_meanwhile_is_not_overwritten() {
    let mut app = App::with(ROSTER);
    app.keys("3M").next_column().keys("+");
    app.second_window().keys("3").next_column().keys("-");
    app.confirm().sees("changed elsewhere");
    assert_eq!(
        [
            &app.saved()["abilities"][3]["bp_cost"],
            &app.saved()["abilities"][4]["bp_cost"]
        ],
        [4, 2]
    );
}

#[test]
fn names_sort_by_their_numbers_and_any_column_sorts_both_ways() {
    let mut app = twenty_units();
    app.resize(80, 40).sort();
    let screen = app.screen();
    assert!(screen.find("Golem 2 ") < screen.find("Golem 10 "));
    app.keys("3")
        .next_column()
        .next_column()
        .sort()
        .sort()
        .first_row()
        .sees("─ ≈ Jam 2");
    app.sort().first_row().sees("─ ≈ Line Noise");
}

#[test]
fn a_search_finds_any_word_shown_with_any_apostrophe_and_says_which_list_has_it() {
    let changes = [
        ("/units/1/name", json!("Devil’s Advocate")),
        ("/abilities/0/notes", json!("Sam's favourite")),
    ];
    let mut app = App::with(&patched(ROSTER, &changes));
    app.search("devil's").sees("1 result").clear_text();
    app.type_text("enemies")
        .sees("1 result")
        .sees("Firewall")
        .sees("Actives 1")
        .clear_text();
    app.type_text("denies").sees("1 result").clear_text();
    app.type_text("sam’s")
        .sees("Nothing in this list, but 1 in Passives")
        .next_list()
        .sees("Note: Sam's");
}

#[test]
fn no_table_edit_saves_an_illegal_value() {
    const KEYS: &[&str] = &[
        "+",
        "+",
        "-",
        "-",
        "<right>+",
        "<right><ret><down><ret>",
        "<right>-<ret>",
        "<right>",
        "<right>",
        "<right>",
        "<left>",
        "<down>",
        "<up>",
        "<tab>",
        "m",
        "M",
        "<esc>",
        "<ret>",
        "<ret>",
        "<down><ret>",
        "9",
        "0",
        "3",
    ];
    let mut changes = 0;
    for seed in 0..4 {
        let generator = &mut Rng::with_seed(seed);
        let mut app = App::with(&pretty(&random::library(generator)));
        for _ in 0..500 {
            let before = app.shell.state.store.library().clone();
            app.type_ahead(generator.choice(KEYS).unwrap());
            if app.screen().contains("› Edit") {
                app.keys("<C-q>");
            }
            let judge = app.shell.state.judge();
            for place in judge
                .library
                .places()
                .filter(|place| before.find(&judge.library.record(*place)).is_none())
            {
                assert_ne!(
                    judge.verdict(place),
                    Verdict::Illegal,
                    "seed {seed}: {:?}",
                    judge.findings(place)
                );
                changes += 1;
            }
        }
    }
    assert!(changes > 50, "only {changes} changes were made");
}

#[test]
fn each_list_keeps_its_order() {
    let mut app = App::with(ROSTER);
    app.keys("3").next_column().sort();
    let sorted = app.screen();
    app.keys("13").next_column().keys("<down>");
    assert_eq!(app.screen(), sorted);
}
