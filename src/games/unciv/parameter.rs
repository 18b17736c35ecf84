//! Judging one parameter's value against its type.

use super::code;
use super::judge::{Judge, NO_LISTS, Ruling};
use super::types::{self, Legal, STATS};
use crate::model::text::{a, did_you_mean, join, quote};
use crate::notation::unique::filter::Filter;
use crate::notation::unique::{Piece, syntax};

/// For a type that is written rather than chosen: whether the text is one, and what one looks like.
pub fn written(kind: &str, text: &str) -> Option<(bool, &'static str)> {
    let whole = text.parse::<i32>().ok();
    let is_stat = |part: &str| {
        part.split_once(' ')
            .is_some_and(|(n, stat)| n.starts_with(['+', '-']) && is_decimal(n) && STATS.contains(&stat))
    };
    Some(match kind {
        "amount" | "relativeAmount" => (whole.is_some(), "an amount: a whole number, such as +25"),
        "positiveAmount" => (whole > Some(0), "an amount of 1 or more"),
        "nonNegativeAmount" => (whole >= Some(0), "an amount of 0 or more"),
        "fraction" => (is_decimal(text), "a number, such as 0.5"),
        "stats" => (
            text.split(", ").all(is_stat),
            "a list of signed stats, such as +2 Food, -1 Gold",
        ),
        _ => return None,
    })
}

fn is_decimal(text: &str) -> bool {
    text.parse::<f32>().is_ok_and(f32::is_finite)
}

fn has_nested_braces(filter: &Filter, inside: bool) -> bool {
    match filter {
        Filter::Word(_) => false,
        Filter::Not(inner) => has_nested_braces(inner, inside),
        Filter::All(parts) => inside || parts.iter().any(|part| has_nested_braces(part, true)),
    }
}

impl Judge<'_> {
    /// A slash in `kinds` is a choice of types.
    pub fn parameter(self, kinds: &str, value: Piece, ruling: &mut Ruling) {
        let forms: Vec<_> = kinds.split('/').filter_map(|kind| written(kind, value.text)).collect();
        if forms.iter().any(|(fits, _)| *fits) || (kinds == "countable" && value.text.parse::<i32>().is_ok()) {
            return;
        }
        let legal = Legal::new(kinds, self.docs, self.names);
        if legal.has(value.text) {
            return;
        }
        if kinds
            .split('/')
            .any(|kind| !types::is_made_of_words(kind) && written(kind, "").is_none())
        {
            ruling.unchecked = true;
        } else if let Some((_, form)) = forms.first() {
            ruling.add(
                value.span(),
                code::BAD_PARAMETER.says(format!("{} is not {form}.", quote(value.text))),
            );
        } else if types::takes_negation(kinds) {
            self.filter(kinds, &legal, value, ruling);
        } else {
            self.word(kinds, &legal, value, ruling);
        }
    }

    fn filter(self, kinds: &str, legal: &Legal, value: Piece, ruling: &mut Ruling) {
        let mut refuse = |span, message: String| ruling.add(span, code::BAD_FILTER.says(message));
        match Filter::parse(value) {
            Err(mistake) => refuse(mistake.span, mistake.message),
            Ok(_) if value.text.contains('{') && !types::takes_braces(kinds) => {
                refuse(
                    value.span(),
                    format!("{{A}} {{B}} is not read in {}; give one value.", a(kinds)),
                );
            }
            Ok(filter) if has_nested_braces(&filter, false) => {
                refuse(
                    value.span(),
                    "One {A} {B} cannot stand inside another, even with non-[…] between.".into(),
                );
            }
            Ok(filter) => filter
                .words()
                .into_iter()
                .for_each(|word| self.word(kinds, legal, word, ruling)),
        }
    }

    /// True if the word is one of the type's values that have parameters of their own, which are then judged.
    fn pattern(self, legal: &Legal, word: Piece, ruling: &mut Ruling) -> bool {
        let Ok(syntax::Unique { main, .. }) = syntax::parse(word.text) else {
            return false;
        };
        let Some(pattern) = legal.patterns.iter().find(|own| own.identity == main.identity) else {
            return false;
        };
        for (kinds, value) in pattern.types.iter().zip(main.parameters) {
            self.parameter(
                kinds,
                Piece {
                    at: word.at + value.at,
                    ..value
                },
                ruling,
            );
        }
        true
    }

    fn word(self, kinds: &str, legal: &Legal, word: Piece, ruling: &mut Ruling) {
        if legal.has(word.text) || self.pattern(legal, word, ruling) {
            return;
        }
        let known = || legal.words().map(|(word, _)| word);
        let is_list = |between| word.text.split(between).all(|part: &str| legal.has(part.trim()));
        // A base ruleset may leave these files out, and the game then uses its own.
        let built_in = matches!(kinds, "speed" | "difficulty" | "victoryType") && known().next().is_none();
        let finding = if [",", " or ", "/", "|"].into_iter().any(is_list) {
            code::NO_LISTS.says(NO_LISTS)
        } else if kinds == "countable"
            || built_in
            || (legal.open && !self.names.complete)
            || (!legal.open && self.lacks_words(kinds))
        {
            return ruling.unchecked = true;
        } else if legal.open {
            let hint = if self.sparing(ruling).suggests {
                did_you_mean(word.text, known())
            } else {
                String::new()
            };
            code::UNKNOWN_NAME.says(format!(
                "{} is unknown in this ruleset as {}.{hint}",
                quote(word.text),
                a(kinds)
            ))
        } else {
            code::BAD_PARAMETER.says(format!("{} is not one of {}.", quote(word.text), join(known(), "or")))
        };
        ruling.add(word.span(), finding);
    }

    /// Whether these docs fail to list a fixed type's values.
    fn lacks_words(self, kinds: &str) -> bool {
        kinds != "stat" && kinds.split('/').all(|kind| self.docs.constants(kind).is_empty())
    }
}
