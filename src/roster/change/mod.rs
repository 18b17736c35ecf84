//! Ways to change a library. Each works on a copy that the store hands it.

pub mod assign;
pub mod bookkeeping;
pub mod breakage;
pub mod columns;
pub mod delta;
pub mod edit;
pub mod factions;
pub mod ids;
pub mod merge;
pub mod patch;
pub mod revert;
pub mod settings;
mod three_way;
