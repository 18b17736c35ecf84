//! Which known word a wrong one may be a misspelling of. A guess that would mean something else is worse than none.

use crate::model::text::nearest_within;

/// The same but for letter case and spacing.
pub fn is_alike(one: &str, other: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars()
            .filter(|c| !c.is_whitespace())
            .map(|c| c.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}

/// `Shock II` and `Shock III` are two promotions, not two spellings.
fn without_rank(name: &str) -> &str {
    match name.rsplit_once(' ') {
        Some((stem, rank)) if rank.chars().all(|c| c.is_ascii_digit() || "IVX".contains(c)) => stem,
        _ => name,
    }
}

/// People rarely miss a first letter, and names that differ in it are others: `Light` and `Flight`.
pub fn meant_name<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let initial = |text: &str| text.trim_start().chars().next().map(|c| c.to_ascii_lowercase());
    let is_another_rank = |name: &str| name != word && without_rank(name) == without_rank(word);
    let candidates = known
        .into_iter()
        .filter(|name| initial(name) == initial(word) && !is_another_rank(name));
    nearest_within(if word.len() < 10 { 1 } else { 2 }, word, candidates)
}

/// A template with another number of parameters would drop a value, or need one.
pub fn meant_identity<'a>(identity: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let parameters = |text: &str| text.matches("[]").count();
    let count = parameters(identity);
    let is_near = |other: &&str| other.len().abs_diff(identity.len()) <= 3 && parameters(other) == count;
    let most_edits = (identity.len() / 4).clamp(1, 3);
    nearest_within(most_edits, identity, known.into_iter().filter(is_near))
}

/// The doubt about a corrected spelling.
pub fn doubt_unless(is_sure: bool) -> Option<String> {
    (!is_sure).then(|| "it is only the nearest spelling".to_owned())
}
