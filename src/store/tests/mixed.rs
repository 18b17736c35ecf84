//! Two stores, other programs and the clock, all at random.

use fastrand::Rng;

use super::{HOUR, Setup, commit};
use crate::model::{Ability, Library, Unit};
use crate::roster::change::edit;
use crate::rules::Judge;
use crate::store::{Error, Store, Transaction};
use crate::testing::random::one;

const SEEDS: u64 = 32;
const MOVES: usize = 70;
/// So few that ids are soon used again.
const UNIT_IDS: [&str; 2] = ["flooder", "new-unit"];
const PASSIVE_IDS: [&str; 2] = ["retry", "new-passive"];

/// An edit that keeps a library sound.
fn edit_at_random(random: &mut Rng, judge: Judge, library: &mut Library) {
    let name = format!("Name {}", random.u16(..));
    let unit_id = *one(random, &UNIT_IDS);
    let passive_id = *one(random, &PASSIVE_IDS);
    match (random.u8(..7), judge.place(unit_id), judge.place(passive_id)) {
        (0, ..) => library.options.budget = Some(random.i64(10..20)),
        (1, Some(place), _) | (2, _, Some(place)) => {
            edit::delete(judge, library, &judge.library.record(place), None).unwrap();
        }
        (_, None, _) => library.units.push(Unit {
            id: unit_id.into(),
            name: name.into(),
            ..Unit::default()
        }),
        (_, _, None) => {
            let passive = Ability {
                id: passive_id.into(),
                name: name.into(),
                slot: "PASSIVE".into(),
                ..Ability::default()
            };
            library.abilities.push(passive);
        }
        (3, Some(unit), _) => library.units[unit.index].name = name.into(),
        (_, Some(unit), Some(_)) => library.units[unit.index].slots.set("passive", Some(passive_id)),
    }
}

fn random_change<'s>(random: &mut Rng, store: &'s mut Store) -> Result<Transaction<'s>, Error> {
    let steps = store.log().steps();
    let step = steps.get(random.usize(..12)).or(steps.last()).map_or(1, |step| step.id);
    let id = *one(random, &[UNIT_IDS, PASSIVE_IDS].concat());
    match random.u8(..16) {
        0 | 1 => store.undo(),
        2 => store.redo(),
        3..=5 => store.take_back(step, None),
        6 => store.take_back(step, Some(&[id.to_owned()])),
        7 => store.bring_back(step, id),
        8 | 9 => store.restore(step),
        _ => {
            let prepared = store.prepare(|judge, library| {
                edit_at_random(random, judge, library);
                Ok(())
            });
            prepared.map(|((), transaction)| transaction)
        }
    }
}

fn assert_sound(judge: Judge, seed: u64) {
    for place in judge.library.places() {
        let record = judge.library.record(place);
        assert!(
            !judge.is_repeated_id(record.id()),
            "seed {seed}: two records have the id {}",
            record.id()
        );
        for id in record.references() {
            assert!(
                judge.knows_id(id),
                "seed {seed}: {} refers to {id}, which is not there",
                record.id()
            );
        }
    }
}

/// Returns the causes of the refusals.
fn play(seed: u64) -> Vec<String> {
    let random = &mut Rng::with_seed(seed);
    let setup = Setup::new();
    let mut stores = [setup.open(), setup.open()];
    let mut saved = vec![(setup.bytes(), stores[0].library().clone())];
    let mut refusals = Vec::new();
    for _ in 0..MOVES {
        let store = &mut stores[random.usize(..2)];
        match random.u8(..20) {
            0 => setup.computer.put(setup.path(), &one(random, &saved).0),
            1 if setup.computer.has(setup.path()) => setup.computer.delete(setup.path()),
            2 | 3 => setup.move_clock(random.i64(-500 * HOUR..500 * HOUR)),
            4 => drop(store.refresh()),
            5 => *store = setup.open(),
            _ => match random_change(random, store).and_then(Transaction::commit) {
                Ok(committed) => {
                    assert!(committed.unrecorded.is_none(), "seed {seed}: {committed:?}");
                    assert_sound(store.judge(), seed);
                    saved.push((setup.bytes(), store.library().clone()));
                }
                Err(Error::Refused(cause)) => refusals.push(cause.to_string()),
                Err(error) => panic!("seed {seed}: {error}"),
            },
        }
    }

    let mut store = setup.open();
    let mut reached = vec![store.library().clone()];
    for step in store.log().steps() {
        reached.push(store.restore(step.id).unwrap().after().library.clone());
    }
    for (index, (_, library)) in saved.iter().enumerate() {
        assert!(
            reached.contains(library),
            "seed {seed}: saved state {index} cannot be reached"
        );
    }
    commit(store.restore(store.nth_step(1)));
    assert_eq!(setup.open().library(), &saved[0].1, "seed {seed}");
    refusals
}

#[test]
fn every_saved_state_stays_reachable_and_no_way_back_leaves_a_bad_id() {
    let seeds = if std::env::var_os("KITSMITH_SOAK").is_some() {
        500
    } else {
        SEEDS
    };
    let refusals: Vec<String> = (0..seeds).flat_map(play).collect();
    for guard in [
        "now belongs to",
        "which would be gone",
        "no longer there",
        "A later step",
    ] {
        assert!(
            refusals.iter().any(|cause| cause.contains(guard)),
            "no move was refused with {guard:?}"
        );
    }
}
