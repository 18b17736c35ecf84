//! The grammar of uniques: one line of text with `[parameters]`, `<modifiers>` and `{a} {b}` filters.
//! It knows no game; templates and parameter types come from a ruleset or from Unciv's docs.

pub mod filter;
pub mod syntax;
pub mod template;

#[cfg(test)]
mod tests;

use std::ops::Range;

/// How deep brackets and braces may nest.
pub const MAX_DEPTH: usize = 32;

/// A part of a line, with the byte offset at which it starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece<'a> {
    pub text: &'a str,
    pub at: usize,
}

impl<'a> Piece<'a> {
    pub fn whole(text: &'a str) -> Self {
        Piece { text, at: 0 }
    }

    pub fn span(&self) -> Range<usize> {
        self.at..self.at + self.text.len()
    }

    fn slice(&self, range: Range<usize>) -> Piece<'a> {
        Piece {
            at: self.at + range.start,
            text: &self.text[range],
        }
    }

    pub fn trim(&self) -> Piece<'a> {
        let start = self.text.len() - self.text.trim_start().len();
        self.slice(start..start + self.text.trim().len())
    }
}

/// What is wrong with a line, and the bytes to underline.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    pub span: Range<usize>,
    pub message: String,
}

impl Mistake {
    pub fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Mistake {
            span,
            message: message.into(),
        }
    }
}

/// The index of the `close` that matches the opening sign at `start`.
fn closing(piece: Piece, start: usize, close: u8) -> Result<usize, Mistake> {
    let bytes = piece.text.as_bytes();
    let open = bytes[start];
    let mut depth = 0;
    for (index, &byte) in bytes.iter().enumerate().skip(start) {
        if byte == open {
            depth += 1;
            if depth > MAX_DEPTH {
                return Err(too_deep(piece.slice(index..index + 1)));
            }
        } else if byte == close {
            depth -= 1;
            if depth == 0 {
                return Ok(index);
            }
        }
    }
    let message = format!("This {} is not closed; add {}.", char::from(open), char::from(close));
    Err(Mistake::new(piece.slice(start..bytes.len()).span(), message))
}

fn too_deep(piece: Piece) -> Mistake {
    let message = format!("This is nested more than {MAX_DEPTH} levels deep.");
    Mistake::new(piece.span(), message)
}
