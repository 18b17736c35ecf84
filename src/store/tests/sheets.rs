//! Spreadsheets on their way in.

use std::io::Write;
use std::path::Path;

use rust_xlsxwriter::{Format, Workbook};

use super::Setup;
use crate::model::{Field, Library, Record, Verdict};
use crate::notation::sheet::workbook::MOST_UNPACKED_BYTES;
use crate::notation::sheet::{MOST_ROWS, value};
use crate::roster::view::form;
use crate::roster::view::preview::{Extent, Preview};
use crate::rules::describe;
use crate::store::Store;
use crate::store::incoming::IncomingFile;

const CREW: &str = include_str!("../../../tests/fixtures/crew.csv");

impl Store {
    pub(super) fn text_of(&self, id: &str, field: Field) -> String {
        field.text(&self.record(id))
    }

    fn grants_of(&self, id: &str) -> String {
        let Record::Ability(ability) = self.record(id) else {
            panic!("{id} is not composed")
        };
        describe::grants(self.rules(), &ability).join("; ")
    }

    pub(super) fn kit_of(&self, id: &str) -> String {
        let Record::Unit(unit) = self.record(id) else {
            panic!("{id} is no unit")
        };
        unit.slots.ids().collect::<Vec<_>>().join(" ")
    }

    pub(super) fn verdict_of(&self, id: &str) -> Verdict {
        self.judge().verdict(self.judge().place(id).unwrap())
    }
}

pub(super) fn after(sheet: impl AsRef<[u8]>) -> (Store, Vec<String>) {
    let setup = Setup::new();
    let mut store = setup.open();
    let Preview { problems, .. } = store.import_taking_theirs(sheet);
    (store, problems.iter().map(ToString::to_string).collect())
}

pub(super) fn result_of(sheet: impl AsRef<[u8]>) -> Library {
    after(sheet).0.library().clone()
}

pub(super) fn why_refused(file: impl AsRef<[u8]>) -> String {
    IncomingFile::parse(&Setup::new().open(), Path::new("in"), file.as_ref())
        .err()
        .unwrap()
        .to_string()
}

#[track_caller]
pub(super) fn assert_reported(problems: &[String], text: &str) {
    assert!(
        problems.iter().any(|problem| problem.contains(text)),
        "{text}: {problems:#?}"
    );
}

fn crew_rows() -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(CREW.as_bytes());
    reader
        .records()
        .map(|row| row.unwrap().iter().map(String::from).collect())
        .collect()
}

fn delimited(rows: &[Vec<String>], separator: u8) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(separator)
        .flexible(true)
        .from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).unwrap();
    }
    writer.into_inner().unwrap()
}

pub(super) fn workbook(rows: &[Vec<String>], finish: impl Fn(&mut Workbook)) -> Vec<u8> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    for (row, cells) in (2..).zip(rows) {
        for (column, cell) in (1..).zip(cells) {
            match cell.parse::<f64>() {
                Ok(number) => sheet.write_number(row, column, number).unwrap(),
                Err(_) => sheet.write_string(row, column, cell).unwrap(),
            };
        }
    }
    finish(&mut workbook);
    workbook.save_to_buffer().unwrap()
}

