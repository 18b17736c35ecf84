//! Handing work out, and taking it back with both sides' edits.

use std::path::Path;

use fastrand::Rng;
use proptest::prelude::*;
use serde_json::json;

use super::{Setup, commit};
use crate::export::Format;
use crate::export::csv::Table;
use crate::model::{Field, Library, Record, Value};
use crate::notation::json;
use crate::roster::change::merge::plan::Side;
use crate::roster::view::preview::{Extent, Preview};
use crate::rules::describe;
use crate::store::Store;
use crate::store::import::{Answers, Import};
use crate::store::incoming::IncomingFile;
use crate::store::log::Limits;
use crate::store::outgoing::Outgoing;
use crate::testing::{patched, random, seeded};

pub const UNITS_CSV: Format = Format::Csv(Table::Units);
pub const ABILITIES_CSV: Format = Format::Csv(Table::Abilities);

impl Store {
    pub(super) fn hand_out(&self, format: Format) -> Vec<u8> {
        let outgoing = Outgoing::of(self, None, format, None).unwrap();
        assert_eq!(outgoing.note_sent(self), None);
        outgoing.bytes
    }

    pub(super) fn examine(&self, file: impl AsRef<[u8]>) -> (Import, Preview) {
        self.examine_with(file, &Answers::default())
    }

    pub(super) fn examine_with(&self, file: impl AsRef<[u8]>, answers: &Answers) -> (Import, Preview) {
        let incoming = IncomingFile::parse(self, Path::new("in"), file.as_ref()).unwrap();
        let import = incoming.examine(self, "in", answers).unwrap();
        let preview = import.preview(self, incoming.tables(), Extent::All).unwrap();
        (import, preview)
    }

    pub(super) fn carry_out(&mut self, import: &Import) {
        let (merged, transaction) = self.prepare(|judge, library| import.carry_out(judge, library)).unwrap();
        let step = transaction.commit().unwrap().step;
        assert_eq!(import.note_received(self, step, &merged.new_ids), None);
    }

    /// Wherever there is a choice.
    pub(super) fn import_taking_theirs(&mut self, file: impl AsRef<[u8]>) -> Preview {
        let (mut import, preview) = self.examine(file);
        import.plan.prefer(Side::Theirs);
        self.carry_out(&import);
        preview
    }

    /// It must need no choice.
    #[track_caller]
    pub(super) fn import(&mut self, file: impl AsRef<[u8]>) -> Preview {
        let (import, preview) = self.examine(file);
        assert_eq!(
            import.plan.open_choices(),
            0,
            "{:#?}",
            crate::export::preview::lines(&preview)
        );
        self.carry_out(&import);
        preview
    }

    pub(super) fn set(&mut self, id: &str, field: Field, value: Value) {
        let place = self.judge().place(id).unwrap();
        let mut record = self.record(id);
        field.set(&mut record, value);
        self.change(|library| {
            library.put(Some(place.index), record);
        });
    }

    pub(super) fn set_number(&mut self, field: Field, number: i64) {
        self.set("line-noise", field, Value::Number(Some(number)));
    }

    /// Line Noise's BP cost and cooldown, which start as 5 and 4.
    pub(super) fn costs(&self) -> [String; 2] {
        [Field::BpCost, Field::Cooldown].map(|field| field.text(&self.record("line-noise")))
    }
}

fn setup_with(library: &Library) -> Setup {
    let setup = Setup::new();
    setup.computer.put(setup.path(), json::pretty(library));
    setup
}

pub(super) fn empty_setup() -> Setup {
    setup_with(&Library::new("Theirs", "clash-it"))
}

fn records(library: &Library) -> Vec<Record> {
    let mut records: Vec<Record> = library.places().map(|place| library.record(place)).collect();
    records.sort_by_key(|record| record.id().to_string());
    records
}

/// Its rows, headings first.
pub(super) fn table_of(csv: &[u8]) -> Vec<Vec<String>> {
    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(csv);
    let cells = |row: csv::Result<csv::StringRecord>| row.unwrap().iter().map(String::from).collect();
    reader.into_records().map(cells).collect()
}

pub(super) fn text_of(rows: &[Vec<String>]) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).unwrap();
    }
    writer.into_inner().unwrap()
}

/// The table with one cell changed, in the first row that holds `key`.
pub(super) fn with_cell(table: &[u8], key: &str, heading: &str, value: &str) -> Vec<u8> {
    let mut rows = table_of(table);
    let column = rows[0].iter().position(|other| other == heading).unwrap();
    let row = rows.iter_mut().find(|row| row.iter().any(|cell| cell == key)).unwrap();
    row[column] = value.into();
    text_of(&rows)
}

