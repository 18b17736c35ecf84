use serde_json::json;

use super::{App, example, example_with};
use crate::notation::library::EXAMPLE;
use crate::testing::random;
use crate::tui::tests::table::twenty_units;

#[test]
fn the_welcome() {
    App::empty().snapshot_in_full("home_welcome");
}

#[test]
fn the_lists() {
    let mut app = App::with(EXAMPLE);
    app.snapshot_in_full("home_units").keys("<end>").snapshot("home_idea");
    app.keys("3").next_column().snapshot("home_actives");
    app.keys("<right><right><right><right><right><right><right><right>")
        .snapshot("home_scrolled_across");
    app.keys("5").snapshot("home_icons");
}

#[test]
fn below_a_long_table_the_abilities_and_their_reach_stand_side_by_side() {
    twenty_units().resize(160, 45).snapshot("home_twenty_units_160x45");
}

#[test]
fn changing_cells() {
    let mut app = App::with(EXAMPLE);
    app.next_column().next_column().confirm().snapshot("cell_pick").back();
    app.keys("3").next_column().confirm().snapshot("cell_number").back();
    app.keys("M-").snapshot("cell_preview").back().back();
    app.next_column().next_column().confirm().snapshot("cell_grants");
}

#[test]
fn ideas_suggestions_and_the_glossary() {
    let mut app = App::with(EXAMPLE);
    app.command("jot").snapshot("jot").back();
    app.command("buff does")
        .choose("clarity")
        .type_text("Shows a hint.")
        .confirm()
        .snapshot("glossary")
        .back();
    app.next_category()
        .next_category()
        .command("suggest a")
        .snapshot("suggestions");
}

#[test]
fn the_map() {
    let mut app = App::with(EXAMPLE);
    app.open_map().snapshot_in_full("map_buffs");
    for name in ["map_factions", "map_passives", "map_costs", "map_twins"] {
        app.next_list().snapshot(name);
    }
}

#[test]
fn a_list_that_is_marked_sorted_narrowed_or_searched() {
    example().mark().mark().sort().snapshot("home_marked_and_sorted");
    example()
        .next_list()
        .next_category()
        .next_category()
        .snapshot("home_category");
    example().next_category().snapshot("home_empty_category");
    example().search("").snapshot("home_search_hint");
    example().search("{VELOCITY} co").snapshot("home_search");
    example().search("{Activ}").snapshot("home_search_mistake");
    example().search("zzz").snapshot("home_search_without_a_match");
}

#[test]
fn problems_and_the_details() {
    let mut app = example_with(&[
        ("/options/budget", json!(13)),
        ("/options/banned", json!(["retry"])),
        ("/platform_abilities/2/surcharge", json!(null)),
        ("/units/1/name", json!("Firewall")),
    ]);
    app.select("sysadmin").back().snapshot("home_problems");
    app.open_details().snapshot("details").back();
    app.next_list().snapshot("home_banned_ability");
}

#[test]
fn a_list_that_scrolls() {
    let generator = &mut fastrand::Rng::with_seed(1);
    let mut library = random::library(generator);
    library.units = (0..40)
        .map(|number| random::unit(generator, &format!("u{number}")))
        .collect();
    App::with(&crate::notation::json::pretty(&library))
        .keys("<pgdn><pgdn>")
        .snapshot("home_scrolled");
}

#[test]
fn an_admin() {
    example_with(&[("/role", json!("admin"))])
        .new_unit()
        .snapshot_whole("home_admin");
}

#[test]
fn small_windows() {
    example()
        .resize(40, 12)
        .snapshot_whole("home_smallest")
        .resize(30, 5)
        .snapshot_whole("too_small");
}

#[test]
fn the_pages_to_read() {
    example().open_help().snapshot("help");
    example().new_unit().open_help().snapshot("help_in_the_wizard");
    example().search("").open_help().snapshot("help_in_a_search");
    example().mark().mark().compare().snapshot("compare");
}

#[test]
fn results() {
    let mut app = App::empty();
    app.keys("x").keys("b<tab><down>").snapshot("map_side_by_side").back();
    app.keys("g").snapshot_in_full("results");
    app.keys("n")
        .choose("fire")
        .choose("cour")
        .next_list()
        .snapshot("record_a_game");
}
