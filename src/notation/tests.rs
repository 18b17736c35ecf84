use serde_json::{Value, json};

use super::{json, library, ruleset};
use crate::testing::{FORMAT_1, World, clash_it, patched};

const RULESET_FORMAT_1: &str = include_str!("../../tests/fixtures/ruleset-format-1.json");

fn saved_back(bytes: &[u8]) -> String {
    let world = World::new(clash_it(), library::parse(bytes).unwrap());
    json::pretty(&world.library)
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    library::parse(bytes.as_ref()).unwrap_err().to_string()
}

/// The text in UTF-16, after a byte order mark.
fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn the_frozen_library_is_saved_back_byte_for_byte() {
    assert_eq!(saved_back(FORMAT_1.as_bytes()), FORMAT_1);
}

#[test]
fn a_file_as_people_save_it_reads_as_the_clean_one() {
    let from_windows = format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n"));
    let respelled = FORMAT_1
        .replace("flavour", "flavor")
        .replace("\"ACTIVE\"", "\" active \"")
        .replace("SELF", "Self");
    let slots = json!({" Ultimate": "drop-table", "ACTIVE": "full-scan", "passive": "rollback"});
    let with_loose_keys_and_nulls = patched(
        FORMAT_1,
        &[
            ("/units/0/slots", slots),
            ("/abilities/0/tags", json!(null)),
            ("/owner", json!(null)),
        ],
    );
    let variants = [
        from_windows.into_bytes(),
        utf16(FORMAT_1, u16::to_le_bytes),
        utf16(FORMAT_1, u16::to_be_bytes),
        respelled.into_bytes(),
        with_loose_keys_and_nulls.into_bytes(),
    ];
    for bytes in variants {
        assert_eq!(saved_back(&bytes), FORMAT_1);
    }
}

#[test]
fn broken_records_and_unknown_keys_are_saved_back_as_they_were() {
    let text = patched(
        FORMAT_1,
        &[
            ("/abilities/0/grants/0/buff", json!(" hAste")),
            ("/abilities/0/grants/0/note", json!({"z": [1.5, null], "a": true})),
            ("/abilities/1/cooldown", json!(-3)),
            ("/units/-", json!({"name": ""})),
            ("/options/budgte", json!(13)),
            ("/mine", json!("kept")),
        ],
    );
    let value = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    assert_eq!(value(&saved_back(text.as_bytes())), value(&text));

    let findings = World::parse(&text).judge().audit();
    let suggestion = "Did you mean “budget”?";
    assert!(findings.iter().any(|finding| finding.message.contains(suggestion)));
}

#[test]
fn a_file_of_another_shape_is_refused_with_line_field_and_cause() {
    let text_for_number = FORMAT_1.replace("\"bp_cost\": 4", "\"bp_cost\": \"4\"");
    assert_eq!(
        refusal(&text_for_number),
        "line 53, at /abilities/1/bp_cost: found string \"4\", expected a whole number"
    );
    for (text, cause) in [
        ("", "empty"),
        ("{}", "is missing"),
        ("[1]", "expected a library"),
        (r#"{"format": 2, "units": 5}"#, "newer"),
        (
            r#"{"format": 1, "units": [{"flavor": "", "flavour": ""}]}"#,
            "duplicate",
        ),
        (r#"{"format": 1} x"#, "trailing"),
        ("{\"format\": 1,\n// note\n}", "line 2: JSON has no comments"),
        (&FORMAT_1[..100], "cut off"),
        ("\0\0\0", "NUL"),
        (&format!(r#"{{"format": 1, "x": {}"#, "[".repeat(5000)), "nested"),
    ] {
        assert_says(refusal(text), cause);
    }
}

#[test]
fn a_library_saved_in_a_windows_encoding_reads_the_same() {
    let mixed = [
        "{\"format\": 1, \"name\": \"Café \u{fffd}\",\n".as_bytes(),
        b"\"role\": \"d\x92or\"}",
    ]
    .concat();
    let refusal = library::parse(&mixed).unwrap_err().to_string();
    assert!(refusal.starts_with("line 2: a letter there is not UTF-8"), "{refusal}");
}

#[test]
fn the_frozen_ruleset_reads_the_same_with_nulls_and_whole_decimals() {
    let frozen = ruleset::parse(RULESET_FORMAT_1.as_bytes()).unwrap();
    assert_eq!(frozen.buffs.len(), 9);
    let loose = patched(
        RULESET_FORMAT_1,
        &[
            ("/min_slots", json!(null)),
            ("/buffs/0/charges", json!(null)),
            ("/slots/0/cost", json!(2.0)),
        ],
    );
    assert_eq!(ruleset::parse(loose.as_bytes()), Ok(frozen));
}

#[test]
fn a_ruleset_needs_only_slots() {
    assert!(ruleset::parse(br#"{"format": 1, "slots": [{"key": "a", "name": "A"}]}"#).is_ok());
}

/// Why the frozen ruleset is refused once it has this value.
fn ruleset_refusal(pointer: &str, value: Value) -> String {
    let text = patched(RULESET_FORMAT_1, &[(pointer, value)]);
    ruleset::parse(text.as_bytes()).unwrap_err().to_string()
}

#[track_caller]
fn assert_says(message: String, expected: &str) {
    assert!(message.contains(expected), "no {expected:?} in: {message}");
}

#[test]
fn a_bad_ruleset_is_refused_with_its_field_and_cause() {
    assert_says(
        ruleset_refusal("/slots/1/compose/max_radius", json!(100)),
        "at /slots/1/compose/max_radius: must be 0–99, not 100",
    );
    assert_says(
        ruleset_refusal("/slots/1/compose/bp_cost/max", json!(1)),
        "at /slots/1/compose/bp_cost/max: must be 2–999, not 1",
    );
    assert_says(
        ruleset_refusal("/slots/1/cots", json!(1)),
        "at /slots/1/cots: unknown field `cots`",
    );
    assert_says(
        ruleset_refusal("/buffs/1/id", json!("throughput")),
        "at /buffs/1/id: “throughput” is there twice",
    );
    assert_says(
        ruleset_refusal("/buffs/0/min_duration", json!(3)),
        "no duration is legal for THROUGHPUT on SELF in ULTIMATE",
    );
    assert_says(
        ruleset_refusal("/buffs/4/targets/PASSIVE/-", json!("ALLIES")),
        "no radius is legal for RECON on ALLIES in PASSIVE",
    );
    assert_says(
        ruleset_refusal("/icons/0/tags/0", json!("unit.")),
        "at /icons/0/tags/0: there is no use “unit.”. Did you mean “unit”?",
    );
    assert_says(
        ruleset_refusal("/slots", json!([])),
        "at /slots: a ruleset needs at least one slot",
    );
}
