//! Finding a command, a unit, a file or help.

use std::path::MAIN_SEPARATOR;

use super::App;
use crate::testing::FORMAT_1;
use crate::testing::ROSTER;

#[test]
fn the_commands_are_those_that_work_now_each_with_its_key() {
    let mut empty = App::empty();
    empty.open_commands().type_text("delete").lacks("▸ Delete");
    let mut app = App::with(ROSTER);
    app.open_commands().type_text("delete").sees("▸ Delete").sees(" d │");
    app.confirm().sees("Deleted “Firewall”");
    app.edit()
        .go_to_row("Look")
        .open_commands()
        .choose("next page")
        .is_asked("Passive");
}

#[test]
fn a_name_leads_to_its_row_whatever_hides_it() {
    let mut app = App::with(ROSTER);
    app.select("courier")
        .open_commands()
        .choose("failover")
        .confirm()
        .sees("Edit ability")
        .sees("Failover");
}

#[test]
fn a_command_is_not_run_on_a_unit_that_took_the_place_of_another_unseen() {
    let mut app = App::with(ROSTER);
    app.open_commands().type_text("delete");
    app.second_window().delete();
    app.confirm().sees("did nothing");
    assert_eq!(app.saved_column("units", "id").len(), 5);
}

#[test]
fn a_path_is_completed_as_far_as_it_is_certain() {
    let mut app = App::empty();
    let folder = std::path::Path::new("/data").join("From Sam");
    app.computer.make_folder(&folder);
    for name in ["units one.json", "units two.json"] {
        app.computer.put(folder.join(name), FORMAT_1);
    }
    app.open_import().type_text("fro").keys("<tab><tab>");
    app.sees(&format!("› From Sam{MAIN_SEPARATOR}units  "))
        .sees("units one.json  units two.json");
    app.type_text("t").keys("<tab>").confirm().sees("Archivist");
}

#[test]
fn the_footer_and_the_first_screen_of_help_have_what_it_takes_to_start() {
    let mut app = App::with(ROSTER);
    app.sees("X export").sees("d delete").sees(": more");
    app.open_help()
        .sees("Make a new unit")
        .sees("Quit")
        .back()
        .command("words")
        .sees("Your own space in the game");
}

#[test]
fn an_export_to_a_folder_takes_the_suggested_name() {
    let mut app = App::with(ROSTER);
    app.computer.make_folder("out");
    app.open_export()
        .choose("keep a copy")
        .clear_text()
        .type_text("ou")
        .keys("<tab>")
        .confirm();
    assert!(app.computer.has("out/example.json"));
}

#[test]
fn the_example_opens_by_its_key_at_first_and_later_from_the_dimensions() {
    App::empty().keys("x").sees("Firewall");
    App::with(FORMAT_1).open_example().sees("Firewall");
}

#[test]
fn a_command_that_starts_with_the_word_comes_before_one_that_mentions_it() {
    let mut app = App::with(ROSTER);
    app.open_commands().type_text("import").sees("▸ Import a sheet");
}

#[test]
fn the_help_of_every_screen_fits_one_page() {
    for keys in ["", "/", "n", "b", "dH", "E<ret><ret>", "X", " "] {
        let mut app = App::with(ROSTER);
        app.keys(keys).open_help().sees("┌ Help ─").sees("quits at once");
    }
    App::empty().paste(ROSTER).open_help().sees("┌ Help ─");
}