/// With what a cell cannot hold, what a spreadsheet would convert, and what is illegal.
fn awkward_library(random: &mut Rng) -> Library {
    const TEXTS: [&str; 9] = [
        "",
        "TRUE",
        "May 5",
        "a;=1;",
        "'=x",
        " padded ",
        "two\r\nlines",
        "-",
        "a\u{202e}b",
    ];
    let mut library = random::library(random);
    for place in library.places().collect::<Vec<_>>() {
        let mut record = library.record(place);
        Field::Notes.set_text(&mut record, TEXTS[random.usize(..TEXTS.len())]);
        match (random.u8(..12), &mut record) {
            (0, record) => drop(record.extra_mut().insert("mine".into(), json!({"a": [1, ";"]}))),
            (1, Record::Unit(unit)) => unit.set_idea(true),
            (2, Record::Unit(unit)) => unit.slots.set("active", Some("gone")),
            (3, Record::Unit(unit)) => unit.slots.set("passive", None),
            (1, Record::Ability(ability)) => ability.grants[0].buff = "HASTE".into(),
            (2, Record::Ability(ability)) => ability.grants[0].duration = Some(77),
            (3, Record::Ability(ability)) => ability.cooldown = None,
            (1, Record::Platform(platform)) => platform.example = true,
            (4, record @ Record::Unit(_)) => Field::Tags.set(record, Value::List(vec!["a, b".into(), "c".into()])),
            (5..10, record) => *record.name_mut() = format!("{} {}", random::one(random, &TEXTS), record.id()).into(),
            _ => {}
        }
        library.put(Some(place.index), record);
    }
    library
}

/// Changes one field in a way that `author` alone would, and returns the new value.
fn edit(store: &mut Store, id: &str, field: Field, author: &str) -> Value {
    let value = match field.get(&store.record(id)).unwrap() {
        Value::Number(number) => Value::Number(Some(number.unwrap_or(0) + author.len() as i64)),
        Value::Text(_) => Value::Text(format!("By {author} for {id}").into()),
        Value::List(_) => Value::List(vec![author.into()]),
        Value::Flag(flag) => Value::Flag(!flag),
    };
    store.set(id, field, value.clone());
    value
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn export_then_import_changes_nothing_in_the_source_and_rebuilds_it_elsewhere(seed: u64) {
        let setup = setup_with(&awkward_library(&mut Rng::with_seed(seed)));
        let mut store = setup.open();
        let before = setup.bytes();
        for formats in [&[Format::Xlsx][..], &[ABILITIES_CSV, UNITS_CSV], &[UNITS_CSV, ABILITIES_CSV]] {
            let other_desk = empty_setup();
            let mut other = other_desk.open();
            for format in formats {
                let file = store.hand_out(*format);
                let preview = store.import(&file);
prop_assert!(preview.records.is_empty(), "{format:?} {:#?}", crate::export::preview::lines(&preview));
                other.import(&file);
            }
            prop_assert_eq!(&setup.bytes(), &before);
            let mut expected = records(store.library());
            // Notes travel only in their own cell.
            for record in &mut expected {
                Field::Notes.set_text(record, &crate::notation::sheet::value::plain(&Field::Notes.text(record)));
            }
            // A CSV file has only the icons that are used.
            expected.retain(|record| formats.len() == 1 || other.judge().place(record.id()).is_some() || **record.id() != *"own");
            prop_assert_eq!(records(other.library()), expected, "{:?}", formats);
        }
    }

    #[test]
    fn edits_to_different_fields_on_two_sides_both_survive(seed: u64) {
        const FIELDS: [Field; 7] = [
            Field::Name, Field::Flavour, Field::Description, Field::BpCost, Field::Cooldown, Field::Surcharge, Field::Tags,
        ];
        let random = &mut Rng::with_seed(seed);
        let (my_desk, their_desk) = (setup_with(&random::library(random)), empty_setup());
        let mut stores = [my_desk.open(), their_desk.open()];
        let format = *random::one(random, &[Format::Json, Format::Code]);
        let first = stores[0].hand_out(format);
        stores[1].import(first);

        // Twice, so that the second round has to find the newer start.
        for authors in [["me", "them"], ["I", "they too"]] {
            let mut edits = Vec::new();
            for record in records(stores[0].library()).iter().filter(|record| !matches!(record, Record::Icon(_))) {
                for field in FIELDS.into_iter().filter(|field| field.get(record).is_some()) {
                    if let side @ 0..2 = random.usize(..12) {
                        edits.push((record.id().clone(), field, edit(&mut stores[side], record.id(), field, authors[side])));
                    }
                }
            }
            for (from, to) in [(1, 0), (0, 1)] {
                let file = stores[from].hand_out(format);
                stores[to].import(file);
                for (id, field, value) in &edits {
                    prop_assert_eq!(&field.get(&stores[to].record(id)).unwrap(), value);
                }
            }
        }
    }

    #[test]
    fn an_edit_in_a_sheet_and_one_of_mine_both_survive(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let setup = setup_with(&awkward_library(random));
        let mut store = setup.open();
        let id = random::one(random, &store.library().abilities).id.clone();
        let mut fields = [Field::Name, Field::Description, Field::BpCost, Field::Cooldown];
        random.shuffle(&mut fields);
        let [mine, theirs, ..] = fields;

        let sheet = with_cell(&store.hand_out(ABILITIES_CSV), &id, &theirs.label(&store.rules().terms), "42");
        edit(&mut store, &id, mine, "me");
        let mut expected = store.record(&id);
        store.import(sheet);
        prop_assert_eq!(theirs.text(&store.record(&id)), "42");
        theirs.set(&mut expected, theirs.get(&store.record(&id)).unwrap());
        prop_assert_eq!(store.record(&id), expected);
    }
}

