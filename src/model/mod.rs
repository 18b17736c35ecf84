//! Plain data, and the small text helpers that every layer words its messages with.

pub mod catalog;
pub mod finding;
pub mod lenient;
pub mod library;
pub mod record;
pub mod ruleset;
pub mod text;

pub use finding::{Code, Finding, Severity, Verdict};
pub use lenient::Text;
pub use library::{Library, Options};
pub use record::{Ability, Grant, GrantField, Icon, Kind, Place, Platform, Record, Unit};
pub use ruleset::{Ruleset, Slot};
