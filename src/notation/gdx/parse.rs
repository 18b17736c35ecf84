//! The reader. It takes what libGDX's `JsonReader` takes: comments, a line break in place of a comma, one comma
//! at either end of a list, and keys and values without quotes.

use compact_str::CompactString;

use super::{Item, Node, Value};
use crate::model::text::quote;
use crate::notation::json::{ParseError, check_size};

const MOST_LEVELS: usize = 100;

/// No key without quotes starts with one of these, and no value with one of the second.
const NO_KEY_STARTS: &[u8] = b"\":,}/";
const NO_VALUE_STARTS: &[u8] = b"\":,{[]/";
/// What ends each, beside a line break and a comment.
const KEY_ENDS: &[u8] = b":";
const VALUE_ENDS: &[u8] = b",]}";

/// `None` for a text with no value in it.
pub fn parse(text: &str) -> Result<Option<Node>, ParseError> {
    check_size(text.as_bytes())?;
    let mut reader = Reader { text, at: 0 };
    reader.skip_space();
    if reader.peek().is_none() {
        return Ok(None);
    }
    let root = reader.value(0)?;
    reader.skip_space();
    // libGDX takes a last slash for the start of a comment.
    if !matches!(&text[reader.at..], "" | "/") {
        return Err(reader.unexpected("the end of the file; is there a ] or } too many above?"));
    }
    Ok(Some(root))
}

/// Where the spaces and comments that start at `at` end, short of a line break.
pub(super) fn end_of_blanks(text: &str, mut at: usize) -> usize {
    loop {
        let rest = &text[at..];
        at += if rest.starts_with([' ', '\t']) {
            1
        } else if rest.starts_with("//") {
            let line = rest.split('\n').next().unwrap_or(rest);
            line.strip_suffix('\r').unwrap_or(line).len()
        } else if let Some(end) = rest.strip_prefix("/*").and_then(|inside| inside.find("*/")) {
            end + "/**/".len()
        } else {
            return at;
        };
    }
}

/// What Java calls white space, which is trimmed from a word without quotes.
fn is_java_space(c: char) -> bool {
    let never_breaks = matches!(c, '\u{85}' | '\u{a0}' | '\u{2007}' | '\u{202f}');
    (c.is_whitespace() && !never_breaks) || ('\u{1c}'..='\u{1f}').contains(&c)
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
}

