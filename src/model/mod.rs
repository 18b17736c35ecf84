//! Plain data, and the small text helpers that every layer words its messages with.

pub mod catalog;
pub mod field;
pub mod finding;
pub mod game;
pub mod grant;
pub mod lenient;
pub mod library;
mod object;
mod options;
pub mod own;
pub mod path;
pub mod record;
pub mod ruleset;
pub mod text;

pub use field::{Field, Holds, UseCost, Value};
pub use finding::{Code, Finding, Severity, Verdict};
pub use grant::{Grant, GrantField};
pub use lenient::Text;
pub use library::Library;
pub use options::{Options, Owner};
pub use path::FieldPath;
pub use record::{Ability, Icon, Kind, Place, Platform, Record, Unit};
pub use ruleset::{Mode, Ruleset, Slot};
