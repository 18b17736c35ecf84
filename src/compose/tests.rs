use std::collections::BTreeSet;

use serde_json::json;

use super::{Answer, Ask, Draft, Step, Topic};
use crate::model::{Ability, Field, Grant, GrantField, Kind, Record, Ruleset, Unit};
use crate::rules::Judge;
use crate::rules::ability::blank_ability;
use crate::testing::World;

const ACTIVE_PICK: Step = Step::Slot(1, Topic::Pick);
const ULTIMATE_PICK: Step = Step::Slot(2, Topic::Pick);

fn offered(draft: &Draft, judge: Judge) -> Vec<Answer> {
    let Ask::Choose(choices) = draft.ask(judge, draft.at) else {
        panic!("{:?} asks for text", draft.at)
    };
    choices
        .all
        .into_iter()
        .filter(|choice| choice.is_offered())
        .map(|choice| choice.answer)
        .collect()
}

fn word(text: &str) -> Answer {
    Answer::Word(text.into())
}

/// The grant at the end of every path through the first grant's steps.
pub fn reachable_grants(judge: Judge, slot: &str) -> Vec<Grant> {
    let mut start = Draft::new(judge, Kind::Ability).unwrap();
    start.answer(judge, word(slot)).unwrap();
    let mut open = vec![start];
    let mut reached = Vec::new();
    while let Some(draft) = open.pop() {
        let is_at_first_grant = matches!(draft.at, Step::Own(Topic::Field(Field::Grant(0, _))));
        if !is_at_first_grant {
            let Record::Ability(ability) = draft.record else {
                panic!("the draft is no longer an ability")
            };
            reached.extend(ability.grants);
            continue;
        }
        let answers = offered(&draft, judge);
        // Apart from the buff, the wizard asks nothing that has only one answer.
        let is_at_buff = draft.at == Step::of(Field::Grant(0, GrantField::Buff));
        let fewest = if is_at_buff { 1 } else { 2 };
        assert!(answers.len() >= fewest, "{:?} offers {answers:?}", draft.at);
        for answer in answers {
            let mut next = draft.clone();
            next.answer(judge, answer).unwrap();
            open.push(next);
        }
    }
    reached
}

fn is_accepted(judge: Judge, slot: &str, grant: &Grant) -> bool {
    let ability = Ability {
        name: "Test".into(),
        description: "d".into(),
        grants: vec![grant.clone()],
        ..blank_ability(judge, slot)
    };
    let findings = judge.ability_findings(&ability);
    !findings.iter().any(|finding| finding.is_error())
}

/// The grant with one field changed: to any buff, any target, or a number close by.
fn neighbours(rules: &Ruleset, grant: &Grant) -> Vec<Grant> {
    let mut neighbours = Vec::new();
    for buff in &rules.buffs {
        neighbours.push(Grant {
            buff: buff.id.as_str().into(),
            ..grant.clone()
        });
    }
    for target in &rules.targets {
        neighbours.push(Grant {
            target: target.id.as_str().into(),
            ..grant.clone()
        });
    }
    for field in GrantField::numbers() {
        let number = grant.number(field).unwrap_or(0);
        for close in [None, Some(number - 1), Some(number), Some(number + 1), Some(-number)] {
            let mut neighbour = grant.clone();
            neighbour.set_number(field, close);
            neighbours.push(neighbour);
        }
    }
    neighbours
}

/// In a file, 0 means "none" for a radius and for a Passive's duration.
fn as_the_wizard_writes_it(slot: &str, grant: &Grant) -> Grant {
    let mut written = grant.clone();
    if written.radius == Some(0) {
        written.radius = None;
    }
    if written.duration == Some(0) && slot == "PASSIVE" {
        written.duration = None;
    }
    written
}

#[track_caller]
fn assert_reaches(slot: &str, grant_count: usize, pair_count: usize) {
    let reached = reachable_grants(World::empty().judge(), slot);
    assert_eq!(reached.len(), grant_count);
    let distinct: BTreeSet<String> = reached.iter().map(|grant| format!("{grant:?}")).collect();
    assert_eq!(distinct.len(), grant_count);
    let pairs: BTreeSet<(&str, &str)> = reached.iter().map(|grant| (&*grant.buff, &*grant.target)).collect();
    assert_eq!(pairs.len(), pair_count);
}

#[test]
fn the_wizard_reaches_each_grant_once_and_every_pair_of_buff_and_target() {
    assert_reaches("PASSIVE", 4, 4);
    assert_reaches("ACTIVE", 81, 14);
    assert_reaches("ULTIMATE", 165, 18);
}

#[test]
fn the_wizard_reaches_exactly_the_grants_that_the_checker_accepts() {
    let world = World::empty();
    let judge = world.judge();
    for slot in ["PASSIVE", "ACTIVE", "ULTIMATE"] {
        let reached = reachable_grants(judge, slot);
        let mut rejected = 0;
        for grant in &reached {
            assert!(is_accepted(judge, slot, grant), "{slot} {grant:?}");
            for neighbour in neighbours(&world.rules, grant) {
                let is_reached = reached.contains(&as_the_wizard_writes_it(slot, &neighbour));
                assert_eq!(is_accepted(judge, slot, &neighbour), is_reached, "{slot} {neighbour:?}");
                if !is_reached {
                    rejected += 1;
                }
            }
        }
        assert!(rejected > reached.len());
    }
}

fn at_ultimate(world: &World) -> Draft {
    let mut draft = Draft::edit(world.judge(), Record::Unit(world.library.units[0].clone()));
    draft.go_to(ULTIMATE_PICK);
    draft
}

#[test]
fn the_pick_being_replaced_is_refunded_and_what_cannot_fit_is_not_offered() {
    let added = [
        json!({"id": "two", "name": "two", "slot": "ULTIMATE", "surcharge": 2}),
        json!({"id": "three", "name": "three", "slot": "ULTIMATE", "surcharge": 3}),
        json!({"id": "unknown", "name": "unknown", "slot": "ULTIMATE", "surcharge": null}),
    ];
    let world = World::fixture_with(&added.map(|record| ("/platform_abilities/-", record)));
    let expected = [
        Answer::Compose,
        Answer::Record,
        word("replica"),
        word("drop-table"),
        word("two"),
        word("unknown"),
    ];
    assert_eq!(offered(&at_ultimate(&world), world.judge()), expected);
}

#[test]
fn a_unit_that_is_over_budget_twice_can_still_be_mended() {
    let world = World::fixture_with(&[
        (
            "/platform_abilities/-",
            json!({"id": "storm", "name": "Storm", "slot": "ACTIVE", "surcharge": 1}),
        ),
        ("/units/0/slots/active", json!("storm")),
        ("/options/budget", json!(12)),
    ]);
    let mut draft = at_ultimate(&world);
    assert!(offered(&draft, world.judge()).contains(&word("replica")));
    draft.answer(world.judge(), word("replica")).unwrap();
    let (step, _) = draft.first_problem(world.judge()).unwrap();
    assert_eq!(step, ACTIVE_PICK);
}

#[test]
fn a_new_id_is_never_one_that_something_refers_to() {
    let world = World::fixture_with(&[
        ("/options/banned", json!(["archivist-2"])),
        ("/units/0/look", json!("archivist-3")),
    ]);
    let unit = Unit {
        look: "star".into(),
        ..world.library.units[0].clone()
    };
    let mut library = world.library.clone();
    let copy = Draft::finished(Record::Unit(unit));
    let place = copy.commit(world.judge(), &mut library).unwrap();
    assert_eq!(&**library.id(place), "archivist-4");
}
