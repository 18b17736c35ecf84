use fastrand::Rng;
use proptest::prelude::*;
use serde_json::json;

use crate::roster::change::delta::Change;
use crate::roster::view::balance::Balance;
use crate::testing::{FORMAT_1, World, random, seeded};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_change_turns_one_library_into_any_other_and_its_inverse_turns_it_back(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let old = random::library(random);
        let mut new = if random.bool() { old.clone() } else { random::library(random) };
        new.units.extend(old.units.iter().filter(|_| random.bool()).cloned());
        new.abilities.retain(|_| random.bool());
        random.shuffle(&mut new.units);
        let (change, mut library) = (Change::between(&old, &new), old.clone());
        change.apply(&mut library).unwrap();
        prop_assert_eq!(&library, &new);
        change.inverse().apply(&mut library).unwrap();
        prop_assert_eq!(library, old);
    }
}

#[test]
fn the_balance_finds_twins_the_outclassed_and_the_unused() {
    let scan = serde_json::from_str::<serde_json::Value>(FORMAT_1).unwrap()["abilities"][1].clone();
    let variant = |id: &str, bp_cost: i64, cooldown: i64| {
        let mut ability = scan.clone();
        (ability["id"], ability["name"], ability["bp_cost"], ability["cooldown"]) =
            (json!(id), json!(id), json!(bp_cost), json!(cooldown));
        ("/abilities/-", ability)
    };
    let world = World::fixture_with(&[variant("twin", 4, 3), variant("slower", 4, 5), variant("trade", 5, 2)]);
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
    let first = json!({"buff": "RECON", "target": "SELF"});
    let old = World::fixture_with(&[("/abilities/0/grants/-", first.clone())]);
    let new = World::fixture_with(&[("/abilities/0/grants/0", first)]);
    let tasks = crate::roster::view::diff::between(old.judge(), new.judge(), crate::roster::view::form::all);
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
