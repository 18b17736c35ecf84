//! Random keys at random sizes.

use serde_json::json;

use super::App;
use crate::model::Verdict;
use crate::notation::library::EXAMPLE;
use crate::testing::patched;

const KEYS: &[&str] = &[
    "<ret>", "<ret>", "<ret>", "<ret>", "<ret>", "<ret>", "<ret>", "<ret>", "<down>", "<down>", "<down>", "<down>",
    "<up>", "<left>", "<right>", "<pgdn>", "<esc>", "<tab>", "<bs>", "<C-s>", "<C-u>", "<C-j>", "Zz<ret>", "Zz<ret>",
    "日", "n", "n", "a", "p", "i", "e", "/", " ", "D", "1", "<f1>",
];

/// Adds up the costs that the card shows beside its three slots.
fn sum_on_card(screen: &str) -> Option<i64> {
    let cost = |slot: &str| -> Option<i64> {
        let line = screen
            .lines()
            .filter_map(|line| line.split_once("││ "))
            .find(|(_, card)| card.starts_with(slot))?
            .1;
        let figure = line.trim_end_matches(['│', ' ']).rsplit(' ').next()?;
        Some(figure.split('+').filter_map(|part| part.parse::<i64>().ok()).sum())
    };
    Some(cost("Passive ")? + cost("Active ")? + cost("Ultimate ")?)
}

fn total_on_screen(screen: &str) -> Option<i64> {
    screen
        .lines()
        .find(|line| line.starts_with(" Points ") && line.contains(" / "))?
        .split(' ')
        .find_map(|word| word.parse().ok())
}

/// The points of the draft that is on disk, worked out from the JSON alone.
fn fresh_sum(app: &App) -> Option<i64> {
    let folder = std::fs::read_dir(app.folder.path().join("drafts"))
        .ok()?
        .next()?
        .ok()?
        .path();
    let files: Vec<_> = std::fs::read_dir(folder)
        .ok()?
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.extension().is_some_and(|end| end == "json"))
        .collect();
    let [file] = &files[..] else { return None };
    let draft: serde_json::Value = serde_json::from_slice(&std::fs::read(file).ok()?).ok()?;
    let library = app.saved();
    let named = draft["record"]["unit"]["slots"].as_object().into_iter().flatten();
    let saved = named.filter_map(|(_, id)| {
        library["platform_abilities"]
            .as_array()?
            .iter()
            .find(|own| own["id"] == *id)
    });
    let new = draft["parts"].as_object()?.values().map(|part| &part["platform"]);
    Some(
        12 + saved
            .chain(new)
            .filter_map(|platform| platform["surcharge"].as_i64())
            .sum::<i64>(),
    )
}

#[test]
fn random_keys_never_panic_save_nothing_illegal_and_show_a_true_total() {
    let (mut totals, mut fresh, mut saved) = (0, 0, 0);
    for seed in 0..8 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut app = App::with(&patched(EXAMPLE, &[("/options/budget", json!(14 + seed % 2))]));
        for _ in 0..500 {
            match random.u8(..100) {
                0 => drop(
                    app.resize(random.u16(..50), random.u16(..14))
                        .keys("<ret>")
                        .resize(80, 24),
                ),
                1..=3 => drop(app.resize(random.u16(40..150), random.u16(12..45))),
                _ => {}
            }
            let before = app.shell.state.store.library().clone();
            let screen = app.keys(KEYS[random.usize(..KEYS.len())]).screen();
            let judge = app.shell.state.judge();
            for place in judge.library.places().filter(|_| *judge.library != before) {
                if before.find(&judge.library.record(place)).is_none() {
                    assert_ne!(
                        judge.verdict(place),
                        Verdict::Illegal,
                        "seed {seed}: {:?}",
                        judge.findings(place)
                    );
                    saved += 1;
                }
            }
            let Some(total) = total_on_screen(&screen) else {
                continue;
            };
            if let Some(sum) = sum_on_card(&screen).filter(|_| !screen.contains("Leave the wizard")) {
                assert_eq!(total, sum, "seed {seed}:\n{screen}");
                totals += 1;
            }
            // On a text step or the review no highlighted choice is added in, so the kept draft is the whole story.
            let settled = screen.contains("Draft kept") && (screen.contains("│ › ") || screen.contains("┌ Review"));
            if let Some(sum) = fresh_sum(&app).filter(|_| settled) {
                assert_eq!(total, sum, "seed {seed}:\n{screen}");
                fresh += 1;
            }
        }
    }
    assert!(
        totals > 250 && fresh > 50 && saved > 15,
        "too little was tried: {totals} {fresh} {saved}"
    );
}
