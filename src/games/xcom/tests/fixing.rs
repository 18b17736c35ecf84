use super::{CLEAN, HEADER, edit, findings, mistakes};
use crate::games::xcom::File;
use crate::games::xcom::fix::fix;
use crate::testing::fuzz::{mangle, rounds};

fn fixed(text: &str) -> String {
    fix(&File::of("a.ini".as_ref(), text.as_bytes())).0.text
}

#[test]
fn what_is_missing_is_added() {
    let faulty = "AbilityEdits=(Ability=Lob, IsPassive=true \\\r\n  Costs=(Class=X2AbilityCost_Ammo, NumAmmo=1),\r\n  \
        Effects=((Class=\"E\")))";
    let sound = "+AbilityEdits=(Ability=Lob, SetIsPassive=true, IsPassive=true, \\\\\r\n  CostMode=eACEM_Merge, \
        Costs=((Class=\"X2AbilityCost_Ammo\", Mode=eACEM_Merge, SetNumAmmo=true, NumAmmo=1)), \\\\\r\n  \
        Effects=((Class=\"E\", Mode=eAEM_Merge)))";
    assert_eq!(fixed(faulty), format!("{HEADER}\r\n{sound}"));
    assert_eq!(findings(&fixed(faulty)), []);
}

#[test]
fn what_may_be_meant_or_is_unclear_is_left() {
    for fields in [
        "SetIsPassive=false, IsPassive=true",
        "IsPassive=true, Cooldown=(",
        "HelpText=Two words",
    ] {
        assert_eq!(fixed(&edit(fields)), edit(fields));
    }
}

#[test]
fn a_fix_only_adds_text_and_a_second_adds_none() {
    let mistakes = mistakes();
    let mut changed = 0;
    for mut random in rounds(600) {
        let text = if random.bool() {
            CLEAN
        } else {
            &mistakes[random.usize(..mistakes.len())].file
        };
        let before = File::of("a.ini".as_ref(), &mangle(&mut random, text));
        let (after, mended) = fix(&before);
        let mut rest = after.text.chars();
        assert!(
            before.text.chars().all(|kept| rest.any(|c| c == kept)),
            "{:?}",
            before.text
        );
        assert!(fix(&after).1.is_empty(), "{:?}", before.text);
        changed += usize::from(!mended.is_empty());
    }
    assert!(changed > 60, "{changed}");
}

#[test]
fn a_fix_is_made_past_the_cap_on_findings() {
    let text = format!("{}{}", "stray\n".repeat(600), edit("IsPassive=true"));
    assert!(fixed(&text).ends_with("SetIsPassive=true, IsPassive=true)"));
}
