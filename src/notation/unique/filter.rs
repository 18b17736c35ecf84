//! Filters: a word, `{A} {B}` for all of them, and `non-[A]`. There is no "or".

use std::fmt;

use super::{MAX_DEPTH, Mistake, Piece, closing, too_deep};

const NOT: &str = "non-[";
/// The index of the bracket in `NOT`.
const NOT_BRACKET: usize = NOT.len() - 1;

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
        if depth > MAX_DEPTH {
            return Err(too_deep(piece));
        }
        if piece.text.starts_with(NOT) {
            let close = closing(piece, NOT_BRACKET, b']')?;
            if close + 1 == piece.text.len() {
                let inner = Filter::nested(piece.slice(NOT.len()..close), depth + 1)?;
                return Ok(Filter::Not(Box::new(inner)));
            }
        }
        if piece.text.contains(['{', '}']) {
            return Filter::braced_parts(piece, depth);
        }
        Ok(Filter::Word(piece))
    }

    /// Reads `{A} {B}`, which must be all of the piece.
    fn braced_parts(piece: Piece<'a>, depth: usize) -> Result<Self, Mistake> {
        if !piece.text.starts_with('{') {
            return Err(outside_braces(piece));
        }
        let mut parts = Vec::new();
        let mut open = 0;
        loop {
            let close = closing(piece, open, b'}')?;
            parts.push(Filter::nested(piece.slice(open + 1..close), depth + 1)?);
            let rest = piece.slice(close + 1..piece.text.len());
            if rest.text.is_empty() {
                return Ok(Filter::All(parts));
            }
            if !rest.text.starts_with(" {") {
                return Err(outside_braces(rest));
            }
            open = close + "} ".len();
        }
    }

    /// The filter that a search's text starts with, if it does, and its length.
    pub fn leading(piece: Piece<'a>) -> Option<Result<(Self, usize), Mistake>> {
        let start = piece.text.get(..NOT.len());
        if start.is_some_and(|start| start.eq_ignore_ascii_case(NOT)) {
            let enclosed = Filter::enclosed(piece, NOT_BRACKET, b']');
            Some(enclosed.map(|(inner, length)| (Filter::Not(Box::new(inner)), length)))
        } else if piece.text.starts_with('{') {
            Some(Filter::enclosed(piece, 0, b'}'))
        } else {
            None
        }
    }

    /// The filter between the sign at `open` and its match, and the index after that match.
    fn enclosed(piece: Piece<'a>, open: usize, closing_sign: u8) -> Result<(Self, usize), Mistake> {
        let close = closing(piece, open, closing_sign)?;
        let inner = Filter::nested(piece.slice(open + 1..close).trim(), 1)?;
        Ok((inner, close + 1))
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

fn outside_braces(piece: Piece) -> Mistake {
    let message = "Write {A} {B}: one space between the braces, and nothing outside them.";
    Mistake::new(piece.span(), message)
}

impl fmt::Display for Filter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Filter::Word(word) => f.write_str(word.text),
            Filter::All(parts) => {
                let braced: Vec<String> = parts.iter().map(|part| format!("{{{part}}}")).collect();
                f.write_str(&braced.join(" "))
            }
            Filter::Not(inner) => write!(f, "{NOT}{inner}]"),
        }
    }
}
