use std::collections::BTreeSet;

use serde_json::json;

use super::{Answer, Ask, Draft, Step, Topic};
use crate::model::{Ability, Field, Grant, GrantField, Kind, Record};
use crate::rules::Judge;
use crate::testing::World;

fn offered(draft: &Draft, judge: Judge) -> Vec<Answer> {
    let Ask::Choose(choices) = draft.question(judge).ask else {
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
    let (mut open, mut reached) = (vec![start], Vec::new());
    while let Some(draft) = open.pop() {
        if !matches!(draft.at, Step::Own(Topic::Field(Field::Grant(0, _)))) {
            let Record::Ability(ability) = draft.record else {
                panic!()
            };
            reached.extend(ability.grants);
            continue;
        }
        let answers = offered(&draft, judge);
        let forced = draft.at != Step::of(Field::Grant(0, GrantField::Buff)) && answers.len() < 2;
        assert!(!answers.is_empty() && !forced, "{:?} offers {answers:?}", draft.at);
        for answer in answers {
            let mut next = draft.clone();
            next.answer(judge, answer).unwrap();
            open.push(next);
        }
    }
    reached
}

fn accepted(judge: Judge, slot: &str, grant: &Grant) -> bool {
    let blank = crate::rules::ability::blank_ability(judge, slot);
    let ability = Ability {
        name: "Test".into(),
        description: "d".into(),
        grants: vec![grant.clone()],
        ..blank
    };
    !judge
        .ability_findings(&ability)
        .iter()
        .any(|finding| finding.is_error())
}

#[test]
fn the_wizard_reaches_exactly_the_grants_that_the_checker_accepts() {
    let world = World::empty();
    let judge = world.judge();
    for (slot, grants, pairs) in [("PASSIVE", 4, 4), ("ACTIVE", 81, 14), ("ULTIMATE", 165, 18)] {
        let reached = reachable_grants(judge, slot);
        let distinct: BTreeSet<String> = reached.iter().map(|grant| format!("{grant:?}")).collect();
        assert_eq!((reached.len(), distinct.len()), (grants, grants), "{slot}");
        assert_eq!(
            reached
                .iter()
                .map(|grant| (&*grant.buff, &*grant.target))
                .collect::<BTreeSet<_>>()
                .len(),
            pairs
        );
        let mut rejected = 0;
        for grant in &reached {
            assert!(accepted(judge, slot, grant), "{slot} {grant:?}");
            let buffs = world.rules.buffs.iter().map(|buff| Grant {
                buff: buff.id.as_str().into(),
                ..grant.clone()
            });
            let targets = world.rules.targets.iter().map(|target| Grant {
                target: target.id.as_str().into(),
                ..grant.clone()
            });
            let numbers = GrantField::numbers().flat_map(|field| {
                let n = grant.number(field).unwrap_or(0);
                [None, Some(n - 1), Some(n), Some(n + 1), Some(-n)].map(|n| {
                    let mut neighbour = grant.clone();
                    neighbour.set_number(field, n);
                    neighbour
                })
            });
            for neighbour in buffs.chain(targets).chain(numbers) {
                // In a file, 0 means "none" for a radius and for a Passive's duration.
                let mut meant = neighbour.clone();
                meant.radius = meant.radius.filter(|n| *n != 0);
                meant.duration = meant.duration.filter(|n| *n != 0 || slot != "PASSIVE");
                assert_eq!(
                    accepted(judge, slot, &neighbour),
                    reached.contains(&meant),
                    "{slot} {neighbour:?}"
                );
                rejected += usize::from(!reached.contains(&meant));
            }
        }
        assert!(rejected > grants);
    }
}

fn at_ultimate(world: &World) -> Draft {
    let mut draft = Draft::edit(world.judge(), Record::Unit(world.library.units[0].clone()));
    draft.go_to(Step::Slot(2, Topic::Pick));
    draft
}

#[test]
fn the_pick_being_replaced_is_refunded_and_what_cannot_fit_is_not_offered() {
    let platform = |id: &str, surcharge| json!({"id": id, "name": id, "slot": "ULTIMATE", "surcharge": surcharge});
    let added = [
        platform("two", json!(2)),
        platform("three", json!(3)),
        platform("unknown", json!(null)),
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
    assert_eq!(
        draft.first_problem(world.judge()).unwrap().0,
        Step::Slot(1, Topic::Pick)
    );
}

#[test]
fn a_new_id_is_never_one_that_something_refers_to() {
    let world = World::fixture_with(&[
        ("/options/banned", json!(["archivist-2"])),
        ("/units/0/look", json!("archivist-3")),
    ]);
    let unit = crate::model::Unit {
        look: "star".into(),
        ..world.library.units[0].clone()
    };
    let mut library = world.library.clone();
    let place = Draft::edit(world.judge(), Record::Unit(unit))
        .into_new()
        .commit(&world.rules, &mut library)
        .unwrap();
    assert_eq!(&**library.id(place), "archivist-4");
}
