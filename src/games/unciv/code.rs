//! The codes of an Unciv mod's findings.

use crate::model::Finding;
use crate::model::finding::codes;

codes! {
    SYNTAX Error "unique-syntax" "A bracket is not closed, closes nothing or nests too deeply, or a unique is not text.";
    MODIFIER_NOT_LAST Warning "modifier-not-last" "Text follows a modifier.";
    UNKNOWN_UNIQUE Warning "unknown-unique" "Text that looks like a unique matches no template. It may be retired.";
    RETIRED Error "retired" "The game has retired this unique or modifier, and no longer acts on it.";
    DEPRECATED Warning "deprecated" "The game still acts on this unique or modifier, but has replaced it.";
    STRAY_SPACE Warning "stray-space" "Text differs from a template or a tag in its spaces.";
    WRONG_CASE Warning "wrong-case" "Text differs from a template only in letter case.";
    UNUSED_TAG Note "unused-tag" "Text matches no template, and no filter names it.";
    WRONG_LOCATION Error "wrong-location" "This kind of object does not accept the unique.";
    UNKNOWN_MODIFIER Error "unknown-modifier" "A modifier matches no template, which switches its whole unique off.";
    UNSUITED_MODIFIER Error "unsuited-modifier" "The unique does not take this kind of modifier.";
    NO_LISTS Error "no-lists" "A list of alternatives stands where one value belongs.";
    BAD_PARAMETER Error "bad-parameter" "A value is not the number, stats or fixed word that its place needs.";
    BAD_FILTER Error "bad-filter" "Braces are miswritten, nested, or used where they are not read.";
    UNKNOWN_NAME Warning "unknown-name" "A value is no constant, name or tag of this ruleset.";
    UNKNOWN_KEY Warning "misspelt-key" "A key that the game ignores is nearly one that it reads.";
    MISSING_FIELD Warning "missing-field" "An object lacks its name, a unit its type or a nation its cities.";
    WRONG_SHAPE Error "wrong-shape" "A field has one value where a list belongs, or the like, so the file does not load.";
    BYTE_ORDER_MARK Error "byte-order-mark" "The file starts with a byte order mark, so it does not load.";
    NOT_UTF_8 Warning "not-utf-8" "The file is in another encoding, so the game garbles some letters.";
    BASE_MISSING Note "base-missing" "The mod extends a ruleset that was not given, so unknown names are left unchecked.";
}

pub fn is_retirement(finding: &Finding) -> bool {
    finding.code == RETIRED || finding.code == DEPRECATED
}
