use std::path::Path;

use proptest::prelude::*;

use super::super::check::{CheckedMod, check};
use super::super::judge::Judge;
use super::super::location::Location;
use super::{Mod, base, docs, names};

fn extension(files: &[(&str, &str)]) -> Mod {
    let mut own = Mod::default();
    files
        .iter()
        .for_each(|(name, text)| own.add(Path::new(name), text.to_string()).unwrap());
    own
}

fn places(report: &CheckedMod) -> Vec<(&str, Option<usize>)> {
    report
        .findings
        .iter()
        .map(|finding| (finding.code.name, finding.line))
        .collect()
}

#[test]
fn a_template_under_two_headings_is_read_once() {
    let docs = docs();
    assert_eq!((docs.uniques().count(), docs.modifiers().count()), (9, 8));
    assert_eq!(docs.constants("resourceFilter"), ["Rare", "Common"]);
}

#[test]
fn well_formed_lines_have_no_finding() {
    let (docs, names) = (docs(), names());
    for (location, line) in [
        ("Unit", "[+25]% Bite <against [{Tired} {non-[Winged]}] foes> <at dawn>"),
        ("Promotion", "[-3]% Bite <against [non-[{Tired} {Crawler}]] foes>"),
        (
            "Unit",
            "[+1]% Bite <against [pre-[Mud era]] foes> <against [Religious] foes>",
        ),
        ("Wonder", "Yields [+2 Food, -1 Gold] from [Rare]"),
        ("Unit", "Hatch [2] [Moth] <upon waking> <spending the day>"),
        ("Tech", "Hatch [1] [Moth] <(scaled by pace)>"),
        ("Building", "[+5]% Bite <for [3] turns> <upon waking>"),
        ("Unit", "[+1]% Bite <per [[Tired] Bugs]> <per [7]>"),
        ("Unit", "Winged"),
    ] {
        let ruling = Judge {
            docs: &docs,
            names: &names,
            suggests: true,
        }
        .line(Some(Location(location)), line);
        assert!(ruling.findings.is_empty() && !ruling.unchecked, "{line}: {ruling:?}");
    }
}

#[test]
fn each_mistake_is_named_and_underlined() {
    let (docs, names) = (docs(), names());
    for (line, code, underlined, words) in [
        (
            "[+1]% Bite <against [Tired] fos>",
            "unknown-modifier",
            "<against [Tired] fos>",
            "<against [Tired] foes>",
        ),
        (
            "[+1]% Bite <against [Moth], [Tired] foes>",
            "no-lists",
            "<against [Moth], [Tired] foes>",
            "tag",
        ),
        (
            "[+1]% Bite <against [Moth, Tired] foes>",
            "no-lists",
            "Moth, Tired",
            "repeat",
        ),
        ("[+1]% Bite <at dawn", "unique-syntax", "<at dawn", "not closed"),
        ("[+1% Bite", "unique-syntax", "[+1% Bite", "not closed"),
        ("[lots]% Bite", "bad-parameter", "lots", "not an amount"),
        ("[2147483648]% Bite", "bad-parameter", "2147483648", "not an amount"),
        ("Hatch [0] [Moth]", "bad-parameter", "0", "1 or more"),
        ("Stores [Mana]", "bad-parameter", "Mana", "Faith"),
        (
            "[+1] Bite <at dawn>.",
            "unknown-unique",
            "[+1] Bite <at dawn>.",
            "[+1]% Bite",
        ),
        ("[+1]% <at dawn> Bite", "modifier-not-last", "Bite", "last"),
        ("never sleeps", "wrong-case", "never sleeps", "Never sleeps"),
        (
            "[+1]% Bite <against [{Tired} {Crawlr}] foes>",
            "unknown-name",
            "Crawlr",
            "“Crawler”",
        ),
        (
            "[+1]% Bite <against [{Tired}{Moth}] foes>",
            "bad-filter",
            "{Moth}",
            "one space",
        ),
        (
            "[+1]% Bite <against [{non-[{Moth}]}] foes>",
            "bad-filter",
            "{non-[{Moth}]}",
            "inside another",
        ),
        ("[+1]% Bite <per [[Tird] Bugs]>", "unknown-name", "Tird", "“Tired”"),
        ("Sneaky", "unused-tag", "Sneaky", "no filter"),
        (
            "Yields [+1 Food] from [Rare]",
            "wrong-location",
            "Yields [+1 Food] from [Rare]",
            "Global",
        ),
        (
            "Yields [1 Food] from [Rare] <for [1] turns>",
            "bad-parameter",
            "1 Food",
            "signed",
        ),
        (
            "Yields [+1 Food] from [{Rare}] <for [1] turns>",
            "bad-filter",
            "{Rare}",
            "one value",
        ),
        (
            "[+1]% Bite <upon waking>",
            "unsuited-modifier",
            "<upon waking>",
            "trigger",
        ),
        (
            "[+1]% Bite <spending the day>",
            "unsuited-modifier",
            "<spending the day>",
            "action",
        ),
        (
            "[+1]% Bite <(scaled by pace)>",
            "unsuited-modifier",
            "<(scaled by pace)>",
            "certain",
        ),
        (
            "Never sleeps <at dawn>",
            "unsuited-modifier",
            "<at dawn>",
            "no modifiers",
        ),
        (
            "[+1]% Bite <Never sleeps>",
            "unknown-modifier",
            "<Never sleeps>",
            "not a modifier",
        ),
    ] {
        let ruling = Judge {
            docs: &docs,
            names: &names,
            suggests: true,
        }
        .line(Some(Location("Unit")), line);
        let (span, finding) = ruling.findings.first().expect(line);
        assert_eq!((finding.code.name, &line[span.clone()]), (code, underlined), "{line}");
        assert!(finding.message.contains(words), "{line}: {}", finding.message);
    }
}

