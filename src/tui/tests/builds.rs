//! Legends of Dota builds.

use serde_json::json;

use super::App;
use crate::games::lod::tests::{imported, library, with_dotabase};
use crate::model::Ruleset;
use crate::notation::json::pretty;

/// An empty app that has these rules as if from `lod import`.
pub fn app_with(rules: &Ruleset) -> App {
    let app = App::empty();
    install(&app, rules);
    app
}

fn install(app: &App, rules: &Ruleset) {
    let path = app.shell.state.store.home.ruleset_named("lod");
    app.computer.put(path, pretty(rules));
}

fn app_with_an_empty_lod_library() -> App {
    let mut app = app_with(&imported().rules);
    app.open_libraries().choose("lod").fill_in("Name it", "Dota");
    app
}

/// The rules after a release that raised every cost, and removed Ember Bolt and the combos.
fn newer_rules() -> Ruleset {
    let mut rules = imported().rules;
    for ability in &mut rules.catalog {
        ability.cost += 1;
    }
    rules.catalog.retain(|ability| ability.id != "ember_bolt");
    rules.combos.clear();
    rules
}

#[test]
fn a_build_from_a_new_library_to_a_settled_verdict_and_past_a_newer_tree() {
    let mut app = app_with_an_empty_lod_library();
    app.sees("no builds yet").lacks("a ability");
    app.new_unit().fill_in("Name", "Mine");
    app.type_text("smith").sees("Fire burns 10% longer.").confirm();

    app.next_page().next_page().is_asked("Slot 3");
    app.next_value().sees("Ember Bolt Wide").lacks("Tide Pull");
    app.choose("moon");
    app.previous_page().previous_page().previous_page();
    app.answer("Slot 1", "tide").sees("ultimates 1–2 / 2");

    app.type_text("stone")
        .sees("Troll combo: Stone Skin with Tide")
        .sees("✗ Tide Pull");
    app.clear_text().type_text("sun").sees("banned tag");
    app.clear_text().choose("zzz").sees("Nothing matches").sees("▸ Slot 2");
    app.clear_text().type_text("ember bolt");
    app.save().sees("? unchecked").sees("Tide Pull or Ember Bolt");
    assert_eq!(
        app.saved()["units"][0]["slots"],
        json!({"1": "tide_pull", "2": "ember_bolt", "3": "moon_fall"})
    );

    app.settle().accept("Settle what is not known").sees("✓ legal");
    let mut app = app.restart();
    app.sees("✓ legal");

    install(&app, &newer_rules());
    // Any key makes the app notice a changed file.
    app.down();
    app.sees("There is no ability “ember_bolt”")
        .sees("The cost or tags of Tide Pull");
    app.fix().accept("Fix “Mine”").sees("✓ legal").lacks("The cost or tags");
}

#[test]
fn turning_the_budget_on_flags_a_dear_build_and_one_swap_mends_it() {
    let mut app = app_with_an_empty_lod_library();
    let dear = library(json!({"enforce_budget": false}), &["ember_bolt_wide", "tide_pull"]);
    app.computer.put(app.path(), pretty(&dear));

    app.more_options().type_text("balance").sees("1 build would break");
    app.confirm().back().back().back().sees("✗ illegal");
    app.fix().sees("Tide Pull → none");
    app.confirm().sees("✓ legal");
}

/// A library whose ruleset has this many required slots, and 20 abilities that cost 10 each.
fn with_required_slots(count: usize, budget: i64) -> App {
    let app = App::with(&json!({"format": 1, "ruleset": "rules.json"}).to_string());
    write_required_slots(&app, count, budget);
    app.restart()
}

fn write_required_slots(app: &App, count: usize, budget: i64) {
    let slots: Vec<_> = (1..=count)
        .map(|n| json!({"key": n.to_string(), "name": format!("Slot {n}")}))
        .collect();
    let catalog: Vec<_> = ('a'..='t')
        .map(|id| json!({"id": id, "name": format!("Spell {id}"), "cost": 10}))
        .collect();
    let rules = json!({"format": 1, "options": {"budget": budget}, "slots": slots, "catalog": catalog});
    app.computer
        .put(app.path().with_file_name("rules.json"), rules.to_string());
}

/// Trying every order of the abilities would take many minutes.
#[test]
fn a_budget_that_no_unit_can_meet_is_found_out_without_trying_every_kit() {
    with_required_slots(6, 59).new_unit().sees("✗").lacks("┌ Name");
    with_required_slots(6, 60).new_unit().is_asked("Name");
}

