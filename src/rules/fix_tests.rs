//! Fixes, held against a search of everything.

use fastrand::Rng;
use proptest::prelude::*;

use super::Judge;
use super::unit::verdict;
use crate::model::{Ability, Grant, GrantField, Unit, Verdict};
use crate::testing::random::{self, ClashSlot, one};
use crate::testing::{World, clash_it, seeded};

fn unit_verdict(judge: Judge, unit: &Unit) -> Verdict {
    verdict(&judge.unit_findings(unit))
}

fn ability_verdict(judge: Judge, ability: &Ability) -> Verdict {
    verdict(&judge.ability_findings(ability))
}

fn some_ability_ids(random: &mut Rng, count: usize) -> Vec<String> {
    let mut ids = Vec::new();
    for _ in 0..count {
        let slot = random::slot(random);
        ids.push(random::ability_id(random, slot));
    }
    ids
}

/// A library with tight options and a broken ability, so that many of its units are illegal.
fn strict_world(random: &mut Rng) -> World {
    let mut rules = clash_it();
    let mut library = random::library(random);
    rules.slots[1].optional = random.u8(..4) == 0;

    let options = &mut library.options;
    options.budget = Some(random.i64(11..=14));
    options.banned = Some(some_ability_ids(random, 3));
    options.exclusive = Some(vec![some_ability_ids(random, 3), some_ability_ids(random, 2)]);
    options.limits.insert("red".into(), random.i64(0..3));
    if random.bool() {
        options.banned_tags = Some(vec!["blue".into()]);
    }

    let broken = random.usize(..library.abilities.len());
    library.abilities[broken].grants.clear();
    // Empty, unknown, an Ultimate, or a Passive as it should be.
    let passive = *one(random, &[None, Some("gone"), Some("c20"), Some("c00")]);
    library.units[0].slots.set("passive", passive);
    World::new(rules, library)
}

/// The unit with every way to fill its slots or leave them empty.
fn every_kit(judge: Judge, unit: &Unit) -> Vec<Unit> {
    let mut kits = vec![unit.clone()];
    for slot in judge.slots() {
        let fitting = judge.all_picks().filter(|pick| pick.fits(slot));
        let mut ids: Vec<Option<&str>> = fitting.map(|pick| Some(pick.id())).collect();
        ids.push(None);

        let mut extended = Vec::new();
        for kit in &kits {
            for id in &ids {
                let mut variant = kit.clone();
                variant.slots.set(&slot.key, *id);
                extended.push(variant);
            }
        }
        kits = extended;
    }
    kits
}

fn swaps(one: &Unit, other: &Unit) -> usize {
    let keys = ClashSlot::ALL.map(ClashSlot::key);
    keys.iter()
        .filter(|key| one.slots.get(key) != other.slots.get(key))
        .count()
}

fn assert_fixes_are_true_and_smallest(judge: Judge, unit: &Unit) {
    let fixes = judge.unit_fixes(unit).unwrap_or_default();
    for fix in &fixes {
        assert_eq!(unit_verdict(judge, &fix.unit), fix.verdict);
        assert_eq!(swaps(unit, &fix.unit), fix.swaps);
    }
    let kits = every_kit(judge, unit);
    for goal in [Verdict::Legal, Verdict::Unchecked] {
        let good_kits = kits.iter().filter(|kit| unit_verdict(judge, kit) <= goal);
        let fewest_possible = good_kits.map(|kit| swaps(unit, kit)).min();
        let good_fixes = fixes.iter().filter(|fix| fix.verdict <= goal);
        let fewest_offered = good_fixes.map(|fix| fix.swaps).min();
        assert_eq!(fewest_offered, fewest_possible);
    }
}

/// An ability with one grant, and up to three fields set without regard to the rules.
fn disturbed_ability(random: &mut Rng) -> Ability {
    let slot = random::slot(random);
    let mut ability = random::ability(random, "x", slot);
    ability.icon = "star".into();
    ability.grants.truncate(1);
    let number_fields: Vec<GrantField> = GrantField::numbers().collect();
    for _ in 0..random.usize(1..4) {
        let grant = &mut ability.grants[0];
        match random.u8(..6) {
            0 => ability.slot = random::slot(random).id().into(),
            1 => ability.bp_cost = Some(random.i64(-1..12)),
            2 => grant.buff = one(random, ClashSlot::Ultimate.grants()).buff.clone(),
            3 => grant.target = (*one(random, &["SELF", "ENEMIES", "ALL"])).into(),
            _ => {
                let field = *one(random, &number_fields);
                let number = *one(random, &[None, Some(1), Some(3), Some(-1)]);
                grant.set_number(field, number);
            }
        }
    }
    ability
}

