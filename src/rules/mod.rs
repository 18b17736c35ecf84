//! The one judge: what is legal, what may be chosen next, and what it costs.
//! The wizard's choices and a file's findings come from the same functions.

pub mod ability;
pub mod audit;
pub mod code;
pub mod describe;
pub mod doubt;
mod fix_ability;
mod fix_unit;
pub mod grant;
pub mod judge;
pub mod pick;
pub mod text;
pub mod unit;
pub mod validate;

pub use judge::{Index, Judge};
pub use pick::{Pick, Source, Total};
pub use unit::Offer;

#[cfg(test)]
mod fix_tests;
#[cfg(test)]
mod tests;
