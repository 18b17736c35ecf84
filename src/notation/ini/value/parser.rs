//! A value's text into nodes, by recursive descent.

use super::{FirstIndex, Item, Key, MAX_DEPTH, Node, Shape, check_indices, slashes_are_no_comment};
use crate::model::Finding;
use crate::notation::edits::Edit;
use crate::notation::ini::byte_set::ByteSet;
use crate::notation::ini::quote::{self, Quote};
use crate::notation::ini::{Collector, Span, code};

// Both sets hold only ASCII, so the parser always stops at the start of a character.
const BLANK: ByteSet = ByteSet::of(b" \t\r\n\\");
const ENDS_WORD: ByteSet = ByteSet::of(b" \t\r\n\\(),=\";");

/// Parses the value in `span`, whatever is wrong with it.
pub fn parse<'a>(collector: &mut Collector<'a>, span: Span) -> Node<'a> {
    let mut parser = Parser {
        text: &collector.text[..span.end],
        collector,
        at: span.start,
        depth: 0,
        gave_up: false,
        is_garbled: false,
    };
    let node = parser.node();
    if parser.peek().is_some() {
        let finding = code::UNBALANCED
            .says("The value has ended before this, so it is lost.")
            .fix("Look for a ) too many, or a missing (.");
        parser.collector.add(&(parser.at..span.end), finding);
        parser.is_garbled = true;
    }
    if parser.is_garbled || parser.gave_up {
        parser.collector.give_up_on(span);
    }
    node
}

struct Parser<'c, 'a> {
    collector: &'c mut Collector<'a>,
    /// The file up to the value's end.
    text: &'a str,
    at: usize,
    /// How many groups are open.
    depth: usize,
    /// A mistake has been reported that the open parentheses would only repeat.
    gave_up: bool,
    /// The nodes are a guess at what was meant.
    is_garbled: bool,
}