#[test]
fn a_jotted_roster_arrives_as_it_was_meant() {
    let (store, problems) = after(CREW);
    assert_eq!(store.kit_of("café-router"), "checksum handshake outage");
    assert_eq!(store.text_of("café-router", Field::Tags), "Green");
    assert_eq!(store.text_of("café-router", Field::Notes), "front line");
    assert_eq!(
        store.text_of("outage", Field::Description),
        "Deadlock on enemies within 1 hex for 2 turns."
    );
    assert_eq!(
        store.grants_of("jam"),
        "Question tier +1 on enemies within 1 hex for 2 turns, 2 charges"
    );
    // The row below describes Heartbeat.
    assert_eq!(store.kit_of("relay"), "heartbeat fast-path mystery-box");
    assert_eq!(store.grants_of("heartbeat"), "Miss absorber on self, 1 charge");
    assert_eq!(
        ["café-router", "relay", "sniffer", "tunnel"].map(|id| store.verdict_of(id)),
        [Verdict::Legal, Verdict::Unchecked, Verdict::Legal, Verdict::Illegal]
    );
    assert!(store.record("sandbox").is_idea());
    assert!(
        problems[0].starts_with("row 3, column I “Ultimate”: “Mystery Box” is known nowhere"),
        "{problems:?}"
    );
    let flagged = "row 5, column F “Active effect”: Wrap arrives flagged. On an Active, Resilience targets only self.";
    assert!(problems.iter().any(|problem| problem == flagged), "{problems:?}");

    let Record::Ability(wrap) = store.record("wrap") else {
        panic!()
    };
    let fix = Record::Ability(store.judge().ability_fixes(&wrap).remove(0));
    let changes = form::between(store.judge(), &store.record("wrap"), &fix);
    assert!(
        changes
            .iter()
            .any(|change| change.to_string() == "Grant 1 Target: ALLIES → SELF")
    );
}

