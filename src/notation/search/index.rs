//! Which items a search's words match, and in which order.
//!
//! An exact match has every word as it stands, in its name or its details. A loose match has only the letters of each
//! word, in order, in its name. Case and accents never count.

use std::cell::RefCell;
use std::cmp::Reverse;

use nucleo_matcher::{Matcher, Utf32Str, Utf32String};

use super::text_list::TextList;
use crate::model::text::fold;

const MOST_WORDS: usize = 12;
/// For scoring, longer words are cut: no name needs more, and the matcher's work grows with them.
const LONGEST_WORD: usize = 60;
/// In bytes: a description rather than a few words.
const LONG_DETAILS: usize = 80;

/// Items made ready for searching. They are known by the order in which they were pushed.
#[derive(Default)]
pub struct SearchIndex {
    names: TextList,
    /// Each name between spaces and without full stops, so that `emp` is a whole word of "E.M.P." and not of "empty".
    spaced_names: TextList,
    details: TextList,
    shared_details: TextList,
    /// An item, and a text in `shared_details` that belongs to it.
    links: Vec<(usize, usize)>,
    /// Kept for its scratch memory, which is slow to allocate.
    matcher: RefCell<Matcher>,
    /// One or two letters are in every long text. With this set, they are not looked for there.
    pub skips_long_details: bool,
}

/// Details that many items have, which are stored and searched once.
#[derive(Clone, Copy)]
pub struct SharedDetails(usize);

/// The exact matches, each list in the items' order.
struct ExactMatches {
    by_name: Vec<usize>,
    by_details: Vec<usize>,
}

/// Items that have only a name.
impl<S: AsRef<str>> FromIterator<S> for SearchIndex {
    fn from_iter<I: IntoIterator<Item = S>>(names: I) -> Self {
        let mut index = SearchIndex::default();
        for name in names {
            index.push(name.as_ref(), "");
        }
        index
    }
}

impl SearchIndex {
    pub fn push(&mut self, name: &str, details: &str) {
        self.names.push(name);
        self.spaced_names.push(&format!(" {} ", name.replace('.', "")));
        self.details.push(details);
    }

    pub fn share(&mut self, details: &str) -> SharedDetails {
        self.shared_details.push(details);
        SharedDetails(self.shared_details.len() - 1)
    }

    pub fn link(&mut self, item: usize, details: SharedDetails) {
        self.links.push((item, details.0));
    }

    /// An item's name, folded.
    pub fn name(&self, item: usize) -> &str {
        self.names.get(item)
    }

    /// The exact matches in the items' order, for a list whose order means something. A blank text matches all.
    pub fn filter(&self, text: &str) -> Vec<usize> {
        let ExactMatches { by_name, by_details } = self.exact_matches(&words_of(text));
        let mut found = [by_name, by_details].concat();
        found.sort_unstable();
        found
    }

    /// The exact matches, best first. Loose ones count only if there are none, so that all that is found can be
    /// changed at once.
    pub fn rank(&self, text: &str) -> Vec<usize> {
        let words = words_of(text);
        let exact = self.exact_matches(&words);
        let has_no_exact_match = exact.by_name.is_empty() && exact.by_details.is_empty();
        self.best_first(&words, exact, has_no_exact_match)
    }

    /// The exact matches and then the loose ones, for a list from which one item is chosen.
    pub fn rank_with_loose(&self, text: &str) -> Vec<usize> {
        let words = words_of(text);
        self.best_first(&words, self.exact_matches(&words), true)
    }

    fn exact_matches(&self, words: &[String]) -> ExactMatches {
        let count = self.names.len();
        let skips_long_details = self.skips_long_details && words.join(" ").chars().count() < 3;
        let mut name_has_all = vec![true; count];
        let mut item_has_all = vec![true; count];
        for word in words {
            let mut in_name = self.names.containing(word);
            let mut in_details = self.details_containing(word);
            if let Some(other) = other_number(word) {
                add_all(&mut in_name, self.names.containing(&other));
                add_all(&mut in_details, self.details_containing(&other));
            }
            for item in 0..count {
                name_has_all[item] &= in_name[item];
                item_has_all[item] &= in_name[item] | in_details[item];
            }
        }

        let mut matches = ExactMatches {
            by_name: Vec::with_capacity(count),
            by_details: Vec::with_capacity(count),
        };
        for item in 0..count {
            let is_skipped = skips_long_details && self.details.get(item).len() >= LONG_DETAILS;
            if name_has_all[item] {
                matches.by_name.push(item);
            } else if item_has_all[item] && !is_skipped {
                matches.by_details.push(item);
            }
        }
        matches
    }

