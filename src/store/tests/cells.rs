//! What a cell means, in each format.

use std::io::{Cursor, Read, Write};
use std::path::Path;

use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Note};
use serde_json::json;

use super::Setup;
use super::merging::UNITS_CSV;
use super::sheets::{after, assert_reported, result_of, why_refused, workbook};
use crate::export::Format::Xlsx;
use crate::model::Field;
use crate::store::Store;
use crate::store::import::Answers;
use crate::store::incoming::{IncomingFile, SheetOptions};
use crate::testing::{ROSTER, patched};

/// One sheet as LibreOffice saves it, with a merged faction, error values, a time, a comment and a hidden row.
const MARKED: [&[u8]; 3] = [
    include_bytes!("../../../tests/fixtures/sheets/marked.xlsx"),
    include_bytes!("../../../tests/fixtures/sheets/marked.xls"),
    include_bytes!("../../../tests/fixtures/sheets/marked.ods"),
];

fn archive(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        archive
            .start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn unpacked(file: &[u8]) -> Vec<(String, String)> {
    let mut archive = zip::ZipArchive::new(Cursor::new(file)).unwrap();
    let mut files = Vec::new();
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).unwrap();
        let mut text = String::new();
        part.read_to_string(&mut text).unwrap();
        files.push((part.name().unwrap().to_string(), text));
    }
    files
}

fn ods(rows: &str) -> Vec<u8> {
    let content =
        format!("<office:spreadsheet><table:table table:name=\"Crew\">{rows}</table:table></office:spreadsheet>");
    archive(&[("META-INF/manifest.xml", ""), ("content.xml", &content)])
}

fn store_with(changes: &[(&str, serde_json::Value)]) -> Store {
    let setup = Setup::new();
    setup.computer.put(setup.path(), patched(ROSTER, changes));
    setup.open()
}

#[test]
fn xlsx_xls_and_ods_give_what_the_author_saw() {
    for file in MARKED {
        let (store, problems) = after(file);
        assert_eq!(
            ["gateway", "bridge", "repeater"].map(|id| store.text_of(id, Field::Tags)),
            ["Amber", "Amber", "Teal"]
        );
        assert_eq!(
            ["gateway", "bridge", "repeater"].map(|id| store.text_of(id, Field::Flavour)),
            ["Ten\u{a0}Gb  &  more", "9:30", "AGAIN"]
        );
        assert_eq!(store.record("firewall"), Setup::new().open().record("firewall"));
        assert_eq!(
            store.text_of("gateway", Field::Notes),
            "Comment on Active: Too fast — or not?"
        );
        assert_eq!(
            problems,
            [
                "Scratch: This sheet is not read: it is hidden.",
                "Crew: Row 5 is hidden, and is read like the others.",
                "Crew, row 4, column C “Passive”: This cell holds #N/A, so it changes nothing.",
                "Crew, row 4, column F “Flavour”: This cell holds #DIV/0!, so it changes nothing.",
                "Crew, row 2, column D “Active”: This cell has a comment: “Too fast — or not?”.",
            ]
        );
    }
}

#[test]
fn an_error_in_any_cell_of_an_export_changes_nothing() {
    let store = Setup::new().open();
    let exported = store.hand_out(UNITS_CSV);
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(&exported[..]);
    let rows: Vec<csv::StringRecord> = reader.records().map(Result::unwrap).collect();
    let errors = ["#REF!", "#N/A", "#NAME?", "#BEZUG!", "Err:502", "=B2&C2"];
    for (column, error) in (0..rows[0].len()).zip(errors.iter().cycle()) {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for (index, row) in rows.iter().enumerate() {
            let cells = row
                .iter()
                .enumerate()
                .map(|(at, cell)| if (index, at) == (1, column) { error } else { cell });
            writer.write_record(cells).unwrap();
        }
        let (_, preview) = store.examine(writer.into_inner().unwrap());
        let heading = &rows[0][column];
        assert!(preview.records.is_empty(), "{heading}");
        let is_worked_out = ["Points", "Points known", "Verdict"].contains(&heading);
        assert_eq!(preview.problems.len(), usize::from(!is_worked_out), "{heading}");
    }
    let (store, problems) = after("Name,Flavour\n#NAME?,Lost.\n");
    assert_eq!(store.library().units.len(), 6);
    assert_reported(&problems, "row 2, column A “Name”: This cell holds #NAME?");
}

