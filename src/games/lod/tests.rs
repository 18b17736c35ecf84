use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{Imported, import};
use crate::model::{Kind, Place};
use crate::notation::json::pretty;
use crate::testing::World;
use crate::testing::fuzz::{mangle, rounds};
use crate::tui::tests::App;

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

fn library(options: Value, slots: &[&str]) -> Value {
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

pub fn app_with(rules: &crate::model::Ruleset) -> App {
    let app = App::empty();
    crate::store::disk::write_durably(
        &app.shell.state.store.home.ruleset_named("lod"),
        pretty(rules).as_bytes(),
    )
    .unwrap();
    app
}

#[test]
fn a_build_from_a_new_library_to_a_settled_verdict_and_past_a_newer_tree() {
    let mut rules = imported().rules;
    let mut app = app_with(&rules);
    app.keys("Llod<ret>Dota<ret>")
        .sees("no builds yet")
        .lacks("a ability")
        .keys("nMine<ret>smith")
        .sees("Fire burns 10% longer.");
    app.keys("<ret><C-n><C-n><right>")
        .sees("Ember Bolt Wide")
        .lacks("Tide Pull")
        .keys("moon<ret><C-p><C-p><C-p>tide<ret>")
        .sees("ultimates 1–2 / 2");
    app.keys("stone")
        .sees("Troll combo: Stone Skin with Tide")
        .sees("✗ Tide Pull")
        .keys("<C-u>sun")
        .sees("banned tag");
    app.keys("<C-u>zzz<ret>").sees("Nothing matches").sees("▸ Slot 2");
    app.keys("<C-u>ember bolt<C-s><ret>")
        .sees("? unchecked")
        .sees("Tide Pull or Ember Bolt");
    assert_eq!(
        app.saved()["units"][0]["slots"],
        json!({"1": "tide_pull", "2": "ember_bolt", "3": "moon_fall"})
    );
    app.keys("t<ret>").sees("✓ legal");
    let mut app = app.restart();
    app.sees("✓ legal");

    rules.catalog.iter_mut().for_each(|own| own.cost += 1);
    rules.catalog.retain(|own| own.id != "ember_bolt");
    rules.combos.clear();
    std::fs::write(app.shell.state.store.home.ruleset_named("lod"), pretty(&rules)).unwrap();
    app.keys("j")
        .sees("There is no ability “ember_bolt”")
        .sees("The cost or tags of Tide Pull");
    app.keys("f<ret>").sees("✓ legal").lacks("The cost or tags");
}

#[test]
fn turning_the_budget_on_flags_a_dear_build_and_one_swap_mends_it() {
    let mut app = app_with(&imported().rules);
    app.keys("Llod<ret>Dota<ret>");
    std::fs::write(
        app.path(),
        pretty(&library(
            json!({"enforce_budget": false}),
            &["ember_bolt_wide", "tide_pull"],
        )),
    )
    .unwrap();
    app.keys("obalance")
        .sees("1 build would break")
        .keys("<ret><esc><esc>")
        .sees("✗ illegal")
        .keys("f")
        .sees("Tide Pull → none")
        .keys("<ret>")
        .sees("✓ legal");
}
