//! What becomes a step, and how long it is kept.

use std::time::Duration;

use super::{HOUR, Setup, commit, refusal};
use crate::store::log::Limits;
use crate::store::{Refreshed, Storage, Store};
use crate::testing::ROSTER;

#[test]
fn a_step_is_named_by_what_it_changed() {
    let setup = Setup::new();
    let mut store = setup.open();
    store.change(|library| library.abilities[3].cooldown = Some(5));
    store.change(|library| library.units[0].name = "Wall".into());
    store.set_budget(12);
    store.delete("botnet");
    store.set_budget(12);
    let expected = [
        "Deleted “Botnet”",
        "Budget 14 → 12",
        "Renamed “Firewall” to “Wall”",
        "Line Noise: cooldown 4 → 5",
    ];
    assert_eq!(setup.open().labels(), expected);
}

#[test]
fn an_older_copy_put_over_the_file_is_a_step_that_can_be_undone() {
    let setup = Setup::new();
    let mut store = setup.open();
    store.delete("botnet");
    let newer = setup.bytes();
    setup.computer.put(setup.path(), ROSTER);
    store.set_budget(12);
    assert_eq!(
        store.labels(),
        [
            "Budget 14 → 12",
            "Outside Kitsmith: Created “Botnet”",
            "Deleted “Botnet”"
        ]
    );
    commit(store.undo());
    commit(store.undo());
    assert_eq!(setup.bytes(), newer);
}

#[test]
fn another_layout_of_the_same_library_is_no_step() {
    let setup = Setup::new();
    setup.open().set_budget(12);
    let text = String::from_utf8(setup.bytes()).unwrap();
    setup
        .computer
        .put(setup.path(), format!("\u{feff}{}", text.replace('\n', "\r\n")));
    assert_eq!(setup.open().labels(), ["Budget 14 → 12"]);
}

#[test]
fn a_removed_file_is_a_step_once_however_many_notice() {
    let setup = Setup::new();
    let [mut first, mut second] = [setup.open(), setup.open()];
    first.set_budget(12);
    let last = setup.bytes();
    setup.computer.delete(setup.path());
    assert!(matches!(first.refresh(), Refreshed::Removed));
    assert!(matches!(second.refresh(), Refreshed::Removed));
    assert_eq!(first.labels(), ["The file was removed", "Budget 14 → 12"]);
    commit(second.undo());
    assert_eq!(setup.bytes(), last);
}

fn prune(store: &Store, steps: usize, bytes: u64) {
    store.log().lock(Duration::ZERO).unwrap().prune(Limits { steps, bytes });
}

fn whole_copies(setup: &Setup) -> usize {
    let folder = setup.computer.only_folder_in("log").join("versions");
    setup.computer.storage().files_below(&folder).unwrap().len()
}

#[test]
fn the_oldest_steps_go_past_either_limit() {
    let setup = Setup::new();
    let mut store = setup.open();
    for budget in 20..250 {
        store.set_budget(budget);
    }
    assert_eq!((store.labels().len(), whole_copies(&setup)), (230, 3));
    prune(&store, 50, u64::MAX);
    // From the hundredth operation on. The first was no step.
    assert_eq!(store.labels().len(), 132);
    assert_eq!(
        store.restore(store.nth_step(1)).unwrap().after().library.options.budget,
        Some(117)
    );
    prune(&store, 50, 1);
    assert_eq!(store.labels(), ["Budget 248 → 249"]);
    assert_eq!(whole_copies(&setup), 1, "the file as it was first seen stays");
    commit(store.undo());
    assert_eq!(refusal(store.undo()), "There is nothing to undo.");
}

