use fastrand::Rng;
use proptest::prelude::*;
use serde_json::json;

use super::Format;
use super::csv::Table;
use super::players::{self, Layout, Paper};
use crate::model::{Kind, Library, Place, Record};
use crate::notation::json::ParseError;
use crate::notation::{self, code};
use crate::roster::change::merge::extract;
use crate::roster::change::merge::{OnConflict, merge};
use crate::rules::Judge;
use crate::testing::{World, clash_it, random, seeded};

const FROZEN_CODE: &str = include_str!("../../tests/fixtures/code-format-1.txt");

const FIRST_UNIT: Place = Place {
    kind: Kind::Unit,
    index: 0,
};

fn records(library: &Library) -> Vec<Record> {
    library.places().map(|place| library.record(place)).collect()
}

/// Each unit in Markdown, which shows its abilities but no id.
fn unit_cards(world: &World) -> Vec<String> {
    let mut cards = Vec::new();
    for place in world.library.places_of(Kind::Unit) {
        cards.push(export(world.judge(), Some(&[place]), Format::Markdown));
    }
    cards
}

fn export(judge: Judge, chosen: Option<&[Place]>, format: Format) -> String {
    String::from_utf8(super::export(judge, chosen, &extract(judge, chosen), format).unwrap()).unwrap()
}

fn read(text: &str) -> Result<Library, ParseError> {
    if text.starts_with('{') {
        notation::library::parse(text.as_bytes())
    } else {
        code::read(text)
    }
}

fn why_refused(text: &str) -> String {
    code::read(text).unwrap_err().cause
}

/// The fixture, exported with this name in each kind of free text.
fn export_named(name: &str, format: Format) -> String {
    let pointers = [
        "/name",
        "/units/0/name",
        "/units/0/flavour",
        "/abilities/0/name",
        "/abilities/0/description",
        "/icons/0/glyph",
    ];
    let world = World::fixture_with(&pointers.map(|pointer| (pointer, json!(name))));
    export(world.judge(), None, format)
}

fn single_spaced(line: &str) -> String {
    line.split_whitespace().collect::<Vec<_>>().join(" ")
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn export_then_import_gives_equal_records_and_a_repeat_adds_nothing(seed: u64) {
        let world = World::new(clash_it(), random::library(&mut Rng::with_seed(seed)));
        for format in [Format::Json, Format::Code] {
            let text = export(world.judge(), None, format);
            let arrived = read(&text).unwrap();
            let mut target = World::empty().library;
            for _ in 0..2 {
                let outcome = merge(&world.rules, &mut target, &arrived, &|_| None).unwrap();
                prop_assert!(outcome.conflicts.is_empty());
                prop_assert_eq!(records(&target), records(&world.library));
            }
        }
    }

    #[test]
    fn renaming_keeps_both_versions_whole_and_a_repeat_adds_nothing(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let ours = random::library(random);
        let theirs = World::new(clash_it(), random::library(random));
        let mut target = ours.clone();
        merge(&theirs.rules, &mut target, &theirs.library, &|_| Some(OnConflict::Rename)).unwrap();
        for record in records(&ours) {
            prop_assert!(target.find(&record).is_some());
        }
        let merged = World::new(clash_it(), target.clone());
        let merged_cards = unit_cards(&merged);
        for card in unit_cards(&theirs) {
            prop_assert!(merged_cards.contains(&card));
        }

        merge(&theirs.rules, &mut target, &theirs.library, &|_| Some(OnConflict::Rename)).unwrap();
        prop_assert_eq!(target, merged.library);
    }

    #[test]
    fn a_cut_off_or_altered_code_is_refused(index in 0usize..400, letter in "[A-Za-z0-9+/.]") {
        let text = export(World::example().judge(), None, Format::Code);
        prop_assert!(code::read(&text[..index]).is_err());
        prop_assert!(code::read(&text[..text.len() - 2 - index]).is_err());

        let mut altered = text.clone();
        altered.replace_range(index..=index, &letter);
        prop_assert_eq!(code::read(&altered).is_ok(), altered == text);
    }
}

