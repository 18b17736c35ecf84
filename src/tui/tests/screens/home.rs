use serde_json::json;

use super::{App, example, example_with};
use crate::testing::random;

#[test]
fn the_welcome() {
    App::empty().snapshot_in_full("home_welcome");
}

#[test]
fn the_three_lists() {
    let mut app = example();
    app.snapshot_in_full("home_units");
    app.next_list().down().down().down().snapshot_in_full("home_abilities");
    app.next_list().snapshot("home_icons");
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
    app.select("sysadmin").back().snapshot_in_full("home_problems");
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
        .snapshot("home_admin");
}

#[test]
fn small_windows() {
    example()
        .resize(40, 12)
        .snapshot("home_smallest")
        .resize(30, 5)
        .snapshot("too_small");
}

#[test]
fn the_pages_to_read() {
    example()
        .open_help()
        .snapshot_in_full("help")
        .keys("<pgdn><pgdn>")
        .snapshot("help_scrolled");
    example().open_balance().snapshot_in_full("balance");
    example()
        .compare()
        .snapshot("compare_menu")
        .choose("sysadmin")
        .snapshot("compare");
}
