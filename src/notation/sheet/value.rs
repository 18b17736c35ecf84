//! What people put in a cell for a number, for yes, and for nothing.

use crate::model::text::{fold, harmless, is_unsafe, quote};

const UNITS: [&str; 16] = [
    "", "bp", "turn", "turns", "t", "cd", "hex", "hexes", "r", "x", "×", "charge", "charges", "pts", "point", "points",
];

/// Invisible, and needed where text that runs right to left meets text that does not.
pub fn is_direction_mark(c: char) -> bool {
    matches!(c, '\u{061c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202c}' | '\u{2066}'..='\u{2069}')
}

/// Text as a cell can hold it: trimmed, with plain line breaks and nothing that a terminal acts on.
pub fn plain(text: &str) -> String {
    let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
    if !text.contains(is_unsafe) {
        return text.to_owned();
    }
    if text.chars().all(is_direction_mark) {
        return String::new();
    }
    let keep = |c: char| {
        if c == '\n' || is_direction_mark(c) {
            c
        } else {
            harmless(c)
        }
    };
    text.replace("\r\n", "\n").chars().map(keep).collect()
}

/// `#REF!`, `#N/A`, `Err:502`, and the same in other languages, such as `#BEZUG!` and `#¿NOMBRE?`.
pub fn is_error(text: &str) -> bool {
    const NOT_AVAILABLE: [&str; 7] = ["N/A", "NV", "N/D", "N/B", "Н/Д", "YOK", "GETTING_DATA"];
    if let Some(code) = text.strip_prefix("Err:") {
        return code.len() == 3 && code.bytes().all(|byte| byte.is_ascii_digit());
    }
    let Some(word) = text.strip_prefix('#') else {
        return false;
    };
    match word.strip_suffix(['!', '?']) {
        Some(word) => word.len() > 1 && word.chars().all(|c| c.is_uppercase() || "/0¡¿".contains(c)),
        None => NOT_AVAILABLE.contains(&word),
    }
}

/// For telling whether two names are the same, whatever their case, accents' form, spacing or direction marks.
pub fn name_key(name: &str) -> String {
    // Most names are plain, and a large sheet asks this many times for each.
    if name
        .split(' ')
        .all(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_graphic()))
    {
        return name.to_ascii_lowercase();
    }
    let lower: String = unicode_normalization::UnicodeNormalization::nfkc(name)
        .filter(|c| !is_direction_mark(*c))
        .flat_map(char::to_lowercase)
        .collect();
    let words: Vec<&str> = lower.split_whitespace().collect();
    words.join(" ").replace(['’', '‘'], "'")
}

pub fn means_nothing(text: &str) -> bool {
    const WORDS: [&str; 11] = ["", "-", "--", "–", "—", "?", "n/a", "na", "none", "null", "tbd"];
    WORDS.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// `4`, `4.0`, `4,0` and `4 BP` alike.
pub fn number(text: &str) -> Result<Option<i64>, String> {
    if means_nothing(text) {
        return Ok(None);
    }
    let refusal = || format!("{} is not a whole number.", quote(text));
    let folded = fold(text).replace(['−', '–'], "-").replace(is_direction_mark, "");
    // A column in the scientific format is saved as `4.00E+00`.
    let folded = folded
        .strip_suffix("e+00")
        .or(folded.strip_suffix("e0"))
        .unwrap_or(&folded);
    let is_of_unit = |c: char| c.is_alphabetic() || c == '×';
    let after_lead = folded.trim_start_matches(is_of_unit);
    let figure = after_lead.trim_end_matches(is_of_unit);
    let (lead, unit) = (&folded[..folded.len() - after_lead.len()], &after_lead[figure.len()..]);

    let (whole, decimals) = figure.trim().split_once(['.', ',']).unwrap_or((figure.trim(), ""));
    // Three zeros may as well be thousands.
    let is_whole = decimals.bytes().all(|digit| digit == b'0') && decimals.len() != 3;
    if !is_whole || !UNITS.contains(&lead) || !UNITS.contains(&unit) {
        return Err(refusal());
    }
    whole.parse().map(Some).map_err(|_| refusal())
}

pub fn yes_or_no(text: &str) -> Result<bool, String> {
    match fold(text).as_str() {
        "yes" | "y" | "true" | "x" | "1" | "✓" | "idea" => Ok(true),
        "no" | "n" | "false" | "0" => Ok(false),
        _ if means_nothing(text) => Ok(false),
        _ => Err(format!("{} is neither yes nor no.", quote(text))),
    }
}
