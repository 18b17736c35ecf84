//! Where a quoted text ends. One misplaced quote must not turn all the later ones inside out.

/// What a `"` outside quoted text turns out to be. Positions are bytes of the file.
pub enum Quote {
    /// It opens a text, and this is where the closing quote stands.
    Closed(usize),
    /// It opens a text that was probably meant to end here.
    Unclosed(usize),
    /// It ends a word that has no opening quote.
    Unopened,
}

/// Whether a quote stands as an opening one does: where a value starts, and before a word.
fn looks_like_opening(file: &str, at: usize) -> bool {
    file[..at].trim_end_matches(' ').ends_with(['=', '(', ',']) && file[at + 1..].starts_with(char::is_alphanumeric)
}

pub fn at(file: &str, opening: usize) -> Quote {
    let start = opening + 1;
    let follows_a_word = file[..opening].ends_with(|c: char| c.is_alphanumeric() || c == '_');
    if follows_a_word && !file[start..].starts_with(char::is_alphanumeric) {
        return Quote::Unopened;
    }
    let bytes = file.as_bytes();
    let mut at = start;
    loop {
        at += match bytes[at..] {
            [b'"', ..] if !looks_like_opening(file, at) => return Quote::Closed(at),
            [] | [b'"' | b'\n', ..] => break,
            [b'\\', b'\\', b'\r', b'\n', ..] => 4,
            [b'\\', b'\\', b'\n', ..] => 3,
            [b'\\', b'"' | b'\\', ..] => 2,
            _ => 1,
        };
    }
    let length = file[start..at].find([',', ')', '\\', '\r']).unwrap_or(at - start);
    Quote::Unclosed(start + length)
}
