//! Ways to change a library. Each works on a copy that the store hands it.

pub mod bookkeeping;
pub mod delta;
pub mod edit;
pub mod ids;
pub mod merge;
pub mod patch;
pub mod settings;
