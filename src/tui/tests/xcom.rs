//! Composing XCOM's entries.

use std::path::PathBuf;
use std::rc::Rc;

use fastrand::Rng;

use super::App;
use super::random::burst;
use crate::games::xcom::Sdk;
use crate::games::xcom::compose::editor::Editor;
use crate::games::xcom::tests::sdk;
use crate::store::document::Document;
use crate::testing::memory::Computer;
use crate::tui::event::Event;
use crate::tui::xcom::{XcomState, start};

const HEADER: &str = "[AbilityEditor.X2DLCInfo_AbilityEditor]";

impl App<XcomState> {
    fn composing_in(computer: Rc<Computer>, sdk: Sdk) -> Self {
        let path = std::path::Path::new("/data").join("XComAbilityEditor.ini");
        let document = Document::of(&computer.home(), &path);
        App::showing(start(Editor::open(&path, sdk, document).unwrap()), computer)
    }

    pub fn xcom() -> Self {
        App::composing_in(Computer::new(), sdk())
    }

    fn xcom_with(text: &str) -> Self {
        let computer = Computer::new();
        computer.put("XComAbilityEditor.ini", text);
        App::composing_in(computer, sdk())
    }

    fn ini_path(&self) -> PathBuf {
        std::path::Path::new("/data").join("XComAbilityEditor.ini")
    }

    fn ini(&self) -> String {
        self.computer.text(self.ini_path())
    }

    /// Without its layout.
    fn flat_ini(&self) -> String {
        self.ini().replace([' ', '\\', '\r', '\n'], "")
    }
}

#[test]
fn three_everyday_entries_need_no_class_or_mode_to_be_typed() {
    let mut app = App::composing_in(Computer::new(), Sdk::default());
    app.keys("ne").fill_in("Which ability?", "weed spray");
    app.choose("damage")
        .accept("Which effect?")
        .fill_in("Damage", "3")
        .sees("WeedSpray (an unchecked name)")
        .keys("s");
    app.keys("ne").fill_in("Which ability?", "HedgePrune");
    app.choose("cooldown")
        .accept("Which cooldown?")
        .fill_in("NumTurns", "two")
        .sees("whole number");
    app.clear_text().type_text("2").confirm();
    app.confirm().choose("ends turn").accept("Which cost?").keys("fs");
    app.keys("nc")
        .fill_in("A copy of which ability?", "HedgePrune")
        .fill_in("The new ability's name", "RobotPrune");
    app.choose("robots only")
        .accept("Where?")
        .accept("Which condition?")
        .keys("t");
    app.sees("none of the changes")
        .keys("s")
        .accept("Who gets RobotPrune?")
        .sees("no findings");

    let entries = [
        "Ability=WeedSpray,Effects=((Class=\"X2Effect_ApplyWeaponDamage\",Slot=eAES_Target,Mode=eAEM_Merge,\
         WeaponDamageValue=(SetDamage=true,Damage=3)))",
        "Ability=HedgePrune,Cooldown=(Class=\"X2AbilityCooldown\",SetNumTurns=true,NumTurns=2),CostMode=eACEM_Merge,\
         Costs=((Class=\"X2AbilityCost_ActionPoints\",Mode=eACEM_Merge,SetConsumeAllPoints=true,ConsumeAllPoints=false)),\
         AdditionalAbilitiesMode=eNAEM_Merge,AdditionalAbilities=(RobotPrune)",
        "Ability=RobotPrune,Create=true,CloneFrom=HedgePrune,TargetConditions=((Class=\"X2Condition_UnitProperty\",\
         Mode=eAEM_Merge,SetExcludeOrganic=true,ExcludeOrganic=true))",
    ];
    assert_eq!(
        app.flat_ini(),
        format!("{HEADER}+AbilityEdits=({})", entries.join(")+AbilityEdits=("))
    );
}

#[test]
fn a_new_condition_is_asked_what_it_tests() {
    let mut app = App::xcom();
    app.keys("ne").choose("drench").choose("add or remove a condition");
    app.accept("Where?").answer("Which condition?", "UnitProperty");
    app.answer("What does it test?", "robots only").keys("ts");
    assert!(
        app.flat_ini()
            .contains("Mode=eAEM_Merge,SetExcludeOrganic=true,ExcludeOrganic=true")
    );
}

#[test]
fn the_sdk_offers_abilities_by_either_name_and_their_own_classes_first() {
    let mut app = App::xcom();
    app.keys("ne")
        .type_text("trim")
        .sees("Cuts a hedge")
        .clear_text()
        .choose("spray");
    app.choose("cooldown")
        .sees("▸ X2AbilityCooldown_PerPlayerType")
        .lacks("X2Effect")
        .cancel_series();
    app.keys("a").choose("HitMod").sees("▸ Orchard.Pollen");
}

#[test]
fn one_entry_is_edited_and_every_other_byte_stays_until_it_is_undone() {
    let text = format!(
        "{HEADER}\n+AbilityEdits=(Ability=Drench, IsPassive=true) ; why\n\n+AbilityEdits = (Ability=GreenThumb)"
    );
    let mut app = App::xcom_with(&text);
    app.confirm()
        .sees("ignored without SetIsPassive")
        .keys("f<down><right>")
        .sees("IsPassive becomes false")
        .keys("s");
    let entry = "( \\\\\n  Ability=Drench, \\\\\n  SetIsPassive=true, IsPassive=false \\\\\n)";
    assert_eq!(app.ini(), text.replace("(Ability=Drench, IsPassive=true)", entry));
    app.keys("<down>d").lacks("│   GreenThumb").keys("uu");
    assert_eq!(app.ini(), text);
}

