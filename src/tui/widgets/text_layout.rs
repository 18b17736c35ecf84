//! Measuring, cutting and wrapping text by the columns that it takes on screen.
//!
//! A frame does this hundreds of times, nearly always with plain ASCII, so that has a short way round Unicode's rules.

use ratatui::style::Style;
use ratatui::text::Line;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::model::text::{clean, shorten};
use crate::rules::pick::EXAMPLE_MARK;

const LONGEST_WORD: usize = 16;

/// In such a text each byte takes one column, and none is unsafe.
pub fn is_printable_ascii(text: &str) -> bool {
    // The release profile does not inline iterators, which makes `all` several times slower than this.
    let mut bytes = text.as_bytes();
    while let [b' '..=b'~', rest @ ..] = bytes {
        bytes = rest;
    }
    bytes.is_empty()
}

pub fn width_of(text: &str) -> usize {
    if is_printable_ascii(text) {
        text.len()
    } else {
        text.width()
    }
}

/// Safe to show, and at most `most` characters long, however long a hand-edited text is.
fn safe_start(text: &str, most: usize) -> String {
    if text.len() <= most && is_printable_ascii(text) {
        return text.to_owned();
    }
    clean(&shorten(text, most)).into_owned()
}

/// At most `width` columns, with `…` where words were left out. Only a first word that is too long is cut in two.
/// An example keeps its mark.
pub fn cut(text: &str, width: usize) -> String {
    let mut text = safe_start(text, width * 8 + 8);
    // No text takes more columns than it has bytes.
    if text.len() <= width || width_of(&text) <= width {
        return text;
    }
    if width == 0 {
        return String::new();
    }
    if width > EXAMPLE_MARK.len() + 3
        && let Some(name) = text.strip_suffix(EXAMPLE_MARK)
    {
        return cut(name, width - EXAMPLE_MARK.len()) + EXAMPLE_MARK;
    }
    let mut end = bytes_within(&text, width - 1);
    let parts_a_word = text[end..].starts_with(char::is_alphanumeric);
    if parts_a_word && let Some(gap) = text[..end].rfind([' ', '/', '-', '_']) {
        // A sign in front, or a script without spaces, must not leave the room nearly empty.
        if text[..gap].contains(char::is_alphanumeric) && width_of(&text[gap..end]) <= LONGEST_WORD {
            end = gap;
        }
    }
    // A number would mislead without the word after it.
    if let Some((before, last)) = text[..end].trim_end().rsplit_once(", ")
        && last.parse::<i64>().is_ok()
    {
        end = before.len();
    }
    text.truncate(text[..end].trim_end_matches([' ', ',', ';', ':', '·']).len());
    text + "…"
}

/// The length of the longest start of `text` that fits in `width` columns.
fn bytes_within(text: &str, width: usize) -> usize {
    if is_printable_ascii(text) {
        return width.min(text.len());
    }
    let mut used = 0;
    for (start, grapheme) in text.grapheme_indices(true) {
        used += width_of(grapheme);
        if used > width {
            return start;
        }
    }
    text.len()
}

/// Exactly `width` columns.
pub fn fit(text: &str, width: usize) -> String {
    let text = cut(text, width);
    let padding = " ".repeat(width.saturating_sub(width_of(&text)));
    text + &padding
}

pub fn wrap(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    hang("", text, width, style)
}

/// Wraps `text` after `lead`, with later lines indented as far.
pub fn hang(lead: &str, text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let text = safe_start(text, 4000);
    if !text.is_empty() && !text.ends_with(' ') && lead.len() + text.len() <= width.into() {
        return vec![Line::styled(lead.to_owned() + &text, style)];
    }
    let indent = " ".repeat(lead.width());
    let options = textwrap::Options::new(width.max(1).into())
        .initial_indent(lead)
        .subsequent_indent(&indent);
    textwrap::wrap(&text, options)
        .into_iter()
        .map(|line| Line::styled(line.into_owned(), style))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::cut;

    #[test]
    fn a_text_is_cut_between_its_words() {
        for (text, width, expected) in [
            ("Option elimination on self", 12, "Option…"),
            ("Recon, self, 2 turns", 17, "Recon, self…"),
            ("Hard Reset (example)", 16, "Hard… (example)"),
            ("Phagocytosis", 8, "Phagocy…"),
            ("守る 白血球のとても長い名前です", 28, "守る 白血球のとても長い名前…"),
        ] {
            assert_eq!(cut(text, width), expected);
        }
    }
}
