//! Undo, redo, and going back without losing what came later.

use super::{Desk, commit, refusal};
use crate::model::Unit;
use crate::roster::change::edit;

#[test]
fn undo_and_redo_are_stacks_that_any_store_works() {
    let desk = Desk::new();
    let budget = || desk.open().library().options.budget.unwrap();
    desk.open().set_budget(15);
    desk.open().set_budget(16);
    commit(desk.open().undo());
    commit(desk.open().undo());
    assert_eq!(budget(), 14);
    assert_eq!(refusal(desk.open().undo()), "There is nothing to undo.");
    commit(desk.open().redo());
    assert_eq!(budget(), 15);

    desk.open().set_budget(20);
    assert_eq!(refusal(desk.open().redo()), "There is nothing to redo.");
    assert_eq!(commit(desk.open().undo()).label.unwrap(), "Undid: Budget 15 → 20");
    commit(desk.open().undo());
    assert_eq!(budget(), 14);

    // What could no longer be redone is still a moment to return to.
    commit(desk.open().return_to(2));
    assert_eq!(budget(), 16);
}

#[test]
fn taking_back_an_edit_keeps_later_edits_to_other_fields() {
    let desk = Desk::new();
    let mut store = desk.open();
    store.change(|library| library.abilities[3].cooldown = Some(5));
    store.change(|library| library.abilities[3].name = "Static".into());
    commit(store.take_back(1, None));
    let ability = &store.library().abilities[3];
    assert_eq!((&*ability.name, ability.cooldown), ("Static", Some(4)));

    store.change(|library| library.abilities[3].name = "Hiss".into());
    assert_eq!(
        refusal(store.take_back(2, None)),
        "A later step changed the name of “Hiss” again."
    );
}

#[test]
fn a_deletion_cannot_be_taken_back_once_its_id_is_used_again() {
    let desk = Desk::new();
    let mut store = desk.open();
    store.delete("botnet");
    store.change(|library| {
        library.units.push(Unit {
            id: "botnet".into(),
            name: "Other".into(),
            ..Unit::default()
        })
    });
    let cause = "“Botnet” cannot come back: its “id” in the file, “botnet”, now belongs to “Other”.";
    assert_eq!(refusal(store.take_back(1, None)), cause);
    assert_eq!(refusal(store.bring_back(1, "botnet")), cause);
}

#[test]
fn a_creation_cannot_be_taken_back_once_a_unit_uses_it() {
    let desk = Desk::new();
    let mut store = desk.open();
    store.change(|library| {
        let mut copy = library.abilities[0].clone();
        copy.id = "again".into();
        copy.name = "Again".into();
        library.abilities.push(copy);
    });
    store.change(|library| library.units[0].slots.set("passive", Some("again")));
    assert_eq!(
        refusal(store.take_back(1, None)),
        "“Firewall” now uses “Again”, which would be gone."
    );
}

#[test]
fn a_record_is_brought_back_with_what_it_needs() {
    let desk = Desk::new();
    let mut store = desk.open();
    let original = store.library().clone();
    store.delete("firewall");
    store.delete("mutex");
    store.set_budget(20);
    assert!(refusal(store.take_back(1, None)).contains("“Firewall” needs “mutex”"));
    commit(store.bring_back(1, "firewall"));
    assert_eq!(store.library().units, original.units);
    assert_eq!(store.library().abilities, original.abilities);
    assert_eq!(store.library().options.budget, Some(20));
}

#[test]
fn an_ability_is_not_replaced_by_one_just_deleted_elsewhere() {
    let desk = Desk::new();
    let mut store = desk.open();
    let retry = store.record("retry");
    desk.open().delete("checksum");
    let prepared = store.prepare(|judge, library| edit::delete(judge, library, &retry, Some("checksum")));
    assert!(refusal(prepared.map(|((), transaction)| transaction)).contains("just been deleted elsewhere"));
}

#[test]
fn a_transaction_names_what_it_breaks_and_writes_nothing_until_it_is_committed() {
    let desk = Desk::new();
    let mut store = desk.open();
    let before = desk.bytes();
    let lower = store.prepare(|_, library| {
        library.options.budget = Some(13);
        Ok(())
    });
    let ((), transaction) = lower.unwrap();
    assert!(transaction.broken.iter().any(|broken| broken.name == "Sysadmin"));
    drop(transaction);
    assert_eq!(desk.bytes(), before);
    assert!(store.labels().is_empty());
}
