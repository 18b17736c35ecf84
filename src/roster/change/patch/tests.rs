use fastrand::Rng;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::{Patched, try_out, write::write};
use crate::roster::view::diff;
use crate::roster::view::form;
use crate::testing::fuzz::{mangle, rounds};
use crate::testing::{World, clash_it, random, seeded};

const FROZEN: &str = include_str!("../../../../tests/fixtures/patch.ini");

fn patched(entries: &str) -> Patched {
    let world = World::fixture_with(&[]);
    try_out(&world.rules, &world.library, &format!("[Kitsmith]\n{entries}"), "p.ini")
}

fn codes(patched: &Patched) -> Vec<&str> {
    patched
        .findings
        .iter()
        .chain(&patched.broken)
        .map(|own| own.code.name)
        .collect()
}

fn ability(patched: &Patched, n: usize) -> Value {
    json!(patched.library.abilities[n])
}

#[test]
fn the_frozen_patch_merges_clones_before_editing_and_filters() {
    for text in [
        FROZEN.to_owned(),
        FROZEN
            .replace('\n', "\r\n")
            .replace("SetCooldown=true", "setcooldown = TRUE"),
    ] {
        let result = patched(&text);
        assert_eq!(codes(&result), [""; 0]);
        let expected = [
            "Change ability “Full Scan”",
            "  BP cost: 4 → 6",
            "  Cooldown: 3 → 5",
            "  Grant 1 Duration: 2 → 1",
            "  Grant 1 Charges: 2 → none",
            "  Affects: Archivist",
        ];
        assert_eq!(result.describe(&clash_it())[..6], expected);
        let clone = ability(&result, 3);
        assert_eq!(
            [&clone["id"], &clone["cooldown"], &clone["bp_cost"]],
            [&json!("quick-scan"), &json!(3), &json!(6)]
        );
        assert_eq!(result.library.units[1].slots.get("active"), Some("quick-scan"));
    }
}

#[test]
fn each_mode_means_what_the_mods_does() {
    let buffs = |mode: &str, buff: &str| {
        let grants = format!(
            "Grants=((Buff={buff}, SetTarget=true, Target=allies, SetRadius=true, Radius=1, SetDuration=true, Duration=0))"
        );
        let result = patched(&format!("+AbilityEdits=(Ability=replica, GrantsMode={mode}, {grants})"));
        result.library.abilities[2]
            .grants
            .iter()
            .map(|grant| format!("{} {:?}", grant.buff, grant.duration))
            .collect::<Vec<_>>()
    };
    assert_eq!(buffs("Replace", "recon"), ["RECON Some(0)"]);
    assert_eq!(buffs("eNAEM_Merge", "RECON"), ["RESILIENCE Some(1)", "RECON Some(0)"]);
    assert_eq!(buffs("Merge", "RESILIENCE"), ["RESILIENCE Some(0)"]);
    assert_eq!(buffs("AddOnly", "RECON"), ["RESILIENCE Some(1)"]);
    assert_eq!(buffs("remove", "RESILIENCE"), [""; 0]);
}

#[test]
fn another_slot_starts_afresh_and_what_the_rules_fix_is_filled_in() {
    let result = patched(
        "+AbilityEdits=(Ability=replica, SetSlot=true, Slot=Passive, GrantsMode=AddOnly, Grants=((Buff=MISS_ABSORBER)))",
    );
    assert_eq!((codes(&result), &ability(&result, 2)["bp_cost"]), (vec![], &json!(0)));
    assert_eq!(
        ability(&result, 2)["grants"],
        json!([{"buff": "MISS_ABSORBER", "target": "SELF", "charges": 1}])
    );
}

