use serde_json::json;

use super::{Understood, is_meant, read};
use crate::model::{Ability, GrantField, Ruleset, UseCost};
use crate::notation::unique::Mistake;
use crate::notation::{grant_line, ruleset};
use crate::rules::describe;
use crate::rules::grant::GrantRules;
use crate::testing::random::ClashSlot::{self, Active, Passive, Ultimate};
use crate::testing::{clash_it, patched};

fn understood(rules: &Ruleset, slot: ClashSlot, text: &str) -> Result<Understood, Mistake> {
    read(rules, text)?.judge_whole(GrantRules::of(rules, slot.id()).unwrap(), &[])
}

fn ability(rules: &Ruleset, slot: ClashSlot, text: &str) -> Ability {
    let mut ability = Ability {
        slot: slot.id().into(),
        ..Ability::default()
    };
    let understood = understood(rules, slot, text);
    understood
        .unwrap_or_else(|mistake| panic!("{text}: {mistake:?}"))
        .add_to(&mut ability);
    ability
}

#[track_caller]
fn assert_reads(slot: ClashSlot, text: &str, card: &str) {
    let rules = clash_it();
    assert_eq!(describe::grants(&rules, &ability(&rules, slot, text)).join("; "), card);
}

/// Checks that the text is refused for an Active, what is underlined, and a part of the message.
#[track_caller]
fn assert_mistake(text: &str, underlined: &str, message: &str) {
    let mistake = understood(&clash_it(), Active, text).unwrap_err();
    assert_eq!(&text[mistake.span], underlined);
    assert!(mistake.message.contains(message), "{}", mistake.message);
}

#[test]
fn all_250_grants_read_back_from_their_cards_their_rows_and_their_lines() {
    let rules = clash_it();
    let mut count = 0;
    for slot in ClashSlot::ALL {
        for grant in slot.grants() {
            let on_card = describe::grant(&rules, grant);
            let in_row = describe::brief_grant(&rules, slot.id(), grant);
            for text in [on_card, in_row, grant_line::print(&rules, grant)] {
                assert_eq!(
                    ability(&rules, slot, &text).grants,
                    std::slice::from_ref(grant),
                    "{text}"
                );
            }
            count += 1;
        }
    }
    assert_eq!(count, 250);
}

#[test]
fn a_whole_card_and_a_drafted_description_read_back() {
    let rules = clash_it();
    let original = ability(&rules, Active, "tier enemies 2t x2; recon self 1t; 6 bp cd 7");
    assert_eq!(UseCost::ALL.map(|cost| cost.of(&original)), [Some(6), Some(7)]);
    let mut card = describe::grants(&rules, &original);
    card.extend(describe::use_costs(&rules, &original));
    assert_eq!(ability(&rules, Active, &card.join("\r\n")), original);
    let drafted = describe::draft(&rules, &original);
    assert_eq!(ability(&rules, Active, &drafted).grants, original.grants);
}

#[test]
fn what_people_jot_is_read_in_any_order_and_case() {
    let both = "Deadlock on enemies within 1 hex for 2 turns; Resilience on allies within 2 hexes for 1 turn";
    assert_reads(Ultimate, "deadlock 2 turns; resilience allies r2 1t", both);
    assert_reads(Ultimate, "2T DEADLOCK;; 1-turn Resilience (ally, radius: 2);", both);
    assert_reads(
        Ultimate,
        "Grants [DEADLOCK] to [ENEMIES] <for [2] turns>; resilience; allies; 2 hexes; 1.0 turn",
        both,
    );
    let tier = "Question tier -1 on self for 1 turn, 2 charges";
    assert_reads(Active, "tier mod −1 self 1t ×2", tier);
    assert_reads(Active, "2x question_tier_mod\u{a0}on self, duration 1", tier);
    assert_reads(
        Active,
        "allies get velocity for two turns",
        "Velocity on allies within 1 hex for 2 turns",
    );
    assert_reads(Passive, "miss", "Miss absorber on self, 1 charge");
    assert_reads(Passive, "Recon, always on, no charges", "Recon on self");
    let untidy = " grant [question tier]\u{a0}to [Enemy] <FOR [1] turn><within [ 2 ] hex> ";
    assert_reads(
        Ultimate,
        untidy,
        "Question tier +1 on enemies within 2 hexes for 1 turn",
    );
}

