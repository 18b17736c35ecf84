//! Text as words and numbers. Punctuation only separates them, so `r2` and `radius: 2` are alike.

use std::ops::Range;

use crate::model::text::fold;
use crate::notation::unique::Piece;
use crate::notation::unique::template::singular;

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// In lower case and the singular.
    Word(String),
    Number {
        number: i64,
        is_signed: bool,
    },
    /// Digits that are no whole number, or too many.
    Garbled,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
}

/// Pages and word processors put the last two in place of a hyphen.
const SIGNS: [char; 4] = ['+', '-', '−', '–'];

fn is_letter(c: char) -> bool {
    c.is_alphabetic() || unicode_normalization::char::is_combining_mark(c)
}

fn length_of(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|c| !belongs(c)).unwrap_or(text.len())
}

/// The number that the text starts with, and its length.
fn leading_number(text: &str) -> Option<(Kind, usize)> {
    let unsigned = text.strip_prefix(SIGNS).unwrap_or(text);
    let digits = length_of(unsigned, |c| c.is_ascii_digit());
    if digits == 0 {
        return None;
    }
    let after_point = unsigned[digits..].strip_prefix('.').unwrap_or_default();
    let decimals = &after_point[..length_of(after_point, |c| c.is_ascii_digit())];
    let sign = text.len() - unsigned.len();
    let length = sign + digits + if decimals.is_empty() { 0 } else { 1 + decimals.len() };
    let is_whole = decimals.bytes().all(|digit| digit == b'0');
    let kind = match unsigned[..digits].parse::<i64>() {
        Ok(number) if is_whole => Kind::Number {
            number: if sign == 0 || text.starts_with('+') {
                number
            } else {
                -number
            },
            is_signed: sign > 0,
        },
        _ => Kind::Garbled,
    };
    Some((kind, length))
}

fn spelt_number(text: &str) -> Option<Kind> {
    const NUMBERS: [&str; 10] = [
        "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine",
    ];
    let (number, _) = (0..).zip(NUMBERS).find(|(_, name)| name.eq_ignore_ascii_case(text))?;
    Some(Kind::Number {
        number,
        is_signed: false,
    })
}

fn word(text: &str) -> Kind {
    let folded = fold(text);
    // The singular of a lone `s` would be nothing.
    Kind::Word(if folded.len() > 1 { singular(&folded) } else { folded })
}

pub fn split(piece: Piece) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(first) = piece.text[at..].chars().next() {
        let rest = &piece.text[at..];
        let (kind, length) = if let Some(number) = leading_number(rest) {
            number
        } else if first == '×' {
            (word("x"), first.len_utf8())
        } else if is_letter(first) {
            let length = length_of(rest, is_letter);
            (
                spelt_number(&rest[..length]).unwrap_or_else(|| word(&rest[..length])),
                length,
            )
        } else if first.is_numeric() {
            (Kind::Garbled, first.len_utf8())
        } else {
            at += first.len_utf8();
            continue;
        };
        tokens.push(Token {
            kind,
            span: piece.at + at..piece.at + at + length,
        });
        at += length;
    }
    tokens
}
