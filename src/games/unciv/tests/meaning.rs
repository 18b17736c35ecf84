//! What `fix` makes sure of before it writes, and what it leaves to a person.

use super::{extension, game};
use crate::games::unciv::check::check;
use crate::games::unciv::fix::fix;
use crate::games::unciv::ruleset::Ruleset;

fn object_with(uniques: &[&str]) -> String {
    format!("[{{name: Ours, unitType: Walker, uniques: {uniques:?}}}]")
}

/// The uniques of one object after `fix`, and the suggestions for what it left.
fn fixed(file: &str, uniques: &[&str]) -> (Vec<String>, Vec<String>) {
    let (docs, bases) = game();
    let fixed = fix(&docs, &extension(&[(file, &object_with(uniques))]), &bases);
    let texts = fixed.after.uniques().map(|unique| unique.text.clone().unwrap());
    let suggestions = fixed.checked.sites.iter().flat_map(|site| site.suggestions.clone());
    (texts.collect(), suggestions.collect())
}

#[test]
fn a_bonus_to_building_something_goes_to_the_template_for_that_thing() {
    for (what, nouns) in [
        ("Great Ring", &["wonders"][..]),
        ("Wonder", &["wonders"]),
        ("Hut", &["buildings"]),
        ("Buildings", &["buildings"]),
        ("Pioneer", &["units"]),
        ("Culture", &["buildings", "wonders"]),
        ("All", &["buildings", "wonders", "units"]),
    ] {
        let new = |noun| format!("[+50]% Production when constructing [{what}] {noun} [in all cities]");
        let (uniques, left) = fixed(
            "Buildings.json",
            &[&format!("+[50]% Production when constructing [{what}]")],
        );
        assert_eq!((uniques, left), (nouns.iter().map(new).collect(), vec![]));
    }
}

#[test]
fn a_bonus_against_cities_still_counts_against_cities() {
    assert_eq!(
        fixed("Units.json", &["+[20]% Strength vs [City]"]).0,
        ["[+20]% Strength <vs [City]>"]
    );
}

#[test]
fn no_fix_makes_a_second_live_copy() {
    let (old, new) = (
        "Drills [Land] recruits for [3] turns",
        "Trains [Land] recruits for [3] turns",
    );
    for uniques in [
        [old, new],
        [old, "Trains [Land] recruits for [+3] turns"],
        ["trains [Land] recruits for [3] turns", new],
    ] {
        let (after, left) = fixed("Buildings.json", &uniques);
        assert_eq!(after, uniques);
        assert_eq!(left, ["no line at all".to_owned(), format!("“{new}”")]);
    }
    assert_eq!(fixed("Buildings.json", &[old, old]).0, [new, old]);
}

#[test]
fn a_modifier_is_not_split_where_its_second_half_would_change_the_effect() {
    let modifier = "<when above [9] [Gold] (scaled by pace)>";
    let gain = format!("Gain [5] [Gold] {modifier}");
    assert_eq!(fixed("Buildings.json", &[&gain]).0, [gain]);
    assert_eq!(
        fixed("Units.json", &[&format!("[+5]% Strength {modifier}")]).0,
        ["[+5]% Strength <when above [9] [Gold]> <(scaled by pace)>"]
    );
}

#[test]
fn a_stray_space_and_a_percent_sign_in_the_bracket_have_sure_fixes() {
    assert_eq!(
        fixed("Buildings.json", &["[+1 Gold] from [Fen ] tiles [in this city]"]).0,
        ["[+1 Gold] from [Fen] tiles [in this city]"]
    );
    for line in ["[+40%] Strength", "[+40%]% Strength"] {
        assert_eq!(fixed("Units.json", &[line]).0, ["[+40]% Strength"]);
    }
    assert_eq!(
        fixed("Units.json", &["[+40%] Strenght <when defending>"]).1,
        ["“[+40]% Strength <when defending>”"]
    );
}

#[test]
fn a_missing_city_filter_is_offered_both_ways() {
    for line in ["[+15]% growth", "[+15]% Growth"] {
        let (uniques, left) = fixed("Buildings.json", &[line]);
        assert_eq!(uniques, [line]);
        assert_eq!(
            left,
            ["“[+15]% growth [in all cities]”", "“[+15]% growth [in this city]”"]
        );
    }
}

#[test]
fn a_suggestion_with_an_error_has_no_edits() {
    let (docs, bases) = game();
    let checked = check(
        &docs,
        &extension(&[("Buildings.json", &object_with(&["A windfall"]))]),
        &bases,
    );
    assert!(!checked.findings[0].fix.has_edits());
    assert_eq!(checked.sites[0].unfinished.as_deref(), Some("Gain [5] [stat]"));
}

#[test]
fn a_filter_says_what_it_matches() {
    let (docs, bases) = game();
    let ruleset = Ruleset::new(None, &bases);
    for (filter, expected) in [
        ("Military", "[Military] matches 2 units: Punt and Raider."),
        (
            "{Land} {non-[Military]}",
            "[{Land} {non-[Military]}] matches 1 unit: Pioneer.",
        ),
        ("Reed era", "[Reed era] matches 1 unit: Punt."),
        (
            "{Water} {Walker}",
            "[{Water} {Walker}] matches nothing in this ruleset.",
        ),
        (
            "{Wounded} {Boat}",
            "[{Wounded} {Boat}] matches 1 unit: Punt. Play decides “Wounded”.",
        ),
        ("Wounded", ""),
        ("Raider", ""),
    ] {
        let line = format!("[+5]% Strength <beside a [{filter}] unit>");
        assert_eq!(ruleset.matches_of(&docs, &line).concat(), expected);
    }
}
