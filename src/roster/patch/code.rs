//! The codes that only patches of our own library have.

use crate::model::finding::codes;

codes! {
    NO_MATCH Warning "no-match" "An id or a filter that matches nothing, so the entry is skipped.";
    SKIPPED_GRANT Warning "skipped-grant" "A grant whose buff is missing or unknown, so it is skipped.";
}
