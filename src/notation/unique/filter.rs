//! Filters: a word, `{A} {B}` for all of them, and `non-[A]`. There is no "or".

use std::fmt;

use super::{MAX_DEPTH, Mistake, Piece, closing, too_deep};

const NOT: &str = "non-[";

#[derive(Clone, Debug, PartialEq)]
pub enum Filter<'a> {
    Word(Piece<'a>),
    All(Vec<Filter<'a>>),
    Not(Box<Filter<'a>>),
}

impl<'a> Filter<'a> {
    pub fn parse(piece: Piece<'a>) -> Result<Self, Mistake> {
        Filter::nested(piece, 0)
    }

    fn nested(piece: Piece<'a>, depth: usize) -> Result<Self, Mistake> {
        let text = piece.text;
        if depth > MAX_DEPTH {
            return Err(too_deep(piece));
        }
        if text.starts_with(NOT) && closing(piece, NOT.len() - 1, b']')? + 1 == text.len() {
            return Ok(Filter::Not(Box::new(Filter::nested(
                piece.slice(NOT.len()..text.len() - 1),
                depth + 1,
            )?)));
        }
        if !text.contains(['{', '}']) {
            return Ok(Filter::Word(piece));
        }
        let (mut parts, mut at) = (Vec::new(), 0);
        while text[at..].starts_with('{') {
            let close = closing(piece, at, b'}')?;
            parts.push(Filter::nested(piece.slice(at + 1..close), depth + 1)?);
            if close + 1 == text.len() {
                return Ok(Filter::All(parts));
            }
            at = close + 1 + usize::from(text[close + 1..].starts_with(" {"));
            if at == close + 1 {
                break;
            }
        }
        Err(Mistake::new(
            piece.slice(at..text.len()).span(),
            "Write {A} {B}: one space between the braces, and nothing outside them.",
        ))
    }

    /// The filter that a search's text starts with, if it does, and its length.
    pub fn leading(piece: Piece<'a>) -> Option<Result<(Self, usize), Mistake>> {
        let negated = piece
            .text
            .get(..NOT.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(NOT));
        let (open, close) = if negated {
            (NOT.len() - 1, b']')
        } else {
            piece.text.starts_with('{').then_some((0, b'}'))?
        };
        Some(closing(piece, open, close).and_then(|end| {
            let inner = Filter::nested(piece.slice(open + 1..end).trim(), 1)?;
            Ok((if negated { Filter::Not(Box::new(inner)) } else { inner }, end + 1))
        }))
    }

    pub fn matches(&self, has: &impl Fn(&str) -> bool) -> bool {
        match self {
            Filter::Word(word) => has(word.text),
            Filter::All(parts) => parts.iter().all(|part| part.matches(has)),
            Filter::Not(inner) => !inner.matches(has),
        }
    }

    pub fn words(&self) -> Vec<Piece<'a>> {
        match self {
            Filter::Word(word) => vec![*word],
            Filter::All(parts) => parts.iter().flat_map(Filter::words).collect(),
            Filter::Not(inner) => inner.words(),
        }
    }
}

impl fmt::Display for Filter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Filter::Word(word) => f.write_str(word.text),
            Filter::All(parts) => f.write_str(
                &parts
                    .iter()
                    .map(|part| format!("{{{part}}}"))
                    .collect::<Vec<_>>()
                    .join(" "),
            ),
            Filter::Not(inner) => write!(f, "{NOT}{inner}]"),
        }
    }
}
