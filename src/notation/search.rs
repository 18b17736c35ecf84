//! What a search box means: fuzzy text for names, and filters such as `{Active}` and `non-[Platform]`.

use std::cmp::Reverse;

use memchr::memmem::Finder;
use nucleo_matcher::{Config, Matcher, Utf32Str, Utf32String};

use super::unique::filter::Filter;
use super::unique::{Mistake, Piece};
use crate::model::text::{did_you_mean, fold, quote};

/// In any case, and with a space for an underscore.
pub fn same_word(one: &str, other: &str) -> bool {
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

/// Longer words are cut: no name needs more, and the matcher's work grows with them.
const LONGEST_WORD: usize = 60;
/// In bytes: a description rather than a few words.
const LONG_TEXT: usize = 80;
const MOST_WORDS: usize = 12;

/// One thing's text, made ready for searching.
pub struct Searchable {
    pub name: String,
    /// Whatever else is shown of it.
    more: String,
}

impl Searchable {
    pub fn new(name: &str, more: &str) -> Self {
        Searchable {
            name: fold(name),
            more: fold(more),
        }
    }

    pub fn add(&mut self, text: &str) {
        self.add_folded(&fold(text));
    }

    pub fn add_folded(&mut self, text: &str) {
        if !text.is_empty() {
            self.more.extend(["\n", text]);
        }
    }

    /// Whether each is a whole word of its name, but for full stops: `emp` is "E.M.P.", and not "empty".
    fn is_named(&self, words: &[&str]) -> bool {
        let is_whole = |word: &&str| {
            self.name
                .as_bytes()
                .split(|byte| *byte == b' ')
                .any(|part| part.iter().filter(|byte| **byte != b'.').eq(word.as_bytes()))
        };
        words.iter().all(is_whole)
    }

    fn name_has_all(&self, words: &[Finder]) -> bool {
        words.iter().all(|word| word.find(self.name.as_bytes()).is_some())
    }

    fn has_all(&self, words: &[Finder]) -> bool {
        let has = |text: &str, word: &Finder| word.find(text.as_bytes()).is_some();
        words.iter().all(|word| has(&self.name, word) || has(&self.more, word))
    }
}

fn finders<'w>(words: &[&'w str]) -> Vec<Finder<'w>> {
    words.iter().map(|word| Finder::new(*word)).collect()
}

impl AsRef<str> for Searchable {
    fn as_ref(&self) -> &str {
        &self.name
    }
}

/// The indices of what matches, best first: the names with those whole words, what has every word as it stands, by
/// name before the rest, and then the names that match only loosely.
pub fn find(text: &str, things: &[Searchable]) -> Vec<usize> {
    let mut config = Config::DEFAULT;
    config.prefer_prefix = true;
    let by_name = fuzzy_with(config, text, things);
    let text = fold(text);
    let words: Vec<&str> = text.split_whitespace().take(MOST_WORDS).collect();
    let finders = finders(&words);
    // One or two letters are in every long text, so beside one they are looked for in the name alone.
    let is_short = text.trim().chars().count() < 3;
    let has_all = |thing: &Searchable| {
        if is_short && thing.more.len() > LONG_TEXT {
            thing.name_has_all(&finders)
        } else {
            thing.has_all(&finders)
        }
    };
    let mut has_words: Vec<bool> = things.iter().map(has_all).collect();
    let (mut found, loose): (Vec<usize>, Vec<usize>) = by_name.into_iter().partition(|index| has_words[*index]);
    for index in &found {
        has_words[*index] = false;
    }
    found.extend((0..things.len()).filter(|index| has_words[*index]));
    found.extend(loose);
    let (named, others): (Vec<usize>, Vec<usize>) = found.iter().partition(|index| things[**index].is_named(&words));
    [named, others].concat()
}

/// The same, but the names that have every word keep their order, after those that are the very text up to
/// a colon. Loose matches count only where there is no other.
pub fn find_in_order(text: &str, things: &[Searchable]) -> Vec<usize> {
    let mut found = find(text, things);
    let text = fold(text.trim());
    let words: Vec<&str> = text.split_whitespace().take(MOST_WORDS).collect();
    let finders = finders(&words);
    if found.iter().any(|index| things[*index].has_all(&finders)) {
        found.retain(|index| things[*index].has_all(&finders));
    }
    found.sort_by_cached_key(|index| {
        let name = &things[*index].name;
        let has_words = words.iter().all(|word| name.contains(word));
        (
            name.split(':').next() != Some(&text),
            if has_words { *index } else { usize::MAX },
        )
    });
    found
}

/// As `find`, but a name that matches only loosely counts only where nothing has the words as they stand. So all
/// that is found can be changed at once.
pub fn find_closely(text: &str, things: &[Searchable]) -> Vec<usize> {
    let folded = fold(text);
    let words: Vec<&str> = folded.split_whitespace().take(MOST_WORDS).collect();
    let finders = finders(&words);
    let matching = (0..things.len()).filter(|index| things[*index].has_all(&finders));
    let (named, others): (Vec<usize>, Vec<usize>) =
        matching.partition(|index| words.iter().all(|word| things[*index].name.contains(word)));
    if named.is_empty() && others.is_empty() {
        return fuzzy(text, things);
    }
    let names: Vec<&str> = named.iter().map(|index| things[*index].as_ref()).collect();
    let ranked = fuzzy(text, &names).into_iter().map(|position| named[position]);
    ranked.chain(others).collect()
}

/// The indices of the names that match every word of `text`, best first. The names must be `fold`ed.
pub fn fuzzy<S: AsRef<str>>(text: &str, names: &[S]) -> Vec<usize> {
    fuzzy_with(Config::DEFAULT, text, names)
}

fn fuzzy_with<S: AsRef<str>>(config: Config, text: &str, names: &[S]) -> Vec<usize> {
    let mut words = Vec::new();
    for word in fold(text).split_whitespace().take(MOST_WORDS) {
        words.push(Utf32String::from(word.chars().take(LONGEST_WORD).collect::<String>()));
    }
    if words.is_empty() {
        return (0..names.len()).collect();
    }
    let mut matcher = Matcher::new(config);
    let mut buffer = Vec::new();
    let mut ranked = Vec::new();
    for (index, name) in names.iter().enumerate() {
        // The library's own test for ASCII takes longer than the match.
        let name = match name.as_ref() {
            ascii if ascii.is_ascii() => Utf32Str::Ascii(ascii.as_bytes()),
            other => Utf32Str::new(other, &mut buffer),
        };
        let scores = words
            .iter()
            .map(|word| matcher.fuzzy_match(name, word.slice(..)).map(u32::from));
        if let Some(score) = scores.sum::<Option<u32>>() {
            // Of equal matches the shorter is the closer: `1` finds "1" before "10".
            ranked.push((Reverse(score), name.len(), index));
        }
    }
    ranked.sort_unstable();
    ranked.into_iter().map(|(.., index)| index).collect()
}
