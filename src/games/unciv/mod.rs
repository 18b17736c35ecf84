//! Unciv's uniques. The vocabulary comes from the user's copy of the game's docs, and names from their mod.
//! `Judge` says what is wrong with one line; `check` asks it about a mod, and the composer about each choice.

mod ask;
mod check;
pub mod code;
pub mod composer;
mod docs;
mod files;
pub mod judge;
mod literal;
mod location;
mod names;
mod parameter;
mod types;
mod unknown;
mod walk;

#[cfg(test)]
pub mod tests;

pub use check::check;
pub use docs::Docs;
pub use files::Mod;
pub use names::Names;
