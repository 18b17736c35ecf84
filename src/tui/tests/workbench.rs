use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use fastrand::Rng;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::App;
use crate::notation::library::EXAMPLE;
use crate::notation::ruleset::CLASH_IT;
use crate::testing::{FORMAT_1, patched, random, seeded};

fn ids(list: &Value) -> Vec<&str> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|record| record["id"].as_str().unwrap())
        .collect()
}

/// Twelve units and twenty abilities, made with keys alone.
pub fn class_roster() -> App {
    let mut app = App::empty();
    for n in 0..6 {
        app.keys(&format!(
            "nUnit {n}<C-s><ret><C-s>Guard {n}<C-s><ret>recon<C-s>Look {n}<C-s><ret>dead<C-s>Lock {n}<C-s><ret>"
        ));
    }
    app.keys("pult<ret>Nuke<ret>2<ret><ret>pact<ret>Storm<ret>1<ret><ret><tab><tab>");
    for n in 6..12 {
        let (slot, pick) = if n % 2 == 0 {
            ("ultimate", "nuke")
        } else {
            ("active", "storm")
        };
        app.keys(&format!("gc<C-u>Unit {n}<ret>{slot}<ret>{pick}<ret><ret>"));
    }
    app
}

#[test]
fn a_roster_of_twelve_fits_one_screen_and_is_mended_after_the_budget_drops() {
    let mut app = class_roster();
    app.sees("Units 12")
        .sees("Abilities 20")
        .sees("Unit 0 ")
        .sees("Unit 11 ")
        .sees("13 / 14 points");
    app.keys("o<ret><up>").sees("3 units would break").sees("Unit 6");
    assert_eq!(app.saved()["options"], Value::Null, "nothing is applied before Enter");
    app.keys("<ret>")
        .sees("3 units flagged")
        .keys("<esc>")
        .sees("Units 12 ✗3");
    app.keys("<tab>f")
        .sees("Ultimate: Nuke → Lock 0")
        .keys("<ret>f<ret>f<ret>")
        .sees("Units 12 ")
        .lacks("✗");
}

#[test]
fn deleting_in_a_filtered_sorted_list_removes_the_selected_record_alone() {
    let mut app = App::with(EXAMPLE);
    app.keys("s<right><right><right>")
        .lacks("Firewall")
        .keys("/o<ret><down>")
        .sees("─ ¤ Flooder")
        .keys("d");
    assert_eq!(
        ids(&app.saved()["units"]),
        ["firewall", "courier", "help-desk", "sysadmin", "botnet"]
    );
    app.keys("u");
    assert_eq!(app.saved(), serde_json::from_str::<Value>(EXAMPLE).unwrap());
}

#[test]
fn deleting_an_ability_in_use_names_its_units_and_offers_what_fits_them_all() {
    let mut app = App::with(EXAMPLE);
    app.keys("<tab>/backbone<ret>d")
        .sees("used by Courier and Flooder")
        .lacks("with Hard Reset");
    app.keys("<tab>").sees("In Flooder").keys("<tab>mutex<ret>");
    let saved = app.saved();
    assert!(!ids(&saved["abilities"]).contains(&"backbone"));
    assert_eq!(
        [
            &saved["units"][1]["slots"]["ultimate"],
            &saved["units"][3]["slots"]["ultimate"]
        ],
        ["mutex"; 2]
    );
}

#[test]
fn a_copy_is_independent_a_rename_keeps_the_id_and_a_used_ability_keeps_its_slot() {
    let mut app = App::with(FORMAT_1);
    let before = app.saved();
    app.keys("c<ret>ultimate<ret>repl<ret><ret>r<C-u>Clerk<ret>");
    app.keys("<tab>/full<ret>eslot<ret>ult")
        .sees("keeps its slot")
        .keys("<ret>copy<ret>dead<C-s><ret>");
    let after = app.saved();
    assert_eq!(
        (&after["units"][0], &after["abilities"][1]),
        (&before["units"][0], &before["abilities"][1])
    );
    assert_eq!(
        [
            &after["units"][1]["id"],
            &after["units"][1]["name"],
            &after["units"][1]["slots"]["ultimate"]
        ],
        ["archivist-copy", "Clerk", "replica"]
    );
    assert_eq!(
        [&after["abilities"][3]["id"], &after["abilities"][3]["slot"]],
        ["full-scan-copy", "ULTIMATE"]
    );
}

#[test]
fn the_wizard_obeys_the_options_and_names_the_conflicting_pick() {
    let mut app = App::with(FORMAT_1);
    app.keys("oexcl<ret><ret>rollb<ret><C-u>drop t")
        .sees("1 unit would break")
        .keys("<ret><esc><esc><esc><esc>")
        .sees("✗ illegal");
    assert_eq!(app.saved()["options"]["exclusive"], json!([["rollback", "drop-table"]]));
    app.keys("nNew<C-s>roll<ret>full<ret>drop")
        .sees("cannot go with")
        .sees("✗ Rollback")
        .keys("<ret>")
        .sees("▸ Ultimate");
}

#[test]
fn an_admin_is_told_why_and_changes_nothing() {
    let mut app = App::with(FORMAT_1);
    app.keys("orole<ret><esc><esc>").sees("admin: view only");
    let before = app.saved();
    for key in ["n", "e", "c", "r", "d", "a", "p", "i"] {
        app.keys(key).sees("only the owner");
    }
    app.keys("obudget<ret>").sees("An admin does not set the rules");
    assert_eq!(app.saved(), before);
}

