//! What earlier releases stored. The names of its folders hold a checksum of a path with `/` in it.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::{commit, refusal};
use crate::games::unciv::editor::Unfinished;
use crate::games::{unciv, xcom};
use crate::model::Library;
use crate::notation;
use crate::store::document::Document;
use crate::store::import::{Answers, Previous};
use crate::store::{Storage, Store};
use crate::testing::memory::{Computer, DATA};

const FIXTURES: [&str; 3] = ["release-2/data", "history-format-1", "backups-format-1"];
const OLD_HISTORY: &str = "history/Class-edb45a34";

fn computer_with(fixture: &str) -> Rc<Computer> {
    let computer = Computer::new();
    computer.put_fixture(fixture, DATA);
    computer.put_fixture("release-2/games", "/games");
    computer
}

fn open(computer: &Rc<Computer>) -> Store {
    let home = computer.home();
    let name = if computer.has("libraries/Team.json") {
        "Team"
    } else {
        "Class"
    };
    Store::open(&home, &home.location_of(format!("libraries/{name}.json").as_ref())).unwrap()
}

fn files(computer: &Computer) -> BTreeMap<PathBuf, Vec<u8>> {
    let files = computer.files.borrow();
    files
        .iter()
        .map(|(path, file)| (path.clone(), file.bytes.clone()))
        .collect()
}

/// The present, and the library before each step that can be reached.
fn moments(store: &mut Store) -> Vec<Library> {
    let mut moments = vec![store.library().clone()];
    for step in store.log().steps() {
        moments.extend(store.restore(step.id).map(|restored| restored.after().library.clone()));
    }
    moments
}

fn backups(computer: &Computer) -> Vec<Library> {
    let paths = computer.storage().files_below(Path::new("backups")).unwrap_or_default();
    let parse = |path| notation::library::parse(&computer.bytes(path)).unwrap();
    paths.into_iter().map(parse).collect()
}

#[test]
fn every_step_is_there_and_undo_and_redo_go_on_where_they_stood() {
    let computer = computer_with("release-2/data");
    let mut store = open(&computer);
    let expected = [
        "Undid: Renamed “Archivist” to “Keeper”",
        "Renamed “Archivist” to “Keeper”",
        "Noted “Roll Back” as entered",
        "Undid: Renamed “Archivist” to “Librarian”",
        "Renamed “Archivist” to “Librarian”",
        "Archivist: flavour Forgets nothing. → Keeps every page.",
        "Outside Kitsmith: Budget 14 → 15",
        "Undid: Import: Renamed “Replica” to “Mirror”",
        "Import: Renamed “Replica” to “Mirror”",
        "Full Scan: BP cost 4 → 5",
        "Import: Renamed “Rollback” to “Roll Back”",
        "Full Scan: cooldown 3 → 4",
    ];
    assert_eq!(store.labels(), expected);
    assert_eq!(
        commit(store.redo()).label.unwrap(),
        "Redid: Renamed “Archivist” to “Keeper”"
    );
    for index in [1, 2, 5, 6, 9, 10, 11] {
        assert_eq!(
            commit(store.undo()).label.unwrap(),
            format!("Undid: {}", expected[index])
        );
    }
    assert_eq!(refusal(store.undo()), "There is nothing to undo.");
    let first = crate::testing::FORMAT_1.replace("Databases", "Class");
    assert_eq!(store.library(), &notation::library::parse(first.as_bytes()).unwrap());
    for old in ["history", "backups", "exchanges", "entry", "mods"] {
        assert!(!computer.has(old), "{old} is still there");
    }
}

#[test]
fn every_backup_is_a_moment_to_return_to_whatever_else_is_damaged() {
    let damages: [fn(&Computer); 5] = [
        |_| {},
        |computer| computer.delete("history"),
        |computer| computer.delete(format!("{OLD_HISTORY}/state-12-2361-29640019.json")),
        |computer| computer.delete(format!("{OLD_HISTORY}/steps/1.jsonl")),
        |computer| {
            computer.put(format!("{OLD_HISTORY}/steps/2.jsonl"), "{");
            computer.delete(format!("{OLD_HISTORY}/steps/8.jsonl"));
        },
    ];
    let mut computers = vec![computer_with("backups-format-1")];
    for damage in damages {
        computers.push(computer_with("release-2/data"));
        damage(computers.last().unwrap());
    }
    for (index, computer) in computers.iter().enumerate() {
        let backups = backups(computer);
        let moments = moments(&mut open(computer));
        assert!(backups.len() >= 3);
        assert!(
            backups.iter().all(|backup| moments.contains(backup)),
            "computer {index}"
        );
    }
}

#[test]
fn a_workbook_that_was_sent_before_still_merges() {
    let computer = computer_with("release-2/data");
    let mut store = open(&computer);
    let answers = Answers {
        previous: Previous::Nothing,
        ..Answers::default()
    };
    let returned = include_bytes!("../../../tests/fixtures/release-2/returned.xlsx");
    let (unanswered, _) = store.examine(returned);
    assert_eq!(unanswered.earlier_imports.len(), 1, "the earlier return is remembered");
    let (import, _) = store.examine_with(returned, &answers);
    assert_eq!(import.plan.open_choices(), 0);
    store.carry_out(&import);
    let [rollback, full_scan, replica] = &store.library().abilities[..] else {
        panic!("an ability was added");
    };
    assert_eq!(&*full_scan.description, "Neighbours must think harder.");
    assert_eq!(full_scan.bp_cost, Some(5), "my own edit since stays");
    assert_eq!([&*rollback.name, &*replica.name], ["Roll Back", "Replica"]);
}

