use super::{App, example};
use crate::testing::FORMAT_1;
use crate::tui::tests::importing::{CREW, asked_who_sent_a_rename, both_edited};

#[test]
fn exporting() {
    let mut app = example();
    app.mark().open_export().snapshot("export");
    app.choose("else").snapshot("export_formats");
    app.choose("markdown").snapshot("export_save_as");
    let taken = std::path::Path::new("/data").join("taken.html");
    app.computer.put(&taken, "");
    app.fill_in("Save as", &taken.display().to_string())
        .snapshot("export_replace")
        .cancel_series();
    app.open_export()
        .choose("print")
        .snapshot("export_unexplained_buffs")
        .choose("without")
        .snapshot("export_for_players")
        .cancel_series();
    app.open_export().choose("code").snapshot("export_code");
}

#[test]
fn importing() {
    example()
        .open_import()
        .snapshot("import")
        .paste(FORMAT_1)
        .snapshot("import_preview");
    asked_who_sent_a_rename()
        .snapshot("import_who_sent")
        .down()
        .confirm()
        .snapshot("import_rename");
    both_edited().snapshot_in_full("import_conflict");
    let mut app = example();
    app.paste(CREW)
        .snapshot("import_sheet")
        .next_list()
        .snapshot("import_problems");
    app.next_list()
        .snapshot("import_columns")
        .confirm()
        .snapshot("import_read_as");
}

#[test]
fn patching() {
    let patch = include_str!("../../../../tests/fixtures/patch.ini");
    App::with(FORMAT_1)
        .open_patch()
        .snapshot("patch")
        .paste(patch)
        .snapshot("patch_preview");
    let faulty = "[Kitsmith]\n+AbilityEdits=(Ability=mutex, Cooldwn=1)\n+UnitEdits=(Name=x)";
    example().open_patch().paste(faulty).snapshot("patch_with_findings");
}

#[test]
fn entering_a_new_roster() {
    let mut app = example();
    app.open_entry()
        .snapshot("entry_menu")
        .choose("read")
        .snapshot("entry_work_left")
        .back();
    app.open_entry().choose("everything").snapshot("entry_preparation");
    app.confirm().snapshot("entry_first");
    for _ in 0..5 {
        app.finish_record();
    }
    app.confirm().snapshot_in_full("entry");
}

#[test]
fn entering_a_change() {
    let mut app = App::with(FORMAT_1);
    app.open_entry().choose("just note").snapshot("home_entered");
    app.select_ability("full")
        .edit()
        .go_to_row("Cooldown")
        .type_text("7")
        .save();
    app.open_entry().choose("everything").snapshot("entry_can_it_edit");
    app.form_can_edit(false).snapshot("entry_changed_ability");
    app.finish_record().snapshot("entry_relink");
    app.finish_record().snapshot("entry_done");
}
