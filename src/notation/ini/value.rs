//! An entry's value: words, quoted text, and groups in parentheses, which are structs or lists.

use super::{Collector, Span, code};
use crate::model::Finding;
use crate::model::text::shorten;

/// How deep parentheses may nest.
pub const MAX_DEPTH: usize = 32;

#[derive(Clone, Debug)]
pub struct Key<'a> {
    pub name: &'a str,
    /// A number or an enum's name, as in `Field[0]`.
    pub index: Option<&'a str>,
    pub span: Span,
}

impl<'a> Key<'a> {
    pub fn at(text: &'a str, span: Span) -> Self {
        let (whole, trimmed) = (&text[span.clone()], text[span.clone()].trim_ascii());
        let start = span.start + whole.len() - whole.trim_ascii_start().len();
        let (name, index) = trimmed
            .strip_suffix(']')
            .and_then(|rest| rest.split_once('['))
            .map_or((trimmed, None), |(name, index)| (name, Some(index.trim())));
        Key {
            name: name.trim_ascii(),
            index,
            span: start..start + trimmed.len(),
        }
    }
}

#[derive(Debug)]
pub struct Node<'a> {
    pub span: Span,
    pub shape: Shape<'a>,
}

#[derive(Debug)]
pub enum Shape<'a> {
    Bare(&'a str),
    /// What is between the quotes, as written.
    Quoted(&'a str),
    /// A struct's items have keys; a list's have none.
    Group(Vec<(Option<Key<'a>>, Node<'a>)>),
}

pub fn unescape(text: &str) -> String {
    let (mut plain, mut chars) = (String::new(), text.chars().peekable());
    while let Some(c) = chars.next() {
        match chars.next_if(|next| c == '\\' && matches!(next, '\\' | '"' | 'n' | 'r')) {
            // A continuation mark inside the quotes.
            Some('\\') if chars.peek().is_some_and(|next| matches!(next, '\r' | '\n')) => {
                while chars.next_if(|next| next.is_whitespace()).is_some() {}
            }
            Some('n') => plain.push('\n'),
            Some('r') => plain.push('\r'),
            escaped => plain.push(escaped.unwrap_or(c)),
        }
    }
    plain
}

pub fn quoted(text: &str) -> String {
    format!(
        "\"{}\"",
        text.replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace('\n', "\\n")
            .replace('\r', "\\r")
    )
}

/// A table of some bytes: looking one up is quicker than comparing it with each.
pub(super) const fn byte_set(mut bytes: &[u8]) -> [bool; 256] {
    let mut set = [false; 256];
    while let [byte, rest @ ..] = bytes {
        set[*byte as usize] = true;
        bytes = rest;
    }
    set
}

const BLANK: [bool; 256] = byte_set(b" \t\r\n\\");
const ENDS_WORD: [bool; 256] = byte_set(b" \t\r\n\\(),=\";");

pub(super) fn slashes() -> Finding {
    code::STRAY_LINE
        .says("// does not start a comment here; effect unknown.")
        .fix("Start a comment with ;")
}

struct Parser<'r, 'a> {
    collector: &'r mut Collector<'a>,
    /// The file up to the value's end.
    text: &'a str,
    at: usize,
    /// A mistake has been reported that the open parentheses would only repeat.
    gave_up: bool,
}

impl<'a> Parser<'_, 'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Moves to the first byte that `stops`, which must be at the start of a character.
    fn skip_to(&mut self, stops: impl Fn(usize) -> bool) {
        let bytes = self.text.as_bytes();
        while self.at < bytes.len() && !stops(bytes[self.at] as usize) {
            self.at += 1;
        }
    }

    /// The next byte that means something. Continuation marks and comments do not.
    fn peek(&mut self, depth: usize) -> Option<u8> {
        loop {
            let before = self.at;
            self.skip_to(|byte| !BLANK[byte]);
            match self.text.as_bytes()[self.at..] {
                [] => return None,
                [b';', ..] | [b'/', b'/', ..] => self.comment(before, depth),
                [byte, ..] => return Some(byte),
            }
        }
    }

    #[cold]
    fn comment(&mut self, before: usize, depth: usize) {
        let comment = self.at..self.rest().find('\n').map_or(self.text.len(), |n| self.at + n);
        if depth == 0 && self.rest().starts_with('/') {
            self.collector.add(&comment, slashes());
        }
        // One on a line of its own was reported when the lines were joined.
        if depth > 0 && !self.text[before..self.at].contains('\n') {
            let finding = code::COMMENT_IN_ENTRY.says("A comment inside an entry becomes part of its value.");
            self.collector.add(&comment, finding.fix("Move it above the entry."));
        }
        self.at = comment.end;
    }

    fn word(&mut self) -> Span {
        let start = self.at;
        self.skip_to(|byte| ENDS_WORD[byte]);
        start..self.at
    }

    fn quoted(&mut self) -> Node<'a> {
        let (start, mut escaped) = (self.at, false);
        let close = self.rest().bytes().skip(1).position(|byte| {
            let closes = byte == b'"' && !escaped;
            escaped = byte == b'\\' && !escaped;
            closes
        });
        let end = close.map_or(self.text.len(), |n| start + 1 + n);
        if close.is_none() {
            self.collector.add(
                &(start..end),
                code::UNBALANCED
                    .says("This quote is not closed.")
                    .fix("Add the closing \"."),
            );
            self.gave_up = true;
        }
        self.at = (end + 1).min(self.text.len());
        Node {
            span: start..self.at,
            shape: Shape::Quoted(&self.text[start + 1..end]),
        }
    }

    fn node(&mut self, depth: usize) -> Node<'a> {
        match self.peek(depth) {
            Some(b'(') => self.group(depth + 1),
            Some(b'"') => self.quoted(),
            _ => {
                let span = self.word();
                Node {
                    shape: Shape::Bare(&self.text[span.clone()]),
                    span,
                }
            }
        }
    }

    fn item(&mut self, depth: usize) -> (Option<Key<'a>>, Node<'a>) {
        let first = self.node(depth);
        if !matches!(first.shape, Shape::Bare(_)) || self.peek(depth) != Some(b'=') {
            return (None, first);
        }
        self.at += 1;
        (Some(Key::at(self.text, first.span)), self.node(depth))
    }

    fn group(&mut self, depth: usize) -> Node<'a> {
        let (start, mut items, mut comma) = (self.at, Vec::new(), None);
        self.at += 1;
        if depth > MAX_DEPTH {
            self.collector.add(
                &(start..start + 1),
                code::TOO_DEEP
                    .says(format!("Parentheses nest at most {MAX_DEPTH} deep."))
                    .fix("Look for a ( too many."),
            );
            (self.at, self.gave_up) = (self.text.len(), true);
        }
        loop {
            match self.peek(depth) {
                None if std::mem::replace(&mut self.gave_up, true) => break,
                None => {
                    self.collector.add(
                        &(start..start + 1),
                        code::UNBALANCED
                            .says("This ( is not closed; effect unknown.")
                            .fix("Add the missing )."),
                    );
                    break;
                }
                Some(b')') => {
                    self.at += 1;
                    if let Some(at) = comma.filter(|_| matches!(items.last(), Some((None, _)))) {
                        self.collector.add(
                            &(at..at + 1),
                            code::TRAILING_COMMA
                                .says("A comma that ends a list adds an empty element.")
                                .fix("Remove it."),
                        );
                    }
                    break;
                }
                Some(b',') => {
                    if comma.is_some() || items.is_empty() {
                        let finding = code::STRAY_COMMA.says("Nothing stands before this comma; effect unknown.");
                        self.collector.add(&(self.at..self.at + 1), finding.fix("Remove it."));
                    }
                    comma = Some(self.at);
                    self.at += 1;
                }
                Some(_) => {
                    let (from, item) = (self.at, self.item(depth));
                    if comma.take().is_none() && !items.is_empty() {
                        let span = item.0.as_ref().map_or(from..from + 1, |key| key.span.clone());
                        self.collector.add(
                            &span,
                            code::MISSING_COMMA
                                .says("A comma is missing before this; effect unknown.")
                                .fix("Add it, or put text with spaces in quotes."),
                        );
                    }
                    items.push(item);
                }
            }
        }
        check_indices(
            self.collector,
            items.iter().filter_map(|(key, _)| key.as_ref()),
            Some(0),
        );
        Node {
            span: start..self.at,
            shape: Shape::Group(items),
        }
    }
}

