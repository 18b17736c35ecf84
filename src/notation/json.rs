//! Typed JSON, with errors that say where and why.

use std::borrow::Cow;
use std::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_path_to_error::Segment;

use crate::model::text::{is_unsafe, quote, shorten};

/// The most that Kitsmith reads from, or writes to, one file.
pub const MAX_BYTES: usize = 64 << 20;

const MAX_OBJECTS: usize = 500_000;
const MAX_VALUES: usize = 4_000_000;

/// serde's terms and ours, replaced in this order.
const PLAIN_WORDING: [(&str, &str); 5] = [
    ("invalid type: ", "found "),
    ("a sequence", "a list in [ ]"),
    ("sequence", "a list"),
    ("a string", "text in quotes"),
    ("i64", "a whole number"),
];

#[derive(Clone, Debug, PartialEq)]
pub struct ParseError {
    pub line: Option<usize>,
    /// A JSON pointer.
    pub field: Option<String>,
    pub cause: String,
}

impl ParseError {
    pub fn new(cause: impl Into<String>) -> Self {
        ParseError {
            line: None,
            field: None,
            cause: cause.into(),
        }
    }

    pub fn in_field(field: impl Into<String>, cause: impl Into<String>) -> Self {
        ParseError {
            field: Some(field.into()),
            ..Self::new(cause)
        }
    }

    pub fn too_large() -> Self {
        Self::new(format!("it is over the limit of {} MiB", MAX_BYTES >> 20))
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, &self.field) {
            (Some(line), Some(field)) => write!(f, "line {line}, at {field}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, Some(field)) => write!(f, "at {field}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}

/// Tiny values take far more memory than text, so their number is limited too. Counting brackets and commas
/// overestimates it, and is much quicker than parsing.
pub fn check_size(bytes: &[u8]) -> Result<(), ParseError> {
    if bytes.len() > MAX_BYTES {
        return Err(ParseError::too_large());
    }
    if has_more_than(MAX_OBJECTS, b"{", bytes) {
        return Err(ParseError::new(format!(
            "it is over the limit of {MAX_OBJECTS} objects"
        )));
    }
    if has_more_than(MAX_VALUES, b",[", bytes) {
        return Err(ParseError::new(format!("it is over the limit of {MAX_VALUES} values")));
    }
    Ok(())
}

fn has_more_than(most: usize, signs: &[u8], bytes: &[u8]) -> bool {
    // Most files are too short to need counting.
    if bytes.len() <= most {
        return false;
    }
    let found: usize = signs.iter().map(|sign| memchr::memchr_iter(*sign, bytes).count()).sum();
    found > most
}

/// JSON is Unicode. Reading it in a guessed code page would garble every other letter beyond ASCII at the next save.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ParseError> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if !is_malformed {
        return Ok(text);
    }
    // An earlier replacement character may be one that the file really holds.
    let before = match std::str::from_utf8(bytes) {
        Err(error) if encoding == encoding_rs::UTF_8 => &bytes[..error.valid_up_to()],
        _ => text
            .split(char::REPLACEMENT_CHARACTER)
            .next()
            .unwrap_or_default()
            .as_bytes(),
    };
    let cause = format!(
        "a letter there is not {}, as when an editor saves in a Windows code page; save the file as UTF-8",
        encoding.name()
    );
    Err(ParseError {
        line: Some(1 + memchr::memchr_iter(b'\n', before).count()),
        ..ParseError::new(cause)
    })
}

/// Parses a file that carries a `format`. One from a later release is refused as such, whatever its shape.
pub fn parse_versioned<T: DeserializeOwned>(
    bytes: &[u8],
    newest: i64,
    format_of: impl Fn(&T) -> Option<i64>,
) -> Result<T, ParseError> {
    #[derive(Deserialize)]
    struct Version {
        format: i64,
    }

    check_size(bytes)?;
    let text = decode(bytes)?;
    let value = match parse::<T>(&text) {
        Ok(value) => value,
        Err(error) => {
            if let Ok(version) = serde_json::from_str::<Version>(&text) {
                check_format(version.format, newest)?;
            }
            return Err(error);
        }
    };
    let Some(format) = format_of(&value) else {
        let cause = format!("`\"format\": {newest}` is missing, so this may not be a Kitsmith file");
        return Err(ParseError::in_field("/format", cause));
    };
    check_format(format, newest)?;
    Ok(value)
}

