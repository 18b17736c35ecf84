//! Share codes: `ks1.`, a library as deflated JSON in base64, a dot, and the CRC-32 of that base64.
//! The standard alphabet is used because chat programs read `_` as emphasis.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};

use super::json::{MAX_BYTES, ParseError};
use super::library;
use crate::model::Library;

const PREFIX: &str = "ks";
const FORMAT: u32 = 1;
/// Of one message, in the chats that are most used.
pub const MOST_IN_A_CHAT: usize = 2000;
const MOST_FORMAT_DIGITS: usize = 4;
const CHECKSUM_DIGITS: usize = 8;
/// Each candidate may be read to the end of the text, so their number is limited.
const MOST_CANDIDATES: usize = 100;

pub fn pack(json: &[u8]) -> String {
    let mut packed = Vec::new();
    // Reading from memory cannot fail.
    let _ = DeflateEncoder::new(json, Compression::default()).read_to_end(&mut packed);
    let body = STANDARD_NO_PAD.encode(packed);
    let checksum = crc32fast::hash(body.as_bytes());
    format!("{PREFIX}{FORMAT}.{body}.{checksum:0CHECKSUM_DIGITS$x}")
}

pub fn write(library: &Library) -> String {
    pack(&serde_json::to_vec(library).unwrap_or_default())
}

/// Whether text that names no file is meant as a code, rather than as the name of one that is missing.
pub fn looks_like_one(text: &str) -> bool {
    let start = format!("{PREFIX}{FORMAT}.");
    let starts_a_word = |at: usize| !text[..at].ends_with(char::is_alphanumeric);
    let is_file_name = [".json", ".txt", ".csv", ".tsv", ".xlsx", ".xls", ".ods"]
        .iter()
        .any(|end| text.trim_end().to_lowercase().ends_with(end));
    !is_file_name && text.match_indices(&start).any(|(at, _)| starts_a_word(at))
}

/// Whether something in the text starts as a code does.
pub fn is_in(text: &str) -> bool {
    let starts_a_word = |at: usize| !text[..at].ends_with(char::is_alphanumeric);
    let mut starts = text
        .match_indices(PREFIX)
        .filter(|(at, _)| starts_a_word(*at))
        .take(MOST_CANDIDATES);
    starts.any(|(at, _)| Candidate::starting(&text[at + PREFIX.len()..]).is_some())
}

/// Finds the code in whatever a chat put round it: spaces, line breaks, quote marks, a fence, words.
pub fn read(text: &str) -> Result<Library, ParseError> {
    let joined: String = text.chars().filter(|c| !is_added_by_chats(*c)).collect();
    let body = only_sound_body(&joined)?;
    library::parse(&unpack(body)?)
}

/// What a chat may put into the middle of a code when it wraps or quotes it.
fn is_added_by_chats(c: char) -> bool {
    const ZERO_WIDTH_SPACE: char = '\u{200b}';
    const SOFT_HYPHEN: char = '\u{ad}';
    c.is_whitespace() || matches!(c, '>' | ZERO_WIDTH_SPACE | SOFT_HYPHEN)
}

/// Ordinary words can look like the start of a code, so a broken one is reported only if none is sound.
fn only_sound_body(text: &str) -> Result<&str, ParseError> {
    let candidates = text
        .match_indices(PREFIX)
        .filter_map(|(at, _)| Candidate::starting(&text[at + PREFIX.len()..]));
    let mut bodies = Vec::new();
    let mut errors = Vec::new();
    for candidate in candidates.take(MOST_CANDIDATES) {
        match candidate.checked_body() {
            Ok(body) => bodies.push(body),
            Err(error) => errors.push(error),
        }
    }
    match (bodies.as_slice(), errors.first()) {
        ([only], _) => Ok(only),
        ([], Some(error)) => Err(error.clone()),
        ([], None) => Err(ParseError::new(
            "this is neither a Kitsmith file (which starts with {) nor a share code (which starts with ks1.)",
        )),
        _ => Err(ParseError::new("there are several codes here; import one at a time")),
    }
}

/// Text that starts as a code does.
struct Candidate<'a> {
    format: u32,
    body: &'a str,
    checksum: Option<u32>,
}

impl<'a> Candidate<'a> {
    /// `text` is what follows the prefix. `None` unless it starts with a number and a dot.
    fn starting(text: &'a str) -> Option<Self> {
        let digits = text
            .bytes()
            .take(MOST_FORMAT_DIGITS)
            .take_while(u8::is_ascii_digit)
            .count();
        let format = text[..digits].parse().ok()?;
        let rest = text[digits..].strip_prefix('.')?;
        let (body, ending) = rest.split_once('.').unwrap_or((rest, ""));
        let checksum = ending
            .get(..CHECKSUM_DIGITS)
            .and_then(|hex| u32::from_str_radix(hex, 16).ok());
        Some(Candidate { format, body, checksum })
    }

    fn checked_body(&self) -> Result<&'a str, ParseError> {
        if self.format != FORMAT {
            let cause = format!("this code has format {}, which needs a newer Kitsmith", self.format);
            return Err(ParseError::new(cause));
        }
        let Some(checksum) = self.checksum else {
            let cause = "this code is cut off: it should end with a dot and 8 letters or digits";
            return Err(ParseError::new(cause));
        };
        if checksum != crc32fast::hash(self.body.as_bytes()) {
            let cause = "this code was altered or lost a part: its checksum does not match";
            return Err(ParseError::new(cause));
        }
        Ok(self.body)
    }
}

fn unpack(body: &str) -> Result<Vec<u8>, ParseError> {
    let damaged = || ParseError::new("this code is damaged");
    let packed = STANDARD_NO_PAD.decode(body).map_err(|_| damaged())?;
    // One byte over the limit shows that it is too large, without unpacking the rest.
    let mut decoder = DeflateDecoder::new(packed.as_slice()).take(MAX_BYTES as u64 + 1);
    let mut json = Vec::new();
    decoder.read_to_end(&mut json).map_err(|_| damaged())?;
    if json.len() > MAX_BYTES {
        let cause = format!("this code unpacks to more than the limit of {} MiB", MAX_BYTES >> 20);
        return Err(ParseError::new(cause));
    }
    Ok(json)
}
