use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};

use super::keyvalues::{Block, Tree};
use super::summary::summarise;
use super::{Imported, import, losses};
use crate::host::Disk;
use crate::model::{Kind, Place};
use crate::testing::World;
use crate::testing::fuzz::{mangle, rounds};

fn tree() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/lod")
}

pub fn imported() -> Imported {
    import(&Disk, &tree(), None, None).unwrap()
}

fn listed(imported: &Imported, id: &str) -> Value {
    json!(imported.rules.catalog.iter().find(|ability| ability.id == id).unwrap())
}

#[test]
fn the_summary_counts_what_was_found() {
    assert_eq!(
        imported().summary[0],
        "Found 2 heroes, 12 abilities (3 with a cost) and 5 troll combos, in 11 files."
    );
}

#[test]
fn an_ability_that_is_over_the_budget_by_itself_is_not_counted_as_allowed() {
    let mut rules = imported().rules;
    rules.options.budget = Some(60);
    let summary = summarise(&rules, &Block::default(), 0);
    assert!(summary[1].starts_with("Of the 9 allowed"), "{summary:?}");
}

#[test]
fn definitions_merge_and_what_the_tree_cannot_tell_stays_unknown() {
    let plain = imported();
    let unknown = json!(["ultimate", "regular", "passive"]);
    assert_eq!(
        listed(&plain, "tide_pull"),
        json!({"id": "tide_pull", "name": "Tide Pull", "cost": 60, "tags": ["main", "mobility", "stun"], "maybe": unknown,
"categories": ["stun", "mobility"]})
    );
    assert_eq!(
        listed(&plain, "moon_fall"),
        json!({"id": "moon_fall", "name": "The \"Moon\" Falls", "tags": ["main", "ultimate"],
            "description": "Crushes, for 50/75 damage, all at <50% health. Slows by ?%."})
    );
    assert_eq!(
        listed(&plain, "stone_skin")["tags"],
        json!(["main", "passive", "regular"])
    );
    assert_eq!(listed(&plain, "wolf_howl")["tags"], json!(["neutral", "regular"]));
    assert_eq!(listed(&plain, "last_word")["maybe"], json!(["ultimate", "regular"]));
    assert_eq!(listed(&plain, "quick_step")["banned_under_budget"], true);
}

#[test]
fn a_hero_has_its_perk_as_plain_text() {
    assert_eq!(
        json!(imported().rules.looks[1]),
        json!({"id": "npc_dota_hero_smith", "name": "Smith", "note": "Fire burns 10% longer. Hot.", "suits": ["fire", "moon_fall"]})
    );
}

#[test]
fn valves_files_tell_the_type_of_stock_abilities() {
    let with_valve = import(&Disk, &tree(), Some(&tree().join("valve")), None).unwrap();
    assert_eq!(listed(&with_valve, "tide_pull")["tags"][3], "ultimate");
    assert_eq!(listed(&with_valve, "ember_bolt")["tags"][1], "regular");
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
    let combos: Vec<String> = imported().rules.combos.iter().map(|pair| pair.join(" ")).collect();
    assert_eq!(combos, expected);
}

#[test]
fn what_is_skipped_is_said() {
    let warnings = imported().warnings.join("\n");
    for cause in ["skipped retired", "in a cycle", "no such file", "outside the folder"] {
        assert!(warnings.contains(cause), "{cause}: {warnings}");
    }
}

#[test]
fn a_wrong_folder_names_the_file_that_is_missing() {
    let error = import(&Disk, &tree().join("valve"), None, None).err().unwrap();
    assert!(error.to_string().contains("abilities.kv: there is no such file"));
}

/// The content and the warnings of a file with these bytes.
fn read_file(bytes: &[u8]) -> (Block, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.txt");
    fs::write(&file, bytes).unwrap();
    let mut tree = Tree::new(&Disk, folder.path());
    let content = tree.read(&file).unwrap();
    (content, tree.warnings)
}

#[test]
fn deep_nesting_stops() {
    let (_, warnings) = read_file("a {".repeat(100_000).as_bytes());
    assert!(warnings[0].contains("nested more than 32"));
}

#[test]
fn a_mangled_file_never_panics_and_is_often_still_of_use() {
    let text = fs::read_to_string(tree().join("src/game/scripts/npc/npc_abilities_override.txt")).unwrap();
    let mut of_use = 0;
    for mut random in rounds(300) {
        let (content, _) = read_file(&mangle(&mut random, &text));
        if content.blocks.contains_key("tide_pull") {
            of_use += 1;
        }
    }
    assert!(of_use > 100);
}

