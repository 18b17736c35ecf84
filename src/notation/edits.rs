//! Changes to parts of a text that belongs to another program.

use crate::model::Finding;
pub use crate::model::finding::Edit;

/// Insertions at one place keep their order. An edit that overlaps an earlier one is left out.
pub fn apply(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
    let mut changed = String::with_capacity(text.len());
    let mut at = 0;
    for edit in edits {
        if let Some(kept) = text.get(at..edit.span.start) {
            changed += kept;
            changed += &edit.text;
            at = edit.span.end;
        }
    }
    changed + &text[at..]
}

/// The text with every sure fix of these findings made, and how many those are.
pub fn apply_sure_fixes<'a>(text: &str, findings: impl IntoIterator<Item = &'a Finding>) -> (String, usize) {
    let mut edits = Vec::new();
    let mut count = 0;
    for finding in findings {
        if finding.fix.is_sure() {
            edits.extend_from_slice(&finding.fix.edits);
            count += 1;
        }
    }
    (apply(text, edits), count)
}

/// The kind that the text's first line ends in.
pub fn line_break_of(text: &str) -> &'static str {
    match text.split_once('\n') {
        Some((first, _)) if first.ends_with('\r') => "\r\n",
        _ => "\n",
    }
}

pub fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |line_break| line_break + 1)
}