#[test]
fn only_a_field_that_both_changed_needs_a_choice() {
    for (side, cooldown) in [(Side::Mine, "7"), (Side::Theirs, "9")] {
        let setup = Setup::new();
        let mut store = setup.open();
        let sheet = with_cell(&store.hand_out(UNITS_CSV), "Line Noise", "Active cooldown", "9");
        let sheet = with_cell(&sheet, "Line Noise", "Active BP cost", "2");
        store.set_number(Field::Cooldown, 7);
        let (mut import, _) = store.examine(sheet);
        assert_eq!(import.plan.open_choices(), 1);
        import.plan.prefer(side);
        store.carry_out(&import);
        assert_eq!(store.costs(), ["2", cooldown]);
    }
}

#[test]
fn a_drafted_description_follows_the_merged_grants() {
    let setup = Setup::new();
    let mut store = setup.open();
    store.import("Name,Slot,Effect,BP,CD\nJam,active,tier enemies 1t,4,4");
    let sheet = with_cell(&store.hand_out(ABILITIES_CSV), "Jam", "Effect", "tier enemies 2t");
    store.import_taking_theirs("Name,Charges\nJam,2");
    store.import(sheet);
    let Record::Ability(jam) = store.record("jam") else {
        panic!()
    };
    assert_eq!(
        &*jam.description,
        "Question tier +1 on enemies within 1 hex for 2 turns, 2 charges."
    );
    assert!(describe::is_drafted(store.rules(), &jam));
}

#[test]
fn a_sheet_that_comes_again_undoes_no_later_edit_unless_its_import_was_undone() {
    let setup = Setup::new();
    let mut store = setup.open();
    let sheet = "Name,BP,Cooldown\nLine Noise,6,6";
    store.import_taking_theirs(sheet);
    commit(store.undo());
    let (mut import, _) = store.examine_with(
        sheet,
        &Answers {
            sender: "Ann".into(),
            ..Answers::default()
        },
    );
    import.plan.prefer(Side::Theirs);
    store.carry_out(&import);
    assert_eq!(store.costs(), ["6", "6"]);

    store.set_number(Field::Cooldown, 8);
    store.set("line-noise", Field::Name, Value::Text("Static".into()));
    store.import_from("Ann", sheet.replace("6,6", "7,6"));
    assert_eq!(store.costs(), ["7", "8"]);
    assert_eq!(&**store.record("line-noise").name(), "Static");
    assert_eq!(store.judge().named("Line Noise"), 0);
}

#[test]
fn what_i_deleted_stays_so_unless_they_changed_or_need_it() {
    let setup = Setup::new();
    let mut store = setup.open();
    let sheet = store.hand_out(UNITS_CSV);
    for id in ["firewall", "line-noise"] {
        store.delete(id);
    }
    store.import(&sheet);
    assert!(store.judge().place("firewall").is_none() && store.judge().place("line-noise").is_none());
    assert_eq!(
        store
            .examine(with_cell(&sheet, "Firewall", "Notes", "keep!"))
            .0
            .plan
            .open_choices(),
        1
    );

    store.import(with_cell(&sheet, "Courier", "Active", "Line Noise"));
    assert_eq!(store.costs(), ["5", "4"]);
    assert!(store.judge().place("firewall").is_none());
}

#[test]
fn a_copied_row_or_a_retyped_name_spoils_nothing() {
    let setup = Setup::new();
    let mut store = setup.open();
    let before = records(store.library());
    let sheet = String::from_utf8(store.hand_out(UNITS_CSV)).unwrap();
    let mut lines: Vec<String> = sheet.lines().map(String::from).collect();
    let copy = lines[1]
        .replace("Firewall", "Gateway")
        .replacen("Line Noise", "Fast Path", 1)
        .replacen("Mutex", "Spinlock", 1);
    lines.insert(1, copy);
    store.import(lines.join("\n"));

    assert!(before.iter().all(|record| store.library().find(record).is_some()));
    let Record::Unit(gateway) = store.record("gateway") else {
        panic!()
    };
    assert_eq!(
        gateway.slots.ids().collect::<Vec<_>>(),
        ["checksum", "fast-path", "spinlock"]
    );
}

