//! What a search box means: fuzzy text for names, and filters such as `{Active}` and `non-[Platform]`.

use std::cmp::Reverse;

use nucleo_matcher::{Config, Matcher, Utf32Str, Utf32String};

use super::unique::filter::Filter;
use super::unique::{Mistake, Piece};
use crate::model::text::{did_you_mean, fold, quote};

/// In any case, and with a space for an underscore.
fn same_word(one: &str, other: &str) -> bool {
    let even = |byte: u8| if byte == b'_' { b' ' } else { byte.to_ascii_lowercase() };
    one.len() == other.len() && one.bytes().map(even).eq(other.bytes().map(even))
}

pub struct Query<'a> {
    filters: Vec<Filter<'a>>,
    pub fuzzy: String,
    /// A filter that is not finished or not well formed. It narrows nothing.
    pub mistake: Option<Mistake>,
}

impl<'a> Query<'a> {
    pub fn parse(text: &'a str) -> Self {
        let mut query = Query {
            filters: Vec::new(),
            fuzzy: String::new(),
            mistake: None,
        };
        let mut rest = Piece::whole(text).trim();
        while !rest.text.is_empty() {
            let length = match Filter::leading(rest) {
                Some(Ok((filter, length))) => {
                    query.filters.push(filter);
                    length
                }
                Some(Err(mistake)) => {
                    return Query {
                        mistake: Some(mistake),
                        ..query
                    };
                }
                None => {
                    let length = rest.text.find(char::is_whitespace).unwrap_or(rest.text.len());
                    query.fuzzy.extend([&rest.text[..length], " "]);
                    length
                }
            };
            rest = Piece {
                text: &rest.text[length..],
                at: rest.at + length,
            }
            .trim();
        }
        query
    }

    pub fn has_filters(&self) -> bool {
        !self.filters.is_empty()
    }

    pub fn admits(&self, words: &Words) -> bool {
        self.filters
            .iter()
            .all(|filter| filter.matches(&|word| words.has(word.trim())))
    }

    /// The mistake, or else the first filter word that is not among `known`.
    pub fn problem<'k>(&self, known: impl Iterator<Item = &'k str> + Clone) -> Option<Mistake> {
        self.mistake.clone().or_else(|| {
            let mut words = self.filters.iter().flat_map(Filter::words).map(|word| word.trim());
            let word = words.find(|word| !known.clone().any(|own| same_word(own, word.text)))?;
            Some(Mistake::new(
                word.span(),
                format!(
                    "Nothing here is {}.{}",
                    quote(word.text),
                    did_you_mean(word.text, known)
                ),
            ))
        })
    }
}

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
        let score: Option<u32> = words
            .iter()
            .map(|word| matcher.fuzzy_match(name, word.slice(..)).map(u32::from))
            .sum();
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

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.split_terminator('\n')
    }

    pub fn has(&self, word: &str) -> bool {
        self.iter().any(|own| same_word(own, word))
    }
}

impl<S: AsRef<str>> FromIterator<S> for Words {
    fn from_iter<I: IntoIterator<Item = S>>(list: I) -> Self {
        let mut words = Words::default();
        list.into_iter().for_each(|word| words.add(word.as_ref()));
        words
    }
}
