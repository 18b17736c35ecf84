//! Which file a name means.

use std::path::Path;

use super::Setup;
use crate::model::Library;
use crate::notation::ruleset::CLASH_IT;
use crate::store::{Located, Storage, Store};

#[test]
fn the_file_of_that_name_wins_over_a_sync_clients_copy() {
    let setup = Setup::new();
    let team = Store::create(&setup.home, Library::new("Team", "clash-it"))
        .unwrap()
        .path;
    let copy = team.with_file_name("Team (conflicted copy).json");
    setup.computer.put(copy, setup.computer.bytes(&team));
    assert!(matches!(setup.home.locate(Path::new("team")), Located::At(found) if found.path == team));

    setup
        .computer
        .rename(&team, &team.with_file_name("Team (1).json"))
        .unwrap();
    assert!(matches!(setup.home.locate(Path::new("Team")), Located::Ambiguous(both) if both.len() == 2));
}

#[test]
fn a_listed_ruleset_loads_whatever_its_file_is_called() {
    let setup = Setup::new();
    let folder = setup.home.root().join("rulesets");
    for name in ["house rules (v1.2)", "100% mine", "règles"] {
        setup.computer.put(folder.join(format!("{name}.json")), CLASH_IT);
    }
    let listed = setup.home.rulesets();
    assert_eq!(listed.len(), 3);
    for name in listed {
        assert_eq!(
            setup.home.ruleset(&name, &setup.path()).unwrap().slots.len(),
            3,
            "{name}"
        );
    }
}

#[test]
fn the_default_library_follows_its_file_to_a_new_name() {
    let setup = Setup::new();
    setup.open().set_budget(12);
    let renamed = setup.path().with_file_name("Renamed.json");
    setup.computer.rename(&setup.path(), &renamed).unwrap();
    assert_eq!(setup.home.default_library().path, renamed);
}

#[test]
fn a_duplicate_is_a_library_of_its_own() {
    let setup = Setup::new();
    let mut original = setup.open();
    original.set_budget(15);
    let before = setup.bytes();
    let mut copy = original
        .create_alike(Library {
            name: "Trial".into(),
            ..original.library().clone()
        })
        .unwrap();
    assert_eq!(copy.library().units, original.library().units);
    assert!(copy.labels().is_empty());
    copy.set_budget(12);
    assert_eq!(copy.labels(), ["Budget 15 → 12"]);
    assert_eq!(setup.bytes(), before);
    assert_eq!(original.labels(), ["Budget 14 → 15"]);
}

#[test]
fn what_macos_leaves_beside_a_file_is_no_library() {
    let setup = Setup::new();
    setup
        .computer
        .put("libraries/._My dimension.json", b"\0\x05\x16\x07Mac OS X");
    assert_eq!(setup.home.libraries().len(), 1);
}
