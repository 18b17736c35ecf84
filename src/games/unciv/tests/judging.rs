//! What the judge says of single lines.

use proptest::prelude::*;

use super::{docs, names};
use crate::games::unciv::judge::{Judge, Ruling};
use crate::games::unciv::location::Location;
use crate::model::Finding;
use crate::testing::seeded;

fn ruling(location: Option<Location>, line: &str) -> Ruling {
    Judge::new(&docs(), &names()).line(location, line)
}

/// The first finding of a line on a unit, to assert on.
struct FirstFinding {
    line: &'static str,
    underlined: &'static str,
    finding: Finding,
}

fn first_finding(line: &'static str) -> FirstFinding {
    let findings = ruling(Some(Location("Unit")), line).findings;
    let (span, finding) = findings.into_iter().next().expect(line);
    FirstFinding {
        line,
        underlined: &line[span],
        finding,
    }
}

impl FirstFinding {
    fn has_code(&self, name: &str) -> &Self {
        assert_eq!(self.finding.code.name, name, "{}", self.line);
        self
    }

    fn underlines(&self, text: &str) -> &Self {
        assert_eq!(self.underlined, text, "{}", self.line);
        self
    }

    fn says(&self, words: &str) {
        let message = &self.finding.message;
        assert!(message.contains(words), "{}: {message}", self.line);
    }
}

#[test]
fn well_formed_lines_have_no_finding() {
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
        ("Unit", " [+15]%  Bite <at dawn> "),
        ("Unit", "[+1]% Bite <when holding [5] crumbs> <(scaled by pace)>"),
        ("Unit", "Hunts [Burrowed]"),
        ("CityState", "Sticky ground"),
    ] {
        let ruling = ruling(Some(Location(location)), line);
        assert!(ruling.findings.is_empty() && !ruling.unchecked, "{line}: {ruling:?}");
    }
}

#[test]
fn a_mistake_of_syntax_is_named_and_underlined() {
    first_finding("[+1]% Bite <at dawn")
        .has_code("unique-syntax")
        .underlines("<at dawn")
        .says("not closed");
    first_finding("[+1% Bite")
        .has_code("unique-syntax")
        .underlines("[+1% Bite")
        .says("not closed");
    first_finding("[+1]% <at dawn> Bite")
        .has_code("modifier-not-last")
        .underlines("Bite")
        .says("last");
}

#[test]
fn an_unknown_or_misplaced_unique_is_named_and_underlined() {
    first_finding("[+1] Bite <at dawn>.")
        .has_code("unknown-unique")
        .underlines("[+1] Bite <at dawn>.")
        .says("“[+1]% Bite <at dawn>”");
    first_finding("never sleeps")
        .has_code("wrong-case")
        .underlines("never sleeps")
        .says("Never sleeps");
    first_finding("Sneaky")
        .has_code("unused-tag")
        .underlines("Sneaky")
        .says("no filter");
    first_finding("Yields [+1 Food] from [Rare]")
        .has_code("wrong-location")
        .underlines("Yields [+1 Food] from [Rare]")
        .says("Global");
}

#[test]
fn an_unknown_or_unsuited_modifier_is_named_and_underlined() {
    first_finding("[+1]% Bite <against [Tired] fos>")
        .has_code("unknown-modifier")
        .underlines("<against [Tired] fos>")
        .says("<against [Tired] foes>");
    first_finding("[+1]% Bite <upon waking>")
        .has_code("unsuited-modifier")
        .underlines("<upon waking>")
        .says("trigger");
    first_finding("[+1]% Bite <spending the day>")
        .has_code("unsuited-modifier")
        .underlines("<spending the day>")
        .says("action");
    first_finding("[+1]% Bite <(scaled by pace)>")
        .has_code("unsuited-modifier")
        .underlines("<(scaled by pace)>")
        .says("certain");
    first_finding("Never sleeps <at dawn>")
        .has_code("unsuited-modifier")
        .underlines("<at dawn>")
        .says("no modifiers");
    first_finding("[+1]% Bite <Never sleeps>")
        .has_code("unknown-modifier")
        .underlines("<Never sleeps>")
        .says("not a modifier");
}

