use fastrand::Rng;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::write::write;
use super::{Patched, try_out};
use crate::model::Library;
use crate::notation::underline;
use crate::roster::view::{diff, form};
use crate::testing::fuzz::{mangle, rounds};
use crate::testing::random::{self, ClashSlot};
use crate::testing::{World, clash_it, seeded};

const FROZEN: &str = include_str!("../../../../tests/fixtures/patch.ini");

/// The index of Replica among the fixture's abilities.
const REPLICA: usize = 2;

const NOTHING: [&str; 0] = [];

/// Tries these lines of a patch on the fixture.
fn patched(lines: &str) -> Patched {
    let world = World::fixture_with(&[]);
    try_out(world.judge(), &format!("[Kitsmith]\n{lines}"), "p.ini")
}

/// What is wrong with the patch, then what it would break.
fn codes(patched: &Patched) -> Vec<&str> {
    let findings = patched.findings.iter().chain(&patched.broken);
    findings.map(|finding| finding.code.name).collect()
}

fn ability(patched: &Patched, index: usize) -> Value {
    json!(patched.library.abilities[index])
}

fn is_refused(patched: &Patched) -> bool {
    patched.refusal(false).is_some()
}

fn is_refused_with_warnings_allowed(patched: &Patched) -> bool {
    patched.refusal(true).is_some()
}

#[test]
fn the_frozen_patch_merges_clones_before_editing_and_filters() {
    let respelled = FROZEN
        .replace('\n', "\r\n")
        .replace("SetCooldown=true", "setcooldown = TRUE");
    for text in [FROZEN, &respelled] {
        let result = patched(text);
        assert_eq!(codes(&result), NOTHING);
        let expected = [
            "Change ability “Full Scan”",
            "  BP cost: 4 → 6",
            "  Cooldown: 3 → 5",
            "  Grant 1 Duration: 2 → 1",
            "  Grant 1 Charges: 2 → none",
            "  Affects: Archivist",
        ];
        assert_eq!(result.describe(World::empty().judge())[..6], expected);
        let clone = ability(&result, 3);
        assert_eq!(clone["id"], "quick-scan");
        assert_eq!(clone["cooldown"], 3);
        assert_eq!(clone["bp_cost"], 6);
        assert_eq!(result.library.units[1].slots.get("active"), Some("quick-scan"));
    }
}

/// Each buff of Replica with its duration, after a patch of one grant in this mode.
fn buffs_after(mode: &str, buff: &str) -> Vec<String> {
    let fields = "SetTarget=true, Target=allies, SetRadius=true, Radius=1, SetDuration=true, Duration=0";
    let result = patched(&format!(
        "+AbilityEdits=(Ability=replica, GrantsMode={mode}, Grants=((Buff={buff}, {fields})))"
    ));
    let grants = &result.library.abilities[REPLICA].grants;
    grants
        .iter()
        .map(|grant| format!("{} {:?}", grant.buff, grant.duration))
        .collect()
}

#[test]
fn each_mode_means_what_the_mods_does() {
    assert_eq!(buffs_after("Replace", "recon"), ["RECON Some(0)"]);
    assert_eq!(
        buffs_after("eNAEM_Merge", "RECON"),
        ["RESILIENCE Some(1)", "RECON Some(0)"]
    );
    assert_eq!(buffs_after("Merge", "RESILIENCE"), ["RESILIENCE Some(0)"]);
    assert_eq!(buffs_after("AddOnly", "RECON"), ["RESILIENCE Some(1)"]);
    assert_eq!(buffs_after("remove", "RESILIENCE"), NOTHING);
}

#[test]
fn another_slot_starts_afresh_and_what_the_rules_fix_is_filled_in() {
    let result = patched(
        "+AbilityEdits=(Ability=replica, SetSlot=true, Slot=Passive, GrantsMode=AddOnly, Grants=((Buff=MISS_ABSORBER)))",
    );
    assert_eq!(codes(&result), NOTHING);
    let replica = ability(&result, REPLICA);
    assert_eq!(replica["bp_cost"], 0);
    assert_eq!(
        replica["grants"],
        json!([{"buff": "MISS_ABSORBER", "target": "SELF", "charges": 1}])
    );
}

/// Checks that the edit gives this one warning, which stops the patch unless warnings are allowed.
#[track_caller]
fn warned(edit: &str, code: &str) -> Patched {
    let result = patched(&format!("+AbilityEdits=({edit})"));
    assert_eq!(codes(&result), [code], "{edit}");
    assert_eq!(result.findings[0].line, Some(2), "{edit}");
    assert!(is_refused(&result), "{edit}");
    assert!(!is_refused_with_warnings_allowed(&result), "{edit}");
    result
}

