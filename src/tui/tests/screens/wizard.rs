use serde_json::json;

use super::{App, example, example_with};

#[test]
fn every_page_of_a_new_unit() {
    let mut app = example();
    app.new_unit()
        .fill_in("Name", "Packet Warden")
        .fill_in("Flavour", "Inspects everything.");
    app.snapshot("wizard_look")
        .type_text("owl")
        .snapshot("wizard_new_icon")
        .clear_text()
        .choose("modem");
    app.pick("Passive", "8").snapshot("wizard_twin").pick("Grant 2", "3");
    app.type_text("Mutex")
        .snapshot("wizard_name_taken")
        .name_ability("Keepalive");
    app.down().down().snapshot_in_full("wizard_pick").up().up();
    app.accept("Active").snapshot_in_full("wizard_buff");
    app.ask_why_not().snapshot("wizard_why_not").back();
    app.pick("Grant 1", "6")
        .pick("Target", "e")
        .next_value()
        .snapshot_in_full("wizard_duration");
    app.ask_why_not().snapshot("wizard_why_not_a_number").back().confirm();
    app.pick("Charges", "2")
        .pick("Grant 2", "8")
        .pick("Target", "a")
        .snapshot("wizard_two_grants");
    app.skip_ahead().fill_in("Name", "Deep Scan").answer("Icon", "wave");
    app.snapshot("wizard_description").confirm();
    app.type_text("hard").snapshot("wizard_surcharged_pick").clear_text();
    app.choose("add one")
        .fill_in("Name", "Purge")
        .accept("Description")
        .snapshot("wizard_surcharge_unknown");
    app.pick("Surcharge", "1")
        .snapshot("wizard_review")
        .save()
        .snapshot("wizard_saved");
}

#[test]
fn an_ability_in_plain_words() {
    let mut app = example();
    app.new_ability().snapshot("wizard_slot").pick("Slot", "u");
    app.type_text("deadlock 3 turns")
        .snapshot("wizard_words_mistake")
        .clear_text();
    app.type_text("deadlock 2 turns; resilience allies r2 1t")
        .snapshot("wizard_words");
}

#[test]
fn editing() {
    let mut app = example();
    app.open_commands()
        .choose("cache")
        .edit()
        .snapshot("wizard_edit_ability");
    app.pick("Slot", "u").snapshot("wizard_confirm_slot").confirm();
    app.go_to_row("Grant 2")
        .pick("Grant 2", "5")
        .snapshot("wizard_adjusted");
    let mut app = example();
    app.down().edit().go_to_page("Active").snapshot("wizard_saved_ability");
    app.go_to_row("Cooldown")
        .type_text("7")
        .snapshot("wizard_shared")
        .type_text("2");
    app.go_to_page("Review").snapshot("wizard_review_of_changes");
}

#[test]
fn a_copy_and_a_broken_unit() {
    example().copy().snapshot("wizard_copy");
    let mut app = example_with(&[("/options/budget", json!(13))]);
    app.select("sysadmin").edit().snapshot("wizard_broken");
    app.next_page().snapshot("wizard_review_broken");
}

#[test]
fn a_platform_ability_and_an_icon() {
    let mut app = example();
    app.new_platform_ability()
        .pick("Slot", "a")
        .fill_in("Name", "Storm")
        .snapshot("wizard_platform");
    App::empty()
        .new_icon()
        .fill_in("Name", "Drum")
        .fill_in("Glyph", "§")
        .snapshot("wizard_icon");
}

#[test]
fn a_narrow_window() {
    example()
        .edit()
        .go_to_page("Active")
        .go_to_row("Cooldown")
        .resize(40, 12)
        .snapshot_whole("wizard_narrow");
}
