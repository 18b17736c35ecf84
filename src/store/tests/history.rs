//! What becomes a step, and what a history survives.

use std::fs;

use super::{Desk, commit, refusal};
use crate::store::history::{MOST_BYTES, MOST_STEPS};
use crate::store::{Location, Refreshed, Store, disk};
use crate::testing::ROSTER;

#[test]
fn a_step_is_named_by_what_it_changed() {
    let desk = Desk::new();
    let mut store = desk.open();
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
    assert_eq!(desk.open().labels(), expected);
}

#[test]
fn an_older_copy_put_over_the_file_is_a_step_that_can_be_undone() {
    let desk = Desk::new();
    let mut store = desk.open();
    store.delete("botnet");
    let newer = desk.bytes();
    fs::write(desk.path(), ROSTER).unwrap();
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
    assert_eq!(desk.bytes(), newer);
}

#[test]
fn another_layout_of_the_same_library_is_no_step() {
    let desk = Desk::new();
    desk.open().set_budget(12);
    let text = String::from_utf8(desk.bytes()).unwrap();
    fs::write(desk.path(), format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
    assert_eq!(desk.open().labels(), ["Budget 14 → 12"]);
}

#[test]
fn a_removed_file_is_a_step_once_however_many_notice() {
    let desk = Desk::new();
    let [mut first, mut second] = [desk.open(), desk.open()];
    first.set_budget(12);
    let last = desk.bytes();
    fs::remove_file(desk.path()).unwrap();
    assert!(matches!(first.refresh(), Refreshed::Removed));
    assert!(matches!(second.refresh(), Refreshed::Removed));
    assert_eq!(first.labels(), ["The file was removed", "Budget 14 → 12"]);
    commit(second.undo());
    assert_eq!(desk.bytes(), last);
}

#[test]
fn a_step_whose_library_was_never_written_does_not_count() {
    let desk = Desk::new();
    desk.open().set_budget(12);
    let library = desk.bytes();
    let history = desk.folder_on("history");
    let head = disk::json_files(&history).remove(0);
    desk.open().set_budget(13);

    // As a process leaves things that dies just after writing the step.
    fs::rename(disk::json_files(&history).remove(0), &head).unwrap();
    fs::write(&head, &library).unwrap();
    let written = desk.bytes();
    fs::write(desk.path(), &library).unwrap();
    assert_eq!(desk.open().labels(), ["Budget 14 → 12"]);

    // And one that dies just after writing the library.
    fs::write(desk.path(), written).unwrap();
    assert_eq!(desk.open().labels(), ["Budget 12 → 13", "Budget 14 → 12"]);
}

#[test]
fn no_damage_to_a_history_stops_opening_or_saving() {
    let damages: [fn(&std::path::Path); 6] = [
        |history| fs::remove_dir_all(history).unwrap(),
        |history| fs::remove_dir_all(history.join("steps")).unwrap(),
        |history| fs::write(history.join("steps/2.jsonl"), "{\"format\": 1, \"num").unwrap(),
        |history| fs::write(disk::json_files(history).remove(0), [0; 100]).unwrap(),
        |history| fs::remove_file(disk::json_files(history).remove(0)).unwrap(),
        |history| fs::write(history.join("state-99999999999999999999-1-0.json"), "").unwrap(),
    ];
    for (index, damage) in damages.iter().enumerate() {
        let desk = Desk::new();
        desk.open().set_budget(12);
        desk.open().set_budget(13);
        damage(&desk.folder_on("history"));
        let mut store = desk.open();
        assert!(store.set_budget(15).unrecorded.is_none(), "damage {index}");
        assert_eq!(store.labels()[0], "Budget 13 → 15", "damage {index}");
        commit(store.undo());
        assert_eq!(desk.open().library().options.budget, Some(13), "damage {index}");
    }
}

#[test]
fn a_save_that_cannot_be_recorded_is_made_and_says_so() {
    let desk = Desk::new();
    fs::write(desk.home.root().join("history"), "a file in the folder's place").unwrap();
    let remarks = desk.open().set_budget(12).remarks();
    assert!(
        remarks[0].starts_with("It is saved, but not in the history."),
        "{remarks:?}"
    );
    assert_eq!(desk.open().library().options.budget, Some(12));
    assert!(refusal(desk.open().undo()).contains("The history cannot be used"));
}

#[test]
fn steps_beyond_a_damaged_one_can_still_be_taken_back_alone() {
    let desk = Desk::new();
    let mut store = desk.open();
    store.delete("botnet");
    store.set_budget(12);
    store.set_budget(13);
    fs::write(desk.folder_on("history").join("steps/2.jsonl"), "").unwrap();
    assert_eq!(store.labels(), ["Budget 12 → 13", "damaged", "Deleted “Botnet”"]);
    assert!(refusal(store.return_to(0)).contains("damaged or missing"));
    commit(store.undo());
    assert!(refusal(store.undo()).starts_with("Undo stops here, at a damaged part"));
    commit(store.take_back(1, None));
    assert_eq!(store.library().units.len(), 6);
}

#[test]
fn the_oldest_steps_go_past_either_limit() {
    let desk = Desk::new();
    let mut store = desk.open();
    for budget in 20..30 {
        store.set_budget(budget);
    }
    let history = store.history();
    history.prune(10, MOST_STEPS, MOST_BYTES);
    assert_eq!(history.numbers().len(), 10);
    history.prune(10, 6, MOST_BYTES);
    assert_eq!(history.numbers(), [10, 9, 8, 7, 6, 5]);
    commit(store.return_to(4));
    assert_eq!(store.library().options.budget, Some(23));
    history.prune(11, MOST_STEPS, 1);
    assert_eq!(history.numbers(), [11]);
}

#[test]
fn a_moved_library_keeps_its_history_and_a_copy_starts_its_own() {
    let desk = Desk::new();
    desk.open().set_budget(12);
    let open = |name: &str| Store::open(&desk.home, &Location::of_file(&desk.home.root().join(name))).unwrap();

    fs::copy(desk.path(), desk.home.root().join("copy.json")).unwrap();
    assert!(open("copy.json").labels().is_empty());

    fs::rename(desk.path(), desk.home.root().join("moved.json")).unwrap();
    assert_eq!(open("moved.json").labels(), ["Budget 14 → 12"]);

    let edited = fs::read_to_string(desk.home.root().join("moved.json"))
        .unwrap()
        .replace("Botnet", "Swarm");
    fs::remove_file(desk.home.root().join("moved.json")).unwrap();
    fs::write(desk.home.root().join("edited.json"), edited).unwrap();
    assert_eq!(
        open("edited.json").labels(),
        ["Outside Kitsmith: Renamed “Botnet” to “Swarm”", "Budget 14 → 12"]
    );
}

#[test]
fn a_file_that_turns_up_after_its_removal_was_noticed_was_never_removed() {
    for (name, unit) in [
        ("libraries/My dimension.json", "Botnet"),
        ("moved.json", "Botnet"),
        ("moved.json", "Swarm"),
    ] {
        let desk = Desk::new();
        desk.open().set_budget(12);
        let text = fs::read_to_string(desk.path()).unwrap();
        fs::remove_file(desk.path()).unwrap();
        assert!(desk.open().removal().is_some());

        let path = desk.home.root().join(name);
        fs::write(&path, text.replace("Botnet", unit)).unwrap();
        let mut store = Store::open(&desk.home, &Location::of_file(&path)).unwrap();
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

#[test]
fn a_step_with_a_line_out_of_place_is_damaged_rather_than_empty() {
    let desk = Desk::new();
    let mut store = desk.open();
    store.set_budget(12);
    let file = desk.folder_on("history").join("steps/1.jsonl");
    let first_line = fs::read_to_string(&file).unwrap().lines().next().unwrap().to_owned();
    fs::write(file, first_line + "\n\n[]\n").unwrap();
    assert!(refusal(store.return_to(0)).contains("damaged or missing"));
}