#[test]
fn every_undone_step_can_be_made_again_however_long_the_history() {
    let setup = Setup::new();
    setup.computer.put(setup.path(), r#"{"format": 1}"#);
    let mut store = setup.open();
    for budget in 1..=2060 {
        store.set_budget(100 + budget);
    }
    for _ in 0..1036 {
        commit(store.undo());
    }
    assert_eq!(store.budget(), 100 + 1024);
    for _ in 0..1036 {
        commit(store.redo());
    }
    assert_eq!(store.budget(), 100 + 2060);
    for budget in 0..100 {
        store.set_budget(budget);
    }
    assert!((2000..2200).contains(&store.labels().len()));
}

#[test]
fn the_clock_decides_nothing_about_what_is_kept() {
    let files_after = |jump: i64| {
        let setup = Setup::new();
        let mut store = setup.open();
        setup.move_clock(jump);
        store.set_budget(15);
        store.drafts().new_file().keep(&draft("Older")).unwrap();
        setup.move_clock(-jump);
        store.drafts().new_file().keep(&draft("Newer")).unwrap();
        for budget in 20..130 {
            setup.move_clock(24 * HOUR);
            store.set_budget(budget);
        }
        assert_eq!(store.drafts().waiting()[0].draft, Ok(draft("Newer")));
        assert_eq!(whole_copies(&setup), 2);
        setup.computer.files.borrow().keys().cloned().collect::<Vec<_>>()
    };
    assert_eq!(files_after(365 * 24 * HOUR), files_after(0));
}

fn draft(name: &str) -> crate::compose::Draft {
    let frozen = include_str!("../../../tests/fixtures/draft-format-2.json");
    serde_json::from_str(&crate::testing::patched(frozen, &[("/record/unit/name", name.into())])).unwrap()
}

#[test]
fn a_plain_copy_of_the_newest_library_lies_in_the_log() {
    let setup = Setup::new();
    setup.open().set_budget(12);
    let latest = setup.computer.only_folder_in("log").join("latest.json");
    assert_eq!(setup.computer.bytes(latest), setup.bytes());
}

#[test]
fn a_moved_library_keeps_its_history_and_a_copy_starts_its_own() {
    let setup = Setup::new();
    setup.open().set_budget(12);
    setup.open().drafts().new_file().keep(&draft("Warden")).unwrap();
    setup.computer.put("copy.json", setup.bytes());
    assert!(setup.open_file("copy.json").labels().is_empty());

    for (from, to) in [
        ("libraries/My dimension.json", "moved.json"),
        ("moved.json", "again.json"),
    ] {
        setup.computer.rename(from.as_ref(), to.as_ref()).unwrap();
        let moved = setup.open_file(to);
        assert_eq!(moved.labels(), ["Budget 14 → 12"]);
        assert_eq!(moved.drafts().waiting().len(), 1);
    }
}

#[test]
fn no_history_is_taken_from_a_file_that_is_away() {
    let setup = Setup::new();
    setup.computer.put("/usb/Team.json", ROSTER);
    setup.computer.put("/desk/Old.json", ROSTER);
    for budget in 15..18 {
        setup.open_file("/usb/Team.json").set_budget(budget);
    }
    setup
        .computer
        .put("/desk/Same.json", setup.computer.bytes("/usb/Team.json"));
    setup.computer.rename("/usb".as_ref(), "/pocket".as_ref()).unwrap();
    setup.open_file("/desk/Old.json").set_budget(20);
    setup.open_file("/desk/Same.json").set_budget(21);
    setup.computer.rename("/pocket".as_ref(), "/usb".as_ref()).unwrap();

    let teams = ["Budget 16 → 17", "Budget 15 → 16", "Budget 14 → 15"];
    assert_eq!(setup.open_file("/usb/Team.json").labels(), teams);
    assert_eq!(setup.open_file("/desk/Old.json").labels(), ["Budget 14 → 20"]);
    assert_eq!(setup.open_file("/desk/Same.json").labels()[1..], teams);
}

#[test]
fn a_file_that_turns_up_after_its_removal_was_noticed_was_never_removed() {
    for (name, unit) in [
        ("libraries/My dimension.json", "Botnet"),
        ("libraries/My dimension.json", "Swarm"),
        ("moved.json", "Botnet"),
    ] {
        let setup = Setup::new();
        setup.open().set_budget(12);
        let text = setup.computer.text(setup.path());
        setup.computer.delete(setup.path());
        assert!(setup.open().removal().is_some());

        setup.computer.put(name, text.replace("Botnet", unit));
        let mut store = setup.open_file(name);
        if unit == "Swarm" {
            assert_eq!(
                commit(store.undo()).label.unwrap(),
                "Undid: Outside Kitsmith: Renamed “Botnet” to “Swarm”"
            );
        }
        assert_eq!(commit(store.undo()).label.unwrap(), "Undid: Budget 14 → 12");
        assert_eq!(store.library().units.len(), 6);
    }
}
