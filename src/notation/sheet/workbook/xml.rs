//! The XML files inside an xlsx or ods archive.

use std::io::Read;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::{Archive, damaged};
use crate::notation::json::ParseError;

pub type Reader<'a> = quick_xml::Reader<&'a [u8]>;

/// Empty if there is no such file.
pub fn file(archive: &mut Archive, path: &str) -> Result<String, ParseError> {
    let mut bytes = Vec::new();
    if let Ok(mut file) = archive.by_name(path) {
        file.read_to_end(&mut bytes).map_err(damaged)?;
    }
    Ok(String::from_utf8(bytes).unwrap_or_else(|error| crate::notation::bytes::decode(error.as_bytes()).into_owned()))
}

pub fn reader(text: &str) -> Reader<'_> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    reader
}

/// The next opening tag, at any depth.
pub fn next_tag<'a>(reader: &mut Reader<'a>) -> Result<Option<BytesStart<'a>>, ParseError> {
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => return Ok(Some(tag)),
            Event::Eof => return Ok(None),
            _ => {}
        }
    }
}

/// By its name with or without the prefix. Empty if the tag has none.
pub fn attribute(tag: &BytesStart, name: &str) -> String {
    for attribute in tag.attributes().with_checks(false).flatten() {
        if attribute.key.as_ref() == name || attribute.key.local_name().as_ref() == name {
            return unescape(&attribute.value).unwrap_or_default().into_owned();
        }
    }
    String::new()
}

/// Adds the characters that the event stands for, if any.
pub fn push_text(text: &mut String, event: &Event) {
    match event {
        Event::Text(piece) => *text += &piece.xml10_content(),
        Event::CData(piece) => *text += &piece.xml10_content(),
        Event::GeneralRef(name) => *text += &unescape(&format!("&{};", name.xml10_content())).unwrap_or_default(),
        _ => {}
    }
}
