//! Exported workbooks whose rows were cleared, shifted or sorted without their ids.

use fastrand::Rng;
use proptest::prelude::*;
use serde_json::json;

use super::Setup;
use crate::export::Format;
use crate::model::{Field, Record};
use crate::notation::sheet::workbook;
use crate::roster::sheet::Reading;
use crate::store::Store;
use crate::testing::{ROSTER, patched, seeded};

type Rows = Vec<Vec<String>>;

/// Edits the rows of one sheet without their last two cells, the id and the stamp, which stay where they are.
fn read_after(store: &Store, name: &str, edit: impl FnOnce(&mut Rows)) -> Reading {
    let mut edit = Some(edit);
    let mut file = rust_xlsxwriter::Workbook::new();
    for sheet in workbook::read(&store.hand_out(Format::Xlsx)).unwrap() {
        let id_column = sheet.width().saturating_sub(2);
        let page = file.add_worksheet().set_name(&sheet.name).unwrap();
        let mut rows: Rows = sheet.rows.into_iter().map(|row| row.cells).collect();
        if let Some(edit) = edit.take_if(|_| sheet.name == name) {
            let mut body = rows.split_off(1);
            for (row, cells) in (1..).zip(&mut body) {
                page.write_row(row, id_column as u16, cells.split_off(id_column))
                    .unwrap();
            }
            edit(&mut body);
            rows.extend(body);
        }
        page.write_row_matrix(0, 0, rows).unwrap();
    }
    store.examine(file.save_to_buffer().unwrap()).0.reading
}

fn rename(rows: &mut Rows, old: &str, new: &str) {
    rows.iter_mut().find(|row| row[0] == old).unwrap()[0] = new.into();
}

fn records(reading: &Reading) -> impl Iterator<Item = Record> {
    reading.library.places().map(|place| reading.library.record(place))
}

/// Each record that is not as I have it: its id, its name, and `?` if it is doubtful.
fn differences(store: &Store, reading: &Reading) -> Vec<String> {
    let mut lines = Vec::new();
    for record in records(reading).filter(|record| store.judge().find(record).is_none()) {
        let is_doubtful = reading.doubtful.contains(&(record.kind(), record.id().to_string()));
        lines.push(format!(
            "{} {}{}",
            record.id(),
            record.name(),
            if is_doubtful { "?" } else { "" }
        ));
    }
    lines
}

#[test]
fn a_row_that_was_cleared_or_shifted_away_is_not_there() {
    let store = Setup::new().open();
    let cleared = read_after(&store, "Units", |rows| rows[1].clear());
    assert!(cleared.problems.is_empty() && cleared.doubtful.is_empty());
    let shifted = read_after(&store, "Units", |rows| drop(rows.remove(1)));
    assert!(
        shifted.problems[0]
            .message
            .starts_with("Some ids stand beside other rows")
    );
    for reading in [cleared, shifted] {
        assert_eq!(differences(&store, &reading), [""; 0]);
        let ids: Vec<&str> = reading.library.units.iter().map(|unit| &*unit.id).collect();
        assert_eq!(ids, ["firewall", "help-desk", "flooder", "sysadmin", "botnet"]);
    }
}

#[test]
fn ordinary_renames_leave_no_doubt() {
    let store = Setup::new().open();
    let reading = read_after(&store, "Abilities", |rows| {
        rename(rows, "Retry", "Again");
        rename(rows, "Port Scan", "Peek");
        rename(rows, "Line Noise", "Static");
        rows[3][3] = "6".into();
        // A new row, much like one that was renamed.
        rows.push(rows[0].clone());
        rows[9][0] = "Once More".into();
    });
    assert_eq!(
        differences(&store, &reading),
        [
            "retry Again",
            "port-scan Peek",
            "line-noise Static",
            "once-more Once More"
        ]
    );
    assert!(reading.doubtful.is_empty());
}

#[test]
fn rows_that_were_sorted_and_renamed_find_their_records_and_are_doubtful() {
    let store = Setup::new().open();
    let reading = read_after(&store, "Abilities", |rows| {
        rows.sort();
        rename(rows, "Retry", "Again");
        rename(rows, "Mutex", "Latch");
    });
    assert_eq!(differences(&store, &reading), ["retry Again?", "mutex Latch?"]);

    // No name shows that these two have changed places.
    let reading = read_after(&store, "Abilities", |rows| {
        rows.swap(3, 4);
        rename(rows, "Line Noise", "Static");
        rename(rows, "Fast Path", "Dash");
    });
    assert_eq!(differences(&store, &reading), ["line-noise Static?", "fast-path Dash?"]);
}

#[test]
fn a_row_that_was_typed_over_or_has_another_rows_name_is_doubtful() {
    let store = Setup::new().open();
    let reading = read_after(&store, "Units", |rows| {
        rows[0] = ["Hub", "Retry", "Fast Path", "Failover"].map(String::from).to_vec();
    });
    assert_eq!(differences(&store, &reading), ["firewall Hub?"]);
    let reading = read_after(&store, "Units", |rows| rows[0][0].clear());
    assert_eq!(differences(&store, &reading), ["firewall ?"]);
    let reading = read_after(&store, "Units", |rows| {
        (rows[0][0], rows[1][0]) = ("Courier".into(), "Firewall".into())
    });
    assert_eq!(
        differences(&store, &reading),
        ["firewall Courier?", "courier Firewall?"]
    );
}

#[test]
fn two_records_with_one_name_do_not_change_places() {
    let setup = Setup::new();
    setup
        .computer
        .put(setup.path(), patched(ROSTER, &[("/units/1/name", json!("Firewall"))]));
    let store = setup.open();
    assert_eq!(
        differences(&store, &read_after(&store, "Units", |rows| rows.swap(0, 1))),
        [""; 0]
    );
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn no_mix_of_shifts_sorts_and_renames_changes_more_than_a_name_unasked(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let store = Setup::new().open();
        let reading = read_after(&store, ["Units", "Abilities"][random.usize(..2)], |rows| {
            for _ in 0..random.usize(1..5) {
                let (one, other) = (random.usize(..rows.len()), random.usize(..rows.len()));
                match random.u8(..7) {
                    0 => drop(rows.remove(one)),
                    1 => rows.insert(one, Vec::new()),
                    2 => rows[one].clear(),
                    3 => random.shuffle(rows),
                    4 => rows.swap(one, other),
                    _ => rows[one].iter_mut().take(1).for_each(|name| *name += " II"),
                }
            }
        });
        for mut record in records(&reading) {
            let mine = store.record(record.id());
            prop_assert!(record.name().starts_with(&**mine.name()));
            Field::Name.set_text(&mut record, mine.name());
            prop_assert_eq!(record, mine);
        }
    }
}
