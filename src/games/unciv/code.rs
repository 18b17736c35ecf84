//! The codes of an Unciv mod's findings.

use crate::model::finding::codes;

codes! {
    SYNTAX Error "unique-syntax" "A bracket is not closed, closes nothing or nests too deeply, or a unique is not text.";
    MODIFIER_NOT_LAST Warning "modifier-not-last" "Text follows a modifier.";
    UNKNOWN_UNIQUE Warning "unknown-unique" "Text that looks like a unique matches no template. It may be retired.";
    WRONG_CASE Warning "wrong-case" "Text differs from a template only in letter case.";
    UNUSED_TAG Note "unused-tag" "Text matches no template, and no filter names it.";
    WRONG_LOCATION Error "wrong-location" "This kind of object does not accept the unique.";
    UNKNOWN_MODIFIER Error "unknown-modifier" "A modifier matches no template, which switches its whole unique off.";
    UNSUITED_MODIFIER Error "unsuited-modifier" "The unique does not take this kind of modifier.";
    NO_LISTS Error "no-lists" "A list of alternatives stands where one value belongs.";
    BAD_PARAMETER Error "bad-parameter" "A value is not the number, stats or fixed word that its place needs.";
    BAD_FILTER Error "bad-filter" "Braces are miswritten, nested, or used where they are not read.";
    UNKNOWN_NAME Warning "unknown-name" "A value is no constant, name or tag of this ruleset.";
    BASE_MISSING Note "base-missing" "The mod extends a ruleset that was not given, so unknown names are left unchecked.";
}
