//! The editor of an Unciv mod.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use fastrand::Rng;

use super::App;
use super::random::burst;
use crate::games::unciv::Mod;
use crate::games::unciv::editor::Editor;
use crate::games::unciv::settings::document;
use crate::games::unciv::tests::{base, docs};
use crate::store::document::OpenDocument;
use crate::testing::memory::Computer;
use crate::tui::event::Event;
use crate::tui::unciv::{ModEditorState, start_editing};

const UNITS: &str = "[ // ours\r\n\t{\r\n\t\tname: Gnat\r\n\t\tunitType: Crawlr\r\n\t\tuniques: [\r\n\
    \t\t\t\"+[5]% Bite\", // old\r\n\t\t\t\"Never sleeps\"\r\n\t\t]\r\n\t},\r\n\
    \t{ name: Midge, unitType: Crawler, uniques: [\"+[5]% Bite\"] }\r\n]";

impl App<ModEditorState> {
    fn editing_in(computer: Rc<Computer>) -> Self {
        let path = Path::new("Swarm");
        let editor = Editor::open(path, docs(), vec![base()], document(&computer.home(), path)).unwrap();
        App::showing(start_editing(editor), computer)
    }

    pub fn unciv_mod() -> Self {
        let computer = Computer::new();
        computer.put("Swarm/jsons/Units.json", UNITS);
        App::editing_in(computer)
    }

    fn reopened(self) -> Self {
        App::editing_in(self.computer.clone())
    }

    fn path_of(&self, file: &str) -> PathBuf {
        std::path::Path::new("/data").join("Swarm/jsons").join(file)
    }

    fn units(&self) -> String {
        self.computer.text(self.path_of("Units.json"))
    }
}

#[test]
fn a_mod_is_made_from_nothing() {
    let mut app = App::editing_in(Computer::new());
    app.sees("nothing in it yet").keys("nn");
    app.fill_in("The nation's name", "Hive")
        .fill_in("Its cities", "Comb, Cell");
    app.keys("a")
        .choose("yields")
        .sees("Happiness")
        .lacks("✗")
        .choose("food")
        .choose("2");
    app.choose("gold")
        .choose("-1")
        .confirm()
        .choose("rare")
        .accept("Review");
    app.keys("nu")
        .choose("blank")
        .fill_in("The unit's name", "Drone")
        .choose("crawler");
    app.fill_in("Its movement", "2")
        .fill_in("Its strength", "8")
        .fill_in("Its cost", "40")
        .choose("only hive");
    app.keys("a")
        .choose("bite")
        .choose("+25")
        .choose("add")
        .choose("against")
        .choose("hive")
        .accept("Review");
    app.keys("s")
        .choose("wingspan")
        .fill_in("wingspan", "wide")
        .sees("not a number");
    app.clear_text().type_text("3").confirm().sees("no findings");

    let read = |file| serde_json::from_slice::<serde_json::Value>(&app.computer.bytes(app.path_of(file))).unwrap();
    assert_eq!(
        read("Nations.json")[0]["uniques"][0],
        "Yields [+2 Food, -1 Gold] from [Rare]"
    );
    assert_eq!(read("Nations.json")[0]["cities"][1], "Cell");
    let drone = serde_json::json!([{
        "name": "Drone", "unitType": "Crawler", "movement": 2, "strength": 8, "cost": 40, "uniqueTo": "Hive",
        "uniques": ["[+25]% Bite <against [Hive] foes>"], "wingspan": 3,
    }]);
    assert_eq!(read("Units.json"), drone);
}

#[test]
fn a_copy_of_the_bases_unit_replaces_it_for_its_nation() {
    let mut app = App::unciv_mod();
    app.keys("nn")
        .fill_in("The nation's name", "Hive")
        .fill_in("Its cities", "Comb");
    app.keys("nu")
        .choose("moth")
        .fill_in("The unit's name", "Gnat")
        .sees("already has");
    app.clear_text()
        .type_text("Hawk")
        .confirm()
        .choose("only hive")
        .sees("• Winged");
    assert!(app.units().starts_with(UNITS.trim_end_matches("\r\n]")));
    assert!(
        app.units()
            .ends_with("\"uniqueTo\": \"Hive\", \"replaces\": \"Moth\" }\r\n]"),
        "{}",
        app.units()
    );
}

#[test]
fn a_nation_is_not_copied_from_the_spectator_or_the_barbarians() {
    let computer = Computer::new();
    let nations = r#"[{"name": "Spectator"}, {"name": "Hive", "cities": ["Comb"]}, {"name": "Barbarians"}]"#;
    computer.put("Base/jsons/Nations.json", nations);
    let base = Mod::read(computer.storage(), Path::new("Base")).unwrap();
    let path = Path::new("Swarm");
    let editor = Editor::open(path, docs(), vec![base], document(&computer.home(), path)).unwrap();
    let mut app = App::showing(start_editing(editor), computer);
    app.keys("nn").sees("Hive").lacks("Spectator").lacks("Barbarians");
}

