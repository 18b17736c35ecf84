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
    NO_EFFECT Note "no-effect" "A filter is well formed, but the game makes no use of it in this place.";
    BROKEN_REFERENCE Error "broken-reference" "An object needs another that this ruleset lacks, or that the mod removes.";
    BAD_VALUE Error "bad-value" "A field's value is not among those that the game takes, or is out of its range.";
    CONTRADICTION Error "contradiction" "Fields do not go together, as when a unit upgrades to itself or two techs require each other.";
    SAME_PLACE Error "same-place" "Two techs, policies or promotions have one row and column.";
    REPEATED_NAME Warning "repeated-name" "Two objects of one file have one name, and the game keeps the last.";
    INCOMPLETE_RULESET Error "incomplete-ruleset" "The ruleset lacks something that every game needs, such as a unit that founds cities.";
    IGNORED_FILE Warning "ignored-file" "The game reads no file of this name.";
    MISPLACED_FILE Error "misplaced-file" "A JSON file lies in the mod's own folder, where the game does not read it.";
    UNKNOWN_KEY Warning "misspelt-key" "A key that the game ignores is nearly one that it reads.";
    MISSING_FIELD Error "missing-field" "An object lacks what the game insists on, such as its name, a unit's type or a nation's cities.";
    WRONG_SHAPE Error "wrong-shape" "A field has one value where a list belongs, or the like, so the file does not load.";
    BYTE_ORDER_MARK Error "byte-order-mark" "The file starts with a byte order mark, so it does not load.";
    NOT_UTF_8 Warning "not-utf-8" "The file is in another encoding, so the game garbles some letters.";
    BASE_MISSING Note "base-missing" "The mod extends a ruleset that was not given, so unknown names are left unchecked.";
    TOO_MANY Note "too-many-findings" "A mod has over 10,000 errors, or over 10,000 other findings; the rest are only counted.";
}

pub fn is_retirement(finding: &Finding) -> bool {
    finding.code == RETIRED || finding.code == DEPRECATED
}
