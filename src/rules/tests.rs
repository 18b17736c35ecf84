//! What the judge finds in the fixture when one thing in it is changed.

use serde_json::{Value, json};

use crate::model::{Kind, Place, Verdict};
use crate::testing::World;

const UNIT: Place = Place {
    kind: Kind::Unit,
    index: 0,
};

const CLEAN: [&str; 0] = [];

/// The findings when the value at this JSON pointer is replaced.
fn findings(pointer: &str, value: Value) -> Vec<String> {
    World::fixture_with(&[(pointer, value)]).findings()
}

#[test]
fn the_fixture_and_the_example_are_clean() {
    assert_eq!(World::fixture_with(&[]).findings(), CLEAN);
    assert_eq!(World::example().findings(), CLEAN);
}

#[test]
fn a_broken_field_is_found_at_its_own_path() {
    let cases = [
        ("/units/0/name", json!("X"), "text-too-short"),
        ("/units/0/name", json!("  X  "), "text-too-short"),
        ("/units/0/name", json!(null), "missing-field"),
        ("/units/0/name", json!("é".repeat(41)), "text-too-long"),
        ("/units/0/name", json!("😀".repeat(21)), "text-long-in-utf16"),
        ("/units/0/name", json!("a\u{1b}b"), "control-character"),
        ("/units/0/flavour", json!("a\nb"), "control-character"),
        ("/units/0/flavour", json!("x".repeat(121)), "text-too-long"),
        ("/units/0/look", json!("wave"), "wrong-icon"),
        ("/units/0/look", json!("nope"), "unknown-icon"),
        ("/units/0/id", json!(null), "missing-field"),
        ("/units/0/flavur", json!("x"), "unknown-key"),
        ("/units/0/slots/active", json!(null), "empty-slot"),
        ("/units/0/slots/active", json!("nope"), "unknown-ability"),
        ("/units/0/slots/active", json!("replica"), "wrong-slot"),
        ("/units/0/slots/spare", json!("replica"), "unknown-slot"),
        ("/abilities/2/slot", json!("ULTI"), "unknown-slot"),
        ("/abilities/2/description", json!(" "), "missing-field"),
        ("/abilities/2/description", json!("a\tb"), "control-character"),
        ("/abilities/2/icon", json!(null), "missing-field"),
        ("/abilities/2/icon", json!("tower"), "wrong-icon"),
        ("/abilities/2/bp_cost", json!(9), "bp-cost-out-of-range"),
        ("/abilities/2/cooldown", json!(-8), "cooldown-out-of-range"),
        ("/abilities/2/grants", json!([]), "grant-count"),
        ("/abilities/2/grants/0/buff", json!("HASTE"), "unknown-buff"),
        ("/abilities/2/grants/0/target", json!("ENEMIES"), "target-not-allowed"),
        ("/abilities/2/grants/0/radius", json!(3), "radius-too-long"),
        ("/abilities/2/grants/0/duration", json!(0), "duration-zero"),
        ("/abilities/2/grants/0/charges", json!(1), "charges-not-allowed"),
        ("/abilities/2/grants/0/value", json!(1), "value-not-allowed"),
        ("/icons/0/glyph", json!("ab"), "bad-icon"),
        ("/role", json!("boss"), "bad-option"),
        ("/options/slot_count", json!(4), "bad-option"),
    ];
    for (pointer, value, code) in cases {
        let expected = format!("{code} {pointer}");
        assert_eq!(findings(pointer, value.clone()), [expected], "{value}");
    }
}

#[test]
fn values_at_the_limits_are_clean() {
    let cases = [
        ("/units/0/name", json!(format!(" {} ", "é".repeat(40)))),
        ("/units/0/flavour", json!(null)),
        ("/units/0/look", json!(null)),
        ("/abilities/0/description", json!("Two\r\nlines")),
        ("/abilities/0/grants/0/duration", json!(0)),
        ("/abilities/0/grants/0/radius", json!(0)),
        ("/abilities/1/bp_cost", json!(8)),
        ("/abilities/1/cooldown", json!(2.0)),
        ("/abilities/2/bp_cost", json!(null)),
    ];
    for (pointer, value) in cases {
        assert_eq!(findings(pointer, value), CLEAN, "{pointer}");
    }
}

