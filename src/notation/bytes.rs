//! Bytes to text, for every reader.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// The text, without a byte order mark, and the encoding that it was in.
pub fn decode_with_encoding(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding) {
    // The detector would say the same of valid UTF-8, but takes longer than all the rest of opening a library.
    let (text, encoding, is_malformed) = UTF_8.decode(bytes);
    if !is_malformed {
        return (text, encoding);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    (text, encoding)
}

pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    decode_with_encoding(bytes).0
}
