use super::{parse, print};
use crate::model::{Grant, Ruleset};
use crate::notation::unique::Mistake;
use crate::rules::grant::GrantRules;
use crate::testing::clash_it;
use crate::testing::random::ClashSlot;

fn read(rules: &Ruleset, slot: ClashSlot, line: &str) -> Result<Grant, Mistake> {
    parse(GrantRules::of(rules, slot.id()).unwrap(), line, &[])
}

fn reprinted(slot: ClashSlot, line: &str) -> String {
    let rules = clash_it();
    print(&rules, &read(&rules, slot, line).unwrap())
}

/// Checks that the line is refused for an Active, what is underlined, and a part of the message.
#[track_caller]
fn assert_mistake(line: &str, underlined: &str, message: &str) {
    let mistake = read(&clash_it(), ClashSlot::Active, line).unwrap_err();
    assert_eq!(&line[mistake.span], underlined);
    assert!(mistake.message.contains(message), "{}", mistake.message);
}

#[test]
fn all_250_legal_grants_print_and_parse_back() {
    let rules = clash_it();
    let mut count = 0;
    for slot in ClashSlot::ALL {
        for grant in slot.grants() {
            let line = print(&rules, grant);
            assert_eq!(read(&rules, slot, &line).as_ref(), Ok(grant), "{line}");
            count += 1;
        }
    }
    assert_eq!(count, 250);
}

#[test]
fn order_case_and_number_do_not_matter_and_fixed_fields_may_be_left_out() {
    let untidy = " grant [question tier]\u{a0}to [Enemy] <FOR [1] turn><within [ 2 ] hex> ";
    assert_eq!(
        reprinted(ClashSlot::Ultimate, untidy),
        "Grants [QUESTION_TIER_MOD] to [ENEMIES] <within [2] hexes> <for [1] turns> <by [+1]>"
    );
    assert_eq!(
        reprinted(ClashSlot::Passive, "Grants [miss_absorber] to [self]"),
        "Grants [MISS_ABSORBER] to [SELF] <with [1] charges>"
    );
}

#[test]
fn a_mistake_is_underlined_with_what_would_be_legal() {
    assert_mistake("Grants [VELOCTY] to [SELF]", "[VELOCTY]", "Did you mean “VELOCITY”?");
    assert_mistake(
        "Grants [DEADLOCK] to [ENEMIES]",
        "[DEADLOCK]",
        "Legal here: VELOCITY, RESILIENCE",
    );
    assert_mistake(
        "Grants [RECON] to [ENEMIES]",
        "[ENEMIES]",
        "targets only SELF or ALLIES.",
    );
    assert_mistake(
        "Grants [RECON] to [SELF]",
        "Grants [RECON] to [SELF]",
        "Add <for [duration] turns>. Legal here: 0, 1 or 2.",
    );
    assert_mistake(
        "Grants [RECON] to [ALLIES] <within [2] hexes>",
        "[2]",
        "at most 1 hex, not 2. Legal here: 1.",
    );
    assert_mistake(
        "Grants [RECON] to [SELF] <for [two] turns>",
        "[two]",
        "not a whole number",
    );
    assert_mistake(
        "Grants [RECON] to [SELF] <for [1] turns> <for [2] turns>",
        "<for [2] turns>",
        "twice",
    );
    assert_mistake(
        "Grants [RECON] to [SELF] <until [1] dawn>",
        "<until [1] dawn>",
        "<with [charges] charges>",
    );
    assert_mistake("Gives [RECON]", "Gives [RECON]", "Grants [buff] to [target]");
}