#[test]
fn picks_that_a_draft_loses_with_their_slots_are_named() {
    let mut app = with_required_slots(3, 60);
    app.new_unit().fill_in("Name", "Mage").skip_ahead();
    app.accept("Slot 1").accept("Slot 2").answer("Slot 3", "spell q");
    write_required_slots(&app, 2, 600);
    app.down().sees("changed elsewhere").sees("Spell q");
}

/// At the first build's hero.
fn started_after_an_import(rules: &Ruleset) -> App {
    let mut app = app_with(rules).restart();
    app.sees("start a Legends of Dota build")
        .command("dota")
        .fill_in("Name", "Mine");
    app
}

#[test]
fn without_an_import_nothing_speaks_of_builds() {
    App::empty()
        .lacks("Dota")
        .command("dota")
        .open_commands()
        .type_text("dota")
        .lacks("Legends");
}

#[test]
fn heroes_and_abilities_are_found_by_other_names_and_by_what_they_do() {
    let mut app = started_after_an_import(&with_dotabase().rules);
    app.type_text("hooter").sees("▸ Night Owl").clear_text();
    app.type_text("burns").sees("Strength · melee").confirm();
    app.type_text("smoulders")
        .sees("▸ Cinder")
        .sees("nuke · cooldown 12/10")
        .sees("Hurls a coal")
        .lacks("main");
    app.clear_text()
        .type_text("nuke")
        .sees("▸ Cinder")
        .sees("Cinder (Vulcan)");
    app.clear_text().type_text("emp").sees("▸ E.M.P.");
}

#[test]
fn a_tab_lists_what_may_belong_and_one_key_settles_it() {
    let mut app = started_after_an_import(&imported().rules);
    app.choose("smith")
        .next_value()
        .next_value()
        .sees("Falls")
        .sees(" ?Ember Bolt");
    app.type_text("tide")
        .sees("ultimate?")
        .keys("<C-t>")
        .sees("2 Tide Pull is an ultimate")
        .keys("2");
    app.sees("▸ Tide Pull").sees("ultimates 1 / 2").confirm().save();
    assert_eq!(app.saved()["marks"]["tide_pull"]["ultimate"], true);
}

#[test]
fn a_description_that_is_cut_short_can_be_read_whole_without_losing_the_search() {
    let mut rules = imported().rules;
    let tide = rules.catalog.iter_mut().find(|ability| ability.id == "tide_pull");
    tide.unwrap().description = format!("{}And then it ebbs.", "The water rises. ".repeat(40)).into();
    let mut app = started_after_an_import(&rules);
    app.choose("smith").type_text("moon").lacks("shows all").clear_text();
    app.type_text("tide").sees("Ctrl-R shows all").lacks("ebbs");
    app.keys("<C-r>").sees("ebbs.").back().sees("▸ Tide Pull");
}

#[test]
fn a_changed_build_is_picked_again_whole_with_no_word_of_a_form() {
    let mut app = started_after_an_import(&with_dotabase().rules);
    app.choose("hooter").type_text("smoulders").save();
    app.open_entry().sees("1 build").lacks("form").confirm();
    app.sees("Build 1 of 1").lacks("orm").confirm();
    app.sees("Done: 1 build.").confirm();

    app.rename_to("Ours").open_entry().confirm();
    app.sees("Night Owl")
        .sees("Cinder")
        .lacks("form")
        .lacks("Delete the old");
}

#[test]
fn a_row_that_is_cut_still_shows_its_cost() {
    let mut rules = imported().rules;
    for ability in &mut rules.catalog {
        ability.origin = "A hero with a name far too long for any row".into();
        ability.cost = 17;
    }
    let mut app = app_with(&rules);
    app.open_libraries().choose("lod").fill_in("Name it", "Dota");
    app.new_unit().fill_in("Name", "Mine").choose("smith");
    app.type_text("tide").sees("…  17");
}

#[test]
fn blocked_abilities_of_one_name_keep_their_hero_and_cost() {
    let mut rules = imported().rules;
    for (index, ability) in rules.catalog.iter_mut().enumerate() {
        (ability.name, ability.origin) = ("Blink".into(), format!("Hero {index}"));
        ability.cost = 200 + index as i64;
    }
    let mut app = app_with(&rules);
    app.open_libraries().choose("lod").fill_in("Name it", "Dota");
    app.new_unit().fill_in("Name", "Mine").choose("smith");
    app.type_text("blink")
        .sees("Blink (Hero 1, 201)")
        .sees("Blink (Hero 2, 202)");
}
