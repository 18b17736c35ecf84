//! Fuzzy search over names.

use std::cmp::Reverse;

use nucleo_matcher::{Config, Matcher, Utf32Str, Utf32String};

use crate::model::text::fold;

/// Longer words are cut: no name needs more, and the matcher's work grows with them.
const LONGEST_WORD: usize = 60;

/// The indices of the entries that match every word of `text`, best first. Entries must be `fold`ed.
pub fn fuzzy<S: AsRef<str>>(text: &str, entries: &[S]) -> Vec<usize> {
    let folded = fold(text);
    let word = |word: &str| Utf32String::from(word.chars().take(LONGEST_WORD).collect::<String>());
    let words: Vec<Utf32String> = folded.split_whitespace().take(12).map(word).collect();
    if words.is_empty() {
        return (0..entries.len()).collect();
    }
    let (mut matcher, mut buffer) = (Matcher::new(Config::DEFAULT), Vec::new());
    let rank = |(n, entry): (usize, &S)| {
        let name = Utf32Str::new(entry.as_ref(), &mut buffer);
        let score: Option<u32> =
            words.iter().map(|word| matcher.fuzzy_match(name, word.slice(..)).map(u32::from)).sum();
        // Of equal matches the shorter is the closer: `1` finds "1" before "10".
        Some((Reverse(score?), name.len(), n))
    };
    let mut ranked: Vec<_> = entries.iter().enumerate().filter_map(rank).collect();
    ranked.sort_unstable();
    ranked.into_iter().map(|(.., n)| n).collect()
}

/// The words that describe a record, in one allocation: a long list makes thousands of these.
#[derive(Clone, Debug, Default)]
pub struct Words(String);

impl Words {
    pub fn add(&mut self, word: &str) {
        self.0.push_str(word.trim());
        self.0.push('\n');
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split_terminator('\n')
    }

    pub fn has(&self, word: &str) -> bool {
        self.iter().any(|own| own.eq_ignore_ascii_case(word))
    }
}
