//! Keys as Windows and macOS send them.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use super::App;
use crate::host::input::translate;
use crate::notation::code;
use crate::testing::{FORMAT_1, ROSTER};

#[test]
fn a_paste_that_arrives_as_keys_runs_no_command_on_any_list() {
    let with_a_code = format!("did you see this, dude?<ret>{}<ret>", code::pack(FORMAT_1.as_bytes()));
    for way_there in ["", "3", "b", "E<ret>", "r2<ret>H"] {
        for text in ["dude, remove that<ret>", "really? undo it<ret><ret>", &with_a_code] {
            let mut app = App::with(ROSTER);
            let before = app.keys(way_there).saved();
            app.keys_without_a_pause(text);
            assert_eq!(app.saved(), before, "{way_there} {text}");
        }
    }
    App::with(ROSTER)
        .keys_without_a_pause(&with_a_code)
        .sees("Import")
        .sees("Archivist");
    App::with(ROSTER)
        .open_import()
        .keys_without_a_pause(&with_a_code)
        .sees("Archivist");
}

#[test]
fn quick_typing_and_a_held_key_still_run() {
    let mut app = App::with(ROSTER);
    app.keys_without_a_pause("jjjjjjjjjjjj").keys_without_a_pause("kd");
    assert!(!app.saved_column("units", "name").contains(&"Sysadmin".to_owned()));
}

#[cfg(unix)]
#[test]
fn typing_ahead_into_a_field_works_but_does_not_run_on_into_commands() {
    App::with(ROSTER)
        .keys_without_a_pause("nPacket Warden<ret>")
        .is_asked("Flavour")
        .sees("Packet Warden");
    let mut app = App::with(ROSTER);
    app.keys_without_a_pause("/firewall<ret>dude");
    assert_eq!(app.saved_column("units", "name").len(), 6);
}

#[test]
fn a_field_takes_keys_with_the_modifiers_that_keyboards_add() {
    let (shift, alt, control) = (KeyModifiers::SHIFT, KeyModifiers::ALT, KeyModifiers::CONTROL);
    let mut app = App::empty();
    app.new_unit().type_text("one twoX");
    for (code, modifiers) in [
        (KeyCode::Backspace, shift),
        (KeyCode::Left, alt),
        (KeyCode::Char('Ż'), control | alt | shift),
        (KeyCode::Char('b'), alt),
        (KeyCode::Char('b'), alt),
        (KeyCode::Char('@'), control | alt),
    ] {
        app.send(translate(Event::Key(KeyEvent::new(code, modifiers))).unwrap());
    }
    app.sees("Name        @one Żtwo ");
}
