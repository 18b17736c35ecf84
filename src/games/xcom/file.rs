//! An ini file as a whole: how it is stored, and what it is called.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::code;
use super::keys::{EDITS, FILE, Setting};
use crate::notation::bytes::TextFormat;
use crate::notation::ini::Collector;
use crate::notation::ini::code::STRAY_LINE;
use crate::notation::ini::entries::Assignment;
use crate::store::log::Rewrite;

const ENGINE_FILE: &str = "XComEngine.ini";

pub struct File {
    pub path: PathBuf,
    pub text: String,
    format: TextFormat,
}

impl File {
    pub fn of(path: &Path, bytes: &[u8]) -> File {
        let (text, format) = TextFormat::read(bytes);
        File {
            path: path.to_owned(),
            text,
            format,
        }
    }

    pub fn with_text(&self, text: String) -> File {
        File {
            path: self.path.clone(),
            text,
            format: self.format,
        }
    }

    /// `before` is what this file was read from; `None` if it does not exist yet.
    pub fn rewrite(&self, before: Option<Vec<u8>>, text: &str) -> Result<Rewrite, String> {
        let (path, encoding) = (self.path.display(), self.format.encoding.name());
        if before.is_some() && self.format.encode(&self.text) != before {
            return Err(format!(
                "{path} has bytes that are not {encoding}, which a change would lose."
            ));
        }
        let after = self.format.encode(text);
        Ok(Rewrite {
            path: self.path.clone(),
            before,
            after: Some(after.ok_or_else(|| format!("{path} is in {encoding}, which lacks one of these letters."))?),
        })
    }

    /// The game reads ASCII and UTF-16.
    pub(super) fn check_encoding(&self, collector: &mut Collector) {
        let encoding = self.format.encoding;
        if encoding == UTF_8 && self.format.has_byte_order_mark {
            let finding = code::BYTE_ORDER_MARK
                .says("The file starts with a UTF-8 byte order mark; effect unknown.")
                .fix("Save it as UTF-8 without the mark, or as UTF-16.");
            collector.add(&(0..0), finding);
        }
        let is_alone = |at: &usize| !matches!(self.text.as_bytes().get(at + 1), None | Some(b'\r' | b'\n'));
        if let Some(at) = memchr::memchr_iter(b'\r', self.text.as_bytes()).find(is_alone) {
            let finding = STRAY_LINE
                .says("A line ends in CR alone here, so what follows is read as a part of it; effect unknown.")
                .fix("Save the file with CRLF line ends.");
            collector.add(&(at..at + 1), finding);
        }
        if encoding == UTF_16LE || encoding == UTF_16BE || self.text.is_ascii() {
            return;
        }
        let mut start = 0;
        for line in self.text.split_inclusive('\n') {
            if let Some((at, letter)) = before_comment(line).char_indices().find(|(_, c)| !c.is_ascii()) {
                let message = format!(
                    "The game reads ASCII and UTF-16, so it may garble this {} text.",
                    encoding.name()
                );
                let finding = code::NOT_ASCII
                    .says(message)
                    .fix("Keep to ASCII, or save the file as UTF-16.");
                collector.add(&(start + at..start + at + letter.len_utf8()), finding);
            }
            start += line.len();
        }
    }

    /// A name that the game would not load says nothing: the file may be a copy.
    pub(super) fn check_name(&self, collector: &mut Collector, settings: &BTreeMap<Setting, Vec<&Assignment>>) {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let is_loaded = name.to_ascii_lowercase().starts_with("xcom")
            && !name.contains([' ', '-'])
            && name.matches('.').count() == 1;
        let has_edits = settings.keys().any(|setting| setting.name == EDITS);
        for (setting, assignments) in settings {
            let is_debug = setting.name == "EnableDebug";
            let home = if is_debug { ENGINE_FILE } else { FILE };
            let is_misplaced = (is_loaded || (is_debug && has_edits)) && !name.eq_ignore_ascii_case(home);
            if is_misplaced && let Some(first) = assignments.first() {
                let finding = code::WRONG_FILE
                    .says(format!("{} works only in {home}.", setting.name))
                    .fix(format!("Move it there, under [{}].", setting.header));
                collector.add(&first.key.span, finding);
            }
        }
    }
}

fn before_comment(line: &str) -> &str {
    let mut in_quotes = false;
    for (at, byte) in line.bytes().enumerate() {
        match byte {
            b'"' => in_quotes = !in_quotes,
            b';' if !in_quotes => return &line[..at],
            _ => {}
        }
    }
    line
}
