//! XCOM 2 ini files: the syntax of every section, and the meaning of the Ability Editor mod's own.

mod classes;
pub mod code;
pub mod compose;
mod creation;
mod elements;
mod fields;
mod file;
pub mod fix;
mod key_notes;
pub mod keys;
pub mod legacy;
mod names;
pub mod sdk;
mod sections;
mod settings;
pub mod upgrade;

#[cfg(test)]
pub mod tests;

pub use file::File;
pub use sdk::Sdk;

use crate::model::Finding;
use crate::notation::ini::{Collector, entries};

fn examine<'a>(file: &'a File, sdk: &Sdk) -> Collector<'a> {
    let mut collector = Collector::new(&file.text);
    file.check_encoding(&mut collector);
    let sections = entries::parse(&mut collector);
    let settings = sections::check(&mut collector, &sections);
    file.check_name(&mut collector, &settings);
    for (setting, assignments) in settings {
        settings::check(&mut collector, sdk, setting, &assignments);
    }
    collector
}

/// Every finding in one file, in order of line.
pub fn check(file: &File, sdk: &Sdk) -> Vec<Finding> {
    examine(file, sdk).finish(&file.path.display().to_string())
}
