//! Kills, power cuts, full disks and damage, at every point where they can strike.

use std::io::ErrorKind;

use super::{Setup, commit, refusal};
use crate::store::{Error, Label, Store};
use crate::testing::ROSTER;

fn try_budget(store: &mut Store, budget: i64, label: Label) -> Result<Vec<String>, Error> {
    let ((), transaction) = store.prepare(|_, library| {
        library.options.budget = Some(budget);
        Ok(())
    })?;
    Ok(transaction.named(label).commit()?.remarks())
}

/// With budgets from 100 up, each a step.
fn setup_after(steps: i64) -> Setup {
    let setup = Setup::new();
    let mut store = setup.open();
    for budget in 100..100 + steps {
        store.set_budget(budget);
    }
    setup
}

/// The budget before each step, newest first; `None` where that moment cannot be reached.
fn earlier_budgets(store: &mut Store) -> Vec<Option<i64>> {
    let mut budgets = Vec::new();
    for step in store.log().steps() {
        let restored = store.restore(step.id).ok();
        budgets.push(restored.and_then(|transaction| transaction.after().library.options.budget));
    }
    budgets
}

#[test]
fn after_a_kill_or_a_power_cut_at_any_point_of_a_save_the_history_agrees_with_the_file() {
    // After 98 steps, the next one keeps a whole copy too.
    for (steps, is_power_cut) in [(1, false), (1, true), (98, false), (98, true)] {
        let start = setup_after(steps);
        let old = start.open().budget();
        let mut outcomes = Vec::new();
        for changes in 0..7 {
            let setup = start.duplicate();
            let mut store = setup.open();
            setup.computer.changes_left.set(Some(changes));
            let _ = try_budget(&mut store, 7, Label::Plain);
            setup.computer.changes_left.set(None);
            if is_power_cut {
                setup.computer.cut_the_power();
            }
            let mut store = setup.open();
            outcomes.push(store.budget());
            if store.budget() == 7 {
                assert_eq!(commit(store.undo()).label.unwrap(), format!("Undid: Budget {old} → 7"));
            }
            assert_eq!(store.budget(), old);
            assert!(commit(store.undo()).label.unwrap().ends_with(&format!("→ {old}")));
        }
        assert_eq!((outcomes[0], outcomes[6]), (old, 7));
    }
}

#[test]
fn a_saved_change_survives_a_power_cut_and_then_the_loss_of_the_file() {
    let setup = setup_after(3);
    let last = setup.bytes();
    setup.computer.cut_the_power();
    setup.computer.put(setup.path(), "");
    let mut store = Store::unread(&setup.home, &setup.home.first_library()).unwrap();
    commit(store.recover());
    assert_eq!(setup.bytes(), last);
}

#[test]
fn a_disk_that_fills_up_at_any_point_leaves_the_old_library_or_a_new_one_that_can_be_undone() {
    let start = setup_after(98);
    let mut outcomes = Vec::new();
    for writes in 0..5 {
        let setup = start.duplicate();
        let mut store = setup.open();
        setup.computer.writes_left.set(Some((writes, ErrorKind::StorageFull)));
        let is_saved = try_budget(&mut store, 7, Label::Plain).is_ok();
        setup.computer.writes_left.set(None);
        let mut store = setup.open();
        assert_eq!(store.labels().len(), 98 + usize::from(is_saved));
        if is_saved {
            commit(store.undo());
        }
        assert_eq!(setup.bytes(), start.bytes());
        outcomes.push(is_saved);
    }
    assert_eq!(outcomes, [false, false, false, true, true]);
}