/// The ability with each legal grant of each slot, at the nearest legal cost and cooldown.
fn legal_variants(ability: &Ability) -> Vec<Ability> {
    let mut variants = Vec::new();
    for slot in ClashSlot::ALL {
        for grant in slot.grants() {
            variants.push(Ability {
                slot: slot.id().into(),
                bp_cost: ability.bp_cost.map(|bp_cost| slot.nearest_bp_cost(bp_cost)),
                cooldown: ability.cooldown.map(|cooldown| slot.nearest_cooldown(cooldown)),
                grants: vec![grant.clone()],
                ..ability.clone()
            });
        }
    }
    variants
}

fn changed_grant_fields(one: &Grant, other: &Grant) -> usize {
    let mut count = usize::from(one.buff != other.buff);
    count += usize::from(one.target != other.target);
    for field in GrantField::numbers() {
        count += usize::from(one.number(field) != other.number(field));
    }
    count
}

fn changed_fields(one: &Ability, other: &Ability) -> usize {
    let mut count = usize::from(one.slot != other.slot);
    count += usize::from(one.bp_cost != other.bp_cost);
    count += usize::from(one.cooldown != other.cooldown);
    for (grant, other_grant) in one.grants.iter().zip(&other.grants) {
        count += changed_grant_fields(grant, other_grant);
    }
    count
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_fix_is_as_legal_as_it_says_and_none_has_fewer_swaps(seed: u64) {
        let world = strict_world(&mut Rng::with_seed(seed));
        let judge = world.judge();
        for unit in &world.library.units {
            if unit_verdict(judge, unit) == Verdict::Illegal {
                assert_fixes_are_true_and_smallest(judge, unit);
            }
        }
    }

    #[test]
    fn an_ability_fix_is_legal_and_none_changes_fewer_fields(seed: u64) {
        let world = World::empty();
        let ability = disturbed_ability(&mut Rng::with_seed(seed));
        let fixes = world.judge().ability_fixes(&ability);
        for fix in &fixes {
            prop_assert_eq!(ability_verdict(world.judge(), fix), Verdict::Legal);
            prop_assert_eq!(fix.grants.len(), 1);
        }

        let variants = legal_variants(&ability);
        let fewest = variants.iter().map(|variant| changed_fields(&ability, variant)).min().unwrap();
        // At most, since a file may also keep a 0 that the wizard would write as "none".
        prop_assert!(fixes.iter().any(|fix| changed_fields(&ability, fix) <= fewest));
        if variants.iter().any(|variant| variant.grants[0].buff == ability.grants[0].buff) {
            prop_assert_eq!(&fixes[0].grants[0].buff, &ability.grants[0].buff);
        }
    }
}

#[test]
fn a_fix_mends_texts_repeats_and_the_number_of_grants() {
    let world = World::empty();
    let grant = ClashSlot::Active.grants()[0].clone();
    let broken = Ability {
        slot: "ACTIVE".into(),
        name: "x".repeat(50).into(),
        grants: vec![grant; 9],
        ..Ability::default()
    };
    for ability in [broken, Ability::default()] {
        let fix = world.judge().ability_fixes(&ability).remove(0);
        assert_eq!(ability_verdict(world.judge(), &fix), Verdict::Legal);
    }
}

#[test]
fn every_smallest_fix_is_offered_after_one_that_keeps_the_buff() {
    let grant = serde_json::json!({"buff": "RESILIENCE", "target": "ALLIES", "radius": 1, "duration": 1});
    let world = World::fixture_with(&[("/abilities/1/grants/0", grant)]);
    let fixes = world.judge().ability_fixes(&world.library.abilities[1]);
    let mut pairs: Vec<String> = fixes
        .iter()
        .map(|fix| format!("{} {}", fix.grants[0].buff, fix.grants[0].target))
        .collect();
    pairs[1..].sort();
    let others =
        ["CLARITY", "MISS_ABSORBER", "OPTION_ELIMINATION", "RECON", "VELOCITY"].map(|buff| format!("{buff} ALLIES"));
    assert_eq!(pairs[0], "RESILIENCE SELF");
    assert_eq!(pairs[1..], others);
}
