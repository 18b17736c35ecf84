//! XCOM 2 ini files: the syntax of every section, and the meaning of the Ability Editor mod's own.

pub mod code;
mod creation;
mod fields;
mod keys;
mod sections;
mod settings;

#[cfg(test)]
mod tests;

use crate::model::Finding;
use crate::notation::bytes::decode;
use crate::notation::ini::{Collector, entries};

/// Every finding in one file, in order of line.
pub fn check(file: &str, bytes: &[u8]) -> Vec<Finding> {
    let text = decode(bytes);
    let mut collector = Collector::new(&text);
    if bytes.starts_with("\u{feff}".as_bytes()) {
        let finding = code::BYTE_ORDER_MARK
            .says("The file starts with a UTF-8 byte order mark; effect unknown.")
            .fix("Save it as UTF-8 without the mark, or as UTF-16.");
        collector.add(&(0..0), finding);
    }
    let sections = entries::parse(&mut collector);
    for (setting, assignments) in sections::check(&mut collector, &sections) {
        settings::check(&mut collector, setting, &assignments);
    }
    collector.finish(file)
}
