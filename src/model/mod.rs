//! Plain data, and the small text helpers that every layer words its messages with.

pub mod catalog;
pub mod field;
pub mod finding;
pub mod library;
pub mod record;
pub mod ruleset;
pub mod text;

pub use field::Text;
pub use finding::{Code, Finding, Severity, Verdict};
pub use library::{Library, Options};
pub use record::{Ability, Grant, GrantField, Icon, Kind, Place, Platform, Record, Unit};
pub use ruleset::{Ruleset, Slot};
