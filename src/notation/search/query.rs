//! What a search box holds: words to look for, and filters such as `{Active}` and `non-[Platform]`.

use crate::model::text::{did_you_mean, quote};
use crate::notation::unique::filter::Filter;
use crate::notation::unique::{Mistake, Piece};

/// In any case, and with a space for an underscore.
pub fn same_word(one: &str, other: &str) -> bool {
    let even = |byte: u8| if byte == b'_' { b' ' } else { byte.to_ascii_lowercase() };
    one.len() == other.len() && one.bytes().map(even).eq(other.bytes().map(even))
}

pub struct Query<'a> {
    filters: Vec<Filter<'a>>,
    /// All but the filters, with a space after each word.
    pub words: String,
    /// A filter that is not finished or not well formed. It narrows nothing.
    pub mistake: Option<Mistake>,
}

impl<'a> Query<'a> {
    pub fn parse(text: &'a str) -> Self {
        let mut query = Query {
            filters: Vec::new(),
            words: String::new(),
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
                    query.words.extend([&rest.text[..length], " "]);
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

    /// `has_word` says whether the record in question has a filter word.
    pub fn admits(&self, has_word: impl Fn(&str) -> bool) -> bool {
        self.filters
            .iter()
            .all(|filter| filter.matches(&|word| has_word(word.trim())))
    }

    /// The mistake, or else the first filter word that is not among `known`.
    pub fn problem<'k>(&self, known: impl Iterator<Item = &'k str> + Clone) -> Option<Mistake> {
        if self.mistake.is_some() {
            return self.mistake.clone();
        }
        let mut words = self.filters.iter().flat_map(Filter::words).map(|word| word.trim());
        let unknown = words.find(|word| !known.clone().any(|candidate| same_word(candidate, word.text)))?;
        let message = format!(
            "Nothing here is {}.{}",
            quote(unknown.text),
            did_you_mean(unknown.text, known)
        );
        Some(Mistake::new(unknown.span(), message))
    }
}
