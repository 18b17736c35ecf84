use crossterm::event::Event;
use proptest::prelude::*;

use crate::games::unciv::judge::Judge;
use crate::games::unciv::tests::{docs, names};
use crate::tui::screen::Host;
use crate::tui::tests::App;
use crate::tui::unciv::{Desk, start};

impl App<Desk> {
    pub fn unciv() -> Self {
        App::showing(start(docs(), names()), crate::tui::tests::data_folder().into())
    }
}

fn on_a_unit() -> App<Desk> {
    let mut app = App::unciv();
    app.sees("Units.json").keys("<ret>");
    app
}

#[test]
fn a_line_is_built_from_choices_and_copied() {
    let mut app = on_a_unit();
    app.keys("bite<ret>lots")
        .sees("not an amount")
        .keys("<ret><bs><bs><bs><bs>+25<ret>");
    app.keys("add<ret>against<ret>several<ret>tired<ret>anything<ret>winged<ret><ret>");
    app.sees("✓ Well-formed for these docs.").keys("<ret>");
    let line = Some("[+25]% Bite <against [{Tired} {non-[Winged]}] foes>".to_owned());
    assert_eq!(app.shell.state.finished, line);
    assert_eq!(app.shell.state.notices().clipboard, line);
}

#[test]
fn what_does_not_suit_is_hidden_and_explained() {
    let mut app = on_a_unit();
    app.lacks("Yields").keys("<tab>").sees("Not for a Unit").keys("<esc>");
    app.keys("bite<ret>1<ret>add<ret>")
        .sees("<at dawn>")
        .lacks("upon waking");
    app.keys("waking<ret>").sees("✗ A trigger needs");
}

#[test]
fn a_pasted_line_is_mended_before_it_can_be_finished() {
    let mut app = on_a_unit();
    app.send(Event::Paste(
        "\t\"[+1]% Bite <at dwan> <against [Moth] foes>\",\n".into(),
    ))
    .sees("<at dawn>");
    app.keys("<ret>finish<ret>");
    assert_eq!(app.shell.state.finished, None);
    app.keys("<esc>remove dwan<ret>change moth<ret>crawler<ret><ret>");
    assert_eq!(
        app.shell.state.finished.as_deref(),
        Some("[+1]% Bite <against [Crawler] foes>")
    );
}

#[test]
fn going_back_keeps_what_was_typed() {
    on_a_unit()
        .keys("hatch<ret>12<ret>")
        .sees("Hatch [12] [Moth]")
        .keys("<esc>")
        .sees("› 12");
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]
    #[test]
    fn no_keys_finish_a_line_with_an_error(
        keys in prop::collection::vec(prop::sample::select(vec!["<ret>", "<ret>", "<down>", "<up>", "1", "é", "[", "<tab>", "<bs>"]), 0..40)
    ) {
        let mut app = on_a_unit();
        app.resize(40, 12).keys(&keys.concat());
        let line = app.shell.state.finished.take().unwrap_or("Winged".into());
        let ruling = Judge { docs: &docs(), names: &names(), suggests: false }.line(None, &line);
        prop_assert!(ruling.findings.iter().all(|(_, finding)| !finding.is_error()), "{line}");
    }
}
