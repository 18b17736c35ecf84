//! A KeyValues text split into braces and words. White space and `//` comments are dropped.

#[derive(Debug, PartialEq)]
pub enum TokenKind {
    Open,
    Close,
    /// A key or a value, without its quotes if it had any.
    Word(String),
    /// A quote that is never closed, or a `#` with no name after it.
    Malformed,
}

pub struct Token {
    pub kind: TokenKind,
    /// Its first byte in the text.
    pub start: usize,
    /// Whether a line break stands between it and the token before.
    pub on_new_line: bool,
}

pub struct Tokens<'a> {
    text: &'a str,
    rest: &'a str,
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let previous_end = self.bytes_read();
        self.skip_blanks_and_comments();
        let start = self.bytes_read();
        let kind = match self.rest.chars().next()? {
            '{' => {
                self.advance(1);
                TokenKind::Open
            }
            '}' => {
                self.advance(1);
                TokenKind::Close
            }
            '"' => self.quoted_word(),
            '#' => self.directive(),
            _ => TokenKind::Word(self.advance_to(ends_bare_word).to_owned()),
        };
        Some(Token {
            kind,
            start,
            on_new_line: self.text[previous_end..start].contains('\n'),
        })
    }
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Tokens { text, rest: text }
    }

    pub fn bytes_read(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn skip_blanks_and_comments(&mut self) {
        self.rest = self.rest.trim_ascii_start();
        while self.rest.starts_with("//") {
            self.advance_to(|c| c == '\n');
            self.rest = self.rest.trim_ascii_start();
        }
    }

    /// Only `\"` and `\\` are escapes. Any other backslash is itself, as in a Windows path.
    fn quoted_word(&mut self) -> TokenKind {
        self.advance(1);
        let mut word = String::new();
        loop {
            word.push_str(self.advance_to(|c| c == '"' || c == '\\'));
            match self.rest.as_bytes() {
                [] => return TokenKind::Malformed,
                [b'"', ..] => {
                    self.advance(1);
                    return TokenKind::Word(word);
                }
                [b'\\', escaped @ (b'"' | b'\\'), ..] => {
                    word.push(char::from(*escaped));
                    self.advance(2);
                }
                _ => word.push_str(self.advance(1)),
            }
        }
    }

    /// A word such as `#base`. Unlike other bare words it ends at a quote, where its argument may start.
    fn directive(&mut self) -> TokenKind {
        match self.advance_to(|c| ends_bare_word(c) || c == '"') {
            "#" => TokenKind::Malformed,
            word => TokenKind::Word(word.to_owned()),
        }
    }

    /// Moves to the first character that `stops`, or to the end, and returns what it passed.
    fn advance_to(&mut self, stops: impl Fn(char) -> bool) -> &'a str {
        self.advance(self.rest.find(stops).unwrap_or(self.rest.len()))
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let (passed, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        passed
    }
}

fn ends_bare_word(c: char) -> bool {
    c.is_ascii_whitespace() || c == '{' || c == '}'
}
