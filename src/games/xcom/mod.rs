//! XCOM 2 ini files: the syntax of every section, and the meaning of the Ability Editor mod's own.

pub mod code;
mod edits;
mod keys;
mod sections;

#[cfg(test)]
mod tests;

use crate::model::Finding;
use crate::notation::ini::{Collector, entries};
use crate::notation::json::{ParseError, decode};

/// Every finding in one file, in order of line.
pub fn check(file: &str, bytes: &[u8]) -> Result<Vec<Finding>, ParseError> {
    let text = decode(bytes)?;
    let mut collector = Collector::new(&text);
    if bytes.starts_with("\u{feff}".as_bytes()) {
        let finding = code::BYTE_ORDER_MARK.says("The file starts with a UTF-8 byte order mark; effect unknown.");
        collector.add(&(0..0), finding.fix("Save it as UTF-8 without the mark, or as UTF-16."));
    }
    let sections = entries::parse(&mut collector);
    sections::check(&mut collector, &sections);
    Ok(collector.finish(file))
}
