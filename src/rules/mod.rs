//! The one judge: what is legal, what may be chosen next, and what it costs.
//! The wizard's choices and a file's findings come from the same functions.

pub mod ability;
mod audit;
mod catalog_notes;
pub mod code;
mod dead_end;
pub mod describe;
pub mod doubt;
mod field;
mod fix_ability;
mod fix_unit;
pub mod grant;
mod grant_choices;
mod ids;
mod index;
mod judge;
pub mod likeness;
mod offer;
mod options;
pub mod pick;
mod roster;
pub mod text;
mod traits;
pub mod unit;
pub mod validate;

use index::Index;
pub use judge::Judge;
pub use offer::Offer;
pub use options::InForce;
pub use pick::{Pick, Source, Total};
pub use roster::Roster;

#[cfg(test)]
mod fix_tests;
#[cfg(test)]
mod tests;
