use super::{CLEAN, HEADER, edit, findings, mistakes};
use crate::games::xcom::File;
use crate::games::xcom::fix::{MissingModes, fix};
use crate::testing::fuzz::{mangle, rounds};

fn fixed_with(modes: MissingModes, text: &str) -> String {
    fix(&File::of("a.ini".as_ref(), text.as_bytes()), modes).file.text
}

fn fixed(text: &str) -> String {
    fixed_with(MissingModes::Leave, text)
}

#[test]
fn what_is_missing_is_added() {
    let faulty = "AbilityEdits=(Ability=Lob, IsPassive=true \\\r\n  Costs=(Class=X2AbilityCost_Ammo, NumAmmo=1),\r\n  \
        Effects=((Class=\"E\")))";
    let sound = "+AbilityEdits=(Ability=Lob, SetIsPassive=true, IsPassive=true, \\\\\r\n  CostMode=eACEM_Merge, \
        Costs=((Class=\"X2AbilityCost_Ammo\", Mode=eACEM_Merge, SetNumAmmo=true, NumAmmo=1)), \\\\\r\n  \
        Effects=((Class=\"E\", Mode=eAEM_Merge)))";
    let merging = fixed_with(MissingModes::Merge, faulty);
    assert_eq!(merging, format!("{HEADER}\r\n{sound}"));
    assert_eq!(findings(&merging), []);
    let as_today = fixed_with(MissingModes::AsToday, faulty);
    assert!(as_today.contains("CostMode=eACEM_ReplaceAll") && as_today.contains("Mode=eAEM_ReplaceAll"));
    assert!(!fixed(faulty).contains("Mode"));
}

#[test]
fn a_space_after_the_backslashes_is_removed() {
    for ending in [r"\\ ", "\\\t ", "  "] {
        let fixed = fixed(&format!("[A.B]\n+Waves=(Id=1, {ending}\n  Size=3)"));
        assert_eq!(fixed, "[A.B]\n+Waves=(Id=1, \\\\\n  Size=3)");
    }
}

#[test]
fn nothing_is_added_beside_a_misspelt_mode_or_guard() {
    for fields in [
        "CostsMode=eACEM_ReplaceAll, Costs=((Class=\"C\"))",
        "SetIsPasive=false, IsPassive=true",
    ] {
        assert_eq!(fixed_with(MissingModes::Merge, &edit(fields)), edit(fields));
    }
}

#[test]
fn what_may_be_meant_or_is_unclear_is_left() {
    for fields in [
        "SetIsPassive=false, IsPassive=true",
        "IsPassive=true, Cooldown=(",
        "HelpText=Two words",
        "Costs=((Class=\"X2AbilityCost_Ammo\"))",
        "CostMode=eACEM_Merge, Costs=((Class=\"X2AbilityCost_Ammo\"))",
        "OverrideAbilities=(Toss)",
        "Effects=((Class=\"E\", Mode=eAEM_Merge, ApplyOnTickClass=\"T\"))",
    ] {
        assert_eq!(fixed(&edit(fields)), edit(fields));
    }
}

#[test]
fn a_fix_takes_away_only_spaces_and_a_second_changes_nothing() {
    let mistakes = mistakes();
    let mut changed = 0;
    for mut random in rounds(600) {
        let text = if random.bool() {
            CLEAN
        } else {
            &mistakes[random.usize(..mistakes.len())].file
        };
        let before = File::of("a.ini".as_ref(), &mangle(&mut random, text));
        let after = fix(&before, MissingModes::Merge);
        let mut rest = after.file.text.chars();
        assert!(
            before
                .text
                .chars()
                .all(|kept| kept.is_whitespace() || rest.any(|c| c == kept)),
            "{:?}",
            before.text
        );
        assert_eq!(fix(&after.file, MissingModes::Merge).fixes, 0, "{:?}", before.text);
        changed += usize::from(after.fixes > 0);
    }
    assert!(changed > 60, "{changed}");
}

#[test]
fn a_fix_is_made_past_the_cap_on_findings() {
    let text = format!("{}{}", "stray\n".repeat(600), edit("IsPassive=true"));
    assert!(fixed(&text).ends_with("SetIsPassive=true, IsPassive=true)"));
}
