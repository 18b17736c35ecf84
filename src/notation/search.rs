//! Fuzzy search over names.

use frizbee::{Config, Matcher, Pattern, PatternConfig};

use crate::model::text::fold;

/// Longer words are cut: no name needs more, and the matcher's work grows with them.
const LONGEST_WORD: usize = 60;

/// The indices of the entries that match every word of `text`, best first. Entries must be `fold`ed.
pub fn fuzzy<S: AsRef<str>>(text: &str, entries: &[S]) -> Vec<usize> {
    let pattern =
        |word: &str| Pattern::new(&word.chars().take(LONGEST_WORD).collect::<String>(), PatternConfig::default());
    let patterns: Vec<Pattern> = fold(text).split_whitespace().take(12).map(pattern).collect();
    if patterns.is_empty() {
        return (0..entries.len()).collect();
    }
    let matches = Matcher::from_patterns(&patterns, &Config::default()).match_list(entries);
    matches.into_iter().map(|found| found.index as usize).collect()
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
