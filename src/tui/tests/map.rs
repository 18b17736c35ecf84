//! The map, suggestions, and fixes that spread.

use fastrand::Rng;
use proptest::prelude::*;
use serde_json::json;

use super::table::twenty_units;
use super::{App, key_events};
use crate::compose::Draft;
use crate::model::{Field, Kind, Verdict};
use crate::roster::view::rivals::Rivals;
use crate::testing::{ROSTER, World, clash_it, patched, random, seeded};

#[test]
fn from_what_the_red_faction_lacks_to_composing_it_takes_six_keys() {
    let mut app = twenty_units();
    app.make_faction("blue").make_faction("red");
    let (to_the_gap, to_the_wizard) = ("b<tab><right>4", "<ret>1");
    app.keys(to_the_gap).sees("No red unit has Clarity yet.");
    app.keys(to_the_wizard).is_asked("Target").sees("Clarity on self");
    assert_eq!(key_events(to_the_gap).len() + key_events(to_the_wizard).len(), 6);

    app.pick("Target", "a")
        .skip_ahead()
        .type_text("Focus")
        .skip_ahead()
        .choose("mutex");
    app.is_asked("Name")
        .type_text("Seer")
        .skip_ahead()
        .choose("retry")
        .save();
    app.sees("Red units with Clarity: Seer.");
}

#[test]
fn a_gap_is_composed_with_its_choice_made_and_then_counts() {
    let mut app = App::with(ROSTER);
    app.open_map()
        .keys("5")
        .next_column()
        .next_column()
        .sees("No Active has Recon on allies yet.");
    app.confirm()
        .is_asked("Duration")
        .skip_ahead()
        .type_text("Scout")
        .save();
    app.sees("Actives with Recon on allies: Scout.");
    app.next_column().sees("targets only self or allies").lacks("Enter");
}

#[test]
fn a_count_opens_its_rows_and_the_map_opens_again_where_it_was() {
    let mut app = twenty_units();
    app.open_map().keys("6<right><right><right>").confirm();
    app.sees("4 results")
        .sees("Actives with Question tier on enemies")
        .lacks("Fast Path");
    app.open_map().sees("Jam 2.").back().back().sees("Fast Path");
}

#[test]
fn the_passives_that_are_left_and_the_free_costs_lead_to_the_wizard() {
    let mut app = App::with(ROSTER);
    app.open_map()
        .keys("<tab><tab>")
        .sees("Only 10 Passives can be composed; 7 left");
    app.confirm().skip_ahead().type_text("Armour").save().sees("6 left");
    app.next_list()
        .sees("How many Actives")
        .confirm()
        .is_asked("Grant 1")
        .sees("8 BP · cooldown 2");
}

#[test]
fn an_ability_is_beaten_only_where_no_number_is_in_its_favour() {
    let rival = |id: &str, duration, cooldown, charges: Option<i64>| {
        let grant = json!({"buff": "QUESTION_TIER_MOD", "target": "ENEMIES", "radius": 1, "duration": duration, "charges": charges, "value": 1});
        let ability = json!({"id": id, "name": id, "slot": "ACTIVE", "description": "d", "icon": "star",
                             "bp_cost": 5, "cooldown": cooldown, "grants": [grant]});
        ("/abilities/-", ability)
    };
    let added = [
        rival("Shorter", 1, 4, None),
        rival("Quicker", 1, 4, Some(1)),
        rival("Same", 2, 4, None),
        rival("Trade", 1, 3, None),
    ];
    let mut app = App::with(&patched(ROSTER, &added));
    app.open_map().keys("<tab><tab><tab><tab>");
    app.sees("is a twin of Same")
        .sees("Shorter     is beaten by")
        .sees("count as better");
    assert_eq!(app.screen().matches("is beaten by").count(), 1);
}

#[test]
fn a_command_suggests_what_the_faction_lacks_and_names_finish_it() {
    let mut app = twenty_units();
    app.next_category()
        .next_category()
        .command("suggest a")
        .sees("No red unit has")
        .sees("Clarity")
        .type_text("1");
    for name in ["Seer", "One", "Two", "Three"] {
        if app.screen().contains("▸ Name") {
            app.type_text(name).skip_ahead();
        }
    }
    app.sees("Saved “Seer”").select("{red} {CLARITY}").sees("1 result");
}

#[test]
fn mending_many_units_does_not_give_them_all_the_same_ultimate() {
    let mut app = twenty_units();
    app.open_options().choose("budget").choose("12").back();
    for _ in 0..4 {
        app.fix().confirm();
    }
    let judge = app.lacks("✗").shell.state.judge();
    let users = ["mutex", "backbone", "failover"].map(|id| judge.users(id).len());
    assert!(users.iter().all(|users| (6..=7).contains(users)), "{users:?}");
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_suggestion_saves_as_a_legal_unit_and_makes_no_twin(seed: u64) {
        let generator = &mut Rng::with_seed(seed);
        let mut library = random::library(generator);
        library.options.budget = Some(12);
        library.options.banned = Some(vec![random::ability_id(generator, random::slot(&mut Rng::with_seed(seed)))]);
        library.options.exclusive = Some(vec![vec!["c00".into(), "c10".into(), "c20".into()]]);
        let world = World::new(clash_it(), library);
        let judge = world.judge();
        let twins = |judge| Rivals::of(judge).twins.concat().len();
        let blank = Draft::new(judge, Kind::Unit).unwrap();
        let suggestions = blank.suggestions(judge);
        prop_assert!(suggestions.len() >= 3);
        for suggestion in &suggestions {
            let mut draft = blank.clone();
            draft.take_suggestion(judge, suggestion);
            while let Some((step, _)) = draft.first_problem(judge) {
                prop_assert_eq!(step.field(), Some(Field::Name));
                draft.go_to(step);
                draft.type_text(judge, "Named");
            }
            let mut library = world.library.clone();
            let place = draft.commit(judge, &mut library).unwrap();
            let after = World::new(clash_it(), library);
            prop_assert_eq!(after.judge().verdict(place), Verdict::Legal);
            prop_assert_eq!(Rivals::of(after.judge()).twins.concat().len(), twins(judge));
        }
    }
}