#[test]
fn a_strangers_record_with_one_of_my_ids_overwrites_nothing_unasked() {
    let their_desk = Setup::new();
    let mut theirs = their_desk.open();
    theirs.set_number(Field::Cooldown, 9);
    let setup = Setup::new();
    let store = setup.open();
    store.hand_out(Format::Code);
    assert_eq!(store.examine(theirs.hand_out(Format::Code)).0.plan.open_choices(), 1);
}

#[test]
fn a_co_author_may_go_on_in_a_sheet_and_another_undoes_none_of_it() {
    let setup = Setup::new();
    let mut store = setup.open();
    let handed_out = store.hand_out(ABILITIES_CSV);
    let mut sheet = handed_out.clone();
    for (name, heading, value) in [
        ("Retry", "Notes", "a"),
        ("Mutex", "Notes", "b"),
        ("Backbone", "Notes", "c"),
        ("Line Noise", "BP cost", "7"),
        ("Line Noise", "Cooldown", "7"),
    ] {
        sheet = with_cell(&sheet, name, heading, value);
    }
    store.import_from("Ann", &sheet);
    store.import_from("Ben", with_cell(&handed_out, "Retry", "Tags", "theirs"));
    assert_eq!(store.costs(), ["7", "7"]);

    // One goes back to what was handed out, and one changes again.
    store.import_from(
        "Ann",
        with_cell(
            &with_cell(&sheet, "Line Noise", "BP cost", "5"),
            "Line Noise",
            "Cooldown",
            "8",
        ),
    );
    assert_eq!(store.costs(), ["5", "8"]);
    assert_eq!(Field::Tags.text(&store.record("retry")), "theirs");
}

#[test]
fn rows_that_were_sorted_without_their_ids_go_by_name() {
    let setup = Setup::new();
    let mut store = setup.open();
    let sheet = with_cell(&store.hand_out(ABILITIES_CSV), "Retry", "Id", "checksum");
    assert_eq!(
        store.import(with_cell(&sheet, "Checksum", "Id", "retry")).records.len(),
        0
    );
}

/// Line Noise's cooldown and Firewall's flavour, as a co-author sets them in an export.
fn edited_by_a_co_author(export: &[u8], cooldown: i64, flavour: &str) -> String {
    let changes = [
        ("/abilities/3/cooldown", json!(cooldown)),
        ("/units/0/flavour", json!(flavour)),
    ];
    patched(std::str::from_utf8(export).unwrap(), &changes)
}

#[test]
fn an_import_is_taken_back_by_its_id_in_whatever_way_and_not_by_its_label() {
    let ways_back: [fn(&mut Store); 3] = [
        |store| drop(commit(store.undo())),
        |store| drop(commit(store.take_back(store.step(1), None))),
        |store| drop(commit(store.restore(store.step(1)))),
    ];
    for go_back in ways_back {
        let setup = Setup::new();
        let mut store = setup.open();
        let theirs = empty_setup();
        let mut co_author = theirs.open();
        co_author.import(store.hand_out(Format::Json));
        let mut rounds = Vec::new();
        for (cooldown, flavour) in [(6, "Wall"), (7, "Moat")] {
            let edited = edited_by_a_co_author(&theirs.bytes(), cooldown, flavour);
            theirs.computer.put(theirs.path(), edited);
            co_author.read_again();
            rounds.push(co_author.hand_out(Format::Json));
            store.import(rounds.last().unwrap());
        }
        assert_eq!(store.labels()[0], store.labels()[1]);
        go_back(&mut store);
        assert_eq!(store.costs()[1], "6");
        store.import(&rounds[1]);
        assert_eq!((&*store.costs()[1], &*store.library().units[0].flavour), ("7", "Moat"));
    }
}

#[test]
fn an_export_can_come_back_however_much_has_been_sent_and_pruned_since() {
    let setup = Setup::new();
    let mut store = setup.open();
    let sent = store.hand_out(ABILITIES_CSV);
    store.set_number(Field::BpCost, 6);
    for round in 0..110 {
        store.change(|library| library.units[0].name = format!("Wall {round}").into());
        store.hand_out(Format::Code);
    }
    let log = store.log().lock(std::time::Duration::ZERO).unwrap();
    log.prune(Limits { steps: 1, bytes: 1 });
    drop(log);
    assert_eq!(store.labels().len(), 1);
    store.import(with_cell(&sent, "line-noise", "Cooldown", "7"));
    assert_eq!(store.costs(), ["6", "7"]);
}