#[test]
fn a_silent_mistake_is_a_warning_that_stops_the_patch_unless_allowed() {
    let changing_nothing = [
        ("Ability=full-scan, Cooldown=5", "unguarded-value"),
        ("Ability=full-scan, SetCooldown=false, Cooldown=5", "unguarded-value"),
        ("Ability=drop-table, SetName=true, Name=Xy", "no-match"),
        ("Where=\"non-[Actve]\", SetName=true, Name=Xy", "no-match"),
        ("Ability=new, Create=true, CloneFrom=gone", "no-match"),
        ("Ability=replica, CloneFrom=rollback", "bad-creation"),
        ("Ability=replica, GrantsMode=Merge", "mode-without-list"),
        ("Ability=replica, SetBpCost=true", "guard-without-value"),
        ("Ability=replica, Colour=red", "unknown-field"),
    ];
    for (edit, code) in changing_nothing {
        assert_eq!(warned(edit, code).tasks.len(), 0, "{edit}");
    }

    let recon = "(Buff=RECON, SetTarget=true, Target=SELF, SetDuration=true, Duration=1)";
    let without_a_mode = format!("Ability=replica, Grants=({recon})");
    assert_eq!(warned(&without_a_mode, "missing-mode").tasks.len(), 1);
    let with_an_unknown_buff = format!("Ability=replica, GrantsMode=Merge, Grants=((Buff=HASTE), {recon})");
    assert_eq!(warned(&with_an_unknown_buff, "skipped-grant").tasks.len(), 1);
}

#[test]
fn creating_what_exists_is_a_plain_edit_with_a_note() {
    let result = patched("+AbilityEdits=(Ability=replica, Create=true, CloneFrom=rollback, SetName=true, Name=Mirror)");
    assert_eq!(codes(&result), ["already-there"]);
    assert!(!is_refused(&result));
    assert_eq!(ability(&result, REPLICA)["slot"], "ULTIMATE");
}

#[test]
fn errors_and_illegal_results_are_refused_whatever_is_allowed() {
    let cases = [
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
    ];
    for (lines, code) in cases {
        let result = patched(lines);
        assert_eq!(codes(&result)[0], code, "{lines}");
        assert!(is_refused_with_warnings_allowed(&result), "{lines}");
    }
}

#[test]
fn a_mangled_patch_that_is_not_refused_leaves_everything_legal() {
    let mut accepted = 0;
    for mut random in rounds(400) {
        let bytes = mangle(&mut random, FROZEN);
        let result = patched(&String::from_utf8_lossy(&bytes));
        for finding in &result.findings {
            // It must not panic, wherever the finding points.
            let _ = underline::render(finding, false);
        }
        if is_refused_with_warnings_allowed(&result) {
            continue;
        }
        let world = World::new(clash_it(), result.library);
        for finding in world.judge().audit() {
            assert!(!finding.is_error(), "{finding:?}");
        }
        accepted += 1;
    }
    assert!(accepted > 10);
}

/// The id of an ability that no unit uses, so that its slot may change.
const SPARE: &str = "spare one";

/// The library with some records replaced and some added, whose ids need quoting.
fn reworked(random: &mut Rng, old: &Library) -> Library {
    let mut new = old.clone();
    for ability in &mut new.abilities {
        let slot = if &*ability.id == SPARE {
            random::slot(random)
        } else {
            ClashSlot::with_id(&ability.slot)
        };
        if random.bool() {
            *ability = random::ability(random, &ability.id, slot);
        }
    }
    for id in ["new \"7\"", "new \"8\""] {
        let slot = random::slot(random);
        if random.bool() {
            new.abilities.push(random::ability(random, id, slot));
        }
    }
    new.units[0] = random::unit(random, "u0");
    new.units.push(random::unit(random, "é;new"));
    new
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_written_difference_turns_one_library_into_the_other(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let mut library = random::library(random);
        library.abilities.push(random::ability(random, SPARE, ClashSlot::Active));
        let new = World::new(clash_it(), reworked(random, &library));
        let old = World::new(clash_it(), library);

        let tasks = diff::between(old.judge(), new.judge(), form::all);
        let written = write(old.judge(), new.judge(), &tasks);
        prop_assert!(written.left_out.is_empty(), "{:?}", written.left_out);

        let result = try_out(old.judge(), &written.text, "");
        prop_assert_eq!(result.refusal(false), None, "{}", written.text);
        prop_assert_eq!(result.library, new.library);
    }
}
