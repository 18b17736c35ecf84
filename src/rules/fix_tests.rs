//! Fixes, held against a search of everything.

use fastrand::Rng;
use proptest::prelude::*;

use super::unit::verdict;
use crate::model::{Ability, Grant, GrantField, Unit, Verdict};
use crate::testing::random::{self, GRANTS, SLOTS, ability_id, one};
use crate::testing::{World, clash_it, seeded};

fn strict_world(random: &mut Rng) -> World {
    let (mut rules, mut library) = (clash_it(), random::library(random));
    rules.slots[1].optional = random.u8(..4) == 0;
    let any = |random: &mut Rng, n| {
        (0..n)
            .map(|_| {
                let slot = random.usize(..3);
                ability_id(random, slot)
            })
            .collect::<Vec<_>>()
    };
    library.options.budget = Some(random.i64(11..=14));
    library.options.banned = Some(any(random, 3));
    library.options.exclusive = Some(vec![any(random, 3), any(random, 2)]);
    library.options.limits.insert("red".into(), random.i64(0..3));
    library.options.banned_tags = random.bool().then(|| vec!["blue".into()]);
    library.abilities[random.usize(..6)].grants.clear();
    library.units[0]
        .slots
        .set("passive", *one(random, &[None, Some("gone"), Some("c20"), Some("c00")]));
    World::new(rules, library)
}

fn swaps(one: &Unit, other: &Unit) -> usize {
    SLOTS
        .map(str::to_lowercase)
        .iter()
        .filter(|key| one.slots.get(key) != other.slots.get(key))
        .count()
}

fn field_distance(one: &Ability, other: &Ability) -> usize {
    let grant = |(a, b): (&Grant, &Grant)| {
        usize::from(a.buff != b.buff)
            + usize::from(a.target != b.target)
            + GrantField::numbers().filter(|f| a.number(*f) != b.number(*f)).count()
    };
    let own = [
        one.slot != other.slot,
        one.bp_cost != other.bp_cost,
        one.cooldown != other.cooldown,
    ];
    own.iter().filter(|differs| **differs).count() + one.grants.iter().zip(&other.grants).map(grant).sum::<usize>()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_fix_is_as_legal_as_it_says_and_none_has_fewer_swaps(seed: u64) {
        let world = strict_world(&mut Rng::with_seed(seed));
        let judge = world.judge();
        let judged = |unit: &Unit| verdict(&judge.unit_findings(unit));
        for unit in world.library.units.iter().filter(|unit| judged(unit) == Verdict::Illegal) {
            let mut everything = vec![unit.clone()];
            for slot in judge.slots() {
                let ids: Vec<Option<&str>> = judge.all_picks().filter(|pick| pick.fits(slot)).map(|pick| Some(pick.id())).chain([None]).collect();
                let with = |unit: &Unit, id| { let mut unit = unit.clone(); unit.slots.set(&slot.key, id); unit };
                everything = everything.iter().flat_map(|unit| ids.iter().map(|id| with(unit, *id))).collect();
            }
            let fixes = judge.unit_fixes(unit).unwrap_or_default();
            for fix in &fixes {
                prop_assert_eq!((judged(&fix.unit), swaps(unit, &fix.unit)), (fix.verdict, fix.swaps));
            }
            for goal in [Verdict::Legal, Verdict::Unchecked] {
                let fewest = everything.iter().filter(|other| judged(other) <= goal).map(|other| swaps(unit, other)).min();
                prop_assert_eq!(fixes.iter().filter(|fix| fix.verdict <= goal).map(|fix| fix.swaps).min(), fewest);
            }
        }
    }

    #[test]
    fn an_ability_fix_is_legal_and_none_changes_fewer_fields(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let world = World::empty();
        let slot = random.usize(..3);
        let mut ability = Ability { icon: "star".into(), ..random::ability(random, "x", slot) };
        ability.grants.truncate(1);
        for _ in 0..random.usize(1..4) {
            match random.u8(..6) {
                0 => ability.slot = (*one(random, &SLOTS)).into(),
                1 => ability.bp_cost = Some(random.i64(-1..12)),
                2 => ability.grants[0].buff = one(random, &GRANTS[2]).buff.clone(),
                3 => ability.grants[0].target = (*one(random, &["SELF", "ENEMIES", "ALL"])).into(),
                _ => ability.grants[0].set_number(*one(random, &GrantField::numbers().collect::<Vec<_>>()), *one(random, &[None, Some(1), Some(3), Some(-1)])),
            }
        }
        let fix = world.judge().ability_fix(&ability).unwrap();
        prop_assert!(verdict(&world.judge().ability_findings(&fix)) == Verdict::Legal && fix.grants.len() == 1);
        let prices = [(0..=0, 0..=0), (2..=8, 2..=9), (10..=10, 8..=8)];
        let nearest = |n: Option<i64>, range: &std::ops::RangeInclusive<i64>| n.map(|n| n.clamp(*range.start(), *range.end()));
        let others = (0..3).flat_map(|slot| GRANTS[slot].iter().map(move |grant| (slot, grant))).map(|(slot, grant)| Ability {
            slot: SLOTS[slot].into(),
            bp_cost: nearest(ability.bp_cost, &prices[slot].0),
            cooldown: nearest(ability.cooldown, &prices[slot].1),
            grants: vec![grant.clone()],
            ..ability.clone()
        });
        // At most, since a file may also keep a 0 that the wizard would write as "none".
        prop_assert!(Some(field_distance(&ability, &fix)) <= others.map(|other| field_distance(&ability, &other)).min());
    }
}

#[test]
fn a_fix_mends_texts_repeats_and_the_number_of_grants() {
    let world = World::empty();
    let grant = GRANTS[1][0].clone();
    let broken = Ability {
        slot: "ACTIVE".into(),
        name: "x".repeat(50).into(),
        grants: vec![grant; 9],
        ..Ability::default()
    };
    for ability in [broken, Ability::default()] {
        let fix = world.judge().ability_fix(&ability).unwrap();
        assert_eq!(verdict(&world.judge().ability_findings(&fix)), Verdict::Legal);
    }
}
