//! Libraries of any size, the same on every run.

use std::path::Path;

use serde_json::{Value, json};

pub const FIRST: &str = "First Unit";
const WORDS: [&str; 16] = [
    "Amber", "Relay", "Storm", "Packet", "Warden", "Frost", "Signal", "Hollow", "Runner", "Static", "Cipher", "Drift",
    "Router", "Ember", "Vector", "Spire",
];

/// Writes `library.json`, with a quarter abilities and the rest units, and the units' names as `names.txt`.
pub fn write(folder: &Path, records: usize) {
    let mut random = fastrand::Rng::with_seed(14);
    let mut name = |n: usize| format!("{} {} {n}", WORDS[random.usize(..16)], WORDS[random.usize(..16)]);
    let kinds = [
        (
            "PASSIVE",
            0,
            0,
            json!({"buff": "MISS_ABSORBER", "target": "SELF", "charges": 1}),
        ),
        (
            "ACTIVE",
            4,
            3,
            json!({"buff": "VELOCITY", "target": "ALLIES", "radius": 1, "duration": 2}),
        ),
        (
            "ULTIMATE",
            10,
            8,
            json!({"buff": "DEADLOCK", "target": "ENEMIES", "radius": 1, "duration": 1}),
        ),
    ];
    let ability = |n: usize| {
        let (slot, bp_cost, cooldown, grant) = &kinds[n % 3];
        json!({"id": format!("ability-{n}"), "slot": slot, "name": name(n), "description": "A sentence of about the usual length.",
            "icon": "star", "bp_cost": bp_cost, "cooldown": cooldown, "grants": [grant]})
    };
    let abilities: Vec<Value> = (0..records / 4).map(ability).collect();
    let names: Vec<String> = [FIRST.into()]
        .into_iter()
        .chain((abilities.len() + 1..records).map(name))
        .collect();
    let unit = |(n, name): (usize, &String)| {
        let [passive, active, ultimate] =
            [0, 1, 2].map(|slot| format!("ability-{}", n * (slot + 1) % (abilities.len() / 3) * 3 + slot));
        json!({"id": format!("unit-{n}"), "name": name, "flavour": "A short line of flavour.", "look": "tower",
            "slots": {"passive": passive, "active": active, "ultimate": ultimate}})
    };
    let units: Vec<Value> = names.iter().enumerate().map(unit).collect();
    let library = json!({"format": 1, "abilities": abilities, "units": units});
    std::fs::write(
        folder.join("library.json"),
        serde_json::to_string_pretty(&library).unwrap(),
    )
    .unwrap();
    std::fs::write(folder.join("names.txt"), names.join("\n")).unwrap();
}