#[test]
fn lax_json_and_nested_objects_give_the_right_line_and_location() {
    let techs = "[ // a column\r\n{techs: [{name: \"Silk\"\r\n uniques: [\"Never sleeps\",\r\n\"\\u005bx]% Bite <for [1] turns>\", 7,]}]}]";
    let beliefs = "[{type: \"Founder\", uniques: [\"Yields [+1 Food] from [Rare]\"]},\n{type: \"Pantheon\", uniques: [\"Yields [+1 Food] from [Rare]\"]}]";
    let report = check(
        &docs(),
        &extension(&[("Techs.json", techs), ("Beliefs.json", beliefs)]),
        Some(&base()),
    );
    assert_eq!(
        places(&report),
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
    let own = extension(&[(
        "Units.json",
        r#"[{uniques: ["Hatch [1] [Moth]", "Hatch [1] [Gnat]", "Winged"]}]"#,
    )]);
    let alone = check(&docs(), &own, None);
    assert_eq!((places(&alone), alone.unchecked), (vec![("base-missing", None)], 3));
    let on_base = check(&docs(), &own, Some(&base()));
    assert_eq!(
        (places(&on_base), on_base.unchecked),
        (vec![("unknown-name", Some(1))], 0)
    );
}

#[test]
fn a_removed_name_is_unknown_and_free_text_is_unchecked() {
    let own = extension(&[
        ("ModOptions.json", r#"{unitsToRemove: ["Moth"]}"#),
        (
            "Units.json",
            r#"[{uniques: ["Hatch [1] [Moth]", "Says [hello]", "[+1]% Bite <per [[a] + 2]>"]}]"#,
        ),
    ]);
    let report = check(&docs(), &own, Some(&base()));
    assert_eq!(
        (places(&report), report.unchecked),
        (vec![("unknown-name", Some(1))], 2)
    );
}

#[test]
fn deep_nesting_is_refused() {
    for opening in ["[", "{a:"] {
        let error = Mod::default()
            .add(Path::new("Units.json"), opening.repeat(100_000))
            .unwrap_err();
        assert!(error.cause.contains("nesting"), "{error}");
    }
}

#[test]
fn every_underline_lies_within_its_line() {
    let (docs, names) = (docs(), names());
    let parts = prop::sample::select(vec![
        "[", "]", "<", ">", "{", "}", " ", "é", "non-[", "pre-[", "% Bite", "Moth",
    ]);
    proptest!(|(parts in prop::collection::vec(parts, 0..12))| {
        for line in [parts.concat(), format!("[1]% Bite <against [{}] foes>", parts.concat())] {
            for (span, _) in (Judge { docs: &docs, names: &names, suggests: true }).line(None, &line).findings {
                prop_assert!(line.get(span).is_some());
            }
        }
    });
}
