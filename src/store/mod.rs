//! Files: where they live, reading them, changing them safely, and the log of every change.

pub mod clock;
pub mod document;
pub mod drafts;
mod error;
mod exchanges;
mod file_names;
pub mod history;
mod home;
pub mod import;
pub mod import_questions;
pub mod incoming;
mod locate;
pub mod log;
#[cfg(any(test, target_family = "wasm"))]
pub mod memory;
mod migration;
mod moved;
mod open;
pub mod outgoing;
mod outside_changes;
mod past_kits;
mod rulesets;
pub mod storage;
mod transaction;
mod undo;

#[cfg(test)]
mod tests;

#[cfg(test)]
pub use error::code;
pub use error::{Error, FileAction};
pub use file_names::is_device_name;
pub use home::Home;
pub use locate::{Located, Location};
pub use open::{Refreshed, Store};
pub use storage::Storage;
pub use transaction::{Committed, Label, Transaction};
pub use undo::PartialRevert;
