//! The codes of a library's findings.

use crate::model::finding::codes;

codes! {
    MISSING_FIELD Error "missing-field" "A required field is absent or empty.";
    TEXT_TOO_SHORT Error "text-too-short" "Text has fewer characters than its field needs.";
    TEXT_TOO_LONG Error "text-too-long" "Text has more characters than its field allows.";
    TEXT_LONG_IN_UTF16 Warning "text-long-in-utf16" "Text is over the limit only if emoji count double.";
    CONTROL_CHARACTER Error "control-character" "Text holds a control character, or a line break where none may be.";
    DUPLICATE_ID Error "duplicate-id" "Two records have one id.";
    DUPLICATE_NAME Warning "duplicate-name" "Two records have one name.";
    STALE_DESCRIPTION Warning "stale-description" "An ability's grants changed after its description was written.";
    UNKNOWN_KEY Warning "unknown-key" "A key that Kitsmith does not know. It is kept.";
    UNKNOWN_SLOT Error "unknown-slot" "A slot that the ruleset, or the slot count, does not have.";
    UNKNOWN_ICON Error "unknown-icon" "No icon or look has this id.";
    WRONG_ICON Error "wrong-icon" "The icon is not tagged for this use.";
    BAD_ICON Warning "bad-icon" "An icon's glyph is not one character, or it has no use.";
    BP_COST Error "bp-cost-out-of-range" "The BP cost is not one that the slot allows.";
    COOLDOWN Error "cooldown-out-of-range" "The cooldown is not one that the slot allows.";
    GRANT_COUNT Error "grant-count" "Too few or too many grants.";
    DUPLICATE_BUFF Error "duplicate-buff" "One ability grants a buff twice.";
    UNKNOWN_BUFF Error "unknown-buff" "The ruleset has no such buff.";
    BUFF_NOT_ALLOWED Error "buff-not-allowed" "The slot does not offer this buff.";
    UNKNOWN_TARGET Error "unknown-target" "The ruleset has no such target.";
    TARGET_NOT_ALLOWED Error "target-not-allowed" "The buff cannot have this target in this slot.";
    RADIUS_NOT_ALLOWED Error "radius-not-allowed" "A radius on a target that has none.";
    RADIUS_TOO_SHORT Error "radius-too-short" "The radius is absent or below the target's least.";
    RADIUS_TOO_LONG Error "radius-too-long" "The radius is above the slot's or the buff's most.";
    DURATION_NOT_ALLOWED Error "duration-not-allowed" "A duration in a slot that is always on.";
    DURATION_TOO_SHORT Error "duration-too-short" "The duration is below the target's or the buff's least.";
    DURATION_TOO_LONG Error "duration-too-long" "The duration is above the slot's most.";
    DURATION_ZERO Warning "duration-zero" "A duration of 0, which the game's form may refuse.";
    CHARGES_NOT_ALLOWED Error "charges-not-allowed" "Charges on a buff that has none.";
    CHARGES_TOO_FEW Error "charges-too-few" "Charges are below 1, or absent where they are mandatory.";
    CHARGES_TOO_MANY Error "charges-too-many" "Charges are above the slot's most.";
    VALUE_NOT_ALLOWED Error "value-not-allowed" "A value on a buff that has none.";
    WRONG_VALUE Error "wrong-value" "The value is absent, or not the one that the target fixes.";
    BAD_LINE Error "bad-line" "A grant's words or line cannot be read, leave a gap, or are not legal in the slot.";
    NEGATIVE_SURCHARGE Error "negative-surcharge" "A surcharge below 0.";
    EMPTY_SLOT Error "empty-slot" "A required slot has no ability.";
    UNKNOWN_ABILITY Error "unknown-ability" "No ability has this id.";
    WRONG_SLOT Error "wrong-slot" "The ability belongs to another slot.";
    ILLEGAL_ABILITY Error "illegal-ability" "The unit uses an ability that has an error of its own.";
    DUPLICATE_ABILITY Error "duplicate-ability" "One ability fills two slots.";
    OVER_BUDGET Error "over-budget" "The known points exceed the budget.";
    UNKNOWN_SURCHARGE Warning "unknown-surcharge" "A surcharge is not recorded, so the unit is unchecked.";
    BANNED Error "banned" "The ability or look is banned.";
    BANNED_TAG Error "banned-tag" "The ability has a banned tag.";
    EXCLUSIVE Error "exclusive" "Two abilities of one exclusive group.";
    BANNED_COMBINATION Error "banned-combination" "Two abilities that the ruleset forbids together.";
    UNKNOWN_TYPE Warning "unknown-type" "A limit or a ban hangs on a tag that is not known, so the unit is unchecked.";
    ABILITY_CHANGED Warning "ability-changed" "The ruleset's cost or tags for an ability changed after the unit was saved.";
    OVER_LIMIT Error "over-limit" "More abilities with a tag than its limit allows.";
    MISSPELT_FACTION Warning "misspelt-faction" "A unit is in no faction, and has a tag that is nearly the name of one.";
    BAD_OPTION Error "bad-option" "An option, the role or the owner has a value that it cannot have.";
    IDLE_OPTION Warning "idle-option" "An option names an id that nothing has, or leaves room for no unit.";
}