/// Parses the value in `span`, whatever is wrong with it.
pub fn parse<'a>(collector: &mut Collector<'a>, span: Span) -> Node<'a> {
    let mut parser = Parser {
        text: &collector.text[..span.end],
        collector,
        at: span.start,
        gave_up: false,
    };
    let node = parser.node(0);
    if parser.peek(0).is_some() {
        let finding = code::UNBALANCED.says("The value has ended before this, so it is lost.");
        parser.collector.add(
            &(parser.at..span.end),
            finding.fix("Look for a ) too many, or a missing (."),
        );
    }
    node
}

/// Reports numeric indices of one key that repeat or leave a gap. `first` is where they must start, if anywhere.
pub fn check_indices<'k, 'a: 'k>(
    collector: &mut Collector,
    keys: impl Iterator<Item = &'k Key<'a>>,
    first: Option<u64>,
) {
    fn folded<'a>(key: &Key<'a>) -> impl Iterator<Item = u8> + 'a {
        key.name.bytes().map(|byte| byte.to_ascii_lowercase())
    }
    let mut indexed: Vec<(u32, &Key)> = keys.filter_map(|key| Some((key.index?.parse().ok()?, key))).collect();
    indexed.sort_by(|(n, one), (m, other)| {
        if one.name == other.name {
            n.cmp(m)
        } else {
            folded(one).cmp(folded(other)).then(n.cmp(m))
        }
    });
    for list in indexed.chunk_by(|(_, one), (_, other)| one.name.eq_ignore_ascii_case(other.name)) {
        let mut next = first;
        for (n, key) in list.iter().map(|(n, key)| (u64::from(*n), key)) {
            let Some(expected) = next.replace(n + 1).filter(|expected| *expected != n) else {
                continue;
            };
            let name = shorten(key.name, 80);
            let message = if n < expected {
                format!("{name}[{n}] is set twice; the later overwrites the earlier.")
            } else {
                format!("{name}[{expected}] is skipped; effect unknown.")
            };
            collector.add(&key.span, code::BAD_INDEX.says(message).fix("Number them in order."));
        }
    }
}