#[test]
fn one_unit_takes_just_what_it_needs() {
    let world = World::fixture_with(&[("/options/banned", json!(["replica"]))]);
    let text = export(world.judge(), Some(&[FIRST_UNIT]), Format::Json);
    let part = World::parse(&text);
    let ids: Vec<&str> = part.library.places().map(|place| &**part.library.id(place)).collect();
    assert_eq!(ids, ["archivist", "rollback", "full-scan", "drop-table", "drum"]);
    assert_eq!(part.findings(), [""; 0]);
}

#[test]
fn the_frozen_code_reads_however_a_chat_wraps_it() {
    let frozen = FROZEN_CODE.trim();
    let rows: Vec<&str> = frozen
        .as_bytes()
        .chunks(37)
        .map(|row| str::from_utf8(row).unwrap())
        .collect();
    let expected = records(&World::fixture_with(&[]).library);
    let wrappings = [
        format!("  {frozen} "),
        rows.join("\r\n"),
        format!("```text\n{}\n```", rows.join("\n")),
        format!("My picks1. Try:\n> {}\nthanks", rows.join("\n> ")),
    ];
    for text in wrappings {
        let arrived = read(&text).unwrap();
        assert_eq!(records(&arrived), expected);
    }
}

#[test]
fn a_refused_code_says_why() {
    let frozen = FROZEN_CODE.trim();
    assert!(why_refused(&frozen[..99]).contains("cut off"));
    assert!(why_refused(&frozen.replacen("ks1", "ks2", 1)).contains("newer"));
    assert!(why_refused(&format!("{frozen} {frozen}")).contains("several"));
}

#[test]
fn a_code_that_inflates_past_the_limit_is_refused() {
    let too_large = vec![b' '; (64 << 20) + 1];
    assert!(why_refused(&code::pack(&too_large)).contains("limit of 64 MiB"));
}

#[test]
fn names_stay_text_in_a_page() {
    for format in [Format::Html, Format::Markdown] {
        let page = export_named("<script>x</script>", format);
        assert!(!page.contains("<script"));
        assert!(page.contains("&lt;script&gt;x"));
    }
    assert!(export_named("*x*", Format::Markdown).contains(r"## \*x\*"));
    assert!(export_named("Cut & Paste", Format::Markdown).contains("## Cut & Paste"));
    assert!(export_named("&copy;", Format::Markdown).contains(r"## \&copy;"));
    assert!(export_named("a|b", Format::Markdown).contains(r"  - a\|b"));
    assert!(export_named("1. [x](y)", Format::Markdown).contains(r"> 1\. \[x\](y)"));
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    let cases = [
        ("=1+1", "'=1+1"),
        ("@x", "'@x"),
        ("1/2", "'1/2"),
        ("a,\"b\"", "a,\"b\""),
        ("../x", "../x"),
        ("Bob;=1+1;", "Bob;'=1+1;"),
        ("TRUE", "'TRUE"),
        ("May 5", "'May 5"),
        ("'=x", "''=x"),
        ("'Tis May", "'Tis May"),
    ];
    for (name, cell) in cases {
        let table = export_named(name, Format::Csv(Table::Units));
        let mut reader = csv::Reader::from_reader(table.as_bytes());
        let row = reader.records().next().unwrap().unwrap();
        assert_eq!([&row[1], &row[2], &row[10], &row[7]], [cell, cell, cell, "14"]);
        assert_eq!(notation::sheet::guard::remove(cell), name);
    }
}

#[test]
fn no_export_passes_on_a_control_character() {
    for format in [Format::Sheet, Format::Markdown, Format::Html, Format::Csv(Table::Units)] {
        let text = export_named("a\u{202e}\u{1b}b", format);
        assert!(!text.contains(['\u{202e}', '\u{1b}']));
    }
}

