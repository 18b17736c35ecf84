//! Getting records out of the app: into the game, into a file, and to another user.

use serde_json::json;

use super::App;
use super::editing::class_roster;
use crate::model::{Ability, Library, Unit};
use crate::roster::game::entered;
use crate::roster::view::diff;
use crate::testing::random::{self, ClashSlot};
use crate::testing::{FORMAT_1, ROSTER, patched};
use crate::tui::screen::Delivery;

const FROZEN_LIBRARY: &str = include_str!("../../../tests/fixtures/library-format-1-entered.json");
const FROZEN_PROGRESS: &str = include_str!("../../../tests/fixtures/progress-format-1.json");

const NO_WORK: [&str; 0] = [];

fn work_left(app: &App) -> Vec<String> {
    let judge = app.shell.state.judge();
    diff::list(judge, &entered::work(judge), "Relink")
}

fn take_clipboard(app: &mut App) -> Option<String> {
    app.copied.pop()
}

/// Goes to the end of the walk, and home. Returns how many keys that took.
fn finish_walk(app: &mut App) -> usize {
    let mut keys = 0;
    while !app.screen().contains("✓ Done") {
        app.enter_field();
        keys += 1;
    }
    app.back();
    keys + 1
}

#[track_caller]
fn export_everything_as<'a>(app: &'a mut App, format: &str) -> &'a mut App {
    app.open_export().choose("else").answer("Export as", format)
}

#[test]
fn after_entering_twelve_units_one_new_cooldown_is_all_the_work_left() {
    let mut app = class_roster();
    // No unit has this one, so the walk leaves it out.
    app.new_ability().pick("Slot", "a").skip_ahead();
    app.type_text("Spare").save();
    app.keys("1");

    app.start_entry().sees("Form 1 of 30");
    finish_walk(&mut app);
    let passives = app.copied.iter().filter(|value| value.starts_with("Guard"));
    assert_eq!(passives.count(), 6, "each ability once");
    assert_eq!(work_left(&app), NO_WORK);
    app.sees("entered").lacks("new ✓");

    app.select_ability("look 0").edit();
    app.go_to_row("Cooldown").pick("Cooldown", "7").save().sees("changed");
    assert_eq!(
        work_left(&app),
        [
            "Change ability “Look 0”",
            "  Cooldown: 5 → 7",
            "  Relink: Unit 0, Unit 6, Unit 8, Unit 10"
        ]
    );

    app.start_entry()
        .form_can_edit(false)
        .sees("Form 1 of 5")
        .sees("Make anew: ability");
    app.sees("was 5").sees("Description").sees("after remaking Unit 0");
    app.copied.clear();
    app.finish_record().sees("Make anew: unit “Unit 0”").sees("Ultimate");
    assert_eq!(work_left(&app)[..2], ["Update unit “Unit 0”", "  Pick again: Active"]);
    finish_walk(&mut app);
    assert_eq!(app.copied, ["Unit 0", "Unit 6", "Unit 8", "Unit 10"]);
    assert_eq!(work_left(&app), NO_WORK);
}

#[test]
fn a_walk_resumes_at_its_field_after_a_restart() {
    let mut app = App::with(FORMAT_1);
    app.start_entry().finish_record();
    app.enter_field().sees("▸ Description");

    let mut app = app.restart();
    app.sees("E goes on");
    app.open_entry().sees("Go on where I stopped");
    app.confirm().sees("Form 2 of 3").sees("In the clipboard: Description");
    assert_eq!(app.copied, [app.saved()["abilities"][1]["description"].clone()]);
}

#[test]
fn the_frozen_bookkeeping_and_progress_still_read() {
    let mut app = App::with(FROZEN_LIBRARY);
    assert_eq!(
        work_left(&app),
        [
            "Change ability “Undo”",
            "  Name: Rollback → Undo",
            "  Relink: Archivist"
        ]
    );
    let findings = app.shell.state.judge().audit();
    let codes: Vec<&str> = findings.iter().map(|finding| finding.code.name).collect();
    assert_eq!(codes, ["stale-description"]);

    let progress = serde_json::from_str(FROZEN_PROGRESS).unwrap();
    app.shell.state.store.keep_progress(Some(&progress)).unwrap();
    app.start_entry();
    app.form_can_edit(true)
        .sees("Form 1 of 1")
        .sees("no text to paste")
        .sees("save the form");
}