#[test]
fn libraries_are_created_renamed_and_switched() {
    let mut app = App::with(FORMAT_1);
    app.keys("Lnew<ret>../Class B<ret>")
        .sees("../Class B")
        .sees("no units yet")
        .keys("Lrename<ret><C-u>databases<ret>")
        .sees("already is one");
    app.keys("<C-u>Class C<ret>");
    assert_eq!(app.path().parent().unwrap().file_name().unwrap(), "libraries");
    app.restart().sees("· Class C").keys("Ldata<ret>").sees("Archivist");
}

#[test]
fn a_description_that_lags_behind_its_grants_is_flagged_until_confirmed() {
    let mut app = App::with(FORMAT_1);
    app.keys("<tab>/repl<ret>eradius<ret>1<ret><ret>")
        .sees("The grants changed after")
        .keys("b<pgdn><pgdn><pgdn>")
        .sees("  Replica");
    app.keys("<esc>edescr<ret><ret><ret>")
        .lacks("The grants changed after")
        .keys("u")
        .sees("The grants changed after");
}

#[test]
fn the_wizard_follows_an_edited_ruleset_and_a_bad_one_is_refused() {
    let mut app = App::with(FORMAT_1);
    let tenth = json!({"id": "HASTE", "name": "Haste", "targets": {"ACTIVE": ["ALLIES"]}});
    let rules = patched(
        CLASH_IT,
        &[("/buffs/-", tenth), ("/slots/1/compose/max_radius", json!(3))],
    );
    std::fs::write(
        app.path().with_file_name("own.json"),
        rules.replace("\"ALLIES\"\n", "\"ALIES\"\n"),
    )
    .unwrap();
    app.keys("oruleset<ret>file<ret>own.json<ret>")
        .sees("/buffs/0/targets/ULTIMATE/1")
        .sees("“ALLIES”?");
    std::fs::write(app.path().with_file_name("own.json"), rules).unwrap();
    app.keys("<ret><esc>aact<ret>haste<ret>3")
        .sees("36 hexes reached")
        .keys("<C-s>Quick<C-s><ret>");
    assert_eq!(
        app.saved()["abilities"][3]["grants"],
        json!([{"buff": "HASTE", "target": "ALLIES", "radius": 3, "duration": 1}])
    );
}

#[test]
fn a_ban_shows_on_the_ability_and_the_what_if_counts_units_that_are_illegal_already() {
    let mut app = App::with(&patched(FORMAT_1, &[("/options/banned", json!(["rollback"]))]));
    app.keys("<tab>")
        .sees("Rollback is banned.")
        .keys("o<ret><up>")
        .sees("1 unit would break");
}

#[test]
fn two_units_compare_side_by_side() {
    App::with(EXAMPLE)
        .keys("=sys<ret>")
        .sees("≠ Active    Line Noise (4)")
        .sees("  Passive   Checksum (2)");
}

#[test]
fn clicks_and_the_wheel_move_and_open() {
    let mouse = |kind, column, row| {
        Event::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers: KeyModifiers::NONE,
        })
    };
    let click = |column, row| mouse(MouseEventKind::Down(MouseButton::Left), column, row);
    let mut app = App::with(EXAMPLE);
    app.send(click(9, 6))
        .sees("─ π Help Desk")
        .send(mouse(MouseEventKind::ScrollDown, 9, 6))
        .sees("─ ¤ Flooder");
    app.send(click(14, 1))
        .send(click(18, 2))
        .sees("Line Noise")
        .lacks("Retry")
        .send(click(9, 4))
        .sees("Edit ability");
}

const CHANGES: &[&str] = &[
    "d<down><ret>",
    "d<pgdn><ret>",
    "r2<ret>",
    "c<C-s><ret>",
    "f<ret>",
    "j",
    "jj",
    "k",
    "<tab>",
    "s",
    "<right>",
    "u",
    "U",
    "eradius<ret><up><ret><C-s>",
    "o<ret>12<ret><esc>",
    "obanned ab<ret><down><ret><esc><esc><esc>",
    "oexcl<ret><ret><ret><down><down><ret>",
    "aact<C-s>New<C-s><ret>",
    "iPic<ret>x<C-s><ret>",
];

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn as_many_undos_give_the_starting_library_and_as_many_redos_the_last(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let mut library = random::library(random);
        // Repeated and missing ids are the hard case for finding a record again.
        library.units.extend([library.units[0].clone(), Default::default()]);
        let mut app = App::with(&crate::notation::json::pretty(&library));
        let start = app.saved();
        for _ in 0..25 {
            app.keys(CHANGES[random.usize(..CHANGES.len())]);
            app.shell.go(crate::tui::screen::Nav::Root);
            app.keys("<esc>");
        }
        let (end, changes) = (app.saved(), app.shell.state.history.done.len());
        prop_assert_ne!(&start, &end);
        prop_assert_eq!(app.keys(&"u".repeat(changes)).saved(), start);
        prop_assert_eq!(app.keys(&"U".repeat(changes)).saved(), end);
    }
}

#[test]
fn a_patch_is_previewed_then_applied_as_one_change() {
    let mut app = App::with(FORMAT_1);
    let before = app.saved();
    app.keys("P").send(Event::Paste(
        "[Kitsmith]\r+AbilityEdits=(Ability=replica, SetCooldown=true, Cooldown=1)".into(),
    ));
    app.sees("would make records illegal").lacks("apply").keys("<ret>P");
    app.send(Event::Paste(include_str!("../../../tests/fixtures/patch.ini").into()))
        .sees("Cooldown: 3 → 5")
        .sees("Affects: Archivist");
    assert_eq!(app.saved(), before);
    assert_eq!(app.keys("<ret>").sees("Units 2").keys("u").saved(), before);
}
