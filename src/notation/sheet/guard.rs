//! The apostrophe that stops a spreadsheet from running text in a CSV file, or turning it into a date or a number.

use super::value::is_error;
use crate::notation::date::month_named;

/// A spreadsheet that expects another separator starts a new cell after any of these, whatever the quotes say.
const CELL_ENDS: [char; 3] = [';', '\n', '\t'];
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

fn is_formula(text: &str) -> bool {
    text.trim_start_matches(['\'', '"', ' ']).starts_with(FORMULA_SIGNS)
}

/// `TRUE`, `May 5`, `1e5`, `50%`, `#N/A`.
fn would_be_converted(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    let is_boolean = text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false");
    if is_boolean || text.starts_with('#') || is_error(text) {
        return true;
    }
    let belongs_in_a_figure = |word: &str| {
        let word = word.to_lowercase();
        month_named(&word).is_some() || ["", "e", "am", "pm"].contains(&word.as_str())
    };
    text.contains(|c: char| c.is_ascii_digit()) && text.split(|c: char| !c.is_alphabetic()).all(belongs_in_a_figure)
}

pub fn add(text: &str) -> String {
    let mut guarded = String::new();
    for (index, piece) in text.split_inclusive(CELL_ENDS).enumerate() {
        if is_formula(piece) || (index == 0 && would_be_converted(text)) {
            guarded.push('\'');
        }
        guarded += piece;
    }
    guarded
}

/// Takes off exactly what `add` puts on, so that `'Tis` keeps its apostrophe.
pub fn remove(text: &str) -> String {
    let mut bare = String::new();
    for (index, piece) in text.split_inclusive(CELL_ENDS).enumerate() {
        bare += match piece.strip_prefix('\'') {
            Some(rest) if is_formula(rest) || (index == 0 && would_be_converted(text)) => rest,
            _ => piece,
        };
    }
    bare
}

/// For a workbook, whose text needs no guard unless it looks as if it had one, or like an error value.
pub fn add_if_mistakable(text: &str) -> String {
    if remove(text) == text && !is_error(text) {
        text.to_owned()
    } else {
        add(text)
    }
}
