//! A library with all that it takes to judge it.

use std::rc::Rc;

use super::{Index, Judge};
use crate::model::{Library, Ruleset};

/// It cannot be changed, so its index is never out of date. A change makes another.
pub struct Roster {
    rules: Rc<Ruleset>,
    library: Library,
    index: Index,
}

impl Roster {
    pub fn new(rules: Rc<Ruleset>, library: Library) -> Self {
        Roster {
            index: Index::new(&rules, &library, &library.options),
            rules,
            library,
        }
    }

    pub fn rules(&self) -> &Rc<Ruleset> {
        &self.rules
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    pub fn judge(&self) -> Judge<'_> {
        Judge::new(&self.rules, &self.library, &self.index)
    }
}
