use serde_json::{Value, json};

use super::{json, library};
use crate::testing::{FORMAT_1, World, clash_it, patched};

fn saved_back(bytes: &[u8]) -> String {
    json::pretty(&World::new(clash_it(), library::parse(bytes).unwrap()).library)
}

fn refusal(text: &str) -> String {
    library::parse(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn the_frozen_library_is_saved_back_byte_for_byte() {
    assert_eq!(saved_back(FORMAT_1.as_bytes()), FORMAT_1);
}

#[test]
fn a_file_as_people_save_it_reads_as_the_clean_one() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{FORMAT_1}")
            .encode_utf16()
            .flat_map(bytes)
            .collect::<Vec<u8>>()
    };
    let slots = json!({" Ultimate": "drop-table", "ACTIVE": "full-scan", "passive": "rollback"});
    let variants = [
        format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n")).into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        FORMAT_1
            .replace("flavour", "flavor")
            .replace("\"ACTIVE\"", "\" active \"")
            .replace("SELF", "Self")
            .into_bytes(),
        patched(
            FORMAT_1,
            &[
                ("/units/0/slots", slots),
                ("/abilities/0/tags", json!(null)),
                ("/owner", json!(null)),
            ],
        )
        .into_bytes(),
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
    assert!(
        World::parse(&text)
            .judge()
            .audit()
            .iter()
            .any(|finding| finding.message.contains("Did you mean “budget”?"))
    );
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
        (r#"{"format": 1} x"#, "trailing"),
        ("{\"format\": 1,\n// note\n}", "line 2: JSON has no comments"),
        (&FORMAT_1[..100], "cut off"),
        ("\0\0\0", "NUL"),
        (&format!(r#"{{"format": 1, "x": {}"#, "[".repeat(5000)), "nested"),
    ] {
        assert!(refusal(text).contains(cause), "{cause}: {}", refusal(text));
    }
    assert!(
        library::parse(b"{\n\"name\": \"caf\xe9\"}")
            .unwrap_err()
            .to_string()
            .starts_with("line 2: this is not UTF-8")
    );
}

#[test]
fn a_bad_ruleset_is_refused_with_its_field_and_cause() {
    let frozen = include_str!("../../tests/fixtures/ruleset-format-1.json");
    assert_eq!(super::ruleset::parse(frozen.as_bytes()).unwrap().buffs.len(), 9);
    let loose = patched(
        frozen,
        &[
            ("/min_slots", json!(null)),
            ("/buffs/0/charges", json!(null)),
            ("/slots/0/cost", json!(2.0)),
        ],
    );
    assert_eq!(
        super::ruleset::parse(loose.as_bytes()),
        super::ruleset::parse(frozen.as_bytes())
    );
    assert!(
        super::ruleset::parse(br#"{"format": 1, "slots": [{"key": "a", "name": "A"}]}"#).is_ok(),
        "only slots are needed"
    );
    for (pointer, value, message) in [
        (
            "/slots/1/compose/max_radius",
            json!(100),
            "at /slots/1/compose/max_radius: must be 0–99, not 100",
        ),
        (
            "/slots/1/compose/bp_cost/max",
            json!(1),
            "at /slots/1/compose/bp_cost/max: must be 2–999, not 1",
        ),
        ("/slots/1/cots", json!(1), "at /slots/1/cots: unknown field `cots`"),
        (
            "/buffs/1/id",
            json!("throughput"),
            "at /buffs/1/id: “throughput” is there twice",
        ),
        (
            "/buffs/0/min_duration",
            json!(3),
            "no duration is legal for THROUGHPUT on SELF in ULTIMATE",
        ),
        (
            "/buffs/4/targets/PASSIVE/-",
            json!("ALLIES"),
            "no radius is legal for RECON on ALLIES in PASSIVE",
        ),
        (
            "/icons/0/tags/0",
            json!("unit."),
            "at /icons/0/tags/0: there is no use “unit.”. Did you mean “unit”?",
        ),
        ("/slots", json!([]), "at /slots: a ruleset needs at least one slot"),
    ] {
        let error = super::ruleset::parse(patched(frozen, &[(pointer, value)]).as_bytes())
            .unwrap_err()
            .to_string();
        assert!(error.contains(message), "{error}");
    }
}
