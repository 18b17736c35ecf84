//! The errors that the game's own check reports, and the notes on what has no effect.

use super::{extension, game};
use crate::games::unciv::check::{check, check_listing};

/// Each finding as `code: message`.
fn said_of(files: &[(&str, &str)]) -> Vec<String> {
    let (docs, bases) = game();
    let findings = check(&docs, &extension(files), &bases).findings;
    assert!(findings.iter().all(|finding| finding.line.is_some()));
    let lines = findings
        .iter()
        .map(|finding| format!("{}: {}", finding.code.name, finding.message));
    lines.collect()
}

/// `file` is a file's name without its ending, and `code` and `words` are those of the only finding.
#[track_caller]
fn assert_finds(file: &str, text: &str, code: &str, words: &str) {
    let said = said_of(&[(&format!("{file}.json"), text)]);
    assert!(
        said.len() == 1 && said[0].starts_with(code) && said[0].contains(words),
        "{text}: {said:?}"
    );
}

fn unit(members: &str) -> String {
    format!("[{{name: Ours, unitType: Walker, {members}}}]")
}

fn named(members: &str) -> String {
    format!("[{{name: Ours, {members}}}]")
}

fn techs(column: u32, techs: &str) -> String {
    format!("[{{columnNumber: {column}, era: Reed era, techs: [{techs}]}}]")
}

#[test]
fn the_base_ruleset_is_clean_by_itself() {
    let (docs, bases) = game();
    assert_eq!(check(&docs, &bases[0], &[]).findings, []);
}