impl Reader<'_> {
    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    /// Where the sign was, if it is next.
    fn take(&mut self, sign: u8) -> Option<usize> {
        if self.peek() != Some(sign) {
            return None;
        }
        self.at += 1;
        Some(self.at - 1)
    }

    /// True if a line break was among it.
    fn skip_space(&mut self) -> bool {
        let mut has_line_break = false;
        loop {
            self.at = end_of_blanks(self.text, self.at);
            if !matches!(self.peek(), Some(b'\r' | b'\n')) {
                return has_line_break;
            }
            has_line_break = true;
            self.at += 1;
        }
    }

    fn error_at(&self, at: usize, cause: impl Into<String>) -> ParseError {
        ParseError {
            line: Some(1 + self.text[..at].matches('\n').count()),
            ..ParseError::new(cause)
        }
    }

    fn unexpected(&self, expected: &str) -> ParseError {
        if self.text[self.at..].starts_with("/*") {
            return self.error_at(self.at, "this comment is never closed");
        }
        let found = match self.text[self.at..].lines().next() {
            Some(rest) => quote(&rest.chars().take(20).collect::<String>()),
            None => "the end of the file".to_owned(),
        };
        self.error_at(self.at, format!("found {found}, where the game expects {expected}"))
    }

    fn value(&mut self, level: usize) -> Result<Node, ParseError> {
        let start = self.at;
        let value = match self.peek() {
            Some(b'[') => Value::List(self.items(b']', level)?),
            Some(b'{') => Value::Object(self.items(b'}', level)?),
            Some(b'"') => Value::Scalar(self.quoted()?),
            Some(sign) if !NO_VALUE_STARTS.contains(&sign) => match self.bare(VALUE_ENDS)? {
                word if word == "null" => Value::Null,
                word => Value::Scalar(word),
            },
            _ => return Err(self.unexpected("a value")),
        };
        Ok(Node {
            span: start..self.at,
            value,
        })
    }

    fn item(&mut self, has_key: bool, level: usize) -> Result<Item, ParseError> {
        let start = self.at;
        let key = match self.peek() {
            _ if !has_key => CompactString::default(),
            Some(b'"') => self.quoted()?,
            Some(sign) if !NO_KEY_STARTS.contains(&sign) => self.bare(KEY_ENDS)?,
            _ => return Err(self.unexpected("a key")),
        };
        let key_span = start..self.at;
        if has_key {
            self.skip_space();
            if self.take(b':').is_none() {
                let cause = format!("the key {} has no colon after it; is a }} missing?", quote(&key));
                return Err(self.error_at(start, cause));
            }
            self.skip_space();
        }
        Ok(Item {
            key,
            key_span,
            node: self.value(level + 1)?,
            comma: None,
        })
    }

    fn items(&mut self, close: u8, level: usize) -> Result<Vec<Item>, ParseError> {
        let open = self.at;
        if level >= MOST_LEVELS {
            return Err(self.error_at(open, format!("the nesting is over the limit of {MOST_LEVELS} levels")));
        }
        self.at += 1;
        self.skip_space();
        self.take(b',');
        self.skip_space();
        let mut items = Vec::new();
        while self.take(close).is_none() {
            if self.peek().is_none() {
                let sign = &self.text[open..=open];
                return Err(self.error_at(open, format!("this {sign} is never closed")));
            }
            let mut item = self.item(close == b'}', level)?;
            item.comma = self.separator(close)?;
            items.push(item);
        }
        items.shrink_to_fit();
        Ok(items)
    }

    /// Goes on to the next item or the closing sign, and says where the comma was.
    fn separator(&mut self, close: u8) -> Result<Option<usize>, ParseError> {
        let has_line_break = self.skip_space();
        let comma = self.take(b',');
        self.skip_space();
        let is_last = self.peek().is_none_or(|sign| sign == close);
        match comma {
            Some(at) if has_line_break && is_last => Err(self.error_at(
                at,
                "the game takes a last comma only on the line of the value before it",
            )),
            None if !has_line_break && !is_last => {
                Err(self.unexpected(&format!("a comma, a line break or {}", char::from(close))))
            }
            _ => Ok(comma),
        }
    }

    fn quoted(&mut self) -> Result<CompactString, ParseError> {
        let open = self.at;
        self.at += 1;
        while self.take(b'"').is_none() {
            match self.peek() {
                Some(b'\\') => self.at += 2,
                Some(_) => self.at += 1,
                None => return Err(self.error_at(open, "this \" is never closed")),
            }
        }
        self.unescaped(open + 1, self.at - 1)
    }

    fn bare(&mut self, ends: &[u8]) -> Result<CompactString, ParseError> {
        let start = self.at;
        while let Some(sign) = self.peek() {
            let rest = &self.text.as_bytes()[self.at..];
            if ends.contains(&sign) || matches!(rest, [b'\r' | b'\n', ..] | [b'/', b'/' | b'*', ..]) {
                break;
            }
            self.at += 1;
        }
        let word = self.text[start..self.at].trim_end_matches(is_java_space);
        // `{key:}` holds an empty text, but `{key: }` does not load.
        let may_be_empty = self.text[start..].starts_with('}') && !self.text[..start].ends_with(is_java_space);
        if word.is_empty() && !may_be_empty {
            self.at = start;
            return Err(self.unexpected("a value"));
        }
        self.at = start + word.len();
        self.unescaped(start, self.at)
    }

    fn unescaped(&self, start: usize, end: usize) -> Result<CompactString, ParseError> {
        let written = &self.text[start..end];
        if !written.contains('\\') {
            return Ok(written.into());
        }
        // In Java's own units, as two escapes may make up one character.
        let mut units: Vec<u16> = Vec::new();
        let mut rest = written;
        while let Some((before, after)) = rest.split_once('\\') {
            units.extend(before.encode_utf16());
            let Some((unit, length)) = escape(after) else {
                let cause = "the game knows no such escape after a backslash; write \\\\ for one";
                return Err(self.error_at(end - after.len(), cause));
            };
            units.extend(unit);
            rest = &after[length..];
        }
        units.extend(rest.encode_utf16());
        Ok(CompactString::from_utf16_lossy(&units))
    }
}

/// What the text after a backslash stands for, and how many of its bytes do.
fn escape(text: &str) -> Option<(Option<u16>, usize)> {
    let meant = match text.bytes().next() {
        None => return Some((None, 0)),
        // Java's reading of a number takes a sign too.
        Some(b'u') => return Some((Some(i32::from_str_radix(text.get(1..5)?, 16).ok()? as u16), 5)),
        Some(sign @ (b'"' | b'\\' | b'/')) => sign,
        Some(b'b') => 0x08,
        Some(b'f') => 0x0c,
        Some(b'n') => b'\n',
        Some(b'r') => b'\r',
        Some(b't') => b'\t',
        Some(_) => return None,
    };
    Some((Some(meant.into()), 1))
}