/// A library of one build.
pub fn library(options: Value, abilities: &[&str]) -> Value {
    let mut slots = Map::new();
    for (index, id) in abilities.iter().enumerate() {
        slots.insert((index + 1).to_string(), json!(id));
    }
    let build = json!({"id": "b", "name": "B", "look": "npc_dota_hero_smith", "slots": slots});
    json!({"format": 1, "ruleset": "lod", "options": options, "units": [build]})
}

/// A build's points, its verdict and the code of its first finding, if it has one.
fn judged(options: Value, abilities: &[&str]) -> String {
    let library = serde_json::from_value(library(options, abilities)).unwrap();
    let world = World::new(imported().rules, library);
    let judge = world.judge();
    let place = Place {
        kind: Kind::Unit,
        index: 0,
    };
    let points = judge.points(&world.library.units[0]);
    let verdict = judge.verdict(place).word();
    match judge.findings(place).first() {
        Some(finding) => format!("{points} {verdict} {}", finding.code.name),
        None => format!("{points} {verdict}"),
    }
}

#[test]
fn a_build_that_depends_on_an_unknown_type_is_unchecked() {
    assert_eq!(judged(json!({}), &["ember_bolt", "tide_pull"]), "60 legal");
    assert_eq!(
        judged(json!({}), &["ember_bolt", "tide_pull", "moon_fall"]),
        "60 unchecked unknown-type"
    );
}

#[test]
fn the_budget_caps_the_cost_and_bans_some_abilities() {
    assert_eq!(
        judged(json!({}), &["ember_bolt_wide", "tide_pull"]),
        "130 illegal over-budget"
    );
    assert_eq!(judged(json!({}), &["quick_step"]), "0 illegal banned");
    assert_eq!(judged(json!({"enforce_budget": false}), &["quick_step"]), "0 legal");
}

#[test]
fn banned_tags_combos_and_duplicates_are_illegal() {
    let combo = ["stone_skin", "tide_pull"];
    assert_eq!(judged(json!({}), &["sun_lance"]), "0 illegal banned-tag");
    assert_eq!(judged(json!({}), &combo), "60 illegal banned-combination");
    assert_eq!(judged(json!({"ruleset_combos": false}), &combo), "60 legal");
    assert_eq!(
        judged(json!({}), &["moon_fall", "moon_fall"]),
        "0 illegal duplicate-ability"
    );
}

#[test]
fn the_options_limit_types_and_slots() {
    let one_passive = json!({"limits": {"passive": 1}});
    assert_eq!(
        judged(one_passive, &["stone_skin", "last_word"]),
        "0 illegal over-limit"
    );
    let only_an_ultimate = json!({"limits": {"ultimate": 1, "regular": 0}});
    assert_eq!(
        judged(only_an_ultimate, &["ember_bolt", "tide_pull"]),
        "60 illegal over-limit"
    );
    let five = ["moon_fall", "stone_skin", "wolf_howl", "ember_bolt", "ember_bolt_wide"];
    assert_eq!(judged(json!({"slot_count": 4}), &five), "70 illegal unknown-slot");
}

pub fn with_dotabase() -> Imported {
    import(&Disk, &tree(), None, Some(&tree().join("dotabase"))).unwrap()
}

#[test]
fn dotabase_gives_names_texts_numbers_and_types_and_the_tree_outranks_it() {
    let imported = with_dotabase();
    assert_eq!(
        listed(&imported, "ember_bolt"),
        json!({
            "id": "ember_bolt", "name": "Cinder", "tags": ["main", "regular"], "origin": "Vulcan", "categories": ["nuke"],
            "description": "Hurls a coal that smoulders for 3 seconds. It scorches. \
                It needs Ember Bolt Recall and Ember Fan, which the game adds. In Dota its level depends on E.M.P.. \
                Its numbers need the levels of Ash. Burn 100/200, slow 20%.", "facts": "cooldown 12/10 · mana 90",
        })
    );
    assert_eq!(listed(&imported, "tide_pull")["tags"][3], "ultimate");
    assert_eq!(listed(&imported, "moon_fall"), listed(&self::imported(), "moon_fall"));
    let smith = &imported.rules.looks[1];
    assert_eq!(
        (smith.name.as_str(), smith.facts.as_str()),
        ("Vulcan", "Strength · melee · STR 22+2.5")
    );
    assert_eq!(smith.aliases, ["Smith", "forge"]);
}

#[test]
fn an_import_says_what_it_loses_and_where_to_get_more() {
    let (rich, plain) = (with_dotabase(), imported());
    assert_eq!(losses(&plain.rules, &rich.rules), None);
    assert!(
        losses(&rich.rules, &plain.rules)
            .unwrap()
            .contains("the type of 2 abilities and the description of 1.")
    );
    assert!(plain.summary.last().unwrap().contains("github.com/mdiller/dotabase"));
    let error = import(&Disk, &tree(), None, Some(&tree())).err().unwrap();
    assert!(error.to_string().contains("abilities.json: there is no such file"));
}
