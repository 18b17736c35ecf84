use serde_json::{Value, json};

use super::{Assignment, assigned};
use crate::model::Kind;
use crate::notation::json::pretty;
use crate::notation::search::Query;
use crate::roster::view::listing;
use crate::testing::{ROSTER, World, patched};

fn set_in(world: &World, id: &str, assignments: &[&str]) -> Result<Value, String> {
    let judge = world.judge();
    let parsed: Result<Vec<_>, _> = assignments
        .iter()
        .map(|text| Assignment::parse(judge.rules, text))
        .collect();
    let record = assigned(judge, &judge.library.record(judge.place(id).unwrap()), &parsed?)?;
    let tagged = serde_json::to_value(record).unwrap();
    Ok(tagged.as_object().unwrap().values().next().unwrap().clone())
}

fn set(id: &str, assignments: &[&str]) -> Result<Value, String> {
    set_in(&World::example(), id, assignments)
}

#[test]
fn a_grants_number_changes_wherever_it_is_a_choice() {
    let grants = &set("cache-hit", &["charges+=1"]).unwrap()["grants"];
    assert_eq!(
        [&grants[0]["charges"], &grants[1]["charges"]],
        [&Value::Null, &json!(2)]
    );
    assert_eq!(
        set("cache-hit", &["charges-=1"]).unwrap()["grants"][1]["charges"],
        Value::Null
    );
    assert!(
        set("cache-hit", &["duration+=1"])
            .unwrap_err()
            .contains("at most 2 turns")
    );
    assert!(set("fast-path", &["radius=1"]).unwrap_err().contains("has no radius"));
    let grant = &set("line-noise", &["target=self"]).unwrap()["grants"][0];
    assert_eq!(
        *grant,
        json!({"buff": "QUESTION_TIER_MOD", "target": "SELF", "duration": 2, "value": -1})
    );
}

#[test]
fn grants_are_set_added_and_removed_in_plain_words() {
    let changed = set("cache-hit", &["grants-=clarity", "grants+=recon self 1t"]).unwrap();
    assert_eq!(
        [&changed["grants"][0]["buff"], &changed["grants"][1]["buff"]],
        ["OPTION_ELIMINATION", "RECON"]
    );
    assert!(
        set("fast-path", &["grants=recon self"])
            .unwrap_err()
            .contains("needs a duration")
    );
    assert!(
        set("fast-path", &["grants-=velocity"])
            .unwrap_err()
            .contains("1–2 grants")
    );
}

#[test]
fn a_unit_is_judged_once_all_its_assignments_are_made() {
    assert!(
        set("botnet", &["ultimate=Hard Reset"])
            .unwrap_err()
            .contains("over the budget")
    );
    let slots = &set("botnet", &["ultimate=hard reset", "slots.active=fast-path"]).unwrap()["slots"];
    assert_eq!([&slots["active"], &slots["ultimate"]], ["fast-path", "hard-reset"]);
    assert!(set("botnet", &["active=mutex"]).unwrap_err().contains("is an Ultimate"));
    assert!(set("botnet", &["active="]).is_err());
    assert!(set("botnet", &["idea=true", "active="]).is_ok());
}

#[test]
fn what_is_illegal_already_may_be_tagged_but_not_made_worse() {
    let world = World::parse(&patched(ROSTER, &[("/abilities/3/cooldown", json!(12))]));
    assert_eq!(
        set_in(&world, "line-noise", &["tags+=Red, red,x", "tags-=X"]).unwrap()["tags"],
        json!(["Red"])
    );
    assert!(set_in(&world, "line-noise", &["cooldown+=1"]).is_err());
    assert!(set_in(&world, "line-noise", &["cooldown+=9223372036854775807"]).is_err());
}

#[test]
fn text_selects_by_id_or_by_whole_words() {
    let world = World::parse(&patched(ROSTER, &[("/units/1/name", json!("Old Firewall’s Ghost"))]));
    let selected = |text| {
        let places = listing::select(world.judge(), &[Kind::Unit], &Query::parse(text));
        places.iter().map(|place| place.index).collect::<Vec<_>>()
    };
    assert_eq!(selected("firewall"), [0]);
    assert_eq!(selected("ghost firewall's"), [1]);
    assert!(selected("fire").is_empty() && selected("?").is_empty());
}

#[test]
fn a_new_key_in_another_shape_opens_survives_and_is_kept_when_replaced() {
    let odd = [
        ("/units/0/notes", json!(["a", "b"])),
        ("/units/0/tags", json!("blue")),
        ("/units/0/idea", json!("from Sam")),
        ("/abilities/0/notes", json!({"by": "me"})),
        ("/platform_abilities/0/description", json!(7)),
        ("/glossary", json!(["recon"])),
    ];
    let file = patched(ROSTER, &odd);
    let world = World::parse(&file);
    assert_eq!(
        serde_json::from_str::<Value>(&pretty(&world.library)).unwrap(),
        serde_json::from_str::<Value>(&file).unwrap()
    );
    assert_eq!(world.findings().len(), odd.len());
    assert!(
        world
            .findings()
            .iter()
            .all(|finding| finding.starts_with("unknown-key"))
    );
    let unit = set_in(&world, "firewall", &["tags+=red"]).unwrap();
    assert_eq!(
        [&unit["tags"], &unit["old_tags"], &unit["notes"]],
        [&json!(["red"]), &json!("blue"), &odd[0].1]
    );
}