    fn details_containing(&self, word: &str) -> Vec<bool> {
        let mut found = self.details.containing(word);
        let in_shared = self.shared_details.containing(word);
        for &(item, shared) in &self.links {
            found[item] |= in_shared[shared];
        }
        found
    }

    /// The names that have the words whole, then those that contain them, then the details, then the loose matches.
    fn best_first(&self, words: &[String], exact: ExactMatches, adds_loose: bool) -> Vec<usize> {
        if words.is_empty() {
            return exact.by_name;
        }
        // The matcher gives no score for some letters, such as ø, even where the name has them.
        let mut found = self.by_score(words, &exact.by_name, Some(0));
        found.extend(exact.by_details);
        if adds_loose {
            let mut is_found = vec![false; self.names.len()];
            for &item in &found {
                is_found[item] = true;
            }
            let others: Vec<usize> = (0..self.names.len()).filter(|item| !is_found[*item]).collect();
            found.extend(self.by_score(words, &others, None));
        }
        let has_whole_words = self.names_with_whole_words(words);
        let (mut ranked, others): (Vec<usize>, Vec<usize>) = found.iter().partition(|item| has_whole_words[**item]);
        ranked.extend(others);
        ranked
    }

    fn names_with_whole_words(&self, words: &[String]) -> Vec<bool> {
        let mut has_all = vec![true; self.names.len()];
        for word in words {
            let in_name = self.spaced_names.containing(&format!(" {word} "));
            for (has_all, has_word) in has_all.iter_mut().zip(in_name) {
                *has_all &= has_word;
            }
        }
        has_all
    }

    /// The items, best first. One whose name the matcher rejects gets `fallback_score`, or is left out.
    fn by_score(&self, words: &[String], items: &[usize], fallback_score: Option<u32>) -> Vec<usize> {
        let mut needles = Vec::new();
        for word in words {
            needles.push(Utf32String::from(word.chars().take(LONGEST_WORD).collect::<String>()));
        }
        let mut matcher = self.matcher.borrow_mut();
        matcher.config.prefer_prefix = true;
        let mut buffer = Vec::new();
        let mut ranked = Vec::with_capacity(items.len());
        for &item in items {
            // The library's own test for ASCII takes longer than the match.
            let name = match self.name(item) {
                ascii if ascii.is_ascii() => Utf32Str::Ascii(ascii.as_bytes()),
                other => Utf32Str::new(other, &mut buffer),
            };
            let scores = needles
                .iter()
                .map(|needle| matcher.fuzzy_match(name, needle.slice(..)).map(u32::from));
            if let Some(score) = scores.sum::<Option<u32>>().or(fallback_score) {
                ranked.push((Reverse(score), name.len(), item));
            }
        }
        // Of equal matches the shorter is the closer: `1` finds "1" before "10".
        ranked.sort_by_key(|(score, length, _)| (*score, *length));
        ranked.into_iter().map(|(.., item)| item).collect()
    }
}

/// `enemies` for `enemy`, and the other way round. Any other plural has its singular in it.
fn other_number(word: &str) -> Option<String> {
    match (word.strip_suffix('y'), word.strip_suffix("ies")) {
        (Some(stem), _) if stem.len() > 2 => Some(format!("{stem}ies")),
        (_, Some(stem)) if stem.len() > 2 => Some(format!("{stem}y")),
        _ => None,
    }
}

fn add_all(found: &mut [bool], more: Vec<bool>) {
    for (found, more) in found.iter_mut().zip(more) {
        *found |= more;
    }
}

fn words_of(text: &str) -> Vec<String> {
    fold(text)
        .split_whitespace()
        .take(MOST_WORDS)
        .map(String::from)
        .collect()
}
