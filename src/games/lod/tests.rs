use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{Imported, import};
use crate::model::{Kind, Place};
use crate::testing::World;
use crate::testing::fuzz::{mangle, rounds};

fn tree() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/lod")
}

pub fn imported() -> Imported {
    import(&tree(), None).unwrap()
}

fn listed(imported: &Imported, id: &str) -> Value {
    json!(imported.rules.catalog.iter().find(|own| own.id == id).unwrap())
}

#[test]
fn definitions_merge_and_what_the_tree_cannot_tell_stays_unknown() {
    let plain = imported();
    assert_eq!(
        plain.summary[0],
        "Found 2 heroes, 12 abilities (3 with a cost) and 5 troll combos, in 10 files."
    );
    let mut tight = plain.rules.clone();
    tight.options.budget = Some(60);
    assert!(
        super::summarise(&tight, &Default::default(), 0)[1].starts_with("Of the 9 allowed"),
        "one is over the cap by itself"
    );
    let unknown = json!(["ultimate", "regular", "passive"]);
    assert_eq!(
        listed(&plain, "tide_pull"),
        json!({"id": "tide_pull", "name": "Tide Pull", "cost": 60, "tags": ["main", "mobility", "stun"], "maybe": unknown})
    );
    assert_eq!(
        listed(&plain, "moon_fall"),
        json!({"id": "moon_fall", "name": "The \"Moon\" Falls", "tags": ["main", "ultimate"]})
    );
    assert_eq!(
        listed(&plain, "stone_skin")["tags"],
        json!(["main", "passive", "regular"])
    );
    assert_eq!(listed(&plain, "wolf_howl")["tags"], json!(["neutral", "regular"]));
    assert_eq!(listed(&plain, "last_word")["maybe"], json!(["ultimate", "regular"]));
    assert_eq!(listed(&plain, "quick_step")["banned_under_budget"], true);
    assert_eq!(
        json!(plain.rules.looks[1]),
        json!({"id": "npc_dota_hero_smith", "name": "Smith", "note": "Fire burns 10% longer. Hot.", "suits": ["fire", "moon_fall"]})
    );
    let valve = import(&tree(), Some(&tree().join("valve"))).unwrap();
    assert_eq!(
        [
            &listed(&valve, "tide_pull")["tags"][3],
            &listed(&valve, "ember_bolt")["tags"][1]
        ],
        ["ultimate", "regular"]
    );
}

#[test]
fn combos_come_from_bans_nested_categories_groups_and_ids_inside_ids() {
    let expected = [
        "Echo_Strike quick_step",
        "Echo_Strike wolf_howl",
        "ember_bolt ember_bolt_wide",
        "moon_fall sun_lance",
        "stone_skin tide_pull",
    ];
    assert_eq!(
        imported()
            .rules
            .combos
            .iter()
            .map(|pair| pair.join(" "))
            .collect::<Vec<_>>(),
        expected
    );
}

#[test]
fn what_is_skipped_is_said_and_a_wrong_folder_names_the_file() {
    let warnings = imported().warnings.join("\n");
    for cause in ["skipped retired", "in a cycle", "no such file", "outside the folder"] {
        assert!(warnings.contains(cause), "{cause}: {warnings}");
    }
    assert!(
        import(&tree().join("valve"), None)
            .err()
            .unwrap()
            .to_string()
            .contains("abilities.kv: there is no such file")
    );
}

#[test]
fn no_keyvalues_file_causes_a_panic_and_deep_nesting_stops() {
    let folder = tempfile::tempdir().unwrap();
    let read = |bytes: &[u8]| {
        std::fs::write(folder.path().join("a.txt"), bytes).unwrap();
        let mut files = super::Tree::new(folder.path());
        (files.read(&folder.path().join("a.txt")).unwrap(), files.warnings)
    };
    assert!(read("a {".repeat(100_000).as_bytes()).1[0].contains("nested more than 32"));
    let text = std::fs::read_to_string(tree().join("src/game/scripts/npc/npc_abilities_override.txt")).unwrap();
    assert!(
        rounds(300)
            .filter(|random| read(&mangle(&mut random.clone(), &text))
                .0
                .blocks
                .contains_key("tide_pull"))
            .count()
            > 100
    );
}

pub fn library(options: Value, slots: &[&str]) -> Value {
    let slots: serde_json::Map<String, Value> = (1..).zip(slots).map(|(n, id)| (format!("{n}"), json!(id))).collect();
    json!({"format": 1, "ruleset": "lod", "options": options, "units": [{"id": "b", "name": "B", "look": "npc_dota_hero_smith", "slots": slots}]})
}

#[test]
fn builds_are_judged_by_the_same_engine() {
    let rules = imported().rules;
    let five = ["moon_fall", "stone_skin", "wolf_howl", "ember_bolt", "ember_bolt_wide"];
    for (options, slots, expected) in [
        (json!({}), &["ember_bolt", "tide_pull"][..], "60 legal"),
        (
            json!({}),
            &["ember_bolt", "tide_pull", "moon_fall"],
            "60 unchecked unknown-type",
        ),
        (json!({}), &["ember_bolt_wide", "tide_pull"], "130 illegal over-budget"),
        (json!({}), &["quick_step"], "0 illegal banned"),
        (json!({"enforce_budget": false}), &["quick_step"], "0 legal"),
        (json!({}), &["sun_lance"], "0 illegal banned-tag"),
        (json!({}), &["stone_skin", "tide_pull"], "60 illegal banned-combination"),
        (
            json!({"ruleset_combos": false}),
            &["stone_skin", "tide_pull"],
            "60 legal",
        ),
        (json!({}), &["moon_fall", "moon_fall"], "0 illegal duplicate-ability"),
        (
            json!({"limits": {"passive": 1}}),
            &["stone_skin", "last_word"],
            "0 illegal over-limit",
        ),
        (
            json!({"limits": {"ultimate": 1, "regular": 0}}),
            &["ember_bolt", "tide_pull"],
            "60 illegal over-limit",
        ),
        (json!({"slot_count": 4}), &five, "70 illegal unknown-slot"),
    ] {
        let world = World::new(rules.clone(), serde_json::from_value(library(options, slots)).unwrap());
        let (judge, place) = (
            world.judge(),
            Place {
                kind: Kind::Unit,
                index: 0,
            },
        );
        let code = judge.findings(place).first().map_or("", |finding| finding.code.name);
        assert_eq!(
            format!(
                "{} {} {code}",
                judge.points(&world.library.units[0]),
                judge.verdict(place).word()
            )
            .trim(),
            expected,
            "{slots:?}"
        );
    }
}