#[test]
fn text_that_only_looks_like_an_error_survives_an_export() {
    let store = store_with(&[
        ("/units/0/name", json!("#REF!")),
        ("/units/1/flavour", json!("Err:502")),
    ]);
    for format in [Xlsx, UNITS_CSV] {
        let (_, preview) = store.examine(store.hand_out(format));
        assert!(preview.records.is_empty() && preview.problems.is_empty());
    }
    assert_eq!(
        after("Name,Flavour\nFirewall,=\"007\"\n")
            .0
            .text_of("firewall", Field::Flavour),
        "007"
    );
}

#[test]
fn a_formula_with_no_saved_value_changes_nothing() {
    let rows = [["Name", "Flavour"], ["Firewall", ""]].map(|row| row.map(String::from).to_vec());
    let with_zero = workbook(&rows, |workbook| {
        let sheet = workbook.worksheet_from_index(0).unwrap();
        sheet.write_formula(3, 2, Formula::new("=B4")).unwrap();
    });
    let mut files = unpacked(&with_zero);
    for (_, text) in &mut files {
        *text = text.replace("</f><v>0</v>", "</f>").replace("fullCalcOnLoad", "other");
    }
    let files: Vec<(&str, &str)> = files.iter().map(|(name, text)| (&**name, &**text)).collect();
    let cell = |text| format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>");
    let in_ods = ods(&format!(
        "<table:table-row>{}{}</table:table-row><table:table-row>{}<table:table-cell table:formula=\"of:=1\"/></table:table-row>",
        cell("Name"),
        cell("Flavour"),
        cell("Firewall")
    ));
    for file in [archive(&files), with_zero, in_ods] {
        let (store, problems) = after(file);
        assert_eq!(store.text_of("firewall", Field::Flavour), "Denies by default.");
        assert_reported(&problems, "“Flavour”: This cell holds a formula with no saved value");
    }
}

#[test]
fn a_date_keeps_its_time_and_a_comment_beside_the_table_is_named() {
    let rows = [["Name", "Flavour"], ["Firewall", ""]].map(|row| row.map(String::from).to_vec());
    let (store, problems) = after(workbook(&rows, |workbook| {
        let sheet = workbook.worksheet_from_index(0).unwrap();
        let time = ExcelDateTime::parse_from_str("2026-04-05 18:15").unwrap();
        sheet
            .write_with_format(3, 2, &time, &Format::new().set_num_format("yyyy-mm-dd hh:mm"))
            .unwrap();
        sheet
            .insert_note(9, 7, &Note::new("More soon").add_author_prefix(false))
            .unwrap();
    }));
    assert_eq!(store.text_of("firewall", Field::Flavour), "2026-04-05 18:15");
    assert_eq!(
        problems,
        ["Sheet1, row 10, column H: This cell has a comment: “More soon”."]
    );
}

#[test]
fn a_stray_cell_far_away_is_read_or_refused_with_the_cause() {
    let (store, problems) = after(include_bytes!("../../../tests/fixtures/sheets/stray-cell.ods"));
    assert_eq!(store.kit_of("gateway"), "retry fast-path mutex");
    assert_reported(&problems, "Crew, row 1048576");
    let message = why_refused(include_bytes!("../../../tests/fixtures/sheets/stray-cell.xls"));
    assert!(message.contains("delete any stray cell"), "{message}");
}

