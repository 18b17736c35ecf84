//! Mutated files through the parsers and everything behind them. `KITSMITH_SOAK=1` runs a hundred times as many.

use fastrand::Rng;
use serde_json::{Value, json};

use super::{World, clash_it};
use crate::compose::{Answer, Ask, Draft};
use crate::export::{self, Format, reference::reference, report::report};
use crate::model::Kind;
use crate::notation::{self, code, json::pretty};
use crate::roster::game::entered;

const ENTERED: &str = include_str!("../../tests/fixtures/library-format-1-entered.json");

pub fn rounds(quick: u64) -> impl Iterator<Item = Rng> {
    (0..if std::env::var_os("KITSMITH_SOAK").is_some() {
        quick * 100
    } else {
        quick
    })
        .map(Rng::with_seed)
}

/// Cuts, repeats and splices bytes.
pub fn mangle(random: &mut Rng, text: &str) -> Vec<u8> {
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
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..random.usize(1..5) {
        let start = random.usize(..=bytes.len());
        let end = (start + random.usize(..8)).min(bytes.len());
        let with = match random.u8(..4) {
            0 => Vec::new(),
            1 => bytes[start..end].repeat(3),
            2 => vec![random.u8(..)],
            _ => PIECES[random.usize(..PIECES.len())].into(),
        };
        bytes.splice(start..end, with);
    }
    bytes
}

/// Changes values but mostly not their types, so that the file still loads and the code behind the parser is reached.
fn disturb(random: &mut Rng, value: &mut Value) {
    let rare = random.u8(..60) == 0;
    match value {
        Value::Object(map) => {
            map.retain(|_, _| random.u8(..150) > 0);
            map.values_mut().for_each(|own| disturb(random, own));
        }
        Value::Array(list) => {
            list.extend(list.first().filter(|_| rare).cloned());
            list.iter_mut().for_each(|own| disturb(random, own));
        }
        Value::Number(_) if rare => *value = json!([i64::MIN, -1, 0, 1, 3, 99, i64::MAX][random.usize(..7)]),
        Value::String(_) if rare => {
            *value = json!(
                [
                    "",
                    " ",
                    "ACTIVE",
                    "SELF",
                    "RECON",
                    "rollback",
                    "archivist",
                    "\u{202e}\n😀"
                ][random.usize(..8)]
            )
        }
        _ => {}
    }
}

fn variant(random: &mut Rng, text: &str) -> Vec<u8> {
    if random.u8(..4) == 0 {
        return mangle(random, text);
    }
    let mut value = serde_json::from_str(text).unwrap();
    disturb(random, &mut value);
    pretty(&value).into_bytes()
}

fn exercise(world: &World) {
    let judge = world.judge();
    assert_eq!(
        notation::library::parse(pretty(&world.library).as_bytes()).unwrap(),
        world.library
    );
    let _ = (
        judge.audit(),
        report(judge),
        entered::work(judge),
        reference(judge.rules),
    );
    let _ =
        [Format::Sheet, Format::Markdown, Format::Html, Format::Csv].map(|format| export::export(judge, None, format));
    judge.library.units.iter().for_each(|unit| drop(judge.unit_fixes(unit)));
    judge
        .library
        .abilities
        .iter()
        .for_each(|ability| drop(judge.ability_fix(ability)));
    let edits = judge
        .library
        .places()
        .map(|place| Draft::edit(judge, judge.library.record(place)));
    for mut draft in edits.chain(Draft::new(judge, Kind::Unit)) {
        let Ask::Choose(review) = draft.question(judge).ask else {
            continue;
        };
        for choice in review
            .all
            .into_iter()
            .filter(|choice| matches!(choice.answer, Answer::Jump(_)))
            .take(5)
        {
            draft.answer(judge, choice.answer).unwrap();
            draft.hurry(judge);
        }
    }
}

#[test]
fn no_library_ruleset_or_code_causes_a_panic() {
    let (mut libraries, mut rulesets) = (0, 0);
    for random in &mut rounds(150).collect::<Vec<_>>() {
        let file = variant(random, ENTERED);
        assert_eq!(
            code::read(&code::pack(&file)).ok(),
            notation::library::parse(&file).ok()
        );
        let _ = code::read_either(&mangle(random, &code::pack(&file)));
        if let Ok(library) = notation::library::parse(&file) {
            exercise(&World::new(clash_it(), library));
            libraries += 1;
        }
        if let Ok(rules) = notation::ruleset::parse(&variant(random, notation::ruleset::CLASH_IT)) {
            exercise(&World::new(rules, World::parse(ENTERED).library));
            rulesets += 1;
        }
    }
    assert!(libraries > 50 && rulesets > 5, "too few loaded: {libraries} {rulesets}");
}
