use fastrand::Rng;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::model::Library;
use crate::roster::change::delta::Change;
use crate::roster::view::balance::Balance;
use crate::roster::view::{diff, form};
use crate::testing::{FORMAT_1, World, random, seeded};

/// A library with some of the old one's units, some of them perhaps twice, in any order.
fn successor(random: &mut Rng, old: &Library) -> Library {
    let mut new = if random.bool() {
        old.clone()
    } else {
        random::library(random)
    };
    for unit in &old.units {
        if random.bool() {
            new.units.push(unit.clone());
        }
    }
    new.abilities.retain(|_| random.bool());
    random.shuffle(&mut new.units);
    new
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_stored_change_turns_one_library_into_any_other_and_its_inverse_turns_it_back(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let old = random::library(random);
        let new = successor(random, &old);
        let stored = serde_json::to_string(&Change::between(&old, &new)).unwrap();
        let change: Change = serde_json::from_str(&stored).unwrap();

        let mut library = old.clone();
        change.apply(&mut library);
        prop_assert_eq!(&library, &new);
        change.inverse().apply(&mut library);
        prop_assert_eq!(library, old);
    }
}

/// An ability with the grants of the fixture's Full Scan.
fn like_full_scan(id: &str, bp_cost: i64, cooldown: i64) -> Value {
    let fixture: Value = serde_json::from_str(FORMAT_1).unwrap();
    let mut ability = fixture["abilities"][1].clone();
    ability["id"] = json!(id);
    ability["name"] = json!(id);
    ability["bp_cost"] = json!(bp_cost);
    ability["cooldown"] = json!(cooldown);
    ability
}

#[test]
fn the_balance_finds_twins_the_outclassed_and_the_unused() {
    let world = World::fixture_with(&[
        ("/abilities/-", like_full_scan("twin", 4, 3)),
        ("/abilities/-", like_full_scan("slower", 4, 5)),
        ("/abilities/-", like_full_scan("trade", 5, 2)),
    ]);
    let balance = serde_json::to_value(Balance::of(world.judge())).unwrap();
    assert_eq!(balance["twins"], json!([["full-scan", "twin"]]));
    assert_eq!(balance["outclassed"], json!([{"id": "slower", "by": "full-scan"}]));
    assert_eq!(balance["unused"], json!(["replica", "twin", "slower", "trade"]));
    assert_eq!(
        balance["units"][0]["buffs"],
        json!({"MISS_ABSORBER": ["passive"], "QUESTION_TIER_MOD": ["active"]})
    );
}

#[test]
fn a_removed_first_grant_is_all_that_a_difference_shows() {
    let recon = json!({"buff": "RECON", "target": "SELF"});
    let old = World::fixture_with(&[("/abilities/0/grants/-", recon.clone())]);
    let new = World::fixture_with(&[("/abilities/0/grants/0", recon)]);
    let tasks = diff::between(old.judge(), new.judge(), form::all);
    let shown: Vec<String> = tasks[0].differences.iter().map(ToString::to_string).collect();
    assert_eq!(
        shown,
        [
            "Grant 2 Buff: MISS_ABSORBER → none",
            "Grant 2 Target: SELF → none",
            "Grant 2 Charges: 1 → none"
        ]
    );
}
