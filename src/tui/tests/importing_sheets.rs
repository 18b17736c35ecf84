//! What the import screen asks about how a sheet is read.

use super::App;
use crate::testing::ROSTER;

fn importing(file: &[u8]) -> App {
    let mut app = App::with(ROSTER);
    app.computer.put(app.shell.state.path_of("crew.csv"), file);
    app.keys("I").keys("crew.csv").confirm();
    app
}

#[test]
fn any_column_of_a_file_can_be_chosen_as_the_name() {
    let mut app = importing(b"Passive,Who,Active,Ultimate\nRetry,Hub,Fast Path,Mutex\n");
    app.sees("Read as").down().confirm().choose("name").keys("<C-s>");
    assert_eq!(app.saved_column("units", "name").last().unwrap(), "Hub");
}

#[test]
fn a_guessed_encoding_is_shown_and_another_can_be_chosen() {
    let mut app = importing(b"Name,Flavour\nFirewall,Caf\xE9 I\xFE\xFDk\n");
    app.sees("Guessed windows-").sees("“Café”");
    app.keys("<tab><tab>").confirm().choose("turkish");
    app.lacks("Guessed").sees("“Işık”").keys("<tab><right><C-s>");
    assert_eq!(app.saved()["units"][0]["flavour"], "Café Işık");
}