impl<'a> Parser<'_, 'a> {
    fn node(&mut self) -> Node<'a> {
        let next = self.peek();
        let start = self.at;
        let shape = match next {
            Some(b'(') => Shape::Group(self.group()),
            Some(b'"') => Shape::Quoted(self.quoted()),
            _ => Shape::Bare(self.word()),
        };
        Node {
            span: start..self.at,
            shape,
        }
    }

    fn word(&mut self) -> &'a str {
        let start = self.at;
        self.skip_while(|byte| !ENDS_WORD.contains(byte));
        let word = &self.text[start..self.at];
        if self.rest().starts_with('"') && matches!(quote::at(self.text, self.at), Quote::Unopened) {
            self.report_quote(
                start..self.at + 1,
                "This text has no opening quote.",
                "Add the opening \".",
            );
        }
        word
    }

    /// Goes on after `span`.
    fn report_quote(&mut self, span: Span, message: &str, fix: &str) {
        self.collector.add(&span, code::UNBALANCED.says(message).fix(fix));
        self.at = span.end;
        self.is_garbled = true;
    }

    fn quoted(&mut self) -> &'a str {
        let opening = self.at;
        let end = match quote::at(self.text, opening) {
            Quote::Closed(closing) => {
                self.at = closing + 1;
                return &self.text[opening + 1..closing];
            }
            Quote::Unclosed(end) => end,
            Quote::Unopened => opening + 1,
        };
        self.report_quote(opening..end, "This quote is not closed.", "Add the closing \".");
        &self.text[opening + 1..end]
    }

    fn group(&mut self) -> Vec<Item<'a>> {
        let opening = self.at;
        if self.depth == MAX_DEPTH {
            self.add_at(opening, too_deep());
            self.give_up();
            return Vec::new();
        }
        self.at += 1;
        self.depth += 1;
        let items = self.items();
        self.depth -= 1;
        if self.rest().starts_with(')') {
            self.at += 1;
        } else if !self.gave_up && !self.is_garbled {
            self.add_at(opening, unclosed_group());
            self.give_up();
        }
        let keys = items.iter().filter_map(|item| item.key.as_ref());
        check_indices(self.collector, keys, FirstIndex::Zero);
        items
    }

    /// Reads up to the group's `)`, or to the value's end if it has none.
    fn items(&mut self) -> Vec<Item<'a>> {
        let mut items: Vec<Item> = Vec::new();
        let mut comma_since_item = None;
        while let Some(byte) = self.peek() {
            let start = self.at;
            match byte {
                b')' => {
                    // A comma that ends a struct is harmless.
                    let is_list = items.last().is_some_and(|item| item.key.is_none());
                    if is_list && let Some(comma) = comma_since_item {
                        self.add_at(comma, trailing_comma());
                    }
                    break;
                }
                b',' => {
                    if items.is_empty() || comma_since_item.is_some() {
                        self.add_at(start, stray_comma());
                    }
                    comma_since_item = Some(start);
                    self.at += 1;
                }
                _ => {
                    let item = self.item();
                    if let (Some(previous), None) = (items.last(), comma_since_item) {
                        self.report_missing_comma(previous, &item, start);
                    }
                    comma_since_item = None;
                    items.push(item);
                }
            }
        }
        items
    }

    fn report_missing_comma(&mut self, previous: &Item, item: &Item, start: usize) {
        let span = item.key.as_ref().map_or(start..start + 1, |key| key.span.clone());
        // Two words may as well be one text that lacks its quotes.
        let is_sure = item.key.is_some() || matches!(item.node.shape, Shape::Group(_));
        let comma = is_sure.then(|| Edit::insert(previous.node.span.end, ","));
        self.collector.add(&span, missing_comma().with_edits(comma));
        self.is_garbled |= !is_sure;
    }

    fn item(&mut self) -> Item<'a> {
        let first = self.node();
        let is_key = matches!(first.shape, Shape::Bare(_)) && self.peek() == Some(b'=');
        if !is_key {
            return Item { key: None, node: first };
        }
        self.at += 1;
        Item {
            key: Some(Key::at(self.text, first.span)),
            node: self.node(),
        }
    }

    /// Moves to the next byte that means something. Continuation marks and comments do not.
    fn peek(&mut self) -> Option<u8> {
        loop {
            let blank_start = self.at;
            self.skip_while(|byte| BLANK.contains(byte));
            match self.text.as_bytes()[self.at..] {
                [] => return None,
                [b';', ..] | [b'/', b'/', ..] => self.skip_comment(blank_start),
                [byte, ..] => return Some(byte),
            }
        }
    }

    #[cold]
    fn skip_comment(&mut self, blank_start: usize) {
        let length = self.rest().find('\n').unwrap_or(self.rest().len());
        let comment = self.at..self.at + length;
        if self.depth > 0 {
            // One on a line of its own was reported when the lines were joined.
            let starts_line = self.text[blank_start..self.at].contains('\n');
            if !starts_line {
                self.collector.add(&comment, comment_in_group());
            }
        } else if self.rest().starts_with('/') {
            self.collector.add(&comment, slashes_are_no_comment());
        }
        self.at = comment.end;
    }

    fn skip_while(&mut self, skips: impl Fn(u8) -> bool) {
        let bytes = self.text.as_bytes();
        while self.at < bytes.len() && skips(bytes[self.at]) {
            self.at += 1;
        }
    }

    fn give_up(&mut self) {
        self.at = self.text.len();
        self.gave_up = true;
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Records a finding about one byte.
    fn add_at(&mut self, at: usize, finding: Finding) {
        self.collector.add(&(at..at + 1), finding);
    }
}

fn too_deep() -> Finding {
    code::TOO_DEEP
        .says(format!("Parentheses nest at most {MAX_DEPTH} deep."))
        .fix("Look for a ( too many.")
}

fn unclosed_group() -> Finding {
    code::UNBALANCED
        .says("This ( is not closed; effect unknown.")
        .fix("Add the missing ).")
}

fn trailing_comma() -> Finding {
    code::TRAILING_COMMA
        .says("A comma that ends a list adds an empty element.")
        .fix("Remove it.")
}

fn stray_comma() -> Finding {
    code::STRAY_COMMA
        .says("Nothing stands before this comma; effect unknown.")
        .fix("Remove it.")
}

fn missing_comma() -> Finding {
    code::MISSING_COMMA
        .says("A comma is missing before this; effect unknown.")
        .fix("Add it, or put text with spaces in quotes.")
}

fn comment_in_group() -> Finding {
    code::COMMENT_IN_ENTRY
        .says("A comment inside an entry becomes part of its value.")
        .fix("Move it above the entry.")
}
