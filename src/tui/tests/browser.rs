//! The screens as the web page has them. web/test drives the page itself.

use std::rc::Rc;

use super::App;
use crate::testing::memory::Computer;
use crate::testing::{FORMAT_1, ROSTER};
use crate::tui::browser::{Browser, Purpose, Request};
use crate::tui::keys::{BINDINGS, KEPT_BY_OTHERS};

impl App {
    fn in_browser(computer: Rc<Computer>) -> App {
        let home = computer.home();
        let shell = crate::tui::start(&home, &home.default_library(), Some(Browser::default()));
        App::showing(shell.unwrap(), computer)
    }

    fn give_file(&mut self, purpose: Purpose, name: &str, text: &str) -> &mut Self {
        let next = self.shell.state.take_file(purpose, name, text.as_bytes()).unwrap();
        self.shell.go(next);
        self.burst([])
    }

    fn request(&mut self) -> Option<Request> {
        self.shell.state.browser.as_mut().unwrap().requests.pop()
    }
}

fn with_the_roster_opened() -> App {
    let mut app = App::in_browser(Computer::new());
    app.give_file(Purpose::Open, "team.json", ROSTER);
    app
}

#[test]
fn the_title_counts_what_is_not_in_a_file_until_it_is_saved_or_undone() {
    let mut app = with_the_roster_opened();
    assert_eq!(app.computer.text(app.path()), ROSTER);
    app.sees("✓ In team.json").delete().rename_to("Runner");
    let mut app = App::in_browser(app.computer.clone());
    app.sees("2 changes not in a file · Ctrl-S saves").keys("<C-s>");
    assert_eq!(app.request(), Some(Request::SaveFile));

    let saved = app.computer.bytes(app.path());
    app.shell.state.note_in_file("mine.json", Some(&saved)).unwrap();
    app.delete()
        .sees("1 change not in a file")
        .undo()
        .sees("✓ In mine.json");
    assert!(app.shell.state.is_as_last_saved(&saved) && !app.shell.state.is_as_last_saved(ROSTER.as_bytes()));
}

#[test]
fn a_file_that_has_come_to_hold_something_else_no_longer_counts() {
    let mut app = with_the_roster_opened();
    app.shell.state.note_in_file("team.json", None).unwrap();
    app.burst([]).sees("1 change not in a file");

    let mut app = with_the_roster_opened();
    app.give_file(Purpose::Open, "team.json", FORMAT_1)
        .sees("“Example” is not in a file");
    assert_eq!(app.shell.state.work_in_no_file(), ["changes to “Example”"]);
}

#[test]
fn a_draft_is_in_no_file() {
    let mut app = with_the_roster_opened();
    app.start_unit("Half done").cancel_series();
    app.sees("1 draft only in this browser")
        .command("erase")
        .sees("lost: 1 draft");
}

#[test]
fn a_library_that_is_imported_into_an_empty_page_arrives_whole() {
    let mut app = App::in_browser(Computer::new());
    app.give_file(Purpose::Import, "team.json", ROSTER);
    app.sees("✓ In team.json");
    assert_eq!(app.computer.text(app.path()), ROSTER);
}

#[test]
fn the_page_is_told_to_store_a_saved_library_before_it_draws() {
    let mut app = with_the_roster_opened();
    app.computer.take_changes();
    app.delete();
    assert_eq!(app.computer.take_changes().get(&app.path()), Some(&true));
    app.keys("<down>");
    assert!(app.computer.take_changes().is_empty());
}

#[test]
fn opening_a_file_takes_the_place_of_no_dimension() {
    let mut app = with_the_roster_opened();
    app.give_file(Purpose::Open, "again.json", ROSTER).delete();
    assert_eq!(app.computer.home().libraries().len(), 1);
    let edited = app.path();
    app.give_file(Purpose::Open, "team.json", ROSTER).sees("Units 6");
    assert!(!app.computer.text(edited).contains("Firewall"));

    let other_rules = FORMAT_1.replace("clash-it", "lod");
    let refusal = app
        .shell
        .state
        .take_file(Purpose::Open, "a.json", other_rules.as_bytes());
    assert!(refusal.err().unwrap().contains("only Clash-IT"));
}

#[test]
fn no_prompt_asks_for_a_path() {
    let mut app = with_the_roster_opened();
    app.open_import().lacks("path").confirm();
    assert_eq!(app.request(), Some(Request::ChooseFile(Purpose::Import)));
    app.command("patch").lacks("path").confirm();
    assert_eq!(app.request(), Some(Request::ChooseFile(Purpose::Patch)));
    app.open_export().choose("else").choose("csv").confirm();
    assert!(matches!(app.request(), Some(Request::Download { name, .. }) if name == "example.csv"));
    app.give_file(Purpose::Import, "db.json", FORMAT_1)
        .sees("Archivist")
        .back();
    app.more_options().choose("ruleset").lacks("file");
}

#[test]
fn clearing_a_shared_computer_names_what_would_be_lost() {
    let mut app = with_the_roster_opened();
    app.delete()
        .command("erase")
        .sees("lost: changes to “Example”")
        .confirm();
    assert_eq!(app.request(), None);
    app.command("erase").keys("y");
    assert_eq!(app.request(), Some(Request::EraseEverything));
}

#[test]
fn each_host_offers_only_its_own_commands() {
    with_the_roster_opened().lacks("quit").keys("q").sees("Firewall");
    App::with(ROSTER).keys(":").type_text("file").lacks("Save to a file");
}

#[test]
fn every_action_leads_with_a_key_that_no_browser_or_editor_keeps() {
    for binding in BINDINGS {
        let lead = binding.keys.first();
        assert!(
            lead.is_none_or(|key| !KEPT_BY_OTHERS.contains(key)),
            "{:?}",
            binding.action
        );
    }
}