#[test]
fn an_import_that_was_undone_before_is_still_known_as_undone() {
    let store = open(&computer_with("release-2/data"));
    let stamps: Vec<String> = store.exchanges().into_iter().map(|exchange| exchange.stamp).collect();
    assert_eq!(stamps, ["vd6447607", "v33564a97"]);
}

#[test]
fn drafts_and_the_place_in_entry_mode_are_kept() {
    let store = open(&computer_with("release-2/data"));
    assert_eq!(&**store.drafts().all()[0].record.name(), "Oracle");
    assert_eq!(store.progress().unwrap().finished, 1);
}

#[test]
fn a_mods_steps_settings_and_drafts_are_kept() {
    let computer = computer_with("release-2/data");
    let swarm = unciv::settings::document(&computer.home(), Path::new("/games/Swarm"));
    let settings: unciv::settings::Settings = swarm.settings();
    assert_eq!(settings.docs.unwrap(), Path::new("/games/unciv-docs"));
    assert_eq!(swarm.drafts::<Unfinished>().all()[0].line, "[+5]% Bite");
    assert_eq!(swarm.redo().unwrap(), "Added the unit Moth");
    for label in ["Added the unit Moth", "Added the unit Wasp", "Made 1 fix in 1 file"] {
        assert_eq!(swarm.undo().unwrap(), label);
    }
    assert!(computer.text("/games/Swarm/jsons/Units.json").contains("+[5]% Bite"));

    let ini = Path::new("/games/xcom/XComAbilityEditor.ini");
    let document = Document::of(&computer.home(), ini);
    assert!(
        document.drafts::<xcom::compose::editor::Draft>().all()[0]
            .text
            .contains("NumTurns=3")
    );
    document.undo().unwrap();
    assert!(!computer.text(ini).contains("SetIsPassive"));
}

#[test]
fn a_mods_memory_with_no_steps_is_kept() {
    let computer = Computer::new();
    let key = computer.home().mod_key(Path::new("/Gnats"));
    computer.put(
        format!("mods/{key}/memory.json"),
        include_str!("../../../tests/fixtures/unciv/memory-1.json"),
    );
    let key = computer.home().mod_key(Path::new("/a.ini"));
    computer.put(
        format!("mods/{key}/memory.json"),
        include_str!("../../../tests/fixtures/xcom/memory-1.json"),
    );
    let open = |path: &str| Document::of(&computer.home(), Path::new(path));
    assert_eq!(open("/Gnats").drafts::<Unfinished>().all()[0].slot.object.name, "Gnat");
    let settings: xcom::compose::editor::Settings = open("/a.ini").settings();
    assert_eq!(settings.sdk, Some("xcom-sdk".into()));
}

#[test]
fn a_step_that_the_old_release_was_killed_in_counts_only_if_the_file_has_it() {
    for has_taken_place in [true, false] {
        let computer = computer_with("release-2/data");
        let after_step_11 = computer
            .text("libraries/Class.json")
            .replace("\"Archivist\"", "\"Keeper\"");
        let checksum = crc32fast::hash(after_step_11.as_bytes());
        computer.delete(format!("{OLD_HISTORY}/state-12-2361-29640019.json"));
        computer.put(
            format!("{OLD_HISTORY}/state-11-2358-{checksum:08x}.json"),
            &after_step_11,
        );
        if !has_taken_place {
            computer.put("libraries/Class.json", after_step_11);
        }
        let labels = open(&computer).labels();
        assert_eq!(labels[0].starts_with("Undid"), has_taken_place, "{labels:?}");
        assert_eq!(labels.iter().filter(|label| label.contains("Outside")).count(), 1);
    }
}

#[test]
fn a_library_that_was_moved_before_the_upgrade_finds_its_history() {
    let computer = computer_with("release-2/data");
    let (from, to) = (Path::new("libraries/Class.json"), Path::new("libraries/Team.json"));
    computer.rename(from, to).unwrap();
    assert_eq!(open(&computer).labels().len(), 12);
}

#[test]
fn a_migration_that_is_killed_or_finds_the_disk_full_at_any_point_is_finished_by_the_next_run() {
    let accidents: [fn(&Computer, usize); 2] = [
        |computer, count| computer.changes_left.set(Some(count)),
        |computer, count| computer.writes_left.set(Some((count, ErrorKind::StorageFull))),
    ];
    for fixture in FIXTURES {
        let untouched = computer_with(fixture);
        let undisturbed = Rc::new(Computer::clone(&untouched));
        undisturbed.home();
        for accident in accidents {
            for count in 0.. {
                let computer = Rc::new(Computer::clone(&untouched));
                accident(&computer, count);
                let has_failed = computer.home().migration_failure.is_some();
                computer.changes_left.set(None);
                computer.writes_left.set(None);
                assert_eq!(computer.home().migration_failure, None);
                assert!(files(&computer) == files(&undisturbed), "{fixture}, after {count}");
                if !has_failed {
                    assert!(count > 3);
                    break;
                }
            }
        }
    }
}

#[test]
fn no_new_history_begins_while_the_old_one_cannot_be_converted() {
    let computer = computer_with("release-2/data");
    computer.writes_left.set(Some((3, ErrorKind::StorageFull)));
    let home = computer.home();
    computer.writes_left.set(None);
    let mut store = Store::open(&home, &home.default_library()).unwrap();
    assert!(store.set_budget(20).remarks()[0].contains("could not be converted"));
    let labels = open(&computer).labels();
    assert_eq!((labels.len(), &*labels[0]), (13, "Outside Kitsmith: Budget 15 → 20"));
}
