//! Share codes: `ks1.`, a library as deflated JSON in base64, a dot, and the CRC-32 of that base64.
//! The standard alphabet is used because chat programs read `_` as emphasis.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};

use super::json::{MAX_BYTES, ParseError};
use crate::model::Library;

const PREFIX: &str = "ks";
const FORMAT: u32 = 1;

pub fn pack(json: &[u8]) -> String {
    let mut packed = Vec::new();
    // Reading from memory cannot fail.
    let _ = DeflateEncoder::new(json, Compression::default()).read_to_end(&mut packed);
    let body = STANDARD_NO_PAD.encode(packed);
    format!("{PREFIX}{FORMAT}.{body}.{:08x}", crc32fast::hash(body.as_bytes()))
}

pub fn write(library: &Library) -> String {
    pack(&serde_json::to_vec(library).unwrap_or_default())
}

/// The body of the code that starts here; `None` if none does.
fn body_at(text: &str) -> Option<Result<&str, ParseError>> {
    let digits = text.bytes().take(4).take_while(u8::is_ascii_digit).count();
    let (format, rest) = (text[..digits].parse::<u32>().ok()?, text[digits..].strip_prefix('.')?);
    let (body, end) = rest.split_once('.').unwrap_or((rest, ""));
    let sum = end.get(..8).and_then(|sum| u32::from_str_radix(sum, 16).ok());
    Some(match sum {
        _ if format != FORMAT => Err(ParseError::new(format!(
            "this code has format {format}, which needs a newer Kitsmith"
        ))),
        None => Err(ParseError::new(
            "this code is cut off: it should end with a dot and 8 letters or digits",
        )),
        Some(sum) if sum != crc32fast::hash(body.as_bytes()) => Err(ParseError::new(
            "this code was altered or lost a part: its checksum does not match",
        )),
        Some(_) => Ok(body),
    })
}

/// Finds the code in whatever a chat put round it: spaces, line breaks, quote marks, a fence, words.
pub fn read(text: &str) -> Result<Library, ParseError> {
    let joined: String = text
        .chars()
        .filter(|c| !c.is_whitespace() && !matches!(c, '>' | '\u{200b}' | '\u{ad}'))
        .collect();
    let found = joined
        .match_indices(PREFIX)
        .filter_map(|(at, _)| body_at(&joined[at + PREFIX.len()..]));
    let (sound, mut broken): (Vec<_>, Vec<_>) = found.take(100).partition(Result::is_ok);
    let body = match &sound[..] {
        [only] => only.clone()?,
        [] if broken.is_empty() => {
            return Err(ParseError::new(
                "this is neither a library (which starts with {) nor a share code (which starts with ks1.)",
            ));
        }
        [] => broken.swap_remove(0)?,
        _ => return Err(ParseError::new("there are several codes here; import one at a time")),
    };
    let damaged = || ParseError::new("this code is damaged");
    let (packed, mut json) = (STANDARD_NO_PAD.decode(body).map_err(|_| damaged())?, Vec::new());
    DeflateDecoder::new(&packed[..])
        .take(MAX_BYTES as u64 + 1)
        .read_to_end(&mut json)
        .map_err(|_| damaged())?;
    if json.len() > MAX_BYTES {
        return Err(ParseError::new(format!(
            "this code unpacks to more than the limit of {} MiB",
            MAX_BYTES >> 20
        )));
    }
    super::library::parse(&json)
}

/// A library file or a share code.
pub fn read_either(bytes: &[u8]) -> Result<Library, ParseError> {
    let text = super::json::decode(bytes)?;
    if text.trim_start().starts_with('{') || text.trim().is_empty() {
        super::library::parse(bytes)
    } else {
        read(&text)
    }
}
