//! The wizard keeps no rule of its own.

use fastrand::Rng;

use super::{World, clash_it, random};
use crate::compose::Draft;
use crate::model::{Field, Holds, Record, Value};

/// Gives one field a value that may or may not be legal.
fn disturb(random: &mut Rng, record: &mut Record) {
    let long = "x".repeat(500);
    let texts = ["", "x", "ab", &long, "two\nlines", "tower", "wave", "ACTIVE", "unit"];
    let field = *random::one(random, Field::of(record.kind()));
    if field.holds() == Holds::Number {
        field.set(
            record,
            Value::Number(*random::one(random, &[None, Some(-1), Some(0), Some(4), Some(10)])),
        );
    } else {
        field.set_text(record, random.choice(texts).unwrap());
    }
}

#[test]
fn the_wizard_lets_a_record_be_saved_exactly_when_the_checker_finds_no_error() {
    let mut passed = 0;
    let mut refused = 0;
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let world = World::new(clash_it(), random::library(random));
        let judge = world.judge();
        for place in judge.library.places() {
            let mut record = judge.library.record(place);
            disturb(random, &mut record);
            let has_error = judge.record_findings(&record).iter().any(|finding| finding.is_error());
            let problem = Draft::edit(judge, record.clone()).first_problem(judge);
            assert_eq!(problem.is_some(), has_error, "{record:?}: {problem:?}");
            if has_error { refused += 1 } else { passed += 1 }
        }
    }
    assert!(
        passed > 200 && refused > 200,
        "too little was tried: {passed} {refused}"
    );
}
