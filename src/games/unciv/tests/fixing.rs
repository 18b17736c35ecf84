//! Retired templates and misspellings: what each becomes, and what `fix` writes.

use std::path::Path;

use super::{base, docs, extension, names};
use crate::games::unciv::fix::fix;
use crate::games::unciv::judge::Judge;
use crate::games::unciv::location::Location;
use crate::games::unciv::replacement::{Replacement, best_replacement};
use crate::games::unciv::{Mod, Names};

fn replacement_with(names: &Names, line: &str) -> Option<Replacement> {
    best_replacement(Judge::new(&docs(), names), Some(Location("Unit")), line)
}

#[test]
fn a_sure_replacement_keeps_every_value_sign_and_modifier() {
    for (old, new) in [
        ("+[10]% Bite <at dawn>", "[+10]% Bite <at dawn>"),
        ("-[10]% Bite", "[-10]% Bite"),
        ("-[-10]% Bite", "[+10]% Bite"),
        (
            "Bites [Moth] [25]% less <at dusk>",
            "[-25]% Bite <against [Moth] foes> <at dusk>",
        ),
        ("Keeps [Gold]", "Stores [Gold]"),
        ("Keeps [Moth]", "Hatch [1] [Moth]"),
        (
            "Lives like a mole <at dawn>",
            "[+5]% Bite <at dawn> | Digs a burrow <at dawn>",
        ),
        (
            "+[1]% Bite <against [Tired] [Moth] foes> <at sunrise>",
            "[+1]% Bite <against [{Tired} {Moth}] foes> <at dawn>",
        ),
        ("never sleeps", "Never sleeps"),
        ("Never sleeps ", "Never sleeps"),
        ("Winged ", "Winged"),
        (
            "[1]% Bite <At  dawn> <against [{moth}] foes>",
            "[1]% Bite <at dawn> <against [Moth] foes>",
        ),
        (
            "Yields [1 food,-2 Gold] from [Rare] <for [1] turns>",
            "Yields [+1 Food, -2 Gold] from [Rare] <for [1] turns>",
        ),
    ] {
        let replacement = replacement_with(&names(), old).expect(old);
        assert_eq!((replacement.texts.join(" | ").as_str(), replacement.doubt), (new, None));
    }
}

#[test]
fn any_other_replacement_says_why_it_is_not_sure() {
    for (old, reason) in [
        ("Digs [3] burrows", "no place for “3”"),
        ("Hoards", "needs a value for [stat]"),
        ("Bites at twilight", "either may be meant"),
        ("[5]% Nibble of [Wasp]", "“Wasp” is unknown"),
        ("+[1]% Bite <at dwan>", "nearest spelling"),
    ] {
        let doubt = replacement_with(&names(), old)
            .and_then(|replacement| replacement.doubt)
            .expect(old);
        assert!(doubt.contains(reason), "{old}: {doubt}");
    }
    let without_base = replacement_with(&Names::new(None, &[]), "[5]% Nibble of [Moth]").unwrap();
    assert!(without_base.doubt.unwrap().contains("whole ruleset"));
}

#[test]
fn a_guess_that_would_mean_something_else_is_not_made() {
    for line in [
        "[1]% Bite <against [Sloth] foes>",
        "[1]% Bite <against [Fired] foes>",
        "Never sleeps [1]",
    ] {
        assert_eq!(replacement_with(&names(), line), None, "{line}");
    }
}

#[test]
fn fix_changes_only_the_bytes_of_its_strings_and_only_once() {
    let file = |uniques: &str| {
        [
            b"[ // caf\xe9\r\n{name: Gnat, unitType: \"Crawler\"\r\n uniques: [",
            uniques.as_bytes(),
            b",]}]",
        ]
        .concat()
    };
    let mut the_mod = Mod::default();
    let old = file("\"+[1]% Bite\" /* a */\r\nLives like a mole, \"Hoards\"");
    the_mod.add(Path::new("Units.json"), old).unwrap();

    let fixed = fix(&docs(), &the_mod, &[base()]);
    let new = file("\"[+1]% Bite\" /* a */\r\n\"[+5]% Bite\", \"Digs a burrow\", \"Hoards\"");
    assert_eq!((fixed.fixes, &fixed.after.files[0].bytes), (2, &new));
    let again = fix(&docs(), &fixed.after, &[base()]);
    assert_eq!((again.fixes, again.changed(&fixed.after).count()), (0, 0));
}

#[test]
fn a_retired_text_that_a_filter_names_is_a_tag() {
    let units = r#"[{name: Gnat, unitType: Crawler, uniques: ["Lives like a mole", "[1]% Bite <against [Lives like a mole] foes>"]}]"#;
    let fixed = fix(&docs(), &extension(&[("Units.json", units)]), &[base()]);
    assert_eq!((fixed.fixes, fixed.checked.findings.len()), (0, 0));
}
