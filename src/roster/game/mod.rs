//! Keeping track of the game's copy of a library, and bringing it up to date.

pub mod entered;
pub mod entry_form;
pub mod entry_queue;
pub mod preparation;
