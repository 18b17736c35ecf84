//! The fixes that only add text.

use super::{File, Sdk, examine};
use crate::model::Code;
use crate::notation::edits;

/// One fix may uncover another.
const MOST_ROUNDS: usize = 5;

/// The file with them all made, and the code of each finding that they mend.
pub fn fix(file: &File) -> (File, Vec<&'static Code>) {
    let mut fixed = file.with_text(file.text.clone());
    let mut mended = Vec::new();
    for _ in 0..MOST_ROUNDS {
        let repairs = examine(&fixed, &Sdk::default()).repairs();
        if repairs.is_empty() {
            break;
        }
        let mut insertions = Vec::new();
        for repair in repairs {
            insertions.extend(repair.insertions);
            mended.push(repair.code);
        }
        fixed = fixed.with_text(edits::apply(&fixed.text, insertions));
    }
    (fixed, mended)
}
