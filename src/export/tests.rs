use fastrand::Rng;
use proptest::prelude::*;
use serde_json::json;

use super::{Format, export};
use crate::model::{Kind, Library, Place};
use crate::notation::code;
use crate::roster::change::merge::{OnConflict, merge};
use crate::testing::{World, clash_it, random, seeded};

fn records(library: &Library) -> Vec<crate::model::Record> {
    library.places().map(|place| library.record(place)).collect()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn export_then_import_gives_equal_records_and_a_repeat_adds_nothing(seed: u64) {
        let world = World::new(clash_it(), random::library(&mut Rng::with_seed(seed)));
        for format in [Format::Json, Format::Code] {
            let arrived = code::read_either(export(world.judge(), None, format).as_bytes()).unwrap();
            let mut target = World::empty().library;
            for _ in 0..2 {
                prop_assert!(merge(&world.rules, &mut target, &arrived, None).unwrap().conflicts.is_empty());
                prop_assert_eq!(records(&target), records(&world.library));
            }
        }
    }

    #[test]
    fn renaming_keeps_both_versions_whole_and_a_repeat_adds_nothing(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (ours, theirs) = (random::library(random), World::new(clash_it(), random::library(random)));
        let mut target = ours.clone();
        merge(&theirs.rules, &mut target, &theirs.library, Some(OnConflict::Rename)).unwrap();
        prop_assert!(records(&ours).iter().all(|record| target.find(record).is_some()));
        let merged = World::new(clash_it(), target.clone());
        let card = |world: &World, place| export(world.judge(), Some(&[place]), Format::Markdown);
        let cards: Vec<String> = merged.library.places_of(Kind::Unit).map(|place| card(&merged, place)).collect();
        prop_assert!(theirs.library.places_of(Kind::Unit).all(|place| cards.contains(&card(&theirs, place))));
        merge(&theirs.rules, &mut target, &theirs.library, Some(OnConflict::Rename)).unwrap();
        prop_assert_eq!(target, merged.library);
    }

    #[test]
    fn a_cut_off_or_altered_code_is_refused(at in 0usize..400, with in "[A-Za-z0-9+/.]") {
        let text = export(World::example().judge(), None, Format::Code);
        prop_assert!(code::read(&text[..at]).is_err() && code::read(&text[..text.len() - 2 - at]).is_err());
        let altered = format!("{}{with}{}", &text[..at], &text[at + 1..]);
        prop_assert_eq!(code::read(&altered).is_ok(), altered == text);
    }
}

#[test]
fn one_unit_takes_just_what_it_needs() {
    let world = World::fixture_with(&[("/options/banned", json!(["replica"]))]);
    let text = export(
        world.judge(),
        Some(&[Place {
            kind: Kind::Unit,
            index: 0,
        }]),
        Format::Json,
    );
    let part = World::parse(&text);
    let ids: Vec<&str> = part.library.places().map(|place| &**part.library.id(place)).collect();
    assert_eq!(ids, ["archivist", "rollback", "full-scan", "drop-table", "drum"]);
    assert_eq!(part.findings(), [""; 0]);
}

#[test]
fn the_frozen_code_reads_however_a_chat_wraps_it() {
    let frozen = include_str!("../../tests/fixtures/code-format-1.txt").trim();
    let rows: Vec<&str> = frozen
        .as_bytes()
        .chunks(37)
        .map(|row| str::from_utf8(row).unwrap())
        .collect();
    let expected = records(&World::fixture_with(&[]).library);
    for text in [
        format!("  {frozen} "),
        rows.join("\r\n"),
        format!("```text\n{}\n```", rows.join("\n")),
        format!("My picks1. Try:\n> {}\nthanks", rows.join("\n> ")),
    ] {
        assert_eq!(records(&code::read_either(text.as_bytes()).unwrap()), expected);
    }
    let cause = |text: &str| code::read(text).unwrap_err().cause;
    assert!(cause(&frozen[..99]).contains("cut off") && cause(&frozen.replacen("ks1", "ks2", 1)).contains("newer"));
    assert!(cause(&format!("{frozen} {frozen}")).contains("several"));
}

#[test]
fn a_code_that_inflates_past_the_limit_is_refused() {
    assert!(
        code::read(&code::pack(&vec![b' '; (64 << 20) + 1]))
            .unwrap_err()
            .cause
            .contains("limit of 64 MiB")
    );
}

#[test]
fn names_stay_text_in_every_export() {
    let named = |name: &str, format| {
        let fields = [
            "/name",
            "/units/0/name",
            "/units/0/flavour",
            "/abilities/0/name",
            "/abilities/0/description",
            "/icons/0/glyph",
        ];
        export(
            World::fixture_with(&fields.map(|field| (field, json!(name)))).judge(),
            None,
            format,
        )
    };
    for format in [Format::Html, Format::Markdown] {
        let page = named("<script>x</script>", format);
        assert!(!page.contains("<script") && page.contains("&lt;script&gt;x"));
    }
    assert!(
        named("*x*", Format::Markdown).contains(r"## \*x\*") && named("a|b", Format::Markdown).contains(r"  - a\|b")
    );
    assert!(named("1. [x](y)", Format::Markdown).contains(r"> 1\. \[x\](y)"));
    for (name, cell) in [
        ("=1+1", "'=1+1"),
        ("@x", "'@x"),
        ("1/2", "'1/2"),
        ("a,\"b\"", "a,\"b\""),
        ("../x", "../x"),
    ] {
        let table = named(name, Format::Csv);
        let row = csv::Reader::from_reader(table.as_bytes())
            .records()
            .next()
            .unwrap()
            .unwrap();
        assert_eq!([&row[1], &row[2], &row[4], &row[10]], [cell, cell, cell, "14"]);
    }
    for format in [Format::Sheet, Format::Markdown, Format::Html, Format::Csv] {
        assert!(!named("a\u{202e}\u{1b}b", format).contains(['\u{202e}', '\u{1b}']));
    }
}

#[test]
fn the_sheet_has_the_games_order_marks_fixed_fields_and_leaves_out_absent_ones() {
    let sheet = export(
        World::fixture_with(&[]).judge(),
        Some(&[Place {
            kind: Kind::Unit,
            index: 0,
        }]),
        Format::Sheet,
    );
    let lines: Vec<String> = sheet
        .lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    let expected = [
        "1 of 3. Create ability “Rollback”",
        "Slot PASSIVE",
        "Name Rollback",
        "Description Takes back one miss.",
        "Icon drum (a hint for the grid)",
        "BP cost 0 (fixed)",
        "Cooldown 0 (fixed)",
        "Grant 1 Buff MISS_ABSORBER",
        "Grant 1 Target SELF (fixed)",
        "Grant 1 Charges 1 (fixed)",
        "",
    ];
    assert_eq!(lines[2..13], expected);
    assert!(sheet.contains("3 of 3. Create unit “Archivist”") && !sheet.contains("Replica"));
}
