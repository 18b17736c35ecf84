//! Files: where they live, reading them, changing them safely, and the history of every change.

pub mod arrival;
pub mod backups;
pub mod clock;
pub mod disk;
pub mod drafts;
mod error;
pub mod exchange;
pub mod exchanges;
pub mod history;
mod home;
mod lock;
mod notice;
mod open;
pub mod outside;
mod rulesets;
mod transaction;
mod travel;

#[cfg(test)]
mod tests;

pub use error::{Error, Operation};
pub use home::{Home, Located, Location, is_device_name};
pub use open::{Refreshed, Store};
pub use transaction::{Committed, Label, Transaction};
