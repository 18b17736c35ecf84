//! An entry's value: words, quoted text, and groups in parentheses, which are structs or lists.

mod indices;
mod parser;

use super::{Span, code};
use crate::model::Finding;
pub use indices::{FirstIndex, check_indices};
pub use parser::parse;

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
    /// The key written in `span` of the file, without the white space round it.
    pub fn at(file: &'a str, span: Span) -> Self {
        let padded = &file[span.clone()];
        let text = padded.trim_ascii();
        let start = span.end - padded.trim_ascii_start().len();
        let span = start..start + text.len();
        match text.strip_suffix(']').and_then(|rest| rest.split_once('[')) {
            Some((name, index)) => Key {
                name: name.trim_ascii(),
                index: Some(index.trim()),
                span,
            },
            None => Key {
                name: text,
                index: None,
                span,
            },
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
    Group(Vec<Item<'a>>),
}

/// A struct's items have keys; a list's have none.
#[derive(Debug)]
pub struct Item<'a> {
    pub key: Option<Key<'a>>,
    pub node: Node<'a>,
}

/// The text that was written between quotes.
pub fn unescape(text: &str) -> String {
    let mut plain = String::new();
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        if c != '\\' {
            plain.push(c);
            continue;
        }
        let escaped = chars.next_if(|next| matches!(next, '\\' | '"' | 'n' | 'r'));
        let ends_line = matches!(chars.peek(), Some('\r' | '\n'));
        match escaped {
            // A continuation mark inside the quotes goes, with the line break and the indentation.
            Some('\\') if ends_line => while chars.next_if(|next| next.is_whitespace()).is_some() {},
            Some('n') => plain.push('\n'),
            Some('r') => plain.push('\r'),
            Some(itself) => plain.push(itself),
            None => plain.push('\\'),
        }
    }
    plain
}

pub fn quoted(text: &str) -> String {
    let escaped = text
        .replace('\\', r"\\")
        .replace('"', r#"\""#)
        .replace('\n', r"\n")
        .replace('\r', r"\r");
    format!("\"{escaped}\"")
}

pub(super) fn slashes_are_no_comment() -> Finding {
    code::STRAY_LINE
        .says("// does not start a comment here; effect unknown.")
        .fix("Start a comment with ;")
}