#[test]
fn the_sheet_has_the_games_order_marks_fixed_fields_and_leaves_out_absent_ones() {
    let world = World::fixture_with(&[]);
    let sheet = export(world.judge(), Some(&[FIRST_UNIT]), Format::Sheet);
    let lines: Vec<String> = sheet.lines().map(single_spaced).collect();
    let expected = [
        "1 of 3. Create ability “Rollback”",
        "On the dimension's UNITS tab, press + COMPOSE ABILITY.",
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
    assert!(lines[1].ends_with("tagged for units and abilities: “drum”."));
    assert_eq!(lines[3..15], expected);
    assert!(sheet.contains("3 of 3. Create unit “Archivist”"));
    assert!(!sheet.contains("Replica"));
}

#[test]
fn a_handout_has_what_players_need_and_nothing_of_the_designers() {
    let example = crate::testing::patched(
        notation::library::EXAMPLE,
        &[
            ("/glossary", json!({"RECON": "<b>Sees</b> far."})),
            ("/options/budget", json!(12)),
        ],
    );
    let world = World::parse(&example);
    for layout in [Layout::Markdown, Layout::Reference(None), Layout::Cards(Paper::Letter)] {
        let page = players::document(world.judge(), None, layout, &["red".into()]).unwrap();
        let body = page.rsplit("</style>").next().unwrap();
        for wanted in [
            "Red",
            "Firewall",
            "5 BP · cooldown 4",
            "damages every enemy nearby",
            "(example)",
            "&lt;b&gt;Sees",
        ] {
            assert!(body.contains(wanted), "{layout:?} lacks {wanted}");
        }
        for unwanted in [
            "blue",
            "area-damage",
            "too cheap",
            "Load Balancer",
            "oints",
            "legal",
            "budget",
            "4+1",
            "href",
            "src=",
        ] {
            assert!(!body.contains(unwanted), "{layout:?} has {unwanted}");
        }
    }
    assert!(players::warning(world.judge(), None, &[]).unwrap().contains("Flooder"));
    assert!(players::document(world.judge(), None, Layout::Markdown, &["bleu".into()]).is_err());
}

#[test]
fn the_designer_is_told_of_a_faction_without_a_heading() {
    let tags = [("/units/0/tags", json!(["blue", "green"]))];
    let world = World::parse(&crate::testing::patched(notation::library::EXAMPLE, &tags));
    let warning = |factions: [&str; 2]| players::warning(world.judge(), None, &factions.map(String::from));
    assert!(warning(["blue", "green"]).unwrap().contains("“green” gets no heading"));
    assert!(!warning(["green", "blue"]).unwrap().contains("no heading"));
}

#[test]
fn a_picture_has_the_hexes_that_an_ability_reaches() {
    let page = players::document(
        World::example().judge(),
        Some(&[FIRST_UNIT]),
        Layout::Reference(None),
        &[],
    )
    .unwrap();
    let reached = page
        .split("class=\"reached\"")
        .skip(1)
        .map(|rest| rest.split('>').next().unwrap().matches('M').count());
    assert_eq!(reached.collect::<Vec<_>>(), [1, 6, 6]);
}

#[test]
fn the_workbook_has_each_units_points_and_abilities_as_formulas_with_their_results() {
    use calamine::{Reader, Xlsx};

    let world = World::fixture_with(&[("/options/budget", json!(13))]);
    let file = super::export(world.judge(), None, &extract(world.judge(), None), Format::Xlsx).unwrap();
    let mut workbook = Xlsx::new(std::io::Cursor::new(file)).unwrap();
    let values = workbook.worksheet_range("Units").unwrap();
    let shown = [4, 5, 6].map(|column| values.get_value((1, column)).unwrap().to_string());
    let lines = "Passive: Miss absorber on self, charges 1\n\
                 Active: Question tier on enemies, radius 1, duration 2, charges 2; BP cost 4; cooldown 3\n\
                 Ultimate: ";
    assert_eq!(shown, ["14", "over by 1", lines]);

    let formulas = workbook.worksheet_formula("Units").unwrap();
    let in_a_spare_row = formulas.get_value((2, 4)).unwrap();
    assert!(
        in_a_spare_row.contains("$D3") && in_a_spare_row.contains("Platform!"),
        "{in_a_spare_row}"
    );
}
