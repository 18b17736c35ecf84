//! Entries in the mod's 1.x form.

use super::{HEADER, findings};
use crate::games::xcom::File;
use crate::games::xcom::upgrade::{Upgraded, upgrade};
use crate::testing::fuzz::{mangle, rounds};

const OLD_HEADER: &str = "[AbilityEditor.OPTC_Abilities]";

fn old(fields: &str) -> String {
    format!("{OLD_HEADER}\n+Abilities = (AbilityName={fields})\n")
}

fn upgraded(text: &str) -> Upgraded {
    upgrade(&File::of("a.ini".as_ref(), text.as_bytes()), None)
}

/// Without its layout and its guards.
fn flat(text: &str) -> String {
    let packed = text.replace([' ', '\\', '\n', '"'], "");
    let is_a_guard = |part: &&str| part.starts_with("Set") && part.ends_with("=true");
    packed
        .split(',')
        .filter(|part| !is_a_guard(part))
        .collect::<Vec<_>>()
        .join(",")
}

#[test]
fn a_value_that_does_nothing_is_reported() {
    for (fields, words) in [
        ("ItemSlot=eInvSlot_SecondaryWeapon", "Did you mean SecondaryWeapon?"),
        ("RetainConcealment=Alwys", "Did you mean Always?"),
        ("APCost=3", "down to 2"),
        ("Cooldown=12", "down to 9"),
        ("FocusAmount=\"all\"", "no whole number"),
        ("DoNotConsumeAllActionsWith[0]=Dash", "without EndsTurn=true"),
        ("bCrossClassEligible=true", "without Charges"),
        ("bCrossClassEligible=true, Charges=2", "gives no charges"),
        (
            "Cooldown=1, SharedCooldowns[0]=(AbilityName=A, ApplyCooldownType=B)",
            "does not read",
        ),
    ] {
        let text = old(&format!("Volley, {fields}"));
        let found = findings(&text);
        let said = format!("{found:?}");
        assert!(found.len() == 2 && said.contains(words), "{fields}: {said}");
        assert_eq!(upgraded(&text).text, text);
    }
    assert_eq!(
        findings(&old("Volley, ItemSlot=primaryweapon, FreeAction=true, APCost=3")).len(),
        1
    );
}

#[test]
fn an_upgraded_entry_does_what_the_old_one_did_and_is_clean() {
    for (fields, parts) in [
        (
            "Volley",
            &[
                "CostMode=eACEM_ReplaceAll,Costs=((Class=X2AbilityCost_ActionPoints,NumPoints=1,ConsumeAllPoints=false,FreeCost=true))",
                "Cooldown=(Class=X2AbilityCooldown,NumTurns=0,",
                "Charges=(RemoveCharges=true)",
            ][..],
        ),
        (
            "Volley, APCost=2, EndsTurn=true, DoNotConsumeAllActionsUnderEffects[0]=Haste, AmmoCost=3",
            &[
                "((Class=X2AbilityCost_Ammo,NumAmmo=3),(Class=X2AbilityCost_ActionPoints,NumPoints=2,ConsumeAllPoints=true,",
                "DoNotConsumeAllEffects=(DLC_3Overdrive,Haste)))",
            ],
        ),
        (
            "ScanningProtocol, Charges=4, KeepChargeOnMiss=true, BonusChargeWith[0]=(BonusAbilityName=Kit, NumBonusCharges=2)",
            &[
                "(Class=X2AbilityCost_Charges,NumCharges=1,OnlyOnHit=true)",
                "Class=X2AbilityCharges_ScanningProtocol,InitialCharges=4,BonusChargesMode=eCBM_Replace,BonusCharges=((AbilityName=Kit,NumCharges=2))",
            ],
        ),
        ("GremlinHeal, Charges=1", &["Class=X2AbilityCharges,"]),
        (
            "GremlinHeal, Charges=1, bCrossClassEligible=FALSE",
            &["Class=X2AbilityCharges_GremlinHeal,", "CrossClassEligible=false"],
        ),
        (
            "Volley, Cooldown=3, SharedCooldowns[0]=(AbilityName=Lob, NumTurns=2), FocusAmount=\"1\", ConsumeItem=true",
            &[
                "NumTurns=3,",
                "=((AbilityName=Lob,NumTurns=2))",
                "ConsumeItem),(Class=X2AbilityCost_Focus,FocusAmount=1)",
            ],
        ),
        (
            "Volley, AddAbility[0]=Lob, ItemSlot=heavyweapon, RetainConcealment=Miss",
            &[
                "Mode=eNAEM_Merge,AdditionalAbilities=(Lob)",
                "=eInvSlot_HeavyWeapon",
                "=eConceal_Miss",
            ],
        ),
    ] {
        let new = upgraded(&old(fields)).text;
        assert_eq!(findings(&new), [], "{new}");
        for part in parts {
            assert!(flat(&new).contains(part), "{part} is not in {}", flat(&new));
        }
    }
}

#[test]
fn an_entry_whose_place_in_the_order_matters_is_left() {
    let new = |fields: &str| format!("{HEADER}\n+AbilityEdits=({fields})\n");
    for (text, words) in [
        (old("Lob") + &new("Ability=Far, Create=true, CloneFrom=lob"), "A clone"),
        (
            old("Lob") + &new("Ability=Lob, Create=true, Preset=eACP_Passive"),
            "created only after",
        ),
        (new("Ability=Lob") + &old("Lob"), "An entry above"),
        (old("Lob") + &old("Lob, APCost=1"), "Another old entry"),
        (old("Lob") + "!Abilities=()\n", "empties its list"),
        (old("Lob").replace("ies]", "ies] ; old"), "header is spoilt"),
    ] {
        let upgraded = upgraded(&text);
        assert_eq!(upgraded.text, text);
        assert!(upgraded.left[0].reason.contains(words), "{}", upgraded.left[0].reason);
    }
    assert_eq!(upgraded(&(old("Lob") + &new("Ability=Lob"))).entries, 1);
}

const MIXED: &str = "[AbilityEditor.OPTC_Abilities]\r\n; first\r\n+Abilities=(AbilityName=A) ; after\r\n\r\n\
    ; second\r\n+Abilities=(AbilityName=B, APCost=5)\r\n+Abilities=(AbilityName=C)\r\n";

#[test]
fn each_entry_stays_in_its_place_with_its_comments_under_the_right_header() {
    let text = upgraded(MIXED).text;
    let outline: Vec<&str> = text.split("\r\n").filter(|line| !line.starts_with(' ')).collect();
    let (edit, left) = (r"+AbilityEdits=( \\", "+Abilities=(AbilityName=B, APCost=5)");
    assert_eq!(
        outline,
        [
            HEADER,
            "; first",
            edit,
            ") ; after",
            "",
            OLD_HEADER,
            "; second",
            left,
            HEADER,
            edit,
            ")",
            ""
        ]
    );
}

#[test]
fn an_upgrade_of_any_text_adds_no_error_and_a_second_changes_nothing() {
    let errors = |text: &str| findings(text).iter().filter(|finding| finding.is_error()).count();
    let mut changed = 0;
    for mut random in rounds(600) {
        let before = File::of("a.ini".as_ref(), &mangle(&mut random, MIXED));
        let after = upgrade(&before, None);
        assert!(errors(&after.text) <= errors(&before.text), "{:?}", before.text);
        assert_eq!(upgraded(&after.text).entries, 0, "{:?}", before.text);
        changed += usize::from(after.entries > 0);
    }
    assert!(changed > 100, "{changed}");
}
