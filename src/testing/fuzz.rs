//! Mutated files through the parsers and everything behind them. `KITSMITH_SOAK=1` runs a hundred times as many.

use fastrand::Rng;
use serde_json::{Value, json};

use super::random::one;
use super::{World, clash_it};
use crate::compose::Draft;
use crate::export::csv::Table;
use crate::export::reference::reference;
use crate::export::report::report;
use crate::export::{Format, export};
use crate::model::Kind;
use crate::notation::bytes::decode;
use crate::notation::grant_words;
use crate::notation::json::pretty;
use crate::notation::{code, library, ruleset};
use crate::roster::game::entered;
use crate::rules::Judge;
use crate::rules::grant::GrantRules;

const ENTERED: &str = include_str!("../../tests/fixtures/library-format-1-entered.json");

/// Text that means something to one of the parsers.
const PIECES: [&str; 20] = [
    "[",
    "]",
    "{",
    "}",
    "(",
    ")",
    "<",
    ">",
    "\"",
    "\\\\",
    ",",
    "=",
    "\n",
    " ",
    "é",
    "\0",
    "-",
    "99999999999999999999",
    "non-[",
    ";",
];

const ODD_NUMBERS: [i64; 7] = [i64::MIN, -1, 0, 1, 3, 99, i64::MAX];

const ODD_TEXTS: [&str; 8] = [
    "",
    " ",
    "ACTIVE",
    "SELF",
    "RECON",
    "rollback",
    "archivist",
    "\u{202e}\n😀",
];

/// A seeded generator for each round. `quick` is how many rounds an ordinary run has.
pub fn rounds(quick: u64) -> impl Iterator<Item = Rng> {
    let is_soak = std::env::var_os("KITSMITH_SOAK").is_some();
    let count = if is_soak { quick * 100 } else { quick };
    (0..count).map(Rng::with_seed)
}

/// Cuts, repeats and splices bytes.
pub fn mangle(random: &mut Rng, text: &str) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..random.usize(1..5) {
        let start = random.usize(..=bytes.len());
        let end = (start + random.usize(..8)).min(bytes.len());
        let replacement = match random.u8(..4) {
            0 => Vec::new(),
            1 => bytes[start..end].repeat(3),
            2 => vec![random.u8(..)],
            _ => one(random, &PIECES).as_bytes().to_vec(),
        };
        bytes.splice(start..end, replacement);
    }
    bytes
}

fn one_in(random: &mut Rng, odds: u8) -> bool {
    random.u8(..odds) == 0
}

/// Changes values but mostly not their types, so that the file still loads and the code behind the parser is reached.
fn disturb(random: &mut Rng, value: &mut Value) {
    let is_hit = one_in(random, 60);
    match value {
        Value::Object(map) => {
            map.retain(|_, _| !one_in(random, 150));
            for member in map.values_mut() {
                disturb(random, member);
            }
        }
        Value::Array(list) => {
            if is_hit && let Some(first) = list.first() {
                list.push(first.clone());
            }
            for item in list {
                disturb(random, item);
            }
        }
        Value::Number(_) if is_hit => *value = json!(one(random, &ODD_NUMBERS)),
        Value::String(_) if is_hit => *value = json!(one(random, &ODD_TEXTS)),
        _ => {}
    }
}

/// A JSON file with damage to its bytes or, more often, to its values.
fn damaged(random: &mut Rng, text: &str) -> Vec<u8> {
    if one_in(random, 4) {
        return mangle(random, text);
    }
    let mut value = serde_json::from_str(text).unwrap();
    disturb(random, &mut value);
    pretty(&value).into_bytes()
}

/// Apart from the round trip, only a panic counts as a failure.
fn exercise(world: &World) {
    let read_back = library::parse(pretty(&world.library).as_bytes()).unwrap();
    assert_eq!(read_back, world.library);

    let judge = world.judge();
    exercise_documents(judge);
    exercise_fixes(judge);
    for place in judge.library.places() {
        exercise_wizard(judge, Draft::edit(judge, judge.library.record(place)));
    }
    if let Ok(draft) = Draft::new(judge, Kind::Unit) {
        exercise_wizard(judge, draft);
    }
}

fn exercise_documents(judge: Judge) {
    let _ = judge.audit();
    let _ = report(judge);
    let _ = entered::work(judge);
    let _ = reference(judge.rules);
    for format in [Format::Sheet, Format::Markdown, Format::Html, Format::Csv(Table::Units)] {
        let _ = export(judge, None, judge.library, format);
    }
}

fn exercise_fixes(judge: Judge) {
    for unit in &judge.library.units {
        let _ = judge.unit_fixes(unit);
    }
    for ability in &judge.library.abilities {
        let _ = judge.ability_fixes(ability);
    }
}

/// Shows each page, and takes the defaults from its top.
fn exercise_wizard(judge: Judge, mut draft: Draft) {
    for top in draft.page_tops(judge).into_iter().take(5) {
        draft.go_to(top);
        let _ = (
            draft.page(judge),
            draft.hint(judge),
            draft.rivals(judge),
            draft.ask(judge, top),
        );
        draft.hurry(judge);
    }
}

#[test]
fn no_words_cause_a_panic_and_a_mistake_lies_within_them() {
    const WORDS: &str = "tier +1 on enemies r1 2t ×2; Grants [RECON] to [SELF] <for [1] turns>. 4 BP · cooldown 3";
    let rules = clash_it();
    let slot = GrantRules::of(&rules, "ACTIVE").unwrap();
    for mut random in rounds(2000) {
        let text = String::from_utf8_lossy(&mangle(&mut random, WORDS)).into_owned();
        if let Err(mistake) = grant_words::read(&rules, &text).and_then(|words| words.judge_whole(slot, &[])) {
            assert!(text.get(mistake.span).is_some(), "{text:?}");
        }
    }
}

#[test]
fn no_library_ruleset_or_code_causes_a_panic() {
    let mut libraries = 0;
    let mut rulesets = 0;
    for mut random in rounds(150) {
        let file = damaged(&mut random, ENTERED);
        let packed = code::pack(&file);
        assert_eq!(code::read(&packed).ok(), library::parse(&file).ok());
        let _ = code::read(&decode(&mangle(&mut random, &packed)));
        if let Ok(library) = library::parse(&file) {
            exercise(&World::new(clash_it(), library));
            libraries += 1;
        }
        if let Ok(rules) = ruleset::parse(&damaged(&mut random, ruleset::CLASH_IT)) {
            exercise(&World::new(rules, World::parse(ENTERED).library));
            rulesets += 1;
        }
    }
    assert!(libraries > 50, "too few libraries loaded: {libraries}");
    assert!(rulesets > 5, "too few rulesets loaded: {rulesets}");
}