#[test]
fn a_value_outside_its_list_or_range_is_an_error() {
    for (file, text, words) in [
        ("Beliefs", named("type: Pantheons"), "Pantheon, Founder"),
        ("Quests", named("type: Private"), "Individual or Global"),
        ("UnitTypes", named("movementType: land"), "Land, Water or Air"),
        ("Difficulties", named("unitCostModifier: -0.5"), "less than 0"),
        (
            "Eras",
            named("startingMilitaryUnit: Raider, settlerPopulation: 0"),
            "less than 1",
        ),
        ("UnitPromotions", named("column: -1"), "less than 0"),
        ("Ruins", named("weight: -1"), "less than 0"),
        ("Techs", techs(2, "{name: Knots, row: 0}"), "less than 1"),
        ("Nations", named("cities: [A], outerColor: [0, 0, 256]"), "0 to 255"),
        (
            "Speeds",
            named("turns: [{yearsPerTurn: 0, untilTurn: 5}]"),
            "more than 0",
        ),
        (
            "Speeds",
            named("turns: [{yearsPerTurn: 1, untilTurn: 5}, {yearsPerTurn: 1, untilTurn: 5}]"),
            "more than 5",
        ),
        ("VictoryTypes", named("milestones: [Be nice]"), "no such milestone"),
        (
            "ModOptions",
            "{constants: {cityWorkRange: 101}}".into(),
            "more than 100",
        ),
        (
            "TileImprovements",
            named(r#"uniques: ["Pillaging this improvement yields [-1 Gold]"]"#),
            "negative",
        ),
    ] {
        assert_finds(file, &text, "bad-value", words);
    }
}

#[test]
fn fields_that_contradict_each_other_are_an_error() {
    let options =
        r#"{uniques: ["Can be used as permanent audiovisual mod", "Cannot be used as permanent audiovisual mod"]}"#;
    for (file, text, words) in [
        ("Units", unit("upgradesTo: Ours"), "upgrades to itself"),
        (
            "Units",
            unit(r#"uniques: ["Can upgrade to [Ours]"]"#),
            "upgrades to itself",
        ),
        ("Units", unit("replaces: Raider"), "uniqueTo"),
        ("Buildings", named("replaces: Hut"), "uniqueTo"),
        ("Buildings", named("replaces: Ours"), "replaces itself"),
        (
            "Techs",
            techs(
                2,
                "{name: Knots, row: 1, prerequisites: [Nets]}, {name: Nets, row: 2, prerequisites: [Knots]}",
            ),
            "cannot be researched",
        ),
        (
            "Techs",
            techs(0, "{name: Fire, row: 1, prerequisites: [Smelting]}"),
            "cannot be researched",
        ),
        (
            "Policies",
            named("era: Reed era, policies: [{name: A, row: 1}, {name: A, row: 2}]"),
            "only one",
        ),
        ("ModOptions", options.into(), "only one thing"),
    ] {
        assert_finds(file, &text, "contradiction", words);
    }
}

#[test]
fn what_is_missing_is_an_error() {
    for (file, text, code, words) in [
        ("Units", unit("rangedStrength: 5"), "missing-field", "no strength"),
        ("Nations", named("cities: []"), "missing-field", "no cities"),
        (
            "Beliefs",
            r#"[{name: "", type: Founder}]"#.into(),
            "missing-field",
            "no name",
        ),
        ("Units", unit("requiredTech: Flight"), "broken-reference", "as a tech"),
        (
            "Units",
            unit(r#"uniques: ["Consumes [1] [Oil]"]"#),
            "broken-reference",
            "Oil",
        ),
        (
            "Buildings",
            named("specialistSlots: {Bard: 1}"),
            "broken-reference",
            "as a specialist",
        ),
        (
            "TileResources",
            named("terrainsCanBeFoundOn: [Moor]"),
            "broken-reference",
            "as a terrain",
        ),
        (
            "Nations",
            named("cities: [A], personality: Grumpy"),
            "broken-reference",
            "as a personality",
        ),
        ("Eras", named("startingGold: 1"), "broken-reference", "“Warrior”"),
        (
            "VictoryTypes",
            named(r#"milestones: ["Build [Ark]"]"#),
            "broken-reference",
            "as a building",
        ),
        (
            "ModOptions",
            "{techsToRemove: [Fire]}".into(),
            "broken-reference",
            "“Smelting” has in its prerequisites",
        ),
        (
            "ModOptions",
            "{unitsToRemove: [Walker]}".into(),
            "incomplete-ruleset",
            "founds cities",
        ),
    ] {
        assert_finds(file, &text, code, words);
    }
}

#[test]
fn a_base_ruleset_needs_land_an_era_and_a_settler() {
    let (docs, _) = game();
    let the_mod = extension(&[
        (
            "ModOptions.json",
            r#"{isBaseRuleset: true, uniques: ["Mod requires [Other]"]}"#,
        ),
        ("Ruins.json", "[]"),
        (
            "TileImprovements.json",
            &named("uniques: [Provides a random bonus when entered]"),
        ),
    ]);
    let codes: Vec<&str> = check(&docs, &the_mod, &[])
        .findings
        .iter()
        .map(|finding| finding.code.name)
        .collect();
    assert_eq!(codes, [&["contradiction"][..], &["incomplete-ruleset"; 4]].concat());
}

#[test]
fn two_objects_share_no_place_or_name_and_a_file_has_a_known_name() {
    assert_finds("Techs", &techs(1, "{name: Knots, row: 1}"), "same-place", "“Smelting”");
    assert_finds(
        "UnitPromotions",
        "[{name: A, row: 0}, {name: B, row: 0}, {name: C}, {name: D}]",
        "same-place",
        "“A”",
    );
    assert_finds(
        "Buildings",
        "[{name: Hall},\n{name: Hall}, {name: Hut}]",
        "repeated-name",
        "line 2",
    );
    assert_finds("Unit", "[]", "ignored-file", "never reads");
}

#[test]
fn a_filter_is_combined_and_used_only_where_the_game_does_that() {
    let with = |unique: &str| unit(&format!("uniques: [{unique:?}]"));
    for filter in ["non-[Specialists]", "{Specialists} {Unemployed}"] {
        assert_finds(
            "Buildings",
            &with(&format!("[+1 Gold] for each of [{filter}]")),
            "bad-filter",
            "one value",
        );
    }
    assert_finds("Units", &with("Consumes [1] [non-[Tin]]"), "bad-filter", "one value");
    assert_finds("Units", &with("Can only attack [Tin] tiles"), "no-effect", "In combat");
    assert_eq!(
        said_of(&[("Units.json", &with("Can only attack [Eels] tiles"))]),
        [""; 0]
    );
    let wonder = "[+5]% Production when constructing [Great Ring] buildings [in all cities]";
    assert_finds("Buildings", &with(wonder), "no-effect", "leaves wonders out");
    let growth = "[+5]% growth [in cities following this religion]";
    assert_finds("Buildings", &with(growth), "no-effect", "Outside a belief");
    assert_eq!(
        said_of(&[(
            "Beliefs.json",
            &named(&format!("type: Follower, uniques: [{growth:?}]"))
        )]),
        [""; 0]
    );
}

#[test]
fn a_warning_can_be_suppressed_but_not_an_error() {
    let line = "[+5]% Strength <vs [Dragon]>";
    let count = |on_unit: &[&str], in_options: &[&str]| {
        let options = format!("{{uniques: {in_options:?}}}");
        said_of(&[
            ("Units.json", &unit(&format!("uniques: {on_unit:?}"))),
            ("ModOptions.json", &options),
        ])
        .len()
    };
    assert_eq!(count(&[line], &[]), 1);
    assert_eq!(count(&[&format!("{line} <Suppress warning [it is meant so]>")], &[]), 0);
    assert_eq!(
        count(&[line, "Suppress warning [contains parameter \"Dragon\"]"], &[]),
        0
    );
    assert_eq!(count(&[line], &["Suppress warning [*does not fit parameter type*]"]), 0);
    assert_eq!(count(&[line], &["Suppress warning [*colors do not contrast*]"]), 1);
    assert_eq!(
        count(&["[lots]% Strength <Suppress warning [is not an amount]>"], &[]),
        1
    );
}

#[test]
fn past_the_limit_warnings_are_counted_and_an_error_still_shows() {
    let (docs, bases) = game();
    let uniques = [&["[+5]% Strength <vs [Dragon]>"; 5][..], &["[lots]% Strength"]].concat();
    let the_mod = extension(&[("Units.json", &unit(&format!("uniques: {uniques:?}")))]);
    let findings = check_listing(2, &docs, &the_mod, &bases).findings;
    let codes: Vec<&str> = findings.iter().map(|finding| finding.code.name).collect();
    assert_eq!(
        codes,
        ["unknown-name", "unknown-name", "bad-parameter", "too-many-findings"]
    );
    assert_eq!(findings[3].message, "3 more findings left out.");
}
