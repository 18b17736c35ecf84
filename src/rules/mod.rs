//! The one judge: what is legal, what may be chosen next, and what it costs.
//! The wizard's choices and a file's findings come from the same functions.

pub mod ability;
mod audit;
mod catalog_notes;
pub mod code;
pub mod describe;
pub mod doubt;
mod field;
mod fix_ability;
mod fix_unit;
pub mod grant;
mod grant_choices;
mod index;
mod judge;
mod offer;
mod options;
pub mod pick;
pub mod text;
pub mod unit;
pub mod validate;

pub use index::Index;
pub use judge::Judge;
pub use offer::Offer;
pub use options::InForce;
pub use pick::{Pick, Source, Total};

#[cfg(test)]
mod fix_tests;
#[cfg(test)]
mod tests;