#[test]
fn an_illegal_unit_is_not_walked_and_an_unchecked_one_says_why() {
    let mut illegal = App::with(&patched(FORMAT_1, &[("/options/budget", json!(13))]));
    illegal.start_entry().sees("Archivist is illegal").lacks("Form 1");

    let mut unchecked = App::with(&patched(FORMAT_1, &[("/platform_abilities/0/surcharge", json!(null))]));
    unchecked.start_entry().finish_record().finish_record();
    unchecked.sees("no surcharge is recorded for Drop Table");
}

#[test]
fn deletions_come_last_units_before_their_abilities() {
    let mut app = App::with(FORMAT_1);
    app.note_all_as_entered();
    app.delete().next_list().delete();
    assert_eq!(
        work_left(&app),
        ["Delete unit “Archivist”", "Delete ability “Rollback”"]
    );

    app.start_entry();
    finish_walk(&mut app);
    assert_eq!(app.copied, ["Archivist", "Rollback"]);
    assert_eq!(work_left(&app), NO_WORK);
}

#[test]
fn where_the_form_can_edit_three_edits_are_three_forms_and_it_is_asked_once() {
    let mut app = App::with(ROSTER);
    app.note_all_as_entered();
    app.keys("3<right>+<down>+<down>+");
    app.start_entry()
        .form_can_edit(true)
        .sees("Form 1 of 3")
        .sees("BP cost")
        .lacks("Description");
    assert_eq!(finish_walk(&mut app), 4);
    assert_eq!(work_left(&app), NO_WORK);

    let mut app = app.restart();
    app.keys("3<right>+").start_entry().sees("Form 1 of 1").back();
    app.open_entry().choose("can edit").form_can_edit(false);
    assert!(work_left(&app).last().unwrap().contains("Relink: Firewall"));
}

#[test]
fn forty_four_forms_take_a_key_for_each_text_and_the_screen_has_what_the_clipboard_has() {
    let random = &mut fastrand::Rng::with_seed(16);
    let mut library = Library::new("Class", "clash-it");
    for number in 0..11 {
        let mut unit = Unit {
            id: format!("u{number}").into(),
            name: format!("Unit {number}").into(),
            flavour: "Some flavour.".into(),
            ..Unit::default()
        };
        for slot in ClashSlot::ALL {
            let id = format!("{}-{number}", slot.key());
            let description = format!("{id} {}", "does a thing. ".repeat(13)).trim().into();
            library.abilities.push(Ability {
                name: id.as_str().into(),
                description,
                icon: "star".into(),
                ..random::ability(random, &id, slot)
            });
            unit.slots.set(&slot.key(), Some(&id));
        }
        library.units.push(unit);
    }
    let mut app = App::with(&crate::notation::json::pretty(&library));
    app.start_entry().sees("Form 1 of 44");
    let mut keys = 2;
    while !app.screen().contains("✓ Done") {
        let screen = app.screen();
        let shown: Vec<&str> = screen.lines().skip(3).take(3).flat_map(str::split_whitespace).collect();
        assert_eq!(&shown.join(" "), app.copied.last().unwrap());
        assert!(!screen.contains('▐'), "the form does not fit:\n{screen}");
        app.enter_field();
        keys += 1;
    }
    assert_eq!((keys, app.copied.len()), (90, 88));
}

#[test]
fn any_field_can_be_copied_and_a_form_that_was_passed_comes_back() {
    let mut app = App::with(FORMAT_1);
    app.start_entry().up().keys("c").sees("In the clipboard: Slot");
    app.enter_field().enter_field().sees("Form 2 of 3");
    app.undo().sees("Form 1 of 3").lacks("form before");
    assert_eq!(
        app.copied,
        ["Rollback", "PASSIVE", "Takes back one miss.", "Full Scan", "Rollback"]
    );
}

#[test]
fn a_clipboard_that_gives_no_answer_is_never_claimed_and_the_remedy_is_told_once() {
    let mut app = App::with(FORMAT_1);
    app.delivery = Delivery::Unconfirmed("Install a thing.");
    app.start_entry()
        .sees("Install a thing.")
        .sees("Sent to the clipboard: Name");
    assert!(!app.shell.takes_the_mouse());
    app.enter_field()
        .lacks("Install a thing.")
        .lacks("In the clipboard")
        .back();

    app.command("text for a chat").sees("**Archivist**");
    assert!(!app.shell.takes_the_mouse());
    assert!(app.back().shell.takes_the_mouse());
}