#[test]
fn what_would_draw_a_warning_is_refused_with_its_reason() {
    let mut app = App::xcom();
    app.keys("ne").choose("drench").choose("LongDescription");
    app.fill_in("LongDescription", "Wet, cold")
        .sees("no comma")
        .cancel_series();
    app.keys("a")
        .choose("NumPoints")
        .accept("Which cost?")
        .fill_in("NumPoints", "1");
    app.keys("<home><down><ret><tab>").sees("removes nothing").back().back();
    app.back()
        .keys("nb")
        .fill_in("The new ability's name", "Drench")
        .sees("already");
    let broken = format!("{HEADER}\n+AbilityEdits=(Ability=Drench, \\\\\n; why\n  Create=false)");
    App::xcom_with(&broken).confirm().sees("Mend line 3 by hand");
}

#[test]
fn a_draft_survives_a_closed_terminal_and_an_edit_made_elsewhere() {
    let mut app = App::xcom_with(&format!("{HEADER}\n+AbilityEdits=(Ability=Drench)\n"));
    app.keys("<ret>a").choose("IsPassive").keys("t");
    let theirs = format!("{HEADER}\n+AbilityEdits=(Ability=Drench, SetSilentAbility=1, SilentAbility=1)\n");
    app.computer.put(app.ini_path(), &theirs);
    let mut app = App::composing_in(app.computer.clone(), sdk());
    app.sees("a draft, not in the file").confirm().keys("s").lacks("✎");
    assert!(app.ini().starts_with(&theirs) && app.ini().contains("IsPassive=true"));
}

#[test]
fn no_keys_leave_an_error_in_the_file() {
    const KEYS: &[&str] = &[
        "<ret>", "<ret>", "<ret>", "<ret>", "<down>", "<down>", "<up>", "<right>", "<tab>", "<esc>", "1<ret>", "a",
        "d", "<C-s>", "<C-s>", "ne", "u", "é", "\"",
    ];
    let mut changed = 0;
    for seed in 0..6 {
        let random = &mut Rng::with_seed(seed);
        let mut app = App::xcom();
        app.keys("ne").choose("drench").choose("IsPassive").keys("t");
        for _ in 0..40 {
            let mut events = burst(random, KEYS);
            // The footer has "quit".
            events.retain(|event| !matches!(event, Event::Click(_, 10..)));
            app.burst(events);
            let findings = &app.shell.state.editor.findings;
            assert!(findings.iter().all(|finding| !finding.is_error()), "{findings:?}");
        }
        changed += usize::from(app.computer.has(app.ini_path()));
    }
    assert!(changed >= 2, "only {changed} runs saved anything");
}

#[test]
fn saving_mends_a_broken_continuation() {
    let mut app = App::xcom_with(&format!(
        "{HEADER}\n+AbilityEdits=(Ability=Drench,\n  SetIsPassive=true, IsPassive=true)"
    ));
    app.sees("Line 2.")
        .sees("Once that is mended")
        .confirm()
        .sees("saving mends its layout");
    app.keys("s").sees("no findings");
}

#[test]
fn a_passives_bonus_is_found_by_the_players_word_lasts_and_is_retyped() {
    let mut app = App::composing_in(Computer::new(), Sdk::default());
    app.keys("np")
        .fill_in("The new ability's name", "Keen")
        .fill_in("FriendlyName", "Keen eye");
    app.choose("stat")
        .accept("Which effect?")
        .choose("aim")
        .fill_in("StatAmount", "5");
    app.up().confirm().fill_in("StatAmount", "7").keys("s").back();
    let effect = "SetInfiniteDuration=true,InfiniteDuration=true,StatChangeMode=eSCM_Merge,\
        StatChange=((SetStatType=true,StatType=eStat_Offense,SetStatAmount=true,StatAmount=7.0))";
    assert!(app.flat_ini().contains(effect), "{}", app.ini());
}

#[test]
fn going_back_returns_to_the_question_before_with_its_answer() {
    let mut app = App::composing_in(Computer::new(), Sdk::default());
    app.keys("nc").fill_in("A copy of which ability?", "HedgePrune");
    app.sees("The new ability's name").back().sees("› HedgePrune");
    app.back().sees("Create a blank passive").back().lacks("New entry");
}

#[test]
fn an_entry_in_the_older_form_is_read_back_and_upgraded_to_be_edited() {
    let old = "[AbilityEditor.OPTC_Abilities]\n+Abilities=(AbilityName=Drench, APCost=1)\n\
               +Abilities=(AbilityName=WeedSpray, RetainConcealment=Alwys)\n";
    let mut app = App::xcom_with(old);
    app.sees("2 entries")
        .sees("Its cooldown is removed")
        .sees("NumPoints becomes 1");
    app.down()
        .sees("Alwys")
        .confirm()
        .keys("y")
        .sees("stays in the older form");
    assert_eq!(app.ini(), old);
    app.up()
        .confirm()
        .keys("y")
        .sees("Upgraded Drench")
        .sees("The ini text");
    assert!(
        app.flat_ini()
            .starts_with(&format!("{HEADER}+AbilityEdits=(Ability=Drench,"))
    );
    app.back().keys("u");
    assert_eq!(app.ini(), old);
}

#[test]
fn a_missing_mode_is_asked_about() {
    for (key, mode) in [("m", "eNAEM_Merge"), ("r", "eNAEM_Replace")] {
        let mut app = App::xcom_with(&format!(
            "{HEADER}\n+AbilityEdits=(Ability=Drench, OverrideAbilities=(WeedSpray))"
        ));
        app.confirm().keys("f").sees("Which mode is meant?").keys(key).keys("s");
        assert!(app.ini().contains(mode), "{}", app.ini());
    }
}
