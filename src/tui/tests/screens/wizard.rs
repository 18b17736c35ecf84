use serde_json::json;

use super::{App, example, example_with};

#[test]
fn every_question_of_a_new_unit() {
    let mut app = example();
    app.new_unit()
        .type_text("Packet Warden")
        .snapshot_in_full("wizard_name")
        .confirm();
    app.snapshot("wizard_flavour")
        .fill_in("Flavour", "Inspects everything.");
    app.snapshot_in_full("wizard_look").choose("modem");

    app.snapshot_in_full("wizard_pick").choose("retry");

    app.accept("Active")
        .snapshot("wizard_buff")
        .ask_why_not()
        .snapshot_in_full("wizard_why_not")
        .back();
    app.choose("tier")
        .type_text("enemies")
        .snapshot_in_full("wizard_target")
        .confirm();
    app.snapshot("wizard_duration")
        .choose("2")
        .snapshot("wizard_charges")
        .choose("2");
    app.snapshot("wizard_second_buff").confirm();
    app.snapshot("wizard_bp_cost")
        .choose("6")
        .snapshot("wizard_cooldown")
        .choose("7");
    app.type_text("Mutex")
        .snapshot("wizard_name_taken")
        .fill_in("Active · Name", "Deep Scan");
    app.snapshot("wizard_icon")
        .choose("wave")
        .snapshot("wizard_description")
        .confirm();

    app.type_text("hard")
        .snapshot_in_full("wizard_surcharged_pick")
        .clear_text();
    app.choose("record")
        .fill_in("Ultimate · Name", "Purge")
        .snapshot("wizard_surcharge_unknown");
    app.choose("1")
        .snapshot_in_full("wizard_review")
        .save()
        .snapshot("wizard_saved");
}

#[test]
fn an_ability_on_its_own() {
    let mut app = example();
    app.new_ability().snapshot("wizard_slot").choose("ultimate");
    app.choose("resilience")
        .choose("allies")
        .down()
        .snapshot("wizard_radius")
        .confirm();
    app.accept("Grant 1 · Duration")
        .paste("Grants [recon] to [allies] <for [3] turns>");
    app.snapshot("wizard_line_mistake")
        .clear_text()
        .paste("Grants [deadlock] to [enemies] <for [1] turns>");
    app.snapshot("wizard_line");
}

#[test]
fn editing_an_ability() {
    let mut app = example();
    app.next_list().select("cache").edit().snapshot("wizard_edit_ability");
    app.choose("tags").snapshot("wizard_tags").back();
    app.choose("grant 2").choose("recon").snapshot("wizard_adjusted");
    app.choose("slot")
        .type_text("ultimate")
        .snapshot("wizard_slot_in_use")
        .confirm()
        .snapshot("wizard_confirm_slot");
}

#[test]
fn a_copy_and_a_broken_record() {
    example().copy().snapshot("wizard_copy");
    let mut app = example_with(&[("/options/budget", json!(13))]);
    app.select("sysadmin").edit().snapshot_in_full("wizard_review_broken");
    app.confirm().type_text("hard").snapshot("wizard_refused_pick");
}

#[test]
fn a_platform_ability_and_an_icon() {
    let mut app = example();
    app.new_platform_ability()
        .choose("active")
        .snapshot("wizard_platform_name")
        .fill_in("Name", "Storm");
    app.snapshot("wizard_platform_surcharge")
        .choose("2")
        .snapshot("wizard_platform_review");
    let mut app = App::empty();
    app.new_icon().snapshot("wizard_icon_name").fill_in("Name", "Drum");
    app.type_text("§").snapshot("wizard_glyph").confirm();
    app.snapshot("wizard_icon_uses")
        .confirm()
        .snapshot("wizard_icon_review");
}

#[test]
fn a_narrow_window() {
    example().start_unit("Warden").resize(50, 14).snapshot("wizard_narrow");
}