#[test]
fn every_way_of_saving_it_gives_the_same() {
    let rows = crew_rows();
    let reversed: Vec<Vec<String>> = rows.iter().map(|row| row.iter().rev().cloned().collect()).collect();
    let utf_16: Vec<u8> = format!("\u{feff}{CREW}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let other_words = "Unit,FLAVOR,passive ability,Passive Effect,Active,active_effect,BP cost,CD (turns),Ult,Ult effect,Team,Comments";
    let two_rows =
        ",,Passive,,Active,,,,Ultimate,,,\nName,Flavour,Name,Effect,Name,Effect,BP,Cooldown,Name,Effect,Faction,Notes";
    let with_headings = |headings: &str| CREW.replacen(CREW.lines().next().unwrap(), headings, 1).into_bytes();
    let forms = [
        delimited(&rows, b';'),
        delimited(&rows, b'\t'),
        delimited(&reversed, b','),
        encoding_rs::WINDOWS_1252.encode(CREW).0.into_owned(),
        utf_16,
        format!(
            "sep=,\r\nOur crew, draft 2\r\n\r\n,,,\r\n{}",
            CREW.replace('\n', "\r\n\r\n")
        )
        .into_bytes(),
        format!("{CREW}Total,,,,,,13,15\n").into_bytes(),
        with_headings(other_words),
        with_headings(two_rows),
        CREW.replace(",4,5,", ",4.0,\"5,0\",")
            .replace(",6,7,", ", 6 BP ,7 turns,")
            .into_bytes(),
        workbook(&rows, |_| {}),
    ];
    let expected = result_of(CREW);
    for (index, form) in forms.iter().enumerate() {
        assert_eq!(result_of(form), expected, "form {index}");
    }
}

#[test]
fn a_merged_cell_holds_for_each_of_its_rows_and_another_sheet_is_named() {
    let file = workbook(&crew_rows(), |workbook| {
        let sheet = workbook.worksheet_from_index(0).unwrap();
        sheet.merge_range(3, 11, 4, 11, "Green", &Format::new()).unwrap();
        workbook
            .add_worksheet()
            .set_name("Lunch")
            .unwrap()
            .write(0, 0, "Soup")
            .unwrap();
    });
    let (store, problems) = after(file);
    assert_eq!(*store.library(), result_of(CREW));
    assert!(problems[0].starts_with("Lunch: This sheet is not read"), "{problems:?}");
    assert!(problems[1].starts_with("Sheet1, row 5, column J"), "{problems:?}");
}

#[test]
fn a_row_for_each_ability_may_give_each_field_a_column_and_name_its_unit() {
    let (store, problems) = after(
        "Unit,Ability,Slot,Buff,Target,Radius,Duration,Buff 2,Target 2,Duration 2,BP,CD,Surcharge\n\
         Hub,Retry,,,,,,,,,,,\n\
         Hub,Flood,active,tier,enemy,,2 turns,recon,self,1,4,4,\n\
         Hub,Reboot,ult,,,,,,,,,,2\n",
    );
    assert_eq!(problems, [""; 0]);
    assert_eq!(store.kit_of("hub"), "retry flood reboot");
    assert_eq!(
        store.grants_of("flood"),
        "Question tier +1 on enemies within 1 hex for 2 turns; Recon on self for 1 turn"
    );
    assert_eq!(store.text_of("reboot", Field::Surcharge), "2");
    assert_eq!(store.verdict_of("hub"), Verdict::Legal);
}

#[test]
fn a_row_finds_its_record_and_an_absent_column_or_row_changes_nothing() {
    let mut expected = Setup::new().open().library().clone();
    expected.abilities[3].cooldown = Some(9);
    for sheet in [
        "Name,Cooldown,Notes\nLINE  noise,9,\n",
        "Id,CD\nline-noise,9\n",
        "ID,Name,CD\n1,Line Noise,9\n",
    ] {
        assert_eq!(result_of(sheet).abilities, expected.abilities, "{sheet}");
        assert_eq!(result_of(sheet).units, expected.units);
    }
    let (store, _) = after("Name,Duration\nLine Noise,1\n");
    assert_eq!(
        store.grants_of("line-noise"),
        "Question tier +1 on enemies within 1 hex for 1 turn"
    );
}

#[test]
fn nothing_is_guessed_or_dropped_in_silence() {
    let (store, problems) = after(
        "Name,Active,Active effect,BP,Cooldwn,Ultimate\n\
         One,Gap,velocity 2t,4,3,Mutx\n\
         Two,Garble,speed up,4.5,3,Mutex\n\
         Three,Gap,velocity self 1t,4,3,Mutex\n\
         ,Fast Path,,,,\n",
    );
    assert_eq!(store.text_of("gap", Field::Notes), "From the sheet: velocity 2t");
    assert_eq!(
        store.text_of("garble", Field::Notes),
        "From the sheet: 4.5\nFrom the sheet: speed up"
    );
    assert_eq!(["gap", "garble"].map(|id| store.verdict_of(id)), [Verdict::Illegal; 2]);
    for expected in [
        "column E “Cooldwn”: This column is not read. Did you mean “Cooldown”?",
        "row 2, column C “Active effect”: VELOCITY needs a target.",
        "row 2, column F “Ultimate”: “Mutx” is new. Did you mean “Mutex”?",
        "row 3, column D “BP”: “4.5” is not a whole number.",
        "row 4, column C “Active effect”: Row 2 has “velocity 2t” for “Gap”",
        "row 5, column A “Name”: This row has no name",
    ] {
        assert_reported(&problems, expected);
    }
}

#[test]
fn text_that_cannot_be_read_leaves_an_ability_as_it_is() {
    let (store, _) = after("Name,Effect\nLine Noise,very loud\n");
    assert_eq!(
        store.grants_of("line-noise"),
        Setup::new().open().grants_of("line-noise")
    );
    assert_eq!(store.text_of("line-noise", Field::Notes), "From the sheet: very loud");
}

#[test]
fn the_first_csv_columns_alone_give_a_unit() {
    let (store, _) = after(
        "Id,Name,Flavour,Look,Passive,Passive details,Active,Active details,Ultimate,Ultimate details,Points,Points known,Verdict\n\
         old,Old,,tower,Retry,\"Miss absorber on self, 1 charge\",Zoom,Velocity on self for 1 turn; 2 BP · cooldown 3; Tags: quick,\
         Big (example),\"Made-up platform ability, not the game's; Tags: loud\",12,no,unchecked\n",
    );
    assert_eq!(store.kit_of("old"), "retry zoom big");
    assert_eq!(
        [Field::Cooldown, Field::Tags].map(|field| store.text_of("zoom", field)),
        ["3", "quick"]
    );
    assert!(matches!(store.record("big"), Record::Platform(platform) if platform.example && platform.tags == ["loud"]));
}

#[test]
fn a_number_is_whole_or_refused() {
    for text in ["4", "4.0", "4,00", "4 BP", "+4", "x4", "４", "4turns", "4.00E+00"] {
        assert_eq!(value::number(text), Ok(Some(4)), "{text}");
    }
    for text in [
        "4.5",
        "4 or 5",
        "4,000",
        "4k",
        "four-ish",
        "2026-04-05",
        "99999999999999999999",
    ] {
        assert!(value::number(text).is_err(), "{text}");
    }
}

#[test]
fn what_is_no_roster_or_too_large_is_refused_with_the_cause() {
    let mut bomb = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let quickly = zip::write::SimpleFileOptions::default().compression_level(Some(1));
    bomb.start_file("xl/sharedStrings.xml", quickly).unwrap();
    for _ in 0..=MOST_UNPACKED_BYTES >> 20 {
        bomb.write_all(&[0; 1 << 20]).unwrap();
    }
    let far_cell = |workbook: &mut Workbook| {
        workbook
            .worksheet_from_index(0)
            .unwrap()
            .write(1_000_000, 16_000, "x")
            .unwrap();
    };
    for (file, cause) in [
        (
            b"Date,Amount\n1,2\n".to_vec(),
            "no row of headings has a column “Name”; row 1 has “Date” and “Amount”",
        ),
        (
            b"Name,Email,Active\nAda,a@b,yes\n".to_vec(),
            "it has columns such as “Email”",
        ),
        (
            b"Name,Notes\nOne,\"open\nTwo,x\nThree,y\n".to_vec(),
            "row 2 opens a quote",
        ),
        (b"%PDF-1.7\n\0\x01".to_vec(), "NUL"),
        (workbook(&crew_rows(), |_| {})[..900].to_vec(), "damaged"),
        (workbook(&crew_rows(), far_cell), "limit of 256 columns"),
        (
            format!("Name\n{}", "a\n".repeat(MOST_ROWS + 1)).into_bytes(),
            "limit of 100000 rows",
        ),
        (bomb.finish().unwrap().into_inner(), "limit of 128 MiB"),
    ] {
        let message = why_refused(file);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn no_damaged_sheet_causes_a_panic() {
    let setup = Setup::new();
    let store = setup.open();
    let exported = String::from_utf8(store.hand_out(super::merging::UNITS_CSV)).unwrap();
    let mut previewed = 0;
    for mut random in crate::testing::fuzz::rounds(150) {
        for text in [CREW, &exported] {
            let file = crate::testing::fuzz::mangle(&mut random, text);
            if let Ok(incoming) = IncomingFile::parse(&store, Path::new("in.csv"), &file) {
                previewed += usize::from(
                    incoming
                        .examine(&store, "in", &Default::default())
                        .unwrap()
                        .preview(&store, incoming.tables(), Extent::All)
                        .is_ok(),
                );
            }
        }
    }
    assert!(previewed > 150, "{previewed}");
}

#[test]
fn a_unit_may_be_named_once_above_its_abilities() {
    let (store, problems) = after(
        "Unit,Slot,Ability,Effect,Turns,BP,CD\nOracle,P,Sight,recon\n,A,Hint,clarity self,1,3,3\n,U,Freeze,deadlock all enemies 1t\n,P,Spare,resilience\n",
    );
    assert_eq!(problems, [""; 0]);
    assert_eq!(store.kit_of("oracle"), "sight hint freeze");
    assert_eq!(store.verdict_of("oracle"), Verdict::Legal);
}

#[test]
fn a_slots_cell_may_hold_the_effect_and_a_skill_is_the_slot_that_is_left() {
    let (store, _) = after(
        "Hero,Passive,Skill,What it does,Cost,CD,Ult\nTank,Plate: resilience,Shove,velocity self 1t,3,3,deadlock 1 turn\n",
    );
    assert_eq!(store.kit_of("tank"), "plate shove tank-ultimate");
    assert_eq!(store.verdict_of("tank"), Verdict::Legal);
}
