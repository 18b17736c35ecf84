//! Random events that mostly stay in the wizard: nothing illegal is saved, and the total on screen is true.

use std::path::Path;

use fastrand::Rng;
use serde_json::{Value, json};

use super::burst;
use crate::model::{Library, Verdict};
use crate::testing::ROSTER;
use crate::testing::patched;
use crate::tui::event::Event;
use crate::tui::tests::App;

const KEYS: &[&str] = &[
    "<ret>",
    "<ret>",
    "<ret>",
    "<ret>",
    "<ret>",
    "<ret>",
    "<ret>",
    "<ret>",
    "<down>",
    "<down>",
    "<down>",
    "<down>",
    "<up>",
    "<left>",
    "<right>",
    "<pgdn>",
    "<esc>",
    "<tab>",
    "<bs>",
    "<C-s>",
    "<C-u>",
    "<C-j>",
    "Zz<ret>",
    "Zz<ret>",
    "日",
    "n",
    "n",
    "a",
    "p",
    "i",
    "e",
    "/",
    " ",
    "D",
    "1",
    "2",
    "6",
    "9",
    "s",
    "<C-n>",
    "<C-t>",
    "tier enemies 2t<ret>",
    "<f1>",
];

fn is_figure(word: &str) -> bool {
    word.starts_with(['2', '4', '6']) && word.chars().all(|c| c.is_ascii_digit() || c == '+' || c == '?')
}

/// The figure that the card shows beside a slot.
fn cost_on_card(screen: &str, slot: &str) -> Option<i64> {
    let mut card_lines = screen.lines().filter_map(|line| Some(line.split_once("││ ")?.1));
    let line = card_lines.find(|line| line.starts_with(slot))?;
    // On a wide card the ability's details follow the figure, after two spaces.
    let mut gaps = line.match_indices("  ").map(|(at, _)| line.split_at(at));
    let before_details = gaps.find(|(before, after)| {
        before.rsplit(' ').next().is_some_and(is_figure) && after[2..].starts_with(char::is_alphabetic)
    });
    let without_hex_map = line.trim_end_matches(['│', ' ', '·', '●', '@']);
    let up_to_figure = before_details.map_or(without_hex_map, |(before, _)| before);
    let figure = up_to_figure.rsplit(' ').next()?;
    Some(figure.split('+').filter_map(|part| part.parse::<i64>().ok()).sum())
}

fn sum_on_card(screen: &str) -> Option<i64> {
    ["Passive ", "Active ", "Ultimate "]
        .into_iter()
        .map(|slot| cost_on_card(screen, slot))
        .sum()
}

fn total_on_screen(screen: &str) -> Option<i64> {
    let line = screen
        .lines()
        .find(|line| line.starts_with(" Points ") && line.contains(" / "))?;
    line.split(' ').find_map(|word| word.parse().ok())
}

fn only_draft(app: &App) -> Option<Value> {
    let [file] = app
        .computer
        .storage()
        .files_below(Path::new("drafts"))
        .ok()?
        .try_into()
        .ok()?;
    serde_json::from_slice(&app.computer.bytes(file)).ok()
}

/// The points of the draft that is on disk, worked out from the JSON alone.
fn sum_on_disk(app: &App) -> Option<i64> {
    let draft = only_draft(app)?;
    let mut points = 12;
    for part in draft["parts"].as_object()?.values() {
        points += part["platform"]["surcharge"].as_i64().unwrap_or(0);
    }
    Some(points)
}

/// Returns how many records are new or changed.
fn check_what_was_saved(app: &App, before: &Library) -> usize {
    let judge = app.shell.state.judge();
    let mut saved = 0;
    for place in judge.library.places() {
        if before.find(&judge.library.record(place)).is_none() {
            assert_ne!(judge.verdict(place), Verdict::Illegal, "{:?}", judge.findings(place));
            saved += 1;
        }
    }
    saved
}

#[test]
fn random_events_save_nothing_illegal_and_show_a_true_total() {
    let mut saved = 0;
    let mut held_against_card = 0;
    let mut held_against_disk = 0;
    for seed in 0..8 {
        let random = &mut Rng::with_seed(seed);
        let mut app = App::with(&patched(ROSTER, &[("/options/budget", json!(14 + seed % 2))]));
        for _ in 0..300 {
            let before = app.shell.state.store.library().clone();
            let mut events = burst(random, KEYS);
            // A click on the footer could open the options, under which saved units may rightly become illegal.
            events.retain(|event| !matches!(event, Event::Click(_, 10..)));
            let screen = app.burst(events).screen();
            saved += check_what_was_saved(&app, &before);

            let Some(total) = total_on_screen(&screen) else {
                continue;
            };
            if let Some(sum) = sum_on_card(&screen) {
                assert_eq!(total, sum, "seed {seed}:\n{screen}");
                held_against_card += 1;
            }
            // On a text step or the review no highlighted choice is added in, so the kept draft is the whole story.
            let previews_nothing =
                screen.contains("│ ▸ Name") || screen.contains("│ ▸ Description") || screen.contains("┌ Review");
            if previews_nothing
                && screen.contains("Draft kept")
                && let Some(sum) = sum_on_disk(&app)
            {
                assert_eq!(total, sum, "seed {seed}:\n{screen}");
                held_against_disk += 1;
            }
        }
    }
    assert!(
        held_against_card > 250 && held_against_disk > 50 && saved > 15,
        "too little was tried: {held_against_card} {held_against_disk} {saved}"
    );
}
