//! The errors of the game's own validators that are about more than one field: within an object, and between objects.

mod objects;
mod relations;

pub use objects::object_faults;
pub use relations::{missing_essentials, relation_faults};

use super::location::Location;

/// Whether the game calls an unknown name in this unique an error, as it does for the field that says the same.
pub fn names_a_requirement(location: Option<Location>, line: &str) -> bool {
    let is_built = location.is_some_and(|location| ["Unit", "Building", "Wonder"].contains(&location.0));
    let starts = ["Consumes [", "Can upgrade to [", "Only available <after discovering ["];
    is_built && starts.iter().any(|start| line.starts_with(start))
}
