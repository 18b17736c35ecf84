//! Wording and text hygiene.

use std::borrow::Cow;
use std::fmt::Display;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Characters that a terminal acts on, or that reorder the text around them.
#[inline]
pub fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{061c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line that is safe to show: breaks and tabs become spaces, other unsafe characters `�`.
pub fn clean(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    Cow::Owned(text.chars().map(harmless).collect())
}

pub fn harmless(c: char) -> char {
    if !is_unsafe(c) {
        c
    } else if c.is_whitespace() {
        ' '
    } else {
        char::REPLACEMENT_CHARACTER
    }
}

/// Lower case, without accents and with one kind of apostrophe, for searching.
pub fn fold(text: &str) -> String {
    if text.is_ascii() && !text.contains('`') {
        return text.to_ascii_lowercase();
    }
    text.replace(['’', '‘', 'ʼ', '´', '`', '′'], "'")
        .nfkd()
        .filter(|c| !is_combining_mark(*c))
        .flat_map(char::to_lowercase)
        .collect()
}

/// `Packet Warden` gives `packet-warden`. Text with no letter or digit gives an empty string.
pub fn slug(text: &str) -> String {
    let lower: String = text.nfc().flat_map(char::to_lowercase).collect();
    let words: Vec<&str> = lower
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    words.join("-")
}

pub fn plural(word: &str) -> String {
    if let Some(stem) = word.strip_suffix('y')
        && !stem.ends_with(['a', 'e', 'o'])
    {
        format!("{stem}ies")
    } else if word.ends_with(['x', 's']) || word.ends_with("ro") {
        format!("{word}es")
    } else {
        format!("{word}s")
    }
}

/// `1 hex`, `2 hexes`.
pub fn count<N: Display + PartialEq + From<u8>>(n: N, word: &str) -> String {
    if n == N::from(1) {
        format!("{n} {word}")
    } else {
        format!("{n} {}", plural(word))
    }
}

/// `an Active`, `a Passive`, `a unit`.
pub fn a(word: &str) -> String {
    let lower = word.to_lowercase();
    let vowel = lower.starts_with(['a', 'e', 'i', 'o', 'u']) && !lower.starts_with("uni");
    format!("{} {word}", if vowel { "an" } else { "a" })
}

pub fn capital(text: &str) -> String {
    let mut chars = text.chars();
    chars
        .next()
        .map(|first| first.to_uppercase().chain(chars).collect())
        .unwrap_or_default()
}

pub const MOST_JOINED: usize = 12;

/// `a, b or c`. A long list is cut, so that a message stays a line or two.
pub fn join<S: AsRef<str>>(items: impl IntoIterator<Item = S>, last: &str) -> String {
    let mut items = items.into_iter();
    let mut words: Vec<String> = items
        .by_ref()
        .take(MOST_JOINED)
        .map(|item| item.as_ref().to_owned())
        .collect();
    let more = items.count();
    if more > 0 {
        words.push(format!("{more} more"));
    }
    match words.split_last() {
        Some((end, rest)) if !rest.is_empty() => format!("{} {last} {end}", rest.join(", ")),
        _ => words.concat(),
    }
}

/// The first `most` characters, with `…` in place of the last where some were cut.
pub fn shorten(text: &str, most: usize) -> Cow<'_, str> {
    if text.chars().nth(most).is_none() {
        return Cow::Borrowed(text);
    }
    Cow::Owned(
        text.chars()
            .take(most.saturating_sub(1))
            .chain(['…'])
            .take(most)
            .collect(),
    )
}

/// A user's word inside a message.
pub fn quote(text: &str) -> String {
    format!("“{}”", clean(&shorten(text, 80)))
}

/// The known word that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest_within(6, word, known)
}

/// The same for names that people choose, of which two that differ in more than `most_edits` letters are just two.
pub fn nearest_within<'a>(most_edits: usize, word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let allowed = (word.chars().count() / 3).clamp(1, most_edits.max(1));
    known
        .into_iter()
        // The distance is quadratic in length, so rule out what cannot be near first.
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= allowed && word.len() <= 400)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= allowed)
        .min()
        .map(|(_, candidate)| candidate)
}

/// Whether a name is another with a slip in it: `pathogen` for `pathogens`, but not `Team A` for `Team B`.
pub fn is_near_miss(typed: &str, known: &str) -> bool {
    let [typed, known] = [typed, known].map(|name| fold(name.trim()).replace(['-', '_'], " "));
    if typed == known || plural(&typed) == known || typed == plural(&known) {
        return true;
    }
    let stem = |name: &str| -> String {
        let words = name.split(' ').filter(|word| word.chars().count() > 2);
        words.flat_map(str::chars).filter(|c| !c.is_numeric()).collect()
    };
    let most_edits = match typed.chars().count().max(known.chars().count()) {
        0..5 => return false,
        5..9 => 1,
        _ => 2,
    };
    stem(&typed) != stem(&known) && nearest_within(most_edits, &typed, [known.as_str()]).is_some()
}

/// A sentence to append, or nothing.
pub fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest(word, known)
        .map(|near| format!(" Did you mean {}?", quote(near)))
        .unwrap_or_default()
}
