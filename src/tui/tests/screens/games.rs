use super::App;
use crate::games::lod::tests::imported;
use crate::tui::tests::builds::app_with;

#[test]
fn a_legends_of_dota_build() {
    let mut app = app_with(&imported().rules);
    app.open_libraries()
        .choose("lod")
        .fill_in("Name it", "Dota")
        .snapshot("lod_welcome");
    app.new_unit()
        .fill_in("Name", "Mine")
        .type_text("smith")
        .snapshot("lod_hero")
        .confirm();
    app.choose("tide")
        .snapshot_in_full("lod_pick")
        .type_text("stone")
        .snapshot("lod_troll_combo");
    app.clear_text()
        .choose("moon")
        .type_text("ember bolt")
        .confirm()
        .go_to_page("Review")
        .snapshot("lod_review");
    app.save().snapshot("lod_home").settle().snapshot("lod_settle").back();
    app.open_map().snapshot("lod_balance").back();
    app.open_options()
        .snapshot("lod_options")
        .choose("slots")
        .snapshot("lod_options_slots");
}

#[test]
fn an_unciv_unique() {
    let mut app = App::unciv();
    app.snapshot("unciv_location")
        .accept("Where will it stand?")
        .snapshot_in_full("unciv_template");
    app.choose("bite")
        .type_text("lots")
        .snapshot("unciv_typed_value")
        .clear_text()
        .choose("+25");
    app.snapshot("unciv_review").choose("add").snapshot("unciv_modifier");
    app.choose("against").snapshot("unciv_chosen_value");
    app.choose("winged").choose("as text").snapshot("unciv_text");
}

#[test]
fn an_unciv_mod() {
    App::unciv_mod().keys("<tab>").snapshot("unciv_mod");
}

#[test]
fn an_xcom_entry() {
    let mut app = App::xcom();
    app.keys("ne")
        .choose("trim")
        .choose("cooldown")
        .snapshot("xcom_class")
        .confirm()
        .fill_in("NumTurns", "2");
    app.keys("a").type_text("turn").snapshot("xcom_keys").clear_text();
    app.choose("ends turn")
        .confirm()
        .keys("f")
        .snapshot_in_full("xcom_page");
    app.keys("s").snapshot("xcom_entries");
}
