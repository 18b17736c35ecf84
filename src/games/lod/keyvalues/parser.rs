//! One KeyValues text into blocks. What was read before a fault is kept.

use super::tokens::{TokenKind, Tokens};
use super::{Block, MAX_DEPTH};

pub struct Parsed {
    /// What is inside the outermost block, whose name does not matter.
    pub content: Block,
    /// The files named by `#base`, as written.
    pub bases: Vec<String>,
    /// Where and why reading stopped, if it did.
    pub warning: Option<String>,
}

pub fn parse(text: &str) -> Parsed {
    let mut parser = Parser {
        tokens: Tokens::new(text),
        file: Block::default(),
        open: Vec::new(),
        bases: Vec::new(),
    };
    let warning = parser.read_all().err().map(|fault| fault.describe(text));
    while !parser.open.is_empty() {
        parser.close_block();
    }
    let mut content = Block::default();
    for outermost in parser.file.blocks.into_values() {
        content.merge(outermost);
    }
    Parsed {
        content,
        bases: parser.bases,
        warning,
    }
}

/// Why reading stopped, and at which byte.
enum Fault {
    Syntax(usize),
    TooDeep(usize),
}

impl Fault {
    fn describe(self, text: &str) -> String {
        let (at, cause) = match self {
            Fault::Syntax(at) => (at, "is not KeyValues".to_owned()),
            Fault::TooDeep(at) => (at, format!("is nested more than {MAX_DEPTH} deep")),
        };
        let line = text[..at].matches('\n').count() + 1;
        format!("line {line} {cause}, so the rest is skipped")
    }
}

/// What the next word will be taken for. Words that follow a pair on its line pair up only among themselves, so
/// that a stray one does not turn every later key into a value.
enum Expecting {
    /// The key of a pair or of a block.
    Key,
    /// The key of a further pair on this line.
    FurtherKey,
    /// The value for this key, if one follows on this line.
    FurtherValue(String),
}

struct OpenBlock {
    key: String,
    block: Block,
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    /// What stands outside every block.
    file: Block,
    /// The innermost is last.
    open: Vec<OpenBlock>,
    bases: Vec<String>,
}

impl Parser<'_> {
    fn read_all(&mut self) -> Result<(), Fault> {
        let mut expecting = Expecting::Key;
        while let Some(token) = self.tokens.next() {
            // A block's brace may stand on the line after its key.
            if token.on_new_line && token.kind != TokenKind::Open {
                expecting = Expecting::Key;
            }
            expecting = match token.kind {
                TokenKind::Word(word) => self.read_word(word, expecting)?,
                TokenKind::Close => {
                    self.close_block();
                    Expecting::Key
                }
                TokenKind::Open => match expecting {
                    Expecting::FurtherValue(key) => self.open_block(key, token.start)?,
                    Expecting::Key | Expecting::FurtherKey => return Err(Fault::Syntax(token.start)),
                },
                TokenKind::Malformed => return Err(Fault::Syntax(token.start)),
            };
        }
        Ok(())
    }

    fn read_word(&mut self, word: String, expecting: Expecting) -> Result<Expecting, Fault> {
        // Such as [$WIN32] after a pair.
        let is_platform_condition = word.starts_with('[');
        match expecting {
            Expecting::Key => self.read_after_key(word),
            Expecting::FurtherKey | Expecting::FurtherValue(_) if is_platform_condition => Ok(Expecting::FurtherKey),
            Expecting::FurtherKey => Ok(Expecting::FurtherValue(word)),
            Expecting::FurtherValue(key) => {
                self.add_pair(key, word);
                Ok(Expecting::FurtherKey)
            }
        }
    }

    /// Reads the key's value or its `{`, on whichever line that stands.
    fn read_after_key(&mut self, key: String) -> Result<Expecting, Fault> {
        let Some(token) = self.tokens.next() else {
            return Err(Fault::Syntax(self.tokens.bytes_read()));
        };
        match token.kind {
            TokenKind::Word(value) => {
                self.add_pair(key, value);
                Ok(Expecting::FurtherKey)
            }
            TokenKind::Open => self.open_block(key, token.start),
            TokenKind::Close | TokenKind::Malformed => Err(Fault::Syntax(token.start)),
        }
    }

    fn open_block(&mut self, key: String, at: usize) -> Result<Expecting, Fault> {
        if self.open.len() == MAX_DEPTH {
            return Err(Fault::TooDeep(at));
        }
        self.open.push(OpenBlock {
            key: key.to_lowercase(),
            block: Block::default(),
        });
        Ok(Expecting::Key)
    }

    fn add_pair(&mut self, key: String, value: String) {
        if key.eq_ignore_ascii_case("#base") {
            self.bases.push(value);
        } else {
            self.innermost().set_value(key, value);
        }
    }

    /// A `}` too many is passed over.
    fn close_block(&mut self) {
        if let Some(closed) = self.open.pop() {
            self.innermost().merge_block(closed.key, closed.block);
        }
    }

    fn innermost(&mut self) -> &mut Block {
        match self.open.last_mut() {
            Some(open) => &mut open.block,
            None => &mut self.file,
        }
    }
}
