//! Unciv's uniques. The vocabulary comes from the user's copy of the game's docs, and names from their mod.
//! `Judge` says what is wrong with one line; `check` asks it about a mod, and the composer about each choice.
//! `fix` and the editor write into the mod's files.

mod ask;
pub mod check;
pub mod code;
pub mod composer;
mod docs;
pub mod editor;
mod fields;
mod files;
pub mod fix;
mod gather;
pub mod judge;
pub mod known_fields;
mod kotlin;
mod literal;
pub mod location;
mod matching;
mod names;
mod no_effect;
mod parameter;
mod replacement;
mod retired;
mod ruleset;
pub mod schema;
pub mod settings;
mod spelling;
mod suppression;
mod types;
mod unknown;
mod validation;

#[cfg(test)]
pub mod tests;

pub use check::check;
pub use docs::Docs;
pub use files::Mod;
pub use names::Names;
