//! The fixes that only add text.

use super::{File, Sdk, examine};
use crate::model::Code;
use crate::notation::edits;

/// One fix may uncover another.
const MOST_ROUNDS: usize = 5;

/// The file with them all made, and the code of each finding that they fix.
pub fn fix(file: &File) -> (File, Vec<&'static Code>) {
    let mut fixed = file.with_text(file.text.clone());
    let mut all_codes = Vec::new();
    for _ in 0..MOST_ROUNDS {
        let findings = examine(&fixed, &Sdk::default()).into_fixable();
        let (text, codes) = edits::apply_sure_fixes(&fixed.text, &findings);
        if codes.is_empty() {
            break;
        }
        fixed = fixed.with_text(text);
        all_codes.extend(codes);
    }
    (fixed, all_codes)
}
