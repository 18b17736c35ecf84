//! The codes that only patches of our own library have.

use crate::model::finding::codes;

codes! {
    NO_MATCH Warning "no-match" "An id or a filter that matches nothing, so the entry is skipped.";
    ALREADY_THERE Note "already-there" "`Create=true` for an id that a record has, so the entry only edits it.";
    SIGNED_NUMBER Note "signed-number" "A number with a plus sign, which a patch sets rather than adds.";
    SKIPPED_GRANT Warning "skipped-grant" "A grant whose buff is missing or unknown, so it is skipped.";
}
