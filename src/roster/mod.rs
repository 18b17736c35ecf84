//! Work on a whole library.

pub mod change;
pub mod game;
pub mod results;
pub mod sheet;
pub mod suggest;
pub mod view;

use std::fmt;

/// Why a change was not made.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    /// Someone else changed the same record meanwhile; the user must choose.
    Conflict(String),
    Because(String),
}

impl Refusal {
    pub fn admin() -> Self {
        Refusal::Because(
            "Your role here is admin, and the game lets only the owner create or delete. \
             If you own it, change the role in the options."
                .into(),
        )
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Refusal::Conflict(text) | Refusal::Because(text)) = self;
        f.write_str(text)
    }
}

#[cfg(test)]
mod tests;
