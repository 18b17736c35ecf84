//! Text in and out. Nothing here touches a file.

pub mod bytes;
pub mod code;
pub mod date;
pub mod edits;
pub mod gdx;
pub mod grant_line;
pub mod grant_words;
pub mod ini;
pub mod json;
pub mod library;
pub mod picture;
pub mod ruleset;
pub mod search;
pub mod sheet;
pub mod underline;
pub mod unique;

#[cfg(test)]
mod tests;
