//! The codes of findings in any edit file.

use crate::model::finding::codes;

codes! {
    BROKEN_CONTINUATION Error "broken-continuation" "An entry goes on over a line that does not end in exactly two backslashes.";
    EMPTY_LINE Warning "empty-line" "An empty line inside an entry; shipped mods have them, and the effect is unknown.";
    COMMENT_IN_ENTRY Error "comment-in-entry" "A comment inside an entry, which becomes part of its value.";
    BAD_HEADER Error "bad-header" "A section header that is spoilt, wrong or missing.";
    HEADER_NAMES_FILE Warning "header-names-file" "A section header that names a file, not a class.";
    STRAY_LINE Warning "stray-line" "A line that is no header, comment or entry.";
    MISSING_COMMA Error "missing-comma" "Two fields or elements with no comma between them.";
    UNBALANCED Error "unbalanced" "A parenthesis or a quote that is not closed, or closes nothing.";
    TOO_DEEP Error "too-deep" "Parentheses nested past the limit.";
    TRAILING_COMMA Warning "trailing-comma" "A comma that ends a list, which adds an empty element.";
    STRAY_COMMA Warning "stray-comma" "A comma with nothing before it.";
    BAD_INDEX Warning "bad-index" "An index that is repeated, or that skips one.";
    NOT_A_LIST Error "not-a-list" "A struct or a single value where a list belongs.";
    WRONG_TYPE Error "wrong-type" "A value of the wrong type.";
    BAD_ENUM Error "bad-enum" "An enum value that is unknown, or of another family.";
    UNKNOWN_FIELD Warning "unknown-field" "A key that the schema does not have.";
    REPEATED_KEY Warning "repeated-key" "A key given twice in one struct.";
    REPEATED_ENTRY Warning "repeated-entry" "An entry whose text is there already, so `+` drops it.";
    MISSING_PLUS Warning "missing-plus" "A list's entry without `+`, which replaces the entries before it.";
    UNGUARDED_VALUE Warning "unguarded-value" "A value without its `Set…=true` guard, which is ignored.";
    GUARD_WITHOUT_VALUE Warning "guard-without-value" "A guard without its value, which writes an empty one.";
    MISSING_MODE Warning "missing-mode" "A list or an element without its mode, which wipes what was there.";
    MODE_WITHOUT_LIST Warning "mode-without-list" "A mode without its list, which does nothing.";
    EMPTY_LIST Warning "empty-list" "An empty list, where that does nothing.";
    NO_TARGET Error "no-target" "An entry that does not say what it edits.";
    BAD_CREATION Warning "bad-creation" "`CloneFrom` or `Preset` that cannot take effect.";
    TOO_MANY Note "too-many-findings" "A file has over 500 errors, or over 500 other findings; the rest are only counted.";
}
