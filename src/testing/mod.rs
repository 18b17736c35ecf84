//! Fixtures and helpers that the tests share.

mod agreement;
pub mod fuzz;
mod layers;
mod manual;
pub mod memory;
pub mod random;

use serde_json::Value;

use crate::model::{Library, Ruleset};
use crate::notation;
use crate::rules::{Judge, Roster};

pub const FORMAT_1: &str = include_str!("../../tests/fixtures/library-format-1.json");

/// Six legal units that share twelve abilities.
pub const ROSTER: &str = include_str!("../../tests/fixtures/roster.json");

pub fn clash_it() -> Ruleset {
    notation::ruleset::parse(notation::ruleset::CLASH_IT.as_bytes()).unwrap()
}

/// A library with what it takes to judge it.
pub struct World {
    pub rules: Ruleset,
    pub library: Library,
    roster: Roster,
}

impl World {
    pub fn new(rules: Ruleset, mut library: Library) -> Self {
        notation::library::normalise(&mut library, &rules);
        World {
            roster: Roster::new(rules.clone().into(), library.clone()),
            rules,
            library,
        }
    }

    pub fn parse(text: &str) -> Self {
        World::new(clash_it(), notation::library::parse(text.as_bytes()).unwrap())
    }

    pub fn empty() -> Self {
        World::parse(r#"{"format": 1}"#)
    }

    pub fn example() -> Self {
        World::parse(ROSTER)
    }

    /// The frozen fixture with some values replaced, each given by its JSON pointer.
    pub fn fixture_with(changes: &[(&str, Value)]) -> Self {
        World::parse(&patched(FORMAT_1, changes))
    }

    pub fn judge(&self) -> Judge<'_> {
        self.roster.judge()
    }

    /// Each finding as `code path`.
    pub fn findings(&self) -> Vec<String> {
        self.judge()
            .audit()
            .iter()
            .map(|finding| format!("{} {}", finding.code.name, finding.path))
            .collect()
    }
}

pub fn patched(json: &str, changes: &[(&str, Value)]) -> String {
    let mut file: Value = serde_json::from_str(json).unwrap();
    for (pointer, value) in changes {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        match file.pointer_mut(parent).unwrap() {
            Value::Array(list) if key == "-" => list.push(value.clone()),
            Value::Array(list) => list[key.parse::<usize>().unwrap()] = value.clone(),
            object => object[key] = value.clone(),
        }
    }
    notation::json::pretty(&file)
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(14);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

/// Fails when a generated page is stale. `UPDATE_DOCS=1 cargo test` rewrites it.
pub fn assert_current(page: &str, fresh: &str) {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(page);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, fresh).unwrap();
    }
    let kept = std::fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
    assert!(kept == fresh, "{page} is stale; run UPDATE_DOCS=1 cargo test");
}
