//! Undo, redo, and going back without losing what came later.

use super::{Setup, commit, refusal};
use crate::model::Unit;
use crate::roster::change::edit;

#[test]
fn undo_and_redo_are_stacks_that_any_store_works() {
    let setup = Setup::new();
    let budget = || setup.open().library().options.budget.unwrap();
    setup.open().set_budget(15);
    setup.open().set_budget(16);
    commit(setup.open().undo());
    commit(setup.open().undo());
    assert_eq!(budget(), 14);
    assert_eq!(refusal(setup.open().undo()), "There is nothing to undo.");
    commit(setup.open().redo());
    assert_eq!(budget(), 15);

    setup.open().set_budget(20);
    assert_eq!(refusal(setup.open().redo()), "There is nothing to redo.");
    assert_eq!(commit(setup.open().undo()).label.unwrap(), "Undid: Budget 15 → 20");
    commit(setup.open().undo());
    assert_eq!(budget(), 14);

    // What could no longer be redone is still a moment to return to.
    let mut store = setup.open();
    commit(store.restore(store.nth_step(3)));
    assert_eq!(budget(), 16);
}

#[test]
fn taking_back_an_edit_keeps_later_edits_to_other_fields() {
    let setup = Setup::new();
    let mut store = setup.open();
    store.change(|library| library.abilities[3].cooldown = Some(5));
    store.change(|library| library.abilities[3].name = "Static".into());
    commit(store.take_back(store.nth_step(1), None));
    let ability = &store.library().abilities[3];
    assert_eq!((&*ability.name, ability.cooldown), ("Static", Some(4)));

    store.change(|library| library.abilities[3].name = "Hiss".into());
    assert_eq!(
        refusal(store.take_back(store.nth_step(2), None)),
        "A later step changed the name of “Hiss” again."
    );
}

#[test]
fn a_deletion_cannot_be_taken_back_once_its_id_is_used_again() {
    let setup = Setup::new();
    let mut store = setup.open();
    store.delete("botnet");
    store.change(|library| {
        library.units.push(Unit {
            id: "botnet".into(),
            name: "Other".into(),
            ..Unit::default()
        })
    });
    let cause = "“Botnet” cannot come back: its “id” in the file, “botnet”, now belongs to “Other”.";
    assert_eq!(refusal(store.take_back(store.nth_step(1), None)), cause);
    assert_eq!(refusal(store.bring_back(store.nth_step(1), "botnet")), cause);
}

#[test]
fn a_creation_cannot_be_taken_back_once_a_unit_uses_it() {
    let setup = Setup::new();
    let mut store = setup.open();
    store.change(|library| {
        let mut copy = library.abilities[0].clone();
        copy.id = "again".into();
        copy.name = "Again".into();
        library.abilities.push(copy);
    });
    store.change(|library| library.units[0].slots.set("passive", Some("again")));
    assert_eq!(
        refusal(store.take_back(store.nth_step(1), None)),
        "“Firewall” now uses “Again”, which would be gone."
    );
}

#[test]
fn a_record_is_brought_back_with_what_it_needs() {
    let setup = Setup::new();
    let mut store = setup.open();
    let original = store.library().clone();
    store.delete("firewall");
    store.delete("mutex");
    store.set_budget(20);
    assert!(refusal(store.take_back(store.nth_step(1), None)).contains("“Firewall” needs “mutex”"));
    commit(store.bring_back(store.nth_step(1), "firewall"));
    assert_eq!(store.library().units, original.units);
    assert_eq!(store.library().abilities, original.abilities);
    assert_eq!(store.library().options.budget, Some(20));
}

#[test]
fn an_ability_is_not_replaced_by_one_just_deleted_elsewhere() {
    let setup = Setup::new();
    let mut store = setup.open();
    let retry = store.record("retry");
    setup.open().delete("checksum");
    let prepared = store.prepare(|judge, library| edit::delete(judge, library, &retry, Some("checksum")));
    assert!(refusal(prepared.map(|((), transaction)| transaction)).contains("just been deleted elsewhere"));
}

#[test]
fn a_transaction_names_what_it_breaks_and_writes_nothing_until_it_is_committed() {
    let setup = Setup::new();
    let mut store = setup.open();
    let before = setup.bytes();
    let lower = store.prepare(|_, library| {
        library.options.budget = Some(13);
        Ok(())
    });
    let ((), transaction) = lower.unwrap();
    assert!(transaction.broken.iter().any(|broken| broken.name == "Sysadmin"));
    drop(transaction);
    assert_eq!(setup.bytes(), before);
    assert!(store.labels().is_empty());
}
