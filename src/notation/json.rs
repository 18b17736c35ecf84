//! Bytes to text to typed JSON, with errors that say where and why.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::model::text::{quote, shorten};

/// The most that Kitsmith reads from, or writes to, one file.
pub const MAX_BYTES: usize = 64 << 20;

const MAX_OBJECTS: usize = 500_000;
const MAX_VALUES: usize = 4_000_000;

/// Tiny values take far more memory than text, so their number is limited too. Counting brackets and commas
/// overestimates it, and is much quicker than parsing.
pub fn check_size(bytes: &[u8]) -> Result<(), ParseError> {
    let over = |signs: &[u8], most: usize| {
        bytes.len() > most
            && signs
                .iter()
                .map(|sign| memchr::memchr_iter(*sign, bytes).count())
                .sum::<usize>()
                > most
    };
    match () {
        () if bytes.len() > MAX_BYTES => Err(ParseError::too_large()),
        () if over(b"{", MAX_OBJECTS) => Err(ParseError::new(format!(
            "it is over the limit of {MAX_OBJECTS} objects"
        ))),
        () if over(b",[", MAX_VALUES) => Err(ParseError::new(format!("it is over the limit of {MAX_VALUES} values"))),
        () => Ok(()),
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ParseError {
    pub line: Option<usize>,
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

/// UTF-8, or whatever a byte order mark says.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ParseError> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        let line = text
            .split(char::REPLACEMENT_CHARACTER)
            .next()
            .map(|before| before.matches('\n').count() + 1);
        return Err(ParseError {
            line,
            ..ParseError::new("this is not UTF-8 text; save the file as UTF-8")
        });
    }
    Ok(text)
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
    let parsed = parse::<T>(&text);
    let format = match &parsed {
        Ok(value) => format_of(value),
        Err(_) => serde_json::from_str::<Version>(&text)
            .ok()
            .map(|version| version.format),
    };
    let refuse = |cause: String| Err(ParseError::in_field("/format", cause));
    match format {
        Some(n) if n > newest => refuse(format!(
            "format {n} is newer than this Kitsmith reads ({newest}); update Kitsmith"
        )),
        Some(n) if n < 1 => refuse(format!("there is no format {n}; the first is 1")),
        None if parsed.is_ok() => refuse(format!(
            "`\"format\": {newest}` is missing, so this may not be a Kitsmith file"
        )),
        _ => parsed,
    }
}

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, ParseError> {
    // Tracking the path costs time, so only a failed parse is run again with it.
    serde_json::from_str(text).map_err(|error| {
        let tracked = serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(text));
        explain(text, &error, tracked.err().map(|error| pointer(error.path())))
    })
}

fn pointer(path: &serde_path_to_error::Path) -> String {
    use serde_path_to_error::Segment;
    let step = |segment: &Segment| match segment {
        Segment::Seq { index } => Some(format!("/{index}")),
        Segment::Map { key } | Segment::Enum { variant: key } => Some(format!("/{}", shorten(key, 60))),
        Segment::Unknown => None,
    };
    path.iter().filter_map(step).collect()
}

fn explain(text: &str, error: &serde_json::Error, field: Option<String>) -> ParseError {
    if text.trim().is_empty() {
        return ParseError::new("the file is empty");
    }
    let message = error.to_string();
    let message = message
        .rsplit_once(" at line ")
        .map_or(&*message, |(message, _)| message);
    let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
    let offender = line
        .get(error.column().saturating_sub(1)..)
        .and_then(|rest| rest.chars().next());
    let cause = match offender {
        _ if text.contains('\0') => "it holds NUL bytes: it is damaged, or UTF-16 without a byte order mark".into(),
        _ if error.is_eof() => "the file ends too soon: it is cut off, or a bracket or quote is not closed".into(),
        _ if message.contains("recursion limit") => "it is nested more than 128 levels deep".into(),
        Some('/' | '#') if error.is_syntax() => "JSON has no comments; remove this one".into(),
        Some('\'' | '“' | '”') if error.is_syntax() => "JSON needs straight double quotes (\")".into(),
        Some(c) if error.is_syntax() && !c.is_ascii() => format!("{message}, found U+{:04X}", c as u32),
        Some(_) if message == "expected value" => {
            let found = line
                .get(error.column().saturating_sub(1)..)
                .unwrap_or_default()
                .trim_end();
            format!(
                "{} is not JSON; expected text in quotes, a number, [ ] or {{ }}",
                quote(&shorten(found, 20))
            )
        }
        _ => {
            let words = [
                ("invalid type: ", "found "),
                ("a sequence", "a list in [ ]"),
                ("sequence", "a list"),
                ("a string", "text in quotes"),
            ];
            let plain = words
                .iter()
                .fold(message.to_owned(), |text, (from, to)| text.replace(from, to));
            shorten(&plain.replace("i64", "a whole number"), 400).into_owned()
        }
    };
    ParseError {
        line: Some(error.line()),
        field: field
            .filter(|field| !field.is_empty())
            .map(|field| shorten(&field, 100).into_owned()),
        cause,
    }
}

/// Pretty UTF-8 with a final line break.
pub fn pretty(value: &impl serde::Serialize) -> String {
    // Our types have text keys only, so serialising them cannot fail.
    serde_json::to_string_pretty(value).unwrap_or_default() + "\n"
}