#[test]
fn nothing_is_guessed() {
    assert_mistake("recon self 2", "2", "2 of what?");
    assert_mistake("recon self for 1.5 turns", "1.5", "not a whole number");
    assert_mistake("recon self ²t", "²", "not a whole number");
    assert_mistake("recon alies 1t", "alies", "Did you mean “allies”?");
    assert_mistake("recon self turns", "turns", "needs a number");
    assert_mistake("recon not self 1t", "not", "not a word that Kitsmith reads");
    assert_mistake("recon 1t", "recon 1t", "needs a target. Legal here: SELF or ALLIES.");
    assert_mistake("recon self", "recon self", "as in “for 1 turn”. Legal here: 0, 1 or 2.");
    assert_mistake("recon clarity self 1t", "clarity", "Put ; between two grants");
    assert_mistake("self 1t", "self 1t", "names no buff");
    assert_mistake("", "", "names no buff");
}

#[test]
fn what_is_illegal_is_underlined_with_what_would_be_legal() {
    assert_mistake("resilience allies r1 1 turn", "allies", "targets only SELF");
    assert_mistake("tier -1 enemies 1t", "-1", "has the value +1");
    assert_mistake("recon self 1t; recon allies 1t", "recon", "already grants");
    assert_mistake(
        "recon self 1t; clarity self 1t; miss self 1t",
        "miss self 1t",
        "1–2 grants, not 3",
    );
    assert_mistake("recon self 1t, 9 BP", "9 BP", "costs 2–8 BP");
    assert_mistake("Grants [VELOCTY] to [SELF]", "[VELOCTY]", "Did you mean “VELOCITY”?");
    assert_mistake(
        "Grants [DEADLOCK] to [ENEMIES]",
        "[DEADLOCK]",
        "Legal here: VELOCITY, RESILIENCE",
    );
    assert_mistake(
        "miss self 1t; Grants [RECON] to [ENEMIES]",
        "[ENEMIES]",
        "only SELF or ALLIES.",
    );
    assert_mistake(
        "Grants [RECON] to [SELF]",
        "Grants [RECON] to [SELF]",
        "Add <for [duration] turns>.",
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

#[test]
fn a_gap_is_named_and_keeps_what_was_given() {
    let rules = clash_it();
    let slot = GrantRules::of(&rules, "ULTIMATE").unwrap();
    let completed = &read(&rules, "resilience r2").unwrap().judge(slot, &[]).unwrap().grants[0];
    assert_eq!(completed.gaps, [GrantField::Target, GrantField::Duration]);
    assert_eq!(completed.grant.radius, Some(2));
}

#[test]
fn a_word_that_two_buffs_have_names_neither() {
    let twin = json!({"id": "TIER_2", "name": "Tier 2 shield", "targets": {"PASSIVE": ["SELF"]}});
    let rules = ruleset::parse(patched(ruleset::CLASH_IT, &[("/buffs/-", twin)]).as_bytes()).unwrap();
    assert!(read(&rules, "tier self 1t").is_err());
    for text in ["Tier 2 shield", "shield", "tier_2"] {
        assert_eq!(&*ability(&rules, Passive, text).grants[0].buff, "TIER_2");
    }
}

#[test]
fn a_search_is_told_from_a_grant() {
    let rules = clash_it();
    for search in [
        "rec",
        "recon",
        "miss absorber",
        "Recon Drone",
        "Golem 2",
        "non-[Unused] recon 1",
    ] {
        assert!(!is_meant(&rules, search), "{search}");
    }
    for grant in ["deadlock 2", "allies recon", "recon;", "Grants [", "recon clarity"] {
        assert!(is_meant(&rules, grant), "{grant}");
    }
}

#[test]
fn and_before_a_second_buff_starts_its_grant() {
    assert_reads(
        Passive,
        "miss absorber and resilience",
        "Miss absorber on self, 1 charge; Resilience on self",
    );
    assert_reads(
        Active,
        "tier self 1t and 2 charges, and give recon to self 2t",
        "Question tier -1 on self for 1 turn, 2 charges; Recon on self for 2 turns",
    );
    assert_mistake("tier self 1t and 2t recon self", "2t", "duration twice");
    assert_mistake("tier self 1t and x2 recon self", "recon", "second buff");
}
