//! A line as a main clause and its modifiers.

use std::iter;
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

impl<'a> Unique<'a> {
    /// The main clause, then each modifier.
    pub fn clauses(&self) -> impl Iterator<Item = &Clause<'a>> {
        iter::once(&self.main).chain(&self.modifiers)
    }
}

pub fn parse(text: &str) -> Result<Unique<'_>, Mistake> {
    let line = Piece::whole(text);
    let mut main = Clause::default();
    let mut modifiers = Vec::new();
    let mut stray = None;

    let mut at = read_main_text(line, 0, &mut main)?;
    main.span = line.slice(0..at).trim().span();
    while at < text.len() {
        let modifier = read_modifier(line, at)?;
        let modifier_end = modifier.span.end;
        modifiers.push(modifier);

        at = read_main_text(line, modifier_end, &mut main)?;
        let following = line.slice(modifier_end..at).trim();
        if stray.is_none() && !following.text.is_empty() {
            stray = Some(following.span());
        }
    }
    main.identity = main.identity.trim_start().to_owned();
    Ok(Unique { main, modifiers, stray })
}

/// Reads up to the next modifier or the end of the line, and returns where that is.
fn read_main_text<'a>(line: Piece<'a>, start: usize, main: &mut Clause<'a>) -> Result<usize, Mistake> {
    let end = read_to_angle_bracket(line, start, main)?;
    if line.text[end..].starts_with('>') {
        return Err(Mistake::new(end..end + 1, "This > closes nothing."));
    }
    // The space before a modifier is no part of the identity.
    main.identity.truncate(main.identity.trim_end().len());
    Ok(end)
}

/// Reads the modifier whose `<` is at `open`.
fn read_modifier(line: Piece<'_>, open: usize) -> Result<Clause<'_>, Mistake> {
    let mut modifier = Clause::default();
    let close = read_to_angle_bracket(line, open + 1, &mut modifier)?;
    if !line.text[close..].starts_with('>') {
        let unclosed = line.slice(open..close).trim();
        return Err(Mistake::new(unclosed.span(), "This < is not closed; add >."));
    }
    modifier.span = open..close + 1;
    Ok(modifier)
}

/// Adds text to `clause` from `start` up to an angle bracket outside any parameter, and returns where it stopped.
fn read_to_angle_bracket<'a>(line: Piece<'a>, start: usize, clause: &mut Clause<'a>) -> Result<usize, Mistake> {
    let mut at = start;
    loop {
        let sign = match line.text[at..].find(['[', ']', '<', '>']) {
            Some(offset) => at + offset,
            None => line.text.len(),
        };
        clause.identity += &line.text[at..sign];
        match line.text.as_bytes().get(sign) {
            Some(b'[') => {
                let close = closing(line, sign, b']')?;
                clause.parameters.push(line.slice(sign + 1..close));
                clause.identity += "[]";
                at = close + 1;
            }
            Some(b']') => return Err(Mistake::new(sign..sign + 1, "This ] closes nothing.")),
            _ => return Ok(sign),
        }
    }
}
