//! Libraries of any size, the same on every run.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use serde_json::{Value, json};

/// The name of the first unit, which shows that the first frame is drawn.
pub const FIRST: &str = "First Unit";
const WORDS: [&str; 16] = [
    "Amber", "Relay", "Storm", "Packet", "Warden", "Frost", "Signal", "Hollow", "Runner", "Static", "Cipher", "Drift",
    "Router", "Ember", "Vector", "Spire",
];
/// The abilities go through the slots in turn: passive, active, ultimate.
const SLOTS: usize = 3;

/// Writes `library.json`, with a quarter abilities and the rest units, the units' names as `names.txt`,
/// and a spreadsheet of as many rows as `jotted.csv`.
pub fn write(folder: &Path, records: usize) {
    let mut random = Rng::with_seed(14);
    let ability_count = records / 4;
    let mut abilities = Vec::new();
    for index in 0..ability_count {
        abilities.push(ability(index, &random_name(&mut random, index)));
    }

    let mut names = vec![FIRST.to_owned()];
    for index in ability_count + 1..records {
        names.push(random_name(&mut random, index));
    }
    let mut units = Vec::new();
    for (index, name) in names.iter().enumerate() {
        units.push(unit(index, name, ability_count));
    }

    let library = json!({"format": 1, "abilities": abilities, "units": units});
    let text = serde_json::to_string_pretty(&library).unwrap();
    fs::write(folder.join("library.json"), text).unwrap();
    fs::write(folder.join("names.txt"), names.join("\n")).unwrap();
    fs::write(folder.join("jotted.csv"), jotted_sheet(&mut random, records)).unwrap();
}

/// As a co-author would write it: a row for each unit, each with an Active of its own in plain words.
fn jotted_sheet(random: &mut Rng, rows: usize) -> String {
    let mut sheet =
        "Name,Passive,Passive effect,Active,Active effect,BP,Cooldown,Ultimate,Ultimate effect,Faction\n".to_owned();
    for index in 0..rows {
        let [unit, active] = [index, rows + index].map(|number| random_name(random, number));
        sheet +=
            &format!("{unit},Guard,resilience,{active},velocity allies 2t; recon self 1t,4,3,Halt,deadlock 1t,red\n");
    }
    sheet
}

fn random_name(random: &mut Rng, index: usize) -> String {
    let first = WORDS[random.usize(..WORDS.len())];
    let second = WORDS[random.usize(..WORDS.len())];
    format!("{first} {second} {index}")
}

/// What the abilities of one slot have in common.
struct Design {
    slot: &'static str,
    bp_cost: u32,
    cooldown: u32,
    grant: Value,
}

fn design(index: usize) -> Design {
    match index % SLOTS {
        0 => Design {
            slot: "PASSIVE",
            bp_cost: 0,
            cooldown: 0,
            grant: json!({"buff": "MISS_ABSORBER", "target": "SELF", "charges": 1}),
        },
        1 => Design {
            slot: "ACTIVE",
            bp_cost: 4,
            cooldown: 3,
            grant: json!({"buff": "VELOCITY", "target": "ALLIES", "radius": 1, "duration": 2}),
        },
        _ => Design {
            slot: "ULTIMATE",
            bp_cost: 10,
            cooldown: 8,
            grant: json!({"buff": "DEADLOCK", "target": "ENEMIES", "radius": 1, "duration": 1}),
        },
    }
}

fn ability(index: usize, name: &str) -> Value {
    let design = design(index);
    json!({
        "id": format!("ability-{index}"),
        "slot": design.slot,
        "name": name,
        "description": "A sentence of about the usual length.",
        "icon": "star",
        "bp_cost": design.bp_cost,
        "cooldown": design.cooldown,
        "grants": [design.grant],
    })
}

fn unit(index: usize, name: &str, ability_count: usize) -> Value {
    json!({
        "id": format!("unit-{index}"),
        "name": name,
        "flavour": "A short line of flavour.",
        "look": "tower",
        "slots": {
            "passive": pick(index, 0, ability_count),
            "active": pick(index, 1, ability_count),
            "ultimate": pick(index, 2, ability_count),
        },
    })
}

/// The id of an ability that fits the slot. Each slot steps through its abilities at another pace, so units differ.
fn pick(unit_index: usize, slot: usize, ability_count: usize) -> String {
    let per_slot = ability_count / SLOTS;
    let within_slot = unit_index * (slot + 1) % per_slot;
    format!("ability-{}", within_slot * SLOTS + slot)
}