#[test]
fn a_unit_is_copied_for_a_chat_where_its_text_stays_text() {
    let mut app = App::with(&patched(
        FORMAT_1,
        &[
            ("/units/0/name", json!("@here *x*")),
            ("/units/0/notes", json!("secret")),
        ],
    ));
    app.command("text for a chat").sees("Copied");
    let text = take_clipboard(&mut app).unwrap();
    assert!(text.starts_with("**@\u{200b}here \\*x\\***\n"), "{text}");
    assert!(
        text.contains("\nPassive: **Rollback** – Takes back one miss. Miss absorber on self, 1 charge\n"),
        "{text}"
    );
    assert!(!text.contains("secret"));
}

#[test]
fn a_code_travels_from_one_app_to_another_with_a_preview() {
    let mut sender = App::with(FORMAT_1);
    sender.mark().open_export();
    sender.answer("Export “Archivist”", "code").sees("ks1.");
    let code = take_clipboard(&mut sender).unwrap();

    let mut receiver = App::with(r#"{"format": 1, "options": {"budget": 13}}"#);
    receiver.open_import().paste(&code[..60]).sees("cut off").back();
    receiver
        .paste(&code)
        .sees("1 unit, 2 abilities")
        .sees("arrive flagged: Archivist");
    assert_eq!(receiver.saved()["units"], json!(null));

    receiver.confirm().sees("✗ illegal");
    receiver.paste(&code).sees("all of this already");
    receiver.undo().sees("no units yet");
}

#[test]
fn going_back_in_an_export_returns_to_each_answer_one_key_at_a_time() {
    let mut app = App::with(FORMAT_1);
    export_everything_as(&mut app, "markdown").sees("Esc back").back();
    app.sees("Export as").sees("▸   Markdown").back();
    app.lacks("Export as").sees("Esc cancel").lacks("Ctrl-X").back();
    app.sees("n new");

    export_everything_as(&mut app, "markdown").back().type_text("x");
    app.sees("Esc clear").back().sees("Units as CSV");
}

#[test]
fn an_export_asks_before_replacing_a_file_and_no_name_steers_its_path() {
    let mut app = App::with(&patched(FORMAT_1, &[("/name", json!("../A/B"))]));
    export_everything_as(&mut app, "markdown")
        .sees("› a-b.md")
        .cancel_series();

    let file = std::path::Path::new("/data").join("out.md");
    let path = file.display().to_string();
    app.computer.put(&file, "mine");
    export_everything_as(&mut app, "markdown").fill_in("Save as", &path);
    app.accept("Replace it?");
    assert_eq!(app.computer.text(&file), "mine");

    export_everything_as(&mut app, "markdown").fill_in("Save as", &path);
    app.down().accept("Replace it?");
    assert!(app.computer.text(&file).contains("## Archivist"));
}

#[test]
fn entry_starts_with_the_budget_and_the_icons_and_names_the_games_tab_and_button() {
    let mut app = App::with(&patched(FORMAT_1, &[("/options/budget", json!(16))]));
    app.open_entry().confirm();
    app.sees("1. Change the dimension's budget from 14 to 16.")
        .sees("“drum”")
        .confirm();
    app.sees("On the dimension's UNITS tab, press + COMPOSE ABILITY.");
    app.finish_record().finish_record().sees("UNITS tab, start a new unit.");
    finish_walk(&mut app);

    app.open_options().choose("budget").choose("15").back();
    app.open_entry().confirm().sees("from 16 to 15").lacks("drum").confirm();
    app.open_entry().sees("The game has all of it already");
}

#[test]
fn a_form_without_a_text_does_not_show_an_earlier_one() {
    let mut app = App::with(FORMAT_1);
    finish_walk(app.start_entry());
    app.keys("3<right><right>+").start_entry().form_can_edit(true);
    app.sees("no text to paste").lacks("clipboard").lacks("Archivist");
}

#[test]
fn a_long_message_covers_no_part_of_the_form() {
    let mut app = App::with(FORMAT_1);
    app.delivery =
        Delivery::Unconfirmed("Here is a remedy that is long enough to take the message onto a second line.");
    app.start_entry().sees("a remedy").sees("──┘").sees("Paste it");
}
