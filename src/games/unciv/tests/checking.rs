//! Reading the docs and a mod's files, and checking a whole mod.

use std::path::Path;

use super::{base, docs, extension};
use crate::games::unciv::Mod;
use crate::games::unciv::check::{CheckedMod, check};

fn codes_and_lines(checked: &CheckedMod) -> Vec<(&str, Option<usize>)> {
    let findings = checked.findings.iter();
    findings.map(|finding| (finding.code.name, finding.line)).collect()
}

#[test]
fn a_template_under_two_headings_is_read_once() {
    let docs = docs();
    assert_eq!(docs.uniques().count(), 10);
    assert_eq!(docs.modifiers().count(), 10);
    assert_eq!(docs.constants("resourceFilter"), ["Rare", "Common"]);
}

#[test]
fn lax_json_and_nested_objects_give_the_right_line_and_location() {
    let techs = concat!(
        "[ // a column\r\n",
        "{era: Mud era, techs: [{row: 1, name: \"Silk\"\r\n",
        " uniques: [\"Never sleeps\",\r\n",
        "\"\\u005bx]% Bite <for [1] turns>\", [7],]}]}]",
    );
    let beliefs = concat!(
        "[{name: A, type: \"Founder\", uniques: [\"Yields [+1 Food] from [Rare]\"]},\n",
        "{name: B, type: \"Pantheon\", uniques: [\"Yields [+1 Food] from [Rare]\"]}]",
    );
    let the_mod = extension(&[("Techs.json", techs), ("Beliefs.json", beliefs)]);
    let checked = check(&docs(), &the_mod, &[base()]);
    assert_eq!(
        codes_and_lines(&checked),
        [
            ("wrong-location", Some(3)),
            ("bad-parameter", Some(4)),
            ("unique-syntax", Some(4)),
            ("wrong-location", Some(2))
        ]
    );
}

#[test]
fn an_extension_without_its_base_gets_one_note() {
    let units = r#"[{name: Flea, unitType: Crawler, uniques: ["Hatch [1] [Moth]", "Hatch [1] [Gnat]", "Winged"]}]"#;
    let the_mod = extension(&[("Units.json", units)]);

    let alone = check(&docs(), &the_mod, &[]);
    assert_eq!(codes_and_lines(&alone), [("base-missing", None)]);
    assert_eq!(alone.unchecked, 3);

    let on_base = check(&docs(), &the_mod, &[base()]);
    assert_eq!(codes_and_lines(&on_base), [("unknown-name", Some(1))]);
    assert_eq!(on_base.unchecked, 0);
}

#[test]
fn a_removed_name_is_unknown_and_free_text_is_unchecked() {
    let options = r#"{unitsToRemove: ["Moth"]}"#;
    let units = r#"[{name: Flea, unitType: Crawler, uniques: ["Hatch [1] [Moth]", "Says [hello]", "[+1]% Bite <per [[a] + 2]>"]}]"#;
    let the_mod = extension(&[("ModOptions.json", options), ("Units.json", units)]);
    let checked = check(&docs(), &the_mod, &[base()]);
    assert_eq!(codes_and_lines(&checked), [("unknown-name", Some(1))]);
    assert_eq!(checked.unchecked, 2);
}

#[test]
fn deep_nesting_is_refused() {
    for opening in ["[", "{a:"] {
        let text = opening.repeat(100_000);
        let error = Mod::default().add(Path::new("Units.json"), text.into()).unwrap_err();
        assert!(error.cause.contains("nesting"), "{error}");
    }
}

/// Each finding's code and message, for one file of an extension.
fn said_of(file: &str, bytes: &[u8]) -> Vec<String> {
    let mut the_mod = Mod::default();
    the_mod.add(Path::new(file), bytes.into()).unwrap();
    let findings = check(&docs(), &the_mod, &[base()]).findings;
    findings
        .iter()
        .map(|finding| format!("{}: {}", finding.code.name, finding.message))
        .collect()
}

#[test]
fn keys_shapes_and_names_outside_uniques_are_checked() {
    for (member, expected) in [
        (
            "unqiues: []",
            "misspelt-key: The game ignores the key “unqiues”. Did you mean “uniques”?",
        ),
        ("unique: []", "Did you mean “uniques”?"),
        ("wingspn: 3", "Did you mean “wingspan”?"),
        (
            "upgradesTo: Mothh",
            "broken-reference: “Mothh” is unknown in this ruleset as a unit. Did you mean “Moth”?",
        ),
        ("uniqueTo: Atlantis", "unknown in this ruleset as a nation."),
        ("promotions: [Sting]", "unknown in this ruleset as a promotion."),
        (
            "nicknames: Buzz",
            "wrong-shape: The game cannot load this file: nicknames takes a list",
        ),
        ("cost: cheap", "cost takes a number"),
    ] {
        let said = said_of(
            "Units.json",
            format!("[{{name: Gnat, unitType: Crawler, {member}}}]").as_bytes(),
        );
        assert!(said.len() == 1 && said[0].contains(expected), "{member}: {said:?}");
    }
    let sound = br#"[{name: Gnat, unitType: Crawler, upgradesTo: Moth, cost: "4", remark: mine, obsoleteTech: null}]"#;
    assert_eq!(said_of("Units.json", sound), [""; 0]);
    assert_eq!(
        said_of("Nations.json", b"[{name: Hive}]"),
        ["missing-field: This nation has no cities."]
    );
}

#[test]
fn an_encoding_that_the_game_does_not_read_is_named() {
    assert!(said_of("Eras.json", b"[{name: Belle \xe9poque}]")[0].starts_with("not-utf-8"));
    assert!(said_of("Eras.json", b"\xef\xbb\xbf[]")[0].starts_with("byte-order-mark"));
    assert!(said_of("Eras.json", b"\xff\xfe[\0]\0")[0].contains("UTF-16LE"));
}

#[test]
fn a_base_without_unit_types_has_the_games_own() {
    let units = r#"[{name: Knight, unitType: Mounted, uniques: ["[1]% Bite <against [Siege] foes>"]}]"#;
    let the_mod = extension(&[("ModOptions.json", "{isBaseRuleset: true}"), ("Units.json", units)]);
    let findings = check(&docs(), &the_mod, &[]).findings;
    assert!(findings.iter().all(|finding| finding.code.name == "incomplete-ruleset"));
    assert_eq!(said_of("Units.json", units.as_bytes()).len(), 2);
}

#[test]
fn repeats_are_shown_once_and_a_column_counts_from_the_start_of_its_line() {
    let quest = |number| format!("{{name: \"{}{number}\", uniques: [\"Sneaky\"]}}", "é".repeat(698));
    let quests = format!("[\n{}]", (10..30).map(quest).collect::<Vec<_>>().join("\n"));
    let checked = check(&docs(), &extension(&[("Quests.json", &quests)]), &[base()]);
    let [group] = &checked.grouped()[..] else {
        panic!("{:?}", checked.groups)
    };
    let shown = crate::notation::underline::render(group, false);
    assert!(
        shown.contains("Quests.json:2:723") && shown.contains("20 in all; also at Quests.json:3,"),
        "{shown}"
    );
    assert_eq!(checked.findings.len(), 20);
}
