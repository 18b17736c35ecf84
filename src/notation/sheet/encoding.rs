//! The encoding of a text sheet, which is a guess unless it is Unicode.

use std::rc::Rc;

use encoding_rs::{Encoding, UTF_8};

use crate::model::text::{join, quote, shorten};

/// A sheet's bytes, kept so that the user can have them read in another encoding.
#[derive(Clone, Debug)]
pub struct CodePage {
    pub encoding: &'static Encoding,
    pub is_guess: bool,
    pub bytes: Rc<[u8]>,
    /// As `first_words` gives them.
    pub words: String,
}

/// The encodings that spreadsheets save text in, and what each is for.
pub const COMMON: [(&Encoding, &str); 17] = [
    (encoding_rs::WINDOWS_1252, "Western European"),
    (encoding_rs::WINDOWS_1250, "Central European"),
    (encoding_rs::WINDOWS_1251, "Cyrillic"),
    (encoding_rs::WINDOWS_1253, "Greek"),
    (encoding_rs::WINDOWS_1254, "Turkish"),
    (encoding_rs::WINDOWS_1255, "Hebrew"),
    (encoding_rs::WINDOWS_1256, "Arabic"),
    (encoding_rs::WINDOWS_1257, "Baltic"),
    (encoding_rs::WINDOWS_1258, "Vietnamese"),
    (encoding_rs::WINDOWS_874, "Thai"),
    (encoding_rs::SHIFT_JIS, "Japanese"),
    (encoding_rs::GBK, "Simplified Chinese"),
    (encoding_rs::BIG5, "Traditional Chinese"),
    (encoding_rs::EUC_KR, "Korean"),
    (encoding_rs::MACINTOSH, "Western European, Mac"),
    (encoding_rs::ISO_8859_2, "Central European, ISO"),
    (encoding_rs::KOI8_R, "Cyrillic, KOI8"),
];

impl CodePage {
    /// `None` for Unicode, which leaves no doubt.
    pub fn of(bytes: &[u8], encoding: &'static Encoding, is_guess: bool) -> Option<CodePage> {
        (encoding.output_encoding() != UTF_8).then(|| CodePage {
            encoding,
            is_guess,
            bytes: bytes.into(),
            words: first_words(bytes, encoding),
        })
    }
}

/// The first words that depend on the encoding, as this one reads them.
pub fn first_words(bytes: &[u8], encoding: &'static Encoding) -> String {
    const MOST_WORDS: usize = 6;
    let (text, ..) = encoding.decode(bytes);
    let mut words = Vec::new();
    for word in text.split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric()) {
        if words.len() < MOST_WORDS && !word.is_ascii() && !words.contains(&word) {
            words.push(word);
        }
    }
    join(words.iter().map(|word| quote(&shorten(word, 20))), "and")
}
