use super::{parse, print};
use crate::model::Grant;
use crate::rules::grant::GrantRules;
use crate::testing::clash_it;
use crate::testing::random::{GRANTS, SLOTS};

fn read(slot: &str, line: &str) -> Result<String, (String, String)> {
    let rules = clash_it();
    let grant = parse(GrantRules::of(&rules, slot).unwrap(), line, &[]);
    grant
        .map(|grant| print(&rules, &grant))
        .map_err(|mistake| (line[mistake.span].into(), mistake.message))
}

#[test]
fn all_250_legal_grants_print_and_parse_back() {
    let rules = clash_it();
    let all = SLOTS
        .iter()
        .zip(GRANTS.iter())
        .flat_map(|(slot, grants)| grants.iter().map(move |grant| (slot, grant)));
    let back = |(slot, grant): &(&&str, &Grant)| {
        parse(GrantRules::of(&rules, slot).unwrap(), &print(&rules, grant), &[]).as_ref() == Ok(*grant)
    };
    assert_eq!(all.filter(back).count(), 250);
}

#[test]
fn order_case_and_number_do_not_matter_and_fixed_fields_may_be_left_out() {
    let full = "Grants [QUESTION_TIER_MOD] to [ENEMIES] <within [2] hexes> <for [1] turns> <by [+1]>";
    assert_eq!(
        read(
            "ULTIMATE",
            " grant [question tier]\u{a0}to [Enemy] <FOR [1] turn><within [ 2 ] hex> "
        ),
        Ok(full.into())
    );
    assert_eq!(
        read("PASSIVE", "Grants [miss_absorber] to [self]"),
        Ok("Grants [MISS_ABSORBER] to [SELF] <with [1] charges>".into())
    );
}

#[test]
fn a_mistake_is_underlined_with_what_would_be_legal() {
    for (line, underlined, message) in [
        ("Grants [VELOCTY] to [SELF]", "[VELOCTY]", "Did you mean “VELOCITY”?"),
        (
            "Grants [DEADLOCK] to [ENEMIES]",
            "[DEADLOCK]",
            "Legal here: VELOCITY, RESILIENCE",
        ),
        (
            "Grants [RECON] to [ENEMIES]",
            "[ENEMIES]",
            "targets only SELF or ALLIES.",
        ),
        (
            "Grants [RECON] to [SELF]",
            "Grants [RECON] to [SELF]",
            "Add <for [duration] turns>. Legal here: 0, 1 or 2.",
        ),
        (
            "Grants [RECON] to [ALLIES] <within [2] hexes>",
            "[2]",
            "at most 1 hex, not 2. Legal here: 1.",
        ),
        (
            "Grants [RECON] to [SELF] <for [two] turns>",
            "[two]",
            "not a whole number",
        ),
        (
            "Grants [RECON] to [SELF] <for [1] turns> <for [2] turns>",
            "<for [2] turns>",
            "twice",
        ),
        (
            "Grants [RECON] to [SELF] <until [1] dawn>",
            "<until [1] dawn>",
            "<with [charges] charges>",
        ),
        ("Gives [RECON]", "Gives [RECON]", "Grants [buff] to [target]"),
    ] {
        let found = read("ACTIVE", line).unwrap_err();
        assert!(found.0 == underlined && found.1.contains(message), "{line}: {found:?}");
    }
}