#[test]
fn a_format_that_is_not_read_is_named() {
    let repeated = "<table:table-row table:number-rows-repeated=\"99999\">\
        <table:table-cell table:number-columns-repeated=\"200\"><text:p>x</text:p></table:table-cell></table:table-row>";
    for (file, cause) in [
        (archive(&[("Index/Document.iwa", "")]), "Apple Numbers"),
        (archive(&[("xl/workbook.bin", "")]), ".xlsb"),
        (archive(&[("holiday.jpg", "")]), "no workbook"),
        (
            archive(&[("META-INF/manifest.xml", "<manifest:encryption-data/>")]),
            "password",
        ),
        (
            include_bytes!("../../../tests/fixtures/sheets/locked.xls").to_vec(),
            "password",
        ),
        (ods(repeated), "limit of 128 MiB"),
        (b"<TABLE><TR><TD>Name</TD></TR></TABLE>".to_vec(), "a web page; open it"),
        (
            b"<?xml version=\"1.0\"?>\n<Workbook><Table/></Workbook>".to_vec(),
            "Excel 2003 XML",
        ),
    ] {
        let message = why_refused(file);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn an_xls_record_that_overstates_its_length_is_refused() {
    let start_of = |bytes: &[u8]| memchr::memmem::find(MARKED[1], bytes).unwrap();
    let merged_regions = start_of(b"\xE5\x00\x0A\x00") + 4;
    let first_heading_length = start_of(b"\x04\x00\x00Name");
    for at in [merged_regions, first_heading_length + 1] {
        let mut xls = MARKED[1].to_vec();
        xls[at] = 9;
        let refusal = crate::notation::sheet::workbook::read(&xls).err().unwrap();
        assert!(refusal.cause.contains("a record is cut off"), "{refusal}");
    }
}

#[test]
fn no_damaged_workbook_causes_a_panic() {
    let store = Setup::new().open();
    for mut random in crate::testing::fuzz::rounds(40) {
        let mut xls = MARKED[1].to_vec();
        let at = random.usize(512..xls.len());
        xls[at] = random.u8(..);
        let mut files = unpacked(MARKED[*crate::testing::random::one(&mut random, &[0, 2])]);
        files.retain(|(name, _)| !name.contains("style"));
        let (_, text) = files
            .iter_mut()
            .find(|(name, _)| name.contains("content") || name.contains("sheet1.xml"))
            .unwrap();
        *text = String::from_utf8_lossy(&crate::testing::fuzz::mangle(&mut random, text)).into_owned();
        let files: Vec<(&str, &str)> = files.iter().map(|(name, text)| (&**name, &**text)).collect();
        for file in [xls, archive(&files)] {
            if let Ok(incoming) = IncomingFile::parse(&store, Path::new("in"), &file) {
                incoming.examine(&store, "a sheet", &Answers::default()).unwrap();
            }
        }
    }
}

#[test]
fn quotes_that_were_typed_stay() {
    for separator in ["\t", ";"] {
        let (store, _) = after("Name|Flavour\n\"Old\" Hub|\"Hush,\" said \"Hub\"\n".replace('|', separator));
        assert_eq!(store.text_of("old-hub", Field::Name), "\"Old\" Hub");
        assert_eq!(store.text_of("old-hub", Field::Flavour), "\"Hush,\" said \"Hub\"");
    }
    let flavour_after = |sheet: &str| after(sheet).0.text_of("hub", Field::Flavour);
    assert_eq!(flavour_after("Name\tFlavour\nHub\t\"Hush.\"\n"), "\"Hush.\"");
    // These are a spreadsheet's own.
    assert_eq!(flavour_after("Name\tFlavour\nHub\t\"Hush, now.\"\n"), "Hush, now.");
    assert_eq!(flavour_after("Name\tFlavour\nHub\t\"\"\"Hush.\"\"\"\n"), "\"Hush.\"");
    assert_eq!(flavour_after("\"Name\"\t\"Flavour\"\n\"Hub\"\t\"Hush.\"\n"), "Hush.");

    let store = Setup::new().open();
    let pasted = IncomingFile::pasted(&store, "Name\tFlavour\nHub\t\"Hush, now.\"\n").unwrap();
    assert_eq!(
        &*pasted
            .examine(&store, "a sheet", &Answers::default())
            .unwrap()
            .reading
            .library
            .units[0]
            .flavour,
        "\"Hush, now.\""
    );
}

#[test]
fn a_direction_mark_is_kept_in_text_and_ignored_in_a_name() {
    let (store, _) =
        after("Name,Flavour,Active,Cooldown\n\u{200e}Firewall,קיר!\u{200f},Line Noise\u{200f},\u{200f}6\n");
    assert_eq!(store.library().units.len(), 6);
    assert_eq!(store.text_of("firewall", Field::Flavour), "קיר!\u{200f}");
    assert_eq!(store.costs(), ["5", "6"]);
}

#[test]
fn what_an_earlier_release_wrote_for_a_mark_or_a_no_break_space_is_no_edit() {
    let store = store_with(&[("/units/0/flavour", json!("a\u{a0}b\u{200f}"))]);
    let sheet = String::from_utf8(store.hand_out(UNITS_CSV)).unwrap();
    assert!(sheet.contains("a\u{a0}b\u{200f}"));
    assert!(
        store
            .examine(sheet.replace("a\u{a0}b\u{200f}", "a b\u{fffd}"))
            .1
            .records
            .is_empty()
    );
}

#[test]
fn a_code_page_is_guessed_for_the_locale_and_named_with_the_words_that_depend_on_it() {
    for (region, encoding, word) in [
        ("TR", encoding_rs::WINDOWS_1254, "Bekçi"),
        ("TR", encoding_rs::WINDOWS_1254, "Işık"),
        ("GB", encoding_rs::WINDOWS_1252, "£9"),
        ("US", encoding_rs::WINDOWS_1252, "Naïvely"),
        ("é.", encoding_rs::WINDOWS_1251, "Сторожевая"),
    ] {
        let mut setup = Setup::new();
        setup.home.region = Some(region.into());
        let mut store = setup.open();
        let preview = store.import(encoding.encode(&format!("Name,Flavour\nHub,{word}\n")).0);
        assert_eq!(store.text_of("hub", Field::Flavour), word);
        let expected = format!("guessed to be {}, which gives “{word}”", encoding.name());
        assert!(
            preview.problems[0].message.contains(&expected),
            "{:?}",
            preview.problems
        );
    }
    assert_eq!(after("Name,Flavour\nHub,Işık\n").1, [""; 0]);
}

#[test]
fn an_encoding_that_is_given_is_no_guess() {
    let store = Setup::new().open();
    let read_as = |encoding| {
        let options = SheetOptions {
            encoding: Some(encoding),
            ..SheetOptions::default()
        };
        IncomingFile::parse_with(&store, Path::new("in"), b"Name,Flavour\nHub,I\xFE\xFDk\n", options)
    };
    let reading = read_as(encoding_rs::WINDOWS_1254)
        .unwrap()
        .examine(&store, "a sheet", &Answers::default())
        .unwrap()
        .reading;
    assert_eq!(
        (&*reading.library.units[0].flavour, reading.problems.len()),
        ("Işık", 0)
    );
    assert!(
        read_as(encoding_rs::UTF_8)
            .err()
            .unwrap()
            .to_string()
            .contains("not in the encoding UTF-8")
    );
}

#[test]
fn an_export_hides_no_column_and_has_notes_and_ideas_only_in_their_own_cells() {
    let store = store_with(&[
        ("/units/0/notes", json!(" own-secret ")),
        ("/units/0/old_notes", json!(["old-secret"])),
        ("/units/0/colour", json!("red")),
        ("/units/1/idea", json!(true)),
        ("/units/1/plan", json!("idea-secret")),
        ("/abilities/2/notes", json!({"odd": "shape-secret"})),
    ]);
    let files = unpacked(&store.hand_out(Xlsx));
    for (name, text) in &files {
        assert!(!name.contains("worksheets") || !text.contains("hidden"), "{name}");
    }
    let in_workbook: String = files.into_iter().map(|(_, text)| text).collect();
    for text in [in_workbook, String::from_utf8(store.hand_out(UNITS_CSV)).unwrap()] {
        assert_eq!(
            (text.matches("own-secret").count(), text.matches("secret").count()),
            (1, 1)
        );
        assert!(text.contains("colour"));
    }
}

#[test]
fn a_name_that_looks_like_a_number_is_text_in_its_dropdown() {
    for name in ["Infinity", "NaN", "007", "TRUE"] {
        let store = store_with(&[("/abilities/0/name", json!(name))]);
        let file = store.hand_out(Xlsx);
        for (_, text) in unpacked(&file) {
            assert!(
                !text.contains(&format!("<v>{name}</v>")) && !text.contains("t=\"b\""),
                "{name}"
            );
        }
        let mut workbook: calamine::Xlsx<_> = calamine::Reader::new(Cursor::new(&file)).unwrap();
        let lists = calamine::Reader::worksheet_range(&mut workbook, "Dropdowns").unwrap();
        assert!(lists.used_cells().any(|(.., cell)| *cell == name));
    }
}

#[test]
fn a_no_break_space_still_parts_words() {
    let sheet = "Name,Slot,Effect,BP,CD\nLine Noise,Active,velocity self 1t,3 BP,3\n";
    assert_eq!(result_of(sheet.replace(' ', "\u{a0}")), result_of(sheet));
}
