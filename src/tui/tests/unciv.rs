//! The Unciv composer.

use fastrand::Rng;

use super::App;
use super::random::burst;
use crate::games::unciv::judge::Judge;
use crate::games::unciv::tests::{docs, names};
use crate::testing::memory::Computer;
use crate::tui::event::Event;
use crate::tui::unciv::{ComposerState, start};

impl App<ComposerState> {
    pub fn unciv() -> Self {
        App::showing(start(docs(), names()), Computer::new())
    }
}

fn on_a_unit() -> App<ComposerState> {
    let mut app = App::unciv();
    app.sees("Units.json").accept("Where will it stand?");
    app
}

#[test]
fn a_line_is_built_from_choices_and_copied() {
    let mut app = on_a_unit();
    app.choose("bite").type_text("lots").sees("not an amount").confirm();
    app.fill_in("A relativeAmount", "+25").choose("add").choose("against");
    app.choose("several")
        .choose("tired")
        .choose("anything")
        .choose("winged")
        .sees("▸ That is all")
        .confirm();
    app.sees("✓ Well-formed for these docs.").accept("Review");
    let line = Some("[+25]% Bite <against [{Tired} {non-[Winged]}] foes>".to_owned());
    assert_eq!(app.shell.state.finished, line);
    assert_eq!(app.copied.pop(), line);
}

#[test]
fn what_does_not_suit_is_hidden_and_explained() {
    let mut app = on_a_unit();
    app.lacks("Yields").ask_why_not().sees("Not for a Unit").back();
    app.choose("bite")
        .choose("1")
        .choose("add")
        .sees("<at dawn>")
        .lacks("upon waking");
    app.choose("waking").sees("✗ A trigger needs");
}

#[test]
fn a_pasted_line_is_mended_before_it_can_be_finished() {
    let mut app = on_a_unit();
    app.paste("\t\"[+1]% Bite <at dwan> <against [Moth] foes>\",\n")
        .sees("<at dawn>");
    app.confirm().choose("finish");
    assert_eq!(app.shell.state.finished, None);
    app.back()
        .choose("remove dwan")
        .choose("change moth")
        .choose("crawler")
        .accept("Review");
    assert_eq!(
        app.shell.state.finished.as_deref(),
        Some("[+1]% Bite <against [Crawler] foes>")
    );
}

#[test]
fn a_warning_is_never_shown_as_an_error_and_finishing_names_it() {
    let mut app = on_a_unit();
    app.paste("Hatch [2] [Wasp]").sees("unknown in this ruleset").lacks("✗");
    app.confirm().sees("despite the warning");
}

#[test]
fn another_template_keeps_the_modifiers() {
    let mut app = on_a_unit();
    app.paste("[+1]% Bite <at dawn>")
        .confirm()
        .choose("another template")
        .choose("burrow");
    app.sees("Digs a burrow <at dawn>");
}

#[test]
fn the_example_and_the_bases_own_modifiers_lead() {
    let mut app = on_a_unit();
    app.type_text("bite")
        .sees("Example: [+20]% Bite")
        .confirm()
        .choose("1")
        .choose("add");
    app.sees("▸ <against [mapUnitFilter] foes>").sees("1 use with this");
}

#[test]
fn stats_are_taken_in_any_case() {
    let mut app = App::unciv();
    app.choose("building")
        .choose("yields")
        .choose("+1 food, 2 gold")
        .sees("Yields [+1 Food, +2 Gold]");
}

#[test]
fn going_back_keeps_what_was_typed() {
    on_a_unit()
        .choose("hatch")
        .choose("12")
        .sees("Hatch [12] [Moth]")
        .back()
        .sees("› 12");
}

#[test]
fn no_keys_finish_a_line_with_an_error() {
    const KEYS: &[&str] = &[
        "<ret>",
        "<ret>",
        "<ret>",
        "<down>",
        "<down>",
        "<up>",
        "<tab>",
        "<C-u>",
        "<C-u>",
        "<C-u>1<ret>",
        "é",
        "[",
        "<bs>",
    ];
    const BROKEN_LINES: &[&str] = &["[+1]% Bite <at dwan>", "[lots]% Bite", "Hatch [2] [Nothing]"];
    const CASES: u64 = 40;
    let (docs, names) = (docs(), names());
    let judge = Judge::new(&docs, &names);
    let mut finished = 0;
    for seed in 0..CASES {
        let random = &mut Rng::with_seed(seed);
        let mut app = on_a_unit();
        if seed % 2 == 0 {
            app.paste(random.choice(BROKEN_LINES).unwrap()).confirm();
        }
        for _ in 0..150 {
            let Some(line) = &app.shell.state.finished else {
                let mut events = burst(random, KEYS);
                // The footer's "back" would leave the composer.
                events.retain(|event| !matches!(event, Event::Click(_, 10..)));
                app.burst(events);
                continue;
            };
            assert!(
                judge
                    .line(None, line)
                    .findings
                    .iter()
                    .all(|(_, finding)| !finding.is_error()),
                "{line}"
            );
            finished += 1;
            break;
        }
    }
    assert!(
        finished >= CASES * 3 / 4,
        "only {finished} of {CASES} cases finished a line"
    );
}

#[test]
fn one_esc_clears_a_search_and_its_reasons() {
    let mut app = on_a_unit();
    app.type_text("yields").ask_why_not().sees("Esc clear");
    app.back().lacks("Esc clear").sees("Bite");
}

#[test]
fn a_typed_line_with_a_warning_has_no_tick() {
    let mut app = on_a_unit();
    app.paste("[+1]% Bite <against [Mothh] foes>")
        .sees("│ ! “Mothh”")
        .lacks("✓ !");
}
