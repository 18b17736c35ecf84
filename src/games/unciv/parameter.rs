//! Judging one parameter's value against its type. A slash in `kinds` is a choice of types.

use super::code;
use super::judge::{Judge, Ruling};
use super::literal::{Literal, tidy_stats};
use super::spelling::{is_alike, meant_name};
use super::types::{self, Legal};
use super::unknown::no_lists;
use crate::model::text::{a, join, quote};
use crate::notation::unique::filter::Filter;
use crate::notation::unique::{Mistake, Piece, syntax};

/// What people put between alternatives, though the game reads none of it.
const LIST_SEPARATORS: [&str; 4] = [",", " or ", "/", "|"];

impl Judge<'_> {
    pub fn parameter(self, kinds: &str, value: Piece, ruling: &mut Ruling) {
        if Literal::among(kinds).any(|literal| literal.accepts(value.text)) {
            return;
        }
        if kinds == "countable" && Literal::Amount.accepts(value.text) {
            return;
        }
        let legal = Legal::new(kinds, self.docs, self.names);
        if legal.has(value.text) {
            return;
        }

        if !kinds.split('/').all(types::is_a_type) {
            ruling.unchecked = true;
        } else if let Some(literal) = Literal::among(kinds).next() {
            let mut message = format!("{} is not {}.", quote(value.text), literal.description());
            if literal == Literal::Stats
                && let Some(tidy) = tidy_stats(value.text)
            {
                message = format!(
                    "The game needs each stat's sign, capital and spaces as in {}.",
                    quote(&tidy)
                );
                ruling.suggest(value.span(), &tidy, true);
            } else if literal.accepts(value.text.trim()) {
                ruling.suggest(value.span(), value.text.trim(), true);
            }
            ruling.add(value.span(), code::BAD_PARAMETER.says(message));
        } else if legal.has(value.text.trim()) {
            let message = format!("With its stray space, {} matches nothing.", quote(value.text));
            ruling.add(value.span(), code::STRAY_SPACE.says(message));
            ruling.suggest(value.span(), value.text.trim(), true);
        } else if types::is_combined(kinds) {
            self.filter(kinds, &legal, value, ruling);
        } else if kinds != "countable" && (value.text.starts_with("non-[") || value.text.starts_with('{')) {
            let message = format!(
                "Neither non-[A] nor {{A}} {{B}} is read in {}; give one value.",
                a(kinds)
            );
            ruling.add(value.span(), code::BAD_FILTER.says(message));
        } else {
            self.word(kinds, &legal, value, ruling);
        }
    }

    fn filter(self, kinds: &str, legal: &Legal, value: Piece, ruling: &mut Ruling) {
        match parse_filter(value) {
            Ok(filter) => {
                if let Some(only) = lone_part(&filter) {
                    let finding = code::BAD_FILTER.says("Braces need two parts, so this matches nothing; drop them.");
                    ruling.add(value.span(), finding);
                    let braced = format!("{{{only}}}");
                    return ruling.suggest(value.span(), &value.text.replacen(&braced, &only.to_string(), 1), true);
                }
                for word in filter.words() {
                    self.word(kinds, legal, word, ruling);
                }
            }
            Err(mistake) => ruling.add(mistake.span, code::BAD_FILTER.says(mistake.message)),
        }
    }

    fn word(self, kinds: &str, legal: &Legal, word: Piece, ruling: &mut Ruling) {
        if legal.has(word.text) {
            return;
        }
        // Some values have parameters of their own, such as `pre-[era]`.
        if let Ok(parsed) = syntax::parse(word.text)
            && let Some(pattern) = legal.pattern(&parsed.main.identity)
        {
            for (inner_kinds, mut value) in pattern.types.iter().zip(parsed.main.parameters) {
                value.at += word.at;
                self.parameter(inner_kinds, value, ruling);
            }
            return;
        }
        self.unknown_word(kinds, legal, word, ruling);
    }

    fn unknown_word(self, kinds: &str, legal: &Legal, word: Piece, ruling: &mut Ruling) {
        if is_list_of_legal_words(legal, word.text) {
            ruling.add(word.span(), no_lists());
        } else if !self.knows_every_value(kinds, legal) {
            ruling.unchecked = true;
        } else if legal.open {
            let mut message = format!("{} is unknown in this ruleset as {}.", quote(word.text), a(kinds));
            if self.may_suggest(ruling)
                && let Some(meant) = meant_name(word.text, legal.words())
            {
                message += &format!(" Did you mean {}?", quote(meant));
                ruling.suggest(word.span(), meant, is_alike(meant, word.text));
            }
            ruling.add(word.span(), code::UNKNOWN_NAME.says(message));
        } else {
            let message = format!("{} is not one of {}.", quote(word.text), join(legal.words(), "or"));
            ruling.add(word.span(), code::BAD_PARAMETER.says(message));
            if let Some(meant) = meant_name(word.text, legal.words()) {
                ruling.suggest(word.span(), meant, is_alike(meant, word.text));
            }
        }
    }

    /// Whether a word that `legal` lacks is certainly wrong.
    fn knows_every_value(self, kinds: &str, legal: &Legal) -> bool {
        // A countable may be an expression.
        if kinds == "countable" {
            return false;
        }
        if legal.open {
            return self.knows_all_names;
        }
        // Apart from the stats, a fixed type's values come from the docs, which may fail to list them.
        kinds == "stat" || kinds.split('/').any(|kind| !self.docs.constants(kind).is_empty())
    }
}

fn is_list_of_legal_words(legal: &Legal, text: &str) -> bool {
    LIST_SEPARATORS
        .iter()
        .any(|separator| text.contains(separator) && text.split(separator).all(|part| legal.has(part.trim())))
}

/// The game reads less than the grammar allows: braces never nest.
fn parse_filter(value: Piece) -> Result<Filter, Mistake> {
    let filter = Filter::parse(value)?;
    if has_nested_braces(&filter) {
        let message = "One {A} {B} cannot stand inside another, even with non-[…] between.";
        return Err(Mistake::new(value.span(), message));
    }
    Ok(filter)
}

fn lone_part<'f, 'a>(filter: &'f Filter<'a>) -> Option<&'f Filter<'a>> {
    match filter {
        Filter::Not(inner) => lone_part(inner),
        Filter::All(parts) if parts.len() == 1 => parts.first(),
        Filter::Word(_) | Filter::All(_) => None,
    }
}

fn has_nested_braces(filter: &Filter) -> bool {
    match filter {
        Filter::Word(_) => false,
        Filter::Not(inner) => has_nested_braces(inner),
        Filter::All(parts) => parts.iter().any(has_braces),
    }
}

fn has_braces(filter: &Filter) -> bool {
    match filter {
        Filter::Word(_) => false,
        Filter::Not(inner) => has_braces(inner),
        Filter::All(_) => true,
    }
}