fn check_format(format: i64, newest: i64) -> Result<(), ParseError> {
    if format > newest {
        let cause = format!("format {format} is newer than this Kitsmith reads ({newest}); update Kitsmith");
        return Err(ParseError::in_field("/format", cause));
    }
    if format < 1 {
        let cause = format!("there is no format {format}; the first is 1");
        return Err(ParseError::in_field("/format", cause));
    }
    Ok(())
}

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, ParseError> {
    let error = match serde_json::from_str(text) {
        Ok(value) => return Ok(value),
        Err(error) => error,
    };
    if text.trim().is_empty() {
        return Err(ParseError::new("the file is empty"));
    }
    Err(ParseError {
        line: Some(error.line()),
        field: failing_field::<T>(text),
        cause: explain(text, &error),
    })
}

/// The pointer to where parsing fails. Tracking the path costs time, so only a failed parse is run again with it.
fn failing_field<T: DeserializeOwned>(text: &str) -> Option<String> {
    let mut deserializer = serde_json::Deserializer::from_str(text);
    let error = serde_path_to_error::deserialize::<_, T>(&mut deserializer).err()?;
    let mut pointer = String::new();
    for segment in error.path() {
        match segment {
            Segment::Seq { index } => pointer += &format!("/{index}"),
            Segment::Map { key } | Segment::Enum { variant: key } => pointer += &format!("/{}", shorten(key, 60)),
            Segment::Unknown => {}
        }
    }
    if pointer.is_empty() {
        return None;
    }
    Some(shorten(&pointer, 100).into_owned())
}

/// The cause of an error, for someone who writes JSON by hand.
fn explain(text: &str, error: &serde_json::Error) -> String {
    if text.contains('\0') {
        return "it holds NUL bytes: it is damaged, or UTF-16 without a byte order mark".into();
    }
    if text
        .lines()
        .any(|line| line.starts_with("<<<<<<<") || line.starts_with(">>>>>>>"))
    {
        return "it has git conflict markers (<<<<<<<, =======, >>>>>>>); keep one side of each".into();
    }
    if error.is_eof() {
        return "the file ends too soon: it is cut off, or a bracket or quote is not closed".into();
    }
    let message = message_without_position(error);
    if message.contains("recursion limit") {
        return "it is nested more than 128 levels deep".into();
    }

    let found = rest_of_line(text, error);
    if error.is_syntax() {
        match found.chars().next() {
            Some('/' | '#') => return "JSON has no comments; remove this one".into(),
            Some('\'' | '“' | '”') => return "JSON needs straight double quotes (\")".into(),
            Some(c) if !c.is_ascii() => return format!("{message}, found U+{:04X}", u32::from(c)),
            _ => {}
        }
    }
    if message == "expected value" && !found.is_empty() {
        let found = quote(&shorten(found.trim_end(), 20));
        return format!("{found} is not JSON; expected text in quotes, a number, [ ] or {{ }}");
    }
    in_plain_wording(message)
}

fn message_without_position(error: &serde_json::Error) -> String {
    let mut message = error.to_string();
    if let Some(position) = message.rfind(" at line ") {
        message.truncate(position);
    }
    message
}

/// The text from the error to the end of its line. Empty if the error points into the middle of a character.
fn rest_of_line<'a>(text: &'a str, error: &serde_json::Error) -> &'a str {
    let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
    line.get(error.column().saturating_sub(1)..).unwrap_or_default()
}

fn in_plain_wording(mut message: String) -> String {
    for (term, plain) in PLAIN_WORDING {
        message = message.replace(term, plain);
    }
    shorten(&message, 400).into_owned()
}

/// Pretty UTF-8 with a final line break.
pub fn pretty(value: &impl Serialize) -> String {
    // Our types have text keys only, so serialising them cannot fail.
    serde_json::to_string_pretty(value).unwrap_or_default() + "\n"
}

/// JSON with every character that a terminal acts on escaped, which leaves its value the same.
pub fn escape_unsafe(json: &str) -> String {
    let mut safe = String::with_capacity(json.len());
    for c in json.chars() {
        if c != '\n' && is_unsafe(c) {
            safe += &format!("\\u{:04x}", c as u32);
        } else {
            safe.push(c);
        }
    }
    safe
}
