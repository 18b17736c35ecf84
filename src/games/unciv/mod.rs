//! Unciv's uniques. The vocabulary comes from the user's copy of the game's docs, and names from their mod.
//! `Judge` says what is wrong with one line; `check` asks it about a mod, and the composer about each choice.

mod ask;
mod check;
pub mod code;
mod composer;
mod docs;
mod files;
mod judge;
mod location;
mod names;
mod parameter;
mod screen;
mod types;

#[cfg(test)]
mod tests;

pub use check::check;
pub use docs::Docs;
pub use files::Mod;
pub use names::Names;
pub use screen::compose;
