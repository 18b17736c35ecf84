//! A file's lines, and what can be told of one by itself.

use crate::notation::ini::Span;

/// The two backslashes that carry an entry on to the next line.
pub const MARK: &str = r"\\";

/// A line, or the end of one, without its line break.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub start: usize,
    pub text: &'a str,
}

impl Line<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// The backslashes and spaces that end it.
    pub fn tail(&self) -> Span {
        let before_tail = self.text.trim_end().trim_end_matches('\\');
        self.start + before_tail.len()..self.end()
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// Whether it is meant as a comment. Only `;` really starts one.
    pub fn looks_like_comment(&self) -> bool {
        let text = self.text.trim_ascii_start();
        text.starts_with(';') || text.starts_with("//")
    }

    pub fn is_marked(&self) -> bool {
        self.text.ends_with(MARK)
    }

    /// Whether it stops where a value cannot.
    pub fn looks_unfinished(&self) -> bool {
        self.text.trim_end().ends_with([',', '\\', '('])
    }

    /// Whether it is laid out as a later line of an entry: indented, or starting with a parenthesis.
    pub fn looks_continued(&self) -> bool {
        self.text.starts_with([' ', '\t', '(', ')'])
    }

    /// Whether it reads as the start of something new rather than as the rest of an entry.
    pub fn starts_afresh(&self) -> bool {
        let text = self.text.trim_start();
        match text.strip_prefix(['+', '.', '-', '!']) {
            Some(key) => key.trim_start().starts_with(char::is_alphabetic),
            None => text.is_empty() || text.starts_with('['),
        }
    }

    pub fn trimmed_span(&self) -> Span {
        trimmed_span(self.start, self.text)
    }
}

/// Where `text`, which begins at `start`, stands without the white space round it.
pub fn trimmed_span(start: usize, text: &str) -> Span {
    let first = start + text.len() - text.trim_start().len();
    first..first + text.trim().len()
}

pub struct Lines<'a> {
    file: &'a str,
    next_start: usize,
}

impl<'a> Lines<'a> {
    pub fn new(file: &'a str) -> Self {
        Lines { file, next_start: 0 }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let start = self.next_start;
        if start >= self.file.len() {
            return None;
        }
        let rest = &self.file[start..];
        let length = memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len());
        self.next_start += length + 1;
        let text = rest[..length].trim_end_matches('\r');
        Some(Line { start, text })
    }
}
