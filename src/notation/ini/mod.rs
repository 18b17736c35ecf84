//! The ini dialect of Unreal Engine 3, in which edit files are written. It knows no game: schemas are data.
//!
//! `entries` finds headers and entries, `value` parses an entry's value, and `schema` checks one against its type.
//! Each reports what it finds and goes on. Spans are bytes of the whole file.

mod byte_set;
pub mod code;
mod collector;
pub mod entries;
mod quote;
pub mod schema;
pub mod value;

#[cfg(test)]
mod tests;

pub use collector::Collector;

pub type Span = std::ops::Range<usize>;
