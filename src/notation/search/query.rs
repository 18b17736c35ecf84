//! What a search box holds: words to look for, and filters such as `{Active}` and `non-[Platform]`.

use std::cmp::Ordering;

use crate::model::own::decimal;
use crate::model::record::same_tag;
use crate::model::text::{did_you_mean, fold, quote};
use crate::notation::unique::filter::Filter;
use crate::notation::unique::{Mistake, Piece};

/// In any case, and with a space for an underscore.
pub fn same_word(one: &str, other: &str) -> bool {
    let even = |byte: u8| if byte == b'_' { b' ' } else { byte.to_ascii_lowercase() };
    one.len() == other.len()
        && (one.bytes().map(even).eq(other.bytes().map(even)) || (!one.is_ascii() && same_tag(one, other)))
}

/// A filter word such as `cooldown>4` or `Lesson=3`.
pub struct Comparison<'a> {
    name: &'a str,
    /// Which ways a record's value may stand to the filter's.
    accepted: &'static [Ordering],
    value: &'a str,
}

impl<'a> Comparison<'a> {
    pub fn parse(word: &'a str) -> Option<Self> {
        use Ordering::{Equal, Greater, Less};
        let (name, rest) = word.split_at(word.find(['<', '=', '>'])?);
        let signs: [(&str, &[Ordering]); 5] = [
            ("<=", &[Less, Equal]),
            (">=", &[Greater, Equal]),
            ("<", &[Less]),
            (">", &[Greater]),
            ("=", &[Equal]),
        ];
        let (value, accepted) = signs
            .into_iter()
            .find_map(|(sign, accepted)| Some((rest.strip_prefix(sign)?, accepted)))?;
        Some(Comparison {
            name: name.trim(),
            accepted,
            value: value.trim(),
        })
    }

    /// `word` is a name with `=` after it, as the list of filter words has it.
    pub fn is_about(&self, word: &str) -> bool {
        word.strip_suffix('=').is_some_and(|name| same_word(name, self.name))
    }

    pub fn accepts_number(&self, number: f64) -> bool {
        let order = decimal(self.value).and_then(|value| number.partial_cmp(&value));
        order.is_some_and(|order| self.accepted.contains(&order))
    }

    pub fn accepts_text(&self, text: &str) -> bool {
        self.accepted == [Ordering::Equal] && fold(text.trim()) == fold(self.value)
    }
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
        for word in self.filters.iter().flat_map(Filter::words).map(|word| word.trim()) {
            if let Some(message) = word_problem(word.text, known.clone()) {
                return Some(Mistake::new(word.span(), message));
            }
        }
        None
    }
}

fn word_problem<'k>(word: &str, known: impl Iterator<Item = &'k str> + Clone) -> Option<String> {
    if !word.ends_with('=') && known.clone().any(|candidate| same_word(candidate, word)) {
        return None;
    }
    let Some(comparison) = Comparison::parse(word) else {
        return Some(format!("Nothing here is {}.{}", quote(word), did_you_mean(word, known)));
    };
    if !known.clone().any(|candidate| comparison.is_about(candidate)) {
        let hint = did_you_mean(
            comparison.name,
            known.filter_map(|candidate| candidate.strip_suffix('=')),
        );
        return Some(format!(
            "There is no column or number {}.{hint}",
            quote(comparison.name)
        ));
    }
    if comparison.value.is_empty() || (comparison.accepted != [Ordering::Equal] && decimal(comparison.value).is_none())
    {
        return Some("A number has to follow the sign, as in {cooldown>4}.".into());
    }
    None
}
