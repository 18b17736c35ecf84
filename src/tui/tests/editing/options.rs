//! What follows from a change of the budget, the bans, the role or the ruleset.

use serde_json::{Value, json};

use super::{App, class_roster};
use crate::notation::ruleset::CLASH_IT;
use crate::testing::{FORMAT_1, patched};

#[test]
fn a_roster_of_twelve_fits_one_screen_and_is_mended_after_the_budget_drops() {
    let mut app = class_roster();
    app.sees("Units 12").sees("Ultimates 7");
    app.sees("Unit 0 ").sees("Unit 11 ").sees("13 / 14 points");

    app.open_options().accept("Options").is_asked("Budget");
    app.up().sees("3 units would break").sees("Unit 6");
    assert_eq!(app.saved()["options"], Value::Null, "nothing is applied before Enter");
    app.confirm().sees("3 units flagged");
    app.back().sees("Units 12 ✗3");

    app.next_list().fix().sees("Ultimate: Nuke → Lock 0").confirm();
    app.fix().confirm();
    app.fix().confirm();
    app.sees("Units 12 ").lacks("✗");
}

#[test]
fn the_wizard_obeys_the_options_and_names_the_conflicting_pick() {
    let mut app = App::with(FORMAT_1);
    app.more_options().choose("excl").accept("Exclusive groups");
    app.answer("Exclusive group 1", "rollb");
    app.clear_text()
        .type_text("drop t")
        .sees("1 unit would break")
        .confirm();
    // Out of the search, the group, the list of groups and both pages of options.
    app.back().back().back().back().back().sees("✗ illegal");
    assert_eq!(app.saved()["options"]["exclusive"], json!([["rollback", "drop-table"]]));

    app.new_unit().type_text("New").skip_ahead();
    app.answer("Passive", "roll").answer("Active", "full");
    app.type_text("drop").sees("cannot go with").sees("✗ Rollback");
    app.confirm().sees("▸ Ultimate");
}

#[test]
fn a_ban_shows_on_the_ability_and_the_what_if_counts_units_that_are_illegal_already() {
    let mut app = App::with(&patched(FORMAT_1, &[("/options/banned", json!(["rollback"]))]));
    app.next_list().sees("Rollback is banned.");
    app.open_options().accept("Options").is_asked("Budget");
    app.up().sees("1 unit would break");
}

#[test]
fn an_admin_is_told_why_and_changes_nothing() {
    let mut app = App::with(FORMAT_1);
    app.more_options()
        .choose("role")
        .back()
        .back()
        .back()
        .sees("admin: view only");
    let before = app.saved();

    let changes = [
        App::new_unit,
        App::edit,
        App::copy,
        App::rename,
        App::delete,
        App::new_ability,
        App::new_platform_ability,
        App::new_icon,
    ];
    for change in changes {
        change(&mut app).sees("only the owner");
    }
    app.open_options()
        .choose("budget")
        .sees("An admin does not set the rules");
    assert_eq!(app.saved(), before);
}

#[test]
fn the_wizard_follows_an_edited_ruleset_and_a_bad_one_is_refused() {
    let mut app = App::with(FORMAT_1);
    let file = app.path().with_file_name("own.json");
    let haste = json!({"id": "HASTE", "name": "Haste", "targets": {"ACTIVE": ["ALLIES"]}});
    let edits = [("/buffs/-", haste), ("/slots/1/compose/max_radius", json!(3))];
    let rules = patched(CLASH_IT, &edits);

    app.computer.put(&file, rules.replace("\"ALLIES\"\n", "\"ALIES\"\n"));
    app.more_options().choose("ruleset").answer("Ruleset", "file");
    app.fill_in("Ruleset file", "own.json");
    app.sees("/buffs/0/targets/ULTIMATE/1").sees("“ALLIES”?");

    app.computer.put(&file, rules);
    app.accept("Ruleset file").back();
    app.new_ability().pick("Slot", "a").answer("Grant 1", "haste");
    app.pick("Radius", "3").sees("36 hexes");
    app.skip_ahead().type_text("Quick").save();
    assert_eq!(
        app.saved()["abilities"][3]["grants"],
        json!([{"buff": "HASTE", "target": "ALLIES", "radius": 3, "duration": 1}])
    );
}
