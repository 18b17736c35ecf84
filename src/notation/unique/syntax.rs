//! A line as a main clause and its modifiers.

use std::ops::Range;

use super::{Mistake, Piece, closing};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clause<'a> {
    /// The text with its parameters emptied, as in `[]% Strength`. It decides which template is meant.
    pub identity: String,
    /// The outermost `[…]` groups, without their brackets.
    pub parameters: Vec<Piece<'a>>,
    /// A modifier's span takes in its angle brackets.
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Unique<'a> {
    pub main: Clause<'a>,
    pub modifiers: Vec<Clause<'a>>,
    /// Main text that comes after a modifier. It counts towards the identity, but modifiers belong last.
    pub stray: Option<Range<usize>>,
}

/// Adds text to `clause` from `start` up to an angle bracket outside any parameter, and returns where it stopped.
fn read<'a>(line: Piece<'a>, start: usize, clause: &mut Clause<'a>) -> Result<usize, Mistake> {
    let mut at = start;
    loop {
        let next = line.text[at..]
            .find(['[', ']', '<', '>'])
            .map_or(line.text.len(), |n| at + n);
        clause.identity += &line.text[at..next];
        match line.text.as_bytes().get(next) {
            Some(b'[') => {
                at = closing(line, next, b']')? + 1;
                clause.parameters.push(line.slice(next + 1..at - 1));
                clause.identity += "[]";
            }
            Some(b']') => return Err(Mistake::new(next..next + 1, "This ] closes nothing.")),
            _ => return Ok(next),
        }
    }
}

pub fn parse(text: &str) -> Result<Unique<'_>, Mistake> {
    let line = Piece::whole(text);
    let mut unique = Unique {
        main: Clause::default(),
        modifiers: Vec::new(),
        stray: None,
    };
    let mut at = 0;
    loop {
        let open = read(line, at, &mut unique.main)?;
        let words = line.slice(at..open).trim();
        if at == 0 {
            unique.main.span = words.span();
        } else if !words.text.is_empty() {
            unique.stray.get_or_insert(words.span());
        }
        unique.main.identity.truncate(unique.main.identity.trim_end().len());
        match text.as_bytes().get(open) {
            None => break,
            Some(b'>') => return Err(Mistake::new(open..open + 1, "This > closes nothing.")),
            Some(_) => {}
        }
        let mut modifier = Clause::default();
        let close = read(line, open + 1, &mut modifier)?;
        if text.as_bytes().get(close) != Some(&b'>') {
            return Err(Mistake::new(
                line.slice(open..close).trim().span(),
                "This < is not closed; add >.",
            ));
        }
        at = close + 1;
        unique.modifiers.push(Clause {
            span: open..at,
            ..modifier
        });
    }
    unique.main.identity = unique.main.identity.trim_start().to_owned();
    Ok(unique)
}
