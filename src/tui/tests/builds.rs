//! Legends of Dota builds.

use serde_json::json;

use super::App;
use crate::games::lod::tests::{imported, library};
use crate::notation::json::pretty;

pub fn app_with(rules: &crate::model::Ruleset) -> App {
    let app = App::empty();
    crate::store::disk::write_durably(
        &app.shell.state.store.home.ruleset_named("lod"),
        pretty(rules).as_bytes(),
    )
    .unwrap();
    app
}

#[test]
fn a_build_from_a_new_library_to_a_settled_verdict_and_past_a_newer_tree() {
    let mut rules = imported().rules;
    let mut app = app_with(&rules);
    app.keys("Llod<ret>Dota<ret>")
        .sees("no builds yet")
        .lacks("a ability")
        .keys("nMine<ret>smith")
        .sees("Fire burns 10% longer.");
    app.keys("<ret><C-n><C-n><right>")
        .sees("Ember Bolt Wide")
        .lacks("Tide Pull")
        .keys("moon<ret><C-p><C-p><C-p>tide<ret>")
        .sees("ultimates 1–2 / 2");
    app.keys("stone")
        .sees("Troll combo: Stone Skin with Tide")
        .sees("✗ Tide Pull")
        .keys("<C-u>sun")
        .sees("banned tag");
    app.keys("<C-u>zzz<ret>").sees("Nothing matches").sees("▸ Slot 2");
    app.keys("<C-u>ember bolt<C-s><ret>")
        .sees("? unchecked")
        .sees("Tide Pull or Ember Bolt");
    assert_eq!(
        app.saved()["units"][0]["slots"],
        json!({"1": "tide_pull", "2": "ember_bolt", "3": "moon_fall"})
    );
    app.keys("t<ret>").sees("✓ legal");
    let mut app = app.restart();
    app.sees("✓ legal");

    rules.catalog.iter_mut().for_each(|own| own.cost += 1);
    rules.catalog.retain(|own| own.id != "ember_bolt");
    rules.combos.clear();
    std::fs::write(app.shell.state.store.home.ruleset_named("lod"), pretty(&rules)).unwrap();
    app.keys("j")
        .sees("There is no ability “ember_bolt”")
        .sees("The cost or tags of Tide Pull");
    app.keys("f<ret>").sees("✓ legal").lacks("The cost or tags");
}

#[test]
fn turning_the_budget_on_flags_a_dear_build_and_one_swap_mends_it() {
    let mut app = app_with(&imported().rules);
    app.keys("Llod<ret>Dota<ret>");
    std::fs::write(
        app.path(),
        pretty(&library(
            json!({"enforce_budget": false}),
            &["ember_bolt_wide", "tide_pull"],
        )),
    )
    .unwrap();
    app.keys("obalance")
        .sees("1 build would break")
        .keys("<ret><esc><esc>")
        .sees("✗ illegal")
        .keys("f")
        .sees("Tide Pull → none")
        .keys("<ret>")
        .sees("✓ legal");
}