#[test]
fn a_list_or_a_bad_filter_is_named_and_underlined() {
    first_finding("[+1]% Bite <against [Moth], [Tired] foes>")
        .has_code("no-lists")
        .underlines("<against [Moth], [Tired] foes>")
        .says("tag");
    first_finding("[+1]% Bite <against [Moth, Tired] foes>")
        .has_code("no-lists")
        .underlines("Moth, Tired")
        .says("repeat");
    first_finding("[+1]% Bite <against [{Tired}{Moth}] foes>")
        .has_code("bad-filter")
        .underlines("{Moth}")
        .says("one space");
    first_finding("[+1]% Bite <against [{Tired} {non-[{Moth} {Fresh}]}] foes>")
        .has_code("bad-filter")
        .underlines("{Tired} {non-[{Moth} {Fresh}]}")
        .says("inside another");
    first_finding("[+1]% Bite <against [non-[{Moth}]] foes>")
        .has_code("bad-filter")
        .says("two parts");
    first_finding("Yields [+1 Food] from [{Rare}] <for [1] turns>")
        .has_code("bad-filter")
        .underlines("{Rare}")
        .says("one value");
}

#[test]
fn a_wrong_value_is_named_and_underlined() {
    first_finding("[lots]% Bite")
        .has_code("bad-parameter")
        .underlines("lots")
        .says("not an amount");
    first_finding("[2147483648]% Bite")
        .has_code("bad-parameter")
        .underlines("2147483648")
        .says("not an amount");
    first_finding("Hatch [0] [Moth]")
        .has_code("bad-parameter")
        .underlines("0")
        .says("1 or more");
    first_finding("Stores [Mana]")
        .has_code("bad-parameter")
        .underlines("Mana")
        .says("Faith");
    first_finding("[+1]% Bite <against [{Tired} {Crawlr}] foes>")
        .has_code("unknown-name")
        .underlines("Crawlr")
        .says("“Crawler”");
    first_finding("[+1]% Bite <per [[Tird] Bugs]>")
        .has_code("unknown-name")
        .underlines("Tird")
        .says("“Tired”");
    first_finding("Yields [1 Food] from [Rare] <for [1] turns>")
        .has_code("bad-parameter")
        .underlines("1 Food")
        .says("sign, capital");
    first_finding("Yields [+1.5 Food] from [Rare] <for [1] turns>")
        .has_code("bad-parameter")
        .says("whole numbers");
}

#[test]
fn spaces_count_as_they_do_in_the_game() {
    for line in [
        "Never sleeps ",
        " Never sleeps",
        "Never  sleeps",
        "[+1]%   Bite <at dawn>",
    ] {
        first_finding(line).has_code("stray-space").says("every space");
    }
}

#[test]
fn a_retired_clause_is_an_error_and_a_deprecated_one_a_warning() {
    first_finding("Hoards").has_code("retired").says("retired in 1.5");
    first_finding("[1]% Bite <against [Tired] [Moth] foes>")
        .has_code("retired")
        .says("whole unique off");
    first_finding("[1]% Bite <at sunrise>")
        .has_code("deprecated")
        .underlines("<at sunrise>")
        .says("works");
}

#[test]
fn a_duration_waives_the_location_only_where_a_trigger_may_stand() {
    let findings = ruling(Some(Location("Terrain")), "[+1]% Bite <for [3] turns>").findings;
    assert_eq!(findings[0].1.code.name, "wrong-location");
}

#[test]
fn a_name_behind_another_mod_is_unchecked() {
    let ruling = ruling(
        Some(Location("Unit")),
        "[1]% Bite <against [Wyvern] foes> <if [*Wyrms*] is enabled>",
    );
    assert!(ruling.findings.is_empty() && ruling.unchecked, "{ruling:?}");
}

/// Signs of the grammar and words of the fixtures, in any order.
fn jumble() -> impl Strategy<Value = String> {
    let part = prop::sample::select(vec![
        "[", "]", "<", ">", "{", "}", " ", "é", "non-[", "pre-[", "% Bite", "Moth",
    ]);
    prop::collection::vec(part, 0..12).prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn every_underline_lies_within_its_line(text in jumble()) {
        let as_a_filter = format!("[1]% Bite <against [{text}] foes>");
        for line in [text, as_a_filter] {
            for (span, _) in ruling(None, &line).findings {
                prop_assert!(line.get(span).is_some());
            }
        }
    }
}
