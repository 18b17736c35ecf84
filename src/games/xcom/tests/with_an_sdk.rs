use super::{HEADER, sdk};
use crate::games::xcom::keys::field;
use crate::games::xcom::{File, check, key_notes};

#[test]
fn abilities_are_found_however_they_are_named() {
    let sdk = sdk();
    let ids: Vec<&str> = sdk.abilities().map(|ability| ability.id.as_str()).collect();
    assert_eq!(ids, ["Drench", "GreenThumb", "HedgePrune", "WeedSpray"]);
    assert_eq!(sdk.ability("drench").unwrap().parts, ["X2AbilityCooldown"]);
    assert!(sdk.has_key("Pollen", "ApplyOnMiss") && !sdk.has_key("X2Effect", "HitMod"));
}

#[test]
fn classes_and_abilities_are_checked() {
    let effect = |class: &str| format!("Ability=Drench, Effects=((Class=\"{class}\", Mode=eAEM_Merge))");
    let conditions = |key: &str| {
        effect("Orchard.Pollen").replace("Merge", &format!("Merge, {key}=((Class=\"Mod.C\", Mode=eAEM_Merge))"))
    };
    let with_key = |class: &str, key: &str| effect(class).replace("Merge", &format!("Merge, {key}"));
    const GIVEN: &str =
        ")\n+AbilityEdits=(Ability=Drench, AdditionalAbilitiesMode=eNAEM_Merge, AdditionalAbilities=(New)";
    for (fields, said) in [
        (conditions("ToHitConditions"), ""),
        (effect("Another.X2Effect_Theirs"), ""),
        (
            "Ability=New, Create=true, CloneFrom=Drench)\n+AbilityEdits=(Ability=new".into(),
            "not-given: Nothing in this file gives “New”",
        ),
        (format!("Ability=New, Create=true, CloneFrom=Drench{GIVEN}"), ""),
        (
            format!("Ability=New, Create=true, CloneFrom=New{GIVEN}"),
            "cloned from itself",
        ),
        (
            format!(
                "Ability=New, Create=true, CloneFrom=Late)\n+AbilityEdits=(Ability=Late, Create=true, CloneFrom=Drench{GIVEN}"
            ),
            "not created until line 3",
        ),
        (with_key("Orchard.Pollen", "SetApplyOnMiss=true, ApplyOnMiss=true"), ""),
        (
            with_key("Orchard.Pollen", "SetIgnoreArmor=true, IgnoreArmor=true"),
            "key-of-another-class: “Pollen” has no IgnoreArmor",
        ),
        (
            with_key("Another.X2Effect_Theirs", "SetIgnoreArmor=true, IgnoreArmor=true"),
            "",
        ),
        (
            "Ability=Drench, SetTargetingMethod=true, TargetingMethod=\"X2TargetingMethod_Cone\"".into(),
            "\"XComGame.X2TargetingMethod_Cone\"",
        ),
        (
            conditions("LethalDamageConditions"),
            "effect-class: LethalDamageConditions does nothing here",
        ),
        (effect("Pollen"), "unknown-class: “Pollen” is in the package Orchard"),
        (
            effect("X2Effect_ApplyWeaponDamag"),
            "Did you mean “X2Effect_ApplyWeaponDamage”",
        ),
        (effect("Watering"), "wrong-family: “Watering” is not an effect"),
        (
            "Ability=Drench, Cooldown=(Class=\"Orchard.Pollen\")".into(),
            "wrong-family",
        ),
        ("Ability=Trim".into(), "Did you mean “HedgePrune”"),
        (
            "Ability=Drench, OverrideAbilitiesMode=eNAEM_Merge, OverrideAbilities=(Mow)".into(),
            "unknown-ability",
        ),
        ("Ability=Drench, Create=true".into(), "ignored-key: Create does nothing"),
    ] {
        let text = format!("{HEADER}\n+AbilityEdits=({fields})");
        let found = check(&File::of("a.ini".as_ref(), text.as_bytes()), &sdk());
        assert_eq!(found.len(), usize::from(!said.is_empty()), "{fields}: {found:?}");
        for finding in found {
            let all = format!(
                "{}: {} {}",
                finding.code.name,
                finding.message,
                finding.fix.advice.unwrap()
            );
            assert!(all.contains(said), "{all}");
        }
    }
}

#[test]
fn the_key_notes_speak_of_keys_that_the_schema_has() {
    let of_classes = key_notes::CLASSES
        .iter()
        .flat_map(|(kind, _, keys)| keys.split_whitespace().map(move |key| (*kind, key)));
    for (kind, key) in of_classes.chain(key_notes::MEANINGS.iter().map(|(kind, key, _)| (*kind, *key))) {
        assert_eq!(field(kind, key).map(|(spelt, _)| spelt), Some(key), "{kind}");
    }
}
