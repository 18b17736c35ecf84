//! What each run of words means: a buff, a target, or a number of something.

use std::ops::Range;

use super::tokens::{self, Kind, Token};
use crate::model::text::{did_you_mean, join, quote};
use crate::model::{Field, GrantField, Ruleset};
use crate::notation::unique::{Mistake, Piece};

/// Words that only join the others.
const FILLERS: &[&str] = &[
    "grant", "give", "get", "gain", "on", "to", "for", "with", "within", "by", "of", "at", "in", "and", "the", "all",
    "alway",
];

/// The words that say what a number counts.
struct Measure {
    field: Field,
    before: &'static [&'static str],
    after: &'static [&'static str],
    /// After a number that a word before it has already claimed.
    also_after: &'static [&'static str],
}

const fn measure(field: Field, before: &'static [&'static str], after: &'static [&'static str]) -> Measure {
    Measure {
        field,
        before,
        after,
        also_after: &[],
    }
}

/// In the singular, as `tokens::word` makes them.
const MEASURES: &[Measure] = &[
    measure(
        Field::Grant(0, GrantField::Radius),
        &["radiu", "r", "range", "reach"],
        &["hex", "radiu"],
    ),
    measure(Field::Grant(0, GrantField::Duration), &["duration"], &["turn", "t"]),
    measure(Field::Grant(0, GrantField::Charges), &["charge", "x"], &["charge", "x"]),
    measure(Field::Grant(0, GrantField::Value), &["value"], &[]),
    measure(Field::BpCost, &["bp"], &["bp"]),
    Measure {
        also_after: &["turn", "t"],
        ..measure(Field::Cooldown, &["cooldown", "cd"], &["cooldown", "cd"])
    },
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning<'r> {
    Buff(&'r str),
    Target(&'r str),
    /// `None` for "no charges" and the like.
    Number(Field, Option<i64>),
}

pub struct Phrase<'r> {
    pub meaning: Meaning<'r>,
    pub span: Range<usize>,
    pub follows_and: bool,
}

/// A ruleset's names.
pub struct Vocabulary<'r> {
    pub rules: &'r Ruleset,
    /// The longest first.
    names: Vec<(Vec<Kind>, Meaning<'r>)>,
}

fn kinds(text: &str) -> Vec<Kind> {
    let tokens = tokens::split(Piece::whole(text));
    tokens.into_iter().map(|token| token.kind).collect()
}

fn is_among(token: Option<&Token>, words: &[&str]) -> bool {
    matches!(token.map(|token| &token.kind), Some(Kind::Word(word)) if words.contains(&word.as_str()))
}

fn number_in(token: Option<&Token>) -> Option<i64> {
    match token?.kind {
        Kind::Number { number, .. } => Some(number),
        Kind::Word(_) | Kind::Garbled => None,
    }
}

/// Whether the reader has a use of its own for the word.
fn is_reserved(word: &str) -> bool {
    let counts_something = |measure: &Measure| measure.before.contains(&word) || measure.after.contains(&word);
    FILLERS.contains(&word) || MEASURES.iter().any(counts_something)
}

/// The number that the tokens start with, and how many of them it takes.
fn leading_measure(tokens: &[Token]) -> Option<(Meaning<'static>, usize)> {
    let [first, second, third] = [0, 1, 2].map(|index| tokens.get(index));
    for measure in MEASURES {
        let counted = |number| Meaning::Number(measure.field, number);
        if let Some(number) = number_in(first)
            && is_among(second, measure.after)
        {
            return Some((counted(Some(number)), 2));
        }
        if let Some(number) = number_in(second)
            && is_among(first, measure.before)
        {
            let has_unit = is_among(third, measure.after) || is_among(third, measure.also_after);
            return Some((counted(Some(number)), 2 + usize::from(has_unit)));
        }
        let says_none = (is_among(first, &["no"]) && is_among(second, measure.before))
            || (is_among(first, measure.before) && is_among(second, &["none"]));
        if says_none {
            return Some((counted(None), 2));
        }
    }
    match first?.kind {
        Kind::Number {
            number,
            is_signed: true,
        } => Some((Meaning::Number(Field::Grant(0, GrantField::Value), Some(number)), 1)),
        _ => None,
    }
}

impl<'r> Vocabulary<'r> {
    pub fn of(rules: &'r Ruleset) -> Self {
        let mut names = Vec::new();
        // Ids come first: one buff's name may be spelt like another's id.
        names.extend(
            rules
                .buffs
                .iter()
                .map(|buff| (kinds(&buff.id), Meaning::Buff(&buff.id))),
        );
        names.extend(
            rules
                .buffs
                .iter()
                .map(|buff| (kinds(&buff.name), Meaning::Buff(&buff.id))),
        );
        for target in &rules.targets {
            names.push((kinds(&target.id), Meaning::Target(&target.id)));
            names.push((kinds(&target.name), Meaning::Target(&target.id)));
        }
        names.retain(|(words, _)| !words.is_empty());
        names.sort_by_key(|(words, _)| std::cmp::Reverse(words.len()));
        Vocabulary { rules, names }
    }

    /// The whole name that the tokens start with, and how many of them it takes.
    fn leading_name(&self, tokens: &[Token]) -> Option<(Meaning<'r>, usize)> {
        let is_next = |words: &[Kind]| tokens.iter().map(|token| &token.kind).take(words.len()).eq(words);
        let (words, meaning) = self.names.iter().find(|(words, _)| is_next(words))?;
        Some((*meaning, words.len()))
    }

    /// The one buff that has this word in its name.
    fn owner_of(&self, token: &Token) -> Option<Meaning<'r>> {
        if !matches!(&token.kind, Kind::Word(word) if !is_reserved(word)) {
            return None;
        }
        let mut owners = self.names.iter().filter(|(words, _)| words.contains(&token.kind));
        let (_, owner) = owners.next()?;
        let is_the_only_one = owners.all(|(_, other)| other == owner);
        (is_the_only_one && matches!(owner, Meaning::Buff(_))).then_some(*owner)
    }

    fn leading_phrase(&self, tokens: &[Token]) -> Option<(Meaning<'r>, usize)> {
        self.leading_name(tokens)
            .or_else(|| leading_measure(tokens))
            .or_else(|| Some((self.owner_of(tokens.first()?)?, 1)))
    }

    fn not_understood(&self, part: Piece, token: &Token) -> Mistake {
        let typed = &part.text[token.span.start - part.at..token.span.end - part.at];
        let message = match &token.kind {
            Kind::Garbled => format!("{} is not a whole number.", quote(typed)),
            Kind::Number { number, .. } => {
                format!("{number} of what? Write {number}t for turns, r{number} for hexes or x{number} for charges.")
            }
            Kind::Word(word) if is_reserved(word) => format!("{} needs a number.", quote(typed)),
            Kind::Word(_) => {
                let buffs = self.rules.buffs.iter().flat_map(|buff| buff.label().split(' '));
                let targets = self.rules.targets.iter().map(|target| target.label());
                let hint = did_you_mean(
                    typed,
                    buffs.chain(targets).chain(["turns", "hexes", "charges", "radius"]),
                );
                let targets = join(self.rules.targets.iter().map(|target| target.label()), "or");
                let help = if hint.is_empty() {
                    format!(" Write a buff, {targets}, and numbers such as r2, 2t or x2.")
                } else {
                    hint
                };
                format!("{} is not a word that Kitsmith reads.{help}", quote(typed))
            }
        };
        Mistake::new(token.span.clone(), message)
    }

    pub fn phrases(&self, part: Piece) -> Result<Vec<Phrase<'r>>, Mistake> {
        let tokens = tokens::split(part);
        let mut phrases = Vec::new();
        let mut follows_and = false;
        let mut rest = tokens.as_slice();
        while let Some(first) = rest.first() {
            match self.leading_phrase(rest) {
                Some((meaning, length)) => {
                    let span = first.span.start..rest[length - 1].span.end;
                    phrases.push(Phrase {
                        meaning,
                        span,
                        follows_and,
                    });
                    follows_and = false;
                    rest = &rest[length..];
                }
                None if is_among(Some(first), FILLERS) => {
                    follows_and |= is_among(Some(first), &["and"]);
                    rest = &rest[1..];
                }
                None => return Err(self.not_understood(part, first)),
            }
        }
        Ok(phrases)
    }

    /// Whether the text names a buff, and has a target, a number or another buff besides.
    pub fn starts_a_grant(&self, text: &str) -> bool {
        let tokens = tokens::split(Piece::whole(text));
        let mut buffs = Vec::new();
        let mut says_more = false;
        let mut rest = tokens.as_slice();
        while let Some(first) = rest.first() {
            let phrase = self.leading_phrase(rest);
            match phrase {
                Some((Meaning::Buff(buff), _)) => buffs.push(buff),
                Some(_) => says_more = true,
                None => says_more |= !matches!(first.kind, Kind::Word(_)),
            }
            rest = &rest[phrase.map_or(1, |(_, length)| length)..];
        }
        buffs.dedup();
        buffs.len() > 1 || (buffs.len() == 1 && (says_more || text.contains(';')))
    }
}
