use serde_json::json;

use super::{example, example_with};

#[test]
fn renaming_and_deleting() {
    example()
        .rename()
        .snapshot("rename")
        .clear_text()
        .confirm()
        .snapshot("rename_refused");
    example().delete().snapshot("deleted");
    let mut app = example();
    app.select_ability("backbone").delete().snapshot("delete_in_use");
    app.ask_why_not().snapshot("delete_in_use_why_not");
    example().keys("5").delete().snapshot("delete_icon");
}

#[test]
fn fixes() {
    example_with(&[("/options/budget", json!(13))])
        .fix()
        .snapshot("fix_unit");
    let mut app = example_with(&[
        ("/abilities/3/grants/0/radius", json!(3)),
        ("/abilities/3/cooldown", json!(1)),
    ]);
    app.fix().snapshot("fix_unit_with_a_broken_ability");
    app.choose("mend").snapshot("fix_ability");
    app.confirm()
        .sees("Fixed “Line Noise”")
        .sees("Help Desk")
        .sees("Ultimate");
    example_with(&[("/units/1/id", json!("firewall"))])
        .fix()
        .snapshot("fix_shared_id");
}

#[test]
fn libraries() {
    example()
        .open_libraries()
        .snapshot("libraries")
        .choose("new")
        .snapshot("library_new");
}

#[test]
fn drafts() {
    let mut app = example();
    app.start_unit("Warden").choose("retry").back().snapshot("wizard_left");
    app.restart()
        .first_row()
        .snapshot("home_with_a_draft")
        .delete()
        .snapshot("draft_discard");
}

#[test]
fn commands() {
    example()
        .open_commands()
        .snapshot("commands")
        .type_text("ex")
        .snapshot("commands_searched");
}

#[test]
fn two_versions_of_one_record() {
    let mut first = example();
    first.edit().fill_in("Name", "Mine");
    first.second_window().rename_to("Theirs");
    first.save().snapshot("two_versions");
}