#[test]
fn an_error_in_an_ability_makes_its_unit_illegal() {
    let world = World::fixture_with(&[("/abilities/1/grants/0/radius", json!(2))]);
    assert_eq!(
        world.findings(),
        [
            "radius-too-long /abilities/1/grants/0/radius",
            "illegal-ability /units/0/slots/active"
        ]
    );
    assert_eq!(
        world.judge().audit()[0].message,
        "An Active reaches at most 1 hex, not 2."
    );
    assert_eq!(world.judge().verdict(UNIT), Verdict::Illegal);
}

/// The fixture with another surcharge for its unit's Ultimate, and other options.
fn with_surcharge(surcharge: Value, options: Value) -> World {
    World::fixture_with(&[("/platform_abilities/0/surcharge", surcharge), ("/options", options)])
}

#[track_caller]
fn assert_unit(world: &World, total: &str, verdict: Verdict) {
    let judge = world.judge();
    let picks = judge.picks(&world.library.units[0]);
    assert_eq!(judge.total(&picks).to_string(), total);
    assert_eq!(judge.verdict(UNIT), verdict);
}

#[test]
fn the_verdict_follows_the_budget_and_what_is_known() {
    let at_the_budget = with_surcharge(json!(2), json!({}));
    assert_unit(&at_the_budget, "14", Verdict::Legal);

    let over_the_budget = with_surcharge(json!(3), json!({}));
    assert_unit(&over_the_budget, "15", Verdict::Illegal);

    let not_enforced = with_surcharge(json!(3), json!({"enforce_budget": false}));
    assert_unit(&not_enforced, "15", Verdict::Legal);

    let unknown = with_surcharge(json!(null), json!({}));
    assert_unit(&unknown, "12 + ?", Verdict::Unchecked);

    let unknown_but_over_anyway = with_surcharge(json!(null), json!({"budget": 11}));
    assert_unit(&unknown_but_over_anyway, "12 + ?", Verdict::Illegal);

    let overflowing = with_surcharge(json!(i64::MAX), json!({"budget": i64::MIN}));
    assert_eq!(overflowing.judge().verdict(UNIT), Verdict::Illegal);
}

#[test]
fn options_flag_the_pick_that_breaks_them() {
    assert_eq!(
        findings("/options/banned", json!(["drop-table"])),
        ["banned /units/0/slots/ultimate"]
    );
    assert_eq!(findings("/options/banned", json!(["drum"])), ["banned /units/0/look"]);
    assert_eq!(
        findings("/options/banned_tags", json!(["Instant-Kill"])),
        ["banned-tag /units/0/slots/ultimate"]
    );
    assert_eq!(
        findings("/options/exclusive", json!([["rollback", "drop-table"]])),
        ["exclusive /units/0/slots/ultimate"]
    );
    assert_eq!(
        findings("/options/exclusive", json!([["replica", "drop-table"]])),
        CLEAN
    );
    assert_eq!(
        findings("/options/limits", json!({"instant-kill": 0})),
        ["over-limit /units/0/slots/ultimate"]
    );
    assert_eq!(findings("/options/limits", json!({"instant-kill": 1})), CLEAN);
}

#[test]
fn repeats_are_found() {
    assert_eq!(
        findings("/abilities/2/name", json!("archivist ")),
        ["duplicate-name /abilities/2/name", "duplicate-name /units/0/name"]
    );
    assert_eq!(
        findings("/abilities/2/id", json!("archivist")),
        ["duplicate-id /abilities/2/id", "duplicate-id /units/0/id"]
    );
    let again = json!({"buff": "resilience", "target": "self", "duration": 1});
    assert_eq!(
        findings("/abilities/2/grants/-", again),
        ["duplicate-buff /abilities/2/grants/1/buff"]
    );
}
