//! Documents made from a library or a ruleset.

pub mod reference;
pub mod report;
pub mod text;