#[test]
fn any_one_damaged_or_missing_file_of_the_log_costs_no_moment_and_stops_no_undo() {
    let start = setup_after(5);
    let log = start.computer.only_folder_in("log");
    let files = start.computer.storage().files_below(&log).unwrap();
    assert_eq!(files.len(), 9, "{files:#?}");
    type Damage = fn(Vec<u8>) -> Option<Vec<u8>>;
    let damages: [Damage; 4] = [
        |_| None,
        |_| Some(vec![0; 100]),
        |bytes| Some(bytes[..bytes.len() * 2 / 3].to_vec()),
        // It still reads as JSON.
        |bytes| {
            Some(
                String::from_utf8(bytes)
                    .unwrap()
                    .replace("\"budget\":10", "\"budget\":90")
                    .into(),
            )
        },
    ];
    for file in files {
        for damage in damages {
            let setup = start.duplicate();
            match damage(setup.computer.bytes(&file)) {
                Some(bytes) => setup.computer.put(&file, bytes),
                None => setup.computer.delete(&file),
            }
            // With the oldest step's file gone, nothing tells it from one that was pruned.
            if file == start.step_file(5) && !setup.computer.has(&file) {
                assert_eq!(earlier_budgets(&mut setup.open()), [103, 102, 101, 100].map(Some));
                continue;
            }
            let mut store = setup.open();
            assert!(store.set_budget(105).unrecorded.is_none());
            let expected = [104, 103, 102, 101, 100, 14];
            assert_eq!(earlier_budgets(&mut store), expected.map(Some), "{file:?}");
            for budget in expected {
                commit(store.undo());
                assert_eq!(store.budget(), budget, "{file:?}");
            }
        }
    }
}

#[test]
fn two_damaged_steps_cost_only_the_moments_between_them() {
    let setup = setup_after(4);
    setup.open().delete("botnet");
    setup.open().set_budget(104);
    for number in [5, 1] {
        setup.computer.put(setup.step_file(number), "");
    }
    let mut store = setup.open();
    let expected = [None, None, None, None, Some(100), Some(14)];
    assert_eq!(earlier_budgets(&mut store), expected);
    assert!(refusal(store.undo()).contains("damaged or missing"));
    commit(store.take_back(store.step(2), None));
    assert_eq!(store.library().units.len(), 6);
}

#[test]
fn the_loss_of_the_whole_log_stops_neither_opening_nor_saving() {
    let setup = setup_after(2);
    setup.computer.delete("log");
    let mut store = setup.open();
    assert!(store.set_budget(15).unrecorded.is_none());
    commit(store.undo());
    assert_eq!(store.budget(), 101);
}

#[test]
fn without_a_log_a_small_edit_is_saved_and_says_so_but_an_import_is_refused() {
    let setup = Setup::new();
    setup.computer.put("log", "a file in the folder's place");
    let import = try_budget(&mut setup.open(), 12, Label::Led("Import".into()));
    assert!(import.unwrap_err().to_string().contains("could not have been undone"));
    assert_eq!(setup.bytes(), ROSTER.as_bytes());

    let remarks = setup.open().set_budget(12).remarks();
    assert!(remarks[0].starts_with("It is saved, but not in the history."));
    assert_eq!(setup.open().budget(), 12);
    assert!(refusal(setup.open().undo()).contains("The history cannot be used"));
}

#[test]
fn a_program_that_takes_no_lock_is_not_written_over() {
    let setup = setup_after(1);
    let mut store = setup.open();
    let (_, transaction) = store.prepare(|_, library| Ok(library.units.pop())).unwrap();
    setup.computer.put(setup.path(), ROSTER);
    assert!(
        transaction
            .commit()
            .unwrap_err()
            .to_string()
            .contains("changed elsewhere just now")
    );
    assert_eq!(setup.bytes(), ROSTER.as_bytes());
    assert_eq!(
        setup.open().labels(),
        ["Outside Kitsmith: Budget 100 → 14", "Budget 14 → 100"]
    );
}

#[test]
fn a_workbook_that_is_open_in_excel_is_named_as_that() {
    let setup = Setup::new();
    let store = setup.open();
    setup.computer.put("Team.xlsx", "PK");
    setup.computer.put("~$Team.xlsx", "");
    setup.computer.writes_left.set(Some((0, ErrorKind::ResourceBusy)));
    let written = store.write_export("Team.xlsx".as_ref(), b"PK2", crate::store::outgoing::IfThere::Replace);
    assert_eq!(
        written.unwrap_err().to_string(),
        "Cannot write Team.xlsx: it is open in Excel. Close it there, and try again"
    );
}