#[test]
fn a_silent_mistake_is_a_warning_that_stops_the_patch_unless_allowed() {
    let recon = "(Buff=RECON, SetTarget=true, Target=SELF, SetDuration=true, Duration=1)";
    for (entry, code, changes) in [
        ("Ability=full-scan, Cooldown=5", "unguarded-value", 0),
        ("Ability=full-scan, SetCooldown=false, Cooldown=5", "unguarded-value", 0),
        (&*format!("Ability=replica, Grants=({recon})"), "missing-mode", 1),
        (
            &format!("Ability=replica, GrantsMode=Merge, Grants=((Buff=HASTE), {recon})"),
            "skipped-grant",
            1,
        ),
        ("Ability=drop-table, SetName=true, Name=Xy", "no-match", 0),
        ("Where=\"non-[Actve]\", SetName=true, Name=Xy", "no-match", 0),
        ("Ability=new, Create=true, CloneFrom=gone", "no-match", 0),
        ("Ability=replica, CloneFrom=rollback", "bad-creation", 0),
        ("Ability=replica, GrantsMode=Merge", "mode-without-list", 0),
        ("Ability=replica, SetBpCost=true", "guard-without-value", 0),
        ("Ability=replica, Colour=red", "unknown-field", 0),
    ] {
        let result = patched(&format!("+AbilityEdits=({entry})"));
        assert_eq!(
            (codes(&result), result.findings[0].line, result.tasks.len()),
            (vec![code], Some(2), changes),
            "{entry}"
        );
        assert!(
            result.refusal(false).is_some() && result.refusal(true).is_none(),
            "{entry}"
        );
    }
}

#[test]
fn creating_what_exists_is_a_plain_edit_with_a_note() {
    let result = patched("+AbilityEdits=(Ability=replica, Create=true, CloneFrom=rollback, SetName=true, Name=Mirror)");
    assert_eq!(
        (codes(&result), result.refusal(false), &ability(&result, 2)["slot"]),
        (vec!["already-there"], None, &json!("ULTIMATE"))
    );
}

#[test]
fn errors_and_illegal_results_are_refused_whatever_is_allowed() {
    for (entries, code) in [
        ("+AbilityEdits=(SetCooldown=true, Cooldown=5)", "no-target"),
        (
            "+AbilityEdits=(Ability=replica, SetCooldown=true, Cooldown=soon)",
            "wrong-type",
        ),
        ("[Other]\n+AbilityEdits=(Ability=replica)", "bad-header"),
        (
            "+AbilityEdits=(Ability=full-scan, SetCooldown=true, Cooldown=1)",
            "cooldown-out-of-range",
        ),
        (
            "+UnitEdits=(Unit=archivist, SetActive=true, Active=replica)",
            "wrong-slot",
        ),
        (
            "+UnitEdits=(Unit=replica, Create=true, CloneFrom=archivist)",
            "duplicate-id",
        ),
    ] {
        let result = patched(entries);
        assert!(
            codes(&result)[0] == code && result.refusal(true).is_some(),
            "{entries}: {:?}",
            codes(&result)
        );
    }
}

#[test]
fn a_mangled_patch_that_is_not_refused_leaves_everything_legal() {
    let mut accepted = 0;
    for mut random in rounds(400) {
        let result = patched(&String::from_utf8_lossy(&mangle(&mut random, FROZEN)));
        result
            .findings
            .iter()
            .for_each(|finding| drop(crate::notation::underline::render(finding, false)));
        if result.refusal(true).is_none() {
            assert!(
                World::new(clash_it(), result.library)
                    .judge()
                    .audit()
                    .iter()
                    .all(|finding| !finding.is_error())
            );
            accepted += 1;
        }
    }
    assert!(accepted > 10);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_written_difference_turns_one_library_into_the_other(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let mut old = random::library(random);
        old.abilities.push(random::ability(random, "spare one", 1));
        let mut new = old.clone();
        for n in 0..9 {
            let slot = if n < 6 { n / 2 } else { random.usize(..3) };
            let id = old.abilities.get(n).map_or(format!("new \"{n}\""), |own| own.id.to_string());
            if random.bool() {
                new.put(Some(n).filter(|n| *n < 7), crate::model::Record::Ability(random::ability(random, &id, slot)));
            }
        }
        new.units[0] = random::unit(random, "u0");
        new.units.push(random::unit(random, "é;new"));
        let (old, new) = (World::new(clash_it(), old), World::new(clash_it(), new));
        let written = write(old.judge(), new.judge(), &diff::between(old.judge(), new.judge(), form::all));
        let result = try_out(&old.rules, &old.library, &written.text, "");
        prop_assert_eq!((result.refusal(false), written.left_out), (None, vec![]), "{}", written.text);
        prop_assert_eq!(result.library, new.library);
    }
}
