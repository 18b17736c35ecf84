//! Ways to look at a library, shared by the app, the commands and the exports.

pub mod balance;
pub mod card;
pub mod column;
pub mod comparison;
pub mod diff;
pub mod facets;
pub mod form;
pub mod listing;
pub mod map;
pub mod preview;
pub mod rivals;
pub mod settings;
pub mod side_by_side;