#[test]
fn a_suggestion_is_taken_here_or_everywhere_and_undone_after_a_restart() {
    let mut app = App::unciv_mod();
    app.keys("<tab>")
        .sees("retired in 1.2")
        .sees("→ “[+5]% Bite”")
        .sees("fix all 2")
        .keys("f");
    assert_eq!(app.units(), UNITS.replacen("+[5]", "[+5]", 1));
    app.keys("u")
        .keys("F<tab>")
        .sees("→ “Crawler”")
        .keys("f")
        .sees("no findings");
    let mended = UNITS.replace("+[5]", "[+5]").replace("Crawlr", "\"Crawler\"");
    assert_eq!(app.units(), mended);

    let mut app = app.reopened();
    app.keys("u").keys("u");
    assert_eq!(app.units(), UNITS);
    app.keys("U").keys("U");
    assert_eq!(app.units(), mended);
}

#[test]
fn uniques_are_moved_and_removed_with_their_layout() {
    let mut app = App::unciv_mod();
    app.keys("<ret>J");
    let (old, new) = (
        "\"+[5]% Bite\", // old\r\n\t\t\t\"Never sleeps\"",
        "\"Never sleeps\",\r\n\t\t\t\"+[5]% Bite\" // old",
    );
    assert_eq!(app.units(), UNITS.replace(old, new));
    app.keys("J").sees("no further").keys("K<down>d");
    assert_eq!(
        app.units(),
        UNITS.replace(", // old\r\n\t\t\t\"Never sleeps\"", " // old")
    );
}

#[test]
fn an_edit_made_elsewhere_is_kept_and_never_undone() {
    let mut app = App::unciv_mod();
    app.keys("a").choose("burrow");
    let theirs = UNITS.replace("// ours", "{name: Flea, unitType: Crawler}");
    app.computer.put(app.path_of("Units.json"), &theirs);
    app.accept("Review");
    let both = theirs.replace("sleeps\"", "sleeps\",\r\n\t\t\t\"Digs a burrow\"");
    assert_eq!(app.units(), both);

    let later = both.replace("\"+[5]% Bite\", // old", "");
    app.up().up();
    app.computer.put(app.path_of("Units.json"), &later);
    app.keys("d")
        .sees("your key did nothing")
        .keys("u")
        .sees("changed elsewhere");
    assert_eq!(app.units(), later);
}

#[test]
fn an_unfinished_unique_survives_a_closed_terminal() {
    let mut app = App::unciv_mod();
    app.down()
        .keys("a")
        .choose("bite")
        .choose("+7")
        .choose("add")
        .choose("against");
    let mut app = app.reopened();
    app.sees("Unfinished: [+7]% Bite")
        .confirm()
        .choose("moth")
        .accept("Review")
        .lacks("Unfinished");
    assert!(
        app.units()
            .contains("[\"+[5]% Bite\", \"[+7]% Bite <against [Moth] foes>\"]")
    );
}

#[test]
fn no_keys_spoil_a_file_and_undoing_them_all_restores_it() {
    const KEYS: &[&str] = &[
        "<ret>", "<ret>", "<ret>", "<down>", "<down>", "<up>", "<tab>", "<esc>", "1<ret>", "a", "d", "f", "F", "J",
        "K", "nu", "s", "u", "U", "é", "\"",
    ];
    let mut changed = 0;
    for seed in 0..10 {
        let random = &mut Rng::with_seed(seed);
        let mut app = App::unciv_mod();
        for _ in 0..40 {
            let mut events = burst(random, KEYS);
            // The footer has "quit".
            events.retain(|event| !matches!(event, Event::Click(_, 10..)));
            app.burst(events);
            assert_eq!(app.shell.state.editor.the_mod.unreadable, [""; 0]);
        }
        changed += usize::from(app.units() != UNITS);
        while app.shell.state.editor.undo().is_ok() {}
        assert_eq!(app.units(), UNITS);
    }
    assert!(changed >= 3, "only {changed} runs changed the file");
}

#[test]
fn the_highlight_is_on_the_unique_that_was_saved_or_moved() {
    let mut app = App::unciv_mod();
    app.keys("a").choose("burrow").accept("Review").sees("▸• Digs a burrow");
    app.keys("K")
        .sees("▸• Digs a burrow")
        .keys("u")
        .sees("▸• Digs a burrow");
    app.keys("<tab>")
        .sees("▸  unitType Crawlr")
        .keys("<s-tab>")
        .sees("▸• +[5]% Bite");
}

#[test]
fn a_template_is_found_by_a_stat_and_an_amount_gets_its_sign() {
    let mut app = App::unciv_mod();
    app.keys("a").choose("bite").choose("25").sees("[+25]% Bite");
    app.choose("another template")
        .choose("bite")
        .is_asked("Review")
        .sees("[+25]% Bite");
    let mut app = App::editing_in(Computer::new());
    app.keys("nn")
        .fill_in("The nation's name", "Hive")
        .fill_in("Its cities", "Comb");
    app.keys("a").choose("gold from").is_asked("Stats");
}

#[test]
fn going_back_while_adding_an_object_keeps_the_earlier_answers() {
    let mut app = App::unciv_mod();
    app.keys("nu").choose("blank").fill_in("The unit's name", "Drnoe");
    app.sees("Its unit type").back().sees("› Drnoe");
    app.clear_text().fill_in("The unit's name", "Drone").choose("crawler");
    app.fill_in("Its movement", "2")
        .fill_in("Its strength", "0")
        .fill_in("Its cost", "9");
    assert!(app.units().contains("Drone") && !app.units().contains("Drnoe"));
    app.lacks("The unit's name").lacks("Add to the mod");
}
