//! Searching any list. `Query` reads a search box, and `SearchIndex` finds and ranks what its text matches.

mod index;
mod query;
#[cfg(test)]
mod tests;
mod text_list;

pub use index::SearchIndex;
pub use query::{Comparison, Query, same_word};
