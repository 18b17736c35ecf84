//! Bytes to text, for every reader.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The text, without a byte order mark, and the encoding that it was in. `region` is the user's, such as `TR`, and
/// decides between code pages that fit equally well.
pub fn decode_with_encoding<'b>(bytes: &'b [u8], region: Option<&str>) -> (Cow<'b, str>, &'static Encoding) {
    // The detector would say the same of valid UTF-8, but takes longer than all the rest of opening a library.
    let (text, encoding, is_malformed) = UTF_8.decode(bytes);
    if !is_malformed {
        return (text, encoding);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // It takes a top-level domain, and panics unless that is in lower-case ASCII.
    let domain = region.map(str::to_ascii_lowercase);
    let domain = domain.as_deref().map(str::as_bytes);
    let domain = domain.filter(|domain| domain.iter().all(u8::is_ascii_lowercase));
    let (text, encoding, _) = detector.guess(domain, Utf8Detection::Allow).decode(bytes);
    (text, encoding)
}

pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    decode_with_encoding(bytes, None).0
}

/// How a file's text was stored, so that it can be written back the same way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextFormat {
    pub encoding: &'static Encoding,
    pub has_byte_order_mark: bool,
}

impl Default for TextFormat {
    fn default() -> Self {
        TextFormat {
            encoding: UTF_8,
            has_byte_order_mark: false,
        }
    }
}

impl TextFormat {
    pub fn read(bytes: &[u8]) -> (String, TextFormat) {
        let (text, encoding) = decode_with_encoding(bytes, None);
        let format = TextFormat {
            encoding,
            has_byte_order_mark: Encoding::for_bom(bytes).is_some(),
        };
        (text.into_owned(), format)
    }

    /// `None` if the encoding lacks one of the characters.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let mark = if self.has_byte_order_mark { "\u{feff}" } else { "" };
        let text = format!("{mark}{text}");
        // encoding_rs reads UTF-16, but does not write it.
        if self.encoding == UTF_16LE {
            return Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        }
        if self.encoding == UTF_16BE {
            return Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        let (bytes, _, lacks_a_character) = self.encoding.encode(&text);
        (!lacks_a_character).then(|| bytes.into_owned())
    }
}
