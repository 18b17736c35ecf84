//! Which file a name means.

use std::fs;
use std::path::Path;

use super::Desk;
use crate::model::Library;
use crate::notation::ruleset::CLASH_IT;
use crate::store::{Located, Store};

#[test]
fn the_file_of_that_name_wins_over_a_sync_clients_copy() {
    let desk = Desk::new();
    let team = Store::create(&desk.home, Library::new("Team", "clash-it"))
        .unwrap()
        .path;
    let copy = team.with_file_name("Team (conflicted copy).json");
    fs::copy(&team, &copy).unwrap();
    assert!(matches!(desk.home.locate(Path::new("team")), Located::At(found) if found.path == team));

    fs::rename(&team, team.with_file_name("Team (1).json")).unwrap();
    assert!(matches!(desk.home.locate(Path::new("Team")), Located::Ambiguous(both) if both.len() == 2));
}

#[test]
fn a_listed_ruleset_loads_whatever_its_file_is_called() {
    let desk = Desk::new();
    let folder = desk.home.root().join("rulesets");
    fs::create_dir(&folder).unwrap();
    for name in ["house rules (v1.2)", "100% mine", "règles"] {
        fs::write(folder.join(format!("{name}.json")), CLASH_IT).unwrap();
    }
    let listed = desk.home.rulesets();
    assert_eq!(listed.len(), 3);
    for name in listed {
        assert_eq!(desk.home.ruleset(&name, &desk.path()).unwrap().slots.len(), 3, "{name}");
    }
}

#[test]
fn the_default_library_follows_its_file_to_a_new_name() {
    let desk = Desk::new();
    desk.open().set_budget(12);
    let renamed = desk.path().with_file_name("Renamed.json");
    fs::rename(desk.path(), &renamed).unwrap();
    assert_eq!(desk.home.default_library().path, renamed);
}

#[test]
fn a_duplicate_is_a_library_of_its_own() {
    let desk = Desk::new();
    let mut original = desk.open();
    original.set_budget(15);
    let before = desk.bytes();
    let mut copy = original.duplicate("Trial").unwrap();
    assert_eq!(copy.library().units, original.library().units);
    assert!(copy.labels().is_empty());
    copy.set_budget(12);
    assert_eq!(copy.labels(), ["Budget 15 → 12"]);
    assert_eq!(desk.bytes(), before);
    assert_eq!(original.labels(), ["Budget 14 → 15"]);
}
